// Bad arguments to the calls on scenes, cameras and models, and to the arithmetic.
#include "robust/misuse.h"
#include "scene/scene_fixture.h"

static void refuse_every_call_on(const kit *k, cadre_scene *scene, cadre_entity e) {
    const cadre_vec3 v = {1, 1, 1};
    const cadre_quat q = {.w = 1};
    const cadre_color c = COLOR_RED;
    assert_false(cadre_entity_exists(scene, e));
    refused(cadre_entity_destroy(scene, e));
    refused(cadre_entity_get(scene, e, &(cadre_entity_desc){}));
    refused(cadre_entity_world_matrix(scene, e, &(cadre_mat4){}));
    refused(cadre_entity_bounds(scene, e, &(cadre_box){}));
    refused(cadre_entity_set_position(scene, e, v));
    refused(cadre_entity_set_rotation(scene, e, q));
    refused(cadre_entity_set_scale(scene, e, v));
    refused(cadre_entity_set_parent(scene, e, k->entity));
    refused(cadre_entity_set_mesh(scene, e, k->limb));
    refused(cadre_entity_set_material(scene, e, k->material));
    refused(cadre_entity_set_color(scene, e, c));
    refused(cadre_entity_set_hidden(scene, e, true));
    refused(cadre_entity_set_casts_shadow(scene, e, false));
    refused(cadre_entity_set_layers(scene, e, 2));
    refused(cadre_entity_set_user_data(scene, e, 1));
    refused(cadre_entity_set_skin(scene, e, nullptr, nullptr, 0));
    refused(cadre_entity_set_skin(scene, k->entity, (cadre_entity[]){k->child, e}, nullptr, 2));
    refused(cadre_entity_set_morph_weights(scene, e, &v.x, 1));
    refused(cadre_entity_set_light(scene, e, &(cadre_light){}));

    const cadre_entity pair[] = {k->entity, e};
    refused(cadre_entities_destroy(scene, pair, 2));
    refused(cadre_entities_set_positions(scene, pair, 2, (cadre_vec3[]){v, v}, 0));
    refused(cadre_entities_set_rotations(scene, pair, 2, (cadre_quat[]){q, q}, 0));
    refused(cadre_entities_set_scales(scene, pair, 2, (cadre_vec3[]){v, v}, 0));
    refused(cadre_entities_set_colors(scene, pair, 2, (cadre_color[]){c, c}, 0));
}

static void refuse_every_instance_call_on(cadre_scene *scene, cadre_entity e) {
    const cadre_choice first = cadre_by_index(0);
    refused(cadre_instance_model(scene, e));
    refused(cadre_instance_node(scene, e, first, &(cadre_entity){}));
    refused(cadre_instance_camera(scene, e, first, &(cadre_camera){}));
    refused(cadre_instance_set_variant(scene, e, first));
    refused(cadre_instance_play(scene, e, nullptr));
    refused(cadre_instance_pose(scene, e, first, 0));
    refused(cadre_instance_stop(scene, e, 0));
    refused(cadre_instance_set_paused(scene, e, true));
    refused(cadre_instance_set_speed(scene, e, 1));
    refused(cadre_instance_playback(scene, e, &(cadre_playback){}));
}

static void handles_that_name_nothing_here(void **state) {
    const kit *k = *state;
    const cadre_entity handles[] = {k->stale,
                                    foreign_kit()->entity,
                                    foreign_kit()->instance,
                                    {UINT32_MAX, UINT32_MAX},
                                    {k->entity.index, k->entity.generation + 1},
                                    {}};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        const cadre_entity e = handles[i];
        refuse_every_call_on(k, k->scene, e);
        refuse_every_instance_call_on(k->scene, e);
        if (e.generation == 0 && e.index == 0) continue; // As a parent it means none.
        refused(cadre_entity_set_parent(k->scene, k->entity, e));
        refused(cadre_entity_create(k->scene, &(cadre_entity_desc){.parent = e}, nullptr));
        refused(cadre_model_spawn(k->model, k->scene, &(cadre_spawn_desc){.parent = e}, nullptr));
    }
    refuse_every_instance_call_on(k->scene, k->entity);
    assert_int_equal(cadre_scene_entity_at(k->scene, UINT32_MAX).generation, 0);
}

