#include "render/cull/cull.h"

#include "render/renderer.h"

enum { TREE_BOTTOM = 4 + 128 + 4096, BLOCK_WORDS = CADRE_BLOCK_SIZE / 32 }; // As in lanes.wgsl.

void cadre_cull_plan(cadre_view_job *job) {
    const cadre_draw_table *table = &job->gpu->table;
    const uint32_t disabled = job->view.disabled_optimizations;
    cadre_view_uniforms *u = &job->uniforms;
    u->frustum_culling = !(disabled & CADRE_OPTIMIZATION_FRUSTUM_CULLING);
    u->sample_count = job->format.sample_count;
    u->block_count = cadre_divide_up(table->rooms.end, CADRE_BLOCK_SIZE);
    u->level_count = disabled & CADRE_OPTIMIZATION_DETAIL_LEVELS ? 1 : table->level_count;
    u->lane_count = u->level_count * (job->gpu->scene->has_mirrors ? 2 : 1);
    u->slot_count = table->batches.rooms.end;
}

static uint32_t draws_per_eye(const cadre_view_uniforms *u) {
    return u->lane_count / u->level_count * u->slot_count;
}

uint32_t cadre_cull_eye_limit(const cadre_view_job *job) {
    const uint64_t largest =
        CADRE_MAX(job->gpu->table.member_count * sizeof(uint32_t),
                  (uint64_t)draws_per_eye(&job->uniforms) * CADRE_ARGUMENTS_SIZE);
    const uint64_t fit = job->context->limits.maxStorageBufferBindingSize / (largest + 4096);
    return (uint32_t)CADRE_MAX(CADRE_MIN(fit, CADRE_MAX_CULL_EYES), 1);
}

cadre_status cadre_cull_reset(cadre_view_job *job, cadre_cull_set *set, uint32_t eye_count) {
    const cadre_view_uniforms *u = &job->uniforms;
    const uint64_t word = sizeof(uint32_t);
    const uint64_t blocks = (uint64_t)eye_count * u->lane_count * u->block_count;
    const uint64_t totals_size = (TREE_BOTTOM + blocks / 32 + 1) * word;

    const struct {
        cadre_gpu_array *array;
        WGPUBufferUsage usage;
        uint64_t size;
    } arrays[] = {
        {&set->masks, 0, (blocks * BLOCK_WORDS + 1) * word},
        {&set->counts, 0, blocks * word},
        {&set->totals, 0, totals_size},
        {&set->instances, WGPUBufferUsage_Vertex, eye_count * word * job->gpu->table.member_count},
        {&set->arguments, WGPUBufferUsage_Indirect,
         (uint64_t)eye_count * draws_per_eye(u) * CADRE_ARGUMENTS_SIZE},
    };

    for (size_t i = 0; i < CADRE_COUNT_OF(arrays); i++) {
        const cadre_gpu_array_desc desc = {"the lists of visible objects",
                                           .usage = arrays[i].usage};
        CADRE_TRY(cadre_gpu_array_fit(&job->recording, arrays[i].array, &desc, arrays[i].size));
    }
    wgpuCommandEncoderClearBuffer(cadre_recording_encoder(&job->recording), set->totals.buffer, 0,
                                  totals_size);
    return CADRE_OK;
}

cadre_status cadre_cull_run(cadre_view_job *job, const cadre_cull_set *set, uint32_t first_eye,
                            uint32_t eye_count, uint64_t flags) {
    const cadre_gpu_scene *gpu = job->gpu;
    const cadre_view_uniforms *u = &job->uniforms;
    WGPUBuffer history = nullptr;
    if (flags & CADRE_FLAG(OCCLUSION)) {
        history = job->renderer->occlusions.items[job->occlusion_index].history.buffer;
    }
    const cadre_binding bindings[] = {
        cadre_view_binding(job),
        cadre_eye_binding(job, "eyes", first_eye, CADRE_MAX_CULL_EYES),
        {"members", .buffer = gpu->members.rows.buffer},
        {"masks", .buffer = set->masks.buffer},
        {"counts", .buffer = set->counts.buffer},
        {"totals", .buffer = set->totals.buffer},
        {"bounds", .buffer = gpu->bounds.rows.buffer},
        {"matrices", .buffer = gpu->matrices.world.buffer},
        {"history", .buffer = history},
        {"pyramid", .buffer = job->canvas->pyramid.buffer},
        {"levels", .buffer = gpu->levels.rows.buffer},
        {"slots", .buffer = gpu->slots.rows.buffer},
        {"instances", .buffer = set->instances.buffer},
        {"arguments", .buffer = set->arguments.buffer}};
    CADRE_TRY(cadre_recording_dispatch(
        &job->recording,
        &(cadre_dispatch){"render/cull/classify.wgsl", "classify", flags | gpu->matrices.flags,
                          CADRE_BINDINGS(bindings), .x = u->block_count, .y = eye_count}));
    const uint32_t items =
        CADRE_MAX(u->lane_count * u->block_count * BLOCK_WORDS, draws_per_eye(u));
    return cadre_recording_dispatch(
        &job->recording, &(cadre_dispatch){"render/cull/emit.wgsl", "emit",
                                           flags & CADRE_FLAG(WIREFRAME), CADRE_BINDINGS(bindings),
                                           .x = cadre_divide_up(items, 64), .y = eye_count});
}

uint64_t cadre_cull_set_bytes(const cadre_cull_set *set) {
    return set->masks.size + set->counts.size + set->totals.size + set->instances.size +
           set->arguments.size;
}

void cadre_cull_set_release(cadre_cull_set *set) {
    cadre_gpu_array_release(&set->masks);
    cadre_gpu_array_release(&set->counts);
    cadre_gpu_array_release(&set->totals);
    cadre_gpu_array_release(&set->instances);
    cadre_gpu_array_release(&set->arguments);
}
