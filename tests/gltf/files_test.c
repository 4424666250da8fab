// Which files a model may read, and the forms in which people and tools save them.
#include "base/file.h"
#include "gltf/parse_fixture.h"
#include "support/allocations.h"
#include "support/process.h"

#include <cadre/model.h>

#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_bytes(const char *path, gltf_bytes bytes) {
    assert_ok(cadre_file_write(path, &(cadre_file_part){bytes.data, bytes.size}, 1));
}

static void write_buffer(const char *path) {
    gltf *model = start_square();
    write_bytes(path, gltf_buffer(model));
    gltf_release(model);
}

// Fails if the model loads as anything but the square, moved up by a half.
static cadre_status check_square(cadre_model_file *file) {
    if (!file) return cadre_last_status();
    const cadre_model_info *info = cadre_model_file_get_info(file);
    assert_int_equal(info->triangle_count, 2);
    assert_floats(&info->bounds, 0, 0.5f, 0, 1, 1.5f, 0);
    cadre_model_file_release(file);
    return CADRE_OK;
}

static gltf *lifted_square(void) {
    gltf *model = square_with(SQUARE);
    gltf_change(model, "nodes", 0, "{'translation': [0, 0.5, 0]}");
    return model;
}

// Loads kit/model.gltf, whose buffer is at `uri`.
static cadre_status load_with(const char *uri, const char *root) {
    gltf *model = lifted_square();
    write_bytes("kit/model.gltf", gltf_as_json(model, uri));
    gltf_release(model);
    return check_square(cadre_model_file_load("kit/model.gltf", &(cadre_load_desc){.root = root}));
}

// The same buffer lies in the model's folder, below it, above it, and beside it.
static int make_folders(void **state) {
    if (enter_scratch_folder(state) || mkdir("kit", 0777) || mkdir("kit/parts", 0777) ||
        mkdir("kit-2", 0777)) {
        return -1;
    }
    for (const char *const *path = WORDS("kit/a.bin", "kit/parts/b.bin", "c.bin", "kit-2/d.bin");
         *path; path++) {
        write_buffer(*path);
    }
    return 0;
}

#define folder_test(test) cmocka_unit_test_setup_teardown(test, make_folders, leave_scratch_folder)

static void files_in_the_folder_are_found_however_they_are_spelled([[maybe_unused]] void **state) {
    for (const char *const *path =
             WORDS("kit/caf\u00e9 1.BIN", "kit/100%.bin", "kit/%41.bin", "kit/a+b#1.bin");
         *path; path++) {
        write_buffer(*path);
    }
    assert_int_equal(symlink("parts/b.bin", "kit/link.bin"), 0);
    for (const char *const *uri =
             WORDS("a.bin", "./a.bin", "parts/b.bin", "parts\\b.bin", ".\\parts\\..\\a.bin",
                   "parts%2Fb.bin", "parts//b.bin", "../kit/a.bin", "link.bin", "caf\u00e9 1.BIN",
                   "caf%C3%a9%201.BIN", "100%.bin", "100%25.bin", "%41.bin", "a+b#1.bin");
         *uri; uri++) {
        assert_that(load_with(*uri, nullptr) == CADRE_OK, "%s", cadre_last_error());
    }
    assert_fails(load_with("lost.bin", nullptr), CADRE_ERROR_NOT_FOUND,
                 "kit/model.gltf: buffers[0]: \"lost.bin\": no such file");
    assert_int_equal(load_with("a.bin%00.png", nullptr), CADRE_ERROR_NOT_FOUND);
}

static void a_way_out_of_the_folder_needs_a_wider_root([[maybe_unused]] void **state) {
    char absolute[PATH_MAX];
    assert_non_null(realpath("c.bin", absolute));
    assert_true(symlink("../c.bin", "kit/link.bin") == 0 && symlink("..", "kit/up") == 0);
    for (const char *const *uri =
             WORDS("../c.bin", "..\\c.bin", "%2e%2e%2fc.bin", "parts/../../c.bin", "../kit-2/d.bin",
                   "link.bin", "up/c.bin", absolute);
         *uri; uri++) {
        assert_fails(load_with(*uri, nullptr), CADRE_ERROR_INVALID_ARGUMENT, "--root");
        assert_fails(load_with(*uri, "kit"), CADRE_ERROR_INVALID_ARGUMENT, "outside the root");
        assert_ok(load_with(*uri, "."));
    }
    assert_fails(load_with("a.bin", "nowhere"), CADRE_ERROR_NOT_FOUND, "the folder \"nowhere\"");
}

