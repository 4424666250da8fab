// From an affine matrix to positions, rotations and scales.
#ifndef CADRE_GLTF_DECOMPOSE_H
#define CADRE_GLTF_DECOMPOSE_H

#include <cadre/math.h>

// Scales, then rotates, then moves.
typedef struct cadre_transform {
    cadre_vec3 position;
    cadre_quat rotation;
    cadre_vec3 scale;
} cadre_transform;

// Gives literal transforms with `matrix` = `outer` * `inner`, for mirrored and singular matrices
// too. Returns whether there is shear; without it `inner` changes nothing.
bool cadre_gltf_decompose(const cadre_mat4 *matrix, cadre_transform *outer, cadre_transform *inner);

#endif
