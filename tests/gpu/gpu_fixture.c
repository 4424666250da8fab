#include "gpu/gpu_fixture.h"

#include "gpu/context.h"

#include <stdio.h>

void gpu_log_record(cadre_log_level level, const char *message, void *log) {
    (void)level;
    gpu_log *kept = log;
    if (!kept->count++) snprintf(kept->first, sizeof kept->first, "%s", message);
    snprintf(kept->last, sizeof kept->last, "%s", message);
}

int gpu_fixture_setup(void **state) {
    gpu_fixture *fixture = calloc(1, sizeof *fixture);
    assert_made(fixture);
    fixture->context = cadre_context_create(&(cadre_context_desc){
        .width = 16, .height = 8, .log = gpu_log_record, .log_user = &fixture->log});
    assert_made(fixture->context);
    *state = fixture;
    return 0;
}

int gpu_fixture_teardown(void **state) {
    gpu_fixture *fixture = *state;
    cadre_context_release(fixture->context);
    assert_that(fixture->log.count == 0, "the log has: %s", fixture->log.first);
    free(fixture);
    return 0;
}

WGPUShaderModule gpu_shader(const cadre_context *context, const char *wgsl) {
    const WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                         .code = CADRE_WGPU_STRING(wgsl)};
    return wgpuDeviceCreateShaderModule(
        context->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
}

static const char paint_wgsl[] =
    "struct Paint { color: vec4f, depth: f32 }\n"
    "@group(0) @binding(0) var<uniform> paint: Paint;\n"
    "@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
    "    return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, paint.depth, 1.0);\n"
    "}\n"
    "@fragment fn fragment() -> @location(0) vec4f { return paint.color; }\n";

static WGPURenderPipeline create_pipeline(const cadre_context *context, WGPUTextureFormat color,
                                          WGPUTextureFormat depth) {
    WGPUShaderModule module = gpu_shader(context, paint_wgsl);
    const WGPUStencilFaceState keep = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                       WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const WGPUDepthStencilState depth_state = {.format = depth,
                                               .depthWriteEnabled = WGPUOptionalBool_True,
                                               .depthCompare = WGPUCompareFunction_Greater,
                                               .stencilFront = keep,
                                               .stencilBack = keep};
    const WGPUColorTargetState target = {.format = color, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = module,
                                        .entryPoint = CADRE_WGPU_STRING("fragment"),
                                        .targetCount = 1,
                                        .targets = &target};
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(
        context->device,
        &(WGPURenderPipelineDescriptor){
            .vertex = {.module = module, .entryPoint = CADRE_WGPU_STRING("vertex")},
            .primitive.topology = WGPUPrimitiveTopology_TriangleList,
            .depthStencil = depth ? &depth_state : nullptr,
            .multisample = {.count = 1, .mask = UINT32_MAX},
            .fragment = &fragment});
    wgpuShaderModuleRelease(module);
    return pipeline;
}

gpu_painter gpu_painter_create(cadre_context *context, WGPUTextureFormat color,
                               WGPUTextureFormat depth) {
    gpu_painter painter = {.pipeline = create_pipeline(context, color, depth)};
    painter.uniforms = wgpuDeviceCreateBuffer(
        context->device,
        &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                .size = sizeof(gpu_paint)});
    WGPUBindGroupLayout layout = wgpuRenderPipelineGetBindGroupLayout(painter.pipeline, 0);
    const WGPUBindGroupEntry entry = {.buffer = painter.uniforms, .size = WGPU_WHOLE_SIZE};
    painter.group = wgpuDeviceCreateBindGroup(
        context->device,
        &(WGPUBindGroupDescriptor){.layout = layout, .entryCount = 1, .entries = &entry});
    wgpuBindGroupLayoutRelease(layout);
    return painter;
}

void gpu_painter_release(gpu_painter *painter) {
    CADRE_WGPU_RELEASE(BindGroup, painter->group);
    CADRE_WGPU_RELEASE(Buffer, painter->uniforms);
    CADRE_WGPU_RELEASE(RenderPipeline, painter->pipeline);
}

void gpu_painter_draw(const gpu_painter *painter, WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderSetPipeline(pass, painter->pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, painter->group, 0, nullptr);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
}

void gpu_paint_pass(cadre_frame frame, const gpu_painter *painter, cadre_pass_desc pass,
                    gpu_paint paint) {
    assert_ok(cadre_frame_upload(frame, painter->uniforms, 0, &paint, sizeof paint));
    WGPURenderPassEncoder encoder = nullptr;
    assert_ok(cadre_frame_begin_pass(frame, &pass, &encoder));
    gpu_painter_draw(painter, encoder);
    assert_ok(cadre_frame_end_pass(frame));
}

cadre_frame gpu_next_frame(cadre_context *context) {
    cadre_frame frame = {};
    assert_ok(cadre_context_next_frame(context, &frame));
    return frame;
}

void gpu_clear(cadre_frame frame, cadre_target *target, cadre_color color) {
    const cadre_pass_desc pass = {.target = target, .clear = true, .clear_color = color};
    assert_ok(cadre_frame_begin_pass(frame, &pass, nullptr));
    assert_ok(cadre_frame_end_pass(frame));
}

void gpu_clear_raw(cadre_context *context, WGPUCommandEncoder encoder, WGPUTexture texture,
                   cadre_color color) {
    WGPUTextureView view = wgpuTextureCreateView(
        texture,
        &(WGPUTextureViewDescriptor){.format = cadre_context_pass_format(context, nullptr).color,
                                     .mipLevelCount = 1,
                                     .arrayLayerCount = 1});
    const WGPURenderPassColorAttachment attachment = {
        .view = view,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {color.r, color.g, color.b, color.a}};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &attachment});
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    wgpuTextureViewRelease(view);
}

void gpu_spoil(WGPUCommandEncoder encoder) {
    assert_made(encoder);
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, nullptr);
    wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1); // With no pipeline.
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
}

uint32_t gpu_pixel(const cadre_image *image, uint32_t x, uint32_t y) {
    const uint8_t *p = (const uint8_t *)image->pixels + ((size_t)y * image->width + x) * 4;
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

static uint32_t only_color(const cadre_image *image) {
    const uint32_t first = gpu_pixel(image, 0, 0);
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++) assert_int_equal(gpu_pixel(image, x, y), first);
    return first;
}

void gpu_answer_done(cadre_status status, void *answer) {
    gpu_answer *kept = answer;
    kept->calls++;
    kept->status = status;
}

void gpu_answer_pixels(cadre_status status, const cadre_image *image, void *answer) {
    gpu_answer_done(status, answer);
    assert_int_equal(image != nullptr, status == CADRE_OK);
    if (!image) return;
    gpu_answer *kept = answer;
    kept->width = image->width;
    kept->height = image->height;
    kept->pixel = only_color(image);
}

uint32_t gpu_read_color(cadre_context *context, cadre_target *target) {
    cadre_image image = {};
    assert_ok(cadre_context_read(context, target, &image));
    const uint32_t color = only_color(&image);
    cadre_image_free(&image);
    return color;
}

void gpu_assert_still_draws(cadre_context *context) {
    const cadre_frame frame = gpu_next_frame(context);
    gpu_answer answer = {};
    gpu_clear(frame, nullptr, (cadre_color){1, 1, 0, 1});
    assert_ok(cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answer));
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_wait(context));
    assert_int_equal(answer.pixel, 0xffff00ffu);
}