static void a_refusal_does_not_tell_what_exists_outside([[maybe_unused]] void **state) {
    assert_true(symlink("../lost.bin", "kit/link.bin") == 0 && symlink("..", "kit/up") == 0);
    for (const char *const *uri = WORDS("../lost.bin", "link.bin", "up/lost/a.bin", "up/c.bin/a");
         *uri; uri++) {
        assert_fails(load_with(*uri, nullptr), CADRE_ERROR_INVALID_ARGUMENT,
                     "it lies outside the model's folder");
    }
}

static void only_regular_files_are_read([[maybe_unused]] void **state) {
    assert_int_equal(mkfifo("kit/pipe", 0666), 0);
    assert_fails(load_with("pipe", nullptr), CADRE_ERROR_IO, "not a regular file");
    assert_fails(load_with("parts", nullptr), CADRE_ERROR_IO, "not a regular file");
    assert_fails(load_with("scheme://a.bin", "."), CADRE_ERROR_UNSUPPORTED, "never fetched");
    assert_fails(load_with("C:\\kit\\a.bin", "."), CADRE_ERROR_INVALID_ARGUMENT, "absolute path");
    write_text_file("kit/a.bin", "version https://git-lfs.github.com/spec/v1\n");
    assert_fails(load_with("a.bin", nullptr), CADRE_ERROR_MALFORMED, "git lfs pull");
    write_text_file("kit/a.bin", "short");
    assert_fails(load_with("a.bin", nullptr), CADRE_ERROR_MALFORMED, "\"a.bin\" is truncated");
}

static void a_model_in_memory_reads_files_only_from_a_root([[maybe_unused]] void **state) {
    gltf *model = lifted_square();
    const gltf_bytes bytes = gltf_as_json(model, "c.bin");
    assert_fails(check_square(cadre_model_file_parse(bytes.data, bytes.size, nullptr)),
                 CADRE_ERROR_INVALID_ARGUMENT, "has no folder");
    assert_ok(check_square(
        cadre_model_file_parse(bytes.data, bytes.size, &(cadre_load_desc){.root = "."})));
    gltf_release(model);
}

static void an_image_is_confined_too_and_may_be_done_without([[maybe_unused]] void **state) {
    for (const char *const *uri = WORDS("../c.bin", "lost.png", "a.bin"); *uri; uri++) {
        gltf *model = lifted_square();
        gltf_set(model,
                 "{'materials': [{'normalTexture': {'index': 0}}], 'textures': [{'source': 0}],"
                 " 'images': [{'uri': '%s'}]}",
                 *uri);
        gltf_save(model, "kit/model.glb");
        gltf_release(model);
        assert_null(cadre_model_file_load("kit/model.glb", nullptr));
        assert_error_mentions(*uri);
        if (**uri == '.') assert_error_mentions("--root");
        gpu_log log = {};
        const cadre_load_desc lenient = {
            .allow_missing_textures = true, .log = gpu_log_record, .log_user = &log};
        assert_ok(check_square(cadre_model_file_load("kit/model.glb", &lenient)));
        assert_true(log.count == 1 && strstr(log.first, *uri));
    }
}

static void each_allocation_may_fail_while_files_are_read([[maybe_unused]] void **state) {
    assert_ok(load_with("a.bin", nullptr));
    bool failed = true;
    for (uint64_t nth = 1; failed; nth++) {
        fail_allocation(nth);
        cadre_model_file *file =
            cadre_model_file_load("kit/model.gltf", &(cadre_load_desc){.root = "."});
        failed = stop_failing_allocations();
        assert_int_equal(check_square(file), failed ? CADRE_ERROR_OUT_OF_MEMORY : CADRE_OK);
    }
}

