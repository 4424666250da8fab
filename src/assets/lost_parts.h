// Simplification can make a small separate part vanish. If nothing else is near it, the level's
// error would be the whole distance to it, so one of its triangles is put back to stand for it.
#ifndef CADRE_ASSETS_LOST_PARTS_H
#define CADRE_ASSETS_LOST_PARTS_H

#include "assets/surface.h"
#include "assets/welded_mesh.h"

// The full mesh or a level, in the welded mesh's units.
typedef struct cadre_stage {
    uint32_t *indices; // Of the full mesh's vertices.
    size_t index_count;
    cadre_surface surface;
    float error;
} cadre_stage;

// Adds to the indices of `level` a triangle for each connected part of `basis` that it lacks and
// that lies well beyond its error from its surface.
cadre_status cadre_restore_lost_parts(const cadre_welded_mesh *mesh, uint32_t vertex_count,
                                      const cadre_stage *basis, cadre_stage *level);

#endif
