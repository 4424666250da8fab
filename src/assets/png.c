// PNG through libpng's full interface: the simplified one applies gamma and takes 16-bit samples
// for linear light, and glTF wants neither.
#include "assets/codecs.h"
#include "base/file.h"

#include <png.h>
#include <setjmp.h>
#include <string.h>

enum {
    BEST_DEFLATE_RATIO = 1032,
    DEFLATE_RUNS_ONLY = 3, // zlib's Z_RLE.
};

typedef struct input {
    const uint8_t *bytes;
    size_t left;
} input;

typedef CADRE_ARRAY(uint8_t) output;

static cadre_status no_memory(void) {
    return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY, "out of memory");
}

static void on_error(png_structp png, png_const_charp message) {
    const bool is_memory = strstr(message, "memory") != nullptr;
    cadre_error_set(is_memory ? CADRE_ERROR_OUT_OF_MEMORY : CADRE_ERROR_MALFORMED, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep destination, size_t size) {
    input *source = png_get_io_ptr(png);
    if (size > source->left) png_error(png, "is cut short");
    memcpy(destination, source->bytes, size);
    *source = (input){source->bytes + size, source->left - size};
}

static void read_rows(png_structp png, png_infop info, const cadre_image *image) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < image->height; y++)
            png_read_row(png, (uint8_t *)image->pixels + y * image->width * 4, nullptr);
    }
}

static cadre_status read_guarded(png_structp png, png_infop info, input *source,
                                 cadre_image *image) {
    const size_t size = source->left;
    if (setjmp(png_jmpbuf(png))) return cadre_failure();
    png_set_read_fn(png, source, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // Cadre's own are checked below.
    // Passes over every ancillary chunk but tRNS, so no text or profile is ever inflated.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, info);
    if (image->pixels) {
        read_rows(png, info, image);
        return CADRE_OK;
    }
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    const uint64_t raw_bytes = (uint64_t)png_get_rowbytes(png, info) * image->height;
    return cadre_image_check_claim(image, raw_bytes / BEST_DEFLATE_RATIO, size);
}

// Fills the pixels of `image` if it has any, and else its size.
static cadre_status read_png(const uint8_t *bytes, size_t size, cadre_image *image) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    const cadre_status status =
        info ? read_guarded(png, info, &(input){bytes, size}, image) : no_memory();
    png_destroy_read_struct(&png, &info, nullptr);
    return status;
}

cadre_status cadre_png_probe(const uint8_t *bytes, size_t size, cadre_image *image) {
    return read_png(bytes, size, image);
}

cadre_status cadre_png_decode(const uint8_t *bytes, size_t size, const cadre_image *image) {
    cadre_image destination = *image;
    return read_png(bytes, size, &destination);
}

// NOLINTNEXTLINE(readability-non-const-parameter): libpng sets the signature.
static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    output *encoded = png_get_io_ptr(png);
    if (CADRE_ARRAY_RESERVE(encoded, encoded->count + size) != CADRE_OK) png_longjmp(png, 1);
    memcpy(encoded->items + encoded->count, bytes, size);
    encoded->count += size;
}

static void flush_nothing(png_structp png) { (void)png; }

static cadre_status write_guarded(png_structp png, png_infop info, const cadre_image *image,
                                  output *encoded) {
    if (setjmp(png_jmpbuf(png))) return cadre_failure();
    png_set_write_fn(png, encoded, write_bytes, flush_nothing);
    // Saving is a large part of a short run. One fixed filter and no search for matches take a
    // fifth to a tenth of the default's time, and rendered pictures come out 15% larger.
    png_set_filter(png, 0, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, DEFLATE_RUNS_ONLY);
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    for (size_t y = 0; y < image->height; y++)
        png_write_row(png, (const uint8_t *)image->pixels + y * image->width * 4);
    png_write_end(png, nullptr);
    return CADRE_OK;
}

cadre_status cadre_image_save_png(const cadre_image *image, const char *path) {
    CADRE_TRY(cadre_image_check(image, __func__));
    CADRE_REQUIRE(path);
    if (image->format != CADRE_PIXEL_RGBA8) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: a PNG takes an RGBA8 image; use cadre_image_save_npy()", path);
    }
    output encoded = {};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    cadre_status status = info ? write_guarded(png, info, image, &encoded) : no_memory();
    png_destroy_write_struct(&png, &info);
    if (status == CADRE_OK) {
        status = cadre_file_write(path, &(cadre_file_part){encoded.items, encoded.count}, 1);
    } else {
        cadre_error_prefix("%s", path);
    }
    free(encoded.items);
    return status;
}
