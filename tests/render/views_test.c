// The manual flow, several views in a frame, and the user's lists among the scene's.
#include "render/render_fixture.h"

static void objects_drawn_one_by_one_make_the_picture_of_a_scene(void **state) {
    render_fixture *f = *state;
    f->view.lighting = (cadre_lighting){.no_environment = true, .no_shadows = true};
    cadre_material *matte =
        render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    const cadre_object objects[] = {
        {f->cube, matte, {0.3f, 0, 0.5f}, {1, 2, 3, 4}, {0.5f, 0.5f, 0.5f}, COLOR_RED},
        {f->cube, f->unlit, {0, 0.2f, -1}, .color = COLOR_GREEN},
        {f->cube, matte, {-0.6f, -0.5f, 0}, {4, 1, 1, 9}, {-0.5f, 0.6f, 0.7f}, COLOR_BLUE},
        {f->quad, f->veil, .position = {0, 0, 1}}};
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const cadre_object *o = &objects[i];
        render_add(f, (cadre_entity_desc){o->mesh, o->material, o->position, o->rotation, o->scale,
                                          .color = o->color});
    }
    for (int round = 0; round < 2; round++) {
        f->view.look.no_antialiasing = round;
        render_reference(f, f->scene, 0);
        assert_true(count_lit_pixels(&f->reference) > 1000);
        const cadre_frame frame = gpu_next_frame(f->context);
        for (size_t i = 0; i < COUNT_OF(objects); i++) {
            const uint64_t before = cadre_context_get_stats(f->context).submissions;
            assert_ok(cadre_renderer_draw(f->renderer, frame, &f->view, &objects[i]));
            assert_int_equal(cadre_context_get_stats(f->context).submissions - before, 1);
        }
        render_finish(f, frame);
        for (uint32_t y = 0; y < 64; y++)
            for (uint32_t x = 0; x < 64; x++)
                assert_pixel(&f->picture, x, y, gpu_pixel(&f->reference, x, y));
    }
    cadre_material_release(matte);
}

static void draw_dot(render_fixture *f, cadre_frame frame, cadre_vec3 at, cadre_color color) {
    const cadre_object dot = {f->quad, f->unlit, at, .color = color};
    assert_ok(cadre_renderer_draw(f->renderer, frame, &f->view, &dot));
}

static void an_object_joins_a_scene_and_is_gone_the_next_frame(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 3, 1);
    render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(0, 0), .color = COLOR_RED});
    cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    draw_dot(f, frame, (cadre_vec3){0.5f, -0.5f, -1}, COLOR_GREEN);
    draw_dot(f, frame, grid_point(1, 0), COLOR_BLUE);
    assert_pixel(render_finish(f, frame), 0, 0, PIXEL_RED);
    assert_pixel(&f->picture, 1, 0, PIXEL_BLUE);

    frame = gpu_next_frame(f->context);
    draw_dot(f, frame, grid_point(2, 0), COLOR_GREEN);
    assert_pixel(render_finish(f, frame), 2, 0, PIXEL_GREEN);
    assert_int_equal(count_lit_pixels(&f->picture), 1);
}

static void a_mesh_can_go_as_soon_as_its_object_is_drawn(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 300, 1);
    const cadre_frame frame = gpu_next_frame(f->context);
    for (uint32_t x = 0; x < 300; x++) {
        const cadre_object object = {
            render_quad_at(f->context, grid_point(x, 0)),
            .material =
                render_material(f, (cadre_material_desc){CADRE_SHADING_UNLIT,
                                                         .base_color = {(float)x / 300, 1, 0, 1}})};
        assert_ok(cadre_renderer_draw(f->renderer, frame, &f->view, &object));
        cadre_mesh_release(object.mesh);
        cadre_material_release(object.material);
    }
    render_finish(f, frame);
    for (uint32_t x = 0; x < 300; x++)
        assert_pixel(&f->picture, x, 0, pixel_of((float)x / 300, 1, 0));
}

