// The runs that draw no scene.
#ifndef BENCH_RUNS_H
#define BENCH_RUNS_H

#include "bench.h"

enum { LIST_ADJACENT, LIST_SCATTERED, LIST_DISTINCT };

void run_list(const bench_job *job);
void run_sort(const bench_job *job);
void run_load(const bench_job *job);
void export_scene(const bench_job *job);

#endif
