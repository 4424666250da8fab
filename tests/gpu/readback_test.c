// Pixels, bytes and callbacks coming back from the GPU.
#include "gpu/frame.h"
#include "gpu/gpu_fixture.h"

// Writes the texture from the CPU, which takes rows of any pitch.
static void fill(cadre_target *target, const void *pixels, uint32_t pixel_bytes) {
    const WGPUTexelCopyBufferLayout layout = {.bytesPerRow = target->width * pixel_bytes,
                                              .rowsPerImage = target->height};
    wgpuQueueWriteTexture(target->context->queue,
                          &(WGPUTexelCopyTextureInfo){.texture = target->color.texture}, pixels,
                          (size_t)layout.bytesPerRow * target->height, &layout,
                          &(WGPUExtent3D){target->width, target->height, 1});
}

static void assert_same(const cadre_image *actual, const cadre_image *expected) {
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    assert_int_equal(actual->format, expected->format);
    assert_memory_equal(actual->pixels, expected->pixels, cadre_image_size_bytes(expected));
}

static void compare_and_free(cadre_status status, const cadre_image *image, void *expected) {
    assert_ok(status);
    assert_same(image, expected);
    cadre_image_free(expected);
}

static void check_round_trip(cadre_context *context, cadre_pixel_format format, uint32_t width,
                             uint32_t height) {
    const uint32_t pixel_bytes = format == CADRE_PIXEL_RGBA32F ? 16 : 4;
    const size_t count = (size_t)width * height * pixel_bytes / sizeof(float);
    float *values = calloc(count, sizeof *values);
    assert_made(values);
    for (size_t i = 0; i < count; i++) values[i] = (float)i * 1.37f - 5;
    cadre_image expected = {width, height, format, values};
    assert_int_equal(cadre_image_size_bytes(&expected), count * sizeof *values);

    cadre_target *target = cadre_target_create(
        context, &(cadre_target_desc){.width = width, .height = height, .format = format});
    assert_made(target);
    fill(target, values, pixel_bytes);
    cadre_image image = {};
    assert_ok(cadre_context_read(context, target, &image));
    assert_same(&image, &expected);
    cadre_image_free(&image);

    const cadre_frame frame = gpu_next_frame(context);
    assert_ok(cadre_frame_read(frame, target, compare_and_free, &expected));
    cadre_target_release(target); // Before its copy is even submitted.
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_wait(context));
    assert_null(expected.pixels);
}

static const uint32_t widths[] = {1, 63, 64, 65, 257, 1001};
static const uint32_t heights[] = {1, 3, 37};

static void every_format_comes_back_exactly_at_awkward_sizes(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    for (cadre_pixel_format format = 0; format <= CADRE_PIXEL_R32UI; format++)
        for (size_t w = 0; w < CADRE_COUNT_OF(widths); w++)
            for (size_t h = 0; h < CADRE_COUNT_OF(heights); h++)
                check_round_trip(context, format, widths[w], heights[h]);
}

static void draw_columns(cadre_frame frame, const gpu_painter *painter) {
    const cadre_color colors[] = {COLOR_RED, COLOR_BLUE, COLOR_GREEN};
    for (uint32_t i = 0; i < 3; i++) {
        const gpu_paint paint = {.color = colors[i]};
        WGPURenderPassEncoder pass = nullptr;
        assert_ok(cadre_frame_upload(frame, painter->uniforms, 0, &paint, sizeof paint));
        assert_ok(cadre_frame_begin_pass(frame, nullptr, &pass));
        for (uint32_t x = 1; i == 1 && x < frame.width; x += 2) {
            wgpuRenderPassEncoderSetScissorRect(pass, x, 0, 1, frame.height);
            gpu_painter_draw(painter, pass);
        }
        if (i == 2) wgpuRenderPassEncoderSetScissorRect(pass, 0, 0, frame.width, 1);
        if (i != 1) gpu_painter_draw(painter, pass);
        assert_ok(cadre_frame_end_pass(frame));
    }
}

