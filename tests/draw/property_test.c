// Random lists, randomly edited, go through the recorder and through a naive one that keeps plain
// copies of the entries, sets everything for each and merges nothing. Instance by instance, both
// must draw the same under the same state.
#include "draw/mock_fixture.h"

enum { LISTS = 3, MOST_ENTRIES = 120, ROUNDS = 300 };

typedef struct model_list {
    cadre_draw_list *list;
    cadre_draw draws[MOST_ENTRIES];
    size_t count;
    const cadre_rect *viewport;
} model_list;

typedef struct world {
    mock_fixture *f;
    uint64_t seed;
    cadre_draw_group groups[3][2];
    cadre_draw_vertices vertices[3][2];
    cadre_draw last;
    model_list lists[LISTS];
} world;

static const uint32_t offsets[] = {0, 256};
static const cadre_rect rects[] = {
    {10, 10, 50, 50}, {-20, -20, 50, 50}, {150, 80, 100, 100}, {0, 0, 200, 100}, {300, 0, 5, 5}};

static uint32_t pick(world *w, uint32_t limit) { return random_below(&w->seed, limit); }

static const cadre_rect *pick_rect(world *w) { return pick(w, 2) ? &rects[pick(w, 5)] : nullptr; }

// Mostly the draw before with its next instances or records, so that there is much to merge.
static cadre_draw next_draw(world *w) {
    const float depths[] = {NAN, INFINITY, -INFINITY, 0, -0.0f, 1, 2, -3};
    cadre_draw *d = &w->last;
    cadre_draw_range *r = &d->range;
    r->first_instance += r->instance_count;
    r->indirect_offset =
        (r->indirect_offset + r->indirect_count * (r->indexed ? 20ul : 16ul)) % 1000;
    r->instance_count = 1 + pick(w, 3);
    r->indirect_count = 1 + pick(w, 3);
    switch (pick(w, 32)) {
    case 0: d->pipeline = pick(w, 2) ? w->f->solid : w->f->glass; break;
    case 1: d->groups = w->groups[pick(w, 3)]; break;
    case 2: d->vertex_buffers = w->vertices[pick(w, 3)]; break;
    case 3: d->indices.format = WGPUIndexFormat_Uint16 + pick(w, 2); break;
    case 4: d->indices.offset = 4ul * pick(w, 2); break;
    case 5: d->stencil_reference = pick(w, 3); break;
    case 6: d->scissor = pick_rect(w); break;
    case 7: r->indexed = pick(w, 2); break;
    case 8: r->indirect = pick(w, 3) ? nullptr : w->f->arguments; break;
    case 9: r->first = pick(w, 2); break;
    case 10: r->count = 3 * pick(w, 5); break;
    case 11: r->base_vertex = (int32_t)pick(w, 3) - 1; break;
    case 12: r->first_instance = pick(w, 9); break;
    case 13: r->indirect_offset = 4ul * pick(w, 9); break;
    case 14: d->order = pick(w, 3); break;
    case 15:
    case 16: d->depth = depths[pick(w, 8)]; break;
    default: break;
    }
    return *d;
}

static void edit(world *w, model_list *m) {
    const uint32_t kind = pick(w, 800);
    const size_t at = kind >= 80 && pick(w, 16) ? m->count : pick(w, (uint32_t)m->count + 1);
    const cadre_draw draw = next_draw(w);
    if (kind == 0) {
        cadre_draw_list_clear(m->list);
        m->count = 0;
    } else if (kind < 4) {
        const model_list *source = &w->lists[pick(w, LISTS)];
        cadre_draw_list *clone = cadre_draw_list_clone(source->list);
        cadre_draw_list_release(m->list);
        memmove(m, source, sizeof *m);
        m->list = clone;
    } else if (kind < 20) {
        m->viewport = pick_rect(w);
        assert_ok(cadre_draw_list_set_viewport(m->list, m->viewport));
    } else if (kind < 70 && at < m->count) {
        assert_ok(cadre_draw_list_set(m->list, at, &draw));
        m->draws[at] = draw;
    } else if (kind < 80 || m->count >= MOST_ENTRIES) {
        const size_t count = pick(w, (uint32_t)(m->count - at) + 1);
        assert_ok(cadre_draw_list_remove(m->list, at, count));
        m->count -= count;
        memmove(&m->draws[at], &m->draws[at + count], (m->count - at) * sizeof draw);
    } else {
        assert_ok(at == m->count && kind % 4 ? cadre_draw_list_add(m->list, &draw)
                                             : cadre_draw_list_insert(m->list, at, &draw));
        for (size_t i = m->count++; i > at; i--) m->draws[i] = m->draws[i - 1];
        m->draws[at] = draw;
    }
}

