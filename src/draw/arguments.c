#include "draw/arguments.h"

#include "base/memory.h"

// 32 MiB hold over a million and a half draws. A program that never recycles settles at this size.
enum { MAX_CAPACITY = 1 << 23 };

void cadre_draw_arguments_init(cadre_draw_arguments *arguments, WGPUDevice device) {
    if (!device) return;
    wgpuDeviceAddRef(device);
    arguments->device = device;
    arguments->queue = wgpuDeviceGetQueue(device);
    arguments->first_instance_works =
        wgpuDeviceHasFeature(device, WGPUFeatureName_IndirectFirstInstance);
}

void cadre_draw_arguments_free(cadre_draw_arguments *arguments) {
    if (arguments->buffer) wgpuBufferRelease(arguments->buffer);
    if (arguments->queue) wgpuQueueRelease(arguments->queue);
    if (arguments->device) wgpuDeviceRelease(arguments->device);
}

void cadre_draw_arguments_flush(cadre_draw_arguments *arguments) {
    if (arguments->staged == 0) return;
    wgpuQueueWriteBuffer(arguments->queue, arguments->buffer, arguments->written * sizeof(uint32_t),
                         arguments->staging, arguments->staged * sizeof(uint32_t));
    arguments->written += arguments->staged;
    arguments->staged = 0;
}

static void replace_buffer(cadre_draw_arguments *arguments) {
    cadre_draw_arguments_flush(arguments);
    if (arguments->buffer) wgpuBufferRelease(arguments->buffer);
    arguments->capacity = arguments->capacity ? CADRE_MIN(arguments->capacity * 2, MAX_CAPACITY)
                                              : CADRE_ARGUMENT_WORDS;
    arguments->written = 0;
    const WGPUBufferDescriptor desc = {
        .label = {"merged draw arguments", WGPU_STRLEN},
        .usage = WGPUBufferUsage_Indirect | WGPUBufferUsage_CopyDst,
        .size = arguments->capacity * sizeof(uint32_t),
    };
    arguments->buffer = wgpuDeviceCreateBuffer(arguments->device, &desc);
}

uint32_t *cadre_draw_arguments_take(cadre_draw_arguments *arguments, uint32_t count,
                                    uint64_t *offset) {
    if (arguments->staged + count > CADRE_ARGUMENT_WORDS) cadre_draw_arguments_flush(arguments);
    if (arguments->written + arguments->staged + count > arguments->capacity) {
        replace_buffer(arguments);
    }
    *offset = (arguments->written + arguments->staged) * sizeof(uint32_t);
    uint32_t *room = &arguments->staging[arguments->staged];
    arguments->staged += count;
    return room;
}
