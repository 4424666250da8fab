#include "render/light/shadows.h"

#include "render/light/lamp_shadows.h"
#include "render/renderer.h"

cadre_status cadre_shadows_plan(cadre_view_job *job) {
    const cadre_view *view = &job->view;
    if (view->lighting.no_shadows || job->gpu->table.caster_count == 0 || job->is_single_object) {
        job->flags &= ~CADRE_FLAG(SUN_SHADOW);
        return CADRE_OK;
    }
    uint32_t side = view->lighting.shadow_size;
    if (side == 0)
        side = CADRE_MAX(view->viewport.width, view->viewport.height) > 1024 ? 2048 : 1024;
    job->uniforms.shadow_size = (float)side;
    if (job->flags & CADRE_FLAG(SUN_SHADOW)) CADRE_TRY(cadre_cascades_plan(job, side));
    return cadre_lamp_shadows_plan(job, side);
}

cadre_status cadre_shadows_draw(cadre_view_job *job) {
    cadre_recording_stage(&job->recording, CADRE_STAGE_SHADOWS);
    if (job->flags & CADRE_FLAG(SUN_SHADOW)) CADRE_TRY(cadre_cascades_draw(job));
    return cadre_lamp_shadows_draw(job);
}
