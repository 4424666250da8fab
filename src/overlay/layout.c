#include "overlay/layout.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

// Reads one character and moves past it. As Unicode recommends, the longest start of a valid
// sequence counts as one bad character, so a byte that follows is never swallowed.
static uint32_t next_character(const uint8_t **text) {
    const uint32_t lead = *(*text)++;
    if (lead < 0x80) return lead;
    if (lead < 0xc2 || lead > 0xf4) return REPLACEMENT_CHARACTER;
    const int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    // These bounds on the second byte rule out overlong forms, surrogates and what is past
    // U+10FFFF.
    uint8_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    uint32_t character = lead & 0x3fu >> following;
    for (int i = 0; i < following; i++, low = 0x80, high = 0xbf) {
        if (**text < low || **text > high) return REPLACEMENT_CHARACTER;
        character = character << 6 | (*(*text)++ & 0x3fu);
    }
    return character;
}

// The row being set.
typedef struct row_state {
    size_t first;
    float pen;
    size_t word;       // The first glyph of the word that the pen is in.
    float before_word; // Where the word before it ended.
    float after_glyph; // Where the last glyph ended.
} row_state;

static cadre_status end_row(cadre_layout *layout, size_t end, float width) {
    layout->width = CADRE_MAX(layout->width, width);
    return CADRE_ARRAY_PUSH(&layout->rows, (cadre_text_row){end, width});
}

// Starts a new row with the word in hand, or at the pen if the word has the row to itself.
static cadre_status wrap(cadre_layout *layout, row_state *row) {
    const size_t count = layout->glyphs.count;
    const bool has_space = row->word > row->first;
    const size_t first = has_space ? row->word : count;
    CADRE_TRY(end_row(layout, first, has_space ? row->before_word : row->after_glyph));
    const float shift = first < count ? layout->glyphs.items[first].x : row->pen;
    for (size_t i = first; i < count; i++) layout->glyphs.items[i].x -= shift;
    *row = (row_state){.first = first,
                       .word = first,
                       .pen = row->pen - shift,
                       .after_glyph = row->after_glyph - shift};
    return CADRE_OK;
}

cadre_status cadre_layout_text(cadre_layout *layout, cadre_glyph_cache *cache, cadre_strike *strike,
                               const char *text, size_t length, float wrap_width, float tab_width) {
    layout->glyphs.count = layout->rows.count = 0;
    layout->width = 0;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&layout->glyphs, length));
    const float em = (float)strike->size / 64;
    const float limit = wrap_width > 0 ? wrap_width : INFINITY;
    row_state row = {};
    const cadre_font *last_font = nullptr; // NULL where there is nothing to kern with.
    uint16_t last_id = 0;

    const uint8_t *const end = (const uint8_t *)text + length;
    for (const uint8_t *at = (const uint8_t *)text; at < end;) {
        const uint32_t character = next_character(&at);
        if (character == '\r') continue;
        if (character == '\n') {
            if (at == end) break;
            CADRE_TRY(end_row(layout, layout->glyphs.count, row.pen));
            row = (row_state){.first = layout->glyphs.count, .word = layout->glyphs.count};
            last_font = nullptr;
            continue;
        }
        const uint32_t index = cadre_glyph_of(cache, strike, character == '\t' ? ' ' : character);
        if (index == CADRE_NONE) return cadre_failure();
        const cadre_glyph *glyph = &cache->glyphs.items[index];
        if (last_font && glyph->font == last_font)
            row.pen += em * cadre_font_kerning(glyph->font, last_id, glyph->id);
        last_font = glyph->font;
        last_id = glyph->id;

        if (character == ' ' || character == '\t') {
            row.pen = character == ' ' ? row.pen + glyph->advance
                                       : (floorf(row.pen / tab_width) + 1) * tab_width;
            row.word = layout->glyphs.count;
            row.before_word = row.after_glyph;
            continue;
        }
        // An accent has no advance, and stays with its letter.
        while (row.pen + glyph->advance > limit && glyph->advance > 0 &&
               layout->glyphs.count > row.first)
            CADRE_TRY(wrap(layout, &row));
        layout->glyphs.items[layout->glyphs.count++] = (cadre_placed_glyph){index, row.pen};
        row.pen += glyph->advance;
        row.after_glyph = row.pen;
    }
    return end_row(layout, layout->glyphs.count, row.pen);
}
