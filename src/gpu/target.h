// What frames draw into: the screen, or a texture that the user made.
#ifndef CADRE_GPU_TARGET_H
#define CADRE_GPU_TARGET_H

#include "gpu/resources.h"
#include "gpu/surface.h"

struct cadre_target {
    cadre_context *context;
    uint32_t width, height;
    cadre_pixel_format pixel_format;
    WGPUTextureFormat format; // Of `view`. For RGBA8 it is an sRGB one, so shaders write linear.
    WGPUTextureView view;     // For a window, only while a frame is open.
    // The same texture as Rgba8Unorm for compute shaders, which encode sRGB themselves. NULL for a
    // window, for other formats and without CADRE_FEATURE_STORAGE_TARGETS.
    WGPUTextureView storage_view;
    uint64_t drawn_in_frame; // The last one to draw into it.

    // The rest is for this layer alone.
    cadre_gpu_texture color; // For a window it has the frame's texture only, borrowed.
    bool readable;
    WGPUTextureFormat depth_format;
    cadre_gpu_texture depth;         // Made by the first pass that asks for it.
    uint64_t depth_cleared_in_frame; // Void if encoders were lost since.
    uint64_t encoders_lost;

    // For the screen and for windows.
    bool is_presented;
    cadre_target *next_presented;
    uint64_t submitted_in_frame; // The last in which drawing into it reached the queue.
    cadre_surface surface;       // Zeroed unless it is a window.
    cadre_gpu_texture stand_in;  // One pixel, for passes on a window that is hidden.
    bool is_released;            // During a frame, whose end frees it.
};

static inline bool cadre_target_is_window(const cadre_target *target) {
    return target->surface.source.create != nullptr;
}

// Whether it has yet to be drawn into and starts each frame black. Whoever draws first then clears
// what it does not cover.
static inline bool cadre_target_is_blank(const cadre_target *target) {
    return target->is_presented && target->drawn_in_frame != target->context->frame_number;
}

// Sets up a zeroed target, with no size or texture yet.
void cadre_target_init(cadre_target *target, cadre_context *context, cadre_pixel_format format,
                       bool stencil);

// Gives it textures of that size, unless it has them. Without `storage` the texture itself has
// the target's format. On failure the target is as it was.
cadre_status cadre_target_allocate(cadre_target *target, uint32_t width, uint32_t height,
                                   bool storage);

void cadre_target_release_textures(cadre_target *target);

// For one whose colour is lent to it each frame. A depth buffer of another size goes.
void cadre_target_take_size(cadre_target *target, uint32_t width, uint32_t height);

// Frees a target of the user's at once.
void cadre_target_destroy(cadre_target *target);

// Turns what the user passed into a target of `context`, NULL into its screen.
cadre_status cadre_target_resolve(cadre_context *context, cadre_target **target,
                                  const char *caller);

#endif
