// Pictures that renderers are known to get wrong.
#include "render/render_fixture.h"
#include "support/process.h"

static void geometry_away_from_its_origin_is_sorted_by_where_it_is(void **state) {
    render_fixture *f = *state;
    const cadre_entity_desc quads[] = {
        {render_quad_at(f->context, (cadre_vec3){0, 0, -2}), f->veil, .color = COLOR_RED},
        {render_quad_at(f->context, (cadre_vec3){0, 0, -5}), f->veil, .color = COLOR_BLUE}};
    for (int first = 0; first < 2; first++) {
        cadre_scene_clear(f->scene);
        render_add(f, quads[first]);
        render_add(f, quads[!first]);
        cadre_camera_look_at(&f->view.camera, (cadre_vec3){}, (cadre_vec3){0, 0, -3});
        assert_pixel(render(f), 32, 32, pixel_of(0.5f, 0, 0.25f));
        cadre_camera_look_at(&f->view.camera, (cadre_vec3){0, 0, -7}, (cadre_vec3){0, 0, -3});
        assert_pixel(render(f), 32, 32, pixel_of(0.25f, 0, 0.5f));
    }
    cadre_mesh_release(quads[0].mesh);
    cadre_mesh_release(quads[1].mesh);
}

static void ties_among_blended_objects_fall_the_same_way_every_frame(void **state) {
    render_fixture *f = *state;
    const cadre_color colors[] = {COLOR_RED, COLOR_GREEN, COLOR_BLUE};
    cadre_material *half = render_material(
        f, (cadre_material_desc){CADRE_SHADING_UNLIT, .base_color = {1, 1, 1, 0.5f}});
    for (int i = 0; i < 1000; i++) {
        const int cell[] = {i % 10, i / 10 % 10, i / 100};
        const cadre_vec3 position = {(float)cell[0], (float)cell[1], -(float)cell[2]};
        render_add(f, (cadre_entity_desc){f->cube, half, position, .scale = {1.2f, 1.2f, 0.8f},
                                          .color = colors[i % 3]});
    }
    assert_ok(cadre_context_resize(f->context, 32, 32));
    f->view.camera.position = (cadre_vec3){4.5f, 4.5f, 8};
    assert_int_equal(count_lit_pixels(render_reference(f, f->scene, ALL_CULLING)), 32 * 32);
    for (int i = 0; i < 200; i++) {
        render(f);
        assert_like_reference(f);
    }
    cadre_material_release(half);
}

enum { FIELD = 512, FIELD_OBJECTS = 71000 };

static cadre_entity_desc field_object(cadre_mesh *mesh, uint32_t i) {
    const cadre_color colors[] = {COLOR_RED, COLOR_GREEN, COLOR_BLUE};
    return (cadre_entity_desc){mesh, .position = grid_point(i % FIELD, i / FIELD),
                               .color = colors[i % 3]};
}

static void assert_field(render_fixture *f, const cadre_entity *entities, uint32_t count) {
    const uint32_t pixels[] = {PIXEL_RED, PIXEL_GREEN, PIXEL_BLUE};
    render(f);
    for (uint32_t i = 0; i < FIELD * f->picture.height; i++) {
        const bool is_alive = i < count && cadre_entity_exists(f->scene, entities[i]);
        assert_pixel(&f->picture, i % FIELD, i / FIELD, is_alive ? pixels[i % 3] : PIXEL_BLACK);
    }
    assert_int_equal(count_lit_pixels(&f->picture), cadre_scene_count(f->scene));
}

static void a_scene_outgrows_its_buffers(void **state) {
    render_fixture *f = *state;
    static cadre_entity entities[FIELD_OBJECTS];
    render_use_grid(f, FIELD, 2);
    uint32_t count = 0;
    while (count < 300) {
        cadre_mesh *own = render_quad_at(f->context, (cadre_vec3){});
        entities[count] = render_add(f, field_object(own, count));
        cadre_mesh_release(own);
        assert_field(f, entities, ++count);
    }
    render_use_grid(f, FIELD, FIELD);
    for (; count < 70000; count++) entities[count] = render_add(f, field_object(f->quad, count));
    assert_field(f, entities, count);
    for (uint32_t i = 1; i < count; i += 2) assert_ok(cadre_entity_destroy(f->scene, entities[i]));
    assert_field(f, entities, count);
    for (; count < FIELD_OBJECTS; count++)
        entities[count] = render_add(f, field_object(f->quad, count));
    assert_field(f, entities, count);
    assert_int_equal(cadre_scene_count(f->scene), 36000);
}

