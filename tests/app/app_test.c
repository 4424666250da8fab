#include "app/display.h"
#include "support/allocations.h"

#include <cadre/cadre.h>
#include <cadre/wgpu.h>

#include <SDL3/SDL.h>
#include <stdio.h>
#include <wgpu.h>

// What the handlers saw.
typedef struct trace {
    char calls[256]; // A letter for each.
    char log[512];
    int log_count, turns, fixed_steps;
    char fails_in; // The letter of the handler that is to fail.
    cadre_context_stats before;
    cadre_camera camera;
} trace;

static cadre_status note(trace *t, char letter) {
    const size_t length = strlen(t->calls);
    if (length + 1 < sizeof t->calls) t->calls[length] = letter;
    return letter == t->fails_in ? cadre_scene_load(nullptr, "", nullptr) : CADRE_OK;
}

static void keep_log(cadre_log_level level, const char *message, void *user) {
    trace *t = user;
    t->log_count += level == CADRE_LOG_ERROR;
    snprintf(t->log, sizeof t->log, "%s", message);
}

static cadre_status run(cadre_app_desc desc, trace *t) {
    desc.user = t;
    desc.log = keep_log;
    if (!desc.width) desc.width = 64;
    if (!desc.height) desc.height = 48;
    return cadre_app_run(&desc);
}

static cadre_status note_setup(cadre_app *app, void *user) {
    assert_int_equal(SDL_WasInit(SDL_INIT_VIDEO), 0);
    assert_null(cadre_app_window(app));
    return note(user, 'S');
}

static cadre_status note_resize(cadre_app *app, uint32_t width, uint32_t height, void *user) {
    assert_true(width == cadre_app_input(app)->width && height == 48);
    return note(user, 'Z');
}

static cadre_status note_update(cadre_app *app, float seconds, void *user) {
    trace *t = user;
    assert_near(seconds, 1.0 / 60, 1e-8);
    assert_near(cadre_app_time(app), ++t->turns / 60.0, 1e-12);
    return note(t, 'U');
}

static void note_done(cadre_status status, void *user) {
    assert_ok(status);
    note(user, 'd');
}

// Waits for the GPU without Cadre's knowing, so that the next poll is sure to find the work done.
static cadre_status note_render(cadre_app *app, cadre_frame frame, void *user) {
    assert_ok(cadre_frame_on_done(frame, note_done, user));
    assert_ok(cadre_frame_submit(frame));
    wgpuDevicePoll(cadre_context_device(cadre_app_context(app)), true, nullptr);
    WGPURenderPassEncoder pass = nullptr;
    if (((trace *)user)->fails_in == 'R') assert_ok(cadre_frame_begin_pass(frame, nullptr, &pass));
    return note(user, 'R');
}

static void note_teardown(cadre_app *app, void *user) {
    assert_non_null(cadre_app_scene(app));
    note(user, 'T');
    cadre_window_poll(nullptr, 0); // Leaves a message of its own behind.
}

static const cadre_app_desc NOTING = {.setup = note_setup,
                                      .resize = note_resize,
                                      .update = note_update,
                                      .render = note_render,
                                      .teardown = note_teardown,
                                      .headless = true,
                                      .frames = 3};

static void handlers_run_in_order_with_callbacks_before_update(void **) {
    trace t = {};
    assert_ok(run(NOTING, &t));
    assert_string_equal(t.calls, "SZURdURdURdT");
}

static void a_failing_handler_ends_the_run_and_is_logged_once(void **) {
    const char *const expected[] = {"ST", "SZT", "SZUT", "SZURdT"};
    for (size_t i = 0; i < 4; i++) {
        trace t = {.fails_in = "SZUR"[i]};
        assert_fails(run(NOTING, &t), CADRE_ERROR_INVALID_ARGUMENT, "scene");
        assert_string_equal(t.calls, expected[i]);
        assert_int_equal(t.log_count, 1);
        assert_string_equal(t.log, cadre_last_error());
    }
}

static cadre_status count_turns(cadre_app *app, float seconds, void *user) {
    (void)seconds;
    if (++((trace *)user)->turns == 12) cadre_app_quit(app);
    return CADRE_OK;
}

