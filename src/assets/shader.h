// A user's shader as materials hold it. The renderer compiles it: see render/custom/shader.c.
#ifndef CADRE_ASSETS_SHADER_H
#define CADRE_ASSETS_SHADER_H

#include "gpu/user_wgsl.h"

#include <cadre/shader.h>

// Enough of a file's status to tell that it was saved again. All 0 while it is missing.
typedef struct cadre_file_stamp {
    int64_t seconds, nanoseconds, size, node;
} cadre_file_stamp;

struct cadre_shader {
    cadre_context *context;
    size_t references;
    cadre_shader_kind kind;
    cadre_user_wgsl *wgsl; // The last that compiled.
    bool displaces;
    bool has_file; // Whose path is the name of `wgsl`.
    cadre_file_stamp stamp;
};

static inline void cadre_shader_retain(cadre_shader *shader) {
    if (shader) shader->references++;
}

// Checks that the shader, which may be NULL, is of this context and this kind.
cadre_status cadre_shader_check(const cadre_shader *shader, const cadre_context *context,
                                cadre_shader_kind kind);

#endif
