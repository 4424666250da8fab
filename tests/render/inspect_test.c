// Picking, and the displays that show geometry.
#include "render/render_fixture.h"

typedef struct answer {
    int calls;
    cadre_pick pick;
} answer;

static void keep(cadre_status status, const cadre_pick *pick, void *user) {
    answer *a = user;
    a->calls++;
    if (status == CADRE_OK) a->pick = *pick;
}

static void ask(render_fixture *f, cadre_frame frame, int32_t x, int32_t y, answer *a) {
    *a = (answer){};
    assert_ok(cadre_renderer_pick(f->renderer, frame, &f->view, f->scene, x, y, keep, a));
}

static cadre_pick pick_at(render_fixture *f, int32_t x, int32_t y) {
    answer a;
    const cadre_frame frame = gpu_next_frame(f->context);
    ask(f, frame, x, y, &a);
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(a.calls, 0);
    assert_ok(cadre_context_wait(f->context));
    assert_int_equal(a.calls, 1);
    return a.pick;
}

static void a_pick_gives_the_nearest_entity_and_the_point_on_it(void **state) {
    render_fixture *f = *state;
    f->view.camera.fov = CADRE_PI / 2; // So at depth d, a pixel is d / 32 across.
    f->view.camera.position = (cadre_vec3){3000, 0, 3};
    const cadre_entity wall = render_add(
        f, (cadre_entity_desc){f->quad, .position = {3000, 0, -5}, .scale = {12, 12, 1}});
    const cadre_entity veil =
        render_add(f, (cadre_entity_desc){f->quad, f->veil, .position = {3000, 0, 1}});
    cadre_pick pick = pick_at(f, 35, 30);
    assert_memory_equal(&pick.entity, &veil, sizeof veil);
    assert_near(pick.depth, 2, 1e-4);
    assert_near(pick.point.x, 3000 + 3.5 * 2 / 32, 1e-3);
    assert_near(pick.point.y, 1.5 * 2 / 32, 1e-4);
    assert_near(pick.point.z, 1, 1e-4);
    pick = pick_at(f, 10, 50);
    assert_memory_equal(&pick.entity, &wall, sizeof wall);
    assert_near(pick.point.x, 3000 - 21.5 * 8 / 32, 1e-3);
    assert_near(pick.point.y, -18.5 * 8 / 32, 1e-3);
    assert_int_equal(pick_at(f, 1, 1).entity.generation, 0);
    assert_int_equal(pick_at(f, INT32_MIN, INT32_MAX).entity.generation, 0);
}

static void a_pick_is_in_the_targets_pixels_and_within_the_viewport(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 8, 8);
    assert_ok(cadre_context_resize(f->context, 32, 32));
    f->view.viewport = (cadre_rect){20, 10, 8, 8};
    render_add(f, (cadre_entity_desc){f->quad, .position = {0, 0, -1}, .scale = {99, 99, 1}});
    const cadre_entity dot =
        render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(2, 5)});
    const cadre_pick pick = pick_at(f, 22, 15);
    assert_int_equal(pick.entity.index, dot.index);
    assert_near(pick.point.x, 2.5, 1e-4);
    assert_near(pick.point.y, -5.5, 1e-4);
    assert_near(pick.depth, 10, 1e-4);
    assert_near(pick_at(f, 23, 15).depth, 11, 1e-4);
    assert_int_equal(pick_at(f, 19, 15).entity.generation, 0);
}

static void a_pick_never_names_the_next_tenant_of_a_row_and_leaves_the_picture_alone(void **state) {
    render_fixture *f = *state;
    const cadre_entity first = render_add(f, (cadre_entity_desc){.mesh = f->cube});
    answer answers[2];
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    ask(f, frame, 32, 32, &answers[0]);
    assert_ok(cadre_entity_destroy(f->scene, first));
    const cadre_entity second = render_add(f, (cadre_entity_desc){f->cube, .color = COLOR_RED});
    assert_int_equal(second.index, first.index);
    ask(f, frame, 32, 32, &answers[1]);
    assert_pixel(render_finish(f, frame), 32, 32, PIXEL_WHITE);
    assert_ok(cadre_context_wait(f->context));
    assert_memory_equal(&answers[0].pick.entity, &first, sizeof first);
    assert_memory_equal(&answers[1].pick.entity, &second, sizeof second);
}

static void normals_are_shown_as_colours(void **state) {
    render_fixture *f = *state;
    f->view.look = (cadre_look){.display = CADRE_DISPLAY_NORMALS, .exposure = 2};
    render_add(f, (cadre_entity_desc){
                      f->cube, f->veil,
                      .rotation = cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, CADRE_PI / 4)});
    render(f); // 255 * (1 -+ sqrt(1/2)) / 2 is 37 and 218.
    assert_pixel(&f->picture, 26, 32, 0x2580daffu);
    assert_pixel(&f->picture, 38, 32, 0xda80daffu);
}

static void a_wireframe_has_each_edge_and_no_face(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 32, 16);
    f->view.look.display = CADRE_DISPLAY_WIREFRAME;
    const cadre_vec3 corners[] = {{2.5f, -2.5f, 0}, {12.5f, -2.5f, 0}, {2.5f, -12.5f, 0}};
    cadre_mesh *meshes[] = {
        cadre_mesh_create(f->context,
                          &(cadre_mesh_desc){2, corners, .topology = CADRE_TOPOLOGY_LINES}),
        cadre_mesh_create(f->context, &(cadre_mesh_desc){3, .positions = corners})};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        render_add(f, (cadre_entity_desc){meshes[i], .position = {16 * (float)i, 0, 0}});
        cadre_mesh_release(meshes[i]);
        assert_between(count_lit_pixels(render(f)), i ? 38 : 9, i ? 42 : 11);
    }
    assert_pixel(&f->picture, 7, 2, PIXEL_WHITE);
    assert_pixel(&f->picture, 16 + 7, 2, PIXEL_WHITE);
    assert_pixel(&f->picture, 16 + 2, 7, PIXEL_WHITE);
    assert_pixel(&f->picture, 16 + 7, 7, PIXEL_WHITE);
    assert_pixel(&f->picture, 16 + 5, 5, PIXEL_BLACK);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(a_pick_gives_the_nearest_entity_and_the_point_on_it),
        render_test(a_pick_is_in_the_targets_pixels_and_within_the_viewport),
        render_test(a_pick_never_names_the_next_tenant_of_a_row_and_leaves_the_picture_alone),
        render_test(normals_are_shown_as_colours),
        render_test(a_wireframe_has_each_edge_and_no_face),
    };
    return run_render_tests(tests, argc, argv);
}
