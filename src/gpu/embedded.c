// The program's device may have no error callback, and then any error that escapes a check aborts.
// So does submitting commands whose staging buffers are mapped, which they are until the encoder is
// handed back and again once the frame is settled.
#include "gpu/embedded.h"

#include "gpu/errors.h"
#include "gpu/recording.h"
#include "gpu/staging.h"

cadre_context *cadre_context_embed(WGPUDevice device, WGPUTextureFormat format,
                                   const cadre_context_desc *desc) {
    CADRE_REQUIRE_OR_NULL(device);
    if (format != WGPUTextureFormat_RGBA8UnormSrgb && format != WGPUTextureFormat_BGRA8UnormSrgb &&
        format != WGPUTextureFormat_RGBA16Float) {
        cadre_error_set(CADRE_ERROR_UNSUPPORTED,
                        "%s: format %u is not RGBA8UnormSrgb, BGRA8UnormSrgb or RGBA16Float; give "
                        "a Unorm texture an sRGB view through its viewFormats",
                        __func__, (unsigned)format);
        return nullptr;
    }
    if (desc && (desc->surface || desc->width || desc->height)) {
        cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT,
                        "%s: each frame brings its own view; leave surface, width and height 0",
                        __func__);
        return nullptr;
    }
    cadre_context *context =
        cadre_context_open(desc ? desc : &(cadre_context_desc){}, nullptr, device);
    if (!context) return nullptr;
    context->screen->format = format;
    context->screen->readable = false;
    return context;
}

// WebGPU refuses to finish an encoder with a debug group open, which turns a forgotten hand-back
// from an abort into an error. An encoder that is finished already refuses the group at once.
static cadre_status lock(cadre_context *context, WGPUCommandEncoder encoder) {
    cadre_gpu_check_begin(context);
    wgpuCommandEncoderPushDebugGroup(encoder, CADRE_WGPU_STRING("Cadre"));
    return cadre_gpu_check_end(context, "cadre_context_join_frame: the encoder is not open");
}

cadre_status cadre_embedded_unlock(cadre_context *context) {
    cadre_gpu_check_begin(context);
    wgpuCommandEncoderPopDebugGroup(context->recording->encoder);
    return cadre_gpu_check_end(context, "the encoder was finished before cadre_frame_hand_back()");
}

static cadre_status check_host(const cadre_context *context, const cadre_host_frame *host) {
    const char *caller = "cadre_context_join_frame";
    if (!context->is_embedded) {
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                          "%s: the context is not from cadre_context_embed(); call "
                          "cadre_context_next_frame() instead",
                          caller);
    }
    if (CADRE_MAX(host->width, host->height) > context->limits.maxTextureDimension2D) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%s: %ux%u is over the device's limit of %u a side",
                          caller, host->width, host->height, context->limits.maxTextureDimension2D);
    }
    if (!host->width || !host->height || (host->encoder && host->view)) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: the %s is NULL", caller,
                      host->encoder ? "view" : "encoder");
}

cadre_status cadre_context_join_frame(cadre_context *context, const cadre_host_frame *host,
                                      cadre_frame *frame) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_IDLE, __func__));
    CADRE_REQUIRE(host);
    CADRE_REQUIRE(frame);
    CADRE_TRY(check_host(context, host));
    CADRE_TRY(cadre_frame_prepare(context, __func__));
    if (!host->width || !host->height) {
        *frame = (cadre_frame){};
        return cadre_frame_skip(context);
    }
    CADRE_TRY(lock(context, host->encoder));
    wgpuCommandEncoderAddRef(host->encoder);
    wgpuTextureViewAddRef(host->view);
    context->recording->encoder = host->encoder;
    context->phase = CADRE_PHASE_FRAME;
    cadre_target *screen = context->screen;
    cadre_target_take_size(screen, host->width, host->height);
    screen->view = host->view;
    screen->drawn_in_frame = ++context->frame_number;
    *frame = (cadre_frame){context, context->frame_number, host->width, host->height};
    return CADRE_OK;
}

static cadre_status hand_back(cadre_context *context) {
    const cadre_status status = cadre_embedded_unlock(context);
    context->phase = CADRE_PHASE_HANDED_BACK;
    CADRE_TRY(cadre_errors_probe_device(context, "cadre_frame_hand_back"));
    cadre_staging_unmap(context);
    return status;
}

cadre_status cadre_frame_hand_back(cadre_frame frame) {
    CADRE_TRY(cadre_phase_check_frame(frame, CADRE_PHASE_FRAME, __func__));
    cadre_context *context = frame.context;
    if (!context->is_embedded) {
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                          "%s: the frame is not from cadre_context_join_frame(); call "
                          "cadre_frame_present() instead",
                          __func__);
    }
    const cadre_status developed = cadre_gpu_run_deferred(context);
    CADRE_TRY(hand_back(context));
    cadre_pacing_submit(context, nullptr);
    context->recording->foreign_submissions = context->pacing.foreign_submissions;
    return developed;
}

void cadre_embedded_abandon(cadre_context *context) {
    struct cadre_recording *recording = context->recording;
    if (recording->pass) wgpuRenderPassEncoderEnd(recording->pass);
    if (context->phase & (CADRE_PHASE_FRAME | CADRE_PHASE_PASS)) hand_back(context);
    cadre_staging_abandon(context);
}

cadre_status cadre_context_settle_frame(cadre_context *context, bool submitted) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_HANDED_BACK, __func__));
    const cadre_status status = cadre_errors_probe_device(context, __func__);
    submitted = submitted && status == CADRE_OK;
    if (submitted) {
        // Submissions are numbered, so an empty one tells whether any came since the hand-back.
        cadre_pacing_submit(context, nullptr);
        if (context->pacing.foreign_submissions == context->recording->foreign_submissions) {
            return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                              "%s: nothing has been submitted since cadre_frame_hand_back(); call "
                              "wgpuQueueSubmit() first, or pass false",
                              __func__);
        }
    } else {
        cadre_staging_abandon(context);
    }
    cadre_recording_close(context, submitted);
    cadre_frame_close(context);
    return status;
}