static void each_view_of_a_frame_has_its_own_camera_and_state_of_the_scene(void **state) {
    render_fixture *f = *state;
    render_force_occlusion(f);
    const cadre_color colors[] = {COLOR_RED, COLOR_GREEN, COLOR_BLUE};
    const uint32_t pixels[] = {PIXEL_RED, PIXEL_GREEN, PIXEL_BLUE};
    const cadre_entity cube = render_add(f, (cadre_entity_desc){.mesh = f->cube});
    for (int round = 0; round < 3; round++) {
        const cadre_frame frame = gpu_next_frame(f->context);
        for (int32_t i = 0; i < 3; i++) {
            cadre_view view = f->view;
            view.viewport = (cadre_rect){i % 2 * 32, i / 2 * 32, 32, 32};
            view.camera.position.x = 5000 * (float)i;
            assert_ok(cadre_entity_set_position(f->scene, cube,
                                                (cadre_vec3){view.camera.position.x, 0, 0}));
            assert_ok(cadre_entity_set_color(f->scene, cube, colors[i]));
            assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &view, f->scene));
        }
        render_finish(f, frame);
        for (uint32_t i = 0; i < 3; i++) {
            assert_pixel(&f->picture, 16 + i % 2 * 32, 16 + i / 2 * 32, pixels[i]);
            assert_int_equal(count_pixels(&f->picture, pixels[i]), 16 * 16);
        }
        assert_int_equal(count_lit_pixels(&f->picture), 3 * 16 * 16);
    }
}

static void two_scenes_and_two_targets_share_a_frame(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){f->cube, .color = COLOR_RED});
    cadre_scene *other = cadre_scene_create(f->context);
    const cadre_entity_desc wall = {f->quad, f->unlit, .scale = {9, 9, 9}, .color = COLOR_GREEN};
    assert_ok(cadre_entity_create(other, &wall, nullptr));
    cadre_view map = f->view;
    map.target = render_target(f, 9, 5, CADRE_PIXEL_RGBA8);
    for (int round = 0; round < 2; round++) {
        const cadre_frame frame = gpu_next_frame(f->context);
        assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &map, other));
        assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
        assert_pixel(render_finish(f, frame), 32, 32, PIXEL_RED);
        assert_int_equal(count_pixels(&f->picture, PIXEL_GREEN), 0);
        assert_int_equal(gpu_read_color(f->context, map.target), PIXEL_GREEN);
    }
    cadre_target_release(map.target);
    cadre_scene_release(other);
}

static void a_viewport_past_the_edge_is_cropped_not_squeezed(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){f->cube, .rotation = {1, 2, 3, 4}, .scale = {2, 2, 2}});
    f->view.camera.position = (cadre_vec3){0, 0.5f, 4};
    f->view.viewport = (cadre_rect){200, 100, 600, 600};
    assert_ok(cadre_context_resize(f->context, 1280, 720));
    render_reference(f, f->scene, 0);
    assert_pixel(&f->reference, 500, 400, PIXEL_WHITE);
    assert_ok(cadre_context_resize(f->context, 1280, 625));
    render(f);
    assert_true(count_lit_pixels(&f->picture) < count_lit_pixels(&f->reference));
    assert_memory_equal(f->picture.pixels, f->reference.pixels,
                        cadre_image_size_bytes(&f->picture));

    f->view.viewport = (cadre_rect){-300, -300, 600, 600};
    assert_ok(cadre_context_resize(f->context, 64, 300));
    render(f);
    for (uint32_t y = 0; y < 300; y++)
        for (uint32_t x = 0; x < 64; x++)
            assert_pixel(&f->picture, x, y, gpu_pixel(&f->reference, 500 + x, 400 + y));
    f->view.viewport = (cadre_rect){64, 0, 10, 10};
    assert_int_equal(count_lit_pixels(render(f)), 0);
}

// Covers the pass with half-opaque green, in front of everything.
static cadre_draw_list *make_green_veil(const render_fixture *f, cadre_draw_order order,
                                        float depth) {
    static const char wgsl[] =
        "@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {\n"
        "    return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i >> 1u) * 4.0 - 1.0, 1.0, 1.0);\n"
        "}\n"
        "@fragment fn fragment() -> @location(0) vec4f { return vec4f(0.0, 0.5, 0.0, 0.5); }\n";
    WGPURenderPipeline pipeline = cadre_pipeline_acquire(
        f->context, &(cadre_pipeline_desc){.wgsl = wgsl,
                                           .format = cadre_view_pass_format(&f->view),
                                           .blend = CADRE_BLEND_PREMULTIPLIED,
                                           .no_depth_write = true});
    assert_made(pipeline);
    cadre_draw_list *list = cadre_draw_list_create("green veil");
    assert_ok(cadre_draw_list_add(
        list, &(cadre_draw){pipeline, .range.count = 3, .order = order, .depth = depth}));
    wgpuRenderPipelineRelease(pipeline);
    return list;
}

