// Radiance pictures: three 8-bit mantissas that share an exponent, in scanlines that are flat or in
// one of two run-length codings. Like other renderers, this takes the values as they are stored and
// does not undo an EXPOSURE line.
#include "assets/codecs.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

enum { EXPONENT_BIAS = 128 + 8, LONGEST_LITERAL = 128 };

typedef struct span {
    const uint8_t *at, *end;
} span;

typedef struct axis {
    bool is_x;
    bool reversed; // Runs against Cadre's order: leftward, or upward.
    uint32_t count;
} axis;

typedef struct header {
    axis lines, pixels; // Across the scanlines, and along each.
} header;

typedef struct rgbe {
    uint8_t bytes[4];
} rgbe;

static size_t left(const span *text) { return (size_t)(text->end - text->at); }

static cadre_status cut_short(void) { return CADRE_FAIL(CADRE_ERROR_MALFORMED, "is cut short"); }

static cadre_status overrun(void) {
    return CADRE_FAIL(CADRE_ERROR_MALFORMED, "a run does not fit its scanline");
}

static bool take_text(span *text, const char *wanted) {
    const size_t length = strlen(wanted);
    if (left(text) < length || memcmp(text->at, wanted, length) != 0) return false;
    text->at += length;
    return true;
}

static void skip_blanks(span *text) {
    while (take_text(text, " ") || take_text(text, "\t") || take_text(text, "\r")) {
    }
}

static cadre_status take_line(span *file, span *line) {
    const uint8_t *newline = memchr(file->at, '\n', left(file));
    if (!newline) return cut_short();
    *line = (span){file->at, newline};
    file->at = newline + 1;
    skip_blanks(line);
    return CADRE_OK;
}

// Reads such as "-Y 512". Radiance's Y points up, so that is top row first.
static bool take_axis(span *line, axis *found) {
    const bool negative = take_text(line, "-");
    if (!negative && !take_text(line, "+")) return false;
    const bool is_x = take_text(line, "X");
    if (!is_x && !take_text(line, "Y")) return false;
    skip_blanks(line);
    const uint8_t *digits = line->at;
    uint64_t count = 0;
    for (; left(line) && *line->at >= '0' && *line->at <= '9'; line->at++)
        count = CADRE_MIN(count * 10 + (uint64_t)(*line->at - '0'), UINT32_MAX);
    if (line->at == digits) return false;
    skip_blanks(line);
    *found = (axis){is_x, negative == is_x, (uint32_t)count};
    return true;
}

static cadre_status take_header(span *file, header *found) {
    span line;
    for (bool is_blank = false; !is_blank;) {
        CADRE_TRY(take_line(file, &line));
        is_blank = left(&line) == 0;
        if (!take_text(&line, "FORMAT=")) continue;
        skip_blanks(&line);
        if (!take_text(&line, "32-bit_rle_rgbe"))
            return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "its FORMAT is not 32-bit_rle_rgbe");
    }
    CADRE_TRY(take_line(file, &line));
    if (!take_axis(&line, &found->lines) || !take_axis(&line, &found->pixels) || left(&line) ||
        found->lines.is_x == found->pixels.is_x) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "lacks a size line such as \"-Y 512 +X 1024\"");
    }
    return CADRE_OK;
}

cadre_status cadre_hdr_probe(const uint8_t *bytes, size_t size, cadre_image *image) {
    span file = {bytes, bytes + size};
    header found;
    CADRE_TRY(take_header(&file, &found));
    image->format = CADRE_PIXEL_RGBA32F;
    image->width = found.lines.is_x ? found.lines.count : found.pixels.count;
    image->height = found.lines.is_x ? found.pixels.count : found.lines.count;
    const uint64_t shortest_line = sizeof(rgbe) * CADRE_MIN(found.pixels.count, 2);
    return cadre_image_check_claim(image, shortest_line * found.lines.count, left(&file));
}

static cadre_status take_channel_runs(span *file, rgbe *line, uint32_t length, int channel) {
    for (uint32_t x = 0; x < length;) {
        if (left(file) == 0) return cut_short();
        const uint32_t code = *file->at++;
        const bool repeats = code > LONGEST_LITERAL;
        const uint32_t count = repeats ? code - LONGEST_LITERAL : code;
        const size_t stored = repeats ? 1 : count;
        if (count == 0 || count > length - x) return overrun();
        if (left(file) < stored) return cut_short();
        for (uint32_t i = 0; i < count; i++) line[x++].bytes[channel] = file->at[repeats ? 0 : i];
        file->at += stored;
    }
    return CADRE_OK;
}

// Whole pixels. The mantissas 1, 1, 1 mark repeats of the one before, and several such marks in a
// row give ever higher bytes of the count.
static cadre_status take_pixels(span *file, rgbe *line, uint32_t length) {
    uint64_t place = 1;
    for (uint32_t x = 0; x < length; file->at += sizeof(rgbe)) {
        if (left(file) < sizeof(rgbe)) return cut_short();
        if (x == 0 || memcmp(file->at, "\1\1\1", 3) != 0) {
            memcpy(&line[x++], file->at, sizeof(rgbe));
            place = 1;
            continue;
        }
        const uint64_t count = file->at[3] * place;
        if (count > length - x || place > length) return overrun();
        for (uint64_t i = 0; i < count; i++, x++) line[x] = line[x - 1];
        place *= 256;
    }
    return CADRE_OK;
}

static cadre_status take_scanline(span *file, rgbe *line, uint32_t length) {
    const uint8_t *start = file->at;
    const bool has_channel_runs = length >= 8 && length < 0x8000 && left(file) >= 4 &&
                                  start[0] == 2 && start[1] == 2 && start[2] < 0x80;
    if (!has_channel_runs) return take_pixels(file, line, length);
    if (start[2] * 256u + start[3] != length)
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "a scanline's length is not the header's");
    file->at += 4;
    for (int channel = 0; channel < 4; channel++)
        CADRE_TRY(take_channel_runs(file, line, length, channel));
    return CADRE_OK;
}

// How many pixels into the image a step along an axis lies.
static size_t offset_along(axis along, uint32_t step, uint32_t width) {
    const size_t position = along.reversed ? along.count - 1 - step : step;
    return along.is_x ? position : position * width;
}

cadre_status cadre_hdr_decode(const uint8_t *bytes, size_t size, const cadre_image *image) {
    span file = {bytes, bytes + size};
    header found;
    CADRE_TRY(take_header(&file, &found));
    rgbe *line = cadre_alloc(found.pixels.count, sizeof *line);
    if (!line) return cadre_failure();
    float scales[256] = {};
    for (int exponent = 1; exponent < 256; exponent++)
        scales[exponent] = ldexpf(1, exponent - EXPONENT_BIAS);

    cadre_status status = CADRE_OK;
    for (uint32_t y = 0; y < found.lines.count && status == CADRE_OK; y++) {
        status = take_scanline(&file, line, found.pixels.count);
        float *first = (float *)image->pixels + 4 * offset_along(found.lines, y, image->width);
        for (uint32_t x = 0; x < found.pixels.count; x++) {
            float *pixel = first + 4 * offset_along(found.pixels, x, image->width);
            const uint8_t *stored = line[x].bytes;
            for (int c = 0; c < 3; c++) pixel[c] = (float)stored[c] * scales[stored[3]];
            pixel[3] = 1;
        }
    }
    free(line);
    return status;
}
