// The software driver never runs out, so two functions stand in front of wgpu's and have it refuse.
// As after a lack of memory, it reports an error and returns a handle that is not valid.
// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for RTLD_NEXT.
#define _GNU_SOURCE

#include "support/allocations.h"

#include <dlfcn.h>
#include <string.h>
#include <webgpu.h>

static thread_local uint64_t countdown;
static thread_local bool has_struck;

void fail_gpu_allocation(uint64_t nth) {
    countdown = nth;
    has_struck = false;
}

bool stop_failing_gpu_allocations(void) {
    const bool struck = has_struck;
    fail_gpu_allocation(0);
    return struck;
}

static bool fails(void) {
    if (!countdown || --countdown) return false;
    return has_struck = true;
}

static void find_real(const char *name, void *function) {
    void *symbol = dlsym(RTLD_NEXT, name);
    memcpy(function, &symbol, sizeof symbol);
}

WGPUBuffer wgpuDeviceCreateBuffer(WGPUDevice device, const WGPUBufferDescriptor *descriptor) {
    WGPUProcDeviceCreateBuffer create = nullptr;
    find_real(__func__, &create);
    WGPUBufferDescriptor asked = *descriptor;
    if (fails()) asked.size = UINT64_C(1) << 62;
    return create(device, &asked);
}

WGPUTexture wgpuDeviceCreateTexture(WGPUDevice device, const WGPUTextureDescriptor *descriptor) {
    WGPUProcDeviceCreateTexture create = nullptr;
    find_real(__func__, &create);
    WGPUTextureDescriptor asked = *descriptor;
    if (fails()) asked.size.width = 1u << 30;
    return create(device, &asked);
}
