#include "draw/writer.h"

#include "base/rect.h"

#include <string.h>

enum {
    // A multi-draw and its share of the upload cost about as much as this many plain draws.
    SHORTEST_MULTI_DRAW = 16,
    // Vulkan promises this many records in one call.
    LONGEST_MULTI_DRAW = 65535,
};

static inline void draw_plain(const cadre_draw_writer *w, const cadre_direct_range *range) {
    if (w->indexed) {
        w->calls->draw_indexed(w->encoder, range->count, range->instance_count, range->first,
                               range->base_vertex, range->first_instance);
    } else {
        w->calls->draw(w->encoder, range->count, range->instance_count, range->first,
                       range->first_instance);
    }
}

static void draw_records(cadre_draw_writer *w, WGPUBuffer buffer, uint64_t offset) {
    (w->indexed ? w->calls->draw_indexed_indirect : w->calls->draw_indirect)(w->encoder, buffer,
                                                                             offset, w->run_length);
    w->stats.draw_calls++;
}

static bool can_multi_draw(const cadre_draw_writer *w) {
    if (w->run_length < SHORTEST_MULTI_DRAW || !w->arguments->device) return false;
    if (w->arguments->first_instance_works) return true;
    for (uint32_t i = 0; i < w->run_length; i++) {
        if (w->run[i].first_instance) return false;
    }
    return true;
}

static void multi_draw(cadre_draw_writer *w) {
    const uint32_t words = cadre_draw_record_words(w->indexed);
    uint64_t offset = 0;
    uint32_t *record = cadre_draw_arguments_take(w->arguments, w->run_length * words, &offset);
    cadre_direct_range reach = {};
    for (uint32_t i = 0; i < w->run_length; i++, record += words) {
        const cadre_direct_range range = w->run[i];
        memcpy(record, &range, 4 * sizeof *record); // Laid out as an indexed record.
        record[words - 1] = range.first_instance;
        reach.first = CADRE_MAX(reach.first, range.first + range.count);
        reach.first_instance =
            CADRE_MAX(reach.first_instance, range.first_instance + range.instance_count);
    }
    draw_records(w, w->arguments->buffer, offset);
    // WebGPU reports a plain draw that reads past a vertex buffer, but not an indirect one. An
    // empty draw at the furthest point that the run reaches keeps merging from hiding that fault.
    draw_plain(w, &reach);
}

static void draw_run(cadre_draw_writer *w) {
    if (w->indirect) {
        draw_records(w, w->indirect, w->indirect_offset);
    } else if (can_multi_draw(w)) {
        multi_draw(w);
    } else {
        for (uint32_t i = 0; i < w->run_length; i++) draw_plain(w, &w->run[i]);
        w->stats.draw_calls += w->run_length;
    }
    w->run_length = 0;
}

static inline void end_run(cadre_draw_writer *w) {
    if (w->run_length == 1 && !w->indirect) { // Where every entry differs, this is every run.
        draw_plain(w, w->run);
        w->stats.draw_calls++;
        w->run_length = 0;
    } else if (w->run_length) {
        draw_run(w);
    }
}

// A run ends at the first `set` call and not at the first new state id, so it goes on through
// states that differ only in form, and from one list into the next.
static inline const cadre_draw_calls *begin_set(cadre_draw_writer *w) {
    end_run(w);
    w->stats.set_calls++;
    return w->calls;
}

static void set_viewport(cadre_draw_writer *w, const cadre_rect *rect) {
    if (cadre_same_rect(&w->viewport, rect)) return;
    begin_set(w)->set_viewport(w->encoder, (float)rect->x, (float)rect->y, (float)rect->width,
                               (float)rect->height, 0, 1);
    w->viewport = *rect;
}

static void set_scissor(cadre_draw_writer *w, const cadre_rect *rect) {
    if (cadre_same_rect(&w->scissor, rect)) return;
    begin_set(w)->set_scissor(w->encoder, (uint32_t)rect->x, (uint32_t)rect->y, rect->width,
                              rect->height);
    w->scissor = *rect;
}

// Returns false, having set nothing, if the rectangles leave nothing to draw.
static bool set_rectangles(cadre_draw_writer *w, const cadre_draw_state *state) {
    const cadre_rect *viewport = w->list->has_viewport ? &w->list->viewport : &w->target;
    const cadre_rect scissor =
        state->clipped ? cadre_rect_clip(state->scissor, w->target) : w->target;
    if (cadre_rect_is_empty(scissor) ||
        cadre_rect_is_empty(cadre_rect_clip(*viewport, w->target))) {
        return false;
    }
    set_viewport(w, viewport);
    set_scissor(w, &scissor);
    return true;
}

static inline void set_stencil_reference(cadre_draw_writer *w, uint32_t reference) {
    if (w->stencil_known && w->stencil_reference == reference) return;
    begin_set(w)->set_stencil_reference(w->encoder, reference);
    w->stencil_reference = reference;
    w->stencil_known = true;
}

