// Noticing that a model, or a file that it reads, has been saved again.
#ifndef CADRE_COMMAND_WATCH_H
#define CADRE_COMMAND_WATCH_H

#include <cadre/model.h>

typedef struct watch {
    uint64_t model, files; // Their stamps when they were last read.
    uint64_t seen;         // The sum of both at the last look.
    double next_look;
} watch;

// Call this before reading the model, so that a change during the reading is not missed,
watch start_watch(const char *path);

// and this with the files that the reading found.
void extend_watch(watch *w, cadre_names files);

// True once for each change, when the files have held still since the last look.
// It looks only every so often, so call it at will.
bool has_changed(watch *w, const char *path, cadre_names files);

#endif
