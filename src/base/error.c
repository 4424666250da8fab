#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static thread_local char last_message[CADRE_ERROR_CAPACITY];
static thread_local cadre_status last_status;

const char *cadre_last_error(void) { return last_message; }

cadre_status cadre_last_status(void) { return last_status; }

const char *cadre_version(void) { return CADRE_VERSION; }

void cadre_error_set(cadre_status status, const char *format, ...) {
    char message[CADRE_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_message, message, strlen(message) + 1);
    last_status = status;
}

cadre_status cadre_error_prefix(const char *format, ...) {
    char prefix[CADRE_ERROR_CAPACITY / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    cadre_error_set(last_status, "%s: %s", prefix, last_message);
    return last_status;
}

void cadre_log_to_stderr(cadre_log_level level, const char *message, void *user) {
    (void)user;
    char text[CADRE_ERROR_CAPACITY];
    snprintf(text, sizeof text, "%s", message ? message : "");
    for (unsigned char *c = (unsigned char *)text; *c; c++) {
        const int is_c1 = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0; // U+0080 to U+009F
        if (is_c1) c[1] = '?';
        if (is_c1 || (*c < ' ' && *c != '\n') || *c == 0x7f) *c = '?';
    }
    fprintf(stderr, "cadre: %s: %s\n", level == CADRE_LOG_ERROR ? "error" : "warning", text);
}