static inline void set_pipeline(cadre_draw_writer *w, WGPURenderPipeline pipeline) {
    if (w->pipeline == pipeline) return;
    begin_set(w)->set_pipeline(w->encoder, pipeline);
    w->pipeline = pipeline;
}

static inline bool same_binding(const cadre_draw_binding *a, const cadre_draw_binding *b) {
    return a->handle == b->handle && a->offset_count == b->offset_count &&
           memcmp(a->offsets, b->offsets, sizeof a->offsets) == 0;
}

static inline void set_binding(cadre_draw_writer *w, const cadre_draw_binding *binding) {
    const uint32_t slot = binding->slot;
    const cadre_draw_binding *held = w->bindings[slot];
    if (held && same_binding(held, binding)) return;
    w->bindings[slot] = binding;
    if (slot < CADRE_FIRST_VERTEX_SLOT) {
        begin_set(w)->set_bind_group(w->encoder, slot, binding->handle, binding->offset_count,
                                     binding->offsets);
    } else if (slot < CADRE_INDEX_SLOT) {
        begin_set(w)->set_vertex_buffer(w->encoder, slot - CADRE_FIRST_VERTEX_SLOT, binding->handle,
                                        binding->bytes.offset, binding->bytes.size);
    } else {
        begin_set(w)->set_index_buffer(w->encoder, binding->handle, binding->index_format,
                                       binding->bytes.offset, binding->bytes.size);
    }
}

static inline void set_state(cadre_draw_writer *w, const cadre_draw_list *list, cadre_state_id id) {
    const cadre_state_row *row = cadre_state_row_of(&list->contents->states, id);
    const cadre_draw_state *state = cadre_row_state(row);
    const bool whole = !state->clipped && !list->has_viewport;
    if (list != w->list) w->geometry = 0;
    w->list = list;
    w->state = id;
    if (!whole || !w->whole) {
        w->whole = whole;
        w->hidden = !set_rectangles(w, state);
        if (w->hidden) return;
    }
    if (state->indexed != w->indexed || state->indirect != w->indirect) {
        end_run(w);
        w->indexed = state->indexed;
        w->indirect = state->indirect;
    }
    set_stencil_reference(w, state->stencil_reference);
    set_pipeline(w, state->pipeline);
    const bool has_buffers = row->geometry && row->geometry == w->geometry;
    const size_t count = has_buffers ? state->group_count : state->binding_count;
    w->geometry = row->geometry;
    const cadre_draw_binding *binding = cadre_draw_bindings(state);
    for (const cadre_draw_binding *end = binding + count; binding < end; binding++) {
        set_binding(w, binding);
    }
}

// Instances are drawn in order, so one draw of both ranges gives the same pixels.
static inline bool continues(const cadre_direct_range *last, const cadre_direct_range *next) {
    return last->first_instance + last->instance_count == next->first_instance &&
           last->count == next->count && last->first == next->first &&
           last->base_vertex == next->base_vertex;
}

static inline void join_direct(cadre_draw_writer *w, const cadre_direct_range *range) {
    if (w->run_length && continues(&w->run[w->run_length - 1], range)) {
        w->run[w->run_length - 1].instance_count += range->instance_count;
        return;
    }
    if (w->run_length == CADRE_RUN_CAPACITY) draw_run(w);
    w->run[w->run_length++] = *range;
}

static void join_indirect(cadre_draw_writer *w, const cadre_indirect_range *range) {
    const uint64_t offset = cadre_indirect_offset(range);
    const uint64_t record_size = sizeof(uint32_t) * cadre_draw_record_words(w->indexed);
    if (offset != w->indirect_offset + w->run_length * record_size ||
        (uint64_t)w->run_length + range->count > LONGEST_MULTI_DRAW) {
        end_run(w);
    }
    if (w->run_length == 0) w->indirect_offset = offset;
    w->run_length += range->count;
}

void cadre_draw_writer_write(cadre_draw_writer *w, const cadre_draw_list *const *lists,
                             size_t list_step, const cadre_draw_item *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const cadre_draw_list *list = lists[i * list_step];
        const cadre_draw_item *item = &items[i];
        if (item->direct.count == 0) continue;
        if (list != w->list || item->state != w->state) set_state(w, list, item->state);
        if (w->hidden) continue;
        if (w->indirect) {
            join_indirect(w, &item->indirect);
        } else {
            join_direct(w, &item->direct);
        }
        if (!w->merging) draw_run(w);
        w->stats.entries++;
    }
}

void cadre_draw_writer_finish(cadre_draw_writer *w) {
    if (w->stats.entries == 0) return;
    end_run(w);
    cadre_draw_arguments_flush(w->arguments);
    set_viewport(w, &w->target);
    set_scissor(w, &w->target);
    set_stencil_reference(w, 0);
}
