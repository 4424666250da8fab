#include "render/post/blur.h"

#include "render/renderer.h"

enum { GLOW_SIDE = 8 }; // The widest glow is of a level about so many texels across.

static cadre_status ensure_chain(cadre_view_job *job, cadre_sliced_texture *chain, uint32_t width,
                                 uint32_t height) {
    uint32_t levels = 1;
    while (CADRE_MAX(width, height) >> levels) levels++;
    return cadre_sliced_texture_ensure(
        job->context, chain,
        &(cadre_gpu_texture_desc){.label = "the blurred pictures",
                                  .format = WGPUTextureFormat_RGBA16Float,
                                  .usage = WGPUTextureUsage_StorageBinding |
                                           WGPUTextureUsage_TextureBinding,
                                  .width = width,
                                  .height = height,
                                  .mip_levels = levels});
}

cadre_status cadre_blur_ensure(cadre_view_job *job) {
    return ensure_chain(job, &job->canvas->blur_down, job->view.viewport.width,
                        job->view.viewport.height);
}

// Runs a step whose destination is the size of `level` of the picture.
static cadre_status run(cadre_view_job *job, cadre_dispatch step, uint32_t level) {
    step.x = cadre_divide_up(CADRE_MAX(job->view.viewport.width >> level, 1), 8);
    step.y = cadre_divide_up(CADRE_MAX(job->view.viewport.height >> level, 1), 8);
    return cadre_recording_dispatch(&job->recording, &step);
}

static cadre_status blur(cadre_view_job *job, const char *entry, WGPUTextureView source,
                         WGPUTextureView same_size, WGPUTextureView destination, uint32_t level) {
    const cadre_binding bindings[] = {
        {"source", .texture = source},
        {"same_size", .texture = same_size},
        {"destination", .texture = destination},
        {"linear_sampler", .sampler = job->renderer->shared->linear_sampler}};
    return run(job, (cadre_dispatch){"render/post/blur.wgsl", entry, CADRE_BINDINGS(bindings)},
               level);
}

cadre_status cadre_blur_down(cadre_view_job *job) {
    CADRE_TRY(cadre_blur_ensure(job));
    const cadre_sliced_texture *down = &job->canvas->blur_down;
    const cadre_binding bindings[] = {{"picture", .texture = job->canvas->color.view},
                                      {"destination", .texture = down->slices[0]}};
    CADRE_TRY(run(job,
                  (cadre_dispatch){"render/post/resolve.wgsl", "resolve",
                                   job->flags & CADRE_FLAG(MULTISAMPLED), CADRE_BINDINGS(bindings)},
                  0));
    for (uint32_t level = 1; level < down->whole.desc.mip_levels; level++) {
        WGPUTextureView source = down->slices[level - 1];
        CADRE_TRY(blur(job, "down", source, source, down->slices[level], level));
    }
    return CADRE_OK;
}

cadre_status cadre_blur_glow(cadre_view_job *job) {
    CADRE_TRY(cadre_blur_down(job));
    const cadre_rect size = job->view.viewport;
    const cadre_sliced_texture *down = &job->canvas->blur_down;
    cadre_sliced_texture *up = &job->canvas->blur_up;
    CADRE_TRY(ensure_chain(job, up, CADRE_MAX(size.width / 2, 1), CADRE_MAX(size.height / 2, 1)));
    const uint32_t last = down->whole.desc.mip_levels - 1;
    uint32_t level = 1;
    while (level < last && CADRE_MAX(size.width, size.height) >> level > 2 * GLOW_SIDE) level++;
    for (WGPUTextureView wider = down->slices[CADRE_MIN(level + 1, last)]; level > 0; level--) {
        CADRE_TRY(blur(job, "up", wider, down->slices[CADRE_MIN(level, last)],
                       up->slices[level - 1], level));
        wider = up->slices[level - 1];
    }
    return CADRE_OK;
}
