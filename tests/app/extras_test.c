// What the App adds to a scene: picks, its overlay, its clock and pictures that can be repeated.
#include "app/display.h"

#include <cadre/cadre.h>

typedef struct answers {
    cadre_entity cube;
    cadre_status statuses[4];
    cadre_pick picks[4];
    int count, turns;
    bool has_clicked;
} answers;

static void keep_answer(cadre_status status, const cadre_pick *pick, void *user) {
    answers *a = user;
    assert_that(a->count < 4, "too many answers");
    assert_true((pick != nullptr) == (status == CADRE_OK));
    if (pick) a->picks[a->count] = *pick;
    a->statuses[a->count++] = status;
}

// A 2 m cube, whose front is 4 m from the camera, on black.
static cadre_status add_cube(cadre_app *app, void *user) {
    cadre_mesh *cube = cadre_mesh_cube(cadre_app_context(app), 2);
    const cadre_status status = cadre_entity_create(
        cadre_app_scene(app), &(cadre_entity_desc){.mesh = cube}, &((answers *)user)->cube);
    cadre_mesh_release(cube);
    cadre_app_view(app)->camera.position.z = 5;
    cadre_app_view(app)->look.background_color = (cadre_color){0, 0, 0, 1};
    return status;
}

static cadre_status pick_twice(cadre_app *app, float seconds, void *user) {
    (void)seconds;
    assert_near(cadre_app_view(app)->time, cadre_app_time(app), 1e-6);
    if (((answers *)user)->turns++ > 0) return CADRE_OK;
    assert_fails(cadre_app_pick(app, (cadre_vec2){NAN, 0}, keep_answer, user),
                 CADRE_ERROR_INVALID_ARGUMENT, "pixel");
    assert_fails(cadre_app_pick(app, (cadre_vec2){}, nullptr, user), CADRE_ERROR_INVALID_ARGUMENT,
                 "receive");
    assert_ok(cadre_app_pick(app, (cadre_vec2){32.9f, 24.9f}, keep_answer, user));
    return cadre_app_pick(app, (cadre_vec2){-1e30f, 24}, keep_answer, user);
}

static void pick_too_late(cadre_app *app, void *user) {
    assert_fails(cadre_app_pick(app, (cadre_vec2){}, keep_answer, user), CADRE_ERROR_OUT_OF_ORDER,
                 "over");
}

static void picks_are_answered_once_each_and_in_order(void **) {
    answers a = {};
    assert_ok(cadre_app_run(&(cadre_app_desc){.setup = add_cube,
                                              .update = pick_twice,
                                              .teardown = pick_too_late,
                                              .user = &a,
                                              .width = 65,
                                              .height = 49,
                                              .headless = true,
                                              .frames = 2}));
    assert_int_equal(a.count, 2);
    assert_memory_equal(&a.picks[0].entity, &a.cube, sizeof a.cube);
    assert_near(cadre_vec3_length(cadre_vec3_sub(a.picks[0].point, (cadre_vec3){0, 0, 1})), 0,
                1e-4);
    assert_true(a.statuses[1] == CADRE_OK && a.picks[1].entity.generation == 0);
}

static cadre_status pick_and_quit(cadre_app *app, void *user) {
    cadre_app_quit(app);
    return cadre_app_pick(app, (cadre_vec2){}, keep_answer, user);
}

static void a_pick_that_no_frame_follows_is_skipped(void **) {
    answers a = {};
    assert_ok(
        cadre_app_run(&(cadre_app_desc){.setup = pick_and_quit, .user = &a, .headless = true}));
    assert_true(a.count == 1 && a.statuses[0] == CADRE_SKIPPED);
}

static cadre_status pick_on_click(cadre_app *app, float seconds, void *user) {
    (void)seconds;
    answers *a = user;
    const cadre_input *input = cadre_app_input(app);
    if (a->count > 0) cadre_app_quit(app);
    if (!input->mouse[CADRE_MOUSE_LEFT].clicked) return CADRE_OK;
    return cadre_app_pick(app, input->pointer, keep_answer, a);
}

static cadre_status click_once_asleep(cadre_app *app, void *user) {
    (void)app;
    answers *a = user;
    assert_int_equal(a->count, 0); // It went back to sleep with an answer that it had not shown.
    assert_true(++a->turns < 150);
    if (!a->has_clicked)
        xdotool("mousemove", "--window", focus_window("Pick"), "32", "24", "click", "1");
    a->has_clicked = true;
    return CADRE_OK;
}

