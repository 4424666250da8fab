#ifndef DEMO_H
#define DEMO_H

#include <cadre/cadre.h>

enum { RING_COUNT = 3, FLOCK_SIZE = 9000 };

// The part that moves: rings about a glowing core, and a flock that spirals round them.
typedef struct monument {
    cadre_entity rings[RING_COUNT];
    cadre_entity birds[FLOCK_SIZE];

    struct {
        cadre_vec3 position;
        cadre_quat rotation;
    } poses[FLOCK_SIZE];
} monument;

cadre_status add_land(cadre_context *context, cadre_scene *scene);
cadre_status add_monument(cadre_context *context, cadre_scene *scene, monument *made);
cadre_status move_monument(cadre_scene *scene, monument *moved, float time);

// Sets the sun, the sky and the haze. The caller releases `view->lighting.environment`.
cadre_status set_evening(cadre_context *context, cadre_view *view);

// A number from 0 to 1 that depends on nothing but its arguments.
static inline float random_at(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(bits >> 8) / 16777216.0f;
}

// 0 up to `from`, 1 past `to`, and an S-curve between.
static inline float smooth_step(float from, float to, float value) {
    const float t = fminf(fmaxf((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

static inline cadre_vec3 rgb(uint32_t hex) {
    const cadre_color color = cadre_color_hex(hex);
    return (cadre_vec3){color.r, color.g, color.b};
}

static inline cadre_color shade(cadre_vec3 color, float factor) {
    return (cadre_color){color.x * factor, color.y * factor, color.z * factor, 1};
}

#endif
