// From light to picture: exposure, tone maps, bloom, fog, ambient occlusion and alpha.
#include "look/look_fixture.h"

static cadre_material_desc glowing(cadre_vec3 radiance) {
    return (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT, .emissive = radiance};
}

static cadre_vec3 by_rows(const cadre_vec3 rows[3], cadre_vec3 v) {
    return (cadre_vec3){cadre_vec3_dot(rows[0], v), cadre_vec3_dot(rows[1], v),
                        cadre_vec3_dot(rows[2], v)};
}

static cadre_vec3 each(float (*curve)(float), cadre_vec3 v) {
    return (cadre_vec3){curve(v.x), curve(v.y), curve(v.z)};
}

static float saturate(float value) { return fminf(fmaxf(value, 0), 1); }

// In the symbols of the Khronos specification.
static cadre_vec3 pbr_neutral(cadre_vec3 c) {
    const float f90 = 0.04f;
    const float ks = 0.8f - f90;
    const float kd = 0.15f;
    const float x = fminf(c.x, fminf(c.y, c.z));
    const cadre_vec3 lowered = cadre_vec3_sub(c, grey(x <= 2 * f90 ? x - x * x / (4 * f90) : f90));
    const float p = fmaxf(lowered.x, fmaxf(lowered.y, lowered.z));
    if (p <= ks) return lowered;
    const float pn = 1 - (1 - ks) * (1 - ks) / (p + 1 - 2 * ks);
    return cadre_vec3_lerp(grey(pn), cadre_vec3_scale(lowered, pn / p), 1 / (kd * (p - pn) + 1));
}

static float rrt_and_odt(float v) {
    return (v * v + 0.0245786f * v - 0.000090537f) /
           (0.983729f * v * v + 0.432951f * v + 0.238081f);
}

static cadre_vec3 aces(cadre_vec3 c) {
    const cadre_vec3 in[] = {{0.59719f, 0.35458f, 0.04823f},
                             {0.076f, 0.90834f, 0.01566f},
                             {0.0284f, 0.13383f, 0.83777f}};
    const cadre_vec3 out[] = {{1.60475f, -0.53108f, -0.07367f},
                              {-0.10208f, 1.10813f, -0.00605f},
                              {-0.00327f, -0.07276f, 1.07602f}};
    return by_rows(out, each(rrt_and_odt, by_rows(in, cadre_vec3_scale(c, 1 / 0.6f))));
}

static float agx_contrast(float light) {
    const float x = saturate((log2f(light / 0.18f) + 10) / 16.5f);
    const float terms[] = {-0.00232f, 0.1191f, 0.4298f, -6.868f, 31.96f, -40.14f, 15.5f};
    float sum = 0;
    for (int power = 0; power < 7; power++) sum += terms[power] * powf(x, (float)power);
    return sum;
}

static float agx_display(float value) { return powf(saturate(value), 2.2f); }

// The way out is found as the inverse of the way in, by Cramer's rule.
static cadre_vec3 agx(cadre_vec3 c) {
    const cadre_vec3 in[] = {{0.8424791f, 0.0784336f, 0.0792237f},
                             {0.0423282f, 0.8784686f, 0.0791661f},
                             {0.0423757f, 0.0784336f, 0.8791430f}};
    const cadre_vec3 curved = each(agx_contrast, by_rows(in, c));
    const float parts[] = {curved.x, curved.y, curved.z};
    cadre_vec3 out = {};
    for (int i = 0; i < 3; i++) {
        const cadre_vec3 column = cadre_vec3_cross(in[(i + 1) % 3], in[(i + 2) % 3]);
        out =
            cadre_vec3_add(out, cadre_vec3_scale(column, parts[i] / cadre_vec3_dot(in[i], column)));
    }
    return each(agx_display, out);
}

static cadre_vec3 unchanged(cadre_vec3 c) { return c; }

