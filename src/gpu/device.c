#include "gpu/device.h"

#include "gpu/errors.h"
#include "gpu/message.h"

#include <stdio.h>
#include <unistd.h>

static const struct {
    cadre_feature feature;
    WGPUFeatureName name;
} optional_features[] = {
    {CADRE_FEATURE_TIMESTAMPS, WGPUFeatureName_TimestampQuery},
    {CADRE_FEATURE_DEPTH32_STENCIL, WGPUFeatureName_Depth32FloatStencil8},
};

static cadre_status fail_without_driver(void) {
    return CADRE_FAIL(CADRE_ERROR_NO_ADAPTER,
                      "no graphics adapter was found; install the Vulkan driver of your GPU, or "
                      "Mesa's lavapipe to draw without one");
}

static cadre_status open_instance(cadre_context *context) {
    // Probing OpenGL would slow every start. Any flag at all turns off the compute pass that checks
    // indirect arguments before each draw, and this flag is the mildest.
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): wgpu-native adds to it.
    const WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                       .backends = WGPUInstanceBackend_Primary,
                                       .flags = WGPUInstanceFlag_DiscardHalLabels};
    context->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    return context->instance ? CADRE_OK : fail_without_driver();
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView report,
                       void *user, void *unused) {
    (void)report, (void)unused;
    cadre_context *context = user;
    if (status == WGPURequestAdapterStatus_Success) context->wgpu_adapter = adapter;
}

static void describe_adapter(cadre_context *context) {
    WGPUAdapterInfo info = {};
    wgpuAdapterGetInfo(context->wgpu_adapter, &info);
    wgpuAdapterGetLimits(context->wgpu_adapter, &context->limits);
    cadre_adapter_info *adapter = &context->adapter;
    cadre_message_condense(adapter->name, sizeof adapter->name, info.device, true);
    adapter->is_software = info.adapterType == WGPUAdapterType_CPU;
    wgpuAdapterInfoFreeMembers(info);
}

// Asked for high performance, wgpu takes a discrete GPU first and a software driver last.
static cadre_status choose_adapter(cadre_context *context, const cadre_surface *surface) {
    const WGPURequestAdapterOptions options = {
        .powerPreference = WGPUPowerPreference_HighPerformance,
        .compatibleSurface = surface ? surface->handle : nullptr};
    const WGPUProcInstanceRequestAdapter request =
        surface ? context->surface_calls->request_adapter : wgpuInstanceRequestAdapter;
    request(context->instance, &options,
            (WGPURequestAdapterCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                             .callback = on_adapter,
                                             .userdata1 = context});
    if (context->wgpu_adapter) return CADRE_OK;
    if (!surface) return fail_without_driver();
    return CADRE_FAIL(CADRE_ERROR_NO_ADAPTER,
                      "no graphics adapter can present to the window; draw off screen instead");
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView report,
                      void *user, void *unused) {
    (void)unused;
    cadre_context *context = user;
    if (status == WGPURequestDeviceStatus_Success) {
        context->device = device;
        return;
    }
    char cause[CADRE_ERROR_CAPACITY / 2];
    cadre_message_condense(cause, sizeof cause, report, false);
    cadre_error_set(CADRE_ERROR_NO_ADAPTER, "the adapter \"%s\" cannot be opened: %s",
                    context->adapter.name, cause);
}

static cadre_status request_device(cadre_context *context, uint32_t disabled_features) {
    // Without this feature, draws that start past instance 0 are dropped in silence.
    WGPUFeatureName names[1 + CADRE_COUNT_OF(optional_features)] = {
        WGPUFeatureName_IndirectFirstInstance};
    if (!wgpuAdapterHasFeature(context->wgpu_adapter, names[0])) {
        return CADRE_FAIL(CADRE_ERROR_NO_ADAPTER,
                          "the adapter \"%s\" lacks the feature indirect-first-instance, which "
                          "Cadre draws with; update its driver",
                          context->adapter.name);
    }
    WGPUDeviceDescriptor descriptor = {
        .requiredFeatures = names, .requiredFeatureCount = 1, .requiredLimits = &context->limits};
    for (size_t i = 0; i < CADRE_COUNT_OF(optional_features); i++) {
        if (optional_features[i].feature & disabled_features) continue;
        if (!wgpuAdapterHasFeature(context->wgpu_adapter, optional_features[i].name)) continue;
        names[descriptor.requiredFeatureCount++] = optional_features[i].name;
    }
    cadre_errors_listen(context, &descriptor);
    wgpuAdapterRequestDevice(
        context->wgpu_adapter, &descriptor,
        (WGPURequestDeviceCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                        .callback = on_device,
                                        .userdata1 = context});
    return context->device ? CADRE_OK : CADRE_ERROR_NO_ADAPTER;
}

