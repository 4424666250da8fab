// Testing spheres against a view on the CPU.
#ifndef CADRE_RENDER_FRUSTUM_H
#define CADRE_RENDER_FRUSTUM_H

#include "render/uniforms.h"

// A point is inside where |across| <= width + widening * depth, and likewise upward.
typedef struct cadre_frustum {
    cadre_vec3 right, up, forward;
    cadre_vec2 size, widening, slant; // A radius counts `slant` times against a sloping side.
    float near, far;
} cadre_frustum;

static inline cadre_frustum cadre_frustum_of(const cadre_view_uniforms *view) {
    // A pixel more on each side, which a line or a point outside may still light.
    const cadre_vec2 half = {view->half_width * (1 + 2 / view->size.x),
                             view->half_height * (1 + 2 / view->size.y)};
    const float p = view->perspective;
    return (cadre_frustum){
        .right = view->right,
        .up = view->up,
        .forward = view->forward,
        .size = {half.x * (1 - p), half.y * (1 - p)},
        .widening = {half.x * p, half.y * p},
        .slant = {sqrtf(1 + half.x * half.x * p), sqrtf(1 + half.y * half.y * p)},
        .near = view->near,
        .far = view->far};
}

// `center` is relative to the camera.
static inline bool cadre_frustum_touches(const cadre_frustum *f, cadre_vec3 center, float radius) {
    const float depth = cadre_vec3_dot(center, f->forward);
    const float reach = radius * 1.001f + fabsf(depth) * 1e-6f; // With room for rounding.
    const float across = fabsf(cadre_vec3_dot(center, f->right)) - reach * f->slant.x;
    const float upward = fabsf(cadre_vec3_dot(center, f->up)) - reach * f->slant.y;
    return (across <= f->size.x + f->widening.x * depth) &
           (upward <= f->size.y + f->widening.y * depth) & (depth + reach >= f->near) &
           (depth - reach <= f->far);
}

#endif
