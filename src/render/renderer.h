// The renderer's state, and that of the one view that it is drawing.
#ifndef CADRE_RENDER_RENDERER_H
#define CADRE_RENDER_RENDERER_H

#include "render/canvas.h"
#include "render/cull/cull.h"
#include "render/cull/occlusion.h"
#include "render/joining.h"
#include "render/light/lights.h"
#include "render/report.h"
#include "render/scene/gpu_scene.h"
#include "render/shading/sorted_draws.h"
#include "render/shared.h"

// What a job draws: a view's `output` and `display` as one choice, or the pixel of a pick.
typedef enum cadre_picture_kind {
    CADRE_PICTURE_SHADED,
    CADRE_PICTURE_SHOWN_NORMALS,
    CADRE_PICTURE_WIREFRAME,
    CADRE_PICTURE_DEPTH,
    CADRE_PICTURE_NORMALS,
    CADRE_PICTURE_IDS,
    CADRE_PICTURE_PICK,
} cadre_picture_kind;

struct cadre_view_job {
    cadre_renderer *renderer;
    cadre_context *context;
    cadre_recording recording;
    uint64_t frame;
    cadre_view view; // Its camera resolved, and its target and viewport filled in.
    cadre_picture_kind picture;
    cadre_pass_format format;
    uint64_t flags;
    cadre_view_uniforms uniforms;
    cadre_canvas *canvas;
    cadre_gpu_scene *gpu;
    WGPUTextureView environment; // The filtered cube, if there is one.

    bool is_single_object;         // From cadre_renderer_draw().
    bool color_drawn, depth_drawn; // Whether the canvas holds this picture's yet.
    uint32_t occlusion_index;      // In the renderer's `occlusions`, or CADRE_NONE if not in use.
    bool culled;                   // Whether the GPU chose any of the draws.
};

struct cadre_renderer {
    cadre_context *context;
    cadre_render_shared *shared;
    cadre_view_job job; // The view drawn last.
    cadre_joining joining;
    uint64_t frame; // The one that `stats` and `view_count` are of.
    uint32_t view_count;
    cadre_renderer_stats stats;

    // Each view overwrites these in its turn.
    WGPUBuffer uniforms;
    cadre_cull_set early, late, casters;
    cadre_lights lights;
    cadre_sorted_draws sorted;
    cadre_draw_list *lists[CADRE_SCENE_LIST_COUNT];
    cadre_draw_list *passing_list; // For draws that are recorded at once.
    CADRE_ARRAY(const cadre_draw_list *) pass_lists;
    CADRE_ARRAY(cadre_draw_list *) split_lists;

    cadre_canvases canvases;
    CADRE_ARRAY(cadre_occlusion) occlusions; // For the first view of a frame, the second and so on.
    bool always_occlusion;                   // Even where it does not pay, for tests.
    cadre_reports reports;
    cadre_gpu_array effect_parameters;
    cadre_target *pick_target;
    cadre_canvases pick_canvases; // Apart, so that a pick leaves the last view's depth as it is.
    cadre_environment *studio;
    cadre_scene *single_scene; // Holds the object of cadre_renderer_draw().
};

// The binding of the view's uniforms, and of `count` of its eyes.
static inline cadre_binding cadre_view_binding(const cadre_view_job *job) {
    return (cadre_binding){"view", .buffer = job->renderer->uniforms,
                           .size = sizeof(cadre_view_uniforms)};
}

static inline cadre_binding cadre_eye_binding(const cadre_view_job *job, const char *name,
                                              uint32_t first, uint32_t count) {
    return (cadre_binding){name, .buffer = job->renderer->uniforms,
                           .offset = cadre_eye_offset(first), .size = count * sizeof(cadre_eye)};
}

// Checks the arguments that all calls on a scene share.
cadre_status cadre_renderer_check(const cadre_context *context, cadre_frame frame,
                                  const cadre_scene *scene, const char *caller);

cadre_status cadre_view_check(cadre_context *context, const cadre_view *view);

// Checks `view` and starts the job for it: everything that needs no scene.
cadre_status cadre_view_job_start(cadre_view_job *job, cadre_renderer *renderer, cadre_frame frame,
                                  const cadre_view *view);

// Records everything up to the picture, on one of `canvases`.
cadre_status cadre_view_job_draw(cadre_view_job *job, cadre_scene *scene, cadre_canvases *canvases);

#endif
