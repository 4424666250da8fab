// The built-in studio as a function of direction. It has no colour.
#ifndef CADRE_ASSETS_STUDIO_H
#define CADRE_ASSETS_STUDIO_H

#include <cadre/math.h>

#include <stddef.h>

// The radiance that comes from each of `count` directions of length 1.
void cadre_studio_radiance(const cadre_vec3 *directions, size_t count, float *radiance);

#endif
