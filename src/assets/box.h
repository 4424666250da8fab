// Box operations for inner loops, where the points are known to be finite.
#ifndef CADRE_ASSETS_BOX_H
#define CADRE_ASSETS_BOX_H

#include "base/memory.h"

#include <cadre/math.h>

static inline cadre_vec3 cadre_vec3_lower(cadre_vec3 a, cadre_vec3 b) {
    return (cadre_vec3){CADRE_MIN(a.x, b.x), CADRE_MIN(a.y, b.y), CADRE_MIN(a.z, b.z)};
}

static inline cadre_vec3 cadre_vec3_upper(cadre_vec3 a, cadre_vec3 b) {
    return (cadre_vec3){CADRE_MAX(a.x, b.x), CADRE_MAX(a.y, b.y), CADRE_MAX(a.z, b.z)};
}

static inline void cadre_box_include(cadre_box *box, cadre_vec3 point) {
    *box = (cadre_box){cadre_vec3_lower(box->min, point), cadre_vec3_upper(box->max, point)};
}

// The point of the box that is nearest to `point`.
static inline cadre_vec3 cadre_box_nearest(const cadre_box *box, cadre_vec3 point) {
    return cadre_vec3_upper(cadre_vec3_lower(point, box->max), box->min);
}

#endif
