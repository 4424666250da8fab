#include "overlay/block_font.h"
#include "overlay/overlay_fixture.h"

static void add_line(const sheet *s, cadre_vec3 from, cadre_vec3 to, cadre_line_style style) {
    assert_ok(cadre_overlay_line(s->overlay, from, to, &style));
}

// Takes over `mesh`, and shows it in black.
static cadre_object add_solid(const sheet *s, cadre_mesh *mesh, cadre_vec3 position) {
    const cadre_material_desc black = {.shading = CADRE_SHADING_UNLIT, .base_color.a = 1};
    cadre_material *material = cadre_material_create(s->context, &black);
    assert_ok(cadre_entity_create(
        s->scene, &(cadre_entity_desc){mesh, material, .position = position}, nullptr));
    cadre_mesh_release(mesh);
    cadre_material_release(material);
    return (cadre_object){mesh, material, .position = position};
}

// At the origin, so that a point (x, y, -z) is at pixel (48 + 32 x / z, 32 - 32 y / z).
static void use_perspective(sheet *s) { s->view.camera = (cadre_camera){.fov = CADRE_PI / 2}; }

static void a_line_covers_as_much_as_it_is_wide(void **state) {
    sheet *s = *state;
    add_line(s, (cadre_vec3){-99, -5.5f, 0}, (cadre_vec3){199, -5.5f, 0}, (cadre_line_style){});
    add_line(s, (cadre_vec3){9, -10.25f, 0}, (cadre_vec3){50, -10.25f, 0},
             (cadre_line_style){.width = 3});
    add_line(s, (cadre_vec3){9, -15.5f, 0}, (cadre_vec3){50, -15.5f, 0},
             (cadre_line_style){.width = 0.25f});
    add_line(s, (cadre_vec3){20, -30, 0}, (cadre_vec3){68, -50, 0},
             (cadre_line_style){.width = 10});
    add_line(s, (cadre_vec3){88, -30, 0}, (cadre_vec3){88, -30, -5},
             (cadre_line_style){.width = 8});
    draw_sheet(s);
    assert_near(sheet_ink(s, (cadre_rect){0, 5, SHEET_WIDTH, 1}), SHEET_WIDTH, 0.01);
    const double column[] = {0, 1, 0, 0, 0.25, 1, 1, 0.75, 0, 0, 0, 0.25, 0};
    for (uint32_t i = 0; i < 13; i++) assert_rgb(s, 30, 4 + i, sheet_grey(column[i]));
    assert_near(sheet_ink(s, (cadre_rect){0, 20, 80, 44}), 52 * 10 + CADRE_PI * 25, 2);
    assert_near(sheet_ink(s, (cadre_rect){80, 20, 16, 20}), CADRE_PI * 16, 1);
}

static void colours_are_not_tone_mapped_and_widths_follow_the_scale(void **state) {
    sheet *s = *state;
    add_solid(s, cadre_mesh_cube(s->context, 1), (cadre_vec3){});
    s->view.look.exposure = 3;
    assert_ok(cadre_overlay_set_scale(s->overlay, 2));
    add_line(s, (cadre_vec3){0, -20, 0}, (cadre_vec3){90, -20, 0},
             (cadre_line_style){.color = cadre_color_hex(0xff8003)});
    draw_sheet(s);
    for (uint32_t y = 18; y < 22; y++) assert_rgb(s, 40, y, y == 19 || y == 20 ? 0xff8003 : 0);
}

static void expect_hidden_from_40_to_56(const sheet *s, uint32_t y) {
    assert_near(sheet_ink(s, (cadre_rect){40, (int32_t)y, 16, 1}), 0, 0);
    assert_near(sheet_ink(s, (cadre_rect){0, (int32_t)y, SHEET_WIDTH, 1}), SHEET_WIDTH - 16, 0.01);
}

