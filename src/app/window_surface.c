// From SDL's native handles to a WebGPU surface.
#include "app/window.h"

typedef union native_source {
    WGPUChainedStruct chain;
    WGPUSurfaceSourceXlibWindow xlib;
    WGPUSurfaceSourceWaylandSurface wayland;
    WGPUSurfaceSourceWindowsHWND windows;
    WGPUSurfaceSourceMetalLayer metal;
} native_source;

static bool driver_is(const char *name) {
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

// False where a handle is missing, as with SDL's offscreen driver.
static bool describe(const cadre_window *window, native_source *source) {
    const SDL_PropertiesID properties = SDL_GetWindowProperties(window->handle);
    if (driver_is("x11")) {
        source->xlib = (WGPUSurfaceSourceXlibWindow){
            {nullptr, WGPUSType_SurfaceSourceXlibWindow},
            SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, nullptr),
            (uint64_t)SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0)};
        return source->xlib.display && source->xlib.window;
    }
    if (driver_is("wayland")) {
        source->wayland = (WGPUSurfaceSourceWaylandSurface){
            {nullptr, WGPUSType_SurfaceSourceWaylandSurface},
            SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, nullptr),
            SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, nullptr)};
        return source->wayland.display && source->wayland.surface;
    }
    if (driver_is("windows")) {
        source->windows = (WGPUSurfaceSourceWindowsHWND){
            {nullptr, WGPUSType_SurfaceSourceWindowsHWND},
            SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER, nullptr),
            SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_WIN32_HWND_POINTER, nullptr)};
        return source->windows.hinstance && source->windows.hwnd;
    }
    source->metal = (WGPUSurfaceSourceMetalLayer){
        {nullptr, WGPUSType_SurfaceSourceMetalLayer},
        window->metal_view ? SDL_Metal_GetLayer(window->metal_view) : nullptr};
    return source->metal.layer != nullptr;
}

static WGPUSurface create_surface(WGPUInstance instance, void *user) {
    native_source source;
    if (!describe(user, &source)) return nullptr;
    return wgpuInstanceCreateSurface(instance,
                                     &(WGPUSurfaceDescriptor){.nextInChain = &source.chain});
}

// Presenting to a window that is not on show can block for good on Wayland, so it has no size.
void cadre_window_measure(const cadre_window *window, uint32_t *width, uint32_t *height) {
    const SDL_WindowFlags unseen = SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
    int across = 0;
    int down = 0;
    if (!(SDL_GetWindowFlags(window->handle) & unseen))
        SDL_GetWindowSizeInPixels(window->handle, &across, &down);
    *width = (uint32_t)across;
    *height = (uint32_t)down;
}

// So can presenting to one that has been hidden since the last frame, until its surface has been
// configured again. A frame without a size sees to that.
static void get_size(uint32_t *width, uint32_t *height, void *user) {
    cadre_window *window = user;
    *width = *height = 0;
    if (!window->was_hidden) cadre_window_measure(window, width, height);
    window->was_hidden = false;
}

SDL_WindowFlags cadre_window_surface_flag(void) {
    if (driver_is("x11") || driver_is("wayland")) return SDL_WINDOW_VULKAN;
    return driver_is("cocoa") ? SDL_WINDOW_METAL : 0;
}

cadre_status cadre_window_attach_surface(cadre_window *window) {
    if (driver_is("cocoa")) window->metal_view = SDL_Metal_CreateView(window->handle);
    native_source source;
    if (!describe(window, &source))
        return CADRE_FAIL(CADRE_ERROR_NO_DISPLAY,
                          "no display: SDL's video driver \"%s\" has no window to draw into",
                          SDL_GetCurrentVideoDriver());
    window->surface = (cadre_surface_source){create_surface, get_size, window};
    return CADRE_OK;
}
