// Materials, their extensions, and their textures.
#include "gltf/parse_fixture.h"

// Has texture 0, and a material with these members.
static gltf *material_with(const char *members) {
    gltf *model = start_square();
    gltf_texture(model, 1, 1, (uint8_t[]){255, 0, 0, 255});
    gltf_add(model, "materials", "{%s}", members);
    return model;
}

static const cadre_material_desc *desc_of(const char *members) {
    return &parse_clean(material_with(members))->materials[0].desc;
}

static void a_primitive_without_a_material_gets_rough_white_metal([[maybe_unused]] void **state) {
    gltf *model = material_with("'pbrMetallicRoughness': {'metallicFactor': 0}");
    gltf_show(model, "{" SQUARE "}");
    const cadre_gltf_document *document = parse_clean(model);
    const cadre_material_desc *desc =
        &document->materials[document->meshes[0].primitives[0].material].desc;
    assert_floats(&desc->base_color, 1, 1, 1, 1);
    assert_floats(&desc->emissive, 0, 0, 0);
    assert_true(desc->metallic == 1 && desc->roughness == 1 && desc->ior == 1.5f);
    assert_true(desc->alpha_mode == CADRE_ALPHA_OPAQUE && !desc->double_sided);
    assert_true(desc->clearcoat == 0 && desc->transmission == 0 && desc->specular == 1);
}

static void core_factors_are_kept([[maybe_unused]] void **state) {
    const cadre_material_desc *desc =
        desc_of("'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true,"
                "'emissiveFactor': [1, 0.5, 0], 'normalTexture': {'index': 0, 'scale': -2},"
                "'occlusionTexture': {'index': 0, 'strength': 0.75}, 'pbrMetallicRoughness':"
                " {'baseColorFactor': [0.1, 0.2, 0.3, 0.4], 'metallicFactor': 0.5,"
                "  'roughnessFactor': 0.125}");
    assert_floats(&desc->base_color, 0.1f, 0.2f, 0.3f, 0.4f);
    assert_floats(&desc->emissive, 1, 0.5f, 0);
    assert_true(desc->alpha_mode == CADRE_ALPHA_MASK && desc->alpha_cutoff == 0.25f);
    assert_true(desc->double_sided && desc->metallic == 0.5f && desc->roughness == 0.125f);
    assert_true(desc->normal_scale == -2 && desc->occlusion_strength == 0.75f);
    assert_int_equal(desc_of("'alphaMode': 'BLEND'")->alpha_mode, CADRE_ALPHA_BLEND);
    assert_malformed(material_with("'alphaMode': 'ADD'"), "not one of OPAQUE, MASK, BLEND");
}

static void a_zero_in_the_file_is_not_taken_for_a_default([[maybe_unused]] void **state) {
    const cadre_material_desc *desc =
        desc_of("'alphaCutoff': 0, 'normalTexture': {'index': 0, 'scale': 0},"
                "'occlusionTexture': {'index': 0, 'strength': 0, 'extensions':"
                " {'KHR_texture_transform': {'scale': [0, 0]}}},"
                "'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 0], 'roughnessFactor': 0},"
                "'extensions': {'KHR_materials_specular':"
                " {'specularFactor': 0, 'specularColorFactor': [0, 0, 0]}}");
    const float zeros[] = {desc->alpha_cutoff,       desc->normal_scale,
                           desc->occlusion_strength, desc->maps[CADRE_MAP_OCCLUSION].scale.x,
                           desc->base_color.a,       desc->roughness,
                           desc->specular,           desc->specular_color.x};
    for (size_t i = 0; i < CADRE_COUNT_OF(zeros); i++) assert_true(zeros[i] == CADRE_ZERO);
}

static void the_factors_of_each_extension_are_kept([[maybe_unused]] void **state) {
    const cadre_material_desc *desc = desc_of(
        "'emissiveFactor': [1, 0.5, 0], 'extensions': {"
        "'KHR_materials_emissive_strength': {'emissiveStrength': 8},"
        "'KHR_materials_ior': {'ior': 2.5},"
        "'KHR_materials_specular': {'specularFactor': 0.5, 'specularColorFactor': [3, 2, 1]},"
        "'KHR_materials_clearcoat': {'clearcoatFactor': 0.75, 'clearcoatRoughnessFactor': 0.25,"
        " 'clearcoatNormalTexture': {'index': 0, 'scale': 3}},"
        "'KHR_materials_sheen': {'sheenColorFactor': [0, 0.5, 1], 'sheenRoughnessFactor': 0.375},"
        "'KHR_materials_transmission': {'transmissionFactor': 0.625},"
        "'KHR_materials_volume': {'thicknessFactor': 4, 'attenuationDistance': 5,"
        " 'attenuationColor': [0.5, 1, 0]}}");
    assert_floats(&desc->emissive, 8, 4, 0);
    assert_floats(&desc->specular_color, 3, 2, 1);
    assert_floats(&desc->sheen_color, 0, 0.5f, 1);
    assert_floats(&desc->attenuation_color, 0.5f, 1, 0);
    assert_true(desc->ior == 2.5f && desc->specular == 0.5f && desc->sheen_roughness == 0.375f);
    assert_true(desc->clearcoat == 0.75f && desc->clearcoat_roughness == 0.25f);
    assert_true(desc->clearcoat_normal_scale == 3 && desc->transmission == 0.625f);
    assert_true(desc->thickness == 4 && desc->attenuation_distance == 5);
    assert_true(desc_of("'extensions': {'KHR_materials_ior': {'ior': 0}}")->ior >= 1000);
}