static void surfaces_hide_lines_behind_them_unless_those_are_on_top(void **state) {
    sheet *s = *state;
    const cadre_object cube =
        add_solid(s, cadre_mesh_cube(s->context, 16), (cadre_vec3){48, -32, -8});
    add_line(s, (cadre_vec3){-9, -26.5f, -2}, (cadre_vec3){199, -26.5f, -2}, (cadre_line_style){});
    add_line(s, (cadre_vec3){-9, -30.5f, 0}, (cadre_vec3){199, -30.5f, 0}, (cadre_line_style){});
    add_line(s, (cadre_vec3){-9, -34.5f, -2}, (cadre_vec3){199, -34.5f, -2},
             (cadre_line_style){.on_top = true});
    for (int i = 0; i < 2; i++) {
        s->view.look.no_antialiasing = i;
        draw_sheet(s);
        expect_hidden_from_40_to_56(s, 26);
        assert_near(sheet_ink(s, (cadre_rect){0, 28, SHEET_WIDTH, 9}), 2 * SHEET_WIDTH, 0.01);
    }
    const cadre_frame frame = start_sheet(s);
    assert_ok(cadre_renderer_draw(s->renderer, frame, &s->view, &cube));
    assert_ok(cadre_overlay_draw_world(s->overlay, frame, s->renderer, &s->view));
    finish_sheet(s, frame);
    expect_hidden_from_40_to_56(s, 26);
}

static void a_wide_line_on_a_floor_keeps_its_whole_width(void **state) {
    sheet *s = *state;
    use_perspective(s);
    add_solid(s, cadre_mesh_plane(s->context, 400, 400), (cadre_vec3){0, -1, 0});
    add_line(s, (cadre_vec3){-99, -1, -4}, (cadre_vec3){99, -1, -4},
             (cadre_line_style){.width = 6});
    add_line(s, (cadre_vec3){-99, -1.5f, -2}, (cadre_vec3){99, -1.5f, -2},
             (cadre_line_style){.width = 6});
    draw_sheet(s);
    assert_near(sheet_ink(s, (cadre_rect){0, 37, SHEET_WIDTH, 6}), 6 * SHEET_WIDTH, 0.01);
    assert_near(sheet_ink(s, WHOLE_SHEET), 6 * SHEET_WIDTH, 0.01); // None of the one below it.
}

static void lines_are_cut_at_the_near_and_far_planes(void **state) {
    sheet *s = *state;
    use_perspective(s);
    const cadre_line_style style = {.width = 2};
    add_line(s, (cadre_vec3){0, -1, 1e5f}, (cadre_vec3){0, -1, -1e5f}, style); // From behind.
    add_line(s, (cadre_vec3){-1, 1, 1}, (cadre_vec3){1, 1, 2}, style);         // All behind.
    draw_sheet(s);
    assert_near(sheet_ink(s, (cadre_rect){47, 32, 2, 32}), 64, 0.1);
    assert_near(sheet_ink(s, WHOLE_SHEET), 64 + CADRE_PI / 2, 0.3);

    s->view.camera.near_plane = 2;
    s->view.camera.far_plane = 8;
    draw_sheet(s);
    assert_near(sheet_ink(s, (cadre_rect){47, 36, 2, 12}), 24, 0.1);
    assert_near(sheet_ink(s, WHOLE_SHEET), 24 + CADRE_PI, 0.3);
}

static void the_picture_is_the_same_100_km_from_the_origin(void **state) {
    sheet *s = *state;
    for (int i = 0; i < 2; i++) {
        const cadre_vec3 at = {(float)i * 1e5f, 0, (float)i * -1e5f};
        cadre_camera_look_at(&s->view.camera, cadre_vec3_add(at, (cadre_vec3){1.5f, 1, 2}), at);
        s->view.camera.ortho_height = 0;
        cadre_overlay_clear(s->overlay);
        assert_ok(cadre_overlay_grid(s->overlay, at, 0.25f, 8, nullptr));
        assert_ok(cadre_overlay_label(s->overlay, at, nullptr, "Here"));
        if (i == 0) draw_sheet(s);
    }
    assert_true(sheet_ink(s, WHOLE_SHEET) > 500);
    assert_true(sheet_redraws_alike(s));
}

