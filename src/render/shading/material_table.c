#include "render/shading/material_table.h"

#include "base/values.h"

typedef struct map_row { // Mirrors Map in material.wgsl.
    cadre_vec3 u;
    uint32_t layer;
    cadre_vec3 v;
    uint32_t uv_set;
} map_row;

typedef struct material_row { // Mirrors Material in material.wgsl.
    cadre_color base_color;
    cadre_vec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    cadre_vec3 reflectance;
    float specular;
    cadre_vec3 sheen_color;
    float sheen_roughness;
    cadre_vec3 absorption;
    float thickness;
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale, transmission;
    float ior, max_displacement, padding[2];
    cadre_vec4 parameters[CADRE_PARAMETER_COUNT];
    map_row maps[CADRE_MAP_COUNT];
} material_row;

static_assert(sizeof(material_row) == 256 + 32 * 18, "must match material.wgsl");

static cadre_vec2 scale_of(const cadre_map *map) {
    return map->scale.x == 0 && map->scale.y == 0 ? (cadre_vec2){1, 1} : map->scale;
}

// As KHR_texture_transform has it. With v running down, a positive angle turns the coordinates
// counter-clockwise.
static map_row map_row_of(const cadre_map *map) {
    if (!map->texture) return (map_row){};
    const cadre_vec2 scale = scale_of(map);
    const float cosine = cosf(map->rotation);
    const float sine = sinf(map->rotation);
    return (map_row){.u = {cosine * scale.x, sine * scale.y, map->offset.x},
                     .layer = map->texture->layer,
                     .v = {-sine * scale.x, cosine * scale.y, map->offset.y},
                     .uv_set = map->uv_set};
}

static cadre_vec3 absorption_of(const cadre_material_desc *desc) {
    if (desc->attenuation_distance == 0) return (cadre_vec3){};
    const cadre_vec3 color = desc->attenuation_color;
    const float least = 1e-20f; // Keeps the logarithm of a black channel finite.
    const cadre_vec3 logarithm = {logf(fmaxf(color.x, least)), logf(fmaxf(color.y, least)),
                                  logf(fmaxf(color.z, least))};
    return cadre_vec3_scale(logarithm, -1 / fmaxf(desc->attenuation_distance, least));
}

static material_row row_of(const cadre_material_desc *desc) {
    const float ior = cadre_or_default(desc->ior, 1.5f);
    const float contrast = (ior - 1) / (ior + 1);
    const float head_on = desc->specular_glossiness ? 1 : contrast * contrast;
    const bool has_cutoff = desc->alpha_cutoff != CADRE_ZERO;
    material_row row = {.base_color = cadre_color_or(desc->base_color, CADRE_WHITE),
                        .emissive = desc->emissive,
                        .alpha_cutoff = has_cutoff ? cadre_or_default(desc->alpha_cutoff, 0.5f) : 0,
                        .metallic = desc->specular_glossiness ? 0 : desc->metallic,
                        .roughness = cadre_or_default(desc->roughness, 0.5f),
                        .normal_scale = cadre_or_default(desc->normal_scale, 1),
                        .occlusion_strength = cadre_or_default(desc->occlusion_strength, 1),
                        .reflectance =
                            cadre_vec3_scale(cadre_vec3_or_one(desc->specular_color), head_on),
                        .specular = cadre_or_default(desc->specular, 1),
                        .sheen_color = desc->sheen_color,
                        .sheen_roughness = desc->sheen_roughness,
                        .absorption = absorption_of(desc),
                        .thickness = desc->thickness,
                        .clearcoat = desc->clearcoat,
                        .clearcoat_roughness = desc->clearcoat_roughness,
                        .clearcoat_normal_scale = cadre_or_default(desc->clearcoat_normal_scale, 1),
                        .transmission = desc->transmission,
                        .max_displacement = cadre_or_default(desc->max_displacement, 1),
                        .ior = ior < 1 ? 1e6f : ior}; // glTF's 0 stands for infinity.
    memcpy(row.parameters, desc->parameters, sizeof row.parameters);
    for (int slot = 0; slot < CADRE_MAP_COUNT; slot++)
        row.maps[slot] = map_row_of(&desc->maps[slot]);
    return row;
}

