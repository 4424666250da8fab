#include "assets/stored.h"
#include "support/allocations.h"

// The indices pass over the first vertex and take the rest out of order.
typedef struct square {
    cadre_vec3 positions[5], normals[5];
    cadre_vec2 uvs[5];
    cadre_color colors[5];
} square;

// Covers 4x4 pixels of the grid from (x, 0).
static square square_at(float x, cadre_color color) {
    square s = {.positions = {{99, 9, 9}, {x + 4, 0, 0}, {x, -4, 0}, {x, 0, 0}, {x + 4, -4, 0}}};
    for (int i = 0; i < 5; i++) {
        s.normals[i] = (cadre_vec3){0, 0, 1};
        s.uvs[i] = (cadre_vec2){0.25f, 0.5f};
        s.colors[i] = color;
    }
    return s;
}

// The scene keeps the mesh.
static cadre_mesh *add_square(render_fixture *f, const square *s, cadre_material *material) {
    cadre_mesh *mesh =
        cadre_mesh_create(f->context, &(cadre_mesh_desc){.vertex_count = 5,
                                                         .positions = s->positions,
                                                         .normals = s->normals,
                                                         .uvs = s->uvs,
                                                         .colors = s->colors,
                                                         .indices = (uint32_t[]){3, 2, 4, 3, 4, 1},
                                                         .index_count = 6});
    assert_made(mesh);
    render_use_grid(f, 16, 4);
    render_add(f, (cadre_entity_desc){.mesh = mesh, .material = material});
    cadre_mesh_release(mesh);
    return mesh;
}

static cadre_mesh_changes shape_of(const square *s) {
    return (cadre_mesh_changes){5, .positions = s->positions, .normals = s->normals};
}

static void vertices_moved_into_view_are_drawn_in_the_next_frame(void **state) {
    render_fixture *f = *state;
    cadre_material *const materials[] = {f->unlit, f->veil};
    for (size_t m = 0; m < COUNT_OF(materials); m++) {
        cadre_scene_clear(f->scene);
        square s = square_at(-500, COLOR_RED);
        cadre_mesh *mesh = add_square(f, &s, materials[m]);
        assert_int_equal(count_lit_pixels(render(f)), 0);
        for (uint32_t x = 0; x <= 12; x += 6) {
            s = square_at((float)x, COLOR_GREEN);
            const cadre_mesh_changes changes = shape_of(&s);
            assert_ok(cadre_mesh_update(mesh, &changes));
            assert_int_equal(count_lit_pixels(render(f)), 16);
            assert_pixel(&f->picture, x, 0, pixel_of(m ? 0.5f : 1, 0, 0));
            assert_near(cadre_scene_bounds(f->scene).max.x, x + 4, 0);
        }
    }
}

static void colours_and_texture_coordinates_change_by_themselves(void **state) {
    render_fixture *f = *state;
    uint8_t texels[] = {255, 255, 0, 255, 0, 255, 255, 255};
    cadre_texture *texture = cadre_texture_create(
        f->context, &(cadre_image){2, 1, CADRE_PIXEL_RGBA8, texels}, CADRE_COLOR_SPACE_SRGB);
    cadre_material *material = material_showing(f, texture);
    square s = square_at(0, (cadre_color){1, 0, 1, 1});
    cadre_mesh *mesh = add_square(f, &s, material);
    assert_pixel(render(f), 1, 1, PIXEL_RED);
    for (int i = 0; i < 5; i++) s.uvs[i].x = 0.75f;
    assert_ok(cadre_mesh_update(mesh, &(cadre_mesh_changes){5, .uvs = s.uvs}));
    assert_pixel(render(f), 1, 1, PIXEL_BLUE);
    s = square_at(0, COLOR_GREEN);
    assert_ok(cadre_mesh_update(mesh, &(cadre_mesh_changes){5, .colors = s.colors}));
    assert_pixel(render(f), 1, 1, PIXEL_GREEN);
    cadre_material_release(material);
    cadre_texture_release(texture);
}

static void new_normals_change_the_light(void **state) {
    render_fixture *f = *state;
    cadre_material *matte =
        render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    square s = square_at(0, COLOR_RED);
    cadre_mesh *mesh = add_square(f, &s, matte);
    f->view.lighting.no_sun = false;
    f->view.lighting.no_shadows = true;
    f->view.lighting.sun = (cadre_sun){.direction = {0, 0, 1}, .intensity = CADRE_PI};
    assert_pixel(render(f), 1, 1, PIXEL_RED);
    for (int i = 0; i < 5; i++) s.normals[i] = (cadre_vec3){4, 0, 3};
    const cadre_mesh_changes changes = shape_of(&s);
    assert_ok(cadre_mesh_update(mesh, &changes));
    const uint64_t allocations = allocation_count();
    assert_ok(cadre_mesh_update(mesh, &changes));
    assert_int_equal(allocation_count(), allocations);
    assert_pixel(render(f), 1, 1, pixel_of(0.6f, 0, 0));
    cadre_material_release(matte);
}

