// What each setting of an entity does to the picture, and the outputs other than colour.
#include "render/random_scene.h"

#include <float.h>

static void a_view_leaves_out_entities_whose_layers_are_all_hidden(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 256, 2);
    for (uint32_t layers = 1; layers < 256; layers++) {
        for (uint32_t y = 0; y < 2; y++) {
            render_add(f, (cadre_entity_desc){f->quad, y ? f->veil : f->unlit,
                                              grid_point(layers, y), .layers = layers});
        }
    }
    const uint32_t masks[] = {0, 1, 0x80, 0x5a, 0xff, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        f->view.hidden_layers = masks[i];
        render(f);
        for (uint32_t layers = 1; layers < 256; layers++) {
            const float light = layers & ~masks[i] ? 1 : 0;
            assert_pixel(&f->picture, layers, 0, pixel_of(light, light, light));
            assert_pixel(&f->picture, layers, 1, pixel_of(light / 2, light / 2, light / 2));
        }
    }
}

static void hiding_follows_the_hierarchy(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 3, 1);
    const cadre_entity root =
        render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(0, 0)});
    cadre_entity_desc desc = {f->quad, .position.x = 1, .parent = root};
    desc.parent = render_add(f, desc);
    desc.material = f->veil;
    const cadre_entity leaf = render_add(f, desc);
    assert_int_equal(count_lit_pixels(render(f)), 3);
    assert_ok(cadre_entity_set_hidden(f->scene, root, true));
    assert_int_equal(count_lit_pixels(render(f)), 0);
    assert_ok(cadre_entity_set_hidden(f->scene, desc.parent, true));
    assert_ok(cadre_entity_set_hidden(f->scene, root, false));
    assert_int_equal(count_lit_pixels(render(f)), 1);
    assert_ok(cadre_entity_set_parent(f->scene, leaf, root));
    assert_pixel(render(f), 1, 0, pixel_of(0.5f, 0.5f, 0.5f));
    assert_ok(cadre_entity_destroy(f->scene, root));
    assert_int_equal(count_lit_pixels(render(f)), 0);
}

static void an_entity_s_colour_multiplies_its_material_s(void **state) {
    render_fixture *f = *state;
    cadre_material_desc desc = {CADRE_SHADING_UNLIT, .base_color = {0.5f, 1, 0.25f, 1}};
    cadre_material *material = render_material(f, desc);
    const cadre_entity quad =
        render_add(f, (cadre_entity_desc){f->quad, material, .color = {0.5f, 0.1f, 1, 0.2f}});
    assert_pixel(render(f), 32, 32, pixel_of(0.25f, 0.1f, 0.25f));
    assert_ok(cadre_entity_set_color(f->scene, quad, (cadre_color){1, 0.5f, 1, 0.4f}));
    assert_pixel(render(f), 32, 32, pixel_of(0.5f, 0.5f, 0.25f));
    desc.alpha_mode = CADRE_ALPHA_BLEND;
    assert_ok(cadre_material_set(material, &desc));
    assert_pixel(render(f), 32, 32, pixel_of(0.2f, 0.2f, 0.1f));
    desc.alpha_mode = CADRE_ALPHA_MASK;
    assert_ok(cadre_material_set(material, &desc));
    assert_int_equal(count_lit_pixels(render(f)), 0);
    cadre_material_release(material);
}

typedef struct hit {
    float depth; // 0 for none.
    cadre_vec3 normal;
    uint32_t id;
} hit;

static cadre_vec3 column(const cadre_mat4 *m, size_t i) {
    return (cadre_vec3){m->m[4 * i], m->m[4 * i + 1], m->m[4 * i + 2]};
}

