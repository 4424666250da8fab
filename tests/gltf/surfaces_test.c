// Pictures of textures, colours, materials and lights.
#include "gltf/picture_fixture.h"

// Red and green above blue and white.
static const uint8_t QUARTERS[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                   0,   0, 255, 255, 255, 255, 255, 255};

static gltf *quartered_square(const char *sampler, const char *transform) {
    gltf *model = painted_square(UNLIT);
    gltf_texture(model, 2, 2, QUARTERS);
    gltf_change(model, "samplers", 0, "{%s}", sampler);
    gltf_change(model, "materials", 0,
                "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions':"
                " {'KHR_texture_transform': {%s}}}}}",
                transform);
    return model;
}

static void each_axis_wraps_in_its_own_way(void **state) {
    show_model(*state, quartered_square("", "'scale': [2, 2]"));
    assert_shows(*state, "RGRG BWBW RGRG BWBW");
    show_model(*state, quartered_square("'wrapS': 33071, 'wrapT': 33648", "'scale': [2, 2]"));
    assert_shows(*state, "RGGG BWWW BWWW RGGG");
    show_model(*state, quartered_square("'wrapS': 33648, 'wrapT': 33071",
                                        "'scale': [2, 2], 'offset': [-1, -1]"));
    assert_shows(*state, "GRRG GRRG GRRG WBBW");
}

static void filters_blend_in_linear_light_or_not_at_all(void **state) {
    // The middle pixel is at 65/128 of the way, so 33/64 from one texel to the next.
    const float far = 33 / 64.0f, near = 1 - far;
    show_model(*state, quartered_square("'magFilter': 9729", ""));
    assert_shade(*state, near * near + far * far, far, far);
    // Each pixel spans the image, with its middle in the white texel.
    const char *tiny = "'scale': [64, 64], 'offset': [0.25, 0.25]";
    show_model(*state, quartered_square("'minFilter': 9987", tiny));
    assert_shade(*state, 0.5f, 0.5f, 0.5f);
    show_model(*state, quartered_square("'minFilter': 9728", tiny));
    assert_shade(*state, 1, 1, 1);
}

// The extension's matrix takes (u, v) to (v, -u) at a quarter turn.
static void a_transform_scales_then_turns_then_moves(void **state) {
    show_model(*state, quartered_square("", "'rotation': 1.5707963"));
    assert_shows(*state, "BR WG");
    show_model(*state,
               quartered_square("", "'scale': [2, 1], 'rotation': 1.5707963, 'offset': [0.5, 0]"));
    assert_shows(*state, "WGWG WGWG BRBR BRBR");
}

static void each_map_follows_its_own_set_of_coordinates(void **state) {
    render_fixture *f = *state;
    gltf *model = start_painted(MATTE ", 'emissiveFactor': [0, 0, 1],"
                                      " 'emissiveTexture': {'index': 0, 'texCoord': 1}");
    gltf_texture(model, 2, 2, QUARTERS);
    gltf_change(model, "materials", 0,
                "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1],"
                " 'baseColorTexture': {'index': 0}}}");
    gltf_show(
        model,
        "{'material': 0, 'indices': 1, 'attributes':"
        " {'POSITION': 0, 'TEXCOORD_0': 2, 'TEXCOORD_1': %d}}",
        gltf_normalized(model, GLTF_UINT8, "VEC2", (uint8_t[]){0, 0, 255, 0, 255, 255, 0, 255}, 4));
    show_model(f, model);
    f->view.lighting.ambient = (cadre_vec3){1, 1, 1};
    assert_shows(f, "MB .R");
}

static void a_webp_shows_and_a_wrong_mime_type_does_no_harm(void **state) {
    gltf *model = quartered_square("", "");
    const int image = add_webp_image(model, (uint8_t[]){0, 255, 255, 255});
    gltf_change(model, "images", image, "{'mimeType': 'image/jpeg'}");
    gltf_change(model, "textures", 0, "{'extensions': {'EXT_texture_webp': {'source': %d}}}",
                image);
    show_model(*state, model);
    assert_shows(*state, "CC CC");
}

// The factor, the sRGB texel 188 and the vertex colour give (0.5, 0.25, 0.1) at an alpha of 0.4.
static gltf *tinted_square(const char *alpha) {
    gltf *model = start_painted(UNLIT ", 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0},"
                                      " 'baseColorFactor': [1, 0.5, 1, 0.5]}");
    gltf_change(model, "materials", 0, "{%s}", alpha);
    gltf_texture(model, 1, 1, (uint8_t[]){188, 188, 188, 255});
    const uint8_t colors[] = {255, 255, 51, 204, 255, 255, 51, 204,
                              255, 255, 51, 204, 255, 255, 51, 204};
    gltf_show(model,
              "{'material': 0, 'indices': 1, 'attributes':"
              " {'POSITION': 0, 'TEXCOORD_0': 2, 'COLOR_0': %d}}",
              gltf_normalized(model, GLTF_UINT8, "VEC4", colors, 4));
    return model;
}

