// Building, inspecting, editing and cloning lists.
#include "draw/mock_fixture.h"
#include "support/allocations.h"

#include <pthread.h>

static void add_triangles(cadre_draw_list *list, WGPURenderPipeline pipeline, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const cadre_draw draw = mock_triangle(pipeline, i);
        assert_ok(cadre_draw_list_add(list, &draw));
    }
}

// `expected` has each entry's first vertex as a digit.
static void assert_firsts(const cadre_draw_list *list, const char *expected) {
    assert_int_equal(cadre_draw_list_count(list), strlen(expected));
    for (size_t i = 0; expected[i]; i++) {
        cadre_draw_entry entry;
        assert_ok(cadre_draw_list_get(list, i, &entry));
        assert_int_equal(entry.draw.range.first, expected[i] - '0');
    }
}

static void assert_dump(const cadre_draw_list *list, const char *expected) {
    char *dump = cadre_draw_list_dump(list);
    assert_made(dump);
    assert_string_equal(dump, expected);
    free(dump);
}

static void entry_comes_back_as_given_after_its_arrays_change(void **state) {
    mock_fixture *f = *state;
    uint32_t offsets[] = {256, 512};
    cadre_draw_group groups[] = {{3, f->paint, offsets, 2}, {0, f->camera, nullptr, 0}};
    cadre_draw_vertices vertices = {7, f->cube, 12, 24};
    cadre_rect scissor = {-1, 2, 3, 4};
    add_entry(f->list, f->glass, groups, 2, &vertices, 1,
              {f->indices, WGPUIndexFormat_Uint16, 6, 0}, {true, 1, 6, -2, 5, 9, nullptr, 0, 0}, 42,
              &scissor, CADRE_DRAW_SORTED, 2.5f);
    memset(offsets, 0, sizeof offsets);
    memset(groups, 0, sizeof groups);
    memset(&vertices, 0, sizeof vertices);
    memset(&scissor, 0, sizeof scissor);

    cadre_draw_entry entry;
    assert_ok(cadre_draw_list_get(f->list, 0, &entry));
    const cadre_draw *d = &entry.draw;
    assert_true(d->pipeline == f->glass && d->group_count == 2 && d->vertex_buffer_count == 1);
    assert_true(d->groups[0].index == 3 && d->groups[0].group == f->paint);
    assert_int_equal(d->groups[0].offset_count, 2);
    assert_true(d->groups[0].offsets[0] == 256 && d->groups[0].offsets[1] == 512);
    assert_true(d->groups[1].index == 0 && d->groups[1].group == f->camera);
    assert_true(d->vertex_buffers[0].slot == 7 && d->vertex_buffers[0].buffer == f->cube);
    assert_true(d->vertex_buffers[0].offset == 12 && d->vertex_buffers[0].size == 24);
    assert_true(d->indices.buffer == f->indices && d->indices.format == WGPUIndexFormat_Uint16);
    assert_true(d->indices.offset == 6 && d->indices.size == 0);
    assert_true(d->range.indexed && d->range.first == 1 && d->range.count == 6);
    assert_true(d->range.base_vertex == -2 && d->range.first_instance == 5);
    assert_true(d->range.instance_count == 9 && !d->range.indirect);
    assert_memory_equal(d->scissor, (&(cadre_rect){-1, 2, 3, 4}), sizeof scissor);
    assert_true(d->stencil_reference == 42 && d->order == CADRE_DRAW_SORTED && d->depth == 2.5f);
}

static void zeroed_fields_take_their_defaults(void **state) {
    mock_fixture *f = *state;
    add_entry(f->list, .pipeline = f->solid, .indices.buffer = f->indices, .range.count = 3);
    add_entry(f->list, .pipeline = f->solid, .range.indirect = f->arguments);
    cadre_draw_entry entry;
    assert_ok(cadre_draw_list_get(f->list, 0, &entry));
    assert_int_equal(entry.draw.range.instance_count, 1);
    assert_int_equal(entry.draw.indices.format, WGPUIndexFormat_Uint32);
    assert_int_equal(entry.draw.order, CADRE_DRAW_BEFORE);
    assert_null(entry.draw.scissor);
    assert_ok(cadre_draw_list_get(f->list, 1, &entry));
    assert_int_equal(entry.draw.range.indirect_count, 1);
    assert_null(cadre_draw_list_viewport(f->list));
}

