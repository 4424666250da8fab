// What lists and the recorder refuse, and that a refusal changes nothing.
#include "draw/mock_fixture.h"
#include "support/allocations.h"

// Tries `draw` as entry 1 of 2 in every way that an entry can get there.
static void assert_refused(mock_fixture *f, const cadre_draw *draw, cadre_status status,
                           const char *cause) {
    cadre_draw_list_clear(f->list);
    add_entry(f->list, .pipeline = f->glass, .range.count = 3);
    assert_fails(cadre_draw_list_add(f->list, draw), status, cause);
    assert_error_mentions("draw list \"main\", entry 1: ");
    add_entry(f->list, .pipeline = f->glass, .range.count = 3);
    assert_fails(cadre_draw_list_insert(f->list, 1, draw), status, "\"main\", entry 1: ");
    assert_fails(cadre_draw_list_set(f->list, 1, draw), status, "\"main\", entry 1: ");
    assert_false(cadre_draw_mock_is_held(f->mock, f->solid));
    assert_non_null(strstr(mock_record(f), "set_pipeline glass\ndraw 3 1 0 0\ndraw 3 1 0 0\n"));
    assert_int_equal(f->stats.entries, 2);
}

#define assert_invalid(cause, ...)                                                                 \
    assert_refused(f, &(cadre_draw){f->solid, __VA_ARGS__}, CADRE_ERROR_INVALID_ARGUMENT, cause)
#define assert_past_limit(cause, ...)                                                              \
    assert_refused(f, &(cadre_draw){f->solid, __VA_ARGS__}, CADRE_ERROR_LIMIT, cause)
#define GROUP(...) .groups = &(cadre_draw_group){__VA_ARGS__}, .group_count = 1
#define VERTICES(...)                                                                              \
    .vertex_buffers = &(cadre_draw_vertices){__VA_ARGS__}, .vertex_buffer_count = 1

static void slots_past_the_limits_are_refused(void **state) {
    mock_fixture *f = *state;
    const uint32_t offsets[CADRE_MAX_DYNAMIC_OFFSETS + 1] = {};
    assert_past_limit("bind group 4 is past the last one, 3", GROUP(4, f->camera, nullptr, 0));
    assert_past_limit("vertex buffer 8 is past the last one, 7", VERTICES(8, f->cube, 0, 0));
    assert_past_limit("vertex buffer 4294967295", VERTICES(UINT32_MAX, f->cube, 0, 0));
    assert_past_limit("9 dynamic offsets are more than the limit of 8",
                      GROUP(0, f->camera, offsets, 9));
    assert_past_limit("5 bind groups", .group_count = 5);
    assert_past_limit("4294967295 vertex buffers", .vertex_buffer_count = UINT32_MAX);
}

static void every_slot_can_be_used_at_once(void **state) {
    mock_fixture *f = *state;
    const uint32_t offsets[CADRE_MAX_DYNAMIC_OFFSETS] = {1, 2, 3, 4, 5, 6, 7, 8};
    cadre_draw_group groups[4];
    cadre_draw_vertices vertices[8];
    for (uint32_t i = 0; i < 4; i++) groups[i] = (cadre_draw_group){i, f->paint, offsets, 8};
    for (uint32_t i = 0; i < 8; i++) vertices[i] = (cadre_draw_vertices){i, f->cube, 0, 0};
    add_entry(f->list, f->solid, groups, 4, vertices, 8, .indices.buffer = f->indices,
              .range.count = 3);
    assert_non_null(strstr(mock_record(f), "set_bind_group 3 paint 1 2 3 4 5 6 7 8\n"));
    assert_int_equal(f->stats.set_calls, 4 + 4 + 8 + 1);
}

