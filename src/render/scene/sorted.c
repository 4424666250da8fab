#include "render/scene/sorted.h"

#include "render/frustum.h"
#include "render/scene/gpu_scene.h"

constexpr float UNBOUNDED = 1e30f;
constexpr uint32_t BLOCK_SPHERES = 32;

typedef struct sphere {
    cadre_vec3 center;
    float radius;
} sphere;

// Laid out so that the compiler can test several at once.
typedef struct sphere_block {
    float x[BLOCK_SPHERES], y[BLOCK_SPHERES], z[BLOCK_SPHERES], radius[BLOCK_SPHERES];
} sphere_block;

// As in affine.wgsl.
static bool mirrors(const cadre_mat4 *matrix) {
    const float *m = matrix->m;
    float determinant = 0;
    float terms = 0;
    for (int i = 0; i < 3; i++) {
        const float plus = m[i] * m[4 + (i + 1) % 3] * m[8 + (i + 2) % 3];
        const float minus = m[i] * m[4 + (i + 2) % 3] * m[8 + (i + 1) % 3];
        determinant += plus - minus;
        terms += fabsf(plus) + fabsf(minus);
    }
    return determinant < -1e-6f * terms;
}

static sphere sphere_of(cadre_gpu_scene *gpu, const cadre_scene_draw *draw, sphere local,
                        uint32_t entity) {
    const cadre_scene *scene = gpu->scene;
    if (scene->parents[entity] != CADRE_NONE || draw->posed.count) {
        const cadre_box box = cadre_world_cache_bounds(&gpu->world, scene, entity);
        // A displaced one is left to the GPU to clip.
        const bool is_displaced = gpu->table.batches.rows.items[draw->batch].displacement > 0;
        return (sphere){cadre_box_center(box),
                        is_displaced ? UNBOUNDED : cadre_vec3_length(cadre_box_half_size(box))};
    }
    const cadre_vec3 scale = scene->scales[entity];
    cadre_vec3 center = scene->positions[entity];
    if (local.center.x != 0 || local.center.y != 0 || local.center.z != 0) {
        const cadre_quat rotation = cadre_quat_normalize(scene->rotations[entity]);
        center = cadre_vec3_add(center,
                                cadre_quat_rotate(rotation, cadre_vec3_mul(local.center, scale)));
    }
    const float stretch = CADRE_MAX(fabsf(scale.x), CADRE_MAX(fabsf(scale.y), fabsf(scale.z)));
    return (sphere){center, local.radius * stretch};
}

static void add_members(cadre_gpu_scene *gpu, uint32_t index) {
    cadre_sorted_objects *sorted = &gpu->sorted;
    const cadre_scene_draw *draw = &gpu->table.draws.items[index];
    const sphere local = {cadre_box_center(draw->mesh->bounds),
                          gpu->table.bounds.items[index].radius};
    for (uint32_t i = 0; i < draw->count; i++) {
        const cadre_member member = gpu->table.members.items[draw->room.first + i];
        const uint32_t entity = member.entity & CADRE_ENTITY_MASK;
        cadre_sorted_object object = {member.entity, index & CADRE_MEMBER_DRAW_MASK, false};
        if (gpu->scene->has_mirrors) {
            const cadre_mat4 world = cadre_world_cache_matrix(&gpu->world, gpu->scene, entity);
            object.mirrored = mirrors(&world);
        }
        const sphere placed = sphere_of(gpu, draw, local, entity);
        sphere_block *block = &sorted->spheres.items[sorted->objects.count / BLOCK_SPHERES];
        const size_t lane = sorted->objects.count % BLOCK_SPHERES;
        block->x[lane] = placed.center.x;
        block->y[lane] = placed.center.y;
        block->z[lane] = placed.center.z;
        block->radius[lane] = placed.radius;
        sorted->objects.items[sorted->objects.count++] = object;
    }
}

