// Setting one column for many entities, at the speed of memory.
//
// The first pass cuts the input into spans, checks each, and notes the rows that it reaches and
// whether they are consecutive. The second shares out the scene's rows, not the input: each thread
// goes through the spans in order and writes only rows of its own. So no two threads write one row
// or one word of a change set, and where a handle repeats, its last value wins.
#include "gpu/context.h"
#include "scene/rows.h"

enum {
    MAX_SPANS = 1024,
    MIN_SPAN_SIZE = 1024,
    MIN_THREADED_COUNT = 1 << 17, // Below this, waking the threads costs what they save.
    CHECK_PARTS = 32,
    SHARD_COUNT = 8,
    SHARD_ALIGNMENT = 4096, // The rows under one word of a bitset's summary.
    PICK_SIZE = 512,
};

// Each use with a constant size or change becomes a loop of its own, which the compiler vectorises.
#define SPECIALIZED static inline __attribute__((always_inline))

typedef struct span {
    uint32_t low, high; // The least and the greatest row.
    bool is_run, is_valid, mirrors;
} span;

typedef struct bulk_job {
    cadre_scene *scene;
    cadre_change change;
    const cadre_entity *entities;
    const char *values;
    size_t count, stride, span_size, span_count;
    span *spans;
    uint32_t first_row; // Of the first shard.
} bulk_job;

static inline size_t value_size(cadre_change change) {
    const bool has_four = change == CADRE_CHANGE_ROTATION || change == CADRE_CHANGE_PAINT;
    return has_four ? sizeof(cadre_vec4) : sizeof(cadre_vec3);
}

static bool is_live_run(const cadre_scene *scene, const cadre_entity *entities, size_t count) {
    const uint32_t first = entities[0].index;
    if (first + count > scene->slot_count || entities[count - 1].index != first + count - 1) {
        return false;
    }
    const uint32_t *generations = scene->generations + first;
    uint32_t differences = 0;
    uint32_t in_use = 1;
    uint32_t index = first;
    for (size_t i = 0; i < count; i++, index++) {
        differences |= (entities[i].index ^ index) | (entities[i].generation ^ generations[i]);
        in_use &= generations[i];
    }
    return !differences && in_use;
}

static span check_handles(const cadre_scene *scene, const cadre_entity *entities, size_t count) {
    if (is_live_run(scene, entities, count)) {
        return (span){entities[0].index, entities[count - 1].index, true, true, false};
    }
    span result = {.low = UINT32_MAX};
    for (size_t i = 0; i < count; i++) {
        if (!cadre_scene_has(scene, entities[i])) return result;
        result.low = CADRE_MIN(result.low, entities[i].index);
        result.high = CADRE_MAX(result.high, entities[i].index);
    }
    result.is_valid = true;
    return result;
}

SPECIALIZED bool are_finite(const char *values, size_t count, size_t stride, size_t size) {
    if (stride == size) return cadre_all_finite(values, count * (size / sizeof(float)));
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= cadre_all_finite(values + i * stride, size / sizeof(float));
    }
    return finite;
}

static bool any_mirrors(const char *scales, size_t count, size_t stride) {
    bool mirrors = false;
    for (size_t i = 0; i < count; i++) {
        cadre_vec3 scale;
        memcpy(&scale, scales + i * stride, sizeof scale);
        mirrors |= cadre_scale_mirrors(scale);
    }
    return mirrors;
}

static void check_spans(size_t begin, size_t end, void *user) {
    const bulk_job *job = user;
    for (size_t i = begin; i < end; i++) {
        const size_t first = i * job->span_size;
        const size_t count = CADRE_MIN(job->span_size, job->count - first);
        const char *values = job->values + first * job->stride;
        span result = check_handles(job->scene, job->entities + first, count);
        result.is_valid &= value_size(job->change) == sizeof(cadre_vec3)
                               ? are_finite(values, count, job->stride, sizeof(cadre_vec3))
                               : are_finite(values, count, job->stride, sizeof(cadre_vec4));
        result.mirrors =
            job->change == CADRE_CHANGE_SCALE && any_mirrors(values, count, job->stride);
        job->spans[i] = result;
    }
}

