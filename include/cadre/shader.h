/// WGSL of your own: surfaces for materials, full-screen effects and simulations.
///
/// You write one function, and Cadre builds the rest of the shader round it. None of Cadre's own
/// names can clash with yours, unless yours starts with `cadre_`. docs/shaders.md lists the
/// structs and the functions that each kind is given.
#ifndef CADRE_SHADER_H
#define CADRE_SHADER_H

#include <cadre/context.h>

/// How many vectors a shader can read with `parameter(index)`.
#define CADRE_PARAMETER_COUNT 8

typedef struct cadre_shader cadre_shader;

typedef enum cadre_shader_kind {
    /// For cadre_material_desc: `fn surface(at: Fragment, material: Surface) -> Surface`, and if
    /// you wish `fn displace(vertex: Vertex) -> Vertex`.
    CADRE_SHADER_SURFACE,
    /// For cadre_effect: `fn effect(pixel: Pixel) -> vec4f`.
    CADRE_SHADER_EFFECT,
    /// For cadre_simulation_desc: `fn simulate(index: u32, transform: Transform) -> Transform`.
    CADRE_SHADER_SIMULATION,
} cadre_shader_kind;

/// Compiles `wgsl`, or gives NULL and the compiler's message, which cites `name` and the line.
/// `name` may be NULL. The caller owns the shader, and what uses it holds a reference of its own.
CADRE_API cadre_shader *cadre_shader_create(cadre_context *context, cadre_shader_kind kind,
                                            const char *name, const char *wgsl);

/// As cadre_shader_create(), from a file.
CADRE_API cadre_shader *cadre_shader_load(cadre_context *context, cadre_shader_kind kind,
                                          const char *path);

CADRE_API void cadre_shader_release(cadre_shader *shader);

/// Replaces the code for everything that uses the shader. If it does not compile, the old stays.
CADRE_API cadre_status cadre_shader_set(cadre_shader *shader, const char *wgsl);

/// Sets the shader from its file if that has changed, and else returns CADRE_SKIPPED. So each bad
/// version gives its error once. It is cheap enough to call every frame.
CADRE_API cadre_status cadre_shader_reload(cadre_shader *shader);

#endif
