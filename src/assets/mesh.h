// Where a mesh lies in the shared buffers.
#ifndef CADRE_ASSETS_MESH_H
#define CADRE_ASSETS_MESH_H

#include "assets/store.h"

enum { CADRE_MAX_LEVELS = 8 };

typedef enum cadre_attribute {
    CADRE_HAS_NORMALS = 1 << 0,
    CADRE_HAS_TANGENTS = 1 << 1, // Only with normals.
    CADRE_HAS_UVS = 1 << 2,
    CADRE_HAS_SECOND_UVS = 1 << 3,
    CADRE_HAS_COLORS = 1 << 4,
} cadre_attribute;

// A bit for each cadre_stream that holds any of these attributes.
static inline uint32_t cadre_streams_holding(uint32_t attributes) {
    const bool surface = attributes & (CADRE_HAS_UVS | CADRE_HAS_TANGENTS);
    const bool extra = attributes & (CADRE_HAS_SECOND_UVS | CADRE_HAS_COLORS);
    return 1u << CADRE_STREAM_SHAPE | (uint32_t)surface << CADRE_STREAM_SURFACE |
           (uint32_t)extra << CADRE_STREAM_EXTRA;
}

typedef struct cadre_level {
    cadre_range indices;
    float error; // How far it strays from the full mesh at most, in the mesh's units.
} cadre_level;

struct cadre_mesh {
    cadre_assets *assets;
    size_t references;
    uint32_t id;
    cadre_topology topology;
    uint32_t attributes;  // cadre_attribute bits.
    cadre_range vertices; // Those that the indices use, in order of first use.
    // The place of each in the user's arrays of `source_count`; NULL if they are in order.
    uint32_t *sources, source_count;
    cadre_box bounds;
    float radius; // Of a sphere round the middle of `bounds` that holds level 0.

    // Level 0 is the mesh as given, triangles in their order. The indices of later ones count from
    // the same first vertex but may reach past `vertices`, to `level_vertices`. They stay within
    // `bounds`, and their errors never fall. Every mesh has indices, and at least one primitive.
    cadre_level levels[CADRE_MAX_LEVELS];
    uint32_t level_count;
    cadre_range level_vertices;

    // In the deformation buffer. First come `joints_per_vertex` words for each vertex, each a joint
    // in its low half and a normalised weight in its high half; a vertex's weights sum to 65535.
    // Then, for each morph target, `morph_floats` floats for each vertex: 3 for the position, and 3
    // more each for normal and tangent as far as any target moves those.
    cadre_range deformation;
    uint32_t joints_per_vertex;
    uint32_t joint_count; // The highest joint that has any weight, plus 1.
    uint32_t morph_target_count, morph_floats;

    // For bounds on the CPU: round the rest positions of the vertices that each joint moves, and
    // round the offsets of each morph target.
    cadre_box *joint_bounds, *morph_bounds;

    struct cadre_level_job *level_job; // Not NULL while the mesh may still gain levels.

    uint64_t changed_at; // The store's `mesh_changes` at its last change, or 0.
    cadre_mesh *changed_before, *changed_after;
};

static inline void cadre_mesh_retain(cadre_mesh *mesh) {
    if (mesh) mesh->references++;
}

static inline uint32_t cadre_mesh_source_of(const cadre_mesh *mesh, uint32_t vertex) {
    return mesh->sources ? mesh->sources[vertex] : vertex;
}

// Asks for detail levels to be made in the background. Does nothing if they were asked for before,
// or if the mesh is too simple to gain.
void cadre_mesh_request_levels(cadre_mesh *mesh);

// Makes it the store's `last_changed_mesh`, so that each scene finds out what it has missed.
void cadre_mesh_note_change(cadre_mesh *mesh);

// Leaves the mesh with level 0 alone, for good.
void cadre_mesh_drop_levels(cadre_mesh *mesh);

// Takes room for a second set of the mesh's vertices, for the GPU to pose. Their contents are left
// to the caller, and every stream that the mesh uses reaches that far.
cadre_status cadre_mesh_take_vertices(cadre_mesh *mesh, cadre_range *vertices);
void cadre_mesh_give_vertices(cadre_mesh *mesh, cadre_range vertices);

#endif
