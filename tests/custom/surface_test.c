// Materials with a surface shader of the user's.
#include "render/render_fixture.h"
#include "support/process.h"

#include <stdio.h>

#define SURFACE(body)                                                                              \
    "fn surface(at: Fragment, material: Surface) -> Surface {\n"                                   \
    "    var s = material;\n" body "\n    return s;\n}\n"
#define PAINT(color) SURFACE("s.color = vec4f(" color ", 1.0);")
#define SHIFT                                                                                      \
    SURFACE("")                                                                                    \
    "fn displace(vertex: Vertex) -> Vertex {\n"                                                    \
    "    var v = vertex;\n"                                                                        \
    "    v.position += parameter(0).xyz * (1.0 + time());\n"                                       \
    "    return v;\n}\n"

static cadre_material *custom(const render_fixture *f, const char *wgsl, cadre_material_desc desc) {
    desc.shader = cadre_shader_create(f->context, CADRE_SHADER_SURFACE, "test.wgsl", wgsl);
    assert_made(desc.shader);
    cadre_material *material = render_material(f, desc);
    cadre_shader_release(desc.shader);
    return material;
}

static void add_quad(render_fixture *f, cadre_material *material, cadre_vec3 position, float side) {
    render_add(f, (cadre_entity_desc){f->quad, material, position, .scale = {side, side, side}});
    cadre_material_release(material);
}

static void materials_of_one_shader_share_a_draw_and_keep_their_own_inputs(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 8, 1);
    cadre_material_desc desc = {.shading = CADRE_SHADING_UNLIT};
    desc.shader = cadre_shader_create(
        f->context, CADRE_SHADER_SURFACE, nullptr,
        PAINT("parameter(7).x, sample_map(2, at.uv).g, sample_map_level(0, at.uv, 0.0).b"));
    assert_made(desc.shader);
    for (uint32_t x = 0; x < 8; x++) {
        desc.parameters[7].x = (float)x / 8;
        desc.maps[CADRE_MAP_CUSTOM_2].texture =
            render_texel(f->context, x % 2 ? PIXEL_GREEN : PIXEL_RED);
        add_quad(f, render_material(f, desc), grid_point(x, 0), 1);
        cadre_texture_release(desc.maps[CADRE_MAP_CUSTOM_2].texture);
    }
    cadre_shader_release(desc.shader);
    render(f);
    for (uint32_t x = 0; x < 8; x++)
        assert_pixel(&f->picture, x, 0, pixel_of((float)x / 8, (float)(x % 2), 1));
    assert_between(cadre_renderer_get_stats(f->renderer).draw_calls, 1, 2); // With the tone map's.
}

static void a_fragment_knows_its_place_in_the_world_far_from_the_origin(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 16, 16);
    f->view.camera.position.x += 5000;
    add_quad(f,
             custom(f, PAINT("(at.position.x - 5000.0) / 16.0, at.pixel.y / 16.0, at.to_eye.z"),
                    (cadre_material_desc){.shading = CADRE_SHADING_UNLIT}),
             (cadre_vec3){5008, -8, 0}, 16);
    render(f);
    assert_pixel(&f->picture, 3, 11, pixel_of(3.5f / 16, 11.5f / 16, 1));
}

static void a_custom_surface_is_lit_as_the_plain_material_with_its_values(void **state) {
    render_fixture *f = *state;
    f->view.lighting = (cadre_lighting){.sun.direction = {1, 2, 3}};
    cadre_mesh *ball = cadre_mesh_sphere(f->context, 1, 0);
    cadre_material *plain =
        render_material(f, (cadre_material_desc){.base_color = {0.8f, 0.4f, 0.1f, 1},
                                                 .metallic = 0.7f,
                                                 .roughness = 0.3f,
                                                 .emissive = {0, 0, 0.2f}});
    cadre_material *coded = custom(f,
                                   SURFACE("s.color = vec4f(0.8, 0.4, 0.1, 1.0); s.metallic = 0.7; "
                                           "s.roughness = 0.3; s.emissive.b = 0.2;"),
                                   (cadre_material_desc){});
    f->view.disabled_optimizations = CADRE_OPTIMIZATION_DETAIL_LEVELS;
    const cadre_entity entity = render_add(f, (cadre_entity_desc){.mesh = ball, .material = plain});
    render(f);
    render_keep(f);
    assert_ok(cadre_entity_set_material(f->scene, entity, coded));
    render(f);
    assert_true(count_lit_pixels(&f->picture) > 2000);
    for (uint32_t i = 0; i < 64 * 64; i++)
        assert_pixel(&f->picture, i % 64, i / 64, gpu_pixel(&f->reference, i % 64, i / 64));
    cadre_material_release(plain);
    cadre_material_release(coded);
    cadre_mesh_release(ball);
}

