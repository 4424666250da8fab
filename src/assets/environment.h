// Surroundings as they were given. The renderer filters them when it first needs to.
#ifndef CADRE_ASSETS_ENVIRONMENT_H
#define CADRE_ASSETS_ENVIRONMENT_H

#include "gpu/resources.h"

#include <cadre/texture.h>

struct cadre_environment {
    cadre_context *context;
    // Equirectangular RGBA16Float with all its mipmaps, finite and not negative. A direction d is
    // at u = atan2(d.z, d.x) / 2pi + 0.5, v = acos(d.y) / pi.
    cadre_gpu_texture panorama;
    cadre_attachment filtered;
};

// The built-in studio: a soft gradient with a few softboxes.
cadre_environment *cadre_environment_studio(cadre_context *context);

#endif
