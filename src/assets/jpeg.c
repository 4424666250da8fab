#include "assets/codecs.h"

#include <string.h>
#include <turbojpeg.h>

// Each scan of a progressive file costs a pass over the whole picture. Real ones have about ten.
enum { MAX_SCANS = 100 };

enum { START_OF_SCAN = 0xda, END_OF_IMAGE = 0xd9 }; // Markers.

// libjpeg carries on after a warning, making up pixels where data is missing or corrupt. These are
// the warnings about quirks of ordinary encoders, after which the picture is still right.
static bool is_harmless(const char *warning) {
    static const char *const quirks[] = {"extraneous bytes", "JFIF revision", "Adobe color",
                                         "Invalid SOS parameters", "ICC"};
    for (size_t i = 0; i < CADRE_COUNT_OF(quirks); i++) {
        if (strstr(warning, quirks[i])) return true;
    }
    return false;
}

static cadre_status check(tjhandle decoder, int result) {
    if (result == 0) return CADRE_OK;
    const bool is_warning = tj3GetErrorCode(decoder) == TJERR_WARNING;
    const char *message = tj3GetErrorStr(decoder);
    if (is_warning && is_harmless(message)) return CADRE_OK;
    return CADRE_FAIL(strstr(message, "emory") ? CADRE_ERROR_OUT_OF_MEMORY : CADRE_ERROR_MALFORMED,
                      "%s", message);
}

// The caller destroys `*decoder` either way.
static cadre_status read_header(const uint8_t *bytes, size_t size, tjhandle *decoder) {
    *decoder = tj3Init(TJINIT_DECOMPRESS);
    if (!*decoder) return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY, "%s", tj3GetErrorStr(nullptr));
    tj3Set(*decoder, TJPARAM_SAVEMARKERS, 0);
    tj3Set(*decoder, TJPARAM_SCANLIMIT, MAX_SCANS);
    return check(*decoder, tj3DecompressHeader(*decoder, bytes, size));
}

static cadre_status describe(tjhandle decoder, size_t size, cadre_image *image) {
    image->width = (uint32_t)CADRE_MAX(tj3Get(decoder, TJPARAM_JPEGWIDTH), 0);
    image->height = (uint32_t)CADRE_MAX(tj3Get(decoder, TJPARAM_JPEGHEIGHT), 0);
    // A Huffman code spends at least one bit on each block of 64 pixels.
    const bool is_huffman = tj3Get(decoder, TJPARAM_ARITHMETIC) != 1;
    const uint64_t least_bytes = is_huffman ? (uint64_t)image->width * image->height / 64 / 8 : 0;
    CADRE_TRY(cadre_image_check_claim(image, least_bytes, size));
    const int bits = tj3Get(decoder, TJPARAM_PRECISION);
    if (bits == 8) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "has %d bits a sample; save it with 8", bits);
}

cadre_status cadre_jpeg_probe(const uint8_t *bytes, size_t size, cadre_image *image) {
    tjhandle decoder = nullptr;
    cadre_status status = read_header(bytes, size, &decoder);
    if (status == CADRE_OK) status = describe(decoder, size, image);
    tj3Destroy(decoder);
    return status;
}

// Adobe's files, which are the CMYK ones in use, store 255 for no ink.
static void inks_to_light(const cadre_image *image) {
    uint8_t *pixel = image->pixels;
    for (const uint8_t *end = pixel + cadre_image_size_bytes(image); pixel < end; pixel += 4) {
        for (int c = 0; c < 3; c++) pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

// libjpeg reports only its first warning, so a harmless one would hide that the file is cut short.
// Within a scan 0xff starts nothing but a marker, so the last scan's end is easy to find.
static cadre_status check_end(const uint8_t *bytes, size_t size) {
    for (size_t at = size - 1; at > 0; at--) {
        if (bytes[at - 1] == 0xff && bytes[at] == END_OF_IMAGE) return CADRE_OK;
        if (bytes[at - 1] == 0xff && bytes[at] == START_OF_SCAN) break;
    }
    return CADRE_FAIL(CADRE_ERROR_MALFORMED, "is cut short");
}

cadre_status cadre_jpeg_decode(const uint8_t *bytes, size_t size, const cadre_image *image) {
    tjhandle decoder = nullptr;
    cadre_status status = read_header(bytes, size, &decoder);
    if (status == CADRE_OK) {
        const int space = tj3Get(decoder, TJPARAM_COLORSPACE);
        const bool is_inks = space == TJCS_CMYK || space == TJCS_YCCK;
        const int result =
            tj3Decompress8(decoder, bytes, size, image->pixels, 0, is_inks ? TJPF_CMYK : TJPF_RGBA);
        status = check(decoder, result);
        if (status == CADRE_OK && result != 0) status = check_end(bytes, size);
        if (status == CADRE_OK && is_inks) inks_to_light(image);
    }
    tj3Destroy(decoder);
    return status;
}
