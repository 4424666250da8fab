// Nodes, scenes, cameras, lights, instancing and animations.
#include "gltf/parse_fixture.h"

static void nodes_are_laid_out_depth_first([[maybe_unused]] void **state) {
    const cadre_gltf_document *document = parse_clean(
        model_of("{'nodes': [{'name': 'toe'}, {'children': [3, 2]}, {}, {'children': [0]}, {}]}"));
    const uint32_t order[] = {1, 3, 0, 2, 4}, parents[] = {CADRE_NONE, 0, 1, 0, CADRE_NONE};
    const uint32_t sizes[] = {4, 2, 1, 1, 1};
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(document->nodes[i].file_index, order[i]);
        assert_int_equal(document->nodes[i].parent, parents[i]);
        assert_int_equal(document->nodes[i].subtree_size, sizes[i]);
    }
    assert_string_equal(document->nodes[2].name, "toe");
    assert_int_equal(document->scenes[0].root_count, 2);
}

static void nodes_that_make_no_tree_are_refused([[maybe_unused]] void **state) {
    assert_malformed(model_of("{'nodes': [{'children': [0]}]}"), "nodes[0]: is its own ancestor");
    assert_malformed(model_of("{'nodes': [{}, {'children': [2, 0]}, {'children': [1]}]}"),
                     "is its own ancestor");
    assert_malformed(model_of("{'nodes': [{}, {'children': [0]}, {'children': [0]}]}"),
                     "cannot have two parents");
    assert_malformed(model_of("{'nodes': [{}, {'children': [0]}], 'scenes': [{'nodes': [0]}]}"),
                     "scenes[0].nodes[0]: has a parent outside the scene");
}

static void scenes_may_share_repeat_or_lack_nodes([[maybe_unused]] void **state) {
    const cadre_gltf_document *document =
        parse_clean(model_of("{'nodes': [{'children': [1]}, {}], 'scene': 2,"
                             " 'scenes': [{'nodes': [1, 0, 0]}, {'nodes': [0]}, {}]}"));
    assert_true(document->default_scene == 2 && document->scenes[2].root_count == 0);
    assert_true(document->scenes[0].root_count == 1 && document->scenes[1].root_count == 1);
    assert_int_equal(parse_clean(model_of("{'scenes': [{}, {}]}"))->default_scene, 0);
}

static void a_rotation_is_brought_to_unit_length([[maybe_unused]] void **state) {
    const cadre_gltf_node *nodes =
        parse_clean(model_of("{'nodes': [{'translation': [1, 2, 3], 'rotation': [0, 3, 0, 4],"
                             " 'scale': [0, 0, 0]}, {'rotation': [0, 0, 0, 0]}]}"))
            ->nodes;
    assert_floats(&nodes[0].transform.position, 1, 2, 3);
    assert_floats(&nodes[0].transform.rotation, 0, 0.6f, 0, 0.8f);
    assert_floats(&nodes[0].transform.scale, 0, 0, 0);
    assert_floats(&nodes[1].transform.rotation, 0, 0, 0, 1);
    assert_malformed(model_of("{'nodes': [{'scale': [1, 1]}]}"), "has 2 numbers, and needs 3");
}

// Small whole numbers often give a matrix that is singular, mirrored or free of shear.
static void any_affine_matrix_comes_back_from_its_nodes([[maybe_unused]] void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        int m[12];
        for (size_t i = 0; i < 12; i++) {
            m[i] = random_below(&seed, 2) ? 0 : (int)random_below(&seed, 5) - 2;
        }
        gltf *model = gltf_create();
        gltf_add(model, "nodes", "{'matrix': [%d,%d,%d,0, %d,%d,%d,0, %d,%d,%d,0, %d,%d,%d,1]}",
                 m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11]);
        const cadre_gltf_document *document = parse_clean(model);
        cadre_mat4 product = cadre_mat4_identity();
        for (uint32_t i = 0; i < document->node_count; i++) {
            const cadre_transform t = document->nodes[i].transform;
            product = cadre_mat4_mul(product, cadre_mat4_compose(t.position, t.rotation, t.scale));
        }
        for (size_t i = 0; i < 12; i++) assert_near(product.m[i / 3 * 4 + i % 3], m[i], 1e-5);
        const int determinant = m[0] * (m[4] * m[8] - m[5] * m[7]) -
                                m[3] * (m[1] * m[8] - m[2] * m[7]) +
                                m[6] * (m[1] * m[5] - m[2] * m[4]);
        if (determinant == 0) continue;
        assert_int_equal(document->nodes[document->node_count - 1].is_mirrored, determinant < 0);
    }
}

static void cameras_keep_their_lenses([[maybe_unused]] void **state) {
    const cadre_gltf_camera *cameras =
        parse_clean(model_of("{'cameras': [{'type': 'perspective', 'perspective':"
                             " {'yfov': 0.5, 'znear': 2, 'zfar': 30, 'aspectRatio': 1.5}},"
                             "{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}},"
                             "{'type': 'orthographic', 'orthographic':"
                             " {'xmag': 6, 'ymag': 2, 'znear': 0, 'zfar': 9}}]}"))
            ->cameras;
    const cadre_camera *lens = &cameras[0].camera;
    assert_true(lens->fov == 0.5f && lens->near_plane == 2 && lens->far_plane == 30);
    assert_true(cameras[0].aspect == 1.5f && cameras[1].aspect == 0 && cameras[2].aspect == 3);
    assert_true(cameras[1].camera.far_plane == 0);
    lens = &cameras[2].camera;
    assert_true(lens->ortho_height == 4 && lens->near_plane == CADRE_ZERO && lens->far_plane == 9);
}

