#include "render/gpu_array.h"

#include <inttypes.h>
#include <string.h>

// A copy costs about as much as staging this many bytes, and a dispatch as much as a few copies.
enum { SIZE_STEP = 2048, COPY_COST_BYTES = 4096, MAX_COPIES = 4 };

cadre_status cadre_gpu_array_fit(cadre_recording *recording, cadre_gpu_array *array,
                                 const cadre_gpu_array_desc *desc, uint64_t size) {
    if (array->buffer && size <= array->size) return CADRE_OK;
    const WGPULimits *limits = &recording->context->limits;
    uint64_t limit = limits->maxBufferSize;
    if (!desc->has_windows) limit = CADRE_MIN(limit, limits->maxStorageBufferBindingSize);
    limit -= limit % SIZE_STEP;
    if (size > limit) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "%s need %" PRIu64 " bytes, and this adapter allows %" PRIu64,
                          desc->label, size, limit);
    }
    const uint64_t roomy = CADRE_MAX(size + size / 64 + 1, array->size + array->size / 4);
    const uint64_t grown = CADRE_MIN(cadre_round_up(roomy, SIZE_STEP), limit);
    const WGPUBufferUsage usage =
        desc->usage | WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
    WGPUBuffer buffer = cadre_gpu_buffer_create(recording->context, desc->label, usage, grown);
    if (!buffer) return cadre_failure();
    if (array->buffer && desc->keeps_contents) {
        wgpuCommandEncoderCopyBufferToBuffer(cadre_recording_encoder(recording), array->buffer, 0,
                                             buffer, 0, array->size);
    }
    cadre_gpu_array_release(array);
    *array = (cadre_gpu_array){buffer, grown, recording->context};
    return CADRE_OK;
}

cadre_status cadre_gpu_array_fill(cadre_recording *recording, cadre_gpu_array *array,
                                  const cadre_gpu_array_desc *desc, const void *data, size_t size) {
    CADRE_TRY(cadre_gpu_array_fit(recording, array, desc, size));
    return cadre_recording_upload(recording, array->buffer, 0, data, size);
}

void cadre_gpu_array_release(cadre_gpu_array *array) {
    cadre_gpu_buffer_release(array->context, &array->buffer);
    array->size = 0;
}

static cadre_status copy_rows(cadre_recording *recording, const cadre_gpu_column *column,
                              const cadre_column_source *source, uint32_t begin, uint32_t end) {
    const size_t offset = (size_t)begin * source->row_size;
    const size_t size = (size_t)(end - begin) * source->row_size;
    cadre_staged staged;
    CADRE_TRY(cadre_gpu_stage(recording->context, size, &staged));
    cadre_workers_copy(recording->context->workers, staged.data,
                       (const char *)source->rows + offset, size);
    wgpuCommandEncoderCopyBufferToBuffer(cadre_recording_encoder(recording), staged.buffer,
                                         staged.offset, column->rows.buffer, offset, size);
    recording->stats->scene_bytes_uploaded += size;
    return CADRE_OK;
}

// Inlined with a constant `row_size`, so that the copy is a few moves.
static inline void gather_rows(const cadre_column_source *source, size_t row_size,
                               uint32_t *indices, char *packed) {
    const cadre_bitset *changed = source->changed;
    for (uint32_t first = cadre_bitset_next(changed, 0); first != CADRE_NONE;
         first = cadre_bitset_next(changed, first / 64 * 64 + 64)) {
        for (uint64_t bits = changed->words[first / 64]; bits; bits &= bits - 1) {
            const uint32_t row = first / 64 * 64 + (uint32_t)__builtin_ctzll(bits);
            *indices++ = row;
            memcpy(packed, (const char *)source->rows + row * row_size, row_size);
            packed += row_size;
        }
    }
}

static size_t scattered_size(const cadre_column_source *source, uint32_t count) {
    return 2 * sizeof(uint32_t) + count * (sizeof(uint32_t) + source->row_size);
}

