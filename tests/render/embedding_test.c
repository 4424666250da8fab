// Cadre inside a program that has its own device, encoder and view. The device has the least limits
// and no error callback, so any error that escapes Cadre aborts the test.
#include "gpu/context.h"
#include "render/random_scene.h"

enum { SIDE = 64 }; // Rows of 256 bytes need no padding.

typedef struct host {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUTexture texture;
    WGPUTextureView view;
    WGPUCommandEncoder encoder;
    gpu_log log;
    render_fixture *f;
    cadre_entity wall; // Fills the view.
} host;

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView report,
                       void *user, void *unused) {
    (void)status, (void)report, (void)unused;
    *(WGPUAdapter *)user = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView report,
                      void *user, void *unused) {
    (void)status, (void)report, (void)unused;
    *(WGPUDevice *)user = device;
}

static WGPUDevice open_device(const host *h, size_t feature_count, const WGPULimits *limits) {
    const WGPUFeatureName feature = WGPUFeatureName_IndirectFirstInstance;
    WGPUDevice device = nullptr;
    wgpuAdapterRequestDevice(
        h->adapter,
        &(WGPUDeviceDescriptor){.requiredFeatureCount = feature_count,
                                .requiredFeatures = &feature,
                                .requiredLimits = limits},
        (WGPURequestDeviceCallbackInfo){.callback = on_device, .userdata1 = &device});
    assert_non_null(device);
    return device;
}

static WGPULimits least_limits(void) {
    WGPULimits limits;
    memset(&limits, 0xff,
           sizeof limits); // Each field is WGPU_LIMIT_U32_UNDEFINED or its 64-bit twin.
    limits.nextInChain = nullptr;
    limits.maxTextureDimension2D = 8192;
    limits.maxTextureArrayLayers = 256;
    limits.maxBindGroups = 4;
    limits.maxSampledTexturesPerShaderStage = limits.maxSamplersPerShaderStage = 16;
    limits.maxStorageBuffersPerShaderStage = 16;
    limits.maxStorageTexturesPerShaderStage = 4;
    limits.maxStorageBufferBindingSize = 128 << 20;
    limits.maxBufferSize = 256 << 20;
    limits.minStorageBufferOffsetAlignment = limits.minUniformBufferOffsetAlignment = 256;
    limits.maxComputeInvocationsPerWorkgroup = 256;
    limits.maxComputeWorkgroupStorageSize = 16384;
    return limits;
}

static int set_up(void **state) {
    host *h = calloc(1, sizeof *h);
    assert_made(h);
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): wgpu-native adds to it.
    const WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                       .backends = WGPUInstanceBackend_Primary};
    h->instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
    wgpuInstanceRequestAdapter(
        h->instance,
        &(WGPURequestAdapterOptions){.powerPreference = WGPUPowerPreference_HighPerformance},
        (WGPURequestAdapterCallbackInfo){.callback = on_adapter, .userdata1 = &h->adapter});
    assert_non_null(h->adapter);
    const WGPULimits limits = least_limits();
    h->device = open_device(h, 1, &limits);
    const WGPUTextureFormat format = WGPUTextureFormat_RGBA8UnormSrgb;
    h->texture = wgpuDeviceCreateTexture(
        h->device, &(WGPUTextureDescriptor){.usage = WGPUTextureUsage_RenderAttachment |
                                                     WGPUTextureUsage_CopySrc,
                                            .dimension = WGPUTextureDimension_2D,
                                            .size = {SIDE, SIDE, 1},
                                            .format = format,
                                            .mipLevelCount = 1,
                                            .sampleCount = 1});
    h->view = wgpuTextureCreateView(h->texture, nullptr);
    cadre_context *context = cadre_context_embed(
        h->device, format, &(cadre_context_desc){.log = gpu_log_record, .log_user = &h->log});
    assert_made(context);
    h->f = render_fixture_open(context, &h->log);
    h->wall = render_add(h->f, (cadre_entity_desc){h->f->quad, .scale = {9, 9, 1}});
    *state = h;
    return 0;
}

static void remove_cadre(host *h) {
    if (!h->f) return;
    cadre_context *context = h->f->context;
    render_fixture_close(h->f);
    cadre_context_release(context);
    h->f = nullptr;
}

