#include "render/scene/matrices.h"

#include "base/values.h"
#include "render/scene/gpu_scene.h"

enum { COMPOSE_SPAN = 32, JUMP_SPAN = 8 }; // Both as in matrices.wgsl.

#define ORIGIN_STEP 1024.0f

typedef struct matrix_job { // Mirrors Job in matrices.wgsl.
    cadre_vec3 origin;
    uint32_t first, end;
} matrix_job;

static uint32_t jumps_for(const cadre_scene *scene) {
    uint32_t jumps = 0;
    for (uint64_t span = COMPOSE_SPAN; span <= scene->max_depth; span *= JUMP_SPAN) jumps++;
    return jumps;
}

static float snap(float value) { return roundf(value / ORIGIN_STEP) * ORIGIN_STEP; }

cadre_range cadre_matrices_plan(cadre_matrices *matrices, const cadre_scene *scene,
                                cadre_vec3 camera) {
    const cadre_range all = {0, scene->slot_count};
    const cadre_vec3 origin = {snap(camera.x), snap(camera.y), snap(camera.z)};
    if (!cadre_vec3_is_zero(cadre_vec3_sub(origin, matrices->origin))) {
        matrices->origin = origin;
        matrices->uploaded = (cadre_range){};
        matrices->all_moved = true;
    }
    if (matrices->all_moved) {
        matrices->all_moved = false;
        return all;
    }
    uint32_t begin = UINT32_MAX;
    uint32_t end = 0;
    for (int change = CADRE_CHANGE_POSITION; change <= CADRE_CHANGE_PARENT; change++) {
        if (cadre_bitset_is_empty(&scene->changes[change])) continue;
        begin = CADRE_MIN(begin, scene->changes[change].begin);
        end = CADRE_MAX(end, scene->changes[change].end);
    }
    if (end == 0) return (cadre_range){};
    if (jumps_for(scene)) return all;
    if (scene->children_end) {
        begin = CADRE_MIN(begin, scene->children_begin);
        end = CADRE_MAX(end, scene->children_end);
    }
    return (cadre_range){begin, end - begin};
}

static cadre_status fit_buffers(cadre_recording *recording, cadre_matrices *matrices,
                                uint64_t count, bool deep) {
    const cadre_gpu_array_desc desc = {"the matrices", .keeps_contents = true, .has_windows = true};
    CADRE_TRY(cadre_gpu_array_fit(recording, &matrices->world, &desc, count * CADRE_MATRIX_SIZE));
    const uint64_t reach = recording->context->limits.maxStorageBufferBindingSize;
    matrices->flags = CADRE_FLAG_IF(count * CADRE_MATRIX_SIZE > reach - 256, WINDOWS);
    if (!deep) return CADRE_OK;
    CADRE_TRY(cadre_gpu_array_fit(recording, &matrices->partial, &desc, count * CADRE_MATRIX_SIZE));
    for (int i = 0; i < 2; i++) {
        CADRE_TRY(cadre_gpu_array_fit(recording, &matrices->rest[i],
                                      &(cadre_gpu_array_desc){.label = "the ancestors"},
                                      count * sizeof(uint32_t)));
    }
    return CADRE_OK;
}

cadre_status cadre_matrices_update(cadre_recording *recording, cadre_gpu_scene *gpu,
                                   cadre_range entities) {
    cadre_matrices *matrices = &gpu->matrices;
    const uint32_t jumps = entities.count ? jumps_for(gpu->scene) : 0;
    CADRE_TRY(fit_buffers(recording, matrices, gpu->scene->slot_count, jumps > 0));
    if (entities.count == 0) return CADRE_OK;
    if (entities.first != matrices->uploaded.first || entities.count != matrices->uploaded.count) {
        const matrix_job job = {matrices->origin, entities.first, entities.first + entities.count};
        CADRE_TRY(cadre_gpu_array_fill(
            recording, &matrices->job,
            &(cadre_gpu_array_desc){"the matrix job", .usage = WGPUBufferUsage_Uniform}, &job,
            sizeof job));
        matrices->uploaded = entities;
    }

    // The two sets of buffers take turns, so that the last step writes `world`.
    const WGPUBuffer turns[2] = {matrices->world.buffer, matrices->partial.buffer};
    for (uint32_t step = 0; step <= jumps; step++) {
        const uint32_t turn = (jumps - step) % 2;
        const cadre_binding bindings[] = {{"job", .buffer = matrices->job.buffer},
                                          {"positions", .buffer = gpu->positions.rows.buffer},
                                          {"scales", .buffer = gpu->scales.rows.buffer},
                                          {"parents", .buffer = gpu->parents.rows.buffer},
                                          {"rotations", .buffer = gpu->rotations.rows.buffer},
                                          {"matrices", .buffer = turns[turn]},
                                          {"rest", .buffer = matrices->rest[turn].buffer},
                                          {"earlier", .buffer = turns[!turn]},
                                          {"earlier_rest", .buffer = matrices->rest[!turn].buffer}};
        CADRE_TRY(cadre_recording_dispatch(
            recording, &(cadre_dispatch){"render/scene/matrices.wgsl", step ? "jump" : "compose",
                                         matrices->flags | CADRE_FLAG_IF(jumps, DEEP),
                                         CADRE_BINDINGS(bindings),
                                         .x = cadre_divide_up(entities.count, 256)}));
    }
    return CADRE_OK;
}

void cadre_matrices_free(cadre_matrices *matrices) {
    cadre_gpu_array_release(&matrices->world);
    cadre_gpu_array_release(&matrices->job);
    cadre_gpu_array_release(&matrices->partial);
    cadre_gpu_array_release(&matrices->rest[0]);
    cadre_gpu_array_release(&matrices->rest[1]);
}
