// Decides the order in which entries reach the writer.
#include "base/rect.h"
#include "base/sort.h"
#include "draw/writer.h"

#include <wgpu.h>

// The default of maxTextureDimension2D, which bounds viewports too.
enum { DEFAULT_VIEWPORT_LIMIT = 8192 };

struct cadre_draw_recorder {
    bool merging;
    uint32_t viewport_limit;
    CADRE_ARRAY(cadre_sort_item) pool; // Depth keys and entry numbers, then as much scratch.
    CADRE_ARRAY(uint32_t) starts;      // The number of each list's first entry, then the total.
    cadre_direct_range run[CADRE_RUN_CAPACITY];
    cadre_draw_arguments arguments;
};

// The lists of one call. Their entries are numbered straight through.
typedef struct list_set {
    const cadre_draw_list *const *lists;
    size_t count;
} list_set;

static const cadre_draw_calls webgpu_calls = {
    .set_pipeline = wgpuRenderPassEncoderSetPipeline,
    .set_bind_group = wgpuRenderPassEncoderSetBindGroup,
    .set_vertex_buffer = wgpuRenderPassEncoderSetVertexBuffer,
    .set_index_buffer = wgpuRenderPassEncoderSetIndexBuffer,
    .set_viewport = wgpuRenderPassEncoderSetViewport,
    .set_scissor = wgpuRenderPassEncoderSetScissorRect,
    .set_stencil_reference = wgpuRenderPassEncoderSetStencilReference,
    .draw = wgpuRenderPassEncoderDraw,
    .draw_indexed = wgpuRenderPassEncoderDrawIndexed,
    .draw_indirect = wgpuRenderPassEncoderMultiDrawIndirect,
    .draw_indexed_indirect = wgpuRenderPassEncoderMultiDrawIndexedIndirect,
};

cadre_draw_recorder *cadre_draw_recorder_create(const cadre_draw_recorder_desc *desc) {
    const cadre_draw_recorder_desc options = desc ? *desc : (cadre_draw_recorder_desc){};
    cadre_draw_recorder *recorder = cadre_alloc(1, sizeof *recorder);
    if (!recorder) return nullptr;
    WGPULimits limits = {.maxTextureDimension2D = DEFAULT_VIEWPORT_LIMIT};
    if (options.device) wgpuDeviceGetLimits(options.device, &limits);
    recorder->viewport_limit = limits.maxTextureDimension2D;
    recorder->merging = !options.no_merging;
    cadre_draw_arguments_init(&recorder->arguments, options.device);
    return recorder;
}

void cadre_draw_recorder_release(cadre_draw_recorder *recorder) {
    if (!recorder) return;
    cadre_draw_arguments_free(&recorder->arguments);
    free(recorder->pool.items);
    free(recorder->starts.items);
    free(recorder);
}

void cadre_draw_recorder_recycle(cadre_draw_recorder *recorder) {
    if (recorder) cadre_draw_arguments_recycle(&recorder->arguments);
}

static cadre_rect target_of(const cadre_draw_pass *pass) {
    return (cadre_rect){0, 0, pass->width, pass->height};
}

static cadre_status check_pass(const cadre_draw_pass *pass) {
    const cadre_draw_calls *c = pass->calls;
    if (!pass->encoder) return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "the pass has no encoder");
    if (!pass->width || !pass->height) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "the pass is %ux%u pixels; give the size of its target", pass->width,
                          pass->height);
    }
    if (c &&
        !(c->set_pipeline && c->set_bind_group && c->set_vertex_buffer && c->set_index_buffer &&
          c->set_viewport && c->set_scissor && c->set_stencil_reference && c->draw &&
          c->draw_indexed && c->draw_indirect && c->draw_indexed_indirect)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "one of the pass's calls is NULL");
    }
    return CADRE_OK;
}