static int tear_down(void **state) {
    host *h = *state;
    remove_cadre(h);
    CADRE_WGPU_RELEASE(CommandEncoder, h->encoder);
    wgpuTextureViewRelease(h->view);
    wgpuTextureRelease(h->texture);
    wgpuDeviceRelease(h->device);
    wgpuAdapterRelease(h->adapter);
    wgpuInstanceRelease(h->instance);
    free(h);
    return 0;
}

static cadre_host_frame new_encoder(host *h) {
    CADRE_WGPU_RELEASE(CommandEncoder, h->encoder);
    h->encoder = wgpuDeviceCreateCommandEncoder(h->device, nullptr);
    return (cadre_host_frame){h->encoder, h->view, SIDE, SIDE};
}

static void on_scope(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView report,
                     void *is_valid, void *unused) {
    (void)status, (void)report, (void)unused;
    *(bool *)is_valid = type == WGPUErrorType_NoError;
}

// As a careful program does. Returns false if WebGPU refuses the commands.
static bool submit(const host *h) {
    bool is_valid = false;
    wgpuDevicePushErrorScope(h->device, WGPUErrorFilter_Validation);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(h->encoder, nullptr);
    wgpuDevicePopErrorScope(
        h->device, (WGPUPopErrorScopeCallbackInfo){.callback = on_scope, .userdata1 = &is_valid});
    WGPUQueue queue = wgpuDeviceGetQueue(h->device);
    if (is_valid) wgpuQueueSubmit(queue, 1, &commands);
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    return is_valid;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView report, void *user, void *unused) {
    (void)report, (void)user, (void)unused;
    assert_int_equal(status, WGPUMapAsyncStatus_Success);
}

// The picture lasts until the next call.
static const cadre_image *read_view(host *h) {
    static uint8_t pixels[SIDE * SIDE * 4];
    static const cadre_image image = {SIDE, SIDE, CADRE_PIXEL_RGBA8, pixels};
    WGPUBuffer buffer =
        wgpuDeviceCreateBuffer(h->device, &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_MapRead |
                                                                           WGPUBufferUsage_CopyDst,
                                                                  .size = sizeof pixels});
    wgpuCommandEncoderCopyTextureToBuffer(
        new_encoder(h).encoder, &(WGPUTexelCopyTextureInfo){.texture = h->texture},
        &(WGPUTexelCopyBufferInfo){{0, SIDE * 4, SIDE}, buffer}, &(WGPUExtent3D){SIDE, SIDE, 1});
    assert_true(submit(h));
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, sizeof pixels,
                       (WGPUBufferMapCallbackInfo){.callback = on_mapped});
    wgpuDevicePoll(h->device, true, nullptr);
    memcpy(pixels, wgpuBufferGetConstMappedRange(buffer, 0, sizeof pixels), sizeof pixels);
    wgpuBufferRelease(buffer);
    return &image;
}

static cadre_frame join_and_draw(host *h, cadre_color color) {
    const render_fixture *f = h->f;
    assert_ok(cadre_entity_set_color(f->scene, h->wall, color));
    const cadre_host_frame lent = new_encoder(h);
    cadre_frame frame;
    assert_ok(cadre_context_join_frame(f->context, &lent, &frame));
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    return frame;
}

static void assert_view_is(host *h, uint32_t pixel) {
    assert_int_equal(count_pixels(read_view(h), pixel), SIDE * SIDE);
}

static void cadre_s_commands_go_between_the_program_s(void **state) {
    host *h = *state;
    render_fixture *f = h->f;
    const cadre_host_frame lent = new_encoder(h);
    gpu_clear_raw(f->context, h->encoder, h->texture, COLOR_BLUE);
    cadre_frame frame;
    assert_ok(cadre_context_join_frame(f->context, &lent, &frame));
    f->view.viewport = (cadre_rect){0, 0, 16, 16};
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    f->view.viewport.x = 32;
    const cadre_object object = {f->quad, f->unlit, .scale = {9, 9, 1}, .color = COLOR_RED};
    assert_ok(cadre_renderer_draw(f->renderer, frame, &f->view, &object));
    assert_ptr_equal(cadre_frame_encoder(frame), h->encoder);
    assert_ok(cadre_frame_present(frame));
    const cadre_image *picture = read_view(h);
    assert_int_equal(count_pixels(picture, PIXEL_WHITE), 256);
    assert_int_equal(count_pixels(picture, PIXEL_RED), 256);
    assert_int_equal(count_pixels(picture, PIXEL_BLUE), SIDE * SIDE - 512);
}

