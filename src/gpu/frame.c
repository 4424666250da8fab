// The cycle of a frame. The raw and the manual flow are two doors to the same two steps.
#include "gpu/frame.h"

#include "gpu/embedded.h"
#include "gpu/errors.h"
#include "gpu/pass.h"
#include "gpu/recording.h"
#include "gpu/requests.h"
#include "gpu/screen.h"
#include "gpu/staging.h"

cadre_status cadre_frame_prepare(cadre_context *context, const char *caller) {
    cadre_errors_flush(context);
    cadre_pacing_begin_frame(context);
    cadre_requests_answer(context, CADRE_LINE_INTERNAL);
    cadre_requests_trim(context);
    cadre_staging_trim(context);
    return cadre_errors_probe_device(context, caller);
}

cadre_status cadre_frame_skip(cadre_context *context) {
    cadre_pacing_submit(context, nullptr); // Writes to the queue pile up until a submission.
    context->stats.skipped_frames++;
    return CADRE_SKIPPED;
}

static cadre_status begin_frame(cadre_context *context, cadre_phase phase, const char *caller) {
    if (context->is_embedded) {
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                          "%s: the context is embedded; call cadre_context_join_frame() instead",
                          caller);
    }
    CADRE_TRY(cadre_frame_prepare(context, caller));
    const cadre_status status = cadre_screen_acquire(context, phase == CADRE_PHASE_RAW);
    if (status == CADRE_SKIPPED) return cadre_frame_skip(context);
    if (status != CADRE_OK) return status;
    context->frame_number++;
    context->phase = phase;
    return CADRE_OK;
}

static cadre_status submit_with_screen_covered(cadre_context *context) {
    for (cadre_target *target = context->screen; target; target = target->next_presented)
        cadre_pass_cover(target);
    return cadre_recording_submit(context);
}

void cadre_frame_close(cadre_context *context) {
    cadre_screen_present(context);
    cadre_pacing_end_frame(context);
    context->phase = CADRE_PHASE_IDLE;
    context->stats.frames++;
}

// Ends the frame whatever `status` it has come to, since a window's texture that is not presented
// never comes back. If the commands that drew it were refused, it shows black.
static cadre_status end_frame(cadre_context *context, cadre_status status) {
    if (status == CADRE_OK) status = cadre_gpu_start_presented_read(context);
    if (context->is_embedded) cadre_embedded_unlock(context); // Finishing finds any fault again.
    const cadre_status submitted = submit_with_screen_covered(context);
    if (submitted != CADRE_OK && !context->device_lost) submit_with_screen_covered(context);
    cadre_frame_close(context);
    return submitted != CADRE_OK ? submitted : status;
}

cadre_status cadre_context_begin_frame(cadre_context *context, WGPUTexture *texture) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_IDLE, __func__));
    CADRE_REQUIRE(texture);
    const cadre_status status = begin_frame(context, CADRE_PHASE_RAW, __func__);
    if (status == CADRE_SKIPPED) *texture = nullptr;
    if (status == CADRE_OK) *texture = cadre_gpu_screen(context)->color.texture;
    return status;
}

cadre_status cadre_context_end_frame(cadre_context *context, WGPUCommandEncoder encoder) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_RAW, __func__));
    if (!encoder) {
        cadre_pass_touch_screen(context); // The user may have submitted commands already.
        return end_frame(context, CADRE_OK);
    }
    const cadre_status status =
        cadre_pacing_run(context, encoder, "WebGPU refused the frame's commands");
    if (status == CADRE_OK) cadre_gpu_screen(context)->drawn_in_frame = context->frame_number;
    return end_frame(context, status);
}

cadre_status cadre_context_next_frame(cadre_context *context, cadre_frame *frame) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_IDLE, __func__));
    CADRE_REQUIRE(frame);
    const cadre_status status = begin_frame(context, CADRE_PHASE_FRAME, __func__);
    const cadre_target *screen = cadre_gpu_screen(context);
    if (status == CADRE_SKIPPED) *frame = (cadre_frame){};
    if (status == CADRE_OK)
        *frame = (cadre_frame){context, context->frame_number, screen->width, screen->height};
    return status;
}

cadre_status cadre_frame_submit(cadre_frame frame) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_FRAME, __func__));
    return frame.context->is_embedded ? CADRE_OK : cadre_recording_submit(frame.context);
}

cadre_status cadre_frame_present(cadre_frame frame) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_FRAME, __func__));
    return end_frame(frame.context, cadre_gpu_run_deferred(frame.context));
}

WGPUCommandEncoder cadre_frame_encoder(cadre_frame frame) {
    if (cadre_phase_check_frame(frame, CADRE_PHASE_FRAME, __func__) != CADRE_OK) return nullptr;
    if (cadre_gpu_run_deferred(frame.context) != CADRE_OK) return nullptr;
    return cadre_gpu_encoder(frame.context);
}

WGPUTextureView cadre_frame_texture_view(cadre_frame frame) {
    const unsigned phases = CADRE_PHASE_FRAME | CADRE_PHASE_PASS;
    if (cadre_phase_check_frame(frame, phases, __func__) != CADRE_OK) return nullptr;
    cadre_target *screen = cadre_gpu_screen(frame.context);
    screen->drawn_in_frame = frame.number; // What is drawn through it must not be cleared away.
    return screen->view;
}

// A copy that WebGPU refuses would take the rest of the frame with it.
static cadre_status check_upload(WGPUBuffer buffer, uint64_t offset, size_t size) {
    if (!(wgpuBufferGetUsage(buffer) & WGPUBufferUsage_CopyDst)) {
        return CADRE_FAIL(
            CADRE_ERROR_INVALID_ARGUMENT,
            "cadre_frame_upload: the buffer was made without WGPUBufferUsage_CopyDst");
    }
    const uint64_t capacity = wgpuBufferGetSize(buffer);
    if (offset > capacity || size > capacity - offset) {
        return CADRE_FAIL(
            CADRE_ERROR_INVALID_ARGUMENT,
            "cadre_frame_upload: %zu bytes at offset %llu pass the end of a buffer of "
            "%llu bytes",
            size, (unsigned long long)offset, (unsigned long long)capacity);
    }
    if (offset % 4 != 0 || size % 4 != 0) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "cadre_frame_upload: offset %llu and size %zu must be multiples of 4",
                          (unsigned long long)offset, size);
    }
    return CADRE_OK;
}

cadre_status cadre_frame_upload(cadre_frame frame, WGPUBuffer buffer, uint64_t offset,
                                const void *data, size_t size) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_FRAME, __func__));
    CADRE_REQUIRE(buffer);
    if (size) CADRE_REQUIRE(data);
    CADRE_TRY(check_upload(buffer, offset, size));
    return cadre_gpu_upload(frame.context, buffer, offset, data, size);
}
