// Every way to store numbers.
#include "gltf/parse_fixture.h"

static const cadre_mesh_desc *as_points(gltf *model, int accessor) {
    gltf_show(model, "{'mode': 0, 'attributes': {'POSITION': %d}}", accessor);
    return parse_geometry(model);
}

static const cadre_vec3 *point_of(int component, bool normalized, const void *values) {
    gltf *model = gltf_create();
    const int accessor =
        (normalized ? gltf_normalized : gltf_accessor)(model, component, "VEC3", values, 1);
    return as_points(model, accessor)->positions;
}

static void plain_integers_keep_their_values([[maybe_unused]] void **state) {
    assert_floats(point_of(GLTF_INT8, false, (int8_t[]){-128, 1, 127}), -128, 1, 127);
    assert_floats(point_of(GLTF_UINT8, false, (uint8_t[]){0, 128, 255}), 0, 128, 255);
    assert_floats(point_of(GLTF_INT16, false, (int16_t[]){-32768, 1, 32767}), -32768, 1, 32767);
    assert_floats(point_of(GLTF_UINT16, false, (uint16_t[]){0, 256, 65535}), 0, 256, 65535);
    assert_floats(point_of(GLTF_UINT32, false, (uint32_t[]){0, 65536, 1u << 31}), 0, 65536,
                  0x1p31f);
}

static void
normalised_integers_are_fractions_that_stop_at_minus_one([[maybe_unused]] void **state) {
    assert_floats(point_of(GLTF_INT8, true, (int8_t[]){-128, -127, 64}), -1, -1, 64 / 127.0f);
    assert_floats(point_of(GLTF_UINT8, true, (uint8_t[]){0, 51, 255}), 0, 0.2f, 1);
    assert_floats(point_of(GLTF_INT16, true, (int16_t[]){-32768, 0, 32767}), -1, 0, 1);
    assert_floats(point_of(GLTF_UINT16, true, (uint16_t[]){0, 13107, 65535}), 0, 0.2f, 1);
}

static void
interleaved_attributes_add_both_offsets_and_need_no_last_stride([[maybe_unused]] void **state) {
    gltf *model = gltf_create();
    gltf_view(model, (float[]){9, 9, 1, 2, 3, 0.25f, 0.5f, 9, 4, 5, 6, 0.75f, 1}, 52);
    gltf_change(model, "bufferViews", 0, "{'byteOffset': 4, 'byteLength': 48, 'byteStride': 24}");
    gltf_add(
        model, "accessors",
        "{'bufferView': 0, 'byteOffset': 4, 'componentType': 5126, 'type': 'VEC3', 'count': 2},"
        "{'bufferView': 0, 'byteOffset': 16, 'componentType': 5126, 'type': 'VEC2', 'count': 2}");
    gltf_show(model, "{'mode': 1, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}");
    const cadre_mesh_desc *mesh = parse_geometry(model);
    assert_floats(mesh->positions, 1, 2, 3, 4, 5, 6);
    assert_floats(mesh->uvs, 0.25f, 0.5f, 0.75f, 1);
}

static void floats_need_not_be_aligned([[maybe_unused]] void **state) {
    uint8_t bytes[13] = {};
    memcpy(bytes + 1, (float[]){1, 2, 3}, 12);
    gltf *model = gltf_create();
    gltf_view(model, bytes, sizeof bytes);
    gltf_add(
        model, "accessors",
        "{'bufferView': 0, 'byteOffset': 1, 'componentType': 5126, 'type': 'VEC3', 'count': 1}");
    assert_floats(as_points(model, 0)->positions, 1, 2, 3);
}

// Changes two elements of an accessor.
static void make_sparse(gltf *model, int accessor, int component, const void *places,
                        const void *values, size_t values_size) {
    const int places_view = gltf_view(model, places, 8);
    gltf_change(model, "accessors", accessor,
                "{'sparse': {'count': 2, 'indices': {'bufferView': %d, 'componentType': %d},"
                " 'values': {'bufferView': %d}}}",
                places_view, component, gltf_view(model, values, values_size));
}

static void sparse_values_replace_elements_by_indices_of_each_width([[maybe_unused]] void **state) {
    const int components[] = {GLTF_UINT8, GLTF_UINT16, GLTF_UINT32};
    const void *places[] = {(uint8_t[8]){1, 3}, (uint16_t[4]){1, 3}, (uint32_t[2]){1, 3}};
    for (size_t i = 0; i < 3; i++) {
        gltf *model = start_square();
        make_sparse(model, 0, components[i], places[i], (float[]){4, 5, 6, 7, 8, 9}, 24);
        assert_floats(as_points(model, 0)->positions, 0, 0, 0, 4, 5, 6, 1, 1, 0, 7, 8, 9);
    }
}

static void a_sparse_accessor_without_a_view_starts_from_zeros([[maybe_unused]] void **state) {
    gltf *model = model_of(
        "{'accessors': [{'componentType': 5120, 'normalized': true, 'type': 'VEC3', 'count': 3}]}");
    make_sparse(model, 0, GLTF_UINT32, (uint32_t[]){0, 2}, (int8_t[]){127, 0, 0, 0, -127, 0}, 6);
    assert_floats(as_points(model, 0)->positions, 1, 0, 0, 0, 0, 0, 0, -1, 0);
}

