// The model instances of a scene.
#include "scene/rows.h"

void cadre_scene_drop_instance(cadre_scene *scene, uint32_t index) {
    if (!scene->instance_places || !scene->instance_places[index]) return;
    cadre_attachment_release(&scene->instances.items[scene->instance_places[index] - 1].owner);
    CADRE_REMOVE_PLACE(&scene->instances, scene->instance_places, index);
}