// The rows that one thread writes, with a view of the change set whose bounds are its own.
typedef struct shard {
    uint32_t begin, end;
    cadre_bitset changed;
} shard;

SPECIALIZED char *column_of(const cadre_scene *scene, cadre_change change) {
    if (change == CADRE_CHANGE_POSITION) return (char *)scene->positions;
    return change == CADRE_CHANGE_ROTATION ? (char *)scene->rotations : (char *)scene->scales;
}

SPECIALIZED void store(cadre_scene *scene, cadre_change change, char *column, uint32_t row,
                       const char *value) {
    if (change == CADRE_CHANGE_PAINT) {
        cadre_color color;
        memcpy(&color, value, sizeof color);
        scene->paints[row].color = cadre_color_table_pack(&scene->color_table, color);
    } else {
        memcpy(column + row * value_size(change), value, value_size(change));
    }
}

SPECIALIZED void write_run(const bulk_job *job, cadre_change change, size_t number, shard *own) {
    const span *run = &job->spans[number];
    const uint32_t begin = CADRE_MAX(run->low, own->begin);
    const uint32_t count = CADRE_MIN(run->high + 1, own->end) - begin;
    const size_t stride = job->stride;
    const char *values = job->values + (number * job->span_size + (begin - run->low)) * stride;
    cadre_scene *scene = job->scene;
    char *column = column_of(scene, change);
    if (change != CADRE_CHANGE_PAINT && stride == value_size(change)) {
        memcpy(column + begin * stride, values, count * stride);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            store(scene, change, column, begin + i, values + i * stride);
        }
    }
    cadre_bitset_add_range(&own->changed, begin, count);
}

// Picking the shard's elements without a branch spares a misprediction for each of them, and lets
// their rows be fetched side by side.
SPECIALIZED void write_scattered(const bulk_job *job, cadre_change change, size_t number,
                                 shard *own) {
    const cadre_entity *entities = job->entities;
    const size_t end = CADRE_MIN((number + 1) * job->span_size, job->count);
    const uint32_t first_row = own->begin;
    const uint32_t row_count = own->end - own->begin;
    char *column = column_of(job->scene, change);
    for (size_t at = number * job->span_size; at < end;) {
        uint32_t picks[PICK_SIZE];
        size_t pick_count = 0;
        for (const size_t stop = CADRE_MIN(at + PICK_SIZE, end); at < stop; at++) {
            picks[pick_count] = (uint32_t)at;
            pick_count += entities[at].index - first_row < row_count;
        }
        for (size_t i = 0; i < pick_count; i++) {
            const uint32_t row = entities[picks[i]].index;
            store(job->scene, change, column, row, job->values + picks[i] * job->stride);
            cadre_bitset_add(&own->changed, row);
        }
    }
}

SPECIALIZED void write_spans(const bulk_job *job, cadre_change change, shard own) {
    for (size_t i = 0; i < job->span_count; i++) {
        if (job->spans[i].high < own.begin || job->spans[i].low >= own.end) continue;
        if (job->spans[i].is_run) {
            write_run(job, change, i, &own);
        } else {
            write_scattered(job, change, i, &own);
        }
    }
}

static void write_shard(size_t begin, size_t end, void *user) {
    const bulk_job *job = user;
    const shard own = {job->first_row + (uint32_t)begin, job->first_row + (uint32_t)end,
                       job->scene->changes[job->change]};
    switch (job->change) {
    case CADRE_CHANGE_POSITION: write_spans(job, CADRE_CHANGE_POSITION, own); break;
    case CADRE_CHANGE_ROTATION: write_spans(job, CADRE_CHANGE_ROTATION, own); break;
    case CADRE_CHANGE_SCALE: write_spans(job, CADRE_CHANGE_SCALE, own); break;
    default: write_spans(job, CADRE_CHANGE_PAINT, own); break;
    }
}

