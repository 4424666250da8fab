#include "host.h"

#define USAGE (WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc)

static WGPUSurface create_surface(const host *h) {
    const SDL_PropertiesID p = SDL_GetWindowProperties(h->window);
    const WGPUSurfaceSourceXlibWindow x11 = {
        .chain.sType = WGPUSType_SurfaceSourceXlibWindow,
        .display = SDL_GetPointerProperty(p, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr),
        .window = (uint64_t)SDL_GetNumberProperty(p, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0)};
    const WGPUSurfaceSourceWaylandSurface wayland = {
        .chain.sType = WGPUSType_SurfaceSourceWaylandSurface,
        .display = SDL_GetPointerProperty(p, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, nullptr),
        .surface = SDL_GetPointerProperty(p, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, nullptr)};
    if (!x11.display && !wayland.display) return nullptr;
    const WGPUSurfaceDescriptor desc = {.nextInChain = x11.display ? &x11.chain : &wayland.chain};
    return wgpuInstanceCreateSurface(h->instance, &desc);
}

static bool open_window(host *h) {
    if (!SDL_Init(SDL_INIT_VIDEO)) return false;
    h->window = SDL_CreateWindow("Embed", (int)h->width, (int)h->height,
                                 SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
    if (!h->window) return false;
    h->surface = create_surface(h);
    return h->surface || SDL_SetError("this example needs X11 or Wayland, or CADRE_HEADLESS=1");
}

static void keep_adapter(WGPURequestAdapterStatus, WGPUAdapter adapter, WGPUStringView, void *user,
                         void *) {
    ((host *)user)->adapter = adapter;
}

static void keep_device(WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView, void *user,
                        void *) {
    ((host *)user)->device = device;
}

bool host_open(host *h, bool headless) {
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): wgpu-native extends the enum.
    const WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                       .backends = WGPUInstanceBackend_Primary};
    h->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    if (!headless && !open_window(h)) return false;
    wgpuInstanceRequestAdapter(
        h->instance, &(WGPURequestAdapterOptions){.compatibleSurface = h->surface},
        (WGPURequestAdapterCallbackInfo){.callback = keep_adapter, .userdata1 = h});
    if (!h->adapter) return SDL_SetError("there is no graphics adapter");

    // All that Cadre asks of a device: this feature, and the adapter's own limits.
    const WGPUFeatureName feature = WGPUFeatureName_IndirectFirstInstance;
    WGPULimits limits = {};
    wgpuAdapterGetLimits(h->adapter, &limits);
    const WGPUDeviceDescriptor device = {
        .requiredFeatureCount = 1, .requiredFeatures = &feature, .requiredLimits = &limits};
    wgpuAdapterRequestDevice(
        h->adapter, &device,
        (WGPURequestDeviceCallbackInfo){.callback = keep_device, .userdata1 = h});
    if (!h->device) return SDL_SetError("the graphics adapter gave no device");
    h->queue = wgpuDeviceGetQueue(h->device);
    return true;
}

static WGPUTexture acquire(host *h) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(h->window, &width, &height);
    if (!width || !height || SDL_GetWindowFlags(h->window) & SDL_WINDOW_MINIMIZED) return nullptr;
    if (!h->is_configured || (uint32_t)width != h->width || (uint32_t)height != h->height) {
        h->width = (uint32_t)width;
        h->height = (uint32_t)height;
        wgpuSurfaceConfigure(h->surface, &(WGPUSurfaceConfiguration){.device = h->device,
                                                                     .format = HOST_FORMAT,
                                                                     .usage = USAGE,
                                                                     .width = h->width,
                                                                     .height = h->height});
    }
    WGPUSurfaceTexture current = {};
    wgpuSurfaceGetCurrentTexture(h->surface, &current);
    h->is_configured = current.texture != nullptr;
    return current.texture;
}

void host_begin(host *h) {
    const WGPUTextureDescriptor off_screen = {.usage = USAGE,
                                              .size = {h->width, h->height, 1},
                                              .format = HOST_FORMAT,
                                              .mipLevelCount = 1,
                                              .sampleCount = 1};
    h->texture = h->surface ? acquire(h) : wgpuDeviceCreateTexture(h->device, &off_screen);
    h->view = h->texture ? wgpuTextureCreateView(h->texture, nullptr) : nullptr;
    h->encoder = h->texture ? wgpuDeviceCreateCommandEncoder(h->device, nullptr) : nullptr;
}

static uint32_t row_bytes(const host *h) { return (4 * h->width + 255) / 256 * 256; }

static WGPUBuffer copy_picture(const host *h) {
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        h->device,
        &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                .size = (uint64_t)row_bytes(h) * h->height});
    wgpuCommandEncoderCopyTextureToBuffer(
        h->encoder, &(WGPUTexelCopyTextureInfo){.texture = h->texture},
        &(WGPUTexelCopyBufferInfo){.layout = {0, row_bytes(h), h->height}, .buffer = buffer},
        &(WGPUExtent3D){h->width, h->height, 1});
    return buffer;
}

static void note_mapped(WGPUMapAsyncStatus status, WGPUStringView, void *is_mapped, void *) {
    *(bool *)is_mapped = status == WGPUMapAsyncStatus_Success;
}

static bool read_picture(const host *h, WGPUBuffer buffer, uint8_t *pixels) {
    const size_t size = wgpuBufferGetSize(buffer);
    bool is_mapped = false;
    wgpuBufferMapAsync(
        buffer, WGPUMapMode_Read, 0, size,
        (WGPUBufferMapCallbackInfo){.callback = note_mapped, .userdata1 = &is_mapped});
    wgpuDevicePoll(h->device, true, nullptr);
    if (!is_mapped) return SDL_SetError("the picture cannot be read back");
    return SDL_ConvertPixels((int)h->width, (int)h->height, SDL_PIXELFORMAT_BGRA32,
                             wgpuBufferGetConstMappedRange(buffer, 0, size), (int)row_bytes(h),
                             SDL_PIXELFORMAT_RGBA32, pixels, 4 * (int)h->width);
}

bool host_end(host *h, uint8_t *pixels) {
    WGPUBuffer copy = pixels ? copy_picture(h) : nullptr;
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(h->encoder, nullptr);
    wgpuQueueSubmit(h->queue, 1, &commands);
    if (h->surface) wgpuSurfacePresent(h->surface);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(h->encoder);
    wgpuTextureViewRelease(h->view);
    wgpuTextureRelease(h->texture);
    if (!copy) return true;
    const bool was_read = read_picture(h, copy, pixels);
    wgpuBufferRelease(copy);
    return was_read;
}

void host_close(const host *h) {
    if (h->surface) wgpuSurfaceRelease(h->surface);
    if (h->queue) wgpuQueueRelease(h->queue);
    if (h->device) wgpuDeviceRelease(h->device);
    if (h->adapter) wgpuAdapterRelease(h->adapter);
    if (h->instance) wgpuInstanceRelease(h->instance);
    if (h->window) SDL_DestroyWindow(h->window);
    SDL_Quit();
}
