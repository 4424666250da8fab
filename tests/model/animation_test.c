#include "model/model_fixture.h"
#include "support/allocations.h"

// Node "a" rests at x = 100 and "b" at y = 50. Over 2 seconds, "slide" takes a.x from 0 to 20,
// "back" takes it from 0 to -40, and "rise" takes b.y from 0 to 2.
static gltf *two_movers(void) {
    gltf *file = start_model();
    gltf_add(file, "nodes", "{'name': 'a', 'translation': [100, 0, 0]}");
    gltf_add(file, "nodes", "{'name': 'b', 'translation': [0, 50, 0]}");
    const float times[] = {0, 2};
    add_clip(file, (test_clip){"slide", "translation", nullptr, 0, times,
                               (float[]){0, 0, 0, 20, 0, 0}, 2});
    add_clip(file, (test_clip){"back", "translation", nullptr, 0, times,
                               (float[]){0, 0, 0, -40, 0, 0}, 2});
    add_clip(file,
             (test_clip){"rise", "translation", nullptr, 1, times, (float[]){0, 0, 0, 0, 2, 0}, 2});
    return file;
}

static void play(const scene_fixture *f, cadre_entity root, const char *clip,
                 cadre_play_desc desc) {
    desc.clip = cadre_by_name(clip);
    assert_ok(cadre_instance_play(f->scene, root, &desc));
}

static cadre_vec3 movers(const scene_fixture *f, cadre_entity root) {
    return cadre_vec3_add(describe(f->scene, node_named(f, root, "a")).position,
                          describe(f->scene, node_named(f, root, "b")).position);
}

static cadre_playback playback_of(const scene_fixture *f, cadre_entity root) {
    cadre_playback playback;
    assert_ok(cadre_instance_playback(f->scene, root, &playback));
    return playback;
}

// Spawns one node, with the two morphing triangles, that `clip` moves.
static cadre_entity spawn_clip(const scene_fixture *f, test_clip clip) {
    gltf *file = start_model();
    gltf_add(file, "nodes", "{'name': 'a', 'mesh': 1, 'weights': [0.25]}");
    add_clip(file, clip);
    return spawn_once(f, file);
}

static cadre_entity_desc posed(const scene_fixture *f, cadre_entity root, float time) {
    assert_ok(cadre_instance_pose(f->scene, root, cadre_by_index(0), time));
    return describe(f->scene, node_named(f, root, "a"));
}

static void linear_keys_are_found_in_any_order_and_clamped(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root =
        spawn_clip(f, (test_clip){"", "translation", nullptr, 0, (float[]){1, 2, 4, 4, 8},
                                  (float[]){10, 0, 0, 20, 0, 0, 30, 0, 0, -8, 0, 0, 0, 0, 0}, 5});
    const float cases[][2] = {{3, 25}, {-5, 10}, {7, -2}, {0.5f, 10},    {1.25f, 12.5f},
                              {2, 20}, {4, -8},  {8, 0},  {3.9f, 29.5f}, {1e30f, 0}};
    for (size_t i = 0; i < CADRE_COUNT_OF(cases); i++) {
        assert_near(posed(f, root, cases[i][0]).position.x, cases[i][1], 1e-4);
    }
    assert_false(cadre_scene_animate(f->scene, 1));
}

static void a_step_holds_until_the_next_key(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root = spawn_clip(f, (test_clip){"", "scale", "STEP", 0, (float[]){0, 1, 2},
                                                        (float[]){2, 2, 2, 0, 0, 0, -1, 1, 1}, 3});
    assert_vec3(posed(f, root, 0.999f).scale, 2, 2, 2);
    assert_vec3(posed(f, root, 1).scale, 0, 0, 0);
    assert_false(f->scene->has_mirrors);
    assert_vec3(posed(f, root, 2).scale, -1, 1, 1);
    assert_true(f->scene->has_mirrors);
}

