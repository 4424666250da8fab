// An entity's colour in four bytes.
#ifndef CADRE_SCENE_COLOR_H
#define CADRE_SCENE_COLOR_H

#include "base/values.h"

// Red, green and blue in 8-bit sRGB from the lowest byte up, then linear alpha.
uint32_t cadre_pack_color(cadre_color color);
cadre_color cadre_unpack_color(uint32_t packed);

// Floats from 2^-13, which still encodes as 0, up to 1 fall into buckets by their exponent and the
// top 8 bits of their mantissa. A bucket is narrower than a step of sRGB, so it holds at most two
// codes, and one comparison tells them apart.
enum {
    CADRE_BUCKET_SHIFT = 23 - 8,
    CADRE_FIRST_BUCKET = (127 - 13) << 8,
    CADRE_BUCKET_COUNT = (13 << 8) + 1,
};

typedef struct cadre_color_table {
    uint8_t lowest_codes[CADRE_BUCKET_COUNT];
    float next_code_from[256];
} cadre_color_table;

void cadre_color_table_fill(cadre_color_table *table);

static inline uint32_t cadre_pack_unit(float value) {
    return (uint32_t)lrintf(cadre_clamp(value, 0, 1) * 255);
}

static inline uint32_t cadre_color_table_encode(const cadre_color_table *table, float linear) {
    const float value = cadre_clamp(linear, 0x1p-13f, 1);
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    const uint32_t code = table->lowest_codes[(bits >> CADRE_BUCKET_SHIFT) - CADRE_FIRST_BUCKET];
    return code + (value >= table->next_code_from[code]);
}

// cadre_pack_color() without the three calls of powf().
static inline uint32_t cadre_color_table_pack(const cadre_color_table *table, cadre_color color) {
    return cadre_color_table_encode(table, color.r) |
           cadre_color_table_encode(table, color.g) << 8 |
           cadre_color_table_encode(table, color.b) << 16 | cadre_pack_unit(color.a) << 24;
}

#endif
