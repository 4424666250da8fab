// Bad arguments to the calls on overlays and fonts.
#include "robust/misuse.h"

static void null_and_foreign(void **state) {
    const kit *k = *state;
    const kit *other = foreign_kit();
    const cadre_area area = {0, 0, 8, 8};
    const cadre_vec3 p = {};
    refused(cadre_overlay_create(nullptr));
    refused(cadre_overlay_text(nullptr, 0, 0, nullptr, "a"));
    complains(cadre_overlay_measure_text(nullptr, nullptr, "a"));
    refused(cadre_overlay_rect(nullptr, area, COLOR_RED));
    refused(cadre_overlay_panel(nullptr, area, nullptr));
    refused(cadre_overlay_stroke(nullptr, (cadre_vec2){}, (cadre_vec2){}, 1, COLOR_RED));
    refused(cadre_overlay_picture(nullptr, area, &(cadre_picture){.texture = k->texture}));
    refused(cadre_overlay_push_clip(nullptr, area));
    refused(cadre_overlay_pop_clip(nullptr));
    refused(cadre_overlay_stats(nullptr, 0, 0, k->f->renderer));
    refused(cadre_overlay_line(nullptr, p, p, nullptr));
    refused(cadre_overlay_lines(nullptr, &(cadre_lines){}, nullptr));
    refused(cadre_overlay_box(nullptr, (cadre_box){}, nullptr));
    refused(cadre_overlay_oriented_box(nullptr, (cadre_box){}, cadre_mat4_identity(), nullptr));
    refused(cadre_overlay_grid(nullptr, p, 1, 1, nullptr));
    refused(cadre_overlay_label(nullptr, p, nullptr, "a"));
    refused(cadre_overlay_set_scale(nullptr, 1));
    assert_null(cadre_overlay_world_list(nullptr));
    assert_null(cadre_overlay_screen_list(nullptr));
    assert_true(cadre_overlay_scale(nullptr) == 1);
    assert_true(cadre_overlay_to_points(nullptr, (cadre_vec2){3, 4}).x == 3);
    cadre_overlay_clear(nullptr);
    cadre_overlay_release(nullptr);

    cadre_overlay *o = k->overlay;
    refused(cadre_overlay_text(o, 0, 0, nullptr, nullptr));
    refused(cadre_overlay_label(o, p, nullptr, nullptr));
    refused(cadre_overlay_picture(o, area, nullptr));
    refused(cadre_overlay_picture(o, area, &(cadre_picture){}));
    refused(cadre_overlay_picture(o, area, &(cadre_picture){.texture = other->texture}));
    refused(cadre_overlay_picture(o, area, &(cadre_picture){.target = other->target}));
    refused(cadre_overlay_pop_clip(o));
    refused(cadre_overlay_stats(o, 0, 0, nullptr));
    refused(cadre_overlay_lines(o, nullptr, nullptr));
    refused(cadre_overlay_lines(o, &(cadre_lines){.count = 1}, nullptr));
    refused(cadre_overlay_lines(o, &(cadre_lines){SIZE_MAX, &p, .to = &p}, nullptr));
    refused(cadre_overlay_grid(o, p, 1, UINT32_MAX, nullptr));
    refused(cadre_overlay_set_scale(o, 0));

    assert_ok(cadre_overlay_line(o, p, (cadre_vec3){1, 1, 1}, nullptr));
    const cadre_frame frame = gpu_next_frame(k->context);
    refused(cadre_overlay_draw_world(nullptr, frame, nullptr, &k->view));
    refused(cadre_overlay_draw_world(o, frame, nullptr, nullptr));
    refused(cadre_overlay_draw_world(o, frame, other->f->renderer, &k->view));
    refused(cadre_overlay_draw_world(o, frame, nullptr, &(cadre_view){.target = other->target}));
    refused(cadre_overlay_draw_screen(nullptr, frame, nullptr));
    refused(cadre_overlay_draw_screen(o, frame, other->target));
    assert_ok(cadre_frame_present(frame));

    refused(cadre_font_load(nullptr));
    refused(cadre_font_parse(nullptr, 9));
    refused(cadre_font_parse("", 0));
    refused(cadre_font_parse("not a font", 10));
    cadre_font_release(nullptr);
}

