// The count of a batch, kept up to date on the last line of a terminal.
#ifndef CADRE_COMMAND_PROGRESS_H
#define CADRE_COMMAND_PROGRESS_H

#include <stddef.h>

typedef struct progress {
    size_t total, rendered, skipped, failed;
    double start_seconds;
    bool on_terminal;
} progress;

void start_progress(progress *p);
void show_progress(const progress *p);

// Clears the line for a message.
void hide_progress(const progress *p);

// Prints the closing line, and returns whether every model is done.
bool print_totals(const progress *p);

#endif