static void missing_and_repeated_parts_are_refused(void **state) {
    mock_fixture *f = *state;
    assert_refused(f, &(cadre_draw){}, CADRE_ERROR_INVALID_ARGUMENT, "no pipeline");
    assert_invalid("no index buffer", .range = {.indexed = true, .count = 3});
    assert_invalid("no index buffer", .range = {.indexed = true, .indirect = f->arguments});
    assert_invalid("bind group 2 is NULL", GROUP(.index = 2));
    assert_invalid("vertex buffer 1 is NULL", VERTICES(.slot = 1));
    assert_invalid("1 bind groups are counted, but their array is NULL", .group_count = 1);
    assert_invalid("2 dynamic offsets are counted", GROUP(0, f->camera, nullptr, 2));
    assert_invalid("bind group 1 is named twice", .group_count = 2,
                   .groups =
                       (cadre_draw_group[]){{1, f->camera, nullptr, 0}, {1, f->paint, nullptr, 0}});
    assert_invalid("vertex buffer 3 is named twice", .vertex_buffer_count = 2,
                   .vertex_buffers =
                       (cadre_draw_vertices[]){{3, f->cube, 0, 0}, {3, f->ball, 0, 0}});
    // NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): these are the faults under test.
    assert_invalid("order 3", .order = (cadre_draw_order)3);
    assert_invalid("format 9", .indices = {.buffer = f->indices, .format = (WGPUIndexFormat)9});
    // NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)
}

static void buffers_need_their_usage_and_alignment(void **state) {
    mock_fixture *f = *state;
    assert_invalid("WGPUBufferUsage_Vertex", VERTICES(0, f->indices, 0, 0));
    assert_invalid("WGPUBufferUsage_Index", .indices.buffer = f->cube);
    assert_invalid("WGPUBufferUsage_Indirect", .range.indirect = f->cube);
    assert_invalid("vertex buffer 0: offset 6 is not a multiple of 4", VERTICES(0, f->cube, 6, 0));
    assert_invalid("index buffer: offset 2 is not a multiple of 4",
                   .indices = {f->indices, 0, 2, 0});
    assert_invalid("multiple of 2", .indices = {f->indices, WGPUIndexFormat_Uint16, 1, 0});
    assert_invalid("multiple of 4", .range = {.indirect = f->arguments, .indirect_offset = 2});
}

static void ranges_may_reach_the_end_of_a_buffer_but_not_pass_it(void **state) {
    mock_fixture *f = *state; // Each buffer has 1200 bytes.
    const cadre_draw_indices wide = {.buffer = f->indices};
    const cadre_draw_indices narrow = {f->indices, WGPUIndexFormat_Uint16, 200, 100};
    add_entry(f->other, f->glass, VERTICES(0, f->cube, 1100, 100));
    assert_invalid("101 bytes from offset 1100 end past its 1200", VERTICES(0, f->cube, 1100, 101));
    assert_invalid("leaves nothing", VERTICES(0, f->cube, 1200, 0));
    assert_invalid("end past", VERTICES(0, f->cube, 4, UINT64_MAX - 1));

    add_entry(f->other, f->glass, .indices = wide, .range = {true, 297, .count = 3});
    assert_invalid("past the 300 in", .indices = wide, .range = {true, 298, .count = 3});
    assert_invalid("past the 300 in", .indices = wide, .range = {true, UINT32_MAX, .count = 3});
    add_entry(f->other, f->glass, .indices = narrow, .range = {true, 0, .count = 50});
    assert_invalid("past the 50 in", .indices = narrow, .range = {true, 0, .count = 51});

    cadre_draw_range records = {.indirect = f->arguments, .indirect_count = 75};
    add_entry(f->other, f->glass, .range = records);
    records.indexed = true; // Its records are larger.
    assert_invalid("75 indirect records", .indices = wide, .range = records);
    assert_invalid("end past", .range = {.indirect = f->arguments, .indirect_offset = 1188});
    assert_invalid("end past",
                   .range = {.indirect = f->arguments, .indirect_offset = UINT64_MAX - 3});

    assert_invalid("vertices", .range = {.first = UINT32_MAX, .count = 1});
    assert_invalid("instances", .range = {.first_instance = UINT32_MAX - 1, .instance_count = 2});
}

static void range_is_checked_when_its_state_is_already_known(void **state) {
    mock_fixture *f = *state;
    cadre_draw draw = {f->solid, .indices.buffer = f->indices, .range = {true, 0, .count = 300}};
    assert_ok(cadre_draw_list_add(f->list, &draw));
    draw.range.count++;
    assert_fails(cadre_draw_list_add(f->list, &draw), CADRE_ERROR_INVALID_ARGUMENT, "301 indices");
}

