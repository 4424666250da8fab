// Scenes of many entities, and deep and wide hierarchies.
#include "render/render_fixture.h"
#include "support/allocations.h"

// Covers the centre of one pixel of the grid.
static cadre_mesh *make_dot(cadre_context *context) {
    const cadre_vec3 corners[] = {{-0.4f, -0.3f, 0}, {0.4f, -0.3f, 0}, {0, 0.4f, 0}};
    cadre_mesh *dot =
        cadre_mesh_create(context, &(cadre_mesh_desc){.vertex_count = 3, .positions = corners});
    assert_made(dot);
    return dot;
}

// Gives each of `count` entities a pixel, row by row. The caller frees the handles.
static cadre_entity *fill_grid(render_fixture *f, uint32_t count, uint32_t width,
                               cadre_entity parent) {
    cadre_entity *entities = malloc(count * sizeof *entities);
    cadre_vec3 *positions = malloc(count * sizeof *positions);
    assert_true(entities && positions);
    for (uint32_t i = 0; i < count; i++) positions[i] = grid_point(i % width, i / width);
    const cadre_entity_desc desc = {make_dot(f->context), f->unlit, .parent = parent};
    assert_ok(cadre_entities_create(f->scene, &desc, count, entities));
    assert_ok(cadre_entities_set_positions(f->scene, entities, count, positions, 0));
    cadre_mesh_release(desc.mesh);
    free(positions);
    return entities;
}

static uint32_t id_at(const cadre_image *ids, uint32_t x, uint32_t y) {
    return ((const uint32_t *)ids->pixels)[(size_t)y * ids->width + x];
}

static void every_entity_draws_with_culling_on_and_off(void **state) {
    render_fixture *f = *state;
    const uint32_t counts[] = {257, 70000, 1000000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        cadre_scene_clear(f->scene);
        render_use_grid(f, 1000, counts[i] / 1000 + 1);
        free(fill_grid(f, counts[i], 1000, (cadre_entity){}));
        assert_culling_is_unseen(f);
        assert_int_equal(count_pixels(&f->picture, PIXEL_WHITE), counts[i]);
    }
}

// Matrices of 48 bytes pass the usual 128 MiB of one binding at 2,796,203 entities.
static void entities_past_the_size_of_one_binding_draw(void **state) {
    enum { WIDTH = 2000, HEIGHT = 1500, COUNT = WIDTH * HEIGHT, SEEN = 16 };

    render_fixture *f = *state;
    render_use_grid(f, SEEN, HEIGHT);
    render_force_occlusion(f);
    cadre_entity *entities = fill_grid(f, COUNT, WIDTH, (cadre_entity){});
    // The parent and the child are far apart in every buffer.
    const cadre_entity last = entities[COUNT - 1];
    assert_ok(cadre_entity_set_parent(f->scene, entities[0], last));
    assert_ok(cadre_entity_set_position(f->scene, entities[0], (cadre_vec3){1, 0, 0}));
    assert_ok(cadre_entity_set_color(f->scene, last, COLOR_RED));
    assert_int_equal(count_pixels(render(f), PIXEL_WHITE), SEEN * HEIGHT - 1);

    assert_ok(cadre_entity_set_position(f->scene, last, (cadre_vec3){2.5f, -7.5f, 1}));
    assert_pixel(render(f), 2, 7, PIXEL_RED);
    render_output(f, CADRE_OUTPUT_IDS);
    assert_int_equal(id_at(&f->picture, 2, 7), last.index + 1);
    assert_int_equal(id_at(&f->picture, 3, 7), entities[0].index + 1);
    for (uint32_t y = 8; y < HEIGHT; y++)
        for (uint32_t x = 0; x < SEEN; x++)
            assert_int_equal(id_at(&f->picture, x, y), entities[y * WIDTH + x].index + 1);
    free(entities);
}

static void assert_drawn_at_its_world_matrix(const render_fixture *f, cadre_entity entity) {
    cadre_mat4 world;
    assert_ok(cadre_entity_world_matrix(f->scene, entity, &world));
    const uint32_t x = (uint32_t)world.m[12];
    const uint32_t y = (uint32_t)-world.m[13];
    assert_true(x < f->picture.width && y < f->picture.height);
    assert_int_equal(id_at(&f->picture, x, y), entity.index + 1);
}

