// Full-screen effects and simulations.
#include "render/render_fixture.h"

static cadre_shader *compile(const render_fixture *f, cadre_shader_kind kind, const char *wgsl) {
    cadre_shader *shader = cadre_shader_create(f->context, kind, nullptr, wgsl);
    assert_made(shader);
    return shader;
}

static void effects_run_in_order_within_the_viewport_in_one_submission(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 4, 1);
    assert_ok(cadre_context_resize(f->context, 8, 1));
    f->view.viewport = (cadre_rect){4, 0, 4, 1};
    render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(0, 0), .color = COLOR_RED});
    cadre_shader *flip = compile(f, CADRE_SHADER_EFFECT,
                                 "fn effect(p: Pixel) -> vec4f { return color_at(1.0 - p.uv); }");
    cadre_shader *mix = compile(
        f, CADRE_SHADER_EFFECT,
        "fn effect(p: Pixel) -> vec4f { return p.color * parameter(0) + parameter(1) * time(); }");
    const cadre_effect effects[] = {{mix, {{0.5f, 1, 1, 1}, {0, 0, 0.125f, 0}}},
                                    {.shader = flip},
                                    {mix, {{1, 1, 2, 1}, {0, 0.25f, 0, 0}}}};
    f->view.effects = effects;
    f->view.effect_count = COUNT_OF(effects);
    f->view.time = 2;
    render(f);
    assert_pixel(&f->picture, 3, 0, PIXEL_BLACK);
    assert_pixel(&f->picture, 4, 0, pixel_of(0, 0.5f, 0.5f));
    assert_pixel(&f->picture, 7, 0, pixel_of(0.5f, 0.5f, 0.5f));
    const uint64_t before = cadre_context_get_stats(f->context).submissions;
    render_frame(f);
    assert_int_equal(cadre_context_get_stats(f->context).submissions - before, 1);
    cadre_shader_release(flip);
    cadre_shader_release(mix);
}

static void an_effect_reads_depth_in_metres(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){f->quad, .position = {0, 0, 0.5f}});
    const cadre_effect effect = {.shader =
                                     compile(f, CADRE_SHADER_EFFECT,
                                             "fn effect(p: Pixel) -> vec4f { return "
                                             "vec4f(depth_at(p.uv) / 10.0, 0.0, 1.0, 1.0); }")};
    f->view.effects = &effect;
    f->view.effect_count = 1;
    for (int round = 0; round < 4; round++) {
        f->view.look.no_antialiasing = round % 2;
        f->view.camera.ortho_height = round < 2 ? 0 : 4;
        render(f);
        assert_pixel(&f->picture, 28, 35, pixel_of(0.25f, 0, 1));
        assert_pixel(&f->picture, 0, 0, PIXEL_BLUE);
    }
    cadre_shader_release(effect.shader);
}

static const cadre_image *step_and_render(render_fixture *f, cadre_simulation *simulation,
                                          float amount) {
    const cadre_vec4 parameters[CADRE_PARAMETER_COUNT] = {{amount, 0, 0, 0}};
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_simulation_step(simulation, frame, f->scene, parameters));
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    return render_finish(f, frame);
}

// Row i holds one dot, which starts left of the picture and gains speed from i at 1 a step.
static void a_simulation_keeps_its_state_and_moves_entities_with_no_upload(void **state) {
    render_fixture *f = *state;

    enum { COUNT = 8 };

    render_use_grid(f, 64, COUNT + 1);
    cadre_entity dots[COUNT];
    float speeds[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        dots[i] =
            render_add(f, (cadre_entity_desc){f->quad, .position = {-0.5f, grid_point(0, i).y, 0}});
        speeds[i] = (float)i;
    }
    render_add(f, (cadre_entity_desc){f->quad, .position = {0, -1, 0}, .parent = dots[COUNT - 1]});
    cadre_shader *shader = compile(f, CADRE_SHADER_SIMULATION,
                                   "struct State { speed: f32 }\n"
                                   "fn simulate(index: u32, transform: Transform) -> Transform {\n"
                                   "    states[index].speed += parameter(0).x;\n"
                                   "    var t = transform;\n"
                                   "    t.position.x += states[index].speed;\n"
                                   "    return t;\n"
                                   "}\n");
    assert_null(cadre_simulation_create(&(cadre_simulation_desc){shader, dots, .count = COUNT}));
    assert_fails(cadre_last_status(), CADRE_ERROR_INVALID_ARGUMENT, "declares `State`");
    assert_null(
        cadre_simulation_create(&(cadre_simulation_desc){shader, dots, COUNT, .states = speeds}));
    assert_fails(cadre_last_status(), CADRE_ERROR_INVALID_ARGUMENT, "states is set");
    cadre_simulation *simulation = cadre_simulation_create(
        &(cadre_simulation_desc){shader, dots, COUNT, speeds, sizeof speeds});
    assert_made(simulation);
    cadre_shader_release(shader);
    for (uint32_t n = 1; n <= 3; n++) {
        assert_int_equal(count_lit_pixels(step_and_render(f, simulation, 1)), COUNT + 1);
        for (uint32_t row = 0; row <= COUNT; row++) {
            const uint32_t i = row < COUNT ? row : COUNT - 1;
            assert_pixel(&f->picture, n * i + n * (n + 1) / 2 - 1, row, PIXEL_WHITE);
        }
        assert_int_equal(cadre_renderer_get_stats(f->renderer).scene_bytes_uploaded, 0);
    }

    // Rows set on either side of a simulated one leave it alone, and so does a row's new tenant.
    assert_ok(cadre_entity_set_position(f->scene, dots[0], grid_point(0, 0)));
    assert_ok(cadre_entity_destroy(f->scene, dots[2]));
    const cadre_entity tenant =
        render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(60, 2)});
    assert_int_equal(tenant.index, dots[2].index);
    step_and_render(f, simulation, 0);
    assert_pixel(&f->picture, 3, 0, PIXEL_WHITE);
    assert_pixel(&f->picture, 8 + 4, 1, PIXEL_WHITE);
    assert_pixel(&f->picture, 60, 2, PIXEL_WHITE);
    cadre_simulation_release(simulation);
}

static void a_simulation_turns_and_scales_and_drops_what_is_not_finite(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 9, 9);
    const cadre_entity bar =
        render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(4, 4)});
    cadre_shader *shader = compile(
        f, CADRE_SHADER_SIMULATION,
        "fn simulate(index: u32, t: Transform) -> Transform {\n"
        "    let x = parameter(0).x;\n"
        "    return Transform(t.position, vec4f(0.0, 0.0, 1.0, 1.0), vec3f(-x * x, 1.0, 1.0));\n"
        "}\n");
    cadre_simulation *simulation =
        cadre_simulation_create(&(cadre_simulation_desc){shader, &bar, .count = 1});
    assert_made(simulation);
    const float amounts[] = {3, 1e30f};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        assert_int_equal(count_lit_pixels(step_and_render(f, simulation, amounts[i])), 9);
        assert_pixel(&f->picture, 4, 0, PIXEL_WHITE);
    }
    cadre_simulation_release(simulation);
    cadre_shader_release(shader);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(effects_run_in_order_within_the_viewport_in_one_submission),
        render_test(an_effect_reads_depth_in_metres),
        render_test(a_simulation_keeps_its_state_and_moves_entities_with_no_upload),
        render_test(a_simulation_turns_and_scales_and_drops_what_is_not_finite),
    };
    return run_render_tests(tests, argc, argv);
}
