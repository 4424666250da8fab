// A few threads for loops that are worth splitting.
#ifndef CADRE_BASE_WORKERS_H
#define CADRE_BASE_WORKERS_H

#include "base/error.h"

#include <pthread.h>
#include <stddef.h>

// Starts a thread that takes none of the program's signals. Returns false if it cannot.
bool cadre_thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

typedef struct cadre_workers cadre_workers;

// The threads start with the first loop that has more than one part.
cadre_workers *cadre_workers_create(void);
void cadre_workers_release(cadre_workers *workers);

typedef void cadre_part_fn(size_t begin, size_t end, void *user);

// Calls `work` on [0, count) in parts of `part_size` (the last may be shorter), on this thread and
// the workers, and returns when all are done. With NULL `workers`, or if no thread can be started,
// this thread does it all. One loop runs at a time.
void cadre_workers_run(cadre_workers *workers, size_t count, size_t part_size, cadre_part_fn *work,
                       void *user);

// memcpy(), shared out where the size makes that faster.
void cadre_workers_copy(cadre_workers *workers, void *destination, const void *source, size_t size);

#endif
