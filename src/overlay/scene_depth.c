#include "overlay/scene_depth.h"

#include "base/rect.h"
#include "render/renderer.h"

static bool same_place(const cadre_view *a, const cadre_view *b) {
    const cadre_vec3 p = a->camera.position;
    const cadre_vec3 q = b->camera.position;
    return a->target == b->target && p.x == q.x && p.y == q.y && p.z == q.z &&
           cadre_same_rect(&a->viewport, &b->viewport);
}

cadre_status cadre_scene_depth(const cadre_renderer *renderer, cadre_frame frame,
                               const cadre_view *view, const cadre_gpu_texture **depth) {
    *depth = nullptr;
    if (!renderer) return CADRE_OK;
    if (renderer->context != frame.context) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "cadre_overlay_draw_world: the renderer belongs to another context");
    }
    const cadre_view_job *job = &renderer->job;
    if (job->frame != frame.number) return CADRE_OK;
    if (!same_place(&job->view, view)) {
        return CADRE_FAIL(
            CADRE_ERROR_OUT_OF_ORDER,
            "cadre_overlay_draw_world: the renderer has drawn another view last; call "
            "this after each cadre_renderer_draw_scene(), or give a NULL renderer");
    }
    if (job->depth_drawn) *depth = &job->canvas->depth;
    return CADRE_OK;
}
