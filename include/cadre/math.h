/// Vectors, rotations, matrices, boxes and colours.
///
/// The conventions are glTF's: right-handed, +Y up, forward is -Z, metres, radians, linear colour.
#ifndef CADRE_MATH_H
#define CADRE_MATH_H

#include <cadre/status.h>

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define CADRE_PI 3.14159265358979323846f

typedef struct cadre_vec2 {
    float x, y;
} cadre_vec2;

typedef struct cadre_vec3 {
    float x, y, z;
} cadre_vec3;

typedef struct cadre_vec4 {
    float x, y, z, w;
} cadre_vec4;

/// A rotation. Cadre normalises what it is given, and reads all zeros as no rotation.
typedef struct cadre_quat {
    float x, y, z, w;
} cadre_quat;

/// Column-major, as in glTF and WGSL: row r of column c is `m[4 * c + r]`.
typedef struct cadre_mat4 {
    float m[16];
} cadre_mat4;

/// An axis-aligned box. It is empty where `min` exceeds `max`.
typedef struct cadre_box {
    cadre_vec3 min, max;
} cadre_box;

/// Linear red, green and blue with straight alpha.
typedef struct cadre_color {
    float r, g, b, a;
} cadre_color;

/// Pixels, counted from the top left.
typedef struct cadre_rect {
    int32_t x, y;
    uint32_t width, height;
} cadre_rect;

static inline float cadre_radians(float degrees) { return degrees * (CADRE_PI / 180.0f); }

static inline cadre_vec3 cadre_vec3_make(float x, float y, float z) {
    const cadre_vec3 v = {x, y, z};
    return v;
}

static inline cadre_vec3 cadre_vec3_add(cadre_vec3 a, cadre_vec3 b) {
    return cadre_vec3_make(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline cadre_vec3 cadre_vec3_sub(cadre_vec3 a, cadre_vec3 b) {
    return cadre_vec3_make(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline cadre_vec3 cadre_vec3_mul(cadre_vec3 a, cadre_vec3 b) {
    return cadre_vec3_make(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline cadre_vec3 cadre_vec3_scale(cadre_vec3 v, float factor) {
    return cadre_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

static inline float cadre_vec3_dot(cadre_vec3 a, cadre_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline cadre_vec3 cadre_vec3_cross(cadre_vec3 a, cadre_vec3 b) {
    return cadre_vec3_make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float cadre_vec3_length(cadre_vec3 v) { return sqrtf(cadre_vec3_dot(v, v)); }

/// A vector with no length comes back unchanged.
static inline cadre_vec3 cadre_vec3_normalize(cadre_vec3 v) {
    const float length = cadre_vec3_length(v);
    return length > 0.0f ? cadre_vec3_scale(v, 1.0f / length) : v;
}

static inline cadre_vec3 cadre_vec3_lerp(cadre_vec3 a, cadre_vec3 b, float t) {
    return cadre_vec3_add(cadre_vec3_scale(a, 1.0f - t), cadre_vec3_scale(b, t));
}

/// Turns `v` by a rotation of unit length.
static inline cadre_vec3 cadre_quat_rotate(cadre_quat q, cadre_vec3 v) {
    const cadre_vec3 axis = {q.x, q.y, q.z};
    const cadre_vec3 t = cadre_vec3_add(cadre_vec3_cross(axis, v), cadre_vec3_scale(v, q.w));
    return cadre_vec3_add(v, cadre_vec3_scale(cadre_vec3_cross(axis, t), 2.0f));
}

/// Counter-clockwise when `axis` points at the viewer.
CADRE_API cadre_quat cadre_quat_axis_angle(cadre_vec3 axis, float radians);
/// The rotation that points -Z along `forward`, with +Y as near to `up` as it can be.
CADRE_API cadre_quat cadre_quat_look(cadre_vec3 forward, cadre_vec3 up);
/// `b` first, then `a`.
CADRE_API cadre_quat cadre_quat_mul(cadre_quat a, cadre_quat b);
CADRE_API cadre_quat cadre_quat_normalize(cadre_quat q);
/// Turns from `a` to `b` at a steady rate, the short way round.
CADRE_API cadre_quat cadre_quat_slerp(cadre_quat a, cadre_quat b, float t);

CADRE_API cadre_mat4 cadre_mat4_identity(void);
/// Takes its arguments literally: `rotation` has unit length, and a zero scale collapses.
CADRE_API cadre_mat4 cadre_mat4_compose(cadre_vec3 position, cadre_quat rotation, cadre_vec3 scale);
/// `b` first, then `a`.
CADRE_API cadre_mat4 cadre_mat4_mul(cadre_mat4 a, cadre_mat4 b);
/// Transforms a point by an affine matrix.
CADRE_API cadre_vec3 cadre_mat4_point(cadre_mat4 m, cadre_vec3 point);
/// Transforms a direction, which leaves out the translation.
CADRE_API cadre_vec3 cadre_mat4_direction(cadre_mat4 m, cadre_vec3 direction);

CADRE_API cadre_box cadre_box_empty(void);
CADRE_API bool cadre_box_is_empty(cadre_box box);
CADRE_API cadre_box cadre_box_add_point(cadre_box box, cadre_vec3 point);
CADRE_API cadre_box cadre_box_union(cadre_box a, cadre_box b);
CADRE_API cadre_vec3 cadre_box_center(cadre_box box);
/// Half the size along each axis.
CADRE_API cadre_vec3 cadre_box_half_size(cadre_box box);
/// The smallest box round `box` after an affine transform.
CADRE_API cadre_box cadre_box_transform(cadre_box box, cadre_mat4 m);

/// Converts an sRGB colour written as 0xRRGGBB. Alpha is 1.
CADRE_API cadre_color cadre_color_hex(uint32_t rgb);
/// Leaves out alpha, for the colours of lights, fog and emission.
CADRE_API cadre_vec3 cadre_color_rgb(cadre_color color);
CADRE_API float cadre_srgb_to_linear(float encoded);
CADRE_API float cadre_linear_to_srgb(float linear);

#endif
