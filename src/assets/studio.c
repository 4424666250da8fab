// The default surroundings: a grey room lit as a photographer would light a product that faces +Z.
#include "assets/studio.h"

#include "base/memory.h"
#include "base/values.h"

// The room gives a white floor about 0.3 and the default sun about 0.5 more, so shadows are plain
// to see and white stops short of clipping. Most light is low, where metals show it and floors do
// not. The ground darkens with distance, which draws a horizon on every curved metal.
static const float floor_radiance = 0.30f, far_floor_radiance = 0.09f;
static const float horizon_radiance = 0.40f, ceiling_radiance = 0.13f;

typedef struct softbox {
    cadre_vec3 direction;
    cadre_vec2 half_size; // At a distance of 1.
    float radiance;
} softbox;

static const softbox softboxes[] = {
    {{-0.62f, 0.50f, 0.60f}, {0.24f, 0.18f}, 2.6f},  // Key: front left, below the sun.
    {{0.92f, 0.14f, 0.36f}, {0.13f, 0.26f}, 2.6f},   // Fill: low, front right.
    {{0.36f, 0.25f, -0.90f}, {0.09f, 0.40f}, 4.0f},  // Rim: a tall strip behind.
    {{-0.90f, 0.12f, -0.42f}, {0.10f, 0.30f}, 2.4f}, // Kicker: back left.
    {{0.20f, 1.00f, 0.10f}, {0.36f, 0.07f}, 2.2f},   // Top: a thin strip.
};

// The directions that span a softbox, divided by its half size.
typedef struct placement {
    cadre_vec3 toward, across, up;
} placement;

static placement place(const softbox *box) {
    const cadre_vec3 toward = cadre_vec3_normalize(box->direction);
    const cadre_vec3 across = cadre_vec3_normalize(cadre_vec3_cross((cadre_vec3){0, 1, 0}, toward));
    return (placement){toward, cadre_vec3_scale(across, 1 / box->half_size.x),
                       cadre_vec3_scale(cadre_vec3_cross(toward, across), 1 / box->half_size.y)};
}

static float smoothstep(float from, float to, float value) {
    const float t = cadre_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// A rounded rectangle that is a little brighter in the middle, with an edge several texels wide.
static float coverage(const placement *box, cadre_vec3 direction) {
    const float depth = cadre_vec3_dot(direction, box->toward);
    if (depth < 0.85f) return 0;
    const float x = cadre_vec3_dot(direction, box->across) / depth;
    const float y = cadre_vec3_dot(direction, box->up) / depth;
    const float radius_squared = sqrtf(x * x * x * x + y * y * y * y);
    return smoothstep(1.6f, 0.55f, radius_squared) * (1 - 0.15f * radius_squared);
}

static float room_radiance(float height) {
    return floor_radiance +
           (far_floor_radiance - floor_radiance) * smoothstep(-0.9f, 0.05f, height) +
           (horizon_radiance - far_floor_radiance) * smoothstep(-0.1f, 0.04f, height) +
           (ceiling_radiance - horizon_radiance) * smoothstep(0.05f, 0.75f, height);
}

void cadre_studio_radiance(const cadre_vec3 *directions, size_t count, float *radiance) {
    for (size_t i = 0; i < count; i++) radiance[i] = room_radiance(directions[i].y);
    for (size_t k = 0; k < CADRE_COUNT_OF(softboxes); k++) {
        const placement box = place(&softboxes[k]);
        for (size_t i = 0; i < count; i++)
            radiance[i] += softboxes[k].radiance * coverage(&box, directions[i]);
    }
}
