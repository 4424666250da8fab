#include "gpu/pacing.h"

#include "gpu/context.h"

// Each unfinished submission holds driver memory. Waiting once per batch for the batch before it
// bounds that memory, however many a frame makes, and still leaves the GPU a batch to work on.
enum { SUBMISSION_BATCH = 32 };

WGPUCommandBuffer cadre_pacing_finish(cadre_context *context, WGPUCommandEncoder encoder,
                                      const char *what) {
    cadre_gpu_check_begin(context);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
    if (cadre_gpu_check_end(context, what) != CADRE_OK) CADRE_WGPU_RELEASE(CommandBuffer, commands);
    return commands;
}

void cadre_pacing_wait_for(cadre_context *context, WGPUSubmissionIndex submission) {
    if (submission && !context->device_lost) wgpuDevicePoll(context->device, true, &submission);
}

void cadre_pacing_submit(cadre_context *context, WGPUCommandBuffer commands) {
    cadre_pacing *pacing = &context->pacing;
    const WGPUSubmissionIndex before = pacing->latest;
    pacing->latest = wgpuQueueSubmitForIndex(context->queue, commands != nullptr, &commands);
    pacing->foreign_submissions += pacing->latest - before - 1;
    context->stats.submissions += commands != nullptr;
    CADRE_WGPU_RELEASE(CommandBuffer, commands);

    if (++pacing->since_checkpoint < SUBMISSION_BATCH) return;
    cadre_pacing_wait_for(context, pacing->checkpoint);
    pacing->checkpoint = pacing->latest;
    pacing->since_checkpoint = 0;
}

cadre_status cadre_pacing_run(cadre_context *context, WGPUCommandEncoder encoder,
                              const char *what) {
    WGPUCommandBuffer commands = cadre_pacing_finish(context, encoder, what);
    if (!commands) return cadre_failure();
    cadre_pacing_submit(context, commands);
    return CADRE_OK;
}

cadre_status cadre_gpu_submit(cadre_context *context, WGPUCommandEncoder encoder) {
    const cadre_status status = cadre_pacing_run(context, encoder, "WebGPU refused the commands");
    wgpuCommandEncoderRelease(encoder);
    return status;
}

void cadre_pacing_begin_frame(cadre_context *context) {
    const cadre_pacing *pacing = &context->pacing;
    const uint64_t slot = (context->frame_number + 1) % pacing->frames_in_flight;
    cadre_pacing_wait_for(context, pacing->frame_ends[slot]);
}

void cadre_pacing_end_frame(cadre_context *context) {
    cadre_pacing *pacing = &context->pacing;
    pacing->frame_ends[context->frame_number % pacing->frames_in_flight] = pacing->latest;
}
