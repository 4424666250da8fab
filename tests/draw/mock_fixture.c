#include "draw/mock_fixture.h"

int mock_fixture_create(void **state) {
    mock_fixture *f = *state = calloc(1, sizeof *f);
    assert_made(f);
    cadre_draw_mock *mock = cadre_draw_mock_create();
    *f = (mock_fixture){
        .mock = mock,
        .recorder = cadre_draw_recorder_create(nullptr),
        .list = cadre_draw_list_create("main"),
        .other = cadre_draw_list_create("other"),
        .solid = cadre_draw_mock_pipeline(mock, "solid"),
        .glass = cadre_draw_mock_pipeline(mock, "glass"),
        .camera = cadre_draw_mock_group(mock, "camera"),
        .paint = cadre_draw_mock_group(mock, "paint"),
        .cube = cadre_draw_mock_buffer(mock, "cube", MOCK_BUFFER_BYTES, WGPUBufferUsage_Vertex),
        .ball = cadre_draw_mock_buffer(mock, "ball", MOCK_BUFFER_BYTES, WGPUBufferUsage_Vertex),
        .indices =
            cadre_draw_mock_buffer(mock, "indices", MOCK_BUFFER_BYTES, WGPUBufferUsage_Index),
        .arguments =
            cadre_draw_mock_buffer(mock, "arguments", MOCK_BUFFER_BYTES, WGPUBufferUsage_Indirect),
    };
    return 0;
}

int mock_fixture_release(void **state) {
    mock_fixture *f = *state;
    cadre_draw_mock_release(f->mock); // First, since lists must be able to outlive it.
    cadre_draw_recorder_release(f->recorder);
    cadre_draw_list_release(f->list);
    cadre_draw_list_release(f->other);
    free(f);
    return 0;
}

const char *mock_record(mock_fixture *f) {
    const cadre_draw_pass pass = cadre_draw_mock_begin_pass(f->mock, MOCK_WIDTH, MOCK_HEIGHT);
    assert_ok(cadre_draw_record(f->recorder, &pass, f->list, &f->stats));
    return cadre_draw_mock_log(f->mock);
}

const char *mock_composite(mock_fixture *f) {
    const cadre_draw_pass pass = cadre_draw_mock_begin_pass(f->mock, MOCK_WIDTH, MOCK_HEIGHT);
    const cadre_draw_list *lists[] = {f->list, f->other};
    assert_ok(cadre_draw_record_composited(f->recorder, &pass, lists, 2, &f->stats));
    return cadre_draw_mock_log(f->mock);
}

cadre_draw mock_triangle(WGPURenderPipeline pipeline, uint32_t first) {
    return (cadre_draw){.pipeline = pipeline, .range = {.first = first, .count = 3}};
}