static cadre_vec3 turned_x(cadre_entity_desc desc) {
    return cadre_quat_rotate(desc.rotation, (cadre_vec3){1, 0, 0});
}

static void rotation_turns_steadily_the_short_way(void **state) {
    const scene_fixture *f = *state; // To 120 degrees about Z, stored with the far sign.
    const cadre_entity root =
        spawn_clip(f, (test_clip){"", "rotation", nullptr, 0, (float[]){0, 4},
                                  (float[]){0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f}, 2});
    assert_vec3(turned_x(posed(f, root, 1)), 0.8660254f, 0.5f, 0);
    assert_vec3(turned_x(posed(f, root, 3)), 0, 1, 0);
}

static void a_cubic_spline_scales_its_tangents_by_the_interval(void **state) {
    const scene_fixture *f = *state;
    // x = t^3 on [1, 3], so the values are 1 and 27 and the slopes 3 and 27. The 99s are never
    // used.
    const cadre_entity root = spawn_clip(
        f, (test_clip){"", "translation", "CUBICSPLINE", 0, (float[]){1, 3},
                       (float[]){99, 0, 0, 1, 0, 0, 3, 0, 0, 27, 0, 0, 27, 0, 0, 99, 0, 0}, 2});
    assert_near(posed(f, root, 0).position.x, 1, 0);
    assert_near(posed(f, root, 1.5f).position.x, 3.375, 1e-5);
    assert_near(posed(f, root, 2).position.x, 8, 1e-5);
    assert_near(posed(f, root, 3).position.x, 27, 0);

    const cadre_entity turning = spawn_clip(
        f, (test_clip){"", "rotation", "CUBICSPLINE", 0, (float[]){0, 1},
                       (float[24]){[7] = 1, [18] = 1}, 2}); // From no turn to half a turn about Z.
    assert_vec3(turned_x(posed(f, turning, 0.5f)), 0, 1, 0);
}

static void weights_move_every_primitive_and_rest_at_their_defaults(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root =
        spawn_clip(f, (test_clip){"", "weights", nullptr, 0, (float[]){0, 1}, (float[]){0, 4}, 2});
    assert_vec3(cadre_scene_bounds(f->scene).min, 0, 0, 0.25f);
    const uint64_t version = f->scene->weights_version;
    posed(f, root, 0.75f);
    assert_true(f->scene->weights_version != version);
    assert_vec3(cadre_scene_bounds(f->scene).min, 0, 0, 3);
    assert_ok(cadre_instance_stop(f->scene, root, 0));
    assert_vec3(cadre_scene_bounds(f->scene).max, 1, 1, 0.25f);

    const cadre_entity part = cadre_scene_entity_at(f->scene, f->scene->poses.items[0].entity);
    assert_ok(cadre_entity_set_mesh(f->scene, part, f->cube));
    posed(f, root, 1);
    assert_vec3(cadre_scene_bounds(f->scene).max, 1, 1, 4);
}

static void keys_that_overflow_leave_the_scene_finite(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root =
        spawn_clip(f, (test_clip){"", "translation", "CUBICSPLINE", 0, (float[]){0, 1e30f},
                                  (float[18]){[6] = 1e30f}, 2});
    assert_vec3(posed(f, root, 5e29f).position, 0, 0, 0);
}

static void a_clip_loops_at_its_speed_in_either_direction(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root = spawn_once(f, two_movers());
    assert_false(cadre_scene_animate(f->scene, 1));
    play(f, root, "slide", (cadre_play_desc){.time = 4.5f, .speed = 2});
    assert_vec3(movers(f, root), 5, 50, 0);
    forget_changes(f->scene);
    assert_true(cadre_scene_animate(f->scene, 1.25f));
    assert_vec3(movers(f, root), 10, 50, 0);
    assert_int_equal(change_count(f->scene), 1);
    assert_true(cadre_bitset_has(&f->scene->changes[CADRE_CHANGE_POSITION],
                                 node_named(f, root, "a").index));
    assert_ok(cadre_instance_set_speed(f->scene, root, -1));
    assert_true(cadre_scene_animate(f->scene, 1.5f));
    assert_true(cadre_scene_animate(f->scene, NAN));
    assert_vec3(movers(f, root), 15, 50, 0);
}