static void null_in_scene_calls(void **state) {
    const kit *k = *state;
    refuse_every_call_on(k, nullptr, k->entity);
    refuse_every_instance_call_on(nullptr, k->instance);
    refused(cadre_scene_create(nullptr));
    cadre_scene_release(nullptr);
    cadre_scene_clear(nullptr);
    assert_int_equal(cadre_scene_count(nullptr), 0);
    assert_true(cadre_box_is_empty(cadre_scene_bounds(nullptr)));
    assert_int_equal(cadre_scene_entity_at(nullptr, 0).generation, 0);
    assert_false(cadre_scene_animate(nullptr, 1));
    refused(cadre_entity_create(nullptr, nullptr, nullptr));
    refused(cadre_entities_create(nullptr, nullptr, 1, nullptr));

    cadre_scene *scene = k->scene;
    refused(cadre_entity_get(scene, k->entity, nullptr));
    refused(cadre_entity_world_matrix(scene, k->entity, nullptr));
    refused(cadre_entity_bounds(scene, k->entity, nullptr));
    refused(cadre_entity_set_skin(scene, k->entity, nullptr, nullptr, 2));
    refused(cadre_entity_set_morph_weights(scene, k->entity, nullptr, 1));
    refused(cadre_entities_destroy(scene, nullptr, 1));
    refused(cadre_entities_set_positions(scene, nullptr, 1, &(cadre_vec3){}, 0));
    refused(cadre_entities_set_positions(scene, &k->entity, 1, nullptr, 0));
    refused(cadre_entities_set_rotations(scene, &k->entity, 1, nullptr, 0));
    refused(cadre_entities_set_scales(scene, &k->entity, 1, nullptr, 0));
    refused(cadre_entities_set_colors(scene, &k->entity, 1, nullptr, 0));
    refused(cadre_instance_node(scene, k->instance, cadre_by_index(0), nullptr));
    refused(cadre_instance_camera(scene, k->instance, cadre_by_index(0), nullptr));
    refused(cadre_instance_playback(scene, k->instance, nullptr));
}

static void foreign_assets_cycles_and_sizes(void **state) {
    const kit *k = *state;
    const kit *other = foreign_kit();
    cadre_scene *scene = k->scene;
    refused(cadre_entity_set_mesh(scene, k->entity, other->limb));
    refused(cadre_entity_set_material(scene, k->entity, other->material));
    refused(cadre_entity_create(scene, &(cadre_entity_desc){.mesh = other->limb}, nullptr));
    refused(cadre_model_spawn(other->model, scene, nullptr, nullptr));
    refused(cadre_entity_set_parent(scene, k->entity, k->entity));
    refused(cadre_entity_set_parent(scene, k->entity, k->child));
    refused(cadre_entity_set_layers(scene, k->entity, 1 << CADRE_LAYER_COUNT));
    refused(cadre_entity_create(scene, &(cadre_entity_desc){.layers = UINT32_MAX}, nullptr));
    refused(cadre_model_spawn(k->model, scene, &(cadre_spawn_desc){.layers = 256}, nullptr));
    refused(cadre_entity_set_light(scene, k->child, &(cadre_light){.type = no_enumerator}));
    refused(cadre_entity_set_skin(scene, k->entity, &k->child, nullptr, UINT32_MAX));
    refused(cadre_entity_set_morph_weights(scene, k->entity, &(float){1}, UINT32_MAX));
    refused(cadre_entities_create(scene, nullptr, CADRE_MAX_ENTITIES, nullptr));
    refused(cadre_entities_create(scene, nullptr, SIZE_MAX, nullptr));
    refused(cadre_entities_destroy(scene, &k->entity, SIZE_MAX));
    refused(cadre_entities_set_positions(scene, &k->entity, SIZE_MAX, &(cadre_vec3){}, 0));
    const cadre_entity pair[] = {k->entity, k->child};
    refused(cadre_entities_set_positions(scene, pair, 2, (cadre_vec3[2]){}, SIZE_MAX));
    assert_ok(cadre_entities_create(scene, nullptr, 0, nullptr));
    assert_ok(cadre_entities_destroy(scene, nullptr, 0));
    assert_ok(cadre_entities_set_colors(scene, nullptr, 0, nullptr, 0));

    const cadre_choice choices[] = {cadre_by_index(UINT32_MAX), cadre_by_name("%n absent"),
                                    cadre_by_name("99999999999999999999")};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const cadre_choice c = choices[i];
        refused(cadre_model_material(k->model, c));
        refused(cadre_model_spawn(k->model, scene, &(cadre_spawn_desc){.scene = c}, nullptr));
        refused(cadre_model_spawn(k->model, scene, &(cadre_spawn_desc){.variant = c}, nullptr));
        refused(cadre_instance_node(scene, k->instance, c, &(cadre_entity){}));
        refused(cadre_instance_camera(scene, k->instance, c, &(cadre_camera){}));
        refused(cadre_instance_set_variant(scene, k->instance, c));
        refused(cadre_instance_play(scene, k->instance, &(cadre_play_desc){.clip = c}));
        refused(cadre_instance_pose(scene, k->instance, c, 0));
    }
}

