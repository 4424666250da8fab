#include "gpu/scripted_window.h"
#include "overlay/overlay_fixture.h"
#include "support/allocations.h"

static const cadre_color white = {1, 1, 1, 1};

static void rectangles_fill_whole_pixels_with_the_colour_given(void **state) {
    sheet *s = *state;
    for (uint32_t code = 0; code < 256; code++) {
        const cadre_area cell = {(float)(code % 64), (float)(40 + (code >> 6)), 1, 1};
        assert_ok(cadre_overlay_rect(s->overlay, cell, cadre_color_hex(code << 8)));
    }
    assert_ok(cadre_overlay_rect(s->overlay, (cadre_area){2.4f, 2.6f, 10, 5}, (cadre_color){}));
    assert_ok(
        cadre_overlay_rect(s->overlay, (cadre_area){7, 0, 20, 4}, (cadre_color){0, 0, 1, 0.25f}));
    assert_ok(cadre_overlay_rect(s->overlay, (cadre_area){40, 10, -5, 5}, white));
    assert_ok(cadre_overlay_rect(s->overlay, (cadre_area){-1e30f, 60, 2e30f, 1e30f}, white));
    draw_sheet(s);
    for (uint32_t code = 0; code < 256; code++) assert_rgb(s, code % 64, 40 + code / 64, code << 8);
    assert_rgb(s, 2, 3, 0xffffff);
    assert_rgb(s, 11, 7, 0xffffff);
    assert_rgb(s, 8, 3, sheet_grey(0.75) | 0xff);
    assert_rgb(s, 20, 0, sheet_grey(0.25) & 0xff);
    assert_near(sheet_ink(s, WHOLE_SHEET), 50 - 5 * 0.25 + 4 * SHEET_WIDTH, 0.1);
}

static void discs_outlines_and_strokes_cover_their_areas(void **state) {
    sheet *s = *state;
    assert_ok(cadre_overlay_panel(s->overlay, (cadre_area){0, 0, 30, 30},
                                  &(cadre_panel_style){.color = white, .radius = 99}));
    assert_ok(cadre_overlay_panel(s->overlay, (cadre_area){40, 0, 20, 10},
                                  &(cadre_panel_style){.color = {0, 1, 0, 1}, .border = 2}));
    assert_ok(
        cadre_overlay_stroke(s->overlay, (cadre_vec2){10, 40}, (cadre_vec2){46, 55}, 4, white));
    draw_sheet(s);
    assert_near(sheet_ink(s, (cadre_rect){0, 0, 32, 32}), CADRE_PI * 15 * 15, 2);
    assert_near(sheet_ink(s, (cadre_rect){38, 0, 30, 20}), 20 * 10 - 16 * 6, 0.01);
    assert_rgb(s, 42, 2, 0x00ff00);
    assert_near(sheet_ink(s, (cadre_rect){0, 33, 60, 30}), 39 * 4 + CADRE_PI * 4, 1.5);
}

static void clips_nest_and_end(void **state) {
    sheet *s = *state;
    const cadre_area all = {0, 0, 999, 999};
    assert_ok(cadre_overlay_set_scale(s->overlay, 2));
    assert_ok(cadre_overlay_push_clip(s->overlay, (cadre_area){-5, 5, 25, 10}));
    assert_ok(cadre_overlay_rect(s->overlay, all, cadre_color_hex(0x0000ff)));
    assert_ok(cadre_overlay_push_clip(s->overlay, (cadre_area){15, 0, 30, 8}));
    assert_ok(cadre_overlay_rect(s->overlay, all, white));
    assert_ok(cadre_overlay_push_clip(s->overlay, (cadre_area){0, 20, 5, 5})); // Leaves nothing.
    assert_ok(cadre_overlay_text(s->overlay, 0, 0, nullptr, "Hidden\nhidden"));
    for (int i = 0; i < 3; i++) assert_ok(cadre_overlay_pop_clip(s->overlay));
    assert_fails(cadre_overlay_pop_clip(s->overlay), CADRE_ERROR_OUT_OF_ORDER, "push_clip");
    assert_ok(cadre_overlay_rect(s->overlay, (cadre_area){40, 25, 1, 1}, white));
    draw_sheet(s);
    assert_rgb(s, 0, 29, 0x0000ff);
    assert_rgb(s, 0, 30, 0);
    assert_near(sheet_ink(s, (cadre_rect){30, 10, 10, 6}), 60, 0.01);
    assert_near(sheet_ink(s, WHOLE_SHEET), 60 + 4, 0.01);

    cadre_draw_entry entry;
    assert_ok(cadre_draw_list_get(cadre_overlay_screen_list(s->overlay), 1, &entry));
    assert_memory_equal(entry.draw.scissor, &((cadre_rect){30, 10, 10, 6}), sizeof(cadre_rect));
}

