// What a frame costs, and what it survives.
#include "render/render_fixture.h"

static cadre_context_stats totals(const render_fixture *f) {
    return cadre_context_get_stats(f->context);
}

static cadre_renderer_stats frame_stats(render_fixture *f) {
    render_frame(f);
    return cadre_renderer_get_stats(f->renderer);
}

// A white floor seen from above, under a sun that slants along X.
static cadre_material *light_a_floor(render_fixture *f) {
    cadre_material *matte =
        render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    f->view.camera = (cadre_camera){.position.z = 10, .ortho_height = 8};
    f->view.lighting =
        (cadre_lighting){.sun = {.direction = {1, 0, 1}, .intensity = 2}, .no_environment = true};
    render_add(f, (cadre_entity_desc){f->quad, matte, .scale = {8, 8, 1}, .no_shadow = true});
    return matte;
}

static uint32_t sunlit_floor(void) {
    const float light = 2 / CADRE_PI * sqrtf(0.5f);
    return pixel_of(light, light, light);
}

static void a_whole_frame_is_one_submission(void **state) {
    render_fixture *f = *state;
    cadre_material_release(light_a_floor(f));
    const cadre_entity cube = render_add(f, (cadre_entity_desc){f->cube, .position.z = 2});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.z = 4});
    render_force_occlusion(f);
    render_frame(f);
    for (int i = 0; i < 5; i++) {
        const uint64_t before = totals(f).submissions;
        assert_ok(cadre_entity_set_position(f->scene, cube, (cadre_vec3){(float)i, 0, 2}));
        assert_true(frame_stats(f).shadow_passes > 0);
        assert_int_equal(totals(f).submissions - before, 1);
    }
}

static void the_shadow_pass_runs_only_with_a_caster(void **state) {
    render_fixture *f = *state;
    cadre_material_release(light_a_floor(f));
    assert_pixel(render(f), 16, 32, sunlit_floor());
    assert_int_equal(frame_stats(f).shadow_passes, 0);

    const cadre_entity cube = render_add(f, (cadre_entity_desc){f->cube, .position.z = 2});
    assert_pixel(render(f), 16, 32, PIXEL_BLACK);
    assert_pixel(&f->picture, 48, 32, sunlit_floor());
    assert_true(cadre_renderer_get_stats(f->renderer).shadow_passes > 0);

    f->view.lighting.no_shadows = true;
    assert_int_equal(frame_stats(f).shadow_passes, 0);
    f->view.lighting.no_shadows = false;
    assert_ok(cadre_entity_set_casts_shadow(f->scene, cube, false));
    assert_int_equal(frame_stats(f).shadow_passes, 0);
    assert_ok(cadre_entity_set_casts_shadow(f->scene, cube, true));
    assert_ok(cadre_entity_set_hidden(f->scene, cube, true));
    assert_pixel(render(f), 16, 32, sunlit_floor());
    assert_int_equal(frame_stats(f).shadow_passes, 0);
    assert_ok(cadre_entity_set_hidden(f->scene, cube, false));
    f->view.lighting.no_sun = true;
    assert_int_equal(frame_stats(f).shadow_passes, 0);
}

static void a_caster_outside_the_view_still_casts(void **state) {
    render_fixture *f = *state;
    cadre_material_release(light_a_floor(f));
    render_add(f, (cadre_entity_desc){f->cube, .position = {48, 0, 50}});
    assert_pixel(render(f), 16, 32, PIXEL_BLACK);
    assert_pixel(&f->picture, 48, 32, sunlit_floor());
}

static void a_still_frame_uploads_nothing_of_the_scene(void **state) {
    render_fixture *f = *state;
    cadre_entity cubes[5000];
    assert_ok(cadre_entities_create(
        f->scene, &(cadre_entity_desc){f->cube, f->unlit, .position.z = 9}, 5000, cubes));
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .parent = cubes[7]});
    assert_true(frame_stats(f).scene_bytes_uploaded > 5000);
    assert_int_equal(frame_stats(f).scene_bytes_uploaded, 0);
    f->view.camera.position.x = 1;
    assert_int_equal(frame_stats(f).scene_bytes_uploaded, 0);

    assert_ok(cadre_entity_set_position(f->scene, cubes[10], (cadre_vec3){1, 0, 0}));
    assert_ok(cadre_entity_set_position(f->scene, cubes[4990], (cadre_vec3){1, 0, 0}));
    assert_between(frame_stats(f).scene_bytes_uploaded, 1, 4096);
    assert_int_equal(frame_stats(f).scene_bytes_uploaded, 0);
}

