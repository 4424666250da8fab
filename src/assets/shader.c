#include "assets/shader.h"

cadre_status cadre_shader_check(const cadre_shader *shader, const cadre_context *context,
                                cadre_shader_kind kind) {
    static const char *const names[] = {[CADRE_SHADER_SURFACE] = "CADRE_SHADER_SURFACE",
                                        [CADRE_SHADER_EFFECT] = "CADRE_SHADER_EFFECT",
                                        [CADRE_SHADER_SIMULATION] = "CADRE_SHADER_SIMULATION"};
    if (shader && shader->context != context) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "the shader belongs to another context");
    }
    if (shader && shader->kind != kind) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "the shader is a %s, not a %s",
                          names[shader->kind], names[kind]);
    }
    return CADRE_OK;
}

void cadre_shader_release(cadre_shader *shader) {
    if (!shader || --shader->references) return;
    cadre_context *context = shader->context;
    cadre_user_wgsl_release(shader->wgsl);
    free(shader);
    cadre_context_drop(context);
}
