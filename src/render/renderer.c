#include "render/renderer.h"

#include "render/post/output.h"

static cadre_status create_parts(cadre_renderer *renderer) {
    static const char *const labels[CADRE_SCENE_LIST_COUNT] = {
        [CADRE_SCENE_LIST_OPAQUE] = "opaque",
        [CADRE_SCENE_LIST_REVEALED] = "revealed",
        [CADRE_SCENE_LIST_SKY] = "sky",
        [CADRE_SCENE_LIST_BLENDED] = "blended",
        [CADRE_SCENE_LIST_GLASS] = "glass"};
    for (int i = 0; i < CADRE_SCENE_LIST_COUNT; i++) {
        renderer->lists[i] = cadre_draw_list_create(labels[i]);
        if (!renderer->lists[i]) return cadre_failure();
    }
    renderer->passing_list = cadre_draw_list_create("renderer");
    if (!renderer->passing_list) return cadre_failure();
    renderer->shared = cadre_render_shared_of(renderer->context);
    if (!renderer->shared) return cadre_failure();
    // Culling binds a full set of eyes, even from the last one on.
    renderer->uniforms = cadre_gpu_buffer_create(
        renderer->context, "the view's uniforms",
        WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst,
        cadre_eye_offset(CADRE_EYE_COUNT + CADRE_MAX_CULL_EYES));
    return renderer->uniforms ? CADRE_OK : cadre_failure();
}

cadre_renderer *cadre_renderer_create(cadre_context *context) {
    CADRE_REQUIRE_OR_NULL(context);
    cadre_renderer *renderer = cadre_alloc(1, sizeof *renderer);
    if (!renderer) return nullptr;
    renderer->context = context;
    cadre_context_retain(context);
    if (create_parts(renderer) == CADRE_OK) return renderer;
    cadre_renderer_release(renderer);
    return nullptr;
}

void cadre_renderer_release(cadre_renderer *renderer) {
    if (!renderer) return;
    cadre_context *context = renderer->context;
    if (cadre_gpu_run_deferred(context) != CADRE_OK) {
        cadre_context_log(context, CADRE_LOG_ERROR, "%s", cadre_last_error());
    }
    cadre_gpu_cancel_reads(context, renderer);
    for (int i = 0; i < CADRE_SCENE_LIST_COUNT; i++) cadre_draw_list_release(renderer->lists[i]);
    for (size_t i = 0; i < renderer->split_lists.count; i++) {
        cadre_draw_list_release(renderer->split_lists.items[i]);
    }
    for (size_t i = 0; i < renderer->occlusions.count; i++) {
        cadre_gpu_array_release(&renderer->occlusions.items[i].history);
    }
    cadre_draw_list_release(renderer->passing_list);
    free(renderer->pass_lists.items);
    free(renderer->split_lists.items);
    free(renderer->occlusions.items);
    cadre_gpu_buffer_release(context, &renderer->uniforms);
    cadre_cull_set_release(&renderer->early);
    cadre_cull_set_release(&renderer->late);
    cadre_cull_set_release(&renderer->casters);
    cadre_joining_free(&renderer->joining);
    cadre_lights_free(&renderer->lights);
    cadre_sorted_draws_free(&renderer->sorted);
    cadre_canvases_free(&renderer->canvases);
    cadre_canvases_free(&renderer->pick_canvases);
    cadre_target_release(renderer->pick_target);
    cadre_gpu_array_release(&renderer->effect_parameters);
    cadre_reports_free(context, &renderer->reports);
    cadre_environment_release(renderer->studio);
    cadre_scene_release(renderer->single_scene);
    free(renderer);
    cadre_context_drop(context);
}

static cadre_status start_frame(cadre_renderer *renderer, uint64_t frame, cadre_assets *assets) {
    if (renderer->frame == frame) return CADRE_OK;
    cadre_renderer_stats *stats = &renderer->stats;
    stats->draw_calls = stats->shadow_passes = stats->occlusion_tests = 0;
    stats->scene_bytes_uploaded = 0;
    renderer->frame = frame;
    renderer->view_count = 0;
    renderer->joining.is_open = false;
    return cadre_assets_collect_levels(assets);
}

static cadre_status write_output(void *user) {
    cadre_view_job *job = user;
    const cadre_status status = cadre_output_write(job);
    cadre_recording_flush(&job->recording);
    return status;
}

