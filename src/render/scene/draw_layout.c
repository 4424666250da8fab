#include "render/scene/draw_table.h"

#include <float.h>

constexpr uint64_t SHAPING_FLAGS = CADRE_FLAG(DISPLACED) | CADRE_FLAG(MASKED) | CADRE_FLAG(BLENDED);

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

// The attributes of the mesh that a material with these flags reads.
static uint32_t attributes_read(const cadre_mesh *mesh, uint64_t flags) {
    if (flags & CADRE_FLAG(CUSTOM)) return mesh->attributes;
    uint32_t read = CADRE_HAS_COLORS | CADRE_HAS_NORMALS;
    if (flags & CADRE_MAP_FLAGS) read |= CADRE_HAS_UVS;
    if (flags & CADRE_FLAG(PLACED_MAPS)) read |= CADRE_HAS_SECOND_UVS;
    if (flags & (CADRE_FLAG(NORMAL_MAP) | CADRE_FLAG(CLEARCOAT_NORMAL_MAP))) {
        read |= CADRE_HAS_TANGENTS;
    }
    return mesh->attributes & read;
}

// Equal for the draws of a batch. Masked ones come last, as they make poor use of early depth
// tests.
static uint32_t batch_key(const cadre_scene_draw *draw, uint64_t flags) {
    return (flags & CADRE_FLAG(MASKED) ? 1u << 31 : 0) | draw->key.kind << 7 |
           attributes_read(draw->mesh, flags) << 2 | draw->mesh->topology;
}

static cadre_status add_levels(cadre_draw_table *table, const cadre_scene_draw *draw,
                               uint32_t count) {
    const cadre_mesh *mesh = draw->mesh;
    for (uint32_t i = 0; i < count; i++) {
        const cadre_range indices = mesh->levels[i].indices;
        const cadre_draw_level level = {
            indices.count, indices.first, cadre_scene_draw_base_vertex(draw),
            mesh->topology == CADRE_TOPOLOGY_TRIANGLES ? indices.count / 3 : 0};
        CADRE_TRY(CADRE_ARRAY_PUSH(&table->levels, level));
    }
    table->level_count = CADRE_MAX(table->level_count, count);
    return CADRE_OK;
}

// An indirect draw takes time even when it is empty. So there is one for each level or one for each
// member, whichever makes fewer: a mesh that is used once needs one, however many levels it has.
static cadre_status add_slots(cadre_draw_table *table, cadre_scene_draw *draw) {
    cadre_batch *batch = &table->batches.items[draw->batch];
    const uint32_t level_count = levels_of(draw->mesh, batch);
    const uint32_t first_level = (uint32_t)table->levels.count;
    const cadre_range room = draw->room;
    for (uint32_t i = 0; i < CADRE_MIN(level_count, room.count); i++) {
        const cadre_draw_slot by_level = {first_level, i, room.first, room.first + room.count};
        const cadre_draw_slot by_member = {first_level, CADRE_NONE, room.first + i,
                                           room.first + i + 1};
        CADRE_TRY(CADRE_ARRAY_PUSH(&table->slots, room.count < level_count ? by_member : by_level));
        batch->slots.count++;
    }
    draw->level_count = level_count;
    return add_levels(table, draw, level_count);
}

// Entries for other meshes stay as they were, so that this costs nothing for each mesh that exists.
static cadre_status link_by_mesh(cadre_draw_table *table) {
    for (const cadre_scene_draw *draw = table->draws.items;
         draw < table->draws.items + table->draws.count; draw++) {
        while (table->first_draws.count <= draw->key.mesh) {
            CADRE_TRY(CADRE_ARRAY_PUSH(&table->first_draws, CADRE_NONE));
        }
        table->first_draws.items[draw->key.mesh] = CADRE_NONE;
    }
    for (uint32_t i = 0; i < table->draws.count; i++) {
        cadre_scene_draw *draw = &table->draws.items[i];
        draw->next_of_mesh = table->first_draws.items[draw->key.mesh];
        table->first_draws.items[draw->key.mesh] = i;
    }
    return CADRE_OK;
}

void cadre_draw_table_refresh(cadre_draw_table *table, const cadre_mesh *mesh) {
    if (table->is_stale || mesh->id >= table->first_draws.count) return;
    for (uint32_t i = table->first_draws.items[mesh->id];
         i != CADRE_NONE && table->draws.items[i].mesh == mesh;
         i = table->draws.items[i].next_of_mesh) {
        const cadre_scene_draw *draw = &table->draws.items[i];
        const cadre_batch *batch = &table->batches.items[draw->batch];
        table->is_stale |= levels_of(mesh, batch) != draw->level_count;
        table->bounds.items[i] = bounds_of(draw, batch);
        cadre_bitset_add(&table->changed_bounds, i);
    }
}

cadre_status cadre_draw_table_lay_out(cadre_draw_table *table,
                                      const cadre_material_table *materials) {
    const cadre_kind *kinds = materials->kinds.items;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->bounds, table->draws.count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->order, 2 * table->draws.count + 1));
    size_t count = 0;
    for (uint32_t i = 0; i < table->draws.count; i++) {
        const cadre_scene_draw *draw = &table->draws.items[i];
        table->bounds.items[i] = (cadre_draw_bounds){};
        if (!draw->mesh) continue;
        table->order.items[count++] =
            (cadre_sort_item){batch_key(draw, kinds[draw->key.kind].key.flags), i};
    }
    table->bounds.count = table->draws.count;
    CADRE_TRY(cadre_bitset_reserve(&table->changed_bounds, (uint32_t)table->bounds.count));
    cadre_bitset_add_range(&table->changed_bounds, 0, (uint32_t)table->bounds.count);
    CADRE_TRY(link_by_mesh(table));

    const cadre_sort_item *order =
        cadre_radix_sort(table->order.items, table->order.items + count, count);
    table->batches.count = table->levels.count = table->slots.count = 0;
    table->level_count = 1;
    table->batch_flags = 0;
    table->is_shaped_by_user = false;
    for (size_t i = 0; i < count; i++) {
        cadre_scene_draw *draw = &table->draws.items[order[i].value];
        if (i == 0 || order[i].key != order[i - 1].key) {
            const uint64_t flags = kinds[draw->key.kind].key.flags;
            const cadre_batch batch = {
                .kind = draw->key.kind,
                .flags = flags | attributes_read(draw->mesh, flags) * CADRE_FLAG(NORMALS),
                .topology = draw->mesh->topology,
                .displacement = (float)kinds[draw->key.kind].key.displacement,
                .slots.first = (uint32_t)table->slots.count};
            CADRE_TRY(CADRE_ARRAY_PUSH(&table->batches, batch));
            table->batch_flags |= batch.flags;
            table->is_shaped_by_user |= flags & CADRE_FLAG(CUSTOM) && flags & SHAPING_FLAGS;
        }
        draw->batch = (uint32_t)table->batches.count - 1;
        table->bounds.items[order[i].value] = bounds_of(draw, &table->batches.items[draw->batch]);
        CADRE_TRY(add_slots(table, draw));
    }
    table->is_stale = false;
    return CADRE_OK;
}
