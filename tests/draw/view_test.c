// A user's lists among the draws of a scene, with real bind groups, and with faults that only
// WebGPU can see.
#include "render/render_fixture.h"

enum { SIDE = 64, ALL = SIDE * SIDE, PAINT_STRIDE = 256 };

enum { RED, GREEN, BLUE, PAINTS };

// Covers the viewport from its left edge to `reach`, in clip space.
static const char wgsl[] =
    "struct Paint { color: vec4f, reach: f32 }\n"
    "@group(0) @binding(0) var<uniform> paint: Paint;\n"
    "@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
    "    return vec4f(select(-1.0, paint.reach, i % 2 == 1), f32(i / 2) * 2 - 1, 1, 1);\n"
    "}\n"
    "@fragment fn fragment() -> @location(0) vec4f { return paint.color; }\n";

typedef struct paints {
    WGPURenderPipeline pipeline;
    WGPUBindGroup group; // Its dynamic offset picks the paint.
} paints;

static WGPURenderPipeline make_pipeline(const render_fixture *f, WGPUBindGroupLayout group,
                                        cadre_pass_format format) {
    WGPUDevice device = cadre_context_device(f->context);
    WGPUShaderModule module = gpu_shader(f->context, wgsl);
    WGPUPipelineLayout layout = wgpuDeviceCreatePipelineLayout(
        device,
        &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1, .bindGroupLayouts = &group});
    const WGPUStencilFaceState keep = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                       WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUColorTargetState target = {.format = format.color,
                                         .writeMask = WGPUColorWriteMask_All};
    const WGPURenderPipelineDescriptor desc = {
        .layout = layout,
        .vertex = {.module = module, .entryPoint = {"vertex", WGPU_STRLEN}},
        .primitive.topology = WGPUPrimitiveTopology_TriangleStrip,
        .depthStencil = &(WGPUDepthStencilState){.format = format.depth,
                                                 .depthWriteEnabled = WGPUOptionalBool_False,
                                                 .depthCompare = WGPUCompareFunction_Always,
                                                 .stencilFront = keep,
                                                 .stencilBack = keep},
        .multisample = {.count = format.sample_count, .mask = UINT32_MAX},
        .fragment = &(WGPUFragmentState){.module = module,
                                         .entryPoint = {"fragment", WGPU_STRLEN},
                                         .targetCount = 1,
                                         .targets = &target}};
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(device, &desc);
    wgpuPipelineLayoutRelease(layout);
    wgpuShaderModuleRelease(module);
    return pipeline;
}

// Green covers the left half, and the others everything.
static paints make_paints(const render_fixture *f, cadre_pass_format format) {
    static const float values[PAINTS][PAINT_STRIDE / 4] = {
        {1, 0, 0, 1, 1}, {0, 1, 0, 1, 0}, {0, 0, 1, 1, 1}};
    WGPUDevice device = cadre_context_device(f->context);
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        device, &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                        .size = sizeof values});
    wgpuQueueWriteBuffer(cadre_context_queue(f->context), buffer, 0, values, sizeof values);
    const WGPUBindGroupLayoutEntry slot = {
        .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
        .buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true}};
    WGPUBindGroupLayout layout = wgpuDeviceCreateBindGroupLayout(
        device, &(WGPUBindGroupLayoutDescriptor){.entryCount = 1, .entries = &slot});
    const WGPUBindGroupDescriptor group = {.layout = layout,
                                           .entryCount = 1,
                                           .entries =
                                               &(WGPUBindGroupEntry){.buffer = buffer, .size = 32}};
    const paints made = {make_pipeline(f, layout, format),
                         wgpuDeviceCreateBindGroup(device, &group)};
    wgpuBindGroupLayoutRelease(layout);
    wgpuBufferRelease(buffer);
    return made;
}

static void release_paints(paints p) {
    wgpuRenderPipelineRelease(p.pipeline);
    wgpuBindGroupRelease(p.group);
}

static void add_paint(cadre_draw_list *list, paints p, uint32_t paint, cadre_draw draw) {
    const cadre_draw_group group = {0, p.group, &(uint32_t){paint * PAINT_STRIDE}, 1};
    draw.pipeline = p.pipeline;
    draw.groups = &group;
    draw.group_count = 1;
    draw.range.count = 4;
    assert_ok(cadre_draw_list_add(list, &draw));
}

