// Choosing an adapter and opening its device.
#ifndef CADRE_GPU_DEVICE_H
#define CADRE_GPU_DEVICE_H

#include "gpu/surface.h"

// Fills in the context's instance, adapter, device, queue and limits. `surface` is NULL off screen,
// and is otherwise opened on the way, since the adapter has to suit it.
cadre_status cadre_device_open(cadre_context *context, cadre_surface *surface,
                               uint32_t disabled_features);

// The same for a device of the program's, which has neither instance nor adapter.
cadre_status cadre_device_adopt(cadre_context *context, WGPUDevice device,
                                uint32_t disabled_features);

uint64_t cadre_device_default_budget(const cadre_context *context);

// Lets go of whatever either opened.
void cadre_device_close(cadre_context *context);

uint64_t cadre_device_count_objects(const cadre_context *context);

#endif
