// What all of cadre-bench shares: the options, the table of workloads, results and clocks.
//
// Each run has a process to itself, and the first failure ends it with one line on stderr.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <cadre/cadre.h>

#include <jansson.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MEBIBYTE 1048576.0

typedef struct options {
    bool json, table, quick, app_flow, default_look;
    uint32_t disabled_optimizations;
    uint32_t width, height, frames;
    double seconds;
    const char *screenshot, *model, *export_path;
} options;

typedef struct workload workload;
typedef struct scene_script scene_script;

typedef struct bench_job {
    const workload *workload;
    uint32_t count;
    const options *options;
    json_t *result; // Filled by the run, in the order in which it is printed.
} bench_job;

struct workload {
    const char *name, *about;
    uint32_t counts[4]; // Those that `all` runs, ended by 0. The first is the default.
    void (*run)(const bench_job *job);
    int variant;                // Tells apart workloads that share their functions.
    const scene_script *script; // For run_scene().
};

// Ended by one without a name.
extern const workload workloads[];

void report_number(const bench_job *job, const char *name, double value);
void report_count(const bench_job *job, const char *name, uint64_t value);
void report_text(const bench_job *job, const char *name, const char *text);
void report_table_heading(void);
void report_print(const bench_job *job);

// Prints "cadre-bench: " and the text, with control characters replaced, and exits.
[[noreturn]] void quit(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

// These quit on failure.
void check(cadre_status status);
void *made(void *object);
void *allocate(size_t count, size_t size); // Zeroed, and resident already.
cadre_context *create_context(const bench_job *job);

double now_ms(void);
double thread_ms(void); // How long this thread has had a processor.
double resident_bytes(void);
double peak_resident_bytes(void);

// The value that `share` of `values` do not exceed. Sorts them.
double percentile(double *values, size_t count, double share);

// From 0 up to 1. `*seed` starts at 1.
float random_share(uint32_t *seed);

#endif
