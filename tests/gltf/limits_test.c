// Small files that ask for much, and memory that runs out.
#include "gltf/parse_fixture.h"
#include "support/allocations.h"

#include <cadre/model.h>

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/resource.h>

// Under the cap, a claim that is believed shows as CADRE_ERROR_OUT_OF_MEMORY. Sanitizers reserve
// terabytes of addresses, and go without.
static int cap_memory([[maybe_unused]] void **state) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    return 0;
#else
    return setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
#endif
}

static void assert_too_large(gltf *model, const char *place) {
    assert_true(gltf_as_glb(model).size < 100000);
    assert_refused(model, CADRE_ERROR_LIMIT, place);
    assert_error_mentions("max_decoded_bytes");
}

// Accessor 4 is that many zeros, which take no room in the file.
static gltf *square_and_zeros(const char *members, const char *type, uint32_t count) {
    gltf *model = square_with(members);
    gltf_add(model, "accessors", "{'componentType': %d, 'type': '%s', 'count': %u}",
             type[0] == 'S' ? GLTF_UINT32 : GLTF_FLOAT, type, count);
    return model;
}

static void accessors_that_claim_gigabytes_are_refused([[maybe_unused]] void **state) {
    const uint32_t counts[] = {100000000, 0x7fffffff, 0xfffffffe};
    for (size_t i = 0; i < CADRE_COUNT_OF(counts); i++) {
        assert_too_large(square_and_zeros("'attributes': {'POSITION': 4}", "VEC3", counts[i]),
                         "accessors[4]");
        assert_too_large(
            square_and_zeros("'attributes': {'POSITION': 0}, 'indices': 4", "SCALAR", counts[i]),
            "accessors[4]");
    }
}

static void
instances_and_morph_targets_count_as_what_they_will_take([[maybe_unused]] void **state) {
    gltf *model = square_and_zeros(SQUARE, "VEC3", 2000000);
    gltf_change(model, "nodes", 0,
                "{'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': 4}}}}");
    assert_too_large(model, "EXT_mesh_gpu_instancing");
#define TEN(text) text text text text text text text text text text
    assert_too_large(
        square_and_zeros("'attributes': {'POSITION': 4}, 'targets': [" TEN(TEN("{},{},{},")) "{}]",
                         "VEC3", 300000),
        "primitives[0].targets");
}

static void compressed_streams_that_claim_gigabytes_are_refused([[maybe_unused]] void **state) {
    gltf *model = make_sample(SAMPLE_MESHOPT);
    gltf_change(model, "bufferViews", 0,
                "{'extensions': {'EXT_meshopt_compression': {'count': 4000000000}}}");
    assert_too_large(model, "EXT_meshopt_compression");

    static const char streams[][32] = {
        "DRACO\2\3\0\0\0\0\377\377\377\177",          // Two billion points.
        "DRACO\2\2\1\0\0\0\377\377\377\177\3",        // 268 million triangles.
        "DRACO\2\2\1\1\0\0\0\377\177\377\377\77\377", // A million, with 255 sets of seams.
        "DRACO\2\3\0\0\0\0\0\0\100\0\1\1\4\11\377",   // Four million points of 255 floats.
    };
    for (size_t i = 0; i < CADRE_COUNT_OF(streams); i++) {
        assert_too_large(make_draco(4, streams[i], sizeof streams[i]),
                         "KHR_draco_mesh_compression");
    }
}

// Takes over `model`.
static cadre_status load(gltf *model, uint64_t max_decoded_bytes) {
    const gltf_bytes bytes = gltf_as_glb(model);
    cadre_model_file *file = cadre_model_file_parse(
        bytes.data, bytes.size, &(cadre_load_desc){.max_decoded_bytes = max_decoded_bytes});
    const cadre_status status = file ? CADRE_OK : cadre_last_status();
    cadre_model_file_release(file);
    gltf_release(model);
    return status;
}

// A lossless WebP of one colour has the same few bytes at any size, but for its header.
static gltf *plain_images(int count, uint32_t side) {
    gltf *model = gltf_create();
    for (int i = 0; i < count; i++) {
        const size_t size_at = gltf_buffer(model).size + 21;
        const int image = add_webp_image(model, (uint8_t[]){9, 9, 9, 255});
        memcpy(gltf_buffer(model).data + size_at, &(uint32_t){(side - 1) | (side - 1) << 14}, 4);
        gltf_add(model, "materials", "{'normalTexture': {'index': %d}}",
                 gltf_add(model, "textures", "{'source': %d}", image));
    }
    return model;
}

static void
images_that_decode_to_gigabytes_are_refused_by_their_headers([[maybe_unused]] void **state) {
    assert_ok(load(plain_images(8, 4096), 0));
    assert_fails(load(plain_images(9, 4096), 0), CADRE_ERROR_LIMIT,
                 "images[8]: brings the decoded");
    assert_fails(load(plain_images(1, 16384), 0), CADRE_ERROR_LIMIT, "to 1024 MiB");
}

