// Making and releasing contexts, their limits, and what happens when the GPU goes.
#include "gpu/frame.h"
#include "gpu/gpu_fixture.h"

#include <pthread.h>
#include <stdio.h>

static cadre_context *small_context(void) {
    cadre_context *context = cadre_context_create(&(cadre_context_desc){.width = 4, .height = 4});
    assert_made(context);
    return context;
}

static cadre_target *target_of(cadre_context *context, uint32_t width, uint32_t height) {
    return cadre_target_create(context, &(cadre_target_desc){.width = width, .height = height});
}

static void assert_refused(const void *made, cadre_status status, const char *text) {
    assert_null(made);
    assert_fails(cadre_last_status(), status, text);
}

static WGPUSurface no_surface(WGPUInstance instance, void *calls) {
    (void)instance;
    ++*(int *)calls;
    return nullptr;
}

static void one_pixel(uint32_t *width, uint32_t *height, void *user) {
    (void)user;
    *width = *height = 1;
}

static void bad_descriptors_are_refused(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const cadre_status invalid = CADRE_ERROR_INVALID_ARGUMENT;
    assert_refused(cadre_context_create(&(cadre_context_desc){.frames_in_flight = 4}), invalid,
                   "frames_in_flight is 4; use 1 to 3");
    assert_refused(cadre_context_create(&(cadre_context_desc){.width = UINT32_MAX}),
                   CADRE_ERROR_LIMIT, "4294967295x720");
    int calls = 0;
    cadre_surface_source source = {.create = no_surface, .user = &calls};
    assert_refused(cadre_context_create(&(cadre_context_desc){.surface = &source}), invalid,
                   "size");
    source.size = one_pixel;
    assert_refused(cadre_context_create(&(cadre_context_desc){.surface = &source}),
                   CADRE_ERROR_NO_DISPLAY, "no surface");

    assert_refused(target_of(context, 0, 5), invalid, "0x5");
    assert_refused(target_of(nullptr, 5, 5), invalid, "context is NULL");
    assert_refused(cadre_target_create(context, nullptr), invalid, "desc is NULL");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the fault.
    assert_refused(cadre_target_create(context, &(cadre_target_desc){1, 1, .format = 99}), invalid,
                   "format 99");
}

static void null_and_foreign_arguments_are_refused(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const cadre_status invalid = CADRE_ERROR_INVALID_ARGUMENT;
    cadre_context_release(nullptr);
    cadre_target_release(nullptr);
    assert_null(cadre_context_device(nullptr));
    assert_null(cadre_context_queue(nullptr));
    assert_null(cadre_target_texture_view(nullptr));
    assert_int_equal(cadre_context_adapter(nullptr).max_texture_size, 0);
    assert_int_equal(cadre_context_get_stats(nullptr).frames, 0);
    assert_int_equal(cadre_context_pass_format(nullptr, nullptr).sample_count, 0);
    assert_fails(cadre_context_next_frame(context, nullptr), invalid, "frame is NULL");
    assert_fails(cadre_context_begin_frame(context, nullptr), invalid, "texture is NULL");
    assert_fails(cadre_context_read(context, nullptr, nullptr), invalid, "image is NULL");

    cadre_context *other = small_context();
    cadre_target *foreign = target_of(other, 2, 2);
    assert_int_equal(cadre_context_pass_format(context, foreign).sample_count, 0);
    assert_fails(cadre_context_read(context, foreign, &(cadre_image){}), invalid,
                 "another context");
    const cadre_frame frame = gpu_next_frame(context);
    assert_fails(cadre_frame_check(frame, other, "draw"), invalid, "draw: the frame belongs");
    assert_fails(cadre_frame_read(frame, foreign, gpu_answer_pixels, nullptr), invalid,
                 "another context");
    assert_fails(cadre_frame_read(frame, nullptr, nullptr, nullptr), invalid, "receive is NULL");
    assert_fails(cadre_frame_on_done(frame, nullptr, nullptr), invalid, "done is NULL");
    assert_fails(cadre_frame_begin_pass(frame, &(cadre_pass_desc){.target = foreign}, nullptr),
                 invalid, "another context");
    const cadre_pass_desc not_a_number = {.clear = true, .clear_color.g = NAN};
    assert_fails(cadre_frame_begin_pass(frame, &not_a_number, nullptr), invalid, "clear_color");
    assert_ok(cadre_frame_begin_pass(frame, nullptr, nullptr));
    assert_int_equal(cadre_frame_record(frame, nullptr, 1), invalid);
    assert_ok(cadre_frame_end_pass(frame));
    assert_ok(cadre_frame_present(frame));
    gpu_assert_still_draws(context);
    cadre_target_release(foreign);
    cadre_context_release(other);
}

