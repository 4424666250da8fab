#include "render/scene/gpu_scene.h"

#include "render/shared.h"

#define COLUMNS_OF(gpu)                                                                            \
    {&(gpu)->positions, &(gpu)->rotations, &(gpu)->scales,  &(gpu)->parents, &(gpu)->bounds,       \
     &(gpu)->levels,    &(gpu)->slots,     &(gpu)->members, &(gpu)->paints,  &(gpu)->generations}

static void release_gpu_scene(void *state) {
    cadre_gpu_scene *gpu = state;
    cadre_gpu_column *const columns[] = COLUMNS_OF(gpu);
    for (size_t i = 0; i < CADRE_COUNT_OF(columns); i++) cadre_gpu_column_release(columns[i]);
    cadre_gpu_array_release(&gpu->edges);
    cadre_bitset_free(&gpu->unrequested);
    cadre_gpu_array_release(&gpu->extent);
    cadre_draw_table_free(&gpu->table);
    cadre_matrices_free(&gpu->matrices);
    cadre_posing_free(&gpu->posing);
    cadre_sorted_objects_free(&gpu->sorted);
    cadre_world_cache_free(&gpu->world);
    free(gpu);
}

// A new copy, to which everything is a change.
static cadre_gpu_scene *create_gpu_scene(cadre_scene *scene, cadre_render_shared *shared) {
    cadre_gpu_scene *gpu = cadre_alloc(1, sizeof *gpu);
    if (!gpu) return nullptr;
    gpu->scene = scene;
    gpu->version = 1; // Which no cache of it has yet.
    gpu->table.level_count = 1;
    gpu->mesh_changes = scene->assets->mesh_changes;
    gpu->encoders_lost = scene->context->encoders_lost;
    gpu->rekinded = shared->materials.rekinded;
    gpu->serial = ++shared->scenes_made;
    for (int change = 0; change < CADRE_CHANGE_COUNT; change++) {
        cadre_bitset_add_range(&scene->changes[change], 0, scene->slot_count);
    }
    scene->gpu_scene = (cadre_attachment){gpu, release_gpu_scene};
    return gpu;
}

// The one change that costs a look at every entity: a material in use turning into another kind.
static void find_rekinded(cadre_gpu_scene *gpu, const cadre_material_table *materials) {
    if (gpu->rekinded == materials->rekinded) return;
    cadre_scene *scene = gpu->scene;
    for (uint32_t entity = 0; entity < scene->slot_count; entity++) {
        if (scene->meshes[entity] &&
            materials->entries.items[scene->paints[entity].material].rekinded_at > gpu->rekinded) {
            cadre_bitset_add(&scene->changes[CADRE_CHANGE_DRAWING], entity);
        }
    }
    gpu->rekinded = materials->rekinded;
}

static void refresh_changed_meshes(cadre_gpu_scene *gpu) {
    const cadre_assets *assets = gpu->scene->assets;
    for (const cadre_mesh *mesh = assets->last_changed_mesh;
         mesh && mesh->changed_at > gpu->mesh_changes; mesh = mesh->changed_before) {
        cadre_draw_table_refresh(&gpu->table, mesh);
    }
    gpu->mesh_changes = assets->mesh_changes;
}

static cadre_status lay_out_draws(cadre_gpu_scene *gpu, const cadre_material_table *materials) {
    cadre_draw_table *table = &gpu->table;
    CADRE_TRY(cadre_draw_table_lay_out(table, materials));
    CADRE_TRY(cadre_bitset_reserve(&gpu->unrequested, (uint32_t)table->draws.count));
    for (uint32_t i = cadre_bitset_next(&table->stale_draws, 0); i != CADRE_NONE;
         i = cadre_bitset_next(&table->stale_draws, i + 1)) {
        cadre_bitset_add(&gpu->unrequested, i);
        gpu->posing.is_stale |= table->draws.items[i].key.posed_entity != CADRE_NONE;
    }
    gpu->has_edges = false;
    gpu->version++;
    return CADRE_OK;
}

