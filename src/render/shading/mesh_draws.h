// Turns batches into entries of draw lists.
#ifndef CADRE_RENDER_SHADING_MESH_DRAWS_H
#define CADRE_RENDER_SHADING_MESH_DRAWS_H

#include "render/cull/cull.h"
#include "render/shading/mesh_shaders.h"

typedef struct cadre_mesh_pass {
    cadre_mesh_purpose purpose;
    uint32_t eye;
    WGPUBuffer instances;
} cadre_mesh_pass;

// Fills in all of `entry` but its range and its order.
cadre_status cadre_batch_entry(const cadre_view_job *job, const cadre_mesh_pass *pass,
                               const cadre_batch *batch, bool mirrored, cadre_draw_entry *entry);

// Replaces the entries of `list` with a multi-draw for each batch, of what `set` holds for its
// `index`th eye, which is `eye` of the view.
cadre_status cadre_list_culled(const cadre_view_job *job, cadre_mesh_purpose purpose,
                               const cadre_cull_set *set, uint32_t index, uint32_t eye,
                               cadre_draw_list *list);

#endif
