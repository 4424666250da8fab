#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The length of the well-formed UTF-8 sequence that `text` starts with, or 0.
static size_t decode_utf8(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80) return 1;
    if (*code < 0xc0 || *code >= 0xf8) return 0;
    const size_t length = *code < 0xe0 ? 2 : *code < 0xf0 ? 3 : 4;
    *code &= 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (bytes[i] & 0x3fu);
    }
    const bool is_surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code >= least[length] && *code <= 0x10ffff && !is_surrogate ? length : 0;
}

// C0, DEL and C1, then the separators and the marks that reorder a line.
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

size_t clean_line(char *line) {
    size_t size = 0;
    for (const char *next = line; *next;) {
        uint32_t code = 0;
        const size_t length = decode_utf8(next, &code);
        if (length == 0 || is_control(code)) {
            line[size++] = code == '\n' ? ' ' : '?';
        } else {
            memmove(line + size, next, length);
            size += length;
        }
        next += length ? length : 1;
    }
    line[size] = '\0';
    return size;
}

void print_line(FILE *stream, const char *format, ...) {
    char line[2 * MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t size = clean_line(line);
    line[size++] = '\n';
    fwrite(line, 1, size, stream); // In one piece, so that parallel jobs do not mix their lines.
}

json_t *json_from_text(const char *text) {
    static const char replacement[] = "\xef\xbf\xbd";
    char *valid = malloc(strlen(text) * (sizeof replacement - 1) + 1);
    if (!valid) return nullptr;
    size_t size = 0;
    while (*text) {
        uint32_t code = 0;
        const size_t length = decode_utf8(text, &code);
        const size_t written = length ? length : sizeof replacement - 1;
        memcpy(valid + size, length ? text : replacement, written);
        size += written;
        text += length ? length : 1;
    }
    json_t *string = json_stringn(valid, size);
    free(valid);
    return string;
}

bool print_json(json_t *value, size_t flags) {
    char *text = json_dumps(value, flags | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(9));
    json_decref(value);
    if (!text) return false;
    for (const char *c = text; *c; c++) {
        if (*c == 0x7f) // The one control character that jansson leaves as it is.
            fputs("\\u007F", stdout);
        else
            putchar(*c);
    }
    putchar('\n');
    free(text);
    return true;
}

int finish_output(int status) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    print_line(stderr, "cadre: cannot write to standard output: %s", strerror(errno));
    return EXIT_FAILURE;
}

bool fail(outcome *result, const char *format, ...) {
    if (result->failed) return false;
    result->failed = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->error, sizeof result->error, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_from_library(outcome *result) {
    if (!result->failed) result->status = cadre_last_status();
    return fail(result, "%s", cadre_last_error());
}

bool cannot_write(const char *path, int error, outcome *result) {
    return fail(result, "%s: cannot write: %s", path, strerror(error));
}

bool check(outcome *result, cadre_status status) {
    return status == CADRE_OK || fail_from_library(result);
}

void log_to_outcome(cadre_log_level level, const char *message, void *user) {
    outcome *result = user;
    const size_t size = strlen(message) + 1;
    if (level == CADRE_LOG_ERROR) {
        fail(result, "%s", message);
    } else if (size > sizeof result->warnings - result->warnings_size) {
        result->warnings_left_out++;
    } else {
        memcpy(result->warnings + result->warnings_size, message, size);
        result->warnings_size += size;
    }
}

const char *after_path(const char *message, const char *path) {
    const size_t length = strlen(path);
    const bool starts =
        strncmp(message, path, length) == 0 && strncmp(message + length, ": ", 2) == 0;
    return starts ? message + length + 2 : message;
}

static void print_about(const char *path, const char *kind, const char *message) {
    print_line(stderr, "cadre: %s: %s%s", path, kind, after_path(message, path));
}

json_t *list_warnings(const outcome *result, const char *path) {
    json_t *list = json_array();
    for (size_t at = 0; at < result->warnings_size; at += strlen(result->warnings + at) + 1)
        json_array_append_new(list, json_from_text(after_path(result->warnings + at, path)));
    return list;
}

int print_outcome(const outcome *result, const char *path) {
    if (result->failed) {
        print_about(path, "", result->error);
        return EXIT_FAILURE;
    }
    for (size_t at = 0; at < result->warnings_size; at += strlen(result->warnings + at) + 1)
        print_about(path, "warning: ", result->warnings + at);
    if (result->warnings_left_out)
        print_line(stderr, "cadre: %s: warning: and %zu more", path, result->warnings_left_out);
    return EXIT_SUCCESS;
}
