// NumPy's array file, version 1.0.
#include "assets/image.h"
#include "base/file.h"

#include <stdio.h>
#include <string.h>

// The header is padded to a multiple of 64 bytes.
enum { HEADER_BYTES = 128, PREAMBLE_BYTES = 10 };

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the types below say little-endian");

static const struct {
    const char *type, *channels;
} layouts[] = {
    [CADRE_PIXEL_RGBA8] = {"|u1", ", 4"},
    [CADRE_PIXEL_RGBA32F] = {"<f4", ", 4"},
    [CADRE_PIXEL_R32F] = {"<f4", ""},
    [CADRE_PIXEL_R32UI] = {"<u4", ""},
};

cadre_status cadre_image_save_npy(const cadre_image *image, const char *path) {
    CADRE_TRY(cadre_image_check(image, __func__));
    CADRE_REQUIRE(path);
    char header[HEADER_BYTES] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - PREAMBLE_BYTES};
    char *text = header + PREAMBLE_BYTES;
    const size_t room = HEADER_BYTES - PREAMBLE_BYTES;
    const size_t length = (size_t)snprintf(
        text, room, "{'descr': '%s', 'fortran_order': False, 'shape': (%u, %u%s), }",
        layouts[image->format].type, image->height, image->width, layouts[image->format].channels);
    memset(text + length, ' ', room - length);
    text[room - 1] = '\n';
    const cadre_file_part parts[] = {{header, sizeof header},
                                     {image->pixels, cadre_image_size_bytes(image)}};
    return cadre_file_write(path, parts, CADRE_COUNT_OF(parts));
}