// Walks through what the mock saw, one instance or indirect record at a time.
typedef struct cursor {
    const cadre_draw_mock *mock;
    size_t call;
    uint32_t part;
} cursor;

static uint32_t parts_of(const cadre_draw_range *r) {
    return r->indirect ? r->indirect_count : r->count ? r->instance_count : 0;
}

static void assert_same_part(const cadre_draw_range *a, uint32_t a_part, const cadre_draw_range *b,
                             uint32_t b_part) {
    assert_true(a->indexed == b->indexed && a->indirect == b->indirect);
    if (a->indirect) {
        const uint64_t size = a->indexed ? 20 : 16;
        assert_int_equal(a->indirect_offset + a_part * size, b->indirect_offset + b_part * size);
    } else {
        assert_true(a->first == b->first && a->count == b->count);
        assert_true(!a->indexed || a->base_vertex == b->base_vertex);
        assert_int_equal(a->first_instance + a_part, b->first_instance + b_part);
    }
}

static void assert_same_bindings(const cadre_draw *seen, const cadre_draw *wanted) {
    assert_true(seen->group_count == 2 && seen->vertex_buffer_count == 2);
    for (int i = 0; i < 2; i++) {
        const cadre_draw_group *group = &wanted->groups[i], *bound = &seen->groups[group->index];
        assert_true(bound->group == group->group && bound->offset_count == group->offset_count);
        assert_true(!group->offset_count || bound->offsets[0] == group->offsets[0]);
        const cadre_draw_vertices *a = &wanted->vertex_buffers[i];
        const cadre_draw_vertices *b = &seen->vertex_buffers[a->slot];
        assert_true(a->buffer == b->buffer && a->offset == b->offset && a->size == b->size);
    }
    assert_true(seen->indices.buffer == wanted->indices.buffer);
    assert_true(seen->indices.format == wanted->indices.format);
    assert_true(seen->indices.offset == wanted->indices.offset);
}

static void expect_draw(cursor *c, const model_list *m, const cadre_draw *draw) {
    const cadre_rect clipped[] = {rects[0], {0, 0, 30, 30}, {150, 80, 50, 20}, rects[3]};
    if (draw->scissor == &rects[4] || m->viewport == &rects[4]) return;
    for (uint32_t part = 0; part < parts_of(&draw->range); part++) {
        cadre_draw_entry seen;
        cadre_rect viewport;
        assert_ok(cadre_draw_mock_get_draw(c->mock, c->call, &seen, &viewport));
        assert_ptr_equal(seen.draw.pipeline, draw->pipeline);
        assert_int_equal(seen.draw.stencil_reference, draw->stencil_reference);
        assert_memory_equal(&viewport, m->viewport ? m->viewport : &rects[3], sizeof viewport);
        assert_memory_equal(&seen.scissor, &clipped[draw->scissor ? draw->scissor - rects : 3],
                            sizeof viewport);
        assert_same_bindings(&seen.draw, draw);
        assert_same_part(&seen.draw.range, c->part, &draw->range, part);
        if (++c->part == parts_of(&seen.draw.range)) *c = (cursor){c->mock, c->call + 1, 0};
    }
}

