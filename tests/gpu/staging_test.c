// Uploads, and the memory that the staging ring takes for them.
#include "gpu/frame.h"
#include "gpu/gpu_fixture.h"
#include "support/allocations.h"

#define MEBIBYTE ((size_t)1 << 20)

// A buffer, and what it should hold.
typedef struct mirror {
    cadre_context *context;
    WGPUBuffer buffer;
    uint32_t *words;
    size_t size;
    uint64_t seed;
    bool compared;
} mirror;

static mirror mirror_create(void **state, size_t size) {
    mirror m = {
        .context = ((gpu_fixture *)*state)->context, .words = calloc(size, 1), .size = size};
    m.buffer = cadre_gpu_buffer_create(m.context, "mirror",
                                       WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc, size);
    assert_made(m.words);
    assert_made(m.buffer);
    return m;
}

static void change(mirror *m, cadre_frame frame, size_t offset, size_t size) {
    uint32_t *words = m->words + offset / 4;
    const uint32_t first = random_bits(&m->seed);
    for (uint32_t i = 0; i < size / 4; i++) words[i] = first + i;
    assert_ok(cadre_frame_upload(frame, m->buffer, offset, words, size));
}

static void compare(const void *data, size_t size, void *user) {
    mirror *m = user;
    m->compared = data && memcmp(data, m->words, size) == 0;
}

static void mirror_check_and_release(mirror *m) {
    const cadre_frame frame = gpu_next_frame(m->context);
    assert_ok(cadre_gpu_read_buffer(m->context, m->buffer, 0, m->size, compare, m));
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_wait(m->context));
    wgpuBufferRelease(m->buffer);
    free(m->words);
    assert_true(m->compared);
}

static uint64_t staging_bytes(const mirror *m) {
    return cadre_context_get_stats(m->context).staging_bytes;
}

static void uploads_of_any_size_land_in_order(void **state) {
    mirror m = mirror_create(state, 2 * MEBIBYTE);
    for (int i = 0; i < 30; i++) {
        const cadre_frame frame = gpu_next_frame(m.context);
        for (int j = 0; j < 40; j++) {
            const size_t size = 4 * (size_t)random_below(&m.seed, 1u << random_below(&m.seed, 19));
            change(&m, frame, 4 * (size_t)random_below(&m.seed, 1u << 18), size);
            if (random_below(&m.seed, 10) == 0) assert_ok(cadre_frame_submit(frame));
        }
        assert_ok(cadre_frame_present(frame));
    }
    mirror_check_and_release(&m);
}

static void a_large_upload_each_frame_reuses_its_chunks(void **state) {
    mirror m = mirror_create(state, 12000000);
    uint64_t allocations = 0;
    for (int i = 0; i < 20; i++) {
        const cadre_frame frame = gpu_next_frame(m.context);
        change(&m, frame, 0, 256);
        change(&m, frame, 0, m.size);
        change(&m, frame, 512, 256);
        assert_ok(cadre_frame_present(frame));
        if (i == 0) allocations = allocation_count();
    }
    // One small and one large chunk for each of the two frames in flight.
    assert_true(allocation_count() - allocations <= 2);
    assert_true(staging_bytes(&m) >= m.size && staging_bytes(&m) <= 2 * (m.size + m.size / 4));
    mirror_check_and_release(&m);
}

static void large_chunks_go_once_only_small_uploads_follow(void **state) {
    mirror m = mirror_create(state, 40 * MEBIBYTE);
    for (int i = 0; i <= CADRE_POOL_IDLE_FRAMES + 1; i++) {
        const cadre_frame frame = gpu_next_frame(m.context);
        change(&m, frame, 0, i == 0 ? m.size : 64);
        assert_ok(cadre_frame_present(frame));
        if (i == 10) assert_true(staging_bytes(&m) >= m.size);
    }
    assert_true(staging_bytes(&m) < MEBIBYTE);
    mirror_check_and_release(&m);
}

