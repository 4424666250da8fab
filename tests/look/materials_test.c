// How materials answer light, against the specifications and the conservation of energy.
#include "look/look_fixture.h"
#include "look/reference_brdf.h"

constexpr cadre_color ORANGE = {0.8f, 0.4f, 0.1f, 1};

static const cadre_material_desc samples[] = {
    {.base_color = ORANGE, .roughness = 0.25f},
    {.base_color = ORANGE, .roughness = 1},
    {.base_color = ORANGE, .roughness = 0.3f, .metallic = 1},
    {.base_color = ORANGE, .roughness = 1, .metallic = 1},
    {.base_color = ORANGE, .roughness = 0.6f, .metallic = 0.4f},
    {.base_color = ORANGE, .roughness = 0.4f, .ior = 2.4f},
    {.base_color = ORANGE, .roughness = 0.4f, .ior = 1},
    {.base_color = ORANGE, .roughness = 0.4f, .specular = 0.3f},
    {.base_color = ORANGE, .roughness = 0.4f, .specular_color = {0.2f, 3, 30}, .specular = 0.7f},
    {.base_color = ORANGE, .specular_glossiness = true, .specular_color = {0.1f, 0.3f, 0.5f}},
    {.base_color = ORANGE, .roughness = 0.8f, .clearcoat = 1, .clearcoat_roughness = 0.25f},
    {.base_color = ORANGE, .metallic = 1, .clearcoat = 0.5f, .clearcoat_roughness = 0.5f},
    {.base_color = ORANGE, .sheen_color = {0.1f, 0.5f, 0.9f}, .sheen_roughness = 0.4f},
    {.base_color = ORANGE, .sheen_color = {0.9f, 0.5f, 0.1f}, .sheen_roughness = 0.9f},
};

static cadre_material *add_panel(render_fixture *f, cadre_material_desc desc) {
    return look_add(f, (cadre_entity_desc){f->quad, .scale = {4, 4, 1}}, desc);
}

static void a_matte_surface_reflects_the_sun_over_pi_and_all_ambient_light(void **state) {
    render_fixture *f = *state;
    add_panel(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    f->view.lighting = (cadre_lighting){.sun = {{0, 0, 7}, .intensity = 2}, .no_environment = true};
    assert_light(look_middle(f), grey(2 / CADRE_PI), 0.002f, "facing");
    f->view.lighting.sun = (cadre_sun){tilted(60), {1, 0.5f, 0}, CADRE_PI};
    assert_light(look_middle(f), ((cadre_vec3){0.5f, 0.25f, 0}), 0.002f, "slanting");
    f->view.lighting.sun.direction = tilted(100);
    f->view.lighting.ambient = (cadre_vec3){0.1f, 0.2f, 0.3f};
    assert_light(look_middle(f), f->view.lighting.ambient, 0.002f, "from behind");
}

static void sunlight_is_reflected_as_the_specifications_say(void **state) {
    render_fixture *f = *state;
    const cadre_vec2 angles[] = {{0, 5}, {40, -35}, {75, -70}, {20, 70}, {70, 50}};
    cadre_material *material = add_panel(f, samples[0]);
    f->view.lighting.no_sun = false;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_ok(cadre_material_set(material, &samples[i]));
        for (size_t k = 0; k < COUNT_OF(angles); k++) {
            const cadre_vec3 v = tilted(angles[k].x);
            const cadre_vec3 l = tilted(angles[k].y);
            const cadre_vec3 expected = reference_sunlit(&samples[i], v, l);
            const float intensity = 1 / cadre_vec3_length(expected); // So that none clips.
            look_from(f, v);
            f->view.lighting.sun = (cadre_sun){l, .intensity = intensity};
            assert_light(look_middle(f), cadre_vec3_scale(expected, intensity), 0.015f,
                         "sample %zu at angles %zu", i, k);
        }
    }
}

static void ambient_light_is_reflected_as_its_integral_says(void **state) {
    render_fixture *f = *state;
    cadre_material *material = add_panel(f, samples[0]);
    f->view.lighting.ambient = grey(0.9f);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_ok(cadre_material_set(material, &samples[i]));
        for (int degrees = 0; degrees <= 80; degrees += 40) {
            const cadre_vec3 v = tilted((float)degrees);
            look_from(f, v);
            assert_light(look_middle(f), cadre_vec3_scale(reference_ambient(&samples[i], v), 0.9f),
                         0.02f, "sample %zu at %d degrees", i, degrees);
        }
    }
}

