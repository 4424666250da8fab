#include "render/scene/sorted.h"

#include "render/frustum.h"
#include "render/scene/gpu_scene.h"

#define UNBOUNDED 1e30f

static bool mirrors(const cadre_mat4 *matrix) {
    const float *m = matrix->m;
    const cadre_vec3 x = {m[0], m[1], m[2]};
    const cadre_vec3 y = {m[4], m[5], m[6]};
    return cadre_vec3_dot(cadre_vec3_cross(x, y), (cadre_vec3){m[8], m[9], m[10]}) < 0;
}

static cadre_sphere sphere_of(cadre_gpu_scene *gpu, const cadre_scene_draw *draw,
                              cadre_sphere local, uint32_t entity) {
    const cadre_scene *scene = gpu->scene;
    if (scene->parents[entity] != CADRE_NONE || draw->posed.count) {
        const cadre_box box = cadre_world_cache_bounds(&gpu->world, scene, entity);
        // A displaced one is left to the GPU to clip.
        const bool is_displaced = gpu->table.batches.items[draw->batch].displacement > 0;
        return (cadre_sphere){cadre_box_center(box),
                              is_displaced ? UNBOUNDED
                                           : cadre_vec3_length(cadre_box_half_size(box))};
    }
    const cadre_vec3 scale = scene->scales[entity];
    cadre_vec3 center = scene->positions[entity];
    if (local.center.x != 0 || local.center.y != 0 || local.center.z != 0) {
        const cadre_quat rotation = cadre_quat_normalize(scene->rotations[entity]);
        center = cadre_vec3_add(center,
                                cadre_quat_rotate(rotation, cadre_vec3_mul(local.center, scale)));
    }
    const float stretch = CADRE_MAX(fabsf(scale.x), CADRE_MAX(fabsf(scale.y), fabsf(scale.z)));
    return (cadre_sphere){center, local.radius * stretch};
}

static void add_members(cadre_gpu_scene *gpu, uint32_t index) {
    cadre_sorted_objects *sorted = &gpu->sorted;
    const cadre_scene_draw *draw = &gpu->table.draws.items[index];
    const cadre_sphere local = {cadre_box_center(draw->mesh->bounds),
                                draw->mesh->radius +
                                    gpu->table.batches.items[draw->batch].displacement};
    for (uint32_t i = 0; i < draw->count; i++) {
        const cadre_member member = gpu->table.members.items[draw->room.first + i];
        const uint32_t entity = member.entity & CADRE_ENTITY_MASK;
        cadre_sorted_object object = {member.entity, index & CADRE_MEMBER_DRAW_MASK, false};
        if (gpu->scene->has_mirrors) {
            const cadre_mat4 world = cadre_world_cache_matrix(&gpu->world, gpu->scene, entity);
            object.mirrored = mirrors(&world);
        }
        sorted->objects.items[sorted->objects.count++] = object;
        sorted->spheres.items[sorted->spheres.count++] = sphere_of(gpu, draw, local, entity);
    }
}

static cadre_status place_objects(cadre_gpu_scene *gpu) {
    cadre_sorted_objects *sorted = &gpu->sorted;
    const cadre_draw_table *table = &gpu->table;
    const size_t count = sorted->takes_all ? table->member_count : table->blended_count;
    sorted->objects.count = sorted->spheres.count = 0;
    if (count == 0) return CADRE_OK;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&sorted->objects, count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&sorted->spheres, count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&sorted->scratch, 2 * count));
    CADRE_TRY(cadre_world_cache_reset(&gpu->world, gpu->scene));
    for (uint32_t i = 0; i < table->draws.count; i++) {
        const cadre_scene_draw *draw = &table->draws.items[i];
        if (draw->mesh && (sorted->takes_all ||
                           cadre_flags_are_sorted(table->batches.items[draw->batch].flags))) {
            add_members(gpu, i);
        }
    }
    sorted->version = gpu->version;
    return CADRE_OK;
}

cadre_status cadre_sort_objects(cadre_gpu_scene *gpu, const cadre_view_uniforms *view,
                                cadre_vec3 eye) {
    cadre_sorted_objects *sorted = &gpu->sorted;
    sorted->visible_count = 0;
    if (sorted->version != gpu->version) CADRE_TRY(place_objects(gpu));
    if (sorted->objects.count == 0) return CADRE_OK;

    const cadre_frustum frustum = cadre_frustum_of(view);
    const bool takes_any = !view->frustum_culling || gpu->is_simulated;
    const uint32_t layers = view->eyes[0].layers << 24;
    cadre_sort_item *items = sorted->scratch.items;
    size_t count = 0;
    for (uint32_t i = 0; i < sorted->objects.count;
         i++) { // Without branches, which would mispredict.
        const cadre_sphere sphere = sorted->spheres.items[i];
        const bool in_view =
            cadre_frustum_touches(&frustum, cadre_vec3_sub(sphere.center, eye), sphere.radius);
        items[count].value = i;
        count +=
            (size_t)((in_view | takes_any) & ((sorted->objects.items[i].entity & layers) != 0));
    }
    for (size_t i = 0; i < count; i++) {
        const cadre_vec3 relative =
            cadre_vec3_sub(sorted->spheres.items[items[i].value].center, eye);
        items[i].key = cadre_far_to_near_key(cadre_vec3_dot(relative, view->forward));
    }
    sorted->visible = cadre_radix_sort(items, items + count, count);
    sorted->visible_count = count;
    return CADRE_OK;
}

void cadre_sorted_objects_free(cadre_sorted_objects *sorted) {
    free(sorted->objects.items);
    free(sorted->spheres.items);
    free(sorted->scratch.items);
}
