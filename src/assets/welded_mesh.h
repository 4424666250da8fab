// A packed mesh in the form that simplification needs: floats, with duplicates merged and the
// cracks that rounding leaves in seams and poles closed.
#ifndef CADRE_ASSETS_WELDED_MESH_H
#define CADRE_ASSETS_WELDED_MESH_H

#include "assets/packed_mesh.h"

// Positions are snapped to a grid of this spacing, in the welded mesh's units.
#define CADRE_WELD_CELL (1.0f / 65536)

typedef struct cadre_vertex_attributes {
    cadre_vec3 normal;
    cadre_vec2 uvs[2];
    cadre_color color;
} cadre_vertex_attributes;

typedef struct cadre_welded_vertex {
    cadre_vec3 position; // Snapped.
    cadre_vertex_attributes attributes;
    uint32_t tangent; // Only keeps vertices apart.
} cadre_welded_vertex;

// The arrays by vertex are in the order of the packed mesh.
typedef struct cadre_welded_mesh {
    cadre_box bounds; // In the packed mesh's units.
    // Coordinates are taken from `center` and divided by `scale`, which puts them between -1 and 1.
    cadre_vec3 center;
    float scale;

    cadre_vec3 *positions;
    cadre_welded_vertex *vertices;
    uint32_t *places; // The first vertex at the same position.
    uint8_t *seams;   // meshoptimizer's flag where texture coordinates jump.

    uint32_t *indices; // Of the triangles with an area, with one index for vertices that are alike.
    size_t index_count;
    double uv_areas[2];
} cadre_welded_mesh;

// A mesh without size gets no indices. The caller frees `welded`, after a failure too.
cadre_status cadre_mesh_weld(const cadre_packed_mesh *mesh, cadre_welded_mesh *welded);
void cadre_welded_mesh_free(cadre_welded_mesh *welded);

static inline cadre_vec3 cadre_welded_position(const cadre_welded_mesh *welded, cadre_vec3 packed) {
    return cadre_vec3_scale(cadre_vec3_sub(packed, welded->center), 1 / welded->scale);
}

#endif
