// Compares an entry with a stored state where both lie. Most entries repeat the state of the one
// before, and this spares them being packed, hashed and checked.
#ifndef CADRE_DRAW_STATE_MATCH_H
#define CADRE_DRAW_STATE_MATCH_H

#include "base/rect.h"
#include "draw/state.h"

static inline bool cadre_group_matches(const cadre_draw_binding *binding,
                                       const cadre_draw_group *group) {
    if (binding->handle != group->group || binding->slot != group->index ||
        binding->offset_count != group->offset_count) {
        return false;
    }
    for (uint32_t i = 0; i < group->offset_count; i++) {
        if (!group->offsets || binding->offsets[i] != group->offsets[i]) return false;
    }
    return true;
}

static inline bool cadre_buffer_matches(const cadre_draw_binding *binding, WGPUBuffer buffer,
                                        uint64_t offset, uint64_t size) {
    return binding->handle == buffer && binding->bytes.offset == offset &&
           binding->bytes.size == cadre_bound_size(size);
}

static inline bool cadre_bindings_match(const cadre_draw_state *state, const cadre_draw *draw) {
    const cadre_draw_binding *binding = cadre_draw_bindings(state);
    const cadre_draw_binding *end = binding + state->binding_count;
    if (draw->group_count != state->group_count || (draw->group_count && !draw->groups) ||
        draw->vertex_buffer_count != state->vertex_buffer_count ||
        (draw->vertex_buffer_count && !draw->vertex_buffers)) {
        return false;
    }
    for (size_t i = 0; i < draw->group_count; i++, binding++) {
        if (!cadre_group_matches(binding, &draw->groups[i])) return false;
    }
    for (size_t i = 0; i < draw->vertex_buffer_count; i++, binding++) {
        const cadre_draw_vertices *v = &draw->vertex_buffers[i];
        if (binding->slot - CADRE_FIRST_VERTEX_SLOT != v->slot ||
            !cadre_buffer_matches(binding, v->buffer, v->offset, v->size)) {
            return false;
        }
    }
    const cadre_draw_indices *indices = &draw->indices;
    if (binding == end) return !indices->buffer;
    return cadre_buffer_matches(binding, indices->buffer, indices->offset, indices->size) &&
           binding->index_format == cadre_index_format(indices);
}

// Whether packing `draw`, which has not been checked, would give `state`.
static inline bool cadre_draw_state_matches(const cadre_draw_state *state, const cadre_draw *draw) {
    return state->pipeline == draw->pipeline && state->indirect == draw->range.indirect &&
           state->indexed == draw->range.indexed &&
           state->stencil_reference == draw->stencil_reference &&
           (draw->scissor ? state->clipped && cadre_same_rect(&state->scissor, draw->scissor)
                          : !state->clipped) &&
           cadre_bindings_match(state, draw);
}

#endif
