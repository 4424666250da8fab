// What a small change costs a scene of many.
#include "render/render_fixture.h"
#include "support/allocations.h"

enum { MESH_COUNT = 1000, DRAW_BYTES = 256 };

static void move_quad(cadre_mesh *quad, float x) {
    const cadre_vec3 corners[] = {
        {x - 0.5f, -0.5f, 0}, {x + 0.5f, -0.5f, 0}, {x + 0.5f, 0.5f, 0}, {x - 0.5f, 0.5f, 0}};
    assert_ok(cadre_mesh_update(quad, &(cadre_mesh_changes){4, .positions = corners}));
}

static uint64_t bytes_uploaded(const render_fixture *f) {
    return cadre_renderer_get_stats(f->renderer).scene_bytes_uploaded;
}

static void updating_a_mesh_uploads_its_own_draws_alone(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, MESH_COUNT, 2);
    cadre_mesh *quads[MESH_COUNT];
    for (uint32_t x = 0; x < MESH_COUNT; x++) {
        quads[x] = render_quad_at(f->context, (cadre_vec3){-1000, 0, 0});
        render_add(f, (cadre_entity_desc){quads[x], .position = grid_point(x, 0)});
    }
    render_add(f, (cadre_entity_desc){quads[7], f->veil, .position = grid_point(7, 1)});
    cadre_material *two_sided =
        render_material(f, (cadre_material_desc){CADRE_SHADING_UNLIT, .double_sided = true});
    render_add(f, (cadre_entity_desc){quads[7], two_sided, .position = grid_point(8, 1)});
    cadre_material_release(two_sided);
    assert_int_equal(count_lit_pixels(render(f)), 0);

    move_quad(quads[7], 0);
    assert_int_equal(count_lit_pixels(render(f)), 3);
    assert_between(bytes_uploaded(f), 1, 3 * DRAW_BYTES);

    for (uint32_t x = 10; x < MESH_COUNT; x += 10) move_quad(quads[x], 0);
    move_quad(quads[7], 1000);
    assert_int_equal(count_lit_pixels(render(f)), MESH_COUNT / 10 - 1);
    assert_between(bytes_uploaded(f), 1, (MESH_COUNT / 10 + 3) * DRAW_BYTES);
    for (uint32_t x = 0; x < MESH_COUNT; x++) cadre_mesh_release(quads[x]);
}

typedef struct mosaic {
    cadre_mesh *quads[MESH_COUNT];
    cadre_material *materials[4]; // Each of another kind.
    cadre_entity tiles[MESH_COUNT];
} mosaic;

// Gives each pixel a mesh of its own, and one of the first three materials.
static void open_mosaic(render_fixture *f, mosaic *m) {
    render_use_grid(f, MESH_COUNT, 1);
    for (int i = 0; i < 4; i++) {
        m->materials[i] = render_material(
            f, (cadre_material_desc){CADRE_SHADING_UNLIT, .double_sided = i % 2,
                                     .alpha_mode = i / 2 ? CADRE_ALPHA_MASK : CADRE_ALPHA_OPAQUE});
    }
    for (uint32_t x = 0; x < MESH_COUNT; x++) {
        m->quads[x] = render_quad_at(f->context, grid_point(x, 0));
        m->tiles[x] =
            render_add(f, (cadre_entity_desc){m->quads[x], .material = m->materials[x % 3]});
    }
    assert_int_equal(count_lit_pixels(render(f)), MESH_COUNT);
}

static void close_mosaic(const mosaic *m) {
    for (int i = 0; i < 4; i++) cadre_material_release(m->materials[i]);
    for (uint32_t x = 0; x < MESH_COUNT; x++) cadre_mesh_release(m->quads[x]);
}

