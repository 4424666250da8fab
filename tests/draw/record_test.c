// The exact calls that the recorder makes.
#include "draw/mock_fixture.h"

#include <float.h>

// How a recording starts when its first entry has no rectangle or stencil reference.
#define OPENING "set_viewport 0 0 200 100\nset_scissor 0 0 200 100\nset_stencil_reference 0\n"
#define SOLID OPENING "set_pipeline solid\n"

static void add_ordered(mock_fixture *f, cadre_draw_list *list, uint32_t first,
                        cadre_draw_order order, float depth) {
    add_entry(list, f->solid, .range = {.first = first, .count = 3}, .order = order,
              .depth = depth);
}

// `expected` has each draw's first vertex as a digit.
static void assert_drawn(const mock_fixture *f, const char *expected) {
    char drawn[16] = "";
    assert_true(cadre_draw_mock_draw_count(f->mock) < sizeof drawn);
    for (size_t i = 0; i < cadre_draw_mock_draw_count(f->mock); i++) {
        cadre_draw_entry entry;
        assert_ok(cadre_draw_mock_get_draw(f->mock, i, &entry, nullptr));
        drawn[i] = (char)('0' + entry.draw.range.first);
    }
    assert_string_equal(drawn, expected);
}

static void every_recording_sets_all_state_and_then_only_what_changes(void **state) {
    mock_fixture *f = *state;
    cadre_draw_group groups[] = {{0, f->camera, nullptr, 0}, {2, f->paint, nullptr, 0}};
    cadre_draw_vertices vertices = {1, f->cube, 0, 0};
    cadre_draw draw = {f->solid,
                       groups,
                       2,
                       &vertices,
                       1,
                       .indices.buffer = f->indices,
                       .range = {.indexed = true, .count = 36}};
    assert_ok(cadre_draw_list_add(f->list, &draw));
    vertices.buffer = f->ball;
    assert_ok(cadre_draw_list_add(f->list, &draw));
    draw.pipeline = f->glass;
    assert_ok(cadre_draw_list_add(f->list, &draw));
#define CALLS                                                                                      \
    SOLID "set_bind_group 0 camera\nset_bind_group 2 paint\nset_vertex_buffer 1 cube 0 whole\n"    \
          "set_index_buffer indices uint32 0 whole\ndraw_indexed 36 1 0 0 0\n"                     \
          "set_vertex_buffer 1 ball 0 whole\ndraw_indexed 36 1 0 0 0\n"                            \
          "set_pipeline glass\ndraw_indexed 36 1 0 0 0\n"
    const cadre_draw_pass pass = cadre_draw_mock_begin_pass(f->mock, MOCK_WIDTH, MOCK_HEIGHT);
    assert_ok(cadre_draw_record(f->recorder, &pass, f->list, nullptr));
    assert_ok(cadre_draw_record(f->recorder, &pass, f->list, &f->stats));
    assert_string_equal(cadre_draw_mock_log(f->mock), CALLS CALLS);
    assert_true(f->stats.entries == 3 && f->stats.draw_calls == 3 && f->stats.set_calls == 10);
}

static void same_handle_with_another_range_format_or_offset_is_set_again(void **state) {
    mock_fixture *f = *state;
    uint32_t offsets[] = {0, 0};
    cadre_draw_group group = {0, f->paint, offsets, 2};
    cadre_draw_vertices vertices = {0, f->cube, 0, 48};
    cadre_draw draw = {f->solid, &group, 1, &vertices, 1, {f->indices, 0, 0, 0}, .range.count = 3};
    for (int step = 0; step < 8; step++) {
        if (step == 1) offsets[1] = 256;
        if (step == 2) vertices.offset = 48;
        if (step == 3) vertices.size = 96;
        if (step == 4) draw.indices.format = WGPUIndexFormat_Uint16;
        if (step == 5) draw.indices.offset = 2;
        if (step == 6) vertices.slot = 1;
        if (step == 7) group.index = 1;
        assert_ok(cadre_draw_list_add(f->list, &draw));
    }
    assert_string_equal(mock_record(f),
                        SOLID "set_bind_group 0 paint 0 0\nset_vertex_buffer 0 cube 0 48\n"
                              "set_index_buffer indices uint32 0 whole\ndraw 3 1 0 0\n"
                              "set_bind_group 0 paint 0 256\ndraw 3 1 0 0\n"
                              "set_vertex_buffer 0 cube 48 48\ndraw 3 1 0 0\n"
                              "set_vertex_buffer 0 cube 48 96\ndraw 3 1 0 0\n"
                              "set_index_buffer indices uint16 0 whole\ndraw 3 1 0 0\n"
                              "set_index_buffer indices uint16 2 whole\ndraw 3 1 0 0\n"
                              "set_vertex_buffer 1 cube 48 96\ndraw 3 1 0 0\n"
                              "set_bind_group 1 paint 0 256\ndraw 3 1 0 0\n");
}