static void the_normal_that_it_gives_is_the_one_that_is_lit(void **state) {
    render_fixture *f = *state;
    f->view.lighting =
        (cadre_lighting){.sun = {{0, 0, 1}, .intensity = CADRE_PI}, .no_environment = true};
    add_quad(f,
             custom(f, SURFACE("s.normal = vec3f(4.0, 0.0, 3.0);"),
                    (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT}),
             (cadre_vec3){}, 1);
    assert_pixel(render(f), 32, 32, pixel_of(0.6f, 0.6f, 0.6f));
}

static void displaced_vertices_are_not_culled_and_go_no_farther_than_stated(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 16, 1);
    render_force_occlusion(f);
    for (int blended = 0; blended < 2; blended++) {
        cadre_scene_clear(f->scene);
        add_quad(f,
                 custom(f, SHIFT,
                        (cadre_material_desc){.shading = CADRE_SHADING_UNLIT,
                                              .alpha_mode =
                                                  blended ? CADRE_ALPHA_BLEND : CADRE_ALPHA_OPAQUE,
                                              .parameters = {{12, 0, 0, 0}},
                                              .max_displacement = 20}),
                 (cadre_vec3){-9.5f, -0.5f, 0}, 1);

        const struct {
            float time;
            uint32_t x;
        } moments[] = {{0, 2}, {0.25f, 5}, {9, 10}};

        for (size_t i = 0; i < COUNT_OF(moments); i++) {
            f->view.time = moments[i].time;
            assert_int_equal(count_lit_pixels(render(f)), 1);
            assert_pixel(&f->picture, moments[i].x, 0, PIXEL_WHITE);
            const uint32_t *ids = render_output(f, CADRE_OUTPUT_IDS)->pixels;
            assert_int_equal(ids[moments[i].x], 1);
        }
    }
}

// The sun is at 45 degrees, so a caster 16 above the floor shades it 16 to the left.
static void shadows_follow_the_displacement_and_the_holes(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 64, 64);
    f->view.lighting = (cadre_lighting){.sun = {{1, 0, 1}, .intensity = CADRE_PI * sqrtf(2)},
                                        .no_environment = true};
    add_quad(f, render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT}),
             (cadre_vec3){32, -32, -16}, 64);
    add_quad(f,
             custom(f, SHIFT,
                    (cadre_material_desc){.parameters = {{0, -1, 0, 0}}, .max_displacement = 2}),
             (cadre_vec3){48, -4, 0}, 8);
    add_quad(f,
             custom(f, SURFACE("s.color.a = step(0.5, at.uv.x);"),
                    (cadre_material_desc){.alpha_mode = CADRE_ALPHA_MASK}),
             (cadre_vec3){48, -48, 0}, 16);
    render(f);
    assert_pixel(&f->picture, 32, 4, PIXEL_WHITE);
    assert_pixel(&f->picture, 32, 12, PIXEL_BLACK);
    assert_pixel(&f->picture, 28, 48, PIXEL_WHITE);
    assert_pixel(&f->picture, 36, 48, PIXEL_BLACK);
    f->view.time = 1;
    render(f);
    assert_pixel(&f->picture, 32, 12, PIXEL_WHITE);
    assert_pixel(&f->picture, 32, 20, PIXEL_BLACK);
}

static void its_names_may_be_the_same_as_the_renderers(void **state) {
    render_fixture *f = *state;
    const char *wgsl = "const PI = 3.0; struct View { eye: f32 } var<private> view: View;\n"
                       "/* fn displace /* nested */ */ fn vertex() -> f32 { return PI / 6.0; }\n"
                       "fn base_color() -> f32 { return view.eye; } alias Material = f32;\n" PAINT(
                           "vertex(), base_color(), Material(1)");
    add_quad(f, custom(f, wgsl, (cadre_material_desc){.shading = CADRE_SHADING_UNLIT}),
             (cadre_vec3){}, 1);
    assert_pixel(render(f), 32, 32, pixel_of(0.5f, 0, 1));
}

