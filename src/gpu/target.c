#include "gpu/target.h"

#include "gpu/frame.h"
#include "gpu/window.h"

static const WGPUTextureFormat color_formats[] = {
    [CADRE_PIXEL_RGBA8] = WGPUTextureFormat_RGBA8UnormSrgb,
    [CADRE_PIXEL_RGBA32F] = WGPUTextureFormat_RGBA32Float,
    [CADRE_PIXEL_R32F] = WGPUTextureFormat_R32Float,
    [CADRE_PIXEL_R32UI] = WGPUTextureFormat_R32Uint,
};

static WGPUTextureFormat depth_format(const cadre_context *context, bool stencil) {
    if (!stencil) return WGPUTextureFormat_Depth32Float;
    return context->adapter.features & CADRE_FEATURE_DEPTH32_STENCIL
               ? WGPUTextureFormat_Depth32FloatStencil8
               : WGPUTextureFormat_Depth24PlusStencil8;
}

void cadre_target_init(cadre_target *target, cadre_context *context, cadre_pixel_format format,
                       bool stencil) {
    target->context = context;
    target->pixel_format = format;
    target->format = color_formats[format];
    target->readable = true;
    target->depth_format = depth_format(context, stencil);
}

void cadre_target_release_textures(cadre_target *target) {
    CADRE_WGPU_RELEASE(TextureView, target->view);
    target->storage_view = nullptr; // It is the view of `color`.
    cadre_gpu_texture_release(&target->color);
    cadre_gpu_texture_release(&target->depth);
}

void cadre_target_take_size(cadre_target *target, uint32_t width, uint32_t height) {
    if (target->depth.desc.width != width || target->depth.desc.height != height)
        cadre_gpu_texture_release(&target->depth);
    target->width = width;
    target->height = height;
}

cadre_status cadre_target_allocate(cadre_target *target, uint32_t width, uint32_t height,
                                   bool storage) {
    cadre_context *context = target->context;
    storage = storage && target->pixel_format == CADRE_PIXEL_RGBA8 &&
              (context->adapter.features & CADRE_FEATURE_STORAGE_TARGETS);
    const bool same_size = target->width == width && target->height == height;
    if (same_size && storage == (target->storage_view != nullptr)) return CADRE_OK;

    const WGPUTextureUsage usage = WGPUTextureUsage_RenderAttachment |
                                   WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc |
                                   WGPUTextureUsage_CopyDst;
    cadre_gpu_texture_desc desc = {.label = "the target",
                                   .format = target->format,
                                   .usage = usage,
                                   .width = width,
                                   .height = height};
    if (storage) { // No sRGB format can be storage.
        desc.format = WGPUTextureFormat_RGBA8Unorm;
        desc.srgb_format = target->format;
        desc.usage |= WGPUTextureUsage_StorageBinding;
    }
    cadre_gpu_texture color = {};
    CADRE_TRY(cadre_gpu_texture_ensure(context, &color, &desc));
    WGPUTextureView view =
        cadre_gpu_texture_view_as(context, desc.label, color.texture, target->format, usage);
    if (!view) {
        cadre_gpu_texture_release(&color);
        return cadre_failure();
    }
    cadre_target_release_textures(target);
    target->width = width;
    target->height = height;
    target->color = color;
    target->view = view;
    target->storage_view = storage ? color.view : nullptr;
    return CADRE_OK;
}

static cadre_status check_desc(const cadre_target_desc *desc) {
    if (desc->surface && (desc->width || desc->height || desc->format != CADRE_PIXEL_RGBA8)) {
        return CADRE_FAIL(
            CADRE_ERROR_INVALID_ARGUMENT,
            "cadre_target_create: a window has its own size and format; leave them 0");
    }
    if (desc->surface) return cadre_surface_check(desc->surface, "cadre_target_create");
    if (!desc->width || !desc->height) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "cadre_target_create: the size is %ux%u; both sides must be at least 1",
                          desc->width, desc->height);
    }
    if ((size_t)desc->format >= CADRE_COUNT_OF(color_formats)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "cadre_target_create: format %d is no cadre_pixel_format",
                          (int)desc->format);
    }
    return CADRE_OK;
}

cadre_target *cadre_target_create(cadre_context *context, const cadre_target_desc *desc) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(desc);
    if (check_desc(desc) != CADRE_OK) return nullptr;
    cadre_target *target = cadre_alloc(1, sizeof *target);
    if (!target) return nullptr;
    cadre_target_init(target, context, desc->format, desc->stencil);
    cadre_context_retain(context);
    const cadre_status status =
        desc->surface ? cadre_window_target_open(target, desc->surface)
                      : cadre_target_allocate(target, desc->width, desc->height, true);
    if (status == CADRE_OK) return target;
    cadre_target_destroy(target);
    return nullptr;
}

void cadre_target_destroy(cadre_target *target) {
    cadre_context *context = target->context;
    if (cadre_target_is_window(target)) cadre_window_target_close(target);
    cadre_target_release_textures(target);
    free(target);
    cadre_context_drop(context);
}

void cadre_target_release(cadre_target *target) {
    if (!target) return;
    cadre_context *context = target->context;
    if (cadre_gpu_run_deferred(context) != CADRE_OK) // It may draw into this target.
        cadre_context_log(context, CADRE_LOG_ERROR, "%s", cadre_last_error());
    // Submitting commands that name a window's texture aborts once that has been let go.
    target->is_released = target->surface.texture != nullptr;
    if (!target->is_released) cadre_target_destroy(target);
}

cadre_status cadre_target_resolve(cadre_context *context, cadre_target **target,
                                  const char *caller) {
    if (!*target) *target = cadre_gpu_screen(context);
    if ((*target)->context == context) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: the target belongs to another context",
                      caller);
}

cadre_rect cadre_target_rect(const cadre_target *target) {
    return target ? (cadre_rect){0, 0, target->width, target->height} : (cadre_rect){};
}

WGPUTextureView cadre_target_texture_view(cadre_target *target) {
    CADRE_REQUIRE_OR_NULL(target);
    if (!target->view) {
        cadre_error_set(CADRE_ERROR_OUT_OF_ORDER,
                        "%s: a window has a texture only in a frame, and while it can be seen",
                        __func__);
        return nullptr;
    }
    if (target->is_presented) target->drawn_in_frame = target->context->frame_number;
    return target->view;
}

cadre_pass_format cadre_context_pass_format(const cadre_context *context,
                                            const cadre_target *target) {
    if (!context || (target && target->context != context)) {
        cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s", __func__,
                        context ? "the target belongs to another context" : "context is NULL");
        return (cadre_pass_format){};
    }
    if (!target) target = context->screen;
    return (cadre_pass_format){
        .color = target->format, .depth = target->depth_format, .sample_count = 1};
}
