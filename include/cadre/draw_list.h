/// Draws as plain data, recorded into a pass as a separate step.
///
/// A list is built once, then inspected, edited and recorded any number of times. It holds a
/// reference to every handle that it names. Nothing here needs a cadre_context:
///
///     cadre_draw_list *list = cadre_draw_list_create("triangle");
///     cadre_draw_list_add(list, &(cadre_draw){.pipeline = pipeline, .range.count = 3});
///
///     cadre_draw_recorder *recorder = cadre_draw_recorder_create(NULL);
///     cadre_draw_pass pass = {.encoder = encoder, .width = 640, .height = 480};
///     cadre_draw_record(recorder, &pass, list, NULL);
///
/// Do not destroy or map a buffer or texture that a list names: wgpu-native aborts on submitting
/// it. A list may be read and recorded by many threads at once, while none changes it.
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

/// One entry. It names all that its pipeline uses, and owes nothing to the entry before it.
typedef struct cadre_draw {
    WGPURenderPipeline pipeline;
    const cadre_draw_group *groups;
    uint32_t group_count;
    const cadre_draw_vertices *vertex_buffers;
    uint32_t vertex_buffer_count;
    cadre_draw_indices indices;
    cadre_draw_range range;
    uint32_t stencil_reference;
    const cadre_rect *scissor; ///< In the pass's pixels. NULL: unclipped; empty: no draw.
    cadre_draw_order order;
    float depth; ///< For SORTED: the distance from the viewer, so greater is drawn earlier.
} cadre_draw;

/// An entry with room for the arrays that it points to. `draw` points into the struct itself, so
/// hand it on by address.
typedef struct cadre_draw_entry {
    cadre_draw draw;
    cadre_draw_group groups[CADRE_MAX_BIND_GROUPS];
    uint32_t offsets[CADRE_MAX_BIND_GROUPS][CADRE_MAX_DYNAMIC_OFFSETS]; ///< Of `groups[i]`.
    cadre_draw_vertices vertex_buffers[CADRE_MAX_VERTEX_BUFFERS];
    cadre_rect scissor;
} cadre_draw_entry;

// Lists

/// `label` names the list in messages, is copied and may be NULL.
CADRE_API cadre_draw_list *cadre_draw_list_create(const char *label);

/// Returns a list with the same entries, viewport and label, in constant time. The two share their
/// entries until one is changed, and may go to different threads.
CADRE_API cadre_draw_list *cadre_draw_list_clone(const cadre_draw_list *list);

CADRE_API void cadre_draw_list_release(cadre_draw_list *list);

/// Appends a copy of `draw`, and of the arrays that it points to. Refuses, naming the list and the
/// entry, what can be seen to be wrong without a pass: a missing handle, a slot past the limits or
/// named twice, a buffer without the right usage, a range that is misaligned or past its buffer.
CADRE_API cadre_status cadre_draw_list_add(cadre_draw_list *list, const cadre_draw *draw);

/// The same, ahead of entry `index`, which may be the count.
CADRE_API cadre_status cadre_draw_list_insert(cadre_draw_list *list, size_t index,
                                              const cadre_draw *draw);

/// The same, in place of entry `index`.
CADRE_API cadre_status cadre_draw_list_set(cadre_draw_list *list, size_t index,
                                           const cadre_draw *draw);

/// Appends the last entry again with another range and depth, which is the quickest way to add many
/// draws of one state. The range's `indexed` and `indirect` must be the last entry's.
CADRE_API cadre_status cadre_draw_list_repeat(cadre_draw_list *list, const cadre_draw_range *range,
                                              float depth);

/// Copies entry `index` out, to inspect, or to change and hand to cadre_draw_list_set(). Its
/// handles are borrowed from the list. Defaults are filled in, apart from sizes, and the fields of
/// its range that do not apply are 0.
CADRE_API cadre_status cadre_draw_list_get(const cadre_draw_list *list, size_t index,
                                           cadre_draw_entry *entry);

/// Removes `count` entries from `first` on. The rest keep their order.
CADRE_API cadre_status cadre_draw_list_remove(cadre_draw_list *list, size_t first, size_t count);

/// Empties the list and keeps its memory, so that refilling it allocates nothing. The viewport
/// stays.
CADRE_API void cadre_draw_list_clear(cadre_draw_list *list);

CADRE_API size_t cadre_draw_list_count(const cadre_draw_list *list);

/// Never NULL: a list without a label is "unnamed".
CADRE_API const char *cadre_draw_list_label(const cadre_draw_list *list);

/// Gives all of the list's entries this viewport, or with NULL the whole target. What sticks out
/// of the target is cropped, not squeezed; an empty one draws nothing.
CADRE_API cadre_status cadre_draw_list_set_viewport(cadre_draw_list *list,
                                                    const cadre_rect *viewport);

