// World matrices and bounds on the CPU. The renderer works out most of its own on the GPU.
#include "scene/rows.h"

cadre_mat4 cadre_scene_local_matrix(const cadre_scene *scene, uint32_t index) {
    return cadre_mat4_compose(scene->positions[index],
                              cadre_quat_normalize(scene->rotations[index]), scene->scales[index]);
}

cadre_mat4 cadre_scene_world_matrix(const cadre_scene *scene, uint32_t index) {
    cadre_mat4 matrix = cadre_scene_local_matrix(scene, index);
    for (uint32_t up = scene->parents[index]; up != CADRE_NONE; up = scene->parents[up]) {
        matrix = cadre_mat4_mul(cadre_scene_local_matrix(scene, up), matrix);
    }
    return matrix;
}

cadre_status cadre_entity_world_matrix(const cadre_scene *scene, cadre_entity entity,
                                       cadre_mat4 *matrix) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_REQUIRE(matrix);
    *matrix = cadre_scene_world_matrix(scene, entity.index);
    return CADRE_OK;
}

void cadre_world_cache_free(cadre_world_cache *cache) {
    free(cache->matrices);
    free(cache->stamps);
    free(cache->path.items);
    *cache = (cadre_world_cache){};
}

cadre_status cadre_world_cache_reset(cadre_world_cache *cache, const cadre_scene *scene) {
    if (++cache->stamp == 0) cadre_world_cache_free(cache); // Old stamps would come true again.
    if (scene->children_end == 0) return CADRE_OK;
    if (cache->capacity < scene->slot_count) {
        cadre_world_cache_free(cache);
        cache->matrices = cadre_alloc_uninitialized(scene->capacity, sizeof *cache->matrices);
        cache->stamps = cadre_alloc(scene->capacity, sizeof *cache->stamps);
        cache->capacity = scene->capacity;
        cache->stamp = 1;
    }
    if (cache->matrices && cache->stamps &&
        CADRE_ARRAY_RESERVE(&cache->path, scene->max_depth) == CADRE_OK) {
        return CADRE_OK;
    }
    cadre_world_cache_free(cache);
    return CADRE_ERROR_OUT_OF_MEMORY;
}

// Only parents are remembered, so a million leaves touch none of the cache's memory.
static const cadre_mat4 *remember(cadre_world_cache *cache, const cadre_scene *scene,
                                  uint32_t index) {
    size_t count = 0;
    for (uint32_t up = index; up != CADRE_NONE && cache->stamps[up] != cache->stamp;
         up = scene->parents[up]) {
        cache->path.items[count++] = up;
    }
    while (count) {
        const uint32_t down = cache->path.items[--count];
        const uint32_t parent = scene->parents[down];
        const cadre_mat4 local = cadre_scene_local_matrix(scene, down);
        cache->matrices[down] =
            parent == CADRE_NONE ? local : cadre_mat4_mul(cache->matrices[parent], local);
        cache->stamps[down] = cache->stamp;
    }
    return &cache->matrices[index];
}

cadre_mat4 cadre_world_cache_matrix(cadre_world_cache *cache, const cadre_scene *scene,
                                    uint32_t index) {
    const uint32_t parent = scene->parents[index];
    if (!scene->links || parent == CADRE_NONE || !cache->capacity)
        return cadre_scene_world_matrix(scene, index);
    if (scene->links[index].first_child) return *remember(cache, scene, index);
    return cadre_mat4_mul(*remember(cache, scene, parent), cadre_scene_local_matrix(scene, index));
}

// Holds every sum of a point of `a` and a point of `b`.
static cadre_box add_boxes(cadre_box a, cadre_box b) {
    return (cadre_box){cadre_vec3_add(a.min, b.min), cadre_vec3_add(a.max, b.max)};
}

