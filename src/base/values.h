// Checks and defaults for the numbers that callers hand in.
#ifndef CADRE_BASE_VALUES_H
#define CADRE_BASE_VALUES_H

#include <cadre/math.h>

#include <stddef.h>
#include <string.h>

// Whether `count` floats are all free of NaN and infinity. Branch-free, so that it vectorises.
static inline bool cadre_all_finite(const void *floats, size_t count) {
    const uint32_t exponent = 0x7f800000u;
    uint32_t bad = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        bad |= (bits & exponent) == exponent;
    }
    return !bad;
}

static inline bool cadre_bytes_are_finite(const void *floats, size_t size) {
    return cadre_all_finite(floats, size / sizeof(float));
}

// For a float, or a struct of nothing but floats.
#define CADRE_IS_FINITE(value) cadre_bytes_are_finite(&(value), sizeof(value))

static inline float cadre_clamp(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low; // NaN gives `low`.
}

static inline bool cadre_vec3_is_zero(cadre_vec3 v) { return v.x == 0 && v.y == 0 && v.z == 0; }

static inline float cadre_or_default(float value, float fallback) {
    return value == 0 ? fallback : value;
}

static inline cadre_vec3 cadre_vec3_or_one(cadre_vec3 v) {
    return cadre_vec3_is_zero(v) ? (cadre_vec3){1, 1, 1} : v;
}

static inline cadre_color cadre_color_or(cadre_color c, cadre_color fallback) {
    return c.r == 0 && c.g == 0 && c.b == 0 && c.a == 0 ? fallback : c;
}

#define CADRE_WHITE ((cadre_color){1, 1, 1, 1})

#endif
