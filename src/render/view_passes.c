// The order of a view's work.
#include "render/light/environment.h"
#include "render/light/shadows.h"
#include "render/post/ambient_occlusion.h"
#include "render/post/blur.h"
#include "render/renderer.h"
#include "render/shading/mesh_draws.h"

static cadre_status queue_list(cadre_view_job *job, const cadre_draw_list *list) {
    if (cadre_draw_list_count(list) == 0) return CADRE_OK;
    return CADRE_ARRAY_PUSH(&job->renderer->pass_lists, list);
}

// Composites the queued lists in one pass over the canvas, which the first such pass clears.
static cadre_status draw_queued(cadre_view_job *job, cadre_stage stage, bool with_color) {
    cadre_renderer *renderer = job->renderer;
    const size_t list_count = renderer->pass_lists.count;
    if (list_count == 0 && job->color_drawn && job->depth_drawn) return CADRE_OK;
    const cadre_render_pass pass = {.color = with_color ? job->canvas->color.view : nullptr,
                                    .depth = job->canvas->depth.view,
                                    .clear_color = !job->color_drawn,
                                    .clear_depth = !job->depth_drawn,
                                    .width = job->view.viewport.width,
                                    .height = job->view.viewport.height,
                                    .lists = renderer->pass_lists.items,
                                    .list_count = list_count};
    renderer->pass_lists.count = 0;
    job->color_drawn |= with_color;
    job->depth_drawn = true;
    cadre_recording_stage(&job->recording, stage);
    return cadre_recording_pass(&job->recording, &pass);
}

static cadre_status queue_culled(cadre_view_job *job, cadre_mesh_purpose purpose,
                                 const cadre_cull_set *set, cadre_draw_list *list) {
    CADRE_TRY(cadre_list_culled(job, purpose, set, 0, 0, list));
    return queue_list(job, list);
}

// Ambient occlusion needs all of the depth before anything is shaded.
static cadre_status draw_depth_first(cadre_view_job *job) {
    cadre_renderer *renderer = job->renderer;
    CADRE_TRY(queue_culled(job, CADRE_FOR_DEPTH, &renderer->early, renderer->passing_list));
    CADRE_TRY(draw_queued(job, CADRE_STAGE_OPAQUE, false));
    if (job->occlusion_index != CADRE_NONE) {
        CADRE_TRY(cadre_occlusion_retest(job));
        CADRE_TRY(queue_culled(job, CADRE_FOR_DEPTH, &renderer->late, renderer->passing_list));
        CADRE_TRY(draw_queued(job, CADRE_STAGE_OPAQUE, false));
    }
    job->flags |= CADRE_FLAG(AMBIENT_OCCLUSION);
    return cadre_ambient_occlusion_find(job);
}

// Leaves its last draws queued, so that what follows can share their pass.
static cadre_status draw_opaque(cadre_view_job *job) {
    cadre_renderer *renderer = job->renderer;
    const bool depth_first = job->view.look.ambient_occlusion_radius > 0;
    if (depth_first) CADRE_TRY(draw_depth_first(job));
    CADRE_TRY(queue_culled(job, CADRE_FOR_PICTURE, &renderer->early,
                           renderer->lists[CADRE_SCENE_LIST_OPAQUE]));
    if (job->occlusion_index == CADRE_NONE) return CADRE_OK;
    if (!depth_first) {
        CADRE_TRY(draw_queued(job, CADRE_STAGE_OPAQUE, true));
        CADRE_TRY(cadre_occlusion_retest(job));
    }
    return queue_culled(job, CADRE_FOR_PICTURE, &renderer->late,
                        renderer->lists[CADRE_SCENE_LIST_REVEALED]);
}

// The blended objects, then the user's lists.
static const cadre_draw_list *later_list(const cadre_view_job *job, size_t index) {
    return index ? job->view.lists[index - 1] : job->renderer->lists[CADRE_SCENE_LIST_BLENDED];
}

// Queues those entries of the later lists that may be seen through glass, or else the others.
static cadre_status queue_by_glass(cadre_view_job *job, bool behind) {
    cadre_renderer *renderer = job->renderer;
    for (size_t i = 0; i <= job->view.list_count; i++) {
        if (i == renderer->split_lists.count) {
            CADRE_TRY(CADRE_ARRAY_RESERVE(&renderer->split_lists, i + 1));
            renderer->split_lists.items[i] = cadre_draw_list_create("split at the glass");
            if (!renderer->split_lists.items[i]) return cadre_failure();
            renderer->split_lists.count++;
        }
        const cadre_draw_list *whole = later_list(job, i);
        cadre_draw_list *part = renderer->split_lists.items[i];
        cadre_draw_list_clear(part);
        CADRE_TRY(cadre_draw_list_set_viewport(part, cadre_draw_list_viewport(whole)));
        for (size_t k = 0; k < cadre_draw_list_count(whole); k++) {
            cadre_draw_entry entry;
            CADRE_TRY(cadre_draw_list_get(whole, k, &entry));
            const bool is_behind = entry.draw.order == CADRE_DRAW_BEFORE ||
                                   (entry.draw.order == CADRE_DRAW_SORTED &&
                                    !(entry.draw.depth <= renderer->sorted.glass_front));
            if (is_behind == behind) CADRE_TRY(cadre_draw_list_add(part, &entry.draw));
        }
        CADRE_TRY(queue_list(job, part));
    }
    return CADRE_OK;
}