static void a_line_fades_with_the_square_of_the_distance_left(void **state) {
    sheet *s = *state;
    use_perspective(s);
    add_line(s, (cadre_vec3){0, -1, 0}, (cadre_vec3){0, -1, -50},
             (cadre_line_style){.width = 4, .fade_distance = 8});
    draw_sheet(s);
    for (uint32_t y = 38; y < 64; y += 5) {
        const double left = 1 - hypot(1, 32 / (y + 0.5 - 32)) / 8;
        assert_rgb(s, 48, y, sheet_grey(left * left));
    }
    assert_rgb(s, 48, 34, 0);
}

static void boxes_and_grids_have_their_edges(void **state) {
    sheet *s = *state;
    const cadre_box box = {{10.5f, -20.5f, -1}, {30.5f, -10.5f, 1}};
    const cadre_mat4 moved =
        cadre_mat4_compose((cadre_vec3){40, 0, 0}, (cadre_quat){.w = 1}, (cadre_vec3){1, 1, 1});
    assert_ok(cadre_overlay_box(s->overlay, box, nullptr));
    assert_ok(cadre_overlay_oriented_box(s->overlay, box, moved, nullptr));
    assert_ok(cadre_overlay_box(s->overlay, cadre_box_empty(), nullptr));
    draw_sheet(s);
    assert_near(sheet_ink(s, (cadre_rect){10, 10, 21, 11}), 60, 0.01);
    assert_near(sheet_ink(s, (cadre_rect){50, 10, 21, 11}), 60, 0.01);
    cadre_draw_entry entry;
    assert_ok(cadre_draw_list_get(cadre_overlay_world_list(s->overlay), 0, &entry));
    assert_int_equal(entry.draw.range.instance_count, 24);

    cadre_overlay_clear(s->overlay);
    s->view.camera.position = (cadre_vec3){0, 10, 0};
    s->view.camera.rotation = cadre_quat_axis_angle((cadre_vec3){1, 0, 0}, -CADRE_PI / 2);
    assert_ok(cadre_overlay_grid(s->overlay, (cadre_vec3){0.5f, 0, 0.5f}, 10, 2, nullptr));
    draw_sheet(s);
    assert_near(sheet_ink(s, WHOLE_SHEET), 2 * 5 * 41 - 25, 0.1);
    assert_rgb(s, 28, 12, 0xffffff);
}

static void lines_are_read_from_structs_and_refused_as_a_whole(void **state) {
    sheet *s = *state;

    enum { COUNT = 40000 }; // Enough for several threads.

    static struct spring {
        cadre_color color;
        cadre_vec3 from;
        float other;
        cadre_vec3 to;
    } springs[COUNT];

    for (size_t i = 0; i < COUNT; i++) springs[i].from.z = springs[i].to.z = 20; // Behind.
    springs[1] = (struct spring){cadre_color_hex(0x00ff40), {0, -3.5f, 0}, 0, {50, -3.5f, 0}};
    springs[COUNT - 1] = (struct spring){{2, -1, 0, 1}, {0, -7.5f, 0}, 0, {50, -7.5f, 0}};
    const cadre_lines lines = {COUNT,           &springs->from,  &springs->to,
                               sizeof *springs, &springs->color, sizeof *springs};
    assert_ok(cadre_overlay_lines(s->overlay, &lines, nullptr));
    springs[1].to.y = -40;
    springs[30000].to.z = INFINITY;
    assert_fails(cadre_overlay_lines(s->overlay, &lines, nullptr), CADRE_ERROR_INVALID_ARGUMENT,
                 "line 30000");
    springs[30000] = (struct spring){.color.a = NAN};
    assert_fails(cadre_overlay_lines(s->overlay, &lines, nullptr), CADRE_ERROR_INVALID_ARGUMENT,
                 "colors");
    assert_fails(cadre_overlay_grid(s->overlay, (cadre_vec3){}, 1, UINT32_MAX, nullptr),
                 CADRE_ERROR_LIMIT, "limit");
    draw_sheet(s);
    assert_rgb(s, 25, 3, 0x00ff40);
    assert_rgb(s, 25, 7, 0xff0000);
    assert_rgb(s, 25, 22, 0);
}

