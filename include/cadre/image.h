/// Pictures in memory, and the files that they come from and go to.
#ifndef CADRE_IMAGE_H
#define CADRE_IMAGE_H

#include <cadre/status.h>

#include <stddef.h>
#include <stdint.h>

typedef enum cadre_pixel_format {
    CADRE_PIXEL_RGBA8,   ///< Four bytes, with straight alpha.
    CADRE_PIXEL_RGBA32F, ///< Four linear floats.
    CADRE_PIXEL_R32F,    ///< One float, as in a depth picture.
    CADRE_PIXEL_R32UI,   ///< One uint32_t, as in a picture of entity ids.
} cadre_pixel_format;

/// Rows run from the top, with no padding.
typedef struct cadre_image {
    uint32_t width, height;
    cadre_pixel_format format;
    void *pixels;
} cadre_image;

/// Returns the bytes that the pixels of `image` take.
CADRE_API size_t cadre_image_size_bytes(const cadre_image *image);

/// Frees the pixels of an image that Cadre filled, and zeroes it. Accepts NULL.
CADRE_API void cadre_image_free(cadre_image *image);

/// Reads a PNG, JPEG or WebP file as RGBA8, or a Radiance .hdr file as RGBA32F. The content decides
/// the format, not the name. The caller frees `image` with cadre_image_free().
CADRE_API cadre_status cadre_image_load(const char *path, cadre_image *image);

/// As cadre_image_load(), from the bytes of a file.
CADRE_API cadre_status cadre_image_parse(const void *bytes, size_t size, cadre_image *image);

/// Writes an RGBA8 image as an sRGB PNG. The file appears whole or not at all.
CADRE_API cadre_status cadre_image_save_png(const cadre_image *image, const char *path);

/// Writes any image as a NumPy array: height by width, and by 4 where a pixel has four channels.
/// The file appears whole or not at all.
CADRE_API cadre_status cadre_image_save_npy(const cadre_image *image, const char *path);

#endif
