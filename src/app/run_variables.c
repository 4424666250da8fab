#include "app/run_variables.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static cadre_status read_frames(const char *text, uint64_t *frames) {
    errno = 0;
    const unsigned long long count = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || errno || count == 0)
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "CADRE_FRAMES is \"%s\", and must be a whole number above 0", text);
    *frames = count;
    return CADRE_OK;
}

cadre_status cadre_apply_run_variables(cadre_loop_desc *desc) {
    const char *headless = variable("CADRE_HEADLESS");
    const char *frames = variable("CADRE_FRAMES");
    const char *screenshot = variable("CADRE_SCREENSHOT");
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
