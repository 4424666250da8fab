// A list as text. Whatever has its default is left out.
#include "draw/text.h"

#include <inttypes.h>

static void print_group(cadre_draw_text *text, const cadre_draw_group *group) {
    cadre_draw_text_print(text, ", group %u:", group->index);
    cadre_draw_text_handle(text, CADRE_HANDLE_GROUP, group->group);
    for (uint32_t i = 0; i < group->offset_count; i++) {
        cadre_draw_text_print(text, " +%u", group->offsets[i]);
    }
}

static void print_buffer(cadre_draw_text *text, WGPUBuffer buffer, uint64_t offset, uint64_t size) {
    cadre_draw_text_handle(text, CADRE_HANDLE_BUFFER, buffer);
    if (size) {
        cadre_draw_text_print(text, " [%" PRIu64 ", %" PRIu64 ")", offset, offset + size);
    } else if (offset) {
        cadre_draw_text_print(text, " +%" PRIu64, offset);
    }
}

static void print_range(cadre_draw_text *text, const cadre_draw_range *range) {
    if (range->indirect) {
        cadre_draw_text_print(text, "%u %sindirect from", range->indirect_count,
                              range->indexed ? "indexed " : "");
        print_buffer(text, range->indirect, range->indirect_offset, 0);
        return;
    }
    cadre_draw_text_print(text, "%s [%u, %u)", range->indexed ? "indices" : "vertices",
                          range->first, range->first + range->count);
    if (range->base_vertex) cadre_draw_text_print(text, " base %d", range->base_vertex);
    if (range->first_instance || range->instance_count != 1) {
        cadre_draw_text_print(text, " instances [%u, %u)", range->first_instance,
                              range->first_instance + range->instance_count);
    }
}

static void print_state(cadre_draw_text *text, const cadre_draw *draw) {
    cadre_draw_text_handle(text, CADRE_HANDLE_PIPELINE, draw->pipeline);
    for (uint32_t i = 0; i < draw->group_count; i++) print_group(text, &draw->groups[i]);
    for (uint32_t i = 0; i < draw->vertex_buffer_count; i++) {
        const cadre_draw_vertices *vertices = &draw->vertex_buffers[i];
        cadre_draw_text_print(text, ", vertex %u:", vertices->slot);
        print_buffer(text, vertices->buffer, vertices->offset, vertices->size);
    }
    if (draw->indices.buffer) {
        cadre_draw_text_print(text, ", index %s:", cadre_index_format_name(draw->indices.format));
        print_buffer(text, draw->indices.buffer, draw->indices.offset, draw->indices.size);
    }
    if (draw->stencil_reference) {
        cadre_draw_text_print(text, ", stencil %u", draw->stencil_reference);
    }
    if (draw->scissor) {
        cadre_draw_text_print(text, ", scissor");
        cadre_draw_text_rect(text, *draw->scissor);
    }
}

static void print_entry(cadre_draw_text *text, size_t index, const cadre_draw *draw) {
    cadre_draw_text_print(text, "  %zu: ", index);
    print_range(text, &draw->range);
    cadre_draw_text_print(text, " with");
    print_state(text, draw);
    if (draw->order == CADRE_DRAW_SORTED) {
        cadre_draw_text_print(text, ", sorted at %g", (double)draw->depth);
    }
    cadre_draw_text_print(text, "%s\n", draw->order == CADRE_DRAW_AFTER ? ", after" : "");
}

char *cadre_draw_list_dump(const cadre_draw_list *list) {
    CADRE_REQUIRE_OR_NULL(list);
    const size_t count = cadre_draw_list_count(list);
    const cadre_rect *viewport = cadre_draw_list_viewport(list);
    cadre_draw_text text = {};
    cadre_draw_text_print(&text, "draw list \"");
    cadre_draw_text_name(&text, cadre_draw_list_label(list));
    cadre_draw_text_print(&text, "\", %zu %s", count, count == 1 ? "entry" : "entries");
    if (viewport) {
        cadre_draw_text_print(&text, ", viewport");
        cadre_draw_text_rect(&text, *viewport);
    }
    cadre_draw_text_print(&text, "\n");
    cadre_draw_entry entry;
    for (size_t i = 0; i < count && cadre_draw_list_get(list, i, &entry) == CADRE_OK; i++) {
        print_entry(&text, i, &entry.draw);
    }
    char *dump = text.failed ? nullptr : text.characters.items;
    if (dump) text.characters.items = nullptr;
    cadre_draw_text_free(&text);
    return dump;
}