static void factor_texture_and_vertex_colour_multiply_in_each_alpha_mode(void **state) {
    static const struct {
        const char *alpha;
        float share;
    } cases[] = {{"", 1},
                 {"'alphaMode': 'BLEND'", 0.4f},
                 {"'alphaMode': 'MASK'", 0},
                 {"'alphaMode': 'MASK', 'alphaCutoff': 0.39", 1},
                 {"'alphaMode': 'MASK', 'alphaCutoff': 0.41", 0}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        show_model(*state, tinted_square(cases[i].alpha));
        assert_shade(*state, 0.5f * cases[i].share, 0.25f * cases[i].share, 0.1f * cases[i].share);
    }
}

static void a_cutoff_of_zero_keeps_what_is_wholly_clear(void **state) {
    gltf *model =
        painted_square(UNLIT ", 'alphaMode': 'MASK', 'alphaCutoff': 0,"
                             " 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}");
    gltf_texture(model, 1, 1, (uint8_t[]){255, 0, 0, 0});
    show_model(*state, model);
    assert_shows(*state, "R");
}

// Four texels span a pixel, and one of them is solid.
static void masked_strands_thinner_than_a_pixel_keep_their_share(void **state) {
    render_fixture *f = *state;
    uint8_t strands[4 * PICTURE_SIDE][4] = {};
    for (size_t i = 0; i < COUNT_OF(strands); i += 4) memset(strands[i], 255, 4);
    gltf *model =
        painted_square(UNLIT ", 'alphaMode': 'MASK',"
                             " 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}");
    gltf_texture(model, COUNT_OF(strands), 1, (const uint8_t *)strands);
    gltf_change(model, "samplers", 0, "{'minFilter': 9984}");
    show_model(f, model);
    f->view.look.no_antialiasing = false;
    assert_shade(f, 0.25f, 0.25f, 0.25f);
}

static gltf *matte_with_texel(const char *map, const uint8_t texel[4]) {
    gltf *model = painted_square(MATTE);
    gltf_texture(model, 1, 1, texel);
    gltf_change(model, "materials", 0, "{%s}", map);
    return model;
}

static void each_core_map_reads_its_channel_in_its_colour_space(void **state) {
    render_fixture *f = *state;
    show_model(f,
               matte_with_texel("'emissiveFactor': [0.25, 0.5, 0], 'emissiveTexture': {'index': 0},"
                                " 'extensions': {'KHR_materials_emissive_strength':"
                                " {'emissiveStrength': 2}}",
                                (uint8_t[]){188, 188, 188, 255}));
    assert_shade(f, 0.25f, 0.5f, 0);

    const char *occlusion = "'occlusionTexture': {'index': 0, 'strength': 0.5}";
    show_model(f, matte_with_texel(occlusion, (uint8_t[]){51, 255, 255, 255}));
    f->view.lighting.ambient = (cadre_vec3){1, 1, 1};
    assert_shade(f, 0.6f, 0.6f, 0.6f);
    shine_from(f, (cadre_vec3){0, 3, 4});
    assert_shade(f, 0.8f, 0.8f, 0.8f);

    // Six tenths of it are a mirror, which sends the sun elsewhere.
    show_model(f, matte_with_texel("'pbrMetallicRoughness': {'metallicFactor': 1,"
                                   " 'metallicRoughnessTexture': {'index': 0}}",
                                   (uint8_t[]){255, 0, 153, 255}));
    assert_shade(f, 0.32f, 0.32f, 0.32f);
}

// The texel tilts the normal to (0.48, 0.6, 0.64).
static gltf *bumpy_square(bool has_normals, bool has_tangents, const char *node) {
    gltf *model = start_painted(MATTE ", 'doubleSided': true, 'normalTexture': {'index': 0}");
    gltf_texture(model, 1, 1, (uint8_t[]){189, 204, 209, 255});
    gltf_floats(model, "VEC4", (float[]){1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}, 4);
    gltf_show(model,
              "{'material': 0, 'indices': 1, 'attributes': {%s %s 'POSITION': 0, 'TEXCOORD_0': 2}}",
              has_normals ? "'NORMAL': 3," : "", has_tangents ? "'TANGENT': 4," : "");
    gltf_change(model, "nodes", 0, "{%s}", node);
    return model;
}

static void assert_normal_is(render_fixture *f, cadre_vec3 normal) {
    for (const cadre_vec3 *sun = (cadre_vec3[]){{0.28f, 0, 0.96f}, {0, 0.28f, 0.96f}, {}};
         sun->z > 0; sun++) {
        shine_from(f, *sun);
        const float cosine = cadre_vec3_dot(normal, *sun);
        assert_shade(f, cosine, cosine, cosine);
    }
}

