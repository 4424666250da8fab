#include "scene/color.h"

uint32_t cadre_pack_color(cadre_color color) {
    return cadre_pack_unit(cadre_linear_to_srgb(color.r)) |
           cadre_pack_unit(cadre_linear_to_srgb(color.g)) << 8 |
           cadre_pack_unit(cadre_linear_to_srgb(color.b)) << 16 | cadre_pack_unit(color.a) << 24;
}

static float unit_at(uint32_t packed, int shift) { return (float)(packed >> shift & 255) / 255; }

cadre_color cadre_unpack_color(uint32_t packed) {
    return (cadre_color){cadre_srgb_to_linear(unit_at(packed, 0)),
                         cadre_srgb_to_linear(unit_at(packed, 8)),
                         cadre_srgb_to_linear(unit_at(packed, 16)), unit_at(packed, 24)};
}

void cadre_color_table_fill(cadre_color_table *table) {
    for (int code = 0; code < 256; code++) {
        table->next_code_from[code] = cadre_srgb_to_linear(((float)code + 0.5f) / 255);
    }
    uint8_t code = 0;
    for (uint32_t bucket = 0; bucket < CADRE_BUCKET_COUNT; bucket++) {
        const uint32_t bits = (bucket + CADRE_FIRST_BUCKET) << CADRE_BUCKET_SHIFT;
        float lowest = 0;
        memcpy(&lowest, &bits, sizeof lowest);
        if (lowest >= table->next_code_from[code]) code++;
        table->lowest_codes[bucket] = code;
    }
}