static void a_program_that_submits_for_itself_gets_its_callbacks(void **state) {
    host *h = *state;
    cadre_renderer_set_measuring(h->f->renderer, true);
    gpu_answer done = {};
    uint64_t bytes = 0;
    for (int i = 1; i <= 20; i++) {
        const cadre_frame frame = join_and_draw(h, i % 2 ? COLOR_RED : COLOR_GREEN);
        assert_ok(cadre_frame_on_done(frame, gpu_answer_done, &done));
        assert_ok(cadre_frame_hand_back(frame));
        assert_true(submit(h));
        assert_ok(cadre_context_settle_frame(h->f->context, true));
        assert_view_is(h, i % 2 ? PIXEL_RED : PIXEL_GREEN);
        assert_ok(cadre_context_poll(h->f->context));
        assert_true(done.calls == (size_t)i && done.status == CADRE_OK);
        if (i == 5) bytes = cadre_context_get_stats(h->f->context).gpu_bytes;
    }
    assert_int_equal(cadre_context_get_stats(h->f->context).gpu_bytes, bytes);
    assert_int_equal(cadre_renderer_get_stats(h->f->renderer).objects_drawn, 1);
}

static void what_a_dropped_encoder_carried_is_uploaded_again(void **state) {
    host *h = *state;
    cadre_renderer_set_measuring(h->f->renderer, true);
    assert_ok(cadre_frame_hand_back(join_and_draw(h, COLOR_RED)));
    assert_ok(cadre_context_settle_frame(h->f->context, false));
    WGPUCommandEncoder dropped = h->encoder;
    h->encoder = nullptr;
    const cadre_host_frame lent = new_encoder(h);
    cadre_frame frame;
    assert_ok(cadre_context_join_frame(h->f->context, &lent, &frame));
    assert_ok(cadre_renderer_draw_scene(h->f->renderer, frame, &h->f->view, h->f->scene));
    assert_ok(cadre_frame_present(frame));
    assert_view_is(h, PIXEL_RED);

    // Going back on its word does the program no harm.
    wgpuCommandEncoderRelease(h->encoder);
    h->encoder = dropped;
    assert_true(submit(h));
}

static void each_step_out_of_order_is_an_error(void **state) {
    host *h = *state;
    cadre_context *context = h->f->context;
    const cadre_status order = CADRE_ERROR_OUT_OF_ORDER;
    cadre_frame frame;
    assert_fails(cadre_context_next_frame(context, &frame), order, "cadre_context_join_frame()");
    assert_fails(cadre_context_settle_frame(context, true), order, "cadre_frame_hand_back()");
    frame = join_and_draw(h, COLOR_RED);
    const cadre_host_frame lent = {h->encoder, h->view, SIDE, SIDE};
    assert_fails(cadre_context_settle_frame(context, true), order, "cadre_frame_hand_back()");
    assert_fails(cadre_frame_read(frame, nullptr, gpu_answer_pixels, nullptr),
                 CADRE_ERROR_UNSUPPORTED, "cadre_target");
    assert_ok(cadre_frame_hand_back(frame));
    assert_fails(cadre_frame_present(frame), order, "has ended");
    assert_fails(cadre_context_join_frame(context, &lent, &frame), order, "settle_frame()");
    assert_fails(cadre_context_settle_frame(context, true), order, "wgpuQueueSubmit()");
    assert_true(submit(h));
    assert_ok(cadre_context_settle_frame(context, true));
    assert_fails(cadre_context_join_frame(context, &lent, &frame), CADRE_ERROR_GPU, "not open");
    assert_int_equal(cadre_context_join_frame(context, &(cadre_host_frame){}, &frame),
                     CADRE_SKIPPED);
    assert_view_is(h, PIXEL_RED);
}

static void an_encoder_cannot_be_finished_before_it_is_handed_back(void **state) {
    host *h = *state;
    cadre_frame frame = join_and_draw(h, COLOR_RED);
    assert_false(submit(h));
    assert_fails(cadre_frame_hand_back(frame), CADRE_ERROR_GPU, "finished before");
    assert_ok(cadre_context_settle_frame(h->f->context, false));
    frame = join_and_draw(h, COLOR_RED);
    assert_false(submit(h));
    assert_int_equal(cadre_frame_present(frame), CADRE_ERROR_GPU);
    assert_ok(cadre_frame_present(join_and_draw(h, COLOR_GREEN)));
    assert_view_is(h, PIXEL_GREEN);
}

