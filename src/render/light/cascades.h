// The shadow maps of directional lights. A small scene that is seen as a whole takes one map, which
// the CPU fits; any other takes cascades, which cascades.wgsl fits.
#ifndef CADRE_RENDER_LIGHT_CASCADES_H
#define CADRE_RENDER_LIGHT_CASCADES_H

#include "render/light/shadow_maps.h"

typedef struct cadre_cascades {
    uint32_t sun_count; // Those that cast shadows in this view.
    cadre_shadow_memory memory;

    // The box round the casters, relative to the scene's origin; empty if the CPU has not measured.
    cadre_box box;
    uint64_t box_scene, box_version;
    uint32_t box_layers;

    // What the GPU last fitted, and for which view.
    cadre_gpu_array fits;
    cadre_eye camera;
    float shadow_distance;
    uint32_t fitted_suns;
} cadre_cascades;

cadre_status cadre_cascades_plan(cadre_view_job *job, uint32_t side);
cadre_status cadre_cascades_draw(cadre_view_job *job);

#endif
