// Lists drawn by a program that has its own device and pass.
#include "draw/bare_gpu.h"
#include "support/allocations.h"

#include <cadre/draw_mock.h>

enum { SIDE = 256, ALL = SIDE * SIDE, GRID = 128, CELLS = GRID * GRID };

typedef struct fixture {
    bare_gpu *gpu;
    cadre_draw_list *lists[2];
    cadre_draw_stats stats;
} fixture;

static int create_fixture(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
    assert_made(f);
    f->gpu = bare_gpu_create(true);
    return 0;
}

static int release_fixture(void **state) {
    fixture *f = *state;
    for (int i = 0; i < 2; i++) cadre_draw_list_release(f->lists[i]);
    bare_gpu_release(f->gpu);
    free(f);
    return 0;
}

static int fresh_lists(void **state) {
    fixture *f = *state;
    for (int i = 0; i < 2; i++) {
        cadre_draw_list_release(f->lists[i]);
        f->lists[i] = cadre_draw_list_create(nullptr);
    }
    return 0;
}

static bare_quad whole(uint32_t color) { return (bare_quad){0, 0, 1, 1, color}; }

// The list is left with the only reference to the quad's buffer.
static void add_quad(fixture *f, int list, bare_quad quad, cadre_draw draw) {
    const cadre_draw_vertices vertices = {
        .buffer = bare_gpu_buffer(f->gpu, WGPUBufferUsage_Vertex, &quad, sizeof quad)};
    if (!draw.pipeline) draw.pipeline = f->gpu->pipelines[BARE_BLENDED];
    draw.vertex_buffers = &vertices;
    draw.vertex_buffer_count = 1;
    draw.range.count = 6;
    assert_ok(cadre_draw_list_add(f->lists[list], &draw));
    wgpuBufferRelease(vertices.buffer);
}

static void record(fixture *f, cadre_draw_recorder *recorder) {
    const cadre_draw_list *lists[] = {f->lists[0], f->lists[1]};
    assert_ok(cadre_draw_record_composited(recorder, &f->gpu->pass, lists, 2, &f->stats));
}

static void end_frame(const fixture *f) { assert_that(bare_gpu_end(f->gpu), "%s", f->gpu->error); }

static void render(fixture *f, uint32_t width, uint32_t height) {
    bare_gpu_begin(f->gpu, width, height);
    record(f, f->gpu->recorder);
    end_frame(f);
}

static void assert_area(const fixture *f, cadre_rect area, uint32_t color) {
    assert_int_equal(bare_gpu_count(f->gpu, color), area.width * area.height);
    for (uint32_t y = (uint32_t)area.y; y < (uint32_t)area.y + area.height; y++) {
        for (uint32_t x = (uint32_t)area.x; x < (uint32_t)area.x + area.width; x++) {
            assert_int_equal(bare_gpu_pixel(f->gpu, x, y), color);
        }
    }
}

static void assert_next_frame_is_whole(fixture *f) {
    fresh_lists(&(void *){f});
    add_quad(f, 0, whole(BARE_BLUE), (cadre_draw){});
    render(f, SIDE, SIDE);
    assert_int_equal(bare_gpu_count(f->gpu, BARE_BLUE), ALL);
}

static void clipped_entry_does_not_clip_the_next(void **state) {
    fixture *f = *state;
    for (int second_list = 0; second_list < 2; second_list++) {
        fresh_lists(state);
        add_quad(f, 0, whole(BARE_RED), (cadre_draw){.scissor = &(cadre_rect){0, 0, 64, 64}});
        add_quad(f, second_list, (bare_quad){0.5f, 0, 1, 1, BARE_GREEN}, (cadre_draw){});
        render(f, SIDE, SIDE);
        assert_area(f, (cadre_rect){0, 0, 64, 64}, BARE_RED);
        assert_area(f, (cadre_rect){128, 0, 128, SIDE}, BARE_GREEN);
        assert_next_frame_is_whole(f);
    }
}

