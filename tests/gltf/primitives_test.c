// Modes, indices, skins, morph targets and compressed geometry.
#include "gltf/parse_fixture.h"

// Five vertices, with each one's number as its x.
static gltf *five_vertices(int mode, const uint8_t *indices, size_t count) {
    gltf *model = gltf_create();
    gltf_floats(model, "VEC3", (float[15]){[3] = 1, [6] = 2, [9] = 3, [12] = 4}, 5);
    if (indices) gltf_accessor(model, GLTF_UINT8, "SCALAR", indices, count);
    gltf_show(model, "{'mode': %d, %s 'attributes': {'POSITION': 0}}", mode,
              indices ? "'indices': 1," : "");
    return model;
}

// `corners` has a digit for the vertex at each corner that is drawn.
static void assert_draws(const cadre_mesh_desc *mesh, cadre_topology topology,
                         const char *corners) {
    char drawn[32] = "";
    for (uint32_t i = 0; i < (mesh->indices ? mesh->index_count : mesh->vertex_count); i++) {
        drawn[i] = (char)('0' + (int)mesh->positions[mesh->indices ? mesh->indices[i] : i].x);
    }
    assert_int_equal(mesh->topology, topology);
    assert_string_equal(drawn, corners);
}

static void
each_mode_becomes_a_list_in_the_order_of_the_specification([[maybe_unused]] void **state) {
    static const struct {
        cadre_topology topology;
        const char *plain, *reversed;
    } modes[] = {
        {CADRE_TOPOLOGY_POINTS, "01234", "43210"},
        {CADRE_TOPOLOGY_LINES, "0123", "4321"},
        {CADRE_TOPOLOGY_LINES, "0112233440", "4332211004"},
        {CADRE_TOPOLOGY_LINES, "01122334", "43322110"},
        {CADRE_TOPOLOGY_TRIANGLES, "012", "432"},
        {CADRE_TOPOLOGY_TRIANGLES, "012132234", "432312210"},
        {CADRE_TOPOLOGY_TRIANGLES, "120230340", "324214104"},
    };

    for (int mode = 0; mode < 7; mode++) {
        assert_draws(parse_geometry(five_vertices(mode, nullptr, 0)), modes[mode].topology,
                     modes[mode].plain);
        assert_draws(parse_geometry(five_vertices(mode, (uint8_t[]){4, 3, 2, 1, 0}, 5)),
                     modes[mode].topology, modes[mode].reversed);
    }
    assert_malformed(five_vertices(7, nullptr, 0), "primitives[0]: 7 is no mode");
}

static void a_primitive_with_nothing_to_draw_is_left_out([[maybe_unused]] void **state) {
    const cadre_gltf_document *document =
        parse_with_warning(five_vertices(5, (uint8_t[]){0, 1}, 2), "has nothing to draw");
    assert_int_equal(document->meshes[0].primitive_count, 0);
    document = parse_with_warning(square_with("'attributes': {'NORMAL': 3}}, {" SQUARE),
                                  "primitives[0]: has nothing to draw");
    assert_int_equal(document->meshes[0].primitive_count, 1);
}

static void only_the_vertices_in_use_are_kept_and_bounded([[maybe_unused]] void **state) {
    const cadre_gltf_document *document = parse_clean(five_vertices(4, (uint8_t[]){3, 1, 3}, 3));
    assert_int_equal(document->geometries[0].desc.vertex_count, 2);
    assert_draws(&document->geometries[0].desc, CADRE_TOPOLOGY_TRIANGLES, "313");
    assert_floats(&document->geometries[0].bounds, 1, 0, 0, 3, 0, 0);
    assert_malformed(five_vertices(4, (uint8_t[]){0, 1, 5}, 3), "holds the index 5");
}

static void bounds_come_from_the_vertices_and_not_from_min_and_max([[maybe_unused]] void **state) {
    gltf *model = square_with(SQUARE);
    gltf_change(model, "accessors", 0, "{'min': [5, 5, 5], 'max': [6, 6]}");
    assert_floats(&parse_clean(model)->geometries[0].bounds, 0, 0, 0, 1, 1, 0);
}

