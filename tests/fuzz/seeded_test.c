// A short, repeatable run of each fuzz target that needs no libFuzzer. Given a folder, it also
// writes the seeds there, into a folder for each target.
#include "base/file.h"
#include "base/memory.h"
#include "fuzz/targets.h"
#include "gltf/samples.h"
#include "support/test.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

enum { ROOM_TO_GROW = 64 };

typedef bool target_fn(const uint8_t *bytes, size_t size);

static const char *seed_folder;

static void save_seed(const char *target, const void *bytes, size_t size) {
    static int number;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", seed_folder, target);
    mkdir(path, 0777);
    snprintf(path, sizeof path, "%s/%s/seed-%d", seed_folder, target, number++);
    assert_ok(cadre_file_write(path, &(cadre_file_part){bytes, size}, 1));
}

static size_t mutate(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed) {
    const uint32_t at = random_below(seed, (uint32_t)size);
    switch (random_below(seed, 8)) {
    case 0: bytes[at] ^= (uint8_t)(1 << random_below(seed, 8)); return size;
    case 1: bytes[at] = (uint8_t)random_bits(seed); return size;
    case 2: bytes[size - 1 - at / 8] = (uint8_t)random_bits(seed); return size; // A GLB's buffer.
    case 3: memmove(bytes + at, bytes + at + 1, size - at - 1); return CADRE_MAX(size - 1, 1);
    default: return mutate_number(bytes, size, capacity, seed);
    }
}

// Some mutants must pass and some must fail, or the run has seen little.
static void explore(const char *name, target_fn *target, const void *original, size_t size,
                    int rounds) {
    assert_that(target(original, size), "a seed of %s is refused: %s", name, cadre_last_error());
    if (seed_folder) save_seed(name, original, size);
    uint64_t seed = size;
    int accepted = 0;
    uint8_t *work = cadre_alloc(size + ROOM_TO_GROW, 1);
    assert_made(work);
    for (int round = 0; round < rounds; round++) {
        size_t length = size;
        memcpy(work, original, size);
        for (int i = 0; i <= round % 3; i++)
            length = mutate(work, length, size + ROOM_TO_GROW, &seed);
        uint8_t *exact = cadre_alloc_copy(work, length, 1);
        accepted += target(exact, length);
        free(exact);
    }
    free(work);
    assert_that(accepted > 0 && accepted < rounds, "%d mutants of %s passed", accepted, name);
}

static void mutated_models_load_or_are_refused(void **state) {
    (void)state;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        gltf *model = make_sample(i);
        const gltf_bytes glb = gltf_as_glb(model);
        explore("glb", fuzz_model, glb.data, glb.size, 1500);
        const gltf_bytes json = gltf_as_json(model, nullptr);
        explore("gltf", fuzz_model, json.data, json.size, 500);
        gltf_release(model);
    }
}

static void mutated_accessors_read_as_the_specification_says(void **state) {
    (void)state;
    for (uint8_t component = 0; component < 6; component++) {
        const struct {
            fuzzed_accessor fields;
            uint8_t buffer[40];
        } input = {{.component = component,
                    .normalized = component / 2,
                    .has_view = 1,
                    .count = 2,
                    .offset = 4,
                    .view_offset = 4,
                    .view_length = 32,
                    .stride = 16,
                    .sparse_count = 1,
                    .sparse_component = component,
                    .sparse_values_offset = 8},
                   {1, 0, 0, 0, 9, 9, 9, 9, 0, 128, 255, 63, 255, 127, 0, 128}};

        explore("accessor", fuzz_accessor, &input, sizeof input, 1500);
    }
}

static void mutated_data_uris_decode_or_are_refused(void **state) {
    (void)state;
    static const char *const uris[] = {
        "application/octet-stream;base64,AAEC/w==", ";charset=x;BASE64,-_%2B A\r\nQ", ",a%20b%ff%"};
    for (size_t i = 0; i < CADRE_COUNT_OF(uris); i++) {
        explore("data_uri", fuzz_data_uri, uris[i], strlen(uris[i]), 2000);
    }
}

static void mutated_radiance_files_decode_or_are_refused(void **state) {
    (void)state;
    static const char runs[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n"
                               "\2\2\0\10\210a\2bc\206d\210e\210\201";
    static const char flat[] = "#?RGBE\n\n+X 2 -Y 3\nabc\200\1\1\1\2abc\201def\177ghi\200";
    explore("hdr", fuzz_hdr, runs, sizeof runs - 1, 4000);
    explore("hdr", fuzz_hdr, flat, sizeof flat - 1, 4000);
}

int main(int count, char **arguments) {
    if (count > 1) seed_folder = arguments[1];
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mutated_models_load_or_are_refused),
        cmocka_unit_test(mutated_accessors_read_as_the_specification_says),
        cmocka_unit_test(mutated_data_uris_decode_or_are_refused),
        cmocka_unit_test(mutated_radiance_files_decode_or_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
