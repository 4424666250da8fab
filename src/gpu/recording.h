// The frame's encoder, from its first command to its submission.
#ifndef CADRE_GPU_RECORDING_H
#define CADRE_GPU_RECORDING_H

#include "gpu/frame.h"

struct cadre_recording {
    WGPUCommandEncoder encoder;
    cadre_deferred_fn *deferred;
    void *deferred_user;
    cadre_draw_recorder *recorder;
    char list_labels[512]; // Of the draw lists in the encoder, quoted, for when it is refused.

    uint64_t foreign_submissions; // The pacing's count when the encoder was handed back.

    WGPURenderPassEncoder pass; // The one that the user opened.
    uint32_t pass_width, pass_height;
};

struct cadre_recording *cadre_recording_create(const cadre_context *context);
void cadre_recording_release(struct cadre_recording *recording);

// Submits the encoder, if there is one. If WebGPU refuses it, it is dropped.
cadre_status cadre_recording_submit(cadre_context *context);

// Moves on from the encoder, which has been submitted by now or never will be.
void cadre_recording_close(cadre_context *context, bool submitted);

// Lets go of the encoder unsubmitted, with its open pass and the deferred work.
void cadre_recording_drop(cadre_context *context);

#endif
