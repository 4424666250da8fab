#include "assets/level_queue.h"

#include "assets/simplify.h"
#include "assets/upload.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

enum { MAX_THREADS = 8, RELEASE_WAIT_NANOSECONDS = 100 * 1000 * 1000 };

struct cadre_level_job {
    cadre_level_job *next;
    cadre_mesh *mesh; // NULL once abandoned. Background threads never look at it.
    bool requested;
    atomic_bool abandoned;
    cadre_packed_mesh source;
    cadre_level_set result;
};

struct cadre_level_queue {
    cadre_level_job *requested; // For the context's thread alone.
    atomic_bool has_finished;

    pthread_mutex_t lock; // Guards everything below.
    pthread_cond_t idle;
    cadre_level_job *waiting, *finished;
    int thread_count; // Threads end as soon as nothing is waiting.
    bool orphaned;    // The last thread frees the queue.
};

static void push(cadre_level_job **list, cadre_level_job *job) {
    job->next = *list;
    *list = job;
}

static cadre_level_job *pop(cadre_level_job **list) {
    cadre_level_job *job = *list;
    if (job) *list = job->next;
    return job;
}

static void free_job(cadre_level_job *job) {
    if (job->mesh) job->mesh->level_job = nullptr;
    cadre_packed_mesh_free(&job->source);
    cadre_packed_mesh_free(&job->result.data);
    free(job);
}

