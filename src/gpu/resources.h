// Creating buffers and textures. Each call checks the adapter's limits, the budget and WebGPU's
// answer, and fails with a message that starts with `label`.
#ifndef CADRE_GPU_RESOURCES_H
#define CADRE_GPU_RESOURCES_H

#include "gpu/context.h"

// The contents start as zeros, and with MapWrite usage they start mapped. Returns NULL on failure.
WGPUBuffer cadre_gpu_buffer_create(cadre_context *context, const char *label, WGPUBufferUsage usage,
                                   uint64_t size);

// Lets go of such a buffer, which may be NULL, and gives its bytes back to the context's budget.
void cadre_gpu_buffer_release(cadre_context *context, WGPUBuffer *buffer);

// Rounds a size up by at most a quarter, so that a pooled buffer serves requests of about its size.
uint64_t cadre_gpu_size_class(const cadre_context *context, uint64_t size);

// How many frames a pooled buffer may go unused before its memory is given back.
enum { CADRE_POOL_IDLE_FRAMES = 60 };

typedef struct cadre_gpu_texture_desc {
    const char *label; // Kept, not copied.
    WGPUTextureFormat format;
    WGPUTextureUsage usage;
    uint32_t width, height;
    uint32_t layers, mip_levels, samples; // 0 means 1.
    WGPUTextureViewDimension dimension;   // Of the view; 0 means 2D.
    WGPUTextureFormat srgb_format;        // Another format for views to have; 0 means none.
} cadre_gpu_texture_desc;

// A texture with a view of all of it. Zeroed, it is none.
typedef struct cadre_gpu_texture {
    WGPUTexture texture;
    WGPUTextureView view;
    cadre_gpu_texture_desc desc; // With the defaults filled in.
    cadre_context *context;      // Whose budget it counts against.
} cadre_gpu_texture;

// Leaves `texture` as it is if it matches `desc`, and otherwise replaces it with a new one. On
// failure it is left as it was.
cadre_status cadre_gpu_texture_ensure(cadre_context *context, cadre_gpu_texture *texture,
                                      const cadre_gpu_texture_desc *desc);
void cadre_gpu_texture_release(cadre_gpu_texture *texture);

// A view of one mip level, which the caller releases: 2D for one layer, or with `layer` CADRE_NONE
// an array of all layers. Returns NULL on failure.
WGPUTextureView cadre_gpu_texture_slice(cadre_context *context, const cadre_gpu_texture *texture,
                                        uint32_t mip_level, uint32_t layer);

// A 2D view of a plain texture as `format`, fit for `usage` alone. Returns NULL on failure.
WGPUTextureView cadre_gpu_texture_view_as(cadre_context *context, const char *label,
                                          WGPUTexture texture, WGPUTextureFormat format,
                                          WGPUTextureUsage usage);

#endif
