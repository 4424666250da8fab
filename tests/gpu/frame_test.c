// What frames draw, in the manual and the raw flow, off screen.
#include "gpu/frame.h"
#include "gpu/gpu_fixture.h"
#include "support/allocations.h"

static gpu_painter screen_painter(cadre_context *context, bool depth) {
    const cadre_pass_format format = cadre_context_pass_format(context, nullptr);
    return gpu_painter_create(context, format.color, depth ? format.depth : 0);
}

static void a_zeroed_descriptor_gives_1280_by_720(void **state) {
    (void)state;
    cadre_context *context = cadre_context_create(nullptr);
    assert_made(context);
    const cadre_frame frame = gpu_next_frame(context);
    assert_int_equal(frame.number, 1);
    assert_int_equal(frame.width, 1280);
    assert_int_equal(frame.height, 720);
    assert_true(cadre_context_adapter(context).name[0] != '\0');
    cadre_context_release(context);
}

static void linear_colour_is_stored_as_srgb(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const cadre_frame frame = gpu_next_frame(context);
    // 1.055 * 0.2159^(1/2.4) - 0.055 = 128 / 255. Alpha stays linear.
    gpu_clear(frame, nullptr, (cadre_color){0.2159f, 0, 1, 0.2f});
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(gpu_read_color(context, nullptr), 0x8000ff33u);
}

static void a_frame_that_draws_nothing_is_black(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    gpu_assert_still_draws(context);
    assert_ok(cadre_frame_present(gpu_next_frame(context)));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLACK);

    gpu_assert_still_draws(context);
    const cadre_frame frame = gpu_next_frame(context);
    assert_ok(cadre_frame_begin_pass(frame, nullptr, nullptr));
    assert_ok(cadre_frame_end_pass(frame));
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLACK);
}

static void later_passes_and_submissions_keep_what_was_drawn(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    cadre_target *target =
        cadre_target_create(context, &(cadre_target_desc){.width = 3, .height = 3});
    cadre_frame frame = gpu_next_frame(context);
    gpu_clear(frame, target, COLOR_BLUE);
    gpu_clear(frame, nullptr, COLOR_RED);
    assert_ok(cadre_frame_submit(frame));
    assert_ok(cadre_frame_begin_pass(frame, nullptr, nullptr));
    assert_ok(cadre_frame_end_pass(frame));
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_RED);

    frame = gpu_next_frame(context);
    assert_ok(cadre_frame_begin_pass(frame, &(cadre_pass_desc){.target = target}, nullptr));
    assert_ok(cadre_frame_end_pass(frame));
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(gpu_read_color(context, target), PIXEL_BLUE);
    cadre_target_release(target);
}

static void check_depth(cadre_context_desc desc, WGPUTextureFormat expected) {
    desc.width = desc.height = 4;
    cadre_context *context = cadre_context_create(&desc);
    assert_made(context);
    const bool has_32_bits =
        cadre_context_adapter(context).features & CADRE_FEATURE_DEPTH32_STENCIL;
    if (expected != WGPUTextureFormat_Depth32FloatStencil8 || has_32_bits)
        assert_int_equal(cadre_context_pass_format(context, nullptr).depth, expected);
    gpu_painter painter = screen_painter(context, true);
    const cadre_pass_desc pass = {.depth = true};

    cadre_frame frame = gpu_next_frame(context);
    gpu_paint_pass(frame, &painter, pass, (gpu_paint){.color = COLOR_RED, .depth = 0.25f});
    gpu_paint_pass(frame, &painter, pass, (gpu_paint){.color = COLOR_GREEN, .depth = 0.75f});
    assert_ok(cadre_frame_submit(frame));
    gpu_paint_pass(frame, &painter, pass, (gpu_paint){.color = COLOR_BLUE, .depth = 0.5f});
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_GREEN);

    for (uint32_t size = 4; size <= 5; size++) {
        assert_ok(cadre_context_resize(context, size, size));
        frame = gpu_next_frame(context);
        gpu_paint_pass(frame, &painter, pass, (gpu_paint){.color = COLOR_BLUE, .depth = 0.01f});
        assert_ok(cadre_frame_present(frame));
        assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLUE);
    }
    gpu_painter_release(&painter);
    cadre_context_release(context);
}