static void indirect_offsets_keep_all_64_bits(void **state) {
    mock_fixture *f = *state;
    const uint64_t offset = (UINT64_C(5) << 32) + 16;
    WGPUBuffer vast = cadre_draw_mock_buffer(f->mock, "vast", offset * 2, WGPUBufferUsage_Indirect);
    add_entry(f->list, .pipeline = f->solid,
              .range = {.indirect = vast, .indirect_offset = offset});
    assert_non_null(strstr(mock_record(f), "draw_indirect vast 21474836496 1\n"));
}

static void insert_set_and_remove_keep_the_order_of_the_rest(void **state) {
    mock_fixture *f = *state;
    add_triangles(f->list, f->solid, 4);
    const cadre_draw nine = mock_triangle(f->glass, 9), eight = mock_triangle(f->solid, 8);
    assert_ok(cadre_draw_list_insert(f->list, 0, &nine));
    assert_ok(cadre_draw_list_insert(f->list, 3, &eight));
    assert_ok(cadre_draw_list_insert(f->list, 6, &nine));
    assert_firsts(f->list, "9018239");
    assert_ok(cadre_draw_list_set(f->list, 1, &eight));
    assert_ok(cadre_draw_list_remove(f->list, 2, 3));
    assert_ok(cadre_draw_list_remove(f->list, 4, 0));
    assert_firsts(f->list, "9839");
    cadre_draw_list_clear(f->list);
    assert_firsts(f->list, "");
}

static void editing_one_entry_leaves_others_of_the_same_state_alone(void **state) {
    mock_fixture *f = *state;
    const cadre_draw_group group = {0, f->camera, (uint32_t[]){0}, 1};
    for (int i = 0; i < 2; i++) add_entry(f->list, f->solid, &group, 1, .range.count = 3);
    cadre_draw_entry entry;
    assert_ok(cadre_draw_list_get(f->list, 0, &entry));
    entry.offsets[0][0] = 256;
    assert_ok(cadre_draw_list_set(f->list, 0, &entry.draw));
    assert_dump(f->list, "draw list \"main\", 2 entries\n"
                         "  0: vertices [0, 3) with solid, group 0: camera +256\n"
                         "  1: vertices [0, 3) with solid, group 0: camera +0\n");
}

// Inserting an entry into an empty list compares it with nothing, so that is the yardstick.
static void assert_kept_apart(mock_fixture *f, const cadre_draw *first, const cadre_draw *second) {
    cadre_draw_list *alone = cadre_draw_list_create("main");
    assert_ok(cadre_draw_list_insert(alone, 0, second));
    char *expected = cadre_draw_list_dump(alone);
    cadre_draw_list_clear(f->list);
    assert_ok(cadre_draw_list_add(f->list, first));
    assert_ok(cadre_draw_list_add(f->list, second));
    assert_ok(cadre_draw_list_remove(f->list, 0, 1));
    assert_dump(f->list, expected);
    free(expected);
    cadre_draw_list_release(alone);
}

