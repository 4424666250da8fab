// Text on the screen and labels in the world: from a style and a format to quads.
#include "overlay/overlay.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    DEFAULT_SIZE = 14,
    MAX_SIZE_PIXELS = 2048,
    MAX_PHASED_PIXELS = 48, // Larger glyphs start on whole pixels, and take a quarter of the room.
};

// Text that is set in the overlay's layout, with its measures in whole pixels.
typedef struct block {
    cadre_text_style style;
    cadre_strike *strike;
    float ascent, line_height;
    cadre_vec2 padding, size;
} block;

static cadre_status check_style(const cadre_text_style *style, const char *caller) {
    CADRE_TRY(cadre_check_length(caller, "size", style->size));
    CADRE_TRY(cadre_check_length(caller, "wrap_width", style->wrap_width));
    CADRE_TRY(cadre_check_length(caller, "tab_width", style->tab_width));
    if (CADRE_IS_FINITE(style->color) && CADRE_IS_FINITE(style->background) &&
        CADRE_IS_FINITE(style->anchor) && isfinite(style->align))
        return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: the style holds NaN or infinity", caller);
}

__attribute__((format(printf, 2, 0))) static cadre_status
format_text(cadre_overlay *overlay, const char *format, va_list arguments) {
    for (;;) {
        va_list copy;
        va_copy(copy, arguments);
        const int length =
            vsnprintf(overlay->formatted.items, overlay->formatted.capacity, format, copy);
        va_end(copy);
        if (length < 0)
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "cannot format \"%.60s\"", format);
        if ((size_t)length < overlay->formatted.capacity) {
            overlay->formatted.count = (size_t)length;
            return CADRE_OK;
        }
        CADRE_TRY(CADRE_ARRAY_RESERVE(&overlay->formatted, (size_t)length + 1));
    }
}

__attribute__((format(printf, 4, 0))) static cadre_status
set_block(cadre_overlay *overlay, const char *caller, const cadre_text_style *style,
          const char *format, va_list arguments, block *b) {
    if (!overlay || !format) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s is NULL", caller,
                          overlay ? "format" : "overlay");
    }
    *b = (block){.style = style ? *style : (cadre_text_style){}};
    CADRE_TRY(check_style(&b->style, caller));
    const float em = fmaxf(cadre_or_default(b->style.size, DEFAULT_SIZE) * overlay->scale, 1);
    if (em > MAX_SIZE_PIXELS) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%s: the size is %g pixels, and the limit is %d",
                          caller, (double)em, MAX_SIZE_PIXELS);
    }
    CADRE_TRY(format_text(overlay, format, arguments));
    b->strike = cadre_glyph_strike(&overlay->glyphs, b->style.font, (uint32_t)lrintf(em * 64));
    if (!b->strike) return cadre_failure();
    const float tab_width = cadre_or_default(b->style.tab_width * overlay->scale, 4 * em);
    CADRE_TRY(cadre_layout_text(&overlay->layout, &overlay->glyphs, b->strike,
                                overlay->formatted.items, overlay->formatted.count,
                                b->style.wrap_width * overlay->scale,
                                cadre_clamp(tab_width, 1, CADRE_FARTHEST_PIXEL)));

    b->ascent = cadre_snap(b->strike->font->ascent * em);
    b->line_height = cadre_snap(b->strike->font->line_height * em);
    if (b->style.background.a > 0)
        b->padding = (cadre_vec2){cadre_snap(em / 2), cadre_snap(em / 4)};
    b->size = (cadre_vec2){ceilf(overlay->layout.width) + 2 * b->padding.x,
                           (float)overlay->layout.rows.count * b->line_height + 2 * b->padding.y};
    return CADRE_OK;
}

// Where quads are written: past the end of their array, so that a failure leaves it as it was.
typedef struct output {
    cadre_quad *next;
    cadre_quad model; // What they have in common.
    cadre_edges clip;
} output;