static void a_bad_save_gives_one_error_and_keeps_the_last_good_shader(void **state) {
    render_fixture *f = *state;

    const struct {
        const char *wgsl, *message;
    } saves[] = {
        {"\n\n\n\n" SURFACE("let = 1;"), "water.wgsl:7:"},
        {"", "water.wgsl: there is no function `surface`"},
        {"fn other() {} // fn surface", "there is no function `surface`"},
        {"@group(3) @binding(7) var<uniform> tint: vec3f;\n" PAINT("tint"), "water.wgsl: "},
        {"fn surface(at: Fragment) -> f32 { return 1.0; }", "water.wgsl"},
        {"fn surface(at: Fragment, s: Surface) -> Surface { return s;",
         "past the end of water.wgsl"},
        {"// \xe9\n" PAINT("1.0, 0.0, 0.0"), "line 1 is not UTF-8"},
        {SURFACE("") "fn displace(v: Vertex) -> Vertex { let c = sample_map(0, v.uv); return v; }",
         "water.wgsl"},
    };

    write_text_file("water.wgsl", PAINT("0.0, 1.0, 0.0"));
    cadre_shader *shader = cadre_shader_load(f->context, CADRE_SHADER_SURFACE, "water.wgsl");
    assert_made(shader);
    add_quad(f, render_material(f, (cadre_material_desc){CADRE_SHADING_UNLIT, .shader = shader}),
             (cadre_vec3){}, 1);
    render_add(f, (cadre_entity_desc){f->quad, .position = {1, 1, 0}});
    assert_int_equal(cadre_shader_reload(shader), CADRE_SKIPPED);
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        write_text_file("water.wgsl", saves[i].wgsl);
        assert_true(cadre_shader_reload(shader) > CADRE_SKIPPED);
        assert_error_mentions(saves[i].message);
        assert_int_equal(cadre_shader_reload(shader), CADRE_SKIPPED);
        assert_null(cadre_shader_load(f->context, CADRE_SHADER_SURFACE, "water.wgsl"));
        assert_pixel(render(f), 32, 32, PIXEL_GREEN);
        assert_pixel(&f->picture, 58, 6, PIXEL_WHITE);
    }
    assert_int_equal(remove("water.wgsl"), 0);
    assert_fails(cadre_shader_reload(shader), CADRE_ERROR_NOT_FOUND, "water.wgsl");
    assert_int_equal(cadre_shader_reload(shader), CADRE_SKIPPED);
    write_text_file("water.wgsl", "\xef\xbb\xbf// Blue.\r\n" PAINT("0.0, 0.0, 1.0"));
    assert_ok(cadre_shader_reload(shader));
    assert_pixel(render(f), 32, 32, PIXEL_BLUE);
    cadre_shader_release(shader);
}

static void a_new_version_may_start_to_displace_and_leaves_nothing_behind(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 2, 1);
    cadre_shader *shader =
        cadre_shader_create(f->context, CADRE_SHADER_SURFACE, nullptr, SURFACE(""));
    add_quad(f,
             render_material(f, (cadre_material_desc){CADRE_SHADING_UNLIT, .shader = shader,
                                                      .parameters = {{1, 0, 0, 0}}}),
             grid_point(0, 0), 1);
    uint64_t objects[2] = {};
    for (uint32_t i = 0; i < 24; i++) {
        assert_ok(cadre_shader_set(shader, i % 2 ? SHIFT : SURFACE("")));
        assert_pixel(render(f), i % 2, 0, PIXEL_WHITE);
        objects[i / 12] = cadre_context_get_stats(f->context).gpu_objects;
    }
    assert_true(objects[1] <= objects[0]);
    cadre_shader_release(shader);
}

static void a_shader_of_another_kind_is_refused(void **state) {
    render_fixture *f = *state;
    cadre_shader *effect = cadre_shader_create(f->context, CADRE_SHADER_EFFECT, nullptr,
                                               "fn effect(p: Pixel) -> vec4f { return p.color; }");
    assert_made(effect);
    assert_null(cadre_material_create(f->context, &(cadre_material_desc){.shader = effect}));
    assert_error_mentions("is a CADRE_SHADER_EFFECT, not a CADRE_SHADER_SURFACE");
    cadre_shader_release(effect);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(materials_of_one_shader_share_a_draw_and_keep_their_own_inputs),
        render_test(a_fragment_knows_its_place_in_the_world_far_from_the_origin),
        render_test(a_custom_surface_is_lit_as_the_plain_material_with_its_values),
        render_test(the_normal_that_it_gives_is_the_one_that_is_lit),
        render_test(displaced_vertices_are_not_culled_and_go_no_farther_than_stated),
        render_test(shadows_follow_the_displacement_and_the_holes),
        render_test(its_names_may_be_the_same_as_the_renderers),
        render_test(a_bad_save_gives_one_error_and_keeps_the_last_good_shader),
        render_test(a_new_version_may_start_to_displace_and_leaves_nothing_behind),
        render_test(a_shader_of_another_kind_is_refused),
    };
    void *scratch = nullptr;
    if (enter_scratch_folder(&scratch) != 0) return 1;
    const int failures = run_render_tests(tests, argc, argv);
    return leave_scratch_folder(&scratch) || failures;
}
