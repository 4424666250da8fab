// Everything that a context's meshes, textures and materials share.
#ifndef CADRE_ASSETS_STORE_H
#define CADRE_ASSETS_STORE_H

#include "assets/geometry.h"
#include "base/bitset.h"

#include <cadre/material.h>
#include <cadre/mesh.h>

enum { CADRE_SAMPLER_KINDS = 3 * 3 * 16 }; // Two wraps and four flags.

typedef struct cadre_assets {
    cadre_context *context;
    cadre_geometry geometry;

    // By id. Id 0 is no mesh and the default material; it and free ids hold NULL.
    CADRE_ARRAY(cadre_mesh *) meshes;
    CADRE_ARRAY(cadre_material *) materials;

    cadre_bitset changed_materials; // Ids made or set since the renderer last emptied this.
    uint64_t mesh_changes; // Counts the times that a mesh gained detail levels or was updated.
    cadre_mesh *last_changed_mesh; // Leads to all that have changed, from the latest back.
    uint64_t textures_version;     // Moves on when the pixels of a texture change.

    // The rest is for this layer alone.
    cadre_ranges mesh_ids, material_ids; // Each is an id less 1.
    CADRE_ARRAY(struct cadre_texture_pool *) pools;
    uint64_t pools_made;
    WGPUSampler samplers[CADRE_SAMPLER_KINDS];
    struct cadre_level_queue *level_queue;
    CADRE_ARRAY(cadre_shape_vertex) packing; // Scratch, for updates of any stream.
    size_t staged_bytes;                     // Written to the queue since the context had made
    uint64_t staged_submission;              // this many submissions.
} cadre_assets;

// The context's store, made on first use. Returns NULL on failure.
cadre_assets *cadre_assets_of(cadre_context *context);

// Uploads the detail levels that have been finished in the background, and starts on those asked
// for since the last call. The renderer calls it once a frame; with nothing to do it costs nothing.
cadre_status cadre_assets_collect_levels(cadre_assets *assets);

// Makes and uploads all the detail levels that have been asked for, and waits for that.
cadre_status cadre_assets_wait_for_levels(cadre_assets *assets);

#endif