// Meets a ray with the three slabs of a transformed unit cube.
static hit hit_cube(const cadre_mat4 *world, cadre_vec3 origin, cadre_vec3 direction) {
    hit entry = {};
    float leaving = FLT_MAX;
    for (size_t axis = 0; axis < 3; axis++) {
        const cadre_vec3 normal = cadre_vec3_normalize(
            cadre_vec3_cross(column(world, (axis + 1) % 3), column(world, (axis + 2) % 3)));
        const float speed = cadre_vec3_dot(normal, direction);
        const float middle =
            cadre_vec3_dot(normal, cadre_vec3_sub(column(world, 3), origin)) / speed;
        const float half = fabsf(cadre_vec3_dot(normal, column(world, axis)) / speed) / 2;
        leaving = fminf(leaving, middle + half);
        if (middle - half > entry.depth)
            entry = (hit){middle - half, cadre_vec3_scale(normal, speed > 0 ? -1 : 1), 0};
    }
    return entry.depth < leaving ? entry : (hit){};
}

enum { CUBES = 40, WIDTH = 80, HEIGHT = 50 };

static hit trace(const render_fixture *f, const cadre_entity *cubes, float x, float y) {
    const cadre_camera *camera = &f->view.camera;
    const bool is_ortho = camera->ortho_height > 0;
    const float pixel = (is_ortho ? camera->ortho_height : 2 * tanf(camera->fov / 2)) / HEIGHT;
    const cadre_vec3 across = cadre_quat_rotate(
        camera->rotation, (cadre_vec3){(x - WIDTH / 2.0f) * pixel, (HEIGHT / 2.0f - y) * pixel, 0});
    const cadre_vec3 forward = cadre_quat_rotate(camera->rotation, (cadre_vec3){0, 0, -1});
    const cadre_vec3 origin =
        is_ortho ? cadre_vec3_add(camera->position, across) : camera->position;
    const cadre_vec3 direction = is_ortho ? forward : cadre_vec3_add(forward, across);
    hit nearest = {};
    for (int i = 0; i < CUBES; i++) {
        cadre_mat4 world;
        assert_ok(cadre_entity_world_matrix(f->scene, cubes[i], &world));
        const hit found = hit_cube(&world, origin, direction);
        if (found.depth == 0 || (nearest.id && nearest.depth < found.depth)) continue;
        nearest = found;
        nearest.id = cubes[i].index + 1;
    }
    return nearest;
}

// GPUs snap vertices to a fine grid, so a pixel centre next to an edge may fall either side.
static bool is_clear_of_edges(const render_fixture *f, const cadre_entity *cubes, float x, float y,
                              hit center) {
    for (int i = 0; i < 4; i++) {
        const hit near =
            trace(f, cubes, x + (i & 1 ? 0.02f : -0.02f), y + (i & 2 ? 0.02f : -0.02f));
        if (near.id != center.id || fabsf(near.depth - center.depth) > 0.02f) return false;
        if (center.id && cadre_vec3_dot(near.normal, center.normal) < 0.9999f) return false;
    }
    return true;
}

static void assert_outputs_match_rays(render_fixture *f, const cadre_entity *cubes) {
    static uint32_t ids[HEIGHT][WIDTH];
    static float depths[HEIGHT][WIDTH];
    static cadre_vec4 normals[HEIGHT][WIDTH];
    memcpy(ids, render_output(f, CADRE_OUTPUT_IDS)->pixels, sizeof ids);
    memcpy(depths, render_output(f, CADRE_OUTPUT_DEPTH)->pixels, sizeof depths);
    memcpy(normals, render_output(f, CADRE_OUTPUT_NORMALS)->pixels, sizeof normals);
    int hits = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH;
        const hit expected = trace(f, cubes, (float)x + 0.5f, (float)y + 0.5f);
        if (!is_clear_of_edges(f, cubes, (float)x + 0.5f, (float)y + 0.5f, expected)) continue;
        hits += expected.id != 0;
        assert_int_equal(ids[y][x], expected.id);
        assert_near(depths[y][x], expected.depth, 0.01);
        assert_near(normals[y][x].x, expected.normal.x, 0.01);
        assert_near(normals[y][x].y, expected.normal.y, 0.01);
        assert_near(normals[y][x].z, expected.normal.z, 0.01);
        assert_near(normals[y][x].w, expected.id != 0, 0);
    }
    assert_between(hits, 400, WIDTH * HEIGHT - 400);
}

