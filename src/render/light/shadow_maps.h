// Draws layers of shadow maps, and remembers what they hold so that still ones are drawn once.
#ifndef CADRE_RENDER_LIGHT_SHADOW_MAPS_H
#define CADRE_RENDER_LIGHT_SHADOW_MAPS_H

#include "render/canvas.h"
#include "render/job.h"

// All that a map depends on, apart from its eye.
typedef struct cadre_caster_state {
    uint64_t scene, version, paint_version;
    uint32_t layers, disabled_optimizations;
} cadre_caster_state;

// Of the maps that were drawn last. Zeroed, it remembers nothing.
typedef struct cadre_shadow_memory {
    WGPUTexture texture; // Not held.
    cadre_caster_state casters;
    cadre_eye eyes[CADRE_MAX_LAMP_FACES]; // By layer; zeroed where it has yet to be drawn.
} cadre_shadow_memory;

typedef struct cadre_shadow_maps {
    cadre_sliced_texture *texture;
    cadre_shadow_memory *memory;
    uint32_t first_eye, count;
} cadre_shadow_maps;

// Gives the texture at least `count` layers, and forgets them if the casters have changed.
cadre_status cadre_shadow_maps_prepare(cadre_view_job *job, const cadre_shadow_maps *maps,
                                       uint32_t side);

// A bit for each layer whose eye is not the one that it was drawn from.
uint64_t cadre_shadow_maps_stale(const cadre_view_job *job, const cadre_shadow_maps *maps);

// Draws the layers that have a bit in `layers`. If `gpu_decides`, those whose eyes the GPU has
// given no entity layers are left as they are.
cadre_status cadre_shadow_maps_draw(cadre_view_job *job, const cadre_shadow_maps *maps,
                                    uint64_t layers, bool gpu_decides);

bool cadre_eyes_are_equal(const cadre_eye *a, const cadre_eye *b);

#endif
