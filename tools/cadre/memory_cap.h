// Running under a cap on the address space, as `ulimit -v` and some batch systems set.
#ifndef CADRE_COMMAND_MEMORY_CAP_H
#define CADRE_COMMAND_MEMORY_CAP_H

#include <sys/resource.h>

static inline bool has_memory_cap(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

#endif
