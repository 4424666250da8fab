#include "support/allocations.h"

#include <stdatomic.h>
#include <stddef.h>

static atomic_uint_fast64_t made, doomed;

uint64_t allocation_count(void) { return made; }

void fail_allocation(uint64_t nth) { doomed = made + nth; }

bool stop_failing_allocations(void) {
    const uint64_t was = atomic_exchange(&doomed, 0);
    return was != 0 && made >= was;
}

static bool granted(void) { return ++made != doomed; }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) { return granted() ? __real_malloc(size) : nullptr; }

void *__wrap_calloc(size_t count, size_t size) {
    return granted() ? __real_calloc(count, size) : nullptr;
}

void *__wrap_realloc(void *block, size_t size) {
    return granted() ? __real_realloc(block, size) : nullptr;
}

// NOLINTEND(bugprone-reserved-identifier)
