#ifndef DEMO_H
#define DEMO_H

#include <cadre/cadre.h>

enum { RING_COUNT = 3, LANTERN_COUNT = 5000 };

// The lake's reflection is a second copy of everything, upside down beneath the water.
enum side { ABOVE, BELOW, SIDE_COUNT };

typedef struct world {
    cadre_context *context;
    cadre_scene *scene;
    cadre_entity roots[SIDE_COUNT];

    // What moves: rings about a glowing core, and lanterns that spiral round them.
    cadre_entity rings[SIDE_COUNT][RING_COUNT];
    cadre_entity lanterns[SIDE_COUNT][LANTERN_COUNT];
    cadre_vec3 lantern_positions[LANTERN_COUNT];
} world;

static const cadre_vec3 SUN = {-0.86f, 0.27f, 0.43f};

// Sets the sun, the sky and the haze. The caller releases `view->lighting.environment`.
cadre_status set_evening(cadre_context *context, cadre_view *view);

// Makes `roots`, so it comes first.
cadre_status add_lake(world *w);
cadre_status add_land(const world *w);
cadre_status add_monument(world *w);
cadre_status move_monument(world *w, float time);

// Metres above the lake.
float height_at(float x, float z);

// Adds `count` entities and lets go of the mesh and the material, which they keep alive.
static inline cadre_status add_and_release(cadre_scene *scene, cadre_entity_desc desc, size_t count,
                                           cadre_entity *entities) {
    const cadre_status status = desc.mesh && desc.material
                                    ? cadre_entities_create(scene, &desc, count, entities)
                                    : cadre_last_status();
    cadre_mesh_release(desc.mesh);
    cadre_material_release(desc.material);
    return status;
}

// A number from 0 to 1 that depends on nothing but its arguments.
static inline float random_at(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(bits >> 8) / 16777216.0f;
}

// 0 up to `from`, 1 past `to`, and an S-curve between.
static inline float smooth_step(float from, float to, float value) {
    const float along = (value - from) / (to - from);
    const float t = along < 0 ? 0 : along > 1 ? 1 : along;
    return t * t * (3 - 2 * t);
}

// Value noise, from 0 to 1.
static inline float noise(float x, float y) {
    const int i = (int)floorf(x);
    const int j = (int)floorf(y);
    const float u = smooth_step(0, 1, x - (float)i);
    const float v = smooth_step(0, 1, y - (float)j);
    return (random_at(i, j) * (1 - u) + random_at(i + 1, j) * u) * (1 - v) +
           (random_at(i, j + 1) * (1 - u) + random_at(i + 1, j + 1) * u) * v;
}

static inline cadre_vec3 rgb(uint32_t hex) {
    const cadre_color color = cadre_color_hex(hex);
    return (cadre_vec3){color.r, color.g, color.b};
}

static inline cadre_color opaque(cadre_vec3 color) {
    return (cadre_color){color.x, color.y, color.z, 1};
}

#endif
