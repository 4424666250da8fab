// Submitting to the queue, and keeping the CPU from running too far ahead of it.
#ifndef CADRE_GPU_PACING_H
#define CADRE_GPU_PACING_H

#include <cadre/context.h>

#include <wgpu.h>

enum { CADRE_MAX_FRAMES_IN_FLIGHT = 3 };

// A submission index of 0 means none.
typedef struct cadre_pacing {
    uint32_t frames_in_flight;
    WGPUSubmissionIndex frame_ends[CADRE_MAX_FRAMES_IN_FLIGHT]; // By frame number, in a ring.
    WGPUSubmissionIndex latest;
    WGPUSubmissionIndex checkpoint;
    uint32_t since_checkpoint;
    uint64_t foreign_submissions; // The program's own, up to `latest`.
} cadre_pacing;

// Finishes `encoder`. If WebGPU refuses it, returns NULL with the error set after "<what>: ".
WGPUCommandBuffer cadre_pacing_finish(cadre_context *context, WGPUCommandEncoder encoder,
                                      const char *what);

// Submits and releases `commands`. NULL only flushes the writes to the queue.
void cadre_pacing_submit(cadre_context *context, WGPUCommandBuffer commands);

// Finishes and submits an encoder that stays the caller's.
cadre_status cadre_pacing_run(cadre_context *context, WGPUCommandEncoder encoder, const char *what);

void cadre_pacing_wait_for(cadre_context *context, WGPUSubmissionIndex submission);

// Waits until there is room in flight for the next frame.
void cadre_pacing_begin_frame(cadre_context *context);
void cadre_pacing_end_frame(cadre_context *context);

#endif
