// A window's surface: configuring it, taking its textures, and recovering when it goes stale.
#ifndef CADRE_GPU_SURFACE_H
#define CADRE_GPU_SURFACE_H

#include "gpu/context.h"

// Every WebGPU call that is given the surface, so that tests can answer without a display.
typedef struct cadre_surface_calls {
    WGPUProcInstanceRequestAdapter request_adapter;
    WGPUProcSurfaceGetCapabilities get_capabilities;
    WGPUProcSurfaceCapabilitiesFreeMembers free_capabilities;
    WGPUProcSurfaceConfigure configure;
    WGPUProcSurfaceGetCurrentTexture get_texture;
    WGPUProcSurfacePresent present;
    WGPUProcSurfaceRelease release;
} cadre_surface_calls;

extern const cadre_surface_calls cadre_wgpu_surface_calls;

typedef struct cadre_surface {
    cadre_surface_source source;
    bool may_rest;      // Whether frames wait for it, and so should not spin while it is unseen.
    WGPUSurface handle; // NULL after a loss, until the next frame makes another.
    WGPUTextureFormat format, view_format;
    WGPUTextureUsage usage;
    uint32_t width, height; // As configured; 0 when it has to be configured again.
    WGPUTexture texture;    // While one is acquired.
} cadre_surface;

cadre_status cadre_surface_check(const cadre_surface_source *source, const char *caller);

cadre_status cadre_surface_open(cadre_surface *surface, const cadre_context *context);

// Settles the formats and the usage, which then hold for good so that pipelines stay valid.
cadre_status cadre_surface_choose_format(cadre_surface *surface, const cadre_context *context);

// Sets `texture`, at the window's present size, or returns CADRE_SKIPPED.
cadre_status cadre_surface_acquire(cadre_surface *surface, cadre_context *context);

void cadre_surface_present(cadre_surface *surface, const cadre_context *context);
void cadre_surface_close(cadre_surface *surface, const cadre_context *context);

#endif
