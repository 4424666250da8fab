// Groups a scene's entities into draws, and keeps the groups as entities change.
//
// A draw is one mesh with one kind of material. Its instances, the members, lie side by side in one
// array that the GPU culls. A batch is the draws that share a pipeline and bind groups, and becomes
// one multi-draw.
#ifndef CADRE_RENDER_SCENE_DRAW_TABLE_H
#define CADRE_RENDER_SCENE_DRAW_TABLE_H

#include "base/sort.h"
#include "render/shading/material_table.h"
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

typedef struct cadre_draw_slot { // Mirrors Slot in emit.wgsl.
    uint32_t first_level, level, first_member, member_end;
} cadre_draw_slot;

typedef struct cadre_draw_key {
    uint32_t mesh, kind;
    uint32_t posed_entity; // CADRE_NONE unless it has vertices of its own.
} cadre_draw_key;

typedef struct cadre_scene_draw {
    cadre_draw_key key;
    cadre_mesh *mesh;  // Held. NULL for a free row.
    cadre_range room;  // In the members; the first `count` are in use.
    cadre_range posed; // Vertices.
    uint32_t count, incoming;
    bool touched;
    uint32_t batch, level_count, next_of_mesh; // As laid out last.
} cadre_scene_draw;

typedef struct cadre_batch {
    uint32_t kind;
    uint64_t flags; // Of the kind, with the attributes that it reads.
    cadre_topology topology;
    float displacement; // Of the kind: how far vertices may leave the mesh's bounds.
    cadre_range slots;
} cadre_batch;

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
    bool is_stale; // Draws have come, gone or moved, so what follows has to be laid out again.

    CADRE_ARRAY(cadre_batch) batches;
    CADRE_ARRAY(cadre_draw_bounds) bounds; // By draw.
    cadre_bitset changed_bounds;
    CADRE_ARRAY(uint32_t) first_draws; // By mesh id. For a mesh without one it may name any draw.
    CADRE_ARRAY(cadre_draw_level) levels;
    CADRE_ARRAY(cadre_draw_slot) slots; // By batch.
    CADRE_ARRAY(cadre_sort_item) order; // Scratch.
    uint32_t level_count;               // The most that a draw has.
    uint64_t batch_flags;               // Those that any batch has.
    bool is_shaped_by_user; // Whether a shader of theirs moves vertices or decides alpha.
} cadre_draw_table;

// Moves the entities of CADRE_CHANGE_DRAWING to their draws, and empties that set. After a failure
// the table can only be freed.
cadre_status cadre_draw_table_regroup(cadre_draw_table *table, cadre_scene *scene,
                                      const cadre_material_table *materials);

// Makes the batches, the bounds, the levels and the slots.
cadre_status cadre_draw_table_lay_out(cadre_draw_table *table,
                                      const cadre_material_table *materials);

// Takes the new bounds of a mesh that has changed. Other detail levels leave the table stale.
void cadre_draw_table_refresh(cadre_draw_table *table, const cadre_mesh *mesh);

void cadre_draw_table_free(cadre_draw_table *table);

static inline uint32_t cadre_scene_draw_base_vertex(const cadre_scene_draw *draw) {
    return draw->posed.count ? draw->posed.first : draw->mesh->vertices.first;
}

#endif