static void primitives_of_the_same_accessors_share_a_geometry([[maybe_unused]] void **state) {
    const cadre_gltf_document *document =
        parse_clean(square_with(SQUARE "}, {" SQUARE ", 'mode': 1}, {" SQUARE));
    const cadre_gltf_primitive *primitives = document->meshes[0].primitives;
    assert_int_equal(document->geometry_count, 2);
    assert_int_equal(primitives[0].geometry, primitives[2].geometry);
}

static void tangents_count_only_beside_normals([[maybe_unused]] void **state) {
    for (int has_normals = 0; has_normals < 2; has_normals++) {
        gltf *model = start_square();
        gltf_show(model, "{'indices': 1, 'attributes': {'POSITION': 0, %s 'TANGENT': %d}}",
                  has_normals ? "'NORMAL': 3," : "",
                  gltf_floats(model, "VEC4", (float[16]){1, 0, 0, -1}, 4));
        const cadre_mesh_desc *mesh = parse_geometry(model);
        assert_int_equal(mesh->tangents != nullptr, has_normals);
        if (has_normals) assert_floats(mesh->tangents, 1, 0, 0, -1);
    }
}

// One point on joints 1 and 2 of a skin with `joints`. Joint 200 has no weight.
static gltf *skinned_point(const char *joints) {
    gltf *model = gltf_create();
    gltf_floats(model, "VEC3", (float[3]){}, 1);
    gltf_accessor(model, GLTF_UINT8, "VEC4", (uint8_t[]){1, 200, 0, 0}, 1);
    gltf_normalized(model, GLTF_UINT8, "VEC4", (uint8_t[]){51, 0, 0, 0}, 1);
    gltf_accessor(model, GLTF_UINT16, "VEC4", (uint16_t[]){0, 0, 0, 2}, 1);
    gltf_floats(model, "VEC4", (float[]){0, 0, 0, 0.8f}, 1);
    gltf_show(model, "{'mode': 0, 'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2,"
                     " 'JOINTS_1': 3, 'WEIGHTS_1': 4}}");
    gltf_change(model, "nodes", 0, "{'skin': 0}");
    gltf_add(model, "nodes", "{}, {}, {}");
    gltf_add(model, "skins", "{'joints': %s}", joints);
    return model;
}

static void sets_of_joints_are_joined_and_must_fit_the_skin([[maybe_unused]] void **state) {
    const cadre_gltf_document *document = parse_clean(skinned_point("[3, 2, 1]"));
    const cadre_mesh_desc *mesh = &document->geometries[0].desc;
    assert_int_equal(mesh->joints_per_vertex, 8);
    assert_memory_equal(mesh->joints, ((uint16_t[]){1, 0, 0, 0, 0, 0, 0, 2}), 16);
    assert_floats(mesh->weights, 0.2f, 0, 0, 0, 0, 0, 0, 0.8f);
    assert_memory_equal(document->skins[0].joints, ((uint32_t[]){3, 2, 1}), 12);
    assert_null(document->skins[0].inverse_binds);

    assert_malformed(skinned_point("[1, 2]"), "meshes[0] uses joint 2, and skins[0] has 2 joints");
    assert_malformed(skinned_point("[]"), "skins[0]: has no joints");
    gltf *model = skinned_point("[1, 2, 3]");
    gltf_change(model, "skins", 0, "{'inverseBindMatrices': %d}",
                gltf_floats(model, "MAT4", (float[32]){}, 2));
    assert_malformed(model, "has 2 matrices for 3 joints");
}

static void
morph_weights_come_from_the_node_then_the_mesh_then_zero([[maybe_unused]] void **state) {
    gltf *model = square_with(SQUARE ", 'targets': [{'POSITION': 3}, {'NORMAL': 0}]");
    gltf_change(model, "meshes", 0, "{'weights': [0.25]}");
    gltf_add(model, "nodes", "{'mesh': 0, 'weights': [-1, 2]}");
    const cadre_gltf_document *document = parse_clean(model);
    assert_floats(document->nodes[0].weights, 0.25f, 0);
    assert_floats(document->nodes[1].weights, -1, 2);
    const cadre_morph_target *targets = document->geometries[0].desc.morph_targets;
    assert_floats(targets[0].positions, 0, 0, 1);
    assert_floats(targets[1].normals, 0, 0, 0, 1, 0, 0);
    assert_true(!targets[0].normals && !targets[1].positions);
    parse_with_warning(square_with(SQUARE ", 'targets': [{'TEXCOORD_0': 2}]"), "are not morphed");
}

