#include "gpu/user_wgsl.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ENTRY_NAME = 64 };

static cadre_status key_bytes(cadre_pipeline_cache *cache, const void *bytes, size_t size) {
    CADRE_TRY(CADRE_ARRAY_RESERVE(&cache->key, cache->key.count + size));
    memcpy(cache->key.items + cache->key.count, bytes, size);
    cache->key.count += size;
    return CADRE_OK;
}

static cadre_status key_text(cadre_pipeline_cache *cache, const char *text) {
    return key_bytes(cache, text, strlen(text) + 1);
}

static cadre_status start_key(cadre_pipeline_cache *cache, const cadre_shader_variant *shader) {
    cache->key.count = 0;
    CADRE_TRY(key_text(cache, shader->file));
    return key_bytes(cache, &shader->flags, sizeof shader->flags);
}

static cadre_status key_state(cadre_pipeline_cache *cache, const cadre_pipeline_desc *d) {
    const uint32_t fields[] = {d->topology,        d->cull,
                               d->front_face,      d->format.color,
                               d->format.depth,    d->format.sample_count,
                               d->blend,           d->depth_compare,
                               d->no_depth_write,  d->no_color_write,
                               d->stencil.compare, d->stencil.failOp,
                               d->stencil.passOp,  d->stencil.depthFailOp};
    CADRE_TRY(key_bytes(cache, fields, sizeof fields));
    CADRE_TRY(key_text(cache, d->vertex_entry));
    CADRE_TRY(key_text(cache, d->fragment_entry));
    for (size_t i = 0; i < d->vertex_buffer_count; i++) {
        const WGPUVertexBufferLayout *layout = &d->vertex_buffers[i];
        const uint64_t head[] = {layout->stepMode, layout->arrayStride, layout->attributeCount};
        CADRE_TRY(key_bytes(cache, head, sizeof head));
        for (size_t k = 0; k < layout->attributeCount; k++) {
            const WGPUVertexAttribute *a = &layout->attributes[k];
            const uint64_t attribute[] = {a->format, a->offset, a->shaderLocation};
            CADRE_TRY(key_bytes(cache, attribute, sizeof attribute));
        }
    }
    return CADRE_OK;
}

static cadre_program_cache *programs_of(cadre_pipeline_cache *cache, cadre_user_wgsl *user) {
    return user ? &user->programs : &cache->programs;
}

static bool find_by_key(cadre_pipeline_cache *cache, cadre_user_wgsl *user,
                        cadre_program *program) {
    const cadre_program_cache *known = programs_of(cache, user);
    const uint32_t index =
        cadre_index_map_find(&known->program_index, cache->key.items, cache->key.count);
    if (index != CADRE_NONE) *program = known->programs.items[index];
    return index != CADRE_NONE;
}

// Ends the check round the making of `program`, and stores it under the key or lets it go.
static cadre_status keep_by_key(cadre_context *context, cadre_user_wgsl *user, const char *label,
                                cadre_program *program) {
    cadre_pipeline_cache *cache = cadre_pipeline_cache_of(context);
    cadre_program_cache *known = programs_of(cache, user);
    const uint32_t index = (uint32_t)known->programs.count;
    if (cadre_gpu_check_end(context, label) != CADRE_OK ||
        CADRE_ARRAY_RESERVE(&known->programs, index + 1) != CADRE_OK ||
        cadre_index_map_add(&known->program_index, cache->key.items, cache->key.count, index) !=
            CADRE_OK) {
        CADRE_WGPU_RELEASE(ComputePipeline, program->compute);
        CADRE_WGPU_RELEASE(RenderPipeline, program->render);
        return cadre_failure();
    }
    known->programs.items[known->programs.count++] = *program;
    context->stats.pipelines_compiled++;
    return CADRE_OK;
}

// What an entry point of the embedded file is called in the compiled module.
static const char *entry_name(const cadre_shader_variant *shader, const char *entry,
                              char name[MAX_ENTRY_NAME]) {
    if (!shader->user || !entry[0]) return entry;
    snprintf(name, MAX_ENTRY_NAME, CADRE_WGSL_PREFIX "%s", entry);
    return name;
}

cadre_status cadre_gpu_compute_program(cadre_context *context, const cadre_shader_variant *shader,
                                       const char *entry, cadre_program *program) {
    cadre_pipeline_cache *cache = cadre_pipeline_cache_of(context);
    if (!cache) return CADRE_ERROR_OUT_OF_MEMORY;
    CADRE_TRY(start_key(cache, shader));
    CADRE_TRY(key_text(cache, entry));
    if (find_by_key(cache, shader->user, program)) return CADRE_OK;

    const cadre_module *module = cadre_gpu_module(context, shader, WGPUShaderStage_Compute);
    if (!module) return cadre_failure();
    char name[MAX_ENTRY_NAME];
    const WGPUComputePipelineDescriptor descriptor = {
        .layout = module->layout,
        .compute = {.module = module->handle,
                    .entryPoint = CADRE_WGPU_STRING(entry_name(shader, entry, name))}};
    cadre_gpu_check_begin(context);
    *program = (cadre_program){
        .module = module, .compute = wgpuDeviceCreateComputePipeline(context->device, &descriptor)};
    return keep_by_key(context, shader->user, module->file, program);
}

