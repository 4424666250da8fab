#include "app/display.h"
#include "command/command.h"

#include <fcntl.h>
#include <glob.h>
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define batch(status, ...) cadre(status, "render", "--size=16x16", "--out-dir", "out", __VA_ARGS__)

static void assert_says(const char *said, const char *text) {
    assert_that(strstr(said, text), "\"%s\" lacks \"%s\"", said, text);
}

// The one file that matches. The path lasts until the next call.
static const char *only_match(const char *pattern) {
    static char path[4096];
    glob_t found;
    assert_that(glob(pattern, 0, nullptr, &found) == 0 && found.gl_pathc == 1, "no single %s",
                pattern);
    snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static void make_folders(const char *const *paths) {
    for (; *paths; paths++) assert_int_equal(mkdir(*paths, 0777), 0);
}

static void a_batch_carries_on_past_failures_and_resumes(void **) {
    make_folders(WORDS("in", "in/deep"));
    save_and_release(make_square(9, "{}"), "in/a.glb");
    write_text_file("in/broken.glb", "not a model");
    save_red_square("in/deep/Z.GLTF");
    write_text_file("in/notes.txt", "");
    assert_int_equal(symlink("..", "in/deep/loop"), 0);

    const char *said = batch(1, "in", "absent.glb", "--depth", "depth.npy")->err;
    assert_says(said, "in/broken.glb: ");
    assert_says(said, "absent.glb: ");
    assert_says(said, "2 rendered, 0 skipped, 2 failed\n");
    assert_null(strchr(said, '\r'));
    assert_int_equal(count_files("out"), 4);
    // Nothing of one model shows in the picture of the next.
    cadre(0, "render", "in/deep/Z.GLTF", "--size=16x16", "-o", "alone.png");
    assert_true(pictures_are_equal("alone.png", only_match("out/deep/Z-*.png")));

    save_red_square("in/broken.glb");
    assert_one_line(batch(0, "in/", "--depth", "depth.npy"), "1 rendered, 2 skipped, 0 failed");
    assert_int_equal(remove(only_match("out/a-*.depth.npy")), 0);
    assert_one_line(batch(0, "./in", "--depth", "depth.npy"), "1 rendered, 2 skipped");
    const struct timespec long_ago[2] = {{.tv_sec = 1}, {.tv_sec = 1}};
    assert_int_equal(utimensat(AT_FDCWD, only_match("out/a-*.png"), long_ago, 0), 0);
    assert_one_line(batch(0, "in"), "1 rendered, 2 skipped");
    assert_one_line(batch(0, "in", "--overwrite"), "3 rendered, 0 skipped");
    assert_int_equal(count_files("out"), 6);
}

static void a_picture_drawn_with_other_options_is_not_done(void **) {
    save_red_square("a.glb");
    if (setxattr("a.glb", "user.probe", "", 0, 0) != 0) skip();
    assert_one_line(batch(0, "a.glb", "--fov=40", "--ambient=1"), "1 rendered");
    assert_one_line(batch(0, "--ambient", "1", "a.glb", "--fov=40", "--shard=0/1"), "1 skipped");
    assert_one_line(batch(0, "a.glb", "--fov=41", "--ambient=1"), "1 rendered");
    assert_int_equal(removexattr(only_match("out/*"), "user.cadre.options"), 0); // As a copy does.
    assert_one_line(batch(0, "a.glb"), "1 skipped");
}

static void equal_names_never_share_a_picture_even_across_runs(void **) {
    make_folders(WORDS("a", "b", "c"));
    for (const char *const *path = WORDS("a/x.glb", "a/x.gltf", "b/x.glb", "c/x.glb"); *path;
         path++)
        save_red_square(*path);
    assert_one_line(batch(0, "a", "b/x.glb", "b", "b/../a/x.glb"), "3 rendered, 0 skipped");
    assert_one_line(batch(0, "c"), "1 rendered, 0 skipped");
    assert_int_equal(count_files("out"), 4);
}

static void a_folder_gives_its_models_in_every_format(void **) {
    make_folders(WORDS("in"));
    write_text_file("in/x.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_text_file("in/x.mtl", "");
    write_text_file("in/x.STL", "solid x\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"
                                "vertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid x\n");
    write_text_file("in/x.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                                "property float y\nproperty float z\nelement face 1\n"
                                "property list uchar int vertex_indices\nend_header\n"
                                "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
    assert_one_line(batch(0, "in"), "3 rendered, 0 skipped, 0 failed");
    assert_int_equal(count_files("out"), 3);
}

static void fill_folder(int count) {
    make_folders(WORDS("in"));
    for (int i = 0; i < count; i++) {
        char path[32];
        snprintf(path, sizeof path, "in/%d.glb", i);
        save_red_square(path);
    }
}

// Parses the line that `*text` starts with, and moves past it.
static json_t *next_record(const char **text) {
    const char *end = strchr(*text, '\n');
    assert_made(end);
    json_t *record = json_loadb(*text, (size_t)(end - *text), 0, nullptr);
    assert_that(record, "not JSON: %s", *text);
    *text = end + 1;
    return record;
}

static const char *text_at(const json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

static void shards_under_gnu_parallel_cover_every_model_exactly_once(void **) {
    require_program("parallel");
    fill_folder(7);
    const char *records =
        expect_exit(0, WORDS("env", "PARALLEL_HOME=.", "parallel", "--will-cite", "--quote", "-j3",
                             CADRE_COMMAND, "render", "in", "--size=16x16", "--out-dir", "out",
                             "--json", "--overwrite", "--shard", "{}/3", ":::", "0", "1", "2"))
            ->out;
    int times_seen[7] = {};
    while (*records) {
        json_t *record = next_record(&records);
        assert_string_equal(text_at(record, "status"), "rendered");
        times_seen[strtol(text_at(record, "model") + strlen("in/"), nullptr, 10)]++;
        assert_true(
            file_exists(json_string_value(json_array_get(json_object_get(record, "files"), 0))));
        json_decref(record);
    }
    for (int i = 0; i < 7; i++) assert_int_equal(times_seen[i], 1);
    assert_int_equal(count_files("out"), 7);
    assert_one_line(batch(0, "in", "--shard=8/9"), "0 rendered, 0 skipped");
}

static void the_report_has_a_line_for_each_model_whatever_its_name(void **) {
    make_folders(WORDS("in"));
    save_and_release(make_square(1, "{'name': '../../escape'}"), "in/a\n\x1b[2J\".glb");
    write_text_file("in/b\x1b[2J.glb", "not a model");
    const process *done = batch(1, "in", "--json", "--turntable=2", "--camera-json=json");
    assert_null(strchr(done->out, '\x1b'));
    assert_null(strchr(done->err, '\x1b'));
    const char *records = done->out;
    json_t *good = next_record(&records);
    json_t *bad = next_record(&records);
    assert_string_equal(records, "");
    assert_string_equal(text_at(good, "model"), "in/a\n\x1b[2J\".glb");
    assert_int_equal(json_array_size(json_object_get(good, "files")), 4);
    assert_string_equal(text_at(bad, "status"), "failed");
    assert_string_not_equal(text_at(bad, "error"), "");
    json_decref(good);
    json_decref(bad);
    assert_true(count_files("out") == 4 && count_files(".") == 6);

    assert_int_equal(remove(only_match("out/a*-0001.json")), 0); // Not done without its last view.
    assert_says(batch(1, "in", "--turntable=2", "--camera-json=json")->err, "1 rendered");
    assert_says(batch(1, "in", "--turntable=2", "--json")->out, "\"skipped\"");
}

static void a_terminal_shows_progress_and_the_time_left(void **) {
    require_program("script");
    fill_folder(4);
    setenv("CADRE_COMMAND", CADRE_COMMAND, 1);
    const char *shown =
        expect_exit(0, WORDS("sh", "-c",
                             "SHELL=/bin/sh script -qec '\"$CADRE_COMMAND\" render in --size=16x16 "
                             "--out-dir out' /dev/null </dev/null"))
            ->out;
    assert_says(shown, "\r0 of 4, 0 failed");
    assert_says(shown, "\r2 of 4, 0 failed, 0:00:");
    assert_says(shown, " \rcadre: 4 rendered");
}

// Every file that a reader of the folder would find is whole. Returns the number of pictures.
static size_t count_whole_outputs(void) {
    glob_t found;
    size_t pictures = 0;
    assert_int_equal(glob("out/*", 0, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat status;
        assert_int_equal(stat(found.gl_pathv[i], &status), 0);
        if (strstr(found.gl_pathv[i], ".npy")) {
            assert_true(status.st_size > 128L * 128 * 16);
        } else {
            cadre_image picture = load_picture(found.gl_pathv[i]);
            cadre_image_free(&picture);
            pictures++;
        }
    }
    globfree(&found);
    return pictures;
}

static void a_run_that_is_stopped_leaves_whole_files_and_resumes(void **) {
    fill_folder(30);
    make_folders(WORDS("out"));
    const char *const *command =
        WORDS(CADRE_COMMAND, "render", "in", "--size=128x128", "--out-dir=out", "--normals=n.npy");
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    signal(SIGINT, SIG_DFL); // A shell's background job would pass on that it is ignored.
    for (size_t i = 0; i < 3; i++) {
        const size_t before = count_files("out");
        process running;
        assert_true(start_process(&running, command));
        wait_until(before == 60 || count_files("out") >= before + 2);
        kill(running.id, signals[i]);
        const int status = finish_process(&running);
        assert_true(status == 128 + signals[i] || status == 0); // It may have got to the end.
        const size_t pictures = count_whole_outputs();
        if (signals[i] != SIGKILL) assert_int_equal(count_files("out"), 2 * pictures);
    }
    expect_exit(0, command);
    assert_int_equal(count_whole_outputs(), 30);
}

static void a_batch_that_cannot_start_says_why_once(void **) {
    make_folders(WORDS("in"));
    assert_one_line(batch(1, "in"), "no model");
    save_red_square("in/a.glb");
    save_red_square("in/b.glb");
    assert_one_line(cadre(1, "render", "in", "--out-dir", "in/a.glb"), "cannot write");
    assert_one_line(batch(1, "in", "--environment", "absent.hdr"), "absent.hdr");
}

// The most that any child has held so far, in KiB.
static long peak_memory_of_children(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &usage), 0);
    return usage.ru_maxrss;
}

static void fill_with_links(const char *folder, int count) {
    make_folders(WORDS(folder));
    for (int i = 0; i < count; i++) {
        char path[32];
        snprintf(path, sizeof path, "%s/%d.glb", folder, i);
        assert_int_equal(link("textured.glb", path), 0);
    }
}

// Each model has a texture of 1 MiB, so keeping them would show as 80 MiB.
static void memory_stays_flat_however_many_models_there_are(void **) {
    static uint8_t pixels[512 * 512 * 4];
    gltf *model = make_square(2, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}");
    gltf_texture(model, 512, 512, pixels);
    save_and_release(model, "textured.glb");
    fill_with_links("few", 20);
    fill_with_links("many", 100);
    setenv("ASAN_OPTIONS", "quarantine_size_mb=1", 0); // It would hold on to what is freed.
    batch(0, "few");
    const long peak = peak_memory_of_children();
    batch(0, "many");
    assert_near(peak_memory_of_children(), peak, 20 * 1024);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(memory_stays_flat_however_many_models_there_are), // Before larger children.
        scratch_test(a_batch_carries_on_past_failures_and_resumes),
        scratch_test(a_picture_drawn_with_other_options_is_not_done),
        scratch_test(equal_names_never_share_a_picture_even_across_runs),
        scratch_test(a_folder_gives_its_models_in_every_format),
        scratch_test(shards_under_gnu_parallel_cover_every_model_exactly_once),
        scratch_test(the_report_has_a_line_for_each_model_whatever_its_name),
        scratch_test(a_terminal_shows_progress_and_the_time_left),
        scratch_test(a_run_that_is_stopped_leaves_whole_files_and_resumes),
        scratch_test(a_batch_that_cannot_start_says_why_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
