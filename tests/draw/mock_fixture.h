// A mock with a few handles, two lists and a recorder: what the tests without a GPU share.
#ifndef TESTS_DRAW_MOCK_FIXTURE_H
#define TESTS_DRAW_MOCK_FIXTURE_H

#include "support/test.h"

#include <cadre/draw_mock.h>

enum { MOCK_WIDTH = 200, MOCK_HEIGHT = 100, MOCK_BUFFER_BYTES = 1200 };

typedef struct mock_fixture {
    cadre_draw_mock *mock;
    cadre_draw_recorder *recorder;
    cadre_draw_list *list, *other; // Labelled "main" and "other".
    WGPURenderPipeline solid, glass;
    WGPUBindGroup camera, paint;
    WGPUBuffer cube, ball, indices, arguments;
    cadre_draw_stats stats; // Of the last recording.
} mock_fixture;

int mock_fixture_create(void **state);
int mock_fixture_release(void **state);

#define mock_test(test)                                                                            \
    cmocka_unit_test_setup_teardown(test, mock_fixture_create, mock_fixture_release)

// Each records into a new mock pass and returns the log: `list`, or `list` and `other` composited.
const char *mock_record(mock_fixture *f);
const char *mock_composite(mock_fixture *f);

// A draw of three vertices, which `first` tells apart from others.
cadre_draw mock_triangle(WGPURenderPipeline pipeline, uint32_t first);

#define add_entry(list, ...) assert_ok(cadre_draw_list_add((list), &(cadre_draw){__VA_ARGS__}))

#endif
