// What a change to one asset costs a scene of many.
#include "render/render_fixture.h"

enum { MESH_COUNT = 200 };

static void move_quad(cadre_mesh *quad, float x) {
    const cadre_vec3 corners[] = {
        {x - 0.5f, -0.5f, 0}, {x + 0.5f, -0.5f, 0}, {x + 0.5f, 0.5f, 0}, {x - 0.5f, 0.5f, 0}};
    assert_ok(cadre_mesh_update(quad, &(cadre_mesh_changes){4, .positions = corners}));
}

static uint64_t bytes_uploaded(const render_fixture *f) {
    return cadre_renderer_get_stats(f->renderer).scene_bytes_uploaded;
}

static void updating_a_mesh_uploads_the_bounds_of_its_own_draws_alone(void **state) {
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
    assert_between(bytes_uploaded(f), 1, 3 * 64);

    for (uint32_t x = 10; x < MESH_COUNT; x += 10) move_quad(quads[x], 0);
    move_quad(quads[7], 1000);
    assert_int_equal(count_lit_pixels(render(f)), MESH_COUNT / 10 - 1);
    assert_between(bytes_uploaded(f), 1, 24 * 72);
    for (uint32_t x = 0; x < MESH_COUNT; x++) cadre_mesh_release(quads[x]);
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
        render_test(updating_a_mesh_uploads_the_bounds_of_its_own_draws_alone),
        render_test(a_scene_catches_up_on_the_meshes_updated_while_it_was_not_drawn),
        render_test(a_mesh_that_the_scene_lacks_costs_it_nothing),
        render_test(a_plain_shader_beside_cut_outs_leaves_the_shadows_as_they_are),
    };
    return run_render_tests(tests, argc, argv);
}
