#include "assets/codecs.h"

#include <webp/decode.h>

static cadre_status check(VP8StatusCode code) {
    switch (code) {
    case VP8_STATUS_OK: return CADRE_OK;
    case VP8_STATUS_OUT_OF_MEMORY: return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY, "out of memory");
    case VP8_STATUS_SUSPENDED:
    case VP8_STATUS_NOT_ENOUGH_DATA: return CADRE_FAIL(CADRE_ERROR_MALFORMED, "is cut short");
    default: return CADRE_FAIL(CADRE_ERROR_MALFORMED, "is corrupt");
    }
}

cadre_status cadre_webp_probe(const uint8_t *bytes, size_t size, cadre_image *image) {
    WebPBitstreamFeatures features;
    CADRE_TRY(check(WebPGetFeatures(bytes, size, &features)));
    if (features.has_animation)
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "is animated; save one frame of it");
    image->width = (uint32_t)features.width;
    image->height = (uint32_t)features.height;
    return cadre_image_check_claim(image, 0, size); // One colour takes a few bytes at any size.
}

cadre_status cadre_webp_decode(const uint8_t *bytes, size_t size, const cadre_image *image) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "libwebp is not the version built against");
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){image->pixels, (int)image->width * 4, cadre_image_size_bytes(image)};
    return check(WebPDecode(bytes, size, &config));
}