static void scissor_stencil_and_viewport_stay_with_their_owners(void **state) {
    mock_fixture *f = *state;
    const cadre_draw masked = {f->solid, .range.count = 3, .stencil_reference = 5,
                               .scissor = &(cadre_rect){1, 2, 3, 4}};
    assert_ok(cadre_draw_list_set_viewport(f->list, &(cadre_rect){50, 0, 100, 100}));
    assert_ok(cadre_draw_list_add(f->list, &masked));
    add_entry(f->other, f->solid, .range.count = 6);
#define MASKED                                                                                     \
    "set_viewport 50 0 100 100\nset_scissor 1 2 3 4\nset_stencil_reference 5\n"                    \
    "set_pipeline solid\ndraw 3 1 0 0\n"
    assert_string_equal(mock_composite(f), MASKED OPENING "draw 6 1 0 0\n");
    // Nor do they reach what the caller draws afterwards.
    assert_string_equal(mock_record(f), MASKED OPENING);
}

static void scissors_are_clipped_to_the_target_and_viewports_left_whole(void **state) {
    mock_fixture *f = *state;
    assert_ok(cadre_draw_list_set_viewport(f->list, &(cadre_rect){-30, 50, 600, 600}));
    const cadre_rect scissors[] = {
        {190, 95, 50, 50}, {-20, -20, 50, 50}, {INT32_MIN, INT32_MIN, UINT32_MAX, UINT32_MAX}};
    for (int i = 0; i < 3; i++) {
        add_entry(f->list, f->solid, .range.count = 3, .scissor = &scissors[i]);
    }
    assert_string_equal(mock_record(f), "set_viewport -30 50 600 600\nset_scissor 190 95 10 5\n"
                                        "set_stencil_reference 0\nset_pipeline solid\n"
                                        "draw 3 1 0 0\nset_scissor 0 0 30 30\n"
                                        "draw 3 1 0 0\nset_scissor 0 0 200 100\n"
                                        "draw 3 1 0 0\nset_viewport 0 0 200 100\n");
}

static void what_cannot_show_costs_no_call(void **state) {
    mock_fixture *f = *state;
    const cadre_rect nowhere[] = {{10, 10, 0, 0},
                                  {10, 10, 5, 0},
                                  {200, 0, 9, 9},
                                  {0, -9, 9, 9},
                                  {INT32_MAX, 0, UINT32_MAX, 9}};
    assert_string_equal(mock_composite(f), "");
    add_entry(f->list, f->solid, .range.count = 0);
    add_entry(f->other, f->solid, .range.count = 3);
    for (int i = 0; i < 5; i++) {
        add_entry(f->list, f->solid, .range.count = 3, .scissor = &nowhere[i]);
        assert_ok(cadre_draw_list_set_viewport(f->other, &nowhere[i]));
        assert_string_equal(mock_composite(f), "");
        assert_int_equal(f->stats.entries, 0);
    }
}

