// Several windows on one context.
#include "gpu/scripted_window.h"
#include "render/render_fixture.h"

typedef struct desk {
    scripted_window main, side;
    render_fixture *f; // Its scene fills any view with green.
    cadre_view side_view;
} desk;

static int set_up(void **state) {
    desk *d = calloc(1, sizeof *d);
    assert_made(d);
    d->main = d->side = ordinary_window();
    d->side.width = 30;
    d->side.format = WGPUTextureFormat_RGBA8Unorm;
    assert_made(open_on_window(&d->main, false));
    d->f = render_fixture_open(d->main.context, &d->main.log);
    render_add(d->f, (cadre_entity_desc){d->f->quad, .scale = {99, 99, 1}, .color = COLOR_GREEN});
    d->side_view = d->f->view;
    d->side_view.target = add_window(d->main.context, &d->side);
    assert_made(d->side_view.target);
    *state = d;
    return 0;
}

static int tear_down(void **state) {
    desk *d = *state;
    render_fixture_close(d->f);
    cadre_context_release(d->main.context);
    assert_false(d->main.alive || d->side.alive);
    cadre_target_release(d->side_view.target);
    free(d);
    return 0;
}

// Leaves the screen red. The answer is untouched if the side window was not drawn.
static gpu_answer draw_both(desk *d) {
    const render_fixture *f = d->f;
    gpu_answer screen = {};
    gpu_answer side = {};
    const cadre_frame frame = gpu_next_frame(f->context);
    gpu_clear(frame, nullptr, COLOR_RED);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &d->side_view, f->scene));
    const cadre_pass_desc pass = {.target = d->side_view.target, .depth = true};
    assert_ok(cadre_frame_begin_pass(frame, &pass, nullptr));
    assert_ok(cadre_frame_record(frame, nullptr, 0));
    assert_ok(cadre_frame_end_pass(frame));
    assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &screen));
    assert_int_equal(cadre_frame_read(frame, pass.target, gpu_answer_pixels, &side),
                     cadre_target_rect(pass.target).width ? CADRE_OK : CADRE_SKIPPED);
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_wait(f->context));
    assert_int_equal(screen.pixel, PIXEL_RED);
    assert_false(d->side.acquired);
    return side;
}

static void two_windows_share_one_submission_and_keep_their_own_sizes(void **state) {
    desk *d = *state;
    gpu_answer side = draw_both(d);
    assert_true(side.pixel == PIXEL_GREEN && side.width == 30 && side.height == 60);
    d->side.height = 17;
    const uint64_t before = cadre_context_get_stats(d->f->context).submissions;
    side = draw_both(d);
    assert_int_equal(cadre_context_get_stats(d->f->context).submissions - before, 1);
    assert_true(side.pixel == PIXEL_GREEN && side.height == 17);
    assert_int_equal(cadre_target_rect(d->side_view.target).height, 17);
    assert_true(d->main.presented == 2 && d->side.presented == 2 && d->main.configured == 1);
}

static void a_hidden_or_stale_window_sits_frames_out(void **state) {
    desk *d = *state;
    d->side.width = 0;
    assert_int_equal(draw_both(d).calls, 0);
    assert_null(cadre_target_texture_view(d->side_view.target));
    d->side.width = 30;
    const WGPUSurfaceGetCurrentTextureStatus answers[] = {
        WGPUSurfaceGetCurrentTextureStatus_Outdated, WGPUSurfaceGetCurrentTextureStatus_Timeout,
        WGPUSurfaceGetCurrentTextureStatus_Lost, WGPUSurfaceGetCurrentTextureStatus_OutOfMemory};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        d->side.next_answer = answers[i];
        assert_int_equal(draw_both(d).calls, 0);
        assert_int_equal(draw_both(d).pixel, PIXEL_GREEN);
    }
    assert_true(d->main.log.count == 1 && strstr(d->main.log.first, "no memory"));
    d->main.log.count = 0;
}

static void a_window_that_nothing_drew_into_is_black(void **state) {
    desk *d = *state;
    draw_both(d);
    gpu_answer side = {};
    const cadre_frame frame = gpu_next_frame(d->f->context);
    gpu_clear(frame, d->side_view.target, COLOR_BLUE);
    gpu_spoil(cadre_frame_encoder(frame));
    assert_int_equal(cadre_frame_submit(frame), CADRE_ERROR_GPU);
    assert_ok(cadre_frame_read(frame, d->side_view.target, gpu_answer_pixels, &side));
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_wait(d->f->context));
    assert_int_equal(side.pixel, PIXEL_BLACK);
    assert_int_equal(d->side.presented, 2);
}

static void windows_can_come_and_go_during_a_frame(void **state) {
    desk *d = *state;
    scripted_window third = ordinary_window();
    cadre_frame frame = gpu_next_frame(d->f->context);
    gpu_clear(frame, d->side_view.target, COLOR_BLUE);
    cadre_target_release(d->side_view.target);
    d->side_view.target = add_window(d->f->context, &third);
    gpu_clear(frame, d->side_view.target, COLOR_BLUE);
    assert_true(d->side.acquired);
    assert_ok(cadre_frame_present(frame));
    assert_true(d->side.presented == 1 && !d->side.alive && third.presented == 0);
    assert_int_equal(draw_both(d).pixel, PIXEL_GREEN);
    cadre_target_release(d->side_view.target);
    assert_false(third.alive);

    // The context is then released with this frame open.
    cadre_target *last = add_window(d->f->context, &d->side);
    d->side_view.target = nullptr;
    gpu_clear(gpu_next_frame(d->f->context), last, COLOR_BLUE);
    cadre_target_release(last);
}

static void a_window_that_cannot_be_drawn_into_is_refused(void **state) {
    desk *d = *state;
    scripted_window gone = ordinary_window();
    gone.format = 0;
    assert_null(add_window(d->f->context, &gone));
    assert_false(gone.alive);
    assert_null(cadre_target_create(d->f->context,
                                    &(cadre_target_desc){.width = 9, .surface = &gone.source}));
    assert_error_mentions("its own size");
    cadre_image image;
    assert_fails(cadre_context_read(d->f->context, d->side_view.target, &image),
                 CADRE_ERROR_INVALID_ARGUMENT, "cadre_frame_read");
    assert_int_equal(draw_both(d).pixel, PIXEL_GREEN);
}

#define desk_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(two_windows_share_one_submission_and_keep_their_own_sizes),
        desk_test(a_hidden_or_stale_window_sits_frames_out),
        desk_test(a_window_that_nothing_drew_into_is_black),
        desk_test(windows_can_come_and_go_during_a_frame),
        desk_test(a_window_that_cannot_be_drawn_into_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