static cadre_texture *make_tiles(const sheet *s, uint8_t first) {
    uint8_t pixels[] = {first, 0, 0, 255, 0, 200, 0, 255, 0, 0, 100, 255, 255, 255, 255, 128};
    cadre_texture *texture = cadre_texture_create(
        s->context, &(cadre_image){2, 2, .pixels = pixels}, CADRE_COLOR_SPACE_SRGB);
    assert_made(texture);
    return texture;
}

static void textures_of_one_size_share_a_draw_with_text_and_outlive_their_owner(void **state) {
    sheet *s = *state;
    for (int i = 0; i < 3; i++) {
        const cadre_picture picture = {make_tiles(s, (uint8_t)(80 * (i + 1))), .pixelated = true};
        assert_ok(
            cadre_overlay_picture(s->overlay, (cadre_area){(float)i * 20, 0, 20, 20}, &picture));
        assert_ok(cadre_overlay_text(s->overlay, 0, 30, nullptr, "Between"));
        cadre_texture_release(picture.texture);
    }
    draw_sheet(s);
    assert_int_equal(cadre_draw_list_count(cadre_overlay_screen_list(s->overlay)), 1);
    for (uint32_t i = 0; i < 3; i++) assert_rgb(s, i * 20 + 9, 9, 80 * (i + 1) << 16);
    assert_rgb(s, 10, 9, 0x00c800);
    assert_rgb(s, 9, 10, 0x000064);
    assert_rgb(s, 10, 10, sheet_grey(128 / 255.0));
}

static void part_of_a_texture_takes_nothing_from_its_neighbours(void **state) {
    sheet *s = *state;
    const cadre_picture picture = {make_tiles(s, 255), .source = {1, 0, 1, 1}};
    assert_ok(cadre_overlay_picture(s->overlay, (cadre_area){0, 0, 20, 20}, &picture));
    cadre_texture_release(picture.texture);
    draw_sheet(s);
    assert_rgb(s, 0, 19, 0x00c800);
}

static void a_target_is_shown_as_it_was_drawn_in_this_frame(void **state) {
    sheet *s = *state;
    cadre_target *target =
        cadre_target_create(s->context, &(cadre_target_desc){8, 8, .stencil = false});
    const cadre_picture picture = {.target = target, .tint = {1, 0, 1, 1}};
    const cadre_frame frame = start_sheet(s);
    assert_ok(cadre_overlay_rect(s->overlay, (cadre_area){0, 0, 8, 4}, cadre_color_hex(0x336699)));
    assert_ok(cadre_overlay_draw_screen(s->overlay, frame, target));
    cadre_overlay_clear(s->overlay);
    assert_ok(cadre_overlay_picture(s->overlay, (cadre_area){10, 10, 8, 8}, &picture));
    assert_fails(cadre_overlay_draw_screen(s->overlay, frame, target), CADRE_ERROR_INVALID_ARGUMENT,
                 "an image of the target");
    cadre_target_release(target);
    assert_ok(cadre_overlay_draw_screen(s->overlay, frame, nullptr));
    finish_sheet(s, frame);
    assert_rgb(s, 17, 13, 0x330099);
    assert_rgb(s, 17, 14, 0);
    assert_rgb(s, 0, 0, 0);
}

static void bad_calls_are_refused(void **state) {
    sheet *s = *state;
    const cadre_status invalid = CADRE_ERROR_INVALID_ARGUMENT;
    const cadre_area area = {0, 0, 9, 9};
    cadre_target *ids =
        cadre_target_create(s->context, &(cadre_target_desc){8, 8, .format = CADRE_PIXEL_R32UI});
    assert_fails(cadre_overlay_rect(nullptr, area, white), invalid, "overlay is NULL");
    assert_fails(cadre_overlay_rect(s->overlay, (cadre_area){0, 0, INFINITY, 9}, white), invalid,
                 "area");
    assert_fails(cadre_overlay_panel(s->overlay, area, &(cadre_panel_style){.radius = -1}), invalid,
                 "radius");
    assert_fails(cadre_overlay_picture(s->overlay, area, &(cadre_picture){}), invalid, "either");
    assert_fails(cadre_overlay_picture(s->overlay, area, &(cadre_picture){.target = ids}), invalid,
                 "RGBA8");
    assert_fails(cadre_overlay_set_scale(s->overlay, 0), invalid, "scale");
    const cadre_frame frame = start_sheet(s);
    assert_fails(cadre_overlay_draw_screen(s->overlay, frame, ids), CADRE_ERROR_UNSUPPORTED,
                 "RGBA8");
    assert_ok(cadre_overlay_draw_screen(s->overlay, frame, nullptr));
    finish_sheet(s, frame);
    assert_int_not_equal(cadre_overlay_draw_screen(s->overlay, frame, nullptr), CADRE_OK);
    assert_near(sheet_ink(s, WHOLE_SHEET), 0, 0);
    cadre_target_release(ids);
}