static void letterbox_of_one_list_does_not_crop_the_next(void **state) {
    fixture *f = *state;
    const cadre_rect left = {0, 64, 128, 128}, right = {160, 0, 64, SIDE};
    assert_ok(cadre_draw_list_set_viewport(f->lists[0], &left));
    assert_ok(cadre_draw_list_set_viewport(f->lists[1], &right));
    add_quad(f, 0, whole(BARE_RED), (cadre_draw){});
    add_quad(f, 1, whole(BARE_BLUE), (cadre_draw){});
    render(f, SIDE, SIDE);
    assert_area(f, left, BARE_RED);
    assert_area(f, right, BARE_BLUE);
    assert_ok(cadre_draw_list_set_viewport(f->lists[1], nullptr));
    render(f, SIDE, SIDE);
    assert_int_equal(bare_gpu_count(f->gpu, BARE_BLUE), ALL);
}

static void what_the_pass_held_before_has_no_effect(void **state) {
    fixture *f = *state;
    add_quad(f, 0, whole(BARE_GREEN), (cadre_draw){.pipeline = f->gpu->pipelines[BARE_MASKED]});
    bare_gpu_begin(f->gpu, SIDE, SIDE);
    wgpuRenderPassEncoderSetViewport(f->gpu->pass.encoder, 0, 0, 9, 9, 0, 1);
    wgpuRenderPassEncoderSetScissorRect(f->gpu->pass.encoder, 0, 0, 5, 5);
    wgpuRenderPassEncoderSetStencilReference(f->gpu->pass.encoder, 3);
    record(f, f->gpu->recorder);
    end_frame(f);
    assert_int_equal(bare_gpu_count(f->gpu, BARE_GREEN), ALL);
}

static void viewport_past_the_edge_is_cropped_not_squeezed(void **state) {
    fixture *f = *state;
    assert_ok(cadre_draw_list_set_viewport(f->lists[0], &(cadre_rect){200, 100, 600, 600}));
    add_quad(f, 0, (bare_quad){0.25f, 0.5f, 0.5f, 1, BARE_RED}, (cadre_draw){});
    render(f, 1280, 720);
    assert_area(f, (cadre_rect){350, 400, 150, 300}, BARE_RED);
    render(f, 1280, 625);
    assert_area(f, (cadre_rect){350, 400, 150, 225}, BARE_RED);
    // The largest that the device takes, as far out as still shows.
    assert_ok(cadre_draw_list_set_viewport(f->lists[1], &(cadre_rect){-8182, -8182, 8192, 8192}));
    add_quad(f, 1, (bare_quad){1 - 1 / 256.0f, 1 - 1 / 256.0f, 1, 1, BARE_GREEN}, (cadre_draw){});
    render(f, SIDE, SIDE);
    assert_area(f, (cadre_rect){0, 0, 10, 10}, BARE_GREEN);
}

static void scissors_past_the_edge_are_clipped(void **state) {
    fixture *f = *state;
    const cadre_rect scissors[] = {
        {1200, 600, 200, 200}, {-20, -20, 50, 50}, {1280, 625, 1, 1}, {10, 10, 0, 0}};
    const uint32_t colors[] = {BARE_RED, BARE_GREEN, UINT32_MAX, UINT32_MAX};
    for (int i = 0; i < 4; i++)
        add_quad(f, 0, whole(colors[i]), (cadre_draw){.scissor = &scissors[i]});
    add_quad(f, 0, (bare_quad){0.25f, 0, 0.5f, 1, BARE_BLUE}, (cadre_draw){});
    render(f, 1280, 625);
    assert_area(f, (cadre_rect){1200, 600, 80, 25}, BARE_RED);
    assert_area(f, (cadre_rect){0, 0, 30, 30}, BARE_GREEN);
    assert_area(f, (cadre_rect){320, 0, 320, 625}, BARE_BLUE);
    assert_int_equal(bare_gpu_count(f->gpu, UINT32_MAX), 0);
}

