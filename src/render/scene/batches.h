// A batch is the draws that share a pipeline and bind groups, and becomes one multi-draw. Each of
// its indirect draws is filled from a slot, and a zeroed slot draws nothing.
#ifndef CADRE_RENDER_SCENE_BATCHES_H
#define CADRE_RENDER_SCENE_BATCHES_H

#include "assets/mesh.h"
#include "base/sort.h"
#include "render/shading/material_table.h"

typedef struct cadre_draw_slot { // Mirrors Slot in emit.wgsl.
    uint32_t first_level, level, first_member, member_end;
} cadre_draw_slot;

typedef struct cadre_batch_key {
    uint64_t kind_serial; // 0 for a free row.
    uint64_t rank;
} cadre_batch_key;

typedef struct cadre_batch {
    cadre_batch_key key;
    uint32_t kind;
    uint64_t flags; // Of the kind, with the attributes that it reads.
    cadre_topology topology;
    float displacement; // Of the kind: how far vertices may leave the mesh's bounds.
    cadre_range room;   // In the slots.
    cadre_ranges space; // What its draws have of the room. It is drawn up to the `end`.
} cadre_batch;

// Zeroed, there are none.
typedef struct cadre_batches {
    CADRE_ARRAY(cadre_batch) rows;
    CADRE_ARRAY(uint32_t) free_rows;
    cadre_index_map index;
    CADRE_ARRAY(cadre_draw_slot) slots;
    cadre_ranges rooms;
    cadre_bitset changed_slots;
    uint32_t slots_taken;

    // As cadre_batches_settle() left them.
    CADRE_ARRAY(cadre_sort_item) sorting;
    const cadre_sort_item
        *order; // The values are the `count` rows in use, in the order of drawing.
    uint32_t count;
    uint32_t slots_drawn;   // Those that are taken, and the holes between them.
    uint64_t flags;         // Those that any batch has.
    bool is_shaped_by_user; // Whether a shader of theirs moves vertices or decides alpha.
} cadre_batches;

// The row of the batch for this kind and mesh, made if need be.
cadre_status cadre_batches_find(cadre_batches *batches, const cadre_material_table *materials,
                                uint32_t kind, const cadre_mesh *mesh, uint32_t *row);

// Ranges count from the start of the batch's room. One that is taken can be edited or given back
// only after the next settling.
cadre_status cadre_batches_take_slots(cadre_batches *batches, uint32_t row, uint32_t count,
                                      cadre_range *range);
void cadre_batches_give_slots(cadre_batches *batches, uint32_t row, cadre_range range);
cadre_draw_slot *cadre_batches_edit_slots(cadre_batches *batches, uint32_t row, cadre_range range);

// Removes the batches that have no slots, and fits the rooms of the rest.
cadre_status cadre_batches_settle(cadre_batches *batches);

void cadre_batches_free(cadre_batches *batches);

#endif