static void sparse_changes_do_not_reach_other_users_of_the_view([[maybe_unused]] void **state) {
    gltf *model = start_square();
    const int twin = gltf_add(
        model, "accessors", "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4}");
    make_sparse(model, 0, GLTF_UINT32, (uint32_t[]){0, 1}, (float[6]){7, 7, 7}, 24);
    gltf_show(model, "{'mode': 0, 'attributes': {'POSITION': 0, 'NORMAL': %d}}", twin);
    const cadre_mesh_desc *mesh = parse_geometry(model);
    assert_floats(mesh->positions, 7, 7, 7, 0, 0, 0);
    assert_floats(mesh->normals, 0, 0, 0, 1, 0, 0);
}

static void indices_may_be_sparse([[maybe_unused]] void **state) {
    gltf *model = square_with(SQUARE);
    make_sparse(model, 1, GLTF_UINT32, (uint32_t[]){0, 5}, (uint32_t[]){3, 0}, 8);
    const cadre_mesh_desc *mesh = parse_geometry(model);
    assert_indices(mesh, 3, 1, 2, 0, 2, 0);
}

static void a_sparse_index_past_the_end_is_refused([[maybe_unused]] void **state) {
    gltf *model = square_with(SQUARE);
    make_sparse(model, 0, GLTF_UINT32, (uint32_t[]){1, 4}, (float[6]){}, 24);
    assert_malformed(model, "accessors[0].sparse.indices: index 1 is 4, and there are 4 elements");
}

static const cadre_color *color_of(int component, bool normalized, const char *type,
                                   const void *values) {
    gltf *model = gltf_create();
    gltf_floats(model, "VEC3", (float[3]){}, 1);
    (normalized ? gltf_normalized : gltf_accessor)(model, component, type, values, 1);
    gltf_show(model, "{'mode': 0, 'attributes': {'POSITION': 0, 'COLOR_0': 1}}");
    return parse_geometry(model)->colors;
}

static void colours_of_every_type_become_rgba_fractions([[maybe_unused]] void **state) {
    assert_floats(color_of(GLTF_FLOAT, false, "VEC3", (float[]){0.5f, 0, 1}), 0.5f, 0, 1, 1);
    assert_floats(color_of(GLTF_FLOAT, false, "VEC4", (float[]){1, 1, 0, 0.5f}), 1, 1, 0, 0.5f);
    for (int marked = 0; marked < 2; marked++) {
        assert_floats(color_of(GLTF_UINT8, marked, "VEC3", (uint8_t[]){51, 0, 255}), 0.2f, 0, 1, 1);
        assert_floats(color_of(GLTF_UINT16, marked, "VEC4", (uint16_t[]){65535, 0, 0, 13107}), 1, 0,
                      0, 0.2f);
    }
}

static void nan_is_refused_in_a_position_and_mended_in_a_normal([[maybe_unused]] void **state) {
    const float broken[12] = {NAN, 1, INFINITY};
    gltf *model = square_with("'indices': 1, 'attributes': {'POSITION': 4}");
    gltf_floats(model, "VEC3", broken, 4);
    assert_malformed(model, "POSITION: holds NaN or infinity");
    model = square_with("'indices': 1, 'attributes': {'POSITION': 0, 'NORMAL': 4}");
    gltf_floats(model, "VEC3", broken, 4);
    assert_floats(parse_with_warning(model, "NORMAL: NaN")->geometries[0].desc.normals, 0, 1, 0);
}

static void a_bad_field_is_named([[maybe_unused]] void **state) {
    static const struct {
        const char *list, *change, *message;
        int index;
    } cases[] = {
        {"accessors", "{'componentType': 5127}", "accessors[0]: 5127 is no componentType", 0},
        {"accessors", "{'type': 'VEC5'}", "accessors[0].type: is \"VEC5\"", 0},
        {"accessors", "{'type': 'VEC2'}", "POSITION: has elements of 2 components, and needs 3", 0},
        {"accessors", "{'count': null}", "accessors[0].count: is missing", 0},
        {"accessors", "{'count': -1}", "accessors[0].count: is -1, not a whole number", 0},
        {"accessors", "{'count': 2.5}", "accessors[0].count: is 2.5, not a whole number", 0},
        {"accessors", "{'count': '4'}", "accessors[0].count: must be a number", 0},
        {"accessors", "{'count': 3}", "holds the index 3, and there are 3 vertices", 0},
        {"accessors", "{'count': 3}", "NORMAL: has 3 elements, and the primitive uses 4", 3},
        {"accessors", "{'componentType': 5126}", "indices must be SCALAR integers", 1},
        {"bufferViews", "{'byteStride': 8}", "has elements of 12 bytes", 0},
        {"bufferViews", "{'byteStride': 4294967292}", "run past the end of bufferViews[0]", 0},
    };

    for (size_t i = 0; i < CADRE_COUNT_OF(cases); i++) {
        gltf *model = square_with(SQUARE);
        gltf_change(model, cases[i].list, cases[i].index, "%s", cases[i].change);
        assert_malformed(model, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_integers_keep_their_values),
        cmocka_unit_test(normalised_integers_are_fractions_that_stop_at_minus_one),
        cmocka_unit_test(interleaved_attributes_add_both_offsets_and_need_no_last_stride),
        cmocka_unit_test(floats_need_not_be_aligned),
        cmocka_unit_test(sparse_values_replace_elements_by_indices_of_each_width),
        cmocka_unit_test(a_sparse_accessor_without_a_view_starts_from_zeros),
        cmocka_unit_test(sparse_changes_do_not_reach_other_users_of_the_view),
        cmocka_unit_test(indices_may_be_sparse),
        cmocka_unit_test(a_sparse_index_past_the_end_is_refused),
        cmocka_unit_test(colours_of_every_type_become_rgba_fractions),
        cmocka_unit_test(nan_is_refused_in_a_position_and_mended_in_a_normal),
        cmocka_unit_test(a_bad_field_is_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
