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

static const char *const columns[] = {"frame_ms",       "frame_p99_ms", "cpu_ms",
                                      "gpu_ms",         "draw_calls",   "triangles",
                                      "uploaded_bytes", "resident_mib", "speedup"};

static int width_of(const char *column) { return (int)fmax((double)strlen(column), 8) + 2; }

void report_table_heading(void) {
    printf("%-14s%9s", "workload", "count");
    for (size_t i = 0; i < COUNT_OF(columns); i++) printf("%*s", width_of(columns[i]), columns[i]);
    putchar('\n');
    fflush(stdout); // Or each run's process would inherit it, and print it again.
}

static void print_row(const bench_job *job) {
    printf("%-14s%9u", job->workload->name, job->count);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const json_t *value = json_object_get(job->result, columns[i]);
        if (value) {
            printf("%*.*f", width_of(columns[i]), json_is_integer(value) ? 0 : 2,
                   json_number_value(value));
        } else {
            printf("%*s", width_of(columns[i]), "-");
        }
    }
}

void report_print(const bench_job *job) {
    if (job->options->json) {
        json_dumpf(job->result, stdout, JSON_REAL_PRECISION(6));
    } else if (job->options->table) {
        print_row(job);
    } else {
        printf("%s %u\n", job->workload->name, job->count);
        const char *name = nullptr;
        json_t *value = nullptr;
        json_object_foreach(job->result, name, value) {
            const bool in_heading = strcmp(name, "workload") == 0 || strcmp(name, "count") == 0;
            if (!in_heading) print_value(name, value);
        }
    }
    if (putchar('\n') == EOF || fflush(stdout) != 0) quit(1, "cannot write the results");
}