static cadre_vec3 on_ring(float degrees, uint64_t *seed) {
    const float radius = random_between(seed, 8, 30);
    const float angle = cadre_radians(degrees);
    return (cadre_vec3){-radius * sinf(angle), random_between(seed, -3, 3), -radius * cosf(angle)};
}

static void culling_never_shows(void **state) {
    render_fixture *f = *state;
    cadre_material *materials[8];
    for (int i = 0; i < 8; i++) {
        materials[i] = render_material(f, (cadre_material_desc){CADRE_SHADING_UNLIT,
                                                                {(float)(i + 1) / 8, 0.5f, 0.1f, 1},
                                                                .double_sided = i % 2});
    }
    uint64_t seed = 10;
    cadre_entity ring[2000];
    for (int i = 0; i < 2000; i++) {
        ring[i] = render_add(f, (cadre_entity_desc){f->cube, materials[i % 8],
                                                    .position = on_ring((float)i * 0.18f, &seed)});
    }
    render_force_occlusion(f);
    cadre_renderer_set_measuring(f->renderer, true);
    f->view.camera.position = (cadre_vec3){};
    for (int frame = 0; frame <= 120; frame++) {
        const float degrees = frame < 120 ? 3 * (float)frame : 3 * 119 + 180;
        f->view.camera.rotation =
            cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, cadre_radians(degrees));
        for (int i = 0; frame == 60 && i < 500; i++) {
            const cadre_vec3 ahead = on_ring(random_between(&seed, 160, 200), &seed);
            assert_ok(cadre_entity_set_position(f->scene, ring[(1750 + i) % 2000], ahead));
            if (i < 100)
                assert_ok(cadre_entity_set_material(f->scene, ring[950 + i], materials[i % 3]));
        }
        assert_culling_is_unseen(f);
        assert_between(cadre_renderer_get_stats(f->renderer).objects_drawn, frame < 50, 900);
    }
    for (int i = 0; i < 8; i++) cadre_material_release(materials[i]);
}

// Its one joint and its one morph target each move the whole of it.
static cadre_mesh *make_bar(cadre_context *context) {
    const cadre_vec3 corners[] = {{-0.5f, -0.2f, 0}, {0.5f, -0.2f, 0}, {0, 0.4f, 0}};
    const cadre_vec3 offsets[] = {{20, 0, 0}, {20, 0, 0}, {20, 0, 0}};
    cadre_mesh *bar = cadre_mesh_create(
        context, &(cadre_mesh_desc){.vertex_count = 3,
                                    .positions = corners,
                                    .joints_per_vertex = 1,
                                    .joints = (const uint16_t[]){0, 0, 0},
                                    .weights = (const float[]){1, 1, 1},
                                    .morph_targets = &(cadre_morph_target){.positions = offsets},
                                    .morph_target_count = 1});
    assert_made(bar);
    return bar;
}

static void a_mesh_animated_out_of_its_rest_bounds_stays_visible(void **state) {
    render_fixture *f = *state;
    render_force_occlusion(f);
    cadre_mesh *mesh = make_bar(f->context);
    for (int kind = 0; kind < 4; kind++) {
        const bool by_skin = kind % 2;
        const bool is_blended = kind / 2;
        cadre_scene_clear(f->scene);
        const cadre_entity joint = render_add(f, (cadre_entity_desc){});
        const cadre_entity bar =
            render_add(f, (cadre_entity_desc){mesh, .material = is_blended ? f->veil : f->unlit});
        if (by_skin) assert_ok(cadre_entity_set_skin(f->scene, bar, &joint, nullptr, 1));
        for (int frame = 1; frame <= 60; frame++) {
            const float weight = (float)frame / 60;
            f->view.camera.position.x = 20 * weight;
            assert_ok(by_skin ? cadre_entity_set_position(f->scene, joint,
                                                          (cadre_vec3){20 * weight, 0, 0})
                              : cadre_entity_set_morph_weights(f->scene, bar, &weight, 1));
            assert_culling_is_unseen(f);
            assert_pixel(&f->picture, 32, 32,
                         is_blended ? pixel_of(0.5f, 0.5f, 0.5f) : PIXEL_WHITE);
        }
    }
    cadre_mesh_release(mesh);
}

