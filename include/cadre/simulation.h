/// Moves entities from a compute shader, so that a simulation on the GPU needs no round trip.
///
/// What it writes stays on the GPU. The CPU goes on knowing the transforms that were last set
/// there, and uses those for cadre_entity_get(), bounds, lights and the order of blended objects.
/// Setting a transform overrides what the shader wrote.
#ifndef CADRE_SIMULATION_H
#define CADRE_SIMULATION_H

#include <cadre/renderer.h>

typedef struct cadre_simulation cadre_simulation;

typedef struct cadre_simulation_desc {
    cadre_shader *shader;         ///< Required, of the kind CADRE_SHADER_SIMULATION.
    const cadre_entity *entities; ///< Required. Those that are destroyed later are skipped.
    size_t count;
    /// What the shader's `states` array starts as, laid out as WGSL lays out its `State`. NULL
    /// means zeros.
    const void *states;
    size_t states_size; ///< In bytes, a multiple of 4. Required if the shader uses `states`.
} cadre_simulation_desc;

/// The arrays are copied. The caller owns the simulation.
CADRE_API cadre_simulation *cadre_simulation_create(const cadre_simulation_desc *desc);
CADRE_API void cadre_simulation_release(cadre_simulation *simulation);

/// Records one run of the shader for each of the entities, which are those of `scene`. Views drawn
/// later in the frame show the result. `parameters` is NULL or has CADRE_PARAMETER_COUNT vectors.
CADRE_API cadre_status cadre_simulation_step(cadre_simulation *simulation, cadre_frame frame,
                                             cadre_scene *scene, const cadre_vec4 *parameters);

#endif
