// A mesh description, checked and turned into what goes into the shared buffers. No GPU is touched.
#ifndef CADRE_ASSETS_PACKED_MESH_H
#define CADRE_ASSETS_PACKED_MESH_H

#include "assets/box.h"
#include "assets/vertex_pack.h"

enum { CADRE_MAX_JOINTS_PER_VERTEX = 32 };

// Zeroed, it is empty.
typedef struct cadre_packed_mesh {
    uint32_t vertex_count, index_count, deformation_words;
    void *streams[CADRE_STREAM_COUNT]; // NULL where the mesh has nothing for one.
    uint32_t *indices, *deformation;
} cadre_packed_mesh;

// Counts are checked against `limits` before any array is read.
cadre_status cadre_mesh_check(const cadre_mesh_desc *desc, cadre_geometry_limits limits);

// Accepts NULL.
cadre_status cadre_mesh_check_positions(const cadre_vec3 *positions, uint32_t count);

// The number of indices that make up whole primitives.
uint32_t cadre_mesh_index_count(const cadre_mesh_desc *desc);

// Packs a checked description, and sets the fields of `mesh` that describe it. The caller frees
// `packed` and the mesh's arrays, after a failure too.
cadre_status cadre_mesh_pack(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                             cadre_packed_mesh *packed);

// The skin and morph part of that.
cadre_status cadre_mesh_pack_deformation(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                                         cadre_packed_mesh *packed);

// 3, 6 or 9: see cadre_mesh.
uint32_t cadre_mesh_morph_floats(const cadre_mesh_desc *desc);

void cadre_packed_mesh_free(cadre_packed_mesh *packed);

#endif
