// Runs an example, headless or in a window, and looks at what it shows.
#ifndef TESTS_PROGRAMS_WATCHING_H
#define TESTS_PROGRAMS_WATCHING_H

#include "app/display.h"

#include <cadre/math.h>

typedef bool color_test(int red, int green, int blue);

// The last of two frames, at a size such as "320x180". The caller frees it.
cadre_image headless_picture(const char *size, const char *const *words);

typedef struct watched {
    process program;
    char window[32];
    cadre_image picture; // As look_at_window() last saw it.
} watched;

// For cmocka: a display, and a `watched` as the state. A program that a failure left running is
// ended.
int start_watching(void **state);
int stop_watching(void **state);

#define watching_test(test) cmocka_unit_test_setup_teardown(test, start_watching, stop_watching)

// Skips the test unless there is a display, xdotool and xwd.
void open_watched(watched *w, const char *size, const char *title, const char *const *words);

// Presses Escape, and fails unless the program ends well.
void quit_watched(watched *w);

// Reads the window's pixels from the X server. They last until the next call.
const cadre_image *look_at_window(watched *w);

void point_at(const watched *w, uint32_t x, uint32_t y);

typedef struct patch {
    uint32_t count;
    cadre_vec2 middle; // The mean of its pixels' places.
} patch;

// The pixels within `part` for which `test` holds.
patch find_patch(const cadre_image *picture, cadre_rect part, color_test *test);

// Of the pixels within `part`, to tell whether they have changed.
uint64_t fingerprint(const cadre_image *picture, cadre_rect part);

#endif
