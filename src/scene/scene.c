// A scene's life, and the storage of its rows.
#include "gpu/context.h"
#include "scene/rows.h"

#include <time.h>

// An odd number that two scenes, side by side or one after the other, are unlikely to share.
static uint32_t pick_first_generation(const cadre_scene *scene) {
    struct timespec now = {};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15); // Spreads near values far apart.
    const uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return (uint32_t)(((uintptr_t)scene * golden + nanoseconds) * golden >> 32) | 1;
}

cadre_scene *cadre_scene_create(cadre_context *context) {
    CADRE_REQUIRE_OR_NULL(context);
    cadre_assets *assets = cadre_assets_of(context);
    cadre_scene *scene = assets ? cadre_alloc(1, sizeof *scene) : nullptr;
    if (!scene) return nullptr;
    cadre_context_retain(context);
    scene->context = context;
    scene->assets = assets;
    scene->first_generation = pick_first_generation(scene);
    cadre_color_table_fill(&scene->color_table);
    return scene;
}

typedef struct column {
    void *address;
    size_t size;
    bool optional;
} column;

typedef struct column_list {
    column items[13];
} column_list;

#define COLUMN(name, optional) ((column){&scene->name, sizeof *scene->name, (optional)})

static column_list list_columns(cadre_scene *scene) {
    return (column_list){{COLUMN(positions, false), COLUMN(rotations, false), COLUMN(scales, false),
                          COLUMN(parents, false), COLUMN(paints, false), COLUMN(meshes, false),
                          COLUMN(flags, false), COLUMN(generations, false), COLUMN(links, true),
                          COLUMN(user_data, true), COLUMN(light_places, true),
                          COLUMN(pose_places, true), COLUMN(instance_places, true)}};
}

static void *block_at(const void *address) {
    void *block = nullptr;
    memcpy(&block, address, sizeof block);
    return block;
}

void cadre_scene_release(cadre_scene *scene) {
    if (!scene) return;
    cadre_attachment_release(&scene->gpu_scene);
    cadre_scene_clear(scene);
    const column_list columns = list_columns(scene);
    for (size_t i = 0; i < CADRE_COUNT_OF(columns.items); i++) {
        free(block_at(columns.items[i].address));
    }
    for (int i = 0; i < CADRE_CHANGE_COUNT; i++) cadre_bitset_free(&scene->changes[i]);
    cadre_bitset_free(&scene->free_rows);
    free(scene->lights.items);
    free(scene->poses.items);
    free(scene->instances.items);
    free((void *)scene->playing.items);
    cadre_context_drop(scene->context);
    free(scene);
}

void cadre_scene_clear(cadre_scene *scene) {
    if (!scene) return;
    for (uint32_t index = 0; scene->entity_count; index++) {
        if (scene->generations[index] & 1) cadre_scene_destroy_tree(scene, index);
    }
    scene->max_depth = scene->children_begin = scene->children_end = 0;
    scene->has_mirrors = false;
}

uint32_t cadre_scene_count(const cadre_scene *scene) { return scene ? scene->entity_count : 0; }

// New rows are left untouched, so that they take no memory until they are used.
static cadre_status grow(cadre_scene *scene, uint32_t wanted) {
    const uint32_t roomy =
        CADRE_MIN(scene->capacity + scene->capacity / 2 + 64, CADRE_MAX_ENTITIES);
    const uint32_t capacity = CADRE_MAX(wanted, roomy);
    const column_list columns = list_columns(scene);
    for (size_t i = 0; i < CADRE_COUNT_OF(columns.items); i++) {
        const column *each = &columns.items[i];
        if (each->optional && !block_at(each->address)) continue;
        CADRE_TRY(cadre_resize(each->address, capacity, each->size));
    }
    for (int i = 0; i < CADRE_CHANGE_COUNT; i++) {
        CADRE_TRY(cadre_bitset_reserve(&scene->changes[i], capacity));
    }
    CADRE_TRY(cadre_bitset_reserve(&scene->free_rows, capacity));
    scene->capacity = capacity;
    return CADRE_OK;
}

cadre_status cadre_scene_reserve(cadre_scene *scene, size_t count, const char *caller) {
    const uint32_t taken = scene->entity_count + scene->retired_rows;
    if (count <= scene->capacity - taken) return CADRE_OK;
    if (count > CADRE_MAX_ENTITIES - taken) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "%s: the scene has %u entities and cannot take %zu more; the limit is %d",
                          caller, scene->entity_count, count, CADRE_MAX_ENTITIES);
    }
    return grow(scene, taken + (uint32_t)count);
}

static void clear_optional_columns(cadre_scene *scene, uint32_t index) {
    if (scene->links) scene->links[index] = (cadre_links){};
    if (scene->user_data) scene->user_data[index] = 0;
    if (scene->light_places) scene->light_places[index] = 0;
    if (scene->pose_places) scene->pose_places[index] = 0;
    if (scene->instance_places) scene->instance_places[index] = 0;
}

uint32_t cadre_scene_take_row(cadre_scene *scene) {
    uint32_t index = scene->slot_count;
    if (cadre_bitset_is_empty(&scene->free_rows)) {
        scene->generations[scene->slot_count++] = scene->first_generation;
    } else {
        index = cadre_bitset_take_first(&scene->free_rows);
        scene->generations[index]++;
    }
    clear_optional_columns(scene, index);
    scene->entity_count++;
    return index;
}

void cadre_scene_give_row(cadre_scene *scene, uint32_t index) {
    scene->entity_count--;
    // After 2^31 uses a row's handles would repeat, so it is not used again.
    if (++scene->generations[index] + 1 == scene->first_generation) {
        scene->retired_rows++;
    } else {
        cadre_bitset_add(&scene->free_rows, index);
    }
}

cadre_status cadre_scene_need_column(const cadre_scene *scene, void *column_address, size_t size) {
    if (block_at(column_address)) return CADRE_OK;
    void *block = cadre_alloc(scene->capacity, size);
    memcpy(column_address, &block, sizeof block);
    return block ? CADRE_OK : CADRE_ERROR_OUT_OF_MEMORY;
}

void cadre_scene_remove_place(void *items, size_t *count, size_t size, uint32_t *places,
                              uint32_t index) {
    char *gap = (char *)items + (places[index] - 1) * size;
    memmove(gap, (char *)items + --*count * size, size);
    uint32_t moved = 0;
    memcpy(&moved, gap, sizeof moved);
    places[moved] = places[index];
    places[index] = 0;
}
