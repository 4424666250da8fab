#include "bench.h"

#include <string.h>

void report_number(const bench_job *job, const char *name, double value) {
    json_object_set_new(job->result, name, isfinite(value) ? json_real(value) : json_null());
}

void report_count(const bench_job *job, const char *name, uint64_t value) {
    json_object_set_new(job->result, name, json_integer((json_int_t)value));
}

void report_text(const bench_job *job, const char *name, const char *text) {
    json_object_set_new(job->result, name, json_string(text));
}

static void print_value(const char *name, const json_t *value) {
    printf("  %-26s", name);
    if (json_is_string(value)) {
        printf("%s\n", json_string_value(value));
    } else {
        printf(json_is_integer(value) ? "%10.0f\n" : "%14.3f\n", json_number_value(value));
    }
}

void report_print(const bench_job *job) {
    if (job->options->json) {
        json_dumpf(job->result, stdout, JSON_REAL_PRECISION(6));
    } else {
        printf("%s %u\n", job->workload->name, job->count);
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(job->result, name, value) {
            const bool in_heading = strcmp(name, "workload") == 0 || strcmp(name, "count") == 0;
            if (!in_heading) print_value(name, value);
        }
    }
    if (putchar('\n') == EOF || fflush(stdout) != 0) quit(1, "cannot write the results");
}
