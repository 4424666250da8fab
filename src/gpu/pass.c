#include "gpu/pass.h"

#include "base/values.h"
#include "gpu/recording.h"

static WGPURenderPassDepthStencilAttachment attach_depth(cadre_target *target) {
    const cadre_context *context = target->context;
    const bool is_cleared = target->depth_cleared_in_frame == context->frame_number &&
                            target->encoders_lost == context->encoders_lost;
    target->depth_cleared_in_frame = context->frame_number;
    target->encoders_lost = context->encoders_lost;

    WGPURenderPassDepthStencilAttachment attachment = {
        .view = target->depth.view,
        .depthLoadOp = is_cleared ? WGPULoadOp_Load : WGPULoadOp_Clear,
        .depthStoreOp = WGPUStoreOp_Store,
        .depthClearValue = 0}; // Depth is reversed, so this is infinitely far.
    if (target->depth_format != WGPUTextureFormat_Depth32Float) {
        attachment.stencilLoadOp = attachment.depthLoadOp;
        attachment.stencilStoreOp = WGPUStoreOp_Store;
    }
    return attachment;
}

// `desc` names its target, which has a depth buffer if `desc` asks for one.
static WGPURenderPassEncoder open_pass(cadre_context *context, const cadre_pass_desc *desc) {
    cadre_target *target = desc->target;
    const bool is_screen = target == cadre_gpu_screen(context);
    const bool is_blank = cadre_target_is_blank(target);
    target->drawn_in_frame = context->frame_number;

    const cadre_color clear = desc->clear ? desc->clear_color : (cadre_color){0, 0, 0, 1};
    const WGPURenderPassColorAttachment color = {
        .view = target->view ? target->view : target->stand_in.view,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = desc->clear || is_blank ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {clear.r, clear.g, clear.b, clear.a}};
    WGPURenderPassDepthStencilAttachment depth;
    if (desc->depth) depth = attach_depth(target);
    const WGPURenderPassDescriptor descriptor = {
        .label = CADRE_WGPU_STRING(is_screen ? "pass on the screen" : "pass on a target"),
        .colorAttachmentCount = 1,
        .colorAttachments = &color,
        .depthStencilAttachment = desc->depth ? &depth : nullptr};
    return wgpuCommandEncoderBeginRenderPass(cadre_gpu_encoder(context), &descriptor);
}

static void close_pass(WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

void cadre_pass_cover(cadre_target *target) {
    if (target->view && cadre_target_is_blank(target))
        close_pass(open_pass(target->context, &(cadre_pass_desc){.target = target}));
}

void cadre_pass_touch_screen(cadre_context *context) {
    cadre_target *screen = cadre_gpu_screen(context);
    screen->drawn_in_frame = context->frame_number;
    close_pass(open_pass(context, &(cadre_pass_desc){.target = screen}));
}

static cadre_status ensure_depth(cadre_target *target) {
    const cadre_gpu_texture_desc desc = {.label = "the depth buffer",
                                         .format = target->depth_format,
                                         .usage = WGPUTextureUsage_RenderAttachment,
                                         .width = CADRE_MAX(target->width, 1),
                                         .height = CADRE_MAX(target->height, 1)};
    return cadre_gpu_texture_ensure(target->context, &target->depth, &desc);
}

cadre_status cadre_frame_begin_pass(cadre_frame frame, const cadre_pass_desc *desc,
                                    WGPURenderPassEncoder *pass) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_FRAME, __func__));
    cadre_context *context = frame.context;
    cadre_pass_desc wanted = desc ? *desc : (cadre_pass_desc){};
    CADRE_TRY(cadre_target_resolve(context, &wanted.target, __func__));
    if (wanted.clear && !CADRE_IS_FINITE(wanted.clear_color)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: clear_color holds NaN or infinity",
                          __func__);
    }
    if (wanted.depth) CADRE_TRY(ensure_depth(wanted.target));
    CADRE_TRY(cadre_gpu_run_deferred(context));

    struct cadre_recording *recording = context->recording;
    recording->pass = open_pass(context, &wanted);
    recording->pass_width = CADRE_MAX(wanted.target->width, 1);
    recording->pass_height = CADRE_MAX(wanted.target->height, 1);
    context->phase = CADRE_PHASE_PASS;
    if (pass) *pass = recording->pass;
    return CADRE_OK;
}

cadre_status cadre_frame_record(cadre_frame frame, const cadre_draw_list *const *lists,
                                size_t count) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_PASS, __func__));
    const struct cadre_recording *recording = frame.context->recording;
    return cadre_gpu_record(frame.context, recording->pass, recording->pass_width,
                            recording->pass_height, lists, count, nullptr);
}

cadre_status cadre_frame_end_pass(cadre_frame frame) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_PASS, __func__));
    close_pass(frame.context->recording->pass);
    frame.context->recording->pass = nullptr;
    frame.context->phase = CADRE_PHASE_FRAME;
    return CADRE_OK;
}