static void any_one_difference_from_the_entry_before_is_kept(void **state) {
    mock_fixture *f = *state;
    WGPUBuffer more_indices = cadre_draw_mock_buffer(f->mock, "more", 64, WGPUBufferUsage_Index);
    const uint32_t offsets[] = {0, 256, 512};
    const cadre_draw_group groups[] = {{0, f->paint, offsets, 2},
                                       {1, f->paint, offsets, 2},
                                       {0, f->camera, offsets, 2},
                                       {0, f->paint, offsets, 1},
                                       {0, f->paint, (uint32_t[]){0, 512}, 2}};
    const cadre_draw_vertices vertices[] = {{0, f->cube, 0, 0},
                                            {1, f->cube, 0, 0},
                                            {0, f->ball, 0, 0},
                                            {0, f->cube, 4, 0},
                                            {0, f->cube, 0, 4}};
    const cadre_draw_indices indices[] = {{},
                                          {.buffer = more_indices},
                                          {f->indices, WGPUIndexFormat_Uint16, 0, 0},
                                          {f->indices, 0, 4, 0},
                                          {f->indices, 0, 0, 12}};
    const cadre_rect scissors[] = {{}, {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
    const cadre_draw base = {
        f->solid,           groups, 1, vertices, 1, .indices.buffer = f->indices, .range.count = 3,
        .scissor = scissors};
    cadre_draw draws[30], *next = draws;
    for (size_t i = 0; i < sizeof draws / sizeof *draws; i++) draws[i] = base;
    for (int i = 0; i < 5; i++) {
        next++->groups = &groups[i];
        next++->vertex_buffers = &vertices[i];
        next++->indices = indices[i];
        next++->scissor = &scissors[i];
    }
    next++->pipeline = f->glass;
    next++->group_count = 0;
    next++->group_count = 2;
    next++->vertex_buffer_count = 0;
    next++->vertex_buffer_count = 2;
    next++->range.indexed = true;
    next++->range.indirect = f->arguments;
    next++->stencil_reference = 1;
    next++->scissor = nullptr;
    next++->order = CADRE_DRAW_AFTER;
    for (const cadre_draw *draw = draws; draw < next; draw++) {
        assert_kept_apart(f, &base, draw);
        assert_kept_apart(f, draw, &base);
    }
}

static void repeat_copies_the_entry_that_is_last_now(void **state) {
    mock_fixture *f = *state;
    add_entry(f->list, f->glass, .range.count = 3, .stencil_reference = 7,
              .order = CADRE_DRAW_SORTED);
    add_entry(f->list, f->solid, .range.count = 3);
    assert_ok(cadre_draw_list_remove(f->list, 1, 1));
    assert_ok(cadre_draw_list_repeat(f->list, &(cadre_draw_range){.first = 3, .count = 6}, 2));
    assert_ok(cadre_draw_list_remove(f->list, 0, 1));
    assert_true(cadre_draw_mock_is_held(f->mock, f->glass));
    add_entry(f->list, f->solid, .range.indirect = f->arguments);
    assert_ok(cadre_draw_list_repeat(
        f->list, &(cadre_draw_range){.indirect = f->arguments, .indirect_offset = 16}, 0));
    assert_dump(f->list, "draw list \"main\", 3 entries\n"
                         "  0: vertices [3, 9) with glass, stencil 7, sorted at 2\n"
                         "  1: 1 indirect from arguments with solid\n"
                         "  2: 1 indirect from arguments +16 with solid\n");
}

static void handles_are_held_for_just_as_long_as_an_entry_names_them(void **state) {
    mock_fixture *f = *state;
    const void *handles[] = {f->solid, f->camera, f->cube, f->indices, f->arguments};
    const cadre_draw full = {f->solid,
                             &(cadre_draw_group){.group = f->camera},
                             1,
                             &(cadre_draw_vertices){.buffer = f->cube},
                             1,
                             .indices.buffer = f->indices,
                             .range.indirect = f->arguments};
    const cadre_draw bare = mock_triangle(f->glass, 0);
    for (int way = 0; way < 4; way++) {
        cadre_draw_list *list = cadre_draw_list_create(nullptr);
        assert_ok(cadre_draw_list_add(list, &full));
        assert_ok(cadre_draw_list_add(list, &full));
        assert_ok(cadre_draw_list_remove(list, 0, 1));
        for (int i = 0; i < 5; i++) assert_true(cadre_draw_mock_is_held(f->mock, handles[i]));
        if (way == 0) assert_ok(cadre_draw_list_remove(list, 0, 1));
        if (way == 1) assert_ok(cadre_draw_list_set(list, 0, &bare));
        if (way == 2) cadre_draw_list_clear(list);
        if (way == 3) cadre_draw_list_release(list);
        for (int i = 0; i < 5; i++) assert_false(cadre_draw_mock_is_held(f->mock, handles[i]));
        if (way != 3) cadre_draw_list_release(list);
    }
}

static void clone_copies_no_entry_until_one_side_changes(void **state) {
    mock_fixture *f = *state;
    add_triangles(f->list, f->solid, 3);
    assert_ok(cadre_draw_list_set_viewport(f->list, &(cadre_rect){1, 2, 3, 4}));
    const uint64_t before = allocation_count();
    cadre_draw_list *clone = cadre_draw_list_clone(f->list);
    assert_int_equal(allocation_count() - before, 1);
    assert_string_equal(cadre_draw_list_label(clone), "main");
    assert_int_equal(cadre_draw_list_viewport(clone)->height, 4);
    assert_ok(cadre_draw_list_set_viewport(clone, nullptr));
    assert_non_null(cadre_draw_list_viewport(f->list));

    cadre_draw_list_clear(f->list);
    assert_firsts(clone, "012");
    assert_true(cadre_draw_mock_is_held(f->mock, f->solid));
    cadre_draw_list_release(clone);
    assert_false(cadre_draw_mock_is_held(f->mock, f->solid));
}

static cadre_status edit(cadre_draw_list *list, int way, const cadre_draw *draw) {
    switch (way) {
    case 0: return cadre_draw_list_add(list, draw);
    case 1: return cadre_draw_list_insert(list, 1, draw);
    case 2: return cadre_draw_list_set(list, 1, draw);
    case 3: return cadre_draw_list_repeat(list, &draw->range, 0);
    default: return cadre_draw_list_remove(list, 1, 1);
    }
}

static void edit_of_a_clone_touches_no_other_list_even_if_memory_runs_out(void **state) {
    mock_fixture *f = *state;
    const char *const edited[] = {"0129", "0912", "092", "0129", "02"};
    const cadre_draw nine = mock_triangle(f->glass, 9);
    add_triangles(f->list, f->solid, 3);
    for (int way = 0; way < 5; way++) {
        for (uint64_t nth = 1, failed = true; failed; nth++) {
            cadre_draw_list *clone = cadre_draw_list_clone(f->list);
            fail_allocation(nth);
            const cadre_status status = edit(clone, way, &nine);
            failed = stop_failing_allocations();
            assert_int_equal(status, failed ? CADRE_ERROR_OUT_OF_MEMORY : CADRE_OK);
            assert_firsts(clone, failed ? "012" : edited[way]);
            assert_firsts(f->list, "012");
            assert_int_equal(cadre_draw_mock_is_held(f->mock, f->glass), !failed && way < 3);
            cadre_draw_list_release(clone);
        }
    }
}

static void *edit_and_release(void *list) {
    for (int i = 0; i < 200; i++) {
        cadre_draw_list *clone = cadre_draw_list_clone(list);
        if (cadre_draw_list_remove(clone, 0, 1) != CADRE_OK) return list;
        cadre_draw_list_release(clone);
    }
    cadre_draw_list_release(list);
    return nullptr;
}

static void clones_can_go_to_other_threads(void **state) {
    mock_fixture *f = *state;
    add_triangles(f->list, f->solid, 3);
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        cadre_draw_list *clone = cadre_draw_list_clone(f->list);
        assert_int_equal(pthread_create(&threads[i], nullptr, edit_and_release, clone), 0);
    }
    cadre_draw_list_clear(f->list);
    for (int i = 0; i < 4; i++) {
        void *failed = nullptr;
        pthread_join(threads[i], &failed);
        assert_null(failed);
    }
    assert_false(cadre_draw_mock_is_held(f->mock, f->solid));
}

// Returns `list` if each recording of it drew its 100 entries.
static void *record_often(void *list) {
    cadre_draw_mock *mock = cadre_draw_mock_create();
    cadre_draw_recorder *recorder = cadre_draw_recorder_create(nullptr);
    bool right = true;
    for (int i = 0; i < 50; i++) {
        const cadre_draw_pass pass = cadre_draw_mock_begin_pass(mock, MOCK_WIDTH, MOCK_HEIGHT);
        right &= cadre_draw_record_composited(recorder, &pass, &(const cadre_draw_list *){list}, 1,
                                              nullptr) == CADRE_OK &&
                 cadre_draw_mock_draw_count(mock) == 100;
    }
    cadre_draw_recorder_release(recorder);
    cadre_draw_mock_release(mock);
    return right ? list : nullptr;
}

static void many_threads_can_record_one_list(void **state) {
    mock_fixture *f = *state;
    for (uint32_t i = 0; i < 100; i++) {
        add_entry(f->list, f->solid, .range = {.first = i, .count = 3}, .order = CADRE_DRAW_SORTED,
                  .depth = (float)i);
    }
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        assert_int_equal(pthread_create(&threads[i], nullptr, record_often, f->list), 0);
    }
    for (int i = 0; i < 4; i++) {
        void *recorded = nullptr;
        pthread_join(threads[i], &recorded);
        assert_ptr_equal(recorded, f->list);
    }
}

