#include "gpu/binding.h"

#include "gpu/pipeline.h"

#include <string.h>

// A group keeps its resources alive, so one that no frame asks for has to go soon once they may
// have been released. Otherwise it stays for passes that run only now and then, such as shadows.
enum { IDLE_FRAMES = 4, UNDISTURBED_FRAMES = 600 };

typedef struct resource {
    WGPUBuffer buffer;
    WGPUTextureView texture;
    WGPUSampler sampler;
    uint64_t offset, size;
} resource;

typedef struct group_key {
    WGPUBindGroupLayout layout;
    resource resources[CADRE_MAX_DECLARATIONS];
} group_key;

typedef struct cadre_cached_group {
    WGPUBindGroup handle;
    group_key *key; // Cut short after `count` resources, and holding a reference to each, so that
    size_t count;   // no new handle can take an address that is in a key.
    uint64_t used_frame;
} cached_group;

static size_t key_size(size_t count) {
    return offsetof(group_key, resources) + count * sizeof(resource);
}

static void evict(cadre_group_cache *cache, cached_group *group) {
    cadre_index_map_remove(&cache->index, group->key, key_size(group->count));
    for (size_t i = 0; i < group->count; i++) {
        resource *r = &group->key->resources[i];
        CADRE_WGPU_RELEASE(Buffer, r->buffer);
        CADRE_WGPU_RELEASE(TextureView, r->texture);
        CADRE_WGPU_RELEASE(Sampler, r->sampler);
    }
    CADRE_WGPU_RELEASE(BindGroup, group->handle);
    free(group->key);
}

static void evict_older(cadre_group_cache *cache, uint64_t frame) {
    for (size_t i = 0; i < cache->groups.count; i++) {
        cached_group *group = &cache->groups.items[i];
        const bool is_suspect = group->used_frame < cache->disturbed_frame;
        if (group->handle &&
            group->used_frame + (is_suspect ? IDLE_FRAMES : UNDISTURBED_FRAMES) < frame) {
            evict(cache, group);
            cache->first_free = CADRE_MIN(cache->first_free, i);
        }
    }
    cache->swept_frame = frame;
}

void cadre_group_cache_free(cadre_group_cache *cache) {
    evict_older(cache, UINT64_MAX);
    cadre_index_map_free(&cache->index);
    free(cache->groups.items);
}

static resource resolve(const cadre_context *context, const cadre_declaration *declaration,
                        const cadre_binding *binding) {
    resource r = {binding->buffer, binding->texture, binding->sampler, binding->offset,
                  binding->size};
    if (!r.buffer || r.size) return r;
    const uint64_t total = wgpuBufferGetSize(r.buffer);
    uint64_t reach = context->limits.maxStorageBufferBindingSize & ~UINT64_C(255);
    if (declaration->window_size) {
        // A window past the end is never read, but has to be bound to something.
        r.offset = declaration->window_offset < total ? declaration->window_offset : 0;
        reach = declaration->window_size;
    }
    r.size = CADRE_MIN(total - r.offset, reach);
    return r;
}

static WGPUBindGroup create_group(cadre_context *context, const cadre_module *module,
                                  const group_key *key, const uint32_t *numbers, size_t count) {
    WGPUBindGroupEntry entries[CADRE_MAX_DECLARATIONS];
    for (size_t i = 0; i < count; i++) {
        const resource *r = &key->resources[i];
        entries[i] = (WGPUBindGroupEntry){.binding = numbers[i],
                                          .buffer = r->buffer,
                                          .offset = r->offset,
                                          .size = r->size,
                                          .sampler = r->sampler,
                                          .textureView = r->texture};
    }
    cadre_gpu_check_begin(context);
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(
        context->device,
        &(WGPUBindGroupDescriptor){.layout = key->layout, .entryCount = count, .entries = entries});
    if (cadre_gpu_check_end(context, module->file) != CADRE_OK)
        CADRE_WGPU_RELEASE(BindGroup, group);
    return group;
}

