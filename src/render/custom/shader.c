// Makes users' shaders. Each version is tried in a pipeline before anything is left to depend on
// it.
#include "assets/shader.h"

#include "assets/material.h"
#include "base/file.h"
#include "render/flags.h"

#include <string.h>
#include <sys/stat.h>

static const struct {
    const char *function; // That the user must declare.
    const char *file, *entry;
    const char *signatures[3];
} kinds[] = {
    [CADRE_SHADER_SURFACE] = {"surface",
                              "render/shading/color.wgsl",
                              nullptr,
                              {"fn surface(at: Fragment, material: Surface) -> Surface",
                               "fn displace(vertex: Vertex) -> Vertex"}},
    [CADRE_SHADER_EFFECT] = {"effect",
                             "render/custom/effect.wgsl",
                             "apply",
                             {"fn effect(pixel: Pixel) -> vec4f"}},
    [CADRE_SHADER_SIMULATION] = {"simulate",
                                 "render/custom/simulation.wgsl",
                                 "run",
                                 {"fn simulate(index: u32, transform: Transform) -> Transform"}},
};

// What the user's code can see is the same in every variant, so one that compiles vouches for all.
static cadre_status try_out(const cadre_shader *shader, cadre_user_wgsl *wgsl, bool displaces) {
    if (!cadre_user_wgsl_declares(wgsl, kinds[shader->kind].function)) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "%s: there is no function `%s`", wgsl->name,
                          kinds[shader->kind].function);
    }
    cadre_shader_variant variant = cadre_render_shader(kinds[shader->kind].file, 0);
    variant.user = wgsl;
    cadre_program program;
    if (kinds[shader->kind].entry) {
        return cadre_gpu_compute_program(shader->context, &variant, kinds[shader->kind].entry,
                                         &program);
    }
    variant.flags = CADRE_FLAG(PAINTED) | CADRE_FLAG(CUSTOM) | CADRE_FLAG_IF(displaces, DISPLACED);
    const WGPUVertexAttribute attributes[] = {{WGPUVertexFormat_Uint32, 0, 0},
                                              {WGPUVertexFormat_Float32x3, 4, 1}};
    const WGPUVertexBufferLayout layout = {WGPUVertexStepMode_Vertex, 16, 2, attributes};
    const cadre_pipeline_desc state = {.vertex_buffers = &layout,
                                       .vertex_buffer_count = 1,
                                       .format = cadre_view_pass_format(nullptr)};
    return cadre_gpu_render_program(shader->context, &variant, &state, &program);
}

static cadre_status replace(cadre_shader *shader, const char *name, const char *text) {
    cadre_assets *assets = cadre_assets_of(shader->context);
    cadre_user_wgsl *wgsl = assets ? cadre_user_wgsl_create(name, text) : nullptr;
    if (!wgsl) return cadre_failure();
    wgsl->signatures = kinds[shader->kind].signatures;
    if (shader->kind == CADRE_SHADER_SIMULATION && !cadre_user_wgsl_declares(wgsl, "State")) {
        wgsl->defaults = "alias State = u32;";
    }
    const bool displaces = cadre_user_wgsl_declares(wgsl, "displace");
    const cadre_status status = try_out(shader, wgsl, displaces);
    cadre_user_wgsl_release(status == CADRE_OK ? shader->wgsl : wgsl);
    CADRE_TRY(status);
    shader->wgsl = wgsl;
    shader->displaces = displaces;
    for (uint32_t id = 0; id < assets->materials.count; id++) {
        const cadre_material *material = assets->materials.items[id];
        if (material && material->desc.shader == shader)
            cadre_bitset_add(&assets->changed_materials, id);
    }
    return CADRE_OK;
}

static cadre_file_stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (cadre_file_stamp){};
    return (cadre_file_stamp){status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
                              (int64_t)status.st_ino};
}

static cadre_status replace_from_file(cadre_shader *shader, const char *path) {
    shader->stamp = stamp_of(path); // First, so that a save during the read is seen next time.
    cadre_bytes bytes;
    CADRE_TRY(cadre_file_read(path, CADRE_MAX_WGSL_BYTES, &bytes));
    const char *text = (const char *)bytes.data;
    cadre_status status = CADRE_ERROR_MALFORMED;
    if (strlen(text) == bytes.size) {
        status = replace(shader, path, text);
    } else {
        cadre_error_set(status, "%s is not UTF-8 text", path);
    }
    free(bytes.data);
    return status;
}

// `wgsl` NULL reads the file `name`.
static cadre_shader *create(cadre_context *context, cadre_shader_kind kind, const char *name,
                            const char *wgsl) {
    if ((unsigned)kind >= CADRE_COUNT_OF(kinds)) {
        cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: there is no kind %d", name, (int)kind);
        return nullptr;
    }
    cadre_shader *shader = cadre_alloc(1, sizeof *shader);
    if (!shader) return nullptr;
    *shader = (cadre_shader){context, .references = 1, .kind = kind, .has_file = !wgsl};
    cadre_context_retain(context);
    if ((wgsl ? replace(shader, name, wgsl) : replace_from_file(shader, name)) == CADRE_OK)
        return shader;
    cadre_shader_release(shader);
    return nullptr;
}

cadre_shader *cadre_shader_create(cadre_context *context, cadre_shader_kind kind, const char *name,
                                  const char *wgsl) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(wgsl);
    return create(context, kind, name ? name : "shader", wgsl);
}

cadre_shader *cadre_shader_load(cadre_context *context, cadre_shader_kind kind, const char *path) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(path);
    return create(context, kind, path, nullptr);
}

cadre_status cadre_shader_set(cadre_shader *shader, const char *wgsl) {
    CADRE_REQUIRE(shader);
    CADRE_REQUIRE(wgsl);
    return replace(shader, shader->wgsl->name, wgsl);
}

cadre_status cadre_shader_reload(cadre_shader *shader) {
    CADRE_REQUIRE(shader);
    if (!shader->has_file) return CADRE_SKIPPED;
    const cadre_file_stamp stamp = stamp_of(shader->wgsl->name);
    if (memcmp(&stamp, &shader->stamp, sizeof stamp) == 0) return CADRE_SKIPPED;
    return replace_from_file(shader, shader->wgsl->name);
}
