#include "import/glb.h"

#include <math.h>

// The grey is the one that assimp gives an MTL material without a colour.
static constexpr double plain_grey = 0.6;
static constexpr double plain_roughness = 0.6;

typedef struct source {
    cadre_glb_writer *writer;
    const struct aiMaterial *material;
} source;

// Leaves `values` as they are if the material lacks the key, which comes as assimp's three parts.
static bool read_numbers(source s, const char *key, unsigned type, unsigned index, float *values,
                         unsigned count) {
    return s.writer->assimp->material_numbers(s.material, key, type, index, values, &count) ==
           aiReturn_SUCCESS;
}

static json_t *read_name(source s) {
    struct aiString name = {};
    s.writer->assimp->material_text(s.material, AI_MATKEY_NAME, &name);
    return json_string(name.data);
}

static bool find_texture(source s, enum aiTextureType type, struct aiString *name) {
    return s.writer->assimp->material_text(s.material, AI_MATKEY_TEXTURE(type, 0), name) ==
               aiReturn_SUCCESS &&
           name->length > 0;
}

// NULL if there is none.
static json_t *add_texture(source s, enum aiTextureType type) {
    static_assert(AI_MAXLEN <= CADRE_IMPORT_MAX_NAME);
    struct aiString name;
    if (!find_texture(s, type, &name)) return nullptr;
    char uri[CADRE_IMPORT_MAX_URI];
    cadre_import_uri(name.data, uri);
    const json_int_t image = cadre_glb_add(s.writer, "images", json_pack("{ss}", "uri", uri));
    return json_pack("{sI}", "index",
                     cadre_glb_add(s.writer, "textures", json_pack("{sI}", "source", image)));
}

static double fraction(float value) { return value > 0 ? fmin(value, 1) : 0; }

// A Phong exponent n gives about the highlight of a GGX alpha of sqrt(2 / (n + 2)): Walter et al.,
// "Microfacet Models for Refraction through Rough Surfaces", 2007. Alpha is roughness squared.
static double roughness_of(source s) {
    float roughness = 0, exponent = 0;
    if (read_numbers(s, AI_MATKEY_ROUGHNESS_FACTOR, &roughness, 1)) return fraction(roughness);
    read_numbers(s, AI_MATKEY_SHININESS, &exponent, 1);
    return pow(2 / (fmax(exponent, 0) + 2), 0.25);
}

// A map takes the place of its colour, which exporters leave at anything, black included.
static json_t *from_mtl(source s) {
    float base[3] = {1, 1, 1}, glow[3] = {1, 1, 1}, opacity = 1, metallic = 0;
    json_t *base_map = add_texture(s, aiTextureType_DIFFUSE);
    json_t *glow_map = add_texture(s, aiTextureType_EMISSIVE);
    if (!base_map) read_numbers(s, AI_MATKEY_COLOR_DIFFUSE, base, 3);
    if (!glow_map && !read_numbers(s, AI_MATKEY_COLOR_EMISSIVE, glow, 3))
        glow[0] = glow[1] = glow[2] = 0;
    read_numbers(s, AI_MATKEY_OPACITY, &opacity, 1);
    read_numbers(s, AI_MATKEY_METALLIC_FACTOR, &metallic, 1);
    const bool has_alpha = base_map && find_texture(s, aiTextureType_OPACITY, &(struct aiString){});
    json_t *surface =
        json_pack("{s[ffff] sf sf so*}", "baseColorFactor", fraction(base[0]), fraction(base[1]),
                  fraction(base[2]), fraction(opacity), "metallicFactor", fraction(metallic),
                  "roughnessFactor", roughness_of(s), "baseColorTexture", base_map);
    return json_pack("{so so* ss s[fff] so* so*}", "pbrMetallicRoughness", surface, "name",
                     read_name(s), "alphaMode", opacity < 1 || has_alpha ? "BLEND" : "OPAQUE",
                     "emissiveFactor", fraction(glow[0]), fraction(glow[1]), fraction(glow[2]),
                     "emissiveTexture", glow_map, "normalTexture",
                     add_texture(s, aiTextureType_NORMALS));
}

// For a mesh that names no material, where assimp's differs from format to format.
static json_t *plain(source s, bool has_colors) {
    json_t *map = add_texture(s, aiTextureType_DIFFUSE); // A PLY file's "TextureFile" comment.
    const double level = has_colors || map ? 1 : plain_grey;
    return json_pack("{s{s[ffff] sf sf so*}}", "pbrMetallicRoughness", "baseColorFactor", level,
                     level, level, 1.0, "metallicFactor", 0.0, "roughnessFactor", plain_roughness,
                     "baseColorTexture", map);
}

json_int_t cadre_glb_material(cadre_glb_writer *writer, const struct aiMesh *mesh) {
    const bool has_colors = mesh->mColors[0];
    json_int_t *place = &writer->material_places[2 * (size_t)mesh->mMaterialIndex + has_colors];
    if (*place >= 0) return *place;
    const source s = {writer, writer->scene->mMaterials[mesh->mMaterialIndex]};
    // assimp puts its default material first.
    const bool is_named = writer->format == CADRE_IMPORT_OBJ && mesh->mMaterialIndex > 0;
    json_t *material = is_named ? from_mtl(s) : plain(s, has_colors);
    // None of these formats promises a winding.
    cadre_glb_set(writer, material, "doubleSided", json_true());
    return *place = cadre_glb_add(writer, "materials", material);
}
