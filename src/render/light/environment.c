#include "render/light/environment.h"

#include "assets/environment.h"
#include "render/baked_textures.h"
#include "render/renderer.h"

enum { COARSEST_SIDE = 8 }; // As in prefilter.wgsl.

typedef struct filtered {
    cadre_sliced_texture cube;
    bool is_filled;
    uint64_t encoders_lost;
} filtered;

static void release_filtered(void *state) {
    filtered *self = state;
    cadre_sliced_texture_release(&self->cube);
    free(self);
}

static cadre_status prefilter(cadre_view_job *job, const cadre_environment *environment,
                              const cadre_sliced_texture *cube) {
    for (uint32_t level = 0; level < cube->whole.desc.mip_levels; level++) {
        const cadre_binding bindings[] = {
            {"cube_level", .texture = cube->slices[level]},
            {"panorama", .texture = environment->panorama.view},
            {"panorama_sampler", .sampler = job->renderer->shared->panorama_sampler}};
        const uint32_t groups = (cube->whole.desc.width >> level) / 8;
        CADRE_TRY(cadre_recording_dispatch(&job->recording,
                                           &(cadre_dispatch){"render/light/prefilter.wgsl",
                                                             "prefilter", CADRE_BINDINGS(bindings),
                                                             .x = groups, .y = groups, .z = 6}));
    }
    return CADRE_OK;
}

static cadre_status fill(cadre_view_job *job, const cadre_environment *environment,
                         filtered *self) {
    const uint32_t levels =
        environment->panorama.desc.width > 512 ? 6 : 5; // As cube_side() has it.
    const uint32_t side = (uint32_t)COARSEST_SIDE << (levels - 1);
    CADRE_TRY(cadre_sliced_texture_ensure(
        job->context, &self->cube,
        &(cadre_gpu_texture_desc){.label = "the filtered environment",
                                  .format = WGPUTextureFormat_RGBA16Float,
                                  .usage = WGPUTextureUsage_StorageBinding |
                                           WGPUTextureUsage_TextureBinding |
                                           WGPUTextureUsage_CopyDst,
                                  .width = side,
                                  .height = side,
                                  .layers = 6,
                                  .mip_levels = levels,
                                  .dimension = WGPUTextureViewDimension_Cube}));
    CADRE_TRY(environment == job->renderer->studio
                  ? cadre_studio_cube_fill(job->context, &self->cube.whole)
                  : prefilter(job, environment, &self->cube));
    self->is_filled = true;
    self->encoders_lost = job->context->encoders_lost;
    return CADRE_OK;
}

cadre_status cadre_environment_prepare(cadre_view_job *job) {
    cadre_renderer *renderer = job->renderer;
    cadre_lighting *lighting = &job->view.lighting;
    if (lighting->no_environment) return CADRE_OK;
    if (!lighting->environment) {
        if (!renderer->studio) renderer->studio = cadre_environment_studio(job->context);
        if (!renderer->studio) return cadre_failure();
        lighting->environment = renderer->studio;
    }
    cadre_attachment *attachment = &lighting->environment->filtered;
    if (!attachment->state) {
        *attachment = (cadre_attachment){cadre_alloc(1, sizeof(filtered)), release_filtered};
    }
    filtered *self = attachment->state;
    if (!self) return CADRE_ERROR_OUT_OF_MEMORY;
    if (!self->is_filled || self->encoders_lost != job->context->encoders_lost) {
        CADRE_TRY(fill(job, lighting->environment, self));
    }
    job->environment = self->cube.whole.view;
    job->flags |= CADRE_FLAG(ENVIRONMENT);
    return CADRE_OK;
}

cadre_status cadre_environment_list_sky(cadre_view_job *job) {
    if (job->view.look.background != CADRE_BACKGROUND_ENVIRONMENT || job->color_drawn)
        return CADRE_OK;
    const cadre_render_shared *shared = job->renderer->shared;
    const cadre_shader_variant shader =
        cadre_render_shader("render/light/sky.wgsl", job->flags & CADRE_FLAG(ENVIRONMENT));
    const cadre_binding bindings[] = {
        cadre_view_binding(job),
        {"linear_sampler", .sampler = shared->linear_sampler},
        {"environment", .texture = job->environment},
        {"panorama",
         .texture = job->environment ? job->view.lighting.environment->panorama.view : nullptr},
        {"panorama_sampler", .sampler = shared->panorama_sampler}};
    cadre_draw_entry entry;
    CADRE_TRY(
        cadre_prepare_draw(job->context, &shader,
                           &(cadre_pipeline_desc){.format = job->format, .no_depth_write = true},
                           bindings, CADRE_COUNT_OF(bindings), &entry));
    entry.draw.range.count = 3;
    return cadre_draw_list_add(job->renderer->lists[CADRE_SCENE_LIST_SKY], &entry.draw);
}