static uint64_t features_of(const cadre_material_desc *desc) {
    const bool lit = desc->shading != CADRE_SHADING_UNLIT;
    const bool pbr = desc->shading == CADRE_SHADING_PBR;
    const bool see_through = cadre_color_or(desc->base_color, CADRE_WHITE).a < 1;
    const bool blended = desc->alpha_mode == CADRE_ALPHA_BLEND ||
                         (desc->alpha_mode == CADRE_ALPHA_AUTO && see_through);
    return CADRE_FLAG_IF(lit, LIT) | CADRE_FLAG_IF(pbr, PBR) |
           CADRE_FLAG_IF(pbr && desc->specular_glossiness, GLOSSINESS) |
           CADRE_FLAG_IF(lit && !cadre_vec3_is_zero(desc->emissive), EMISSIVE) |
           CADRE_FLAG_IF(pbr && desc->clearcoat > 0, CLEARCOAT) |
           CADRE_FLAG_IF(pbr && !cadre_vec3_is_zero(desc->sheen_color), SHEEN) |
           CADRE_FLAG_IF(pbr && desc->transmission > 0, TRANSMISSION) |
           CADRE_FLAG_IF(desc->alpha_mode == CADRE_ALPHA_MASK, MASKED) |
           CADRE_FLAG_IF(blended, BLENDED) | CADRE_FLAG_IF(desc->double_sided, DOUBLE_SIDED) |
           CADRE_FLAG_IF(desc->shader, CUSTOM) |
           CADRE_FLAG_IF(desc->shader && desc->shader->displaces, DISPLACED);
}

static bool is_placed(const cadre_map *map) {
    const cadre_vec2 scale = scale_of(map);
    return map->uv_set != 0 || map->rotation != 0 || map->offset.x != 0 || map->offset.y != 0 ||
           scale.x != 1 || scale.y != 1;
}

static cadre_status key_of(cadre_assets *assets, const cadre_material_desc *desc,
                           cadre_kind_key *key) {
    // The feature without which each map has no effect.
    static const uint64_t needs[CADRE_MAP_COUNT] = {
        [CADRE_MAP_METALLIC_ROUGHNESS] = CADRE_FLAG(PBR),
        [CADRE_MAP_NORMAL] = CADRE_FLAG(LIT),
        [CADRE_MAP_OCCLUSION] = CADRE_FLAG(LIT),
        [CADRE_MAP_EMISSIVE] = CADRE_FLAG(EMISSIVE),
        [CADRE_MAP_SPECULAR] = CADRE_FLAG(PBR),
        [CADRE_MAP_SPECULAR_COLOR] = CADRE_FLAG(PBR),
        [CADRE_MAP_CLEARCOAT] = CADRE_FLAG(CLEARCOAT),
        [CADRE_MAP_CLEARCOAT_ROUGHNESS] = CADRE_FLAG(CLEARCOAT),
        [CADRE_MAP_CLEARCOAT_NORMAL] = CADRE_FLAG(CLEARCOAT),
        [CADRE_MAP_SHEEN_COLOR] = CADRE_FLAG(SHEEN),
        [CADRE_MAP_SHEEN_ROUGHNESS] = CADRE_FLAG(SHEEN),
        [CADRE_MAP_TRANSMISSION] = CADRE_FLAG(TRANSMISSION),
        [CADRE_MAP_THICKNESS] = CADRE_FLAG(TRANSMISSION),
        [CADRE_MAP_CUSTOM_0] = CADRE_FLAG(CUSTOM),
        [CADRE_MAP_CUSTOM_1] = CADRE_FLAG(CUSTOM),
        [CADRE_MAP_CUSTOM_2] = CADRE_FLAG(CUSTOM),
        [CADRE_MAP_CUSTOM_3] = CADRE_FLAG(CUSTOM)};
    *key = (cadre_kind_key){.flags = features_of(desc), .shader = desc->shader};
    if (key->flags & CADRE_FLAG(DISPLACED))
        key->displacement = cadre_or_default(desc->max_displacement, 1);
    for (int slot = 0; slot < CADRE_MAP_COUNT; slot++) {
        const cadre_map *map = &desc->maps[slot];
        if (!map->texture || (key->flags & needs[slot]) != needs[slot]) continue;
        key->flags |=
            CADRE_FLAG(BASE_COLOR_MAP) << slot | CADRE_FLAG_IF(is_placed(map), PLACED_MAPS);
        key->maps[slot].serial = map->texture->pool->serial;
        key->maps[slot].pool = map->texture->pool;
        key->maps[slot].sampler = cadre_assets_sampler(assets, map->sampling);
        if (!key->maps[slot].sampler) return cadre_failure();
    }
    return CADRE_OK;
}

