// Culling on the GPU, into the Indirect buffers. See lanes.wgsl.
#ifndef CADRE_RENDER_CULL_CULL_H
#define CADRE_RENDER_CULL_CULL_H

#include "render/gpu_array.h"
#include "render/job.h"

enum { CADRE_MAX_CULL_EYES = 4, CADRE_ARGUMENTS_SIZE = 20 };

typedef struct cadre_cull_counts { // The start of `totals`.
    uint32_t objects, hidden;
    uint64_t triangles;
} cadre_cull_counts;

typedef struct cadre_cull_set {
    cadre_gpu_array masks, counts, totals;
    cadre_gpu_array instances;
    cadre_gpu_array arguments; // By eye, then plain and mirrored, then slot.
} cadre_cull_set;

// Sets the uniforms that say how the scene is laid out in lanes.
void cadre_cull_plan(cadre_view_job *job);

// How many eyes fit in one set.
uint32_t cadre_cull_eye_limit(const cadre_view_job *job);

// Sizes and resets a set. It is apart from the run so that runs can share a compute pass.
cadre_status cadre_cull_reset(cadre_view_job *job, cadre_cull_set *set, uint32_t eye_count);

// `flags` are those of classify.wgsl.
cadre_status cadre_cull_run(cadre_view_job *job, const cadre_cull_set *set, uint32_t first_eye,
                            uint32_t eye_count, uint64_t flags);

uint64_t cadre_cull_set_bytes(const cadre_cull_set *set);
void cadre_cull_set_release(cadre_cull_set *set);

#endif
