// A function that runs beside the caller.
#ifndef CADRE_COMMAND_JOB_H
#define CADRE_COMMAND_JOB_H

#include <pthread.h>

typedef struct job {
    pthread_t thread;
    bool is_running;
} job;

// Where no thread can be started, the work is done before this returns.
static inline void start_job(job *started, void *(*work)(void *), void *user) {
    started->is_running = pthread_create(&started->thread, nullptr, work, user) == 0;
    if (!started->is_running) work(user);
}

static inline void await_job(job *started) {
    if (started->is_running) pthread_join(started->thread, nullptr);
    started->is_running = false;
}

#endif
