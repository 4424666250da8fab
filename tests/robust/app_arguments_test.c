// Bad arguments to the calls on apps, loops, windows and camera controls.
#include "robust/misuse.h"

static void a_null_app_loop_or_window([[maybe_unused]] void **state) {
    refused(cadre_app_render_scene(nullptr, (cadre_frame){}));
    refused(cadre_app_pick(nullptr, (cadre_vec2){}, ignore_pick, nullptr));
    assert_null(cadre_app_overlay(nullptr));
    cadre_app_quit(nullptr);
    cadre_app_redraw(nullptr);
    cadre_app_fit_scene(nullptr);
    assert_false(cadre_app_context(nullptr) || cadre_app_renderer(nullptr) ||
                 cadre_app_scene(nullptr) || cadre_app_view(nullptr) ||
                 cadre_app_controls(nullptr) || cadre_app_window(nullptr));
    assert_true(cadre_app_time(nullptr) == 0 && cadre_app_step_fraction(nullptr) == 0);
    assert_int_equal(cadre_app_input(nullptr)->event_count, 0);

    cadre_loop_quit(nullptr);
    assert_false(cadre_loop_next(nullptr) || cadre_loop_context(nullptr) ||
                 cadre_loop_window(nullptr));
    assert_true(cadre_loop_step_seconds(nullptr) == 0 && cadre_loop_time(nullptr) == 0);
    assert_int_equal(cadre_loop_input(nullptr)->event_count, 0);
    assert_int_not_equal(cadre_loop_finish(nullptr, CADRE_OK), CADRE_OK);

    refused(cadre_window_poll(nullptr, 0));
    refused(cadre_window_set_title(nullptr, "a"));
    refused(cadre_window_set_size(nullptr, 1, 1));
    refused(cadre_window_set_fullscreen(nullptr, true));
    refused(cadre_window_set_hidden(nullptr, true));
    refused(cadre_window_set_pointer_captured(nullptr, true));
    refused(cadre_window_set_text_input(nullptr, true));
    assert_false(cadre_window_surface(nullptr) || cadre_window_is_fullscreen(nullptr));
    assert_true(cadre_window_scale(nullptr) == 1);
    assert_int_equal(cadre_window_input(nullptr)->event_count, 0);
    cadre_window_release(nullptr);
}

static void ignore_log(cadre_log_level, const char *, void *) {}

static cadre_status pick_at(cadre_app *app, void *pixel) {
    return cadre_app_pick(app, *(const cadre_vec2 *)pixel, ignore_pick, nullptr);
}

static void descriptors([[maybe_unused]] void **state) {
    cadre_app_desc d = {.width = 4, .height = 4, .headless = true, .frames = 2, .log = ignore_log};
    refused_with(d.width, cadre_app_run(&d), UINT32_MAX);
    refused_with(d.frames_in_flight, cadre_app_run(&d), UINT32_MAX);
    refused_with(d.screenshot, cadre_app_run(&d), "/dev/null/a.png");
    refused_with(d.record, cadre_app_run(&d), "%s%n.png");
    refuses_non_finite(d.fixed_step, cadre_app_run(&d));
    cadre_vec2 pixel = {};
    d.setup = pick_at;
    d.user = &pixel;
    refused_with(pixel.x, cadre_app_run(&d), NAN);
    pixel.y = 1e30f;
    assert_ok(cadre_app_run(&d));
    refused(cadre_loop_create(&(cadre_loop_desc){
        .window.height = UINT32_MAX, .context.log = ignore_log, .headless = true}));
    refused(cadre_window_create(&(cadre_window_desc){.width = UINT32_MAX}));
}

// Leaves the kit a camera, which the next frame has to be able to draw with.
static cadre_status steer(kit *k, cadre_controls controls, const cadre_input *input,
                          float seconds) {
    k->view.camera = k->f->view.camera;
    for (int i = 0; i < 3; i++)
        cadre_controls_update(&controls, &k->view.camera, input, k->scene, seconds);
    return CADRE_OK;
}

static cadre_status frame_box(kit *k, cadre_box box, float aspect) {
    cadre_controls_fit(nullptr, &k->view.camera, box, aspect);
    return CADRE_OK;
}

static void controls(void **state) {
    kit *k = *state;
    cadre_input input = {.pointer_delta = {1, 1}, .wheel.y = 1, .width = 8, .height = 8};
    input.mouse[CADRE_MOUSE_LEFT].down = input.keys[CADRE_KEY_W].down = true;
    input.gamepads[0].connected = true;
    cadre_controls c = {.entity = k->child};
    cadre_camera camera = {};
    assert_false(cadre_controls_update(nullptr, &camera, &input, nullptr, 1));
    assert_false(cadre_controls_update(&c, nullptr, &input, nullptr, 1));
    assert_false(cadre_controls_update(&c, &camera, nullptr, nullptr, 1));
    cadre_controls_fit(nullptr, nullptr, (cadre_box){}, 1);
    float seconds = 0.1f;
    for (c.mode = CADRE_CONTROLS_ORBIT; c.mode < CADRE_CONTROLS_NONE; c.mode++) {
        survives_any_float(seconds, steer(k, c, &input, seconds));
        survives_any_float(c.distance, steer(k, c, &input, seconds));
        survives_any_float(c.speed, steer(k, c, &input, seconds));
        survives_any_float(c.lag, steer(k, c, &input, seconds));
        survives_any_float(input.pointer_delta, steer(k, c, &input, seconds));
        survives_any_float(input.wheel.y, steer(k, c, &input, seconds));
        survives_any_float(input.gamepads[0].axes, steer(k, c, &input, seconds));
    }
    cadre_box box = {.max = {1, 1, 1}};
    survives_any_float(box, frame_box(k, box, 1));
    survives_any_float(seconds, frame_box(k, box, seconds));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        misuse_test(a_null_app_loop_or_window),
        misuse_test(descriptors),
        misuse_test(controls),
    };
    return run_misuse_tests(tests, argc, argv);
}