static void assert_stripes_read_back(render_fixture *f, uint32_t width, uint32_t height) {
    render_use_grid(f, width, height);
    render(f);
    assert_int_equal(cadre_image_size_bytes(&f->picture), (size_t)width * height * 4);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            assert_pixel(&f->picture, x, y, y == 0 ? PIXEL_GREEN : x % 2 ? PIXEL_BLUE : PIXEL_RED);
    assert_ok(cadre_image_save_png(&f->picture, "stripes.png"));
    cadre_image_free(&f->reference);
    f->reference = load_picture("stripes.png");
    assert_like_reference(f);
}

static void awkward_sizes_read_back_straight(void **state) {
    render_fixture *f = *state;
    for (uint32_t x = 0; x < 1001; x++) {
        render_add(f,
                   (cadre_entity_desc){f->quad, .position = grid_point(x, 20), .scale = {1, 40, 1},
                                       .color = x % 2 ? COLOR_BLUE : COLOR_RED});
    }
    render_add(f, (cadre_entity_desc){f->quad, .position = {0, -0.5f, 1}, .scale = {2002, 1, 1},
                                      .color = COLOR_GREEN});
    void *folder = nullptr;
    enter_scratch_folder(&folder);
    const uint32_t widths[] = {1, 63, 64, 65, 257, 1001};
    const uint32_t heights[] = {1, 3, 37};
    for (size_t i = 0; i < COUNT_OF(widths) * COUNT_OF(heights); i++)
        assert_stripes_read_back(f, widths[i / 3], heights[i % 3]);
    leave_scratch_folder(&folder);
}

static void far_from_the_origin_nothing_bends_or_shakes(void **state) {
    render_fixture *f = *state;
    f->view.lighting = (cadre_lighting){.no_environment = true, .no_shadows = true};
    cadre_material *matte =
        render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    const cadre_entity cube =
        render_add(f, (cadre_entity_desc){f->cube, matte, .rotation = {1, 2, 3, 9}});
    render_add(f, (cadre_entity_desc){f->cube, f->veil, .position = {0.31f, 0.77f, 0.13f},
                                      .scale = {0.4f, 0.4f, 0.4f}, .parent = cube});
    const float shifts[] = {0, 1e5f, 1e6f};
    for (int step = 0; step < 8; step++) {
        for (size_t i = 0; i < COUNT_OF(shifts); i++) {
            const cadre_vec3 shift = {shifts[i], 0, shifts[i]};
            assert_ok(cadre_entity_set_position(f->scene, cube, shift));
            f->view.camera.position =
                cadre_vec3_add(shift, (cadre_vec3){0.25f * (float)step - 1, 0, 3});
            assert_true(count_lit_pixels(render(f)) > 200);
            if (i == 0) {
                render_keep(f);
                continue;
            }
            assert_int_equal(count_strays(&f->picture, &f->reference, 2), 0);
            assert_between(count_changed_pixels(&f->picture, &f->reference), 0, 8);
        }
    }
    cadre_material_release(matte);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(geometry_away_from_its_origin_is_sorted_by_where_it_is),
        render_test(ties_among_blended_objects_fall_the_same_way_every_frame),
        render_test(a_scene_outgrows_its_buffers),
        render_test(culling_never_shows),
        render_test(a_mesh_animated_out_of_its_rest_bounds_stays_visible),
        render_test(awkward_sizes_read_back_straight),
        render_test(far_from_the_origin_nothing_bends_or_shakes),
    };
    return run_render_tests(tests, argc, argv);
}
