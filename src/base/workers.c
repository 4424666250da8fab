#include "base/workers.h"

#include "base/memory.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

// The loops are bound by memory bandwidth, which a few cores use up.
enum { MAX_THREADS = 7, COPY_PART_BYTES = 512 * 1024 };

struct cadre_workers {
    pthread_mutex_t lock; // Guards everything below.
    pthread_cond_t work_posted, work_done;
    pthread_t threads[MAX_THREADS];
    int thread_count;
    bool started, stopping;

    cadre_part_fn *work;
    void *user;
    size_t count, part_size, next, unfinished;
};

// Takes parts until none is left. The lock is held on entry and on return.
static void take_parts(cadre_workers *workers) {
    while (workers->next < workers->count) {
        const size_t begin = workers->next;
        const size_t end = begin + CADRE_MIN(workers->part_size, workers->count - begin);
        workers->next = end;
        pthread_mutex_unlock(&workers->lock);
        workers->work(begin, end, workers->user);
        pthread_mutex_lock(&workers->lock);
        workers->unfinished -= end - begin;
        if (workers->unfinished == 0) pthread_cond_signal(&workers->work_done);
    }
}

static void *serve(void *argument) {
    cadre_workers *workers = argument;
    pthread_mutex_lock(&workers->lock);
    for (take_parts(workers); !workers->stopping; take_parts(workers)) {
        pthread_cond_wait(&workers->work_posted, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    return nullptr;
}

bool cadre_thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(thread, nullptr, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return started;
}

static void start_threads(cadre_workers *workers) {
    const long other_cores = sysconf(_SC_NPROCESSORS_ONLN) - 1;
    while (workers->thread_count < CADRE_MIN(other_cores, MAX_THREADS) &&
           cadre_thread_start(&workers->threads[workers->thread_count], serve, workers)) {
        workers->thread_count++;
    }
    workers->started = true;
}

cadre_workers *cadre_workers_create(void) {
    cadre_workers *workers = cadre_alloc(1, sizeof *workers);
    if (!workers) return nullptr;
    pthread_mutex_init(&workers->lock, nullptr);
    pthread_cond_init(&workers->work_posted, nullptr);
    pthread_cond_init(&workers->work_done, nullptr);
    return workers;
}

void cadre_workers_release(cadre_workers *workers) {
    if (!workers) return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->work_posted);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < workers->thread_count; i++) pthread_join(workers->threads[i], nullptr);
    pthread_cond_destroy(&workers->work_done);
    pthread_cond_destroy(&workers->work_posted);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

void cadre_workers_run(cadre_workers *workers, size_t count, size_t part_size, cadre_part_fn *work,
                       void *user) {
    if (!workers || count <= part_size) {
        for (size_t at = 0; at < count; at += part_size) {
            work(at, CADRE_MIN(at + part_size, count), user);
        }
        return;
    }
    pthread_mutex_lock(&workers->lock);
    if (!workers->started) start_threads(workers);
    workers->work = work;
    workers->user = user;
    workers->count = workers->unfinished = count;
    workers->part_size = part_size;
    workers->next = 0;
    pthread_cond_broadcast(&workers->work_posted);
    take_parts(workers);
    while (workers->unfinished) pthread_cond_wait(&workers->work_done, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

typedef struct copy_job {
    char *destination;
    const char *source;
} copy_job;

static void copy_part(size_t begin, size_t end, void *user) {
    const copy_job *job = user;
    memcpy(job->destination + begin, job->source + begin, end - begin);
}

void cadre_workers_copy(cadre_workers *workers, void *destination, const void *source,
                        size_t size) {
    // Waking the threads takes about as long as copying a few parts.
    cadre_workers *helpers = size >= (size_t)4 * COPY_PART_BYTES ? workers : nullptr;
    cadre_workers_run(helpers, size, COPY_PART_BYTES, copy_part, &(copy_job){destination, source});
}