static cadre_status upload_draws(cadre_recording *recording, cadre_gpu_scene *gpu) {
    cadre_draw_table *table = &gpu->table;
    cadre_batches *batches = &table->batches;
    const uint32_t draw_count = (uint32_t)table->draws.count;
    const cadre_column_source sources[] = {
        {"the bounds", table->bounds.items, sizeof(cadre_draw_bounds), draw_count,
         &table->stale_draws, .is_exact = true},
        {"the detail levels", table->levels.items, sizeof(cadre_draw_levels), draw_count,
         .changed = &table->stale_draws},
        {"the draws", batches->slots.items, sizeof(cadre_draw_slot), (uint32_t)batches->slots.count,
         .changed = &batches->changed_slots},
        {"the instances", table->members.items, sizeof(cadre_member),
         (uint32_t)table->members.count, .changed = &table->changed_members}};
    cadre_gpu_column *const columns[] = {&gpu->bounds, &gpu->levels, &gpu->slots, &gpu->members};
    for (size_t i = 0; i < CADRE_COUNT_OF(columns); i++) {
        CADRE_TRY(cadre_gpu_column_sync(recording, columns[i], &sources[i]));
    }
    cadre_bitset_clear(&table->stale_draws);
    cadre_bitset_clear(&batches->changed_slots);
    cadre_bitset_clear(&table->changed_members);
    return CADRE_OK;
}

static cadre_status sync_generations(cadre_recording *recording, cadre_gpu_scene *gpu) {
    const cadre_scene *scene = gpu->scene;
    const cadre_column_source source = {"the generations", scene->generations, sizeof(uint32_t),
                                        scene->slot_count,
                                        .changed = &scene->changes[CADRE_CHANGE_DRAWING]};
    return cadre_gpu_column_sync(recording, &gpu->generations, &source);
}

static cadre_status sync_draws(cadre_recording *recording, cadre_gpu_scene *gpu,
                               const cadre_material_table *materials) {
    cadre_draw_table *table = &gpu->table;
    if (gpu->generations.rows.buffer) CADRE_TRY(sync_generations(recording, gpu));
    find_rekinded(gpu, materials);
    CADRE_TRY(cadre_draw_table_regroup(table, gpu->scene, materials));
    refresh_changed_meshes(gpu);
    if (!cadre_bitset_is_empty(&table->stale_draws)) CADRE_TRY(lay_out_draws(gpu, materials));
    gpu->version += !cadre_bitset_is_empty(&table->changed_members);
    return upload_draws(recording, gpu);
}

static cadre_status sync_columns(cadre_recording *recording, cadre_gpu_scene *gpu) {
    cadre_scene *scene = gpu->scene;

    const struct {
        cadre_gpu_column *column;
        const char *label;
        const void *rows;
        uint32_t row_size;
        cadre_change change;
    } columns[] = {
        {&gpu->paints, "the colours", scene->paints, sizeof(cadre_paint), CADRE_CHANGE_PAINT},
        {&gpu->parents, "the parents", scene->parents, sizeof(uint32_t), CADRE_CHANGE_PARENT},
        {&gpu->scales, "the scales", scene->scales, sizeof(cadre_vec3), CADRE_CHANGE_SCALE},
        {&gpu->rotations, "the rotations", scene->rotations, sizeof(cadre_quat),
         CADRE_CHANGE_ROTATION},
        {&gpu->positions, "the positions", scene->positions, sizeof(cadre_vec3),
         CADRE_CHANGE_POSITION},
    };

    for (size_t i = 0; i < CADRE_COUNT_OF(columns); i++) {
        const cadre_column_source source = {columns[i].label,
                                            columns[i].rows,
                                            columns[i].row_size,
                                            scene->slot_count,
                                            &scene->changes[columns[i].change],
                                            columns[i].change == CADRE_CHANGE_ROTATION,
                                            gpu->is_simulated};
        CADRE_TRY(cadre_gpu_column_sync(recording, columns[i].column, &source));
        cadre_bitset_clear(&scene->changes[columns[i].change]);
    }
    return CADRE_OK;
}

static cadre_status sync(cadre_recording *recording, cadre_gpu_scene *gpu,
                         const cadre_material_table *materials, cadre_vec3 camera) {
    const cadre_range moved = cadre_matrices_plan(&gpu->matrices, gpu->scene, camera);
    gpu->version += moved.count > 0;
    CADRE_TRY(sync_draws(recording, gpu, materials));
    // A user's shader may move vertices or cut holes differently each time that it runs.
    gpu->version += gpu->table.batches.is_shaped_by_user;
    const uint64_t materials_version = materials->version + gpu->scene->assets->textures_version;
    gpu->paint_version += gpu->materials_version != materials_version ||
                          !cadre_bitset_is_empty(&gpu->scene->changes[CADRE_CHANGE_PAINT]);
    gpu->materials_version = materials_version;
    CADRE_TRY(sync_columns(recording, gpu));
    CADRE_TRY(cadre_matrices_update(recording, gpu, moved));
    return cadre_posing_update(recording, gpu, moved.count > 0);
}

