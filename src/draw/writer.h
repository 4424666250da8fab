// Turns entries, one after another, into the fewest calls on a pass. It knows what the pass holds,
// and keeps draws back for as long as the next entry might join them.
#ifndef CADRE_DRAW_WRITER_H
#define CADRE_DRAW_WRITER_H

#include "draw/arguments.h"
#include "draw/list.h"

// The most draws of one multi-draw.
enum { CADRE_RUN_CAPACITY = CADRE_ARGUMENT_WORDS / 5 };

typedef struct cadre_draw_writer {
    // Set by the caller.
    const cadre_draw_calls *calls;
    WGPURenderPassEncoder encoder;
    cadre_rect target;
    cadre_draw_arguments *arguments;
    cadre_direct_range *run; // Room for CADRE_RUN_CAPACITY.
    bool merging;

    // Of the last entry.
    const cadre_draw_list *list;
    cadre_state_id state;
    bool whole;  // It had no viewport or scissor, so another such entry can skip both.
    bool hidden; // Its rectangles left nothing to draw.

    // What the pass holds. It starts as what no entry can ask for: no handles, empty rectangles.
    WGPURenderPipeline pipeline;
    const cadre_draw_binding *bindings[CADRE_SLOT_COUNT];
    uint32_t geometry; // As a row of `list` numbers its buffers, or 0.
    cadre_rect viewport, scissor;
    uint32_t stencil_reference;
    bool stencil_known;

    // The draws kept back: `run_length` items of `run`, or records of `indirect`.
    bool indexed;
    WGPUBuffer indirect;
    uint64_t indirect_offset;
    uint32_t run_length;

    cadre_draw_stats stats;
} cadre_draw_writer;

// Item `i` belongs to `lists[i * list_step]`, so with a step of 0 all belong to one list.
void cadre_draw_writer_write(cadre_draw_writer *writer, const cadre_draw_list *const *lists,
                             size_t list_step, const cadre_draw_item *items, size_t count);

void cadre_draw_writer_finish(cadre_draw_writer *writer);

#endif
