// The parts of the PNG specification that reading and writing share.
#ifndef CADRE_ASSETS_PNG_FORMAT_H
#define CADRE_ASSETS_PNG_FORMAT_H

#include <stdint.h>

enum {
    CADRE_PNG_SIGNATURE_BYTES = 8,
    CADRE_PNG_CHUNK_BYTES = 12, // A length and a type before the data, and a checksum after it.
};

enum { CADRE_PNG_RGB = 2, CADRE_PNG_RGBA = 6 };

typedef enum cadre_png_filter {
    CADRE_PNG_NONE,
    CADRE_PNG_SUB,
    CADRE_PNG_UP,
    CADRE_PNG_AVERAGE,
    CADRE_PNG_PAETH,
} cadre_png_filter;

// Both ways between this machine's byte order and PNG's.
static inline uint32_t cadre_png_word(uint32_t word) {
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    return __builtin_bswap32(word);
}

#endif
