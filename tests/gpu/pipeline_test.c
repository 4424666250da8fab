// The pipeline cache, through cadre_pipeline_acquire().
#include "render/render_fixture.h"

#include <stdio.h>

static const char wgsl[] =
    "@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
    "    return vec4f(f32(i % 2) * 4 - 1, f32(i / 2) * 4 - 1, 0.5, 1);\n"
    "}\n"
    "@fragment fn fragment() -> @location(0) vec4f { return vec4f(0.5, 0, 0, 0.5); }\n"
    "@fragment fn green() -> @location(0) vec4f { return vec4f(0, 1, 0, 1); }\n";

static cadre_pipeline_desc plain(const cadre_context *context) {
    return (cadre_pipeline_desc){wgsl, .format = cadre_context_pass_format(context, nullptr)};
}

// The cache keeps it alive.
static WGPURenderPipeline acquire(cadre_context *context, const cadre_pipeline_desc *desc) {
    WGPURenderPipeline pipeline = cadre_pipeline_acquire(context, desc);
    assert_made(pipeline);
    wgpuRenderPipelineRelease(pipeline);
    return pipeline;
}

static uint64_t compiled(const cadre_context *context) {
    return cadre_context_get_stats(context).pipelines_compiled;
}

// Draws with each in turn over blue.
static uint32_t color_of(cadre_context *context, const cadre_pipeline_desc *descs, size_t count) {
    const cadre_frame frame = gpu_next_frame(context);
    WGPURenderPassEncoder pass = nullptr;
    assert_ok(
        cadre_frame_begin_pass(frame, &(cadre_pass_desc){nullptr, true, COLOR_BLUE, true}, &pass));
    for (size_t i = 0; i < count; i++) {
        wgpuRenderPassEncoderSetPipeline(pass, acquire(context, &descs[i]));
        wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    }
    assert_ok(cadre_frame_end_pass(frame));
    assert_ok(cadre_frame_present(frame));
    return gpu_read_color(context, nullptr);
}

static void equal_descriptions_share_a_pipeline_wherever_their_text_lies(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    cadre_pipeline_desc desc = plain(context);
    WGPURenderPipeline first = acquire(context, &desc);
    char copy[sizeof wgsl + 3];
    snprintf(copy, sizeof copy, "\xef\xbb\xbf%s", wgsl);
    desc.wgsl = copy;
    desc.label = "another name";
    desc.vertex_entry = "vertex";
    desc.topology = WGPUPrimitiveTopology_TriangleList;
    for (int i = 0; i < 1000; i++) assert_ptr_equal(acquire(context, &desc), first);
    assert_int_equal(compiled(context), 1);
    *strstr(copy, "0.5") = '1';
    assert_ptr_not_equal(acquire(context, &desc), first);
}

static void each_field_makes_a_pipeline_of_its_own(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    cadre_pipeline_desc d = plain(context);
    d.format.depth = WGPUTextureFormat_Depth24PlusStencil8;
    WGPUVertexAttribute attribute = {.format = WGPUVertexFormat_Float32};
    WGPUVertexBufferLayout layout = {WGPUVertexStepMode_Vertex, 16, 1, &attribute};
    d.vertex_buffers = &layout;
    acquire(context, &d);
    uint64_t count = 1;
#define CHANGE(assignment)                                                                         \
    (assignment, acquire(context, &d), assert_int_equal(compiled(context), ++count))
    CHANGE(d.fragment_entry = "green");
    CHANGE(d.topology = WGPUPrimitiveTopology_LineList);
    CHANGE(d.cull = WGPUCullMode_Back);
    CHANGE(d.front_face = WGPUFrontFace_CW);
    CHANGE(d.format.color = WGPUTextureFormat_RGBA16Float);
    CHANGE(d.format.sample_count = 4);
    CHANGE(d.blend = CADRE_BLEND_ADDITIVE);
    CHANGE(d.depth_compare = WGPUCompareFunction_Less);
    CHANGE(d.no_depth_write = true);
    CHANGE(d.no_color_write = true);
    CHANGE(d.stencil.compare = WGPUCompareFunction_Equal);
    CHANGE(d.stencil.failOp = WGPUStencilOperation_Zero);
    CHANGE(d.stencil.depthFailOp = WGPUStencilOperation_Zero);
    CHANGE(d.stencil.passOp = WGPUStencilOperation_Zero);
    CHANGE(d.format.depth = 0);
    CHANGE(d.vertex_buffer_count = 1);
    CHANGE(layout.arrayStride = 32);
    CHANGE(layout.stepMode = WGPUVertexStepMode_Instance);
    CHANGE(attribute.format = WGPUVertexFormat_Float32x2);
    CHANGE(attribute.offset = 4);
    CHANGE(attribute.shaderLocation = 1);
}

