// A black 96x64 screen with an overlay, and a scene that tests may draw under it.
#ifndef TESTS_OVERLAY_OVERLAY_FIXTURE_H
#define TESTS_OVERLAY_OVERLAY_FIXTURE_H

#include "support/process.h"

#include <cadre/cadre.h>
#include <cadre/wgpu.h>

enum { SHEET_WIDTH = 96, SHEET_HEIGHT = 64 };

typedef struct sheet {
    cadre_context *context; // Shared by the tests of a program, like the renderer.
    cadre_renderer *renderer;
    cadre_overlay *overlay;
    cadre_scene *scene;
    // Orthographic, down -Z from 10 m: pixel (x, y) from the top left is the point (x, -y).
    cadre_view view;
    cadre_image picture;
} sheet;

int open_sheet_context(void **state);
int close_sheet_context(void **state);
int open_sheet(void **state);
int close_sheet(void **state);

#define sheet_test(test) cmocka_unit_test_setup_teardown(test, open_sheet, close_sheet)

cadre_frame start_sheet(const sheet *s);

// Presents the frame, and reads the screen into `picture`.
void finish_sheet(sheet *s, cadre_frame frame);

// A whole frame: the scene if it has anything, then the overlay.
void draw_sheet(sheet *s);

// Each channel of the picture is within 1 of that of 0xRRGGBB.
#define assert_rgb(s, x, y, rgb) check_sheet_pixel((s), (x), (y), (rgb), __LINE__)
void check_sheet_pixel(const sheet *s, uint32_t x, uint32_t y, uint32_t rgb, int line);

// The 0xRRGGBB of a linear grey.
uint32_t sheet_grey(double linear);

// The sum of linear red over part of the picture: for white on black, the area covered.
double sheet_ink(const sheet *s, cadre_rect part);

#define WHOLE_SHEET ((cadre_rect){0, 0, SHEET_WIDTH, SHEET_HEIGHT})

// Draws the sheet again, and tells whether the picture stayed the same.
bool sheet_redraws_alike(sheet *s);

#endif