// The list is left with the only references to its handles.
static cadre_draw_list *list_of_paint(const render_fixture *f, uint32_t paint, cadre_draw draw) {
    cadre_draw_list *list = cadre_draw_list_create("paint");
    const paints p = make_paints(f, cadre_view_pass_format(&f->view));
    add_paint(list, p, paint, draw);
    release_paints(p);
    return list;
}

// Draws the view with `list`, which is released before the frame is submitted.
static cadre_status draw_and_release(render_fixture *f, cadre_draw_list *list) {
    cadre_view view = f->view;
    view.lists = (const cadre_draw_list *const[]){list};
    view.list_count = 1;
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &view, f->scene));
    cadre_draw_list_release(list);
    return cadre_frame_present(frame);
}

static const cadre_image *render_list(render_fixture *f, cadre_draw_list *list) {
    assert_ok(draw_and_release(f, list));
    cadre_image_free(&f->picture);
    assert_ok(cadre_context_read(f->context, nullptr, &f->picture));
    return &f->picture;
}

static void one_group_shows_what_each_dynamic_offset_picks(void **state) {
    render_fixture *f = *state;
    cadre_draw_list *list = cadre_draw_list_create(nullptr);
    const paints p = make_paints(f, cadre_view_pass_format(&f->view));
    add_paint(list, p, BLUE, (cadre_draw){});
    add_paint(list, p, GREEN, (cadre_draw){});
    add_paint(list, p, RED, (cadre_draw){.scissor = &(cadre_rect){0, 0, 8, 8}});
    release_paints(p);
    render_list(f, list);
    assert_int_equal(count_pixels(&f->picture, PIXEL_BLUE), ALL / 2);
    assert_int_equal(count_pixels(&f->picture, PIXEL_GREEN), ALL / 2 - 64);
    assert_int_equal(count_pixels(&f->picture, PIXEL_RED), 64);
}

static void a_list_s_rectangles_never_reach_the_scene(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .scale = {9, 9, 9}, .color = COLOR_BLUE});
    for (cadre_draw_order order = CADRE_DRAW_BEFORE; order <= CADRE_DRAW_SORTED; order++) {
        cadre_draw_list *list = list_of_paint(
            f, RED,
            (cadre_draw){.scissor = &(cadre_rect){0, 0, 16, 8}, .order = order, .depth = 9});
        assert_ok(cadre_draw_list_set_viewport(list, &(cadre_rect){0, 0, 8, 16}));
        render_list(f, list);
        assert_int_equal(count_pixels(&f->picture, pixel_of(0.5f, 0, 0.5f)), 64);
        assert_int_equal(count_pixels(&f->picture, pixel_of(0, 0, 0.5f)), ALL - 64);
    }
}

static void rectangles_count_from_the_corner_of_the_view(void **state) {
    render_fixture *f = *state;
    f->view.viewport = (cadre_rect){32, 16, 32, 32};
    render_list(f, list_of_paint(f, RED, (cadre_draw){.scissor = &(cadre_rect){0, 0, 4, 99}}));
    assert_int_equal(count_pixels(&f->picture, PIXEL_RED), 4 * 32);
    assert_pixel(&f->picture, 32, 16, PIXEL_RED);
}

static void lists_of_a_view_past_the_edge_are_cropped_not_squeezed(void **state) {
    render_fixture *f = *state;
    f->view.viewport = (cadre_rect){24, 0, SIDE, SIDE};
    render_list(f, list_of_paint(f, GREEN, (cadre_draw){}));
    assert_int_equal(count_pixels(&f->picture, PIXEL_GREEN), 32 * SIDE);
    f->view.viewport.x = -24;
    render_list(f, list_of_paint(f, GREEN, (cadre_draw){}));
    assert_int_equal(count_pixels(&f->picture, PIXEL_GREEN), 8 * SIDE);
    render_list(f, list_of_paint(f, RED, (cadre_draw){.scissor = &(cadre_rect){20, 0, 10, 1}}));
    assert_int_equal(count_pixels(&f->picture, PIXEL_RED), 6);
}