static void each_entry_draws_through_its_own_stencil_mask(void **state) {
    fixture *f = *state;
    WGPURenderPipeline stamp = f->gpu->pipelines[BARE_STAMP],
                       masked = f->gpu->pipelines[BARE_MASKED];
    add_quad(f, 0, (bare_quad){0, 0, 0.25f, 1, 0}, (cadre_draw){stamp, .stencil_reference = 1});
    add_quad(f, 0, (bare_quad){0.75f, 0, 1, 1, 0}, (cadre_draw){stamp, .stencil_reference = 2});
    add_quad(f, 0, whole(BARE_RED), (cadre_draw){masked, .stencil_reference = 1});
    add_quad(f, 0, whole(BARE_GREEN), (cadre_draw){masked, .stencil_reference = 2});
    add_quad(f, 0, whole(BARE_BLUE), (cadre_draw){.pipeline = masked});
    render(f, SIDE, SIDE);
    assert_area(f, (cadre_rect){0, 0, 64, SIDE}, BARE_RED);
    assert_area(f, (cadre_rect){192, 0, 64, SIDE}, BARE_GREEN);
    assert_area(f, (cadre_rect){64, 0, 128, SIDE}, BARE_BLUE);
}

static void glass_of_two_lists_interleaves_from_far_to_near(void **state) {
    fixture *f = *state;
    const uint32_t half_clear = 0x80ffffffu;
    add_quad(f, 0, whole(BARE_BLUE & half_clear),
             (cadre_draw){.order = CADRE_DRAW_SORTED, .depth = 1});
    add_quad(f, 0, whole(BARE_RED & half_clear),
             (cadre_draw){.order = CADRE_DRAW_SORTED, .depth = 3});
    add_quad(f, 1, whole(BARE_GREEN & half_clear),
             (cadre_draw){.order = CADRE_DRAW_SORTED, .depth = 2});
    render(f, 8, 8);
    const uint32_t pixel = bare_gpu_pixel(f->gpu, 4, 4); // Each pane halves what is behind it.
    assert_near(pixel & 0xff, 32, 1);
    assert_near(pixel >> 8 & 0xff, 64, 1);
    assert_near(pixel >> 16 & 0xff, 128, 1);
}

// Fills list 0 with `count` translucent, overlapping quads of one state, a few of them adjacent.
static void add_confetti(fixture *f, uint32_t count, bool indexed) {
    uint64_t seed = 7;
    bare_quad quads[500];
    for (int i = 0; i < 500; i++) {
        const float x = random_between(&seed, 0, 0.9f), y = random_between(&seed, 0, 0.9f);
        quads[i] = (bare_quad){x, y, x + 0.1f, y + 0.1f, random_bits(&seed)};
    }
    const uint16_t indices[] = {9, 9, 1, 2, 3, 4, 5, 6};
    const cadre_draw_vertices vertices = {
        .buffer = bare_gpu_buffer(f->gpu, WGPUBufferUsage_Vertex, quads, sizeof quads)};
    cadre_draw draw = {f->gpu->pipelines[BARE_BLENDED],         nullptr, 0, &vertices, 1,
                       .indices.format = WGPUIndexFormat_Uint16};
    draw.indices.buffer = bare_gpu_buffer(f->gpu, WGPUBufferUsage_Index, indices, sizeof indices);
    for (uint32_t i = 0, instance = 0; i < count; i++) {
        instance = i % 4 == 3 ? instance + 1 : random_below(&seed, 490);
        const uint32_t skipped = i % 5 == 0 ? 3 : 0; // Some are one triangle only.
        draw.range = (cadre_draw_range){indexed,  skipped + (indexed ? 2 : 0), 6 - skipped, -1,
                                        instance, .instance_count = 1 + i % 2};
        assert_ok(cadre_draw_list_add(f->lists[0], &draw));
    }
    wgpuBufferRelease(vertices.buffer);
    wgpuBufferRelease(draw.indices.buffer);
}

// Returns the number of draw calls with merging.
static uint32_t assert_merging_changes_no_pixel(fixture *f) {
    cadre_draw_recorder *plain =
        cadre_draw_recorder_create(&(cadre_draw_recorder_desc){f->gpu->device, .no_merging = true});
    bare_gpu_begin(f->gpu, 64, 64);
    record(f, plain);
    end_frame(f);
    cadre_draw_recorder_release(plain);
    assert_int_equal(f->stats.draw_calls, cadre_draw_list_count(f->lists[0]));
    assert_true(bare_gpu_count(f->gpu, BARE_BLACK) < 64 * 64 / 2);
    uint32_t unmerged[64 * 64];
    memcpy(unmerged, f->gpu->pixels, sizeof unmerged);
    render(f, 64, 64);
    assert_memory_equal(f->gpu->pixels, unmerged, sizeof unmerged);
    return f->stats.draw_calls;
}