static void take_stock(cadre_context *context, uint32_t disabled_features) {
    cadre_adapter_info *adapter = &context->adapter;
    adapter->max_texture_size = context->limits.maxTextureDimension2D;
    adapter->max_buffer_bytes = context->limits.maxBufferSize;
    adapter->features = CADRE_FEATURE_STORAGE_TARGETS;
    for (size_t i = 0; i < CADRE_COUNT_OF(optional_features); i++) {
        if (wgpuDeviceHasFeature(context->device, optional_features[i].name))
            adapter->features |= optional_features[i].feature;
    }
    adapter->features &= ~disabled_features;
    context->queue = wgpuDeviceGetQueue(context->device);
}

cadre_status cadre_device_open(cadre_context *context, cadre_surface *surface,
                               uint32_t disabled_features) {
    CADRE_TRY(open_instance(context));
    if (surface) {
        // Making a surface aborts where there is no driver.
        if (!wgpuInstanceEnumerateAdapters(context->instance, nullptr, nullptr))
            return fail_without_driver();
        CADRE_TRY(cadre_surface_open(surface, context));
    }
    CADRE_TRY(choose_adapter(context, surface));
    describe_adapter(context);
    CADRE_TRY(request_device(context, disabled_features));
    take_stock(context, disabled_features);
    return CADRE_OK;
}

// A device that was asked for a zeroed WGPULimits has limits of 0, which sizes are divided by.
static cadre_status check_limits(const WGPULimits *limits) {
#define LIMIT(name, least)                                                                         \
    {                                                                                              \
        #name, limits->name, least                                                                 \
    }

    const struct {
        const char *name;
        uint64_t value, least;
    } needs[] = {LIMIT(maxTextureDimension2D, 8192),
                 LIMIT(maxTextureArrayLayers, 256),
                 LIMIT(maxBindGroups, 4),
                 LIMIT(maxSampledTexturesPerShaderStage, 16),
                 LIMIT(maxStorageBuffersPerShaderStage, 16),
                 LIMIT(maxStorageBufferBindingSize, 128 << 20),
                 LIMIT(maxBufferSize, 256 << 20),
                 LIMIT(maxComputeInvocationsPerWorkgroup, 256),
                 LIMIT(maxComputeWorkgroupsPerDimension, 65535)};

    for (size_t i = 0; i < CADRE_COUNT_OF(needs); i++) {
        if (needs[i].value >= needs[i].least) continue;
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "cadre_context_embed: the device's %s is %llu, and Cadre needs "
                          "%llu; request it with the limits from wgpuAdapterGetLimits()",
                          needs[i].name, (unsigned long long)needs[i].value,
                          (unsigned long long)needs[i].least);
    }
    return CADRE_OK;
}

cadre_status cadre_device_adopt(cadre_context *context, WGPUDevice device,
                                uint32_t disabled_features) {
    if (!wgpuDeviceHasFeature(device, WGPUFeatureName_IndirectFirstInstance)) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "cadre_context_embed: the device lacks the feature that Cadre draws "
                          "with; request it with WGPUFeatureName_IndirectFirstInstance");
    }
    wgpuDeviceGetLimits(device, &context->limits);
    CADRE_TRY(check_limits(&context->limits));
    wgpuDeviceAddRef(device);
    context->device = device;
    snprintf(context->adapter.name, sizeof context->adapter.name, "the program's device");
    take_stock(context, disabled_features);
    return cadre_errors_probe_device(context, "cadre_context_embed");
}

uint64_t cadre_device_default_budget(const cadre_context *context) {
    const long pages = context->adapter.is_software ? sysconf(_SC_PHYS_PAGES) : 0;
    return pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) / 2 : UINT64_MAX;
}

void cadre_device_close(cadre_context *context) {
    CADRE_WGPU_RELEASE(Queue, context->queue);
    CADRE_WGPU_RELEASE(Device, context->device);
    CADRE_WGPU_RELEASE(Adapter, context->wgpu_adapter);
    CADRE_WGPU_RELEASE(Instance, context->instance);
}

uint64_t cadre_device_count_objects(const cadre_context *context) {
    if (!context->instance) return 0;
    WGPUGlobalReport report = {};
    wgpuGenerateReport(context->instance, &report);
    const WGPUHubReport *hub = &report.hub;
    const WGPURegistryReport *kinds[] = {
        &hub->pipelineLayouts, &hub->shaderModules,    &hub->bindGroupLayouts, &hub->bindGroups,
        &hub->commandBuffers,  &hub->renderBundles,    &hub->renderPipelines,  &hub->querySets,
        &hub->buffers,         &hub->computePipelines, &hub->textureViews,     &hub->textures,
        &hub->samplers};
    uint64_t count = 0;
    for (size_t i = 0; i < CADRE_COUNT_OF(kinds); i++) count += kinds[i]->numKeptFromUser;
    return count;
}
