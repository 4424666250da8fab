// What the GPU is told of each draw: its bounds, its detail levels and its slots.
#include "render/scene/draw_table.h"

#include <float.h>

// to_reach() of bounds.wgsl.
static uint32_t to_reach(float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

// Detail levels are measured against the mesh at rest, and say nothing about a displaced one.
static uint32_t levels_of(const cadre_mesh *mesh, const cadre_batch *batch) {
    return batch->flags & CADRE_FLAG(DISPLACED) ? 1 : mesh->level_count;
}

// Room for the rounding of a box's middle, which shows for a mesh that lies far from its origin.
static float rounding_of(cadre_box box) {
    const cadre_vec3 middle = cadre_box_center(box);
    return 2 * FLT_EPSILON * (fabsf(middle.x) + fabsf(middle.y) + fabsf(middle.z));
}

static cadre_draw_bounds bounds_of(const cadre_scene_draw *draw, const cadre_batch *batch) {
    const cadre_mesh *mesh = draw->mesh;
    const float extra = batch->displacement + rounding_of(mesh->bounds);
    const cadre_vec3 margin = {extra, extra, extra};
    const cadre_vec3 below = cadre_vec3_sub(margin, mesh->bounds.min);
    const cadre_vec3 above = cadre_vec3_add(margin, mesh->bounds.max);
    cadre_draw_bounds bounds = {.below = {to_reach(below.x), to_reach(below.y), to_reach(below.z)},
                                .is_thin = mesh->topology != CADRE_TOPOLOGY_TRIANGLES,
                                .above = {to_reach(above.x), to_reach(above.y), to_reach(above.z)},
                                .radius = draw->posed.count ? 0 : mesh->radius + extra};
    for (uint32_t level = 0; level < CADRE_MAX_LEVELS; level++) {
        bounds.errors[level] = level < levels_of(mesh, batch) ? mesh->levels[level].error : FLT_MAX;
    }
    return bounds;
}

static cadre_draw_levels rows_of_levels(const cadre_scene_draw *draw) {
    cadre_draw_levels levels = {};
    for (uint32_t i = 0; i < draw->level_count; i++) {
        const cadre_range indices = draw->mesh->levels[i].indices;
        levels.at[i] = (cadre_draw_level){
            indices.count, indices.first, cadre_scene_draw_base_vertex(draw),
            draw->mesh->topology == CADRE_TOPOLOGY_TRIANGLES ? indices.count / 3 : 0};
    }
    return levels;
}

static void give_slots(cadre_draw_table *table, cadre_scene_draw *draw) {
    if (draw->slots.count) cadre_batches_give_slots(&table->batches, draw->batch, draw->slots);
    draw->slots = (cadre_range){};
}

// An indirect draw takes time even when it is empty. So there is one for each level or one for each
// member, whichever makes fewer: a mesh that is used once needs one, however many levels it has.
static cadre_status take_slots(cadre_draw_table *table, const cadre_material_table *materials,
                               cadre_scene_draw *draw) {
    if (draw->mesh && draw->batch == CADRE_NONE) {
        CADRE_TRY(cadre_batches_find(&table->batches, materials, draw->key.kind, draw->mesh,
                                     &draw->batch));
    }
    table->draws_with_levels[draw->level_count] -= draw->level_count > 0;
    draw->level_count =
        draw->mesh ? levels_of(draw->mesh, &table->batches.rows.items[draw->batch]) : 0;
    table->draws_with_levels[draw->level_count] += draw->level_count > 0;
    const uint32_t count = CADRE_MIN(draw->level_count, draw->room.count);
    if (count == draw->slots.count) return CADRE_OK;
    give_slots(table, draw);
    return cadre_batches_take_slots(&table->batches, draw->batch, count, &draw->slots);
}

static void describe(cadre_draw_table *table, uint32_t index) {
    const cadre_scene_draw *draw = &table->draws.items[index];
    table->levels.items[index] = rows_of_levels(draw);
    table->bounds.items[index] = (cadre_draw_bounds){};
    if (!draw->mesh) return;
    table->bounds.items[index] = bounds_of(draw, &table->batches.rows.items[draw->batch]);
    cadre_draw_slot *slots = cadre_batches_edit_slots(&table->batches, draw->batch, draw->slots);
    const uint32_t first_level = index * CADRE_MAX_LEVELS;
    const cadre_range room = draw->room;
    for (uint32_t i = 0; i < draw->slots.count; i++) {
        const cadre_draw_slot by_level = {first_level, i, room.first, room.first + room.count};
        const cadre_draw_slot by_member = {first_level, CADRE_NONE, room.first + i,
                                           room.first + i + 1};
        slots[i] = room.count < draw->level_count ? by_member : by_level;
    }
}

static cadre_status share_out_slots(cadre_draw_table *table,
                                    const cadre_material_table *materials) {
    for (uint32_t i = cadre_bitset_next(&table->stale_draws, 0); i != CADRE_NONE;
         i = cadre_bitset_next(&table->stale_draws, i + 1)) {
        CADRE_TRY(take_slots(table, materials, &table->draws.items[i]));
    }
    return cadre_batches_settle(&table->batches);
}

cadre_status cadre_draw_table_lay_out(cadre_draw_table *table,
                                      const cadre_material_table *materials) {
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->bounds, table->draws.count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->levels, table->draws.count));
    table->bounds.count = table->levels.count = table->draws.count;
    CADRE_TRY(share_out_slots(table, materials));
    // A draw that goes leaves a hole, so that the rest keep their order and surfaces at one depth
    // their winner. Closing the holes costs every draw, but only after an eighth have changed.
    const cadre_batches *batches = &table->batches;
    if (batches->slots_drawn - batches->slots_taken > batches->slots_taken / 8) {
        for (size_t i = 0; i < table->draws.count; i++) give_slots(table, &table->draws.items[i]);
        cadre_bitset_add_range(&table->stale_draws, 0, (uint32_t)table->draws.count);
        CADRE_TRY(share_out_slots(table, materials));
    }
    for (uint32_t i = cadre_bitset_next(&table->stale_draws, 0); i != CADRE_NONE;
         i = cadre_bitset_next(&table->stale_draws, i + 1)) {
        describe(table, i);
    }
    table->level_count = CADRE_MAX_LEVELS;
    while (table->level_count > 1 && !table->draws_with_levels[table->level_count])
        table->level_count--;
    return CADRE_OK;
}
