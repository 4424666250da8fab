// Speed never changes the picture. CADRE_TEST_SEEDS=N tries N scenes instead of the usual few.
#include "render/random_scene.h"

static void assert_all_ways_agree(random_scene *r, uint64_t seed, int frame) {
    render_fixture *f = r->f;
    render(f);
    const uint32_t alone =
        frame % 2 ? CADRE_OPTIMIZATION_FRUSTUM_CULLING : CADRE_OPTIMIZATION_OCCLUSION_CULLING;
    const uint32_t ways[] = {ALL_CULLING, alone};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const size_t changed =
            count_changed_pixels(&f->picture, render_reference(f, f->scene, ways[i]));
        assert_that(changed == 0, "seed %llu, frame %d: %zu pixels change without optimizations %u",
                    (unsigned long long)seed, frame, changed, ways[i]);
    }
    if (frame % 4 != 3) return;
    // Matrices may be kept relative to an earlier camera, which can move an edge across a sample.
    cadre_scene *copy = random_scene_copy(r);
    const size_t strays = count_strays(&f->picture, render_reference(f, copy, ALL_CULLING), 2);
    assert_that(strays <= 2, "seed %llu, frame %d: %zu pixels differ from a scene built anew",
                (unsigned long long)seed, frame, strays);
    cadre_scene_release(copy);
}

static void try_random_scenes(render_fixture *f, uint64_t first_seed) {
    const uint64_t count = seed_count(2);
    render_force_occlusion(f);
    f->view.disabled_optimizations = CADRE_OPTIMIZATION_DETAIL_LEVELS;
    for (uint64_t seed = first_seed; seed < first_seed + count; seed++) {
        assert_ok(cadre_context_resize(f->context, 97 - (uint32_t)(seed % 5) * 9, 67));
        random_scene r;
        random_scene_open(&r, f, seed);
        size_t lit = 0;
        for (int frame = 0; frame < 24; frame++) {
            random_scene_move_camera(&r);
            assert_all_ways_agree(&r, seed, frame);
            assert_int_equal(cadre_renderer_get_stats(f->renderer).occlusion_tests, 1);
            lit += count_lit_pixels(&f->picture);
            random_scene_edit(&r);
        }
        assert_true(lit > (size_t)24 * 200);
        random_scene_close(&r);
    }
}

static void random_scenes_with_shadows(void **state) {
    render_fixture *f = *state;
    f->view.lighting =
        (cadre_lighting){.no_environment = true, .ambient = {0.2f, 0.2f, 0.2f}, .shadow_size = 128};
    try_random_scenes(f, 1000);
}

static void random_scenes_with_antialiasing(void **state) {
    render_fixture *f = *state;
    f->view.lighting = (cadre_lighting){.no_environment = true, .no_shadows = true};
    f->view.look.no_antialiasing = false;
    try_random_scenes(f, 2000);
}

static uint64_t objects_drawn(render_fixture *f) {
    for (int i = 0; i < 4; i++) render(f);
    return cadre_renderer_get_stats(f->renderer).objects_drawn;
}

// Two walls with a slit of less than a pixel between them, and a crowd behind.
static void occlusion_hides_a_crowd_and_spares_what_a_slit_shows(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 64, 64);
    render_force_occlusion(f);
    cadre_renderer_set_measuring(f->renderer, true);
    f->view.look.no_antialiasing = false;
    for (uint32_t i = 0; i < 64 * 8; i++) {
        render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(i % 64, i / 64 * 8),
                                          .color = COLOR_RED});
    }
    cadre_entity_desc wall = {f->quad, .position = {-30, -32, 2}, .scale = {100, 100, 1},
                              .color = COLOR_BLUE};
    render_add(f, wall);
    wall.position.x = 70;
    const cadre_entity door = render_add(f, wall);
    assert_between(objects_drawn(f), 2, 10);

    // Only the sample at an eighth of the pixel's width sees through.
    assert_ok(cadre_entity_set_position(f->scene, door, (cadre_vec3){70.25f, -32, 2}));
    for (int i = 0; i < 3; i++) {
        assert_culling_is_unseen(f);
        assert_pixel(&f->picture, 20, 8, pixel_of(0.25f, 0, 0.75f));
    }
    assert_ok(cadre_entity_destroy(f->scene, door));
    assert_culling_is_unseen(f);
    assert_int_equal(count_pixels(&f->picture, PIXEL_RED), 44 * 8);
}

static uint64_t triangles_drawn(render_fixture *f) {
    objects_drawn(f);
    return cadre_renderer_get_stats(f->renderer).triangles_drawn;
}

