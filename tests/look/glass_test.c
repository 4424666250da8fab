// KHR_materials_transmission, KHR_materials_volume and KHR_materials_ior.
#include "look/look_fixture.h"
#include "look/reference_brdf.h"

constexpr cadre_material_desc CLEAR = {.transmission = 1, .roughness = 0.01f};

static cadre_material *add_pane(render_fixture *f, cadre_material_desc desc, float scale) {
    return look_add(f, (cadre_entity_desc){f->quad, .scale = grey(scale)}, desc);
}

static void add_white_wall(render_fixture *f, float left_edge) {
    render_add(
        f, (cadre_entity_desc){f->quad, .position = {left_edge + 50, 0, -2}, .scale = grey(100)});
}

static void a_pane_passes_what_it_does_not_reflect_in_its_own_colour(void **state) {
    render_fixture *f = *state;
    cadre_material_desc desc = CLEAR;
    cadre_material *glass = add_pane(f, desc, 4);
    add_white_wall(f, -50);
    look_from(f, tilted(0));
    assert_light(look_middle(f), grey(0.96f), 0.003f, "head on");
    look_from(f, tilted(70));
    assert_light(look_middle(f), grey(0.96f * (1 - powf(1 - tilted(70).z, 5))), 0.005f, "aslant");
    f->view.lighting.ambient = grey(1);
    assert_light(look_middle(f), grey(1), 0.003f, "in a furnace");

    look_from(f, tilted(0));
    f->view.lighting.ambient = grey(0);
    desc.ior = 2;
    desc.base_color = (cadre_color){1, 0.5f, 0.25f, 1};
    desc.transmission = 0.8f;
    desc.metallic = 0.25f;
    assert_ok(cadre_material_set(glass, &desc));
    assert_light(look_middle(f),
                 cadre_vec3_scale((cadre_vec3){1, 0.5f, 0.25f}, 0.8f * 0.75f * 8 / 9), 0.003f,
                 "tinted, dense and part metal");
}

static void a_volume_absorbs_by_its_thickness_in_the_world(void **state) {
    render_fixture *f = *state;
    cadre_material_desc desc = CLEAR;
    desc.thickness = 0.5f;
    desc.attenuation_color = (cadre_vec3){1, 0.5f, 0.1f};
    desc.attenuation_distance = 0.75f;
    add_pane(f, desc, 3);
    add_white_wall(f, -50);
    look_from(f, tilted(0));
    assert_light(look_middle(f), cadre_vec3_scale((cadre_vec3){1, 0.25f, 0.01f}, 0.96f), 0.003f,
                 "twice the distance");
}

// How many pixels of the middle row are dark, to a fraction.
static float dark_width(render_fixture *f) {
    const cadre_image *picture = render(f);
    const float white = light_at(picture, 63, 4).x;
    float width = 0;
    for (uint32_t x = 0; x < 64; x++) width += 1 - light_at(picture, x, 4).x / white;
    return width;
}

static void a_volume_bends_light_by_snells_law_and_a_thin_wall_does_not(void **state) {
    render_fixture *f = *state;
    look_resize(f, 64, 8);
    look_from(f, tilted(0));
    f->view.camera.ortho_height = 0.25f; // 32 pixels a metre.
    cadre_material *glass = look_add(
        f,
        (cadre_entity_desc){f->quad, .scale = grey(4),
                            .rotation = cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, CADRE_PI / 4)},
        CLEAR);
    add_white_wall(f, 0);
    assert_near(dark_width(f), 32, 0.1);
    for (int i = 0; i < 3; i++) {
        cadre_material_desc desc = CLEAR;
        desc.thickness = 0.25f;
        desc.ior = 1 + 0.5f * (float)i;
        assert_ok(cadre_material_set(glass, &desc));
        const float turned = CADRE_PI / 4 - asinf(sqrtf(0.5f) / desc.ior);
        assert_near(dark_width(f), 32 + 32 * sinf(turned), 0.2);
    }
}

