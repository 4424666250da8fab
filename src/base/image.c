#include <cadre/image.h>

#include <stdlib.h>

size_t cadre_image_size_bytes(const cadre_image *image) {
    if (!image) return 0;
    const size_t pixel_bytes = image->format == CADRE_PIXEL_RGBA32F ? 16 : 4;
    size_t size = 0;
    const bool overflows = __builtin_mul_overflow(image->width * pixel_bytes, image->height, &size);
    return overflows ? SIZE_MAX : size;
}

void cadre_image_free(cadre_image *image) {
    if (!image) return;
    free(image->pixels);
    *image = (cadre_image){};
}
