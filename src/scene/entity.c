// Creating, describing and destroying entities.
#include "scene/rows.h"

static cadre_status check_desc(const cadre_scene *scene, const cadre_entity_desc *desc,
                               const char *caller) {
    CADRE_REQUIRE_FINITE_IN(caller, desc->position);
    CADRE_REQUIRE_FINITE_IN(caller, desc->rotation);
    CADRE_REQUIRE_FINITE_IN(caller, desc->scale);
    CADRE_REQUIRE_FINITE_IN(caller, desc->color);
    CADRE_TRY(cadre_check_layers(desc->layers, caller));
    CADRE_TRY(cadre_scene_check_assets(scene, desc->mesh, desc->material, caller));
    if (cadre_entity_is_none(desc->parent)) return CADRE_OK;
    return cadre_scene_check(scene, desc->parent, caller, "parent");
}

static uint16_t initial_flags(const cadre_scene *scene, const cadre_entity_desc *desc) {
    uint32_t flags = desc->layers ? desc->layers : 1;
    if (desc->hidden) flags |= CADRE_ENTITY_HIDDEN | CADRE_ENTITY_CONCEALED;
    if (desc->no_shadow) flags |= CADRE_ENTITY_NO_SHADOW;
    if (!cadre_entity_is_none(desc->parent)) {
        flags |= scene->flags[desc->parent.index] & CADRE_ENTITY_CONCEALED;
    }
    return (uint16_t)flags;
}

// Nothing can fail from here on.
static void add_entities(cadre_scene *scene, const cadre_entity_desc *desc, size_t count,
                         cadre_entity *entities) {
    const cadre_vec3 scale = cadre_vec3_or_one(desc->scale);
    const cadre_paint paint = {
        desc->material ? desc->material->id : 0,
        cadre_color_table_pack(&scene->color_table, cadre_color_or(desc->color, CADRE_WHITE))};
    const uint16_t flags = initial_flags(scene, desc);
    const cadre_entity parent = desc->parent; // `entities` may point at it.
    scene->has_mirrors |= cadre_scale_mirrors(scale);
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = cadre_scene_take_row(scene);
        scene->positions[index] = desc->position;
        scene->rotations[index] = desc->rotation;
        scene->scales[index] = scale;
        scene->parents[index] = CADRE_NONE;
        scene->paints[index] = paint;
        scene->meshes[index] = desc->mesh ? desc->mesh->id : 0;
        scene->flags[index] = flags;
        if (desc->user_data) scene->user_data[index] = desc->user_data;
        if (!cadre_entity_is_none(parent)) cadre_scene_link(scene, index, parent.index);
        cadre_mesh_retain(desc->mesh);
        cadre_material_retain(desc->material);
        for (int change = 0; change < CADRE_CHANGE_COUNT; change++) {
            cadre_scene_mark(scene, (cadre_change)change, index);
        }
        if (entities) entities[i] = cadre_scene_handle(scene, index);
    }
}

cadre_status cadre_scene_add(cadre_scene *scene, const cadre_entity_desc *desc, size_t count,
                             cadre_entity *entities, const char *caller) {
    static const cadre_entity_desc defaults;
    if (!desc) desc = &defaults;
    CADRE_TRY(check_desc(scene, desc, caller));
    if (count == 0) return CADRE_OK;
    CADRE_TRY(cadre_scene_reserve(scene, count, caller));
    if (desc->user_data) CADRE_TRY(CADRE_NEED_COLUMN(scene, user_data));
    if (!cadre_entity_is_none(desc->parent)) CADRE_TRY(CADRE_NEED_COLUMN(scene, links));
    add_entities(scene, desc, count, entities);
    return CADRE_OK;
}

cadre_status cadre_entity_create(cadre_scene *scene, const cadre_entity_desc *desc,
                                 cadre_entity *entity) {
    CADRE_REQUIRE(scene);
    return cadre_scene_add(scene, desc, 1, entity, __func__);
}

cadre_status cadre_entities_create(cadre_scene *scene, const cadre_entity_desc *desc, size_t count,
                                   cadre_entity *entities) {
    CADRE_REQUIRE(scene);
    return cadre_scene_add(scene, desc, count, entities, __func__);
}

static void destroy_leaf(cadre_scene *scene, uint32_t index) {
    cadre_scene_unlink(scene, index);
    cadre_scene_drop_light(scene, index);
    cadre_scene_drop_pose(scene, index);
    cadre_scene_drop_instance(scene, index);
    if (scene->flags[index] & CADRE_ENTITY_JOINT) scene->poses_version++;
    cadre_mesh_release(cadre_scene_mesh(scene, index));
    cadre_material_release(cadre_scene_material(scene, index));
    scene->meshes[index] = 0;
    scene->paints[index].material = 0;
    scene->flags[index] = 0;
    cadre_scene_mark(scene, CADRE_CHANGE_DRAWING, index);
    cadre_scene_give_row(scene, index);
}

void cadre_scene_destroy_tree(cadre_scene *scene, uint32_t root) {
    for (uint32_t index = root;;) {
        while (scene->links && scene->links[index].first_child) {
            index = scene->links[index].first_child - 1;
        }
        const uint32_t parent = scene->parents[index];
        destroy_leaf(scene, index);
        if (index == root) return;
        index = parent;
    }
}

cadre_status cadre_entity_destroy(cadre_scene *scene, cadre_entity entity) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    cadre_scene_destroy_tree(scene, entity.index);
    return CADRE_OK;
}

cadre_status cadre_entities_destroy(cadre_scene *scene, const cadre_entity *entities,
                                    size_t count) {
    CADRE_REQUIRE(scene);
    CADRE_TRY(cadre_scene_check_all(scene, entities, count, __func__, "entities"));
    for (size_t i = 0; i < count; i++) {
        // It may be named twice, or have gone with an ancestor.
        if (cadre_scene_has(scene, entities[i])) cadre_scene_destroy_tree(scene, entities[i].index);
    }
    return CADRE_OK;
}

bool cadre_entity_exists(const cadre_scene *scene, cadre_entity entity) {
    return scene && cadre_scene_has(scene, entity);
}

cadre_entity cadre_scene_entity_at(const cadre_scene *scene, uint32_t index) {
    const bool in_use = scene && index < scene->slot_count && (scene->generations[index] & 1);
    return in_use ? cadre_scene_handle(scene, index) : (cadre_entity){};
}

cadre_status cadre_entity_get(const cadre_scene *scene, cadre_entity entity,
                              cadre_entity_desc *desc) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    CADRE_REQUIRE(desc);
    const uint32_t index = entity.index;
    *desc = (cadre_entity_desc){
        .mesh = cadre_scene_mesh(scene, index),
        .material = cadre_scene_material(scene, index),
        .position = scene->positions[index],
        .rotation = cadre_quat_normalize(scene->rotations[index]),
        .scale = scene->scales[index],
        .color = cadre_unpack_color(scene->paints[index].color),
        .parent = cadre_scene_entity_at(scene, scene->parents[index]),
        .layers = scene->flags[index] & CADRE_ENTITY_LAYERS,
        .hidden = scene->flags[index] & CADRE_ENTITY_HIDDEN,
        .no_shadow = scene->flags[index] & CADRE_ENTITY_NO_SHADOW,
        .user_data = scene->user_data ? scene->user_data[index] : 0,
    };
    return CADRE_OK;
}
