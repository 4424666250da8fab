#include "draw/list.h"

#include "draw/range.h"
#include "draw/state_match.h"

#include <string.h>

static void release_contents(cadre_draw_contents *contents) {
    if (!contents || --contents->owners) return;
    cadre_state_table_free(&contents->states);
    free(contents->items.items);
    free(contents);
}

static cadre_status copy_contents(const cadre_draw_contents *contents, cadre_draw_contents *copy) {
    const size_t count = contents->items.count;
    copy->items.items = cadre_alloc_copy(contents->items.items, count, sizeof(cadre_draw_item));
    if (!copy->items.items) return CADRE_ERROR_OUT_OF_MEMORY;
    copy->items.count = copy->items.capacity = count;
    memcpy(copy->order_counts, contents->order_counts, sizeof copy->order_counts);
    return cadre_state_table_copy(&contents->states, &copy->states);
}

// Unlike an exported function, this can be inlined.
static size_t length_of(const cadre_draw_list *list) {
    return list->contents ? list->contents->items.count : 0;
}

static bool owns_contents(const cadre_draw_list *list) {
    return list->contents && list->contents->owners == 1;
}

// Gives the list contents that no clone shares, with the same state ids.
static cadre_status own_contents(cadre_draw_list *list) {
    if (owns_contents(list)) return CADRE_OK;
    cadre_draw_contents *own = cadre_alloc(1, sizeof *own);
    if (!own) return CADRE_ERROR_OUT_OF_MEMORY;
    atomic_init(&own->owners, 1);
    if (list->contents && copy_contents(list->contents, own) != CADRE_OK) {
        release_contents(own);
        return CADRE_ERROR_OUT_OF_MEMORY;
    }
    release_contents(list->contents);
    list->contents = own;
    return CADRE_OK;
}

cadre_draw_list *cadre_draw_list_create(const char *label) {
    if (!label) label = "unnamed";
    const size_t label_size = strlen(label) + 1;
    cadre_draw_list *list = cadre_alloc(1, sizeof *list + label_size);
    if (list) memcpy(list->label, label, label_size);
    return list;
}

cadre_draw_list *cadre_draw_list_clone(const cadre_draw_list *list) {
    CADRE_REQUIRE_OR_NULL(list);
    cadre_draw_list *clone = cadre_draw_list_create(list->label);
    if (!clone) return nullptr;
    clone->contents = list->contents;
    clone->viewport = list->viewport;
    clone->has_viewport = list->has_viewport;
    if (clone->contents) clone->contents->owners++;
    return clone;
}

void cadre_draw_list_release(cadre_draw_list *list) {
    if (!list) return;
    release_contents(list->contents);
    free(list);
}

static inline void hold_item(cadre_draw_contents *contents, const cadre_draw_item *item) {
    contents->order_counts[item->order]++;
    cadre_state_row_of(&contents->states, item->state)->users++;
}

// Checks `draw` and makes it an item that the list must then take, for which there is room if it
// is to be an `extra` one.
static cadre_status make_item(cadre_draw_list *list, const cadre_draw *draw, bool extra,
                              cadre_draw_item *item) {
    if ((unsigned)draw->order >= CADRE_DRAW_ORDERS) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "order %d is none of CADRE_DRAW_BEFORE, _SORTED and _AFTER", draw->order);
    }
    cadre_draw_draft draft;
    CADRE_TRY(cadre_draw_state_pack(draw, &draft));
    CADRE_TRY(own_contents(list));
    cadre_draw_contents *contents = list->contents;
    cadre_state_table *states = &contents->states;

    cadre_state_id id = cadre_state_table_find(states, &draft.state);
    uint64_t limit = id ? cadre_state_row_of(states, id)->range_limit : 0;
    if (!id) CADRE_TRY(cadre_draw_state_check(&draft.state, &limit));
    *item = (cadre_draw_item){.depth = draw->depth, .order = draw->order};
    CADRE_TRY(cadre_draw_range_pack(&draw->range, limit, item));

    CADRE_TRY(CADRE_ARRAY_RESERVE(&contents->items, contents->items.count + extra));
    if (!id) CADRE_TRY(cadre_state_table_add(states, &draft.state, limit, &id));
    item->state = id;
    hold_item(contents, item);
    return CADRE_OK;
}

static void drop_item(cadre_draw_contents *contents, const cadre_draw_item *item) {
    contents->order_counts[item->order]--;
    cadre_state_table_drop(&contents->states, item->state);
}

static cadre_status blame_entry(const cadre_draw_list *list, size_t index) {
    cadre_error_prefix("draw list \"%s\", entry %zu", list->label, index);
    return cadre_failure();
}

// Checks that there are `count` entries from `first` on.
static cadre_status check_span(const cadre_draw_list *list, size_t first, size_t count) {
    const size_t length = length_of(list);
    if (first <= length && count <= length - first) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "draw list \"%s\" has %zu entries, so no entry %zu",
                      list->label, length, CADRE_MAX(first, length));
}

cadre_status cadre_draw_list_insert(cadre_draw_list *list, size_t index, const cadre_draw *draw) {
    CADRE_REQUIRE(list);
    CADRE_REQUIRE(draw);
    CADRE_TRY(check_span(list, index, 0));
    cadre_draw_item item;
    if (make_item(list, draw, true, &item) != CADRE_OK) return blame_entry(list, index);
    cadre_draw_item *place = &list->contents->items.items[index];
    const size_t following = list->contents->items.count++ - index;
    if (following) memmove(place + 1, place, following * sizeof item);
    *place = item;
    return CADRE_OK;
}

