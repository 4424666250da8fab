// Culls and sorts, on the CPU, the objects that have to be drawn from far to near.
#ifndef CADRE_RENDER_SCENE_SORTED_H
#define CADRE_RENDER_SCENE_SORTED_H

#include "base/memory.h"
#include "base/sort.h"
#include "render/uniforms.h"

typedef struct cadre_gpu_scene cadre_gpu_scene;

typedef struct cadre_sorted_object {
    uint32_t entity; // With its layers in the top byte.
    uint32_t draw : 31, mirrored : 1;
} cadre_sorted_object;

typedef struct cadre_visible_object {
    cadre_sorted_object object;
    float depth, radius; // Of its sphere.
} cadre_visible_object;

typedef struct cadre_sorted_objects {
    bool takes_all;   // Also the opaque ones, for a scene that the GPU is not asked to cull.
    uint64_t version; // Of the GPU scene, when the next two were filled.
    CADRE_ARRAY(cadre_sorted_object) objects;
    CADRE_ARRAY(struct sphere_block) spheres; // In the world.

    CADRE_ARRAY(cadre_visible_object) visible;
    CADRE_ARRAY(cadre_sort_item) scratch;
    const cadre_sort_item *order; // The values index `visible`. Ties keep the order of `objects`.
} cadre_sorted_objects;

// Fills `visible` and `order` for a view whose camera is at `eye` in the world.
cadre_status cadre_sort_objects(cadre_gpu_scene *gpu, const cadre_view_uniforms *view,
                                cadre_vec3 eye);

void cadre_sorted_objects_free(cadre_sorted_objects *sorted);

#endif