static void refilling_and_endless_editing_allocate_nothing_once_warm(void **state) {
    mock_fixture *f = *state;
    const cadre_draw_group groups[] = {{0, f->camera, nullptr, 0}, {1, f->paint, nullptr, 0}};
    uint64_t warm = 0;
    for (uint32_t round = 0, fresh = 0; round < 3; round++) {
        cadre_draw_list_clear(f->list);
        add_triangles(f->list, f->solid, 100);
        // Later rounds edit far more often, and never with a state that was seen before.
        for (uint32_t i = 0; i < (round ? 30000 : 600); i++) {
            const cadre_draw draw = {f->solid, groups, i / 100 % 3, .stencil_reference = ++fresh};
            assert_ok(cadre_draw_list_set(f->list, i % 100, &draw));
        }
        if (round == 0) warm = allocation_count();
    }
    assert_int_equal(allocation_count(), warm);
}

static void dump_shows_all_that_differs_from_the_defaults(void **state) {
    mock_fixture *f = *state;
    assert_ok(cadre_draw_list_set_viewport(f->list, &(cadre_rect){-5, 0, 64, 32}));
    add_entry(f->list, f->glass, &(cadre_draw_group){1, f->paint, (uint32_t[]){256, 512}, 2}, 1,
              (cadre_draw_vertices[]){{0, f->cube, 0, 0}, {2, f->ball, 12, 24}}, 2,
              {f->indices, WGPUIndexFormat_Uint16, 8, 0}, {true, 3, 6, -1, 4, 2, nullptr, 0, 0}, 7,
              &(cadre_rect){1, 2, 3, 4}, CADRE_DRAW_SORTED, 1.5f);
    add_entry(f->list, .pipeline = f->solid, .order = CADRE_DRAW_AFTER,
              .range = {.indirect = f->arguments, .indirect_offset = 16, .indirect_count = 2});
    assert_dump(f->list, "draw list \"main\", 2 entries, viewport -5 0 64 32\n"
                         "  0: indices [3, 9) base -1 instances [4, 6) with glass, "
                         "group 1: paint +256 +512, vertex 0: cube, vertex 2: ball [12, 36), "
                         "index uint16: indices +8, stencil 7, scissor 1 2 3 4, sorted at 1.5\n"
                         "  1: 2 indirect from arguments +16 with solid, after\n");
}