static void drawn_columns_come_back_straight_with_the_top_row_first(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    gpu_painter painter = gpu_painter_create(context, WGPUTextureFormat_RGBA8UnormSrgb, 0);
    for (size_t i = 0; i < CADRE_COUNT_OF(widths) * CADRE_COUNT_OF(heights); i++) {
        assert_ok(cadre_context_resize(context, widths[i / 3], heights[i % 3]));
        const cadre_frame frame = gpu_next_frame(context);
        draw_columns(frame, &painter);
        assert_ok(cadre_frame_present(frame));
        cadre_image image = {};
        assert_ok(cadre_context_read(context, nullptr, &image));
        assert_int_equal(cadre_image_size_bytes(&image), widths[i / 3] * heights[i % 3] * 4);
        for (uint32_t y = 0; y < image.height; y++) {
            for (uint32_t x = 0; x < image.width; x++) {
                const uint32_t column = x % 2 ? PIXEL_BLUE : PIXEL_RED;
                assert_int_equal(gpu_pixel(&image, x, y), y ? column : PIXEL_GREEN);
            }
        }
        cadre_image_free(&image);
    }
    gpu_painter_release(&painter);
}

static void expect_next_number(cadre_status status, const cadre_image *image, void *count) {
    assert_ok(status);
    assert_near(*(const float *)image->pixels, ++*(uint32_t *)count, 0);
}

static void each_of_500_frames_shows_its_own_upload(void **state) {
    (void)state;
    for (uint32_t in_flight = 1; in_flight <= 3; in_flight++) {
        cadre_context *context = cadre_context_create(
            &(cadre_context_desc){.width = 1, .height = 1, .frames_in_flight = in_flight});
        cadre_target *target = cadre_target_create(
            context, &(cadre_target_desc){.width = 2, .height = 2, .format = CADRE_PIXEL_R32F});
        assert_made(target);
        gpu_painter painter = gpu_painter_create(context, WGPUTextureFormat_R32Float, 0);
        uint32_t seen = 0;
        for (uint32_t number = 1; number <= 500; number++) {
            const cadre_frame frame = gpu_next_frame(context);
            assert_ok(cadre_context_poll(context));
            assert_true(seen + in_flight >= number); // No more than that many are unfinished.
            gpu_paint_pass(frame, &painter, (cadre_pass_desc){.target = target},
                           (gpu_paint){.color.r = (float)number});
            assert_ok(cadre_frame_read(frame, target, expect_next_number, &seen));
            assert_ok(cadre_frame_present(frame));
        }
        assert_true(cadre_context_get_stats(context).staging_bytes <= (uint64_t)in_flight << 16);
        gpu_painter_release(&painter);
        cadre_target_release(target);
        cadre_context_release(context);
        assert_int_equal(seen, 500);
    }
}

static void a_read_sees_its_own_point_of_the_frame(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    gpu_assert_still_draws(context);
    const cadre_frame frame = gpu_next_frame(context);
    gpu_answer answers[3] = {};
    assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answers[0]));
    gpu_clear(frame, nullptr, COLOR_RED);
    assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answers[1]));
    gpu_clear(frame, nullptr, COLOR_BLUE);
    assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answers[2]));
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_resize(context, 2, 2));
    assert_ok(cadre_context_wait(context));
    assert_int_equal(answers[0].pixel, PIXEL_BLACK);
    assert_int_equal(answers[1].pixel, PIXEL_RED);
    assert_int_equal(answers[2].pixel, PIXEL_BLUE);
    assert_true(answers[2].width == 16 && answers[2].height == 8);
}

typedef struct ticket {
    size_t number, *serving;
} ticket;

static void serve(cadre_status status, void *user) {
    const ticket *mine = user;
    assert_ok(status);
    assert_int_equal((*mine->serving)++, mine->number);
}

static void serve_pixels(cadre_status status, const cadre_image *image, void *user) {
    (void)image;
    serve(status, user);
}

static void callbacks_fire_in_order_and_only_from_a_poll(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const uint64_t objects = cadre_context_get_stats(context).gpu_objects;
    size_t serving = 0;
    ticket tickets[120];
    uint64_t seed = 3;
    for (size_t i = 0; i < CADRE_COUNT_OF(tickets);) {
        const cadre_frame frame = gpu_next_frame(context);
        for (const size_t end = i + 6; i < end; i++) {
            tickets[i] = (ticket){i, &serving};
            const uint32_t choice = random_below(&seed, 4);
            assert_ok(choice & 1 ? cadre_frame_on_done(frame, serve, &tickets[i])
                                 : cadre_frame_read(frame, nullptr, serve_pixels, &tickets[i]));
            if (choice & 2) assert_ok(cadre_frame_submit(frame));
        }
        assert_ok(cadre_frame_present(frame));
    }
    assert_int_equal(gpu_read_color(context, nullptr), PIXEL_BLACK);
    assert_int_equal(serving, 0);
    assert_ok(cadre_context_poll(context));
    assert_int_equal(serving, CADRE_COUNT_OF(tickets));

    for (int i = 0; i <= CADRE_POOL_IDLE_FRAMES; i++)
        assert_ok(cadre_frame_present(gpu_next_frame(context)));
    assert_int_equal(cadre_context_get_stats(context).gpu_objects, objects);
}