// Holds the offset of every vertex under these weights.
static cadre_box morph_offsets(const cadre_mesh *mesh, const float *weights) {
    cadre_box sum = {};
    for (uint32_t i = 0; weights && i < mesh->morph_target_count; i++) {
        const cadre_box target = mesh->morph_bounds[i];
        if (weights[i] == 0 || cadre_box_is_empty(target)) continue;
        const cadre_vec3 a = cadre_vec3_scale(target.min, weights[i]);
        const cadre_vec3 b = cadre_vec3_scale(target.max, weights[i]);
        sum = add_boxes(sum, weights[i] > 0 ? (cadre_box){a, b} : (cadre_box){b, a});
    }
    return sum;
}

// A skinned vertex is a weighted mean of where each of its joints would put it, so a box round all
// of those places holds it.
static cadre_box skin_bounds(cadre_world_cache *cache, const cadre_scene *scene,
                             const cadre_pose *pose, const cadre_mesh *mesh, cadre_box offsets) {
    cadre_box bounds = cadre_box_empty();
    for (uint32_t i = 0; i < mesh->joint_count; i++) {
        if (cadre_box_is_empty(mesh->joint_bounds[i])) continue;
        const bool is_bound = cadre_scene_has(scene, pose->joints[i]);
        cadre_mat4 matrix =
            cadre_world_cache_matrix(cache, scene, is_bound ? pose->joints[i].index : pose->entity);
        if (is_bound) matrix = cadre_mat4_mul(matrix, pose->inverse_binds[i]);
        const cadre_box morphed = add_boxes(mesh->joint_bounds[i], offsets);
        bounds = cadre_box_union(bounds, cadre_box_transform(morphed, matrix));
    }
    return bounds;
}

cadre_box cadre_world_cache_bounds(cadre_world_cache *cache, const cadre_scene *scene,
                                   uint32_t index) {
    const cadre_mesh *mesh = cadre_scene_mesh(scene, index);
    if (!mesh) return cadre_box_empty();
    const cadre_pose *pose = cadre_scene_pose(scene, index);
    const cadre_box offsets = morph_offsets(mesh, pose ? pose->weights : nullptr);
    if (pose && pose->joint_count) return skin_bounds(cache, scene, pose, mesh, offsets);
    return cadre_box_transform(add_boxes(mesh->bounds, offsets),
                               cadre_world_cache_matrix(cache, scene, index));
}

static bool is_point(cadre_box box) { return cadre_vec3_is_zero(cadre_vec3_sub(box.max, box.min)); }

static cadre_box widen(cadre_box bounds, cadre_world_cache *cache, const cadre_scene *scene,
                       uint32_t index) {
    if (!scene->meshes[index] || (scene->flags[index] & CADRE_ENTITY_CONCEALED)) return bounds;
    const cadre_box box = cadre_world_cache_bounds(cache, scene, index);
    if (is_point(box) && !is_point(cadre_scene_mesh(scene, index)->bounds)) {
        return bounds; // A scale of 0, which is how files hide a node.
    }
    return CADRE_IS_FINITE(box) ? cadre_box_union(bounds, box) : bounds; // Scales can overflow.
}

cadre_box cadre_scene_bounds(const cadre_scene *scene) {
    cadre_box bounds = cadre_box_empty();
    if (!scene) return bounds;
    cadre_world_cache cache = {};
    (void)cadre_world_cache_reset(&cache, scene); // Without its memory it is slower, but as right.
    for (uint32_t index = 0; index < scene->slot_count; index++)
        bounds = widen(bounds, &cache, scene, index);
    cadre_world_cache_free(&cache);
    return bounds;
}

cadre_status cadre_entity_bounds(const cadre_scene *scene, cadre_entity entity, cadre_box *bounds) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_REQUIRE(bounds);
    const uint32_t root = entity.index;
    cadre_world_cache cache = {};
    if (scene->links && scene->links[root].first_child)
        (void)cadre_world_cache_reset(&cache, scene);
    *bounds = cadre_box_empty();
    for (uint32_t index = root; index != CADRE_NONE;
         index = cadre_scene_next_in_tree(scene, root, index, true))
        *bounds = widen(*bounds, &cache, scene, index);
    cadre_world_cache_free(&cache);
    return CADRE_OK;
}