static cadre_status scatter_rows(cadre_recording *recording, cadre_gpu_column *column,
                                 const cadre_column_source *source, uint32_t count) {
    const size_t size = scattered_size(source, count);
    const uint32_t row_words = source->row_size / 4;
    cadre_staged staged;
    CADRE_TRY(cadre_gpu_array_fit(recording, &column->changes,
                                  &(cadre_gpu_array_desc){.label = source->label}, size));
    CADRE_TRY(cadre_gpu_stage(recording->context, size, &staged));
    uint32_t *words = staged.data;
    words[0] = count;
    words[1] = row_words;
    if (source->row_size == sizeof(cadre_vec3)) {
        gather_rows(source, sizeof(cadre_vec3), words + 2, (char *)(words + 2 + count));
    } else {
        gather_rows(source, source->row_size, words + 2, (char *)(words + 2 + count));
    }
    wgpuCommandEncoderCopyBufferToBuffer(cadre_recording_encoder(recording), staged.buffer,
                                         staged.offset, column->changes.buffer, 0, size);
    recording->stats->scene_bytes_uploaded += size;

    const cadre_binding bindings[] = {{"changes", .buffer = column->changes.buffer},
                                      {"column", .buffer = column->rows.buffer}};
    const bool windows = column->rows.size > recording->context->limits.maxStorageBufferBindingSize;
    return cadre_recording_dispatch(
        recording,
        &(cadre_dispatch){"render/scene/scatter.wgsl", "scatter", CADRE_FLAG_IF(windows, WINDOWS),
                          CADRE_BINDINGS(bindings), .x = cadre_divide_up(count * row_words, 256)});
}

static cadre_status upload_changes(cadre_recording *recording, cadre_gpu_column *column,
                                   const cadre_column_source *source) {
    const cadre_bitset *changed = source->changed;
    const size_t span = (size_t)(changed->end - changed->begin) * source->row_size;
    if (span <= COPY_COST_BYTES && !source->is_exact) {
        return copy_rows(recording, column, source, changed->begin, changed->end);
    }
    uint32_t runs[MAX_COPIES][2];
    size_t run_count = 0;
    uint32_t next = cadre_bitset_next(changed, changed->begin);
    for (; next != CADRE_NONE && run_count < MAX_COPIES; run_count++) {
        runs[run_count][0] = next;
        runs[run_count][1] = cadre_bitset_run_end(changed, next);
        next = cadre_bitset_next(changed, runs[run_count][1]);
    }
    if (next == CADRE_NONE) {
        for (size_t i = 0; i < run_count; i++) {
            CADRE_TRY(copy_rows(recording, column, source, runs[i][0], runs[i][1]));
        }
        return CADRE_OK;
    }
    const uint32_t count = cadre_bitset_count(changed);
    if (scattered_size(source, count) < span / 3 || source->is_exact) {
        return scatter_rows(recording, column, source, count);
    }
    return copy_rows(recording, column, source, changed->begin, changed->end);
}

cadre_status cadre_gpu_column_sync(cadre_recording *recording, cadre_gpu_column *column,
                                   const cadre_column_source *source) {
    const cadre_gpu_array_desc desc = {
        .label = source->label, .keeps_contents = true, .has_windows = source->has_windows};
    CADRE_TRY(cadre_gpu_array_fit(recording, &column->rows, &desc,
                                  (uint64_t)source->row_count * source->row_size));
    if (cadre_bitset_is_empty(source->changed)) return CADRE_OK;
    return upload_changes(recording, column, source);
}

void cadre_move_rows(void *rows, size_t row_size, cadre_bitset *changed, cadre_range from,
                     uint32_t to) {
    if (to == from.first || from.count == 0) return;
    char *bytes = rows;
    memmove(bytes + to * row_size, bytes + from.first * row_size, from.count * row_size);
    const uint32_t bared =
        CADRE_MIN(to > from.first ? to - from.first : from.first - to, from.count);
    const uint32_t first_bared = to > from.first ? from.first : from.first + from.count - bared;
    memset(bytes + first_bared * row_size, 0, bared * row_size);
    cadre_bitset_add_range(changed, from.first, from.count);
    cadre_bitset_add_range(changed, to, from.count);
}

void cadre_gpu_column_release(cadre_gpu_column *column) {
    cadre_gpu_array_release(&column->rows);
    cadre_gpu_array_release(&column->changes);
}
