#include "base/ranges.h"

#include <string.h>

static void remove_gap(cadre_ranges *ranges, size_t at) {
    cadre_range *gaps = ranges->gaps.items;
    ranges->gaps.count--;
    memmove(gaps + at, gaps + at + 1, (ranges->gaps.count - at) * sizeof *gaps);
}

// How many gaps lie before `position`.
static size_t gaps_before(const cadre_ranges *ranges, uint32_t position) {
    size_t low = 0;
    for (size_t high = ranges->gaps.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (ranges->gaps.items[middle].first < position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

cadre_status cadre_ranges_take(cadre_ranges *ranges, uint32_t count, uint32_t limit,
                               const char *what, cadre_range *range) {
    return cadre_ranges_take_after(ranges, 0, count, limit, what, range);
}

cadre_status cadre_ranges_take_after(cadre_ranges *ranges, uint32_t position, uint32_t count,
                                     uint32_t limit, const char *what, cadre_range *range) {
    *range = (cadre_range){};
    if (count == 0) return CADRE_OK;
    // A gap always lies before a taken range, so this leaves giving back nothing to allocate.
    CADRE_TRY(CADRE_ARRAY_RESERVE(&ranges->gaps, ranges->taken + 1));
    size_t at = gaps_before(ranges, position);
    while (at < ranges->gaps.count && ranges->gaps.items[at].count < count) at++;
    if (at < ranges->gaps.count) {
        cadre_range *gap = &ranges->gaps.items[at];
        *range = (cadre_range){gap->first, count};
        *gap = (cadre_range){gap->first + count, gap->count - count};
        if (gap->count == 0) remove_gap(ranges, at);
    } else if ((uint64_t)ranges->end + count > limit) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%u %s on top of %u are past the limit of %u", count,
                          what, ranges->end, limit);
    } else {
        *range = (cadre_range){ranges->end, count};
        ranges->end += count;
    }
    ranges->taken++;
    return CADRE_OK;
}

void cadre_ranges_give(cadre_ranges *ranges, cadre_range range) {
    if (range.count == 0) return;
    ranges->taken--;
    cadre_range *gaps = ranges->gaps.items;
    size_t at = gaps_before(ranges, range.first);
    if (at < ranges->gaps.count && range.first + range.count == gaps[at].first) {
        range.count += gaps[at].count;
        remove_gap(ranges, at);
    }
    if (at > 0 && gaps[at - 1].first + gaps[at - 1].count == range.first) {
        at--;
        range = (cadre_range){gaps[at].first, gaps[at].count + range.count};
        remove_gap(ranges, at);
    }
    if (range.first + range.count == ranges->end) {
        ranges->end = range.first;
        return;
    }
    memmove(gaps + at + 1, gaps + at, (ranges->gaps.count - at) * sizeof *gaps);
    gaps[at] = range;
    ranges->gaps.count++;
}

void cadre_ranges_free(cadre_ranges *ranges) {
    free(ranges->gaps.items);
    *ranges = (cadre_ranges){};
}
