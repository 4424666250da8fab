// Reads meshes and textures back from where they lie on the GPU.
#ifndef TESTS_ASSETS_STORED_H
#define TESTS_ASSETS_STORED_H

#include "assets/mesh.h"
#include "assets/texture.h"
#include "render/render_fixture.h"

// The corners of one detail level, primitive after primitive. The caller frees `corners`.
typedef struct stored_level {
    cadre_shape_vertex *corners;
    uint32_t count;
} stored_level;

stored_level read_level(const cadre_mesh *mesh, uint32_t level);

// The caller frees it with cadre_image_free().
cadre_image read_mip_level(const cadre_texture *texture, uint32_t level);

// An unlit material that shows `texture`.
cadre_material *material_showing(const render_fixture *f, cadre_texture *texture);

#endif
