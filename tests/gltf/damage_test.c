// Files that are cut short, point past their ends, or are not glTF 2.0.
#include "gltf/document_check.h"
#include "gltf/parse_fixture.h"

#include <jansson.h>

// From a block of exactly `size`, so that a sanitizer sees a read past it.
static bool is_accepted(const void *bytes, size_t size) {
    void *exact = cadre_alloc_copy(bytes, size, 1);
    cadre_gltf_document *document = cadre_gltf_parse(exact, size, nullptr);
    const bool accepted = document != nullptr;
    if (accepted) check_document(document);
    if (!accepted) check_message(cadre_last_error());
    cadre_gltf_release(document);
    free(exact);
    return accepted;
}

static void assert_every_start_is_refused(gltf_bytes file, bool mend_glb_length) {
    assert_true(is_accepted(file.data, file.size));
    for (uint32_t size = 0; size < file.size; size++) {
        if (mend_glb_length) memcpy(file.data + 8, &size, sizeof size);
        assert_that(!is_accepted(file.data, size), "%u bytes of %zu were read", size, file.size);
        assert_int_equal(cadre_last_status(), CADRE_ERROR_MALFORMED);
    }
}

static void a_file_cut_at_any_length_is_refused([[maybe_unused]] void **state) {
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        gltf *model = make_sample(i);
        assert_every_start_is_refused(gltf_as_glb(model), false);
        assert_error_mentions("truncated");
        assert_every_start_is_refused(gltf_as_glb(model), true);
        assert_every_start_is_refused(gltf_as_json(model, nullptr), false);
        assert_error_mentions("truncated");
        gltf_release(model);
    }
}

static bool is_listed(const char *word, const char *words) {
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word)) {
        if (at[-1] == ' ' && at[strlen(word)] == ' ') return true;
    }
    return false;
}

// Whether a number under this key is an index, an offset or a count.
static bool locates(const char *key) {
    return is_listed(key,
                     " buffer bufferView byteOffset byteLength byteStride count indices POSITION"
                     " NORMAL TANGENT TEXCOORD_0 COLOR_0 JOINTS_0 WEIGHTS_0 JOINTS_1 WEIGHTS_1"
                     " TRANSLATION ROTATION SCALE material variants index source sampler mesh"
                     " skin camera light children nodes scene joints inverseBindMatrices input"
                     " output node ");
}

// Puts each wrong value in turn in the place of every such number under `value`, and counts them.
// NOLINTNEXTLINE(misc-no-recursion): the samples are shallow.
static int spoil_each_number(const json_t *top, json_t *value, const char *key) {
    static const json_int_t wrong[] = {-1,         100000000,  0x7fffffff,
                                       0xfffffffc, 0xffffffff, 0x100000000};
    int spoiled = 0;
    const char *member = nullptr;
    size_t index = 0;
    json_t *child = nullptr;
    json_object_foreach(value, member, child) spoiled += spoil_each_number(top, child, member);
    json_array_foreach(value, index, child) spoiled += spoil_each_number(top, child, key);
    if (!json_is_integer(value) || !locates(key)) return spoiled;
    const json_int_t right = json_integer_value(value);
    for (size_t i = 0; i < CADRE_COUNT_OF(wrong); i++) {
        json_integer_set(value, wrong[i]);
        char *text = json_dumps(top, JSON_COMPACT);
        assert_that(!is_accepted(text, strlen(text)), "%s may be %lld in %s", key, wrong[i], text);
        free(text);
    }
    json_integer_set(value, right);
    return 1;
}

// Drops what a decompressor makes needless: the counts of accessors, and the ranges of fallbacks.
static void drop_unread(int sample, const json_t *top) {
    size_t index = 0;
    json_t *item = nullptr;
    json_array_foreach(json_object_get(top, "accessors"), index, item) {
        if (sample == SAMPLE_DRACO) json_object_del(item, "count");
    }
    json_array_foreach(json_object_get(top, "bufferViews"), index, item) {
        if (sample != SAMPLE_MESHOPT) continue;
        json_object_del(item, "buffer");
        json_object_del(item, "byteOffset");
        json_object_del(item, "byteLength");
    }
}

static void every_index_offset_and_count_is_checked([[maybe_unused]] void **state) {
    int spoiled = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        gltf *model = make_sample(i);
        const gltf_bytes file = gltf_as_json(model, nullptr);
        json_t *top = json_loadb((const char *)file.data, file.size, 0, nullptr);
        drop_unread(i, top);
        spoiled += spoil_each_number(top, top, "");
        json_decref(top);
        gltf_release(model);
    }
    assert_true(spoiled > 200);
}