static void each_tone_map_follows_its_formula_after_exposure(void **state) {
    render_fixture *f = *state;
    cadre_vec3 (*const formulas[])(cadre_vec3) = {[CADRE_TONE_MAP_NEUTRAL] = pbr_neutral,
                                                  [CADRE_TONE_MAP_NONE] = unchanged,
                                                  [CADRE_TONE_MAP_ACES] = aces,
                                                  [CADRE_TONE_MAP_AGX] = agx};
    const cadre_vec3 colors[] = {{1, 1, 1}, {1, 0.25f, 0.0625f}, {0.125f, 1, 0.5f}, {0, 0, 1}};
    f->view.camera.ortho_height = 8;
    for (uint32_t i = 0; i < COUNT_OF(colors); i++) {
        look_add(f, (cadre_entity_desc){f->quad, .position = {(float)i + 0.5f, -0.5f, 0}},
                 glowing(colors[i]));
    }
    f->view.look.background_color = (cadre_color){0.9f, 0.2f, 0.01f, 1};
    for (size_t map = 0; map < COUNT_OF(formulas); map++) {
        f->view.look.tone_map = (cadre_tone_map)map;
        for (int stops = -7; stops <= 7; stops++) {
            f->view.look.exposure = (float)stops;
            const cadre_image *picture = render(f);
            for (uint32_t i = 0; i < COUNT_OF(colors); i++) {
                const cadre_vec3 light = cadre_vec3_scale(colors[i], exp2f((float)stops));
                assert_light(light_at(picture, 4 + i, 4), each(saturate, formulas[map](light)),
                             0.003f, "map %zu, %d stops, colour %u", map, stops, i);
            }
            assert_light(light_at(picture, 0, 0), ((cadre_vec3){0.9f, 0.2f, 0.01f}), 0, "behind");
        }
    }
}

static void bloom_moves_its_share_of_the_light_outward_and_adds_none(void **state) {
    render_fixture *f = *state;
    look_resize(f, 200, 150);
    f->view.camera.ortho_height = 150;
    look_add(f, (cadre_entity_desc){f->quad, .scale = grey(10)}, glowing(grey(1)));
    f->view.look.bloom = 0.5f;
    const cadre_image *picture = render(f);
    float total = 0;
    for (uint32_t at = 0; at < 200 * 150; at++) total += light_at(picture, at % 200, at / 200).x;
    assert_near(total, 100, 4);
    assert_near(light_at(picture, 100, 75).x, 0.75, 0.2);
    for (uint32_t step = 6; step < 30; step++) {
        const float right = light_at(picture, 100 + step, 75).x;
        assert_true(right > 0 && right < light_at(picture, 99 + step, 75).x);
        assert_near(light_at(picture, 99 - step, 75).x, right, 0.25f * right);
        assert_near(light_at(picture, 100, 75 + step).x, right, 0.25f * right);
    }
    look_add(f, (cadre_entity_desc){f->quad, .position.z = 1, .scale = grey(300)},
             glowing(grey(0.5f)));
    assert_light(light_at(render(f), 0, 0), grey(0.5f), 0.005f, "an even picture");
}

static void fog_keeps_the_exponential_of_the_distance(void **state) {
    render_fixture *f = *state;
    const cadre_vec3 color = {0.8f, 0.1f, 0};
    const cadre_vec3 haze = {0.2f, 0.4f, 0.6f};
    look_add(f, (cadre_entity_desc){f->quad, .position.z = -7, .scale = grey(100)}, glowing(color));
    f->view.camera.fov = 1.5f;
    f->view.look.fog_density = 0.1f;
    // The fog's own colour, the background's, and the sky's.
    for (int source = 0; source < 3; source++) {
        f->view.look.fog_color = source == 0 ? haze : grey(0);
        if (source == 1) f->view.look.background_color = (cadre_color){haze.x, haze.y, haze.z, 1};
        if (source == 2) f->view.look.background = CADRE_BACKGROUND_ENVIRONMENT;
        f->view.lighting.ambient = source == 2 ? haze : grey(0);
        const cadre_image *picture = render(f);
        for (uint32_t i = 0; i < 8; i++) {
            const float kept = expf(-0.1f * 10 / -look_ray(f, i, i).direction.z);
            assert_light(
                light_at(picture, i, i),
                cadre_vec3_lerp(haze, cadre_vec3_add(color, f->view.lighting.ambient), kept),
                0.005f, "source %d", source);
        }
    }
}

