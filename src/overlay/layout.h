// From UTF-8 to rows of glyphs. Lengths are in pixels.
#ifndef CADRE_OVERLAY_LAYOUT_H
#define CADRE_OVERLAY_LAYOUT_H

#include "overlay/glyphs.h"

typedef struct cadre_placed_glyph {
    uint32_t glyph;
    float x; // From the start of its row.
} cadre_placed_glyph;

typedef struct cadre_text_row {
    size_t end; // Its glyphs start where those of the row before end.
    float width;
} cadre_text_row;

// Kept from one text to the next for its memory.
typedef struct cadre_layout {
    CADRE_ARRAY(cadre_placed_glyph) glyphs; // White space has none.
    CADRE_ARRAY(cadre_text_row) rows;
    float width; // Of the widest row.
} cadre_layout;

// `text` has a 0 after its `length` bytes. A `wrap_width` of 0 means none.
cadre_status cadre_layout_text(cadre_layout *layout, cadre_glyph_cache *cache, cadre_strike *strike,
                               const char *text, size_t length, float wrap_width, float tab_width);

#endif