// A white thing in even light can be told from its background only if it loses or gains energy.
static void white_spheres_vanish_in_a_white_furnace(void **state) {
    render_fixture *f = *state;
    cadre_color even = {0.25f, 0.25f, 0.25f, 1};
    f->view.lighting =
        (cadre_lighting){.no_sun = true,
                         .ambient = grey(0.25f),
                         .environment = cadre_environment_create(
                             f->context, &(cadre_image){1, 1, CADRE_PIXEL_RGBA32F, &even})};
    f->view.look.background = CADRE_BACKGROUND_TRANSPARENT;
    f->view.camera.ortho_height = 2;
    look_resize(f, 32, 32);
    cadre_mesh *ball = cadre_mesh_sphere(f->context, 1, 0);
    cadre_material *material =
        look_add(f, (cadre_entity_desc){.mesh = ball}, (cadre_material_desc){});
    cadre_mesh_release(ball);
    for (int i = 0; i < 4 * 3 * 5; i++) {
        const float roughness = fmaxf((float)(i % 5) / 4, 0.01f);
        const int layers = i / 15;
        assert_ok(cadre_material_set(
            material, &(cadre_material_desc){.metallic = (float)(i / 5 % 3) / 2,
                                             .roughness = roughness,
                                             .clearcoat = (float)(layers & 1),
                                             .clearcoat_roughness = 1 - roughness,
                                             .sheen_color = grey((float)(layers >> 1)),
                                             .sheen_roughness = roughness}));
        const cadre_image *picture = render(f);
        int covered = 0;
        for (uint32_t at = 0; at < 32 * 32; at++) {
            if (color_at(picture, at % 32, at / 32).a == 0) continue;
            assert_light(light_at(picture, at % 32, at / 32), grey(0.5f), 0.004f, "material %d", i);
            covered++;
        }
        assert_between(covered, 780, 820);
    }
}

// This furnace is of lamps, so it sums the lobes themselves and not their table.
static void white_surfaces_keep_the_light_of_a_furnace_of_suns(void **state) {
    render_fixture *f = *state;
    constexpr uint32_t COUNT = 2000;
    for (uint32_t i = 0; i < COUNT; i++) {
        look_add_light(f, (cadre_vec3){}, cadre_vec3_scale(spread_direction(i, COUNT), -1),
                       (cadre_light){CADRE_LIGHT_DIRECTIONAL, .intensity = CADRE_PI / COUNT});
    }
    cadre_material *material = add_panel(f, (cadre_material_desc){});
    for (int i = 0; i < 2 * 4 * 3; i++) {
        const float metallic = (float)(i % 2);
        assert_ok(cadre_material_set(
            material, &(cadre_material_desc){.metallic = metallic,
                                             .roughness = 0.4f + 0.2f * (float)(i / 2 % 4)}));
        const int degrees = (i / 8) * (metallic > 0 ? 35 : 25);
        look_from(f, tilted((float)degrees));
        // glTF weighs the diffuse part by the Fresnel term of one half vector, which is not exact.
        assert_light(look_middle(f), grey(0.5f), metallic > 0 ? 0.01f : 0.035f, "case %d", i);
    }
}

static void emission_may_exceed_one_and_is_dimmed_by_a_clear_coat(void **state) {
    render_fixture *f = *state;
    cadre_material_desc desc = {.emissive = {40, 8, 0.5f}};
    cadre_material *material = add_panel(f, desc);
    f->view.look.exposure = -6;
    look_from(f, tilted(60));
    assert_light(look_middle(f), cadre_vec3_scale(desc.emissive, 1.0f / 64), 0.002f, "bare");
    desc.clearcoat = 1;
    assert_ok(cadre_material_set(material, &desc));
    const float fresnel = 0.04f + 0.96f / 32;
    assert_light(look_middle(f), cadre_vec3_scale(desc.emissive, (1 - fresnel) / 64), 0.002f,
                 "coated");
}

static cadre_texture *data_texel(const render_fixture *f, uint8_t r, uint8_t g, uint8_t b,
                                 uint8_t a) {
    cadre_texture *texture =
        cadre_texture_create(f->context, &(cadre_image){1, 1, .pixels = (uint8_t[]){r, g, b, a}},
                             CADRE_COLOR_SPACE_LINEAR);
    assert_made(texture);
    return texture;
}

