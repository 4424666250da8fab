#include "draw/bare_gpu.h"

#include <stdio.h>
#include <wgpu.h>

#define TEXT(string) ((WGPUStringView){(string), WGPU_STRLEN})

static const char shader[] =
    "struct Out { @builtin(position) position: vec4f, @location(0) color: vec4f }\n"
    "@vertex fn vertex(@builtin(vertex_index) index: u32, @location(0) edges: vec4f,\n"
    "                  @location(1) color: vec4f) -> Out {\n"
    "    let corner = vec2f(vec2u(0x32u >> index, 0x2cu >> index) & vec2u(1));\n"
    "    let at = mix(edges.xy, edges.zw, corner);\n"
    "    return Out(vec4f(at.x * 2 - 1, 1 - at.y * 2, 0, 1), color);\n"
    "}\n"
    "@fragment fn fragment(in: Out) -> @location(0) vec4f { return in.color; }\n";

// NOLINTBEGIN(misc-unused-parameters): WebGPU decides what its callbacks are given.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *result, void *unused) {
    *(WGPUAdapter *)result = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *result, void *unused) {
    *(WGPUDevice *)result = device;
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *user, void *unused) {
    bare_gpu *gpu = user;
    snprintf(gpu->error, sizeof gpu->error, "%.*s", (int)message.length, message.data);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *user, void *unused) {
}

#pragma GCC diagnostic pop

// NOLINTEND(misc-unused-parameters)

static WGPURenderPipeline make_pipeline(WGPUDevice device, WGPUShaderModule module,
                                        bare_pipeline kind) {
    const WGPUVertexAttribute attributes[] = {
        {WGPUVertexFormat_Float32x4, 0, 0},
        {WGPUVertexFormat_Unorm8x4, offsetof(bare_quad, color), 1}};
    const WGPUVertexBufferLayout layout = {WGPUVertexStepMode_Instance, sizeof(bare_quad), 2,
                                           attributes};
    const WGPUBlendComponent over = {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha,
                                     WGPUBlendFactor_OneMinusSrcAlpha};
    const WGPUColorTargetState target = {
        .format =
            kind == BARE_MISFIT ? WGPUTextureFormat_RGBA16Float : WGPUTextureFormat_RGBA8Unorm,
        .blend = &(WGPUBlendState){over, over},
        .writeMask = kind == BARE_STAMP ? WGPUColorWriteMask_None : WGPUColorWriteMask_All};
    const WGPUStencilFaceState face = {
        kind == BARE_MASKED ? WGPUCompareFunction_Equal : WGPUCompareFunction_Always,
        WGPUStencilOperation_Keep, WGPUStencilOperation_Keep,
        kind == BARE_STAMP ? WGPUStencilOperation_Replace : WGPUStencilOperation_Keep};
    const WGPUDepthStencilState stencil = {.format = WGPUTextureFormat_Stencil8,
                                           .depthWriteEnabled = WGPUOptionalBool_False,
                                           .depthCompare = WGPUCompareFunction_Always,
                                           .stencilFront = face,
                                           .stencilBack = face,
                                           .stencilReadMask = 0xff,
                                           .stencilWriteMask = 0xff};
    const WGPURenderPipelineDescriptor desc = {
        .label = TEXT(kind == BARE_MISFIT ? "misfit" : "quads"),
        .vertex = {.module = module,
                   .entryPoint = TEXT(nullptr),
                   .bufferCount = 1,
                   .buffers = &layout},
        .primitive.topology = WGPUPrimitiveTopology_TriangleList,
        .depthStencil = &stencil,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &(WGPUFragmentState){
            .module = module, .entryPoint = TEXT(nullptr), .targetCount = 1, .targets = &target}};
    return wgpuDeviceCreateRenderPipeline(device, &desc);
}

bare_gpu *bare_gpu_create(bool indirect_first_instance) {
    bare_gpu *gpu = calloc(1, sizeof *gpu);
    assert_made(gpu);
    gpu->instance = wgpuCreateInstance(nullptr);
    WGPUAdapter adapter = nullptr;
    wgpuInstanceRequestAdapter(
        gpu->instance, nullptr,
        (WGPURequestAdapterCallbackInfo){.callback = on_adapter, .userdata1 = &adapter});
    assert_that(adapter, "no adapter");
    const WGPUDeviceDescriptor desc = {
        .requiredFeatureCount = indirect_first_instance,
        .requiredFeatures = &(WGPUFeatureName){WGPUFeatureName_IndirectFirstInstance},
        .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = gpu}};
    wgpuAdapterRequestDevice(
        adapter, &desc,
        (WGPURequestDeviceCallbackInfo){.callback = on_device, .userdata1 = &gpu->device});
    wgpuAdapterRelease(adapter);
    assert_that(gpu->device, "no device");
    gpu->queue = wgpuDeviceGetQueue(gpu->device);

    const WGPUShaderSourceWGSL source = {{nullptr, WGPUSType_ShaderSourceWGSL}, TEXT(shader)};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        gpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    for (int i = 0; i < BARE_PIPELINES; i++) {
        gpu->pipelines[i] = make_pipeline(gpu->device, module, (bare_pipeline)i);
    }
    wgpuShaderModuleRelease(module);
    assert_string_equal(gpu->error, "");
    gpu->recorder = cadre_draw_recorder_create(&(cadre_draw_recorder_desc){.device = gpu->device});
    assert_made(gpu->recorder);
    return gpu;
}

