// How a draw list is stored.
#ifndef CADRE_DRAW_LIST_STORAGE_H
#define CADRE_DRAW_LIST_STORAGE_H

#include "draw/state_table.h"

enum { CADRE_DRAW_ORDERS = CADRE_DRAW_AFTER + 1 };

typedef struct cadre_direct_range {
    uint32_t count, instance_count, first;
    int32_t base_vertex;
    uint32_t first_instance;
} cadre_direct_range;

typedef struct cadre_indirect_range {
    uint32_t count;
    uint32_t offset_low, offset_high; // Halves, so that the item needs no padding.
} cadre_indirect_range;

static inline uint64_t cadre_indirect_offset(const cadre_indirect_range *range) {
    return (uint64_t)range->offset_high << 32 | range->offset_low;
}

// An entry, in half a cache line.
typedef struct cadre_draw_item {
    cadre_state_id state;
    float depth;
    cadre_draw_order order;

    union { // The state says which. Either begins with a count that is 0 if nothing is drawn.
        cadre_direct_range direct;
        cadre_indirect_range indirect;
    };
} cadre_draw_item;

static_assert(sizeof(cadre_draw_item) == 32, "two to a cache line");

// What clones share until one of them is changed.
typedef struct cadre_draw_contents {
    atomic_size_t owners;
    CADRE_ARRAY(cadre_draw_item) items;
    cadre_state_table states;
    size_t order_counts[CADRE_DRAW_ORDERS];
} cadre_draw_contents;

struct cadre_draw_list {
    cadre_draw_contents *contents; // May be NULL while the list is empty.
    cadre_rect viewport;
    bool has_viewport;
    char label[];
};

#endif
