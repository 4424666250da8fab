// The state of an entry, which is all but its range, order and depth, in a form that is compared
// and hashed as bytes: no padding, and whatever is unused is zero.
#ifndef CADRE_DRAW_STATE_H
#define CADRE_DRAW_STATE_H

#include "draw/handles.h"

// Every place that a pass binds something to, in one numbering.
enum {
    CADRE_FIRST_VERTEX_SLOT = CADRE_MAX_BIND_GROUPS,
    CADRE_INDEX_SLOT = CADRE_FIRST_VERTEX_SLOT + CADRE_MAX_VERTEX_BUFFERS,
    CADRE_SLOT_COUNT,
};

typedef struct cadre_draw_binding {
    void *handle;
    uint32_t slot;

    union {
        uint32_t offset_count; // Of a group.
        uint32_t index_format;
    };

    union {
        uint32_t offsets[CADRE_MAX_DYNAMIC_OFFSETS];

        struct {
            uint64_t offset, size;
        } bytes;
    };
} cadre_draw_binding;

// Followed in memory by its bindings.
typedef struct cadre_draw_state {
    WGPURenderPipeline pipeline;
    WGPUBuffer indirect;
    cadre_rect scissor;
    uint32_t stencil_reference;
    uint8_t binding_count; // Groups, then vertex buffers, then any index buffer.
    uint8_t group_count : 4, vertex_buffer_count : 4;
    bool indexed, clipped;
} cadre_draw_state;

// A state with room for any number of bindings.
typedef struct cadre_draw_draft {
    cadre_draw_state state;
    cadre_draw_binding bindings[CADRE_SLOT_COUNT];
} cadre_draw_draft;

static_assert(sizeof(cadre_draw_binding) == 48 && sizeof(cadre_draw_state) == 40,
              "padding would take part in comparisons");

static inline const cadre_draw_binding *cadre_draw_bindings(const cadre_draw_state *state) {
    return (const cadre_draw_binding *)(state + 1);
}

static inline size_t cadre_draw_state_size(const cadre_draw_state *state) {
    return sizeof *state + state->binding_count * sizeof(cadre_draw_binding);
}

// wgpu-native aborts on a size of 0.
static inline uint64_t cadre_bound_size(uint64_t size) { return size ? size : WGPU_WHOLE_SIZE; }

static inline WGPUIndexFormat cadre_index_format(const cadre_draw_indices *indices) {
    return indices->format ? indices->format : WGPUIndexFormat_Uint32;
}

// The size of one record of an indirect buffer, in 32-bit words.
static inline uint32_t cadre_draw_record_words(bool indexed) { return indexed ? 5 : 4; }

// Checks only as much as it takes to read `draw`, since many entries repeat a known state.
cadre_status cadre_draw_state_pack(const cadre_draw *draw, cadre_draw_draft *draft);

// Checks the rest, and finds where ranges must end: in bytes of the indirect buffer, in indices or
// in vertices.
cadre_status cadre_draw_state_check(const cadre_draw_state *state, uint64_t *range_limit);

// Fills in all of `entry`, leaving the counts of its range, its order and its depth zero.
void cadre_draw_state_unpack(const cadre_draw_state *state, cadre_draw_entry *entry);

void cadre_draw_state_visit_handles(const cadre_draw_state *state,
                                    void (*visit)(cadre_handle_kind kind, void *handle));

bool cadre_draw_state_has_stand_in(const cadre_draw_state *state);

#endif
