// The checks that several calls make of their arguments.
#include "scene/rows.h"

#include <stdio.h>

void cadre_scene_refuse(const cadre_scene *scene, cadre_entity entity, const char *caller,
                        const char *role) {
    const char *cause = "was destroyed, or belongs to another scene";
    if (entity.index >= scene->slot_count) cause = "does not belong to this scene";
    if (cadre_entity_is_none(entity)) cause = "is a zeroed handle, which names nothing";
    cadre_error_set(CADRE_ERROR_STALE_HANDLE, "%s: %s (index %u) %s", caller, role, entity.index,
                    cause);
}

cadre_status cadre_scene_check_count(size_t count, const char *caller) {
    if (count <= CADRE_MAX_ENTITIES) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_LIMIT, "%s: count is %zu; the limit is %d", caller, count,
                      CADRE_MAX_ENTITIES);
}

cadre_status cadre_scene_check_all(const cadre_scene *scene, const cadre_entity *entities,
                                   size_t count, const char *caller, const char *role) {
    CADRE_TRY(cadre_scene_check_count(count, caller));
    if (count && !entities) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s is NULL", caller, role);
    }
    for (size_t i = 0; i < count; i++) {
        if (cadre_scene_has(scene, entities[i])) continue;
        char element[64];
        snprintf(element, sizeof element, "%s[%zu]", role, i);
        return cadre_scene_check(scene, entities[i], caller, element);
    }
    return CADRE_OK;
}

cadre_status cadre_scene_check_assets(const cadre_scene *scene, const cadre_mesh *mesh,
                                      const cadre_material *material, const char *caller) {
    const bool foreign_mesh = mesh && mesh->assets != scene->assets;
    if (!foreign_mesh && (!material || material->assets == scene->assets)) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "%s: the %s belongs to another context; create it on the scene's", caller,
                      foreign_mesh ? "mesh" : "material");
}

cadre_status cadre_check_layers(uint32_t layers, const char *caller) {
    if (layers <= CADRE_ENTITY_LAYERS) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "%s: layers is 0x%x, but only the lowest %d bits are layers", caller, layers,
                      CADRE_LAYER_COUNT);
}