static void the_caller_may_raise_or_lower_the_limits([[maybe_unused]] void **state) {
    assert_ok(load(plain_images(1, 16384), 1 << 30));
    assert_fails(load(plain_images(1, 1024), 1 << 21), CADRE_ERROR_LIMIT, "the limit of 2 MiB");
    const char *points = "'mode': 0, 'attributes': {'POSITION': 4}";
    assert_ok(load(square_and_zeros(points, "VEC3", 100000), 0));
    assert_fails(load(square_and_zeros(points, "VEC3", 100000), 1 << 20), CADRE_ERROR_LIMIT,
                 "the limit of 1 MiB");
}

static void deep_json_is_refused_without_filling_the_stack([[maybe_unused]] void **state) {
    static char text[200000] = "{\"extras\":";
    memset(text + 10, '[', sizeof text - 10);
    assert_null(cadre_gltf_parse(text, sizeof text, nullptr));
    assert_error_mentions("depth");
}

static void
a_chain_of_100000_nodes_is_read_and_so_long_a_cycle_is_refused([[maybe_unused]] void **state) {
    for (int closed = 0; closed < 2; closed++) {
        gltf *model = gltf_create();
        for (int i = 1; i < 100000; i++) gltf_add(model, "nodes", "{'children': [%d]}", i);
        gltf_add(model, "nodes", "{'children': [%s]}", closed ? "0" : "");
        if (closed) assert_malformed(model, "makes a cycle");
        if (!closed) assert_int_equal(parse_clean(model)->nodes[0].subtree_size, 100000);
    }
}

static void a_flood_of_warnings_is_cut_short([[maybe_unused]] void **state) {
    gltf *model = gltf_create();
    for (int i = 0; i < 1000; i++) gltf_add(model, "extensionsUsed", "'ACME_%d'", i);
    const gltf_bytes bytes = gltf_as_glb(model);
    gpu_log log = {};
    cadre_gltf_release(cadre_gltf_parse(
        bytes.data, bytes.size, &(cadre_gltf_options){.log = gpu_log_record, .log_user = &log}));
    gltf_release(model);
    assert_int_equal(log.count, 51);
    assert_string_equal(log.last, "further warnings are left out");
}

static size_t largest_json_block = SIZE_MAX;

// Brings jansson's allocations under fail_allocation().
static void *allocate_for_json(size_t size) {
    void *block = size <= largest_json_block ? malloc(size) : nullptr;
    if (!block) errno = ENOMEM;
    return block;
}

static void each_allocation_of_each_sample_may_fail([[maybe_unused]] void **state) {
    json_set_alloc_funcs(allocate_for_json, free);
    uint64_t failures = 0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        gltf *model = make_sample(i);
        const gltf_bytes bytes = gltf_as_json(model, nullptr);
        for (uint64_t nth = 1;; nth++, failures++) {
            fail_allocation(nth);
            cadre_model_file *file = cadre_model_file_parse(bytes.data, bytes.size, nullptr);
            const bool failed = stop_failing_allocations(), loaded = file != nullptr;
            cadre_model_file_release(file);
            assert_that(failed ? !loaded && cadre_last_status() == CADRE_ERROR_OUT_OF_MEMORY
                               : loaded,
                        "allocation %d of sample %d: %s", (int)nth, i, cadre_last_error());
            if (!failed) break;
        }
        gltf_release(model);
    }
    print_message("%d allocations were failed\n", (int)failures);
}

static void a_string_that_outgrows_memory_is_an_error([[maybe_unused]] void **state) {
    json_set_alloc_funcs(allocate_for_json, free);
    for (int length = 4096; length < 8000; length += 37) {
        char text[8192];
        const int size = snprintf(text, sizeof text, "{\"extras\": \"%0*d\"}", length, 0);
        largest_json_block = 4096 + 2048;
        const cadre_gltf_document *document = cadre_gltf_parse(text, (size_t)size, nullptr);
        largest_json_block = SIZE_MAX;
        assert_true(!document && cadre_last_status() == CADRE_ERROR_OUT_OF_MEMORY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accessors_that_claim_gigabytes_are_refused),
        cmocka_unit_test(instances_and_morph_targets_count_as_what_they_will_take),
        cmocka_unit_test(compressed_streams_that_claim_gigabytes_are_refused),
        cmocka_unit_test(images_that_decode_to_gigabytes_are_refused_by_their_headers),
        cmocka_unit_test(the_caller_may_raise_or_lower_the_limits),
        cmocka_unit_test(deep_json_is_refused_without_filling_the_stack),
        cmocka_unit_test(a_chain_of_100000_nodes_is_read_and_so_long_a_cycle_is_refused),
        cmocka_unit_test(a_flood_of_warnings_is_cut_short),
        cmocka_unit_test(each_allocation_of_each_sample_may_fail),
        cmocka_unit_test(a_string_that_outgrows_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, cap_memory, nullptr);
}