// Uneven scales under turned parents shear the cubes, and some are mirrored.
static void depth_normals_and_ids_are_those_of_traced_rays(void **state) {
    render_fixture *f = *state;
    assert_ok(cadre_context_resize(f->context, WIDTH, HEIGHT));
    f->view.look = (cadre_look){};
    uint64_t seed = 3;
    cadre_entity cubes[CUBES];
    for (uint32_t i = 0; i < CUBES; i++) {
        cadre_entity_desc desc = {f->cube, i % 5 ? f->unlit : f->veil,
                                  .scale = {1.3f, i % 3 ? 1 : -1, 0.8f}};
        desc.position = random_vec3(&seed, i < 8 ? 3 : 1.2f);
        desc.rotation = random_rotation(&seed);
        if (i >= 8) desc.parent = cubes[random_below(&seed, i)];
        cubes[i] = render_add(f, desc);
    }
    f->view.camera = (cadre_camera){.fov = 0.6f};
    cadre_camera_look_at(&f->view.camera, (cadre_vec3){7, 5, 12}, (cadre_vec3){});
    assert_outputs_match_rays(f, cubes);
    assert_ok(cadre_entity_set_scale(f->scene, cubes[0], (cadre_vec3){-1, -1, -1}));
    assert_ok(cadre_entity_set_parent(f->scene, cubes[1], cubes[0]));
    f->view.camera.ortho_height = 9;
    assert_outputs_match_rays(f, cubes);
}

// Setters refuse NaN, but finite numbers can still multiply to infinity, and that times 0 to NaN.
static void a_transform_that_overflows_spoils_no_other_object(void **state) {
    render_fixture *f = *state;
    render_force_occlusion(f);
    f->view.camera = (cadre_camera){.position.z = 10, .ortho_height = 8};
    f->view.lighting = (cadre_lighting){.sun.direction = {1, 0, 1}, .no_environment = true};
    f->view.look.bloom = 0.05f;
    cadre_material *matte =
        render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    render_add(f, (cadre_entity_desc){f->quad, matte, .scale = {8, 8, 1}});
    render_add(f, (cadre_entity_desc){f->cube, matte, .position.z = 2, .rotation = {1, 2, 3, 9}});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position = {2, 2, 1}, .color = COLOR_RED});
    render_add(f,
               (cadre_entity_desc){f->quad, f->veil, .position = {2, 2, 2}, .color = COLOR_BLUE});
    render(f);
    render_keep(f);

    const cadre_entity_desc parents[] = {
        {.scale = {1e30f, 1e30f, 1e30f}, .rotation = {1, 2, 3, 4}},
        {.position = {FLT_MAX, -FLT_MAX, FLT_MAX}, .scale = {1e30f, 1e30f, 1e30f}},
        {.scale = {1e30f, 0, 0}}};
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        const cadre_entity root = render_add(f, parents[i]);
        const cadre_entity huge = render_add(f, (cadre_entity_desc){.position = {1e30f, 0, 0},
                                                                    .scale = {1e30f, 1e30f, 1e30f},
                                                                    .parent = root});
        render_add(f, (cadre_entity_desc){f->cube, matte, .parent = huge});
        render_add(f, (cadre_entity_desc){f->cube, f->veil, .parent = huge});
        assert_ok(cadre_entity_set_light(f->scene, huge, &(cadre_light){.range = 5}));
        for (int frame = 0; frame < 2; frame++) {
            render(f);
            for (uint32_t at = 0; at < 64 * 64; at++)
                assert_pixel(&f->picture, at % 64, at / 64,
                             gpu_pixel(&f->reference, at % 64, at / 64));
        }
        const cadre_box bounds = cadre_scene_bounds(f->scene);
        assert_near(bounds.max.x - bounds.min.x, 8, 1e-3);
        assert_ok(cadre_entity_destroy(f->scene, root));
    }
    cadre_material_release(matte);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(a_view_leaves_out_entities_whose_layers_are_all_hidden),
        render_test(hiding_follows_the_hierarchy),
        render_test(an_entity_s_colour_multiplies_its_material_s),
        render_test(depth_normals_and_ids_are_those_of_traced_rays),
        render_test(a_transform_that_overflows_spoils_no_other_object),
    };
    return run_render_tests(tests, argc, argv);
}
