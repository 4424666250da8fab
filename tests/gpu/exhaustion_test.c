// Fails each allocation in turn, on the CPU and on the GPU, through start-up, a frame and a read.
#include "gpu/gpu_fixture.h"
#include "gpu/resources.h"
#include "support/allocations.h"

typedef struct run {
    cadre_status expected;
    int failures;
    gpu_log log;
    cadre_context *context;
    cadre_target *target;
    WGPUBuffer buffer;
    cadre_image image;
    gpu_answer pixels, done;
} run;

static bool failed(run *r, cadre_status status) {
    if (status == CADRE_OK) return false;
    assert_that(status == r->expected && ++r->failures == 1, "%d: %s", status, cadre_last_error());
    return true;
}

static cadre_status made(const void *object) { return object ? CADRE_OK : cadre_last_status(); }

// A failed call changes nothing, so making it again has to work.
#define RETRY(r, call)                                                                             \
    while (failed(r, call)) {                                                                      \
    }

static void live_once(run *r) {
    const cadre_context_desc desc = {
        .width = 4, .height = 4, .log = gpu_log_record, .log_user = &r->log};
    RETRY(r, made(r->context = cadre_context_create(&desc)))
    cadre_context *context = r->context;
    RETRY(r, made(r->target =
                      cadre_target_create(context, &(cadre_target_desc){.width = 3, .height = 3})))
    RETRY(r, made(r->buffer = cadre_gpu_buffer_create(context, "word", WGPUBufferUsage_CopyDst, 4)))
    RETRY(r, cadre_context_resize(context, 5, 5))
    WGPUTexture texture = nullptr;
    RETRY(r, cadre_context_begin_frame(context, &texture))
    assert_ok(cadre_context_end_frame(context, nullptr));

    cadre_frame frame;
    const cadre_pass_desc pass = {r->target, true, COLOR_GREEN, true};
    RETRY(r, cadre_context_next_frame(context, &frame))
    RETRY(r, cadre_frame_upload(frame, r->buffer, 0, "four", 4))
    RETRY(r, cadre_frame_begin_pass(frame, &pass, nullptr))
    assert_ok(cadre_frame_end_pass(frame));
    RETRY(r, cadre_frame_read(frame, r->target, gpu_answer_pixels, &r->pixels))
    RETRY(r, cadre_frame_on_done(frame, gpu_answer_done, &r->done))
    assert_ok(cadre_frame_present(frame));
    RETRY(r, cadre_context_read(context, r->target, &r->image))
    assert_ok(cadre_context_wait(context));

    assert_int_equal(gpu_pixel(&r->image, 2, 2), PIXEL_GREEN);
    assert_true(r->pixels.calls == 1 && r->done.calls == 1 && r->done.status == CADRE_OK);
    if (!failed(r, r->pixels.status)) assert_int_equal(r->pixels.pixel, PIXEL_GREEN);
}

// Returns the count of WebGPU objects at the end.
static uint64_t live_and_release(run *r) {
    live_once(r);
    const uint64_t objects = cadre_context_get_stats(r->context).gpu_objects;
    cadre_image_free(&r->image);
    wgpuBufferRelease(r->buffer);
    cadre_target_release(r->target);
    cadre_context_release(r->context);
    assert_that(r->log.count == 0, "the log has: %s", r->log.first);
    return objects;
}

static void fail_each_in_turn(bool on_gpu) {
    const uint64_t objects = live_and_release(&(run){});
    for (uint64_t nth = 1;; nth++) {
        run r = {.expected = on_gpu ? CADRE_ERROR_GPU : CADRE_ERROR_OUT_OF_MEMORY};
        if (on_gpu) fail_gpu_allocation(nth);
        if (!on_gpu) fail_allocation(nth);
        assert_int_equal(live_and_release(&r), objects);
        const bool struck = on_gpu ? stop_failing_gpu_allocations() : stop_failing_allocations();
        assert_int_equal(r.failures, struck);
        if (struck) continue;
        assert_true(nth > 10);
        return;
    }
}

static void each_failed_cpu_allocation_is_one_error(void **state) {
    (void)state;
    fail_each_in_turn(false);
}

static void each_failed_gpu_allocation_is_one_error(void **state) {
    (void)state;
    fail_each_in_turn(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_cpu_allocation_is_one_error),
        cmocka_unit_test(each_failed_gpu_allocation_is_one_error),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
