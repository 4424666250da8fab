#include "app/run_variables.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

// A whole number from 1 to `largest`, which `end` follows. Anything else gives 0.
static uint64_t read_count(const char *text, char end, uint64_t largest) {
    errno = 0;
    if (*text < '0' || *text > '9') return 0; // strtoull() would also take spaces and a sign.
    char *after = nullptr;
    const unsigned long long count = strtoull(text, &after, 10);
    return *after == end && !errno && count <= largest ? count : 0;
}

static cadre_status read_frames(const char *text, uint64_t *frames) {
    *frames = read_count(text, '\0', UINT64_MAX);
    if (*frames) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "CADRE_FRAMES is \"%s\", and must be a whole number above 0", text);
}

static cadre_status read_size(const char *text, cadre_window_desc *window) {
    window->width = (uint32_t)read_count(text, 'x', UINT32_MAX);
    window->height =
        window->width ? (uint32_t)read_count(strchr(text, 'x') + 1, '\0', UINT32_MAX) : 0;
    if (window->height) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "CADRE_SIZE is \"%s\", and must be like 1280x720", text);
}

cadre_status cadre_apply_run_variables(cadre_loop_desc *desc) {
    const char *headless = variable("CADRE_HEADLESS");
    const char *frames = variable("CADRE_FRAMES");
    const char *screenshot = variable("CADRE_SCREENSHOT");
    const char *record = variable("CADRE_RECORD");
    const char *size = variable("CADRE_SIZE");
    if (size) CADRE_TRY(read_size(size, &desc->window));
    if (record) desc->record = record;
    if (frames) CADRE_TRY(read_frames(frames, &desc->frames));
    if (screenshot) desc->screenshot = screenshot;
    if (!headless || strcmp(headless, "0") == 0) return CADRE_OK;
    if (strcmp(headless, "1") != 0)
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "CADRE_HEADLESS is \"%s\", and must be 0 or 1", headless);
    // A program written for a window waits to be closed, which nobody could do.
    if (!desc->headless && desc->frames == 0) desc->frames = 1;
    desc->headless = true;
    return CADRE_OK;
}
