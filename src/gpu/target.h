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
};

#endif
