/// Draws as plain data, recorded into a pass as a separate step.
///
/// A list is built once, then inspected, edited and recorded any number of times. It holds a
/// reference to every handle that it names. Nothing here needs a cadre_context.
#ifndef CADRE_DRAW_LIST_H
#define CADRE_DRAW_LIST_H

#include <cadre/math.h>
#include <cadre/status.h>

#include <stddef.h>
#include <webgpu.h>

#define CADRE_MAX_BIND_GROUPS 4
#define CADRE_MAX_VERTEX_BUFFERS 8
#define CADRE_MAX_DYNAMIC_OFFSETS 8

typedef struct cadre_draw_list cadre_draw_list;

typedef struct cadre_draw_group {
    uint32_t index; ///< Below CADRE_MAX_BIND_GROUPS.
    WGPUBindGroup group;
    const uint32_t *offsets; ///< Up to CADRE_MAX_DYNAMIC_OFFSETS.
    uint32_t offset_count;
} cadre_draw_group;

typedef struct cadre_draw_vertices {
    uint32_t slot; ///< Below CADRE_MAX_VERTEX_BUFFERS.
    WGPUBuffer buffer;
    uint64_t offset, size; ///< In bytes; size 0 means the rest of the buffer.
} cadre_draw_vertices;

typedef struct cadre_draw_indices {
    WGPUBuffer buffer;
    WGPUIndexFormat format; ///< 0 means 32 bits.
    uint64_t offset, size;  ///< In bytes; size 0 means the rest of the buffer.
} cadre_draw_indices;

/// What to draw: the counts given here, or with `indirect` those that the GPU finds in that buffer.
typedef struct cadre_draw_range {
    bool indexed;
    uint32_t first, count; ///< Vertices, or indices if `indexed`.
    int32_t base_vertex;
    uint32_t first_instance;
    uint32_t instance_count; ///< 0 means 1.
    WGPUBuffer indirect;
    uint64_t indirect_offset; ///< In bytes.
    uint32_t indirect_count;  ///< Packed argument records to draw; 0 means 1.
} cadre_draw_range;

/// Where an entry goes when lists are composited.
typedef enum cadre_draw_order {
    CADRE_DRAW_BEFORE, ///< First, list by list.
    CADRE_DRAW_SORTED, ///< Then, in one pool with those of all lists, from far to near.
    CADRE_DRAW_AFTER,  ///< Last, list by list.
} cadre_draw_order;

/// One entry. Nothing carries over from the entry before it.
typedef struct cadre_draw {
    WGPURenderPipeline pipeline;
    const cadre_draw_group *groups;
    uint32_t group_count;
    const cadre_draw_vertices *vertex_buffers;
    uint32_t vertex_buffer_count;
    cadre_draw_indices indices;
    cadre_draw_range range;
    uint32_t stencil_reference;
    const cadre_rect *scissor; ///< NULL means unclipped; an empty one draws nothing.
    cadre_draw_order order;
    float depth; ///< For SORTED: the distance from the viewer, so greater is drawn earlier.
} cadre_draw;

/// `label` names the list in messages, is copied and may be NULL.
CADRE_API cadre_draw_list *cadre_draw_list_create(const char *label);
CADRE_API void cadre_draw_list_release(cadre_draw_list *list);

/// Appends a copy of `draw`, and of the arrays that it points to.
CADRE_API cadre_status cadre_draw_list_add(cadre_draw_list *list, const cadre_draw *draw);

/// Empties the list and keeps its memory, so that refilling it allocates nothing.
CADRE_API void cadre_draw_list_clear(cadre_draw_list *list);

CADRE_API size_t cadre_draw_list_count(const cadre_draw_list *list);

#endif
