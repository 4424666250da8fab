// The integrals over the hemisphere that shading looks up by view angle and roughness.
#ifndef CADRE_RENDER_SHADING_BRDF_TABLE_H
#define CADRE_RENDER_SHADING_BRDF_TABLE_H

#include "gpu/resources.h"

// Makes the texture if there is none yet. Across it runs the square root of the view's cosine, and
// down it the roughness, each from 0 to 1. Red and green are the scale and the bias that Fresnel
// gets in GGX's reflectance (Karis 2013), and blue is the albedo of sheen.
cadre_status cadre_brdf_table_ensure(cadre_context *context, cadre_gpu_texture *table);

#endif