static void an_answer_wakes_an_app_that_draws_on_demand(void **) {
    require_display();
    answers a = {};
    assert_ok(cadre_app_run(&(cadre_app_desc){.setup = add_cube,
                                              .update = pick_on_click,
                                              .idle = click_once_asleep,
                                              .user = &a,
                                              .title = "Pick",
                                              .width = 64,
                                              .height = 48,
                                              .on_demand = true}));
    assert_memory_equal(&a.picks[0].entity, &a.cube, sizeof a.cube);
}

// A square that moves right each turn, and a line that runs behind the cube.
static cadre_status decorate(cadre_app *app, float seconds, void *user) {
    (void)seconds;
    cadre_overlay *overlay = cadre_app_overlay(app);
    const float x = 8 * (float)((answers *)user)->turns++;
    assert_ok(cadre_overlay_rect(overlay, (cadre_area){x, 0, 4, 4}, cadre_color_hex(0xff0000)));
    return cadre_overlay_line(overlay, (cadre_vec3){-9, 0, -2}, (cadre_vec3){9, 0, -2},
                              &(cadre_line_style){.color = cadre_color_hex(0x00ff00), .width = 6});
}

static void the_overlay_shows_what_this_turn_added(void **) {
    assert_ok(cadre_app_run(&(cadre_app_desc){.setup = add_cube,
                                              .update = decorate,
                                              .user = &(answers){},
                                              .width = 64,
                                              .height = 48,
                                              .headless = true,
                                              .frames = 2,
                                              .screenshot = "last.png"}));
    cadre_image picture = load_picture("last.png");
    assert_int_equal(picture_pixel(&picture, 1, 1), 0x000000ff);
    assert_int_equal(picture_pixel(&picture, 9, 1), 0xff0000ff);
    assert_int_equal(picture_pixel(&picture, 4, 24), 0x00ff00ff);
    assert_true(picture_pixel(&picture, 32, 24) >> 24 > 60); // The white cube hides the line.
    cadre_image_free(&picture);
}

static cadre_status add_fine_ball(cadre_app *app, void *) {
    cadre_mesh *ball = cadre_mesh_sphere(cadre_app_context(app), 1, 128);
    assert_ok(
        cadre_entity_create(cadre_app_scene(app), &(cadre_entity_desc){.mesh = ball}, nullptr));
    cadre_mesh_release(ball);
    cadre_renderer_set_measuring(cadre_app_renderer(app), true);
    return CADRE_OK;
}

static void keep_triangles(cadre_app *app, void *triangles) {
    *(uint64_t *)triangles = cadre_renderer_get_stats(cadre_app_renderer(app)).triangles_drawn;
}

static uint64_t triangles_in_frame(uint64_t frame) {
    uint64_t triangles = 0;
    assert_ok(cadre_app_run(&(cadre_app_desc){.setup = add_fine_ball,
                                              .teardown = keep_triangles,
                                              .user = &triangles,
                                              .width = 32,
                                              .height = 32,
                                              .headless = true,
                                              .frames = frame}));
    return triangles;
}

static void a_run_at_a_fixed_step_always_has_its_detail_levels_from_the_second_frame(void **) {
    const uint64_t second = triangles_in_frame(2);
    assert_true(second > 0 && second < triangles_in_frame(1) / 4);
    assert_int_equal(triangles_in_frame(5), second);
}

static void the_app_keeps_to_its_gpu_budget(void **) {
    const cadre_app_desc desc = {.headless = true, .frames = 1, .gpu_budget_bytes = 1 << 20};
    assert_fails(cadre_app_run(&desc), CADRE_ERROR_OUT_OF_MEMORY, "gpu_budget_bytes");
}

static cadre_status expect_fraction(cadre_app *app, float, void *) {
    assert_near(cadre_app_step_fraction(app), fmod(cadre_app_time(app), 0.04) / 0.04, 1e-4);
    return CADRE_OK;
}

static void the_step_fraction_is_what_the_fixed_steps_left_over(void **) {
    assert_ok(cadre_app_run(&(cadre_app_desc){.update = expect_fraction,
                                              .width = 8,
                                              .height = 8,
                                              .fixed_step = 0.04f,
                                              .headless = true,
                                              .frames = 6}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(picks_are_answered_once_each_and_in_order),
        scratch_test(a_pick_that_no_frame_follows_is_skipped),
        display_test(an_answer_wakes_an_app_that_draws_on_demand),
        scratch_test(the_overlay_shows_what_this_turn_added),
        scratch_test(a_run_at_a_fixed_step_always_has_its_detail_levels_from_the_second_frame),
        scratch_test(the_app_keeps_to_its_gpu_budget),
        scratch_test(the_step_fraction_is_what_the_fixed_steps_left_over),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
