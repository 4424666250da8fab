#include "draw/state.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>

#define REFUSE(...) CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

static cadre_status check_array(const char *name, const void *items, uint32_t count,
                                uint32_t limit) {
    if (count > limit) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%u %s are more than the limit of %u", count, name,
                          limit);
    }
    if (count && !items) return REFUSE("%u %s are counted, but their array is NULL", count, name);
    return CADRE_OK;
}

static cadre_status check_slot(const char *name, uint32_t slot, const void *handle,
                               uint32_t limit) {
    if (slot >= limit) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%s %u is past the last one, %u", name, slot,
                          limit - 1);
    }
    return handle ? CADRE_OK : REFUSE("%s %u is NULL", name, slot);
}

static cadre_status pack_group(const cadre_draw_group *group, cadre_draw_binding *binding) {
    CADRE_TRY(check_slot("bind group", group->index, group->group, CADRE_MAX_BIND_GROUPS));
    CADRE_TRY(check_array("dynamic offsets", group->offsets, group->offset_count,
                          CADRE_MAX_DYNAMIC_OFFSETS));
    *binding = (cadre_draw_binding){
        .handle = group->group, .slot = group->index, .offset_count = group->offset_count};
    for (uint32_t i = 0; i < group->offset_count; i++) binding->offsets[i] = group->offsets[i];
    return CADRE_OK;
}

static void pack_buffer(uint32_t slot, WGPUBuffer buffer, uint64_t offset, uint64_t size,
                        cadre_draw_binding *binding) {
    *binding = (cadre_draw_binding){.handle = buffer, .slot = slot};
    binding->bytes.offset = offset;
    binding->bytes.size = cadre_bound_size(size);
}

cadre_status cadre_draw_state_pack(const cadre_draw *draw, cadre_draw_draft *draft) {
    CADRE_TRY(check_array("bind groups", draw->groups, draw->group_count, CADRE_MAX_BIND_GROUPS));
    CADRE_TRY(check_array("vertex buffers", draw->vertex_buffers, draw->vertex_buffer_count,
                          CADRE_MAX_VERTEX_BUFFERS));
    cadre_draw_binding *next = draft->bindings;
    for (uint32_t i = 0; i < draw->group_count; i++) {
        CADRE_TRY(pack_group(&draw->groups[i], next++));
    }
    for (uint32_t i = 0; i < draw->vertex_buffer_count; i++) {
        const cadre_draw_vertices *v = &draw->vertex_buffers[i];
        CADRE_TRY(check_slot("vertex buffer", v->slot, v->buffer, CADRE_MAX_VERTEX_BUFFERS));
        pack_buffer(CADRE_FIRST_VERTEX_SLOT + v->slot, v->buffer, v->offset, v->size, next++);
    }
    const cadre_draw_indices *indices = &draw->indices;
    if (indices->buffer) {
        pack_buffer(CADRE_INDEX_SLOT, indices->buffer, indices->offset, indices->size, next);
        next++->index_format = cadre_index_format(indices);
    }
    draft->state = (cadre_draw_state){
        .pipeline = draw->pipeline,
        .indirect = draw->range.indirect,
        .scissor = draw->scissor ? *draw->scissor : (cadre_rect){},
        .stencil_reference = draw->stencil_reference,
        .binding_count = (uint8_t)(next - draft->bindings),
        .group_count = draw->group_count & 0xf,
        .vertex_buffer_count = draw->vertex_buffer_count & 0xf,
        .indexed = draw->range.indexed,
        .clipped = draw->scissor != nullptr,
    };
    return CADRE_OK;
}

// Gives the number of bytes that are bound.
static cadre_status check_buffer(const cadre_draw_binding *binding, WGPUBufferUsage usage,
                                 uint32_t alignment, uint64_t *bound) {
    const cadre_buffer_facts buffer = cadre_buffer_facts_of(binding->handle);
    const uint64_t offset = binding->bytes.offset, size = binding->bytes.size;
    if (!(buffer.usage & usage)) {
        return REFUSE("it was not created with WGPUBufferUsage_%s",
                      usage == WGPUBufferUsage_Index ? "Index" : "Vertex");
    }
    if (offset % alignment) {
        return REFUSE("offset %" PRIu64 " is not a multiple of %u", offset, alignment);
    }
    if (offset >= buffer.size) {
        return REFUSE("offset %" PRIu64 " leaves nothing of its %" PRIu64 " bytes", offset,
                      buffer.size);
    }
    *bound = size == WGPU_WHOLE_SIZE ? buffer.size - offset : size;
    if (*bound > buffer.size - offset) {
        return REFUSE("%" PRIu64 " bytes from offset %" PRIu64 " end past its %" PRIu64 " bytes",
                      size, offset, buffer.size);
    }
    return CADRE_OK;
}

static cadre_status check_indices(const cadre_draw_binding *binding, uint64_t *index_count) {
    const uint32_t format = binding->index_format;
    if (format != WGPUIndexFormat_Uint16 && format != WGPUIndexFormat_Uint32) {
        return REFUSE("format %u is neither WGPUIndexFormat_Uint16 nor _Uint32", format);
    }
    const uint32_t width = format == WGPUIndexFormat_Uint16 ? 2 : 4;
    uint64_t bytes = 0;
    CADRE_TRY(check_buffer(binding, WGPUBufferUsage_Index, width, &bytes));
    *index_count = bytes / width;
    return CADRE_OK;
}

