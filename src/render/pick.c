// A pick is a picture of one pixel. Its frustum is as narrow, so culling leaves little to draw.
#include "render/post/output.h"
#include "render/renderer.h"

typedef struct pending_pick {
    cadre_pick_fn *receive;
    void *user;
    cadre_vec3 start, direction; // The pixel's ray: at a depth of 0, and for each metre of depth.
} pending_pick;

// The pixel is as pick() in data.wgsl writes it.
static void deliver(cadre_status status, const cadre_image *image, void *user) {
    const pending_pick pending = *(pending_pick *)user;
    free(user);
    cadre_pick pick = {};
    const float *pixel = image ? image->pixels : nullptr;
    if (pixel && pixel[0] > 0) {
        pick.entity =
            (cadre_entity){(uint32_t)pixel[0] - 1, (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2]};
        pick.depth = pixel[3];
        pick.point = cadre_vec3_add(pending.start, cadre_vec3_scale(pending.direction, pick.depth));
    }
    pending.receive(status, pixel ? &pick : nullptr, pending.user);
}

// Makes the pixel at `center`, from -1 to 1 across the viewport, fill the picture.
static void narrow(cadre_view_job *job, cadre_vec2 center) {
    cadre_view_uniforms *u = &job->uniforms;
    for (float *column = u->eyes[0].clip_from_relative.m;
         column < u->eyes[0].clip_from_relative.m + 16; column += 4) {
        column[0] = (column[0] - center.x * column[3]) * u->size.x;
        column[1] = (column[1] - center.y * column[3]) * u->size.y;
    }
    u->size = (cadre_vec2){1, 1};
    job->picture = CADRE_PICTURE_PICK;
    job->view.viewport = (cadre_rect){0, 0, 1, 1};
    job->view.target = job->renderer->pick_target;
    job->view.output = CADRE_OUTPUT_NORMALS; // Which has the same format.
    job->view.disabled_optimizations =
        CADRE_OPTIMIZATION_DETAIL_LEVELS | CADRE_OPTIMIZATION_OCCLUSION_CULLING;
    job->view.look = (cadre_look){};
    job->format.color = job->view.target->format;
    job->format.sample_count = 1;
    job->flags = 0;
}

static cadre_status draw_pixel(cadre_view_job *job, cadre_scene *scene, int32_t x, int32_t y,
                               pending_pick *pending) {
    const cadre_view_uniforms *u = &job->uniforms;
    const cadre_rect viewport = job->view.viewport;
    const cadre_rect area = cadre_output_area(job);
    cadre_vec2 center = {(float)(((double)x - viewport.x + 0.5) * 2 / u->size.x - 1),
                         (float)(1 - ((double)y - viewport.y + 0.5) * 2 / u->size.y)};
    if (x < area.x || y < area.y || (uint32_t)(x - area.x) >= area.width ||
        (uint32_t)(y - area.y) >= area.height) {
        job->uniforms.eyes[0].layers = 0;
        center = (cadre_vec2){};
    }
    const cadre_vec3 aside = cadre_vec3_add(cadre_vec3_scale(u->right, center.x * u->half_width),
                                            cadre_vec3_scale(u->up, center.y * u->half_height));
    pending->start =
        cadre_vec3_add(job->view.camera.position, cadre_vec3_scale(aside, 1 - u->perspective));
    pending->direction = cadre_vec3_add(u->forward, cadre_vec3_scale(aside, u->perspective));
    narrow(job, center);
    CADRE_TRY(cadre_view_job_draw(job, scene, &job->renderer->pick_canvases));
    return cadre_output_write(job);
}

cadre_status cadre_renderer_pick(cadre_renderer *renderer, cadre_frame frame,
                                 const cadre_view *view, cadre_scene *scene, int32_t x, int32_t y,
                                 cadre_pick_fn *receive, void *user) {
    CADRE_REQUIRE(renderer);
    CADRE_REQUIRE(view);
    CADRE_REQUIRE(scene);
    CADRE_REQUIRE(receive);
    CADRE_TRY(cadre_renderer_check(renderer->context, frame, scene, __func__));
    cadre_view_job job;
    CADRE_TRY(cadre_view_job_start(&job, renderer, frame, view));
    CADRE_TRY(cadre_gpu_run_deferred(job.context));
    if (!renderer->pick_target) {
        const cadre_target_desc desc = {1, 1, .format = CADRE_PIXEL_RGBA32F};
        renderer->pick_target = cadre_target_create(job.context, &desc);
        if (!renderer->pick_target) return cadre_failure();
    }
    pending_pick *pending = cadre_alloc(1, sizeof *pending);
    if (!pending) return CADRE_ERROR_OUT_OF_MEMORY;
    *pending = (pending_pick){receive, .user = user};
    cadre_status status = draw_pixel(&job, scene, x, y, pending);
    cadre_recording_flush(&job.recording);
    if (status == CADRE_OK)
        status = cadre_frame_read(frame, renderer->pick_target, deliver, pending);
    if (status != CADRE_OK) free(pending);
    return status;
}
