// Setting this thread's error message.
#ifndef CADRE_BASE_ERROR_H
#define CADRE_BASE_ERROR_H

#include <cadre/status.h>

#define CADRE_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { CADRE_ERROR_CAPACITY = 2048 };

// The arguments may include cadre_last_error().
void cadre_error_set(cadre_status status, const char *format, ...) CADRE_PRINTF(2);

// Puts "<text>: " before the message, to say where the fault lies, and returns its status.
cadre_status cadre_error_prefix(const char *format, ...) CADRE_PRINTF(1);

// Sets the message and yields `status`. A macro, so that static analysis sees the value.
#define CADRE_FAIL(status, ...) (cadre_error_set((status), __VA_ARGS__), (status))

// The status of a call that has just failed with NULL. Never CADRE_OK.
static inline cadre_status cadre_failure(void) {
    const cadre_status status = cadre_last_status();
    return status == CADRE_OK ? CADRE_ERROR_INVALID_ARGUMENT : status;
}

// Returns from the calling function, naming it and the argument, if `pointer` is NULL.
#define CADRE_REQUIRE(pointer)                                                                     \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s is NULL", __func__, #pointer); \
    } while (0)

// The same for a function that returns a pointer.
#define CADRE_REQUIRE_OR_NULL(pointer)                                                             \
    do {                                                                                           \
        if (!(pointer)) {                                                                          \
            cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s is NULL", __func__, #pointer);   \
            return nullptr;                                                                        \
        }                                                                                          \
    } while (0)

#endif
