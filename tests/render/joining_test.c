// Which picture a single object joins, and how that picture is developed.
#include "render/render_fixture.h"

static void draw_quad(const render_fixture *f, cadre_frame frame, uint32_t x, cadre_color color) {
    const cadre_object quad = {f->quad, f->unlit, grid_point(x, 0), .color = color};
    assert_ok(cadre_renderer_draw(f->renderer, frame, &f->view, &quad));
}

// The allocator tends to give each target the address of the one before.
static void a_new_target_does_not_inherit_the_picture_of_a_released_one(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 16, 1);
    const cadre_frame frame = gpu_next_frame(f->context);
    for (uint32_t x = 0; x < 16; x++) {
        cadre_target_release(f->view.target);
        f->view.target = render_target(f, 16, 1, CADRE_PIXEL_RGBA8);
        draw_quad(f, frame, x, COLOR_RED);
    }
    render_finish(f, frame);
    cadre_target_release(f->view.target);
    assert_pixel(&f->picture, 15, 0, PIXEL_RED);
    assert_int_equal(count_lit_pixels(&f->picture), 1);
}

static void an_object_joins_a_scene_under_the_view_s_effects(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 2, 1);
    render_add(f, (cadre_entity_desc){f->quad, .position = grid_point(0, 0), .color = COLOR_RED});
    cadre_effect swap = {
        .shader = cadre_shader_create(f->context, CADRE_SHADER_EFFECT, nullptr,
                                      "fn effect(p: Pixel) -> vec4f { return p.color.brga; }")};
    assert_made(swap.shader);
    f->view.effects = &swap;
    f->view.effect_count = 1;
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    draw_quad(f, frame, 1, COLOR_GREEN);
    cadre_shader_release(swap.shader); // Before the picture is developed.
    swap.shader = nullptr;
    render_finish(f, frame);
    assert_pixel(&f->picture, 0, 0, PIXEL_GREEN);
    assert_pixel(&f->picture, 1, 0, PIXEL_BLUE);
}

static void an_object_does_not_join_a_picture_that_webgpu_refused(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 3, 1);
    cadre_frame frame = gpu_next_frame(f->context);
    draw_quad(f, frame, 0, COLOR_RED);
    render_finish(f, frame);

    frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    gpu_spoil(cadre_frame_encoder(frame));
    assert_int_not_equal(cadre_frame_submit(frame), CADRE_OK);
    draw_quad(f, frame, 2, COLOR_GREEN);
    render_finish(f, frame);
    assert_pixel(&f->picture, 0, 0, PIXEL_BLACK);
    assert_pixel(&f->picture, 2, 0, PIXEL_GREEN);
}

// Each near plane stores a depth as another number, so the two cannot be compared.
static void objects_under_other_clip_planes_are_drawn_over_the_picture(void **state) {
    render_fixture *f = *state;
    const cadre_frame frame = gpu_next_frame(f->context);
    f->view.camera.near_plane = 1;
    const cadre_object wall = {f->quad, f->unlit, .scale = {9, 9, 1}, .color = COLOR_RED};
    assert_ok(cadre_renderer_draw(f->renderer, frame, &f->view, &wall));
    f->view.camera.near_plane = 0.01f;
    const cadre_object nearer = {f->quad, f->unlit, {0, 0, 1}, .color = COLOR_GREEN};
    const cadre_object between = {f->quad, f->unlit, {0, 0, 0.5f}, .color = COLOR_BLUE};
    assert_ok(cadre_renderer_draw(f->renderer, frame, &f->view, &nearer));
    assert_ok(cadre_renderer_draw(f->renderer, frame, &f->view, &between));
    render_finish(f, frame);
    assert_pixel(&f->picture, 1, 1, PIXEL_RED);
    assert_pixel(&f->picture, 32, 32, PIXEL_GREEN);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(a_new_target_does_not_inherit_the_picture_of_a_released_one),
        render_test(an_object_joins_a_scene_under_the_view_s_effects),
        render_test(an_object_does_not_join_a_picture_that_webgpu_refused),
        render_test(objects_under_other_clip_planes_are_drawn_over_the_picture),
    };
    return run_render_tests(tests, argc, argv);
}
