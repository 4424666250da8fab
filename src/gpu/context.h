// The device and what hangs off it.
#ifndef CADRE_GPU_CONTEXT_H
#define CADRE_GPU_CONTEXT_H

#include "base/attachment.h"
#include "base/memory.h"
#include "base/workers.h"
#include "gpu/pacing.h"
#include "gpu/phase.h"

#include <cadre/wgpu.h>

#include <wgpu.h>

#define CADRE_WGPU_STRING(text) ((WGPUStringView){(text), WGPU_STRLEN})

// Lets go of a handle that may be NULL: CADRE_WGPU_RELEASE(Buffer, self->buffer).
#define CADRE_WGPU_RELEASE(Type, handle)                                                           \
    do {                                                                                           \
        if (handle) wgpu##Type##Release(handle);                                                   \
        (handle) = nullptr;                                                                        \
    } while (0)

// Released from last to first, before the device. None may hold a reference to the context.
typedef enum cadre_context_slot {
    CADRE_SLOT_PIPELINES,
    CADRE_SLOT_ASSETS,
    CADRE_SLOT_RENDER,
    CADRE_SLOT_COUNT,
} cadre_context_slot;

struct cadre_context {
    WGPUDevice device;
    WGPUQueue queue;
    WGPULimits limits; // The adapter's own, which the device was given.
    cadre_adapter_info adapter;
    cadre_context_stats stats;
    cadre_workers *workers;
    cadre_attachment slots[CADRE_SLOT_COUNT];

    // Counts the encoders of frames that were closed, whether submitted or dropped. A queue write
    // lands before every command of the open encoder, so space that its commands may use can be
    // written again only once this has moved on, or while no frame is open.
    uint64_t encoders_closed;
    // Counts those that were dropped. Whoever uploads through a frame compares this with the value
    // that it saw last, and uploads again if it differs.
    uint64_t encoders_lost;

    // The rest is for this layer alone.
    WGPUInstance instance;
    WGPUAdapter wgpu_adapter;
    size_t references;
    cadre_phase phase;
    uint64_t frame_number;   // Of the open frame, or else of the last one.
    uint32_t callback_depth; // Above 0 while a callback of the user's runs.
    bool device_lost;        // Once set, nothing is submitted or acquired: either would abort.

    struct {
        cadre_pixels_fn *receive;
        void *user;
    } presented_read;

    cadre_pacing pacing;
    struct cadre_errors *errors;
    cadre_target *screen; // The first of the targets that are presented.
    const struct cadre_surface_calls *surface_calls;
    bool no_vsync;
    bool is_embedded; // The device is the program's, and there is no instance or adapter.
    uint64_t gpu_budget_bytes;
    struct cadre_staging *staging;
    struct cadre_requests *requests;
    struct cadre_recording *recording;
};

// Makes a context of either kind: `device` is the program's, or NULL to open one.
cadre_context *cadre_context_open(const cadre_context_desc *desc,
                                  const struct cadre_surface_calls *calls, WGPUDevice device);

// Objects made from a context keep it alive, so that they can be released in any order.
void cadre_context_retain(cadre_context *context);
void cadre_context_drop(cadre_context *context);

bool cadre_context_frame_is_open(const cadre_context *context);

void cadre_context_log(cadre_context *context, cadre_log_level level, const char *format, ...)
    CADRE_PRINTF(3);

// Catches the validation and memory errors of the WebGPU calls between the two, and turns the first
// into this thread's error, after "<what>: ".
void cadre_gpu_check_begin(cadre_context *context);
cadre_status cadre_gpu_check_end(cadre_context *context, const char *what);

// Finishes, submits and releases an encoder that belongs to no frame, such as one that copies a
// shared buffer into a larger one.
cadre_status cadre_gpu_submit(cadre_context *context, WGPUCommandEncoder encoder);

#endif