static void record_keeps_the_order_given_and_composite_regroups_it(void **state) {
    mock_fixture *f = *state;
    add_ordered(f, f->list, 1, CADRE_DRAW_AFTER, 9);
    add_ordered(f, f->list, 2, CADRE_DRAW_SORTED, 1);
    add_ordered(f, f->list, 3, CADRE_DRAW_BEFORE, 0);
    add_ordered(f, f->list, 4, CADRE_DRAW_SORTED, 3);
    add_ordered(f, f->list, 5, CADRE_DRAW_BEFORE, 7);
    add_ordered(f, f->other, 6, CADRE_DRAW_SORTED, 2);
    add_ordered(f, f->other, 7, CADRE_DRAW_AFTER, 0);
    add_ordered(f, f->other, 8, CADRE_DRAW_BEFORE, 0);
    mock_record(f);
    assert_drawn(f, "12345");
    mock_composite(f);
    assert_drawn(f, "35846217");
}

static void equal_depths_keep_their_order_and_odd_depths_are_harmless(void **state) {
    mock_fixture *f = *state;
    const float depths[] = {-INFINITY, 1, -0.0f, NAN, 1, 0, INFINITY, -NAN, FLT_MAX, -1};
    for (uint32_t i = 0; i < 10; i++) {
        add_ordered(f, i < 4 ? f->list : f->other, i, CADRE_DRAW_SORTED, depths[i]);
    }
    mock_composite(f);
    assert_drawn(f, "3678142590");
}

static void lists_that_are_each_in_order_are_still_pooled(void **state) {
    mock_fixture *f = *state;
    add_ordered(f, f->list, 1, CADRE_DRAW_SORTED, 5);
    add_ordered(f, f->list, 9, CADRE_DRAW_AFTER, 99);
    add_ordered(f, f->list, 2, CADRE_DRAW_SORTED, 3);
    add_ordered(f, f->other, 0, CADRE_DRAW_BEFORE, -99);
    add_ordered(f, f->other, 3, CADRE_DRAW_SORTED, 3);
    mock_composite(f);
    assert_drawn(f, "01239");

    add_ordered(f, f->list, 4, CADRE_DRAW_SORTED, 2);
    mock_composite(f);
    assert_drawn(f, "012349");

    assert_ok(cadre_draw_list_remove(f->list, 3, 1));
    add_ordered(f, f->other, 5, CADRE_DRAW_SORTED, NAN);
    mock_composite(f);
    assert_drawn(f, "051239");
}

// Past the count at which the sort changes its method, with many ties.
static void thousands_of_sorted_entries_come_out_stably(void **state) {
    mock_fixture *f = *state;

    enum { COUNT = 3000 };

    float depths[COUNT];
    uint64_t seed = 1;
    for (uint32_t i = 0; i < COUNT; i++) {
        depths[i] = ((float)random_below(&seed, 500) - 100) / 7;
        add_ordered(f, i < COUNT / 3 ? f->list : f->other, i, CADRE_DRAW_SORTED, depths[i]);
    }
    mock_composite(f);

    assert_int_equal(cadre_draw_mock_draw_count(f->mock), COUNT);
    for (uint32_t i = 0, last = 0; i < COUNT; i++) {
        cadre_draw_entry entry;
        assert_ok(cadre_draw_mock_get_draw(f->mock, i, &entry, nullptr));
        const uint32_t next = entry.draw.range.first;
        assert_true(i == 0 || depths[last] > depths[next] ||
                    (depths[last] == depths[next] && last < next));
        last = next;
    }
}

static void sorted_entries_stay_under_their_own_viewports(void **state) {
    mock_fixture *f = *state;
    assert_ok(cadre_draw_list_set_viewport(f->other, &(cadre_rect){0, 0, 64, 64}));
    add_ordered(f, f->list, 1, CADRE_DRAW_SORTED, 1);
    add_ordered(f, f->list, 3, CADRE_DRAW_SORTED, 3);
    add_ordered(f, f->other, 2, CADRE_DRAW_SORTED, 2);
    assert_string_equal(mock_composite(f), SOLID "draw 3 1 3 0\nset_viewport 0 0 64 64\n"
                                                 "draw 3 1 2 0\nset_viewport 0 0 200 100\n"
                                                 "draw 3 1 1 0\n");
}