static void a_paused_or_finished_instance_changes_nothing(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root = spawn_once(f, two_movers());
    play(f, root, "slide", (cadre_play_desc){.once = true, .time = 1});
    assert_ok(cadre_instance_set_paused(f->scene, root, true));
    assert_false(cadre_scene_animate(f->scene, 5));
    assert_vec3(movers(f, root), 10, 50, 0);
    assert_ok(cadre_instance_set_paused(f->scene, root, false));
    assert_true(cadre_scene_animate(f->scene, 5));
    assert_vec3(movers(f, root), 20, 50, 0);
    assert_true(playback_of(f, root).finished);
    forget_changes(f->scene);
    assert_false(cadre_scene_animate(f->scene, 5));
    assert_int_equal(change_count(f->scene), 0);

    play(f, root, "back", (cadre_play_desc){.once = true, .speed = -1});
    assert_true(cadre_scene_animate(f->scene, 0.5f));
    assert_vec3(movers(f, root), -30, 50, 0);
    assert_int_equal(playback_of(f, root).clip, 1);
    assert_near(playback_of(f, root).time, 1.5, 0);
}

static void both_clips_run_during_a_fade(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root = spawn_once(f, two_movers());
    play(f, root, "slide", (cadre_play_desc){.time = 0.5f});
    play(f, root, "back", (cadre_play_desc){.fade_seconds = 1});
    assert_vec3(movers(f, root), 5, 50, 0);
    cadre_scene_animate(f->scene, 0.25f); // 3/4 of 7.5 and 1/4 of -5.
    assert_vec3(movers(f, root), 4.375f, 50, 0);
    assert_true(playback_of(f, root).fading);
    cadre_scene_animate(f->scene, 1);
    assert_vec3(movers(f, root), -25, 50, 0);
    assert_false(playback_of(f, root).fading);
}

static void what_only_one_clip_moves_fades_from_or_to_rest(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root = spawn_once(f, two_movers());
    play(f, root, "slide", (cadre_play_desc){});
    play(f, root, "rise", (cadre_play_desc){.fade_seconds = 1});
    cadre_scene_animate(f->scene, 0.5f); // Halfway from 5 to 100, and from 50 to 0.5.
    assert_vec3(movers(f, root), 52.5f, 25.25f, 0);
    cadre_scene_animate(f->scene, 0.5f);
    assert_vec3(movers(f, root), 100, 1, 0);

    assert_ok(cadre_entity_set_position(f->scene, node_named(f, root, "a"), (cadre_vec3){7, 0, 0}));
    assert_ok(cadre_instance_stop(f->scene, root, 1));
    cadre_scene_animate(f->scene, 0.5f); // Halfway from 1.5 to 50, and "a" is the user's again.
    assert_vec3(movers(f, root), 7, 25.75f, 0);
    assert_true(cadre_scene_animate(f->scene, 0.5f));
    assert_vec3(movers(f, root), 7, 50, 0);
    assert_false(cadre_scene_animate(f->scene, 0));
}

static void an_interrupted_fade_goes_on_from_where_it_was(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity root = spawn_once(f, two_movers());
    play(f, root, "slide", (cadre_play_desc){});
    play(f, root, "rise", (cadre_play_desc){.fade_seconds = 1});
    cadre_scene_animate(f->scene, 0.5f);
    play(f, root, "back", (cadre_play_desc){.fade_seconds = 2});
    assert_vec3(movers(f, root), 52.5f, 25.25f, 0);
    cadre_scene_animate(f->scene, 1); // Halfway from there to -20 and 50.
    assert_vec3(movers(f, root), 16.25f, 37.625f, 0);
}

