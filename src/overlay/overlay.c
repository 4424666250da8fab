#include "overlay/overlay.h"

#include "assets/texture.h"

enum { MAX_ATLAS_SIDE = 8192 };

static const float LEAST_SCALE = 1.0f / 16;
static const float GREATEST_SCALE = 16;

cadre_overlay *cadre_overlay_create(cadre_context *context) {
    CADRE_REQUIRE_OR_NULL(context);
    cadre_overlay *overlay = cadre_alloc(1, sizeof *overlay);
    if (!overlay) return nullptr;
    cadre_context_retain(context);
    overlay->context = context;
    overlay->scale = 1;
    overlay->glyphs.atlas.max_side = CADRE_MIN(context->adapter.max_texture_size, MAX_ATLAS_SIDE);
    overlay->world_list = cadre_draw_list_create("overlay in the world");
    overlay->screen_list = cadre_draw_list_create("overlay on the screen");
    if (overlay->world_list && overlay->screen_list) return overlay;
    cadre_overlay_release(overlay);
    return nullptr;
}

void cadre_overlay_clear(cadre_overlay *overlay) {
    if (!overlay) return;
    for (size_t i = 0; i < overlay->sources.count; i++) {
        cadre_texture_release(overlay->sources.items[i].texture);
        CADRE_WGPU_RELEASE(TextureView, overlay->sources.items[i].target_view);
    }
    overlay->quads.count = overlay->quad_mirror.bytes = 0;
    overlay->labels.count = overlay->label_mirror.bytes = 0;
    overlay->lines.count = overlay->line_mirror.bytes = 0;
    overlay->top_lines.count = overlay->top_line_mirror.bytes = 0;
    overlay->batches.count = overlay->sources.count = overlay->clips.count = 0;
    cadre_glyph_cache_sweep(&overlay->glyphs);
}

void cadre_overlay_release(cadre_overlay *overlay) {
    if (!overlay) return;
    cadre_overlay_clear(overlay);
    cadre_draw_list_release(overlay->world_list);
    cadre_draw_list_release(overlay->screen_list);
    cadre_gpu_buffer_release(overlay->context, &overlay->world_uniforms);
    cadre_gpu_buffer_release(overlay->context, &overlay->screen_uniforms);
    cadre_gpu_buffer_release(overlay->context, &overlay->quad_mirror.buffer);
    cadre_gpu_buffer_release(overlay->context, &overlay->label_mirror.buffer);
    cadre_gpu_buffer_release(overlay->context, &overlay->line_mirror.buffer);
    cadre_gpu_buffer_release(overlay->context, &overlay->top_line_mirror.buffer);
    cadre_glyph_cache_free(&overlay->glyphs);
    free(overlay->quads.items);
    free(overlay->labels.items);
    free(overlay->lines.items);
    free(overlay->top_lines.items);
    free(overlay->batches.items);
    free(overlay->sources.items);
    free(overlay->clips.items);
    free(overlay->layout.glyphs.items);
    free(overlay->layout.rows.items);
    free(overlay->formatted.items);
    cadre_context *context = overlay->context;
    free(overlay);
    cadre_context_drop(context);
}

cadre_status cadre_overlay_set_scale(cadre_overlay *overlay, float scale) {
    CADRE_REQUIRE(overlay);
    if (!(scale >= LEAST_SCALE && scale <= GREATEST_SCALE)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: scale is %g, not %g to %g", __func__,
                          (double)scale, (double)LEAST_SCALE, (double)GREATEST_SCALE);
    }
    overlay->scale = scale;
    return CADRE_OK;
}

float cadre_overlay_scale(const cadre_overlay *overlay) { return overlay ? overlay->scale : 1; }

cadre_vec2 cadre_overlay_to_points(const cadre_overlay *overlay, cadre_vec2 pixels) {
    const float scale = cadre_overlay_scale(overlay);
    return (cadre_vec2){pixels.x / scale, pixels.y / scale};
}

const cadre_draw_list *cadre_overlay_world_list(const cadre_overlay *overlay) {
    CADRE_REQUIRE_OR_NULL(overlay);
    return overlay->world_list;
}

const cadre_draw_list *cadre_overlay_screen_list(const cadre_overlay *overlay) {
    CADRE_REQUIRE_OR_NULL(overlay);
    return overlay->screen_list;
}

cadre_status cadre_overlay_check_room(const cadre_overlay *overlay, size_t has, size_t more,
                                      size_t item_size) {
    const uint64_t bytes = CADRE_MIN(overlay->context->adapter.max_buffer_bytes, INT32_MAX);
    const size_t limit = (size_t)bytes / item_size;
    if (more <= limit - has) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_LIMIT,
                      "the overlay has %zu lines or glyphs and cannot take %zu more, as its limit "
                      "is %zu; is cadre_overlay_clear() missing?",
                      has, more, limit);
}

cadre_status cadre_check_length(const char *caller, const char *name, float value) {
    if (value >= 0 && isfinite(value)) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s is %g; it must be finite and 0 or more",
                      caller, name, (double)value);
}