static void a_further_window_is_drawn_into_whether_seen_or_hidden_and_is_no_picture(void **) {
    scripted_window first = ordinary_window();
    scripted_window side = ordinary_window();
    side.format = WGPUTextureFormat_RGBA8Unorm;
    assert_made(open_on_window(&first, false));
    const cadre_view view = {.target = add_window(first.context, &side)};
    cadre_overlay *overlay = cadre_overlay_create(first.context);
    const cadre_area all = {0, 0, 99, 99};
    assert_fails(cadre_overlay_picture(overlay, all, &(cadre_picture){.target = view.target}),
                 CADRE_ERROR_INVALID_ARGUMENT, "a window");
    assert_ok(cadre_overlay_rect(overlay, all, cadre_color_hex(0x336699)));
    assert_ok(cadre_overlay_label(overlay, (cadre_vec3){0, 0, -1}, nullptr, "Label"));
    gpu_answer answer = {};
    for (int i = 0; i < 2; i++, side.width = 0) {
        const cadre_frame frame = gpu_next_frame(first.context);
        assert_ok(cadre_overlay_draw_world(overlay, frame, nullptr, &view));
        assert_ok(cadre_overlay_draw_screen(overlay, frame, view.target));
        if (side.width) assert_ok(cadre_frame_read(frame, view.target, gpu_answer_pixels, &answer));
        assert_ok(cadre_frame_present(frame));
    }
    cadre_overlay_release(overlay);
    cadre_target_release(view.target);
    cadre_context_release(first.context);
    assert_int_equal(answer.pixel, 0x336699ff);
}

static void what_a_lost_frame_uploaded_is_uploaded_again(void **state) {
    sheet *s = *state;
    assert_ok(cadre_overlay_text(s->overlay, 0, 0, nullptr, "Kept"));
    const cadre_frame frame = start_sheet(s);
    assert_ok(cadre_overlay_draw_screen(s->overlay, frame, nullptr));
    WGPURenderPassEncoder pass = nullptr;
    assert_ok(cadre_frame_begin_pass(frame, nullptr, &pass));
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0); // With no pipeline.
    assert_ok(cadre_frame_end_pass(frame));
    assert_int_equal(cadre_frame_present(frame), CADRE_ERROR_GPU);
    draw_sheet(s);
    assert_true(sheet_ink(s, WHOLE_SHEET) > 40);
}

static void the_list_can_be_recorded_again(void **state) {
    sheet *s = *state;
    assert_ok(cadre_overlay_rect(s->overlay, (cadre_area){1, 2, 3, 4}, white));
    draw_sheet(s);
    const cadre_draw_list *list = cadre_overlay_screen_list(s->overlay);
    const cadre_frame frame = start_sheet(s);
    assert_ok(cadre_frame_begin_pass(frame, nullptr, nullptr));
    assert_ok(cadre_frame_record(frame, &list, 1));
    assert_ok(cadre_frame_end_pass(frame));
    finish_sheet(s, frame);
    assert_near(sheet_ink(s, (cadre_rect){1, 2, 3, 4}), 12, 0.01);
}

static cadre_status fill_and_draw(const sheet *s, cadre_frame frame, size_t rows) {
    static const cadre_vec3 points[1001] = {{0}};
    const cadre_lines lines = {1000, points, points + 1, .stride = 0};
    cadre_status status = CADRE_OK;
    cadre_overlay_clear(s->overlay);
    for (size_t i = 0; i < rows && status == CADRE_OK; i++) {
        status = cadre_overlay_text(s->overlay, 0, (float)i, nullptr, "%099zu\xc3\xa9", i);
        if (status == CADRE_OK) status = cadre_overlay_lines(s->overlay, &lines, nullptr);
    }
    cadre_view view = s->view;
    view.camera.position.z = -1; // With the lines behind it, to spare a software driver.
    if (status == CADRE_OK) status = cadre_overlay_draw_world(s->overlay, frame, nullptr, &view);
    return status == CADRE_OK ? cadre_overlay_draw_screen(s->overlay, frame, nullptr) : status;
}