static void draco_gives_the_square_back([[maybe_unused]] void **state) {
    const cadre_mesh_desc *mesh = parse_geometry(make_draco_square());
    assert_true(mesh->vertex_count == 4 && mesh->index_count == 6);
    for (size_t i = 0; i < 4; i++) {
        assert_floats(&mesh->positions[i], mesh->uvs[i].x, mesh->uvs[i].y, 0);
        assert_near(mesh->normals[i].z, 1, 0.01);
    }
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + 6; corners += 3) {
        const cadre_vec3 first = mesh->positions[corners[0]];
        const cadre_vec3 twice_the_area =
            cadre_vec3_cross(cadre_vec3_sub(mesh->positions[corners[1]], first),
                             cadre_vec3_sub(mesh->positions[corners[2]], first));
        assert_floats(&twice_the_area, 0, 0, 1);
    }
}

static void
draco_decodes_sequential_meshes_and_both_kinds_of_point_cloud([[maybe_unused]] void **state) {
    // Each holds (0, 0, 0), (1, 0, 0) and (2, 0, 0), the first two as plain floats.
#define FLOATS                                                                                     \
    "\1\1\0\11\3\0\0\0"                                                                            \
    "\0\0\0\0\0\0\0\0\0\0\0\0"                                                                     \
    "\0\0\200\77\0\0\0\0\0\0\0\0"                                                                  \
    "\0\0\0\100\0\0\0\0\0\0\0\0"
    static const char mesh[] = "DRACO\2\2\1\0\0\0"
                               "\1\3\1"
                               "\2\0\1" FLOATS;
    static const char cloud[] = "DRACO\2\3\0\0\0\0"
                                "\3\0\0\0" FLOATS;
    static const uint8_t tree[] = {
        68, 82, 65, 67, 79, 2, 3,   0,   1,  0, 0,  3, 0, 0, 0, 1, 1, 0, 9, 3, 0, 0, 6, 4,  0,
        0,  0,  3,  0,  0,  0, 255, 1,   17, 1, 1,  0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0,  1,
        1,  0,  1,  1,  0,  1, 1,   0,   1,  1, 0,  1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1,  1,
        0,  1,  1,  0,  1,  1, 0,   1,   1,  0, 1,  1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1,  0,
        1,  1,  0,  1,  1,  0, 1,   1,   0,  1, 1,  0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0,  1,
        1,  0,  1,  1,  0,  8, 0,   0,   0,  0, 28, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0,  0,
        4,  0,  0,  0,  0,  0, 0,   128, 0,  0, 0,  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 4};
    assert_draws(parse_geometry(make_draco(4, mesh, sizeof mesh)), CADRE_TOPOLOGY_TRIANGLES, "201");
    assert_draws(parse_geometry(make_draco(0, cloud, sizeof cloud)), CADRE_TOPOLOGY_POINTS, "012");
    const cadre_gltf_geometry *points = parse_clean(make_draco(0, tree, sizeof tree))->geometries;
    assert_int_equal(points->desc.vertex_count, 3);
    assert_floats(&points->bounds, 0, 0, 0, 2, 0, 0);
}

static void compressed_data_that_is_cut_short_anywhere_is_refused([[maybe_unused]] void **state) {
    for (int length = 0; length < 160; length++) {
        gltf *model = make_draco_square();
        gltf_change(model, "bufferViews", 0, "{'byteLength': %d}", length);
        assert_malformed(model, "the Draco data is damaged");
    }
    for (int length = 0; length < 32; length++) {
        gltf *model = make_sample(SAMPLE_MESHOPT);
        gltf_change(model, "bufferViews", 0,
                    "{'extensions': {'EXT_meshopt_compression': {'byteLength': %d}}}", length);
        assert_malformed(model, "the compressed data is damaged");
    }
}