// Takes over `handle`, and returns its row or CADRE_NONE.
static uint32_t remember(cadre_group_cache *cache, WGPUBindGroup handle, const group_key *key,
                         size_t count) {
    size_t row = cache->first_free;
    while (row < cache->groups.count && cache->groups.items[row].handle) row++;
    group_key *copy = cadre_alloc_copy(key, key_size(count), 1);
    if (!copy || CADRE_ARRAY_RESERVE(&cache->groups, row + 1) != CADRE_OK ||
        cadre_index_map_add(&cache->index, key, key_size(count), (uint32_t)row) != CADRE_OK) {
        wgpuBindGroupRelease(handle);
        free(copy);
        return CADRE_NONE;
    }
    for (const resource *r = key->resources; r < key->resources + count; r++) {
        if (r->buffer) wgpuBufferAddRef(r->buffer);
        if (r->texture) wgpuTextureViewAddRef(r->texture);
        if (r->sampler) wgpuSamplerAddRef(r->sampler);
    }
    cache->groups.items[row] = (cached_group){.handle = handle, .key = copy, .count = count};
    cache->groups.count = CADRE_MAX(cache->groups.count, row + 1);
    cache->first_free = row + 1;
    return (uint32_t)row;
}

static const cadre_binding *find(const cadre_binding *bindings, size_t count, const char *name) {
    for (const cadre_binding *b = bindings; b < bindings + count; b++) {
        if (b->name[0] == name[0] && strcmp(b->name, name) == 0) {
            return b->buffer || b->texture || b->sampler ? b : nullptr;
        }
    }
    return nullptr;
}

static cadre_status get_group(cadre_context *context, cadre_group_cache *cache,
                              const cadre_module *module, const cadre_binding *bindings,
                              size_t binding_count, cadre_draw_group *group) {
    group_key key;
    uint32_t numbers[CADRE_MAX_DECLARATIONS];
    size_t count = 0;
    key.layout = module->group_layouts[group->index];
    for (size_t i = 0; i < module->declaration_count; i++) {
        const cadre_declaration *declaration = &module->declarations[i];
        if (declaration->group != group->index) continue;
        const cadre_binding *binding = find(bindings, binding_count, declaration->name);
        if (!binding) {
            return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "%s: nothing is bound to %s", module->file,
                              declaration->name);
        }
        numbers[count] = declaration->entry.binding;
        key.resources[count++] = resolve(context, declaration, binding);
    }
    uint32_t row = cadre_index_map_find(&cache->index, &key, key_size(count));
    if (row == CADRE_NONE) {
        WGPUBindGroup handle = create_group(context, module, &key, numbers, count);
        row = handle ? remember(cache, handle, &key, count) : CADRE_NONE;
        if (row == CADRE_NONE) return cadre_failure();
        cache->disturbed_frame = cache->swept_frame;
    }
    cache->groups.items[row].used_frame = cache->swept_frame;
    group->group = cache->groups.items[row].handle;
    return CADRE_OK;
}

cadre_status cadre_gpu_groups(cadre_context *context, const cadre_module *module,
                              const cadre_binding *bindings, size_t count,
                              cadre_draw_group groups[CADRE_MAX_BIND_GROUPS]) {
    cadre_pipeline_cache *pipelines = cadre_pipeline_cache_of(context);
    if (!pipelines) return CADRE_ERROR_OUT_OF_MEMORY;
    cadre_group_cache *cache = &pipelines->groups;
    if (cache->swept_frame != context->stats.frames) evict_older(cache, context->stats.frames);
    if (context->stats.gpu_bytes < cache->gpu_bytes) cache->disturbed_frame = cache->swept_frame;
    cache->gpu_bytes = context->stats.gpu_bytes;
    for (uint32_t index = 0; index < module->group_count; index++) {
        groups[index] = (cadre_draw_group){.index = index};
        CADRE_TRY(get_group(context, cache, module, bindings, count, &groups[index]));
    }
    return CADRE_OK;
}
