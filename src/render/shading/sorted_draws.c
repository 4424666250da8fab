#include "render/shading/sorted_draws.h"

#include "render/post/blur.h"
#include "render/renderer.h"
#include "render/shading/mesh_draws.h"

#define BACK_SIDE (1u << 24) // As in vertex.wgsl.

static cadre_status entry_for(cadre_view_job *job, uint32_t batch_index, bool mirrored,
                              cadre_draw **draw) {
    cadre_sorted_draws *self = &job->renderer->sorted;
    cadre_draw_entry *entry = &self->entries.items[2 * batch_index + mirrored];
    *draw = &entry->draw;
    if (entry->draw.pipeline) return CADRE_OK;
    const cadre_batch *batch = &job->gpu->table.batches.rows.items[batch_index];
    if (batch->flags & CADRE_FLAG(TRANSMISSION)) CADRE_TRY(cadre_blur_ensure(job));
    const cadre_mesh_pass pass = {CADRE_FOR_PICTURE, 0, self->instances.buffer};
    CADRE_TRY(cadre_batch_entry(job, &pass, batch, mirrored, entry));
    entry->draw.order = CADRE_DRAW_SORTED;
    return CADRE_OK;
}

// `*last` is the entry that was added before this one.
static cadre_status list_object(cadre_view_job *job, const cadre_visible_object *visible,
                                const cadre_draw **last) {
    cadre_sorted_draws *self = &job->renderer->sorted;
    const cadre_sorted_object object = visible->object;
    const cadre_scene_draw *source = &job->gpu->table.draws.items[object.draw];
    const cadre_batch *batch = &job->gpu->table.batches.rows.items[source->batch];
    const cadre_range indices = source->mesh->levels[0].indices;

    const uint32_t first_instance = (uint32_t)self->staged_instances.count;
    const uint32_t entity = object.entity & CADRE_ENTITY_MASK;
    if (cadre_batch_has_sides_in_turn(batch)) {
        self->staged_instances.items[self->staged_instances.count++] = entity | BACK_SIDE;
    }
    self->staged_instances.items[self->staged_instances.count++] = entity;
    if (batch->topology == CADRE_TOPOLOGY_TRIANGLES) self->triangle_count += indices.count / 3;

    cadre_draw *draw = nullptr;
    CADRE_TRY(entry_for(job, source->batch, object.mirrored, &draw));
    draw->range = (cadre_draw_range){.indexed = true,
                                     .first = indices.first,
                                     .count = indices.count,
                                     .base_vertex = (int32_t)cadre_scene_draw_base_vertex(source),
                                     .first_instance = first_instance,
                                     .instance_count =
                                         (uint32_t)self->staged_instances.count - first_instance};
    draw->depth = visible->depth;
    const bool is_glass = batch->flags & CADRE_FLAG(TRANSMISSION);
    if (is_glass) self->glass_front = fminf(self->glass_front, draw->depth - visible->radius);
    cadre_draw_list *list =
        job->renderer->lists[is_glass ? CADRE_SCENE_LIST_GLASS : CADRE_SCENE_LIST_BLENDED];
    if (draw == *last) return cadre_draw_list_repeat(list, &draw->range, draw->depth);
    *last = draw;
    return cadre_draw_list_add(list, draw);
}

cadre_status cadre_list_sorted(cadre_view_job *job) {
    cadre_sorted_draws *self = &job->renderer->sorted;
    const cadre_sorted_objects *sorted = &job->gpu->sorted;
    CADRE_TRY(cadre_sort_objects(job->gpu, &job->uniforms, job->view.camera.position));
    self->object_count = (uint32_t)sorted->visible.count;
    self->glass_front = INFINITY;
    self->staged_instances.count = 0;
    if (sorted->visible.count == 0) return CADRE_OK;

    const size_t most_instances = 2 * sorted->objects.count;
    const size_t entry_count = 2 * job->gpu->table.batches.rows.count;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&self->staged_instances, most_instances));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&self->entries, entry_count));
    CADRE_TRY(cadre_gpu_array_fit(
        &job->recording, &self->instances,
        &(cadre_gpu_array_desc){"the blended objects", .usage = WGPUBufferUsage_Vertex},
        most_instances * sizeof(uint32_t)));
    for (size_t i = 0; i < entry_count; i++) self->entries.items[i].draw.pipeline = nullptr;
    const cadre_draw *last = nullptr;
    for (size_t i = 0; i < sorted->visible.count; i++) {
        CADRE_TRY(list_object(job, &sorted->visible.items[sorted->order[i].value], &last));
    }
    return cadre_recording_upload(&job->recording, self->instances.buffer, 0,
                                  self->staged_instances.items,
                                  self->staged_instances.count * sizeof(uint32_t));
}

void cadre_sorted_draws_free(cadre_sorted_draws *draws) {
    cadre_gpu_array_release(&draws->instances);
    free(draws->staged_instances.items);
    free(draws->entries.items);
}