static cadre_status record_view(cadre_view_job *job, cadre_scene *scene) {
    cadre_renderer *renderer = job->renderer;
    CADRE_TRY(cadre_report_begin(job));
    CADRE_TRY(cadre_view_job_draw(job, scene, &renderer->canvases));
    // More objects may join, so the picture is developed only once it is looked at.
    if (job->is_single_object) {
        cadre_recording_flush(&job->recording);
        CADRE_TRY(cadre_gpu_defer(job->context, write_output, job));
    } else {
        CADRE_TRY(cadre_output_write(job));
    }
    renderer->stats.gpu_scene_bytes =
        cadre_gpu_scene_bytes(job->gpu) + cadre_cull_set_bytes(&renderer->early) +
        cadre_cull_set_bytes(&renderer->late) + cadre_cull_set_bytes(&renderer->casters) +
        renderer->sorted.instances.size;
    return cadre_report_end(job);
}

static cadre_status draw_view(cadre_renderer *renderer, cadre_frame frame, const cadre_view *view,
                              cadre_scene *scene, bool is_single_object) {
    cadre_view_job job;
    CADRE_TRY(cadre_view_job_start(&job, renderer, frame, view));
    job.is_single_object = is_single_object;
    CADRE_TRY(start_frame(renderer, frame.number, scene->assets));
    if (cadre_output_area(&job).width == 0) return CADRE_OK;
    if (is_single_object) job.view.list_count = 0;
    CADRE_TRY(cadre_joining_start(&job));

    renderer->job = job;
    const cadre_status status = record_view(&renderer->job, scene);
    cadre_recording_flush(&renderer->job.recording);
    renderer->job.recording.timestamps = nullptr;
    renderer->view_count += !is_single_object;
    renderer->joining.is_open =
        (status == CADRE_OK || job.color_drawn) && view->output == CADRE_OUTPUT_COLOR;
    return status;
}

cadre_status cadre_renderer_check(const cadre_context *context, cadre_frame frame,
                                  const cadre_scene *scene, const char *caller) {
    CADRE_TRY(cadre_frame_check(frame, context, caller));
    if (scene->context == context) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: the scene belongs to another context",
                      caller);
}

cadre_status cadre_renderer_draw_scene(cadre_renderer *renderer, cadre_frame frame,
                                       const cadre_view *view, cadre_scene *scene) {
    CADRE_REQUIRE(renderer);
    CADRE_REQUIRE(view);
    CADRE_REQUIRE(scene);
    CADRE_TRY(cadre_renderer_check(renderer->context, frame, scene, __func__));
    return draw_view(renderer, frame, view, scene, false);
}

cadre_status cadre_renderer_draw(cadre_renderer *renderer, cadre_frame frame,
                                 const cadre_view *view, const cadre_object *object) {
    CADRE_REQUIRE(renderer);
    CADRE_REQUIRE(view);
    CADRE_REQUIRE(object);
    CADRE_REQUIRE(object->mesh);
    CADRE_TRY(cadre_frame_check(frame, renderer->context, __func__));
    if (view->output != CADRE_OUTPUT_COLOR) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "%s draws colour only; use a scene for depth, normals and ids", __func__);
    }
    if (!renderer->single_scene) renderer->single_scene = cadre_scene_create(renderer->context);
    if (!renderer->single_scene) return cadre_failure();
    const cadre_entity_desc desc = {.mesh = object->mesh,
                                    .material = object->material,
                                    .position = object->position,
                                    .rotation = object->rotation,
                                    .scale = object->scale,
                                    .color = object->color,
                                    .layers = CADRE_ENTITY_LAYERS};
    cadre_entity entity;
    CADRE_TRY(cadre_entity_create(renderer->single_scene, &desc, &entity));
    const cadre_status status = draw_view(renderer, frame, view, renderer->single_scene, true);
    cadre_entity_destroy(renderer->single_scene, entity);
    return status == CADRE_OK ? cadre_frame_submit(frame) : status;
}

const cadre_draw_list *cadre_renderer_list(cadre_renderer *renderer, cadre_scene_list which) {
    CADRE_REQUIRE_OR_NULL(renderer);
    if ((unsigned)which < CADRE_SCENE_LIST_COUNT) return renderer->lists[which];
    cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: there is no list %d", __func__, (int)which);
    return nullptr;
}

void cadre_renderer_set_measuring(cadre_renderer *renderer, bool enabled) {
    if (renderer) renderer->reports.measuring = enabled;
}

cadre_renderer_stats cadre_renderer_get_stats(const cadre_renderer *renderer) {
    return renderer ? renderer->stats : (cadre_renderer_stats){};
}
