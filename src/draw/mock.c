#include <cadre/draw_mock.h>

#include "draw/state.h"
#include "draw/text.h"

#include <inttypes.h>
#include <string.h>

typedef struct seen_draw {
    cadre_draw_draft draft;
    cadre_draw_range range;
    cadre_rect viewport;
} seen_draw;

struct cadre_draw_mock {
    CADRE_ARRAY(void *) handles;
    CADRE_ARRAY(seen_draw) draws;
    cadre_draw_text log;
    cadre_draw_state state; // What the pass holds.
    cadre_draw_binding slots[CADRE_SLOT_COUNT];
    cadre_rect viewport;
};

static cadre_draw_mock *log_call(WGPURenderPassEncoder encoder, const char *name) {
    cadre_draw_mock *mock = (cadre_draw_mock *)encoder;
    cadre_draw_text_print(&mock->log, "%s", name);
    return mock;
}

static void set_pipeline(WGPURenderPassEncoder encoder, WGPURenderPipeline pipeline) {
    cadre_draw_mock *mock = log_call(encoder, "set_pipeline");
    cadre_draw_text_handle(&mock->log, CADRE_HANDLE_PIPELINE, pipeline);
    cadre_draw_text_print(&mock->log, "\n");
    mock->state.pipeline = pipeline;
}

static void set_bind_group(WGPURenderPassEncoder encoder, uint32_t index, WGPUBindGroup group,
                           size_t offset_count, const uint32_t *offsets) {
    cadre_draw_mock *mock = log_call(encoder, "set_bind_group");
    cadre_draw_text_print(&mock->log, " %u", index);
    cadre_draw_text_handle(&mock->log, CADRE_HANDLE_GROUP, group);
    cadre_draw_binding binding = {.handle = group, .slot = index};
    for (size_t i = 0; i < offset_count; i++) {
        cadre_draw_text_print(&mock->log, " %u", offsets[i]);
        if (i < CADRE_MAX_DYNAMIC_OFFSETS) binding.offsets[binding.offset_count++] = offsets[i];
    }
    cadre_draw_text_print(&mock->log, "\n");
    if (index < CADRE_MAX_BIND_GROUPS) mock->slots[index] = binding;
}

static void log_bytes(cadre_draw_mock *mock, uint64_t offset, uint64_t size) {
    if (size == WGPU_WHOLE_SIZE) {
        cadre_draw_text_print(&mock->log, " %" PRIu64 " whole\n", offset);
    } else {
        cadre_draw_text_print(&mock->log, " %" PRIu64 " %" PRIu64 "\n", offset, size);
    }
}

static void set_vertex_buffer(WGPURenderPassEncoder encoder, uint32_t slot, WGPUBuffer buffer,
                              uint64_t offset, uint64_t size) {
    cadre_draw_mock *mock = log_call(encoder, "set_vertex_buffer");
    cadre_draw_text_print(&mock->log, " %u", slot);
    cadre_draw_text_handle(&mock->log, CADRE_HANDLE_BUFFER, buffer);
    log_bytes(mock, offset, size);
    if (slot >= CADRE_MAX_VERTEX_BUFFERS) return;
    slot += CADRE_FIRST_VERTEX_SLOT;
    mock->slots[slot] =
        (cadre_draw_binding){.handle = buffer, .slot = slot, .bytes = {offset, size}};
}

static void set_index_buffer(WGPURenderPassEncoder encoder, WGPUBuffer buffer,
                             WGPUIndexFormat format, uint64_t offset, uint64_t size) {
    cadre_draw_mock *mock = log_call(encoder, "set_index_buffer");
    cadre_draw_text_handle(&mock->log, CADRE_HANDLE_BUFFER, buffer);
    cadre_draw_text_print(&mock->log, " %s", cadre_index_format_name(format));
    log_bytes(mock, offset, size);
    mock->slots[CADRE_INDEX_SLOT] = (cadre_draw_binding){.handle = buffer,
                                                         .slot = CADRE_INDEX_SLOT,
                                                         .index_format = format,
                                                         .bytes = {offset, size}};
}

