#include "model/model_fixture.h"

#define QUARTER_TURN_Y "[0, 0.70710678, 0, 0.70710678]"

static void assert_bounds(const scene_fixture *f, cadre_entity root, cadre_box expected) {
    const cadre_box boxes[] = {cadre_scene_bounds(f->scene),
                               cadre_model_get_info(cadre_instance_model(f->scene, root))->bounds};
    for (int i = 0; i < 2; i++) {
        assert_vec3(boxes[i].min, expected.min.x, expected.min.y, expected.min.z);
        assert_vec3(boxes[i].max, expected.max.x, expected.max.y, expected.max.z);
    }
}

static void instances_share_assets_and_outlive_their_model(void **state) {
    const scene_fixture *f = *state;
    const size_t assets_before = asset_count(f->context);
    gltf *file = start_model();
    gltf_add(file, "nodes", "{'name': 'hand', 'mesh': 0, 'translation': [1, 0, 0]}");
    gltf_add(file, "nodes", "{'name': 'arm', 'children': [0], 'rotation': " QUARTER_TURN_Y "}");
    cadre_model *model = load_model(f, file);
    const cadre_entity first = spawn(f, model, (cadre_spawn_desc){.position = {0, 5, 0}});
    const cadre_entity second =
        spawn(f, model, (cadre_spawn_desc){.parent = first, .scale = {3, 3, 3}, .layers = 4});
    cadre_model_release(model);
    assert_int_equal(cadre_scene_count(f->scene), 6);
    const cadre_entity hands[] = {node_named(f, first, "hand"), node_named(f, second, "0")};
    assert_vec3(world_position(f->scene, hands[0]), 0, 5, -1);
    assert_vec3(world_position(f->scene, hands[1]), 0, 5, -3);
    assert_non_null(describe(f->scene, hands[0]).mesh);
    assert_ptr_equal(describe(f->scene, hands[0]).mesh, describe(f->scene, hands[1]).mesh);
    assert_int_equal(describe(f->scene, hands[1]).layers, 4);
    assert_ok(cadre_entity_destroy(f->scene, first));
    assert_int_equal(cadre_scene_count(f->scene), 0);
    assert_int_equal(asset_count(f->context), assets_before);
}

static void gpu_instances_are_children_and_a_zero_scale_collapses(void **state) {
    const scene_fixture *f = *state;
    gltf *file = start_model();
    const int places = gltf_floats(file, "VEC3", (float[]){2, 0, 0, 0, 0, 9, 5, 0, 0}, 3);
    gltf_add(file, "nodes",
             "{'mesh': 1, 'scale': [2, 2, 2], 'extensions': "
             "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': %d}}}}",
             places);
    gltf_add(file, "nodes", "{'mesh': 0, 'translation': [5, 0, 0], 'scale': [0, 0, 0]}");
    const cadre_entity root = spawn_once(f, file);
    assert_int_equal(cadre_scene_count(f->scene), 1 + 2 + 3 * 2);
    assert_int_equal(f->scene->poses.count, 0);
    assert_bounds(f, root, (cadre_box){{0, 0, 0}, {12, 2, 18}});
    assert_vec3(describe(f->scene, node_named(f, root, "1")).scale, 0, 0, 0);
}

static void a_skin_ignores_its_node_and_finds_joints_outside_the_scene(void **state) {
    const scene_fixture *f = *state;
    gltf *file = start_model();
    const float binds[32] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1,
                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1};
    gltf_add(file, "skins", "{'joints': [2, 3], 'inverseBindMatrices': %d}",
             gltf_floats(file, "MAT4", binds, 2));
    gltf_add(file, "nodes", "{'mesh': 2, 'skin': 0, 'translation': [500, 0, 0]}");
    gltf_add(file, "nodes", "{'mesh': 0, 'translation': [10, 0, 0], 'children': [2]}");
    gltf_add(file, "nodes", "{'children': [3]}");
    gltf_add(file, "nodes", "{'translation': [0, 0, 4]}");
    gltf_set(file, "{'scenes': [{'nodes': [0]}]}");
    const cadre_entity root = spawn_once(f, file);
    assert_bounds(f, root, (cadre_box){{10, 0, 0}, {11, 1, 3}});
    assert_int_equal(f->scene->poses.count, 1);
    assert_int_equal(f->scene->parents[f->scene->poses.items[0].entity], root.index);
    assert_null(describe(f->scene, node_named(f, root, "1")).mesh);
}

