// Frames whose screen is a window.
#include "gpu/scripted_window.h"
#include "gpu/surface.h"

static void close_window(scripted_window *w) {
    cadre_context_release(w->context);
    assert_false(w->alive);
    assert_that(w->log.count == 0, "the log has: %s", w->log.first);
}

// Draws with depth, which WebGPU refuses unless it has the size of the colour. Returns how many
// frames were skipped first.
static int draw_at(scripted_window *w, uint32_t width, uint32_t height) {
    cadre_frame frame;
    int skipped = 0;
    cadre_status status;
    while ((status = cadre_context_next_frame(w->context, &frame)) == CADRE_SKIPPED)
        assert_true(++skipped <= 2);
    assert_ok(status);
    const cadre_pass_desc pass = {
        .clear = true, .clear_color = {0.2159f, 0, 1, 0.2f}, .depth = true};
    gpu_answer answer = {};
    assert_ok(cadre_frame_begin_pass(frame, &pass, nullptr));
    assert_ok(cadre_frame_end_pass(frame));
    assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answer));
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_wait(w->context));
    assert_true(frame.width == width && frame.height == height);
    assert_true(answer.width == width && answer.height == height);
    assert_int_equal(answer.pixel, 0x8000ff33u);
    return skipped;
}

static void assert_skips(scripted_window *w, int count) {
    for (int i = 0; i < count; i++)
        assert_int_equal(cadre_context_next_frame(w->context, &(cadre_frame){}), CADRE_SKIPPED);
}

static void every_8_bit_format_reads_back_as_srgb_rgba(void **state) {
    (void)state;
    const WGPUTextureFormat formats[] = {
        WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_RGBA8UnormSrgb,
        WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm};
    for (size_t i = 0; i < CADRE_COUNT_OF(formats); i++) {
        scripted_window w = ordinary_window();
        w.format = formats[i];
        assert_made(open_on_window(&w, false));
        for (int frame = 0; frame < 3; frame++) assert_int_equal(draw_at(&w, 80, 60), 0);
        assert_true(w.configured == 1 && w.presented == 3);
        close_window(&w);
    }
}

static void a_window_with_no_area_skips_frames_and_recovers(void **state) {
    (void)state;
    scripted_window w = ordinary_window();
    w.width = 0;
    assert_made(open_on_window(&w, false));
    assert_skips(&w, 1);
    w.width = 80;
    draw_at(&w, 80, 60);
    w.height = 0;
    assert_skips(&w, 1);
    w.height = 60;
    draw_at(&w, 80, 60);
    assert_int_equal(w.configured, 2); // A swapchain does not outlast hiding.
    w.height = 0;
    assert_skips(&w, 4);
    w.width = 0;
    assert_skips(&w, 5);
    w.width = 64, w.height = 48;
    assert_int_equal(draw_at(&w, 64, 48), 0);
    assert_int_equal(cadre_context_get_stats(w.context).skipped_frames, 11);
    w.width = UINT32_MAX, w.height = 1;
    draw_at(&w, cadre_context_adapter(w.context).max_texture_size, 1);
    close_window(&w);
}

static void a_size_notice_one_frame_late_costs_one_frame(void **state) {
    (void)state;
    scripted_window w = ordinary_window();
    assert_made(open_on_window(&w, false));
    uint64_t objects = 0;
    for (int i = 0; i < 50; i++) {
        w.true_width = i % 2 ? 80 : 192;
        w.true_height = i % 2 ? 60 : 108;
        assert_skips(&w, 1);
        w.width = w.true_width, w.height = w.true_height;
        assert_int_equal(draw_at(&w, w.width, w.height), 0);
        if (i == 1) objects = cadre_context_get_stats(w.context).gpu_objects;
    }
    assert_int_equal(cadre_context_get_stats(w.context).gpu_objects, objects);
    close_window(&w);
}

static void a_stale_surface_costs_one_frame(void **state) {
    (void)state;
    scripted_window w = ordinary_window();
    assert_made(open_on_window(&w, false));
    w.next_answer = WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal;
    assert_int_equal(draw_at(&w, 80, 60), 0);
    w.next_answer = WGPUSurfaceGetCurrentTextureStatus_Outdated;
    assert_int_equal(draw_at(&w, 80, 60), 1);
    w.next_answer = WGPUSurfaceGetCurrentTextureStatus_Timeout;
    assert_int_equal(draw_at(&w, 80, 60), 1);
    assert_true(w.created == 1 && w.configured == 3);
    w.next_answer = WGPUSurfaceGetCurrentTextureStatus_Lost;
    assert_int_equal(draw_at(&w, 80, 60), 1);
    assert_true(w.created == 2 && w.configured == 4);

    w.next_answer = WGPUSurfaceGetCurrentTextureStatus_OutOfMemory;
    assert_fails(cadre_context_next_frame(w.context, &(cadre_frame){}), CADRE_ERROR_OUT_OF_MEMORY,
                 "window");
    assert_int_equal(draw_at(&w, 80, 60), 0);
    close_window(&w);
}