static void assert_costs_one_frame(render_fixture *f, const cadre_draw *draw, const char *cause) {
    cadre_draw_list *list = cadre_draw_list_create("faulty");
    assert_ok(cadre_draw_list_add(list, draw));
    assert_fails(draw_and_release(f, list), CADRE_ERROR_GPU, "\"faulty\"");
    assert_error_mentions(cause);
    assert_pixel(render(f), SIDE / 2, SIDE / 2, PIXEL_WHITE);
}

static void faults_that_only_webgpu_sees_name_the_list_and_cost_one_frame(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){.mesh = f->cube});
    cadre_pass_format format = cadre_view_pass_format(&f->view);
    const paints good = make_paints(f, format);
    format.sample_count = 4;
    const paints misfit = make_paints(f, format);
    uint32_t offset = 0;
    cadre_draw_group group = {0, good.group, &offset, 1};
    cadre_draw draw = {misfit.pipeline, &group, 1, .range.count = 4};
    assert_costs_one_frame(f, &draw, "sample count");

    draw.pipeline = good.pipeline;
    offset = 4;
    assert_costs_one_frame(f, &draw, "alignment");
    offset = PAINTS * PAINT_STRIDE;
    assert_costs_one_frame(f, &draw, "overrun");
    group.offset_count = 0;
    assert_costs_one_frame(f, &draw, "dynamic offset");
    draw.group_count = 0;
    assert_costs_one_frame(f, &draw, "BindGroup");
    release_paints(good);
    release_paints(misfit);
}

static void fault_in_a_pass_of_the_user_s_names_the_list_and_costs_one_frame(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){.mesh = f->cube});
    cadre_draw_list *list = list_of_paint(f, RED, (cadre_draw){}); // For a view's formats.
    const cadre_frame frame = gpu_next_frame(f->context);
    WGPURenderPassEncoder pass = nullptr;
    assert_ok(cadre_frame_begin_pass(frame, &(cadre_pass_desc){.clear = true}, &pass));
    assert_ok(cadre_frame_record(frame, &(const cadre_draw_list *){list}, 1));
    cadre_draw_list_release(list);
    assert_ok(cadre_frame_end_pass(frame));
    assert_fails(cadre_frame_present(frame), CADRE_ERROR_GPU, "\"paint\"");
    assert_pixel(render(f), SIDE / 2, SIDE / 2, PIXEL_WHITE);
}

static void handles_whose_creation_failed_cost_one_frame(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){.mesh = f->cube});
    cadre_pass_format format = cadre_view_pass_format(&f->view);
    const paints good = make_paints(f, format);
    format.color = format.depth;
    const paints broken = make_paints(f, format);
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        cadre_context_device(f->context),
        &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_Vertex, .size = UINT64_C(1) << 60});
    assert_ok(cadre_context_wait(f->context));
    assert_int_equal(f->log->count, 2);
    f->log->count = 0;

    cadre_draw draw = {broken.pipeline, &(cadre_draw_group){0, good.group, &(uint32_t){}, 1}, 1,
                       .range.count = 4};
    assert_costs_one_frame(f, &draw, "invalid");
    draw.pipeline = good.pipeline;
    draw.vertex_buffers = &(cadre_draw_vertices){.buffer = buffer};
    draw.vertex_buffer_count = 1;
    assert_costs_one_frame(f, &draw, "invalid");
    wgpuBufferRelease(buffer);
    release_paints(good);
    release_paints(broken);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(one_group_shows_what_each_dynamic_offset_picks),
        render_test(a_list_s_rectangles_never_reach_the_scene),
        render_test(rectangles_count_from_the_corner_of_the_view),
        render_test(lists_of_a_view_past_the_edge_are_cropped_not_squeezed),
        render_test(faults_that_only_webgpu_sees_name_the_list_and_cost_one_frame),
        render_test(fault_in_a_pass_of_the_user_s_names_the_list_and_costs_one_frame),
        render_test(handles_whose_creation_failed_cost_one_frame),
    };
    return run_render_tests(tests, argc, argv);
}
