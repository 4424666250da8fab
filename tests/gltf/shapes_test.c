// Pictures of modes, encodings, transforms, poses, scenes and cameras.
#include "gltf/picture_fixture.h"

// Corners at the middles of pixels, 16 apart.
static size_t lit_in_mode(render_fixture *f, int mode, const uint8_t order[4]) {
    gltf *model = start_painted(UNLIT);
    gltf_show(model, "{'material': 0, 'mode': %d, 'indices': %d, 'attributes': {'POSITION': 0}}",
              mode, gltf_accessor(model, GLTF_UINT8, "SCALAR", order, 4));
    const double start = mode < 4 ? 8.5 / PICTURE_SIDE : 8.0 / PICTURE_SIDE;
    gltf_change(model, "nodes", 0, "{'scale': [0.25, 0.25, 1], 'translation': [%.8f, %.8f, 0]}",
                start, start);
    show_model(f, model);
    return count_pixels(render(f), PIXEL_WHITE);
}

// Drivers differ on the pixel at the end of a line.
static void each_mode_lights_its_pixels(void **state) {
    const uint8_t round[] = {0, 1, 2, 3};
    assert_int_equal(lit_in_mode(*state, 0, round), 4);
    assert_between(lit_in_mode(*state, 1, round), 30, 34);
    assert_between(lit_in_mode(*state, 2, round), 60, 64);
    assert_between(lit_in_mode(*state, 3, round), 45, 49);
    assert_between(lit_in_mode(*state, 4, round), 120, 136);
    assert_int_equal(lit_in_mode(*state, 5, (uint8_t[]){0, 1, 3, 2}), 256);
    assert_int_equal(lit_in_mode(*state, 5, (uint8_t[]){1, 0, 2, 3}), 0);
    assert_int_equal(lit_in_mode(*state, 6, round), 256);
}

static void a_grid_with_32_bit_indices_has_no_hole_and_no_sliver(void **state) {
    enum { SIDE = 300, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1), PIXELS = 2 * (SIDE - 1) };

    static uint16_t corners[SIDE * SIDE][4];
    static uint32_t indices[TRIANGLES * 3];
    uint32_t *next = indices;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        corners[i][0] = (uint16_t)(i % SIDE);
        corners[i][1] = (uint16_t)(i / SIDE);
        if (i % SIDE == SIDE - 1 || i / SIDE == SIDE - 1) continue;
        memcpy(next, (uint32_t[]){i, i + 1, i + SIDE, i + 1, i + SIDE + 1, i + SIDE}, 24);
        next += 6;
    }
    render_fixture *f = *state;
    // Half opaque, so that a pixel drawn twice shows as well as one that is missed.
    gltf *model =
        start_painted(UNLIT ", 'alphaMode': 'BLEND', 'doubleSided': true,"
                            " 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.5]}");
    const int positions = gltf_accessor(model, GLTF_UINT16, "VEC4", corners, COUNT_OF(corners));
    gltf_change(model, "accessors", positions, "{'type': 'VEC3'}");
    gltf_change(model, "bufferViews", positions, "{'byteStride': 8}");
    gltf_show(model, "{'material': 0, 'indices': %d, 'attributes': {'POSITION': %d}}",
              gltf_accessor(model, GLTF_UINT32, "SCALAR", indices, COUNT_OF(indices)), positions);
    const cadre_entity root = show_model(f, model);
    assert_int_equal(cadre_model_get_info(cadre_instance_model(f->scene, root))->triangle_count,
                     178802);
    assert_ok(cadre_context_resize(f->context, PIXELS, PIXELS));
    f->view.camera = (cadre_camera){.position = {149.5f, 149.5f, 9}, .ortho_height = SIDE - 1};
    assert_int_equal(count_pixels(render(f), pixel_of(0.5f, 0.5f, 0.5f)), PIXELS * PIXELS);
}

static void a_triangle_is_the_same_with_indices_of_any_width_or_none(void **state) {
    render_fixture *f = *state;
    const int components[] = {0, GLTF_UINT8, GLTF_UINT16, GLTF_UINT32};
    const void *indices[] = {nullptr, (uint8_t[]){0, 1, 2}, (uint16_t[]){0, 1, 2},
                             (uint32_t[]){0, 1, 2}};
    for (size_t i = 0; i < 4; i++) {
        gltf *model = start_painted(UNLIT);
        if (i) gltf_accessor(model, components[i], "SCALAR", indices[i], 3);
        gltf_change(model, "accessors", 0, "{'count': 3}");
        gltf_show(model, "{'material': 0, %s 'attributes': {'POSITION': 0}}",
                  i ? "'indices': 4," : "");
        show_model(f, model);
        assert_between(count_pixels(render(f), PIXEL_WHITE), 63 * 32, 65 * 32);
        if (i) assert_like_reference(f);
        render_keep(f);
    }
}