static void meshopt_decodes_each_mode_and_never_reads_the_fallback([[maybe_unused]] void **state) {
    gltf *model = make_sample(SAMPLE_MESHOPT);
    gltf_change(model, "bufferViews", 0, "{'buffer': %d}",
                gltf_add(model, "buffers", "{'byteLength': 4000000000, 'uri': 'absent.bin'}"));
    const cadre_gltf_geometry *geometries = parse_clean(model)->geometries;
    assert_floats(geometries[0].desc.positions, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    assert_indices(&geometries[0].desc, 0, 1, 2, 0, 2, 3);
    assert_indices(&geometries[1].desc, 0, 1, 2, 0, 2, 3);
}

// Gives one filtered item back as a colour.
static const cadre_color *unfiltered(const char *filter, int component, const void *item) {
    gltf *model = gltf_create();
    add_meshopt_view(model, "ATTRIBUTES", filter, item, 1, component == GLTF_FLOAT ? 16 : 8);
    gltf_add(model, "accessors",
             "{'bufferView': 0, 'componentType': %d, 'normalized': %s, 'type': 'VEC4', 'count': 1},"
             "{'componentType': 5126, 'type': 'VEC3', 'count': 1}",
             component, component == GLTF_FLOAT ? "false" : "true");
    gltf_show(model, "{'mode': 0, 'attributes': {'POSITION': 1, 'COLOR_0': 0}}");
    return parse_geometry(model)->colors;
}

static void meshopt_undoes_each_filter([[maybe_unused]] void **state) {
    // The third number stands for 1, and the fourth passes through.
    assert_floats(unfiltered("OCTAHEDRAL", GLTF_INT16, (int16_t[]){0, -127, 127, 32767}), 0, -1, 0,
                  1);
    // The low two bits of the last number tell which component is left out.
    assert_floats(unfiltered("QUATERNION", GLTF_INT16, (int16_t[]){0, 0, 0, 32764 | 1}), 0, 1, 0,
                  0);
    // A signed exponent above a signed mantissa of 24 bits.
    assert_floats(
        unfiltered("EXPONENTIAL", GLTF_FLOAT, (uint32_t[]){0x02000003, 0xff000001, 0x00ffffff, 0}),
        12, 0.5f, -1, 0);
}

static void
meshopt_settings_that_its_decoder_asserts_against_are_refused([[maybe_unused]] void **state) {
    static const char *const changes[] = {"'byteStride': 0",
                                          "'byteStride': 6",
                                          "'byteStride': 260",
                                          "'filter': 'QUATERNION'",
                                          "'filter': 'OCTAHEDRAL'",
                                          "'mode': 'INDICES'",
                                          "'mode': 'TRIANGLES', 'byteStride': 4"};
    for (size_t i = 0; i < CADRE_COUNT_OF(changes); i++) {
        gltf *model = make_sample(SAMPLE_MESHOPT);
        gltf_change(model, "bufferViews", 0, "{'extensions': {'EXT_meshopt_compression': {%s}}}",
                    changes[i]);
        assert_malformed(model, "do not suit mode");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_becomes_a_list_in_the_order_of_the_specification),
        cmocka_unit_test(a_primitive_with_nothing_to_draw_is_left_out),
        cmocka_unit_test(only_the_vertices_in_use_are_kept_and_bounded),
        cmocka_unit_test(bounds_come_from_the_vertices_and_not_from_min_and_max),
        cmocka_unit_test(primitives_of_the_same_accessors_share_a_geometry),
        cmocka_unit_test(tangents_count_only_beside_normals),
        cmocka_unit_test(sets_of_joints_are_joined_and_must_fit_the_skin),
        cmocka_unit_test(morph_weights_come_from_the_node_then_the_mesh_then_zero),
        cmocka_unit_test(draco_gives_the_square_back),
        cmocka_unit_test(draco_decodes_sequential_meshes_and_both_kinds_of_point_cloud),
        cmocka_unit_test(compressed_data_that_is_cut_short_anywhere_is_refused),
        cmocka_unit_test(meshopt_decodes_each_mode_and_never_reads_the_fallback),
        cmocka_unit_test(meshopt_undoes_each_filter),
        cmocka_unit_test(meshopt_settings_that_its_decoder_asserts_against_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