static void a_thousand_materials_share_the_pipelines_and_draws_of_one(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 40, 26);
    render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(0, 25)});
    const uint32_t draw_calls = frame_stats(f).draw_calls;
    const uint64_t compiled = totals(f).pipelines_compiled;
    for (uint32_t i = 0; i < 1000; i++) {
        const uint32_t x = i % 40;
        const uint32_t y = i / 40;
        cadre_material *material = render_material(
            f, (cadre_material_desc){CADRE_SHADING_UNLIT,
                                     .base_color = {(float)x / 40, (float)y / 25, 1, 1}});
        render_add(f, (cadre_entity_desc){f->quad, material, .position = grid_point(x, y)});
        cadre_material_release(material);
    }
    render(f);
    for (uint32_t y = 0; y < 25; y++)
        for (uint32_t x = 0; x < 40; x++)
            assert_pixel(&f->picture, x, y, pixel_of((float)x / 40, (float)y / 25, 1));
    assert_int_equal(frame_stats(f).draw_calls, draw_calls);
    assert_int_equal(totals(f).pipelines_compiled, compiled);
}

static void a_steady_frame_compiles_nothing(void **state) {
    render_fixture *f = *state;
    cadre_material_release(light_a_floor(f));
    const cadre_entity cube = render_add(f, (cadre_entity_desc){f->cube, .position.z = 2});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .parent = cube});
    uint64_t compiled = 0;
    for (int i = 0; i < 40; i++) {
        if (i == 3) compiled = totals(f).pipelines_compiled;
        assert_ok(cadre_entity_set_position(f->scene, cube, (cadre_vec3){(float)i / 20, 0, 2}));
        f->view.camera.position.y = (float)i / 40;
        render_frame(f);
    }
    assert_int_equal(totals(f).pipelines_compiled, compiled);
}

static void expect_next_pixel(cadre_status status, const cadre_image *image, void *user) {
    uint32_t *received = user;
    assert_ok(status);
    assert_int_equal(count_lit_pixels(image), 1);
    assert_pixel(image, *received % 25, *received / 25, PIXEL_WHITE);
    ++*received;
}

static void each_of_500_frames_shows_its_own_transform(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 25, 20);
    const cadre_entity dot = render_add(f, (cadre_entity_desc){.mesh = f->quad});
    uint32_t received = 0;
    for (uint32_t i = 0; i < 500; i++) {
        assert_ok(cadre_entity_set_position(f->scene, dot, grid_point(i % 25, i / 25)));
        const cadre_frame frame = gpu_next_frame(f->context);
        assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
        assert_ok(cadre_frame_read(frame, nullptr, expect_next_pixel, &received));
        assert_ok(cadre_frame_present(frame));
    }
    assert_ok(cadre_context_wait(f->context));
    assert_int_equal(received, 500);
}

// The entity is left with the only references to its mesh, its material and its texture.
static cadre_entity add_textured(render_fixture *f, cadre_vec3 center, uint32_t pixel) {
    cadre_mesh *mesh = render_quad_at(f->context, center);
    cadre_texture *texture = render_texel(f->context, pixel);
    cadre_material *material =
        render_material(f, (cadre_material_desc){CADRE_SHADING_UNLIT,
                                                 .maps[CADRE_MAP_BASE_COLOR].texture = texture});
    const cadre_entity entity = render_add(f, (cadre_entity_desc){mesh, .material = material});
    cadre_texture_release(texture);
    cadre_material_release(material);
    cadre_mesh_release(mesh);
    return entity;
}

static void assets_can_go_while_the_open_frame_uses_them(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 2, 1);
    for (int i = 0; i < 4; i++) {
        const cadre_entity red = add_textured(f, grid_point(0, 0), PIXEL_RED);
        const cadre_frame frame = gpu_next_frame(f->context);
        assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
        assert_ok(cadre_entity_destroy(f->scene, red));
        // These are of the right size to take the places just left.
        const cadre_entity green = add_textured(f, grid_point(1, 0), PIXEL_GREEN);
        assert_pixel(render_finish(f, frame), 0, 0, PIXEL_RED);
        assert_pixel(&f->picture, 1, 0, PIXEL_BLACK);
        assert_pixel(render(f), 0, 0, PIXEL_BLACK);
        assert_pixel(&f->picture, 1, 0, PIXEL_GREEN);
        assert_ok(cadre_entity_destroy(f->scene, green));
    }
}

static void shared_buffers_can_grow_while_the_open_frame_uses_them(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 40, 1);
    add_textured(f, grid_point(0, 0), PIXEL_RED);
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    cadre_mesh *large = cadre_mesh_sphere(f->context, 1, 500);
    assert_made(large);
    for (uint32_t x = 1; x < 40; x++) add_textured(f, grid_point(x, 0), PIXEL_GREEN);
    assert_int_equal(count_lit_pixels(render_finish(f, frame)), 1);
    assert_pixel(render(f), 0, 0, PIXEL_RED);
    assert_int_equal(count_pixels(&f->picture, PIXEL_GREEN), 39);
    cadre_mesh_release(large);
}

static void the_scene_and_the_renderer_can_go_before_the_present(void **state) {
    render_fixture *f = *state;
    add_textured(f, (cadre_vec3){}, PIXEL_BLUE);
    cadre_renderer_set_measuring(f->renderer, true);
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    cadre_scene_release(f->scene);
    cadre_renderer_release(f->renderer);
    f->scene = nullptr;
    f->renderer = nullptr;
    assert_pixel(render_finish(f, frame), 32, 32, PIXEL_BLUE);
}