// These two are for a list that is not empty.
static inline const cadre_draw_item *last_item(const cadre_draw_list *list) {
    return &list->contents->items.items[list->contents->items.count - 1];
}

static inline const cadre_state_row *last_row(const cadre_draw_list *list) {
    return cadre_state_row_of(&list->contents->states, last_item(list)->state);
}

static inline cadre_status append_like_last(cadre_draw_list *list, const cadre_draw_range *range,
                                            float depth) {
    if (!owns_contents(list)) CADRE_TRY(own_contents(list));
    cadre_draw_contents *contents = list->contents;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&contents->items, contents->items.count + 1));
    cadre_draw_item *item = &contents->items.items[contents->items.count];
    CADRE_TRY(cadre_draw_range_pack(range, last_row(list)->range_limit, item));
    item->state = item[-1].state;
    item->order = item[-1].order;
    item->depth = depth;
    hold_item(contents, item);
    contents->items.count++;
    return CADRE_OK;
}

cadre_status cadre_draw_list_add(cadre_draw_list *list, const cadre_draw *draw) {
    CADRE_REQUIRE(list);
    CADRE_REQUIRE(draw);
    const size_t count = length_of(list);
    if (count == 0 || last_item(list)->order != draw->order ||
        !cadre_draw_state_matches(&last_row(list)->state, draw)) {
        return cadre_draw_list_insert(list, count, draw);
    }
    if (append_like_last(list, &draw->range, draw->depth) == CADRE_OK) return CADRE_OK;
    return blame_entry(list, count);
}

static inline cadre_status check_repeat(const cadre_draw_list *list,
                                        const cadre_draw_range *range) {
    if (length_of(list) == 0) {
        return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "there is no entry before it to repeat");
    }
    const cadre_draw_state *state = &last_row(list)->state;
    if (range->indexed == state->indexed && range->indirect == state->indirect) return CADRE_OK;
    return CADRE_FAIL(
        CADRE_ERROR_INVALID_ARGUMENT,
        "its range's `indexed` or `indirect` is not that of the entry that it repeats");
}

cadre_status cadre_draw_list_repeat(cadre_draw_list *list, const cadre_draw_range *range,
                                    float depth) {
    CADRE_REQUIRE(list);
    CADRE_REQUIRE(range);
    if (check_repeat(list, range) == CADRE_OK && append_like_last(list, range, depth) == CADRE_OK) {
        return CADRE_OK;
    }
    return blame_entry(list, length_of(list));
}

cadre_status cadre_draw_list_set(cadre_draw_list *list, size_t index, const cadre_draw *draw) {
    CADRE_REQUIRE(list);
    CADRE_REQUIRE(draw);
    CADRE_TRY(check_span(list, index, 1));
    // The new item first: the old one may hold the only references to the handles of both.
    cadre_draw_item item;
    if (make_item(list, draw, false, &item) != CADRE_OK) return blame_entry(list, index);
    cadre_draw_item *place = &list->contents->items.items[index];
    drop_item(list->contents, place);
    *place = item;
    return CADRE_OK;
}

cadre_status cadre_draw_list_get(const cadre_draw_list *list, size_t index,
                                 cadre_draw_entry *entry) {
    CADRE_REQUIRE(list);
    CADRE_REQUIRE(entry);
    CADRE_TRY(check_span(list, index, 1));
    const cadre_draw_item *item = &list->contents->items.items[index];
    cadre_draw_state_unpack(&cadre_state_row_of(&list->contents->states, item->state)->state,
                            entry);
    entry->draw.order = item->order;
    entry->draw.depth = item->depth;
    cadre_draw_range *range = &entry->draw.range;
    if (range->indirect) {
        range->indirect_offset = cadre_indirect_offset(&item->indirect);
        range->indirect_count = item->indirect.count;
    } else {
        range->first = item->direct.first;
        range->count = item->direct.count;
        range->base_vertex = item->direct.base_vertex;
        range->first_instance = item->direct.first_instance;
        range->instance_count = item->direct.instance_count;
    }
    return CADRE_OK;
}

cadre_status cadre_draw_list_remove(cadre_draw_list *list, size_t first, size_t count) {
    CADRE_REQUIRE(list);
    CADRE_TRY(check_span(list, first, count));
    if (count == 0) return CADRE_OK;
    CADRE_TRY(own_contents(list));
    cadre_draw_contents *contents = list->contents;
    cadre_draw_item *gap = &contents->items.items[first];
    for (size_t i = 0; i < count; i++) drop_item(contents, &gap[i]);
    contents->items.count -= count;
    memmove(gap, gap + count, (contents->items.count - first) * sizeof *gap);
    return CADRE_OK;
}

void cadre_draw_list_clear(cadre_draw_list *list) {
    if (!list) return;
    if (owns_contents(list)) {
        list->contents->items.count = 0;
        memset(list->contents->order_counts, 0, sizeof list->contents->order_counts);
        cadre_state_table_clear(&list->contents->states);
    } else {
        release_contents(list->contents);
        list->contents = nullptr;
    }
}

size_t cadre_draw_list_count(const cadre_draw_list *list) { return list ? length_of(list) : 0; }

const char *cadre_draw_list_label(const cadre_draw_list *list) { return list ? list->label : ""; }

cadre_status cadre_draw_list_set_viewport(cadre_draw_list *list, const cadre_rect *viewport) {
    CADRE_REQUIRE(list);
    list->has_viewport = viewport != nullptr;
    if (viewport) list->viewport = *viewport;
    return CADRE_OK;
}

const cadre_rect *cadre_draw_list_viewport(const cadre_draw_list *list) {
    return list && list->has_viewport ? &list->viewport : nullptr;
}