static void depth_is_reversed_and_cleared_once_a_frame(void **state) {
    (void)state;
    check_depth((cadre_context_desc){}, WGPUTextureFormat_Depth32Float);
    check_depth((cadre_context_desc){.stencil = true}, WGPUTextureFormat_Depth32FloatStencil8);
    check_depth((cadre_context_desc){.stencil = true, .disabled_features = UINT32_MAX},
                WGPUTextureFormat_Depth24PlusStencil8);
}

static void frames_are_skipped_while_there_is_no_area(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    cadre_frame frame;
    cadre_image image;
    assert_ok(cadre_context_resize(context, 800, 0));
    for (int i = 0; i < 100; i++)
        assert_int_equal(cadre_context_next_frame(context, &frame), CADRE_SKIPPED);
    assert_fails(cadre_frame_present(frame), CADRE_ERROR_OUT_OF_ORDER, "cadre_context_next_frame");
    assert_fails(cadre_context_read(context, nullptr, &image), CADRE_ERROR_INVALID_ARGUMENT,
                 "no area");
    const cadre_context_stats stats = cadre_context_get_stats(context);
    assert_int_equal(stats.skipped_frames, 100);
    assert_int_equal(stats.frames + stats.submissions, 0);

    assert_ok(cadre_context_resize(context, 64, 48));
    frame = gpu_next_frame(context);
    assert_true(frame.number == 1 && frame.width == 64 && frame.height == 48);
    assert_ok(cadre_frame_present(frame));
    gpu_assert_still_draws(context);
}

static cadre_status raw_frame(cadre_context *context, cadre_color color, bool spoiled) {
    WGPUTexture texture = nullptr;
    assert_ok(cadre_context_begin_frame(context, &texture));
    WGPUCommandEncoder encoder =
        wgpuDeviceCreateCommandEncoder(cadre_context_device(context), nullptr);
    gpu_clear_raw(context, encoder, texture, color);
    if (spoiled) gpu_spoil(encoder);
    const cadre_status status = cadre_context_end_frame(context, encoder);
    wgpuCommandEncoderRelease(encoder);
    return status;
}

static void the_raw_flow_draws_in_one_submission(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    assert_ok(raw_frame(context, COLOR_GREEN, false));
    assert_int_equal(cadre_context_get_stats(context).submissions, 1);
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_GREEN);
    gpu_assert_still_draws(context);
    assert_ok(raw_frame(context, COLOR_BLUE, false));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLUE);
}

static void the_raw_flow_keeps_what_the_program_submitted_itself(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    WGPUTexture texture = nullptr;
    assert_ok(cadre_context_begin_frame(context, &texture));
    WGPUCommandEncoder encoder =
        wgpuDeviceCreateCommandEncoder(cadre_context_device(context), nullptr);
    gpu_clear_raw(context, encoder, texture, COLOR_RED);
    assert_ok(cadre_gpu_submit(context, encoder));
    assert_ok(cadre_context_end_frame(context, nullptr));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_RED);
}

static void a_refused_raw_frame_ends_black(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    assert_ok(raw_frame(context, COLOR_GREEN, false));
    assert_fails(raw_frame(context, COLOR_RED, true), CADRE_ERROR_GPU, "pipeline must be set");
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLACK);
    assert_ok(raw_frame(context, COLOR_BLUE, false));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLUE);
}

