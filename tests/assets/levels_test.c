// The stated error of each detail level, against distances measured here by brute force.
#include "assets/stored.h"

// The distance to a triangle is the least of those to its edges, or else that to its plane. This
// solves for barycentric coordinates in doubles, which is not how the library goes about it.
static double triangle_distance(const cadre_shape_vertex *c, cadre_vec3 point) {
    const cadre_vec3 points[] = {c[1].position, c[2].position, point};
    const cadre_vec3 a = c[0].position;
    double dots[3][3] = {{0}};
    for (int i = 0; i < 9; i++) {
        const cadre_vec3 p = points[i / 3], q = points[i % 3];
        dots[i / 3][i % 3] = ((double)p.x - a.x) * ((double)q.x - a.x) +
                             ((double)p.y - a.y) * ((double)q.y - a.y) +
                             ((double)p.z - a.z) * ((double)q.z - a.z);
    }
    const double uu = dots[0][0], uv = dots[0][1], vv = dots[1][1];
    const double up = dots[0][2], vp = dots[1][2], area = uu * vv - uv * uv;
    const double along = fmin(fmax((vp - up - uv + uu) / (uu - 2 * uv + vv), 0), 1);
    const double candidates[][2] = {{fmin(fmax(up / uu, 0), 1), 0},
                                    {0, fmin(fmax(vp / vv, 0), 1)},
                                    {1 - along, along},
                                    {(up * vv - vp * uv) / area, (vp * uu - up * uv) / area}};
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        const double s = candidates[i][0], t = candidates[i][1];
        if (i == 3 && !(s >= 0 && t >= 0 && s + t <= 1)) continue;
        least = fmin(least, s * s * uu + 2 * s * t * uv + t * t * vv - 2 * (s * up + t * vp));
    }
    return sqrt(fmax(least + dots[2][2], 0));
}

// The farthest that a lattice of points on `from` gets from `to`.
static double farthest_from(stored_level from, stored_level to) {
    const int steps = from.count < 600 ? 12 : from.count < 3000 ? 6 : 3;
    double farthest = 0;
    uint32_t near = 0;
    for (const cadre_shape_vertex *c = from.corners; c < from.corners + from.count; c += 3) {
        const cadre_vec3 u = cadre_vec3_sub(c[1].position, c[0].position);
        const cadre_vec3 v = cadre_vec3_sub(c[2].position, c[0].position);
        for (int i = 0; i < (steps + 1) * (steps + 1); i++) {
            const int s = i % (steps + 1), t = i / (steps + 1);
            if (s + t > steps) continue;
            const cadre_vec3 point = cadre_vec3_add(
                c[0].position, cadre_vec3_add(cadre_vec3_scale(u, (float)s / (float)steps),
                                              cadre_vec3_scale(v, (float)t / (float)steps)));
            // Outward from the last triangle found, until one shows that this point is no record.
            double least = INFINITY;
            uint32_t at = near;
            for (uint32_t k = 0; k < to.count / 3 && least > farthest; k++) {
                at = (k % 2 ? near + 3 * (k + 1) / 2 : near + to.count - 3 * k / 2) % to.count;
                least = fmin(least, triangle_distance(to.corners + at, point));
            }
            near = at;
            farthest = fmax(farthest, least);
        }
    }
    return farthest;
}

// No error may be more than `most_slack` times the distance. Releases the mesh.
static void check_levels(cadre_mesh *mesh, double most_slack) {
    assert_made(mesh);
    cadre_mesh_request_levels(mesh);
    assert_ok(cadre_assets_wait_for_levels(mesh->assets));
    assert_true(mesh->level_count >= 4);
    const stored_level full = read_level(mesh, 0);
    for (uint32_t i = 1; i < mesh->level_count; i++) {
        const stored_level level = read_level(mesh, i);
        const double error = mesh->levels[i].error;
        const double distance = fmax(farthest_from(level, full), farthest_from(full, level));
        const double rounding = 4e-7 * (cadre_vec3_length(mesh->bounds.max) + mesh->radius);
        assert_that(distance <= error + rounding && error <= most_slack * distance + rounding,
                    "level %u strays by %g and states %g", i, distance, error);
        assert_true(error >= mesh->levels[i - 1].error);
        assert_true(level.count <= mesh->levels[i - 1].indices.count);
        for (uint32_t c = 0; c < level.count; c++) {
            const cadre_vec3 p = level.corners[c].position;
            const cadre_box grown = cadre_box_union(mesh->bounds, (cadre_box){p, p});
            assert_memory_equal(&grown, &mesh->bounds, sizeof grown);
        }
        free(level.corners);
    }
    assert_true(mesh->levels[mesh->level_count - 1].indices.count < full.count / 6);
    free(full.corners);
    cadre_mesh_release(mesh);
}

