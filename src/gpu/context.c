#include "gpu/context.h"

#include "gpu/device.h"
#include "gpu/embedded.h"
#include "gpu/errors.h"
#include "gpu/recording.h"
#include "gpu/requests.h"
#include "gpu/screen.h"
#include "gpu/staging.h"

#include <stdio.h>

enum { DEFAULT_FRAMES_IN_FLIGHT = 2 };

static cadre_status check_desc(const cadre_context_desc *desc) {
    if (desc->frames_in_flight > CADRE_MAX_FRAMES_IN_FLIGHT) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "cadre_context_create: frames_in_flight is %u; use 1 to %d, or 0 for %d",
                          desc->frames_in_flight, CADRE_MAX_FRAMES_IN_FLIGHT,
                          DEFAULT_FRAMES_IN_FLIGHT);
    }
    return desc->surface ? cadre_surface_check(desc->surface, "cadre_context_create") : CADRE_OK;
}

static cadre_status create_parts(cadre_context *context, const cadre_context_desc *desc) {
    context->errors = cadre_errors_create(desc->log, desc->log_user);
    context->screen = cadre_alloc(1, sizeof *context->screen);
    context->staging = cadre_staging_create();
    context->requests = cadre_requests_create();
    context->workers = cadre_workers_create();
    const bool is_whole = context->errors && context->screen && context->staging &&
                          context->requests && context->workers;
    return is_whole ? CADRE_OK : CADRE_ERROR_OUT_OF_MEMORY;
}

static cadre_status open_context(cadre_context *context, const cadre_context_desc *desc,
                                 WGPUDevice device) {
    CADRE_TRY(create_parts(context, desc));
    cadre_surface *surface = nullptr;
    if (desc->surface) {
        surface = &context->screen->surface;
        *surface = (cadre_surface){.source = *desc->surface, .may_rest = true};
    }
    CADRE_TRY(device ? cadre_device_adopt(context, device, desc->disabled_features)
                     : cadre_device_open(context, surface, desc->disabled_features));
    context->gpu_budget_bytes =
        desc->gpu_budget_bytes ? desc->gpu_budget_bytes : cadre_device_default_budget(context);
    CADRE_TRY(cadre_screen_open(context, desc));
    context->recording = cadre_recording_create(context);
    return context->recording ? CADRE_OK : cadre_failure();
}

// Accepts a half-built context.
static void destroy(cadre_context *context) {
    for (size_t slot = CADRE_SLOT_COUNT; slot-- > 0;)
        cadre_attachment_release(&context->slots[slot]);
    cadre_recording_release(context->recording);
    if (context->screen) cadre_screen_close(context);
    cadre_staging_close(context->staging);
    cadre_requests_close(context->requests);
    cadre_device_close(context); // Fires whatever callbacks wgpu still holds.
    cadre_staging_release(context->staging);
    cadre_requests_release(context->requests);
    cadre_workers_release(context->workers);
    free(context->screen);
    free(context->errors);
    free(context);
}

cadre_context *cadre_context_open(const cadre_context_desc *desc, const cadre_surface_calls *calls,
                                  WGPUDevice device) {
    if (check_desc(desc) != CADRE_OK) return nullptr;
    cadre_context *context = cadre_alloc(1, sizeof *context);
    if (!context) return nullptr;
    context->references = 1;
    context->phase = CADRE_PHASE_IDLE;
    context->surface_calls = calls;
    context->no_vsync = desc->no_vsync;
    context->is_embedded = device != nullptr;
    context->pacing.frames_in_flight =
        desc->frames_in_flight ? desc->frames_in_flight : DEFAULT_FRAMES_IN_FLIGHT;
    if (open_context(context, desc, device) == CADRE_OK) return context;
    destroy(context);
    return nullptr;
}

cadre_context *cadre_context_create(const cadre_context_desc *desc) {
    return cadre_context_open(desc ? desc : &(cadre_context_desc){}, &cadre_wgpu_surface_calls,
                              nullptr);
}

void cadre_context_retain(cadre_context *context) { context->references++; }

void cadre_context_drop(cadre_context *context) {
    if (context && --context->references == 0) destroy(context);
}

static void run_callbacks(cadre_context *context, bool wait) {
    wgpuDevicePoll(context->device, wait, nullptr);
    cadre_requests_answer(context, CADRE_LINE_INTERNAL);
    cadre_requests_answer(context, CADRE_LINE_USER);
    cadre_errors_flush(context);
}

void cadre_context_release(cadre_context *context) {
    if (!context || cadre_phase_check(context, CADRE_PHASES_LIVE, __func__) != CADRE_OK) return;
    // A release is often the clean-up after a failure, whose message has yet to be shown.
    const cadre_status status = cadre_last_status();
    char message[CADRE_ERROR_CAPACITY];
    snprintf(message, sizeof message, "%s", cadre_last_error());

    if (context->is_embedded) cadre_embedded_abandon(context);
    cadre_recording_drop(context);
    context->phase = CADRE_PHASE_IDLE;
    cadre_errors_probe_device(context, __func__); // Closing the screen has to know of a loss.
    run_callbacks(context, true);
    cadre_screen_close(context);
    context->phase = CADRE_PHASE_RELEASED;
    cadre_context_drop(context);
    cadre_error_set(status, "%s", message);
}

cadre_status cadre_context_poll(cadre_context *context) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASES_LIVE, __func__));
    run_callbacks(context, false);
    return cadre_errors_check_device(context, __func__);
}

cadre_status cadre_context_wait(cadre_context *context) {
    CADRE_TRY(cadre_phase_check(context, CADRE_PHASE_IDLE, __func__));
    run_callbacks(context, true);
    return cadre_errors_check_device(context, __func__);
}

cadre_adapter_info cadre_context_adapter(const cadre_context *context) {
    return context ? context->adapter : (cadre_adapter_info){};
}

cadre_context_stats cadre_context_get_stats(const cadre_context *context) {
    if (!context) return (cadre_context_stats){};
    cadre_context_stats stats = context->stats;
    stats.gpu_objects = cadre_device_count_objects(context);
    return stats;
}

WGPUDevice cadre_context_device(const cadre_context *context) {
    CADRE_REQUIRE_OR_NULL(context);
    return context->device;
}

WGPUQueue cadre_context_queue(const cadre_context *context) {
    CADRE_REQUIRE_OR_NULL(context);
    return context->queue;
}