static void run_becomes_one_multi_draw_with_the_same_pixels(void **state) {
    fixture *f = *state;
    add_confetti(f, 400, true);
    assert_int_equal(assert_merging_changes_no_pixel(f), 1);
    add_confetti(f, 400, false);
    assert_int_equal(assert_merging_changes_no_pixel(f), 2);
    add_confetti(f, 3, true); // Too short to be worth one.
    assert_int_equal(assert_merging_changes_no_pixel(f), 5);
}

static void runs_stay_plain_on_a_device_without_indirect_first_instance(void **state) {
    (void)state;
    fixture f = {.gpu = bare_gpu_create(false)};
    fresh_lists(&(void *){&f});
    add_confetti(&f, 400, true);
    assert_uint_in_range(assert_merging_changes_no_pixel(&f), 300, 399);
    for (int i = 0; i < 2; i++) cadre_draw_list_release(f.lists[i]);
    bare_gpu_release(f.gpu);
}

// Fills list 0 with every second cell of the grid from `parity` on, in a scattered order.
static void add_cells(fixture *f, WGPUBuffer cells, uint32_t parity) {
    cadre_draw_list_clear(f->lists[0]);
    cadre_draw draw = {f->gpu->pipelines[BARE_BLENDED],
                       nullptr,
                       0,
                       &(cadre_draw_vertices){.buffer = cells},
                       1,
                       .range.count = 6,
                       .order = CADRE_DRAW_SORTED};
    for (uint32_t i = parity; i < CELLS; i += 2) {
        draw.range.first_instance = i;
        draw.depth = (float)(i * 7919 % 1009);
        assert_ok(cadre_draw_list_add(f->lists[0], &draw));
    }
}

static void list_can_be_refilled_and_recorded_again_in_one_encoder(void **state) {
    fixture *f = *state;
    static bare_quad quads[CELLS];
    for (uint32_t i = 0; i < CELLS; i++) {
        const uint32_t row = i / GRID;
        const float x = (float)(i % GRID) / GRID, y = (float)row / GRID;
        quads[i] =
            (bare_quad){x, y, x + 1.0f / GRID, y + 1.0f / GRID, i % 2 ? BARE_RED : BARE_BLUE};
    }
    WGPUBuffer cells = bare_gpu_buffer(f->gpu, WGPUBufferUsage_Vertex, quads, sizeof quads);
    for (uint32_t frame = 0; frame < 6; frame++) {
        if (frame % 3) cadre_draw_recorder_recycle(f->gpu->recorder);
        bare_gpu_begin(f->gpu, GRID, GRID);
        const uint64_t allocations = allocation_count();
        for (uint32_t half = 0; half < 2; half++) {
            add_cells(f, cells, (frame + half) % 2);
            record(f, f->gpu->recorder);
            assert_uint_in_range(f->stats.draw_calls, 1, 2);
        }
        if (frame) assert_int_equal(allocation_count(), allocations);
        end_frame(f);
        assert_int_equal(bare_gpu_count(f->gpu, BARE_RED), CELLS / 2);
        assert_int_equal(bare_gpu_count(f->gpu, BARE_BLUE), CELLS / 2);
    }
    wgpuBufferRelease(cells);
}

static void indirect_entries_draw_their_records(void **state) {
    fixture *f = *state;
    const uint32_t records[] = {0, 6, 0, 0, 0, 6, 1, 0, 0}; // A word of padding, nothing, a quad.
    WGPUBuffer buffer = bare_gpu_buffer(f->gpu, WGPUBufferUsage_Indirect, records, sizeof records);
    add_quad(
        f, 0, whole(BARE_GREEN),
        (cadre_draw){.range = {.indirect = buffer, .indirect_offset = 4, .indirect_count = 2}});
    add_quad(f, 0, whole(BARE_RED),
             (cadre_draw){.range = {.indirect = buffer, .indirect_offset = 4}});
    wgpuBufferRelease(buffer);
    render(f, SIDE, SIDE);
    assert_int_equal(bare_gpu_count(f->gpu, BARE_GREEN), ALL);
}

