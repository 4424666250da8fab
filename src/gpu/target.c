#include "gpu/target.h"

#include "gpu/frame.h"
#include "gpu/screen.h"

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
    *target = (cadre_target){.context = context,
                             .pixel_format = format,
                             .format = color_formats[format],
                             .readable = true,
                             .depth_format = depth_format(context, stencil)};
}

void cadre_target_release_textures(cadre_target *target) {
    CADRE_WGPU_RELEASE(TextureView, target->view);
    target->storage_view = nullptr; // It is the view of `color`.
    cadre_gpu_texture_release(&target->color);
    cadre_gpu_texture_release(&target->depth);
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
    if (cadre_target_allocate(target, desc->width, desc->height, true) != CADRE_OK) {
        free(target);
        return nullptr;
    }
    cadre_context_retain(context);
    return target;
}

void cadre_target_release(cadre_target *target) {
    if (!target) return;
    cadre_context *context = target->context;
    if (cadre_gpu_run_deferred(context) != CADRE_OK) // It may draw into this target.
        cadre_context_log(context, CADRE_LOG_ERROR, "%s", cadre_last_error());
    cadre_target_release_textures(target);
    free(target);
    cadre_context_drop(context);
}

cadre_status cadre_target_resolve(cadre_context *context, cadre_target **target,
                                  const char *caller) {
    if (!*target) *target = cadre_gpu_screen(context);
    if ((*target)->context == context) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: the target belongs to another context",
                      caller);
}

WGPUTextureView cadre_target_texture_view(const cadre_target *target) {
    CADRE_REQUIRE_OR_NULL(target);
    return target->view;
}

cadre_pass_format cadre_context_pass_format(const cadre_context *context,
                                            const cadre_target *target) {
    if (!context || (target && target->context != context)) {
        cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s", __func__,
                        context ? "the target belongs to another context" : "context is NULL");
        return (cadre_pass_format){};
    }
    if (!target) target = &context->screen->target;
    return (cadre_pass_format){
        .color = target->format, .depth = target->depth_format, .sample_count = 1};
}
