// Lets the objects of cadre_renderer_draw() join the picture that is on a canvas already.
#ifndef CADRE_RENDER_JOINING_H
#define CADRE_RENDER_JOINING_H

#include "render/job.h"
#include "render/recording.h"

// What has to be known of the renderer's last job, beyond the job itself.
typedef struct cadre_joining {
    bool is_open;           // Whether its canvas holds a colour picture of this frame.
    uint64_t encoders_lost; // The context's count when it began.
    // Held, which tells its target from a later one at the same address. NULL for one that is
    // presented, as that lasts out the frame.
    WGPUTextureView target_view;
    CADRE_ARRAY(cadre_effect) effects; // With their shaders held, until the picture is developed.
} cadre_joining;

// Has a single object's job carry on from the last one if it can, and otherwise finishes that one.
// The caller then makes `job` the renderer's last.
cadre_status cadre_joining_start(cadre_view_job *job);

void cadre_joining_free(cadre_joining *joining);

#endif