static cadre_status draw_nothing(cadre_app *app, cadre_frame frame, void *user) {
    (void)app, (void)frame, (void)user;
    return CADRE_OK;
}

static cadre_status count_steps(cadre_app *app, float seconds, void *user) {
    (void)app, (void)seconds;
    ((trace *)user)->fixed_steps++;
    return CADRE_OK;
}

static const cadre_app_desc COUNTING = {
    .fixed_update = count_steps, .update = count_turns, .render = draw_nothing};

static void fixed_steps_follow_the_time_and_not_the_frames(void **) {
    const float steps[] = {0, 0.01f, 0.05f, 0.15f};
    const int expected[] = {12, 20, 4, 1}; // In a fifth of a second.
    for (size_t i = 0; i < 4; i++) {
        cadre_app_desc desc = COUNTING;
        desc.headless = true;
        desc.fixed_step = steps[i];
        trace t = {};
        assert_ok(run(desc, &t));
        assert_int_equal(t.fixed_steps, expected[i]);
    }
    assert_fails(run((cadre_app_desc){.headless = true, .fixed_step = NAN}, &(trace){}),
                 CADRE_ERROR_INVALID_ARGUMENT, "fixed_step");
}

static void the_variables_make_a_run_headless_and_finite(void **) {
    trace t = {};
    assert_fails(run(COUNTING, &t), CADRE_ERROR_NO_DISPLAY, "CADRE_HEADLESS=1");
    setenv("CADRE_HEADLESS", "1", 1);
    assert_ok(run(COUNTING, &t));
    assert_int_equal(t.turns, 1);

    setenv("CADRE_FRAMES", "7", 1);
    setenv("CADRE_SCREENSHOT", "last.png", 1);
    t.turns = 0;
    assert_ok(run(COUNTING, &t));
    assert_int_equal(t.turns, 7);
    cadre_image picture = load_picture("last.png");
    assert_true(picture.width == 64 && picture.height == 48);
    cadre_image_free(&picture);

    setenv("CADRE_SCREENSHOT", "absent/last.png", 1);
    assert_int_not_equal(run(COUNTING, &t), CADRE_OK);
    assert_error_mentions("absent/last.png");
}

static void bad_variables_are_errors(void **) {
    setenv("CADRE_HEADLESS", "maybe", 1);
    assert_fails(run(COUNTING, &(trace){}), CADRE_ERROR_INVALID_ARGUMENT, "CADRE_HEADLESS");
    setenv("CADRE_HEADLESS", "1", 1);
    for (const char *const *value = WORDS("0", "-1", "3x", " 3", "1.5", "99999999999999999999999");
         *value; value++) {
        setenv("CADRE_FRAMES", *value, 1);
        assert_fails(run(COUNTING, &(trace){}), CADRE_ERROR_INVALID_ARGUMENT, "CADRE_FRAMES");
    }
    unsetenv("CADRE_FRAMES");
    for (const char *const *value = WORDS("8", "0x8", "8x", "x8", "8x8x8", "8x-8", "4294967297x8");
         *value; value++) {
        setenv("CADRE_SIZE", *value, 1);
        assert_fails(run(COUNTING, &(trace){}), CADRE_ERROR_INVALID_ARGUMENT, "CADRE_SIZE");
    }
    unsetenv("CADRE_SIZE");
}

// A red cube and a blue one, far from the origin.
static void add_cubes(cadre_context *context, cadre_scene *scene) {
    cadre_mesh *cube = cadre_mesh_cube(context, 40);
    for (int i = 0; i < 2; i++) {
        const cadre_entity_desc desc = {.mesh = cube,
                                        .position = {1000, 500, (float)i * -50},
                                        .color = cadre_color_hex(i ? 0x0000ff : 0xff0000)};
        assert_ok(cadre_entity_create(scene, &desc, nullptr));
    }
    cadre_mesh_release(cube);
}

static cadre_status setup_cubes(cadre_app *app, void *user) {
    (void)user;
    add_cubes(cadre_app_context(app), cadre_app_scene(app));
    return CADRE_OK;
}

static bool is_red(int red, int green, int blue) { return red > 2 * green && red > 2 * blue; }