static void lights_have_the_defaults_of_their_extension([[maybe_unused]] void **state) {
    const cadre_gltf_light *lights =
        parse_clean(model_of("{'extensions': {'KHR_lights_punctual': {'lights': ["
                             "{'type': 'directional'}, {'type': 'spot', 'spot': {}},"
                             "{'type': 'point', 'color': [1, 0.5, 0], 'intensity': 0, 'range': 7},"
                             "{'type': 'spot', 'spot': {'innerConeAngle': 0.25,"
                             " 'outerConeAngle': 0.5}}]}}}"))
            ->lights;
    assert_int_equal(lights[0].light.type, CADRE_LIGHT_DIRECTIONAL);
    assert_floats(&lights[0].light.color, 1, 1, 1);
    assert_true(lights[0].light.intensity == 1 && lights[0].light.range == 0);
    assert_true(lights[1].light.inner_angle == 0 && lights[1].light.outer_angle == CADRE_PI / 4);
    assert_floats(&lights[2].light.color, 1, 0.5f, 0);
    assert_true(lights[2].light.intensity == CADRE_ZERO && lights[2].light.range == 7);
    assert_true(lights[3].light.inner_angle == 0.25f && lights[3].light.outer_angle == 0.5f);
}

static gltf *instanced_square(size_t rotations) {
    gltf *model = square_with(SQUARE);
    gltf_change(model, "nodes", 0,
                "{'extensions': {'EXT_mesh_gpu_instancing': {'attributes':"
                " {'TRANSLATION': 0, 'ROTATION': %d, '_ID': 1}}}}",
                gltf_normalized(model, GLTF_INT8, "VEC4", (int8_t[16]){[5] = 127}, rotations));
    return model;
}

static void instances_take_what_is_given_and_defaults_for_the_rest([[maybe_unused]] void **state) {
    const cadre_gltf_node *node = parse_clean(instanced_square(4))->nodes;
    assert_int_equal(node->instance_count, 4);
    assert_floats(&node->instances[1].position, 1, 0, 0);
    assert_floats(&node->instances[1].rotation, 0, 1, 0, 0);
    assert_floats(&node->instances[1].scale, 1, 1, 1);
    assert_malformed(instanced_square(3), "ROTATION: has 3 elements, and others have 4");
}

// A square with two morph targets, and a clip whose three keys take their values from the square's
// twelve coordinates.
static gltf *animated_square(const float times[3], const char *interpolation, const char *target) {
    gltf *model = square_with(SQUARE ", 'targets': [{}, {}]");
    gltf_add(model, "animations",
             "{'samplers': [{'input': %d, 'output': 0, 'interpolation': '%s'}],"
             " 'channels': [{'sampler': 0, 'target': {%s}}]}",
             gltf_floats(model, "SCALAR", times, 3), interpolation, target);
    return model;
}

static const float TIMES[] = {1, 2, 4};

static void a_channel_keeps_its_keys([[maybe_unused]] void **state) {
    const cadre_gltf_animation *clip =
        parse_clean(animated_square(TIMES, "STEP", "'node': 0, 'path': 'scale'"))->animations;
    const cadre_gltf_channel *channel = clip->channels;
    assert_true(clip->duration == 4 && channel->key_count == 3 && channel->width == 3);
    assert_true(channel->path == CADRE_GLTF_SCALE && channel->interpolation == CADRE_GLTF_STEP);
    assert_floats(channel->values, 0, 0, 0, 1, 0, 0, 1, 1, 0);
}

static void keys_that_do_not_fit_are_mended_left_out_or_refused([[maybe_unused]] void **state) {
    const char *move = "'node': 0, 'path': 'translation'";
    const cadre_gltf_animation *clip =
        parse_with_warning(animated_square((float[]){2, 1, 3}, "LINEAR", move), "key 1 is earlier")
            ->animations;
    assert_floats(clip->channels[0].times, 2, 2, 3);
    clip = parse_with_warning(animated_square(TIMES, "LINEAR", "'node': 0, 'path': 'weights'"),
                              "does not fit a mesh with 2 morph targets")
               ->animations;
    assert_int_equal(clip->channel_count, 0);
    clip = parse_clean(animated_square(TIMES, "LINEAR", "'path': 'pointer'"))->animations;
    assert_true(clip->channel_count == 0 && clip->duration == 4);
    assert_malformed(animated_square(TIMES, "CUBICSPLINE", move), "12 numbers, and 3 keys need 27");
    assert_malformed(animated_square(TIMES, "CATMULLROM", move), "not one of LINEAR, STEP");
    assert_malformed(animated_square((float[]){0, NAN, 1}, "STEP", move), "input: holds NaN");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_are_laid_out_depth_first),
        cmocka_unit_test(nodes_that_make_no_tree_are_refused),
        cmocka_unit_test(scenes_may_share_repeat_or_lack_nodes),
        cmocka_unit_test(a_rotation_is_brought_to_unit_length),
        cmocka_unit_test(any_affine_matrix_comes_back_from_its_nodes),
        cmocka_unit_test(cameras_keep_their_lenses),
        cmocka_unit_test(lights_have_the_defaults_of_their_extension),
        cmocka_unit_test(instances_take_what_is_given_and_defaults_for_the_rest),
        cmocka_unit_test(a_channel_keeps_its_keys),
        cmocka_unit_test(keys_that_do_not_fit_are_mended_left_out_or_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
