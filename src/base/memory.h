// Allocation that reports failure, and growable arrays. Everything here is let go with free().
#ifndef CADRE_BASE_MEMORY_H
#define CADRE_BASE_MEMORY_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define CADRE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CADRE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CADRE_MAX(a, b) ((a) > (b) ? (a) : (b))

// Stands for "none" wherever a uint32_t indexes an array.
#define CADRE_NONE UINT32_MAX

static inline uint64_t cadre_round_up(uint64_t value, uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline uint32_t cadre_divide_up(uint32_t value, uint32_t divisor) {
    return value / divisor + (value % divisor != 0);
}

// These return NULL, with the error set, if count * size overflows or memory runs out. A count of 0
// is not a failure.
void *cadre_alloc(size_t count, size_t size); // Zeroed.
void *cadre_alloc_uninitialized(size_t count, size_t size);
void *cadre_alloc_copy(const void *items, size_t count, size_t size);
char *cadre_alloc_string(const char *text);

// Resizes the block that `pointer_address` points to, which stays as it was on failure.
cadre_status cadre_resize(void *pointer_address, size_t count, size_t size);

// A growable array. Zeroed, it is empty.
#define CADRE_ARRAY(type)                                                                          \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

cadre_status cadre_array_grow(void *items_address, size_t *capacity, size_t wanted, size_t size);

// Makes room for `wanted` items in all, without initialising them.
#define CADRE_ARRAY_RESERVE(array, wanted)                                                         \
    ((wanted) <= (array)->capacity                                                                 \
         ? CADRE_OK                                                                                \
         : cadre_array_grow(&(array)->items, &(array)->capacity, (wanted),                         \
                            sizeof *(array)->items)) /* NOLINT(bugprone-sizeof-expression) */

// Appends a value, and yields a status.
#define CADRE_ARRAY_PUSH(array, ...)                                                               \
    (CADRE_ARRAY_RESERVE(array, (array)->count + 1) != CADRE_OK                                    \
         ? CADRE_ERROR_OUT_OF_MEMORY                                                               \
         : ((array)->items[(array)->count++] = (__VA_ARGS__), CADRE_OK))

#endif