static void ten_thousand_glyphs_and_many_lines_take_two_draws_and_no_allocation(void **state) {
    sheet *s = *state;
    uint64_t allocations = 0;
    for (int i = 0; i < 3; i++) {
        const cadre_frame frame = start_sheet(s);
        allocations = allocation_count();
        assert_ok(fill_and_draw(s, frame, 100));
        allocations = allocation_count() - allocations;
        finish_sheet(s, frame);
    }
    assert_int_equal(allocations, 0);
    const cadre_draw_list *lists[] = {cadre_overlay_screen_list(s->overlay),
                                      cadre_overlay_world_list(s->overlay)};
    for (int i = 0; i < 2; i++) {
        cadre_draw_entry entry;
        assert_int_equal(cadre_draw_list_count(lists[i]), 1);
        assert_ok(cadre_draw_list_get(lists[i], 0, &entry));
        assert_int_equal(entry.draw.range.instance_count, i ? 100000 : 10000);
    }
    const uint64_t uploaded = cadre_context_get_stats(s->context).uploaded_bytes;
    s->view.camera.position.z = -1;
    assert_true(sheet_redraws_alike(s)); // What has not changed is not sent again.
    assert_true(cadre_context_get_stats(s->context).uploaded_bytes - uploaded < 1000);
}

static void an_overlay_gives_its_share_of_the_gpu_budget_back(void **state) {
    sheet *s = *state;
    uint64_t left[2];
    for (int round = 0; round < 2; round++) { // The first warms the context's own buffers.
        for (size_t rows = 1; rows <= 8; rows *= 8) {
            const cadre_frame frame = start_sheet(s);
            assert_ok(fill_and_draw(s, frame, rows));
            finish_sheet(s, frame);
        }
        const uint64_t held = cadre_context_get_stats(s->context).gpu_bytes;
        cadre_overlay_release(s->overlay);
        s->overlay = cadre_overlay_create(s->context);
        left[round] = cadre_context_get_stats(s->context).gpu_bytes;
        assert_true(left[round] < held);
    }
    assert_true(left[1] <= left[0]);
}

static void any_allocation_may_fail(void **state) {
    sheet *s = *state;
    bool failed = true;
    for (uint64_t nth = 1; failed; nth++) {
        cadre_overlay_release(s->overlay);
        s->overlay = cadre_overlay_create(s->context);
        cadre_frame frame = start_sheet(s);
        fail_allocation(nth);
        const cadre_status status = fill_and_draw(s, frame, 1);
        failed = stop_failing_allocations();
        assert_true(status == CADRE_OK || (failed && status == CADRE_ERROR_OUT_OF_MEMORY));
        assert_ok(fill_and_draw(s, frame, 1));
        finish_sheet(s, frame);
        assert_true(sheet_ink(s, WHOLE_SHEET) > 100);
    }
}

static void the_statistics_panel_starts_the_measuring(void **state) {
    sheet *s = *state;
    cadre_mesh *cube = cadre_mesh_cube(s->context, 5);
    assert_ok(
        cadre_entity_create(s->scene, &(cadre_entity_desc){cube, .position = {9, -9, 0}}, nullptr));
    cadre_mesh_release(cube);
    s->view.look.background_color = white;
    for (int i = 0; i < 3; i++) {
        cadre_overlay_clear(s->overlay);
        assert_ok(cadre_overlay_stats(s->overlay, 20, 0, s->renderer));
        draw_sheet(s);
    }
    assert_int_equal(cadre_renderer_get_stats(s->renderer).triangles_drawn, 12);
    assert_rgb(s, 19, 30, 0xffffff);
    assert_rgb(s, 20, 30, sheet_grey(0.08));
    assert_true(sheet_ink(s, (cadre_rect){30, 10, 50, 30}) > 0.08 * 1500 + 50); // The names.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sheet_test(rectangles_fill_whole_pixels_with_the_colour_given),
        sheet_test(discs_outlines_and_strokes_cover_their_areas),
        sheet_test(clips_nest_and_end),
        sheet_test(textures_of_one_size_share_a_draw_with_text_and_outlive_their_owner),
        sheet_test(part_of_a_texture_takes_nothing_from_its_neighbours),
        sheet_test(a_target_is_shown_as_it_was_drawn_in_this_frame),
        sheet_test(bad_calls_are_refused),
        cmocka_unit_test(a_further_window_is_drawn_into_whether_seen_or_hidden_and_is_no_picture),
        sheet_test(what_a_lost_frame_uploaded_is_uploaded_again),
        sheet_test(the_list_can_be_recorded_again),
        sheet_test(ten_thousand_glyphs_and_many_lines_take_two_draws_and_no_allocation),
        sheet_test(an_overlay_gives_its_share_of_the_gpu_budget_back),
        sheet_test(any_allocation_may_fail),
        sheet_test(the_statistics_panel_starts_the_measuring),
    };
    return cmocka_run_group_tests(tests, open_sheet_context, close_sheet_context);
}