static cadre_status draw_see_through(cadre_view_job *job) {
    const cadre_draw_list *glass = job->renderer->lists[CADRE_SCENE_LIST_GLASS];
    if (cadre_draw_list_count(glass) == 0) {
        for (size_t i = 0; i <= job->view.list_count; i++)
            CADRE_TRY(queue_list(job, later_list(job, i)));
        return draw_queued(job, CADRE_STAGE_BLENDED, true);
    }
    CADRE_TRY(queue_by_glass(job, true));
    CADRE_TRY(draw_queued(job, CADRE_STAGE_BLENDED, true));
    CADRE_TRY(cadre_blur_down(job));
    CADRE_TRY(queue_list(job, glass));
    CADRE_TRY(queue_by_glass(job, false));
    return draw_queued(job, CADRE_STAGE_BLENDED, true);
}

static cadre_status sync_scene(cadre_view_job *job, cadre_scene *scene) {
    const cadre_vec3 camera = job->view.camera.position;
    cadre_recording_stage(&job->recording, CADRE_STAGE_SCENE);
    job->gpu = cadre_gpu_scene_sync(&job->recording, scene, camera);
    if (!job->gpu) return cadre_failure();
    job->gpu->sorted.takes_all = job->is_single_object;
    job->uniforms.origin = job->gpu->matrices.origin;
    job->uniforms.eyes[0].position = cadre_vec3_sub(camera, job->gpu->matrices.origin);
    cadre_cull_plan(job);

    const cadre_draw_table *table = &job->gpu->table;
    const uint32_t left_to_cpu = job->is_single_object ? table->member_count : table->blended_count;
    job->culled = table->member_count > (job->picture == CADRE_PICTURE_SHADED ? left_to_cpu : 0);
    if (job->culled && job->picture == CADRE_PICTURE_WIREFRAME) {
        CADRE_TRY(cadre_gpu_scene_find_edges(&job->recording, job->gpu));
    }
    if (job->picture == CADRE_PICTURE_PICK) {
        CADRE_TRY(cadre_gpu_scene_keep_generations(&job->recording, job->gpu));
    }
    if (job->culled && !(job->view.disabled_optimizations & CADRE_OPTIMIZATION_DETAIL_LEVELS)) {
        cadre_gpu_scene_request_levels(job->gpu);
    }
    return CADRE_OK;
}

static cadre_status prepare_light(cadre_view_job *job) {
    CADRE_TRY(cadre_environment_prepare(job));
    CADRE_TRY(cadre_lights_plan(job));
    CADRE_TRY(cadre_shadows_plan(job));
    CADRE_TRY(cadre_lights_upload(job));
    CADRE_TRY(cadre_environment_list_sky(job));
    return cadre_list_sorted(job);
}

static cadre_status upload_and_cull(cadre_view_job *job) {
    cadre_renderer *renderer = job->renderer;
    const uint32_t faces = renderer->lights.face_count;
    const size_t size = cadre_eye_offset(faces ? CADRE_FIRST_LAMP_EYE + faces : 1);
    CADRE_TRY(cadre_recording_upload(&job->recording, renderer->uniforms, 0, &job->uniforms, size));
    cadre_recording_stage(&job->recording, CADRE_STAGE_CULL);
    if (job->culled) {
        CADRE_TRY(cadre_occlusion_plan(job));
        CADRE_TRY(cadre_cull_reset(job, &renderer->early, 1));
        const uint64_t flags =
            CADRE_FLAG_IF(job->occlusion_index != CADRE_NONE, OCCLUSION) |
            CADRE_FLAG_IF(job->picture != CADRE_PICTURE_SHADED, BLENDED_AS_SOLID) |
            CADRE_FLAG_IF(job->picture == CADRE_PICTURE_WIREFRAME, WIREFRAME);
        CADRE_TRY(cadre_cull_run(job, &renderer->early, 0, 1, flags));
    }
    return cadre_lights_cluster(job);
}

static void forget_last_view(cadre_renderer *renderer) {
    for (int i = 0; i < CADRE_SCENE_LIST_COUNT; i++) cadre_draw_list_clear(renderer->lists[i]);
    renderer->pass_lists.count = 0;
    renderer->lights.face_count = 0;
    renderer->sorted.object_count = 0;
    renderer->sorted.triangle_count = 0;
}

cadre_status cadre_view_job_draw(cadre_view_job *job, cadre_scene *scene,
                                 cadre_canvases *canvases) {
    const bool is_color = job->view.output == CADRE_OUTPUT_COLOR;
    forget_last_view(job->renderer);
    CADRE_TRY(cadre_canvas_get(job->context, canvases, job->frame, job->view.viewport, job->format,
                               &job->canvas));
    CADRE_TRY(sync_scene(job, scene));
    if (job->picture == CADRE_PICTURE_SHADED) CADRE_TRY(prepare_light(job));
    CADRE_TRY(upload_and_cull(job));
    CADRE_TRY(cadre_shadows_draw(job));
    if (job->culled) CADRE_TRY(draw_opaque(job));
    if (is_color) CADRE_TRY(queue_list(job, job->renderer->lists[CADRE_SCENE_LIST_SKY]));
    // A pass has one time, so to be measured the opaque draws need one of their own.
    if (!is_color || job->recording.timestamps)
        CADRE_TRY(draw_queued(job, CADRE_STAGE_OPAQUE, true));
    return is_color ? draw_see_through(job) : CADRE_OK;
}