static void a_draw_or_a_batch_that_comes_or_goes_uploads_only_itself(void **state) {
    render_fixture *f = *state;
    mosaic m;
    open_mosaic(f, &m);
    for (int step = 0; step < 4; step++) {
        if (step == 1) assert_ok(cadre_entity_set_material(f->scene, m.tiles[500], m.materials[3]));
        if (step == 3) assert_ok(cadre_entity_set_material(f->scene, m.tiles[500], m.materials[2]));
        assert_ok(cadre_entity_set_hidden(f->scene, m.tiles[500], step % 2 == 0));
        assert_int_equal(count_lit_pixels(render(f)), MESH_COUNT - (step % 2 == 0));
        assert_between(bytes_uploaded(f), 1, DRAW_BYTES);
    }
    close_mosaic(&m);
}

static void draws_come_go_and_change_batches_in_any_numbers(void **state) {
    render_fixture *f = *state;
    mosaic m;
    open_mosaic(f, &m);
    bool hidden[MESH_COUNT] = {};
    uint64_t seed = 5;
    for (uint32_t round = 0; round < 120; round++) {
        const uint32_t count = (uint32_t[]){1, 10, 100, 5000}[random_below(&seed, 4)];
        const uint32_t hidden_tenths = (uint32_t[]){0, 5, 10}[random_below(&seed, 3)];
        const uint32_t first_material = random_below(&seed, 4);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t x = random_below(&seed, MESH_COUNT);
            hidden[x] = random_below(&seed, 10) < hidden_tenths;
            assert_ok(cadre_entity_set_hidden(f->scene, m.tiles[x], hidden[x]));
            assert_ok(cadre_entity_set_material(
                f->scene, m.tiles[x], m.materials[(first_material + i % (1 + round % 2)) % 4]));
        }
        render(f);
        for (uint32_t x = 0; x < MESH_COUNT; x++)
            assert_pixel(&f->picture, x, 0, hidden[x] ? PIXEL_BLACK : PIXEL_WHITE);
    }
    close_mosaic(&m);
}

static void the_winner_of_two_surfaces_at_one_depth_outlasts_other_draws(void **state) {
    render_fixture *f = *state;
    mosaic m;
    open_mosaic(f, &m);
    render_add(
        f, (cadre_entity_desc){f->quad, m.materials[0], grid_point(999, 0), .color = COLOR_RED});
    for (uint32_t x = 0; x < 900; x += 90) {
        assert_pixel(render(f), 999, 0, PIXEL_RED);
        for (uint32_t i = x; i < x + 90; i++) assert_ok(cadre_entity_destroy(f->scene, m.tiles[i]));
    }
    close_mosaic(&m);
}

// The row of a kind that has died is given to the next, here within one frame.
static void a_new_material_does_not_draw_as_the_one_whose_place_it_takes(void **state) {
    render_fixture *f = *state;
    const cadre_entity back = render_add(f, (cadre_entity_desc){f->quad, .rotation.y = 1});
    for (int round = 0; round < 6; round++) {
        cadre_texture *texel = render_texel(f->context, round % 2 ? PIXEL_RED : PIXEL_GREEN);
        cadre_material *material =
            render_material(f, (cadre_material_desc){CADRE_SHADING_UNLIT, .double_sided = round % 3,
                                                     .maps[CADRE_MAP_BASE_COLOR].texture = texel});
        assert_ok(cadre_entity_set_material(f->scene, back, material));
        cadre_material_release(material);
        cadre_texture_release(texel);
        assert_pixel(render(f), 32, 32,
                     round % 3 == 0 ? PIXEL_BLACK
                     : round % 2    ? PIXEL_RED
                                    : PIXEL_GREEN);
        assert_ok(cadre_entity_set_material(f->scene, back, nullptr));
        cadre_material *plain = render_material(f, (cadre_material_desc){});
        cadre_scene *other = cadre_scene_create(f->context);
        render_reference(f, other, 0);
        cadre_scene_release(other);
        cadre_material_release(plain);
    }
}

