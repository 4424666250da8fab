// Reads PNG through libpng's full interface: the simplified one applies gamma and takes 16-bit
// samples for linear light, and glTF wants neither.
#include "assets/codecs.h"

#include <png.h>
#include <setjmp.h>
#include <string.h>

enum { BEST_DEFLATE_RATIO = 1032 };

typedef struct input {
    const uint8_t *bytes;
    size_t left;
} input;

static void on_error(png_structp png, png_const_charp message) {
    const bool is_memory = strstr(message, "memory") != nullptr;
    cadre_error_set(is_memory ? CADRE_ERROR_OUT_OF_MEMORY : CADRE_ERROR_MALFORMED, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp, png_const_charp) {}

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
    cadre_status status = CADRE_ERROR_OUT_OF_MEMORY;
    if (!info) cadre_error_set(status, "out of memory");
    if (info) status = read_guarded(png, info, &(input){bytes, size}, image);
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