static void errors_of_round_shapes_are_true_and_tight(void **state) {
    cadre_context *context = ((render_fixture *)*state)->context;
    check_levels(cadre_mesh_sphere(context, 0.5f, 16), 2);
    check_levels(cadre_mesh_sphere(context, 300, 48), 2);
    check_levels(cadre_mesh_torus(context, 0.01f, 0.003f, 36), 3);
}

enum { SIDE = 28, CORNERS = 6 * SIDE * SIDE };

// Rough open ground with spikes and holes, in four islands of texture. No vertex is shared.
static cadre_mesh *rough_ground(cadre_context *context, uint64_t seed, cadre_vec3 origin) {
    cadre_vec3 grid[SIDE + 1][SIDE + 1];
    for (int i = 0; i < (SIDE + 1) * (SIDE + 1); i++) {
        const int column = i % (SIDE + 1), row = i / (SIDE + 1);
        const float x = (float)column + random_between(&seed, -0.4f, 0.4f);
        const float z = (float)row + random_between(&seed, -0.4f, 0.4f);
        const float spike = random_below(&seed, 150) ? 0 : 3;
        const float y = 2 * sinf(x / 4) * cosf(z / 3) + random_between(&seed, 0, 0.1f) + spike;
        grid[row][column] = cadre_vec3_add(origin, (cadre_vec3){x, y, z});
    }
    cadre_vec3 positions[CORNERS];
    cadre_vec2 uvs[CORNERS];
    uint32_t count = 0;
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        if (random_below(&seed, 200) == 0) continue;
        const int island = (cell % SIDE >= 9) + 2 * (cell / SIDE >= 17);
        for (int c = 0; c < 6; c++, count++) {
            const int x = cell % SIDE + ("001011"[c] - '0'), z = cell / SIDE + ("011010"[c] - '0');
            positions[count] = grid[z][x];
            uvs[count] = (cadre_vec2){(float)x / SIDE + (float)island, (float)z / SIDE};
        }
    }
    return cadre_mesh_create(
        context, &(cadre_mesh_desc){.vertex_count = count, .positions = positions, .uvs = uvs});
}

static void errors_of_irregular_meshes_with_seams_are_true(void **state) {
    cadre_context *context = ((render_fixture *)*state)->context;
    check_levels(rough_ground(context, 1, (cadre_vec3){}), 4);
    check_levels(rough_ground(context, 2, (cadre_vec3){}), 4);
    check_levels(rough_ground(context, 3, (cadre_vec3){5000, -300, 100}), 4);
}

// A simplifier would be glad to drop a small part that lies far from the rest.
static void a_small_separate_part_counts(void **state) {
    cadre_context *context = ((render_fixture *)*state)->context;
    cadre_mesh *sphere = cadre_mesh_sphere(context, 1, 24);
    const stored_level full = read_level(sphere, 0);
    cadre_vec3 positions[1600] = {{3, 0, 0}, {3.01f, 0, 0}, {3, 0.01f, 0}};
    for (uint32_t i = 0; i < full.count; i++) positions[3 + i] = full.corners[i].position;
    cadre_mesh *mesh = cadre_mesh_create(
        context, &(cadre_mesh_desc){.vertex_count = full.count + 3, .positions = positions});
    cadre_mesh_request_levels(mesh);
    assert_ok(cadre_assets_wait_for_levels(mesh->assets));
    assert_true(mesh->level_count > 3);
    assert_true(mesh->levels[3].error < 0.2f); // The speck is 2 from the sphere.
    for (uint32_t i = 1; i < mesh->level_count; i++) {
        const stored_level level = read_level(mesh, i);
        const stored_level speck = {
            (cadre_shape_vertex[]){{positions[0], 0}, {positions[1], 0}, {positions[2], 0}}, 3};
        assert_true(farthest_from(speck, level) <= mesh->levels[i].error);
        free(level.corners);
    }
    free(full.corners);
    cadre_mesh_release(mesh);
    cadre_mesh_release(sphere);
}

static void a_still_asks_for_no_levels_and_no_frame_waits_for_them(void **state) {
    render_fixture *f = *state;
    cadre_mesh *mesh = cadre_mesh_sphere(f->context, 1, 48);
    render_add(f, (cadre_entity_desc){.mesh = mesh});
    f->view.disabled_optimizations = CADRE_OPTIMIZATION_DETAIL_LEVELS;
    render_wait_for_levels(f);
    assert_int_equal(mesh->level_count, 1);

    f->view.disabled_optimizations = 0;
    for (int frame = 0; frame < 2; frame++) { // The first asks, and the second starts the work.
        assert_pixel(render(f), 32, 32, PIXEL_WHITE);
        assert_int_equal(mesh->level_count, 1);
    }
    render_wait_for_levels(f);
    assert_true(mesh->level_count > 1);
    cadre_mesh_release(mesh);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(errors_of_round_shapes_are_true_and_tight),
        render_test(errors_of_irregular_meshes_with_seams_are_true),
        render_test(a_small_separate_part_counts),
        render_test(a_still_asks_for_no_levels_and_no_frame_waits_for_them),
    };
    return run_render_tests(tests, argc, argv);
}