static cadre_status place_objects(cadre_gpu_scene *gpu) {
    cadre_sorted_objects *sorted = &gpu->sorted;
    const cadre_draw_table *table = &gpu->table;
    const size_t count = sorted->takes_all ? table->member_count : table->blended_count;
    sorted->objects.count = 0;
    if (count == 0) return CADRE_OK;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&sorted->objects, count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&sorted->spheres, count / BLOCK_SPHERES + 1));
    sorted->spheres.items[count / BLOCK_SPHERES] = (sphere_block){};
    CADRE_TRY(CADRE_ARRAY_RESERVE(&sorted->visible, count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&sorted->scratch, 2 * count));
    CADRE_TRY(cadre_world_cache_reset(&gpu->world, gpu->scene));
    for (uint32_t i = 0; i < table->draws.count; i++) {
        const cadre_scene_draw *draw = &table->draws.items[i];
        if (draw->mesh && (sorted->takes_all ||
                           cadre_flags_are_sorted(table->batches.rows.items[draw->batch].flags))) {
            add_members(gpu, i);
        }
    }
    sorted->version = gpu->version;
    return CADRE_OK;
}

static cadre_vec3 center_from(const sphere_block *block, uint32_t lane, cadre_vec3 eye) {
    return (cadre_vec3){block->x[lane] - eye.x, block->y[lane] - eye.y, block->z[lane] - eye.z};
}

// A bit for each sphere that touches the frustum.
static uint32_t cull_block(const sphere_block *block, const cadre_frustum *frustum,
                           cadre_vec3 eye) {
#define FOUR_BITS(first) 1u << (first), 2u << (first), 4u << (first), 8u << (first)
    // A table, as x86-64 does not promise a vector shift by several amounts.
    static constexpr uint32_t lane_bits[BLOCK_SPHERES] = {
        FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
        FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < BLOCK_SPHERES; lane++) {
        const bool touches =
            cadre_frustum_touches(frustum, center_from(block, lane, eye), block->radius[lane]);
        bits |= lane_bits[lane] & -(uint32_t)touches;
    }
    return bits;
}

cadre_status cadre_sort_objects(cadre_gpu_scene *gpu, const cadre_view_uniforms *view,
                                cadre_vec3 eye) {
    cadre_sorted_objects *sorted = &gpu->sorted;
    sorted->visible.count = 0;
    if (sorted->version != gpu->version) CADRE_TRY(place_objects(gpu));
    if (sorted->objects.count == 0) return CADRE_OK;

    const cadre_frustum frustum = cadre_frustum_of(view);
    const bool culls = view->frustum_culling && !gpu->is_simulated;
    const uint32_t layers = view->eyes[0].layers << 24;
    cadre_sort_item *items = sorted->scratch.items;
    uint32_t count = 0;
    for (size_t first = 0; first < sorted->objects.count; first += BLOCK_SPHERES) {
        const sphere_block *block = &sorted->spheres.items[first / BLOCK_SPHERES];
        uint32_t bits =
            UINT32_MAX >> (BLOCK_SPHERES - CADRE_MIN(sorted->objects.count - first, BLOCK_SPHERES));
        if (culls) bits &= cull_block(block, &frustum, eye);
        for (; bits; bits &= bits - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctz(bits);
            const cadre_sorted_object object = sorted->objects.items[first + lane];
            if (!(object.entity & layers)) continue;
            const float depth = cadre_vec3_dot(center_from(block, lane, eye), view->forward);
            sorted->visible.items[count] =
                (cadre_visible_object){object, depth, block->radius[lane]};
            items[count] = (cadre_sort_item){cadre_far_to_near_key(depth), count};
            count++;
        }
    }
    sorted->visible.count = count;
    sorted->order = cadre_radix_sort(items, items + count, count);
    return CADRE_OK;
}

void cadre_sorted_objects_free(cadre_sorted_objects *sorted) {
    free(sorted->objects.items);
    free(sorted->spheres.items);
    free(sorted->visible.items);
    free(sorted->scratch.items);
}
