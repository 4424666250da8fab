// World matrices, worked out on the GPU. See matrices.wgsl.
#ifndef CADRE_RENDER_SCENE_MATRICES_H
#define CADRE_RENDER_SCENE_MATRICES_H

#include "render/gpu_array.h"
#include "scene/scene.h"

typedef struct cadre_gpu_scene cadre_gpu_scene;

enum { CADRE_MATRIX_SIZE = 48 };

typedef struct cadre_matrices {
    cadre_gpu_array world, job;
    cadre_gpu_array partial, rest[2]; // Only for deep hierarchies.
    // Taken off every root, so that parts of a model keep their places to a fraction of a
    // millimetre however far the world reaches.
    cadre_vec3 origin;
    uint64_t flags;       // For every shader that reads `world`.
    cadre_range uploaded; // The entities that `job` names; empty if it names another origin.
    bool all_moved;       // On the GPU, where the scene's sets of changes do not see it.
} cadre_matrices;

// Chooses the origin, and returns the entities whose matrices may be out of date. Call it before
// the scene's changes are taken.
cadre_range cadre_matrices_plan(cadre_matrices *matrices, const cadre_scene *scene,
                                cadre_vec3 camera);

cadre_status cadre_matrices_update(cadre_recording *recording, cadre_gpu_scene *gpu,
                                   cadre_range entities);

void cadre_matrices_free(cadre_matrices *matrices);

#endif