// The channels are 0.2, 0.4, 0.6 and 0.8, so each map shows which it read.
static void each_map_scales_its_factor_by_its_own_channel(void **state) {
    render_fixture *f = *state;
    cadre_texture *texture = data_texel(f, 51, 102, 153, 204);
    cadre_material_desc mapped = {.metallic = 1,
                                  .roughness = 1,
                                  .clearcoat = 1,
                                  .clearcoat_roughness = 1,
                                  .sheen_color = grey(1),
                                  .sheen_roughness = 1};
    const cadre_map_slot slots[] = {CADRE_MAP_METALLIC_ROUGHNESS,  CADRE_MAP_SPECULAR,
                                    CADRE_MAP_SPECULAR_COLOR,      CADRE_MAP_CLEARCOAT,
                                    CADRE_MAP_CLEARCOAT_ROUGHNESS, CADRE_MAP_SHEEN_COLOR,
                                    CADRE_MAP_SHEEN_ROUGHNESS};
    for (size_t i = 0; i < COUNT_OF(slots); i++) mapped.maps[slots[i]].texture = texture;
    cadre_material *material = add_panel(f, mapped);
    const cadre_vec3 tint = {0.2f, 0.4f, 0.6f};
    cadre_material_desc plain = {.metallic = 0.6f,
                                 .roughness = 0.4f,
                                 .specular = 0.8f,
                                 .specular_color = tint,
                                 .clearcoat = 0.2f,
                                 .clearcoat_roughness = 0.4f,
                                 .sheen_color = tint,
                                 .sheen_roughness = 0.8f};
    const cadre_vec3 v = tilted(50);
    const cadre_vec3 l = tilted(-40);
    look_from(f, v);
    f->view.lighting = (cadre_lighting){.sun = {l, .intensity = 0.25f}, .no_environment = true};
    assert_light(look_middle(f), cadre_vec3_scale(reference_sunlit(&plain, v, l), 0.25f), 0.01f,
                 "layers");

    mapped = (cadre_material_desc){.specular_glossiness = true,
                                   .roughness = 0.25f,
                                   .maps[CADRE_MAP_SPECULAR_COLOR].texture = texture};
    plain = (cadre_material_desc){
        .specular_glossiness = true, .roughness = 1 - 0.75f * 0.8f, .specular_color = tint};
    assert_ok(cadre_material_set(material, &mapped));
    assert_light(look_middle(f), cadre_vec3_scale(reference_sunlit(&plain, v, l), 0.25f), 0.01f,
                 "glossiness");
    cadre_texture_release(texture);
}

static void an_occlusion_map_dims_ambient_light_and_not_the_sun(void **state) {
    render_fixture *f = *state;
    const cadre_material_desc desc = {.metallic = 1,
                                      .roughness = 0.3f,
                                      .occlusion_strength = 0.5f,
                                      .maps[CADRE_MAP_OCCLUSION].texture =
                                          data_texel(f, 51, 0, 0, 0)};
    add_panel(f, desc);
    cadre_texture_release(desc.maps[CADRE_MAP_OCCLUSION].texture);
    look_from(f, tilted(0));
    f->view.lighting = (cadre_lighting){
        .sun = {tilted(30), .intensity = 2}, .ambient = grey(0.5f), .no_environment = true};
    const cadre_vec3 sun = cadre_vec3_scale(reference_sunlit(&desc, tilted(0), tilted(30)), 2);
    assert_light(look_middle(f), cadre_vec3_add(sun, grey(0.5f * 0.6f)), 0.005f, "both");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        look_test(a_matte_surface_reflects_the_sun_over_pi_and_all_ambient_light),
        look_test(sunlight_is_reflected_as_the_specifications_say),
        look_test(ambient_light_is_reflected_as_its_integral_says),
        look_test(white_spheres_vanish_in_a_white_furnace),
        look_test(white_surfaces_keep_the_light_of_a_furnace_of_suns),
        look_test(emission_may_exceed_one_and_is_dimmed_by_a_clear_coat),
        look_test(each_map_scales_its_factor_by_its_own_channel),
        look_test(an_occlusion_map_dims_ambient_light_and_not_the_sun),
    };
    return run_render_tests(tests, argc, argv);
}
