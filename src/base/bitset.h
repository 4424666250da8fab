// A set of indices that is quick to add to, and to walk or empty when few are in it.
#ifndef CADRE_BASE_BITSET_H
#define CADRE_BASE_BITSET_H

#include "base/memory.h"

// Zeroed, it is empty and has no room.
typedef struct cadre_bitset {
    uint64_t *words;
    uint64_t *summary; // A bit for each word that is not 0.
    uint32_t capacity;
    uint32_t begin, end; // Every member lies in [begin, end); `end` is 0 when there is none.
} cadre_bitset;

// Makes room for indices below `capacity`.
cadre_status cadre_bitset_reserve(cadre_bitset *set, uint32_t capacity);
void cadre_bitset_free(cadre_bitset *set);

static inline void cadre_bitset_add(cadre_bitset *set, uint32_t index) {
    set->words[index / 64] |= UINT64_C(1) << (index % 64);
    set->summary[index / 4096] |= UINT64_C(1) << (index / 64 % 64);
    if (set->end == 0 || index < set->begin) set->begin = index;
    if (index >= set->end) set->end = index + 1;
}

static inline bool cadre_bitset_has(const cadre_bitset *set, uint32_t index) {
    return index < set->end && (set->words[index / 64] >> (index % 64) & 1);
}

static inline bool cadre_bitset_is_empty(const cadre_bitset *set) { return set->end == 0; }

void cadre_bitset_add_range(cadre_bitset *set, uint32_t first, uint32_t count);
void cadre_bitset_clear(cadre_bitset *set);
uint32_t cadre_bitset_count(const cadre_bitset *set);

// The first member at or after `from`, or CADRE_NONE.
uint32_t cadre_bitset_next(const cadre_bitset *set, uint32_t from);

// Removes the first member and returns it, or returns CADRE_NONE.
uint32_t cadre_bitset_take_first(cadre_bitset *set);

// The first index at or after `from` that is not a member.
uint32_t cadre_bitset_run_end(const cadre_bitset *set, uint32_t from);

#endif
