// An X server of the test's own, and real input for it.
#ifndef TESTS_APP_DISPLAY_H
#define TESTS_APP_DISPLAY_H

#include "support/process.h"

// For cmocka: a scratch folder, and an Xvfb that DISPLAY names.
int start_display(void **state);
int stop_display(void **state);

#define display_test(test) cmocka_unit_test_setup_teardown(test, start_display, stop_display)

// Skips the test if the program is not installed.
void require_program(const char *name);

// Skips the test if Xvfb or xdotool is not installed.
void require_display(void);

#define xdotool(...) expect_exit(0, WORDS("xdotool", __VA_ARGS__))

// Waits for a window whose title matches, and gives it the focus. Its id lasts until the next call.
const char *focus_window(const char *title_pattern);

// Sleeps a moment, and fails the test after half a minute's worth of them.
void keep_waiting(int *moments, const char *for_what);

#define wait_until(condition)                                                                      \
    for (int moments = 0; !(condition);) keep_waiting(&moments, #condition)

#endif