static void one_past_the_end_is_too_far([[maybe_unused]] void **state) {
    static const struct {
        const char *list, *change, *message;
        int index;
    } cases[] = {
        {"accessors", "{'count': 5}", "5 elements from byte 0 run past the end", 0},
        {"accessors", "{'byteOffset': 1}", "4 elements from byte 1 run past the end", 0},
        {"accessors", "{'bufferView': 4}", "bufferView: is 4, but \"bufferViews\" has 4", 0},
        {"bufferViews", "{'byteLength': 47}", "bufferViews[0], which has 47 bytes", 0},
        {"bufferViews", "{'byteLength': 49}", "ends at byte 153, and buffers[0] has 152", 3},
        {"buffers", "{'byteLength': 153}", "is truncated: it has 152 bytes of 153", 0},
        {"nodes", "{'mesh': 1}", "nodes[0].mesh: is 1, but \"meshes\" has 1", 0},
    };

    for (size_t i = 0; i < CADRE_COUNT_OF(cases); i++) {
        gltf *model = square_with(SQUARE);
        gltf_change(model, cases[i].list, cases[i].index, "%s", cases[i].change);
        assert_malformed(model, cases[i].message);
    }
}

static void what_is_not_gltf_2_is_told_apart([[maybe_unused]] void **state) {
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"<!DOCTYPE html>", "this is not glTF"},
        {"[1, 2]", "this is not glTF"},
        {"{\"name\": \"package\"}", "it has no asset.version"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"{\"asset\": {\"version\": \"1.0\"}}", "this is glTF 1.0"},
        {"{\"meshes\": {}}", "this is glTF 1.0"},
        {"{\"asset\": {\"version\": \"3.0\"}}", "this is glTF 3.0"},
        {"{\"asset\": {\"version\": \"2.7\", \"minVersion\": \"2.7\"}}", "minVersion is 2.7"},
        {"{\"asset\": {\"version\": \"2.0\"},\n \"nodes\": [,]}", "malformed at line 2, column 12"},
        {"{\"asset\": {\"generator\": \"caf\xe9 \"}}", "not UTF-8"},
    };
    for (size_t i = 0; i < CADRE_COUNT_OF(cases); i++) {
        assert_false(is_accepted(cases[i][0], strlen(cases[i][0])));
        assert_error_mentions(cases[i][1]);
    }
    assert_false(is_accepted((uint32_t[5]){0x46546c67, 1, 20}, 20));
    assert_error_mentions("binary glTF 1.0");
}

static void an_unknown_extension_is_a_warning_unless_it_is_required([[maybe_unused]] void **state) {
    parse_with_warning(model_of("{'extensionsUsed': ['KHR_materials_ior', 'ACME_fur']}"),
                       "ACME_fur is not supported");
    assert_refused(model_of("{'extensionsRequired': ['KHR_materials_ior', 'ACME_fur']}"),
                   CADRE_ERROR_UNSUPPORTED, "does not support ACME_fur");
    const char *known =
        "['KHR_lights_punctual', 'KHR_texture_transform', 'KHR_mesh_quantization',"
        " 'KHR_draco_mesh_compression', 'EXT_meshopt_compression', 'KHR_meshopt_compression',"
        " 'EXT_mesh_gpu_instancing', 'EXT_texture_webp', 'KHR_materials_variants',"
        " 'KHR_materials_unlit', 'KHR_materials_emissive_strength', 'KHR_materials_ior',"
        " 'KHR_materials_specular', 'KHR_materials_clearcoat', 'KHR_materials_sheen',"
        " 'KHR_materials_transmission', 'KHR_materials_volume',"
        " 'KHR_materials_pbrSpecularGlossiness']";
    gltf *model = gltf_create();
    gltf_set(model, "{'extensionsUsed': %s, 'extensionsRequired': %s}", known, known);
    assert_int_equal(parse_clean(model)->extension_count, 18);
}

static void a_file_cannot_put_control_characters_in_a_message([[maybe_unused]] void **state) {
    assert_refused(model_of("{'extensionsRequired': ['a\\u001b[2J\\nb\\u009bc']}"),
                   CADRE_ERROR_UNSUPPORTED, "a?[2J?b??c");
    parse_with_warning(model_of("{'extensionsUsed': ['a\\rb']}"), "a?b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_cut_at_any_length_is_refused),
        cmocka_unit_test(every_index_offset_and_count_is_checked),
        cmocka_unit_test(one_past_the_end_is_too_far),
        cmocka_unit_test(what_is_not_gltf_2_is_told_apart),
        cmocka_unit_test(an_unknown_extension_is_a_warning_unless_it_is_required),
        cmocka_unit_test(a_file_cannot_put_control_characters_in_a_message),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
