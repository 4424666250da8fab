#include "overlay/overlay_fixture.h"

int open_sheet_context(void **state) {
    static sheet s;
    s.context = cadre_context_create(&(cadre_context_desc){
        .width = SHEET_WIDTH, .height = SHEET_HEIGHT, .log = cadre_log_to_stderr});
    s.renderer = cadre_renderer_create(s.context);
    *state = &s;
    return s.renderer ? 0 : -1;
}

int close_sheet_context(void **state) {
    const sheet *s = *state;
    cadre_renderer_release(s->renderer);
    cadre_context_release(s->context);
    return 0;
}

int open_sheet(void **state) {
    sheet *s = *state;
    s->overlay = cadre_overlay_create(s->context);
    s->scene = cadre_scene_create(s->context);
    s->view = (cadre_view){.camera = {.position = {SHEET_WIDTH / 2.0f, SHEET_HEIGHT / -2.0f, 10},
                                      .ortho_height = SHEET_HEIGHT},
                           .lighting = {.no_sun = true, .no_environment = true},
                           .look.background_color.a = 1};
    return s->overlay && s->scene ? 0 : -1;
}

int close_sheet(void **state) {
    sheet *s = *state;
    cadre_image_free(&s->picture);
    cadre_overlay_release(s->overlay);
    cadre_scene_release(s->scene);
    return 0;
}

cadre_frame start_sheet(const sheet *s) {
    cadre_frame frame;
    assert_ok(cadre_context_next_frame(s->context, &frame));
    return frame;
}

void finish_sheet(sheet *s, cadre_frame frame) {
    assert_ok(cadre_frame_present(frame));
    cadre_image_free(&s->picture);
    assert_ok(cadre_context_read(s->context, nullptr, &s->picture));
}

void draw_sheet(sheet *s) {
    const cadre_frame frame = start_sheet(s);
    if (cadre_scene_count(s->scene))
        assert_ok(cadre_renderer_draw_scene(s->renderer, frame, &s->view, s->scene));
    assert_ok(cadre_overlay_draw_world(s->overlay, frame, s->renderer, &s->view));
    assert_ok(cadre_overlay_draw_screen(s->overlay, frame, nullptr));
    finish_sheet(s, frame);
}

void check_sheet_pixel(const sheet *s, uint32_t x, uint32_t y, uint32_t rgb, int line) {
    const uint32_t has = picture_pixel(&s->picture, x, y) >> 8;
    for (int shift = 0; shift < 24; shift += 8) {
        assert_that(abs((int)(has >> shift & 255) - (int)(rgb >> shift & 255)) <= 1,
                    "line %d: pixel %u, %u is %06x, not %06x", line, x, y, has, rgb);
    }
}

uint32_t sheet_grey(double linear) {
    const double encoded =
        linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (uint32_t)lround(encoded * 255) * 0x010101u;
}

double sheet_ink(const sheet *s, cadre_rect part) {
    double sum = 0;
    for (uint32_t y = 0; y < part.height; y++) {
        for (uint32_t x = 0; x < part.width; x++) {
            const uint32_t pixel =
                picture_pixel(&s->picture, (uint32_t)part.x + x, (uint32_t)part.y + y);
            sum += cadre_srgb_to_linear((float)(pixel >> 24) / 255);
        }
    }
    return sum;
}

bool sheet_redraws_alike(sheet *s) {
    cadre_image before = s->picture;
    s->picture = (cadre_image){};
    draw_sheet(s);
    const bool alike =
        memcmp(before.pixels, s->picture.pixels, cadre_image_size_bytes(&before)) == 0;
    cadre_image_free(&before);
    return alike;
}
