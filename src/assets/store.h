// Everything that a context's meshes, textures and materials share.
#ifndef CADRE_ASSETS_STORE_H
#define CADRE_ASSETS_STORE_H

#include "assets/geometry.h"
#include "base/bitset.h"

#include <cadre/material.h>
#include <cadre/mesh.h>

typedef struct cadre_assets {
    cadre_context *context;
    cadre_geometry geometry;

    // By id. Id 0 is no mesh and the default material; it and free ids hold NULL.
    CADRE_ARRAY(cadre_mesh *) meshes;
    CADRE_ARRAY(cadre_material *) materials;

    cadre_bitset changed_materials; // Ids made or set since the renderer last emptied this.
    uint64_t levels_version;        // Moves on when a mesh gains detail levels.
} cadre_assets;

// The context's store, made on first use. Returns NULL on failure.
cadre_assets *cadre_assets_of(cadre_context *context);

// Uploads the detail levels that have been finished in the background, and starts on those asked
// for since the last call. The renderer calls it once a frame; with nothing to do it costs nothing.
cadre_status cadre_assets_collect_levels(cadre_assets *assets);

#endif
