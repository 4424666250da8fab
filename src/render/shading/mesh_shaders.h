// Chooses the shader that draws a batch, with no flag that would make no difference to it.
#ifndef CADRE_RENDER_SHADING_MESH_SHADERS_H
#define CADRE_RENDER_SHADING_MESH_SHADERS_H

#include "render/job.h"
#include "render/scene/batches.h"

typedef enum cadre_mesh_purpose {
    CADRE_FOR_PICTURE, // Whatever the view's `output` is.
    CADRE_FOR_DEPTH,
    CADRE_FOR_SUN_SHADOW,
    CADRE_FOR_LAMP_SHADOW,
} cadre_mesh_purpose;

// Whether the batch's objects are drawn twice, back then front, so that they blend over themselves.
bool cadre_batch_has_sides_in_turn(const cadre_batch *batch);

// Also sets what goes with the shader in `state`: its entry point, its format and its blending.
cadre_shader_variant cadre_mesh_shader(const cadre_view_job *job, cadre_mesh_purpose purpose,
                                       const cadre_batch *batch, cadre_pipeline_desc *state);

#endif
