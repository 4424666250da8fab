// One pair of functions for each file format.
//
// A probe sets the size and pixel format from the header. A decoder is called only after its probe
// has passed, and fills the pixels that the caller has allocated.
#ifndef CADRE_ASSETS_CODECS_H
#define CADRE_ASSETS_CODECS_H

#include "assets/image.h"

cadre_status cadre_png_probe(const uint8_t *bytes, size_t size, cadre_image *image);
cadre_status cadre_png_decode(const uint8_t *bytes, size_t size, const cadre_image *image);

cadre_status cadre_jpeg_probe(const uint8_t *bytes, size_t size, cadre_image *image);
cadre_status cadre_jpeg_decode(const uint8_t *bytes, size_t size, const cadre_image *image);

cadre_status cadre_webp_probe(const uint8_t *bytes, size_t size, cadre_image *image);
cadre_status cadre_webp_decode(const uint8_t *bytes, size_t size, const cadre_image *image);

cadre_status cadre_hdr_probe(const uint8_t *bytes, size_t size, cadre_image *image);
cadre_status cadre_hdr_decode(const uint8_t *bytes, size_t size, const cadre_image *image);

// Checks the size that a header gives against Cadre's limits, and against the file: `least_bytes`
// is what the format's best compression would make of so many pixels.
cadre_status cadre_image_check_claim(const cadre_image *image, uint64_t least_bytes,
                                     size_t file_bytes);

#endif