static void floats_of_text(void **state) {
    const kit *k = *state;
    cadre_overlay *o = k->overlay;
    cadre_vec3 p = {};
    cadre_text_style s = {.background.a = 1};
#define WRITE cadre_overlay_text(o, p.x, p.y, &s, "a\tb c\nd")
    refuses_non_finite(p.x, WRITE);
    refuses_non_finite(p.y, WRITE);
    refuses_non_finite(s.size, WRITE);
    refuses_non_finite(s.color, WRITE);
    refuses_non_finite(s.anchor, WRITE);
    refuses_non_finite(s.align, WRITE);
    refuses_non_finite(s.wrap_width, WRITE);
    refuses_non_finite(s.tab_width, WRITE);
    refuses_non_finite(s.background, WRITE);
    refuses_non_finite(p, cadre_overlay_label(o, p, &s, "a"));
    refuses_non_finite(p.x, cadre_overlay_stats(o, p.x, 0, k->f->renderer));
    for (poison scale = {&p.z, .size = sizeof p.z}; poison_next(&scale);) {
        const cadre_status status = cadre_overlay_set_scale(o, p.z);
        poison_judge(&scale, status == CADRE_OK ? WRITE : status, true, "the scale");
    }
    assert_ok(cadre_overlay_set_scale(o, 1));
}

static cadre_status fill_clip(cadre_overlay *overlay, cadre_area area) {
    CADRE_TRY(cadre_overlay_push_clip(overlay, area));
    return cadre_overlay_rect(overlay, (cadre_area){0, 0, 8, 8}, COLOR_RED);
}

static void floats_of_shapes(void **state) {
    const kit *k = *state;
    cadre_overlay *o = k->overlay;
    cadre_area area = {0, 0, 8, 8};
    cadre_panel_style panel = {};
    cadre_picture picture = {.texture = k->texture};
    cadre_vec2 ends[2] = {};
    float width = 1;
    refuses_non_finite(area, cadre_overlay_rect(o, area, panel.color));
    refuses_non_finite(panel.color, cadre_overlay_rect(o, area, panel.color));
    refuses_non_finite(area, cadre_overlay_panel(o, area, &panel));
    refuses_non_finite(panel, cadre_overlay_panel(o, area, &panel));
    refuses_non_finite(area, fill_clip(o, area));
    refuses_non_finite(area, cadre_overlay_picture(o, area, &picture));
    refuses_non_finite(picture.source, cadre_overlay_picture(o, area, &picture));
    refuses_non_finite(picture.tint, cadre_overlay_picture(o, area, &picture));
    refuses_non_finite(picture.radius, cadre_overlay_picture(o, area, &picture));
    refuses_non_finite(ends, cadre_overlay_stroke(o, ends[0], ends[1], width, COLOR_RED));
    refuses_non_finite(width, cadre_overlay_stroke(o, ends[0], ends[1], width, COLOR_RED));
    assert_false(cadre_area_contains(area, (cadre_vec2){NAN, NAN}));
}

static void floats_of_lines(void **state) {
    const kit *k = *state;
    cadre_overlay *o = k->overlay;
    cadre_box box = {.max = {1, 1, 1}};
    cadre_mat4 m = cadre_mat4_identity();
    cadre_line_style s = {};
    cadre_color color = {};
    float spacing = 1;
    const cadre_lines lines = {1, &box.min, &box.max, .colors = &color};
    refuses_non_finite(box, cadre_overlay_line(o, box.min, box.max, &s));
    refuses_non_finite(s.color, cadre_overlay_line(o, box.min, box.max, &s));
    refuses_non_finite(s.width, cadre_overlay_line(o, box.min, box.max, &s));
    refuses_non_finite(s.fade_distance, cadre_overlay_line(o, box.min, box.max, &s));
    refuses_non_finite(box, cadre_overlay_lines(o, &lines, &s));
    refuses_non_finite(color, cadre_overlay_lines(o, &lines, &s));
    // Infinity can make a box empty, and an affine transform has no use for its bottom row.
    refused_with(box.max.x, cadre_overlay_box(o, box, &s), INFINITY);
    survives_any_float(box, cadre_overlay_box(o, box, &s));
    refuses_non_finite(m.m[12], cadre_overlay_oriented_box(o, box, m, &s));
    survives_any_float(m, cadre_overlay_oriented_box(o, box, m, &s));
    refuses_non_finite(box.min, cadre_overlay_grid(o, box.min, spacing, 2, &s));
    refuses_non_finite(spacing, cadre_overlay_grid(o, box.min, spacing, 2, &s));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        misuse_test(floats_of_text),
        misuse_test(floats_of_shapes),
        misuse_test(floats_of_lines),
        misuse_test(null_and_foreign),
    };
    return run_misuse_tests(tests, argc, argv);
}
