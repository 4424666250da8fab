#include "shot.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void free_shot(shot *taken) {
    for (size_t i = 0; i < IMAGE_COUNT; i++) cadre_image_free(&taken->images[i]);
    json_decref(taken->camera);
    taken->camera = nullptr;
}

// Writes one of the files to `path`, and speaks of it by its final name.
static bool save(const shot *taken, size_t output, const char *path, outcome *result) {
    const char *name = taken->paths.of[output];
    if (output == OUTPUT_CAMERA) {
        return json_dump_file(taken->camera, path, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0 ||
               cannot_write(name, errno, result);
    }
    const cadre_image *image = &taken->images[output];
    const cadre_status status = output == CADRE_OUTPUT_COLOR ? cadre_image_save_png(image, path)
                                                             : cadre_image_save_npy(image, path);
    return status == CADRE_OK || fail(result, "%s: %s", name, after_path(cadre_last_error(), path));
}

// A file that is written beside its destination until all the others have been too.
typedef struct staged_file {
    char destination[PATH_CAPACITY], temporary[PATH_CAPACITY];
    bool is_staged;
} staged_file;

static bool stage(const shot *taken, size_t output, staged_file *staged, outcome *result) {
    const char *path = taken->paths.of[output];
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) return true; // A pipe cannot be renamed over.
    char folder[PATH_CAPACITY];
    if (!(exists ? realpath(path, staged->destination) != nullptr
                 : place_of(path, staged->destination)) ||
        !folder_of(staged->destination, folder) ||
        !format_path(staged->temporary, "%s/.cadre-%ld-%016" PRIx64 ".tmp", folder, (long)getpid(),
                     hash_of(staged->destination)))
        return cannot_write(path, errno, result);
    staged->is_staged = true;
    if (!save(taken, output, staged->temporary, result)) return false;
    mark_output(staged->temporary, taken->fingerprint);
    if (exists) chmod(staged->temporary, status.st_mode & 0777);
    return true;
}

static bool write_files(const shot *taken, outcome *result) {
    staged_file files[OUTPUT_COUNT] = {};
    bool written = true;
    for (size_t i = 0; i < OUTPUT_COUNT && written; i++)
        if (*taken->paths.of[i]) written = stage(taken, i, &files[i], result);
    for (size_t i = 0; i < OUTPUT_COUNT && written; i++)
        if (*taken->paths.of[i] && !files[i].is_staged)
            written = save(taken, i, taken->paths.of[i], result);
    // The picture goes last, so that whoever waits for it finds the rest there.
    for (size_t i = OUTPUT_COUNT; i-- > 0;) {
        if (!files[i].is_staged) continue;
        if (written && rename(files[i].temporary, files[i].destination) != 0)
            written = cannot_write(taken->paths.of[i], errno, result);
        if (!written) unlink(files[i].temporary);
    }
    return written;
}

static atomic_int held_signal;

// A second signal is not held, so that a write to a stalled pipe can still be ended.
static void hold_signal(int number) { held_signal = number; }

// Blocking the signals would not do, as the driver's threads would take them.
bool write_shot(const shot *taken, outcome *result) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

    enum { SIGNAL_COUNT = COUNT_OF(signals) };

    const struct sigaction hold = {.sa_handler = hold_signal,
                                   .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    struct sigaction before[SIGNAL_COUNT];
    for (size_t i = 0; i < SIGNAL_COUNT; i++) {
        sigaction(signals[i], nullptr, &before[i]);
        if (before[i].sa_handler != SIG_IGN) sigaction(signals[i], &hold, nullptr);
    }
    const bool written = write_files(taken, result);
    for (size_t i = 0; i < SIGNAL_COUNT; i++) sigaction(signals[i], &before[i], nullptr);
    const int number = atomic_exchange(&held_signal, 0);
    if (number) raise(number);
    return written;
}