static void sorted_entries_interleave_with_blended_objects(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.z = 1, .color = COLOR_RED});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.z = -1, .color = COLOR_BLUE});

    // Each veil keeps half of what is behind it. Red is 2 m away, and blue 4 m.
    const struct {
        cadre_draw_order order;
        float depth;
        uint32_t pixel;
    } cases[] = {{CADRE_DRAW_SORTED, 5, pixel_of(0.5f, 0.125f, 0.25f)},
                 {CADRE_DRAW_SORTED, 3, pixel_of(0.5f, 0.25f, 0.125f)},
                 {CADRE_DRAW_SORTED, 1, pixel_of(0.25f, 0.5f, 0.125f)},
                 {CADRE_DRAW_BEFORE, 1, pixel_of(0.5f, 0.125f, 0.25f)},
                 {CADRE_DRAW_AFTER, 5, pixel_of(0.25f, 0.5f, 0.125f)}};

    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        f->view.look.no_antialiasing = i % 2;
        cadre_draw_list *list = make_green_veil(f, cases[i / 2].order, cases[i / 2].depth);
        f->view.lists = (const cadre_draw_list *const[]){list};
        f->view.list_count = 1;
        assert_pixel(render(f), 32, 32, cases[i / 2].pixel);
        assert_pixel(&f->picture, 0, 0, pixel_of(0, 0.5f, 0));
        cadre_draw_list_release(list);
    }
}

static void the_scene_s_own_lists_can_be_inspected(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){.mesh = f->cube});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.z = 1});
    render_frame(f);
    cadre_draw_entry entry;
    const cadre_draw_list *opaque = cadre_renderer_list(f->renderer, CADRE_SCENE_LIST_OPAQUE);
    assert_int_equal(cadre_draw_list_count(opaque), 1);
    assert_ok(cadre_draw_list_get(opaque, 0, &entry));
    assert_true(entry.draw.range.indirect && entry.draw.order == CADRE_DRAW_BEFORE);

    const cadre_draw_list *blended = cadre_renderer_list(f->renderer, CADRE_SCENE_LIST_BLENDED);
    assert_ok(cadre_draw_list_get(blended, 0, &entry));
    assert_int_equal(entry.draw.order, CADRE_DRAW_SORTED);
    assert_near(entry.draw.depth, 2, 1e-4);
    assert_int_equal(cadre_draw_list_count(cadre_renderer_list(f->renderer, CADRE_SCENE_LIST_SKY)),
                     0);
}

static void the_scene_s_own_lists_can_be_composited_into_another_view(void **state) {
    render_fixture *f = *state;
    render_add(f, (cadre_entity_desc){f->cube, .color = COLOR_BLUE});
    render_add(f, (cadre_entity_desc){f->quad, f->veil, .position.z = 1, .color = COLOR_RED});
    cadre_scene *empty = cadre_scene_create(f->context);
    cadre_draw_list *green = make_green_veil(f, CADRE_DRAW_SORTED, 2.2f);

    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    const cadre_draw_list *lists[] = {cadre_renderer_list(f->renderer, CADRE_SCENE_LIST_BLENDED),
                                      green,
                                      cadre_renderer_list(f->renderer, CADRE_SCENE_LIST_OPAQUE)};
    f->view.lists = lists;
    f->view.list_count = COUNT_OF(lists);
    assert_ok(cadre_renderer_draw_scene(f->plain_renderer, frame, &f->view, empty));
    assert_pixel(render_finish(f, frame), 32, 32, pixel_of(0.5f, 0.25f, 0.25f));
    cadre_draw_list_release(green);
    cadre_scene_release(empty);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(objects_drawn_one_by_one_make_the_picture_of_a_scene),
        render_test(an_object_joins_a_scene_and_is_gone_the_next_frame),
        render_test(a_mesh_can_go_as_soon_as_its_object_is_drawn),
        render_test(each_view_of_a_frame_has_its_own_camera_and_state_of_the_scene),
        render_test(two_scenes_and_two_targets_share_a_frame),
        render_test(a_viewport_past_the_edge_is_cropped_not_squeezed),
        render_test(sorted_entries_interleave_with_blended_objects),
        render_test(the_scene_s_own_lists_can_be_inspected),
        render_test(the_scene_s_own_lists_can_be_composited_into_another_view),
    };
    return run_render_tests(tests, argc, argv);
}
