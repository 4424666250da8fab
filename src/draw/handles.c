#include "draw/handles.h"

#include "base/memory.h"

#include <string.h>

void *cadre_stand_in_create(const char *name, cadre_buffer_facts buffer) {
    const size_t name_size = strlen(name) + 1;
    cadre_stand_in *stand_in = cadre_alloc(1, sizeof *stand_in + name_size);
    if (!stand_in) return nullptr;
    atomic_init(&stand_in->references, 1);
    stand_in->buffer = buffer;
    memcpy(stand_in->name, name, name_size);
    return (char *)stand_in + 1;
}

void cadre_stand_in_release(void *handle) {
    cadre_stand_in *stand_in = cadre_stand_in_of(handle);
    if (--stand_in->references == 0) free(stand_in);
}

void cadre_handle_retain(cadre_handle_kind kind, void *handle) {
    if (cadre_handle_is_stand_in(handle)) {
        cadre_stand_in_of(handle)->references++;
    } else if (kind == CADRE_HANDLE_PIPELINE) {
        wgpuRenderPipelineAddRef(handle);
    } else if (kind == CADRE_HANDLE_GROUP) {
        wgpuBindGroupAddRef(handle);
    } else {
        wgpuBufferAddRef(handle);
    }
}

void cadre_handle_release(cadre_handle_kind kind, void *handle) {
    if (cadre_handle_is_stand_in(handle)) {
        cadre_stand_in_release(handle);
    } else if (kind == CADRE_HANDLE_PIPELINE) {
        wgpuRenderPipelineRelease(handle);
    } else if (kind == CADRE_HANDLE_GROUP) {
        wgpuBindGroupRelease(handle);
    } else {
        wgpuBufferRelease(handle);
    }
}

cadre_buffer_facts cadre_buffer_facts_of(WGPUBuffer buffer) {
    if (cadre_handle_is_stand_in(buffer)) return cadre_stand_in_of(buffer)->buffer;
    return (cadre_buffer_facts){wgpuBufferGetSize(buffer), wgpuBufferGetUsage(buffer)};
}
