// What all the renderers and scenes of a context share.
#ifndef CADRE_RENDER_SHARED_H
#define CADRE_RENDER_SHARED_H

#include "render/shading/material_table.h"

typedef struct cadre_render_shared {
    cadre_material_table materials;
    uint64_t scenes_made;
    cadre_gpu_texture brdf_table;
    WGPUSampler linear_sampler, panorama_sampler, shadow_sampler;
} cadre_render_shared;

// Made on first use. Returns NULL on failure.
cadre_render_shared *cadre_render_shared_of(cadre_context *context);

#endif
