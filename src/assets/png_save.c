// Saving is a large part of a short run. One fixed filter and ISA-L's deflate, which libpng has no
// way to call, take a fifth of the time of libpng's fastest settings for files of about their size.
#include "assets/image.h"
#include "base/file.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum { SIGNATURE_BYTES = 8, COLOR_TYPE_RGBA = 6, FILTER_NONE = 0, FILTER_UP = 2 };

enum { BAND_BYTES = 1 << 18, MOST_CHUNK_DATA = 1 << 30 };

// The largest image takes just over 16 GiB.
enum { MAX_CHUNKS = 24 };

typedef CADRE_ARRAY(uint8_t) output;

typedef struct png_file {
    struct {
        uint32_t length;
        char type[4];
        uint32_t checksum;
    } chunks[MAX_CHUNKS];

    cadre_file_part parts[1 + 3 * MAX_CHUNKS];
    size_t chunk_count, part_count;
} png_file;

static uint32_t big_endian(uint32_t word) {
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    return __builtin_bswap32(word);
}

// `data` is borrowed.
static void add_chunk(png_file *file, const char *type, const void *data, size_t size) {
    auto chunk = &file->chunks[file->chunk_count++];
    chunk->length = big_endian((uint32_t)size);
    memcpy(chunk->type, type, sizeof chunk->type);
    chunk->checksum =
        big_endian(crc32_gzip_refl(crc32_gzip_refl(0, (const uint8_t *)type, 4), data, size));
    file->parts[file->part_count++] =
        (cadre_file_part){chunk, sizeof chunk->length + sizeof chunk->type};
    file->parts[file->part_count++] = (cadre_file_part){data, size};
    file->parts[file->part_count++] = (cadre_file_part){&chunk->checksum, sizeof chunk->checksum};
}

static cadre_status write_file(const cadre_image *image, output deflated, const char *path) {
    const struct {
        uint32_t width, height;
        uint8_t depth, color_type, compression, filtering, interlacing;
    } header = {big_endian(image->width), big_endian(image->height), 8, COLOR_TYPE_RGBA, 0, 0, 0};

    static const uint8_t perceptual_intent = 0;
    png_file file = {.parts = {{"\x89PNG\r\n\x1a\n", SIGNATURE_BYTES}}, .part_count = 1};
    add_chunk(&file, "IHDR", &header, offsetof(typeof(header), interlacing) + 1);
    add_chunk(&file, "sRGB", &perceptual_intent, 1);
    for (size_t at = 0; at < deflated.count; at += MOST_CHUNK_DATA)
        add_chunk(&file, "IDAT", deflated.items + at,
                  CADRE_MIN(deflated.count - at, MOST_CHUNK_DATA));
    add_chunk(&file, "IEND", "", 0);
    return cadre_file_write(path, file.parts, file.part_count);
}

static void subtract(uint8_t *restrict difference, const uint8_t *row, const uint8_t *above,
                     size_t size) {
    for (size_t i = 0; i < size; i++) difference[i] = (uint8_t)(row[i] - above[i]);
}

// Gives the size of the result.
static size_t filter_rows(const cadre_image *image, size_t first, size_t end, uint8_t *filtered) {
    const size_t pitch = (size_t)image->width * 4;
    for (size_t y = first; y < end; y++, filtered += pitch) {
        const uint8_t *row = (const uint8_t *)image->pixels + y * pitch;
        *filtered++ = y ? FILTER_UP : FILTER_NONE;
        if (y > 0) subtract(filtered, row, row - pitch, pitch);
        if (y == 0) memcpy(filtered, row, pitch);
    }
    return (end - first) * (pitch + 1);
}

// Rows are filtered a band at a time, which the cache holds until they are deflated.
typedef struct deflater {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
    uint8_t band[BAND_BYTES];
} deflater;

static_assert(BAND_BYTES > 4 * CADRE_MAX_IMAGE_SIDE, "a band holds at least one row");

static cadre_status deflate_input(struct isal_zstream *stream, output *deflated) {
    do {
        CADRE_TRY(CADRE_ARRAY_RESERVE(deflated, deflated->count + BAND_BYTES));
        stream->next_out = deflated->items + deflated->count;
        stream->avail_out = BAND_BYTES;
        if (isal_deflate(stream) != COMP_OK)
            return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "ISA-L is not the version built against");
        deflated->count += BAND_BYTES - stream->avail_out;
    } while (stream->avail_in ||
             (stream->end_of_stream && stream->internal_state.state != ZSTATE_END));
    return CADRE_OK;
}

static cadre_status deflate_rows(const cadre_image *image, output *deflated) {
    deflater *d = cadre_alloc(1, sizeof *d);
    if (!d) return cadre_failure();
    isal_deflate_init(&d->stream);
    d->stream.gzip_flag = IGZIP_ZLIB;
    d->stream.level = 1;
    d->stream.level_buf = d->tables;
    d->stream.level_buf_size = sizeof d->tables;
    const size_t band_rows = BAND_BYTES / (4 * image->width + 1);
    cadre_status status = CADRE_OK;
    for (size_t y = 0; y < image->height && status == CADRE_OK; y += band_rows) {
        const size_t end = CADRE_MIN(y + band_rows, image->height);
        d->stream.next_in = d->band;
        d->stream.avail_in = (uint32_t)filter_rows(image, y, end, d->band);
        d->stream.end_of_stream = end == image->height;
        status = deflate_input(&d->stream, deflated);
    }
    free(d);
    return status;
}

cadre_status cadre_image_save_png(const cadre_image *image, const char *path) {
    CADRE_TRY(cadre_image_check(image, __func__));
    CADRE_REQUIRE(path);
    if (image->format != CADRE_PIXEL_RGBA8) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: a PNG takes an RGBA8 image; use cadre_image_save_npy()", path);
    }
    output deflated = {};
    const cadre_status status = deflate_rows(image, &deflated) == CADRE_OK
                                    ? write_file(image, deflated, path)
                                    : cadre_error_prefix("%s", path);
    free(deflated.items);
    return status;
}
