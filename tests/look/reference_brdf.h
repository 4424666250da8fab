// glTF's material model as its specifications write it, for a surface that faces +Z. Every integral
// is a plain sum over a grid.
#ifndef TESTS_LOOK_REFERENCE_BRDF_H
#define TESTS_LOOK_REFERENCE_BRDF_H

#include <cadre/material.h>

double reference_ggx_distribution(double n_dot_h, double roughness);

// What the surface reflects toward `v` of a light of intensity 1 from `l`. Fields of `m` that are 0
// have their documented defaults.
cadre_vec3 reference_sunlit(const cadre_material_desc *m, cadre_vec3 v, cadre_vec3 l);

// The same for a radiance of 1 from every direction.
cadre_vec3 reference_ambient(const cadre_material_desc *m, cadre_vec3 v);

// The `index`th of `count` directions that are spread evenly over the side of +Z.
cadre_vec3 spread_direction(uint32_t index, uint32_t count);

#endif