// Loads the square as JSON between `before` and `after`, with each `old` replaced.
static cadre_status load_rewritten(const char *before, const char *old, const char *replacement,
                                   const char *after) {
    gltf *model = lifted_square();
    const char *rest = (const char *)gltf_as_json(model, nullptr).data;
    assert_non_null(strstr(rest, old));
    FILE *file = fopen("MODEL.GLTF", "wb");
    assert_made(file);
    fputs(before, file);
    for (const char *at = strstr(rest, old); at; rest = at + strlen(old), at = strstr(rest, old)) {
        fprintf(file, "%.*s%s", (int)(at - rest), rest, replacement);
    }
    fprintf(file, "%s%s", rest, after);
    assert_int_equal(fclose(file), 0);
    gltf_release(model);
    return check_square(cadre_model_file_load("MODEL.GLTF", nullptr));
}

static void json_loads_as_editors_and_exporters_write_it([[maybe_unused]] void **state) {
    assert_ok(load_rewritten("\xef\xbb\xbf\r\n ", "{", "{\r\n\t", "\r\n\x1a"));
    static const char *const changes[][2] = {
        {":0", ":0.0"},
        {":5126", ":5.126E3"},
        {"\"2.0\"", "2.0"},
        {"application/octet-stream", "image\\/png;charset=utf-8"},
        {"application/octet-stream;base64,", ";BASE64,\\r\\n"},
        {"=\"", "%3D\""},
        {"=\"", "\""},
        {"\"mesh\"", "\"name\":null,\"skin\":null,\"children\":[],\"mesh\""},
        {"\"mesh\"", "\"extras\":[123456789012345678901234567890,\"\\u0000\"],\"mesh\""},
        {"\"mesh\"", "\"name\":7,\"mesh\":9,\"mesh\""},
    };
    for (size_t i = 0; i < CADRE_COUNT_OF(changes); i++) {
        assert_ok(load_rewritten("", changes[i][0], changes[i][1], ""));
    }
}

static void a_glb_loads_under_any_name_and_with_more_at_its_end([[maybe_unused]] void **state) {
    gltf *model = lifted_square();
    const gltf_bytes bytes = gltf_as_glb(model);
    const cadre_file_part parts[] = {{bytes.data, bytes.size}, {"\4\0\0\0MOREdata", 12}};
    for (const char *const *name = WORDS("A.GLB", "a.gltf", "a.vrm", "download"); *name; name++) {
        assert_ok(cadre_file_write(*name, parts, 2));
        assert_ok(check_square(cadre_model_file_load(*name, nullptr)));
    }
    gltf_release(model);
}

// Few machines have such a locale installed, so this makes one.
static void a_host_with_a_decimal_comma_reads_the_same_numbers([[maybe_unused]] void **state) {
    gltf *model = lifted_square();
    gltf_save(model, "model.glb");
    gltf_release(model);
    write_text_file("comma.txt", "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\n"
                                 "grouping -1\nEND LC_NUMERIC\n");
    write_text_file("map.txt", "<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n"
                               "<U002C> /x2c\nEND CHARMAP\n");
    run_process(WORDS("localedef", "-c", "-f", "./map.txt", "-i", "./comma.txt", "./comma"));
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    setenv("LOCPATH", folder, true);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    cadre_model_file *file = cadre_model_file_load("model.glb", nullptr);
    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
    assert_string_equal(half, "0,5");
    assert_ok(check_square(file));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(files_in_the_folder_are_found_however_they_are_spelled),
        folder_test(a_way_out_of_the_folder_needs_a_wider_root),
        folder_test(a_refusal_does_not_tell_what_exists_outside),
        folder_test(only_regular_files_are_read),
        folder_test(a_model_in_memory_reads_files_only_from_a_root),
        folder_test(an_image_is_confined_too_and_may_be_done_without),
        folder_test(each_allocation_may_fail_while_files_are_read),
        folder_test(json_loads_as_editors_and_exporters_write_it),
        folder_test(a_glb_loads_under_any_name_and_with_more_at_its_end),
        folder_test(a_host_with_a_decimal_comma_reads_the_same_numbers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