static void a_refused_frame_ends_black_and_fails_its_callbacks(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    gpu_painter painter = screen_painter(context, false);
    gpu_assert_still_draws(context);
    const cadre_frame frame = gpu_next_frame(context);
    gpu_answer read = {};
    gpu_answer done = {};
    gpu_paint_pass(frame, &painter, (cadre_pass_desc){}, (gpu_paint){.color = COLOR_RED});
    assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &read));
    assert_ok(cadre_frame_on_done(frame, gpu_answer_done, &done));
    gpu_spoil(cadre_frame_encoder(frame));
    assert_fails(cadre_frame_present(frame), CADRE_ERROR_GPU, "pipeline must be set");
    assert_null(strchr(cadre_last_error(), '\n'));
    assert_int_equal(context->encoders_lost, 1);
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLACK);
    assert_ok(cadre_context_poll(context));
    assert_true(read.calls == 1 && read.status == CADRE_ERROR_GPU);
    assert_true(done.calls == 1 && done.status == CADRE_ERROR_GPU);

    const cadre_frame next = gpu_next_frame(context);
    gpu_paint_pass(next, &painter, (cadre_pass_desc){}, (gpu_paint){.color = COLOR_BLUE});
    assert_ok(cadre_frame_present(next));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLUE);
    gpu_painter_release(&painter);
}

static void a_refused_submission_spares_those_before_it(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const cadre_frame frame = gpu_next_frame(context);
    gpu_clear(frame, nullptr, COLOR_GREEN);
    assert_ok(cadre_frame_submit(frame));
    gpu_clear(frame, nullptr, COLOR_RED);
    // A pass that the program opens itself and never ends.
    WGPUComputePassEncoder pass =
        wgpuCommandEncoderBeginComputePass(cadre_frame_encoder(frame), nullptr);
    assert_int_equal(cadre_frame_submit(frame), CADRE_ERROR_GPU);
    wgpuComputePassEncoderRelease(pass);
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_GREEN);
}

static cadre_draw_list *list_of(const char *label, const gpu_painter *painter) {
    cadre_draw_list *list = cadre_draw_list_create(label);
    const cadre_draw draw = {.pipeline = painter->pipeline,
                             .groups = &(cadre_draw_group){.group = painter->group},
                             .group_count = 1,
                             .range.count = 3};
    assert_ok(cadre_draw_list_add(list, &draw));
    return list;
}

static cadre_status list_frame(cadre_context *context, const gpu_painter *painter,
                               const cadre_draw_list *const *lists, size_t count) {
    const cadre_frame frame = gpu_next_frame(context);
    const gpu_paint paint = {.color = COLOR_GREEN};
    assert_ok(cadre_frame_upload(frame, painter->uniforms, 0, &paint, sizeof paint));
    assert_ok(cadre_frame_begin_pass(frame, nullptr, nullptr));
    assert_ok(cadre_frame_record(frame, lists, count));
    assert_ok(cadre_frame_end_pass(frame));
    return cadre_frame_present(frame);
}

static void a_pipeline_that_does_not_fit_is_blamed_on_its_lists(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    gpu_painter good = screen_painter(context, false);
    gpu_painter misfit = gpu_painter_create(context, WGPUTextureFormat_RGBA16Float, 0);
    cadre_draw_list *panel = list_of("panel", &good);
    cadre_draw_list *glass = list_of("glass", &misfit);
    const cadre_draw_list *const lists[] = {panel, glass, glass};

    assert_fails(list_frame(context, &good, lists, 3), CADRE_ERROR_GPU, "\"panel\", \"glass\":");
    assert_error_mentions("Rgba16Float");
    assert_fails(list_frame(context, &good, lists + 1, 1), CADRE_ERROR_GPU, "lists \"glass\":");
    assert_ok(list_frame(context, &good, lists, 1));
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_GREEN);
    cadre_draw_list_release(panel);
    cadre_draw_list_release(glass);
    gpu_painter_release(&good);
    gpu_painter_release(&misfit);
}

static void ignore_bytes(const void *data, size_t size, void *user) {
    (void)data, (void)size, (void)user;
}

