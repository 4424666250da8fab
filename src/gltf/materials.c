// From glTF's materials and their extensions to cadre_material_desc.
#include "base/values.h"
#include "gltf/reader.h"

#include <float.h>

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

typedef struct material_reader {
    cadre_gltf_reader *reader;
    cadre_gltf_material *material;
    cadre_material_desc *desc;
} material_reader;

static float read_fraction(const cadre_json *object, const char *key, float fallback) {
    return cadre_clamp(cadre_json_number(object, key, fallback), 0, 1);
}

static float read_amount(const cadre_json *object, const char *key, float fallback) {
    return fmaxf(cadre_json_number(object, key, fallback), 0);
}

static cadre_vec3 read_rgb(const cadre_json *object, const char *key, float fallback, float scale) {
    float rgb[3] = {fallback, fallback, fallback};
    cadre_json_numbers(object, key, rgb, 3);
    for (size_t i = 0; i < 3; i++) rgb[i] = cadre_clamp(rgb[i] * scale, 0, FLT_MAX);
    return (cadre_vec3){rgb[0], rgb[1], rgb[2]};
}

// For a colour whose default is white, in the file and in the descriptor alike.
static cadre_vec3 read_tint(const cadre_json *object, const char *key) {
    const cadre_vec3 rgb = read_rgb(object, key, 1, 1);
    return cadre_vec3_is_zero(rgb) ? (cadre_vec3){CADRE_ZERO, CADRE_ZERO, CADRE_ZERO} : rgb;
}

static cadre_vec3 at_most_white(cadre_vec3 rgb) {
    return (cadre_vec3){fminf(rgb.x, 1), fminf(rgb.y, 1), fminf(rgb.z, 1)};
}

static cadre_color read_base_color(const cadre_json *object, const char *key) {
    const cadre_vec3 rgb = read_rgb(object, key, 1, 1);
    const cadre_json list = cadre_json_array(object, key);
    const cadre_json alpha = cadre_json_item(&list, 3);
    const cadre_color color = {rgb.x, rgb.y, rgb.z,
                               cadre_clamp(cadre_json_as_number(&alpha, 1), 0, 1)};
    return cadre_color_or(color, (cadre_color){0, 0, 0, CADRE_ZERO});
}

static cadre_wrap read_wrap(const cadre_json *sampler, const char *key) {
    const float wrap = cadre_json_number(sampler, key, 0);
    if (wrap == CLAMP_TO_EDGE) return CADRE_WRAP_CLAMP;
    return wrap == MIRRORED_REPEAT ? CADRE_WRAP_MIRROR : CADRE_WRAP_REPEAT;
}

// Exporters write 0 or -1 for "not set", so any unknown value gives the default.
static cadre_sampling read_sampling(const cadre_gltf_reader *reader, const cadre_json *texture) {
    const cadre_json sampler = cadre_json_object_at(
        &reader->samplers, cadre_json_index(texture, "sampler", &reader->samplers));
    const float minify = cadre_json_number(&sampler, "minFilter", 0);
    return (cadre_sampling){
        .wrap_u = read_wrap(&sampler, "wrapS"),
        .wrap_v = read_wrap(&sampler, "wrapT"),
        .nearest_magnify = cadre_json_number(&sampler, "magFilter", 0) == NEAREST,
        .nearest_minify = minify == NEAREST || minify == NEAREST_MIPMAP_NEAREST ||
                          minify == NEAREST_MIPMAP_LINEAR,
        .nearest_mipmap = minify == NEAREST_MIPMAP_NEAREST || minify == LINEAR_MIPMAP_NEAREST,
        .no_mipmaps = minify == NEAREST || minify == LINEAR,
    };
}

// Leaves the file's own TEXCOORD number in `uv_set`. Returns the texture's info, which may say
// more.
static cadre_json read_map(const material_reader *m, const cadre_json *object, const char *key,
                           cadre_map_slot slot) {
    cadre_gltf_reader *reader = m->reader;
    const cadre_json info = cadre_json_object(object, key);
    if (!info.value) return info;
    const cadre_json texture = cadre_json_object_at(
        &reader->textures, cadre_json_required_index(&info, "index", &reader->textures));
    if (!cadre_gltf_ok(reader)) return info;
    m->material->images[slot] = cadre_gltf_texture_image(reader, &texture);
    if (m->material->images[slot] == CADRE_NONE) return info;

    const cadre_json transform = cadre_json_extension(&info, "KHR_texture_transform");
    cadre_map *map = &m->desc->maps[slot];
    *map = (cadre_map){
        .sampling = read_sampling(reader, &texture),
        .uv_set = cadre_json_whole(&transform, "texCoord", cadre_json_whole(&info, "texCoord", 0)),
        .rotation = cadre_json_number(&transform, "rotation", 0),
        .scale = {1, 1},
    };
    cadre_json_numbers(&transform, "offset", &map->offset, 2);
    cadre_json_numbers(&transform, "scale", &map->scale, 2);
    if (map->scale.x == 0 && map->scale.y == 0) map->scale = (cadre_vec2){CADRE_ZERO, CADRE_ZERO};
    return info;
}