static void a_window_that_has_gone_is_never_configured(void **state) {
    (void)state;
    scripted_window w = ordinary_window();
    assert_made(open_on_window(&w, false));
    draw_at(&w, 80, 60);
    w.format = 0;
    w.next_answer = WGPUSurfaceGetCurrentTextureStatus_Outdated;
    assert_skips(&w, 4);
    w.format = WGPUTextureFormat_BGRA8UnormSrgb;
    assert_int_equal(draw_at(&w, 80, 60), 0);
    close_window(&w);
}

static void an_acquired_texture_is_always_presented(void **state) {
    (void)state;
    scripted_window w = ordinary_window();
    assert_made(open_on_window(&w, false));
    const cadre_frame frame = gpu_next_frame(w.context);
    gpu_spoil(cadre_frame_encoder(frame));
    assert_int_equal(cadre_frame_present(frame), CADRE_ERROR_GPU);
    for (int spoiled = 0; spoiled < 2; spoiled++) {
        WGPUTexture texture = nullptr;
        assert_ok(cadre_context_begin_frame(w.context, &texture));
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(w.context->device, nullptr);
        gpu_clear_raw(w.context, encoder, texture, COLOR_RED);
        if (spoiled) gpu_spoil(encoder);
        assert_int_equal(cadre_context_end_frame(w.context, encoder),
                         spoiled ? CADRE_ERROR_GPU : CADRE_OK);
        wgpuCommandEncoderRelease(encoder);
    }
    assert_int_equal(w.presented, 3);
    assert_int_equal(cadre_context_get_stats(w.context).submissions, 3);
    gpu_next_frame(w.context);
    close_window(&w);
}

static void a_device_lost_between_frames_is_found_before_acquiring(void **state) {
    (void)state;
    scripted_window w = ordinary_window();
    assert_made(open_on_window(&w, false));
    draw_at(&w, 80, 60);
    wgpuDeviceDestroy(w.context->device);
    assert_fails(cadre_context_next_frame(w.context, &(cadre_frame){}), CADRE_ERROR_DEVICE_LOST,
                 "device is lost");
    assert_false(w.acquired);
    close_window(&w);
}

static void no_vsync_takes_the_fastest_mode_on_offer(void **state) {
    (void)state;
    const WGPUPresentMode modes[] = {WGPUPresentMode_Fifo, WGPUPresentMode_Mailbox,
                                     WGPUPresentMode_Immediate};
    for (size_t count = 0; count <= CADRE_COUNT_OF(modes); count++) {
        scripted_window w = ordinary_window();
        if (count) w.mode_count = count;
        assert_made(open_on_window(&w, count != 0));
        draw_at(&w, 80, 60);
        assert_int_equal(w.configuration.presentMode, modes[count ? count - 1 : 0]);
        close_window(&w);
    }
}

static void what_a_window_cannot_do_is_refused_with_the_way_round(void **state) {
    (void)state;
    scripted_window w = ordinary_window();
    w.usages = WGPUTextureUsage_RenderAttachment;
    assert_made(open_on_window(&w, false));
    assert_fails(cadre_context_resize(w.context, 9, 9), CADRE_ERROR_INVALID_ARGUMENT, "window");
    assert_fails(cadre_context_read(w.context, nullptr, &(cadre_image){}),
                 CADRE_ERROR_INVALID_ARGUMENT, "cadre_frame_read");
    const cadre_frame frame = gpu_next_frame(w.context);
    assert_fails(cadre_frame_read(frame, nullptr, gpu_answer_pixels, nullptr),
                 CADRE_ERROR_UNSUPPORTED, "cadre_target");
    assert_ok(cadre_frame_present(frame));
    close_window(&w);

    w.format = WGPUTextureFormat_RGB10A2Unorm;
    assert_null(open_on_window(&w, false));
    assert_fails(cadre_last_status(), CADRE_ERROR_NO_ADAPTER, "8-bit");
    assert_false(w.alive);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_8_bit_format_reads_back_as_srgb_rgba),
        cmocka_unit_test(a_window_with_no_area_skips_frames_and_recovers),
        cmocka_unit_test(a_size_notice_one_frame_late_costs_one_frame),
        cmocka_unit_test(a_stale_surface_costs_one_frame),
        cmocka_unit_test(a_window_that_has_gone_is_never_configured),
        cmocka_unit_test(an_acquired_texture_is_always_presented),
        cmocka_unit_test(a_device_lost_between_frames_is_found_before_acquiring),
        cmocka_unit_test(no_vsync_takes_the_fastest_mode_on_offer),
        cmocka_unit_test(what_a_window_cannot_do_is_refused_with_the_way_round),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
