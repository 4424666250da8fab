// References to the handles that lists name, which are WebGPU's or stand-ins from a mock.
#ifndef CADRE_DRAW_HANDLES_H
#define CADRE_DRAW_HANDLES_H

#include <cadre/draw_list.h>

#include <stdatomic.h>

typedef enum cadre_handle_kind {
    CADRE_HANDLE_PIPELINE,
    CADRE_HANDLE_GROUP,
    CADRE_HANDLE_BUFFER,
    CADRE_HANDLE_KINDS,
} cadre_handle_kind;

typedef struct cadre_buffer_facts {
    uint64_t size;
    WGPUBufferUsage usage;
} cadre_buffer_facts;

typedef struct cadre_stand_in {
    atomic_uint references;
    cadre_buffer_facts buffer;
    char name[];
} cadre_stand_in;

// WebGPU's handles point to aligned objects. A stand-in's is its address plus one, so that code
// under test can put it into the very lists that it makes for a GPU.
static inline bool cadre_handle_is_stand_in(const void *handle) { return (uintptr_t)handle & 1; }

static inline cadre_stand_in *cadre_stand_in_of(void *handle) {
    return (void *)((char *)handle - 1);
}

// Returns a handle with one reference, or NULL.
void *cadre_stand_in_create(const char *name, cadre_buffer_facts buffer);
void cadre_stand_in_release(void *handle);

void cadre_handle_retain(cadre_handle_kind kind, void *handle);
void cadre_handle_release(cadre_handle_kind kind, void *handle);

cadre_buffer_facts cadre_buffer_facts_of(WGPUBuffer buffer);

#endif
