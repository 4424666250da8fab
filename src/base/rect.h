// Rectangles of pixels.
#ifndef CADRE_BASE_RECT_H
#define CADRE_BASE_RECT_H

#include "base/memory.h"

#include <cadre/math.h>

static inline bool cadre_same_rect(const cadre_rect *a, const cadre_rect *b) {
    return a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height;
}

static inline bool cadre_rect_is_empty(cadre_rect rect) { return !rect.width || !rect.height; }

static inline void cadre_clip_span(int32_t *start, uint32_t *length, uint32_t limit) {
    const int64_t low = CADRE_MAX(*start, 0), high = CADRE_MIN((int64_t)*start + *length, limit);
    *start = (int32_t)low;
    *length = (uint32_t)CADRE_MAX(high - low, 0);
}

// The part of `rect` that lies within `target`, whose corner is the origin. It may be empty.
static inline cadre_rect cadre_rect_clip(cadre_rect rect, cadre_rect target) {
    cadre_clip_span(&rect.x, &rect.width, target.width);
    cadre_clip_span(&rect.y, &rect.height, target.height);
    return rect;
}

#endif