static float read_normal_map(const material_reader *m, const cadre_json *object, const char *key,
                             cadre_map_slot slot) {
    const cadre_json info = read_map(m, object, key, slot);
    return cadre_gltf_literal(cadre_json_number(&info, "scale", 1));
}

static void read_specular_glossiness(const material_reader *m, const cadre_json *json) {
    m->desc->specular_glossiness = true;
    m->desc->base_color = read_base_color(json, "diffuseFactor");
    m->desc->specular_color = read_tint(json, "specularFactor");
    m->desc->roughness = cadre_gltf_literal(1 - read_fraction(json, "glossinessFactor", 1));
    read_map(m, json, "diffuseTexture", CADRE_MAP_BASE_COLOR);
    read_map(m, json, "specularGlossinessTexture", CADRE_MAP_SPECULAR_COLOR);
}

static void read_metallic_roughness(const material_reader *m, const cadre_json *json) {
    const cadre_json pbr = cadre_json_object(json, "pbrMetallicRoughness");
    m->desc->base_color = read_base_color(&pbr, "baseColorFactor");
    m->desc->metallic = read_fraction(&pbr, "metallicFactor", 1);
    m->desc->roughness = cadre_gltf_literal(read_fraction(&pbr, "roughnessFactor", 1));
    read_map(m, &pbr, "baseColorTexture", CADRE_MAP_BASE_COLOR);
    if (m->desc->shading == CADRE_SHADING_UNLIT) return;
    read_map(m, &pbr, "metallicRoughnessTexture", CADRE_MAP_METALLIC_ROUGHNESS);

    const cadre_json specular = cadre_json_extension(json, "KHR_materials_specular");
    m->desc->specular = cadre_gltf_literal(read_fraction(&specular, "specularFactor", 1));
    m->desc->specular_color = read_tint(&specular, "specularColorFactor");
    read_map(m, &specular, "specularTexture", CADRE_MAP_SPECULAR);
    read_map(m, &specular, "specularColorTexture", CADRE_MAP_SPECULAR_COLOR);

    // The extension gives 0 the meaning of infinity, where the surface reflects everything.
    const float near_infinity = 1000;
    const cadre_json refraction = cadre_json_extension(json, "KHR_materials_ior");
    const float ior = cadre_json_number(&refraction, "ior", 1.5f);
    m->desc->ior = ior == 0 ? near_infinity : cadre_clamp(ior, 1, near_infinity);
}

static void read_common_maps(const material_reader *m, const cadre_json *json) {
    const cadre_json strength = cadre_json_extension(json, "KHR_materials_emissive_strength");
    m->desc->emissive =
        read_rgb(json, "emissiveFactor", 0, read_amount(&strength, "emissiveStrength", 1));
    read_map(m, json, "emissiveTexture", CADRE_MAP_EMISSIVE);
    m->desc->normal_scale = read_normal_map(m, json, "normalTexture", CADRE_MAP_NORMAL);
    const cadre_json occlusion = read_map(m, json, "occlusionTexture", CADRE_MAP_OCCLUSION);
    m->desc->occlusion_strength = cadre_gltf_literal(read_fraction(&occlusion, "strength", 1));
}

static void read_coats(const material_reader *m, const cadre_json *json) {
    const cadre_json coat = cadre_json_extension(json, "KHR_materials_clearcoat");
    m->desc->clearcoat = read_fraction(&coat, "clearcoatFactor", 0);
    m->desc->clearcoat_roughness = read_fraction(&coat, "clearcoatRoughnessFactor", 0);
    read_map(m, &coat, "clearcoatTexture", CADRE_MAP_CLEARCOAT);
    read_map(m, &coat, "clearcoatRoughnessTexture", CADRE_MAP_CLEARCOAT_ROUGHNESS);
    m->desc->clearcoat_normal_scale =
        read_normal_map(m, &coat, "clearcoatNormalTexture", CADRE_MAP_CLEARCOAT_NORMAL);

    const cadre_json sheen = cadre_json_extension(json, "KHR_materials_sheen");
    m->desc->sheen_color = at_most_white(read_rgb(&sheen, "sheenColorFactor", 0, 1));
    m->desc->sheen_roughness = read_fraction(&sheen, "sheenRoughnessFactor", 0);
    read_map(m, &sheen, "sheenColorTexture", CADRE_MAP_SHEEN_COLOR);
    read_map(m, &sheen, "sheenRoughnessTexture", CADRE_MAP_SHEEN_ROUGHNESS);
}