static void a_label_stands_at_its_point_unless_that_is_behind(void **state) {
    sheet *s = *state;
    const block_font file = make_block_font();
    const cadre_text_style style = {cadre_font_parse(file.bytes, file.size), 16, .anchor = {0, 1}};
    use_perspective(s);
    assert_ok(cadre_overlay_label(s->overlay, (cadre_vec3){50.7f, 25, -100}, &style, "A"));
    assert_ok(cadre_overlay_label(s->overlay, (cadre_vec3){0, 0, 3}, &style, "A"));
    cadre_font_release(style.font);
    draw_sheet(s);
    assert_near(sheet_ink(s, (cadre_rect){64, 12, 8, 8}), 64, 0.01);
    assert_near(sheet_ink(s, WHOLE_SHEET), 64, 0.01);
}

static void each_view_has_its_own_camera_depth_and_viewport(void **state) {
    sheet *s = *state;
    add_solid(s, cadre_mesh_cube(s->context, 16), (cadre_vec3){48, -32, -8});
    add_line(s, (cadre_vec3){-99, -32.5f, -2}, (cadre_vec3){199, -32.5f, -2}, (cadre_line_style){});
    cadre_view views[] = {s->view, s->view};
    views[0].viewport = (cadre_rect){-8, 0, 48, 64};
    views[1].viewport = (cadre_rect){48, 0, 48, 64};
    views[1].camera.position = (cadre_vec3){58, -12, 10};
    const cadre_frame frame = start_sheet(s);
    for (int i = 0; i < 2; i++) {
        assert_ok(cadre_renderer_draw_scene(s->renderer, frame, &views[i], s->scene));
        assert_ok(cadre_overlay_draw_world(s->overlay, frame, s->renderer, &views[i]));
    }
    assert_fails(cadre_overlay_draw_world(s->overlay, frame, s->renderer, &views[0]),
                 CADRE_ERROR_OUT_OF_ORDER, "another view");
    finish_sheet(s, frame);
    assert_near(sheet_ink(s, (cadre_rect){0, 32, 8, 1}), 8, 0.01);
    assert_near(sheet_ink(s, (cadre_rect){24, 32, 16, 1}), 16, 0.01);
    assert_near(sheet_ink(s, (cadre_rect){48, 52, 6, 1}), 6, 0.01);
    assert_near(sheet_ink(s, (cadre_rect){70, 52, 26, 1}), 26, 0.01);
    assert_near(sheet_ink(s, WHOLE_SHEET), 56, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sheet_test(a_line_covers_as_much_as_it_is_wide),
        sheet_test(colours_are_not_tone_mapped_and_widths_follow_the_scale),
        sheet_test(surfaces_hide_lines_behind_them_unless_those_are_on_top),
        sheet_test(a_wide_line_on_a_floor_keeps_its_whole_width),
        sheet_test(lines_are_cut_at_the_near_and_far_planes),
        sheet_test(the_picture_is_the_same_100_km_from_the_origin),
        sheet_test(a_line_fades_with_the_square_of_the_distance_left),
        sheet_test(boxes_and_grids_have_their_edges),
        sheet_test(lines_are_read_from_structs_and_refused_as_a_whole),
        sheet_test(a_label_stands_at_its_point_unless_that_is_behind),
        sheet_test(each_view_has_its_own_camera_depth_and_viewport),
    };
    return cmocka_run_group_tests(tests, open_sheet_context, close_sheet_context);
}