typedef enum encoding { PLAIN, INTERLEAVED, QUANTISED, MIXED, SPARSE, ENCODING_COUNT } encoding;

// Moves the two corners on the left by 1 along X, or the two at the top by -1 along Y.
static int add_target(gltf *model, int axis, encoding kind) {
    const float offsets[2][12] = {{[0] = 1, [9] = 1}, {[7] = -1, [10] = -1}};
    if (kind == MIXED && axis == 1) {
        return gltf_normalized(model, GLTF_INT16, "VEC3",
                               (int16_t[12]){[7] = -32767, [10] = -32767}, 4);
    }
    if (kind != SPARSE) return gltf_floats(model, "VEC3", offsets[axis], 4);
    const float values[2][6] = {{1, 0, 0, 1, 0, 0}, {0, -1, 0, 0, -1, 0}};
    const int places = gltf_view(model, (uint8_t[]){axis ? 2 : 0, 3}, 2);
    return gltf_add(model, "accessors",
                    "{'componentType': 5126, 'type': 'VEC3', 'count': 4, 'sparse': {'count': 2,"
                    " 'indices': {'bufferView': %d, 'componentType': 5121},"
                    " 'values': {'bufferView': %d}}}",
                    places, gltf_view(model, values[axis], sizeof values[axis]));
}

// Gives accessor 0, the positions, and 3, the normals, other bytes.
static void encode_vertices(gltf *model, encoding kind) {
    if (kind == INTERLEAVED) {
        const float woven[4][8] = {
            {0, 0, 0, 0, 0, 1}, {1, 0, 0, 0, 0, 1}, {1, 1, 0, 0, 0, 1}, {0, 1, 0, 0, 0, 1}};
        const int view = gltf_view(model, woven, sizeof woven);
        gltf_change(model, "bufferViews", view, "{'byteStride': 32}");
        gltf_change(model, "accessors", 0, "{'bufferView': %d}", view);
        gltf_change(model, "accessors", 3, "{'bufferView': %d, 'byteOffset': 12}", view);
    } else if (kind == QUANTISED) {
        const struct {
            uint16_t position[4];
            int8_t normal[4];
        } packed[] = {{{0, 0}, {0, 0, 127}},
                      {{65535, 0}, {0, 0, 127}},
                      {{65535, 65535}, {0, 0, 127}},
                      {{0, 65535}, {0, 0, 127}}};

        const int view = gltf_view(model, packed, sizeof packed);
        gltf_change(model, "bufferViews", view, "{'byteStride': 12}");
        gltf_change(model, "accessors", 0,
                    "{'bufferView': %d, 'componentType': 5123, 'normalized': true}", view);
        gltf_change(
            model, "accessors", 3,
            "{'bufferView': %d, 'byteOffset': 8, 'componentType': 5120, 'normalized': true}", view);
        gltf_add(model, "extensionsRequired", "'KHR_mesh_quantization'");
    }
}

static void a_morphed_quad_is_the_same_in_every_encoding(void **state) {
    render_fixture *f = *state;
    shine_from(f, (cadre_vec3){0, 0, 1});
    for (encoding kind = PLAIN; kind < ENCODING_COUNT; kind++) {
        gltf *model = start_painted(MATTE);
        encode_vertices(model, kind);
        const int first = add_target(model, 0, kind);
        gltf_show(model,
                  "{" SQUARE ", 'material': 0, 'targets': [{'POSITION': %d}, {'POSITION': %d}]}",
                  first, add_target(model, 1, kind));
        gltf_change(model, "meshes", 0, "{'weights': [0.5, 0.5]}");
        show_model(f, model);
        assert_shows(f, ".... .... ..WW ..WW");
        if (kind != PLAIN) assert_like_reference(f);
        render_keep(f);
    }
}

