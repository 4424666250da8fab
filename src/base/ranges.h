// Hands out ranges of a linear space that can grow, such as a shared buffer.
#ifndef CADRE_BASE_RANGES_H
#define CADRE_BASE_RANGES_H

#include "base/memory.h"

typedef struct cadre_range {
    uint32_t first, count;
} cadre_range;

// Zeroed, all of the space is free.
typedef struct cadre_ranges {
    CADRE_ARRAY(cadre_range) gaps; // Free, in order, never touching each other or `end`.
    size_t taken;                  // How many ranges are out.
    uint32_t end;                  // Everything from here on is free.
} cadre_ranges;

// Takes `count` units from the first gap that holds them, or from the end. Fails if `end` would
// pass `limit`; `what` names the units in that message.
cadre_status cadre_ranges_take(cadre_ranges *ranges, uint32_t count, uint32_t limit,
                               const char *what, cadre_range *range);

// The same, from beyond `position`, which is 0 or lies in a range that is out.
cadre_status cadre_ranges_take_after(cadre_ranges *ranges, uint32_t position, uint32_t count,
                                     uint32_t limit, const char *what, cadre_range *range);

// Gives a range back, which cannot fail. An empty one is passed over.
void cadre_ranges_give(cadre_ranges *ranges, cadre_range range);

void cadre_ranges_free(cadre_ranges *ranges);

// Whether a list of `needed` units can stay in `room`: it fits, and not much is wasted.
static inline bool cadre_room_suits(cadre_range room, uint32_t needed) {
    enum { MIN_ROOM_TO_SHRINK = 64 };

    const bool too_large = room.count > MIN_ROOM_TO_SHRINK && needed < room.count / 4;
    return needed <= room.count && !too_large;
}

// The units to spare when a list moves out of `room`. Its first room gets none, as most never grow.
static inline uint32_t cadre_room_slack(cadre_range room, uint32_t needed) {
    return room.count ? needed / 4 + 2 : 0;
}

#endif
