#include "gpu/user_wgsl.h"

#include <stdio.h>
#include <string.h>

static void release_module(cadre_module *module) {
    CADRE_WGPU_RELEASE(ShaderModule, module->handle);
    CADRE_WGPU_RELEASE(PipelineLayout, module->layout);
    free(module->declarations);
    free(module);
}

void cadre_program_cache_free(cadre_program_cache *cache) {
    for (size_t i = 0; i < cache->programs.count; i++) {
        CADRE_WGPU_RELEASE(ComputePipeline, cache->programs.items[i].compute);
        CADRE_WGPU_RELEASE(RenderPipeline, cache->programs.items[i].render);
    }
    for (size_t i = 0; i < cache->modules.count; i++) release_module(cache->modules.items[i]);
    cadre_index_map_free(&cache->module_index);
    cadre_index_map_free(&cache->program_index);
    free(cache->modules.items);
    free(cache->programs.items);
}

static void release_cache(void *state) {
    cadre_pipeline_cache *cache = state;
    cadre_group_cache_free(&cache->groups);
    cadre_program_cache_free(&cache->programs);
    for (size_t i = 0; i < cache->layouts.count; i++) {
        wgpuBindGroupLayoutRelease(cache->layouts.items[i]);
    }
    cadre_index_map_free(&cache->layout_index);
    free(cache->layouts.items);
    free(cache->key.items);
    free(cache);
}

cadre_pipeline_cache *cadre_pipeline_cache_of(cadre_context *context) {
    cadre_attachment *slot = &context->slots[CADRE_SLOT_PIPELINES];
    if (!slot->state) {
        *slot = (cadre_attachment){cadre_alloc(1, sizeof(cadre_pipeline_cache)), release_cache};
    }
    return slot->state;
}

WGPUShaderModule cadre_gpu_compile(cadre_context *context, const char *label, const char *wgsl) {
    const WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                         .code = CADRE_WGPU_STRING(wgsl)};
    cadre_gpu_check_begin(context);
    // The parser gives places as "wgsl:LINE", and the validator puts the label there.
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        context->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain,
                                                       .label = CADRE_WGPU_STRING("wgsl")});
    if (cadre_gpu_check_end(context, label) != CADRE_OK) CADRE_WGPU_RELEASE(ShaderModule, module);
    return module;
}

static cadre_status share_group_layout(cadre_context *context, cadre_pipeline_cache *cache,
                                       cadre_module *module, uint32_t group) {
    WGPUBindGroupLayoutEntry entries[CADRE_MAX_DECLARATIONS];
    uint32_t key[CADRE_MAX_DECLARATIONS][8] = {{0}};
    size_t count = 0;
    for (size_t i = 0; i < module->declaration_count; i++) {
        if (module->declarations[i].group != group) continue;
        const WGPUBindGroupLayoutEntry e = module->declarations[i].entry;
        const uint32_t fields[8] = {e.binding,
                                    (uint32_t)e.visibility,
                                    e.buffer.type,
                                    e.sampler.type,
                                    e.texture.sampleType,
                                    e.texture.multisampled,
                                    e.texture.viewDimension | e.storageTexture.viewDimension,
                                    e.storageTexture.format};
        memcpy(key[count], fields, sizeof fields);
        entries[count++] = e;
    }
    uint32_t index = cadre_index_map_find(&cache->layout_index, key, count * sizeof *key);
    if (index == CADRE_NONE) {
        index = (uint32_t)cache->layouts.count;
        CADRE_TRY(CADRE_ARRAY_RESERVE(&cache->layouts, index + 1));
        cadre_gpu_check_begin(context);
        WGPUBindGroupLayout layout = wgpuDeviceCreateBindGroupLayout(
            context->device,
            &(WGPUBindGroupLayoutDescriptor){.entryCount = count, .entries = entries});
        if (cadre_gpu_check_end(context, module->file) != CADRE_OK ||
            cadre_index_map_add(&cache->layout_index, key, count * sizeof *key, index) !=
                CADRE_OK) {
            wgpuBindGroupLayoutRelease(layout);
            return cadre_failure();
        }
        cache->layouts.items[cache->layouts.count++] = layout;
    }
    module->group_layouts[group] = cache->layouts.items[index];
    return CADRE_OK;
}

static WGPUShaderModule compile_with_user(cadre_context *context, const cadre_user_wgsl *user,
                                          const char *embedded) {
    char *wgsl = cadre_user_wgsl_link(user, embedded);
    if (!wgsl) return nullptr;
    WGPUShaderModule module = cadre_gpu_compile(context, user->name, wgsl);
    if (!module) cadre_user_wgsl_cite(user);
    free(wgsl);
    return module;
}

static cadre_status build_module(cadre_context *context, cadre_module *module, const char *wgsl,
                                 const cadre_user_wgsl *user, WGPUShaderStage stages) {
    cadre_pipeline_cache *cache = cadre_pipeline_cache_of(context);
    cadre_declarations found;
    CADRE_TRY(cadre_shader_declarations(wgsl, stages, &found));
    module->declarations = cadre_alloc_copy(found.items, found.count, sizeof *found.items);
    if (!module->declarations) return CADRE_ERROR_OUT_OF_MEMORY;
    module->declaration_count = found.count;
    for (size_t i = 0; i < found.count; i++) {
        module->group_count = CADRE_MAX(module->group_count, found.items[i].group + 1);
    }
    for (uint32_t group = 0; group < module->group_count; group++) {
        CADRE_TRY(share_group_layout(context, cache, module, group));
    }
    module->handle = user ? compile_with_user(context, user, wgsl)
                          : cadre_gpu_compile(context, module->file, wgsl);
    if (!module->handle) return cadre_failure();
    cadre_gpu_check_begin(context);
    module->layout = wgpuDeviceCreatePipelineLayout(
        context->device,
        &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = module->group_count,
                                        .bindGroupLayouts = module->group_layouts});
    return cadre_gpu_check_end(context, module->file);
}

const cadre_module *cadre_gpu_module(cadre_context *context, const cadre_shader_variant *shader,
                                     WGPUShaderStage stages) {
    cadre_pipeline_cache *shared = cadre_pipeline_cache_of(context);
    if (!shared) return nullptr;
    cadre_program_cache *cache = shader->user ? &shader->user->programs : &shared->programs;

    struct {
        char file[48];
        uint64_t flags, stages;
    } key = {.flags = shader->flags, .stages = stages};

    snprintf(key.file, sizeof key.file, "%s", shader->file);
    const uint32_t known = cadre_index_map_find(&cache->module_index, &key, sizeof key);
    if (known != CADRE_NONE) return cache->modules.items[known];

    const uint32_t index = (uint32_t)cache->modules.count;
    if (CADRE_ARRAY_RESERVE(&cache->modules, index + 1) != CADRE_OK) return nullptr;
    cadre_module *module = cadre_alloc(1, sizeof *module);
    if (!module) return nullptr;
    module->file = shader->user ? shader->user->name : shader->file;
    char *wgsl = cadre_shader_compose(shader);
    const bool built =
        wgsl && build_module(context, module, wgsl, shader->user, stages) == CADRE_OK &&
        cadre_index_map_add(&cache->module_index, &key, sizeof key, index) == CADRE_OK;
    free(wgsl);
    if (!built) {
        release_module(module);
        return nullptr;
    }
    return cache->modules.items[cache->modules.count++] = module;
}
