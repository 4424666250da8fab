// The glyphs that an overlay has met, by font, size and character.
#ifndef CADRE_OVERLAY_GLYPHS_H
#define CADRE_OVERLAY_GLYPHS_H

#include "base/map.h"
#include "overlay/atlas.h"

// Small text is spaced evenly only if glyphs can start between pixels, at this many places.
enum { CADRE_GLYPH_PHASES = 4 };

typedef struct cadre_sprite {
    uint16_t x, y, width, height; // In the atlas.
    int16_t left, top;            // As in cadre_glyph_picture.
    bool is_made;
} cadre_sprite;

typedef struct cadre_glyph {
    cadre_font *font; // The built-in one, where the strike's own lacks the character.
    float advance;    // In pixels.
    uint16_t id;
    cadre_sprite sprites[CADRE_GLYPH_PHASES];
} cadre_glyph;

// A font at one size.
typedef struct cadre_strike {
    cadre_font *font; // Holds a reference.
    uint32_t size;    // In 64ths of a pixel.
    uint32_t number;
    uint32_t ascii[128]; // Indices of glyphs, or CADRE_NONE. The others are in the cache's map.
} cadre_strike;

typedef struct cadre_glyph_cache {
    cadre_font *built_in; // Opened when first needed.
    CADRE_ARRAY(cadre_strike) strikes;
    CADRE_ARRAY(cadre_glyph) glyphs;
    cadre_index_map strike_index, glyph_index;
    cadre_atlas atlas;
    size_t budget_bytes; // 0 until the first sweep after it was emptied.
} cadre_glyph_cache;

// The strike stays where it is until the next call. NULL `font` means the built-in one.
cadre_strike *cadre_glyph_strike(cadre_glyph_cache *cache, cadre_font *font, uint32_t size);

// The index of a character's glyph, or CADRE_NONE on failure.
uint32_t cadre_glyph_look_up(cadre_glyph_cache *cache, cadre_strike *strike, uint32_t character);

static inline uint32_t cadre_glyph_of(cadre_glyph_cache *cache, cadre_strike *strike,
                                      uint32_t character) {
    const uint32_t index = character < 128 ? strike->ascii[character] : CADRE_NONE;
    return index != CADRE_NONE ? index : cadre_glyph_look_up(cache, strike, character);
}

cadre_status cadre_glyph_make_sprite(cadre_glyph_cache *cache, const cadre_strike *strike,
                                     cadre_glyph *glyph, uint32_t phase);

// Empties the cache if it holds much more than is in use, as it comes to when sizes are animated.
// Nothing may point into it.
void cadre_glyph_cache_sweep(cadre_glyph_cache *cache);

void cadre_glyph_cache_free(cadre_glyph_cache *cache);

#endif
