// What the command says. Paths and names are anyone's text, so all of it is cleaned on the way out.
#ifndef CADRE_COMMAND_REPORT_H
#define CADRE_COMMAND_REPORT_H

#include <cadre/status.h>

#include <jansson.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

enum { EXIT_USAGE = 2, MESSAGE_CAPACITY = 8192 };

// Replaces control characters and bytes that are not UTF-8, and returns the new length.
size_t clean_line(char *line);

// Prints the text, cleaned, and a newline.
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2);

// A JSON string of any bytes: those that are not UTF-8 become U+FFFD.
json_t *json_from_text(const char *text);

// Prints `value` in ASCII, and releases it. False for NULL.
bool print_json(json_t *value, size_t flags);

// Flushes stdout, and returns `status`, or EXIT_FAILURE after saying that the output was lost.
int finish_output(int status);

// How one piece of work went. Warnings are held back, as a failure is to be a single line.
typedef struct outcome {
    bool failed;
    cadre_status status; // Of the library call that failed, if it was one.
    char error[MESSAGE_CAPACITY];
    char warnings[MESSAGE_CAPACITY]; // One after another, each with its terminator.
    size_t warnings_size, warnings_left_out;
} outcome;

// These keep the first failure, and return false.
bool fail(outcome *result, const char *format, ...) PRINTF_LIKE(2);
bool fail_from_library(outcome *result);
bool cannot_write(const char *path, int error, outcome *result);

// Whether a library call succeeded. If not, its message becomes the failure.
bool check(outcome *result, cadre_status status);

// A cadre_log_fn for an outcome. An error that the GPU reports late fails it.
void log_to_outcome(cadre_log_level level, const char *message, void *user);

// `message` without the "path: " that it may start with.
const char *after_path(const char *message, const char *path);

// The warnings as a JSON array.
json_t *list_warnings(const outcome *result, const char *path);

// Prints the failure or else the warnings, naming `path`, and returns the exit status.
int print_outcome(const outcome *result, const char *path);

#endif
