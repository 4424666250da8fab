// Lists the objects that the CPU has sorted, an entry each. Their instances lie in that order too,
// so the recorder merges each run of like objects into one draw.
#ifndef CADRE_RENDER_SHADING_SORTED_DRAWS_H
#define CADRE_RENDER_SHADING_SORTED_DRAWS_H

#include "render/gpu_array.h"
#include "render/job.h"

typedef struct cadre_sorted_draws {
    cadre_gpu_array instances;
    CADRE_ARRAY(uint32_t) staged_instances;
    CADRE_ARRAY(cadre_draw_entry) entries; // For each batch, plain and mirrored; filled when met.
    uint32_t object_count;
    uint64_t triangle_count;
    float glass_front; // The least depth that any glass reaches.
} cadre_sorted_draws;

// Fills the renderer's lists of blended objects and of glass, and uploads their instances.
cadre_status cadre_list_sorted(cadre_view_job *job);

void cadre_sorted_draws_free(cadre_sorted_draws *draws);

#endif
