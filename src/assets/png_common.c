// Nearly every large texture is 8-bit RGB or RGBA without interlacing. Inflating those in one go
// with ISA-L, and undoing the filters a pixel at a time, takes under half of libpng's time.
#include "assets/codecs.h"
#include "assets/png_format.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

typedef uint8_t stored_pixel [[gnu::vector_size(4)]];
typedef int16_t pixel [[gnu::vector_size(8)]];

static pixel load(const uint8_t *bytes) {
    stored_pixel stored;
    memcpy(&stored, bytes, sizeof stored);
    return __builtin_convertvector(stored, pixel);
}

static pixel choose(pixel mask, pixel yes, pixel no) { return (mask & yes) | (~mask & no); }

static pixel magnitude(pixel v) {
    const pixel sign = v >> 15;
    return (v ^ sign) - sign;
}

static pixel paeth(pixel left, pixel up, pixel corner) {
    const pixel from_left = magnitude(up - corner), from_up = magnitude(left - corner);
    const pixel from_corner = magnitude(left + up - corner - corner);
    return choose((from_left > from_up) | (from_left > from_corner),
                  choose(from_up > from_corner, corner, up), left);
}

typedef struct row {
    const uint8_t *filtered; // At or after `pixels`, and so read before it is overwritten.
    const uint8_t *above;    // NULL for the first.
    uint8_t *pixels;
    size_t width, channels;
} row;

// Inlined, so that each filter gets a loop of its own.
[[gnu::always_inline]] static inline void unfilter_as(cadre_png_filter filter, row r) {
    const stored_pixel opaque = {0, 0, 0, r.channels == 3 ? UINT8_MAX : 0};
    pixel left = {}, corner = {};
    for (size_t x = 0; x < r.width; x++) {
        const pixel up = r.above ? load(r.above + 4 * x) : (pixel){};
        pixel guess = {};
        if (filter == CADRE_PNG_SUB) guess = left;
        if (filter == CADRE_PNG_UP) guess = up;
        if (filter == CADRE_PNG_AVERAGE) guess = (left + up) >> 1;
        if (filter == CADRE_PNG_PAETH) guess = paeth(left, up, corner);
        left = (load(r.filtered + x * r.channels) + guess) & UINT8_MAX;
        corner = up;
        const stored_pixel stored = __builtin_convertvector(left, stored_pixel) | opaque;
        memcpy(r.pixels + 4 * x, &stored, sizeof stored);
    }
}

static bool unfilter(uint8_t filter, row r) {
    switch (filter) {
    case CADRE_PNG_NONE: unfilter_as(CADRE_PNG_NONE, r); return true;
    case CADRE_PNG_SUB: unfilter_as(CADRE_PNG_SUB, r); return true;
    case CADRE_PNG_UP: unfilter_as(CADRE_PNG_UP, r); return true;
    case CADRE_PNG_AVERAGE: unfilter_as(CADRE_PNG_AVERAGE, r); return true;
    case CADRE_PNG_PAETH: unfilter_as(CADRE_PNG_PAETH, r); return true;
    default: return false;
    }
}

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return cadre_png_word(word);
}

// Joins the data of the IDAT chunks, and gives its size, or 0 if the file is for libpng.
static size_t gather(const uint8_t *bytes, size_t size, uint8_t *joined) {
    size_t total = 0;
    for (size_t at = CADRE_PNG_SIGNATURE_BYTES; size - at >= CADRE_PNG_CHUNK_BYTES;) {
        const size_t length = word_at(bytes + at);
        const uint8_t *type = bytes + at + 4, *data = type + 4;
        if (length > size - at - CADRE_PNG_CHUNK_BYTES || memcmp(type, "tRNS", 4) == 0) return 0;
        if (memcmp(type, "IDAT", 4) == 0) {
            if (crc32_gzip_refl(0, type, 4 + length) != word_at(data + length)) return 0;
            memcpy(joined + total, data, length);
            total += length;
        } else if (total) {
            break;
        }
        at += CADRE_PNG_CHUNK_BYTES + length;
    }
    return total;
}

typedef struct inflater {
    struct inflate_state state;
    uint8_t joined[];
} inflater;

static bool inflate_rows(const uint8_t *bytes, size_t size, uint8_t *rows, size_t rows_size) {
    inflater *i = size <= UINT32_MAX ? malloc(sizeof *i + size) : nullptr;
    if (!i) return false;
    isal_inflate_init(&i->state);
    i->state.crc_flag = ISAL_ZLIB;
    i->state.next_in = i->joined;
    i->state.avail_in = (uint32_t)gather(bytes, size, i->joined);
    i->state.next_out = rows;
    i->state.avail_out = (uint32_t)rows_size;
    const bool is_done = i->state.avail_in && isal_inflate_stateless(&i->state) == ISAL_DECOMP_OK &&
                         i->state.avail_out == 0;
    free(i);
    return is_done;
}

bool cadre_png_decode_common(const uint8_t *bytes, size_t size, const cadre_image *image) {
    enum { DEPTH_AT = 24, COLOR_TYPE_AT = 25, INTERLACE_AT = 28 };

    const uint8_t type = bytes[COLOR_TYPE_AT];
    if (memcmp(bytes + CADRE_PNG_SIGNATURE_BYTES + 4, "IHDR", 4) != 0 || bytes[DEPTH_AT] != 8 ||
        bytes[INTERLACE_AT] || (type != CADRE_PNG_RGB && type != CADRE_PNG_RGBA))
        return false;
    row r = {
        .pixels = image->pixels, .width = image->width, .channels = type == CADRE_PNG_RGB ? 3 : 4};
    const size_t pitch = 1 + r.width * r.channels, rows_size = pitch * image->height;

    // The rows go at the end of the block, but for a byte that loading the last RGB pixel reads.
    uint8_t *last = r.pixels + cadre_image_size_bytes(image) + cadre_image_spare_bytes(image) - 1;
    *last = 0;
    if (!inflate_rows(bytes, size, last - rows_size, rows_size)) return false;
    for (const uint8_t *start = last - rows_size; start < last; start += pitch) {
        r.filtered = start + 1;
        if (!unfilter(*start, r)) return false;
        r.above = r.pixels;
        r.pixels += 4 * r.width;
    }
    return true;
}