static void a_crowd_plays_on_several_threads_without_allocating(void **state) {
    enum { CROWD = 6000 };

    const scene_fixture *f = *state;
    cadre_model *model = load_model(f, two_movers());
    cadre_entity roots[CROWD];
    for (int i = 0; i < CROWD; i++) {
        roots[i] = spawn(f, model, (cadre_spawn_desc){});
        play(f, roots[i], "slide", (cadre_play_desc){.time = (float)(i % 8) / 4, .once = true});
    }
    cadre_model_release(model);
    for (int i = 0; i < CROWD; i += 7) {
        assert_ok(cadre_entity_destroy(f->scene, i % 2 ? roots[i] : node_named(f, roots[i], "a")));
    }
    const uint64_t allocations = allocation_count();
    for (int frame = 0; frame < 4; frame++) assert_true(cadre_scene_animate(f->scene, 0.25f));
    assert_int_equal(allocation_count(), allocations);
    for (int i = 0; i < CROWD; i++) {
        if (i % 7) assert_near(movers(f, roots[i]).x, fmin(10 + 2.5 * (i % 8), 20), 1e-4);
    }
}

static void a_bad_request_is_explained_and_the_clip_plays_on(void **state) {
    const scene_fixture *f = *state;
    cadre_scene *scene = f->scene;
    const cadre_entity root = spawn_once(f, two_movers());
    const cadre_status invalid = CADRE_ERROR_INVALID_ARGUMENT;
    play(f, root, "2", (cadre_play_desc){});
    assert_fails(cadre_instance_pose(scene, root, cadre_by_name("ru\nn"), 0), CADRE_ERROR_NOT_FOUND,
                 "no clip \"ru?n\"; it has 0 \"slide\", 1 \"back\", 2 \"rise\"");
    assert_fails(cadre_instance_pose(scene, root, cadre_by_index(3), 0), CADRE_ERROR_NOT_FOUND,
                 "no clip 3");
    assert_fails(cadre_instance_pose(scene, root, cadre_by_index(0), NAN), invalid, "time");
    assert_fails(cadre_instance_play(scene, root, &(cadre_play_desc){.speed = INFINITY}), invalid,
                 "speed");
    assert_fails(cadre_instance_stop(scene, root, -1), invalid, "fade_seconds");
    assert_fails(cadre_instance_set_speed(scene, root, NAN), invalid, "speed");
    assert_fails(cadre_instance_play(scene, node_named(f, root, "a"), nullptr), invalid,
                 "not an instance");
    assert_fails(cadre_instance_play(nullptr, root, nullptr), invalid, "scene is NULL");
    assert_fails(cadre_instance_set_paused(scene, (cadre_entity){}, true), CADRE_ERROR_STALE_HANDLE,
                 "root");
    cadre_scene_animate(scene, 1);
    assert_vec3(movers(f, root), 100, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(linear_keys_are_found_in_any_order_and_clamped),
        scene_test(a_step_holds_until_the_next_key),
        scene_test(rotation_turns_steadily_the_short_way),
        scene_test(a_cubic_spline_scales_its_tangents_by_the_interval),
        scene_test(weights_move_every_primitive_and_rest_at_their_defaults),
        scene_test(keys_that_overflow_leave_the_scene_finite),
        scene_test(a_clip_loops_at_its_speed_in_either_direction),
        scene_test(a_paused_or_finished_instance_changes_nothing),
        scene_test(both_clips_run_during_a_fade),
        scene_test(what_only_one_clip_moves_fades_from_or_to_rest),
        scene_test(an_interrupted_fade_goes_on_from_where_it_was),
        scene_test(a_crowd_plays_on_several_threads_without_allocating),
        scene_test(a_bad_request_is_explained_and_the_clip_plays_on),
    };
    return run_scene_tests(tests);
}