static void specular_glossiness_wins_over_its_fallback([[maybe_unused]] void **state) {
    const cadre_material_desc *desc =
        desc_of("'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}, 'extensions':"
                " {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [0, 1, 0, 0.5],"
                "  'specularFactor': [0.1, 0.2, 0.3], 'glossinessFactor': 0.75}}");
    assert_true(desc->specular_glossiness && desc->roughness == 0.25f && desc->metallic == 0);
    assert_floats(&desc->base_color, 0, 1, 0, 0.5f);
    assert_floats(&desc->specular_color, 0.1f, 0.2f, 0.3f);
}

static void
an_unlit_material_drops_the_fallback_meant_for_other_viewers([[maybe_unused]] void **state) {
    const cadre_gltf_document *document =
        parse_clean(material_with("'emissiveFactor': [1, 1, 1], 'emissiveTexture': {'index': 0},"
                                  "'extensions': {'KHR_materials_unlit': {}}"));
    assert_int_equal(document->materials[0].desc.shading, CADRE_SHADING_UNLIT);
    assert_floats(&document->materials[0].desc.emissive, 0, 0, 0);
    assert_int_equal(document->image_count, 0);
}

#define MAP(name) "'" name "Texture': {'index': 0}"
#define EXTENSION_MAP(extension, name)                                                             \
    "'extensions': {'KHR_materials_" extension "': {" MAP(name) "}}"

static void each_texture_reaches_its_own_slot([[maybe_unused]] void **state) {
    static const struct {
        const char *members;
        cadre_map_slot slot;
    } maps[] = {
        {"'pbrMetallicRoughness': {" MAP("baseColor") "}", CADRE_MAP_BASE_COLOR},
        {"'pbrMetallicRoughness': {" MAP("metallicRoughness") "}", CADRE_MAP_METALLIC_ROUGHNESS},
        {MAP("normal"), CADRE_MAP_NORMAL},
        {MAP("occlusion"), CADRE_MAP_OCCLUSION},
        {MAP("emissive"), CADRE_MAP_EMISSIVE},
        {EXTENSION_MAP("specular", "specular"), CADRE_MAP_SPECULAR},
        {EXTENSION_MAP("specular", "specularColor"), CADRE_MAP_SPECULAR_COLOR},
        {EXTENSION_MAP("clearcoat", "clearcoat"), CADRE_MAP_CLEARCOAT},
        {EXTENSION_MAP("clearcoat", "clearcoatRoughness"), CADRE_MAP_CLEARCOAT_ROUGHNESS},
        {EXTENSION_MAP("clearcoat", "clearcoatNormal"), CADRE_MAP_CLEARCOAT_NORMAL},
        {EXTENSION_MAP("sheen", "sheenColor"), CADRE_MAP_SHEEN_COLOR},
        {EXTENSION_MAP("sheen", "sheenRoughness"), CADRE_MAP_SHEEN_ROUGHNESS},
        {EXTENSION_MAP("transmission", "transmission"), CADRE_MAP_TRANSMISSION},
        {EXTENSION_MAP("volume", "thickness"), CADRE_MAP_THICKNESS},
        {EXTENSION_MAP("pbrSpecularGlossiness", "diffuse"), CADRE_MAP_BASE_COLOR},
        {EXTENSION_MAP("pbrSpecularGlossiness", "specularGlossiness"), CADRE_MAP_SPECULAR_COLOR},
    };

    for (size_t i = 0; i < CADRE_COUNT_OF(maps); i++) {
        const uint32_t *images = parse_clean(material_with(maps[i].members))->materials[0].images;
        for (cadre_map_slot slot = 0; slot < CADRE_MAP_COUNT; slot++) {
            assert_int_equal(images[slot], slot == maps[i].slot ? 0 : CADRE_NONE);
        }
    }
}

static cadre_sampling sampling_of(const char *sampler) {
    gltf *model = material_with(MAP("normal"));
    gltf_set(model, "{'samplers': [{%s}]}", sampler);
    return parse_clean(model)->materials[0].desc.maps[CADRE_MAP_NORMAL].sampling;
}