static void free_queue(cadre_level_queue *queue) {
    while (queue->requested) free_job(pop(&queue->requested));
    while (queue->waiting) free_job(pop(&queue->waiting));
    while (queue->finished) free_job(pop(&queue->finished));
    pthread_cond_destroy(&queue->idle);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

// The lock is held on entry and on return.
static void run_waiting_jobs(cadre_level_queue *queue) {
    while (queue->waiting) {
        cadre_level_job *job = pop(&queue->waiting);
        pthread_mutex_unlock(&queue->lock);
        if (!job->abandoned) cadre_simplify(&job->source, &job->abandoned, &job->result);
        cadre_packed_mesh_free(&job->source);
        pthread_mutex_lock(&queue->lock);
        push(&queue->finished, job);
        queue->has_finished = true;
    }
}

static void *serve(void *argument) {
    cadre_level_queue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    run_waiting_jobs(queue);
    const bool is_last = --queue->thread_count == 0;
    const bool frees_queue = is_last && queue->orphaned;
    if (is_last) pthread_cond_signal(&queue->idle);
    pthread_mutex_unlock(&queue->lock);
    if (frees_queue) free_queue(queue);
    return nullptr;
}

static bool start_thread(cadre_level_queue *queue) {
    pthread_t thread;
    const bool started = cadre_thread_start(&thread, serve, queue);
    if (started) pthread_detach(thread);
    return started;
}

// Half the cores are left to the program. If no thread can be started, the jobs wait for the next.
static void start_requested(cadre_level_queue *queue) {
    if (!queue->requested) return;
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    const long most_threads = CADRE_MIN(CADRE_MAX(cores / 2, 1), MAX_THREADS);
    pthread_mutex_lock(&queue->lock);
    while (queue->requested) {
        push(&queue->waiting, pop(&queue->requested));
        if (queue->thread_count < most_threads && start_thread(queue)) queue->thread_count++;
    }
    pthread_mutex_unlock(&queue->lock);
}

cadre_level_queue *cadre_level_queue_create(void) {
    cadre_level_queue *queue = cadre_alloc(1, sizeof *queue);
    if (!queue) return nullptr;
    pthread_mutex_init(&queue->lock, nullptr);
    pthread_cond_init(&queue->idle, nullptr);
    return queue;
}

void cadre_level_queue_release(cadre_level_queue *queue) {
    if (!queue) return;
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    const long nanoseconds = deadline.tv_nsec + RELEASE_WAIT_NANOSECONDS;
    deadline.tv_sec += nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;
    pthread_mutex_lock(&queue->lock);
    while (queue->thread_count &&
           pthread_cond_timedwait(&queue->idle, &queue->lock, &deadline) == 0) {
    }
    const bool orphaned = queue->orphaned = queue->thread_count > 0;
    pthread_mutex_unlock(&queue->lock);
    if (!orphaned) free_queue(queue);
}

cadre_status cadre_level_job_prepare(cadre_mesh *mesh, cadre_packed_mesh *packed) {
    const uint32_t triangles = packed->index_count / 3;
    // A pose could bend a level away from the full mesh by any amount.
    if (mesh->topology != CADRE_TOPOLOGY_TRIANGLES || packed->deformation_words ||
        triangles < CADRE_FEWEST_TO_SIMPLIFY || triangles > CADRE_MOST_TO_SIMPLIFY)
        return CADRE_OK;
    cadre_level_job *job = cadre_alloc(1, sizeof *job);
    if (!job) return cadre_failure();
    job->mesh = mesh;
    job->source = *packed;
    *packed = (cadre_packed_mesh){};
    mesh->level_job = job;
    return CADRE_OK;
}

void cadre_level_job_abandon(cadre_level_job *job) {
    if (!job) return;
    job->mesh = nullptr;
    job->abandoned = true;
    if (!job->requested) free_job(job);
}

void cadre_mesh_request_levels(cadre_mesh *mesh) {
    cadre_level_job *job = mesh->level_job;
    if (!job || job->requested) return;
    job->requested = true;
    push(&mesh->assets->level_queue->requested, job);
}

static cadre_status upload_levels(cadre_mesh *mesh, const cadre_level_set *set,
                                  cadre_range *indices) {
    CADRE_TRY(cadre_mesh_upload_vertices(mesh, &set->data, &mesh->level_vertices));
    for (uint32_t i = set->reordered_count; i < set->data.index_count; i++)
        set->data.indices[i] += mesh->level_vertices.first - mesh->vertices.first;
    return cadre_mesh_upload_indices(mesh, &set->data, indices);
}

static cadre_status add_levels(cadre_mesh *mesh, const cadre_level_set *set) {
    cadre_assets *assets = mesh->assets;
    cadre_range range = {};
    const cadre_status status = upload_levels(mesh, set, &range);
    if (status != CADRE_OK) {
        cadre_space_give(assets->context, &assets->geometry.index_space, range);
        cadre_mesh_give_vertices(mesh, mesh->level_vertices);
        mesh->level_vertices = (cadre_range){};
        return status == CADRE_ERROR_LIMIT ? CADRE_OK : status; // The full mesh will do.
    }
    for (uint32_t i = 0; i < set->count; i++) {
        cadre_level *level = &mesh->levels[mesh->level_count++];
        *level = set->levels[i];
        level->indices.first += range.first;
    }
    cadre_mesh_note_change(mesh);
    return CADRE_OK;
}

cadre_status cadre_assets_collect_levels(cadre_assets *assets) {
    cadre_level_queue *queue = assets->level_queue;
    cadre_level_job *finished = nullptr;
    if (queue->has_finished) {
        pthread_mutex_lock(&queue->lock);
        finished = queue->finished;
        queue->finished = nullptr;
        queue->has_finished = false;
        pthread_mutex_unlock(&queue->lock);
    }
    start_requested(queue);
    cadre_status status = CADRE_OK;
    while (finished) {
        cadre_level_job *job = pop(&finished);
        if (status == CADRE_OK && job->mesh && job->result.count)
            status = add_levels(job->mesh, &job->result);
        free_job(job);
    }
    return status;
}

cadre_status cadre_assets_wait_for_levels(cadre_assets *assets) {
    cadre_level_queue *queue = assets->level_queue;
    start_requested(queue);
    pthread_mutex_lock(&queue->lock);
    run_waiting_jobs(queue);
    while (queue->thread_count) pthread_cond_wait(&queue->idle, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
    return cadre_assets_collect_levels(assets);
}
