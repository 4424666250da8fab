// What a window shows as it is hidden, resized and rescaled, on real X11 and Wayland servers.
#include "app/display.h"
#include "app/window.h"
#include "gpu/gpu_fixture.h"

#include <cadre/cadre.h>

#include <signal.h>
#include <stdio.h>
#include <time.h>

// One turn of the manual flow, which clears to red. Returns the frame, or all 0 if it was skipped.
static cadre_frame take_turn(cadre_loop *loop) {
    cadre_frame frame = {};
    assert_true(cadre_loop_next(loop));
    const cadre_status status = cadre_context_next_frame(cadre_loop_context(loop), &frame);
    if (status == CADRE_SKIPPED) return frame;
    assert_ok(status);
    gpu_clear(frame, nullptr, COLOR_RED);
    assert_ok(cadre_frame_present(frame));
    return frame;
}

static void ignore_log(cadre_log_level level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

static cadre_loop *open_loop(uint32_t width, uint32_t height) {
    return cadre_loop_create(
        &(cadre_loop_desc){.window = {.title = "Loop", .width = width, .height = height},
                           .context.log = ignore_log,
                           .screenshot = "last.png"});
}

// Quitting after the present takes one more turn, to have a picture to save.
static void assert_ends_all_red(cadre_loop *loop, uint32_t width, uint32_t height) {
    cadre_loop_quit(loop);
    take_turn(loop);
    assert_false(cadre_loop_next(loop));
    assert_ok(cadre_loop_finish(loop, CADRE_OK));
    cadre_image picture = load_picture("last.png");
    assert_true(picture.width == width && picture.height == height);
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(picture_pixel(&picture, i % 2 * (width - 1), i / 2 * (height - 1)),
                         PIXEL_RED);
    cadre_image_free(&picture);
}

static double seconds_on(clockid_t clock) {
    struct timespec time = {};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static cadre_status add_cube(cadre_app *app, void *user) {
    (void)user;
    cadre_mesh *cube = cadre_mesh_cube(cadre_app_context(app), 1);
    const cadre_status status =
        cadre_entity_create(cadre_app_scene(app), &(cadre_entity_desc){.mesh = cube}, nullptr);
    cadre_mesh_release(cube);
    cadre_camera_look_at(&cadre_app_view(app)->camera, (cadre_vec3){1, 2, 3}, (cadre_vec3){});
    return status;
}

typedef struct hiding {
    int turns_hidden;
    bool is_hidden;
    double since;
    uint64_t frames_before;
} hiding;

static cadre_status hide_and_resize(cadre_app *app, float seconds, void *user) {
    (void)seconds;
    hiding *h = user;
    const cadre_context_stats stats = cadre_context_get_stats(cadre_app_context(app));
    cadre_window *window = cadre_app_window(app);
    if (!h->is_hidden && h->turns_hidden == 0 && stats.frames >= 2) {
        *h = (hiding){0, true, seconds_on(CLOCK_MONOTONIC), stats.frames};
        return cadre_window_set_hidden(window, true);
    }
    if (h->is_hidden && ++h->turns_hidden == 30) {
        assert_true(stats.frames == h->frames_before && stats.skipped_frames >= 30);
        assert_int_equal(cadre_app_input(app)->width, 0);
        // Each turn rested, which no load on the machine can make untrue.
        assert_true(seconds_on(CLOCK_MONOTONIC) - h->since > 30 * 0.005);
        h->is_hidden = false;
        assert_ok(cadre_window_set_hidden(window, false));
        xdotool("windowsize", "--sync", focus_window("Hiding"), "64", "48");
    }
    if (cadre_app_input(app)->width == 64) cadre_app_quit(app);
    return CADRE_OK;
}

static void a_window_without_area_rests_and_then_draws_as_a_new_one_would(void **) {
    require_display();
    assert_ok(cadre_app_run(&(cadre_app_desc){.setup = add_cube,
                                              .update = hide_and_resize,
                                              .user = &(hiding){},
                                              .title = "Hiding",
                                              .width = 80,
                                              .height = 60,
                                              .screenshot = "after.png"}));
    assert_ok(cadre_app_run(&(cadre_app_desc){
        .setup = add_cube, .width = 64, .height = 48, .frames = 1, .screenshot = "new.png"}));
    assert_true(pictures_are_equal("after.png", "new.png"));
}

static process helper; // The desktop's settings, or a compositor.

static void stop_helper(void) {
    if (helper.id && kill(helper.id, SIGTERM) == 0) finish_process(&helper);
    helper.id = 0;
}

static int stop_helper_and_display(void **state) {
    stop_helper();
    return stop_display(state);
}

// A desktop states its density twice: as a resource, and as a setting whose changes are announced.
static void set_scale(float scale) {
    char text[64];
    snprintf(text, sizeof text, "Xft.dpi: %.0f", (double)scale * 96);
    expect_exit(0, WORDS("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set",
                         "RESOURCE_MANAGER", text));
    snprintf(text, sizeof text, "Xft/DPI %.0f\n", (double)scale * 96 * 1024);
    write_text_file("settings", text);
    if (helper.id) kill(helper.id, SIGHUP);
}

static void await_pointer(cadre_loop *loop, const char *x, const char *y) {
    xdotool("mousemove", "--window", focus_window("Loop"), x, y);
    const cadre_vec2 *pointer = &cadre_loop_input(loop)->pointer;
    wait_until(
        (take_turn(loop), pointer->x == strtof(x, nullptr) && pointer->y == strtof(y, nullptr)));
}

static void a_window_keeps_its_logical_size_as_the_density_changes(void **) {
    require_display();
    require_program("xsettingsd");
    require_program("xprop");
    set_scale(2);
    assert_true(start_process(&helper, WORDS("xsettingsd", "--config=settings")));
    wait_until((read_process(&helper), strstr(helper.err, "Took ownership")));
    cadre_loop *loop = open_loop(200, 150);
    assert_made(loop);
    assert_near(cadre_window_scale(cadre_loop_window(loop)), 2, 0);
    wait_until(take_turn(loop).width == 400);
    await_pointer(loop, "200", "150");

    set_scale(1.5f);
    wait_until(take_turn(loop).width == 300);
    assert_near(cadre_window_scale(cadre_loop_window(loop)), 1.5, 0);
    await_pointer(loop, "150", "112");
    assert_ok(cadre_window_set_size(cadre_loop_window(loop), 100, 50));
    wait_until(take_turn(loop).width == 150);
    assert_ends_all_red(loop, 150, 75);
}

static int stop_helper_and_leave(void **state) {
    stop_helper();
    return leave_scratch_folder(state);
}

static void on_wayland_a_dense_window_draws_goes_fullscreen_and_hides(void **) {
    require_program("weston");
    char folder[4096];
    assert_non_null(realpath(".", folder));
    setenv("XDG_RUNTIME_DIR", folder, 1);
    assert_true(
        start_process(&helper, WORDS("weston", "--backend=headless-backend.so", "--socket=display",
                                     "--no-config", "--width=320", "--height=240", "--scale=2")));
    wait_until(file_exists("display"));
    setenv("WAYLAND_DISPLAY", "display", 1);
    const char *driver = getenv("TEST_WAYLAND_DRIVER"); // This test runs last, so it may stay.
    if (driver) setenv("VK_DRIVER_FILES", driver, 1);
    cadre_loop *loop = open_loop(100, 75);
    if (!loop && !driver) { // Not every build of the software driver can present to Wayland.
        assert_fails(cadre_last_status(), CADRE_ERROR_NO_ADAPTER, "VK_KHR_wayland_surface");
        skip();
    }
    assert_made(loop);
    cadre_window *window = cadre_loop_window(loop);
    wait_until(take_turn(loop).width == 200);
    assert_near(cadre_window_scale(window), 2, 0);

    // This compositor has no mouse. Wayland reports logical units, which become pixels.
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION,
                                          .windowID = SDL_GetWindowID(window->handle),
                                          .x = 50,
                                          .y = 30}});
    take_turn(loop);
    assert_true(cadre_loop_input(loop)->pointer.x == 100 &&
                cadre_loop_input(loop)->pointer.y == 60);

    assert_ok(cadre_window_set_fullscreen(window, true));
    wait_until(take_turn(loop).width == 640);
    assert_true(cadre_window_is_fullscreen(window));
    assert_ok(cadre_window_set_fullscreen(window, false));
    wait_until(take_turn(loop).width == 200);

    assert_ok(cadre_window_set_hidden(window, true));
    for (int i = 0; i < 5; i++) assert_int_equal(take_turn(loop).number, 0);
    assert_ok(cadre_window_set_hidden(window, false));
    wait_until(take_turn(loop).width == 200);
    assert_ok(cadre_window_set_hidden(window, true)); // With no frame in between.
    assert_ok(cadre_window_set_hidden(window, false));
    wait_until(take_turn(loop).width == 200);
    assert_ends_all_red(loop, 200, 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(a_window_without_area_rests_and_then_draws_as_a_new_one_would),
        cmocka_unit_test_setup_teardown(a_window_keeps_its_logical_size_as_the_density_changes,
                                        start_display, stop_helper_and_display),
        cmocka_unit_test_setup_teardown(on_wayland_a_dense_window_draws_goes_fullscreen_and_hides,
                                        enter_scratch_folder, stop_helper_and_leave),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
