#include "gpu/scripted_window.h"

#include "gpu/surface.h"

static const WGPUPresentMode modes[] = {WGPUPresentMode_Fifo, WGPUPresentMode_Mailbox,
                                        WGPUPresentMode_Immediate};

static scripted_window *window_of(WGPUSurface surface) {
    scripted_window *w = (scripted_window *)surface;
    assert_true(w->alive);
    return w;
}

static WGPUSurface create(WGPUInstance instance, void *user) {
    (void)instance;
    scripted_window *w = user;
    assert_false(w->alive);
    w->alive = true;
    w->created++;
    w->configuration.width = 0;
    return user;
}

static void size(uint32_t *width, uint32_t *height, void *user) {
    *width = ((scripted_window *)user)->width;
    *height = ((scripted_window *)user)->height;
}

static WGPUFuture request_adapter(WGPUInstance instance, const WGPURequestAdapterOptions *options,
                                  WGPURequestAdapterCallbackInfo callback) {
    window_of(options->compatibleSurface);
    return wgpuInstanceRequestAdapter(instance, nullptr, callback);
}

static WGPUStatus get_capabilities(WGPUSurface surface, WGPUAdapter adapter,
                                   WGPUSurfaceCapabilities *capabilities) {
    (void)adapter;
    const scripted_window *w = window_of(surface);
    *capabilities = (WGPUSurfaceCapabilities){.usages = w->usages,
                                              .formatCount = w->format != 0,
                                              .formats = &w->format,
                                              .presentModeCount = w->mode_count,
                                              .presentModes = modes};
    return WGPUStatus_Success;
}

static void free_capabilities(WGPUSurfaceCapabilities capabilities) { (void)capabilities; }

static void configure(WGPUSurface surface, const WGPUSurfaceConfiguration *configuration) {
    scripted_window *w = window_of(surface);
    assert_false(w->acquired);
    assert_uint_in_range(configuration->width, 1, w->context->limits.maxTextureDimension2D);
    assert_uint_in_range(configuration->height, 1, w->context->limits.maxTextureDimension2D);
    assert_int_equal(configuration->format, w->format);
    assert_int_equal(configuration->usage & ~w->usages, 0);
    w->configuration = *configuration;
    w->view_format = configuration->viewFormatCount ? configuration->viewFormats[0] : w->format;
    w->configured++;
}

static void get_texture(WGPUSurface surface, WGPUSurfaceTexture *answer) {
    scripted_window *w = window_of(surface);
    const WGPUSurfaceConfiguration *c = &w->configuration;
    assert_true(c->width && !w->acquired);
    answer->status = WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal;
    if (w->next_answer) answer->status = w->next_answer;
    if (w->true_width && (c->width != w->true_width || c->height != w->true_height))
        answer->status = WGPUSurfaceGetCurrentTextureStatus_Outdated;
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): 0 is no answer.
    w->next_answer = 0;
    if (answer->status > WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) return;
    w->acquired = true;
    answer->texture = wgpuDeviceCreateTexture(
        c->device, &(WGPUTextureDescriptor){.usage = c->usage,
                                            .dimension = WGPUTextureDimension_2D,
                                            .size = {c->width, c->height, 1},
                                            .format = c->format,
                                            .mipLevelCount = 1,
                                            .sampleCount = 1,
                                            .viewFormatCount = 1,
                                            .viewFormats = &w->view_format});
}

static WGPUStatus present(WGPUSurface surface) {
    scripted_window *w = window_of(surface);
    assert_true(w->acquired);
    w->acquired = false;
    w->presented++;
    return WGPUStatus_Success;
}

static void release(WGPUSurface surface) {
    scripted_window *w = window_of(surface);
    w->alive = w->acquired = false;
}

static const cadre_surface_calls calls = {
    request_adapter, get_capabilities, free_capabilities, configure, get_texture, present, release};

scripted_window ordinary_window(void) {
    return (scripted_window){.width = 80,
                             .height = 60,
                             .format = WGPUTextureFormat_BGRA8UnormSrgb,
                             .usages = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                             .mode_count = CADRE_COUNT_OF(modes)};
}

cadre_context *open_on_window(scripted_window *w, bool no_vsync) {
    w->source = (cadre_surface_source){create, size, w};
    const cadre_context_desc desc = {
        .surface = &w->source, .no_vsync = no_vsync, .log = gpu_log_record, .log_user = &w->log};
    w->context = cadre_context_open(&desc, &calls, nullptr);
    return w->context;
}

cadre_target *add_window(cadre_context *context, scripted_window *w) {
    w->context = context;
    w->source = (cadre_surface_source){create, size, w};
    return cadre_target_create(context, &(cadre_target_desc){.surface = &w->source});
}