static void dump_is_whole_or_missing_and_keeps_a_label_on_its_line(void **state) {
    (void)state;
    cadre_draw_list *list = cadre_draw_list_create("a\nb\x1b[2J%s");
    for (uint64_t nth = 1, failed = true; failed; nth++) {
        fail_allocation(nth);
        char *dump = cadre_draw_list_dump(list);
        failed = stop_failing_allocations();
        assert_int_equal(dump == nullptr, failed);
        if (dump) assert_string_equal(dump, "draw list \"a?b?[2J%s\", 0 entries\n");
        free(dump);
    }
    cadre_draw_list_release(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        mock_test(entry_comes_back_as_given_after_its_arrays_change),
        mock_test(zeroed_fields_take_their_defaults),
        mock_test(indirect_offsets_keep_all_64_bits),
        mock_test(insert_set_and_remove_keep_the_order_of_the_rest),
        mock_test(editing_one_entry_leaves_others_of_the_same_state_alone),
        mock_test(any_one_difference_from_the_entry_before_is_kept),
        mock_test(repeat_copies_the_entry_that_is_last_now),
        mock_test(handles_are_held_for_just_as_long_as_an_entry_names_them),
        mock_test(clone_copies_no_entry_until_one_side_changes),
        mock_test(edit_of_a_clone_touches_no_other_list_even_if_memory_runs_out),
        mock_test(clones_can_go_to_other_threads),
        mock_test(many_threads_can_record_one_list),
        mock_test(refilling_and_endless_editing_allocate_nothing_once_warm),
        mock_test(dump_shows_all_that_differs_from_the_defaults),
        mock_test(dump_is_whole_or_missing_and_keeps_a_label_on_its_line),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
