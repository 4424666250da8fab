#include "gpu/surface.h"

#include "gpu/errors.h"

#include <time.h>

const cadre_surface_calls cadre_wgpu_surface_calls = {
    .request_adapter = wgpuInstanceRequestAdapter,
    .get_capabilities = wgpuSurfaceGetCapabilities,
    .free_capabilities = wgpuSurfaceCapabilitiesFreeMembers,
    .configure = wgpuSurfaceConfigure,
    .get_texture = wgpuSurfaceGetCurrentTexture,
    .present = wgpuSurfacePresent,
    .release = wgpuSurfaceRelease,
};

// In order of preference. The view is always sRGB, so that shaders write and blend linear colour.
static const struct {
    WGPUTextureFormat texture, view;
} formats[] = {
    {WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_BGRA8UnormSrgb},
    {WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_RGBA8UnormSrgb},
    {WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_BGRA8UnormSrgb},
    {WGPUTextureFormat_RGBA8Unorm, WGPUTextureFormat_RGBA8UnormSrgb},
};

cadre_status cadre_surface_check(const cadre_surface_source *source, const char *caller) {
    if (source->create && source->size) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "%s: the surface source needs both create and size", caller);
}

cadre_status cadre_surface_open(cadre_surface *surface, const cadre_context *context) {
    surface->handle = surface->source.create(context->instance, surface->source.user);
    if (surface->handle) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_NO_DISPLAY,
                      "the window gave no surface to draw on; draw off screen instead");
}

void cadre_surface_close(cadre_surface *surface, const cadre_context *context) {
    // Letting go of an acquired texture, or of its surface, aborts once the device is lost.
    if (!surface->texture || !context->device_lost) {
        CADRE_WGPU_RELEASE(Texture, surface->texture);
        if (surface->handle) context->surface_calls->release(surface->handle);
    }
    surface->texture = nullptr;
    surface->handle = nullptr;
    surface->width = surface->height = 0;
}

static WGPUSurfaceCapabilities ask(const cadre_surface *surface, const cadre_context *context) {
    WGPUSurfaceCapabilities capabilities = {};
    context->surface_calls->get_capabilities(surface->handle, context->wgpu_adapter, &capabilities);
    return capabilities;
}

static bool offers_format(const WGPUSurfaceCapabilities *capabilities, WGPUTextureFormat format) {
    for (size_t i = 0; i < capabilities->formatCount; i++)
        if (capabilities->formats[i] == format) return true;
    return false;
}

cadre_status cadre_surface_choose_format(cadre_surface *surface, const cadre_context *context) {
    const WGPUSurfaceCapabilities capabilities = ask(surface, context);
    for (size_t i = 0; i < CADRE_COUNT_OF(formats) && !surface->format; i++) {
        if (!offers_format(&capabilities, formats[i].texture)) continue;
        surface->format = formats[i].texture;
        surface->view_format = formats[i].view;
    }
    surface->usage =
        WGPUTextureUsage_RenderAttachment | (capabilities.usages & WGPUTextureUsage_CopySrc);
    context->surface_calls->free_capabilities(capabilities);
    if (surface->format) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_NO_ADAPTER,
                      "the adapter \"%s\" offers the window no 8-bit colour format; draw off "
                      "screen instead",
                      context->adapter.name);
}

// Fifo is the one mode that every surface has.
static WGPUPresentMode choose_present_mode(const WGPUSurfaceCapabilities *capabilities,
                                           bool no_vsync) {
    WGPUPresentMode best = WGPUPresentMode_Fifo;
    for (size_t i = 0; no_vsync && i < capabilities->presentModeCount; i++) {
        const WGPUPresentMode mode = capabilities->presentModes[i];
        if (mode == WGPUPresentMode_Immediate) return mode;
        if (mode == WGPUPresentMode_Mailbox) best = mode;
    }
    return best;
}

// Configuring aborts on anything that the surface does not offer at that moment, and the surface of
// a window that has gone offers nothing.
static bool configure(cadre_surface *surface, const cadre_context *context, uint32_t width,
                      uint32_t height) {
    const WGPUSurfaceCapabilities capabilities = ask(surface, context);
    const bool fits = offers_format(&capabilities, surface->format) &&
                      (capabilities.usages & surface->usage) == surface->usage;
    const WGPUPresentMode present_mode = choose_present_mode(&capabilities, context->no_vsync);
    context->surface_calls->free_capabilities(capabilities);
    if (!fits) return false;

    const WGPUSurfaceConfigurationExtras extras = {
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): wgpu-native adds it.
        .chain.sType = (WGPUSType)WGPUSType_SurfaceConfigurationExtras,
        .desiredMaximumFrameLatency = context->pacing.frames_in_flight};
    const WGPUSurfaceConfiguration configuration = {.nextInChain = &extras.chain,
                                                    .device = context->device,
                                                    .format = surface->format,
                                                    .usage = surface->usage,
                                                    .width = width,
                                                    .height = height,
                                                    .viewFormatCount =
                                                        surface->view_format != surface->format,
                                                    .viewFormats = &surface->view_format,
                                                    .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                    .presentMode = present_mode};
    context->surface_calls->configure(surface->handle, &configuration);
    surface->width = width;
    surface->height = height;
    return true;
}

// Without a display to wait for, the caller's loop would spin a core.
static cadre_status rest_and_skip(const cadre_surface *surface) {
    if (surface->may_rest) nanosleep(&(struct timespec){.tv_nsec = 10L * 1000 * 1000}, nullptr);
    return CADRE_SKIPPED;
}

static cadre_status take_texture(cadre_surface *surface, cadre_context *context) {
    WGPUSurfaceTexture answer = {};
    context->surface_calls->get_texture(surface->handle, &answer);
    switch (answer.status) {
    case WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal:
    case WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal:
        surface->texture = answer.texture;
        return CADRE_OK;
    case WGPUSurfaceGetCurrentTextureStatus_Timeout:
    case WGPUSurfaceGetCurrentTextureStatus_Outdated:
        surface->width = surface->height = 0;
        return CADRE_SKIPPED;
    case WGPUSurfaceGetCurrentTextureStatus_OutOfMemory:
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY,
                          "the GPU has no memory for the window's frame");
    case WGPUSurfaceGetCurrentTextureStatus_DeviceLost:
        context->device_lost = true;
        return cadre_errors_check_device(context, "the window");
    default: cadre_surface_close(surface, context); return rest_and_skip(surface);
    }
}

cadre_status cadre_surface_acquire(cadre_surface *surface, cadre_context *context) {
    uint32_t width = 0;
    uint32_t height = 0;
    context->callback_depth++;
    surface->source.size(&width, &height, surface->source.user);
    if (width && height && !surface->handle) cadre_surface_open(surface, context);
    context->callback_depth--;
    if (!width || !height || !surface->handle) {
        // On Wayland, a swapchain from before the window was hidden waits for good when presenting.
        surface->width = surface->height = 0;
        return rest_and_skip(surface);
    }

    // Some window systems never call a surface outdated, so its size is compared every frame.
    width = CADRE_MIN(width, context->limits.maxTextureDimension2D);
    height = CADRE_MIN(height, context->limits.maxTextureDimension2D);
    const bool is_current = width == surface->width && height == surface->height;
    if (is_current || configure(surface, context, width, height))
        return take_texture(surface, context);
    cadre_surface_close(surface, context);
    return rest_and_skip(surface);
}

void cadre_surface_present(cadre_surface *surface, const cadre_context *context) {
    if (context->device_lost) return;
    context->surface_calls->present(surface->handle);
    CADRE_WGPU_RELEASE(Texture, surface->texture);
}