// Unlit, each object is one colour, so a stray pixel is an outline that moved by more than one.
static void detail_levels_stay_within_a_pixel(void **state) {
    render_fixture *f = *state;
    assert_ok(cadre_context_resize(f->context, 128, 128));
    cadre_renderer_set_measuring(f->renderer, true);
    cadre_mesh *meshes[] = {cadre_mesh_sphere(f->context, 1, 48),
                            cadre_mesh_torus(f->context, 0.7f, 0.35f, 48)};
    uint64_t seed = 5;
    const cadre_entity root = render_add(f, (cadre_entity_desc){.scale = {3, 1, -2}});
    cadre_entity shapes[2];
    for (int i = 0; i < 2; i++)
        shapes[i] = render_add(f, (cadre_entity_desc){meshes[i], .parent = root});
    render_wait_for_levels(f);
    uint64_t full = 0;
    uint64_t reduced = 0;
    for (int round = 0; round < 40; round++) {
        assert_ok(cadre_entity_set_hidden(f->scene, shapes[round % 2], false));
        assert_ok(cadre_entity_set_hidden(f->scene, shapes[!(round % 2)], true));
        assert_ok(cadre_entity_set_rotation(f->scene, root, random_rotation(&seed)));
        const float distance = 4 * powf(1.06f, (float)round);
        f->view.camera = (cadre_camera){.position = {distance / 2, 0, distance}, .fov = 1.4f};
        if (round % 3 == 0) f->view.camera.ortho_height = 2 * distance;
        f->view.disabled_optimizations = CADRE_OPTIMIZATION_DETAIL_LEVELS;
        full += triangles_drawn(f);
        render_keep(f);
        f->view.disabled_optimizations = 0;
        reduced += triangles_drawn(f);
        assert_true(count_lit_pixels(&f->picture) > 0);
        assert_int_equal(count_strays(&f->picture, &f->reference, 2), 0);
        assert_int_equal(count_strays(&f->reference, &f->picture, 2), 0);
    }
    assert_true(reduced < full / 3);

    render_output(f, CADRE_OUTPUT_DEPTH);
    render_keep(f);
    f->view.disabled_optimizations = ALL_OPTIMIZATIONS;
    render_output(f, CADRE_OUTPUT_DEPTH);
    assert_like_reference(f);
    for (int i = 0; i < 2; i++) cadre_mesh_release(meshes[i]);
}

// Balls recede, each at its own angle, so that they are at several levels. A few have an indirect
// draw each, and many share one for each level.
static void each_object_is_drawn_once_at_its_own_level(void **state) {
    render_fixture *f = *state;
    assert_ok(cadre_context_resize(f->context, 256, 64));
    cadre_renderer_set_measuring(f->renderer, true);
    cadre_mesh *ball = cadre_mesh_sphere(f->context, 1, 48);
    for (uint32_t count = 1; count <= 12; count++) {
        const float distance = 7 * powf(1.2f, (float)count);
        const cadre_vec3 place = {distance * (0.25f * (float)count - 1.6f), 0, 3 - distance};
        render_add(
            f, (cadre_entity_desc){ball, .position = place, .scale = {count % 3 ? 1 : -1, 1, 1}});
        render_wait_for_levels(f);
        const uint64_t reduced = triangles_drawn(f);
        assert_int_equal(cadre_renderer_get_stats(f->renderer).objects_drawn, count);
        assert_true(reduced < (uint64_t)count * 48 * 24);
        render_reference(f, f->scene, ALL_OPTIMIZATIONS);
        assert_int_equal(count_strays(&f->picture, &f->reference, 2), 0);
        assert_int_equal(count_strays(&f->reference, &f->picture, 2), 0);
    }
    cadre_mesh_release(ball);
}

// Squares of half a pixel lie in turn over a pixel's middle and between the middles.
static void what_falls_between_the_samples_is_culled(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 32, 1);
    cadre_renderer_set_measuring(f->renderer, true);
    for (uint32_t i = 0; i < 32; i++) {
        const cadre_vec3 place = {(float)i + (i % 2 ? 0 : 0.5f), -0.5f, 0};
        render_add(f, (cadre_entity_desc){f->quad, .position = place, .scale = {0.5f, 0.5f, 1}});
    }
    assert_int_equal(triangles_drawn(f), 16 * 2);
    assert_int_equal(count_lit_pixels(&f->picture), 16);
    f->view.look.no_antialiasing = false;
    assert_int_equal(triangles_drawn(f), 32 * 2);
    assert_culling_is_unseen(f);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(random_scenes_with_shadows),
        render_test(random_scenes_with_antialiasing),
        render_test(occlusion_hides_a_crowd_and_spares_what_a_slit_shows),
        render_test(detail_levels_stay_within_a_pixel),
        render_test(each_object_is_drawn_once_at_its_own_level),
        render_test(what_falls_between_the_samples_is_culled),
    };
    return run_render_tests(tests, argc, argv);
}