static cadre_status check_binding(const cadre_draw_binding *binding, bool repeated,
                                  uint64_t *index_count) {
    if (binding->slot == CADRE_INDEX_SLOT) {
        if (check_indices(binding, index_count) == CADRE_OK) return CADRE_OK;
        return cadre_error_prefix("index buffer");
    }
    if (binding->slot < CADRE_FIRST_VERTEX_SLOT) {
        return repeated ? REFUSE("bind group %u is named twice", binding->slot) : CADRE_OK;
    }
    const uint32_t slot = binding->slot - CADRE_FIRST_VERTEX_SLOT;
    if (repeated) return REFUSE("vertex buffer %u is named twice", slot);
    uint64_t bytes = 0;
    if (check_buffer(binding, WGPUBufferUsage_Vertex, 4, &bytes) == CADRE_OK) return CADRE_OK;
    return cadre_error_prefix("vertex buffer %u", slot);
}

cadre_status cadre_draw_state_check(const cadre_draw_state *state, uint64_t *range_limit) {
    if (!state->pipeline) return REFUSE("it names no pipeline");
    uint32_t seen = 0;
    uint64_t index_count = 0;
    for (uint32_t i = 0; i < state->binding_count; i++) {
        const cadre_draw_binding *binding = &cadre_draw_bindings(state)[i];
        CADRE_TRY(check_binding(binding, seen >> binding->slot & 1, &index_count));
        seen |= 1u << binding->slot;
    }
    if (state->indexed && !(seen >> CADRE_INDEX_SLOT)) {
        return REFUSE("its range is indexed, but it names no index buffer");
    }
    if (state->indirect) {
        const cadre_buffer_facts buffer = cadre_buffer_facts_of(state->indirect);
        if (!(buffer.usage & WGPUBufferUsage_Indirect)) {
            return REFUSE("indirect buffer: it was not created with WGPUBufferUsage_Indirect");
        }
        *range_limit = buffer.size;
    } else {
        *range_limit = state->indexed && index_count < UINT32_MAX ? index_count : UINT32_MAX;
    }
    return CADRE_OK;
}

static void unpack_binding(const cadre_draw_binding *binding, cadre_draw_entry *entry) {
    cadre_draw *draw = &entry->draw;
    if (binding->slot < CADRE_FIRST_VERTEX_SLOT) {
        uint32_t *offsets = entry->offsets[draw->group_count];
        memcpy(offsets, binding->offsets, sizeof binding->offsets);
        entry->groups[draw->group_count++] =
            (cadre_draw_group){binding->slot, binding->handle, offsets, binding->offset_count};
        return;
    }
    const uint64_t offset = binding->bytes.offset;
    const uint64_t size = binding->bytes.size == WGPU_WHOLE_SIZE ? 0 : binding->bytes.size;
    if (binding->slot == CADRE_INDEX_SLOT) {
        draw->indices = (cadre_draw_indices){binding->handle, binding->index_format, offset, size};
    } else {
        entry->vertex_buffers[draw->vertex_buffer_count++] = (cadre_draw_vertices){
            binding->slot - CADRE_FIRST_VERTEX_SLOT, binding->handle, offset, size};
    }
}

void cadre_draw_state_unpack(const cadre_draw_state *state, cadre_draw_entry *entry) {
    *entry = (cadre_draw_entry){
        .draw = {.pipeline = state->pipeline,
                 .groups = entry->groups,
                 .vertex_buffers = entry->vertex_buffers,
                 .range = {.indexed = state->indexed, .indirect = state->indirect},
                 .stencil_reference = state->stencil_reference,
                 .scissor = state->clipped ? &entry->scissor : nullptr},
        .scissor = state->scissor,
    };
    for (uint32_t i = 0; i < state->binding_count; i++) {
        unpack_binding(&cadre_draw_bindings(state)[i], entry);
    }
}

void cadre_draw_state_visit_handles(const cadre_draw_state *state,
                                    void (*visit)(cadre_handle_kind kind, void *handle)) {
    visit(CADRE_HANDLE_PIPELINE, state->pipeline);
    if (state->indirect) visit(CADRE_HANDLE_BUFFER, state->indirect);
    for (uint32_t i = 0; i < state->binding_count; i++) {
        const cadre_draw_binding *binding = &cadre_draw_bindings(state)[i];
        const bool group = binding->slot < CADRE_FIRST_VERTEX_SLOT;
        visit(group ? CADRE_HANDLE_GROUP : CADRE_HANDLE_BUFFER, binding->handle);
    }
}

bool cadre_draw_state_has_stand_in(const cadre_draw_state *state) {
    for (uint32_t i = 0; i < state->binding_count; i++) {
        if (cadre_handle_is_stand_in(cadre_draw_bindings(state)[i].handle)) return true;
    }
    return cadre_handle_is_stand_in(state->pipeline) || cadre_handle_is_stand_in(state->indirect);
}