static void assert_error_gives(uint64_t number) {
    char text[32];
    snprintf(text, sizeof text, "%llu", (unsigned long long)number);
    assert_error_mentions(text);
}

static void one_past_a_limit_gives_both_figures(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const cadre_adapter_info adapter = cadre_context_adapter(context);
    assert_refused(cadre_gpu_buffer_create(context, "vertices", WGPUBufferUsage_Vertex,
                                           adapter.max_buffer_bytes + 1),
                   CADRE_ERROR_LIMIT, "vertices: ");
    assert_error_gives(adapter.max_buffer_bytes + 1);
    assert_error_gives(adapter.max_buffer_bytes);

    const uint32_t side = adapter.max_texture_size;
    assert_refused(target_of(context, 1, side + 1), CADRE_ERROR_LIMIT, "limit");
    assert_error_gives(side + 1);
    assert_error_gives(side);
    assert_int_equal(cadre_context_resize(context, side + 1, 1), CADRE_ERROR_LIMIT);
    const cadre_frame frame = gpu_next_frame(context);
    assert_true(frame.width == 16 && frame.height == 8);
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_resize(context, side, 1));
    gpu_assert_still_draws(context);
}

static void the_device_has_the_limits_of_its_adapter(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const uint64_t size = CADRE_MIN(300u << 20, cadre_context_adapter(context).max_buffer_bytes);
    WGPUBuffer buffer = cadre_gpu_buffer_create(context, "large", WGPUBufferUsage_Vertex, size);
    assert_made(buffer); // WebGPU's default limit is 256 MiB.
    wgpuBufferRelease(buffer);
    assert_true(wgpuDeviceHasFeature(context->device, WGPUFeatureName_IndirectFirstInstance));
}

static void disabled_features_are_not_used(void **state) {
    (void)state;
    cadre_context *context = cadre_context_create(
        &(cadre_context_desc){.width = 4, .height = 4, .disabled_features = UINT32_MAX});
    assert_made(context);
    assert_int_equal(cadre_context_adapter(context).features, 0);
    assert_false(wgpuDeviceHasFeature(context->device, WGPUFeatureName_TimestampQuery));
    assert_null(cadre_gpu_screen(context)->storage_view);
    gpu_assert_still_draws(context);
    cadre_context_release(context);
}

static void a_texture_is_remade_only_when_it_differs(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const uint64_t objects = cadre_context_get_stats(context).gpu_objects;
    cadre_gpu_texture texture = {};
    cadre_gpu_texture_desc desc = {.label = "pool",
                                   .format = WGPUTextureFormat_RGBA8Unorm,
                                   .usage = WGPUTextureUsage_TextureBinding,
                                   .width = 8,
                                   .height = 8,
                                   .layers = 3,
                                   .mip_levels = 4,
                                   .dimension = WGPUTextureViewDimension_2DArray};
    assert_ok(cadre_gpu_texture_ensure(context, &texture, &desc));
    WGPUTexture first = texture.texture;
    assert_ok(cadre_gpu_texture_ensure(context, &texture, &desc));
    desc.mip_levels = 5;
    assert_fails(cadre_gpu_texture_ensure(context, &texture, &desc), CADRE_ERROR_GPU, "pool: ");
    assert_ptr_equal(texture.texture, first);
    desc.width = 16;
    assert_ok(cadre_gpu_texture_ensure(context, &texture, &desc));
    assert_int_equal(wgpuTextureGetWidth(texture.texture), 16);

    WGPUTextureView slice = cadre_gpu_texture_slice(context, &texture, 4, CADRE_NONE);
    assert_made(slice);
    assert_refused(cadre_gpu_texture_slice(context, &texture, 0, 3), CADRE_ERROR_GPU, "pool: ");
    assert_int_equal(cadre_context_get_stats(context).gpu_objects, objects + 3);
    wgpuTextureViewRelease(slice);
    cadre_gpu_texture_release(&texture);
    assert_int_equal(cadre_context_get_stats(context).gpu_objects, objects);
}

