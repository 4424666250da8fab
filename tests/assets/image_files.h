// Image files for tests, written by the codecs' own encoders.
#ifndef TESTS_ASSETS_IMAGE_FILES_H
#define TESTS_ASSETS_IMAGE_FILES_H

#include "base/file.h"
#include "support/test.h"

#include <cadre/image.h>

#include <png.h>

typedef struct png_recipe {
    uint32_t width, height;
    int color_type, depth;
    bool interlaced;
    int filters;             // PNG_FILTER_ bits; 0 leaves it to libpng.
    const uint16_t *samples; // One for each channel of each pixel.
    const png_color *palette;
    int palette_count;
    const uint8_t *alphas; // Of the first palette entries.
    int alpha_count;
    const png_color_16 *key; // The colour that is transparent.
} png_recipe;

// The caller frees the data. Each file claims a gamma of 1, which a texture must not obey.
cadre_bytes make_png(const png_recipe *recipe);

// Changes the size in the header, and mends its checksum.
void claim_png_size(cadre_bytes png, uint32_t width, uint32_t height);

// These are let go with cadre_image_free(). `color` is 0xRRGGBBAA.
cadre_image plain_image(uint32_t width, uint32_t height, uint32_t color);
cadre_image noise_image(uint32_t width, uint32_t height, uint64_t seed);

cadre_image decode_or_fail(cadre_bytes file);

// Each shorter part of `file`, up to `needed` bytes, is refused and leaves the image alone.
void assert_cuts_are_refused(cadre_bytes file, size_t needed);

#endif