// Goes through input that is known to be bad again, to name the element.
static cadre_status explain(const bulk_job *job, const char *caller, const char *role) {
    CADRE_TRY(cadre_scene_check_all(job->scene, job->entities, job->count, caller, "entities"));
    const size_t floats = value_size(job->change) / sizeof(float);
    size_t i = 0;
    while (i + 1 < job->count && cadre_all_finite(job->values + i * job->stride, floats)) i++;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s[%zu] holds NaN or infinity", caller,
                      role, i);
}

static cadre_status check_arguments(const bulk_job *job, const char *caller, const char *role) {
    CADRE_TRY(cadre_scene_check_count(job->count, caller));
    if (!job->entities || !job->values) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s is NULL", caller,
                          job->entities ? role : "entities");
    }
    if (job->stride < value_size(job->change) || job->stride > UINT32_MAX) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: stride is %zu; give 0 for packed values, or from %zu bytes to 4 GiB",
                          caller, job->stride, value_size(job->change));
    }
    return CADRE_OK;
}

static cadre_status set_column(cadre_scene *scene, cadre_change change,
                               const cadre_entity *entities, size_t count, const void *values,
                               size_t stride, const char *caller, const char *role) {
    if (!scene) return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: scene is NULL", caller);
    if (count == 0) return CADRE_OK;
    span spans[MAX_SPANS];
    bulk_job job = {.scene = scene,
                    .change = change,
                    .entities = entities,
                    .values = values,
                    .count = count,
                    .stride = stride ? stride : value_size(change),
                    .span_size = CADRE_MAX(count / MAX_SPANS + 1, MIN_SPAN_SIZE),
                    .spans = spans};
    CADRE_TRY(check_arguments(&job, caller, role));
    job.span_count = (count - 1) / job.span_size + 1;

    cadre_workers *workers = count >= MIN_THREADED_COUNT ? scene->context->workers : nullptr;
    cadre_workers_run(workers, job.span_count, job.span_count / CHECK_PARTS + 1, check_spans, &job);
    span all = {.low = UINT32_MAX};
    for (size_t i = 0; i < job.span_count; i++) {
        if (!spans[i].is_valid) return explain(&job, caller, role);
        all.low = CADRE_MIN(all.low, spans[i].low);
        all.high = CADRE_MAX(all.high, spans[i].high);
        all.mirrors |= spans[i].mirrors;
    }

    job.first_row = all.low / SHARD_ALIGNMENT * SHARD_ALIGNMENT;
    const uint32_t rows = all.high + 1 - job.first_row;
    const uint32_t shard_rows = cadre_divide_up(rows, workers ? SHARD_COUNT : 1);
    cadre_workers_run(workers, rows, cadre_round_up(shard_rows, SHARD_ALIGNMENT), write_shard,
                      &job);
    // The shards set the bits; these two widen the bounds of the set itself.
    cadre_scene_mark(scene, change, all.low);
    cadre_scene_mark(scene, change, all.high);
    scene->has_mirrors |= all.mirrors;
    return CADRE_OK;
}

cadre_status cadre_entities_set_positions(cadre_scene *scene, const cadre_entity *entities,
                                          size_t count, const cadre_vec3 *positions,
                                          size_t stride) {
    return set_column(scene, CADRE_CHANGE_POSITION, entities, count, positions, stride, __func__,
                      "positions");
}

cadre_status cadre_entities_set_rotations(cadre_scene *scene, const cadre_entity *entities,
                                          size_t count, const cadre_quat *rotations,
                                          size_t stride) {
    return set_column(scene, CADRE_CHANGE_ROTATION, entities, count, rotations, stride, __func__,
                      "rotations");
}

cadre_status cadre_entities_set_scales(cadre_scene *scene, const cadre_entity *entities,
                                       size_t count, const cadre_vec3 *scales, size_t stride) {
    return set_column(scene, CADRE_CHANGE_SCALE, entities, count, scales, stride, __func__,
                      "scales");
}

cadre_status cadre_entities_set_colors(cadre_scene *scene, const cadre_entity *entities,
                                       size_t count, const cadre_color *colors, size_t stride) {
    return set_column(scene, CADRE_CHANGE_PAINT, entities, count, colors, stride, __func__,
                      "colors");
}