static cadre_status write_row(cadre_overlay *overlay, const block *b, size_t row, cadre_vec2 pen,
                              output *out) {
    const cadre_layout *layout = &overlay->layout;
    const cadre_placed_glyph *placed =
        layout->glyphs.items + (row ? layout->rows.items[row - 1].end : 0);
    const cadre_placed_glyph *end = layout->glyphs.items + layout->rows.items[row].end;
    const int32_t step = b->strike->size > MAX_PHASED_PIXELS * 64 ? CADRE_GLYPH_PHASES : 1;
    const float places_a_pixel = (float)CADRE_GLYPH_PHASES / (float)step;
    const cadre_quad model = out->model;
    cadre_quad *quad = out->next;
    for (; placed < end; placed++) {
        const float x = cadre_clamp(pen.x + placed->x, -CADRE_FARTHEST_PIXEL, CADRE_FARTHEST_PIXEL);
        const int32_t quarters = (int32_t)lrintf(x * places_a_pixel) * step;
        const uint32_t phase = (uint32_t)quarters % CADRE_GLYPH_PHASES;
        cadre_glyph *glyph = &overlay->glyphs.glyphs.items[placed->glyph];
        const cadre_sprite *sprite = &glyph->sprites[phase];
        if (!sprite->is_made)
            CADRE_TRY(cadre_glyph_make_sprite(&overlay->glyphs, b->strike, glyph, phase));
        const int32_t left = (quarters - (int32_t)phase) / CADRE_GLYPH_PHASES + sprite->left;
        const float top = pen.y - (float)sprite->top;
        *quad = model;
        quad->edges = (cadre_edges){(float)left, top, (float)(left + sprite->width),
                                    top + (float)sprite->height};
        quad->shape = (cadre_vec4){sprite->x, sprite->y, 0, 0};
        quad += sprite->width > 0;
    }
    out->next = quad;
    return CADRE_OK;
}

// `at` is in pixels. `out` has its model and its clip.
static cadre_status append_block(cadre_overlay *overlay, const block *b, cadre_vec2 at, output out,
                                 cadre_quads *quads) {
    const cadre_layout *layout = &overlay->layout;
    const size_t most = layout->glyphs.count + 1;
    CADRE_TRY(cadre_overlay_check_room(overlay, quads->count, most, sizeof(cadre_quad)));
    CADRE_TRY(CADRE_ARRAY_RESERVE(quads, quads->count + most));
    out.next = quads->items + quads->count;
    const float left = cadre_snap(at.x - b->style.anchor.x * b->size.x);
    const float top = cadre_snap(at.y - b->style.anchor.y * b->size.y);
    if (b->style.background.a > 0 && overlay->formatted.count > 0) {
        *out.next++ = (cadre_quad){.kind = CADRE_QUAD_BOX,
                                   .edges = {left, top, left + b->size.x, top + b->size.y},
                                   .ink = cadre_ink_of(b->style.background),
                                   .radius = b->padding.y,
                                   .position = out.model.position};
    }
    out.model.kind = CADRE_QUAD_GLYPH;
    out.model.ink = cadre_ink_of(b->style.color);
    const float reach = 3 * b->line_height; // No glyph strays farther than this from its baseline.
    for (size_t row = 0; row < layout->rows.count; row++) {
        const float indent = (layout->width - layout->rows.items[row].width) * b->style.align;
        const cadre_vec2 pen = {left + b->padding.x + cadre_snap(indent),
                                top + b->padding.y + b->ascent + (float)row * b->line_height};
        if (pen.y + reach > out.clip.top && pen.y - reach < out.clip.bottom)
            CADRE_TRY(write_row(overlay, b, row, pen, &out));
    }
    quads->count = (size_t)(out.next - quads->items);
    return CADRE_OK;
}

cadre_status cadre_overlay_text(cadre_overlay *overlay, float x, float y,
                                const cadre_text_style *style, const char *format, ...) {
    CADRE_REQUIRE_FINITE(x);
    CADRE_REQUIRE_FINITE(y);
    block b;
    va_list arguments;
    va_start(arguments, format);
    const cadre_status status = set_block(overlay, __func__, style, format, arguments, &b);
    va_end(arguments);
    CADRE_TRY(status);
    CADRE_TRY(cadre_overlay_batch(overlay, nullptr));
    return append_block(overlay, &b, (cadre_vec2){x * overlay->scale, y * overlay->scale},
                        (output){.clip = cadre_overlay_clip(overlay)}, &overlay->quads);
}

cadre_status cadre_overlay_label(cadre_overlay *overlay, cadre_vec3 position,
                                 const cadre_text_style *style, const char *format, ...) {
    CADRE_REQUIRE_FINITE(position);
    block b;
    va_list arguments;
    va_start(arguments, format);
    const cadre_status status = set_block(overlay, __func__, style, format, arguments, &b);
    va_end(arguments);
    CADRE_TRY(status);
    const output out = {.model.position = position, .clip = {.top = -INFINITY, .bottom = INFINITY}};
    return append_block(overlay, &b, (cadre_vec2){0, 0}, out, &overlay->labels);
}

cadre_vec2 cadre_overlay_measure_text(cadre_overlay *overlay, const cadre_text_style *style,
                                      const char *format, ...) {
    block b;
    va_list arguments;
    va_start(arguments, format);
    const cadre_status status = set_block(overlay, __func__, style, format, arguments, &b);
    va_end(arguments);
    return status == CADRE_OK ? cadre_overlay_to_points(overlay, b.size) : (cadre_vec2){0, 0};
}
