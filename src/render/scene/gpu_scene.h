// The copy of a scene that lives on the GPU.
#ifndef CADRE_RENDER_SCENE_GPU_SCENE_H
#define CADRE_RENDER_SCENE_GPU_SCENE_H

#include "render/scene/draw_table.h"
#include "render/scene/matrices.h"
#include "render/scene/posing.h"
#include "render/scene/sorted.h"

typedef struct cadre_gpu_scene {
    cadre_scene *scene;
    cadre_draw_table table;

    // Transform.
    cadre_gpu_column positions, rotations, scales, parents;
    // Matrix.
    cadre_matrices matrices;
    // Bounds, and what they belong to. The Indirect buffers are a view's: see cull.h.
    cadre_gpu_column bounds, levels, slots, members, paints;

    // Kept only once something has needed them.
    cadre_gpu_column generations;
    cadre_gpu_array edges;

    cadre_posing posing;
    cadre_gpu_array extent;
    cadre_sorted_objects sorted;
    cadre_world_cache world; // Scratch, for what the CPU has to place itself.

    // Moves on whenever the place or the shape of anything drawn may have changed.
    uint64_t version;
    uint64_t extent_version; // The `version` that `extent` was measured at.
    // The counts of the same names in the context, the material table and the store, at the last
    // sync.
    uint64_t encoders_lost, rekinded, mesh_changes;
    uint64_t serial;        // No other copy made in this context has the same.
    uint64_t paint_version; // Moves on when an entity's colour, a material or a texture changes.
    uint64_t materials_version;
    cadre_bitset unrequested; // The draws whose detail levels have yet to be asked for.
    bool has_edges;
    bool is_simulated; // A shader has written transforms that the CPU does not know.
} cadre_gpu_scene;

// Records what brings the copy up to date, and returns it, or NULL on failure. Its matrices are
// relative to an origin near `camera`.
cadre_gpu_scene *cadre_gpu_scene_sync(cadre_recording *recording, cadre_scene *scene,
                                      cadre_vec3 camera);

// Fills `generations`, which every later sync then keeps up to date.
cadre_status cadre_gpu_scene_keep_generations(cadre_recording *recording, cadre_gpu_scene *gpu);

// Fills `edges`, a line list in which a level's indices begin at twice its `first_index`.
cadre_status cadre_gpu_scene_find_edges(cadre_recording *recording, cadre_gpu_scene *gpu);

// Brings `extent` up to date.
cadre_status cadre_gpu_scene_measure(cadre_recording *recording, cadre_gpu_scene *gpu);

// Asks for the detail levels of the meshes that are drawn.
void cadre_gpu_scene_request_levels(cadre_gpu_scene *gpu);

// The size of its buffers.
uint64_t cadre_gpu_scene_bytes(const cadre_gpu_scene *gpu);

#endif
