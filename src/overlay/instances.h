// Turns arrays of quads and of segments into entries of a draw list, one instance for each.
#ifndef CADRE_OVERLAY_INSTANCES_H
#define CADRE_OVERLAY_INSTANCES_H

#include "gpu/target.h"
#include "overlay/overlay.h"

typedef struct cadre_overlay_uniforms { // Mirrors Canvas in canvas.wgsl.
    cadre_mat4 clip_from_relative;
    cadre_vec3 eye;
    float padding;
    cadre_vec2 origin, size, target_size, depth_bias;
} cadre_overlay_uniforms;

static_assert(offsetof(cadre_overlay_uniforms, origin) == 80, "must match canvas.wgsl");
static_assert(sizeof(cadre_overlay_uniforms) == 112, "must match canvas.wgsl");

// What the entries of one list have in common.
typedef struct cadre_overlay_pass {
    cadre_overlay *overlay;
    cadre_target *target;
    WGPUBuffer uniforms;
    cadre_draw_list *list;
} cadre_overlay_pass;

// Uploads what the mirror lacks of `items`, at this point of the frame.
cadre_status cadre_mirror_update(cadre_mirror *mirror, cadre_context *context, const void *items,
                                 size_t bytes);

// These need the mirror, and quads the atlas too, to be up to date. Pointers but `pass` may be
// NULL.
cadre_status cadre_list_lines(const cadre_overlay_pass *pass, WGPUBuffer segments, size_t count,
                              const cadre_rect *scissor, const cadre_gpu_texture *scene_depth);
cadre_status cadre_list_labels(const cadre_overlay_pass *pass, const cadre_rect *scissor);
cadre_status cadre_list_quads(const cadre_overlay_pass *pass, size_t first, size_t count,
                              const cadre_rect *scissor, const cadre_image_source *source);

#endif