static void a_view_that_is_not_as_described_is_an_error(void **state) {
    host *h = *state;
    cadre_host_frame lent = new_encoder(h);
    lent.width++;
    cadre_frame frame;
    assert_ok(cadre_context_join_frame(h->f->context, &lent, &frame));
    assert_ok(cadre_renderer_draw_scene(h->f->renderer, frame, &h->f->view, h->f->scene));
    assert_fails(cadre_frame_present(frame), CADRE_ERROR_GPU, "refused");
    assert_ok(cadre_frame_present(join_and_draw(h, COLOR_GREEN)));
    assert_view_is(h, PIXEL_GREEN);
}

static void the_encoder_can_be_submitted_after_cadre_has_gone(void **state) {
    host *h = *state;
    assert_ok(cadre_frame_begin_pass(join_and_draw(h, COLOR_BLUE), nullptr, nullptr));
    remove_cadre(h);
    assert_true(submit(h));
    assert_view_is(h, PIXEL_BLUE);
}

static void a_lost_device_is_an_error(void **state) {
    host *h = *state;
    const cadre_frame frame = join_and_draw(h, COLOR_BLUE);
    wgpuDeviceDestroy(h->device);
    assert_int_equal(cadre_frame_hand_back(frame), CADRE_ERROR_DEVICE_LOST);
    assert_int_equal(cadre_context_settle_frame(h->f->context, true), CADRE_ERROR_DEVICE_LOST);
    assert_null(cadre_context_embed(h->device, WGPUTextureFormat_RGBA16Float, nullptr));
    assert_int_equal(cadre_last_status(), CADRE_ERROR_DEVICE_LOST);
}

static void an_unfit_device_or_format_is_refused_with_the_cure(void **state) {
    const host *h = *state;
    assert_null(cadre_context_embed(h->device, WGPUTextureFormat_BGRA8Unorm, nullptr));
    assert_error_mentions("viewFormats");
    WGPULimits small = least_limits();
    small.maxBindGroups = 2;
    WGPUDevice devices[] = {open_device(h, 0, nullptr), open_device(h, 1, &small)};
    const char *cures[] = {"IndirectFirstInstance", "maxBindGroups is 2"};
    for (int i = 0; i < 2; i++) {
        assert_null(cadre_context_embed(devices[i], WGPUTextureFormat_RGBA16Float, nullptr));
        assert_error_mentions(cures[i]);
        wgpuDeviceRelease(devices[i]);
    }
}

static void the_least_limits_are_enough_for_every_stage(void **state) {
    host *h = *state;
    render_fixture *f = h->f;
    random_scene r;
    random_scene_open(&r, f, 1);
    render_force_occlusion(f);
    f->view = (cadre_view){.camera.position.z = 20,
                           .look = {.background = CADRE_BACKGROUND_ENVIRONMENT,
                                    .bloom = 0.05f,
                                    .ambient_occlusion_radius = 1}};
    cadre_material *glass = render_material(f, (cadre_material_desc){.transmission = 1});
    const cadre_entity lamp = render_add(f, (cadre_entity_desc){f->cube, glass, .position.z = 12});
    assert_ok(cadre_entity_set_light(f->scene, lamp, &(cadre_light){.casts_shadow = true}));
    for (int i = 0; i < 2; i++) assert_ok(cadre_frame_present(join_and_draw(h, COLOR_RED)));
    assert_int_equal(count_lit_pixels(read_view(h)), SIDE * SIDE);
    cadre_material_release(glass);
    random_scene_close(&r);
}

#define host_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        host_test(cadre_s_commands_go_between_the_program_s),
        host_test(a_program_that_submits_for_itself_gets_its_callbacks),
        host_test(what_a_dropped_encoder_carried_is_uploaded_again),
        host_test(each_step_out_of_order_is_an_error),
        host_test(an_encoder_cannot_be_finished_before_it_is_handed_back),
        host_test(a_view_that_is_not_as_described_is_an_error),
        host_test(the_encoder_can_be_submitted_after_cadre_has_gone),
        host_test(an_unfit_device_or_format_is_refused_with_the_cure),
        host_test(the_least_limits_are_enough_for_every_stage),
        host_test(a_lost_device_is_an_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