// The chain winds along the rows. Each link is a whole step from its parent and is mirrored in Y,
// so that every product is exact and the order of the factors matters.
static void a_chain_of_100000_follows_its_root(void **state) {
    enum { WIDTH = 400, COUNT = 100000 };

    render_fixture *f = *state;
    render_use_grid(f, WIDTH + 3, COUNT / WIDTH + 3);
    static cadre_entity links[COUNT];
    links[0] = render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(0, 0)});
    for (uint32_t i = 1; i < COUNT; i++) {
        const cadre_vec3 along = {i / WIDTH % 2 ? -1.0f : 1.0f, 0, 0};
        const cadre_vec3 down = {0, i % 2 ? -1.0f : 1.0f, 0};
        links[i] = render_add(f, (cadre_entity_desc){f->quad, .position = i % WIDTH ? along : down,
                                                     .scale = {1, -1, 1}, .parent = links[i - 1]});
    }
    for (uint32_t shift = 0; shift < 2; shift++) {
        assert_ok(cadre_entity_set_position(f->scene, links[0], grid_point(shift, 2 * shift)));
        render_output(f, CADRE_OUTPUT_IDS);
        for (uint32_t i = 0; i < COUNT; i++) {
            const uint32_t x = i / WIDTH % 2 ? WIDTH - 1 - i % WIDTH : i % WIDTH;
            assert_int_equal(id_at(&f->picture, x + shift, i / WIDTH + 2 * shift),
                             links[i].index + 1);
        }
        assert_drawn_at_its_world_matrix(f, links[COUNT - 1]);
    }
    assert_ok(cadre_entity_set_hidden(f->scene, links[70001], true));
    assert_int_equal(count_lit_pixels(render(f)), 70001);
    assert_ok(cadre_entity_destroy(f->scene, links[33]));
    assert_int_equal(count_lit_pixels(render(f)), 33);
}

static void a_root_carries_100000_children_at_the_cost_of_one(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 400, 400);
    const cadre_entity root = render_add(f, (cadre_entity_desc){});
    cadre_entity *children = fill_grid(f, 100000, 400, root);
    render_frame(f);
    const cadre_quat quarter = cadre_quat_axis_angle((cadre_vec3){0, 0, 1}, CADRE_PI / 2);
    assert_ok(cadre_entity_set_rotation(f->scene, root, quarter));
    assert_ok(cadre_entity_set_position(f->scene, root, (cadre_vec3){7, -400, 0}));
    render_output(f, CADRE_OUTPUT_IDS);
    assert_between(cadre_renderer_get_stats(f->renderer).scene_bytes_uploaded, 1, 4096);
    for (uint32_t i = 0; i < 100000; i++) assert_drawn_at_its_world_matrix(f, children[i]);
    free(children);
}

typedef struct cost {
    uint64_t allocations, uploaded_bytes, submissions, draw_calls;
} cost;

static cost cost_of_still_frames(render_fixture *f) {
    // The first move compiles what shadows need, and the pools take a few frames to fill.
    render_frame(f);
    f->view.camera.position.x += 0.25f;
    for (int i = 0; i < 6; i++) render_frame(f);
    assert_ok(cadre_context_wait(f->context));
    const cadre_context_stats before = cadre_context_get_stats(f->context);
    const uint64_t allocations = allocation_count();
    for (int i = 0; i < 4; i++) {
        f->view.camera.position.x += 0.25f;
        render_frame(f);
        assert_ok(cadre_context_wait(f->context));
    }
    const cadre_context_stats after = cadre_context_get_stats(f->context);
    return (cost){allocation_count() - allocations, after.uploaded_bytes - before.uploaded_bytes,
                  after.submissions - before.submissions,
                  cadre_renderer_get_stats(f->renderer).draw_calls};
}

static void a_still_frame_costs_the_same_at_any_size_and_allocates_nothing(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 32, 32);
    render_force_occlusion(f);
    f->view.lighting = (cadre_lighting){.no_environment = true, .shadow_distance = 20};
    cadre_material *matte =
        render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    const cadre_entity root = render_add(f, (cadre_entity_desc){f->cube, .material = matte});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position = grid_point(16, 16)});
    free(fill_grid(f, 1000, 1000, root));
    const cost small = cost_of_still_frames(f);
    free(fill_grid(f, 100000, 1000, root));
    const cost large = cost_of_still_frames(f);
    assert_int_equal(small.allocations, 0);
    assert_int_equal(large.allocations, 0);
    assert_int_equal(large.uploaded_bytes, small.uploaded_bytes);
    assert_int_equal(large.draw_calls, small.draw_calls);
    assert_int_equal(large.submissions, 4);
    cadre_material_release(matte);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(every_entity_draws_with_culling_on_and_off),
        render_test(entities_past_the_size_of_one_binding_draw),
        render_test(a_chain_of_100000_follows_its_root),
        render_test(a_root_carries_100000_children_at_the_cost_of_one),
        render_test(a_still_frame_costs_the_same_at_any_size_and_allocates_nothing),
    };
    return run_render_tests(tests, argc, argv);
}
