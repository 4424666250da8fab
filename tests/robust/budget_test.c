// The GPU memory budget that Cadre keeps itself.
#include "robust/kit.h"

static uint64_t bytes_in_use(const cadre_context *context) {
    return cadre_context_get_stats(context).gpu_bytes;
}

static void targets_fit_to_the_byte_and_give_their_bytes_back(void **) {
    const cadre_target_desc desc = {.width = 16, .height = 16};
    constexpr uint64_t size = 1024;
    cadre_context *context = cadre_context_create(
        &(cadre_context_desc){.width = 16, .height = 16, .gpu_budget_bytes = 2 * size});
    cadre_target *target = cadre_target_create(context, &desc);
    assert_made(target);
    assert_int_equal(bytes_in_use(context), 2 * size);
    assert_null(cadre_target_create(context, &(cadre_target_desc){.width = 1, .height = 1}));
    assert_fails(cadre_last_status(), CADRE_ERROR_OUT_OF_MEMORY, "4 bytes on top of the 2048");
    assert_error_mentions("gpu_budget_bytes");
    cadre_target_release(target);
    assert_int_equal(bytes_in_use(context), size);
    release_and_find_nothing_left(context);
}

static void what_is_over_the_budget_fails_and_the_rest_still_draws(void **) {
    constexpr uint64_t budget = 16 << 20;
    gpu_log log = {};
    cadre_context *context = cadre_context_create(&(cadre_context_desc){.width = 16,
                                                                        .height = 16,
                                                                        .gpu_budget_bytes = budget,
                                                                        .log = gpu_log_record,
                                                                        .log_user = &log});
    assert_made(context);
    render_fixture *f = render_fixture_open(context, &log);
    render_add(f, (cadre_entity_desc){f->quad, .scale = {9, 9, 1}});
    render(f);

    const cadre_status full = CADRE_ERROR_OUT_OF_MEMORY;
    void *zeros = calloc(2, budget);
    assert_null(cadre_texture_create(context, &(cadre_image){2048, 2048, .pixels = zeros}, 0));
    assert_fails(cadre_last_status(), full, "budget");
    assert_null(cadre_mesh_create(context, &(cadre_mesh_desc){1500000, .positions = zeros}));
    assert_fails(cadre_last_status(), full, "budget");
    free(zeros);
    assert_fails(cadre_context_resize(context, 4096, 4096), full, "budget");

    cadre_scene *crowd = cadre_scene_create(context);
    assert_ok(cadre_entities_create(crowd, &(cadre_entity_desc){.mesh = f->cube}, 400000, nullptr));
    const cadre_frame frame = gpu_next_frame(context);
    assert_fails(cadre_renderer_draw_scene(f->renderer, frame, &f->view, crowd), full, "budget");
    assert_ok(cadre_frame_present(frame));
    assert_true(bytes_in_use(context) <= budget);
    cadre_scene_release(crowd);
    assert_int_equal(count_pixels(render(f), PIXEL_WHITE), 256);
    render_fixture_close(f);
    release_and_find_nothing_left(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(targets_fit_to_the_byte_and_give_their_bytes_back),
        cmocka_unit_test(what_is_over_the_budget_fails_and_the_rest_still_draws),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
