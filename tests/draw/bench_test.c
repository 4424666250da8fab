// cadre-bench as its users run it. Only counts are checked: times depend on the machine.
#include "support/process.h"

#include <jansson.h>

static const char program[] = TEST_BIN_DIR "/cadre-bench";

#define BENCH(...) results_of(WORDS(program, "--json", "--quick", "--size", "96x54", __VA_ARGS__))

// An array of the objects that the command prints.
static json_t *results_of(const char *const *words) {
    const process *done = expect_exit(0, words);
    json_t *results = json_array();
    for (const char *line = done->out; *line; line = strchr(line, '\n') + 1) {
        json_t *result = json_loads(line, JSON_DISABLE_EOF_CHECK, nullptr);
        assert_that(json_is_number(json_object_get(result, "frame_ms")) &&
                        json_is_number(json_object_get(result, "cpu_ms")),
                    "no times in %s", line);
        json_array_append_new(results, result);
    }
    return results;
}

static double figure(const json_t *results, size_t index, const char *name) {
    const json_t *value = json_object_get(json_array_get(results, index), name);
    assert_that(json_is_number(value), "result %zu has no %s", index, name);
    return json_number_value(value);
}

static void a_tenth_of_a_field_is_in_view(void **state) {
    (void)state;
    json_t *culled = BENCH("static", "4k", "--disable", "occlusion", "--screenshot", "culled.png");
    json_t *all =
        BENCH("static", "4k", "--disable", "frustum,occlusion", "--screenshot", "all.png");
    assert_near(figure(culled, 0, "frames"), 2, 0);
    assert_near(figure(culled, 0, "objects_drawn"), 480, 100);
    assert_near(figure(culled, 0, "triangles"), 12 * figure(culled, 0, "objects_drawn"), 0);
    assert_near(figure(all, 0, "objects_drawn"), 4000, 0);
    assert_near(figure(all, 0, "coverage"), 0.55, 0.15);
    assert_true(pictures_are_equal("culled.png", "all.png"));
    json_decref(culled);
    json_decref(all);
}

static void both_flows_draw_the_same_frame(void **state) {
    (void)state;
    json_decref(BENCH("moving", "300", "--screenshot", "manual.png"));
    json_decref(BENCH("moving", "300", "--screenshot", "app.png", "--flow", "app"));
    assert_true(pictures_are_equal("manual.png", "app.png"));
}

static void only_what_moves_is_uploaded(void **state) {
    (void)state;
    json_t *results = BENCH("static", "1k", "moving", "1k", "moving-singly", "1k");
    assert_near(figure(results, 0, "scene_uploaded_bytes"), 0, 0);
    assert_true(figure(results, 1, "scene_uploaded_bytes") >= 12000);
    assert_true(figure(results, 2, "scene_uploaded_bytes") >= 12000);
    json_decref(results);
}

static void every_scene_has_its_entities_and_shows_some(void **state) {
    (void)state;

    static const struct {
        const char *name, *count;
        double entities;
    } scenes[] = {
        {"mixed", "200", 200},         {"blended", "200", 200},
        {"city-street", "99", 100},    {"city-above", "9k", 9001},
        {"deep", "12k", 12000},        {"wide", "12k", 12000},
        {"churn", "200", 200},         {"scattered", "200", 200},
        {"meshes", "100", 100},        {"shadows", "200", 200},
        {"lights", "4", 404},          {"models", "64", 64 * 7},
        {"objects", "40", 0},          {"text", "250", 0},
        {"lines", "500", 0},           {"swarm", "2k", 2001},
        {"characters", "64", 64 * 27},
    };

    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        json_t *results = BENCH(scenes[i].name, scenes[i].count);
        assert_near(figure(results, 0, "entities"), scenes[i].entities, 0);
        assert_that(figure(results, 0, "coverage") > 0, "%s shows nothing", scenes[i].name);
        json_decref(results);
    }
}

static void lists_and_loading_are_timed_beside_their_yardsticks(void **state) {
    (void)state;
    json_t *results = BENCH("list-adjacent", "500", "list-scattered", "500", "list-distinct", "500",
                            "list-sorted", "500", "load", "1");
    for (size_t i = 0; i < 3; i++) assert_true(figure(results, i, "plain_cpu_ms") > 0);
    assert_true(figure(results, 3, "qsort_ms") > 0);
    assert_near(figure(results, 4, "file_mib"), 1, 0.2);
    assert_int_equal(json_array_size(results), 5);
    json_decref(results);
}

static void several_runs_make_a_table(void **state) {
    (void)state;
    const char *table =
        expect_exit(0, WORDS(program, "list-sorted", "10", "list-sorted", "2k"))->out;
    assert_ptr_equal(strstr(table, "workload"), table);
    assert_null(strstr(table + 1, "workload"));
    assert_non_null(strstr(table, "speedup\nlist-sorted          10 "));
    assert_non_null(strstr(table, "\nlist-sorted        2000 "));
}

static void a_run_may_last_a_fraction_of_a_second(void **state) {
    (void)state;
    json_t *results = BENCH("static", "10", "--frames", "1k", "--seconds", "0.000001");
    assert_near(figure(results, 0, "frames"), 3, 0);
    json_decref(results);
}

static void wrong_usage_is_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"cubes", "10", "no workload \"cubes\""},
        {"static", "0", "COUNT is \"0\""},
        {"static", "17M", "from 1 to 16777215"},
        {"--size", "640", "--size WxH"},
        {"--disable", "speed", "\"speed\""},
        {"static", "--frames", "lacks a value"},
        {"--seconds", "0", "above 0"},
        {"--seconds", "nan", "above 0"},
        {"--seconds", "1s", "\"1s\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const process *done = expect_exit(2, WORDS(program, cases[i][0], cases[i][1]));
        assert_that(strstr(done->err, cases[i][2]), "\"%s\" lacks \"%s\"", done->err, cases[i][2]);
        assert_string_equal(done->out, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_tenth_of_a_field_is_in_view),
        scratch_test(both_flows_draw_the_same_frame),
        scratch_test(only_what_moves_is_uploaded),
        scratch_test(every_scene_has_its_entities_and_shows_some),
        scratch_test(lists_and_loading_are_timed_beside_their_yardsticks),
        scratch_test(several_runs_make_a_table),
        scratch_test(a_run_may_last_a_fraction_of_a_second),
        scratch_test(wrong_usage_is_named),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
