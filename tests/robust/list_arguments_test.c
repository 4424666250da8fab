// Bad arguments to the calls on draw lists, recorders and the mock pass.
#include "robust/misuse.h"

#include <cadre/draw_mock.h>

static void lists([[maybe_unused]] void **state) {
    cadre_draw_mock *mock = cadre_draw_mock_create();
    cadre_draw_list *list = cadre_draw_list_create(nullptr);
    cadre_draw d = {cadre_draw_mock_pipeline(mock, "p"), .range.count = 3};
    assert_ok(cadre_draw_list_add(list, &d));
    cadre_draw_entry entry;
    refused(cadre_draw_list_clone(nullptr));
    refused(cadre_draw_list_dump(nullptr));
    refused(cadre_draw_list_set_viewport(nullptr, nullptr));
    refused(cadre_draw_list_add(nullptr, &d));
    refused(cadre_draw_list_add(list, nullptr));
    refused(cadre_draw_list_insert(nullptr, 0, &d));
    refused(cadre_draw_list_insert(list, 0, nullptr));
    refused(cadre_draw_list_insert(list, SIZE_MAX, &d));
    refused(cadre_draw_list_set(nullptr, 0, &d));
    refused(cadre_draw_list_set(list, 0, nullptr));
    refused(cadre_draw_list_set(list, SIZE_MAX, &d));
    refused(cadre_draw_list_get(nullptr, 0, &entry));
    refused(cadre_draw_list_get(list, 0, nullptr));
    refused(cadre_draw_list_get(list, SIZE_MAX, &entry));
    refused(cadre_draw_list_remove(nullptr, 0, 0));
    refused(cadre_draw_list_remove(list, 1, SIZE_MAX));
    refused(cadre_draw_list_remove(list, SIZE_MAX, 1));
    refused(cadre_draw_list_repeat(nullptr, &d.range, 0));
    refused(cadre_draw_list_repeat(list, nullptr, 0));
    refused(cadre_draw_list_repeat(list, &(cadre_draw_range){.first = UINT32_MAX, .count = 3}, 0));
    refused_with(d.pipeline, cadre_draw_list_add(list, &d), nullptr);
    refused_with(d.group_count, cadre_draw_list_add(list, &d), 1);
    refused_with(d.group_count, cadre_draw_list_add(list, &d), UINT32_MAX);
    refused_with(d.vertex_buffer_count, cadre_draw_list_add(list, &d), UINT32_MAX);
    refused_with(d.range.indexed, cadre_draw_list_add(list, &d), true);
    refused_with(d.range.first, cadre_draw_list_add(list, &d), UINT32_MAX);
    refused_with(d.range.first_instance, cadre_draw_list_add(list, &d), UINT32_MAX);
    refused_with(d.order, cadre_draw_list_add(list, &d), no_enumerator);
    assert_int_equal(cadre_draw_list_count(list), 1);
    assert_int_equal(cadre_draw_list_count(nullptr), 0);
    assert_non_null(cadre_draw_list_label(nullptr));
    assert_null(cadre_draw_list_viewport(nullptr));
    cadre_draw_list_clear(nullptr);
    cadre_draw_list_release(nullptr);
    cadre_draw_list_release(list);
    cadre_draw_mock_release(mock);
}

static void recorders_and_mocks([[maybe_unused]] void **state) {
    cadre_draw_mock *mock = cadre_draw_mock_create();
    cadre_draw_list *list = cadre_draw_list_create(nullptr);
    cadre_draw_recorder *recorder = cadre_draw_recorder_create(nullptr);
    cadre_draw_pass pass = cadre_draw_mock_begin_pass(mock, 8, 8);
    refused(cadre_draw_record(nullptr, &pass, list, nullptr));
    refused(cadre_draw_record(recorder, nullptr, list, nullptr));
    refused(cadre_draw_record(recorder, &pass, nullptr, nullptr));
    refused(cadre_draw_record_composited(recorder, &pass, nullptr, SIZE_MAX, nullptr));
    refused_with(pass.encoder, cadre_draw_record(recorder, &pass, list, nullptr), nullptr);
    refused_with(pass.width, cadre_draw_record(recorder, &pass, list, nullptr), 0);
    cadre_draw_recorder_recycle(nullptr);
    cadre_draw_recorder_release(nullptr);

    cadre_draw_entry entry;
    refused(cadre_draw_mock_pipeline(nullptr, "p"));
    refused(cadre_draw_mock_pipeline(mock, nullptr));
    refused(cadre_draw_mock_group(nullptr, "g"));
    refused(cadre_draw_mock_buffer(nullptr, "b", 4, WGPUBufferUsage_Vertex));
    refused(cadre_draw_mock_get_draw(nullptr, 0, &entry, nullptr));
    refused(cadre_draw_mock_get_draw(mock, SIZE_MAX, &entry, nullptr));
    assert_false(cadre_draw_mock_is_held(nullptr, nullptr) || cadre_draw_mock_is_held(mock, list));
    assert_null(cadre_draw_mock_begin_pass(nullptr, 8, 8).encoder);
    assert_null(cadre_draw_mock_log(nullptr));
    assert_int_equal(cadre_draw_mock_draw_count(nullptr), 0);
    cadre_draw_mock_release(nullptr);
    cadre_draw_recorder_release(recorder);
    cadre_draw_list_release(list);
    cadre_draw_mock_release(mock);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {misuse_test(lists), misuse_test(recorders_and_mocks)};
    return run_misuse_tests(tests, argc, argv);
}
