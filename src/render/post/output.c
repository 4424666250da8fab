#include "render/post/output.h"

#include "base/rect.h"
#include "render/custom/effects.h"
#include "render/post/blur.h"
#include "render/renderer.h"

#define OUTPUT_FLAGS                                                                               \
    (CADRE_FLAG(MULTISAMPLED) | CADRE_FLAG(NEUTRAL) | CADRE_FLAG(ACES) | CADRE_FLAG(AGX) |         \
     CADRE_FLAG(BLOOM))

cadre_rect cadre_output_area(const cadre_view_job *job) {
    const cadre_rect area =
        cadre_rect_clip(job->view.viewport, cadre_target_rect(job->view.target));
    return cadre_rect_is_empty(area) ? (cadre_rect){} : area;
}

static void copy_numbers(cadre_view_job *job, cadre_rect area) {
    const cadre_rect viewport = job->view.viewport;
    const WGPUTexelCopyTextureInfo from = {
        .texture = job->canvas->color.texture,
        .origin = {(uint32_t)(area.x - viewport.x), (uint32_t)(area.y - viewport.y), 0}};
    const WGPUTexelCopyTextureInfo to = {.texture = job->view.target->color.texture,
                                         .origin = {(uint32_t)area.x, (uint32_t)area.y, 0}};
    wgpuCommandEncoderCopyTextureToTexture(cadre_recording_encoder(&job->recording), &from, &to,
                                           &(WGPUExtent3D){area.width, area.height, 1});
}

// Draws `list`, which may be NULL, over the target or over black.
static cadre_status draw_into_target(cadre_view_job *job, const cadre_draw_list *list, bool clear) {
    const cadre_target *target = job->view.target;
    return cadre_recording_pass(&job->recording, &(cadre_render_pass){.color = target->view,
                                                                      .clear_color = clear,
                                                                      .clear_value.a = 1,
                                                                      .width = target->width,
                                                                      .height = target->height,
                                                                      .lists = &list,
                                                                      .list_count = list ? 1 : 0});
}

static cadre_status write_color(cadre_view_job *job, cadre_rect area) {
    const cadre_target *target = job->view.target;
    const bool covers_all = area.width == target->width && area.height == target->height;
    const bool is_blank = cadre_target_is_blank(target);
    if (job->flags & CADRE_FLAG(BLOOM)) CADRE_TRY(cadre_blur_glow(job));
    WGPUTextureView picture = job->canvas->color.view;
    uint64_t flags = job->flags & OUTPUT_FLAGS;
    if (job->view.effect_count) {
        CADRE_TRY(cadre_effects_run(job, flags, &picture));
        flags = CADRE_FLAG(DEVELOPED);
    }
    const cadre_binding bindings[] = {
        cadre_view_binding(job),
        {"picture", .texture = picture},
        {"destination", .texture = target->storage_view},
        {"glow", .texture = job->canvas->blur_up.slices[0]},
        {"linear_sampler", .sampler = job->renderer->shared->linear_sampler}};
    const char *file = "render/post/output.wgsl";

    if (target->storage_view) {
        if (is_blank && !covers_all) CADRE_TRY(draw_into_target(job, nullptr, true));
        return cadre_recording_dispatch(
            &job->recording, &(cadre_dispatch){file, "store", flags | CADRE_FLAG(STORAGE_TARGET),
                                               CADRE_BINDINGS(bindings),
                                               .x = cadre_divide_up(job->view.viewport.width, 16),
                                               .y = cadre_divide_up(job->view.viewport.height, 8)});
    }
    const cadre_shader_variant shader = cadre_render_shader(file, flags);
    cadre_draw_list *list = job->renderer->passing_list;
    cadre_draw_entry entry;
    CADRE_TRY(cadre_prepare_draw(job->context, &shader,
                                 &(cadre_pipeline_desc){.format.color = target->format}, bindings,
                                 CADRE_COUNT_OF(bindings), &entry));
    entry.draw.range.count = 3;
    entry.draw.scissor = &area;
    cadre_draw_list_clear(list);
    CADRE_TRY(cadre_draw_list_add(list, &entry.draw));
    return draw_into_target(job, list, is_blank || covers_all);
}

cadre_status cadre_output_write(cadre_view_job *job) {
    cadre_recording_stage(&job->recording, CADRE_STAGE_POST);
    if (job->view.output == CADRE_OUTPUT_COLOR) {
        CADRE_TRY(write_color(job, cadre_output_area(job)));
    } else {
        copy_numbers(job, cadre_output_area(job));
    }
    job->view.target->drawn_in_frame = job->frame;
    return CADRE_OK;
}
