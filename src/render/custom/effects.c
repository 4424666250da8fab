#include "render/custom/effects.h"

#include "render/renderer.h"

// Step 0 develops the picture, and each later one is an effect. The two textures take turns.
static cadre_status run_step(cadre_view_job *job, uint64_t flags, size_t step) {
    cadre_renderer *renderer = job->renderer;
    cadre_canvas *canvas = job->canvas;
    const cadre_gpu_texture_desc desc = {.label = "the picture for effects",
                                         .format = WGPUTextureFormat_RGBA16Float,
                                         .usage = WGPUTextureUsage_StorageBinding |
                                                  WGPUTextureUsage_TextureBinding,
                                         .width = job->view.viewport.width,
                                         .height = job->view.viewport.height};
    CADRE_TRY(cadre_gpu_texture_ensure(job->context, &canvas->effects[step % 2], &desc));
    cadre_dispatch dispatch = {"render/custom/before_effects.wgsl", "store", flags,
                               .x = cadre_divide_up(desc.width, 16),
                               .y = cadre_divide_up(desc.height, 8)};
    if (step > 0) {
        const cadre_effect *effect = &job->view.effects[step - 1];
        CADRE_TRY(cadre_gpu_array_fill(
            &job->recording, &renderer->effect_parameters,
            &(cadre_gpu_array_desc){"the parameters", .usage = WGPUBufferUsage_Uniform},
            effect->parameters, sizeof effect->parameters));
        dispatch.file = "render/custom/effect.wgsl";
        dispatch.entry = "apply";
        dispatch.flags &= CADRE_FLAG(MULTISAMPLED);
        dispatch.user = effect->shader->wgsl;
    }
    const cadre_binding bindings[] = {
        cadre_view_binding(job),
        {"picture", .texture = canvas->color.view},
        {"glow", .texture = canvas->blur_up.slices[0]},
        {"linear_sampler", .sampler = renderer->shared->linear_sampler},
        {"parameters", .buffer = renderer->effect_parameters.buffer},
        {"scene_depth", .texture = canvas->depth.view},
        {"source", .texture = canvas->effects[1 - step % 2].view},
        {"destination", .texture = canvas->effects[step % 2].view}};
    dispatch.bindings = bindings;
    dispatch.binding_count = CADRE_COUNT_OF(bindings);
    return cadre_recording_dispatch(&job->recording, &dispatch);
}

cadre_status cadre_effects_run(cadre_view_job *job, uint64_t flags, WGPUTextureView *result) {
    const size_t count = job->view.effect_count;
    for (size_t step = 0; step <= count; step++) CADRE_TRY(run_step(job, flags, step));
    *result = job->canvas->effects[count % 2].view;
    return CADRE_OK;
}
