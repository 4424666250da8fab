// Stable sorting in linear time.
#ifndef CADRE_BASE_SORT_H
#define CADRE_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct cadre_sort_item {
    uint32_t key, value;
} cadre_sort_item;

// A key that puts greater depths first. -0 equals 0, and NaN counts as infinitely far.
static inline uint32_t cadre_far_to_near_key(float depth) {
    const uint32_t infinity = 0x7f800000u;
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    if ((bits & INT32_MAX) > infinity) bits = infinity;
    if ((bits & INT32_MAX) == 0) bits = 0;
    return bits >> 31 ? bits : INT32_MAX - bits;
}

// Sorts fewer than 2^32 items by rising key. `scratch` has room for as many; the result is in one
// of the two, which is returned.
cadre_sort_item *cadre_radix_sort(cadre_sort_item *items, cadre_sort_item *scratch, size_t count);

#endif
