// The built-in studio as prefilter.wgsl would leave it. Being grey and soft, it takes the CPU less
// time to filter than it takes a driver to compile that shader.
#ifndef CADRE_RENDER_LIGHT_STUDIO_CUBE_H
#define CADRE_RENDER_LIGHT_STUDIO_CUBE_H

#include "gpu/resources.h"

// `cube` is RGBA16Float, with levels that halve from a side of 64 or more to one of 8.
cadre_status cadre_studio_cube_fill(cadre_context *context, const cadre_gpu_texture *cube);

#endif