static cadre_pipeline_desc with_defaults(const cadre_pipeline_desc *given) {
    cadre_pipeline_desc d = *given;
    if (!d.label) d.label = "the shader";
    if (!d.vertex_entry) d.vertex_entry = "vertex";
    if (!d.fragment_entry) d.fragment_entry = "fragment";
    if (!d.topology) d.topology = WGPUPrimitiveTopology_TriangleList;
    if (!d.cull) d.cull = WGPUCullMode_None;
    if (!d.front_face) d.front_face = WGPUFrontFace_CCW;
    if (!d.format.sample_count) d.format.sample_count = 1;
    if (!d.depth_compare) d.depth_compare = WGPUCompareFunction_GreaterEqual;
    if (!d.stencil.compare) d.stencil.compare = WGPUCompareFunction_Always;
    if (!d.stencil.failOp) d.stencil.failOp = WGPUStencilOperation_Keep;
    if (!d.stencil.depthFailOp) d.stencil.depthFailOp = WGPUStencilOperation_Keep;
    if (!d.stencil.passOp) d.stencil.passOp = WGPUStencilOperation_Keep;
    return d;
}

static WGPURenderPipeline create_render_pipeline(const cadre_context *context,
                                                 const cadre_pipeline_desc *d,
                                                 WGPUShaderModule module,
                                                 WGPUPipelineLayout layout) {
    const WGPUBlendComponent over = {WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                     WGPUBlendFactor_OneMinusSrcAlpha};
    const WGPUBlendComponent add = {WGPUBlendOperation_Add, WGPUBlendFactor_One,
                                    WGPUBlendFactor_One};
    const WGPUBlendComponent keep = {WGPUBlendOperation_Add, WGPUBlendFactor_Zero,
                                     WGPUBlendFactor_One};
    const WGPUBlendState blend = d->blend == CADRE_BLEND_ADDITIVE ? (WGPUBlendState){add, keep}
                                                                  : (WGPUBlendState){over, over};
    const WGPUColorTargetState color = {.format = d->format.color,
                                        .blend = d->blend == CADRE_BLEND_NONE ? nullptr : &blend,
                                        .writeMask = d->no_color_write ? WGPUColorWriteMask_None
                                                                       : WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = module,
                                        .entryPoint = CADRE_WGPU_STRING(d->fragment_entry),
                                        .targetCount = d->format.color ? 1 : 0,
                                        .targets = &color};
    const WGPUDepthStencilState depth = {
        .format = d->format.depth,
        .depthWriteEnabled = d->no_depth_write ? WGPUOptionalBool_False : WGPUOptionalBool_True,
        .depthCompare = d->depth_compare,
        .stencilFront = d->stencil,
        .stencilBack = d->stencil,
        .stencilReadMask = 0xff,
        .stencilWriteMask = 0xff};
    return wgpuDeviceCreateRenderPipeline(
        context->device,
        &(WGPURenderPipelineDescriptor){
            .layout = layout,
            .vertex = {.module = module,
                       .entryPoint = CADRE_WGPU_STRING(d->vertex_entry),
                       .bufferCount = d->vertex_buffer_count,
                       .buffers = d->vertex_buffers},
            .primitive = {.topology = d->topology, .frontFace = d->front_face, .cullMode = d->cull},
            .depthStencil = d->format.depth ? &depth : nullptr,
            .multisample = {.count = d->format.sample_count, .mask = UINT32_MAX},
            .fragment = d->fragment_entry[0] ? &fragment : nullptr});
}

cadre_status cadre_gpu_render_program(cadre_context *context, const cadre_shader_variant *shader,
                                      const cadre_pipeline_desc *state, cadre_program *program) {
    cadre_pipeline_cache *cache = cadre_pipeline_cache_of(context);
    if (!cache) return CADRE_ERROR_OUT_OF_MEMORY;
    cadre_pipeline_desc desc = with_defaults(state);
    CADRE_TRY(start_key(cache, shader));
    CADRE_TRY(key_state(cache, &desc));
    if (find_by_key(cache, shader->user, program)) return CADRE_OK;

    const cadre_module *module =
        cadre_gpu_module(context, shader, WGPUShaderStage_Vertex | WGPUShaderStage_Fragment);
    if (!module) return cadre_failure();
    char names[2][MAX_ENTRY_NAME];
    desc.vertex_entry = entry_name(shader, desc.vertex_entry, names[0]);
    desc.fragment_entry = entry_name(shader, desc.fragment_entry, names[1]);
    cadre_gpu_check_begin(context);
    *program = (cadre_program){
        .module = module,
        .render = create_render_pipeline(context, &desc, module->handle, module->layout)};
    return keep_by_key(context, shader->user, module->file, program);
}

static cadre_status user_program(cadre_context *context, const cadre_pipeline_desc *given,
                                 cadre_program *program) {
    cadre_pipeline_cache *cache = cadre_pipeline_cache_of(context);
    if (!cache) return CADRE_ERROR_OUT_OF_MEMORY;
    cadre_pipeline_desc desc = with_defaults(given);
    CADRE_TRY(cadre_pipeline_desc_check(&desc));
    CADRE_TRY(cadre_wgsl_check(desc.label, &desc.wgsl));
    CADRE_TRY(start_key(cache, &(cadre_shader_variant){.file = desc.wgsl, .flags = UINT64_MAX}));
    CADRE_TRY(key_state(cache, &desc));
    if (find_by_key(cache, nullptr, program)) return CADRE_OK;

    WGPUShaderModule module = cadre_gpu_compile(context, desc.label, desc.wgsl);
    if (!module) return cadre_failure();
    cadre_gpu_check_begin(context);
    *program = (cadre_program){.render = create_render_pipeline(context, &desc, module, nullptr)};
    wgpuShaderModuleRelease(module);
    return keep_by_key(context, nullptr, desc.label, program);
}

WGPURenderPipeline cadre_pipeline_acquire(cadre_context *context, const cadre_pipeline_desc *desc) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(desc);
    CADRE_REQUIRE_OR_NULL(desc->wgsl);
    cadre_program program;
    if (user_program(context, desc, &program) != CADRE_OK) return nullptr;
    wgpuRenderPipelineAddRef(program.render);
    return program.render;
}
