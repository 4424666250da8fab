#include "render/cull/occlusion.h"

#include "render/renderer.h"

enum {
    SETTLING_FRAMES = 3, // The history is of use from the third frame on.
    TRIAL_INTERVAL = 32,
    PAUSE_FRAMES = 240,
    PYRAMID_TILE = 32,
    PYRAMID_TILE_TEXELS = 256 + 64 + 16 + 4 + 1,
};

// The extra passes, in the triangles that could be drawn in their time.
static float cost_in_triangles(const cadre_view_job *job) {
    const float samples =
        job->uniforms.size.x * job->uniforms.size.y * (float)job->format.sample_count;
    return 50000 + samples / 64 + (float)job->gpu->table.member_count / 16;
}

cadre_status cadre_occlusion_plan(cadre_view_job *job) {
    cadre_renderer *renderer = job->renderer;
    const uint32_t index = renderer->view_count;
    if (job->view.disabled_optimizations & CADRE_OPTIMIZATION_OCCLUSION_CULLING) return CADRE_OK;
    while (renderer->occlusions.count <= index) {
        CADRE_TRY(CADRE_ARRAY_PUSH(&renderer->occlusions, (cadre_occlusion){}));
    }
    cadre_occlusion *occlusion = &renderer->occlusions.items[index];
    const bool may_pay = (float)job->gpu->table.triangle_count > 2 * cost_in_triangles(job) &&
                         job->gpu->table.member_count > 1 && job->frame >= occlusion->paused_until;
    if (!may_pay && !renderer->always_occlusion) return CADRE_OK;

    const uint64_t tiles = (uint64_t)cadre_divide_up(job->view.viewport.width, PYRAMID_TILE) *
                           cadre_divide_up(job->view.viewport.height, PYRAMID_TILE);
    CADRE_TRY(cadre_gpu_array_fit(&job->recording, &job->canvas->pyramid,
                                  &(cadre_gpu_array_desc){.label = "the depth pyramid's texels"},
                                  tiles * PYRAMID_TILE_TEXELS * sizeof(float)));
    CADRE_TRY(
        cadre_gpu_array_fit(&job->recording, &occlusion->history,
                            &(cadre_gpu_array_desc){"the visibility bits", .keeps_contents = true},
                            (uint64_t)job->uniforms.block_count * CADRE_BLOCK_SIZE / 8));
    CADRE_TRY(cadre_cull_reset(job, &renderer->late, 1));
    occlusion->frames_run++;
    job->occlusion_index = index;
    renderer->stats.occlusion_tests++;
    return CADRE_OK;
}

cadre_status cadre_occlusion_retest(cadre_view_job *job) {
    const uint64_t sampling = job->flags & CADRE_FLAG(MULTISAMPLED);
    const cadre_binding bindings[] = {{"depth", .texture = job->canvas->depth.view},
                                      {"pyramid", .buffer = job->canvas->pyramid.buffer}};
    cadre_recording_stage(&job->recording, CADRE_STAGE_OCCLUSION);
    CADRE_TRY(cadre_recording_dispatch(
        &job->recording,
        &(cadre_dispatch){"render/cull/pyramid.wgsl", "reduce", sampling, CADRE_BINDINGS(bindings),
                          .x = cadre_divide_up(job->view.viewport.width, PYRAMID_TILE),
                          .y = cadre_divide_up(job->view.viewport.height, PYRAMID_TILE)}));
    return cadre_cull_run(job, &job->renderer->late, 0, 1,
                          CADRE_FLAG(OCCLUSION) | CADRE_FLAG(LATE));
}

cadre_occlusion_trial cadre_occlusion_trial_of(const cadre_view_job *job) {
    const uint32_t index = job->occlusion_index;
    if (index == CADRE_NONE ||
        job->renderer->occlusions.items[index].frames_run % TRIAL_INTERVAL != SETTLING_FRAMES) {
        return (cadre_occlusion_trial){.index = CADRE_NONE};
    }
    const cadre_draw_table *table = &job->gpu->table;
    const float full_detail = (float)table->triangle_count / (float)table->member_count;
    return (cadre_occlusion_trial){index, cost_in_triangles(job),
                                   full_detail / (float)job->uniforms.level_count};
}

void cadre_occlusion_judge(cadre_renderer *renderer, cadre_occlusion_trial trial, uint32_t hidden,
                           uint64_t objects_drawn, uint64_t triangles_drawn) {
    if (trial.index >= renderer->occlusions.count) return;
    const float like_the_drawn = (float)triangles_drawn / (float)CADRE_MAX(objects_drawn, 1);
    if ((float)hidden * fmaxf(like_the_drawn, trial.object_triangles) >= trial.cost) return;
    cadre_occlusion *occlusion = &renderer->occlusions.items[trial.index];
    occlusion->paused_until = renderer->frame + PAUSE_FRAMES;
    occlusion->frames_run = 0;
}
