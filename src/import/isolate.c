#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): pipe2(), closefrom()
#include "import/isolate.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    REPLY_FILE = 3,
    WALL_SECONDS_PER_CPU_SECOND = 20, // Spares a child that shares a busy machine.
    STALL_MILLISECONDS = 1000,
    WATCHED_ATTEMPTS = 3,
};

// The result or the error's message follows it.
typedef struct reply {
    uint64_t status, size;
} reply;

static void lower_limit(unsigned resource, uint64_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) return;
    limit.rlim_cur = CADRE_MIN(limit.rlim_cur, value);
    setrlimit(resource, &limit);
}

static void limit_memory(uint64_t more_bytes) {
    char pages[32] = {};
    if (read(open("/proc/self/statm", O_RDONLY), pages, sizeof pages - 1) <= 0) return;
    const uint64_t page_count = strtoull(pages, nullptr, 10), page_size = (uint64_t)getpagesize();
    lower_limit(RLIMIT_AS, page_count * page_size + more_bytes);
}

// The program's handlers must not run here. The signals that are not listed stay blocked.
static void let_faults_end_process(void) {
    static const int faults[] = {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGXCPU};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < CADRE_COUNT_OF(faults); i++) {
        signal(faults[i], SIG_DFL);
        sigaddset(&set, faults[i]);
    }
    sigprocmask(SIG_UNBLOCK, &set, nullptr);
}

static void skip_exit_handlers(void) { _exit(EXIT_FAILURE); }

[[noreturn]] static void be_child(const cadre_isolated_work *work, int reply_file) {
    dup2(reply_file, REPLY_FILE);
    closefrom(REPLY_FILE + 1);
    for (int file = 0; file < REPLY_FILE; file++) close(file);
    atexit(skip_exit_handlers);
    let_faults_end_process();
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, work->most_cpu_seconds);
    limit_memory(work->most_bytes);
    alarm(work->most_cpu_seconds * WALL_SECONDS_PER_CPU_SECOND);

    cadre_bytes result = {};
    const cadre_status status = work->run(work->user, &result);
    const void *data = status == CADRE_OK ? result.data : (const void *)cadre_last_error();
    const reply head = {status, status == CADRE_OK ? result.size : strlen(data)};
    if (cadre_file_put(REPLY_FILE, "", &head, sizeof head) == CADRE_OK)
        cadre_file_put(REPLY_FILE, "", data, head.size);
    _exit(EXIT_SUCCESS);
}

// Gives the child, or -1 with errno set.
static pid_t start_child(const cadre_isolated_work *work, int reply_file) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t child = fork();
    if (child == 0) be_child(work, reply_file);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return child;
}

static bool read_all(int file, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(file, (char *)data + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

// Returns false if the child ended without a whole reply.
static bool receive(int file, uint64_t most_bytes, cadre_status *status, cadre_bytes *result) {
    reply head;
    if (!read_all(file, &head, sizeof head) || head.size > most_bytes) return false;
    uint8_t *data = cadre_alloc_uninitialized(head.size + 1, 1);
    *status = data ? (cadre_status)head.status : cadre_failure();
    if (!data) return true;
    const bool is_whole = read_all(file, data, head.size);
    data[head.size] = 0;
    if (is_whole && *status == CADRE_OK) {
        *result = (cadre_bytes){data, head.size};
        return true;
    }
    cadre_error_set(*status, "%s", (const char *)data);
    free(data);
    return is_whole;
}

// The signal that ended the child, or 0: a program may collect its children itself.
static int wait_for(pid_t child) {
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(ending) ? WTERMSIG(ending) : 0;
}

static cadre_status cannot_start(int cause) {
    return CADRE_FAIL(CADRE_ERROR_IO, "cannot start a process to parse it: %s", strerror(cause));
}

// Waits until the child replies or ends, and returns true if instead it stops using the processor.
// That happens if another thread held one of libc's locks at the fork, as nothing then frees it.
static bool stalls(pid_t child, int file) {
    clockid_t clock;
    if (clock_getcpuclockid(child, &clock) != 0) return false;
    for (struct timespec before = {}, used;; before = used) {
        int ready;
        do ready = poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, STALL_MILLISECONDS);
        while (ready < 0 && errno == EINTR);
        if (ready != 0 || clock_gettime(clock, &used) != 0) return false;
        if (used.tv_sec == before.tv_sec && used.tv_nsec == before.tv_nsec) return true;
    }
}

static cadre_status describe_ending(const cadre_isolated_work *work, int ending) {
    if (ending == SIGXCPU || ending == SIGALRM) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "parsing it took more than the limit of %u s",
                          work->most_cpu_seconds);
    }
    return CADRE_FAIL(CADRE_ERROR_MALFORMED, "the parser crashed on it, so it is probably damaged");
}

cadre_status cadre_isolate(const cadre_isolated_work *work, cadre_bytes *result) {
    for (int attempt = 0;; attempt++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) return cannot_start(errno);
        const pid_t child = start_child(work, ends[1]);
        cadre_status status = child < 0 ? cannot_start(errno) : CADRE_OK;
        close(ends[1]);
        const bool has_stalled = child > 0 && attempt < WATCHED_ATTEMPTS && stalls(child, ends[0]);
        if (has_stalled) kill(child, SIGKILL);
        const bool has_replied =
            child > 0 && !has_stalled && receive(ends[0], work->most_bytes, &status, result);
        close(ends[0]);
        if (child < 0) return status;
        const int ending = wait_for(child);
        if (!has_stalled) return has_replied ? status : describe_ending(work, ending);
    }
}
