// Triangles whose corners lie on a curved surface all sag to one side of it. Moving the corners to
// the other side by half the sag halves the error, which is worth half the triangles.
#ifndef CADRE_ASSETS_SURFACE_FIT_H
#define CADRE_ASSETS_SURFACE_FIT_H

#include "assets/surface.h"
#include "assets/welded_mesh.h"

// Sets `moves[p]` to such a move, for each place p of `mesh` that `indices` use. `moves` is zeroed.
cadre_status cadre_surface_fit(const cadre_surface *target, const cadre_welded_mesh *mesh,
                               uint32_t vertex_count, const uint32_t *indices, size_t index_count,
                               cadre_vec3 *moves);

#endif
