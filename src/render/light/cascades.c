#include "render/light/cascades.h"

#include "base/values.h"
#include "render/renderer.h"

// The CPU measures a scene whenever anything in it moves, so it measures only small ones.
constexpr uint32_t MAX_MEASURED_ENTITIES = 2048;
constexpr float FILTER_TEXELS = 6; // How far from a point shadow.wgsl may read, with its lift.
constexpr float FADE = 0.1f;       // CASCADE_FADE of shadow.wgsl.

static cadre_shadow_maps maps_of(cadre_view_job *job) {
    cadre_cascades *cascades = &job->renderer->lights.cascades;
    return (cadre_shadow_maps){&job->canvas->cascades, &cascades->memory, CADRE_FIRST_CASCADE_EYE,
                               cascades->sun_count * job->uniforms.cascade_count};
}

static cadre_status measure_casters(cadre_view_job *job, cadre_cascades *cascades) {
    cadre_gpu_scene *gpu = job->gpu;
    const cadre_scene *scene = gpu->scene;
    const uint32_t layers = job->uniforms.eyes[0].layers;
    if (cascades->box_scene == gpu->serial && cascades->box_version == gpu->version &&
        cascades->box_layers == layers) {
        return CADRE_OK;
    }
    cadre_box box = cadre_box_empty();
    if (scene->slot_count <= MAX_MEASURED_ENTITIES && !gpu->is_simulated &&
        !(gpu->table.batches.flags & CADRE_FLAG(DISPLACED))) {
        CADRE_TRY(cadre_world_cache_reset(&gpu->world, scene));
        for (uint32_t entity = 0; entity < scene->slot_count; entity++) {
            const uint32_t flags = scene->flags[entity];
            if (flags & (CADRE_ENTITY_CONCEALED | CADRE_ENTITY_NO_SHADOW) || !(flags & layers))
                continue;
            const cadre_box own = cadre_world_cache_bounds(&gpu->world, scene, entity);
            if (CADRE_IS_FINITE(own)) box = cadre_box_union(box, own);
        }
    }
    cascades->box = (cadre_box){cadre_vec3_sub(box.min, gpu->matrices.origin),
                                cadre_vec3_sub(box.max, gpu->matrices.origin)};
    cascades->box_scene = gpu->serial;
    cascades->box_version = gpu->version;
    cascades->box_layers = layers;
    return CADRE_OK;
}

// How far the box reaches from its middle along a direction.
static float reach_along(cadre_box box, cadre_vec3 d) {
    return cadre_vec3_dot(cadre_box_half_size(box),
                          (cadre_vec3){fabsf(d.x), fabsf(d.y), fabsf(d.z)});
}

// Whether the view is already so wide where it meets the box that no cascade would be much smaller.
static bool is_seen_whole(const cadre_view_uniforms *u, cadre_box box) {
    if (cadre_box_is_empty(box)) return false;
    const cadre_vec3 eye = u->eyes[0].position;
    const cadre_vec3 nearest = {cadre_clamp(eye.x, box.min.x, box.max.x),
                                cadre_clamp(eye.y, box.min.y, box.max.y),
                                cadre_clamp(eye.z, box.min.z, box.max.z)};
    const float spread = u->perspective != 0 ? cadre_vec3_length(cadre_vec3_sub(nearest, eye)) : 1;
    const float radius = cadre_vec3_length(cadre_box_half_size(box));
    return radius > 0 && hypotf(u->half_width, u->half_height) * spread >= 0.5f * radius;
}

static cadre_mat4 matrix_of_rows(const cadre_vec3 rows[3]) {
    return (cadre_mat4){{rows[0].x, rows[1].x, rows[2].x, 0, rows[0].y, rows[1].y, rows[2].y, 0,
                         rows[0].z, rows[1].z, rows[2].z, 0, 0, 0, 0.5f, 1}};
}

// As with cascades, sizes come from a ladder and the middle moves by whole texels, so that the
// shadows of still things keep still while others move.
static void fit_to_box(cadre_eye *eye, cadre_vec3 axes[3], cadre_box box, float side) {
    const float spare = 2 * FILTER_TEXELS / side;
    const float reach = fmaxf(fmaxf(reach_along(box, axes[0]), reach_along(box, axes[1])), 1e-12f);
    const float half = exp2f(ceilf(log2f(reach / (1 - FADE - spare - 2 / side)) * 8) / 8);
    const float texel = 2 * half / side;
    const float half_depth = 1.05f * reach_along(box, axes[2]) + 8 * texel;
    const cadre_vec3 center = cadre_box_center(box);
    for (int i = 0; i < 3; i++) {
        const float along = roundf(cadre_vec3_dot(center, axes[i]) / texel) * texel;
        eye->position = cadre_vec3_add(eye->position, cadre_vec3_scale(axes[i], along));
        axes[i] = cadre_vec3_scale(axes[i], i < 2 ? 1 / half : 0.5f / half_depth);
    }
    eye->texel_size = texel;
    eye->spare = spare;
}

