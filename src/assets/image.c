#include "assets/image.h"

#include "assets/codecs.h"
#include "base/file.h"

#include <string.h>

static const struct {
    const char *name;
    cadre_status (*probe)(const uint8_t *bytes, size_t size, cadre_image *image);
    cadre_status (*decode)(const uint8_t *bytes, size_t size, const cadre_image *image);
} codecs[] = {
    [CADRE_ENCODING_PNG] = {"PNG", cadre_png_probe, cadre_png_decode},
    [CADRE_ENCODING_JPEG] = {"JPEG", cadre_jpeg_probe, cadre_jpeg_decode},
    [CADRE_ENCODING_WEBP] = {"WebP", cadre_webp_probe, cadre_webp_decode},
    [CADRE_ENCODING_HDR] = {"Radiance", cadre_hdr_probe, cadre_hdr_decode},
};

static bool has_text(const char *bytes, size_t size, size_t offset, const char *text) {
    return size >= offset + strlen(text) && memcmp(bytes + offset, text, strlen(text)) == 0;
}

cadre_encoding cadre_image_encoding(const void *bytes, size_t size) {
    if (has_text(bytes, size, 0, "\x89PNG\r\n\x1a\n")) return CADRE_ENCODING_PNG;
    if (has_text(bytes, size, 0, "\xff\xd8\xff")) return CADRE_ENCODING_JPEG;
    if (has_text(bytes, size, 0, "RIFF") && has_text(bytes, size, 8, "WEBP"))
        return CADRE_ENCODING_WEBP;
    if (has_text(bytes, size, 0, "#?")) return CADRE_ENCODING_HDR;
    if (has_text(bytes, size, 0, "\xabKTX 20\xbb")) return CADRE_ENCODING_KTX2;
    return CADRE_ENCODING_UNKNOWN;
}

static cadre_status check_sides(const cadre_image *image, cadre_status if_empty) {
    if (image->width == 0 || image->height == 0) {
        return CADRE_FAIL(if_empty, "%ux%u pixels is no picture; each side must be at least 1",
                          image->width, image->height);
    }
    if (image->width > CADRE_MAX_IMAGE_SIDE || image->height > CADRE_MAX_IMAGE_SIDE) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%ux%u pixels is past the limit of %d a side",
                          image->width, image->height, CADRE_MAX_IMAGE_SIDE);
    }
    return CADRE_OK;
}

cadre_status cadre_image_check_claim(const cadre_image *image, uint64_t least_bytes,
                                     size_t file_bytes) {
    CADRE_TRY(check_sides(image, CADRE_ERROR_MALFORMED));
    if (cadre_image_size_bytes(image) > CADRE_MAX_IMAGE_BYTES) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%ux%u pixels take %zu bytes, past the limit of %d",
                          image->width, image->height, cadre_image_size_bytes(image),
                          CADRE_MAX_IMAGE_BYTES);
    }
    if (least_bytes > file_bytes) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "is cut short: %zu bytes cannot hold %ux%u pixels",
                          file_bytes, image->width, image->height);
    }
    return CADRE_OK;
}

cadre_status cadre_image_check(const cadre_image *image, const char *caller) {
    if (!image || !image->pixels) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s is NULL", caller,
                          image ? "image->pixels" : "image");
    }
    if ((unsigned)image->format > CADRE_PIXEL_R32UI) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: image->format is %d, which is no cadre_pixel_format", caller,
                          (int)image->format);
    }
    const cadre_status status = check_sides(image, CADRE_ERROR_INVALID_ARGUMENT);
    if (status != CADRE_OK) cadre_error_prefix("%s", caller);
    return status;
}

static cadre_status probe_as(cadre_encoding encoding, const void *bytes, size_t size,
                             cadre_image *image) {
    if (encoding == CADRE_ENCODING_KTX2) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "KTX2 (Basis Universal) images are not supported; use PNG, JPEG or WebP");
    }
    if (encoding == CADRE_ENCODING_UNKNOWN)
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "not a PNG, JPEG, WebP or Radiance .hdr image");
    cadre_image found = {};
    if (codecs[encoding].probe(bytes, size, &found) != CADRE_OK) {
        cadre_error_prefix("%s image", codecs[encoding].name);
        return cadre_failure();
    }
    *image = found;
    return CADRE_OK;
}

cadre_status cadre_image_probe(const void *bytes, size_t size, cadre_image *image) {
    return probe_as(cadre_image_encoding(bytes, size), bytes, size, image);
}

cadre_status cadre_image_parse(const void *bytes, size_t size, cadre_image *image) {
    CADRE_REQUIRE(bytes);
    CADRE_REQUIRE(image);
    cadre_image decoded;
    const cadre_encoding encoding = cadre_image_encoding(bytes, size);
    CADRE_TRY(probe_as(encoding, bytes, size, &decoded));
    decoded.pixels = cadre_alloc_uninitialized(cadre_image_size_bytes(&decoded), 1);
    if (!decoded.pixels || codecs[encoding].decode(bytes, size, &decoded) != CADRE_OK) {
        free(decoded.pixels);
        cadre_error_prefix("%s image", codecs[encoding].name);
        return cadre_failure();
    }
    *image = decoded;
    return CADRE_OK;
}

cadre_status cadre_image_load(const char *path, cadre_image *image) {
    CADRE_REQUIRE(path);
    CADRE_REQUIRE(image);
    cadre_bytes file;
    CADRE_TRY(cadre_file_read(path, CADRE_MAX_IMAGE_BYTES, &file));
    const cadre_status status = cadre_image_parse(file.data, file.size, image);
    free(file.data);
    if (status != CADRE_OK) cadre_error_prefix("%s", path);
    return status;
}