static cadre_status check_list(const cadre_draw_recorder *recorder, const cadre_draw_pass *pass,
                               const cadre_draw_list *list) {
    if (!pass->calls && list->contents && list->contents->states.stand_in_count) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "draw list \"%s\" names a mock's handles, which WebGPU cannot take",
                          list->label);
    }
    // No device has a target larger than its limit, so the target tells of the limit too.
    const uint32_t limit =
        CADRE_MAX(recorder->viewport_limit, CADRE_MAX(pass->width, pass->height));
    const cadre_rect viewport = list->viewport;
    if (list->has_viewport && CADRE_MAX(viewport.width, viewport.height) > limit &&
        !cadre_rect_is_empty(cadre_rect_clip(viewport, target_of(pass)))) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "draw list \"%s\": its viewport of %ux%u is past the limit of %u a side",
                          list->label, viewport.width, viewport.height, limit);
    }
    return CADRE_OK;
}

static cadre_status begin(cadre_draw_recorder *recorder, const cadre_draw_pass *pass, list_set set,
                          cadre_draw_writer *writer) {
    CADRE_TRY(check_pass(pass));
    uint64_t total = 0;
    for (size_t i = 0; i < set.count; i++) {
        if (!set.lists[i]) {
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "draw list %zu of %zu is NULL", i,
                              set.count);
        }
        CADRE_TRY(check_list(recorder, pass, set.lists[i]));
        total += cadre_draw_list_count(set.lists[i]);
        if (total > UINT32_MAX) {
            return CADRE_FAIL(CADRE_ERROR_LIMIT, "one call records at most %u entries", UINT32_MAX);
        }
    }
    *writer = (cadre_draw_writer){
        .calls = pass->calls ? pass->calls : &webgpu_calls,
        .encoder = pass->encoder,
        .target = target_of(pass),
        .arguments = &recorder->arguments,
        .run = recorder->run,
        .merging = recorder->merging,
    };
    return CADRE_OK;
}

static cadre_status finish(cadre_draw_writer *writer, cadre_draw_stats *stats) {
    cadre_draw_writer_finish(writer);
    if (stats) *stats = writer->stats;
    return CADRE_OK;
}

static size_t count_in_order(const cadre_draw_list *list, cadre_draw_order order) {
    return list->contents ? list->contents->order_counts[order] : 0;
}

static void write_in_order(cadre_draw_writer *writer, list_set set, cadre_draw_order order) {
    for (size_t i = 0; i < set.count; i++) {
        size_t left = count_in_order(set.lists[i], order);
        if (left == 0) continue;
        for (const cadre_draw_item *item = set.lists[i]->contents->items.items; left;) {
            while (item->order != order) item++;
            size_t stretch = left == cadre_draw_list_count(set.lists[i]) ? left : 1;
            while (stretch < left && item[stretch].order == order) stretch++;
            cadre_draw_writer_write(writer, &set.lists[i], 0, item, stretch);
            item += stretch;
            left -= stretch;
        }
    }
}

// Whether the SORTED entries, list by list, already go from far to near, as a renderer's do. It
// says no to NaN, which is left to the sort.
static bool is_far_to_near(list_set set) {
    float last = INFINITY;
    for (size_t i = 0; i < set.count; i++) {
        size_t left = count_in_order(set.lists[i], CADRE_DRAW_SORTED);
        if (left == 0) continue;
        for (const cadre_draw_item *item = set.lists[i]->contents->items.items; left; item++) {
            if (item->order != CADRE_DRAW_SORTED) continue;
            if (!(item->depth <= last)) return false;
            last = item->depth;
            left--;
        }
    }
    return true;
}

