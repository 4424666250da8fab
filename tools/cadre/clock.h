#ifndef CADRE_COMMAND_CLOCK_H
#define CADRE_COMMAND_CLOCK_H

#include <time.h>

// Seconds from an arbitrary start. Unlike an App's time, they pass while it sleeps.
static inline double now(void) {
    struct timespec time = {};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

#endif
