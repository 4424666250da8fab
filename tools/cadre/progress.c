#include "progress.h"

#include "clock.h"

#include <stdio.h>
#include <unistd.h>

enum { LINE_WIDTH = 64 };

void start_progress(progress *p) {
    p->on_terminal = isatty(STDERR_FILENO);
    p->start_seconds = now();
}

void show_progress(const progress *p) {
    if (!p->on_terminal) return;
    const size_t tried = p->rendered + p->failed;
    const size_t done = tried + p->skipped;
    char left[LINE_WIDTH] = "";
    if (tried > 0) {
        const long seconds =
            (long)((now() - p->start_seconds) / (double)tried * (double)(p->total - done));
        snprintf(left, sizeof left, ", %ld:%02ld:%02ld left", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    }
    fprintf(stderr, "\r%zu of %zu, %zu failed%s  ", done, p->total, p->failed, left);
}

void hide_progress(const progress *p) {
    if (p->on_terminal) fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}

bool print_totals(const progress *p) {
    const size_t untried = p->total - p->rendered - p->skipped - p->failed;
    char rest[LINE_WIDTH] = "";
    if (untried) snprintf(rest, sizeof rest, ", %zu not tried", untried);
    fprintf(stderr, "cadre: %zu rendered, %zu skipped, %zu failed%s\n", p->rendered, p->skipped,
            p->failed, rest);
    return p->failed + untried == 0;
}