static void read_glass(const material_reader *m, const cadre_json *json) {
    const cadre_json transmission = cadre_json_extension(json, "KHR_materials_transmission");
    m->desc->transmission = read_fraction(&transmission, "transmissionFactor", 0);
    read_map(m, &transmission, "transmissionTexture", CADRE_MAP_TRANSMISSION);

    const cadre_json volume = cadre_json_extension(json, "KHR_materials_volume");
    m->desc->thickness = read_amount(&volume, "thicknessFactor", 0);
    m->desc->attenuation_color = at_most_white(read_tint(&volume, "attenuationColor"));
    m->desc->attenuation_distance = read_amount(&volume, "attenuationDistance", 0);
    read_map(m, &volume, "thicknessTexture", CADRE_MAP_THICKNESS);
}

// A mesh has two sets of coordinates. TEXCOORD_0 and TEXCOORD_1 keep their places, and a higher set
// takes one that the material leaves free.
static cadre_gltf_uv_sets assign_uv_sets(const cadre_json *json, cadre_gltf_material *material) {
    cadre_gltf_uv_sets sets = {.sources = {0, 1}};
    for (size_t slot = 0; slot < CADRE_MAP_COUNT; slot++) {
        const uint32_t source = material->desc.maps[slot].uv_set;
        if (material->images[slot] != CADRE_NONE && source < 2) sets.used[source] = true;
    }
    for (size_t slot = 0; slot < CADRE_MAP_COUNT; slot++) {
        uint32_t *uv_set = &material->desc.maps[slot].uv_set;
        const uint32_t source = *uv_set;
        if (source < 2) continue;
        *uv_set = sets.sources[0] != source && (!sets.used[1] || sets.sources[1] == source);
        if (sets.used[*uv_set] && sets.sources[*uv_set] != source) {
            cadre_json_warn(json, "uses over two sets, so TEXCOORD_%u stands in for TEXCOORD_%u",
                            sets.sources[*uv_set], source);
        } else {
            sets.sources[*uv_set] = source;
            sets.used[*uv_set] = true;
        }
    }
    return sets;
}

// An index past the file's materials reads as an empty object, which is glTF's default material.
static void add_material(cadre_gltf_reader *reader) {
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", nullptr};
    const uint32_t index = reader->document->material_count++;
    const cadre_json json = cadre_json_object_at(&reader->materials, index);
    cadre_gltf_material *material = &reader->document->materials[index];
    const material_reader m = {reader, material, &material->desc};
    for (size_t slot = 0; slot < CADRE_MAP_COUNT; slot++) material->images[slot] = CADRE_NONE;
    material->name = cadre_gltf_keep_text(reader, &json, "name");

    const bool unlit = cadre_json_extension(&json, "KHR_materials_unlit").value != nullptr;
    m.desc->shading = unlit ? CADRE_SHADING_UNLIT : CADRE_SHADING_PBR;
    m.desc->alpha_mode = CADRE_ALPHA_OPAQUE + cadre_json_choice(&json, "alphaMode", alpha_modes, 0);
    m.desc->alpha_cutoff = cadre_gltf_literal(read_amount(&json, "alphaCutoff", 0.5f));
    m.desc->double_sided = cadre_json_flag(&json, "doubleSided");
    const cadre_json glossy = cadre_json_extension(&json, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.value && !unlit) {
        read_specular_glossiness(&m, &glossy);
    } else {
        read_metallic_roughness(&m, &json);
    }
    if (!unlit) {
        read_common_maps(&m, &json);
        read_coats(&m, &json);
        read_glass(&m, &json);
    }
    reader->uv_sets[index] = assign_uv_sets(&json, material);
}

uint32_t cadre_gltf_default_material(cadre_gltf_reader *reader) {
    const uint32_t index = cadre_json_count(&reader->materials);
    if (reader->document->material_count == index) add_material(reader);
    return index;
}

void cadre_gltf_read_materials(cadre_gltf_reader *reader) {
    cadre_gltf_document *document = reader->document;
    const size_t count = cadre_json_count(&reader->materials);
    // A texture whose image cannot be decoded is listed as an image with a problem.
    const size_t most_images =
        (size_t)cadre_json_count(&reader->images) + cadre_json_count(&reader->textures);
    if (!cadre_gltf_spend(reader, &reader->materials, count, sizeof *document->materials)) return;
    document->materials = cadre_gltf_keep(reader, count + 1, sizeof *document->materials);
    document->images = cadre_gltf_keep(reader, most_images, sizeof *document->images);
    reader->uv_sets = cadre_gltf_keep(reader, count + 1, sizeof *reader->uv_sets);
    reader->image_places = cadre_gltf_keep(reader, most_images, sizeof *reader->image_places);
    while (document->material_count < count && cadre_gltf_ok(reader)) add_material(reader);
}