static void a_vertex_without_any_weight_follows_the_first_joint(void **state) {
    const scene_fixture *f = *state;
    gltf *file = start_model();
    gltf_change(file, "accessors", 3, "{'bufferView': null}");
    gltf_add(file, "skins", "{'joints': [1]}");
    gltf_add(file, "nodes", "{'mesh': 2, 'skin': 0}, {'translation': [0, 0, 4]}");
    assert_bounds(f, spawn_once(f, file), (cadre_box){{0, 0, 4}, {1, 1, 4}});
}

static void a_sheared_node_keeps_its_index_and_its_shape(void **state) {
    const scene_fixture *f = *state;
    gltf *file = start_model();
    gltf_add(file, "nodes", "{'mesh': 0, 'matrix': [1,0,0,0, 2,1,0,0, 0,0,1,0, 0,0,0,1]}");
    const cadre_entity root = spawn_once(f, file);
    cadre_mat4 world;
    assert_ok(cadre_entity_world_matrix(f->scene, node_named(f, root, "0"), &world));
    assert_vec3(cadre_mat4_point(world, (cadre_vec3){0, 1, 0}), 2, 1, 0);
    const cadre_model_info *info = cadre_model_get_info(cadre_instance_model(f->scene, root));
    assert_int_equal(info->nodes.count, 1);
    assert_vec3(info->bounds.max, 2, 1, 0); // That of the corners; their box would reach 3.
}

static void a_scene_of_the_file_is_chosen_by_name(void **state) {
    const scene_fixture *f = *state;
    gltf *file = start_model();
    gltf_add(file, "nodes", "{'name': 'near', 'mesh': 0}");
    gltf_add(file, "nodes", "{'name': 'far', 'mesh': 0, 'translation': [0, 0, -9]}");
    gltf_set(file, "{'scene': 1, 'scenes': [{'name': 'day', 'nodes': [0]}, {'nodes': [1]}, {}]}");
    cadre_model *model = load_model(f, file);
    const cadre_entity root = spawn(f, model, (cadre_spawn_desc){});
    assert_bounds(f, root, (cadre_box){{0, 0, -9}, {1, 1, -9}});
    assert_fails(cadre_instance_node(f->scene, root, cadre_by_name("near"), &(cadre_entity){}),
                 CADRE_ERROR_NOT_FOUND, "not in the scene");
    assert_fails(cadre_instance_play(f->scene, root, nullptr), CADRE_ERROR_NOT_FOUND,
                 "it has none");
    node_named(f, spawn(f, model, (cadre_spawn_desc){.scene = cadre_by_name("day")}), "near");
    spawn(f, model, (cadre_spawn_desc){.scene = cadre_by_index(2)});
    assert_fails(cadre_model_spawn(model, f->scene,
                                   &(cadre_spawn_desc){.scene = cadre_by_name("night")}, nullptr),
                 CADRE_ERROR_NOT_FOUND, "0 \"day\"");
    assert_fails(
        cadre_model_spawn(model, f->scene, &(cadre_spawn_desc){.position.x = NAN}, nullptr),
        CADRE_ERROR_INVALID_ARGUMENT, "cadre_model_spawn");
    assert_int_equal(cadre_scene_count(f->scene), 5);
    cadre_model_release(model);
}

