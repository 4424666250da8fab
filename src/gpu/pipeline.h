// The pipeline cache: each distinct shader, layout and pipeline is made once for a context.
#ifndef CADRE_GPU_PIPELINE_H
#define CADRE_GPU_PIPELINE_H

#include "base/map.h"
#include "gpu/binding.h"
#include "gpu/shader.h"

// A compiled shader, with the layout of all the bindings that it declares.
struct cadre_module {
    const char *file;
    WGPUShaderModule handle;
    WGPUPipelineLayout layout;
    WGPUBindGroupLayout group_layouts[CADRE_MAX_BIND_GROUPS]; // Shared where they are equal.
    uint32_t group_count;
    cadre_declaration *declarations;
    size_t declaration_count;
};

// Borrowed from the cache, which keeps it for the life of the context or of the user's WGSL.
typedef struct cadre_program {
    const cadre_module *module;
    WGPUComputePipeline compute;
    WGPURenderPipeline render;
} cadre_program;

cadre_status cadre_gpu_compute_program(cadre_context *context, const cadre_shader_variant *shader,
                                       const char *entry, cadre_program *program);

// `state` has no WGSL of its own. A fragment entry of "" means that there is no fragment stage.
cadre_status cadre_gpu_render_program(cadre_context *context, const cadre_shader_variant *shader,
                                      const cadre_pipeline_desc *state, cadre_program *program);

enum { CADRE_MAX_WGSL_BYTES = 1 << 20 };

// These refuse what wgpu-native would abort on or misread. The description has its defaults filled
// in, and `start` is moved past a byte order mark.
cadre_status cadre_pipeline_desc_check(const cadre_pipeline_desc *desc);
cadre_status cadre_wgsl_check(const char *label, const char **start);

// Zeroed, it is empty.
typedef struct cadre_program_cache {
    cadre_index_map module_index, program_index;
    CADRE_ARRAY(cadre_module *) modules;
    CADRE_ARRAY(cadre_program) programs;
} cadre_program_cache;

void cadre_program_cache_free(cadre_program_cache *cache);

typedef struct cadre_pipeline_cache {
    cadre_index_map layout_index;
    CADRE_ARRAY(WGPUBindGroupLayout) layouts;
    cadre_program_cache programs; // But for those with a user's WGSL, which has its own.
    CADRE_ARRAY(char) key;        // Scratch.
    cadre_group_cache groups;
} cadre_pipeline_cache;

// The context's cache, made on first use. Returns NULL on failure.
cadre_pipeline_cache *cadre_pipeline_cache_of(cadre_context *context);

// Returns NULL on failure, as the next one does.
WGPUShaderModule cadre_gpu_compile(cadre_context *context, const char *label, const char *wgsl);
const cadre_module *cadre_gpu_module(cadre_context *context, const cadre_shader_variant *shader,
                                     WGPUShaderStage stages);

#endif
