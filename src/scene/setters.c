// Changing one thing about one entity.
#include "scene/rows.h"

cadre_status cadre_entity_set_position(cadre_scene *scene, cadre_entity entity,
                                       cadre_vec3 position) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_REQUIRE_FINITE(position);
    scene->positions[entity.index] = position;
    cadre_scene_mark(scene, CADRE_CHANGE_POSITION, entity.index);
    return CADRE_OK;
}

cadre_status cadre_entity_set_rotation(cadre_scene *scene, cadre_entity entity,
                                       cadre_quat rotation) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_REQUIRE_FINITE(rotation);
    scene->rotations[entity.index] = rotation;
    cadre_scene_mark(scene, CADRE_CHANGE_ROTATION, entity.index);
    return CADRE_OK;
}

cadre_status cadre_entity_set_scale(cadre_scene *scene, cadre_entity entity, cadre_vec3 scale) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_REQUIRE_FINITE(scale);
    scene->scales[entity.index] = scale;
    scene->has_mirrors |= cadre_scale_mirrors(scale);
    cadre_scene_mark(scene, CADRE_CHANGE_SCALE, entity.index);
    return CADRE_OK;
}

cadre_status cadre_entity_set_mesh(cadre_scene *scene, cadre_entity entity, cadre_mesh *mesh) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_TRY(cadre_scene_check_assets(scene, mesh, nullptr, __func__));
    cadre_mesh *old = cadre_scene_mesh(scene, entity.index);
    if (mesh == old) return CADRE_OK;
    cadre_scene_drop_pose(scene, entity.index);
    cadre_mesh_retain(mesh);
    cadre_mesh_release(old);
    scene->meshes[entity.index] = mesh ? mesh->id : 0;
    cadre_scene_mark(scene, CADRE_CHANGE_DRAWING, entity.index);
    return CADRE_OK;
}

cadre_status cadre_entity_set_material(cadre_scene *scene, cadre_entity entity,
                                       cadre_material *material) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_TRY(cadre_scene_check_assets(scene, nullptr, material, __func__));
    cadre_material *old = cadre_scene_material(scene, entity.index);
    if (material == old) return CADRE_OK;
    cadre_material_retain(material);
    cadre_material_release(old);
    scene->paints[entity.index].material = material ? material->id : 0;
    cadre_scene_mark(scene, CADRE_CHANGE_PAINT, entity.index);
    cadre_scene_mark(scene, CADRE_CHANGE_DRAWING, entity.index);
    return CADRE_OK;
}

cadre_status cadre_entity_set_color(cadre_scene *scene, cadre_entity entity, cadre_color color) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_REQUIRE_FINITE(color);
    scene->paints[entity.index].color = cadre_color_table_pack(&scene->color_table, color);
    cadre_scene_mark(scene, CADRE_CHANGE_PAINT, entity.index);
    return CADRE_OK;
}

cadre_status cadre_entity_set_casts_shadow(cadre_scene *scene, cadre_entity entity, bool casts) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    cadre_scene_set_flags(scene, entity.index, CADRE_ENTITY_NO_SHADOW,
                          casts ? 0 : CADRE_ENTITY_NO_SHADOW);
    return CADRE_OK;
}

cadre_status cadre_entity_set_layers(cadre_scene *scene, cadre_entity entity, uint32_t layers) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_TRY(cadre_check_layers(layers, __func__));
    cadre_scene_set_flags(scene, entity.index, CADRE_ENTITY_LAYERS, layers);
    return CADRE_OK;
}

cadre_status cadre_entity_set_user_data(cadre_scene *scene, cadre_entity entity,
                                        uint64_t user_data) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_TRY(CADRE_NEED_COLUMN(scene, user_data));
    scene->user_data[entity.index] = user_data;
    return CADRE_OK;
}
