#include "gpu/window.h"

cadre_status cadre_window_target_choose_format(cadre_target *target) {
    CADRE_TRY(cadre_surface_choose_format(&target->surface, target->context));
    target->format = target->surface.view_format;
    target->readable = target->surface.usage & WGPUTextureUsage_CopySrc;
    return CADRE_OK;
}

cadre_status cadre_window_target_open(cadre_target *target, const cadre_surface_source *source) {
    cadre_context *context = target->context;
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASES_LIVE, "cadre_target_create"));
    if (context->is_embedded) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "cadre_target_create: an embedded context opens no window; hand its view "
                          "to cadre_context_join_frame()");
    }
    target->surface.source = *source;
    CADRE_TRY(cadre_surface_open(&target->surface, context));
    CADRE_TRY(cadre_window_target_choose_format(target));
    const cadre_gpu_texture_desc desc = {.label = "a hidden window",
                                         .format = target->format,
                                         .usage = WGPUTextureUsage_RenderAttachment,
                                         .width = 1,
                                         .height = 1};
    CADRE_TRY(cadre_gpu_texture_ensure(context, &target->stand_in, &desc));
    target->is_presented = true;
    target->next_presented = context->screen->next_presented;
    context->screen->next_presented = target;
    return CADRE_OK;
}

static void return_texture(cadre_target *target) {
    CADRE_WGPU_RELEASE(TextureView, target->view);
    target->color.texture = nullptr;
}

void cadre_window_target_close(cadre_target *target) {
    return_texture(target);
    cadre_surface_close(&target->surface, target->context);
    cadre_gpu_texture_release(&target->stand_in);
    for (cadre_target *before = target->context->screen; before; before = before->next_presented)
        if (before->next_presented == target) before->next_presented = target->next_presented;
}

cadre_status cadre_window_target_acquire(cadre_target *target) {
    cadre_context *context = target->context;
    cadre_surface *surface = &target->surface;
    if (target != context->screen) target->width = target->height = 0;
    CADRE_TRY(cadre_surface_acquire(surface, context));
    target->view = cadre_gpu_texture_view_as(context, "the window", surface->texture,
                                             target->format, WGPUTextureUsage_RenderAttachment);
    if (!target->view) {
        cadre_surface_close(surface, context); // A texture that is not presented never comes back.
        return cadre_failure();
    }
    cadre_target_take_size(target, surface->width, surface->height);
    target->color.texture = surface->texture;
    return CADRE_OK;
}

void cadre_window_target_present(cadre_target *target) {
    if (!target->surface.texture) return;
    return_texture(target);
    cadre_surface_present(&target->surface, target->context);
}