static void rough_glass_blurs_unless_its_index_is_that_of_air(void **state) {
    render_fixture *f = *state;
    look_resize(f, 64, 8);
    f->view.camera.ortho_height = 0.25f;
    cadre_material *glass = add_pane(f, CLEAR, 4);
    add_white_wall(f, 0);
    float last = -1;
    for (int i = 0; i < 3; i++) {
        cadre_material_desc desc = {.transmission = 1, .roughness = 0.01f + 0.25f * (float)i};
        assert_ok(cadre_material_set(glass, &desc));
        assert_near(dark_width(f), 32, 0.5);
        const float spilled = light_at(&f->picture, 30, 4).x;
        assert_true(spilled > last + 0.05f);
        last = spilled;
        desc.ior = 1;
        assert_ok(cadre_material_set(glass, &desc));
        assert_near(light_at(render(f), 30, 4).x, 0, 0.001);
    }
}

// Seen head on with the light 30 degrees aside, Fresnel's term is 0.04.
static void a_frosted_pane_glows_with_a_light_behind_it(void **state) {
    render_fixture *f = *state;
    add_pane(f, (cadre_material_desc){.base_color = {1, 0.5f, 0, 1}, .transmission = 0.5f}, 1);
    look_from(f, tilted(0));
    f->view.lighting =
        (cadre_lighting){.sun = {tilted(150), .intensity = 2}, .no_environment = true};
    const double cosine = sqrt(0.75);
    const double unmasked = 2 * cosine / (cosine + sqrt(cosine * cosine + 0.0625 * 0.25));
    const double lobe = reference_ggx_distribution(sqrt((1 + cosine) / 2), 0.5) * unmasked / 4;
    assert_light(look_middle(f), cadre_vec3_scale((cadre_vec3){1, 0.5f, 0}, 0.96f * (float)lobe),
                 0.005f, "through");
}

static void glass_on_nothing_is_as_opaque_as_the_light_that_it_stops(void **state) {
    render_fixture *f = *state;
    f->view.look.background = CADRE_BACKGROUND_TRANSPARENT;
    f->view.lighting.ambient = grey(0.5f);
    cadre_material_desc desc = CLEAR;
    cadre_material *glass = add_pane(f, desc, 4);
    look_from(f, tilted(0));
    assert_light(look_middle(f), grey(0.5f), 0.02f, "its reflection");
    assert_near(color_at(&f->picture, 4, 4).a, 0.04, 0.001);

    // Laid over white, tinted glass looks as it would in front of white.
    desc.base_color = (cadre_color){0.9f, 0.6f, 0.3f, 1};
    assert_ok(cadre_material_set(glass, &desc));
    const cadre_vec3 light = look_middle(f);
    const cadre_vec3 passed = cadre_vec3_scale((cadre_vec3){0.9f, 0.6f, 0.3f}, 0.96f);
    assert_light(cadre_vec3_lerp(grey(1), light, color_at(&f->picture, 4, 4).a),
                 cadre_vec3_add(passed, grey(0.02f)), 0.005f, "over white");

    f->view.look.background = CADRE_BACKGROUND_COLOR;
    f->view.look.background_color = (cadre_color){0.2f, 0.5f, 0.8f, 1};
    assert_light(
        look_middle(f),
        cadre_vec3_add(cadre_vec3_mul(passed, (cadre_vec3){0.2f, 0.5f, 0.8f}), grey(0.02f)), 0.005f,
        "over a colour");

    f->view.look.background = CADRE_BACKGROUND_TRANSPARENT;
    add_white_wall(f, -50);
    assert_near(color_at(render(f), 4, 4).a, 1, 0.001);
}

static void blended_things_show_behind_glass_and_in_front_of_it(void **state) {
    render_fixture *f = *state;
    add_pane(f, CLEAR, 1);
    look_from(f, tilted(0));
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.z = -2, .color = COLOR_RED});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.z = 2, .color = COLOR_BLUE});
    assert_light(look_middle(f), ((cadre_vec3){0.25f * 0.96f, 0, 0.5f}), 0.005f, "both");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        look_test(a_pane_passes_what_it_does_not_reflect_in_its_own_colour),
        look_test(a_volume_absorbs_by_its_thickness_in_the_world),
        look_test(a_volume_bends_light_by_snells_law_and_a_thin_wall_does_not),
        look_test(rough_glass_blurs_unless_its_index_is_that_of_air),
        look_test(a_frosted_pane_glows_with_a_light_behind_it),
        look_test(glass_on_nothing_is_as_opaque_as_the_light_that_it_stops),
        look_test(blended_things_show_behind_glass_and_in_front_of_it),
    };
    return run_render_tests(tests, argc, argv);
}
