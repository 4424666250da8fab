#include "render/recording.h"

#include "gpu/pipeline.h"

enum { GROUPS_PER_ROW = 32768 }; // As in dispatch.wgsl.

const char *cadre_stage_name(cadre_stage stage) {
    static const char *const names[CADRE_STAGE_COUNT] = {
        "scene", "cull", "shadows", "opaque", "occlusion", "blended", "post"};
    return (unsigned)stage < CADRE_STAGE_COUNT ? names[stage] : "unknown";
}

void cadre_recording_flush(cadre_recording *recording) {
    if (recording->compute) wgpuComputePassEncoderEnd(recording->compute);
    CADRE_WGPU_RELEASE(ComputePassEncoder, recording->compute);
}

void cadre_recording_stage(cadre_recording *recording, cadre_stage stage) {
    if (recording->timestamps && stage != recording->stage) cadre_recording_flush(recording);
    recording->stage = stage;
}

WGPUCommandEncoder cadre_recording_encoder(cadre_recording *recording) {
    cadre_recording_flush(recording);
    return cadre_gpu_encoder(recording->context);
}

cadre_status cadre_recording_upload(cadre_recording *recording, WGPUBuffer buffer, uint64_t offset,
                                    const void *data, size_t size) {
    if (size == 0) return CADRE_OK;
    cadre_recording_flush(recording);
    return cadre_gpu_upload(recording->context, buffer, offset, data, size);
}

// The first of a new pass's two timestamps, or CADRE_NONE if it is not timed.
static uint32_t take_timestamps(cadre_recording *recording) {
    if (!recording->timestamps || recording->timed_passes == CADRE_MAX_TIMED_PASSES) {
        return CADRE_NONE;
    }
    recording->pass_stages[recording->timed_passes] = (uint8_t)recording->stage;
    return 2 * recording->timed_passes++;
}

static WGPUComputePassEncoder compute_pass(cadre_recording *recording) {
    if (recording->compute) return recording->compute;
    const uint32_t query = take_timestamps(recording);
    const WGPUComputePassTimestampWrites writes = {recording->timestamps, query, query + 1};
    recording->compute = wgpuCommandEncoderBeginComputePass(
        cadre_gpu_encoder(recording->context),
        &(WGPUComputePassDescriptor){.timestampWrites = query == CADRE_NONE ? nullptr : &writes});
    return recording->compute;
}

cadre_status cadre_recording_dispatch(cadre_recording *recording, const cadre_dispatch *dispatch) {
    if (dispatch->x == 0) return CADRE_OK;
    cadre_shader_variant shader = cadre_render_shader(dispatch->file, dispatch->flags);
    shader.user = dispatch->user;
    cadre_program program;
    cadre_draw_group groups[CADRE_MAX_BIND_GROUPS];
    CADRE_TRY(cadre_gpu_compute_program(recording->context, &shader, dispatch->entry, &program));
    CADRE_TRY(cadre_gpu_groups(recording->context, program.module, dispatch->bindings,
                               dispatch->binding_count, groups));

    WGPUComputePassEncoder pass = compute_pass(recording);
    wgpuComputePassEncoderSetPipeline(pass, program.compute);
    for (uint32_t i = 0; i < program.module->group_count; i++) {
        wgpuComputePassEncoderSetBindGroup(pass, i, groups[i].group, 0, nullptr);
    }
    wgpuComputePassEncoderDispatchWorkgroups(
        pass, CADRE_MIN(dispatch->x, GROUPS_PER_ROW), CADRE_MAX(dispatch->y, 1),
        dispatch->z ? dispatch->z : cadre_divide_up(dispatch->x, GROUPS_PER_ROW));
    return CADRE_OK;
}

cadre_status cadre_recording_pass(cadre_recording *recording, const cadre_render_pass *pass) {
    WGPUCommandEncoder encoder = cadre_recording_encoder(recording);
    const WGPURenderPassColorAttachment color = {.view = pass->color,
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = pass->clear_color ? WGPULoadOp_Clear
                                                                             : WGPULoadOp_Load,
                                                 .storeOp = WGPUStoreOp_Store,
                                                 .clearValue = pass->clear_value};
    const WGPURenderPassDepthStencilAttachment depth = {
        .view = pass->depth,
        .depthLoadOp = pass->clear_depth ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .depthStoreOp = WGPUStoreOp_Store};
    const uint32_t query = take_timestamps(recording);
    const WGPURenderPassTimestampWrites writes = {recording->timestamps, query, query + 1};
    WGPURenderPassEncoder opened = wgpuCommandEncoderBeginRenderPass(
        encoder,
        &(WGPURenderPassDescriptor){.label = CADRE_WGPU_STRING(cadre_stage_name(recording->stage)),
                                    .colorAttachmentCount = pass->color ? 1 : 0,
                                    .colorAttachments = &color,
                                    .depthStencilAttachment = pass->depth ? &depth : nullptr,
                                    .timestampWrites = query == CADRE_NONE ? nullptr : &writes});
    const cadre_status status =
        cadre_gpu_record(recording->context, opened, pass->width, pass->height, pass->lists,
                         pass->list_count, &recording->stats->draw_calls);
    wgpuRenderPassEncoderEnd(opened);
    wgpuRenderPassEncoderRelease(opened);
    return status;
}

cadre_status cadre_prepare_draw(cadre_context *context, const cadre_shader_variant *shader,
                                const cadre_pipeline_desc *state, const cadre_binding *bindings,
                                size_t binding_count, cadre_draw_entry *entry) {
    cadre_program program;
    CADRE_TRY(cadre_gpu_render_program(context, shader, state, &program));
    entry->draw = (cadre_draw){.pipeline = program.render,
                               .groups = entry->groups,
                               .group_count = program.module->group_count};
    return cadre_gpu_groups(context, program.module, bindings, binding_count, entry->groups);
}
