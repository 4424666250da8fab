// What can be asked of an instance, and told to it.
#include "gltf/model.h"
#include "scene/rows.h"

static cadre_instance *find_instance(const cadre_scene *scene, cadre_entity root,
                                     const char *caller) {
    if (cadre_scene_check(scene, root, caller, "root") != CADRE_OK) return nullptr;
    const cadre_scene_instance *entry = cadre_scene_instance_at(scene, root.index);
    if (entry) return entry->owner.state;
    cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT,
                    "%s: root (index %u) is not an instance; pass what cadre_model_spawn() gave",
                    caller, root.index);
    return nullptr;
}

cadre_model *cadre_instance_model(const cadre_scene *scene, cadre_entity root) {
    const cadre_instance *instance = find_instance(scene, root, __func__);
    return instance ? instance->model : nullptr;
}

cadre_status cadre_instance_node(const cadre_scene *scene, cadre_entity root, cadre_choice node,
                                 cadre_entity *entity) {
    const cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    CADRE_REQUIRE(entity);
    const cadre_outline *outline = instance->model->outline;
    uint32_t index = 0;
    CADRE_TRY(cadre_choose(outline->info.nodes, node, 0, "node", &index));
    const cadre_entity found = instance->nodes[outline->file_nodes[index]];
    if (cadre_entity_is_none(found)) {
        return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "%s: node %u is not in the scene that was spawned",
                          __func__, index);
    }
    CADRE_TRY(cadre_scene_check(scene, found, __func__, "the node's entity"));
    *entity = found;
    return CADRE_OK;
}

// glTF leaves the node's scale out of the view.
static cadre_camera place_camera(cadre_camera lens, cadre_mat4 world) {
    lens.position = cadre_mat4_point(world, (cadre_vec3){});
    lens.rotation = cadre_quat_look(cadre_mat4_direction(world, (cadre_vec3){0, 0, -1}),
                                    cadre_mat4_direction(world, (cadre_vec3){0, 1, 0}));
    return lens;
}

cadre_status cadre_instance_camera(const cadre_scene *scene, cadre_entity root, cadre_choice camera,
                                   cadre_camera *result) {
    const cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    CADRE_REQUIRE(result);
    const cadre_outline *outline = instance->model->outline;
    uint32_t index = 0;
    CADRE_TRY(cadre_choose(outline->info.cameras, camera, 0, "camera", &index));
    for (uint32_t i = 0; i < outline->node_count; i++) {
        if (outline->nodes[i].camera != index || !cadre_scene_has(scene, instance->nodes[i]))
            continue;
        *result = place_camera(outline->cameras[index],
                               cadre_scene_world_matrix(scene, instance->nodes[i].index));
        return CADRE_OK;
    }
    return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "%s: no node of the instance holds camera %u",
                      __func__, index);
}

cadre_status cadre_instance_set_variant(cadre_scene *scene, cadre_entity root,
                                        cadre_choice variant) {
    const cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    const cadre_model *model = instance->model;
    uint32_t index = 0;
    CADRE_TRY(cadre_choose(model->outline->info.variants, variant, CADRE_NONE, "variant", &index));
    for (size_t i = 0; i < instance->varied.count; i++) {
        const cadre_varied *varied = &instance->varied.items[i];
        if (!cadre_scene_has(scene, varied->entity)) continue;
        CADRE_TRY(cadre_entity_set_material(
            scene, varied->entity, cadre_model_material_of(model, varied->primitive, index)));
    }
    return CADRE_OK;
}

static cadre_status choose_clip(const cadre_instance *instance, cadre_choice choice,
                                cadre_playhead *head) {
    const cadre_outline *outline = instance->model->outline;
    uint32_t index = 0;
    CADRE_TRY(cadre_choose(outline->info.clips, choice, 0, "clip", &index));
    head->clip = &outline->rig.clips[index];
    return CADRE_OK;
}

static cadre_status start(cadre_scene *scene, cadre_player *player, cadre_playhead head,
                          float fade_seconds, const char *caller) {
    if (!(isfinite(fade_seconds) && fade_seconds >= 0)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: fade_seconds is %g; it must be finite and at least 0", caller,
                          (double)fade_seconds);
    }
    cadre_player_start(player, scene, head, fade_seconds);
    cadre_player_write(player, scene);
    cadre_player_record(player, scene);
    cadre_scene_schedule(scene, player);
    return CADRE_OK;
}

cadre_status cadre_instance_play(cadre_scene *scene, cadre_entity root,
                                 const cadre_play_desc *desc) {
    static const cadre_play_desc defaults;
    cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    if (!desc) desc = &defaults;
    CADRE_REQUIRE_FINITE(desc->time);
    CADRE_REQUIRE_FINITE(desc->speed);
    cadre_playhead head = {nullptr, desc->time, cadre_or_default(desc->speed, 1), desc->once};
    CADRE_TRY(choose_clip(instance, desc->clip, &head));
    if (head.speed < 0 && head.time == 0) head.time = head.clip->duration;
    return start(scene, &instance->player, head, desc->fade_seconds, __func__);
}

cadre_status cadre_instance_pose(cadre_scene *scene, cadre_entity root, cadre_choice clip,
                                 float time) {
    cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    CADRE_REQUIRE_FINITE(time);
    cadre_playhead head = {.time = time, .speed = 1, .once = true};
    CADRE_TRY(choose_clip(instance, clip, &head));
    CADRE_TRY(start(scene, &instance->player, head, 0, __func__));
    return cadre_instance_set_paused(scene, root, true);
}

cadre_status cadre_instance_stop(cadre_scene *scene, cadre_entity root, float fade_seconds) {
    cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    return start(scene, &instance->player, (cadre_playhead){}, fade_seconds, __func__);
}

cadre_status cadre_instance_set_paused(cadre_scene *scene, cadre_entity root, bool paused) {
    cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    instance->player.paused = paused;
    cadre_scene_schedule(scene, &instance->player);
    return CADRE_OK;
}

cadre_status cadre_instance_set_speed(cadre_scene *scene, cadre_entity root, float speed) {
    cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    CADRE_REQUIRE_FINITE(speed);
    instance->player.current.speed = speed;
    cadre_scene_schedule(scene, &instance->player);
    return CADRE_OK;
}

cadre_status cadre_instance_playback(const cadre_scene *scene, cadre_entity root,
                                     cadre_playback *playback) {
    const cadre_instance *instance = find_instance(scene, root, __func__);
    if (!instance) return cadre_failure();
    CADRE_REQUIRE(playback);
    const cadre_player *player = &instance->player;
    const cadre_clip *clip = player->current.clip;
    *playback = (cadre_playback){.has_clip = clip != nullptr,
                                 .clip = clip ? (uint32_t)(clip - player->rig->clips) : 0,
                                 .time = (float)player->current.time,
                                 .speed = player->current.speed,
                                 .paused = player->paused,
                                 .fading = player->fade_seconds > 0,
                                 .finished = cadre_player_has_finished(player)};
    return CADRE_OK;
}
