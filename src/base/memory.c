#include "base/memory.h"

#include <string.h>

static void *checked(void *block, size_t count, size_t size) {
    if (!block) {
        cadre_error_set(CADRE_ERROR_OUT_OF_MEMORY, "out of memory for %zu items of %zu bytes",
                        count, size);
    }
    return block;
}

static void *reallocate(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) return checked(nullptr, count, size);
    return checked(realloc(block, CADRE_MAX(bytes, 1)), count, size);
}

void *cadre_alloc(size_t count, size_t size) {
    return checked(calloc(CADRE_MAX(count, 1), CADRE_MAX(size, 1)), count, size);
}

void *cadre_alloc_uninitialized(size_t count, size_t size) {
    return reallocate(nullptr, count, size);
}

void *cadre_alloc_copy(const void *items, size_t count, size_t size) {
    void *copy = cadre_alloc_uninitialized(count, size);
    if (copy && count) memcpy(copy, items, count * size);
    return copy;
}

char *cadre_alloc_string(const char *text) { return cadre_alloc_copy(text, strlen(text) + 1, 1); }

cadre_status cadre_resize(void *pointer_address, size_t count, size_t size) {
    void *block = nullptr;
    memcpy(&block, pointer_address, sizeof block);
    block = reallocate(block, count, size);
    if (!block) return CADRE_ERROR_OUT_OF_MEMORY;
    memcpy(pointer_address, &block, sizeof block);
    return CADRE_OK;
}

cadre_status cadre_array_grow(void *items_address, size_t *capacity, size_t wanted, size_t size) {
    const size_t grown = CADRE_MAX(wanted, *capacity + *capacity / 2 + 8);
    CADRE_TRY(cadre_resize(items_address, grown, size));
    *capacity = grown;
    return CADRE_OK;
}
