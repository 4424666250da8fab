// Runs a parser in a child process, so that no file can crash, hang or exhaust the program.
#ifndef CADRE_IMPORT_ISOLATE_H
#define CADRE_IMPORT_ISOLATE_H

#include "base/file.h"

typedef struct cadre_isolated_work {
    // Sees a copy of the program's memory. Nothing comes back but its result and its error, and it
    // need free nothing.
    cadre_status (*run)(const void *user, cadre_bytes *result);
    const void *user;
    uint64_t most_bytes; // That it may allocate, and give as its result.
    uint32_t most_cpu_seconds;
} cadre_isolated_work;

cadre_status cadre_isolate(const cadre_isolated_work *work, cadre_bytes *result);

#endif
