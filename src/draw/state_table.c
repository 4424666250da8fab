#include "draw/state_table.h"

#include "base/map.h"

#include <string.h>

static size_t row_words(const cadre_draw_state *state) {
    return (offsetof(cadre_state_row, state) + cadre_draw_state_size(state)) / sizeof(uint64_t);
}

// Steps through the rows in use, from 0 and until it gives 0.
static cadre_state_id next_used(const cadre_state_table *table, cadre_state_id id) {
    size_t at = id ? id - 1 + row_words(&cadre_state_row_of(table, id)->state) : 0;
    while (at < table->words.count) {
        const cadre_state_row *row = cadre_state_row_of(table, (cadre_state_id)at + 1);
        if (row->users) return (cadre_state_id)at + 1;
        at += row_words(&row->state);
    }
    return 0;
}

static uint32_t hash_of(const cadre_draw_state *state) {
    return cadre_hash_bytes(state, cadre_draw_state_size(state));
}

static cadre_state_id *bucket_of(const cadre_state_table *table, uint32_t hash) {
    return &table->buckets[hash & (table->bucket_count - 1)];
}

static bool holds(const cadre_state_row *row, const cadre_draw_state *state) {
    return row->state.binding_count == state->binding_count &&
           memcmp(&row->state, state, cadre_draw_state_size(state)) == 0;
}

cadre_state_id cadre_state_table_find(const cadre_state_table *table,
                                      const cadre_draw_state *state) {
    if (table->count == 0) return 0;
    const uint32_t hash = hash_of(state);
    for (cadre_state_id id = *bucket_of(table, hash); id;) {
        const cadre_state_row *row = cadre_state_row_of(table, id);
        if (row->hash == hash && holds(row, state)) return id;
        id = row->next;
    }
    return 0;
}

static void link_row(cadre_state_table *table, cadre_state_id id) {
    cadre_state_row *row = cadre_state_row_of(table, id);
    cadre_state_id *bucket = bucket_of(table, row->hash);
    row->next = *bucket;
    *bucket = id;
}

static cadre_status grow_buckets(cadre_state_table *table) {
    const uint32_t bucket_count = CADRE_MAX(table->bucket_count * 2, 16);
    cadre_state_id *buckets = cadre_alloc(bucket_count, sizeof *buckets);
    if (!buckets) return CADRE_ERROR_OUT_OF_MEMORY;
    free(table->buckets);
    table->buckets = buckets;
    table->bucket_count = bucket_count;
    for (cadre_state_id id = 0; (id = next_used(table, id));) link_row(table, id);
    return CADRE_OK;
}

static cadre_status take_row(cadre_state_table *table, const cadre_draw_state *state,
                             cadre_state_id *id) {
    cadre_state_id *free_row = &table->free_rows[state->binding_count];
    if (*free_row) {
        *id = *free_row;
        *free_row = cadre_state_row_of(table, *id)->next;
        return CADRE_OK;
    }
    const size_t end = table->words.count + row_words(state);
    if (end > UINT32_MAX) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "its %u distinct states fill the limit of 32 GiB",
                          table->count);
    }
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->words, end));
    *id = (cadre_state_id)table->words.count + 1;
    table->words.count = end;
    return CADRE_OK;
}

// Successive states mostly differ in their groups alone, and then share a number.
static uint32_t name_geometry(cadre_state_table *table, const cadre_draw_state *state) {
    const size_t count = state->binding_count - state->group_count;
    const cadre_state_row *row = table->newest ? cadre_state_row_of(table, table->newest) : nullptr;
    if (row && row->state.binding_count == row->state.group_count + count &&
        memcmp(cadre_draw_bindings(cadre_row_state(row)) + row->state.group_count,
               cadre_draw_bindings(state) + state->group_count,
               count * sizeof(cadre_draw_binding)) == 0) {
        return row->geometry;
    }
    return table->geometries_named < UINT32_MAX ? ++table->geometries_named : 0;
}

cadre_status cadre_state_table_add(cadre_state_table *table, const cadre_draw_state *state,
                                   uint64_t range_limit, cadre_state_id *id) {
    if (table->count == table->bucket_count) CADRE_TRY(grow_buckets(table));
    const uint32_t geometry = name_geometry(table, state);
    CADRE_TRY(take_row(table, state, id));
    table->newest = *id;
    cadre_state_row *row = cadre_state_row_of(table, *id);
    *row =
        (cadre_state_row){.range_limit = range_limit, .hash = hash_of(state), .geometry = geometry};
    memcpy((char *)row + offsetof(cadre_state_row, state), state, cadre_draw_state_size(state));
    link_row(table, *id);
    table->count++;
    table->stand_in_count += cadre_draw_state_has_stand_in(state);
    cadre_draw_state_visit_handles(state, cadre_handle_retain);
    return CADRE_OK;
}

void cadre_state_table_drop(cadre_state_table *table, cadre_state_id id) {
    cadre_state_row *row = cadre_state_row_of(table, id);
    if (--row->users) return;
    cadre_state_id *link = bucket_of(table, row->hash);
    while (*link != id) link = &cadre_state_row_of(table, *link)->next;
    *link = row->next;
    row->next = table->free_rows[row->state.binding_count];
    table->free_rows[row->state.binding_count] = id;
    table->count--;
    table->stand_in_count -= cadre_draw_state_has_stand_in(&row->state);
    cadre_draw_state_visit_handles(&row->state, cadre_handle_release);
}

cadre_status cadre_state_table_copy(const cadre_state_table *table, cadre_state_table *copy) {
    uint64_t *words = cadre_alloc_copy(table->words.items, table->words.count, sizeof *words);
    cadre_state_id *buckets =
        cadre_alloc_copy(table->buckets, table->bucket_count, sizeof *buckets);
    if (!words || !buckets) {
        free(words);
        free(buckets);
        return CADRE_ERROR_OUT_OF_MEMORY;
    }
    *copy = *table;
    copy->words.items = words;
    copy->words.capacity = table->words.count;
    copy->buckets = buckets;
    for (cadre_state_id id = 0; (id = next_used(copy, id));) {
        cadre_draw_state_visit_handles(&cadre_state_row_of(copy, id)->state, cadre_handle_retain);
    }
    return CADRE_OK;
}

void cadre_state_table_clear(cadre_state_table *table) {
    // Row by row, so that the cost follows what the table holds and not the most it ever held.
    for (cadre_state_id id = 0; (id = next_used(table, id));) {
        const cadre_state_row *row = cadre_state_row_of(table, id);
        *bucket_of(table, row->hash) = 0;
        cadre_draw_state_visit_handles(&row->state, cadre_handle_release);
    }
    memset(table->free_rows, 0, sizeof table->free_rows);
    table->words.count = table->count = table->stand_in_count = 0;
    table->newest = table->geometries_named = 0;
}

void cadre_state_table_free(cadre_state_table *table) {
    cadre_state_table_clear(table);
    free(table->words.items);
    free(table->buckets);
    *table = (cadre_state_table){};
}
