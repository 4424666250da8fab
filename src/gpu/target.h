// What frames draw into: the screen, or a texture that the user made.
#ifndef CADRE_GPU_TARGET_H
#define CADRE_GPU_TARGET_H

#include "gpu/resources.h"

struct cadre_target {
    cadre_context *context;
    uint32_t width, height;
    cadre_pixel_format pixel_format;
    WGPUTextureFormat format; // Of `view`. For RGBA8 it is an sRGB one, so shaders write linear.
    WGPUTextureView view;     // For a window, only while a frame is open.
    // The same texture as Rgba8Unorm for compute shaders, which encode sRGB themselves. NULL for a
    // window, for other formats and without CADRE_FEATURE_STORAGE_TARGETS.
    WGPUTextureView storage_view;
    // The number of the frame that last drew into it. Whoever draws first in a frame clears what it
    // does not cover, if this is the screen.
    uint64_t drawn_in_frame;

    // The rest is for this layer alone.
    cadre_gpu_texture color; // For a window it has the frame's texture only, borrowed.
    bool readable;
    WGPUTextureFormat depth_format;
    cadre_gpu_texture depth;         // Made by the first pass that asks for it.
    uint64_t depth_cleared_in_frame; // Void if encoders were lost since.
    uint64_t encoders_lost;
};

// Sets up a target that has no size or texture yet.
void cadre_target_init(cadre_target *target, cadre_context *context, cadre_pixel_format format,
                       bool stencil);

// Gives it textures of that size, unless it has them. Without `storage` the texture itself has
// the target's format. On failure the target is as it was.
cadre_status cadre_target_allocate(cadre_target *target, uint32_t width, uint32_t height,
                                   bool storage);

void cadre_target_release_textures(cadre_target *target);

// Turns what the user passed into a target of `context`, NULL into its screen.
cadre_status cadre_target_resolve(cadre_context *context, cadre_target **target,
                                  const char *caller);

#endif