static cadre_status join_kind(cadre_material_table *table, const cadre_kind_key *key,
                              uint32_t *kind) {
    *kind = cadre_index_map_find(&table->kind_index, key, sizeof *key);
    if (*kind == CADRE_NONE) {
        size_t row = table->first_free_kind;
        while (row < table->kinds.count && table->kinds.items[row].material_count) row++;
        *kind = (uint32_t)row;
        CADRE_TRY(CADRE_ARRAY_RESERVE(&table->kinds, row + 1));
        CADRE_TRY(cadre_index_map_add(&table->kind_index, key, sizeof *key, *kind));
        table->kinds.items[row] = (cadre_kind){.key = *key, .serial = ++table->kinds_made};
        table->kinds.count = CADRE_MAX(table->kinds.count, row + 1);
        table->first_free_kind = row + 1;
    }
    table->kinds.items[*kind].material_count++;
    return CADRE_OK;
}

static void leave_kind(cadre_material_table *table, uint32_t kind) {
    if (kind == CADRE_NONE || --table->kinds.items[kind].material_count > 0) return;
    cadre_index_map_remove(&table->kind_index, &table->kinds.items[kind].key,
                           sizeof(cadre_kind_key));
    table->first_free_kind = CADRE_MIN(table->first_free_kind, kind);
}

static cadre_status update_material(cadre_material_table *table, cadre_assets *assets,
                                    uint32_t id) {
    static const cadre_material_desc white_plastic;
    cadre_material *material = id < assets->materials.count ? assets->materials.items[id] : nullptr;
    const cadre_material_desc *desc = material ? &material->desc : &white_plastic;
    cadre_material_entry *entry = &table->entries.items[id];
    cadre_kind_key key;
    uint32_t kind = 0;
    CADRE_TRY(key_of(assets, desc, &key));
    CADRE_TRY(join_kind(table, &key, &kind));
    leave_kind(table, entry->kind);
    if (material && material->has_kind && kind != entry->kind) {
        entry->rekinded_at = ++table->rekinded;
    }
    if (material) material->has_kind = true;
    entry->kind = kind;
    table->rows.items[id] = row_of(desc);
    return CADRE_OK;
}

cadre_status cadre_material_table_sync(cadre_recording *recording, cadre_material_table *table,
                                       cadre_assets *assets) {
    cadre_bitset *changed = &assets->changed_materials;
    const uint32_t count = (uint32_t)CADRE_MAX(CADRE_MAX(assets->materials.count, 1),
                                               CADRE_MAX(table->entries.count, changed->end));
    CADRE_TRY(cadre_bitset_reserve(changed, count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->entries, count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->rows, count));
    for (; table->entries.count < count; table->entries.count++) {
        table->entries.items[table->entries.count] = (cadre_material_entry){.kind = CADRE_NONE};
        cadre_bitset_add(changed, (uint32_t)table->entries.count);
    }
    if (table->encoders_lost != recording->context->encoders_lost) {
        table->encoders_lost = recording->context->encoders_lost;
        cadre_bitset_add_range(changed, 0, count);
    }
    for (uint32_t id = cadre_bitset_next(changed, 0); id != CADRE_NONE;
         id = cadre_bitset_next(changed, id + 1)) {
        CADRE_TRY(update_material(table, assets, id));
    }
    table->version += !cadre_bitset_is_empty(changed);
    const cadre_column_source source = {"the materials", table->rows.items, sizeof(material_row),
                                        count, .changed = changed};
    CADRE_TRY(cadre_gpu_column_sync(recording, &table->column, &source));
    cadre_bitset_clear(changed);
    return CADRE_OK;
}

void cadre_material_table_free(cadre_material_table *table) {
    cadre_gpu_column_release(&table->column);
    cadre_index_map_free(&table->kind_index);
    free(table->entries.items);
    free(table->rows.items);
    free(table->kinds.items);
}