static void log_rect(cadre_draw_mock *mock, cadre_rect rect) {
    cadre_draw_text_rect(&mock->log, rect);
    cadre_draw_text_print(&mock->log, "\n");
}

// The recorder asks for whole pixels and the whole range of depth.
static void set_viewport(WGPURenderPassEncoder encoder, float x, float y, float width, float height,
                         float min_depth, float max_depth) {
    (void)min_depth;
    (void)max_depth;
    cadre_draw_mock *mock = log_call(encoder, "set_viewport");
    mock->viewport = (cadre_rect){(int32_t)x, (int32_t)y, (uint32_t)width, (uint32_t)height};
    log_rect(mock, mock->viewport);
}

static void set_scissor(WGPURenderPassEncoder encoder, uint32_t x, uint32_t y, uint32_t width,
                        uint32_t height) {
    cadre_draw_mock *mock = log_call(encoder, "set_scissor");
    mock->state.scissor = (cadre_rect){(int32_t)x, (int32_t)y, width, height};
    log_rect(mock, mock->state.scissor);
}

static void set_stencil_reference(WGPURenderPassEncoder encoder, uint32_t reference) {
    cadre_draw_mock *mock = log_call(encoder, "set_stencil_reference");
    cadre_draw_text_print(&mock->log, " %u\n", reference);
    mock->state.stencil_reference = reference;
}

static void remember_draw(cadre_draw_mock *mock, cadre_draw_range range) {
    seen_draw seen = {.draft.state = mock->state, .range = range, .viewport = mock->viewport};
    for (size_t slot = 0; slot < CADRE_SLOT_COUNT; slot++) {
        if (!mock->slots[slot].handle) continue;
        seen.draft.bindings[seen.draft.state.binding_count++] = mock->slots[slot];
    }
    mock->log.failed |= CADRE_ARRAY_PUSH(&mock->draws, seen) != CADRE_OK;
}

static void draw(WGPURenderPassEncoder encoder, uint32_t count, uint32_t instance_count,
                 uint32_t first, uint32_t first_instance) {
    cadre_draw_mock *mock = log_call(encoder, "draw");
    cadre_draw_text_print(&mock->log, " %u %u %u %u\n", count, instance_count, first,
                          first_instance);
    remember_draw(mock, (cadre_draw_range){.first = first,
                                           .count = count,
                                           .first_instance = first_instance,
                                           .instance_count = instance_count});
}

static void draw_indexed(WGPURenderPassEncoder encoder, uint32_t count, uint32_t instance_count,
                         uint32_t first, int32_t base_vertex, uint32_t first_instance) {
    cadre_draw_mock *mock = log_call(encoder, "draw_indexed");
    cadre_draw_text_print(&mock->log, " %u %u %u %d %u\n", count, instance_count, first,
                          base_vertex, first_instance);
    remember_draw(mock, (cadre_draw_range){.indexed = true,
                                           .first = first,
                                           .count = count,
                                           .base_vertex = base_vertex,
                                           .first_instance = first_instance,
                                           .instance_count = instance_count});
}

static void draw_records(WGPURenderPassEncoder encoder, bool indexed, WGPUBuffer buffer,
                         uint64_t offset, uint32_t count) {
    cadre_draw_mock *mock = log_call(encoder, indexed ? "draw_indexed_indirect" : "draw_indirect");
    cadre_draw_text_handle(&mock->log, CADRE_HANDLE_BUFFER, buffer);
    cadre_draw_text_print(&mock->log, " %" PRIu64 " %u\n", offset, count);
    remember_draw(mock, (cadre_draw_range){.indexed = indexed,
                                           .indirect = buffer,
                                           .indirect_offset = offset,
                                           .indirect_count = count});
}

static void draw_indirect(WGPURenderPassEncoder encoder, WGPUBuffer buffer, uint64_t offset,
                          uint32_t count) {
    draw_records(encoder, false, buffer, offset, count);
}

static void draw_indexed_indirect(WGPURenderPassEncoder encoder, WGPUBuffer buffer, uint64_t offset,
                                  uint32_t count) {
    draw_records(encoder, true, buffer, offset, count);
}

