// The errors that WebGPU reports: caught round a call, or kept for the log.
#ifndef CADRE_GPU_ERRORS_H
#define CADRE_GPU_ERRORS_H

#include "gpu/context.h"

// The result is let go with free(), after the device.
struct cadre_errors *cadre_errors_create(cadre_log_fn *log, void *log_user);

// Fills in the callbacks of a device. Without them its first error aborts.
void cadre_errors_listen(cadre_context *context, WGPUDeviceDescriptor *descriptor);

// Keeps this thread's last error for the log, where calling that at once would not be safe.
void cadre_errors_keep_last(cadre_context *context);

// Hands the errors that no check caught to the log. They wait for this call because wgpu holds a
// lock while it reports them, which the user's callback could run into.
void cadre_errors_flush(cadre_context *context);

// Fails with CADRE_ERROR_DEVICE_LOST, after "<what>: ", once the device is known to be lost.
cadre_status cadre_errors_check_device(const cadre_context *context, const char *what);

// The same, after finding out. It goes ahead of each call that aborts on a lost device: acquiring,
// submitting and reaching into a mapped buffer.
cadre_status cadre_errors_probe_device(cadre_context *context, const char *what);

#endif