static void floats_of_entities(void **state) {
    const kit *k = *state;
    cadre_scene *scene = k->scene;
    cadre_entity e = k->entity;
    cadre_entity_desc d = {k->f->cube, k->f->veil, .scale = {1, 1, 1}, .color = COLOR_RED};
    refuses_non_finite(d.position, cadre_entity_set_position(scene, e, d.position));
    refuses_non_finite(d.rotation, cadre_entity_set_rotation(scene, e, d.rotation));
    refuses_non_finite(d.scale, cadre_entity_set_scale(scene, e, d.scale));
    refuses_non_finite(d.color, cadre_entity_set_color(scene, e, d.color));
    refuses_non_finite(d.position, cadre_entities_set_positions(scene, &e, 1, &d.position, 0));
    refuses_non_finite(d.rotation, cadre_entities_set_rotations(scene, &e, 1, &d.rotation, 0));
    refuses_non_finite(d.scale, cadre_entities_set_scales(scene, &e, 1, &d.scale, 0));
    refuses_non_finite(d.color, cadre_entities_set_colors(scene, &e, 1, &d.color, 0));

    float weight = 0;
    cadre_mat4 binds[] = {cadre_mat4_identity(), cadre_mat4_identity()};
    const cadre_entity joints[] = {k->child, k->instance};
    refuses_non_finite(weight, cadre_entity_set_morph_weights(scene, e, &weight, 1));
    refuses_non_finite(binds, cadre_entity_set_skin(scene, e, joints, binds, 2));

    cadre_light light = {CADRE_LIGHT_SPOT, .casts_shadow = true};
    refuses_non_finite(light.color, cadre_entity_set_light(scene, e, &light));
    refuses_non_finite(light.intensity, cadre_entity_set_light(scene, e, &light));
    refuses_non_finite(light.range, cadre_entity_set_light(scene, e, &light));
    refuses_non_finite(light.inner_angle, cadre_entity_set_light(scene, e, &light));
    refuses_non_finite(light.outer_angle, cadre_entity_set_light(scene, e, &light));

    d.parent = add_entity(scene, (cadre_entity_desc){});
    refuses_non_finite(d.position, cadre_entity_create(scene, &d, nullptr));
    refuses_non_finite(d.rotation, cadre_entity_create(scene, &d, nullptr));
    refuses_non_finite(d.scale, cadre_entities_create(scene, &d, 2, nullptr));
    refuses_non_finite(d.color, cadre_entities_create(scene, &d, 2, nullptr));
    cadre_spawn_desc spawn = {.parent = d.parent, .no_lights = true};
    refuses_non_finite(spawn.position, cadre_model_spawn(k->model, scene, &spawn, nullptr));
    refuses_non_finite(spawn.rotation, cadre_model_spawn(k->model, scene, &spawn, nullptr));
    refuses_non_finite(spawn.scale, cadre_model_spawn(k->model, scene, &spawn, nullptr));
    assert_ok(cadre_entity_destroy(scene, d.parent));
}

// Moves time on after `status`, so that what was accepted is also used.
static cadre_status then_animate(const kit *k, cadre_status status, float seconds) {
    if (status == CADRE_OK) cadre_scene_animate(k->scene, seconds);
    return status;
}

static void floats_of_animation(void **state) {
    const kit *k = *state;
    cadre_scene *scene = k->scene;
    const cadre_entity e = k->instance;
    cadre_play_desc d = {};
    refuses_non_finite(d.time, then_animate(k, cadre_instance_play(scene, e, &d), 0.1f));
    refuses_non_finite(d.speed, then_animate(k, cadre_instance_play(scene, e, &d), 9));
    refuses_non_finite(d.fade_seconds, then_animate(k, cadre_instance_play(scene, e, &d), 0.1f));
    float x = 0;
    refuses_non_finite(x, then_animate(k, cadre_instance_set_speed(scene, e, x), 9));
    survives_any_float(x, then_animate(k, CADRE_OK, x));
    cadre_playback playback;
    assert_ok(cadre_instance_playback(scene, e, &playback));
    assert_true(playback.time >= 0 && playback.time <= 1);
    refuses_non_finite(x, cadre_instance_pose(scene, e, cadre_by_index(0), x));
    refuses_non_finite(x, then_animate(k, cadre_instance_stop(scene, e, x), 0.1f));
}