static void changes_outlive_a_frame_that_webgpu_refused(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 64, 64);
    render_force_occlusion(f);
    const cadre_entity mover = render_add(f, (cadre_entity_desc){f->quad, .color = COLOR_RED});
    add_textured(f, grid_point(63, 63), PIXEL_BLUE);
    render_frame(f);
    for (uint32_t round = 0; round < 3; round++) {
        assert_ok(cadre_entity_set_position(f->scene, mover, grid_point(round, 0)));
        // Enough to outgrow the scene's buffers.
        for (uint32_t i = 0; i < 1280; i++) {
            const cadre_vec3 position = grid_point(i % 64, 1 + 20 * round + i / 64);
            render_add(f, (cadre_entity_desc){f->quad, .position = position});
        }
        add_textured(f, grid_point(round, 63), PIXEL_GREEN);
        const cadre_frame frame = gpu_next_frame(f->context);
        assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
        gpu_spoil(cadre_frame_encoder(frame));
        assert_fails(cadre_frame_present(frame), CADRE_ERROR_GPU, "refused");

        assert_pixel(render(f), round, 0, PIXEL_RED);
        assert_pixel(&f->picture, 63, 63, PIXEL_BLUE);
        assert_int_equal(count_pixels(&f->picture, PIXEL_GREEN), round + 1);
        assert_int_equal(count_pixels(&f->picture, PIXEL_WHITE), 1280 * (round + 1));
    }
}

static void the_first_frame_may_be_the_refused_one(void **state) {
    const render_fixture *shared = *state;
    cadre_context *context = cadre_context_create(&(cadre_context_desc){
        .width = 16, .height = 16, .log = gpu_log_record, .log_user = shared->log});
    assert_made(context);
    render_fixture *f = render_fixture_open(context, shared->log);
    // What is worked out once, such as the filtered studio, is lost with that frame.
    f->view.lighting = (cadre_lighting){.no_sun = true};
    assert_ok(cadre_entity_create(f->scene, &(cadre_entity_desc){.mesh = f->cube}, nullptr));
    const cadre_frame frame = gpu_next_frame(context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    gpu_spoil(cadre_frame_encoder(frame));
    assert_int_equal(cadre_frame_present(frame), CADRE_ERROR_GPU);
    assert_true(gpu_pixel(render(f), 8, 8) >> 24 > 64);
    render_reference(f, f->scene, 0);
    assert_like_reference(f);
    render_fixture_close(f);
    cadre_context_release(context);
}

static const cadre_image *render_sample(render_fixture *f) {
    cadre_material_release(light_a_floor(f));
    f->view.look = (cadre_look){};
    f->view.viewport = (cadre_rect){3, -5, 50, 60};
    render_add(f, (cadre_entity_desc){f->cube, .position.z = 2, .rotation = {1, 2, 3, 4},
                                      .color = {0.9f, 0.3f, 0.1f, 1}});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position = {1, 1, 4}});
    cadre_renderer_set_measuring(f->renderer, true);
    render(f);
    assert_ok(cadre_context_wait(f->context));
    render_frame(f);
    assert_int_equal(cadre_renderer_get_stats(f->renderer).objects_drawn, 3);
    return &f->picture;
}

static void doing_without_optional_features_gives_the_same_picture(void **state) {
    render_fixture *with = *state;
    cadre_context *context = cadre_context_create(&(cadre_context_desc){.width = 64,
                                                                        .height = 64,
                                                                        .stencil = true,
                                                                        .disabled_features = ~0u,
                                                                        .log = gpu_log_record,
                                                                        .log_user = with->log});
    assert_made(context);
    assert_int_equal(cadre_context_adapter(context).features, 0);
    render_fixture *without = render_fixture_open(context, with->log);
    render_sample(with);
    render_sample(without);
    for (uint32_t y = 0; y < 64; y++)
        for (uint32_t x = 0; x < 64; x++)
            assert_pixel(&without->picture, x, y, gpu_pixel(&with->picture, x, y));
    assert_int_equal(count_lit_pixels(&without->picture) > 2000, true);
    assert_true(cadre_renderer_get_stats(without->renderer).gpu_ms[CADRE_STAGE_OPAQUE] == 0);
    render_fixture_close(without);
    cadre_context_release(context);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(a_whole_frame_is_one_submission),
        render_test(the_shadow_pass_runs_only_with_a_caster),
        render_test(a_caster_outside_the_view_still_casts),
        render_test(a_still_frame_uploads_nothing_of_the_scene),
        render_test(a_thousand_materials_share_the_pipelines_and_draws_of_one),
        render_test(a_steady_frame_compiles_nothing),
        render_test(each_of_500_frames_shows_its_own_transform),
        render_test(assets_can_go_while_the_open_frame_uses_them),
        render_test(shared_buffers_can_grow_while_the_open_frame_uses_them),
        render_test(the_scene_and_the_renderer_can_go_before_the_present),
        render_test(changes_outlive_a_frame_that_webgpu_refused),
        render_test(the_first_frame_may_be_the_refused_one),
        render_test(doing_without_optional_features_gives_the_same_picture),
    };
    return run_render_tests(tests, argc, argv);
}