// Turns the next sun's eyes toward it, and returns its first layer.
static uint32_t add_sun(cadre_view_job *job, cadre_vec3 to_sun) {
    cadre_view_uniforms *u = &job->uniforms;
    cadre_cascades *cascades = &job->renderer->lights.cascades;
    const cadre_vec3 up = fabsf(to_sun.y) > 0.99f ? (cadre_vec3){0, 0, -1} : (cadre_vec3){0, 1, 0};
    const cadre_vec3 right = cadre_vec3_normalize(cadre_vec3_cross(up, to_sun));
    cadre_vec3 axes[3] = {right, cadre_vec3_cross(to_sun, right), to_sun};
    cadre_eye eye = {.layers = u->eyes[0].layers};
    if (u->cascade_count == 1) fit_to_box(&eye, axes, cascades->box, u->shadow_size);
    eye.clip_from_relative = matrix_of_rows(axes);
    const uint32_t first = cascades->sun_count++ * u->cascade_count;
    for (uint32_t i = 0; i < u->cascade_count; i++)
        u->eyes[CADRE_FIRST_CASCADE_EYE + first + i] = eye;
    return first;
}

cadre_status cadre_cascades_plan(cadre_view_job *job, uint32_t side) {
    cadre_view_uniforms *u = &job->uniforms;
    cadre_lights *lights = &job->renderer->lights;
    cadre_cascades *cascades = &lights->cascades;
    CADRE_TRY(measure_casters(job, cascades));
    u->cascade_count = is_seen_whole(u, cascades->box) ? 1 : CADRE_CASCADE_COUNT;
    cascades->sun_count = 0;
    add_sun(job, u->sun_direction);
    for (uint32_t i = 0; i < u->global_light_count; i++) {
        cadre_gpu_light *sun = &lights->visible.items[i];
        if (sun->caster == CADRE_NONE || cascades->sun_count == CADRE_MAX_CASTING_SUNS) continue;
        sun->first_face = add_sun(job, cadre_vec3_scale(sun->direction, -1));
        sun->face_count = u->cascade_count;
    }
    const cadre_shadow_maps maps = maps_of(job);
    return cadre_shadow_maps_prepare(job, &maps, side);
}

static cadre_status fit_on_gpu(cadre_view_job *job, cadre_cascades *cascades, bool from_nothing) {
    static const cadre_vec4 none[CADRE_MAX_CASTING_SUNS * CADRE_CASCADE_COUNT];
    if (from_nothing) {
        CADRE_TRY(cadre_gpu_array_fill(&job->recording, &cascades->fits,
                                       &(cadre_gpu_array_desc){.label = "the cascades"}, none,
                                       sizeof none));
    }
    CADRE_TRY(cadre_gpu_scene_measure(&job->recording, job->gpu));
    const cadre_binding bindings[] = {cadre_view_binding(job),
                                      {"extent", .buffer = job->gpu->extent.buffer},
                                      {"fits", .buffer = cascades->fits.buffer}};
    return cadre_recording_dispatch(
        &job->recording, &(cadre_dispatch){"render/light/cascades.wgsl", "fit",
                                           CADRE_BINDINGS(bindings), .x = cascades->sun_count});
}

cadre_status cadre_cascades_draw(cadre_view_job *job) {
    const cadre_view_uniforms *u = &job->uniforms;
    cadre_cascades *cascades = &job->renderer->lights.cascades;
    const cadre_shadow_maps maps = maps_of(job);
    CADRE_TRY(cadre_recording_upload(&job->recording, job->renderer->uniforms,
                                     cadre_eye_offset(maps.first_eye), &u->eyes[maps.first_eye],
                                     maps.count * sizeof(cadre_eye)));
    const uint64_t stale = cadre_shadow_maps_stale(job, &maps);
    if (u->cascade_count == 1) return cadre_shadow_maps_draw(job, &maps, stale, false);

    CADRE_TRY(fit_on_gpu(job, cascades, stale != 0));
    const bool is_same_view = cadre_eyes_are_equal(&u->eyes[0], &cascades->camera) &&
                              u->shadow_distance == cascades->shadow_distance &&
                              cascades->sun_count == cascades->fitted_suns;
    if (!stale && is_same_view) return CADRE_OK;
    cascades->fitted_suns = cascades->sun_count;
    cascades->camera = u->eyes[0];
    cascades->shadow_distance = u->shadow_distance;
    return cadre_shadow_maps_draw(job, &maps, UINT64_MAX, !stale);
}
