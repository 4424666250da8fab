// The program as it was before Cadre: a window, a device and a loop, in SDL and plain WebGPU.
#ifndef EMBED_HOST_H
#define EMBED_HOST_H

#include <SDL3/SDL.h>
#include <wgpu.h>

constexpr WGPUTextureFormat HOST_FORMAT = WGPUTextureFormat_BGRA8UnormSrgb;

typedef struct host {
    uint32_t width, height; // In pixels.
    SDL_Window *window;     // This and the surface are null in a headless run.
    WGPUSurface surface;
    bool is_configured;
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;

    // Between host_begin() and host_end().
    WGPUTexture texture;
    WGPUTextureView view;
    WGPUCommandEncoder encoder;
} host;

// Calls that return false leave the cause in SDL_GetError().

// Set the size first, and close the host whether or not it opened.
bool host_open(host *h, bool headless);

// Leaves `encoder` null if the window cannot be drawn into just now.
void host_begin(host *h);

// Submits and presents. Unless `pixels` is null, it waits and copies the picture there as RGBA.
bool host_end(host *h, uint8_t *pixels);
void host_close(const host *h);

#endif
