#include "base/file.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40,         // As many as Linux follows.
    TEMPORARY_NAMES = 1000, // Tried in turn: other threads may be writing into the same folder.
};

static cadre_status fail(const char *path, const char *action, int number) {
    char reason[128] = "unknown error";
    strerror_r(number, reason, sizeof reason);
    return CADRE_FAIL(CADRE_ERROR_IO, "%s: cannot %s: %s", path, action, reason);
}

static cadre_status read_open_file(int file, const char *path, size_t limit, cadre_bytes *bytes) {
    struct stat facts;
    if (fstat(file, &facts) != 0) return fail(path, "read", errno);
    if (!S_ISREG(facts.st_mode)) {
        return CADRE_FAIL(CADRE_ERROR_IO, "%s: is %s, not a regular file", path,
                          S_ISDIR(facts.st_mode) ? "a folder" : "a pipe or device");
    }
    const size_t size = (size_t)facts.st_size;
    if (size > limit) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%s: has %zu bytes, past the limit of %zu", path, size,
                          limit);
    }
    uint8_t *data = cadre_alloc_uninitialized(size + 1, 1);
    if (!data) return cadre_error_prefix("%s", path);
    size_t done = 0;
    while (done < size) {
        const ssize_t count = read(file, data + done, size - done);
        if (count == 0) break;
        if (count > 0) done += (size_t)count;
        if (count < 0 && errno != EINTR) {
            const int number = errno;
            free(data);
            return fail(path, "read", number);
        }
    }
    data[done] = 0;
    *bytes = (cadre_bytes){data, done};
    return CADRE_OK;
}

cadre_status cadre_file_read(const char *path, size_t limit, cadre_bytes *bytes) {
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0 && (errno == ENOENT || errno == ENOTDIR))
        return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "%s: no such file", path);
    if (file < 0) return fail(path, "open", errno);
    const cadre_status status = read_open_file(file, path, limit, bytes);
    close(file);
    return status;
}

// Returns 0 or an errno value.
static int write_parts(int file, const cadre_file_part *parts, size_t part_count) {
    int number = 0;
    for (size_t i = 0; i < part_count; i++) {
        for (size_t done = 0; done < parts[i].size && number == 0;) {
            const ssize_t count =
                write(file, (const char *)parts[i].data + done, parts[i].size - done);
            if (count > 0) done += (size_t)count;
            if (count == 0) number = ENOSPC;
            if (count < 0 && errno != EINTR) number = errno;
        }
    }
    return number;
}

// Some file systems report a full disk only on closing.
static int write_and_close(int file, const cadre_file_part *parts, size_t part_count) {
    const int number = write_parts(file, parts, part_count);
    return close(file) != 0 && number == 0 ? errno : number;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

// Unlike realpath(), this also finds where a link to a file that does not exist yet leads.
static int follow_links(const char *path, char target[PATH_MAX]) {
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX) return ENAMETOOLONG;
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0) return 0;
        const int start = link[0] == '/' ? 0 : folder_length(target);
        if (start + length >= PATH_MAX) return ENAMETOOLONG;
        memcpy(target + start, link, (size_t)length);
        target[start + length] = 0;
    }
    return ELOOP;
}

// Not mkstemp(), whose files ignore the umask and are private.
static int create_beside(const char *target, char *name, size_t capacity) {
    for (int i = 0; i < TEMPORARY_NAMES; i++) {
        snprintf(name, capacity, "%.*s.cadre-%ld-%d.tmp", folder_length(target), target,
                 (long)getpid(), i);
        const int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) return file;
    }
    return -1;
}

static int replace(const char *path, const struct stat *existing, const cadre_file_part *parts,
                   size_t part_count) {
    char target[PATH_MAX];
    char temporary[PATH_MAX + 64];
    int number = follow_links(path, target);
    if (number != 0) return number;
    if (existing && access(target, W_OK) != 0) return errno;
    const int file = create_beside(target, temporary, sizeof temporary);
    if (file < 0) return errno;
    if (existing) fchmod(file, existing->st_mode & 0777);
    number = write_and_close(file, parts, part_count);
    if (number == 0 && rename(temporary, target) != 0) number = errno;
    if (number != 0) unlink(temporary);
    return number;
}

static int write_in_place(const char *path, const cadre_file_part *parts, size_t part_count) {
    const int file = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return file < 0 ? errno : write_and_close(file, parts, part_count);
}

// A closed pipe and a file size limit raise a fatal signal as well as failing the write.
static void discard_pending(int signal_number) {
    sigset_t set;
    int taken = 0;
    if (sigpending(&set) != 0 || !sigismember(&set, signal_number)) return;
    sigemptyset(&set);
    sigaddset(&set, signal_number);
    sigwait(&set, &taken);
}

// Returns the signals that were blocked before.
static sigset_t hold_signals(bool interrupts_too) {
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    sigaddset(&held, SIGPIPE);
    sigaddset(&held, SIGXFSZ);
    if (interrupts_too) {
        sigaddset(&held, SIGINT);
        sigaddset(&held, SIGTERM);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

static cadre_status finish_write(const char *name, int number, const sigset_t *blocked_before) {
    if (number == EPIPE) discard_pending(SIGPIPE);
    if (number == EFBIG) discard_pending(SIGXFSZ);
    pthread_sigmask(SIG_SETMASK, blocked_before, nullptr);
    return number == 0 ? CADRE_OK : fail(name, "write", number);
}

cadre_status cadre_file_write(const char *path, const cadre_file_part *parts, size_t part_count) {
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    const bool in_place = exists && !S_ISREG(facts.st_mode);
    // An interrupt waits until the temporary file is gone.
    const sigset_t before = hold_signals(!in_place);
    const int number = in_place ? write_in_place(path, parts, part_count)
                                : replace(path, exists ? &facts : nullptr, parts, part_count);
    return finish_write(path, number, &before);
}

cadre_status cadre_file_put(int file, const char *name, const void *data, size_t size) {
    const sigset_t before = hold_signals(false);
    return finish_write(name, write_parts(file, &(cadre_file_part){data, size}, 1), &before);
}
