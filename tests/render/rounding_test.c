// Transforms and triangles at which floats round badly.
#include "render/render_fixture.h"

static cadre_quat random_turn(uint64_t *seed) {
    return cadre_quat_normalize((cadre_quat){
        random_between(seed, -1, 1), random_between(seed, -1, 1), random_between(seed, -1, 1), 2});
}

static cadre_vec3 normal_at(const cadre_image *normals, uint32_t x, uint32_t y) {
    const float *pixel = (const float *)normals->pixels + (size_t)4 * (y * normals->width + x);
    return (cadre_vec3){pixel[0], pixel[1], pixel[2]};
}

// The determinant of such a matrix is rounding error of either sign.
static void things_under_a_flattened_parent_face_the_right_way(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 64, 1);
    cadre_mesh *plane = cadre_mesh_plane(f->context, 1, 1);
    const cadre_quat upright = {sqrtf(0.5f), 0, 0, sqrtf(0.5f)}; // Turns +Y to +Z.
    uint64_t seed = 1;
    for (uint32_t x = 0; x < 64; x++) {
        const cadre_entity parent =
            render_add(f, (cadre_entity_desc){.position = grid_point(x, 0),
                                              .rotation = random_turn(&seed),
                                              .scale = {1, 1, 0}});
        const cadre_quat tilt = {random_between(&seed, -0.2f, 0.2f), 0.1f, 0.3f, 1};
        render_add(f, (cadre_entity_desc){plane, .parent = parent,
                                          .rotation = cadre_quat_mul(tilt, upright)});
    }
    cadre_mesh_release(plane);
    for (int has_mirrors = 0; has_mirrors < 2; has_mirrors++) {
        render_output(f, CADRE_OUTPUT_NORMALS);
        for (uint32_t x = 0; x < 64; x++)
            assert_that(normal_at(&f->picture, x, 0).z > 0.2f, "plane %u faces away", x);
        render_add(f, (cadre_entity_desc){.scale = {-1, 1, 1}});
    }
    const cadre_material_desc blended = {CADRE_SHADING_UNLIT, .alpha_mode = CADRE_ALPHA_BLEND};
    assert_ok(cadre_material_set(f->unlit, &blended));
    assert_int_equal(count_pixels(render(f), PIXEL_WHITE), 64);
}

static void normals_hold_from_atoms_to_stars_and_in_mirrors(void **state) {
    render_fixture *f = *state;
    const cadre_entity cube = render_add(f, (cadre_entity_desc){.mesh = f->cube});
    const float sizes[] = {1e-10f, 1, 1e12f};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        const float size = sizes[i / 2];
        assert_ok(
            cadre_entity_set_scale(f->scene, cube, (cadre_vec3){i % 2 ? -size : size, size, size}));
        f->view.camera = (cadre_camera){.position.z = 3 * size, .near_plane = size};
        assert_near(normal_at(render_output(f, CADRE_OUTPUT_NORMALS), 32, 32).z, 1, 1e-3);
    }
}

// At 4,000 km floats are a quarter of a metre apart, and the middle of this box is not one of them.
static void culling_spares_a_mesh_in_map_coordinates(void **state) {
    render_fixture *f = *state;
    const float east = 4e6f;
    const cadre_vec3 corners[] = {{east, -1, 0}, {east + 0.25f, 0, 0}, {east, 1, 0}};
    cadre_mesh *mesh =
        cadre_mesh_create(f->context, &(cadre_mesh_desc){.vertex_count = 3, .positions = corners});
    render_add(f, (cadre_entity_desc){.mesh = mesh});
    cadre_mesh_release(mesh);
    f->view.camera = (cadre_camera){.position = {east + 0.5f, 0, 3}, .ortho_height = 0.7f};
    for (int blended = 0; blended < 2; blended++) {
        assert_culling_is_unseen(f);
        assert_true(count_lit_pixels(&f->picture) > 100);
        const cadre_material_desc desc = {CADRE_SHADING_UNLIT, .alpha_mode = CADRE_ALPHA_BLEND};
        assert_ok(cadre_material_set(f->unlit, &desc));
    }
}

// A sliver can cover a sample and miss the pixel's centre, where its colours would run far past
// those of its corners.
static void slivers_are_no_brighter_than_their_vertices(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 16, 1);
    f->view.look.no_antialiasing = false;
    const cadre_vec3 corners[] = {{0, -0.0625f, 0}, {0, -0.1875f, 0}, {64, -0.125f, 0}};
    const cadre_color colors[] = {{0, 0, 0, 1}, {0.1f, 0.1f, 0.1f, 1}, {0.05f, 0.05f, 0.05f, 1}};
    cadre_mesh *sliver = cadre_mesh_create(
        f->context, &(cadre_mesh_desc){.vertex_count = 3, .positions = corners, .colors = colors});
    render_add(f, (cadre_entity_desc){.mesh = sliver});
    cadre_mesh_release(sliver);
    const float quarter = 0.05f / 4; // It covers the top sample, half way between its long edges.
    assert_pixel(render(f), 2, 0, pixel_of(quarter, quarter, quarter));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(things_under_a_flattened_parent_face_the_right_way),
        render_test(normals_hold_from_atoms_to_stars_and_in_mirrors),
        render_test(culling_spares_a_mesh_in_map_coordinates),
        render_test(slivers_are_no_brighter_than_their_vertices),
    };
    return run_render_tests(tests, argc, argv);
}
