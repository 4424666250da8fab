// The C twins of view.wgsl, which explains the fields.
#ifndef CADRE_RENDER_UNIFORMS_H
#define CADRE_RENDER_UNIFORMS_H

#include <cadre/math.h>

#include <stddef.h>

enum {
    CADRE_CASCADE_COUNT = 4,
    CADRE_MAX_CASTING_SUNS = 4,
    CADRE_MAX_LAMP_FACES = 48,
    CADRE_FIRST_CASCADE_EYE = 1,
    CADRE_FIRST_LAMP_EYE = CADRE_FIRST_CASCADE_EYE + CADRE_MAX_CASTING_SUNS * CADRE_CASCADE_COUNT,
    CADRE_EYE_COUNT = CADRE_FIRST_LAMP_EYE + CADRE_MAX_LAMP_FACES,
};

typedef enum cadre_fog_source {
    CADRE_FOG_IS_COLOR,
    CADRE_FOG_FADES,
    CADRE_FOG_IS_SKY,
} cadre_fog_source;

typedef struct cadre_eye {
    cadre_mat4 clip_from_relative;
    cadre_vec3 position;
    float texel_size;
    uint32_t layers, is_camera;
    cadre_vec2 middle;
    float spare;
    uint32_t padding[39]; // So that each can be bound by itself.
} cadre_eye;

typedef struct cadre_view_uniforms {
    cadre_vec3 right;
    float half_width;
    cadre_vec3 up;
    float half_height;
    cadre_vec3 forward;
    float perspective;
    cadre_vec2 size;
    float near, far;
    cadre_vec3 sun_direction;
    float shadow_distance;
    cadre_vec3 sun_color;
    float shadow_size;
    cadre_vec3 ambient;
    float exposure;
    cadre_vec3 fog_color;
    float fog_density;
    cadre_vec3 background;
    float background_alpha;
    cadre_vec2 environment_turn;
    float environment_intensity, background_blur;
    float occlusion_radius, bloom;
    int32_t output_origin[2];
    uint32_t light_count, global_light_count;
    float slice_scale, slice_bias;
    uint32_t block_count, lane_count, level_count, slot_count;
    uint32_t frustum_culling, sample_count, fog_source, cascade_count;
    uint32_t padding[4];
    cadre_vec3 origin;
    float time;
    cadre_eye eyes[CADRE_EYE_COUNT];
} cadre_view_uniforms;

static_assert(sizeof(cadre_eye) == 256, "must match view.wgsl");
static_assert(offsetof(cadre_view_uniforms, block_count) == 192, "must match view.wgsl");
static_assert(offsetof(cadre_view_uniforms, eyes) == 256, "must match view.wgsl");

static inline size_t cadre_eye_offset(uint32_t eye) {
    return offsetof(cadre_view_uniforms, eyes) + eye * sizeof(cadre_eye);
}

#endif