void bare_gpu_release(bare_gpu *gpu) {
    for (int i = 0; i < BARE_PIPELINES; i++) wgpuRenderPipelineRelease(gpu->pipelines[i]);
    wgpuQueueRelease(gpu->queue);
    wgpuDeviceRelease(gpu->device);
    cadre_draw_recorder_release(gpu->recorder);
    wgpuInstanceRelease(gpu->instance);
    free(gpu->pixels);
    free(gpu);
}

WGPUBuffer bare_gpu_buffer(bare_gpu *gpu, WGPUBufferUsage usage, const void *data, size_t size) {
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        gpu->device,
        &(WGPUBufferDescriptor){.usage = usage | WGPUBufferUsage_CopyDst, .size = size});
    if (data) wgpuQueueWriteBuffer(gpu->queue, buffer, 0, data, size);
    return buffer;
}

void bare_gpu_begin(bare_gpu *gpu, uint32_t width, uint32_t height) {
    WGPUTextureDescriptor desc = {.usage =
                                      WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                                  .dimension = WGPUTextureDimension_2D,
                                  .size = {width, height, 1},
                                  .format = WGPUTextureFormat_RGBA8Unorm,
                                  .mipLevelCount = 1,
                                  .sampleCount = 1};
    gpu->target = wgpuDeviceCreateTexture(gpu->device, &desc);
    desc.format = WGPUTextureFormat_Stencil8;
    WGPUTexture stencil_texture = wgpuDeviceCreateTexture(gpu->device, &desc);
    const WGPURenderPassColorAttachment color = {.view =
                                                     wgpuTextureCreateView(gpu->target, nullptr),
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = WGPULoadOp_Clear,
                                                 .storeOp = WGPUStoreOp_Store};
    const WGPURenderPassDepthStencilAttachment stencil = {
        .view = wgpuTextureCreateView(stencil_texture, nullptr),
        .stencilLoadOp = WGPULoadOp_Clear,
        .stencilStoreOp = WGPUStoreOp_Discard};
    gpu->encoder = wgpuDeviceCreateCommandEncoder(gpu->device, nullptr);
    const WGPURenderPassDescriptor pass = {
        .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = &stencil};
    gpu->pass = (cadre_draw_pass){wgpuCommandEncoderBeginRenderPass(gpu->encoder, &pass), width,
                                  height, nullptr};
    gpu->error[0] = '\0';
    wgpuTextureViewRelease(color.view);
    wgpuTextureViewRelease(stencil.view);
    wgpuTextureRelease(stencil_texture);
}

static void read_pixels(bare_gpu *gpu, WGPUBuffer buffer, size_t size) {
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size,
                       (WGPUBufferMapCallbackInfo){.callback = on_mapped});
    wgpuDevicePoll(gpu->device, true, nullptr);
    free(gpu->pixels);
    gpu->pixels = malloc(size);
    assert_made(gpu->pixels);
    memcpy(gpu->pixels, wgpuBufferGetConstMappedRange(buffer, 0, size), size);
}

bool bare_gpu_end(bare_gpu *gpu) {
    wgpuRenderPassEncoderEnd(gpu->pass.encoder);
    wgpuRenderPassEncoderRelease(gpu->pass.encoder);
    const uint32_t width = gpu->pass.width, height = gpu->pass.height;
    gpu->row_length = (width + 63) / 64 * 64;
    const size_t size = sizeof(uint32_t) * gpu->row_length * height;
    WGPUBuffer buffer = bare_gpu_buffer(gpu, WGPUBufferUsage_MapRead, nullptr, size);
    wgpuCommandEncoderCopyTextureToBuffer(
        gpu->encoder, &(WGPUTexelCopyTextureInfo){.texture = gpu->target},
        &(WGPUTexelCopyBufferInfo){{0, gpu->row_length * 4, height}, buffer},
        &(WGPUExtent3D){width, height, 1});
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(gpu->encoder, nullptr);
    const bool accepted = gpu->error[0] == '\0';
    if (accepted) {
        wgpuQueueSubmit(gpu->queue, 1, &commands);
        read_pixels(gpu, buffer, size);
    }
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(gpu->encoder);
    wgpuBufferRelease(buffer);
    wgpuTextureRelease(gpu->target);
    return accepted;
}

uint32_t bare_gpu_pixel(const bare_gpu *gpu, uint32_t x, uint32_t y) {
    return gpu->pixels[y * gpu->row_length + x] | BARE_BLACK;
}

uint32_t bare_gpu_count(const bare_gpu *gpu, uint32_t color) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < gpu->pass.height; y++) {
        for (uint32_t x = 0; x < gpu->pass.width; x++) count += bare_gpu_pixel(gpu, x, y) == color;
    }
    return count;
}