static void each_instance_has_a_variant_of_its_own(void **state) {
    const scene_fixture *f = *state;
    gltf *file = start_model();
    gltf_set(file,
             "{'materials': [{'name': 'plain'}, {'name': 'gold'}], 'extensions': "
             "{'KHR_materials_variants': {'variants': [{'name': 'rich'}, {'name': 'poor'}]}}}");
    gltf_show(file,
              "{'attributes': {'POSITION': 0}, 'material': 0, 'extensions': "
              "{'KHR_materials_variants': {'mappings': [{'material': 1, 'variants': [0]}]}}}");
    cadre_model *model = load_model(f, file);
    const cadre_material *plain = cadre_model_material(model, cadre_by_index(0));
    const cadre_material *gold = cadre_model_material(model, cadre_by_name("gold"));
    assert_true(plain && gold && plain != gold &&
                !cadre_model_material(model, cadre_by_name("tin")));
    const cadre_entity usual = spawn(f, model, (cadre_spawn_desc){});
    const cadre_entity rich = spawn(f, model, (cadre_spawn_desc){.variant = cadre_by_name("rich")});
    cadre_model_release(model);
    assert_ptr_equal(describe(f->scene, node_named(f, usual, "0")).material, plain);
    assert_ptr_equal(describe(f->scene, node_named(f, rich, "0")).material, gold);
    assert_ok(cadre_instance_set_variant(f->scene, usual, cadre_by_index(0)));
    assert_ok(cadre_instance_set_variant(f->scene, rich, cadre_by_name("poor")));
    assert_ptr_equal(describe(f->scene, node_named(f, usual, "0")).material, gold);
    assert_ptr_equal(describe(f->scene, node_named(f, rich, "0")).material, plain);
}

static void cameras_and_lights_stand_where_their_nodes_do(void **state) {
    const scene_fixture *f = *state;
    gltf *file = start_model();
    gltf_set(
        file,
        "{'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': 7}]}}}");
    gltf_add(file, "cameras",
             "{'name': 'eye', 'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 0.25}}");
    gltf_add(file, "nodes",
             "{'camera': 0, 'translation': [0, 0, 3], 'rotation': " QUARTER_TURN_Y
             ", 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    cadre_model *model = load_model(f, file);
    spawn(f, model, (cadre_spawn_desc){.no_lights = true});
    const cadre_entity root =
        spawn(f, model, (cadre_spawn_desc){.rotation = {0, 1, 0, 1}, .scale = {2, 2, 2}});
    cadre_model_release(model);
    cadre_camera camera;
    assert_ok(cadre_instance_camera(f->scene, root, cadre_by_name("eye"), &camera));
    assert_vec3(camera.position, 6, 0, 0);
    assert_vec3(cadre_quat_rotate(camera.rotation, (cadre_vec3){0, 1, -2}), 0, 1, 2);
    assert_true(camera.fov == 0.5f && camera.near_plane == 0.25f && camera.far_plane == 0);
    assert_int_equal(f->scene->lights.count, 1);
    const cadre_scene_light lamp = f->scene->lights.items[0];
    assert_int_equal(lamp.entity, node_named(f, root, "0").index);
    assert_true(lamp.light.casts_shadow && lamp.light.intensity == 7);
}

static void a_chain_of_100000_nodes_spawns(void **state) {
    const scene_fixture *f = *state;
    gltf *file = start_model();
    for (int i = 1; i < 100000; i++)
        gltf_add(file, "nodes", "{'translation': [1, 0, 0], 'children': [%d]}", i);
    gltf_add(file, "nodes", "{'mesh': 0}");
    const cadre_entity root = spawn_once(f, file);
    assert_bounds(f, root, (cadre_box){{99999, 0, 0}, {100000, 1, 0}});
    assert_fails(cadre_instance_node(f->scene, root, cadre_by_name("tip"), &(cadre_entity){}),
                 CADRE_ERROR_NOT_FOUND, "19 \"\" and 99980 more");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(instances_share_assets_and_outlive_their_model),
        scene_test(gpu_instances_are_children_and_a_zero_scale_collapses),
        scene_test(a_skin_ignores_its_node_and_finds_joints_outside_the_scene),
        scene_test(a_vertex_without_any_weight_follows_the_first_joint),
        scene_test(a_sheared_node_keeps_its_index_and_its_shape),
        scene_test(a_scene_of_the_file_is_chosen_by_name),
        scene_test(each_instance_has_a_variant_of_its_own),
        scene_test(cameras_and_lights_stand_where_their_nodes_do),
        scene_test(a_chain_of_100000_nodes_spawns),
    };
    return run_scene_tests(tests);
}
