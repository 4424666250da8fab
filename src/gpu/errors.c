#include "gpu/errors.h"

#include "gpu/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// One fault tends to set off many, so the first few tell the story.
enum { MAX_KEPT_ERRORS = 8, MESSAGE_CAPACITY = CADRE_ERROR_CAPACITY - 256 };

struct cadre_errors {
    cadre_log_fn *log;
    void *log_user;
    size_t uncaught_count; // May pass MAX_KEPT_ERRORS.
    char uncaught[MAX_KEPT_ERRORS][MESSAGE_CAPACITY];
};

typedef struct caught_error {
    cadre_status status;
    char message[MESSAGE_CAPACITY];
} caught_error;

struct cadre_errors *cadre_errors_create(cadre_log_fn *log, void *log_user) {
    struct cadre_errors *errors = cadre_alloc(1, sizeof *errors);
    if (!errors) return nullptr;
    errors->log = log;
    errors->log_user = log_user;
    return errors;
}

// wgpu-native tells of a lost device with a validation error whose innermost cause is this line.
// The whole line has to match, as a label or a shader's text can hold the same words.
static void notice_loss(cadre_context *context, WGPUStringView report) {
    static const char cause[] = "  Parent device is lost\n";
    const size_t length = sizeof cause - 1;
    if (report.length < length || report.length == WGPU_STRLEN) return;
    const char *last = report.data + report.length - length;
    if (memcmp(last, cause, length) != 0) return;
    while (last > report.data && last[-1] == ' ') last--;
    if (last == report.data || last[-1] == '\n') context->device_lost = true;
}

static void on_uncaught(const WGPUDevice *device, WGPUErrorType type, WGPUStringView report,
                        void *user, void *unused) {
    (void)device, (void)type, (void)unused;
    cadre_context *context = user;
    notice_loss(context, report);
    if (context->device_lost) return; // Every call fails from now on, and returns the cause.
    struct cadre_errors *errors = context->errors;
    const size_t index = errors->uncaught_count++;
    if (index >= MAX_KEPT_ERRORS) return;
    cadre_message_condense(errors->uncaught[index], MESSAGE_CAPACITY, report, true);
}

static void on_lost(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView report,
                    void *user, void *unused) {
    (void)device, (void)reason, (void)report, (void)unused;
    cadre_context *context = user;
    context->device_lost = true;
}

void cadre_errors_listen(cadre_context *context, WGPUDeviceDescriptor *descriptor) {
    descriptor->uncapturedErrorCallbackInfo =
        (WGPUUncapturedErrorCallbackInfo){.callback = on_uncaught, .userdata1 = context};
    descriptor->deviceLostCallbackInfo = (WGPUDeviceLostCallbackInfo){
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_lost, .userdata1 = context};
}

void cadre_context_log(cadre_context *context, cadre_log_level level, const char *format, ...) {
    const struct cadre_errors *errors = context->errors;
    // What `log_user` points to may have gone with the user's reference to the context.
    if (!errors->log || context->phase == CADRE_PHASE_RELEASED) return;
    char message[CADRE_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    context->callback_depth++;
    errors->log(level, message, errors->log_user);
    context->callback_depth--;
}

void cadre_errors_keep_last(cadre_context *context) {
    struct cadre_errors *errors = context->errors;
    const size_t index = errors->uncaught_count++;
    if (index < MAX_KEPT_ERRORS)
        snprintf(errors->uncaught[index], MESSAGE_CAPACITY, "%s", cadre_last_error());
}

void cadre_errors_flush(cadre_context *context) {
    struct cadre_errors *errors = context->errors;
    for (size_t i = 0; i < CADRE_MIN(errors->uncaught_count, MAX_KEPT_ERRORS); i++)
        cadre_context_log(context, CADRE_LOG_ERROR, "%s", errors->uncaught[i]);
    if (errors->uncaught_count > MAX_KEPT_ERRORS) {
        cadre_context_log(context, CADRE_LOG_ERROR, "WebGPU reported %zu more errors",
                          errors->uncaught_count - MAX_KEPT_ERRORS);
    }
    errors->uncaught_count = 0;
}

cadre_status cadre_errors_check_device(const cadre_context *context, const char *what) {
    if (!context->device_lost) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_DEVICE_LOST,
                      "%s: the GPU device is lost; release the context and create another", what);
}

cadre_status cadre_errors_probe_device(cadre_context *context, const char *what) {
    // wgpu tells of a loss only when asked to make something, and an unused encoder costs least.
    // That one tells only the device's own callback though, which may be the program's.
    cadre_gpu_check_begin(context);
    if (context->is_embedded) {
        wgpuBindGroupLayoutRelease(
            wgpuDeviceCreateBindGroupLayout(context->device, &(WGPUBindGroupLayoutDescriptor){}));
    } else {
        wgpuCommandEncoderRelease(wgpuDeviceCreateCommandEncoder(context->device, nullptr));
    }
    return cadre_gpu_check_end(context, what);
}

void cadre_gpu_check_begin(cadre_context *context) {
    wgpuDevicePushErrorScope(context->device, WGPUErrorFilter_Validation);
    wgpuDevicePushErrorScope(context->device, WGPUErrorFilter_OutOfMemory);
}

static void on_scope(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView report,
                     void *user, void *result) {
    (void)status;
    if (type == WGPUErrorType_NoError) return;
    notice_loss(user, report);
    caught_error *caught = result;
    if (caught->status != CADRE_OK) return;
    const bool is_memory = type == WGPUErrorType_OutOfMemory;
    caught->status = is_memory ? CADRE_ERROR_OUT_OF_MEMORY : CADRE_ERROR_GPU;
    cadre_message_condense(caught->message, sizeof caught->message, report, false);
}

cadre_status cadre_gpu_check_end(cadre_context *context, const char *what) {
    caught_error caught;
    caught.status = CADRE_OK;
    const WGPUPopErrorScopeCallbackInfo callback = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                                    .callback = on_scope,
                                                    .userdata1 = context,
                                                    .userdata2 = &caught};
    // Memory comes first: an object that it ran out for makes validation errors of its later uses.
    wgpuDevicePopErrorScope(context->device, callback);
    wgpuDevicePopErrorScope(context->device, callback);
    CADRE_TRY(cadre_errors_check_device(context, what));
    if (caught.status == CADRE_OK) return CADRE_OK;
    return CADRE_FAIL(caught.status, "%s: %s", what, caught.message);
}
