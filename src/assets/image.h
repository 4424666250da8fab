// Encoded images. Nothing here touches the GPU or shared state, so any thread may call it, as it
// may cadre_image_parse(). A failure sets the error of the thread that called.
#ifndef CADRE_ASSETS_IMAGE_H
#define CADRE_ASSETS_IMAGE_H

#include "base/memory.h"

#include <cadre/image.h>

enum {
    CADRE_MAX_IMAGE_SIDE = 65535,
    CADRE_MAX_IMAGE_BYTES = 1 << 30, // In a file, and decoded: 16384 by 16384 pixels of RGBA8.
};

typedef enum cadre_encoding {
    CADRE_ENCODING_UNKNOWN,
    CADRE_ENCODING_PNG,
    CADRE_ENCODING_JPEG,
    CADRE_ENCODING_WEBP,
    CADRE_ENCODING_HDR,
    CADRE_ENCODING_KTX2, // Recognised only to be refused by name.
} cadre_encoding;

// Goes by the first bytes alone, and never fails.
cadre_encoding cadre_image_encoding(const void *bytes, size_t size);

// Reads the header only, and gives the image as cadre_image_parse() would but with NULL pixels.
// It refuses unknown formats and KTX2 (CADRE_ERROR_UNSUPPORTED), sizes past the limits, and sizes
// that so few bytes cannot hold.
cadre_status cadre_image_probe(const void *bytes, size_t size, cadre_image *image);

// Checks an image that a user hands to the public function `caller`.
cadre_status cadre_image_check(const cadre_image *image, const char *caller);

#endif
