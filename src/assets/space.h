// Ranges of a GPU resource that is filled by queue writes.
//
// Such a write lands before every command of the open frame's encoder, so a range that is given
// back during a frame is not handed out again until that encoder has been closed.
#ifndef CADRE_ASSETS_SPACE_H
#define CADRE_ASSETS_SPACE_H

#include "base/ranges.h"
#include "gpu/context.h"

// Zeroed, all of it is free.
typedef struct cadre_space {
    cadre_ranges ranges;
    CADRE_ARRAY(cadre_range) retired;
    uint64_t retired_at; // The context's `encoders_closed` when they were given back.
} cadre_space;

// As cadre_ranges_take_after().
cadre_status cadre_space_take(const cadre_context *context, cadre_space *space, uint32_t position,
                              uint32_t count, uint32_t limit, const char *what, cadre_range *range);

// Cannot fail. An empty range is passed over.
void cadre_space_give(const cadre_context *context, cadre_space *space, cadre_range range);

// How many ranges are out or still held back.
size_t cadre_space_busy(const cadre_context *context, cadre_space *space);

void cadre_space_free(cadre_space *space);

#endif
