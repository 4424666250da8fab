#include "render/canvas.h"

enum { IDLE_FRAMES = 120 };

static void release_slices(cadre_sliced_texture *texture) {
    for (size_t i = 0; i < CADRE_COUNT_OF(texture->slices); i++) {
        CADRE_WGPU_RELEASE(TextureView, texture->slices[i]);
    }
}

void cadre_sliced_texture_release(cadre_sliced_texture *texture) {
    release_slices(texture);
    cadre_gpu_texture_release(&texture->whole);
}

cadre_status cadre_sliced_texture_ensure(cadre_context *context, cadre_sliced_texture *texture,
                                         const cadre_gpu_texture_desc *desc) {
    WGPUTexture before = texture->whole.texture;
    CADRE_TRY(cadre_gpu_texture_ensure(context, &texture->whole, desc));
    if (texture->whole.texture == before) return CADRE_OK;
    release_slices(texture);
    const cadre_gpu_texture_desc *made = &texture->whole.desc;
    const bool by_level = made->mip_levels > 1;
    const uint32_t layers = made->layers > 1 ? CADRE_NONE : 0;
    for (uint32_t i = 0; i < (by_level ? made->mip_levels : made->layers); i++) {
        texture->slices[i] = cadre_gpu_texture_slice(context, &texture->whole, by_level ? i : 0,
                                                     by_level ? layers : i);
        if (!texture->slices[i]) {
            cadre_sliced_texture_release(texture);
            return cadre_failure();
        }
    }
    return CADRE_OK;
}

static void release_canvas(cadre_canvas *canvas) {
    cadre_gpu_texture_release(&canvas->color);
    cadre_gpu_texture_release(&canvas->depth);
    cadre_gpu_texture_release(&canvas->occlusion[0]);
    cadre_gpu_texture_release(&canvas->occlusion[1]);
    cadre_gpu_texture_release(&canvas->effects[0]);
    cadre_gpu_texture_release(&canvas->effects[1]);
    cadre_sliced_texture_release(&canvas->blur_down);
    cadre_sliced_texture_release(&canvas->blur_up);
    cadre_sliced_texture_release(&canvas->cascades);
    cadre_sliced_texture_release(&canvas->lamp_shadows);
    cadre_gpu_array_release(&canvas->pyramid);
}

static cadre_canvas *choose(cadre_canvases *canvases, uint64_t frame,
                            const cadre_gpu_texture_desc *wanted) {
    cadre_canvas *spare = nullptr;
    for (size_t i = 0; i < canvases->count; i++) {
        cadre_canvas *canvas = &canvases->items[i];
        const cadre_gpu_texture_desc *has = &canvas->color.desc;
        if (has->width == wanted->width && has->height == wanted->height &&
            has->format == wanted->format && has->samples == wanted->samples) {
            return canvas;
        }
        if (canvas->used_frame < (spare ? spare->used_frame : frame)) spare = canvas;
    }
    if (spare) return spare;
    const cadre_status status = CADRE_ARRAY_PUSH(canvases, (cadre_canvas){});
    return status == CADRE_OK ? &canvases->items[canvases->count - 1] : nullptr;
}

cadre_status cadre_canvas_get(cadre_context *context, cadre_canvases *canvases, uint64_t frame,
                              cadre_rect size, cadre_pass_format format, cadre_canvas **canvas) {
    for (size_t i = canvases->count; i-- > 0;) {
        if (canvases->items[i].used_frame + IDLE_FRAMES >= frame) continue;
        release_canvas(&canvases->items[i]);
        canvases->items[i] = canvases->items[--canvases->count];
    }
    cadre_gpu_texture_desc desc = {
        .label = "the view's picture",
        .format = format.color,
        .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding |
                 (format.sample_count == 1 ? WGPUTextureUsage_CopySrc : 0),
        .width = size.width,
        .height = size.height,
        .samples = format.sample_count};
    *canvas = choose(canvases, frame, &desc);
    if (!*canvas) return CADRE_ERROR_OUT_OF_MEMORY;
    (*canvas)->used_frame = frame;
    CADRE_TRY(cadre_gpu_texture_ensure(context, &(*canvas)->color, &desc));
    desc.label = "the view's depth";
    desc.format = format.depth;
    desc.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding;
    return cadre_gpu_texture_ensure(context, &(*canvas)->depth, &desc);
}

void cadre_canvases_free(cadre_canvases *canvases) {
    for (size_t i = 0; i < canvases->count; i++) release_canvas(&canvases->items[i]);
    free(canvases->items);
}