static void blending_culling_and_depth_do_what_they_say(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    cadre_pipeline_desc d[2] = {plain(context), plain(context)};
    d[0].blend = CADRE_BLEND_PREMULTIPLIED;
    assert_true(pixels_are_alike(color_of(context, d, 1), pixel_of(0.5f, 0, 0.5f)));
    d[0].blend = CADRE_BLEND_ADDITIVE;
    assert_true(pixels_are_alike(color_of(context, d, 1), pixel_of(0.5f, 0, 1)));
    d[0].cull = WGPUCullMode_Front;
    assert_int_equal(color_of(context, d, 1), PIXEL_BLUE);

    d[0] = plain(context);
    d[0].no_color_write = true;
    d[1].fragment_entry = "green";
    assert_int_equal(color_of(context, d, 2), PIXEL_GREEN);
    d[1].depth_compare = WGPUCompareFunction_Greater;
    assert_int_equal(color_of(context, d, 2), PIXEL_BLUE);
    d[0].no_depth_write = true;
    assert_int_equal(color_of(context, d, 2), PIXEL_GREEN);
}

static void a_failure_names_its_cause_and_is_not_kept(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    const cadre_pass_format format = plain(context).format;

    const struct {
        cadre_pipeline_desc desc;
        const char *cause;
    } cases[] = {
        {{"\n\nfn broken(", "water", .format = format}, "water"},
        {{"", .format = format}, "vertex"},
        {{wgsl, .fragment_entry = "absent", .format = format}, "absent"},
        {{wgsl, .format = {format.color, format.depth, 3}}, "3"},
        {{wgsl, .format.color = WGPUTextureFormat_Depth32Float}, "format.color"},
        {{wgsl, .format = {format.color, format.color, 1}}, "format.depth"},
        {{"// caf\xe9\n", .format = format}, "line 1 is not UTF-8"},
    };

    const uint64_t objects = cadre_context_get_stats(context).gpu_objects;
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        assert_null(cadre_pipeline_acquire(context, &cases[i / 2].desc));
        assert_error_mentions(cases[i / 2].cause);
    }
    assert_int_equal(compiled(context), 0);
    assert_int_equal(cadre_context_get_stats(context).gpu_objects, objects);
    gpu_assert_still_draws(context);
}

// wgpu-native aborts on a number that its tables lack, and they have holes.
static void no_value_of_a_format_aborts(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    for (uint32_t i = 0; i < 3 * 128; i++) {
        WGPUVertexAttribute attribute = {.format = WGPUVertexFormat_Float32};
        cadre_pipeline_desc d = plain(context);
        d.vertex_buffers = &(WGPUVertexBufferLayout){WGPUVertexStepMode_Vertex, 16, 1, &attribute};
        d.vertex_buffer_count = 1;
        d.vertex_entry = "absent"; // Fails once the formats have been read, which saves compiling.
        if (i % 3 == 0) d.format.color = i / 3;
        if (i % 3 == 1) d.format.depth = i / 3;
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the fault.
        if (i % 3 == 2) attribute.format = i / 3;
        assert_null(cadre_pipeline_acquire(context, &d));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(equal_descriptions_share_a_pipeline_wherever_their_text_lies),
        gpu_test(each_field_makes_a_pipeline_of_its_own),
        gpu_test(blending_culling_and_depth_do_what_they_say),
        gpu_test(a_failure_names_its_cause_and_is_not_kept),
        gpu_test(no_value_of_a_format_aborts),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
