// Groups the screen's quads into as few draws as their clips and images allow.
#include "assets/texture.h"
#include "overlay/overlay.h"

cadre_edges cadre_overlay_clip(const cadre_overlay *overlay) {
    if (overlay->clips.count) return overlay->clips.items[overlay->clips.count - 1];
    return (cadre_edges){0, 0, CADRE_FARTHEST_PIXEL, CADRE_FARTHEST_PIXEL};
}

static bool same_edges(cadre_edges a, cadre_edges b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

// Textures of one pool are layers of one array.
static bool bind_alike(const cadre_image_source *a, const cadre_image_source *b) {
    return a->pixelated == b->pixelated && a->target_view == b->target_view &&
           (a->target_view || a->texture->pool == b->texture->pool);
}

static bool can_join(const cadre_overlay *overlay, const cadre_batch *batch,
                     const cadre_image_source *source) {
    return same_edges(batch->clip, cadre_overlay_clip(overlay)) &&
           (!source || batch->source == CADRE_NONE ||
            bind_alike(&overlay->sources.items[batch->source], source));
}

cadre_status cadre_overlay_batch(cadre_overlay *overlay, const cadre_image_source *source) {
    if (source) CADRE_TRY(CADRE_ARRAY_RESERVE(&overlay->sources, overlay->sources.count + 1));
    const size_t count = overlay->batches.count;
    if (!count || !can_join(overlay, &overlay->batches.items[count - 1], source)) {
        const cadre_batch batch = {(uint32_t)overlay->quads.count, cadre_overlay_clip(overlay),
                                   CADRE_NONE};
        CADRE_TRY(CADRE_ARRAY_PUSH(&overlay->batches, batch));
    }
    if (!source) return CADRE_OK;
    cadre_texture_retain(source->texture);
    if (source->target_view) wgpuTextureViewAddRef(source->target_view);
    overlay->batches.items[overlay->batches.count - 1].source = (uint32_t)overlay->sources.count;
    overlay->sources.items[overlay->sources.count++] = *source;
    return CADRE_OK;
}
