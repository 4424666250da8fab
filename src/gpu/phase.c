#include "gpu/phase.h"

#include "gpu/frame.h"

static const char *explain(cadre_phase phase, unsigned allowed) {
    if (allowed == CADRE_PHASE_HANDED_BACK && phase != CADRE_PHASE_RELEASED)
        return "no encoder is with the program; call cadre_frame_hand_back() first";
    switch (phase) {
    case CADRE_PHASE_IDLE: return "no frame is open; call cadre_context_begin_frame() first";
    case CADRE_PHASE_HANDED_BACK:
        return "the encoder has been handed back; call cadre_context_settle_frame() first";
    case CADRE_PHASE_RAW: return "a raw frame is open; call cadre_context_end_frame() first";
    case CADRE_PHASE_FRAME:
        if (allowed & CADRE_PHASE_PASS)
            return "no pass is open; call cadre_frame_begin_pass() first";
        return "a frame from cadre_context_next_frame() is open; call cadre_frame_present() first";
    case CADRE_PHASE_PASS:
        if (allowed & CADRE_PHASE_FRAME) return "a pass is open; call cadre_frame_end_pass() first";
        return "a pass is open; call cadre_frame_end_pass() and cadre_frame_present() first";
    default: return "the context has been released; make another with cadre_context_create()";
    }
}

cadre_status cadre_phase_check(const cadre_context *context, unsigned allowed, const char *caller) {
    if (!context) return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: context is NULL", caller);
    if (context->callback_depth) {
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                          "%s: called from inside a callback; return from the callback first",
                          caller);
    }
    if (context->phase & allowed) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER, "%s: %s", caller, explain(context->phase, allowed));
}

cadre_status cadre_phase_check_frame(cadre_frame frame, unsigned allowed, const char *caller) {
    const cadre_context *context = frame.context;
    if (!context) {
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                          "%s: the frame is empty; call cadre_context_next_frame() until it "
                          "returns CADRE_OK",
                          caller);
    }
    const bool is_open = context->phase & (CADRE_PHASE_FRAME | CADRE_PHASE_PASS);
    if (!is_open || frame.number != context->frame_number) {
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                          "%s: frame %llu has ended; call cadre_context_next_frame() for a new one",
                          caller, (unsigned long long)frame.number);
    }
    return cadre_phase_check(context, allowed, caller);
}

cadre_status cadre_frame_check(cadre_frame frame, const cadre_context *context,
                               const char *caller) {
    if (frame.context && frame.context != context) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: the frame belongs to another context",
                          caller);
    }
    return cadre_phase_check_frame(frame, CADRE_PHASE_FRAME, caller);
}

bool cadre_context_frame_is_open(const cadre_context *context) {
    return context->phase & CADRE_PHASES_OPEN;
}
