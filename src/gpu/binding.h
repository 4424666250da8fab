// Bind groups, asked for by the names that a shader declares and made only when they change.
#ifndef CADRE_GPU_BINDING_H
#define CADRE_GPU_BINDING_H

#include "base/map.h"
#include "gpu/context.h"

typedef struct cadre_module cadre_module;

typedef struct cadre_binding {
    const char *name;
    WGPUBuffer buffer;
    WGPUTextureView texture;
    WGPUSampler sampler;
    uint64_t offset, size; // Size 0 means the rest of the buffer, as far as a binding can reach.
} cadre_binding;

// Gives each of the module's groups, borrowed until the next frame. `bindings` may have names that
// the module lacks.
cadre_status cadre_gpu_groups(cadre_context *context, const cadre_module *module,
                              const cadre_binding *bindings, size_t count,
                              cadre_draw_group groups[CADRE_MAX_BIND_GROUPS]);

typedef struct cadre_group_cache {
    cadre_index_map index;
    CADRE_ARRAY(struct cadre_cached_group) groups; // A row without a handle is free.
    size_t first_free;                             // No row before this is free.
    uint64_t swept_frame;
    // The last with a sign that a resource was released or replaced: less memory in use than
    // `gpu_bytes`, which is from the call before, or a new group.
    uint64_t disturbed_frame, gpu_bytes;
} cadre_group_cache;

void cadre_group_cache_free(cadre_group_cache *cache);

#endif
