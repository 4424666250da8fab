#include "render/light/lights.h"

#include "base/values.h"
#include "render/frustum.h"
#include "render/renderer.h"

enum {
    GRID_X = 32, // The three as in lights.wgsl.
    GRID_Y = 18,
    GRID_Z = 24,
    MAX_UNCLUSTERED = 4, // So few are quicker to loop over than to look up.
    MAX_VISIBLE = 16384,
};

// A lamp without a range ends where it would add less than this to a white surface, which is about
// one level of an 8-bit picture at its darkest.
#define FAINTEST_RADIANCE 0.0003f

static_assert(sizeof(cadre_gpu_light) == 64, "must match lights.wgsl");

static void set_sun(cadre_view_job *job, cadre_vec3 direction, cadre_vec3 color, bool casts) {
    job->uniforms.sun_direction = cadre_vec3_normalize(direction);
    job->uniforms.sun_color = color;
    job->flags |= CADRE_FLAG_IF(casts, SUN_SHADOW);
}

static cadre_gpu_light place_light(cadre_view_job *job, const cadre_scene_light *source) {
    const cadre_light *light = &source->light;
    const cadre_mat4 world =
        cadre_world_cache_matrix(&job->gpu->world, job->gpu->scene, source->entity);
    cadre_gpu_light placed = {
        .position = cadre_vec3_sub((cadre_vec3){world.m[12], world.m[13], world.m[14]},
                                   job->view.camera.position),
        .color = cadre_vec3_scale(light->color, light->intensity),
        .direction = cadre_vec3_normalize(cadre_mat4_direction(world, (cadre_vec3){0, 0, -1})),
        .cone_offset = 1,
        .outer_angle = CADRE_PI,
        .caster = light->casts_shadow ? source->entity : CADRE_NONE};
    if (light->type == CADRE_LIGHT_DIRECTIONAL) return placed;
    const float peak = fmaxf(placed.color.x, fmaxf(placed.color.y, placed.color.z));
    const float visible_range =
        sqrtf(peak * job->uniforms.exposure / (CADRE_PI * FAINTEST_RADIANCE));
    placed.range = cadre_clamp(cadre_or_default(light->range, visible_range), 1e-9f, 1e9f);
    if (light->type == CADRE_LIGHT_SPOT) {
        placed.cone_scale = 1 / fmaxf(cosf(light->inner_angle) - cosf(light->outer_angle), 0.001f);
        placed.cone_offset = -cosf(light->outer_angle) * placed.cone_scale;
        placed.outer_angle = light->outer_angle;
    }
    return placed;
}

static cadre_status gather(cadre_view_job *job, bool directional) {
    const cadre_scene *scene = job->gpu->scene;
    cadre_lights *lights = &job->renderer->lights;
    const cadre_frustum frustum = cadre_frustum_of(&job->uniforms);
    for (size_t i = 0; i < scene->lights.count; i++) {
        const cadre_scene_light *source = &scene->lights.items[i];
        const uint32_t flags = scene->flags[source->entity];
        if ((source->light.type == CADRE_LIGHT_DIRECTIONAL) != directional ||
            flags & CADRE_ENTITY_CONCEALED || !(flags & job->uniforms.eyes[0].layers)) {
            continue;
        }
        const cadre_gpu_light light = place_light(job, source);
        if (!CADRE_IS_FINITE(light.position) || !CADRE_IS_FINITE(light.direction)) continue;
        if (directional || cadre_frustum_touches(&frustum, light.position, light.range)) {
            CADRE_TRY(CADRE_ARRAY_PUSH(&lights->visible, light));
        }
    }
    return CADRE_OK;
}

// Takes the view's own sun, or else a directional light, preferring one that casts shadows.
static void choose_sun(cadre_view_job *job) {
    const cadre_lighting *lighting = &job->view.lighting;
    cadre_lights *lights = &job->renderer->lights;
    const bool is_aimed = !cadre_vec3_is_zero(lighting->sun.direction);
    if (!lighting->no_sun && (is_aimed || job->gpu->scene->lights.count == 0)) {
        const cadre_vec3 color = cadre_vec3_or_one(lighting->sun.color);
        set_sun(job, is_aimed ? lighting->sun.direction : (cadre_vec3){-0.40f, 0.77f, 0.50f},
                cadre_vec3_scale(color, cadre_or_default(lighting->sun.intensity, 2)), true);
    } else if (lights->visible.count) {
        cadre_gpu_light *chosen = lights->visible.items;
        for (size_t i = 1; i < lights->visible.count && chosen->caster == CADRE_NONE; i++) {
            if (lights->visible.items[i].caster != CADRE_NONE) chosen = &lights->visible.items[i];
        }
        set_sun(job, cadre_vec3_scale(chosen->direction, -1), chosen->color,
                chosen->caster != CADRE_NONE);
        *chosen = lights->visible.items[--lights->visible.count];
    }
}

