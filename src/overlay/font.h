// A font's measures and pictures, from FreeType. Lengths are in ems unless they say otherwise.
#ifndef CADRE_OVERLAY_FONT_H
#define CADRE_OVERLAY_FONT_H

#include "base/memory.h"
#include "overlay/pair_table.h"

#include <cadre/overlay.h>

enum { CADRE_KERNING_SLOTS = 128 * 128 };

struct cadre_font {
    size_t references;
    char *name;
    void *owned_bytes;
    struct FT_LibraryRec_ *library; // One each, so that two fonts can be used on two threads.
    struct FT_FaceRec_ *face;
    uint32_t size_set; // As last given to FreeType.
    float ems_per_unit, ascent, line_height;
    cadre_pair_table pair_table;

    // The pairs looked up last. Glyphs below 128, where fonts keep ASCII, never share a slot.
    struct {
        uint32_t pair;
        float kerning;
    } kerning[CADRE_KERNING_SLOTS];
};

cadre_font *cadre_font_create_built_in(void);

// The font's glyph for a character, or 0, which is the one that it shows for all that it lacks.
uint16_t cadre_font_glyph(const cadre_font *font, uint32_t character);

float cadre_font_advance(const cadre_font *font, uint16_t glyph);

float cadre_font_look_up_kerning(const cadre_font *font, uint16_t left, uint16_t right);

static inline float cadre_font_kerning(cadre_font *font, uint16_t left, uint16_t right) {
    const uint32_t pair = (uint32_t)left << 16 | right;
    const uint32_t slot = (left * 128u + right) % CADRE_KERNING_SLOTS;
    if (font->kerning[slot].pair != pair) {
        font->kerning[slot].pair = pair;
        font->kerning[slot].kerning = cadre_font_look_up_kerning(font, left, right);
    }
    return font->kerning[slot].kerning;
}

// Coverage, a byte a pixel, borrowed until the font's next call.
typedef struct cadre_glyph_picture {
    const uint8_t *rows;
    uint32_t width, height, pitch;
    int32_t left, top; // Of its corner, to the right of the pen and above the baseline.
} cadre_glyph_picture;

// `size` and `shift`, which moves the glyph to the right, are in 64ths of a pixel.
cadre_status cadre_font_render(cadre_font *font, uint16_t glyph, uint32_t size, uint32_t shift,
                               cadre_glyph_picture *picture);

#endif
