#include "overlay/glyphs.h"

#include <string.h>

enum { LEAST_BUDGET_BYTES = 4 << 20 };

static cadre_font *built_in(cadre_glyph_cache *cache) {
    if (!cache->built_in) cache->built_in = cadre_font_create_built_in();
    return cache->built_in;
}

cadre_strike *cadre_glyph_strike(cadre_glyph_cache *cache, cadre_font *font, uint32_t size) {
    if (!font) font = built_in(cache);
    if (!font) return nullptr;
    const uintptr_t key[] = {(uintptr_t)font, size};
    const uint32_t found = cadre_index_map_find(&cache->strike_index, key, sizeof key);
    if (found != CADRE_NONE) return &cache->strikes.items[found];

    const uint32_t number = (uint32_t)cache->strikes.count;
    if (CADRE_ARRAY_RESERVE(&cache->strikes, number + 1) != CADRE_OK ||
        cadre_index_map_add(&cache->strike_index, key, sizeof key, number) != CADRE_OK)
        return nullptr;
    cadre_strike *strike = &cache->strikes.items[cache->strikes.count++];
    *strike = (cadre_strike){.font = font, .size = size, .number = number};
    memset(strike->ascii, 0xff, sizeof strike->ascii);
    font->references++;
    return strike;
}

static cadre_status describe(cadre_glyph_cache *cache, const cadre_strike *strike,
                             uint32_t character, cadre_glyph *glyph) {
    cadre_font *font = strike->font;
    if (!cadre_font_glyph(font, character)) font = built_in(cache);
    if (!font) return cadre_failure();
    *glyph = (cadre_glyph){.font = font, .id = cadre_font_glyph(font, character)};
    glyph->advance = cadre_font_advance(font, glyph->id) * (float)strike->size / 64;
    return CADRE_OK;
}

uint32_t cadre_glyph_look_up(cadre_glyph_cache *cache, cadre_strike *strike, uint32_t character) {
    const uint32_t key[] = {strike->number, character};
    const uint32_t found = cadre_index_map_find(&cache->glyph_index, key, sizeof key);
    if (found != CADRE_NONE) return found;

    const uint32_t index = (uint32_t)cache->glyphs.count;
    if (CADRE_ARRAY_RESERVE(&cache->glyphs, index + 1) != CADRE_OK ||
        describe(cache, strike, character, &cache->glyphs.items[index]) != CADRE_OK)
        return CADRE_NONE;
    if (character < CADRE_COUNT_OF(strike->ascii)) {
        strike->ascii[character] = index;
    } else if (cadre_index_map_add(&cache->glyph_index, key, sizeof key, index) != CADRE_OK) {
        return CADRE_NONE;
    }
    cache->glyphs.count++;
    return index;
}

cadre_status cadre_glyph_make_sprite(cadre_glyph_cache *cache, const cadre_strike *strike,
                                     cadre_glyph *glyph, uint32_t phase) {
    cadre_glyph_picture picture;
    CADRE_TRY(cadre_font_render(glyph->font, glyph->id, strike->size,
                                phase * 64 / CADRE_GLYPH_PHASES, &picture));
    cadre_sprite sprite = {.is_made = true};
    if (picture.width && picture.height) {
        CADRE_TRY(cadre_atlas_add(&cache->atlas, &picture, &sprite.x, &sprite.y));
        sprite.width = (uint16_t)picture.width;
        sprite.height = (uint16_t)picture.height;
        sprite.left = (int16_t)picture.left;
        sprite.top = (int16_t)picture.top;
    }
    glyph->sprites[phase] = sprite;
    return CADRE_OK;
}

static void empty(cadre_glyph_cache *cache) {
    for (size_t i = 0; i < cache->strikes.count; i++)
        cadre_font_release(cache->strikes.items[i].font);
    cache->strikes.count = cache->glyphs.count = cache->budget_bytes = 0;
    cadre_index_map_free(&cache->strike_index);
    cadre_index_map_free(&cache->glyph_index);
    cache->strike_index = cache->glyph_index = (cadre_index_map){};
    cadre_atlas_clear(&cache->atlas);
}

// Fonts count too, so that reloading fonts does not pile them up.
static size_t bytes_held(const cadre_glyph_cache *cache) {
    size_t bytes = (size_t)cache->atlas.used_height * cache->atlas.width +
                   cache->glyphs.count * sizeof(cadre_glyph);
    for (size_t i = 0; i < cache->strikes.count; i++) {
        const bool is_new_font =
            i == 0 || cache->strikes.items[i].font != cache->strikes.items[i - 1].font;
        bytes += sizeof(cadre_strike) + (is_new_font ? sizeof(cadre_font) : 0);
    }
    return bytes;
}

void cadre_glyph_cache_sweep(cadre_glyph_cache *cache) {
    const size_t bytes = bytes_held(cache);
    if (!bytes) return;
    if (!cache->budget_bytes) { // What one round has put in is what is in use.
        const size_t most = (size_t)cache->atlas.max_side * cache->atlas.max_side / 2;
        cache->budget_bytes = CADRE_MIN(CADRE_MAX(2 * bytes, LEAST_BUDGET_BYTES), most);
    }
    if (bytes > cache->budget_bytes) empty(cache);
}

void cadre_glyph_cache_free(cadre_glyph_cache *cache) {
    empty(cache);
    cadre_font_release(cache->built_in);
    cadre_atlas_free(&cache->atlas);
    free(cache->strikes.items);
    free(cache->glyphs.items);
}
