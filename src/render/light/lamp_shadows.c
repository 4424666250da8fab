#include "render/light/lamp_shadows.h"

#include "render/renderer.h"
#include "scene/camera.h"

enum { FILTER_MARGIN_TEXELS = 16, CUBE_FACES = 6, MAX_LAMP_SIDE = 1024 };

// A wider cone would spread one map too thin, and takes a cube.
#define MAX_CONE_ANGLE 1.1f

static cadre_shadow_maps maps_of(cadre_view_job *job, uint32_t count) {
    return (cadre_shadow_maps){&job->canvas->lamp_shadows, &job->renderer->lights.lamp_memory,
                               CADRE_FIRST_LAMP_EYE, count};
}

static uint32_t faces_for(float outer_angle) {
    return outer_angle > MAX_CONE_ANGLE ? CUBE_FACES : 1;
}

// For all the scene's lamps, in view or not, so that turning remakes and compiles nothing.
static uint32_t faces_wanted(const cadre_scene *scene) {
    uint32_t count = 0;
    for (size_t i = 0; i < scene->lights.count && count < CADRE_MAX_LAMP_FACES; i++) {
        const cadre_light *light = &scene->lights.items[i].light;
        if (!light->casts_shadow || light->type == CADRE_LIGHT_DIRECTIONAL) continue;
        count += light->type == CADRE_LIGHT_SPOT ? faces_for(light->outer_angle) : CUBE_FACES;
    }
    return CADRE_MIN(count, CADRE_MAX_LAMP_FACES);
}

static void aim_faces(cadre_view_job *job, const cadre_gpu_light *lamp, uint32_t side) {
    static const cadre_vec3 axes[CUBE_FACES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                                {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    // Not from the lamp's place relative to the camera, whose rounding would seem to move it.
    cadre_gpu_scene *gpu = job->gpu;
    const cadre_mat4 world = cadre_world_cache_matrix(&gpu->world, gpu->scene, lamp->caster);
    const cadre_vec3 position =
        cadre_vec3_sub(cadre_mat4_point(world, (cadre_vec3){}), gpu->matrices.origin);
    const bool is_cube = lamp->face_count == CUBE_FACES;
    const float half_size = (is_cube ? 1 : tanf(fmaxf(lamp->outer_angle, 0.001f))) *
                            (1 + FILTER_MARGIN_TEXELS / (float)side);
    for (uint32_t face = 0; face < lamp->face_count; face++) {
        // Reversed float depth is as exact with a near plane this close as with any other.
        const cadre_camera lens = {
            .rotation =
                cadre_quat_look(is_cube ? axes[face] : lamp->direction, (cadre_vec3){0, 1, 0}),
            .fov = 2 * atanf(half_size),
            .near_plane = lamp->range * 1e-6f,
            .far_plane = lamp->range * 1.01f};
        job->uniforms.eyes[CADRE_FIRST_LAMP_EYE + lamp->first_face + face] =
            (cadre_eye){.clip_from_relative = cadre_camera_clip_from_relative(&lens, 1),
                        .position = position,
                        .texel_size = 2 * half_size / (float)side,
                        .layers = job->uniforms.eyes[0].layers};
    }
}

cadre_status cadre_lamp_shadows_plan(cadre_view_job *job, uint32_t cascade_side) {
    cadre_lights *lights = &job->renderer->lights;
    const uint32_t budget = faces_wanted(job->gpu->scene);
    if (budget == 0) return CADRE_OK;
    const uint32_t side =
        CADRE_MIN(cascade_side, MAX_LAMP_SIDE) / (budget > 2 * CUBE_FACES ? 2 : 1);
    const cadre_shadow_maps maps = maps_of(job, budget);
    CADRE_TRY(cadre_shadow_maps_prepare(job, &maps, side));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&lights->order, 2 * lights->visible.count + 1));
    job->flags |= CADRE_FLAG(LAMP_SHADOWS);

    size_t count = 0;
    for (uint32_t i = job->uniforms.global_light_count; i < lights->visible.count; i++) {
        const cadre_gpu_light *lamp = &lights->visible.items[i];
        if (lamp->caster == CADRE_NONE) continue;
        const float nearness = -cadre_vec3_length(lamp->position);
        lights->order.items[count++] = (cadre_sort_item){cadre_far_to_near_key(nearness), i};
    }
    const cadre_sort_item *order =
        cadre_radix_sort(lights->order.items, lights->order.items + count, count);
    for (size_t i = 0; i < count; i++) {
        cadre_gpu_light *lamp = &lights->visible.items[order[i].value];
        const uint32_t faces = faces_for(lamp->outer_angle);
        if (lights->face_count + faces > budget) continue;
        lamp->face_count = faces;
        lights->face_count += faces;
    }
    // In the scene's order, so that a lamp keeps its layers while the camera moves.
    uint32_t layer = 0;
    for (size_t i = job->uniforms.global_light_count; i < lights->visible.count; i++) {
        cadre_gpu_light *lamp = &lights->visible.items[i];
        if (lamp->face_count == 0) continue;
        lamp->first_face = layer;
        layer += lamp->face_count;
        aim_faces(job, lamp, side);
    }
    return CADRE_OK;
}

cadre_status cadre_lamp_shadows_draw(cadre_view_job *job) {
    const cadre_shadow_maps maps = maps_of(job, job->renderer->lights.face_count);
    return cadre_shadow_maps_draw(job, &maps, cadre_shadow_maps_stale(job, &maps), false);
}
