// How far two surfaces stray from each other.
#ifndef CADRE_ASSETS_SURFACE_DISTANCE_H
#define CADRE_ASSETS_SURFACE_DISTANCE_H

#include "assets/surface.h"

#include <stdatomic.h>

// Returns a distance within which every point of either surface has one of the other, so that it
// also bounds how far any silhouette moves. It is a few percent above the least such (Hausdorff)
// distance, or `at_least` if that is more. Once `cancel` is true it returns early with nonsense.
float cadre_surface_distance(const cadre_surface *coarse, const cadre_surface *fine, float at_least,
                             const atomic_bool *cancel);

#endif