static void samplers_give_their_wraps_and_filters([[maybe_unused]] void **state) {
    cadre_sampling s = sampling_of("");
    assert_true(s.wrap_u == CADRE_WRAP_REPEAT && s.wrap_v == CADRE_WRAP_REPEAT);
    assert_false(s.nearest_magnify || s.nearest_minify || s.nearest_mipmap || s.no_mipmaps);
    s = sampling_of("'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728, 'minFilter': 9728");
    assert_true(s.wrap_u == CADRE_WRAP_CLAMP && s.wrap_v == CADRE_WRAP_MIRROR);
    assert_true(s.nearest_magnify && s.nearest_minify && s.no_mipmaps);
    s = sampling_of("'minFilter': 9729");
    assert_true(!s.nearest_minify && s.no_mipmaps);
    s = sampling_of("'minFilter': 9984");
    assert_true(s.nearest_minify && s.nearest_mipmap && !s.no_mipmaps);
    s = sampling_of("'minFilter': 9985");
    assert_true(!s.nearest_minify && s.nearest_mipmap);
    s = sampling_of("'minFilter': 9986");
    assert_true(s.nearest_minify && !s.nearest_mipmap);
    s = sampling_of("'minFilter': 9987, 'magFilter': -1, 'wrapS': 0");
    assert_false(s.nearest_magnify || s.nearest_minify || s.nearest_mipmap || s.no_mipmaps);
}

static void any_two_sets_of_coordinates_can_be_used([[maybe_unused]] void **state) {
    gltf *model = material_with("'normalTexture': {'index': 0, 'texCoord': 3}, 'emissiveTexture':"
                                " {'index': 0, 'extensions': {'KHR_texture_transform':"
                                " {'texCoord': 2}}}");
    gltf_show(model,
              "{'material': 0, 'indices': 1, 'attributes':"
              " {'POSITION': 0, 'TEXCOORD_2': 2, 'TEXCOORD_3': %d}}",
              gltf_floats(model, "VEC2", (float[8]){3, 3}, 4));
    const cadre_gltf_document *document = parse_clean(model);
    const cadre_vec2 *sets[] = {document->geometries[0].desc.uvs,
                                document->geometries[0].desc.second_uvs};
    const cadre_map *maps = document->materials[0].desc.maps;
    assert_floats(sets[maps[CADRE_MAP_NORMAL].uv_set], 3, 3);
    assert_floats(sets[maps[CADRE_MAP_EMISSIVE].uv_set], 0, 1);
    parse_with_warning(
        material_with(MAP("emissive") ", 'normalTexture': {'index': 0, 'texCoord': 1},"
                                      "'occlusionTexture': {'index': 0, 'texCoord': 2}"),
        "stands in for TEXCOORD_2");
}

// Image 0 is a PNG, and image 1 a WebP.
static const cadre_gltf_image *image_of(const char *texture) {
    gltf *model = material_with(MAP("normal"));
    add_webp_image(model, (uint8_t[]){0, 255, 0, 255});
    gltf_set(model, "{'textures': [{%s}], 'extensionsRequired': ['KHR_texture_basisu']}", texture);
    const cadre_gltf_document *document = parse_clean(model);
    assert_int_equal(document->image_count, 1);
    return document->images;
}

static void webp_is_preferred_and_ktx2_gives_way_to_its_fallback([[maybe_unused]] void **state) {
    assert_memory_equal(
        image_of("'source': 0, 'extensions': {'EXT_texture_webp': {'source': 1}}")->bytes, "RIFF",
        4);
    assert_memory_equal(
        image_of("'source': 0, 'extensions': {'KHR_texture_basisu': {'source': 1}}")->bytes,
        "\x89PNG", 4);
    const cadre_gltf_image *image = image_of("'extensions': {'KHR_texture_basisu': {'source': 1}}");
    assert_true(!image->bytes && image->status == CADRE_ERROR_UNSUPPORTED);
    assert_non_null(strstr(image->problem, "needs KHR_texture_basisu"));
}

static void an_image_is_listed_once_and_only_if_it_is_used([[maybe_unused]] void **state) {
    gltf *model = material_with(MAP("normal") ", 'emissiveTexture': {'index': 1}");
    gltf_add(model, "images", "{'uri': 'absent.png'}, {'bufferView': 4}");
    gltf_add(model, "textures", "{'source': 2}, {'source': 1}");
    assert_int_equal(parse_clean(model)->image_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_primitive_without_a_material_gets_rough_white_metal),
        cmocka_unit_test(core_factors_are_kept),
        cmocka_unit_test(a_zero_in_the_file_is_not_taken_for_a_default),
        cmocka_unit_test(the_factors_of_each_extension_are_kept),
        cmocka_unit_test(specular_glossiness_wins_over_its_fallback),
        cmocka_unit_test(an_unlit_material_drops_the_fallback_meant_for_other_viewers),
        cmocka_unit_test(each_texture_reaches_its_own_slot),
        cmocka_unit_test(samplers_give_their_wraps_and_filters),
        cmocka_unit_test(any_two_sets_of_coordinates_can_be_used),
        cmocka_unit_test(webp_is_preferred_and_ktx2_gives_way_to_its_fallback),
        cmocka_unit_test(an_image_is_listed_once_and_only_if_it_is_used),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