static void steady_frames_allocate_nothing(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    gpu_painter painter = screen_painter(context, true);
    cadre_draw_list *list = list_of(nullptr, &painter);
    WGPUBuffer counts = cadre_gpu_buffer_create(context, "counts", WGPUBufferUsage_CopySrc, 16);
    gpu_answer answer = {};
    uint64_t allocations = 0;
    cadre_context_stats warm = {};
    for (int i = 0; i < 210; i++) {
        if (i == 10) warm = cadre_context_get_stats(context);
        if (i == 10) allocations = allocation_count();
        const cadre_frame frame = gpu_next_frame(context);
        assert_ok(
            cadre_frame_upload(frame, painter.uniforms, 0, &(gpu_paint){}, sizeof(gpu_paint)));
        assert_ok(cadre_frame_begin_pass(frame, &(cadre_pass_desc){.depth = true}, nullptr));
        assert_ok(cadre_frame_record(frame, (const cadre_draw_list *[]){list}, 1));
        assert_ok(cadre_frame_end_pass(frame));
        assert_ok(cadre_gpu_read_buffer(context, counts, 0, 16, ignore_bytes, nullptr));
        assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answer));
        assert_ok(cadre_frame_on_done(frame, gpu_answer_done, &answer));
        assert_ok(cadre_frame_present(frame));
        assert_ok(cadre_context_wait(context));
    }
    assert_int_equal(allocation_count(), allocations);
    const cadre_context_stats stats = cadre_context_get_stats(context);
    assert_int_equal(stats.gpu_objects, warm.gpu_objects);
    assert_int_equal(stats.frames - warm.frames, 200);
    assert_int_equal(stats.submissions - warm.submissions, 200);
    assert_int_equal(stats.uploaded_bytes - warm.uploaded_bytes, 200 * sizeof(gpu_paint));
    wgpuBufferRelease(counts);
    cadre_draw_list_release(list);
    gpu_painter_release(&painter);
}

static cadre_status count_call(void *calls) {
    ++*(int *)calls;
    return CADRE_OK;
}

static cadre_status fail_call(void *unused) {
    (void)unused;
    return CADRE_FAIL(CADRE_ERROR_LIMIT, "too much");
}

static void deferred_work_runs_once_before_anyone_looks(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const cadre_frame frame = gpu_next_frame(context);
    int first = 0;
    int second = 0;
    assert_ok(cadre_gpu_defer(context, count_call, &first));
    assert_ok(cadre_gpu_defer(context, count_call, &first));
    assert_ok(cadre_frame_submit(frame));
    assert_int_equal(first, 0);
    assert_ok(cadre_gpu_defer(context, count_call, &second));
    assert_true(first == 1 && second == 0);
    gpu_clear(frame, nullptr, COLOR_RED);
    assert_made(cadre_frame_encoder(frame));
    assert_true(first == 1 && second == 1);

    assert_ok(cadre_gpu_defer(context, fail_call, nullptr));
    assert_fails(cadre_frame_present(frame), CADRE_ERROR_LIMIT, "too much");
    gpu_assert_still_draws(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zeroed_descriptor_gives_1280_by_720),
        gpu_test(linear_colour_is_stored_as_srgb),
        gpu_test(a_frame_that_draws_nothing_is_black),
        gpu_test(later_passes_and_submissions_keep_what_was_drawn),
        cmocka_unit_test(depth_is_reversed_and_cleared_once_a_frame),
        gpu_test(frames_are_skipped_while_there_is_no_area),
        gpu_test(the_raw_flow_draws_in_one_submission),
        gpu_test(the_raw_flow_keeps_what_the_program_submitted_itself),
        gpu_test(a_refused_raw_frame_ends_black),
        gpu_test(a_refused_frame_ends_black_and_fails_its_callbacks),
        gpu_test(a_refused_submission_spares_those_before_it),
        gpu_test(a_pipeline_that_does_not_fit_is_blamed_on_its_lists),
        gpu_test(steady_frames_allocate_nothing),
        gpu_test(deferred_work_runs_once_before_anyone_looks),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
