// Puts a shader together from embedded files, and reads its bindings from the result.
//
// A few directives, each alone on its line, are all that is added to WGSL:
//   #include "layer/file.wgsl" [ARGUMENT...]  Pastes the file, once unless it has arguments, which
//                                             replace $1 to $9.
//   #if FLAG, #else, #endif                   For declarations. Code tests the flag as the `const`
//                                             that it also is.
#ifndef CADRE_GPU_SHADER_H
#define CADRE_GPU_SHADER_H

#include "gpu/context.h"

typedef struct cadre_user_wgsl cadre_user_wgsl;

typedef struct cadre_shader_variant {
    const char *file;              // The path from src/.
    const char *const *flag_names; // From the lowest bit up, ending with NULL. The same for a file.
    uint64_t flags;
    cadre_user_wgsl *user; // NULL, or what it is compiled together with.
} cadre_shader_variant;

// Returns the WGSL, for the caller to free(), or NULL.
char *cadre_shader_compose(const cadre_shader_variant *shader);

// One `@group(G) @binding(B) var ...;` line. A comment at its end can add what WGSL does not say:
//   // unfilterable
//   // window K of NAME, SHIFT STRIDE    The Kth part, of 2^SHIFT rows of STRIDE bytes, of a buffer
//                                        that is too large for one binding.
typedef struct cadre_declaration {
    char name[40];
    uint32_t group;
    WGPUBindGroupLayoutEntry entry;
    uint64_t window_offset, window_size;
} cadre_declaration;

enum { CADRE_MAX_DECLARATIONS = 64 };

typedef struct cadre_declarations {
    cadre_declaration items[CADRE_MAX_DECLARATIONS];
    size_t count;
} cadre_declarations;

cadre_status cadre_shader_declarations(const char *wgsl, WGPUShaderStage stages,
                                       cadre_declarations *declarations);

#endif