// Goes through all entries for those of one order, and for SORTED of one depth.
static void expect_group(cursor *c, const world *w, cadre_draw_order order, float depth) {
    for (const model_list *m = w->lists; m < w->lists + LISTS; m++) {
        for (const cadre_draw *d = m->draws; d < m->draws + m->count; d++) {
            const bool at_depth = (isnan(d->depth) ? INFINITY : d->depth) == depth;
            if (d->order == order && (order != CADRE_DRAW_SORTED || at_depth)) expect_draw(c, m, d);
        }
    }
}

static void check_record(world *w, const model_list *m) {
    const cadre_draw_pass pass = cadre_draw_mock_begin_pass(w->f->mock, MOCK_WIDTH, MOCK_HEIGHT);
    assert_ok(cadre_draw_record(w->f->recorder, &pass, m->list, nullptr));
    cursor c = {.mock = w->f->mock};
    for (size_t i = 0; i < m->count; i++) expect_draw(&c, m, &m->draws[i]);
    assert_int_equal(c.call, cadre_draw_mock_draw_count(c.mock));
}

static cadre_draw_stats check_composite(world *w) {
    const cadre_draw_pass pass = cadre_draw_mock_begin_pass(w->f->mock, MOCK_WIDTH, MOCK_HEIGHT);
    const cadre_draw_list *lists[] = {w->lists[0].list, w->f->list, w->lists[1].list,
                                      w->lists[2].list, w->f->other}; // Two are empty.
    cadre_draw_stats stats;
    assert_ok(cadre_draw_record_composited(w->f->recorder, &pass, lists, 5, &stats));
    const float far_to_near[] = {INFINITY, 2, 1, 0, -3, -INFINITY};
    cursor c = {.mock = w->f->mock};
    expect_group(&c, w, CADRE_DRAW_BEFORE, 0);
    for (int i = 0; i < 6; i++) expect_group(&c, w, CADRE_DRAW_SORTED, far_to_near[i]);
    expect_group(&c, w, CADRE_DRAW_AFTER, 0);
    assert_int_equal(c.call, cadre_draw_mock_draw_count(c.mock));
    assert_int_equal(c.call, stats.draw_calls);
    return stats;
}

static void recorder_agrees_with_a_naive_one(void **state) {
    mock_fixture *f = *state;
    world w = {
        .f = f,
        .seed = 1,
        .groups = {{{0, f->camera, nullptr, 0}, {1, f->paint, &offsets[0], 1}},
                   {{1, f->paint, &offsets[0], 1}, {0, f->camera, nullptr, 0}},
                   {{0, f->paint, &offsets[0], 1}, {1, f->paint, &offsets[1], 1}}},
        .vertices = {{{0, f->cube, 0, 0}, {1, f->ball, 0, 0}},
                     {{0, f->cube, 0, 96}, {1, f->ball, 48, 0}},
                     {{1, f->cube, 0, 0}, {0, f->ball, 0, 0}}},
        .last = {f->solid,
                 w.groups[0],
                 2,
                 w.vertices[0],
                 2,
                 {f->indices, WGPUIndexFormat_Uint32, 0, 0},
                 .range.count = 3},
    };
    for (int i = 0; i < LISTS; i++) w.lists[i].list = cadre_draw_list_create(nullptr);
    uint32_t entries = 0, draw_calls = 0;
    for (int round = 0; round < ROUNDS; round++) {
        model_list *m = &w.lists[pick(&w, LISTS)];
        for (int i = 0; i < 60; i++) edit(&w, m);
        check_record(&w, m);
        const cadre_draw_stats stats = check_composite(&w);
        entries += stats.entries;
        draw_calls += stats.draw_calls;
    }
    // Otherwise the lists were too short or too tame to show much.
    assert_that(entries > 100 * ROUNDS && draw_calls < entries * 3 / 4, "%u entries took %u calls",
                entries, draw_calls);
    for (int i = 0; i < LISTS; i++) cadre_draw_list_release(w.lists[i].list);
    assert_false(cadre_draw_mock_is_held(f->mock, f->paint));
}

int main(void) {
    const struct CMUnitTest tests[] = {mock_test(recorder_agrees_with_a_naive_one)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