static void uncaught_errors_reach_the_log_later_as_one_line_each(void **state) {
    gpu_fixture *fixture = *state;
    for (int i = 0; i < 11; i++) {
        const WGPUBufferDescriptor unusable = {.label = CADRE_WGPU_STRING("mine"), .size = 4};
        wgpuBufferRelease(wgpuDeviceCreateBuffer(fixture->context->device, &unusable));
    }
    assert_int_equal(fixture->log.count, 0);
    assert_ok(cadre_context_poll(fixture->context));
    assert_int_equal(fixture->log.count, 9);
    assert_non_null(strstr(fixture->log.first, "In wgpuDeviceCreateBuffer, label = 'mine': "));
    assert_null(strchr(fixture->log.first, '\n'));
    assert_string_equal(fixture->log.last, "WebGPU reported 3 more errors");
    fixture->log.count = 0;
    gpu_assert_still_draws(fixture->context);
}

static cadre_status compile(cadre_context *context, const char *wgsl) {
    cadre_gpu_check_begin(context);
    wgpuShaderModuleRelease(gpu_shader(context, wgsl));
    return cadre_gpu_check_end(context, "glow.wgsl");
}

static void a_shader_error_is_one_line_with_its_place_and_code(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    assert_fails(compile(context, "\n\nfn f() {\n    let a = missing;\n}"), CADRE_ERROR_GPU,
                 "wgsl:4:13: `let a = missing;`: unknown identifier");
    assert_error_mentions("glow.wgsl: Shader");
    assert_fails(compile(context, "fn f() -> f32 {\n\n\n\n\n\n\n\n\n\n\n    return vec2f();\n}"),
                 CADRE_ERROR_GPU, "`return vec2f();`");
    for (const char *c = cadre_last_error(); *c; c++) assert_int_in_range(*c, ' ', '~');
    assert_fails(compile(context, "  Parent device is lost\n"), CADRE_ERROR_GPU, "wgsl:1:3");
    gpu_assert_still_draws(context);
}

static void assert_lost(cadre_context *context) {
    const cadre_status lost = CADRE_ERROR_DEVICE_LOST;
    assert_fails(cadre_context_next_frame(context, &(cadre_frame){}), lost, "device is lost");
    assert_fails(cadre_context_begin_frame(context, &(WGPUTexture){}), lost, "device is lost");
    assert_fails(cadre_context_read(context, nullptr, &(cadre_image){}), lost, "device is lost");
    assert_fails(cadre_context_resize(context, 9, 9), lost, "device is lost");
    assert_fails(cadre_context_poll(context), lost, "device is lost");
    assert_fails(cadre_context_wait(context), lost, "device is lost");
    assert_refused(target_of(context, 1, 1), lost, "device is lost");
}

// The loss comes before each step of two frames in turn.
static void a_lost_device_is_an_error_wherever_it_strikes(void **state) {
    (void)state;
    for (int strike = 0; strike <= 12; strike++) {
        cadre_context *context = small_context();
        WGPUBuffer buffer = cadre_gpu_buffer_create(context, "word", WGPUBufferUsage_CopyDst, 4);
        gpu_answer answer = {};
        size_t asked = 0;
        cadre_frame frame = {};
        for (int step = 0; step <= 12; step++) {
            if (step == strike) wgpuDeviceDestroy(context->device);
            if (step == 12) break;
            switch (step % 6) {
            case 0: cadre_context_next_frame(context, &frame); break;
            case 1: cadre_frame_upload(frame, buffer, 0, "four", 4); break;
            case 2: asked += !cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answer); break;
            case 3: cadre_frame_submit(frame); break;
            case 4: asked += !cadre_frame_on_done(frame, gpu_answer_done, &answer); break;
            default: cadre_frame_present(frame);
            }
        }
        assert_lost(context);
        wgpuBufferRelease(buffer);
        cadre_context_release(context);
        assert_int_equal(answer.calls, asked);
        if (asked) assert_int_equal(answer.status, CADRE_ERROR_DEVICE_LOST);
    }
}

