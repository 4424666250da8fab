// The state machine that keeps the calls of a frame in order.
#ifndef CADRE_GPU_PHASE_H
#define CADRE_GPU_PHASE_H

#include <cadre/context.h>

// Bits, so that a call can name all the phases that it is allowed in.
typedef enum cadre_phase {
    CADRE_PHASE_IDLE = 1 << 0,     // Between frames.
    CADRE_PHASE_RAW = 1 << 1,      // From cadre_context_begin_frame() to cadre_context_end_frame().
    CADRE_PHASE_FRAME = 1 << 2,    // From cadre_context_next_frame() to cadre_frame_present().
    CADRE_PHASE_PASS = 1 << 3,     // From cadre_frame_begin_pass() to cadre_frame_end_pass().
    CADRE_PHASE_RELEASED = 1 << 4, // Released, and kept alive by objects made from it.
    CADRE_PHASE_HANDED_BACK = 1 << 5, // From cadre_frame_hand_back() until it is settled.
    CADRE_PHASES_OPEN =
        CADRE_PHASE_RAW | CADRE_PHASE_FRAME | CADRE_PHASE_PASS | CADRE_PHASE_HANDED_BACK,
    CADRE_PHASES_LIVE = CADRE_PHASE_IDLE | CADRE_PHASES_OPEN,
} cadre_phase;

// Fails, naming `caller` and the call that is missing, unless the context is in one of the
// `allowed` phases and outside any callback.
cadre_status cadre_phase_check(const cadre_context *context, unsigned allowed, const char *caller);

// The same for the context of `frame`, which must also be its open frame.
cadre_status cadre_phase_check_frame(cadre_frame frame, unsigned allowed, const char *caller);

#endif