/// NULL means the whole target.
CADRE_API const cadre_rect *cadre_draw_list_viewport(const cadre_draw_list *list);

/// Describes the list as text with a line for each entry, which the caller lets go with free().
/// Handles are numbered as they appear, so two dumps can be compared.
CADRE_API char *cadre_draw_list_dump(const cadre_draw_list *list);

// Recording

/// All that the recorder asks of a pass, in the shapes that WebGPU gives these calls.
typedef struct cadre_draw_calls {
    WGPUProcRenderPassEncoderSetPipeline set_pipeline;
    WGPUProcRenderPassEncoderSetBindGroup set_bind_group;
    WGPUProcRenderPassEncoderSetVertexBuffer set_vertex_buffer;
    WGPUProcRenderPassEncoderSetIndexBuffer set_index_buffer;
    WGPUProcRenderPassEncoderSetViewport set_viewport;
    WGPUProcRenderPassEncoderSetScissorRect set_scissor;
    WGPUProcRenderPassEncoderSetStencilReference set_stencil_reference;
    WGPUProcRenderPassEncoderDraw draw;
    WGPUProcRenderPassEncoderDrawIndexed draw_indexed;
    void (*draw_indirect)(WGPURenderPassEncoder encoder, WGPUBuffer buffer, uint64_t offset,
                          uint32_t count);
    void (*draw_indexed_indirect)(WGPURenderPassEncoder encoder, WGPUBuffer buffer, uint64_t offset,
                                  uint32_t count);
} cadre_draw_calls;

/// An open render pass. <cadre/draw_mock.h> has one that needs no GPU.
typedef struct cadre_draw_pass {
    WGPURenderPassEncoder encoder; ///< Required. With `calls`, any pointer that they understand.
    uint32_t width, height;        ///< Of the target, in pixels. Required.
    const cadre_draw_calls *calls; ///< NULL means WebGPU's own.
} cadre_draw_pass;

/// Working memory for recording, kept so that recording allocates nothing once warm. It serves any
/// number of lists and passes, on one thread at a time.
typedef struct cadre_draw_recorder cadre_draw_recorder;

typedef struct cadre_draw_recorder_desc {
    /// The device of the passes. With it, a long run of entries of equal state becomes one
    /// multi-draw, whose arguments are written through the device's queue. Runs that use
    /// `first_instance` also need its feature IndirectFirstInstance, or stay plain draws.
    WGPUDevice device;
    bool no_merging; ///< One draw call for each entry, as a graphics debugger shows best.
} cadre_draw_recorder_desc;

/// `desc` may be NULL. The recorder holds a reference to the device.
CADRE_API cadre_draw_recorder *cadre_draw_recorder_create(const cadre_draw_recorder_desc *desc);
CADRE_API void cadre_draw_recorder_release(cadre_draw_recorder *recorder);

/// Says that every encoder recorded into so far has been submitted or dropped, so that the buffer
/// of multi-draw arguments can be used again. Without this call a full buffer is replaced by a new
/// one, which is as correct and a little slower.
CADRE_API void cadre_draw_recorder_recycle(cadre_draw_recorder *recorder);

typedef struct cadre_draw_stats {
    uint32_t entries;    ///< Drawn, which leaves out those that are empty or clipped away.
    uint32_t draw_calls; ///< A multi-draw counts as one.
    uint32_t set_calls;
} cadre_draw_stats;

/// Draws the entries in the order given, whatever their `order`. `stats` may be NULL.
///
/// Nothing is assumed of what the pass held before; after that, each `set` call whose state is
/// already there is skipped, and runs of equal state are merged with order and pixels unchanged.
/// The pass is left with no viewport, scissor or stencil reference of a list's. A call that fails
/// records nothing. What only WebGPU can see, such as a pipeline that does not fit the pass, it
/// reports when the encoder is finished.
CADRE_API cadre_status cadre_draw_record(cadre_draw_recorder *recorder, const cadre_draw_pass *pass,
                                         const cadre_draw_list *list, cadre_draw_stats *stats);

/// Draws the BEFORE entries list by list, the SORTED entries of all lists from far to near, then
/// the AFTER entries list by list, each under its own list's viewport. Equal depths keep their
/// order, and NaN counts as infinitely far. Otherwise as cadre_draw_record().
CADRE_API cadre_status cadre_draw_record_composited(cadre_draw_recorder *recorder,
                                                    const cadre_draw_pass *pass,
                                                    const cadre_draw_list *const *lists,
                                                    size_t count, cadre_draw_stats *stats);

#endif
