// From the user's arrays to the layouts of geometry.h. Any thread may call these.
#ifndef CADRE_ASSETS_VERTEX_PACK_H
#define CADRE_ASSETS_VERTEX_PACK_H

#include "assets/mesh.h"

// Fills `packed` with a range of the mesh's vertices. A normal without a direction becomes
// CADRE_NO_DIRECTION.
void cadre_pack_vertices(const cadre_mesh *mesh, const cadre_mesh_changes *arrays,
                         cadre_stream stream, cadre_range range, void *packed);

// Sets the bounds and the radius of a mesh of `count` vertices.
void cadre_measure_vertices(cadre_mesh *mesh, const cadre_vec3 *positions, uint32_t count);

enum { CADRE_NO_DIRECTION = 511 | 511 << 10 | 511 << 20 };

// Takes a vector of any length. One without a direction gives +Y.
uint32_t cadre_pack_normal(cadre_vec3 normal);

static inline cadre_vec3 cadre_unpack_direction(uint32_t bits) {
    return (cadre_vec3){(float)(bits & 1023) / 511 - 1, (float)(bits >> 10 & 1023) / 511 - 1,
                        (float)(bits >> 20 & 1023) / 511 - 1};
}

static inline float cadre_finite_or_zero(float value) { return isfinite(value) ? value : 0; }

#endif
