// Skins and morph weights.
#include "scene/rows.h"

enum { MAX_JOINTS = UINT16_MAX + 1 }; // A vertex names its joints in 16 bits.

// After this, take_pose() cannot fail.
static cadre_status reserve_pose(cadre_scene *scene) {
    CADRE_TRY(CADRE_NEED_COLUMN(scene, pose_places));
    return CADRE_ARRAY_RESERVE(&scene->poses, scene->poses.count + 1);
}

// The entity's pose, new if it has none, for the caller to change the shape of.
static cadre_pose *take_pose(cadre_scene *scene, uint32_t index) {
    if (!scene->pose_places[index]) {
        scene->poses.items[scene->poses.count++] = (cadre_pose){.entity = index};
        scene->pose_places[index] = (uint32_t)scene->poses.count;
        cadre_scene_set_flags(scene, index, CADRE_ENTITY_POSED, CADRE_ENTITY_POSED);
    }
    scene->poses_version++;
    return &scene->poses.items[scene->pose_places[index] - 1];
}

static void free_skin(cadre_pose *pose) {
    free(pose->joints);
    free(pose->inverse_binds);
    *pose = (cadre_pose){.entity = pose->entity, .weights = pose->weights};
}

void cadre_scene_drop_pose(cadre_scene *scene, uint32_t index) {
    cadre_pose *pose = cadre_scene_pose(scene, index);
    if (!pose) return;
    free_skin(pose);
    free(pose->weights);
    CADRE_REMOVE_PLACE(&scene->poses, scene->pose_places, index);
    cadre_scene_set_flags(scene, index, CADRE_ENTITY_POSED, 0);
    scene->poses_version++;
}

static void unbind(cadre_scene *scene, uint32_t index) {
    const cadre_pose *pose = cadre_scene_pose(scene, index);
    if (!pose || !pose->joint_count) return;
    if (pose->weights) {
        free_skin(take_pose(scene, index));
    } else {
        cadre_scene_drop_pose(scene, index);
    }
}

static cadre_status check_skin(const cadre_mesh *mesh, const cadre_mat4 *inverse_binds,
                               uint32_t count, const char *caller) {
    if (!mesh || !mesh->joints_per_vertex) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: the entity needs a mesh that has joints and weights", caller);
    }
    if (count < mesh->joint_count || count > MAX_JOINTS) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: count is %u; this mesh takes from %u to %d joints", caller, count,
                          mesh->joint_count, MAX_JOINTS);
    }
    for (uint32_t i = 0; inverse_binds && i < count; i++) {
        if (CADRE_IS_FINITE(inverse_binds[i])) continue;
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: inverse_binds[%u] holds NaN or infinity", caller, i);
    }
    return CADRE_OK;
}

cadre_status cadre_entity_set_skin(cadre_scene *scene, cadre_entity entity,
                                   const cadre_entity *joints, const cadre_mat4 *inverse_binds,
                                   uint32_t count) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    if (count == 0) {
        unbind(scene, entity.index);
        return CADRE_OK;
    }
    CADRE_TRY(check_skin(cadre_scene_mesh(scene, entity.index), inverse_binds, count, __func__));
    CADRE_TRY(cadre_scene_check_all(scene, joints, count, __func__, "joints"));
    CADRE_TRY(reserve_pose(scene));
    cadre_entity *own_joints = cadre_alloc_copy(joints, count, sizeof *joints);
    cadre_mat4 *own_binds =
        own_joints ? cadre_alloc_uninitialized(count, sizeof *own_binds) : nullptr;
    if (!own_binds) {
        free(own_joints);
        return CADRE_ERROR_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        own_binds[i] = inverse_binds ? inverse_binds[i] : cadre_mat4_identity();
        scene->flags[joints[i].index] |= CADRE_ENTITY_JOINT;
    }
    cadre_pose *pose = take_pose(scene, entity.index);
    free_skin(pose);
    pose->joint_count = count;
    pose->joints = own_joints;
    pose->inverse_binds = own_binds;
    return CADRE_OK;
}

cadre_status cadre_entity_set_morph_weights(cadre_scene *scene, cadre_entity entity,
                                            const float *weights, uint32_t count) {
    CADRE_REQUIRE_ENTITY(scene, entity);
    const cadre_mesh *mesh = cadre_scene_mesh(scene, entity.index);
    const uint32_t target_count = mesh ? mesh->morph_target_count : 0;
    if (count != target_count) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: count is %u, but the entity's mesh has %u morph targets", __func__,
                          count, target_count);
    }
    if (count == 0) return CADRE_OK;
    CADRE_REQUIRE(weights);
    if (!cadre_all_finite(weights, count)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: weights holds NaN or infinity",
                          __func__);
    }
    cadre_pose *pose = cadre_scene_pose(scene, entity.index);
    if (pose && pose->weights) {
        memcpy(pose->weights, weights, count * sizeof *weights);
    } else {
        CADRE_TRY(reserve_pose(scene));
        float *copy = cadre_alloc_copy(weights, count, sizeof *weights);
        if (!copy) return CADRE_ERROR_OUT_OF_MEMORY;
        take_pose(scene, entity.index)->weights = copy;
    }
    scene->weights_version++;
    return CADRE_OK;
}