static cadre_status expect_one_submission(cadre_app *app, float seconds, void *user) {
    (void)seconds;
    trace *t = user;
    const cadre_context_stats now = cadre_context_get_stats(cadre_app_context(app));
    if (++t->turns > 2) assert_int_equal(now.submissions - t->before.submissions, 1);
    t->before = now;
    return CADRE_OK;
}

static void the_app_frames_the_scene_and_matches_the_manual_flow(void **) {
    assert_ok(run((cadre_app_desc){.setup = setup_cubes,
                                   .update = expect_one_submission,
                                   .headless = true,
                                   .frames = 4,
                                   .screenshot = "app.png"},
                  &(trace){}));
    cadre_image picture = load_picture("app.png");
    assert_true(picture_share(&picture, is_red) > 0.1);
    for (uint32_t x = 0; x < 64; x++) // Nothing is cut off.
        assert_int_equal(picture_pixel(&picture, x, 0), picture_pixel(&picture, 0, 47));
    cadre_image_free(&picture);

    cadre_loop *loop = cadre_loop_create(&(cadre_loop_desc){.window = {.width = 64, .height = 48},
                                                            .headless = true,
                                                            .frames = 1,
                                                            .screenshot = "manual.png"});
    cadre_context *context = cadre_loop_context(loop);
    cadre_renderer *renderer = cadre_renderer_create(context);
    cadre_scene *scene = cadre_scene_create(context);
    add_cubes(context, scene);
    cadre_view view = {};
    cadre_controls_fit(nullptr, &view.camera, cadre_scene_bounds(scene), 64.0f / 48);
    while (cadre_loop_next(loop)) {
        cadre_frame frame;
        assert_ok(cadre_context_next_frame(context, &frame));
        assert_ok(cadre_renderer_draw_scene(renderer, frame, &view, scene));
        assert_ok(cadre_frame_present(frame));
    }
    cadre_scene_release(scene);
    cadre_renderer_release(renderer);
    assert_ok(cadre_loop_finish(loop, CADRE_OK));
    assert_true(pictures_are_equal("app.png", "manual.png"));
}

static cadre_status setup_own_camera(cadre_app *app, void *user) {
    cadre_app_view(app)->camera.position.x = 3;
    return setup_cubes(app, user);
}

static void keep_camera(cadre_app *app, void *user) {
    ((trace *)user)->camera = cadre_app_view(app)->camera;
}

static void a_camera_that_setup_placed_stays(void **) {
    trace t = {};
    assert_ok(run((cadre_app_desc){.setup = setup_own_camera,
                                   .render = draw_nothing,
                                   .teardown = keep_camera,
                                   .headless = true,
                                   .frames = 3},
                  &t));
    assert_memory_equal(&t.camera, &(cadre_camera){.position.x = 3}, sizeof t.camera);
}

// Takes a step each time that the last one shows, and fails if the App stops turning.
static cadre_status use_the_window(cadre_app *app, float seconds, void *user) {
    (void)seconds;
    trace *t = user;
    const cadre_input *input = cadre_app_input(app);
    if (t->turns == 0) {
        xdotool("windowsize", "--sync", focus_window("Orbit"), "120", "100");
    } else if (strcmp(t->calls, "zZ") == 0 && input->width == 120) {
        note(t, 'd');
        // Half a turn is pi / 4 of the height, which is 79 pixels.
        xdotool("mousemove", "--window", focus_window("Orbit"), "20", "50", "mousedown", "1",
                "mousemove_relative", "79", "0", "mouseup", "1", "key", "q");
    }
    assert_true(++t->turns < 200); // On demand, it turns only when something happens.
    return CADRE_OK;
}

static cadre_status note_window_size(cadre_app *app, uint32_t width, uint32_t height, void *user) {
    (void)app;
    return note(user, width == 120 && height == 100 ? 'Z' : 'z');
}

static cadre_status quit_on_q(cadre_app *app, const cadre_event *event, void *user) {
    (void)user;
    if (event->type == CADRE_EVENT_KEY && event->key == CADRE_KEY_Q) cadre_app_quit(app);
    return CADRE_OK;
}

