// What the files that change a scene share: checks, storage, and the steps of destroying an entity.
#ifndef CADRE_SCENE_ROWS_H
#define CADRE_SCENE_ROWS_H

#include "base/values.h"
#include "scene/scene.h"

// Sets the error for a handle that cadre_scene_has() refuses; `role` names the argument.
void cadre_scene_refuse(const cadre_scene *scene, cadre_entity entity, const char *caller,
                        const char *role);

static inline cadre_status cadre_scene_check(const cadre_scene *scene, cadre_entity entity,
                                             const char *caller, const char *role) {
    if (!scene) return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: scene is NULL", caller);
    if (cadre_scene_has(scene, entity)) return CADRE_OK;
    cadre_scene_refuse(scene, entity, caller, role);
    return CADRE_ERROR_STALE_HANDLE;
}

// The same for each of an array, which may be NULL only if it is empty.
cadre_status cadre_scene_check_all(const cadre_scene *scene, const cadre_entity *entities,
                                   size_t count, const char *caller, const char *role);

// Refuses more entities in one call than a scene can hold.
cadre_status cadre_scene_check_count(size_t count, const char *caller);

#define CADRE_REQUIRE_ENTITY(scene, entity)                                                        \
    CADRE_TRY(cadre_scene_check((scene), (entity), __func__, #entity))

#define CADRE_REQUIRE_FINITE_IN(caller, value)                                                     \
    do {                                                                                           \
        if (!CADRE_IS_FINITE(value))                                                               \
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s holds NaN or infinity",        \
                              (caller), #value);                                                   \
    } while (0)

#define CADRE_REQUIRE_FINITE(value) CADRE_REQUIRE_FINITE_IN(__func__, value)

static inline bool cadre_entity_is_none(cadre_entity entity) {
    return entity.index == 0 && entity.generation == 0;
}

static inline bool cadre_scale_mirrors(cadre_vec3 scale) {
    return (scale.x < 0) | (scale.y < 0) | (scale.z < 0);
}

static inline void cadre_scene_mark(cadre_scene *scene, cadre_change change, uint32_t index) {
    cadre_bitset_add(&scene->changes[change], index);
}

static inline cadre_mesh *cadre_scene_mesh(const cadre_scene *scene, uint32_t index) {
    return scene->meshes[index] ? scene->assets->meshes.items[scene->meshes[index]] : nullptr;
}

static inline cadre_material *cadre_scene_material(const cadre_scene *scene, uint32_t index) {
    const uint32_t id = scene->paints[index].material;
    return id ? scene->assets->materials.items[id] : nullptr;
}

// Sets or clears flags, and records the change if there is one.
static inline void cadre_scene_set_flags(cadre_scene *scene, uint32_t index, uint32_t mask,
                                         uint32_t bits) {
    const uint16_t flags = (uint16_t)((scene->flags[index] & ~mask) | (bits & mask));
    if (flags != scene->flags[index]) cadre_scene_mark(scene, CADRE_CHANGE_DRAWING, index);
    scene->flags[index] = flags;
}

// Either may be NULL.
cadre_status cadre_scene_check_assets(const cadre_scene *scene, const cadre_mesh *mesh,
                                      const cadre_material *material, const char *caller);
cadre_status cadre_check_layers(uint32_t layers, const char *caller);

// Makes sure that `count` more entities fit.
cadre_status cadre_scene_reserve(cadre_scene *scene, size_t count, const char *caller);

// Takes a reserved row. Its optional columns are 0, and the rest are the caller's to fill.
uint32_t cadre_scene_take_row(cadre_scene *scene);
void cadre_scene_give_row(cadre_scene *scene, uint32_t index);

// Allocates an optional column, if it is not there yet.
cadre_status cadre_scene_need_column(const cadre_scene *scene, void *column_address, size_t size);
#define CADRE_NEED_COLUMN(scene, name)                                                             \
    cadre_scene_need_column((scene), &(scene)->name, sizeof *(scene)->name)

// Lights, poses and instances lie packed in arrays of structs that start with the entity's index,
// and a column of places leads back. This removes the entity's by moving the last into its place.
void cadre_scene_remove_place(void *items, size_t *count, size_t size, uint32_t *places,
                              uint32_t index);
#define CADRE_REMOVE_PLACE(array, places, index)                                                   \
    cadre_scene_remove_place((array)->items, &(array)->count, sizeof *(array)->items, (places),    \
                             (index))

// Makes a root the child of `parent`. The links column must be there. Descendants are not updated.
void cadre_scene_link(cadre_scene *scene, uint32_t index, uint32_t parent);
// Makes any entity a root.
void cadre_scene_unlink(cadre_scene *scene, uint32_t index);

// Walks `root` and its descendants, parents first, and ends with CADRE_NONE. Without `descend` it
// passes over those of `index`.
uint32_t cadre_scene_next_in_tree(const cadre_scene *scene, uint32_t root, uint32_t index,
                                  bool descend);

// Each does nothing to an entity that has none.
void cadre_scene_drop_light(cadre_scene *scene, uint32_t index);
void cadre_scene_drop_pose(cadre_scene *scene, uint32_t index);
void cadre_scene_drop_instance(cadre_scene *scene, uint32_t index);

// cadre_entities_create(), with errors in the name of `caller`.
cadre_status cadre_scene_add(cadre_scene *scene, const cadre_entity_desc *desc, size_t count,
                             cadre_entity *entities, const char *caller);

// Destroys the entity in a row, and its descendants.
void cadre_scene_destroy_tree(cadre_scene *scene, uint32_t root);

#endif