static void thousands_of_submissions_in_a_frame_take_bounded_memory(void **state) {
    mirror m = mirror_create(state, 4 * MEBIBYTE);
    const cadre_frame frame = gpu_next_frame(m.context);
    for (size_t i = 0; i < 3000; i++) {
        change(&m, frame, i * 64, 64);
        assert_ok(cadre_frame_submit(frame));
    }
    assert_true(staging_bytes(&m) <= 5 * MEBIBYTE);
    assert_int_equal(cadre_context_get_stats(m.context).submissions, 3000);
    for (size_t i = 0; i < 40; i++) {
        change(&m, frame, MEBIBYTE, 3 * MEBIBYTE);
        assert_ok(cadre_frame_submit(frame));
    }
    assert_true(staging_bytes(&m) <= 48 * MEBIBYTE);
    assert_ok(cadre_frame_present(frame));
    mirror_check_and_release(&m);
}

static void the_chunks_of_a_refused_encoder_are_used_again(void **state) {
    mirror m = mirror_create(state, 1024);
    for (int i = 0; i < 20; i++) {
        const cadre_frame frame = gpu_next_frame(m.context);
        assert_ok(cadre_frame_upload(frame, m.buffer, 1020, "lost", 4));
        gpu_spoil(cadre_frame_encoder(frame));
        assert_int_equal(cadre_frame_submit(frame), CADRE_ERROR_GPU);
        change(&m, frame, 0, 512);
        assert_ok(cadre_frame_present(frame));
    }
    assert_true(staging_bytes(&m) <= 128 << 10);
    mirror_check_and_release(&m);
}

static void bad_uploads_are_refused_and_spare_the_frame(void **state) {
    mirror m = mirror_create(state, 64);
    WGPUBuffer fixed = cadre_gpu_buffer_create(m.context, "fixed", WGPUBufferUsage_Uniform, 64);
    const cadre_frame frame = gpu_next_frame(m.context);
    const char data[128] = "bad";
    const cadre_status invalid = CADRE_ERROR_INVALID_ARGUMENT;
    change(&m, frame, 0, 64);
    assert_fails(cadre_frame_upload(frame, nullptr, 0, data, 4), invalid, "buffer is NULL");
    assert_fails(cadre_frame_upload(frame, m.buffer, 0, nullptr, 4), invalid, "data is NULL");
    assert_fails(cadre_frame_upload(frame, fixed, 0, data, 4), invalid, "CopyDst");
    assert_fails(cadre_frame_upload(frame, m.buffer, 2, data, 4), invalid, "multiples of 4");
    assert_fails(cadre_frame_upload(frame, m.buffer, 0, data, 6), invalid, "multiples of 4");
    assert_fails(cadre_frame_upload(frame, m.buffer, 4, data, 64), invalid, "of 64 bytes");
    assert_fails(cadre_frame_upload(frame, m.buffer, UINT64_MAX - 3, data, 8), invalid, "the end");
    assert_fails(cadre_frame_upload(frame, m.buffer, 8, data, SIZE_MAX - 3), invalid, "the end");
    assert_ok(cadre_frame_upload(frame, m.buffer, 64, nullptr, 0));
    cadre_staged staged;
    assert_fails(cadre_gpu_stage(m.context, SIZE_MAX, &staged), CADRE_ERROR_LIMIT, "limit");
    assert_ok(cadre_frame_present(frame));
    wgpuBufferRelease(fixed);
    mirror_check_and_release(&m);
}

static void writes_to_the_queue_are_flushed_by_skipped_frames(void **state) {
    cadre_context *context = ((gpu_fixture *)*state)->context;
    assert_ok(cadre_context_resize(context, 0, 0));
    for (WGPUSubmissionIndex i = 0; i < 3; i++) {
        const WGPUSubmissionIndex before = context->pacing.latest;
        assert_int_equal(cadre_context_next_frame(context, &(cadre_frame){}), CADRE_SKIPPED);
        assert_true(context->pacing.latest > before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(uploads_of_any_size_land_in_order),
        gpu_test(a_large_upload_each_frame_reuses_its_chunks),
        gpu_test(large_chunks_go_once_only_small_uploads_follow),
        gpu_test(thousands_of_submissions_in_a_frame_take_bounded_memory),
        gpu_test(the_chunks_of_a_refused_encoder_are_used_again),
        gpu_test(bad_uploads_are_refused_and_spare_the_frame),
        gpu_test(writes_to_the_queue_are_flushed_by_skipped_frames),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
