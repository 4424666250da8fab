// Tables that never change, and so are worked out as the library is built: see main.c. They hold
// the bits of half floats.
#ifndef CADRE_RENDER_BAKE_TABLES_H
#define CADRE_RENDER_BAKE_TABLES_H

#include <stddef.h>
#include <stdint.h>

enum {
    CADRE_BRDF_SIDE = 32,
    CADRE_BRDF_VALUES = CADRE_BRDF_SIDE * CADRE_BRDF_SIDE * 4,
    CADRE_STUDIO_SIDE = 128,
    CADRE_STUDIO_LEVELS = 5,
    CADRE_STUDIO_VALUES = 6 * (128 * 128 + 64 * 64 + 32 * 32 + 16 * 16 + 8 * 8),
};

// The integrals over the hemisphere that shading looks up, as RGBA. Across runs the square root of
// the view's cosine, and down the roughness, each from 0 to 1. Red and green are the scale and the
// bias that Fresnel gets in GGX's reflectance (Karis 2013), and blue is the albedo of sheen.
extern const uint16_t cadre_brdf_values[CADRE_BRDF_VALUES];

// The built-in studio as prefilter.wgsl would leave it: a grey cube, level after level.
extern const uint16_t cadre_studio_values[CADRE_STUDIO_VALUES];

// These two are in the baking program, not in the library.
void cadre_bake_brdf(float values[CADRE_BRDF_VALUES]);
void cadre_bake_studio(float values[CADRE_STUDIO_VALUES]);

#endif