// At its foot, a wall hides half of the sky from a floor; two pixels of blur away, a little less.
static void ambient_occlusion_darkens_corners_and_only_ambient_light(void **state) {
    render_fixture *f = *state;
    look_resize(f, 257, 257);
    look_add_floor(f, 100, false);
    look_add(f, (cadre_entity_desc){f->quad, .scale = grey(100), .no_shadow = true},
             (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    f->view.lighting.ambient = grey(1);
    f->view.look.ambient_occlusion_radius = 1;
    for (int i = 0; i < 2; i++) {
        f->view.look.no_antialiasing = i;
        f->view.camera.ortho_height = i ? 6.6f : 0;
        cadre_camera_look_at(&f->view.camera, (cadre_vec3){0, 5.6f, 5.6f}, (cadre_vec3){});
        const cadre_image *picture = render(f);
        for (uint32_t x = 60; x < 200; x++) {
            assert_near(light_at(picture, x, 129).x, 0.57, 0.07);
            assert_near(light_at(picture, x, 127).x, 0.57, 0.07);
            assert_near(light_at(picture, x, 200).x, 1, 0.01);
            assert_near(light_at(picture, x, 40).x, 1, 0.01);
        }
    }
    f->view.lighting = (cadre_lighting){.sun = {{0, 1, 0}, .intensity = 2}, .no_environment = true};
    assert_light(light_at(render(f), 128, 129), grey(2 / CADRE_PI), 0.002f, "sunlight");
}

#define assert_color(found, light, alpha, name)                                                    \
    do {                                                                                           \
        const cadre_color color = (found);                                                         \
        assert_light(((cadre_vec3){color.r, color.g, color.b}), light, 0.005f, name);              \
        assert_near(color.a, alpha, 0.003);                                                        \
    } while (0)

static void an_edge_on_nothing_has_its_coverage_as_alpha_and_its_whole_colour(void **state) {
    render_fixture *f = *state;
    f->view.look = (cadre_look){.background = CADRE_BACKGROUND_TRANSPARENT};
    f->view.camera.ortho_height = 8;
    const cadre_vec3 bright = {6, 2, 0.5f};
    look_add(f, (cadre_entity_desc){f->quad, .scale = {3, 2, 1}}, glowing(bright));
    const cadre_image *picture = render(f);
    assert_color(color_at(picture, 4, 4), pbr_neutral(bright), 1, "inside");
    assert_color(color_at(picture, 5, 4), pbr_neutral(bright), 0.5, "the edge");
    assert_color(color_at(picture, 6, 4), grey(0), 0, "outside");

    f->view.look.background = CADRE_BACKGROUND_COLOR;
    f->view.look.background_color = COLOR_BLUE;
    assert_color(color_at(render(f), 5, 4),
                 cadre_vec3_lerp(pbr_neutral(bright), (cadre_vec3){0, 0, 1}, 0.5f), 1, "on blue");
}

static void veils_on_nothing_combine_by_the_over_operator(void **state) {
    render_fixture *f = *state;
    f->view.look.background = CADRE_BACKGROUND_TRANSPARENT;
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.z = 1, .color = COLOR_RED});
    assert_color(color_at(render(f), 4, 4), ((cadre_vec3){1, 0, 0}), 0.5, "one");
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .color = COLOR_BLUE});
    assert_color(color_at(render(f), 4, 4), ((cadre_vec3){2.0f / 3, 0, 1.0f / 3}), 0.75, "two");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        look_test(each_tone_map_follows_its_formula_after_exposure),
        look_test(bloom_moves_its_share_of_the_light_outward_and_adds_none),
        look_test(fog_keeps_the_exponential_of_the_distance),
        look_test(ambient_occlusion_darkens_corners_and_only_ambient_light),
        look_test(an_edge_on_nothing_has_its_coverage_as_alpha_and_its_whole_colour),
        look_test(veils_on_nothing_combine_by_the_over_operator),
    };
    return run_render_tests(tests, argc, argv);
}
