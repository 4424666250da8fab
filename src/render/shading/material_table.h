// Materials as rows of one buffer, and sorted into kinds: those that can share a draw.
#ifndef CADRE_RENDER_SHADING_MATERIAL_TABLE_H
#define CADRE_RENDER_SHADING_MATERIAL_TABLE_H

#include "assets/material.h"
#include "assets/shader.h"
#include "assets/texture.h"
#include "base/map.h"
#include "render/gpu_array.h"

typedef struct cadre_kind_key {
    uint64_t flags;
    const cadre_shader *shader; // Like the pools, alive only while a material of the kind is.
    double displacement;        // The most that it moves a vertex. Wide, to leave no padding.

    struct {
        uint64_t serial;
        const cadre_texture_pool *pool;
        WGPUSampler sampler;
    } maps[CADRE_MAP_COUNT];
} cadre_kind_key;

typedef struct cadre_kind {
    cadre_kind_key key;
    uint64_t serial;       // From 1. It tells the kind from others that have had its row.
    size_t material_count; // 0 for a free row.
} cadre_kind;

typedef struct cadre_material_entry {
    uint32_t kind;
    uint64_t rekinded_at; // The table's `rekinded` when it last changed kind while in use.
} cadre_material_entry;

typedef struct cadre_material_table {
    CADRE_ARRAY(cadre_material_entry) entries; // By material id, like `rows`.
    CADRE_ARRAY(struct material_row) rows;
    cadre_gpu_column column;
    CADRE_ARRAY(cadre_kind) kinds;
    cadre_index_map kind_index;
    size_t first_free_kind;
    uint64_t kinds_made;
    uint64_t rekinded; // A count, for scenes to tell what they have missed.
    uint64_t version;  // Moves on when any row changes.
    uint64_t encoders_lost;
} cadre_material_table;

// Brings the table up to date with the store's materials.
cadre_status cadre_material_table_sync(cadre_recording *recording, cadre_material_table *table,
                                       cadre_assets *assets);

void cadre_material_table_free(cadre_material_table *table);

// Whether objects with these flags are drawn from far to near.
static inline bool cadre_flags_are_sorted(uint64_t flags) {
    return flags & (CADRE_FLAG(BLENDED) | CADRE_FLAG(TRANSMISSION));
}

#endif
