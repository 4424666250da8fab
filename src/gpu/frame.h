// What the layers that record into a frame need of it.
#ifndef CADRE_GPU_FRAME_H
#define CADRE_GPU_FRAME_H

#include "gpu/target.h"

// Checks that `frame` is the open frame of `context` and has no pass open. `caller` names the
// public function in the message.
cadre_status cadre_frame_check(cadre_frame frame, const cadre_context *context, const char *caller);

// Reads the screen as cadre_frame_read() does, just before the next present of either flow.
void cadre_gpu_read_presented(cadre_context *context, cadre_pixels_fn *receive, void *user);

// The steps that every flow shares, for this layer alone. Skipping returns CADRE_SKIPPED.
cadre_status cadre_frame_prepare(cadre_context *context, const char *caller);
cadre_status cadre_frame_skip(cadre_context *context);
void cadre_frame_close(cadre_context *context);

// The rest need an open frame.

// The encoder of the next submission, made on first use. Does not run deferred work.
WGPUCommandEncoder cadre_gpu_encoder(cadre_context *context);

cadre_target *cadre_gpu_screen(cadre_context *context);

// Records into a pass that the caller opened on cadre_gpu_encoder(), through the context's
// recorder, and adds the draw calls made to `*draw_calls` unless that is NULL.
cadre_status cadre_gpu_record(cadre_context *context, WGPURenderPassEncoder pass, uint32_t width,
                              uint32_t height, const cadre_draw_list *const *lists, size_t count,
                              uint32_t *draw_calls);

// Work that has to be recorded before anyone else looks at the frame's targets: it runs once, ahead
// of the next cadre_frame_encoder(), begin_pass, read, on_done, present or target release, though
// not of a submit. Setting other work runs the earlier first; setting the same again changes
// nothing.
typedef cadre_status cadre_deferred_fn(void *user);
cadre_status cadre_gpu_defer(cadre_context *context, cadre_deferred_fn *work, void *user);

// Runs the deferred work now, if there is any. It does nothing outside a frame.
cadre_status cadre_gpu_run_deferred(cadre_context *context);

// Mapped memory of the staging ring, to be filled before the encoder is submitted and copied from
// `buffer` at `offset` by a command of that encoder.
typedef struct cadre_staged {
    void *data;
    WGPUBuffer buffer;
    uint64_t offset;
} cadre_staged;

cadre_status cadre_gpu_stage(cadre_context *context, size_t size, cadre_staged *staged);

// Stages `size` bytes, a multiple of 4, and records their copy. No pass may be open.
cadre_status cadre_gpu_upload(cadre_context *context, WGPUBuffer buffer, uint64_t offset,
                              const void *data, size_t size);

// `data` lives for the call only, and is NULL if the work was lost.
typedef void cadre_bytes_fn(const void *data, size_t size, void *user);

// Copies part of a buffer as it is at this point of the frame, and hands it to `receive` exactly
// once: from a later poll, or from a later cadre_context_next_frame() so that programs that never
// poll collect nothing, and at the latest when the context is released. Allocates nothing once
// warm.
cadre_status cadre_gpu_read_buffer(cadre_context *context, WGPUBuffer buffer, uint64_t offset,
                                   size_t size, cadre_bytes_fn *receive, void *user);

// Drops the pending buffer reads that were given `user`, which is about to be freed. It needs no
// open frame.
void cadre_gpu_cancel_reads(cadre_context *context, const void *user);

#endif
