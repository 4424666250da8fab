#include "bench.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

void quit(int status, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (char *c = message; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
    }
    fprintf(stderr, "cadre-bench: %s\n", message);
    _Exit(status); // Not exit(), whose handlers would pull the driver from under its threads.
}

void check(cadre_status status) {
    if (status != CADRE_OK) quit(1, "%s", cadre_last_error());
}

void *made(void *object) {
    if (!object) quit(1, "%s", cadre_last_error());
    return object;
}

void *allocate(size_t count, size_t size) {
    char *block = calloc(count + 1, size);
    if (!block) quit(1, "out of memory for %zu items of %zu bytes", count, size);
    for (size_t at = 0; at < count * size; at += 4096) ((volatile char *)block)[at] = 0;
    return block;
}

cadre_context *create_context(const bench_job *job) {
    return made(cadre_context_create(&(cadre_context_desc){
        .width = job->options->width, .height = job->options->height, .log = cadre_log_to_stderr}));
}

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

double now_ms(void) { return read_clock(CLOCK_MONOTONIC); }

double thread_ms(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

double resident_bytes(void) {
    char line[128] = "", *second = nullptr;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file) return 0;
    if (fgets(line, sizeof line, file)) second = strchr(line, ' ');
    fclose(file);
    return second ? strtod(second, nullptr) * (double)sysconf(_SC_PAGESIZE) : 0;
}

double peak_resident_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024;
}

static int compare_doubles(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double percentile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[(size_t)fmax(ceil(share * (double)count), 1) - 1];
}

// The linear congruential generator of Numerical Recipes.
float random_share(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (float)(*seed >> 8) / (1 << 24);
}
