#include "assets/material.h"

#include "assets/ids.h"
#include "assets/shader.h"
#include "assets/texture.h"
#include "base/field_rules.h"
#include "base/values.h"

#include <float.h>

#define FACTOR(...) CADRE_FIELD_RULE(cadre_material_desc, __VA_ARGS__)

static const cadre_field_rule factors[] = {
    FACTOR(base_color, 0, FLT_MAX),
    FACTOR(base_color.a, 0, 1),
    FACTOR(metallic, 0, 1),
    FACTOR(roughness, 0, 1),
    FACTOR(emissive, 0, FLT_MAX),
    FACTOR(alpha_cutoff, 0, FLT_MAX),
    FACTOR(normal_scale, -FLT_MAX, FLT_MAX),
    FACTOR(occlusion_strength, 0, 1),
    FACTOR(ior, 0, FLT_MAX),
    FACTOR(specular, 0, 1),
    FACTOR(specular_color, 0, FLT_MAX),
    FACTOR(clearcoat, 0, 1),
    FACTOR(clearcoat_roughness, 0, 1),
    FACTOR(clearcoat_normal_scale, -FLT_MAX, FLT_MAX),
    FACTOR(sheen_color, 0, 1),
    FACTOR(sheen_roughness, 0, 1),
    FACTOR(transmission, 0, 1),
    FACTOR(thickness, 0, FLT_MAX),
    FACTOR(attenuation_color, 0, 1),
    FACTOR(attenuation_distance, 0, FLT_MAX),
    FACTOR(parameters, -FLT_MAX, FLT_MAX),
    FACTOR(max_displacement, 0, FLT_MAX),
};

static cadre_status check_choice(const char *name, uint32_t value, uint32_t last) {
    if (value <= last) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s is %u; it must be from 0 to %u", name,
                      value, last);
}

static cadre_status check_map(const cadre_assets *assets, const cadre_map *map) {
    if (map->texture && map->texture->assets != assets)
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "its texture belongs to another context");
    CADRE_TRY(check_choice("sampling.wrap_u", map->sampling.wrap_u, CADRE_WRAP_MIRROR));
    CADRE_TRY(check_choice("sampling.wrap_v", map->sampling.wrap_v, CADRE_WRAP_MIRROR));
    CADRE_TRY(check_choice("uv_set", map->uv_set, 1));
    if (CADRE_IS_FINITE(map->offset) && CADRE_IS_FINITE(map->rotation) &&
        CADRE_IS_FINITE(map->scale))
        return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "offset, rotation and scale must be finite");
}

static cadre_status check_desc(const cadre_assets *assets, const cadre_material_desc *desc) {
    CADRE_TRY(check_choice("shading", desc->shading, CADRE_SHADING_UNLIT));
    CADRE_TRY(check_choice("alpha_mode", desc->alpha_mode, CADRE_ALPHA_BLEND));
    CADRE_TRY(cadre_check_fields(desc, factors, CADRE_COUNT_OF(factors)));
    for (int slot = 0; slot < CADRE_MAP_COUNT; slot++) {
        if (check_map(assets, &desc->maps[slot]) != CADRE_OK)
            return cadre_error_prefix("maps[%d]", slot);
    }
    return cadre_shader_check(desc->shader, assets->context, CADRE_SHADER_SURFACE);
}

static void release_parts(const cadre_material_desc *desc) {
    cadre_shader_release(desc->shader);
    for (int slot = 0; slot < CADRE_MAP_COUNT; slot++)
        cadre_texture_release(desc->maps[slot].texture);
}

static cadre_status assign(cadre_material *material, const cadre_material_desc *desc,
                           const char *caller) {
    if (check_desc(material->assets, desc) != CADRE_OK) return cadre_error_prefix("%s", caller);
    for (int slot = 0; slot < CADRE_MAP_COUNT; slot++)
        cadre_texture_retain(desc->maps[slot].texture);
    cadre_shader_retain(desc->shader);
    release_parts(&material->desc);
    material->desc = *desc;
    cadre_bitset_add(&material->assets->changed_materials, material->id);
    return CADRE_OK;
}

static cadre_status enter(cadre_material *material) {
    cadre_assets *assets = material->assets;
    const size_t count = assets->materials.count;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&assets->materials, count + 1));
    CADRE_TRY(
        cadre_bitset_reserve(&assets->changed_materials, (uint32_t)assets->materials.capacity));
    CADRE_TRY(cadre_id_take(&assets->material_ids, "materials", &material->id));
    if (material->id == count) assets->materials.count++;
    assets->materials.items[material->id] = material;
    return CADRE_OK;
}

cadre_material *cadre_material_create(cadre_context *context, const cadre_material_desc *desc) {
    CADRE_REQUIRE_OR_NULL(context);
    cadre_assets *assets = cadre_assets_of(context);
    cadre_material *material = assets ? cadre_alloc(1, sizeof *material) : nullptr;
    if (!material) return nullptr;
    material->assets = assets;
    material->references = 1;
    cadre_context_retain(context);
    if (enter(material) != CADRE_OK ||
        assign(material, desc ? desc : &(cadre_material_desc){}, __func__) != CADRE_OK) {
        cadre_material_release(material);
        return nullptr;
    }
    return material;
}

void cadre_material_release(cadre_material *material) {
    if (!material || --material->references) return;
    cadre_assets *assets = material->assets;
    assets->materials.items[material->id] = nullptr;
    cadre_id_give(&assets->material_ids, material->id);
    release_parts(&material->desc);
    free(material);
    cadre_context_drop(assets->context);
}

cadre_status cadre_material_get(const cadre_material *material, cadre_material_desc *desc) {
    CADRE_REQUIRE(material);
    CADRE_REQUIRE(desc);
    *desc = material->desc;
    return CADRE_OK;
}

cadre_status cadre_material_set(cadre_material *material, const cadre_material_desc *desc) {
    CADRE_REQUIRE(material);
    CADRE_REQUIRE(desc);
    return assign(material, desc, __func__);
}