static void mirrors_down_a_hierarchy_keep_the_front_in_front(void **state) {
    static const char *const cases[][3] = {
        {"'scale': [-0.5, 0.5, 1]", "", "W. .."},
        {"'scale': [-0.5, 0.5, 1]", "'scale': [1, -1, 1]", ".. W."},
        {"'scale': [0.5, 0.5, 1]", "'matrix': [1,0,0,0, 0,-1,0,0, 0,0,1,0, 0,0,0,1]", ".. .W"},
        {"'scale': [0.5, 0.5, -1]", "", ".. .."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gltf *model = painted_square(UNLIT);
        gltf_change(model, "nodes", 0, "{%s}", cases[i][1]);
        gltf_add(model, "nodes", "{'children': [0], 'translation': [0.5, 0.5, 0], %s}",
                 cases[i][0]);
        show_model(*state, model);
        assert_shows(*state, cases[i][2]);
    }
}

static void shear_passes_down_to_a_child(void **state) {
    gltf *model = painted_square(UNLIT);
    gltf_change(model, "nodes", 0, "{'scale': [0.25, 1, 1], 'translation': [-0.125, 0, 0]}");
    gltf_add(model, "nodes", "{'children': [0], 'matrix': [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}");
    show_model(*state, model);
    assert_shows(*state, "...W ..W. .W.. W...");
}

static void instances_turn_and_mirror_within_their_node(void **state) {
    gltf *model = painted_square(UNLIT);
    gltf_floats(model, "VEC3", (float[]){0, 0, 0, 4, 0, 0, 2, 4, 0}, 3);
    gltf_floats(model, "VEC4", (float[]){0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1}, 3);
    gltf_floats(model, "VEC3", (float[]){1, 1, 1, 2, 1, 1, -2, -1, 1}, 3);
    gltf_change(model, "nodes", 0,
                "{'scale': [0.25, 0.25, 1], 'extensions': {'EXT_mesh_gpu_instancing':"
                " {'attributes': {'TRANSLATION': 4, 'ROTATION': 5, 'SCALE': 6}}}}");
    show_model(*state, model);
    assert_shows(*state, "WW.. .... ...W W..W");
}

// Each corner hangs equally on eight joints, with weights that add up to 4. Node 0 has the mesh,
// nodes 1 to 8 are the joints, and node 9 is the parent of them all.
static gltf *skinned_square(const char *parent) {
    gltf *model = start_painted(MATTE);
    uint8_t joints[2][16];
    float weights[16];
    for (uint8_t i = 0; i < 16; i++) {
        joints[0][i] = i % 4;
        joints[1][i] = (uint8_t)(4 + i % 4);
        weights[i] = 0.5f;
    }
    gltf_accessor(model, GLTF_UINT8, "VEC4", joints[0], 4);
    gltf_accessor(model, GLTF_UINT8, "VEC4", joints[1], 4);
    gltf_floats(model, "VEC4", weights, 4);
    gltf_show(model, "{'material': 0, 'indices': 1, 'attributes': {'POSITION': 0, 'NORMAL': 3,"
                     " 'JOINTS_0': 4, 'JOINTS_1': 5, 'WEIGHTS_0': 6, 'WEIGHTS_1': 6}}");
    gltf_change(model, "nodes", 0, "{'skin': 0, 'translation': [50, 0, 0]}");
    gltf_add(model, "nodes",
             "{}, {}, {}, {}, {}, {}, {}, {}, {'children': [0,1,2,3,4,5,6,7,8], %s}", parent);
    gltf_add(model, "skins", "{'joints': [1, 2, 3, 4, 5, 6, 7, 8]}");
    return model;
}

static void eight_weights_all_count(void **state) {
    gltf *model = skinned_square("'scale': [0.25, 0.25, 1]");
    gltf_change(model, "nodes", 1, "{'translation': [8, 0, 0]}");
    gltf_change(model, "nodes", 8, "{'translation': [0, 16, 0]}");
    show_model(*state, model);
    shine_from(*state, (cadre_vec3){0, 0, 1});
    assert_shows(*state, ".... .W.. .... ....");
}

static void a_mirrored_character_is_not_inside_out(void **state) {
    show_model(*state, skinned_square("'scale': [-0.5, 0.5, 1], 'translation': [0.5, 0, 0]"));
    shine_from(*state, (cadre_vec3){0, 0, 1});
    assert_shows(*state, ".. W.");
}

static void a_skinned_mesh_on_a_node_without_a_skin_is_rigid(void **state) {
    gltf *model = skinned_square("'scale': [0.5, 0.5, 1]");
    gltf_change(model, "nodes", 0, "{'skin': null, 'translation': [1, 1, 0]}");
    show_model(*state, model);
    shine_from(*state, (cadre_vec3){0, 0, 1});
    assert_shows(*state, ".W ..");
}

// Halfway between keys 2 s apart, a spline is at the mean plus 2 / 8 of out-tangent less
// in-tangent.
static void each_interpolation_puts_the_square_in_its_place(void **state) {
    static const struct {
        const char *name, *cells;
        size_t count;
        float values[18];
    } cases[] = {
        {"STEP", ".... .... .... W...", 2, {[3] = 0.5f}},
        {"LINEAR", ".... .... .... .W..", 2, {[3] = 0.5f}},
        {"CUBICSPLINE",
         ".... .W.. .... ....",
         6,
         {[0] = 9, [7] = 1.5f, [10] = -0.5f, [12] = 0.5f, [15] = 9}},
    };

    render_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gltf *model = painted_square(UNLIT);
        gltf_change(model, "nodes", 0, "{'scale': [0.25, 0.25, 1]}");
        gltf_floats(model, "SCALAR", (float[]){1, 3}, 2);
        gltf_floats(model, "VEC3", cases[i].values, cases[i].count);
        gltf_add(model, "animations",
                 "{'samplers': [{'input': 4, 'output': 5, 'interpolation': '%s'}],"
                 " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}",
                 cases[i].name);
        assert_ok(cadre_instance_pose(f->scene, show_model(f, model), cadre_by_index(0), 2));
        assert_shows(f, cases[i].cells);
    }
}

