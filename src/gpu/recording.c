#include "gpu/recording.h"

#include "gpu/requests.h"
#include "gpu/staging.h"

#include <string.h>

struct cadre_recording *cadre_recording_create(const cadre_context *context) {
    struct cadre_recording *recording = cadre_alloc(1, sizeof *recording);
    if (!recording) return nullptr;
    recording->recorder =
        cadre_draw_recorder_create(&(cadre_draw_recorder_desc){.device = context->device});
    if (recording->recorder) return recording;
    free(recording);
    return nullptr;
}

void cadre_recording_release(struct cadre_recording *recording) {
    if (recording) cadre_draw_recorder_release(recording->recorder);
    free(recording);
}

WGPUCommandEncoder cadre_gpu_encoder(cadre_context *context) {
    struct cadre_recording *recording = context->recording;
    if (!recording->encoder)
        recording->encoder = wgpuDeviceCreateCommandEncoder(context->device, nullptr);
    return recording->encoder;
}

void cadre_recording_close(cadre_context *context, bool submitted) {
    struct cadre_recording *recording = context->recording;
    cadre_requests_start(context, submitted);
    CADRE_WGPU_RELEASE(CommandEncoder, recording->encoder);
    cadre_draw_recorder_recycle(recording->recorder);
    recording->list_labels[0] = '\0';
    context->encoders_closed++;

    context->encoders_lost += !submitted;
    if (submitted) cadre_staging_remap(context);
    if (!submitted) cadre_staging_rewind(context);
    for (cadre_target *target = context->screen; target; target = target->next_presented) {
        if (submitted) target->submitted_in_frame = target->drawn_in_frame;
        target->drawn_in_frame = target->submitted_in_frame;
    }
}

cadre_status cadre_recording_submit(cadre_context *context) {
    const struct cadre_recording *recording = context->recording;
    if (!recording->encoder) return CADRE_OK;
    WGPUCommandBuffer commands =
        cadre_pacing_finish(context, recording->encoder, "WebGPU refused the frame's commands");
    if (!commands) {
        // wgpu names the kind of command alone, so these are the only lead to the draw at fault.
        if (recording->list_labels[0] && !context->device_lost)
            cadre_error_prefix("with the draw lists %s", recording->list_labels);
        cadre_recording_close(context, false);
        return cadre_failure();
    }
    cadre_staging_unmap(context);
    cadre_pacing_submit(context, commands);
    cadre_recording_close(context, true);
    return CADRE_OK;
}

void cadre_recording_drop(cadre_context *context) {
    struct cadre_recording *recording = context->recording;
    recording->deferred = nullptr;
    CADRE_WGPU_RELEASE(RenderPassEncoder, recording->pass);
    if (recording->encoder) cadre_recording_close(context, false);
}

cadre_status cadre_gpu_run_deferred(cadre_context *context) {
    struct cadre_recording *recording = context->recording;
    cadre_deferred_fn *work = recording->deferred;
    recording->deferred = nullptr;
    return work ? work(recording->deferred_user) : CADRE_OK;
}

cadre_status cadre_gpu_defer(cadre_context *context, cadre_deferred_fn *work, void *user) {
    struct cadre_recording *recording = context->recording;
    if (recording->deferred == work && recording->deferred_user == user) return CADRE_OK;
    CADRE_TRY(cadre_gpu_run_deferred(context));
    recording->deferred = work;
    recording->deferred_user = user;
    return CADRE_OK;
}

cadre_status cadre_gpu_upload(cadre_context *context, WGPUBuffer buffer, uint64_t offset,
                              const void *data, size_t size) {
    if (!size) return CADRE_OK;
    cadre_staged staged;
    CADRE_TRY(cadre_gpu_stage(context, size, &staged));
    cadre_workers_copy(context->workers, staged.data, data, size);
    wgpuCommandEncoderCopyBufferToBuffer(cadre_gpu_encoder(context), staged.buffer, staged.offset,
                                         buffer, offset, size);
    return CADRE_OK;
}

static void note_list(struct cadre_recording *recording, const cadre_draw_list *list) {
    char quoted[64] = ", \"";
    size_t length = strlen(quoted);
    const char *label = cadre_draw_list_label(list);
    const size_t label_length = strnlen(label, sizeof quoted - length - 2);
    memcpy(quoted + length, label, label_length);
    length += label_length;
    quoted[length++] = '"';

    char *labels = recording->list_labels;
    const size_t used = strlen(labels);
    if (used + length >= sizeof recording->list_labels || strstr(labels, quoted + 2)) return;
    const size_t skipped = used ? 0 : 2; // The first needs no comma.
    memcpy(labels + used, quoted + skipped, length - skipped + 1);
}

cadre_status cadre_gpu_record(cadre_context *context, WGPURenderPassEncoder pass, uint32_t width,
                              uint32_t height, const cadre_draw_list *const *lists, size_t count,
                              uint32_t *draw_calls) {
    struct cadre_recording *recording = context->recording;
    const cadre_draw_pass into = {.encoder = pass, .width = width, .height = height};
    cadre_draw_stats stats = {};
    CADRE_TRY(cadre_draw_record_composited(recording->recorder, &into, lists, count, &stats));
    if (draw_calls) *draw_calls += stats.draw_calls;
    for (size_t i = 0; i < count; i++)
        if (cadre_draw_list_count(lists[i])) note_list(recording, lists[i]);
    return CADRE_OK;
}
