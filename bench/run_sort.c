// Pooling and sorting SORTED entries, beside qsort(). It needs no GPU. The entries are recorded
// into a pass that notes their order, and the time of its first call, which comes when the sort is
// done.
#include "runs.h"

#include <cadre/draw_mock.h>

#include <stdlib.h>

enum { LISTS = 4, ROUNDS = 21 };

typedef struct pooled {
    float depth;
    uint32_t number;
} pooled;

struct WGPURenderPassEncoderImpl {
    uint32_t *next; // Where the next instance drawn is noted.
    double pipeline_set_ms;
};

// NOLINTBEGIN(misc-unused-parameters): the pass's interface decides what these are given.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static void note_pipeline(WGPURenderPassEncoder pass, WGPURenderPipeline pipeline) {
    pass->pipeline_set_ms = thread_ms();
}

static void ignore_viewport(WGPURenderPassEncoder pass, float x, float y, float width, float height,
                            float min_depth, float max_depth) {}

static void ignore_scissor(WGPURenderPassEncoder pass, uint32_t x, uint32_t y, uint32_t width,
                           uint32_t height) {}

static void ignore_stencil(WGPURenderPassEncoder pass, uint32_t reference) {}

static void note_draw(WGPURenderPassEncoder pass, uint32_t count, uint32_t instance_count,
                      uint32_t first, uint32_t first_instance) {
    for (uint32_t i = 0; i < instance_count; i++) *pass->next++ = first_instance + i;
}

#pragma GCC diagnostic pop

// NOLINTEND(misc-unused-parameters)

static int far_to_near(const void *left, const void *right) {
    const pooled *a = left, *b = right;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static double time_qsort(const float *depths, pooled *pool, uint32_t count) {
    const double start = thread_ms();
    for (uint32_t i = 0; i < count; i++) pool[i] = (pooled){depths[i], i};
    qsort(pool, count, sizeof *pool, far_to_near);
    return thread_ms() - start;
}

static double time_fill(cadre_draw_list *const *lists, WGPURenderPipeline pipeline,
                        const float *depths, uint32_t count) {
    const double start = thread_ms();
    cadre_draw draw = {.pipeline = pipeline, .range.count = 3, .order = CADRE_DRAW_SORTED};
    for (int i = 0; i < LISTS; i++) cadre_draw_list_clear(lists[i]);
    for (uint32_t i = 0; i < count; i++) {
        draw.range.first_instance = i;
        draw.depth = depths[i];
        check(cadre_draw_list_add(lists[i * LISTS / count], &draw));
    }
    return thread_ms() - start;
}

static void time_composite(cadre_draw_recorder *recorder, cadre_draw_list *const *lists,
                           const cadre_draw_pass *pass, double *sort_ms, double *all_ms) {
    const double start = thread_ms();
    check(cadre_draw_record_composited(recorder, pass, (const cadre_draw_list *const *)lists, LISTS,
                                       nullptr));
    *all_ms = thread_ms() - start;
    *sort_ms = pass->encoder->pipeline_set_ms - start;
}

void run_sort(const bench_job *job) {
    const uint32_t count = job->count;
    float *depths = allocate(count, sizeof *depths);
    pooled *pool = allocate(count, sizeof *pool);
    uint32_t *drawn = allocate(count, sizeof *drawn), seed = 1;
    cadre_draw_recorder *recorder = made(cadre_draw_recorder_create(nullptr));
    cadre_draw_mock *mock = made(cadre_draw_mock_create());
    WGPURenderPipeline pipeline = made(cadre_draw_mock_pipeline(mock, "glass"));
    cadre_draw_list *lists[LISTS];
    for (int i = 0; i < LISTS; i++) lists[i] = made(cadre_draw_list_create(nullptr));
    cadre_draw_calls calls = *cadre_draw_mock_begin_pass(mock, 1, 1).calls; // The rest go unused.
    calls.set_pipeline = note_pipeline;
    calls.set_viewport = ignore_viewport;
    calls.set_scissor = ignore_scissor;
    calls.set_stencil_reference = ignore_stencil;
    calls.draw = note_draw;

    double fill[ROUNDS], ours[ROUNDS], whole[ROUNDS], theirs[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < count; i++) depths[i] = 200 * random_share(&seed);
        fill[round] = time_fill(lists, pipeline, depths, count);
        struct WGPURenderPassEncoderImpl encoder = {.next = drawn};
        time_composite(recorder, lists, &(cadre_draw_pass){&encoder, 1, 1, &calls}, &ours[round],
                       &whole[round]);
        theirs[round] = time_qsort(depths, pool, count);
        for (uint32_t i = 0; i < count; i++) {
            if (drawn[i] != pool[i].number) quit(1, "the two orders differ at entry %u", i);
        }
    }
    const double our_ms = percentile(ours, ROUNDS, 0.5), their_ms = percentile(theirs, ROUNDS, 0.5);
    report_number(job, "frame_ms", percentile(whole, ROUNDS, 0.5));
    report_number(job, "cpu_ms", our_ms);
    report_number(job, "qsort_ms", their_ms);
    report_number(job, "speedup", their_ms / our_ms);
    report_number(job, "fill_ms", percentile(fill, ROUNDS, 0.5));

    for (int i = 0; i < LISTS; i++) cadre_draw_list_release(lists[i]);
    cadre_draw_mock_release(mock);
    cadre_draw_recorder_release(recorder);
    free(depths);
    free(pool);
    free(drawn);
}
