// Ids that count from 1. The lowest free one is taken, which keeps the tables by id short.
#ifndef CADRE_ASSETS_IDS_H
#define CADRE_ASSETS_IDS_H

#include "base/ranges.h"

static inline cadre_status cadre_id_take(cadre_ranges *ids, const char *what, uint32_t *id) {
    cadre_range range;
    CADRE_TRY(cadre_ranges_take(ids, 1, INT32_MAX, what, &range));
    *id = range.first + 1;
    return CADRE_OK;
}

// Passes over 0.
static inline void cadre_id_give(cadre_ranges *ids, uint32_t id) {
    if (id) cadre_ranges_give(ids, (cadre_range){id - 1, 1});
}

#endif
