#include "base/values.h"
#include "render/renderer.h"

#include <cadre/simulation.h>

#include <inttypes.h>

// Room for one `State` of any likely size, since a binding cannot be empty.
enum { LEAST_STATES_SIZE = 4096 };

struct cadre_simulation {
    cadre_shader *shader;
    uint32_t count;
    WGPUBuffer handles, states, parameters;
};

// `data` may be NULL. Returns NULL on failure.
static WGPUBuffer create_filled(cadre_context *context, const char *label, const void *data,
                                size_t size) {
    const uint64_t limit = context->limits.maxStorageBufferBindingSize;
    if (size > limit) {
        cadre_error_set(CADRE_ERROR_LIMIT, "%s need %zu bytes, and this adapter allows %" PRIu64,
                        label, size, limit);
        return nullptr;
    }
    WGPUBuffer buffer = cadre_gpu_buffer_create(
        context, label, WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
        size);
    if (buffer && data) wgpuQueueWriteBuffer(context->queue, buffer, 0, data, size);
    return buffer;
}

static cadre_status check_desc(const cadre_simulation_desc *desc) {
    CADRE_TRY(cadre_shader_check(desc->shader, desc->shader->context, CADRE_SHADER_SIMULATION));
    if (desc->count == 0 || desc->count > CADRE_MAX_ENTITIES) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "count is %zu, not 1 to %d", desc->count,
                          CADRE_MAX_ENTITIES);
    }
    // WGSL clamps an index, so entities past the end of a short array would share one state.
    if (desc->states_size == 0 &&
        (desc->states || cadre_user_wgsl_declares(desc->shader->wgsl, "State"))) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "states_size is 0, but %s; give the bytes that all the states take",
                          desc->states ? "states is set" : "the shader declares `State`");
    }
    if (desc->states_size % 4 == 0) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "states_size is %zu, not a multiple of 4",
                      desc->states_size);
}

static cadre_status create_buffers(cadre_simulation *self, const cadre_simulation_desc *desc) {
    cadre_context *context = desc->shader->context;
    self->states = desc->states_size
                       ? create_filled(context, "the states", desc->states, desc->states_size)
                       : create_filled(context, "the states", nullptr, LEAST_STATES_SIZE);
    if (!self->states) return cadre_failure();
    self->handles =
        create_filled(context, "the entities", desc->entities, desc->count * sizeof(cadre_entity));
    if (!self->handles) return cadre_failure();
    self->parameters = create_filled(context, "the parameters", nullptr,
                                     CADRE_PARAMETER_COUNT * sizeof(cadre_vec4));
    return self->parameters ? CADRE_OK : cadre_failure();
}

cadre_simulation *cadre_simulation_create(const cadre_simulation_desc *desc) {
    CADRE_REQUIRE_OR_NULL(desc);
    CADRE_REQUIRE_OR_NULL(desc->shader);
    CADRE_REQUIRE_OR_NULL(desc->entities);
    cadre_simulation *simulation =
        check_desc(desc) == CADRE_OK ? cadre_alloc(1, sizeof *simulation) : nullptr;
    if (simulation) {
        simulation->shader = desc->shader;
        simulation->count = (uint32_t)desc->count;
        cadre_shader_retain(desc->shader);
        if (create_buffers(simulation, desc) == CADRE_OK) return simulation;
    }
    cadre_simulation_release(simulation);
    cadre_error_prefix("%s", __func__);
    return nullptr;
}

void cadre_simulation_release(cadre_simulation *simulation) {
    if (!simulation) return;
    cadre_gpu_buffer_release(simulation->shader->context, &simulation->handles);
    cadre_gpu_buffer_release(simulation->shader->context, &simulation->states);
    cadre_gpu_buffer_release(simulation->shader->context, &simulation->parameters);
    cadre_shader_release(simulation->shader);
    free(simulation);
}

static cadre_status record_step(cadre_recording *recording, const cadre_simulation *self,
                                cadre_scene *scene) {
    const cadre_gpu_scene *before = scene->gpu_scene.state;
    cadre_gpu_scene *gpu =
        cadre_gpu_scene_sync(recording, scene, before ? before->matrices.origin : (cadre_vec3){});
    if (!gpu) return cadre_failure();
    CADRE_TRY(cadre_gpu_scene_keep_generations(recording, gpu));
    const cadre_binding bindings[] = {{"parameters", .buffer = self->parameters},
                                      {"handles", .buffer = self->handles},
                                      {"user_states", .buffer = self->states},
                                      {"generations", .buffer = gpu->generations.rows.buffer},
                                      {"positions", .buffer = gpu->positions.rows.buffer},
                                      {"rotations", .buffer = gpu->rotations.rows.buffer},
                                      {"scales", .buffer = gpu->scales.rows.buffer}};
    gpu->is_simulated = gpu->matrices.all_moved = true;
    scene->has_mirrors = true; // The shader may give any scale.
    return cadre_recording_dispatch(recording,
                                    &(cadre_dispatch){"render/custom/simulation.wgsl", "run",
                                                      gpu->matrices.flags, CADRE_BINDINGS(bindings),
                                                      .x = cadre_divide_up(self->count, 64),
                                                      .user = self->shader->wgsl});
}

cadre_status cadre_simulation_step(cadre_simulation *simulation, cadre_frame frame,
                                   cadre_scene *scene, const cadre_vec4 *parameters) {
    static const cadre_vec4 zeros[CADRE_PARAMETER_COUNT];
    CADRE_REQUIRE(simulation);
    CADRE_REQUIRE(scene);
    cadre_context *context = simulation->shader->context;
    CADRE_TRY(cadre_renderer_check(context, frame, scene, __func__));
    if (!parameters) parameters = zeros;
    if (!cadre_bytes_are_finite(parameters, sizeof zeros)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: a parameter is not finite", __func__);
    }
    CADRE_TRY(cadre_gpu_upload(context, simulation->parameters, 0, parameters, sizeof zeros));
    cadre_recording recording = {.context = context, .stats = &(cadre_renderer_stats){}};
    const cadre_status status = record_step(&recording, simulation, scene);
    cadre_recording_flush(&recording);
    return status;
}
