#include "assets/image_files.h"

#include <stdio.h>
#include <zlib.h>

static void write_rows(png_structp png, const png_recipe *recipe, size_t channels) {
    const size_t count = recipe->width * channels;
    uint8_t *row = malloc(2 * count);
    assert_made(row);
    png_set_packing(png);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (size_t y = 0; y < recipe->height; y++) {
            for (size_t i = 0; i < count; i++) {
                const uint16_t sample = recipe->samples[y * count + i];
                if (recipe->depth == 16) png_save_uint_16(row + 2 * i, sample);
                if (recipe->depth < 16) row[i] = (uint8_t)sample;
            }
            png_write_row(png, row);
        }
    }
    free(row);
}

cadre_bytes make_png(const png_recipe *recipe) {
    char *data = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&data, &size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_compression_buffer_size(png, 300); // So that there are several IDAT chunks.
    if (recipe->filters) png_set_filter(png, 0, recipe->filters);
    png_set_IHDR(png, info, recipe->width, recipe->height, recipe->depth, recipe->color_type,
                 recipe->interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA_fixed(png, info, PNG_GAMMA_LINEAR);
    if (recipe->palette) png_set_PLTE(png, info, recipe->palette, recipe->palette_count);
    if (recipe->alphas || recipe->key)
        png_set_tRNS(png, info, recipe->alphas, recipe->alpha_count, recipe->key);
    png_write_info(png, info);
    write_rows(png, recipe, png_get_channels(png, info));
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
    return (cadre_bytes){(uint8_t *)data, size};
}

void claim_png_size(cadre_bytes png, uint32_t width, uint32_t height) {
    png_save_uint_32(png.data + 16, width);
    png_save_uint_32(png.data + 20, height);
    png_save_uint_32(png.data + 29, (uint32_t)crc32(0, png.data + 12, 17));
}

cadre_image plain_image(uint32_t width, uint32_t height, uint32_t color) {
    uint8_t *pixels = calloc((size_t)width * height, 4);
    assert_made(pixels);
    for (size_t i = 0; i < (size_t)width * height; i++) png_save_uint_32(pixels + 4 * i, color);
    return (cadre_image){width, height, CADRE_PIXEL_RGBA8, pixels};
}

cadre_image noise_image(uint32_t width, uint32_t height, uint64_t seed) {
    const cadre_image image = plain_image(width, height, 0);
    uint32_t *pixels = image.pixels;
    for (size_t i = 0; i < (size_t)width * height; i++) pixels[i] = random_bits(&seed);
    return image;
}

cadre_image decode_or_fail(cadre_bytes file) {
    cadre_image image = {};
    assert_ok(cadre_image_parse(file.data, file.size, &image));
    return image;
}

void assert_cuts_are_refused(cadre_bytes file, size_t needed) {
    for (size_t size = 1; size < needed; size++) {
        uint8_t *part = malloc(size); // Of its own, so that a sanitizer sees a read past the end.
        assert_made(part);
        memcpy(part, file.data, size);
        cadre_image image = {.width = 7};
        assert_that(cadre_image_parse(part, size, &image) != CADRE_OK,
                    "%zu of %zu bytes were accepted", size, file.size);
        assert_int_equal(image.width, 7);
        free(part);
    }
}