static void fault_is_found_in_an_entry_that_is_otherwise_like_the_last(void **state) {
    mock_fixture *f = *state;
    const cadre_draw good = {f->solid, GROUP(0, f->camera, (uint32_t[]){0}, 1),
                             VERTICES(0, f->cube, 0, 0), .indices.buffer = f->indices,
                             .range = {true, .count = 3}};
    assert_ok(cadre_draw_list_add(f->list, &good));
    cadre_draw bad[8];
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) bad[i] = good;
    bad[0].groups = nullptr;
    bad[1].groups = &(cadre_draw_group){0, f->camera, nullptr, 1};
    bad[2].group_count += 16;
    bad[3].vertex_buffers = nullptr;
    bad[4].vertex_buffer_count += 256;
    bad[5].indices.buffer = nullptr;
    bad[6].order = CADRE_DRAW_AFTER;
    bad[6].order++;
    bad[7].range.first_instance = UINT32_MAX;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_that(cadre_draw_list_add(f->list, &bad[i]) != CADRE_OK, "fault %zu passed", i);
        assert_error_mentions("draw list \"main\", entry 1: ");
    }
    assert_int_equal(cadre_draw_list_count(f->list), 1);
}

static void repeat_needs_an_entry_and_a_range_that_suits_it(void **state) {
    mock_fixture *f = *state;
    const cadre_status bad = CADRE_ERROR_INVALID_ARGUMENT;
    cadre_draw_range range = {.indexed = true, .count = 300};
    assert_fails(cadre_draw_list_repeat(f->list, &range, 0), CADRE_ERROR_NOT_FOUND,
                 "\"main\", entry 0: there is no entry before");
    add_entry(f->list, f->solid, .indices.buffer = f->indices, .range = range);
    range.first = 1;
    assert_fails(cadre_draw_list_repeat(f->list, &range, 0), bad, "entry 1: 300 indices from 1");
    assert_fails(cadre_draw_list_repeat(f->list, &(cadre_draw_range){.count = 3}, 0), bad,
                 "`indexed`");
    range.indirect = f->arguments;
    assert_fails(cadre_draw_list_repeat(f->list, &range, 0), bad, "`indirect`");
    assert_fails(cadre_draw_list_repeat(f->list, nullptr, 0), bad, "range is NULL");
    assert_fails(cadre_draw_list_repeat(nullptr, &range, 0), bad, "list is NULL");
    assert_int_equal(cadre_draw_list_count(f->list), 1);
}

static void positions_past_the_end_are_refused(void **state) {
    mock_fixture *f = *state;
    const cadre_draw draw = mock_triangle(f->solid, 0);
    cadre_draw_entry entry;
    const cadre_status missing = CADRE_ERROR_NOT_FOUND;
    assert_fails(cadre_draw_list_get(f->list, 0, &entry), missing, "has 0 entries, so no entry 0");
    assert_ok(cadre_draw_list_add(f->list, &draw));
    assert_fails(cadre_draw_list_set(f->list, 1, &draw), missing, "no entry 1");
    assert_fails(cadre_draw_list_insert(f->list, 2, &draw), missing, "no entry 2");
    assert_fails(cadre_draw_list_remove(f->list, 1, SIZE_MAX), missing, "no entry 1");
    assert_fails(cadre_draw_list_remove(f->list, SIZE_MAX, 2), missing, "\"main\"");
    assert_int_equal(cadre_draw_list_count(f->list), 1);
}