static void a_loss_that_nothing_has_noticed_spares_polls_and_the_release(void **state) {
    (void)state;
    for (int poll = 0; poll < 2; poll++) {
        cadre_context *context = small_context();
        const cadre_frame frame = gpu_next_frame(context);
        gpu_answer answer = {};
        assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answer));
        assert_ok(cadre_frame_present(frame));
        wgpuDevicePoll(context->device, true, nullptr); // The read-back is mapped by now.
        wgpuDeviceDestroy(context->device);
        if (poll) assert_int_equal(cadre_context_poll(context), CADRE_ERROR_DEVICE_LOST);
        cadre_context_release(context);
        assert_true(answer.calls == 1 && answer.status == CADRE_ERROR_DEVICE_LOST);
    }
}

static void note_release(void *order) { *(int *)order = *(int *)order * 10 + 1; }

static void note_later_release(void *order) { *(int *)order = *(int *)order * 10 + 2; }

static void the_last_object_takes_the_context_with_it(void **state) {
    (void)state;
    for (int position = 0; position < 3; position++) {
        cadre_context *context = small_context();
        int order = 0;
        context->slots[CADRE_SLOT_PIPELINES] = (cadre_attachment){&order, note_release};
        context->slots[CADRE_SLOT_RENDER] = (cadre_attachment){&order, note_later_release};
        cadre_target *targets[] = {target_of(context, 1, 1), target_of(context, 2, 2)};
        for (int step = 0; step < 3; step++) {
            assert_int_equal(order, 0);
            if (step == position) cadre_context_release(context);
            if (step != position) cadre_target_release(targets[step - (step > position)]);
        }
        assert_int_equal(order, 21);
    }
}

typedef struct worker {
    cadre_color color;
    uint32_t pixel;
    int right_pictures;
} worker;

static void count_if_right(cadre_status status, const cadre_image *image, void *user) {
    worker *w = user;
    w->right_pictures += status == CADRE_OK && gpu_pixel(image, 3, 3) == w->pixel;
}

// cmocka's assertions belong to the main thread, so this only counts.
static void *draw_on_own_context(void *user) {
    worker *w = user;
    cadre_context *context = cadre_context_create(&(cadre_context_desc){.width = 4, .height = 4});
    cadre_frame frame;
    for (int i = 0; i < 100 && cadre_context_next_frame(context, &frame) == CADRE_OK; i++) {
        cadre_frame_begin_pass(frame, &(cadre_pass_desc){.clear = true, .clear_color = w->color},
                               nullptr);
        cadre_frame_end_pass(frame);
        cadre_frame_read(frame, nullptr, count_if_right, w);
        cadre_frame_present(frame);
        cadre_context_poll(context);
    }
    cadre_context_release(context);
    return nullptr;
}

static void two_contexts_draw_on_two_threads(void **state) {
    (void)state;
    worker workers[] = {{COLOR_RED, PIXEL_RED, 0}, {COLOR_BLUE, PIXEL_BLUE, 0}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, draw_on_own_context, &workers[i]), 0);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], nullptr);
    for (int i = 0; i < 2; i++) assert_int_equal(workers[i].right_pictures, 100);
}

// Last, since it leaves the process without a driver.
static void without_a_driver_the_error_says_what_to_install(void **state) {
    (void)state;
    setenv("VK_DRIVER_FILES", "no-such-driver.json", 1);
    assert_refused(cadre_context_create(nullptr), CADRE_ERROR_NO_ADAPTER, "lavapipe");
    int calls = 0;
    const cadre_surface_source source = {no_surface, one_pixel, &calls};
    assert_refused(cadre_context_create(&(cadre_context_desc){.surface = &source}),
                   CADRE_ERROR_NO_ADAPTER, "lavapipe");
    assert_int_equal(calls, 0); // Making a surface would abort.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(bad_descriptors_are_refused),
        gpu_test(null_and_foreign_arguments_are_refused),
        gpu_test(one_past_a_limit_gives_both_figures),
        gpu_test(the_device_has_the_limits_of_its_adapter),
        cmocka_unit_test(disabled_features_are_not_used),
        gpu_test(a_texture_is_remade_only_when_it_differs),
        gpu_test(uncaught_errors_reach_the_log_later_as_one_line_each),
        gpu_test(a_shader_error_is_one_line_with_its_place_and_code),
        cmocka_unit_test(a_lost_device_is_an_error_wherever_it_strikes),
        cmocka_unit_test(a_loss_that_nothing_has_noticed_spares_polls_and_the_release),
        cmocka_unit_test(the_last_object_takes_the_context_with_it),
        cmocka_unit_test(two_contexts_draw_on_two_threads),
        cmocka_unit_test(without_a_driver_the_error_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