static void a_camera_that_moves_again_after_a_pause_allocates_nothing(void **state) {
    render_fixture *f = *state;
    f->view.lighting = (cadre_lighting){.no_environment = true, .shadow_size = 64};
    render_add(f, (cadre_entity_desc){f->cube, .position.y = -1, .scale = {1000, 1, 1000}});
    for (int frame = 0; frame < 20; frame++) {
        f->view.camera.position.x += frame == 1 || frame == 19 ? 1 : 0;
        const uint64_t before = allocation_count();
        render_frame(f);
        assert_ok(cadre_context_wait(f->context));
        if (frame > 10) assert_int_equal(allocation_count() - before, 0);
    }
    assert_int_not_equal(cadre_renderer_get_stats(f->renderer).shadow_passes, 0);
}

static void a_scene_catches_up_on_the_meshes_updated_while_it_was_not_drawn(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 3, 1);
    cadre_mesh *quads[4];
    for (uint32_t x = 0; x < 4; x++) {
        quads[x] = render_quad_at(f->context, (cadre_vec3){-1000, 0, 0});
        if (x < 3) render_add(f, (cadre_entity_desc){quads[x], .position = grid_point(x, 0)});
    }
    assert_int_equal(count_lit_pixels(render(f)), 0);
    cadre_scene *other = cadre_scene_create(f->context);
    const int order[] = {0, 3, 1, 0, 2, 1};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        move_quad(quads[order[i]], 0);
        render_reference(f, other, 0);
    }
    cadre_scene_release(other);
    for (uint32_t x = 0; x < 4; x++) cadre_mesh_release(quads[x]);
    assert_int_equal(count_lit_pixels(render(f)), 3);
}

static void a_mesh_that_the_scene_lacks_costs_it_nothing(void **state) {
    render_fixture *f = *state;
    f->view.lighting.no_sun = false;
    render_add(f, (cadre_entity_desc){.mesh = f->cube});
    render_frame(f);
    move_quad(f->quad, 1);
    render_frame(f);
    assert_int_equal(bytes_uploaded(f), 0);
    assert_int_equal(cadre_renderer_get_stats(f->renderer).shadow_passes, 0);
}

static void a_plain_shader_beside_cut_outs_leaves_the_shadows_as_they_are(void **state) {
    render_fixture *f = *state;
    f->view.lighting.no_sun = false;
    cadre_shader *shader =
        cadre_shader_create(f->context, CADRE_SHADER_SURFACE, nullptr,
                            "fn surface(at: Fragment, s: Surface) -> Surface { return s; }");
    cadre_material *custom =
        render_material(f, (cadre_material_desc){CADRE_SHADING_UNLIT, .shader = shader});
    render_add(f, (cadre_entity_desc){f->cube, .material = custom});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.x = 1});
    cadre_material_release(custom);
    cadre_shader_release(shader);
    render_frame(f);
    assert_int_not_equal(cadre_renderer_get_stats(f->renderer).shadow_passes, 0);
    render_frame(f);
    assert_int_equal(cadre_renderer_get_stats(f->renderer).shadow_passes, 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(updating_a_mesh_uploads_its_own_draws_alone),
        render_test(a_draw_or_a_batch_that_comes_or_goes_uploads_only_itself),
        render_test(draws_come_go_and_change_batches_in_any_numbers),
        render_test(the_winner_of_two_surfaces_at_one_depth_outlasts_other_draws),
        render_test(a_new_material_does_not_draw_as_the_one_whose_place_it_takes),
        render_test(a_camera_that_moves_again_after_a_pause_allocates_nothing),
        render_test(a_scene_catches_up_on_the_meshes_updated_while_it_was_not_drawn),
        render_test(a_mesh_that_the_scene_lacks_costs_it_nothing),
        render_test(a_plain_shader_beside_cut_outs_leaves_the_shadows_as_they_are),
    };
    return run_render_tests(tests, argc, argv);
}
