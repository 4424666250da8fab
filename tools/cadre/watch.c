// Polling, unlike inotify, also works on network drives and where an editor replaces the file.
#include "watch.h"

#include "clock.h"
#include "paths.h"

#include <sys/stat.h>

static constexpr double SECONDS_BETWEEN_LOOKS = 0.15;

// Adds what tells one version of a file from the next. False if there is no such file.
static bool add_stamp(const char *path, uint64_t *stamp) {
    struct stat status;
    if (stat(path, &status) != 0) return false;
    char facts[96];
    snprintf(facts, sizeof facts, "%ju %jd %jd.%ld", (uintmax_t)status.st_ino,
             (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    *stamp += hash_of(facts);
    return true;
}

static bool add_stamps(cadre_names files, uint64_t *stamp) {
    bool are_there = true;
    for (uint32_t i = 0; i < files.count; i++) are_there &= add_stamp(files.names[i], stamp);
    return are_there;
}

watch start_watch(const char *path) {
    watch w = {};
    add_stamp(path, &w.model);
    return w;
}

void extend_watch(watch *w, cadre_names files) { add_stamps(files, &w->files); }

bool has_changed(watch *w, const char *path, cadre_names files) {
    if (now() < w->next_look) return false;
    watch found = {.next_look = now() + SECONDS_BETWEEN_LOOKS};
    const bool has_model = add_stamp(path, &found.model);
    const bool has_files = add_stamps(files, &found.files);
    found.seen = found.model + found.files;
    // A missing file is taken to be in the middle of a save, unless the model has changed too.
    const bool differs = found.model != w->model || (has_files && found.files != w->files);
    const bool is_ready = has_model && differs && found.seen == w->seen;
    if (is_ready) *w = found;
    w->seen = found.seen;
    w->next_look = found.next_look;
    return is_ready;
}
