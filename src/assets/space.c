#include "assets/space.h"

static void reclaim(const cadre_context *context, cadre_space *space) {
    if (cadre_context_frame_is_open(context) && space->retired_at == context->encoders_closed)
        return;
    while (space->retired.count)
        cadre_ranges_give(&space->ranges, space->retired.items[--space->retired.count]);
    space->retired_at = context->encoders_closed;
}

size_t cadre_space_busy(const cadre_context *context, cadre_space *space) {
    reclaim(context, space);
    return space->ranges.taken;
}

cadre_status cadre_space_take(const cadre_context *context, cadre_space *space, uint32_t position,
                              uint32_t count, uint32_t limit, const char *what,
                              cadre_range *range) {
    const size_t busy = cadre_space_busy(context, space);
    CADRE_TRY(CADRE_ARRAY_RESERVE(&space->retired, busy + 1));
    return cadre_ranges_take_after(&space->ranges, position, count, limit, what, range);
}

void cadre_space_give(const cadre_context *context, cadre_space *space, cadre_range range) {
    if (range.count == 0) return;
    reclaim(context, space);
    if (cadre_context_frame_is_open(context)) {
        space->retired.items[space->retired.count++] = range;
    } else {
        cadre_ranges_give(&space->ranges, range);
    }
}

void cadre_space_free(cadre_space *space) {
    cadre_ranges_free(&space->ranges);
    free(space->retired.items);
    *space = (cadre_space){};
}