static bool is_blue(int red, int green, int blue) { return is_red(blue, green, red); }

static void a_real_drag_shows_the_far_side_in_a_resized_window(void **) {
    require_display();
    trace t = {};
    assert_ok(run((cadre_app_desc){.setup = setup_cubes,
                                   .event = quit_on_q,
                                   .resize = note_window_size,
                                   .update = use_the_window,
                                   .title = "Orbit",
                                   .on_demand = true,
                                   .screenshot = "window.png"},
                  &t));
    assert_string_equal(t.calls, "zZd");
    cadre_image picture = load_picture("window.png");
    assert_true(picture.width == 120 && picture.height == 100);
    assert_true(picture_share(&picture, is_blue) > 1.5 * picture_share(&picture, is_red));
    assert_true(picture_share(&picture, is_red) > 0.02);
    cadre_image_free(&picture);
}

static cadre_status count_updates(cadre_app *app, float seconds, void *user) {
    (void)app;
    trace *t = user;
    t->turns++;
    if (t->fixed_steps > 0) assert_near(seconds, 1.0 / 60, 1e-6); // Not the length of the sleep.
    return CADRE_OK;
}

// Once the window has settled, two calls pass without a turn, and asking for one gives one.
static cadre_status count_idle_calls(cadre_app *app, void *user) {
    trace *t = user;
    const int turns = t->turns;
    t->turns = 0;
    if (strcmp(t->calls, "ii") == 0) {
        cadre_app_redraw(app);
        return note(t, 'r');
    }
    if (strcmp(t->calls, "iir") == 0) {
        assert_true(turns > 0);
        cadre_app_quit(app);
        return note(t, 'q');
    }
    assert_true(++t->fixed_steps < 100);
    if (turns > 0) memset(t->calls, 0, sizeof t->calls);
    return turns > 0 ? CADRE_OK : note(t, 'i');
}

static void an_untouched_window_sleeps_until_asked_to_draw(void **) {
    require_display();
    trace t = {};
    assert_ok(run((cadre_app_desc){.update = count_updates,
                                   .render = draw_nothing,
                                   .idle = count_idle_calls,
                                   .on_demand = true},
                  &t));
    assert_string_equal(t.calls, "iirq");
}

static void running_out_of_memory_at_any_point_is_an_error(void **) {
    const cadre_app_desc desc = {
        .render = draw_nothing, .headless = true, .frames = 1, .screenshot = "last.png"};
    for (uint64_t nth = 1;; nth++) {
        trace t = {};
        fail_allocation(nth);
        const cadre_status status = run(desc, &t);
        if (!stop_failing_allocations()) {
            assert_ok(status);
            break;
        }
        assert_int_equal(status, CADRE_ERROR_OUT_OF_MEMORY);
        assert_int_equal(t.log_count, 1);
        assert_int_equal(count_files("."), 0);
    }
}

static void a_null_app_is_harmless(void **) {
    cadre_app_quit(nullptr);
    cadre_app_redraw(nullptr);
    cadre_app_fit_scene(nullptr);
    assert_true(!cadre_app_scene(nullptr) && !cadre_app_context(nullptr) &&
                !cadre_app_view(nullptr));
    assert_int_equal(cadre_app_input(nullptr)->width, 0);
    assert_fails(cadre_app_render_scene(nullptr, (cadre_frame){}), CADRE_ERROR_INVALID_ARGUMENT,
                 "app");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(handlers_run_in_order_with_callbacks_before_update),
        scratch_test(a_failing_handler_ends_the_run_and_is_logged_once),
        scratch_test(fixed_steps_follow_the_time_and_not_the_frames),
        scratch_test(the_variables_make_a_run_headless_and_finite),
        scratch_test(bad_variables_are_errors),
        scratch_test(the_app_frames_the_scene_and_matches_the_manual_flow),
        scratch_test(a_camera_that_setup_placed_stays),
        display_test(a_real_drag_shows_the_far_side_in_a_resized_window),
        display_test(an_untouched_window_sleeps_until_asked_to_draw),
        scratch_test(running_out_of_memory_at_any_point_is_an_error),
        cmocka_unit_test(a_null_app_is_harmless),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