static void clones_that_share_their_entries_keep_their_own_viewports(void **state) {
    mock_fixture *f = *state;
    add_ordered(f, f->list, 1, CADRE_DRAW_SORTED, 1);
    add_ordered(f, f->list, 2, CADRE_DRAW_SORTED, 2);
    cadre_draw_list_release(f->other);
    f->other = cadre_draw_list_clone(f->list);
    assert_ok(cadre_draw_list_set_viewport(f->other, &(cadre_rect){MOCK_WIDTH, 0, 64, 64}));
    assert_string_equal(mock_composite(f), SOLID "draw 3 1 2 0\ndraw 3 1 1 0\n");
}

static void add_instances(mock_fixture *f, cadre_draw_list *list, uint32_t first, uint32_t count) {
    add_entry(list, f->solid,
              .range = {.count = 3, .first_instance = first, .instance_count = count});
}

static void adjacent_instances_merge_even_across_lists(void **state) {
    mock_fixture *f = *state;
    add_instances(f, f->list, 4, 1);
    add_instances(f, f->list, 5, 3);
    add_instances(f, f->other, 8, 2);
    add_instances(f, f->other, 11, 1); // A gap.
    add_instances(f, f->other, 10, 1); // Adjacent, but the wrong way round.
    add_entry(f->other, f->solid, .range = {.count = 6, .first_instance = 11});
    assert_string_equal(mock_composite(f),
                        SOLID "draw 3 6 0 4\ndraw 3 1 0 11\ndraw 3 1 0 10\ndraw 6 1 0 11\n");
    assert_true(f->stats.entries == 6 && f->stats.draw_calls == 4);
}

static void adjacent_indirect_records_merge(void **state) {
    mock_fixture *f = *state;
    const uint32_t records[][3] = {{0, 0, 2}, {0, 32, 1}, {0, 64, 1}, {1, 80, 1}, {1, 100, 3}};
    for (int i = 0; i < 5; i++) {
        add_entry(f->list, f->solid, .indices.buffer = f->indices,
                  .range = {.indexed = records[i][0],
                            .indirect = f->arguments,
                            .indirect_offset = records[i][1],
                            .indirect_count = records[i][2]});
    }
    assert_string_equal(mock_record(f), SOLID "set_index_buffer indices uint32 0 whole\n"
                                              "draw_indirect arguments 0 3\n"
                                              "draw_indirect arguments 64 1\n"
                                              "draw_indexed_indirect arguments 80 4\n");
}

static void merging_can_be_turned_off(void **state) {
    mock_fixture *f = *state;
    cadre_draw_recorder_release(f->recorder);
    f->recorder = cadre_draw_recorder_create(&(cadre_draw_recorder_desc){.no_merging = true});
    add_instances(f, f->list, 0, 1);
    add_instances(f, f->list, 1, 1);
    assert_string_equal(mock_record(f), SOLID "draw 3 1 0 0\ndraw 3 1 0 1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        mock_test(every_recording_sets_all_state_and_then_only_what_changes),
        mock_test(same_handle_with_another_range_format_or_offset_is_set_again),
        mock_test(scissor_stencil_and_viewport_stay_with_their_owners),
        mock_test(scissors_are_clipped_to_the_target_and_viewports_left_whole),
        mock_test(what_cannot_show_costs_no_call),
        mock_test(record_keeps_the_order_given_and_composite_regroups_it),
        mock_test(equal_depths_keep_their_order_and_odd_depths_are_harmless),
        mock_test(lists_that_are_each_in_order_are_still_pooled),
        mock_test(thousands_of_sorted_entries_come_out_stably),
        mock_test(sorted_entries_stay_under_their_own_viewports),
        mock_test(clones_that_share_their_entries_keep_their_own_viewports),
        mock_test(adjacent_instances_merge_even_across_lists),
        mock_test(adjacent_indirect_records_merge),
        mock_test(merging_can_be_turned_off),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
