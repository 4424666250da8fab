// A set of triangles that can be asked for the one nearest to a point.
#ifndef CADRE_ASSETS_SURFACE_H
#define CADRE_ASSETS_SURFACE_H

#include "base/memory.h"

#include <cadre/math.h>

typedef struct cadre_triangle {
    cadre_vec3 corners[3];
} cadre_triangle;

// Zeroed, it is none.
typedef struct cadre_surface {
    cadre_triangle *triangles; // Neighbours in the array are near each other.
    uint32_t count;
    // A binary tree of boxes, halved by count: the root is 1, and the children of n are 2n and
    // 2n + 1. Each node from `first_leaf` on has an equal share of the triangles.
    cadre_box *boxes;
    uint32_t first_leaf;
} cadre_surface;

// Copies at least one triangle, whose coordinates are of the order of 1.
cadre_status cadre_surface_build(const cadre_vec3 *positions, const uint32_t *indices,
                                 size_t index_count, cadre_surface *surface);
void cadre_surface_free(cadre_surface *surface);

// The shortest way from a point to a triangle, and the square of its length.
cadre_vec3 cadre_offset_to_triangle(const cadre_triangle *triangle, cadre_vec3 point);
float cadre_triangle_distance_squared(const cadre_triangle *triangle, cadre_vec3 point);

// Returns the square of the distance to the nearest triangle. `*nearest` comes in as a guess, which
// speeds up the search if it is good.
float cadre_surface_nearest(const cadre_surface *surface, cadre_vec3 point, uint32_t *nearest);

#endif
