#include "base/sort.h"

enum { DIGIT_BITS = 11, DIGITS = 3, BUCKETS = 1 << DIGIT_BITS, FEW = 48 };

static void insertion_sort(cadre_sort_item *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const cadre_sort_item item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

static uint32_t digit_of(uint32_t key, int digit) {
    return (key >> (digit * DIGIT_BITS)) % BUCKETS;
}

cadre_sort_item *cadre_radix_sort(cadre_sort_item *items, cadre_sort_item *scratch, size_t count) {
    if (count <= FEW) {
        insertion_sort(items, count);
        return items;
    }
    uint32_t starts[DIGITS][BUCKETS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        const uint32_t key = items[i].key;
        starts[0][digit_of(key, 0)]++;
        starts[1][digit_of(key, 1)]++;
        starts[2][digit_of(key, 2)]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *start = starts[digit];
        if (start[digit_of(items[0].key, digit)] == count) continue; // All keys share this digit.
        for (uint32_t bucket = 0, total = 0; bucket < BUCKETS; bucket++) {
            const uint32_t size = start[bucket];
            start[bucket] = total;
            total += size;
        }
        for (size_t i = 0; i < count; i++) {
            scratch[start[digit_of(items[i].key, digit)]++] = items[i];
        }
        cadre_sort_item *sorted = scratch;
        scratch = items;
        items = sorted;
    }
    return items;
}
