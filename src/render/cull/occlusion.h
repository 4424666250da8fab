// Two-phase occlusion culling, and the choice of when it is worth its cost. See classify.wgsl.
#ifndef CADRE_RENDER_CULL_OCCLUSION_H
#define CADRE_RENDER_CULL_OCCLUSION_H

#include "render/gpu_array.h"
#include "render/job.h"

// What one view carries from frame to frame. It only steers the work: no picture depends on it.
typedef struct cadre_occlusion {
    cadre_gpu_array history; // A bit for each member: whether it was visible.
    uint64_t paused_until;   // A frame number.
    uint64_t frames_run;     // Since the last pause.
} cadre_occlusion;

// What is needed to tell, once the GPU's counts are in, whether the test paid.
typedef struct cadre_occlusion_trial {
    uint32_t index;         // Of the view's cadre_occlusion; CADRE_NONE for no trial.
    float cost;             // In triangles.
    float object_triangles; // What a hidden object would have had, at a guess.
} cadre_occlusion_trial;

// Decides whether the job uses occlusion culling, and if so readies it.
cadre_status cadre_occlusion_plan(cadre_view_job *job);

// Builds the pyramid from the canvas's depth and culls into the renderer's `late`.
cadre_status cadre_occlusion_retest(cadre_view_job *job);

cadre_occlusion_trial cadre_occlusion_trial_of(const cadre_view_job *job);

// Pauses a view's occlusion culling if it saved less than it cost.
void cadre_occlusion_judge(cadre_renderer *renderer, cadre_occlusion_trial trial, uint32_t hidden,
                           uint64_t objects_drawn, uint64_t triangles_drawn);

#endif
