#include "render/joining.h"

#include "base/rect.h"
#include "render/renderer.h"

static WGPUTextureView lasting_view(const cadre_target *target) {
    return target->is_presented ? nullptr : target->view;
}

static bool joins(const cadre_view_job *job, const cadre_view_job *last) {
    const cadre_joining *joining = &job->renderer->joining;
    return job->is_single_object && joining->is_open &&
           joining->encoders_lost == job->context->encoders_lost &&
           job->view.target == last->view.target &&
           lasting_view(job->view.target) == joining->target_view &&
           cadre_same_rect(&job->view.viewport, &last->view.viewport) &&
           job->format.sample_count == last->format.sample_count;
}

static bool store_depth_alike(const cadre_view_uniforms *a, const cadre_view_uniforms *b) {
    return a->perspective == b->perspective && a->near == b->near && a->far == b->far;
}

static void forget(cadre_joining *joining) {
    CADRE_WGPU_RELEASE(TextureView, joining->target_view);
    while (joining->effects.count) {
        cadre_shader_release(joining->effects.items[--joining->effects.count].shader);
    }
}

cadre_status cadre_joining_start(cadre_view_job *job) {
    cadre_joining *joining = &job->renderer->joining;
    const cadre_view_job *last = &job->renderer->job;
    job->color_drawn = joins(job, last);
    job->depth_drawn =
        job->color_drawn && last->depth_drawn && store_depth_alike(&job->uniforms, &last->uniforms);
    if (!job->color_drawn) CADRE_TRY(cadre_gpu_run_deferred(job->context));
    if (job->is_single_object) {
        CADRE_TRY(CADRE_ARRAY_RESERVE(&joining->effects, job->view.effect_count));
    }

    forget(joining);
    joining->encoders_lost = job->context->encoders_lost;
    joining->target_view = lasting_view(job->view.target);
    if (joining->target_view) wgpuTextureViewAddRef(joining->target_view);
    if (!job->is_single_object) return CADRE_OK;
    for (size_t i = 0; i < job->view.effect_count; i++) {
        cadre_shader_retain(job->view.effects[i].shader);
        joining->effects.items[joining->effects.count++] = job->view.effects[i];
    }
    job->view.effects = joining->effects.items;
    return CADRE_OK;
}

void cadre_joining_free(cadre_joining *joining) {
    forget(joining);
    free(joining->effects.items);
}