static void null_is_survived(void **state) {
    mock_fixture *f = *state;
    const cadre_status bad = CADRE_ERROR_INVALID_ARGUMENT;
    const cadre_draw_pass pass = cadre_draw_mock_begin_pass(f->mock, 1, 1);
    const cadre_draw draw = mock_triangle(f->solid, 0);
    assert_fails(cadre_draw_list_add(nullptr, &draw), bad, "list is NULL");
    assert_fails(cadre_draw_list_add(f->list, nullptr), bad, "draw is NULL");
    assert_fails(cadre_draw_list_insert(nullptr, 0, &draw), bad, "list is NULL");
    assert_fails(cadre_draw_list_set(f->list, 0, nullptr), bad, "draw is NULL");
    assert_fails(cadre_draw_list_get(f->list, 0, nullptr), bad, "entry is NULL");
    assert_fails(cadre_draw_list_remove(nullptr, 0, 0), bad, "list is NULL");
    assert_fails(cadre_draw_list_set_viewport(nullptr, nullptr), bad, "list is NULL");
    assert_fails(cadre_draw_record(nullptr, &pass, f->list, nullptr), bad, "recorder is NULL");
    assert_fails(cadre_draw_record(f->recorder, nullptr, f->list, nullptr), bad, "pass is NULL");
    assert_fails(cadre_draw_record(f->recorder, &pass, nullptr, nullptr), bad, "list is NULL");
    assert_fails(cadre_draw_record_composited(f->recorder, &pass, nullptr, 1, nullptr), bad,
                 "lists");
    assert_ok(cadre_draw_record_composited(f->recorder, &pass, nullptr, 0, nullptr));
    assert_true(!cadre_draw_list_clone(nullptr) && !cadre_draw_list_dump(nullptr));
    assert_true(!cadre_draw_list_count(nullptr) && !cadre_draw_list_viewport(nullptr));
    assert_string_equal(cadre_draw_list_label(nullptr), "");
    assert_true(!cadre_draw_mock_pipeline(nullptr, "a") &&
                !cadre_draw_mock_group(f->mock, nullptr));
    assert_true(!cadre_draw_mock_log(nullptr) && !cadre_draw_mock_is_held(nullptr, nullptr));
    assert_null(cadre_draw_mock_begin_pass(nullptr, 1, 1).encoder);
    cadre_draw_list_clear(nullptr);
    cadre_draw_list_release(nullptr);
    cadre_draw_recorder_recycle(nullptr);
    cadre_draw_recorder_release(nullptr);
    cadre_draw_mock_release(nullptr);
}

static void recording_that_fails_makes_no_call(void **state) {
    mock_fixture *f = *state;
    const cadre_status bad = CADRE_ERROR_INVALID_ARGUMENT;
    add_entry(f->list, .pipeline = f->solid, .range.count = 3);
    add_entry(f->other, .pipeline = f->glass, .range.count = 3, .order = CADRE_DRAW_SORTED);
    assert_ok(
        cadre_draw_list_repeat(f->other, &(cadre_draw_range){.count = 3}, 1)); // Needs a sort.
    const cadre_draw_pass pass = cadre_draw_mock_begin_pass(f->mock, 64, 64);
    const cadre_draw_list *lists[] = {f->list, f->other, nullptr};
    cadre_draw_recorder *r = f->recorder;

    assert_fails(cadre_draw_record_composited(r, &pass, lists, 3, nullptr), bad, "list 2 of 3");
    const cadre_draw_pass flat = {pass.encoder, 64, 0, pass.calls};
    assert_fails(cadre_draw_record(r, &flat, f->list, nullptr), bad, "64x0");
    const cadre_draw_pass closed = {nullptr, 64, 64, pass.calls};
    assert_fails(cadre_draw_record(r, &closed, f->list, nullptr), bad, "no encoder");
    const cadre_draw_pass partial = {pass.encoder, 64, 64, &(cadre_draw_calls){}};
    assert_fails(cadre_draw_record(r, &partial, f->list, nullptr), bad, "calls is NULL");
    for (uint64_t nth = 1; nth <= 2; nth++) {
        fail_allocation(nth);
        assert_fails(cadre_draw_record_composited(r, &pass, lists, 2, nullptr),
                     CADRE_ERROR_OUT_OF_MEMORY, "memory");
        assert_true(stop_failing_allocations());
    }
    assert_ok(cadre_draw_list_set_viewport(f->other, &(cadre_rect){0, 0, 8193, 1}));
    assert_fails(cadre_draw_record_composited(r, &pass, lists, 2, nullptr), CADRE_ERROR_LIMIT,
                 "\"other\": its viewport of 8193x1 is past the limit of 8192");
    assert_string_equal(cadre_draw_mock_log(f->mock), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        mock_test(slots_past_the_limits_are_refused),
        mock_test(every_slot_can_be_used_at_once),
        mock_test(missing_and_repeated_parts_are_refused),
        mock_test(buffers_need_their_usage_and_alignment),
        mock_test(ranges_may_reach_the_end_of_a_buffer_but_not_pass_it),
        mock_test(range_is_checked_when_its_state_is_already_known),
        mock_test(fault_is_found_in_an_entry_that_is_otherwise_like_the_last),
        mock_test(repeat_needs_an_entry_and_a_range_that_suits_it),
        mock_test(positions_past_the_end_are_refused),
        mock_test(null_is_survived),
        mock_test(recording_that_fails_makes_no_call),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