cadre_gpu_scene *cadre_gpu_scene_sync(cadre_recording *recording, cadre_scene *scene,
                                      cadre_vec3 camera) {
    cadre_render_shared *shared = cadre_render_shared_of(scene->context);
    if (!shared ||
        cadre_material_table_sync(recording, &shared->materials, scene->assets) != CADRE_OK)
        return nullptr;
    // Whatever goes wrong, the scene itself is whole, and a new copy can be made from it.
    cadre_gpu_scene *gpu = scene->gpu_scene.state;
    if (!gpu || gpu->encoders_lost != scene->context->encoders_lost) {
        cadre_attachment_release(&scene->gpu_scene);
        gpu = create_gpu_scene(scene, shared);
    }
    if (gpu && sync(recording, gpu, &shared->materials, camera) != CADRE_OK) {
        cadre_attachment_release(&scene->gpu_scene);
    }
    return scene->gpu_scene.state;
}

cadre_status cadre_gpu_scene_keep_generations(cadre_recording *recording, cadre_gpu_scene *gpu) {
    if (gpu->generations.rows.buffer) return CADRE_OK;
    const cadre_status status = cadre_gpu_array_fill(
        recording, &gpu->generations.rows, &(cadre_gpu_array_desc){.label = "the generations"},
        gpu->scene->generations, gpu->scene->slot_count * sizeof(uint32_t));
    if (status != CADRE_OK) cadre_gpu_column_release(&gpu->generations);
    return status;
}

cadre_status cadre_gpu_scene_find_edges(cadre_recording *recording, cadre_gpu_scene *gpu) {
    if (gpu->has_edges) return CADRE_OK;
    WGPUBuffer indices = gpu->scene->assets->geometry.indices;
    const cadre_gpu_array_desc desc = {"the wireframe's edges", .usage = WGPUBufferUsage_Index};
    CADRE_TRY(cadre_gpu_array_fit(recording, &gpu->edges, &desc, 2 * wgpuBufferGetSize(indices)));
    const cadre_binding bindings[] = {{"levels", .buffer = gpu->levels.rows.buffer,
                                       .size = gpu->table.levels.count * sizeof(cadre_draw_levels)},
                                      {"indices", .buffer = indices},
                                      {"edges", .buffer = gpu->edges.buffer}};
    CADRE_TRY(cadre_recording_dispatch(
        recording, &(cadre_dispatch){"render/scene/edges.wgsl", "find", CADRE_BINDINGS(bindings),
                                     .x = (uint32_t)gpu->table.levels.count * CADRE_MAX_LEVELS}));
    gpu->has_edges = true;
    return CADRE_OK;
}

cadre_status cadre_gpu_scene_measure(cadre_recording *recording, cadre_gpu_scene *gpu) {
    if (gpu->extent_version == gpu->version) return CADRE_OK;
    const uint32_t empty[6] = {};
    CADRE_TRY(cadre_gpu_array_fill(recording, &gpu->extent,
                                   &(cadre_gpu_array_desc){.label = "the extent"}, empty,
                                   sizeof empty));
    const cadre_binding bindings[] = {{"members", .buffer = gpu->members.rows.buffer},
                                      {"bounds", .buffer = gpu->bounds.rows.buffer},
                                      {"extent", .buffer = gpu->extent.buffer},
                                      {"matrices", .buffer = gpu->matrices.world.buffer}};
    CADRE_TRY(cadre_recording_dispatch(
        recording,
        &(cadre_dispatch){"render/scene/extent.wgsl", "measure", gpu->matrices.flags,
                          CADRE_BINDINGS(bindings),
                          .x = cadre_divide_up(gpu->table.rooms.end, CADRE_BLOCK_SIZE)}));
    gpu->extent_version = gpu->version;
    return CADRE_OK;
}

void cadre_gpu_scene_request_levels(cadre_gpu_scene *gpu) {
    const cadre_draw_table *table = &gpu->table;
    for (uint32_t i = cadre_bitset_next(&gpu->unrequested, 0); i != CADRE_NONE;
         i = cadre_bitset_next(&gpu->unrequested, i + 1)) {
        const cadre_scene_draw *draw = &table->draws.items[i];
        if (draw->mesh && !cadre_flags_are_sorted(table->batches.rows.items[draw->batch].flags)) {
            cadre_mesh_request_levels(draw->mesh);
        }
    }
    cadre_bitset_clear(&gpu->unrequested);
}

uint64_t cadre_gpu_scene_bytes(const cadre_gpu_scene *gpu) {
    const cadre_gpu_column *const columns[] = COLUMNS_OF(gpu);
    const cadre_matrices *m = &gpu->matrices;
    uint64_t bytes = m->world.size + m->partial.size + m->rest[0].size + m->rest[1].size;
    for (size_t i = 0; i < CADRE_COUNT_OF(columns); i++) {
        bytes += columns[i]->rows.size + columns[i]->changes.size;
    }
    return bytes;
}
