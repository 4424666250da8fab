// Skinning and morphing on the GPU. See posing.wgsl.
#ifndef CADRE_RENDER_SCENE_POSING_H
#define CADRE_RENDER_SCENE_POSING_H

#include "assets/geometry.h"
#include "render/gpu_array.h"

typedef struct cadre_gpu_scene cadre_gpu_scene;

typedef struct cadre_posing {
    bool is_stale; // A posed draw came, went or was laid out anew, which resets its bounds.
    uint64_t poses_version, weights_version;
    // A stream that grows is copied ahead of the frame's commands, and so without this frame's
    // poses.
    uint64_t stream_sizes[CADRE_STREAM_COUNT];

    CADRE_ARRAY(struct pose_job) jobs;
    CADRE_ARRAY(struct pose_joint) joints;
    CADRE_ARRAY(float) weights;
    uint32_t group_count;
    cadre_gpu_array counts_buffer, jobs_buffer, joints_buffer, weights_buffer, palette;
} cadre_posing;

// Poses every posed entity again if any may have changed. `moved` says whether matrices have.
cadre_status cadre_posing_update(cadre_recording *recording, cadre_gpu_scene *gpu, bool moved);

void cadre_posing_free(cadre_posing *posing);

#endif
