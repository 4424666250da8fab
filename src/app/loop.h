// The steps of cadre_loop_next(), for the App to put its handlers between.
#ifndef CADRE_APP_LOOP_H
#define CADRE_APP_LOOP_H

#include <cadre/loop.h>

// Gathers input and moves the clock on.
bool cadre_loop_begin_turn(cadre_loop *loop);

// Between the turns of an interactive run, sleeps until another is called for or `seconds` have
// passed. Returns whether one is.
bool cadre_loop_sleep(cadre_loop *loop, float seconds);

// Whether `status` is free of failure. The first one is logged and ends the run; later ones follow
// from it, and are dropped.
bool cadre_loop_check(cadre_loop *loop, cadre_status status);

// Whether the run goes by the user and the real time, and not by a count of frames.
bool cadre_loop_is_interactive(const cadre_loop *loop);

#endif