static void models_that_are_not_there(void **state) {
    const kit *k = *state;
    const gltf_bytes glb = kit_glb();
    refused(cadre_model_file_load(nullptr, nullptr));
    refused(cadre_model_file_load("", nullptr));
    refused(cadre_model_file_parse(nullptr, 9, nullptr));
    refused(cadre_model_file_parse(glb.data, 0, nullptr));
    refused(cadre_model_file_parse(glb.data, SIZE_MAX, nullptr));
    refused(cadre_model_create(k->context, nullptr));
    refused(cadre_model_load(k->context, nullptr, nullptr));
    refused(cadre_model_load(nullptr, "a.glb", nullptr));
    refused(cadre_model_parse(nullptr, glb.data, glb.size, nullptr));
    refused(cadre_model_parse(k->context, nullptr, glb.size, nullptr));
    refused(cadre_model_material(nullptr, cadre_by_name(nullptr)));
    refused(cadre_model_spawn(nullptr, k->scene, nullptr, nullptr));
    refused(cadre_model_spawn(k->model, nullptr, nullptr, nullptr));
    refused(cadre_scene_load(nullptr, "a.glb", nullptr));
    refused(cadre_scene_load(k->scene, nullptr, nullptr));
    assert_null(cadre_model_file_get_info(nullptr));
    assert_null(cadre_model_get_info(nullptr));
    cadre_model_file_release(nullptr);
    cadre_model_release(nullptr);
}

// Whatever a call made of the camera, it has to be one that can be drawn with.
static cadre_status aim(kit *k, cadre_box box, float aspect, bool fit) {
    if (fit) cadre_camera_fit(&k->view.camera, box, aspect);
    if (!fit) cadre_camera_look_at(&k->view.camera, box.min, box.max);
    return cadre_last_status();
}

static void cameras(void **state) {
    kit *k = *state;
    cadre_box box = {{-1, -1, -1}, {1, 1, 1}};
    float aspect = 1;
    complains(cadre_camera_look_at(nullptr, box.min, box.max));
    complains(cadre_camera_fit(nullptr, box, 1));
    complains(cadre_camera_fit(&k->view.camera, box, 0));
    complains(cadre_camera_clip_from_world(nullptr, 1));
    complains(cadre_camera_clip_from_world(&k->view.camera, NAN));
    complains(cadre_camera_depth(nullptr, box.min));
    refuses_non_finite(box, aim(k, box, 1, false));
    survives_any_float(box, aim(k, box, 1, true));
    refuses_non_finite(aspect, aim(k, box, aspect, true));
    k->view.camera = k->f->view.camera;
}

// These have no way to fail. A box with NaN in it counts as empty, and a point with NaN is left
// out.
static void arithmetic_passes_nan_on_and_never_traps([[maybe_unused]] void **state) {
    const cadre_vec3 bad = {NAN, NAN, NAN};
    const cadre_quat turn =
        cadre_quat_mul(cadre_quat_axis_angle(bad, INFINITY), cadre_quat_look(bad, bad));
    const cadre_mat4 m = cadre_mat4_mul(
        cadre_mat4_identity(),
        cadre_mat4_compose(bad, cadre_quat_normalize(cadre_quat_slerp(turn, turn, NAN)), bad));
    assert_true(isnan(cadre_mat4_point(m, bad).x) && isnan(cadre_mat4_direction(m, bad).x));
    const cadre_box box = cadre_box_add_point((cadre_box){.max = {2, 2, 2}}, bad);
    const cadre_box spoiled = cadre_box_transform(box, m);
    assert_true(cadre_box_is_empty(spoiled));
    assert_vec3(cadre_box_center(cadre_box_union(box, spoiled)), 1, 1, 1);
    assert_true(isfinite(cadre_box_half_size(cadre_box_empty()).x));
    assert_true(isnan(cadre_srgb_to_linear(NAN)) && cadre_linear_to_srgb(-1) < 0);
    assert_vec3(cadre_color_rgb(cadre_color_hex(UINT32_MAX)), 1, 1, 1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        misuse_test(handles_that_name_nothing_here),
        misuse_test(null_in_scene_calls),
        misuse_test(models_that_are_not_there),
        misuse_test(cameras),
        misuse_test(floats_of_animation),
        misuse_test(floats_of_entities),
        misuse_test(arithmetic_passes_nan_on_and_never_traps),
        misuse_test(foreign_assets_cycles_and_sizes),
    };
    return run_misuse_tests(tests, argc, argv);
}
