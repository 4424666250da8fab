#include "render/scene/batches.h"

enum { MAX_SLOTS = 1 << 26 };

constexpr uint64_t SHAPING_FLAGS = CADRE_FLAG(DISPLACED) | CADRE_FLAG(MASKED) | CADRE_FLAG(BLENDED);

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

cadre_status cadre_batches_find(cadre_batches *batches, const cadre_material_table *materials,
                                uint32_t kind, const cadre_mesh *mesh, uint32_t *row) {
    const cadre_kind_key *traits = &materials->kinds.items[kind].key;
    const uint32_t attributes = attributes_read(mesh, traits->flags);
    // Masked ones come last, as they make poor use of early depth tests.
    const uint32_t rank = (traits->flags & CADRE_FLAG(MASKED) ? 1u << 31 : 0) | kind << 7 |
                          attributes << 2 | mesh->topology;
    const cadre_batch_key key = {materials->kinds.items[kind].serial, rank};
    *row = cadre_index_map_find(&batches->index, &key, sizeof key);
    if (*row != CADRE_NONE) return CADRE_OK;

    CADRE_TRY(CADRE_ARRAY_RESERVE(&batches->rows, batches->rows.count + 1));
    *row =
        (uint32_t)(batches->free_rows.count ? batches->free_rows.items[--batches->free_rows.count]
                                            : batches->rows.count++);
    batches->rows.items[*row] =
        (cadre_batch){.key = key,
                      .kind = kind,
                      .flags = traits->flags | attributes * CADRE_FLAG(NORMALS),
                      .topology = mesh->topology,
                      .displacement = (float)traits->displacement};
    return cadre_index_map_add(&batches->index, &key, sizeof key, *row);
}

cadre_draw_slot *cadre_batches_edit_slots(cadre_batches *batches, uint32_t row, cadre_range range) {
    const uint32_t first = batches->rows.items[row].room.first + range.first;
    cadre_bitset_add_range(&batches->changed_slots, first, range.count);
    return batches->slots.items + first;
}

void cadre_batches_give_slots(cadre_batches *batches, uint32_t row, cadre_range range) {
    memset(cadre_batches_edit_slots(batches, row, range), 0, range.count * sizeof(cadre_draw_slot));
    cadre_ranges_give(&batches->rows.items[row].space, range);
    batches->slots_taken -= range.count;
}

cadre_status cadre_batches_take_slots(cadre_batches *batches, uint32_t row, uint32_t count,
                                      cadre_range *range) {
    batches->slots_taken += count;
    return cadre_ranges_take(&batches->rows.items[row].space, count, MAX_SLOTS, "draws", range);
}

static cadre_status fit_room(cadre_batches *batches, cadre_batch *batch) {
    const cadre_range from = batch->room;
    const uint32_t needed = batch->space.end;
    if (cadre_room_suits(from, needed)) return CADRE_OK;
    const uint32_t slack = cadre_room_slack(from, needed);
    cadre_ranges_give(&batches->rooms, from);
    CADRE_TRY(cadre_ranges_take(&batches->rooms, needed + slack, MAX_SLOTS, "draws", &batch->room));
    CADRE_TRY(cadre_bitset_reserve(&batches->changed_slots, batches->rooms.end));
    while (batches->slots.count < batches->rooms.end) {
        CADRE_TRY(CADRE_ARRAY_PUSH(&batches->slots, (cadre_draw_slot){}));
    }
    cadre_move_rows(batches->slots.items, sizeof(cadre_draw_slot), &batches->changed_slots,
                    (cadre_range){from.first, CADRE_MIN(from.count, needed)}, batch->room.first);
    return CADRE_OK;
}

static cadre_status remove_batch(cadre_batches *batches, uint32_t row) {
    cadre_batch *batch = &batches->rows.items[row];
    cadre_index_map_remove(&batches->index, &batch->key, sizeof batch->key);
    cadre_ranges_give(&batches->rooms, batch->room);
    cadre_ranges_free(&batch->space);
    *batch = (cadre_batch){};
    return CADRE_ARRAY_PUSH(&batches->free_rows, row);
}

cadre_status cadre_batches_settle(cadre_batches *batches) {
    CADRE_TRY(CADRE_ARRAY_RESERVE(&batches->sorting, 2 * batches->rows.count + 1));
    batches->count = batches->slots_drawn = 0;
    batches->flags = 0;
    batches->is_shaped_by_user = false;
    for (uint32_t row = 0; row < batches->rows.count; row++) {
        cadre_batch *batch = &batches->rows.items[row];
        if (batch->space.end == 0) {
            if (batch->key.kind_serial) CADRE_TRY(remove_batch(batches, row));
            continue;
        }
        CADRE_TRY(fit_room(batches, batch));
        batches->sorting.items[batches->count++] =
            (cadre_sort_item){(uint32_t)batch->key.rank, row};
        batches->slots_drawn += batch->space.end;
        batches->flags |= batch->flags;
        batches->is_shaped_by_user |=
            batch->flags & CADRE_FLAG(CUSTOM) && batch->flags & SHAPING_FLAGS;
    }
    batches->order = cadre_radix_sort(batches->sorting.items,
                                      batches->sorting.items + batches->count, batches->count);
    return CADRE_OK;
}

void cadre_batches_free(cadre_batches *batches) {
    for (size_t i = 0; i < batches->rows.count; i++)
        cadre_ranges_free(&batches->rows.items[i].space);
    cadre_index_map_free(&batches->index);
    cadre_ranges_free(&batches->rooms);
    cadre_bitset_free(&batches->changed_slots);
    free(batches->rows.items);
    free(batches->free_rows.items);
    free(batches->sorting.items);
    free(batches->slots.items);
}