// Pools the SORTED entries, and gives their numbers from far to near.
static cadre_status sort_pool(cadre_draw_recorder *recorder, list_set set,
                              const cadre_sort_item **sorted, size_t *count) {
    *count = 0;
    for (size_t i = 0; i < set.count; i++) {
        *count += count_in_order(set.lists[i], CADRE_DRAW_SORTED);
    }
    CADRE_TRY(CADRE_ARRAY_RESERVE(&recorder->pool, 2 * *count));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&recorder->starts, set.count + 1));

    cadre_sort_item *next = recorder->pool.items;
    uint32_t start = 0;
    for (size_t i = 0; i < set.count; i++) {
        const cadre_draw_list *list = set.lists[i];
        const cadre_sort_item *end = next + count_in_order(list, CADRE_DRAW_SORTED);
        for (uint32_t at = 0; next < end; at++) {
            const cadre_draw_item *item = &list->contents->items.items[at];
            if (item->order != CADRE_DRAW_SORTED) continue;
            *next++ = (cadre_sort_item){cadre_far_to_near_key(item->depth), start + at};
        }
        recorder->starts.items[i] = start;
        start += (uint32_t)cadre_draw_list_count(list);
    }
    recorder->starts.items[set.count] = start;
    *sorted = cadre_radix_sort(recorder->pool.items, next, *count);
    return CADRE_OK;
}

// The last list that starts at or before entry `number`.
static size_t list_holding(const uint32_t *starts, size_t count, uint32_t number) {
    size_t low = 0;
    while (count > 1) {
        const size_t half = count / 2;
        low += starts[low + half] <= number ? half : 0;
        count -= half;
    }
    return low;
}

// Sorted entries lie all over memory. They are copied together a batch at a time, in a loop that
// lets the processor wait for many of them at once.
static void write_sorted(cadre_draw_writer *writer, list_set set, const uint32_t *starts,
                         const cadre_sort_item *sorted, size_t count) {
    enum { BATCH = 128 };

    cadre_draw_item items[BATCH];
    const cadre_draw_list *owners[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t length = CADRE_MIN(count - done, BATCH);
        for (size_t i = 0; i < length; i++) {
            const uint32_t number = sorted[done + i].value;
            const size_t list = list_holding(starts, set.count, number);
            owners[i] = set.lists[list];
            items[i] = owners[i]->contents->items.items[number - starts[list]];
        }
        cadre_draw_writer_write(writer, owners, 1, items, length);
    }
}

cadre_status cadre_draw_record(cadre_draw_recorder *recorder, const cadre_draw_pass *pass,
                               const cadre_draw_list *list, cadre_draw_stats *stats) {
    CADRE_REQUIRE(recorder);
    CADRE_REQUIRE(pass);
    CADRE_REQUIRE(list);
    cadre_draw_writer writer;
    CADRE_TRY(begin(recorder, pass, (list_set){&list, 1}, &writer));
    if (cadre_draw_list_count(list)) {
        cadre_draw_writer_write(&writer, &list, 0, list->contents->items.items,
                                list->contents->items.count);
    }
    return finish(&writer, stats);
}

cadre_status cadre_draw_record_composited(cadre_draw_recorder *recorder,
                                          const cadre_draw_pass *pass,
                                          const cadre_draw_list *const *lists, size_t count,
                                          cadre_draw_stats *stats) {
    CADRE_REQUIRE(recorder);
    CADRE_REQUIRE(pass);
    if (count) CADRE_REQUIRE(lists);
    const list_set set = {lists, count};
    cadre_draw_writer writer;
    CADRE_TRY(begin(recorder, pass, set, &writer));
    const cadre_sort_item *sorted = nullptr;
    size_t sorted_count = 0;
    if (!is_far_to_near(set)) CADRE_TRY(sort_pool(recorder, set, &sorted, &sorted_count));

    write_in_order(&writer, set, CADRE_DRAW_BEFORE);
    if (sorted) {
        write_sorted(&writer, set, recorder->starts.items, sorted, sorted_count);
    } else {
        write_in_order(&writer, set, CADRE_DRAW_SORTED);
    }
    write_in_order(&writer, set, CADRE_DRAW_AFTER);
    return finish(&writer, stats);
}
