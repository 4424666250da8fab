// Groups a scene's entities into draws, and keeps the groups as entities change.
//
// A draw is one mesh with one kind of material. Its instances, the members, lie side by side in one
// array that the GPU culls. Each draw has slots in one of the batches.
#ifndef CADRE_RENDER_SCENE_DRAW_TABLE_H
#define CADRE_RENDER_SCENE_DRAW_TABLE_H

#include "render/scene/batches.h"
#include "scene/scene.h"

enum { CADRE_BLOCK_SIZE = 256 }; // The members that one workgroup culls.

#define CADRE_ENTITY_MASK 0xffffffu
#define CADRE_MEMBER_CASTS_SHADOW (1u << 31)
#define CADRE_MEMBER_IS_BLENDED (1u << 30)
#define CADRE_MEMBER_DRAW_MASK (CADRE_MEMBER_IS_BLENDED - 1)

typedef struct cadre_member { // Mirrors Member in bounds.wgsl.
    uint32_t entity, draw;
} cadre_member;

typedef struct cadre_draw_bounds { // Mirrors Bounds in bounds.wgsl.
    uint32_t below[3], is_thin;
    uint32_t above[3];
    float radius;
    float errors[CADRE_MAX_LEVELS];
} cadre_draw_bounds;

typedef struct cadre_draw_level { // Mirrors Level in level.wgsl.
    uint32_t index_count, first_index, base_vertex, triangle_count;
} cadre_draw_level;

typedef struct cadre_draw_levels {
    cadre_draw_level at[CADRE_MAX_LEVELS]; // Zeros past the last.
} cadre_draw_levels;

typedef struct cadre_draw_key {
    uint32_t mesh, kind;
    uint32_t kind_serial;  // The low half.
    uint32_t posed_entity; // CADRE_NONE unless it has vertices of its own.
} cadre_draw_key;

typedef struct cadre_scene_draw {
    cadre_draw_key key;
    cadre_mesh *mesh;  // Held. NULL for a free row.
    cadre_range room;  // In the members; the first `count` are in use.
    cadre_range posed; // Vertices.
    uint32_t count, incoming;
    bool touched;
    uint32_t next_of_mesh; // See `first_draws`.

    // As laid out last.
    uint32_t batch;    // CADRE_NONE before that.
    cadre_range slots; // In the batch.
    uint32_t level_count;
} cadre_scene_draw;

// Zeroed, it is empty.
typedef struct cadre_draw_table {
    CADRE_ARRAY(uint32_t) places; // For each entity, its member's index or CADRE_NONE.
    CADRE_ARRAY(cadre_member) members;
    cadre_ranges rooms;
    cadre_bitset changed_members;
    uint32_t member_count, blended_count, caster_count;
    uint64_t triangle_count; // Of all members, at full detail.

    CADRE_ARRAY(cadre_scene_draw) draws;
    CADRE_ARRAY(uint32_t) free_draws;
    CADRE_ARRAY(uint32_t) touched_draws;
    cadre_index_map draw_index;
    CADRE_ARRAY(uint32_t) first_draws; // By mesh id: a list of its draws that are not posed.
    // Those that have come, gone, moved or had their mesh changed. Whoever uploads their `bounds`
    // and `levels` empties it.
    cadre_bitset stale_draws;

    cadre_batches batches;
    CADRE_ARRAY(cadre_draw_bounds) bounds; // By draw, like `levels`.
    CADRE_ARRAY(cadre_draw_levels) levels;
    uint32_t draws_with_levels[CADRE_MAX_LEVELS + 1]; // How many have each number of them.
    uint32_t level_count;                             // The most that a draw has.
} cadre_draw_table;

// Moves the entities of CADRE_CHANGE_DRAWING to their draws, and empties that set. After a failure
// the table can only be freed.
cadre_status cadre_draw_table_regroup(cadre_draw_table *table, cadre_scene *scene,
                                      const cadre_material_table *materials);

// Makes the draws of a mesh that has changed stale.
void cadre_draw_table_refresh(cadre_draw_table *table, const cadre_mesh *mesh);

// Gives the stale draws their batches, slots, bounds and levels. It may make others stale too.
cadre_status cadre_draw_table_lay_out(cadre_draw_table *table,
                                      const cadre_material_table *materials);

void cadre_draw_table_free(cadre_draw_table *table);

static inline uint32_t cadre_scene_draw_base_vertex(const cadre_scene_draw *draw) {
    return draw->posed.count ? draw->posed.first : draw->mesh->vertices.first;
}

#endif
