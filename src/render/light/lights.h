// Chooses a view's sun and the lamps that can reach what it sees.
#ifndef CADRE_RENDER_LIGHT_LIGHTS_H
#define CADRE_RENDER_LIGHT_LIGHTS_H

#include "base/sort.h"
#include "render/light/cascades.h"

typedef struct cadre_gpu_light { // Mirrors Light in lights.wgsl.
    cadre_vec3 position;
    float range;
    cadre_vec3 color;
    float cone_scale;
    cadre_vec3 direction;
    float cone_offset;
    uint32_t first_face, face_count;
    float outer_angle; // The last two lie in what is padding to the shader.
    uint32_t caster;   // Its entity if it casts shadows, or CADRE_NONE.
} cadre_gpu_light;

typedef struct cadre_lights {
    CADRE_ARRAY(cadre_gpu_light) visible;
    CADRE_ARRAY(cadre_sort_item) order; // Scratch.
    cadre_gpu_array buffer, clusters;
    uint32_t face_count; // Of all lamps' shadow maps.
    cadre_shadow_memory lamp_memory;
    cadre_cascades cascades;
} cadre_lights;

// Fills `visible`, and sets the uniforms and the flags of the sun and the lamps.
cadre_status cadre_lights_plan(cadre_view_job *job);

cadre_status cadre_lights_upload(cadre_view_job *job);
cadre_status cadre_lights_cluster(cadre_view_job *job);

void cadre_lights_free(cadre_lights *lights);

#endif
