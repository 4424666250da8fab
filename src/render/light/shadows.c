#include "render/light/shadows.h"

#include "render/renderer.h"
#include "render/shading/mesh_draws.h"
#include "scene/camera.h"

enum { FILTER_MARGIN_TEXELS = 16, CUBE_FACES = 6, MAX_LAMP_SIDE = 1024 };

// A wider cone would spread one map too thin, and takes a cube.
#define MAX_CONE_ANGLE 1.1f

static cadre_status ensure_maps(cadre_view_job *job, cadre_sliced_texture *maps, uint32_t side,
                                uint32_t layers) {
    return cadre_sliced_texture_ensure(
        job->context, maps,
        &(cadre_gpu_texture_desc){.label = "the shadow maps",
                                  .format = WGPUTextureFormat_Depth32Float,
                                  .usage = WGPUTextureUsage_RenderAttachment |
                                           WGPUTextureUsage_TextureBinding,
                                  .width = side,
                                  .height = side,
                                  .layers = layers,
                                  .dimension = WGPUTextureViewDimension_2DArray});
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
    const cadre_eye *camera = &job->uniforms.eyes[0];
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
                        .position = cadre_vec3_add(camera->position, lamp->position),
                        .texel_size = 2 * half_size / (float)side,
                        .layers = camera->layers};
    }
}

static cadre_status plan_lamps(cadre_view_job *job, uint32_t cascade_side) {
    cadre_lights *lights = &job->renderer->lights;
    const uint32_t budget = faces_wanted(job->gpu->scene);
    if (budget == 0) return CADRE_OK;
    const uint32_t side =
        CADRE_MIN(cascade_side, MAX_LAMP_SIDE) / (budget > 2 * CUBE_FACES ? 2 : 1);
    CADRE_TRY(ensure_maps(job, &job->canvas->lamp_shadows, side, budget));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&lights->order, 2 * lights->visible.count + 1));
    job->flags |= CADRE_FLAG(LAMP_SHADOWS);

    size_t count = 0;
    for (uint32_t i = 0; i < lights->visible.count; i++) {
        const cadre_gpu_light *lamp = &lights->visible.items[i];
        if (!lamp->casts_shadow || lamp->range == 0) continue;
        const float nearness = -cadre_vec3_length(lamp->position);
        lights->order.items[count++] = (cadre_sort_item){cadre_far_to_near_key(nearness), i};
    }
    const cadre_sort_item *order =
        cadre_radix_sort(lights->order.items, lights->order.items + count, count);
    for (size_t i = 0; i < count; i++) {
        cadre_gpu_light *lamp = &lights->visible.items[order[i].value];
        const uint32_t faces = faces_for(lamp->outer_angle);
        if (lights->face_count + faces > budget) continue;
        lamp->first_face = lights->face_count;
        lamp->face_count = faces;
        lights->face_count += faces;
        aim_faces(job, lamp, side);
    }
    return CADRE_OK;
}

cadre_status cadre_shadows_plan(cadre_view_job *job) {
    const cadre_view *view = &job->view;
    if (view->lighting.no_shadows || job->gpu->table.caster_count == 0 || job->is_single_object) {
        job->flags &= ~CADRE_FLAG(SUN_SHADOW);
        return CADRE_OK;
    }
    uint32_t side = view->lighting.shadow_size;
    if (side == 0)
        side = CADRE_MAX(view->viewport.width, view->viewport.height) > 1024 ? 2048 : 1024;
    job->uniforms.shadow_size = (float)side;
    if (job->flags & CADRE_FLAG(SUN_SHADOW)) {
        CADRE_TRY(ensure_maps(job, &job->canvas->cascades, side, CADRE_CASCADE_COUNT));
    }
    return plan_lamps(job, side);
}

static cadre_status draw_maps(cadre_view_job *job, cadre_mesh_purpose purpose,
                              const cadre_sliced_texture *maps, uint32_t first_eye,
                              uint32_t count) {
    cadre_renderer *renderer = job->renderer;
    const cadre_draw_list *list = renderer->passing_list;
    const uint32_t at_once = cadre_cull_eye_limit(job);
    for (uint32_t layer = 0; layer < count; layer++) {
        if (layer % at_once == 0) {
            const uint32_t eye_count = CADRE_MIN(at_once, count - layer);
            CADRE_TRY(cadre_cull_reset(job, &renderer->casters, eye_count));
            CADRE_TRY(cadre_cull_run(job, &renderer->casters, first_eye + layer, eye_count, 0));
        }
        CADRE_TRY(cadre_list_culled(job, purpose, &renderer->casters, layer % at_once,
                                    first_eye + layer, renderer->passing_list));
        CADRE_TRY(cadre_recording_pass(&job->recording,
                                       &(cadre_render_pass){.depth = maps->slices[layer],
                                                            .clear_depth = true,
                                                            .width = maps->whole.desc.width,
                                                            .height = maps->whole.desc.height,
                                                            .lists = &list,
                                                            .list_count = 1}));
        renderer->stats.shadow_passes++;
    }
    return CADRE_OK;
}

cadre_status cadre_shadows_draw(cadre_view_job *job) {
    cadre_recording_stage(&job->recording, CADRE_STAGE_SHADOWS);
    if (job->flags & CADRE_FLAG(SUN_SHADOW)) {
        CADRE_TRY(cadre_gpu_scene_measure(&job->recording, job->gpu));
        const cadre_binding bindings[] = {cadre_view_binding(job),
                                          {"extent", .buffer = job->gpu->extent.buffer}};
        CADRE_TRY(cadre_recording_dispatch(&job->recording,
                                           &(cadre_dispatch){"render/light/cascades.wgsl", "fit",
                                                             CADRE_BINDINGS(bindings), .x = 1}));
        CADRE_TRY(draw_maps(job, CADRE_FOR_SUN_SHADOW, &job->canvas->cascades,
                            CADRE_FIRST_CASCADE_EYE, CADRE_CASCADE_COUNT));
    }
    return draw_maps(job, CADRE_FOR_LAMP_SHADOW, &job->canvas->lamp_shadows, CADRE_FIRST_LAMP_EYE,
                     job->renderer->lights.face_count);
}