static void a_normal_map_works_with_any_attributes_mirrored_and_from_behind(void **state) {
    for (int attributes = 0; attributes < 3; attributes++) {
        const bool normals = attributes > 0, tangents = attributes > 1;
        show_model(*state, bumpy_square(normals, tangents, ""));
        assert_normal_is(*state, (cadre_vec3){0.48f, 0.6f, 0.64f});
        show_model(*state, bumpy_square(normals, tangents,
                                        "'scale': [-1, 1, 1], 'translation': [1, 0, 0]"));
        assert_normal_is(*state, (cadre_vec3){-0.48f, 0.6f, 0.64f});
        // Half a turn about Y makes it (-0.48, 0.6, -0.64), which the back reverses.
        show_model(*state, bumpy_square(normals, tangents,
                                        "'rotation': [0, 1, 0, 0], 'translation': [1, 0, 0]"));
        assert_normal_is(*state, (cadre_vec3){0.48f, -0.6f, 0.64f});
    }
}

static void normals_need_no_unit_length_and_stay_upright_under_shear(void **state) {
    gltf *model = start_painted(MATTE);
    gltf_show(model, "{'material': 0, 'indices': 1, 'attributes': {'POSITION': 0, 'NORMAL': %d}}",
              gltf_floats(model, "VEC3", (float[]){0, 0, 9, 0, 0, 0.01f, 0, 0, 0, 0, 0, 1}, 4));
    // The square rises by 3 in z for each 4 in x.
    gltf_change(model, "nodes", 0, "{'matrix': [4,0,3,0, 0,1,0,0, 0,0,1,0, -1,0,0,1]}");
    show_model(*state, model);
    assert_normal_is(*state, (cadre_vec3){-0.6f, 0, 0.8f});
}

static void lights_fall_off_as_their_extension_says(void **state) {
    static const struct {
        const char *light;
        float x, illuminance;
    } cases[] = {
        {"'type': 'directional', 'intensity': 2", 3, 2},
        {"'type': 'point', 'intensity': 50", 3, 50 / 25.0f * 0.8f},
        {"'type': 'point', 'intensity': 50, 'range': 4.9", 3, 0},
        {"'type': 'spot', 'intensity': 32, 'spot': {'outerConeAngle': 0.5}", 0, 2},
        {"'type': 'spot', 'intensity': 32, 'spot': {'outerConeAngle': 0.5}", 3, 0},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gltf *model = painted_square(MATTE);
        gltf_set(
            model,
            "{'extensions': {'KHR_lights_punctual': {'lights': [{'color': [1, 0.5, 0], %s}]}}}",
            cases[i].light);
        gltf_add(
            model, "nodes",
            "{'translation': [%f, 0.5, 4], 'extensions': {'KHR_lights_punctual': {'light': 0}}}",
            0.5 + (double)cases[i].x);
        show_model(*state, model);
        const float radiance = cases[i].illuminance / CADRE_PI;
        assert_shade(*state, radiance, radiance / 2, 0);
    }
}

static void a_variant_repaints_only_what_it_maps(void **state) {
    render_fixture *f = *state;
    gltf *model = start_painted(UNLIT);
    gltf_add(model, "materials",
             "{" UNLIT ", 'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}");
    gltf_set(model, "{'extensions': {'KHR_materials_variants': {'variants': [{'name': 'red'}]}}}");
    gltf_show(model, "{" SQUARE ", 'material': 0}");
    gltf_show(model, "{" SQUARE ", 'material': 0, 'extensions': {'KHR_materials_variants':"
                     " {'mappings': [{'material': 1, 'variants': [0]}]}}}");
    gltf_change(model, "nodes", 1, "{'translation': [0.5, 0, 1]}");
    const cadre_entity root = show_model(f, model);
    assert_shows(f, "WW WW");
    assert_ok(cadre_instance_set_variant(f->scene, root, cadre_by_name("red")));
    assert_shows(f, "WR WR");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        picture_test(each_axis_wraps_in_its_own_way),
        picture_test(filters_blend_in_linear_light_or_not_at_all),
        picture_test(a_transform_scales_then_turns_then_moves),
        picture_test(each_map_follows_its_own_set_of_coordinates),
        picture_test(a_webp_shows_and_a_wrong_mime_type_does_no_harm),
        picture_test(factor_texture_and_vertex_colour_multiply_in_each_alpha_mode),
        picture_test(a_cutoff_of_zero_keeps_what_is_wholly_clear),
        picture_test(masked_strands_thinner_than_a_pixel_keep_their_share),
        picture_test(each_core_map_reads_its_channel_in_its_colour_space),
        picture_test(a_normal_map_works_with_any_attributes_mirrored_and_from_behind),
        picture_test(normals_need_no_unit_length_and_stay_upright_under_shear),
        picture_test(lights_fall_off_as_their_extension_says),
        picture_test(a_variant_repaints_only_what_it_maps),
    };
    return run_render_tests(tests, argc, argv);
}