static void only_the_default_scene_shows_even_if_it_is_empty(void **state) {
    for (int scene = 1; scene < 3; scene++) {
        gltf *model = painted_square(UNLIT);
        gltf_add(model, "nodes", "{'mesh': 0, 'scale': [0.5, 0.5, 1]}");
        gltf_set(model, "{'scene': %d, 'scenes': [{'nodes': [0]}, {'nodes': [1]}, {}]}", scene);
        show_model(*state, model);
        assert_shows(*state, scene == 1 ? ".. W." : ".. ..");
    }
}

// Each stands 2 above the square's corner, is turned a quarter to the left, and sees 4 across.
static void the_cameras_of_a_file_see_what_they_should(void **state) {
    static const char *const cases[][2] = {
        {"'type': 'perspective', 'perspective': {'yfov': 1.5707963, 'znear': 1}",
         ".... .... ..W. ...."},
        {"'type': 'orthographic', 'orthographic': {'xmag': 2, 'ymag': 2, 'znear': 0, 'zfar': 3}",
         ".... .... ..W. ...."},
        {"'type': 'perspective', 'perspective': {'yfov': 1.5707963, 'znear': 2.1}",
         ".... .... .... ...."},
        {"'type': 'perspective', 'perspective': {'yfov': 1.5707963, 'znear': 1, 'zfar': 1.9}",
         ".... .... .... ...."},
    };
    render_fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gltf *model = painted_square(UNLIT);
        gltf_add(model, "cameras", "{%s}", cases[i][0]);
        gltf_add(model, "nodes",
                 "{'camera': 0, 'translation': [0, 0, 2], 'rotation': [0, 0, 1, 1], 'scale': [3, "
                 "3, 3]}");
        assert_ok(cadre_instance_camera(f->scene, show_model(f, model), cadre_by_index(0),
                                        &f->view.camera));
        assert_shows(f, cases[i][1]);
    }
}

static void the_end_of_a_chain_of_100000_nodes_is_drawn(void **state) {
    gltf *model = painted_square(UNLIT);
    for (int i = 0; i < 100000; i++) {
        gltf_add(model, "nodes", "{'children': [%d], 'translation': [%s, 0, 0]}", i,
                 i % 50000 ? "0" : "0.25");
    }
    show_model(*state, model);
    assert_shows(*state, "..WW ..WW ..WW ..WW");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        picture_test(each_mode_lights_its_pixels),
        picture_test(a_grid_with_32_bit_indices_has_no_hole_and_no_sliver),
        picture_test(a_triangle_is_the_same_with_indices_of_any_width_or_none),
        picture_test(a_morphed_quad_is_the_same_in_every_encoding),
        picture_test(mirrors_down_a_hierarchy_keep_the_front_in_front),
        picture_test(shear_passes_down_to_a_child),
        picture_test(instances_turn_and_mirror_within_their_node),
        picture_test(eight_weights_all_count),
        picture_test(a_mirrored_character_is_not_inside_out),
        picture_test(a_skinned_mesh_on_a_node_without_a_skin_is_rigid),
        picture_test(each_interpolation_puts_the_square_in_its_place),
        picture_test(only_the_default_scene_shows_even_if_it_is_empty),
        picture_test(the_cameras_of_a_file_see_what_they_should),
        picture_test(the_end_of_a_chain_of_100000_nodes_is_drawn),
    };
    return run_render_tests(tests, argc, argv);
}
