#include "command/command.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define batch(status, ...) cadre(status, "render", "--size=16x16", "--out-dir", "out", __VA_ARGS__)

static void assert_says(const char *said, const char *text) {
    assert_that(strstr(said, text), "\"%s\" lacks \"%s\"", said, text);
}

// The one file that matches. The path lasts until the next call.
static const char *only_match(const char *pattern) {
    static char path[4096];
    glob_t found;
    assert_that(glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc == 1, "no single %s",
                pattern);
    snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static void make_folders(const char *const *paths) {
    for (; *paths; paths++) assert_int_equal(mkdir(*paths, 0777), 0);
}

static void a_batch_carries_on_past_failures_and_resumes(void **state) {
    (void)state;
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

static void equal_names_never_share_a_picture_even_across_runs(void **state) {
    (void)state;
    make_folders(WORDS("a", "b", "c"));
    for (const char *const *path = WORDS("a/x.glb", "a/x.gltf", "b/x.glb", "c/x.glb"); *path;
         path++)
        save_red_square(*path);
    assert_one_line(batch(0, "a", "b/x.glb", "b", "b/../a/x.glb"), "3 rendered, 0 skipped");
    assert_one_line(batch(0, "c"), "1 rendered, 0 skipped");
    assert_int_equal(count_files("out"), 4);
}

static void shards_cover_every_model_exactly_once(void **state) {
    (void)state;
    make_folders(WORDS("in"));
    char text[64];
    for (int i = 0; i < 7; i++) {
        snprintf(text, sizeof text, "in/%d.glb", i);
        save_red_square(text);
    }
    int times_seen[7] = {0};
    for (const char *const *shard = WORDS("2/3", "0/3", "1/3", "8/9"); *shard; shard++) {
        const char *records = batch(0, "in", "--shard", *shard, "--json")->out;
        assert_null(strstr(records, "skipped"));
        for (int i = 0; i < 7; i++) {
            snprintf(text, sizeof text, "\"in/%d.glb\", \"status\": \"rendered\"", i);
            times_seen[i] += strstr(records, text) != NULL;
        }
    }
    for (int i = 0; i < 7; i++) assert_int_equal(times_seen[i], 1);
    assert_int_equal(count_files("out"), 7);
}

static void a_batch_that_cannot_start_says_why_once(void **state) {
    (void)state;
    make_folders(WORDS("in"));
    assert_one_line(batch(1, "in"), "no model");
    save_red_square("in/a.glb");
    save_red_square("in/b.glb");
    assert_one_line(cadre(1, "render", "in", "--out-dir", "in/a.glb"), "cannot write");
    assert_one_line(batch(1, "in", "--environment", "absent.hdr"), "absent.hdr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_batch_carries_on_past_failures_and_resumes),
        scratch_test(equal_names_never_share_a_picture_even_across_runs),
        scratch_test(shards_cover_every_model_exactly_once),
        scratch_test(a_batch_that_cannot_start_says_why_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