static const cadre_draw_calls mock_calls = {
    set_pipeline, set_bind_group, set_vertex_buffer,     set_index_buffer,
    set_viewport, set_scissor,    set_stencil_reference, draw,
    draw_indexed, draw_indirect,  draw_indexed_indirect,
};

cadre_draw_mock *cadre_draw_mock_create(void) { return cadre_alloc(1, sizeof(cadre_draw_mock)); }

void cadre_draw_mock_release(cadre_draw_mock *mock) {
    if (!mock) return;
    for (size_t i = 0; i < mock->handles.count; i++) cadre_stand_in_release(mock->handles.items[i]);
    free(mock->handles.items);
    free(mock->draws.items);
    cadre_draw_text_free(&mock->log);
    free(mock);
}

static void *make_handle(cadre_draw_mock *mock, const char *name, cadre_buffer_facts buffer) {
    CADRE_REQUIRE_OR_NULL(mock);
    CADRE_REQUIRE_OR_NULL(name);
    if (CADRE_ARRAY_RESERVE(&mock->handles, mock->handles.count + 1) != CADRE_OK) return nullptr;
    void *handle = cadre_stand_in_create(name, buffer);
    if (handle) mock->handles.items[mock->handles.count++] = handle;
    return handle;
}

WGPURenderPipeline cadre_draw_mock_pipeline(cadre_draw_mock *mock, const char *name) {
    return make_handle(mock, name, (cadre_buffer_facts){});
}

WGPUBindGroup cadre_draw_mock_group(cadre_draw_mock *mock, const char *name) {
    return make_handle(mock, name, (cadre_buffer_facts){});
}

WGPUBuffer cadre_draw_mock_buffer(cadre_draw_mock *mock, const char *name, uint64_t size_bytes,
                                  WGPUBufferUsage usage) {
    return make_handle(mock, name, (cadre_buffer_facts){size_bytes, usage});
}

bool cadre_draw_mock_is_held(const cadre_draw_mock *mock, const void *handle) {
    for (size_t i = 0; mock && i < mock->handles.count; i++) {
        void *own = mock->handles.items[i];
        if (own == handle) return cadre_stand_in_of(own)->references > 1;
    }
    return false;
}

cadre_draw_pass cadre_draw_mock_begin_pass(cadre_draw_mock *mock, uint32_t width, uint32_t height) {
    if (mock) {
        cadre_draw_text_free(&mock->log);
        mock->draws.count = 0;
        mock->viewport = (cadre_rect){0, 0, width, height};
        mock->state = (cadre_draw_state){.scissor = mock->viewport, .clipped = true};
        memset(mock->slots, 0, sizeof mock->slots);
    }
    return (cadre_draw_pass){(WGPURenderPassEncoder)mock, width, height, &mock_calls};
}

static cadre_status check_complete(const cadre_draw_mock *mock) {
    if (!mock->log.failed) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY, "the mock ran out of memory for its calls");
}

const char *cadre_draw_mock_log(const cadre_draw_mock *mock) {
    CADRE_REQUIRE_OR_NULL(mock);
    if (check_complete(mock) != CADRE_OK) return nullptr;
    return mock->log.characters.count ? mock->log.characters.items : "";
}

size_t cadre_draw_mock_draw_count(const cadre_draw_mock *mock) {
    return mock ? mock->draws.count : 0;
}

cadre_status cadre_draw_mock_get_draw(const cadre_draw_mock *mock, size_t index,
                                      cadre_draw_entry *entry, cadre_rect *viewport) {
    CADRE_REQUIRE(mock);
    CADRE_REQUIRE(entry);
    CADRE_TRY(check_complete(mock));
    if (index >= mock->draws.count) {
        return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "the mock saw %zu draws, so no draw %zu",
                          mock->draws.count, index);
    }
    const seen_draw *seen = &mock->draws.items[index];
    cadre_draw_state_unpack(&seen->draft.state, entry);
    entry->draw.range = seen->range;
    if (viewport) *viewport = seen->viewport;
    return CADRE_OK;
}
