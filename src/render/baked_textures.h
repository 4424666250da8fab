// The tables of bake/tables.h as textures.
#ifndef CADRE_RENDER_BAKED_TEXTURES_H
#define CADRE_RENDER_BAKED_TEXTURES_H

#include "gpu/resources.h"

// Makes the texture if there is none yet.
cadre_status cadre_brdf_table_ensure(cadre_context *context, cadre_gpu_texture *table);

// `cube` is RGBA16Float, with the studio's side and levels.
cadre_status cadre_studio_cube_fill(const cadre_context *context, const cadre_gpu_texture *cube);

#endif
