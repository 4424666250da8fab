// Records an overlay into a frame: uploads, then a draw list, then one pass on the target.
#include "base/rect.h"
#include "gpu/frame.h"
#include "overlay/instances.h"
#include "overlay/scene_depth.h"
#include "scene/camera.h"

#define UPDATE_MIRROR(overlay, mirror, array)                                                      \
    cadre_mirror_update(&(overlay)->mirror, (overlay)->context, (overlay)->array.items,            \
                        (overlay)->array.count * sizeof *(overlay)->array.items)

static cadre_status check_target(const cadre_target *target, const char *caller) {
    if (target->pixel_format == CADRE_PIXEL_RGBA8) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                      "%s: the target must be RGBA8, as the others cannot be blended into", caller);
}

static cadre_status upload_uniforms(cadre_overlay_pass *pass, WGPUBuffer *buffer,
                                    cadre_overlay_uniforms uniforms) {
    cadre_context *context = pass->overlay->context;
    if (!*buffer) {
        *buffer = cadre_gpu_buffer_create(context, "the overlay's uniforms",
                                          WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                          sizeof uniforms);
    }
    if (!*buffer) return cadre_failure();
    pass->uniforms = *buffer;
    uniforms.target_size = (cadre_vec2){(float)pass->target->width, (float)pass->target->height};
    return cadre_gpu_upload(context, *buffer, 0, &uniforms, sizeof uniforms);
}

static cadre_status record(const cadre_overlay_pass *pass, cadre_frame frame) {
    const cadre_draw_list *list = pass->list;
    CADRE_TRY(cadre_frame_begin_pass(frame, &(cadre_pass_desc){.target = pass->target}, nullptr));
    const cadre_status status = cadre_frame_record(frame, &list, 1);
    CADRE_TRY(cadre_frame_end_pass(frame));
    return status;
}

// Lines are tested as if half a pixel's width nearer, so that rounding never hides one that lies on
// a surface. This is that as a factor and a term for their depth.
static cadre_vec2 depth_bias(const cadre_camera *camera, float height) {
    const float range = camera->far_plane - camera->near_plane;
    if (camera->ortho_height > 0)
        return (cadre_vec2){1, camera->ortho_height / 2 / height / range + 2e-7f};
    const float share = tanf(camera->fov / 2) / height;
    return (cadre_vec2){1 + share, range > 0 ? share * camera->near_plane / range : 0};
}

static cadre_overlay_uniforms view_uniforms(const cadre_view *view) {
    const cadre_vec2 size = {(float)view->viewport.width, (float)view->viewport.height};
    return (cadre_overlay_uniforms){
        .clip_from_relative = cadre_camera_clip_from_relative(&view->camera, size.x / size.y),
        .eye = view->camera.position,
        .origin = {(float)view->viewport.x, (float)view->viewport.y},
        .size = size,
        .depth_bias = depth_bias(&view->camera, size.y)};
}

static cadre_status list_world(cadre_overlay_pass *pass, const cadre_view *view,
                               const cadre_gpu_texture *depth) {
    cadre_overlay *overlay = pass->overlay;
    CADRE_TRY(upload_uniforms(pass, &overlay->world_uniforms, view_uniforms(view)));
    CADRE_TRY(UPDATE_MIRROR(overlay, line_mirror, lines));
    CADRE_TRY(UPDATE_MIRROR(overlay, top_line_mirror, top_lines));
    CADRE_TRY(UPDATE_MIRROR(overlay, label_mirror, labels));
    if (overlay->labels.count)
        CADRE_TRY(cadre_atlas_upload(&overlay->glyphs.atlas, overlay->context));
    const cadre_rect *scissor = &view->viewport;
    CADRE_TRY(
        cadre_list_lines(pass, overlay->line_mirror.buffer, overlay->lines.count, scissor, depth));
    CADRE_TRY(cadre_list_lines(pass, overlay->top_line_mirror.buffer, overlay->top_lines.count,
                               scissor, nullptr));
    return cadre_list_labels(pass, scissor);
}

cadre_status cadre_overlay_draw_world(cadre_overlay *overlay, cadre_frame frame,
                                      const cadre_renderer *renderer, const cadre_view *view) {
    CADRE_REQUIRE(overlay);
    CADRE_REQUIRE(view);
    CADRE_TRY(cadre_frame_check(frame, overlay->context, __func__));
    cadre_draw_list_clear(overlay->world_list);
    const size_t count = overlay->lines.count + overlay->top_lines.count + overlay->labels.count;
    if (count == 0 || view->output != CADRE_OUTPUT_COLOR) return CADRE_OK;

    cadre_view full = *view;
    CADRE_TRY(cadre_target_resolve(overlay->context, &full.target, __func__));
    CADRE_TRY(check_target(full.target, __func__));
    CADRE_TRY(cadre_camera_resolve(&view->camera, &full.camera));
    const cadre_rect whole = cadre_target_rect(full.target);
    if (cadre_same_rect(&view->viewport, &(cadre_rect){})) full.viewport = whole;
    if (cadre_rect_is_empty(cadre_rect_clip(full.viewport, whole))) return CADRE_OK;
    const cadre_gpu_texture *depth = nullptr;
    if (overlay->lines.count) CADRE_TRY(cadre_scene_depth(renderer, frame, &full, &depth));

    cadre_overlay_pass pass = {overlay, full.target, .list = overlay->world_list};
    CADRE_TRY(list_world(&pass, &full, depth));
    return record(&pass, frame);
}

static cadre_status list_batch(const cadre_overlay_pass *pass, size_t index) {
    const cadre_overlay *overlay = pass->overlay;
    const cadre_batch *batch = &overlay->batches.items[index];
    const size_t end = index + 1 < overlay->batches.count ? batch[1].first : overlay->quads.count;
    const cadre_edges clip = batch->clip;
    const cadre_rect scissor = {(int32_t)clip.left, (int32_t)clip.top,
                                (uint32_t)(clip.right - clip.left),
                                (uint32_t)(clip.bottom - clip.top)};
    const bool is_clipped = (float)CADRE_MIN(scissor.width, scissor.height) < CADRE_FARTHEST_PIXEL;
    return cadre_list_quads(pass, batch->first, end - batch->first, is_clipped ? &scissor : nullptr,
                            batch->source == CADRE_NONE ? nullptr
                                                        : &overlay->sources.items[batch->source]);
}

cadre_status cadre_overlay_draw_screen(cadre_overlay *overlay, cadre_frame frame,
                                       cadre_target *target) {
    CADRE_REQUIRE(overlay);
    CADRE_TRY(cadre_frame_check(frame, overlay->context, __func__));
    CADRE_TRY(cadre_target_resolve(overlay->context, &target, __func__));
    CADRE_TRY(check_target(target, __func__));
    cadre_draw_list_clear(overlay->screen_list);
    if (overlay->quads.count == 0) return CADRE_OK;

    cadre_overlay_pass pass = {overlay, target, .list = overlay->screen_list};
    CADRE_TRY(upload_uniforms(&pass, &overlay->screen_uniforms, (cadre_overlay_uniforms){}));
    CADRE_TRY(UPDATE_MIRROR(overlay, quad_mirror, quads));
    CADRE_TRY(cadre_atlas_upload(&overlay->glyphs.atlas, overlay->context));
    for (size_t i = 0; i < overlay->batches.count; i++) CADRE_TRY(list_batch(&pass, i));
    return record(&pass, frame);
}