static void assert_frame_is_refused(fixture *f, const char *cause) {
    bare_gpu_begin(f->gpu, SIDE, SIDE);
    record(f, f->gpu->recorder);
    assert_false(bare_gpu_end(f->gpu));
    assert_that(strstr(f->gpu->error, cause), "%s", f->gpu->error);
    assert_next_frame_is_whole(f);
}

static void pipeline_that_does_not_fit_costs_one_frame(void **state) {
    fixture *f = *state;
    add_quad(f, 0, whole(BARE_RED), (cadre_draw){.pipeline = f->gpu->pipelines[BARE_MISFIT]});
    assert_frame_is_refused(f, "misfit");
}

static void multi_draw_does_not_hide_a_range_past_a_vertex_buffer(void **state) {
    fixture *f = *state;
    add_confetti(f, 100, true);
    cadre_draw_entry entry;
    assert_ok(cadre_draw_list_get(f->lists[0], 50, &entry));
    entry.draw.range.first_instance = 499;
    assert_ok(cadre_draw_list_set(f->lists[0], 50, &entry.draw));
    render(f, 64, 64);
    entry.draw.range.first_instance = 500;
    assert_ok(cadre_draw_list_set(f->lists[0], 50, &entry.draw));
    assert_frame_is_refused(f, "extends beyond limit 500");
}

static void real_handles_suit_a_mock_pass_but_not_the_reverse(void **state) {
    fixture *f = *state;
    cadre_draw_mock *mock = cadre_draw_mock_create();
    add_quad(f, 0, whole(BARE_RED), (cadre_draw){});
    add_quad(f, 0, whole(BARE_GREEN),
             (cadre_draw){.pipeline = cadre_draw_mock_pipeline(mock, "m")});
    const cadre_draw_pass pass = cadre_draw_mock_begin_pass(mock, 8, 8);
    assert_ok(cadre_draw_record(f->gpu->recorder, &pass, f->lists[0], nullptr));
    assert_non_null(strstr(cadre_draw_mock_log(mock),
                           "set_pipeline pipeline#1\nset_vertex_buffer 0 buffer#1 0 whole\n"
                           "draw 6 1 0 0\nset_pipeline m\nset_vertex_buffer 0 buffer#2 0 whole\n"));
    cadre_draw_mock_release(mock);

    bare_gpu_begin(f->gpu, SIDE, SIDE);
    assert_fails(cadre_draw_record(f->gpu->recorder, &f->gpu->pass, f->lists[0], nullptr),
                 CADRE_ERROR_INVALID_ARGUMENT, "\"unnamed\" names a mock's handles");
    assert_ok(cadre_draw_list_remove(f->lists[0], 1, 1));
    record(f, f->gpu->recorder);
    end_frame(f);
    assert_int_equal(bare_gpu_count(f->gpu, BARE_RED), ALL);
}

#define pixel_test(test) cmocka_unit_test_setup(test, fresh_lists)

int main(void) {
    const struct CMUnitTest tests[] = {
        pixel_test(clipped_entry_does_not_clip_the_next),
        pixel_test(letterbox_of_one_list_does_not_crop_the_next),
        pixel_test(what_the_pass_held_before_has_no_effect),
        pixel_test(viewport_past_the_edge_is_cropped_not_squeezed),
        pixel_test(scissors_past_the_edge_are_clipped),
        pixel_test(each_entry_draws_through_its_own_stencil_mask),
        pixel_test(glass_of_two_lists_interleaves_from_far_to_near),
        pixel_test(run_becomes_one_multi_draw_with_the_same_pixels),
        pixel_test(runs_stay_plain_on_a_device_without_indirect_first_instance),
        pixel_test(list_can_be_refilled_and_recorded_again_in_one_encoder),
        pixel_test(indirect_entries_draw_their_records),
        pixel_test(pipeline_that_does_not_fit_costs_one_frame),
        pixel_test(multi_draw_does_not_hide_a_range_past_a_vertex_buffer),
        pixel_test(real_handles_suit_a_mock_pass_but_not_the_reverse),
    };
    return cmocka_run_group_tests(tests, create_fixture, release_fixture);
}