static void a_bad_update_changes_nothing(void **state) {
    render_fixture *f = *state;
    square s = square_at(0, COLOR_RED);
    cadre_mesh *mesh = add_square(f, &s, f->unlit);
    s = square_at(8, COLOR_GREEN);

    const struct {
        cadre_mesh_changes changes;
        const char *text;
    } cases[] = {
        {{4, .colors = s.colors}, "vertex_count is 4, and the mesh has 5"},
        {{5, .positions = s.positions, .colors = s.colors}, "give normals too"},
        {{5, .second_uvs = s.uvs, .colors = s.colors}, "without second_uvs"},
        {{5, s.positions, s.normals, .colors = s.colors}, "positions[4] is not finite"},
    };

    s.positions[4].z = INFINITY;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(cadre_mesh_update(mesh, &cases[i].changes), CADRE_ERROR_INVALID_ARGUMENT,
                     cases[i].text);
    }
    assert_pixel(render(f), 1, 1, PIXEL_RED);
    assert_near(cadre_mesh_bounds(mesh).max.x, 4, 0);
}

static void no_stale_detail_level_is_drawn(void **state) {
    render_fixture *f = *state;
    cadre_mesh *sphere = cadre_mesh_sphere(f->context, 1, 64);
    const stored_level full = read_level(sphere, 0);
    cadre_vec3 *positions = calloc(full.count, sizeof *positions);
    assert_made(positions);
    for (int waits = 0; waits < 2; waits++) { // Else the levels are still being made.
        for (uint32_t i = 0; i < full.count; i++) positions[i] = full.corners[i].position;
        cadre_mesh *mesh = cadre_mesh_create(
            f->context, &(cadre_mesh_desc){.vertex_count = full.count, .positions = positions});
        cadre_scene_clear(f->scene);
        render_use_grid(f, 16, 8);
        render_add(f, (cadre_entity_desc){.mesh = mesh, .position = grid_point(3, 3)});
        render_frame(f);
        render_frame(f);
        if (waits) render_wait_for_levels(f);
        if (waits) assert_true(mesh->level_count > 1);
        assert_pixel(render(f), 3, 3, PIXEL_WHITE);

        for (uint32_t i = 0; i < full.count; i++) positions[i].x += 8;
        assert_ok(
            cadre_mesh_update(mesh, &(cadre_mesh_changes){full.count, .positions = positions}));
        render_wait_for_levels(f);
        assert_pixel(render(f), 3, 3, PIXEL_BLACK);
        assert_pixel(&f->picture, 11, 3, PIXEL_WHITE);
        cadre_mesh_release(mesh);
    }
    free(positions);
    free(full.corners);
    cadre_mesh_release(sphere);
}

// Only one point in a thousand is in view, each on a pixel of its own.
static void a_cloud_of_two_million_points_is_drawn_and_moved(void **state) {
    enum { WIDTH = 64, HEIGHT = 32, EVERY = 1000, COUNT = WIDTH * HEIGHT * EVERY };

    render_fixture *f = *state;
    cadre_vec3 *positions = calloc(COUNT, sizeof *positions);
    cadre_color *colors = calloc(COUNT, sizeof *colors);
    assert_true(positions && colors);
    for (uint32_t i = 0; positions && colors && i < COUNT; i++) {
        const uint32_t x = i / EVERY % WIDTH, y = i / EVERY / WIDTH;
        positions[i] = grid_point(i % EVERY == EVERY - 1 ? x : 1000, y);
        colors[i] = (x + y) % 2 ? COLOR_RED : COLOR_BLUE;
    }
    cadre_mesh *cloud =
        cadre_mesh_create(f->context, &(cadre_mesh_desc){.vertex_count = COUNT,
                                                         .positions = positions,
                                                         .colors = colors,
                                                         .topology = CADRE_TOPOLOGY_POINTS});
    assert_made(cloud);
    render_use_grid(f, WIDTH, HEIGHT);
    render_add(f, (cadre_entity_desc){.mesh = cloud});
    assert_int_equal(count_pixels(render(f), PIXEL_RED), WIDTH * HEIGHT / 2);
    assert_pixel(&f->picture, WIDTH - 1, HEIGHT - 1, PIXEL_BLUE);

    for (uint32_t i = 0; positions && i < COUNT; i++) positions[i].x += 1;
    assert_ok(cadre_mesh_update(cloud, &(cadre_mesh_changes){COUNT, .positions = positions}));
    assert_int_equal(count_lit_pixels(render(f)), (WIDTH - 1) * HEIGHT);
    assert_pixel(&f->picture, WIDTH - 1, HEIGHT - 1, PIXEL_RED);
    cadre_mesh_release(cloud);
    free(positions);
    free(colors);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(vertices_moved_into_view_are_drawn_in_the_next_frame),
        render_test(colours_and_texture_coordinates_change_by_themselves),
        render_test(new_normals_change_the_light),
        render_test(a_bad_update_changes_nothing),
        render_test(no_stale_detail_level_is_drawn),
        render_test(a_cloud_of_two_million_points_is_drawn_and_moved),
    };
    return run_render_tests(tests, argc, argv);
}
