// The distinct states of a list, each kept once, so that equal state is an equal number. A state
// holds a reference to its handles for as long as an entry uses it.
#ifndef CADRE_DRAW_STATE_TABLE_H
#define CADRE_DRAW_STATE_TABLE_H

#include "base/memory.h"
#include "draw/state.h"

// One more than where a state's row starts in `words`, so that 0 stands for none.
typedef uint32_t cadre_state_id;

typedef struct cadre_state_row {
    uint64_t range_limit;
    uint32_t users; // 0 marks a free row.
    uint32_t hash;
    cadre_state_id next; // In its bucket, or among the free rows of its size.
    uint32_t geometry;   // Rows with the same, unless 0, have the same vertex and index buffers.
    cadre_draw_state state;
} cadre_state_row;

// Zeroed, it is empty. Rows lie end to end in the order of first use, which is the order in which
// the recorder reads them; the nodes of a cadre_index_map would be scattered and cost an allocation
// each.
typedef struct cadre_state_table {
    CADRE_ARRAY(uint64_t) words;
    cadre_state_id *buckets;
    uint32_t bucket_count, count;
    cadre_state_id newest;
    uint32_t geometries_named;
    uint32_t stand_in_count;                        // States that name a mock's handle.
    cadre_state_id free_rows[CADRE_SLOT_COUNT + 1]; // By number of bindings.
} cadre_state_table;

static inline cadre_state_row *cadre_state_row_of(const cadre_state_table *table,
                                                  cadre_state_id id) {
    return (cadre_state_row *)&table->words.items[id - 1];
}

// Not `&row->state`, since the bindings lie past the end of that member.
static inline const cadre_draw_state *cadre_row_state(const cadre_state_row *row) {
    return (const cadre_draw_state *)((const char *)row + offsetof(cadre_state_row, state));
}

cadre_state_id cadre_state_table_find(const cadre_state_table *table,
                                      const cadre_draw_state *state);

// Adds a state that is not in the table yet. The caller must go on to raise its `users`.
cadre_status cadre_state_table_add(cadre_state_table *table, const cadre_draw_state *state,
                                   uint64_t range_limit, cadre_state_id *id);

// Takes one from the `users` of a state, and removes it with the last.
void cadre_state_table_drop(cadre_state_table *table, cadre_state_id id);

// Copies `table` with the same ids over `copy`, which is untouched on failure.
cadre_status cadre_state_table_copy(const cadre_state_table *table, cadre_state_table *copy);

// Keeps the memory.
void cadre_state_table_clear(cadre_state_table *table);

void cadre_state_table_free(cadre_state_table *table);

#endif
