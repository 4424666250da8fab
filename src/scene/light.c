// The lights that entities carry.
#include "scene/rows.h"

static cadre_status refuse(const char *field, float value, const char *cure) {
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "cadre_entity_set_light: %s is %g; it must be %s", field, (double)value,
                      cure);
}

static cadre_status check_amount(const char *field, float value) {
    return isfinite(value) && value >= 0 ? CADRE_OK : refuse(field, value, "finite and at least 0");
}

static cadre_status resolve(cadre_light *light) {
    if ((unsigned)light->type > CADRE_LIGHT_DIRECTIONAL) {
        return refuse("type", (float)light->type, "a cadre_light_type");
    }
    light->color = cadre_vec3_or_one(light->color);
    light->intensity = cadre_or_default(light->intensity, 1);
    light->outer_angle = cadre_or_default(light->outer_angle, CADRE_PI / 4);
    CADRE_TRY(check_amount("color.x", light->color.x));
    CADRE_TRY(check_amount("color.y", light->color.y));
    CADRE_TRY(check_amount("color.z", light->color.z));
    CADRE_TRY(check_amount("intensity", light->intensity));
    CADRE_TRY(check_amount("range", light->range));
    if (!(light->outer_angle > 0 && light->outer_angle <= CADRE_PI / 2)) {
        return refuse("outer_angle", light->outer_angle, "in radians, from 0 to pi / 2");
    }
    if (!(light->inner_angle >= 0 && light->inner_angle <= light->outer_angle)) {
        return refuse("inner_angle", light->inner_angle, "from 0 to outer_angle");
    }
    return CADRE_OK;
}

void cadre_scene_drop_light(cadre_scene *scene, uint32_t index) {
    if (scene->light_places && scene->light_places[index]) {
        CADRE_REMOVE_PLACE(&scene->lights, scene->light_places, index);
    }
}

cadre_status cadre_entity_set_light(cadre_scene *scene, cadre_entity entity,
                                    const cadre_light *light) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    if (!light) {
        cadre_scene_drop_light(scene, entity.index);
        return CADRE_OK;
    }
    cadre_scene_light entry = {entity.index, *light};
    CADRE_TRY(resolve(&entry.light));
    CADRE_TRY(CADRE_NEED_COLUMN(scene, light_places));
    uint32_t *place = &scene->light_places[entity.index];
    if (*place == 0) {
        CADRE_TRY(CADRE_ARRAY_RESERVE(&scene->lights, scene->lights.count + 1));
        *place = (uint32_t)++scene->lights.count;
    }
    scene->lights.items[*place - 1] = entry;
    return CADRE_OK;
}