static void a_poll_leaves_what_is_not_submitted(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    gpu_answer done = {};
    const cadre_frame frame = gpu_next_frame(context);
    assert_ok(cadre_frame_on_done(frame, gpu_answer_done, &done));
    assert_ok(cadre_context_poll(context));
    assert_int_equal(done.calls, 0);
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_wait(context));
    assert_ok(cadre_context_wait(context));
    assert_true(done.calls == 1 && done.status == CADRE_OK);
}

static void keep_word(const void *data, size_t size, void *word) {
    assert_int_equal(size, 4);
    *(uint32_t *)word = data ? *(const uint32_t *)data : UINT32_MAX;
}

static void buffer_reads_arrive_without_a_poll_unless_cancelled(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    WGPUBuffer buffer = cadre_gpu_buffer_create(
        context, "words", WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst, 8);
    uint32_t kept = 0;
    uint32_t cancelled = 0;
    uint32_t lost = 0;
    const cadre_frame frame = gpu_next_frame(context);
    assert_ok(cadre_frame_upload(frame, buffer, 0, (uint32_t[]){11, 22}, 8));
    assert_ok(cadre_gpu_read_buffer(context, buffer, 0, 4, keep_word, &cancelled));
    assert_ok(cadre_gpu_read_buffer(context, buffer, 4, 4, keep_word, &kept));
    assert_ok(cadre_frame_submit(frame));
    assert_ok(cadre_gpu_read_buffer(context, buffer, 8, 4, keep_word, &lost)); // Past its end.
    assert_int_equal(cadre_frame_present(frame), CADRE_ERROR_GPU);
    cadre_gpu_cancel_reads(context, &cancelled);
    for (int i = 0; i < 2; i++) assert_ok(cadre_frame_present(gpu_next_frame(context)));
    assert_int_equal(kept, 22);
    assert_int_equal(cancelled, 0);
    assert_int_equal(lost, UINT32_MAX);
    wgpuBufferRelease(buffer);
}

static void the_storage_view_writes_the_same_texture(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    WGPUShaderModule module =
        gpu_shader(context, "@group(0) @binding(0) var out: texture_storage_2d<rgba8unorm, write>;"
                            "@compute @workgroup_size(16, 8)"
                            "fn main(@builtin(global_invocation_id) id: vec3u) {"
                            "    textureStore(out, id.xy, vec4f(0.2, 0.4, 0.6, 1.0)); }");
    WGPUComputePipeline pipeline = wgpuDeviceCreateComputePipeline(
        context->device,
        &(WGPUComputePipelineDescriptor){
            .compute = {.module = module, .entryPoint = CADRE_WGPU_STRING("main")}});
    const cadre_frame frame = gpu_next_frame(context);
    cadre_target *screen = cadre_gpu_screen(context);
    WGPUBindGroupLayout layout = wgpuComputePipelineGetBindGroupLayout(pipeline, 0);
    const WGPUBindGroupEntry entry = {.textureView = screen->storage_view};
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(
        context->device,
        &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 1, .entries = &entry});
    WGPUComputePassEncoder pass =
        wgpuCommandEncoderBeginComputePass(cadre_gpu_encoder(context), nullptr);
    wgpuComputePassEncoderSetPipeline(pass, pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, group, 0, nullptr);
    wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1);
    wgpuComputePassEncoderEnd(pass);
    screen->drawn_in_frame = frame.number;
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(gpu_read_color(context, nullptr), 0x336699ffu);
    wgpuComputePassEncoderRelease(pass);
    wgpuBindGroupRelease(group);
    wgpuBindGroupLayoutRelease(layout);
    wgpuComputePipelineRelease(pipeline);
    wgpuShaderModuleRelease(module);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(every_format_comes_back_exactly_at_awkward_sizes),
        gpu_test(drawn_columns_come_back_straight_with_the_top_row_first),
        cmocka_unit_test(each_of_500_frames_shows_its_own_upload),
        gpu_test(a_read_sees_its_own_point_of_the_frame),
        gpu_test(callbacks_fire_in_order_and_only_from_a_poll),
        gpu_test(a_poll_leaves_what_is_not_submitted),
        gpu_test(buffer_reads_arrive_without_a_poll_unless_cancelled),
        gpu_test(the_storage_view_writes_the_same_texture),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
