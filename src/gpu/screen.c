#include "gpu/screen.h"

#include "gpu/frame.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

cadre_target *cadre_gpu_screen(cadre_context *context) { return &context->screen->target; }

cadre_status cadre_screen_open(cadre_context *context, const cadre_context_desc *desc) {
    cadre_target *target = cadre_gpu_screen(context);
    cadre_target_init(target, context, CADRE_PIXEL_RGBA8, desc->stencil);
    if (!cadre_screen_is_window(context)) {
        return cadre_target_allocate(target, desc->width ? desc->width : DEFAULT_WIDTH,
                                     desc->height ? desc->height : DEFAULT_HEIGHT, true);
    }
    cadre_surface *surface = &context->screen->surface;
    CADRE_TRY(cadre_surface_choose_format(surface, context));
    target->format = surface->view_format;
    target->readable = surface->usage & WGPUTextureUsage_CopySrc;
    return CADRE_OK;
}

static void return_window_texture(cadre_target *target) {
    CADRE_WGPU_RELEASE(TextureView, target->view);
    target->color.texture = nullptr;
}

void cadre_screen_close(cadre_context *context) {
    cadre_target *target = cadre_gpu_screen(context);
    if (cadre_screen_is_window(context)) {
        return_window_texture(target);
        cadre_surface_close(&context->screen->surface, context);
    }
    cadre_target_release_textures(target);
}

static cadre_status acquire_from_window(cadre_context *context) {
    cadre_surface *surface = &context->screen->surface;
    cadre_target *target = cadre_gpu_screen(context);
    CADRE_TRY(cadre_surface_acquire(surface, context));
    if (target->width != surface->width || target->height != surface->height)
        cadre_gpu_texture_release(&target->depth);
    target->width = surface->width;
    target->height = surface->height;
    target->view = cadre_gpu_texture_view_as(context, "the window", surface->texture,
                                             target->format, WGPUTextureUsage_RenderAttachment);
    if (!target->view) {
        cadre_surface_close(surface, context); // A texture that is not presented never comes back.
        return cadre_failure();
    }
    target->color.texture = surface->texture;
    return CADRE_OK;
}

cadre_status cadre_screen_acquire(cadre_context *context, bool raw) {
    if (cadre_screen_is_window(context)) return acquire_from_window(context);
    cadre_target *target = cadre_gpu_screen(context);
    if (!target->width || !target->height) return CADRE_SKIPPED;
    // An sRGB view of a storage texture has to leave that usage out. The raw flow is spared this
    // with a plain texture, on which the code written for a window works.
    return cadre_target_allocate(target, target->width, target->height, !raw);
}

void cadre_screen_present(cadre_context *context) {
    if (!cadre_screen_is_window(context)) return;
    return_window_texture(cadre_gpu_screen(context));
    cadre_surface_present(&context->screen->surface, context);
}

cadre_status cadre_context_resize(cadre_context *context, uint32_t width, uint32_t height) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_IDLE, __func__));
    if (cadre_screen_is_window(context)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: the context draws into a window; resize that, and frames follow",
                          __func__);
    }
    cadre_target *target = cadre_gpu_screen(context);
    if (width == target->width && height == target->height) return CADRE_OK;
    if (width && height) return cadre_target_allocate(target, width, height, true);
    cadre_target_release_textures(target);
    target->width = width;
    target->height = height;
    return CADRE_OK;
}
