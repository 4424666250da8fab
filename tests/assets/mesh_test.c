#include "assets/stored.h"
#include "assets/vertex_pack.h"
#include "support/allocations.h"

static const cadre_vec3 triangle[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

static void assert_refused(cadre_context *context, cadre_mesh_desc desc, const char *text) {
    if (!desc.positions) desc.positions = triangle;
    if (!desc.vertex_count) desc.vertex_count = 3;
    assert_null(cadre_mesh_create(context, &desc));
    assert_error_mentions(text);
}

static void a_bad_description_is_refused_by_name(void **state) {
    cadre_context *context = ((render_fixture *)*state)->context;
    const cadre_vec3 broken[] = {{0, 0, 0}, {1, NAN, 0}, {0, 1, 0}};
    assert_refused(context, (cadre_mesh_desc){.positions = broken}, "positions[1] is not finite");
    assert_refused(context, (cadre_mesh_desc){.vertex_count = 2}, "one whole triangle");
    assert_refused(context, (cadre_mesh_desc){.indices = (uint32_t[]){0, 1, 3}, .index_count = 3},
                   "indices[2] is 3");
    assert_refused(context, (cadre_mesh_desc){.index_count = 6}, "indices is NULL");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the fault.
    assert_refused(context, (cadre_mesh_desc){.topology = (cadre_topology)9}, "topology is 9");
    assert_refused(context, (cadre_mesh_desc){.joints_per_vertex = 4}, "joints or weights");
    assert_refused(context,
                   (cadre_mesh_desc){.morph_targets = &(cadre_morph_target){.positions = broken},
                                     .morph_target_count = 1},
                   "morph_targets[0]: positions[1]");
    assert_refused(context, (cadre_mesh_desc){.vertex_count = UINT32_MAX},
                   "4294967295 vertices are past the adapter's limit of");
    assert_null(cadre_mesh_sphere(context, -1, 0));
    assert_error_mentions("radius is -1");
    assert_null(cadre_mesh_torus(context, 1, 0.5f, 2));
    assert_error_mentions("segments is 2");
}

static void unused_vertices_are_left_out_and_empty_normals_mended(void **state) {
    const render_fixture *f = *state;
    cadre_mesh *mesh = cadre_mesh_create(
        f->context, &(cadre_mesh_desc){
                        .vertex_count = 4,
                        .positions = (cadre_vec3[]){{9, 9, 9}, {1, 0, 0}, {0, 2, 0}, {0, 0, 0}},
                        .normals = (cadre_vec3[]){{0, 0, 0}, {0, 0, 1e30f}, {NAN, 0, 0}, {0, 0, 0}},
                        .indices = (uint32_t[]){3, 1, 2},
                        .index_count = 3});
    assert_made(mesh);
    const cadre_box bounds = cadre_mesh_bounds(mesh);
    assert_true(bounds.max.x == 1 && bounds.max.y == 2 && bounds.max.z == 0);
    const stored_level level = read_level(mesh, 0);
    assert_near(level.corners[2].position.y, 2, 0);
    for (int i = 0; i < 3; i++)
        assert_near(cadre_unpack_direction(level.corners[i].normal).z, 1, 0);
    free(level.corners);
    cadre_mesh_release(mesh);
}

static bool same_place(const cadre_shape_vertex *a, const cadre_shape_vertex *b) {
    return cadre_vec3_length(cadre_vec3_sub(a->position, b->position)) == 0;
}

static uint32_t next_corner(uint32_t corner) { return corner - corner % 3 + (corner + 1) % 3; }

// The volume is positive only if the triangles wind outward. 0 stands for an open shape.
static void check_shape(cadre_mesh *mesh, double volume, cadre_vec3 half_size) {
    assert_made(mesh);
    const stored_level level = read_level(mesh, 0);
    const cadre_shape_vertex *c = level.corners;
    double sum = 0;
    for (uint32_t i = 0; i < level.count; i++) {
        const cadre_vec3 a = c[i].position, b = c[next_corner(i)].position;
        const cadre_vec3 third = c[next_corner(next_corner(i))].position;
        const cadre_vec3 face = cadre_vec3_cross(cadre_vec3_sub(b, a), cadre_vec3_sub(third, a));
        assert_near(cadre_vec3_dot(cadre_vec3_normalize(face), cadre_unpack_direction(c[i].normal)),
                    1, 0.03);
        sum += cadre_vec3_dot(a, face) / 18;
        uint32_t opposite_edges = 0;
        for (uint32_t j = 0; j < level.count; j++) {
            opposite_edges +=
                same_place(&c[j], &c[next_corner(i)]) && same_place(&c[next_corner(j)], &c[i]);
        }
        if (volume > 0) assert_int_equal(opposite_edges, 1);
    }
    assert_near(sum, volume, 0.06 * volume);
    const cadre_box box = cadre_mesh_bounds(mesh);
    assert_near(cadre_vec3_length(cadre_vec3_sub(box.max, half_size)), 0, 0.03);
    assert_near(cadre_vec3_length(cadre_vec3_add(box.min, half_size)), 0, 0.03);
    free(level.corners);
    cadre_mesh_release(mesh);
}

static void shapes_are_closed_and_face_outward(void **state) {
    cadre_context *context = ((render_fixture *)*state)->context;
    check_shape(cadre_mesh_cube(context, 2), 8, (cadre_vec3){1, 1, 1});
    check_shape(cadre_mesh_plane(context, 2, 4), 0, (cadre_vec3){1, 0, 2});
    for (uint32_t segments = 31; segments <= 32; segments++) {
        check_shape(cadre_mesh_sphere(context, 2, segments), 32 * M_PI / 3, (cadre_vec3){2, 2, 2});
        check_shape(cadre_mesh_cylinder(context, 1, 3, segments), 3 * M_PI,
                    (cadre_vec3){1, 1.5f, 1});
        check_shape(cadre_mesh_torus(context, 1, 0.5f, segments), M_PI * M_PI / 2,
                    (cadre_vec3){1.5f, 0.5f, 1.5f});
    }
}

static void running_out_of_memory_leaves_nothing_behind(void **state) {
    const render_fixture *f = *state;
    const cadre_ranges *vertices = &f->cube->assets->geometry.vertex_space.ranges;
    const size_t taken = vertices->taken;
    cadre_mesh *mesh = nullptr;
    for (uint64_t nth = 1; !mesh; nth++) {
        assert_int_equal(vertices->taken, taken);
        fail_allocation(nth);
        mesh = cadre_mesh_sphere(f->context, 1, 16);
        if (stop_failing_allocations())
            assert_int_equal(cadre_last_status(), CADRE_ERROR_OUT_OF_MEMORY);
    }
    cadre_mesh_release(mesh);
    assert_int_equal(vertices->taken, taken);
}

// WebGPU's default limit on a buffer is 256 MiB.
static void a_mesh_of_300_mib_is_drawn_if_the_adapter_holds_it(void **state) {
    render_fixture *f = *state;
    const uint32_t count = (300 << 20) / sizeof(cadre_shape_vertex);
    cadre_vec3 *points = calloc(count, sizeof *points); // Untouched, these take no memory.
    assert_made(points);
    points[count - 1] = (cadre_vec3){10, 0, 0};
    cadre_mesh *mesh =
        cadre_mesh_create(f->context, &(cadre_mesh_desc){.vertex_count = count,
                                                         .positions = points,
                                                         .topology = CADRE_TOPOLOGY_POINTS});
    free(points);
    const bool fits = cadre_context_adapter(f->context).max_buffer_bytes > 301 << 20;
    assert_int_equal(mesh != nullptr, fits);
    if (!fits) assert_error_mentions("19660800 vertices are past the adapter's limit");

    render_use_grid(f, 8, 8);
    const cadre_vec3 last_in_view = cadre_vec3_sub(grid_point(1, 1), (cadre_vec3){10, 0, 0});
    render_add(f, (cadre_entity_desc){.mesh = mesh, .position = last_in_view});
    cadre_mesh *cube = cadre_mesh_cube(f->context, 1); // Its vertices lie beyond all those.
    render_add(f, (cadre_entity_desc){.mesh = cube, .position = grid_point(5, 5)});
    assert_pixel(render(f), 5, 5, PIXEL_WHITE);
    assert_pixel(&f->picture, 1, 1, fits ? PIXEL_WHITE : PIXEL_BLACK);
    cadre_mesh_release(cube);
    cadre_mesh_release(mesh);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(a_bad_description_is_refused_by_name),
        render_test(unused_vertices_are_left_out_and_empty_normals_mended),
        render_test(shapes_are_closed_and_face_outward),
        render_test(running_out_of_memory_leaves_nothing_behind),
        render_test(a_mesh_of_300_mib_is_drawn_if_the_adapter_holds_it),
    };
    return run_render_tests(tests, argc, argv);
}
