// Checks an entry's range, and stores it in an item.
#ifndef CADRE_DRAW_RANGE_H
#define CADRE_DRAW_RANGE_H

#include "draw/list.h"

#include <inttypes.h>

static inline cadre_status cadre_indirect_range_pack(const cadre_draw_range *range, uint64_t limit,
                                                     cadre_indirect_range *packed) {
    const uint64_t offset = range->indirect_offset;
    const uint32_t count = CADRE_MAX(range->indirect_count, 1);
    const uint64_t size = sizeof(uint32_t) * cadre_draw_record_words(range->indexed) * count;
    if (offset % 4) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "indirect_offset %" PRIu64 " is not a multiple of 4", offset);
    }
    if (offset > limit || size > limit - offset) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%u indirect records from offset %" PRIu64
                          " end past the buffer's %" PRIu64 " bytes",
                          count, offset, limit);
    }
    *packed = (cadre_indirect_range){count, (uint32_t)offset, (uint32_t)(offset >> 32)};
    return CADRE_OK;
}

// The caller has just written the fields one by one. Without `volatile` they are read in pairs, and
// each such read waits until both writes have reached the cache.
static inline cadre_status cadre_direct_range_pack(const volatile cadre_draw_range *range,
                                                   uint64_t limit, cadre_direct_range *packed) {
    const uint32_t first = range->first, count = range->count;
    const uint32_t first_instance = range->first_instance, given_instances = range->instance_count;
    const uint32_t instance_count = CADRE_MAX(given_instances, 1);
    const bool indexed = range->indexed;
    if ((uint64_t)first + count > limit) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%u %s from %u on end past the %" PRIu64 " %s", count,
                          indexed ? "indices" : "vertices", first, limit,
                          indexed ? "in its index buffer" : "that can be counted");
    }
    if (instance_count > UINT32_MAX - first_instance) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%u instances from %u on end past the %u that can be counted",
                          instance_count, first_instance, UINT32_MAX);
    }
    *packed = (cadre_direct_range){count, instance_count, first, indexed ? range->base_vertex : 0,
                                   first_instance};
    return CADRE_OK;
}

// `limit` is where the ranges of the item's state end.
static inline cadre_status cadre_draw_range_pack(const cadre_draw_range *range, uint64_t limit,
                                                 cadre_draw_item *item) {
    return range->indirect ? cadre_indirect_range_pack(range, limit, &item->indirect)
                           : cadre_direct_range_pack(range, limit, &item->direct);
}

#endif