static uint32_t clustered_count(const cadre_view_job *job) {
    if (!(job->flags & CADRE_FLAG(CLUSTERS))) return 0;
    return job->uniforms.light_count - job->uniforms.global_light_count;
}

// Spreads the slices over the depths that the clustered lamps reach.
static void fit_slices(cadre_view_job *job) {
    cadre_view_uniforms *u = &job->uniforms;
    const cadre_gpu_light *lamps = job->renderer->lights.visible.items;
    float near = u->far;
    float far = u->near;
    float shortest = u->far;
    for (uint32_t i = u->global_light_count; i < u->light_count; i++) {
        const float depth = cadre_vec3_dot(lamps[i].position, u->forward);
        near = fminf(near, depth - lamps[i].range);
        far = fmaxf(far, depth + lamps[i].range);
        shortest = fminf(shortest, lamps[i].range);
    }
    far = fminf(far, u->far);
    near = fmaxf(near, u->near);
    if (u->perspective != 0) {
        far = log2f(far);
        near = fminf(log2f(fmaxf(near, shortest / 2)), far - 1);
    }
    u->slice_scale = GRID_Z / fmaxf(far - near, 1e-6f);
    u->slice_bias = -near * u->slice_scale;
}

cadre_status cadre_lights_plan(cadre_view_job *job) {
    const cadre_scene *scene = job->gpu->scene;
    cadre_lights *lights = &job->renderer->lights;
    cadre_view_uniforms *u = &job->uniforms;
    lights->visible.count = 0;
    if (scene->lights.count) CADRE_TRY(cadre_world_cache_reset(&job->gpu->world, scene));
    CADRE_TRY(gather(job, true));
    const size_t directional_count = lights->visible.count;
    choose_sun(job);
    u->global_light_count = (uint32_t)lights->visible.count;
    // The flags follow the scene, not what is in view, so that turning compiles nothing.
    const size_t lamp_count = scene->lights.count - (directional_count - lights->visible.count);
    job->flags |=
        CADRE_FLAG_IF(lamp_count, LAMPS) | CADRE_FLAG_IF(lamp_count > MAX_UNCLUSTERED, CLUSTERS);

    CADRE_TRY(gather(job, false));
    if (lights->visible.count > MAX_VISIBLE) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "%zu lights reach into the view, past the limit of %d; give them ranges",
                          lights->visible.count, MAX_VISIBLE);
    }
    u->light_count = (uint32_t)lights->visible.count;
    if (clustered_count(job)) fit_slices(job);
    return CADRE_OK;
}

cadre_status cadre_lights_upload(cadre_view_job *job) {
    if (!(job->flags & CADRE_FLAG(LAMPS))) return CADRE_OK;
    cadre_lights *lights = &job->renderer->lights;
    const cadre_gpu_array_desc desc = {.label = "the lights"};
    const uint32_t words = cadre_divide_up(clustered_count(job), 32);
    const uint64_t cluster_size = (words + cadre_divide_up(words, 32)) * sizeof(uint32_t);
    CADRE_TRY(cadre_gpu_array_fit(&job->recording, &lights->clusters, &desc,
                                  cluster_size * GRID_X * GRID_Y * GRID_Z));
    return cadre_gpu_array_fill(&job->recording, &lights->buffer, &desc, lights->visible.items,
                                lights->visible.count * sizeof(cadre_gpu_light));
}

cadre_status cadre_lights_cluster(cadre_view_job *job) {
    if (clustered_count(job) == 0) return CADRE_OK;
    const cadre_lights *lights = &job->renderer->lights;
    const cadre_binding bindings[] = {cadre_view_binding(job),
                                      {"lights", .buffer = lights->buffer.buffer},
                                      {"clusters", .buffer = lights->clusters.buffer}};
    return cadre_recording_dispatch(&job->recording,
                                    &(cadre_dispatch){"render/light/clusters.wgsl", "assign",
                                                      CADRE_BINDINGS(bindings), .x = GRID_X / 32,
                                                      .y = GRID_Y / 2, .z = GRID_Z});
}

void cadre_lights_free(cadre_lights *lights) {
    free(lights->visible.items);
    free(lights->order.items);
    cadre_gpu_array_release(&lights->buffer);
    cadre_gpu_array_release(&lights->clusters);
    cadre_gpu_array_release(&lights->cascades.fits);
}
