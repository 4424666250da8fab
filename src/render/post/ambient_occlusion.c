#include "render/post/ambient_occlusion.h"

#include "render/renderer.h"

cadre_status cadre_ambient_occlusion_find(cadre_view_job *job) {
    cadre_canvas *canvas = job->canvas;
    const cadre_gpu_texture_desc desc = {.label = "the ambient occlusion",
                                         .format = WGPUTextureFormat_R32Float,
                                         .usage = WGPUTextureUsage_StorageBinding |
                                                  WGPUTextureUsage_TextureBinding,
                                         .width = job->view.viewport.width,
                                         .height = job->view.viewport.height};
    CADRE_TRY(cadre_gpu_texture_ensure(job->context, &canvas->occlusion[0], &desc));
    CADRE_TRY(cadre_gpu_texture_ensure(job->context, &canvas->occlusion[1], &desc));
    cadre_recording_stage(&job->recording, CADRE_STAGE_POST);
    for (int step = 0; step < 2; step++) {
        const cadre_binding bindings[] = {cadre_view_binding(job),
                                          {"depth", .texture = canvas->depth.view},
                                          {"source", .texture = canvas->occlusion[!step].view},
                                          {"destination", .texture = canvas->occlusion[step].view}};
        CADRE_TRY(cadre_recording_dispatch(
            &job->recording,
            &(cadre_dispatch){"render/post/ambient_occlusion.wgsl", step ? "smoothen" : "search",
                              job->flags & CADRE_FLAG(MULTISAMPLED), CADRE_BINDINGS(bindings),
                              .x = cadre_divide_up(desc.width, 8),
                              .y = cadre_divide_up(desc.height, 8)}));
    }
    return CADRE_OK;
}
