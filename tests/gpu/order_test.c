// Every call of the frame cycle in every state.
#include "gpu/gpu_fixture.h"
#include "gpu/resources.h"

typedef enum call {
    BEGIN_FRAME,
    END_FRAME,
    NEXT_FRAME,
    RESIZE,
    READ_NOW,
    WAIT,
    POLL,
    // These take a frame.
    SUBMIT,
    PRESENT,
    ON_DONE,
    READ,
    ENCODER,
    VIEW,
    UPLOAD,
    BEGIN_PASS,
    RECORD,
    END_PASS,
    CALL_COUNT,
} call;

static const char *const names[CALL_COUNT] = {
    "cadre_context_begin_frame", "cadre_context_end_frame", "cadre_context_next_frame",
    "cadre_context_resize",      "cadre_context_read",      "cadre_context_wait",
    "cadre_context_poll",        "cadre_frame_submit",      "cadre_frame_present",
    "cadre_frame_on_done",       "cadre_frame_read",        "cadre_frame_encoder",
    "cadre_frame_texture_view",  "cadre_frame_upload",      "cadre_frame_begin_pass",
    "cadre_frame_record",        "cadre_frame_end_pass"};

typedef enum stage { IDLE, RAW, FRAME, PASS, STAGE_COUNT } stage;

#define BEGIN "call cadre_context_begin_frame()"
#define END "call cadre_context_end_frame()"
#define NEXT "call cadre_context_next_frame()"
#define SHOW "call cadre_frame_present()"
#define OPEN "call cadre_frame_begin_pass()"
#define CLOSE "call cadre_frame_end_pass()"

// What the error must ask for, or NULL where the call is in order.
static const char *const missing[CALL_COUNT][STAGE_COUNT] = {
    [BEGIN_FRAME] = {nullptr, END, SHOW, CLOSE},   [END_FRAME] = {BEGIN, nullptr, SHOW, CLOSE},
    [NEXT_FRAME] = {nullptr, END, SHOW, CLOSE},    [RESIZE] = {nullptr, END, SHOW, CLOSE},
    [READ_NOW] = {nullptr, END, SHOW, CLOSE},      [WAIT] = {nullptr, END, SHOW, CLOSE},
    [POLL] = {nullptr, nullptr, nullptr, nullptr}, [SUBMIT] = {NEXT, NEXT, nullptr, CLOSE},
    [PRESENT] = {NEXT, NEXT, nullptr, CLOSE},      [ON_DONE] = {NEXT, NEXT, nullptr, nullptr},
    [READ] = {NEXT, NEXT, nullptr, CLOSE},         [ENCODER] = {NEXT, NEXT, nullptr, CLOSE},
    [VIEW] = {NEXT, NEXT, nullptr, nullptr},       [UPLOAD] = {NEXT, NEXT, nullptr, CLOSE},
    [BEGIN_PASS] = {NEXT, NEXT, nullptr, CLOSE},   [RECORD] = {NEXT, NEXT, OPEN, nullptr},
    [END_PASS] = {NEXT, NEXT, OPEN, nullptr},
};

typedef struct machine {
    cadre_context *context;
    cadre_frame frame; // The latest that was given out.
    WGPUBuffer buffer;
    gpu_answer answer;
    int callbacks;
} machine;

static cadre_status status_of(const void *handle) {
    return handle ? CADRE_OK : cadre_last_status();
}

static cadre_status read_now(cadre_context *context) {
    cadre_image image = {};
    const cadre_status status = cadre_context_read(context, nullptr, &image);
    cadre_image_free(&image);
    return status;
}

static cadre_status make(machine *m, call which, cadre_frame frame) {
    WGPUTexture texture = nullptr;
    switch (which) {
    case BEGIN_FRAME: return cadre_context_begin_frame(m->context, &texture);
    case END_FRAME: return cadre_context_end_frame(m->context, nullptr);
    case NEXT_FRAME: return cadre_context_next_frame(m->context, &m->frame);
    case RESIZE: return cadre_context_resize(m->context, m->frame.width == 5 ? 6 : 5, 5);
    case READ_NOW: return read_now(m->context);
    case WAIT: return cadre_context_wait(m->context);
    case POLL: return cadre_context_poll(m->context);
    case SUBMIT: return cadre_frame_submit(frame);
    case PRESENT: return cadre_frame_present(frame);
    case ON_DONE: return cadre_frame_on_done(frame, gpu_answer_done, &m->answer);
    case READ: return cadre_frame_read(frame, nullptr, gpu_answer_pixels, &m->answer);
    case ENCODER: return status_of(cadre_frame_encoder(frame));
    case VIEW: return status_of(cadre_frame_texture_view(frame));
    case UPLOAD: return cadre_frame_upload(frame, m->buffer, 0, "four", 4);
    case BEGIN_PASS: return cadre_frame_begin_pass(frame, nullptr, nullptr);
    case RECORD: return cadre_frame_record(frame, nullptr, 0);
    default: return cadre_frame_end_pass(frame);
    }
}

static stage stage_after(stage before, call which) {
    switch (which) {
    case BEGIN_FRAME: return RAW;
    case NEXT_FRAME:
    case END_PASS: return FRAME;
    case BEGIN_PASS: return PASS;
    case END_FRAME:
    case PRESENT: return IDLE;
    default: return before;
    }
}

// Makes the call, checks it against the table and returns the stage that it leads to.
static stage check_call(machine *m, stage now, call which) {
    const char *cure = missing[which][now];
    const cadre_status status = make(m, which, m->frame);
    assert_that(status == (cure ? CADRE_ERROR_OUT_OF_ORDER : CADRE_OK), "%s in stage %d: %d, %s",
                names[which], now, status, cadre_last_error());
    if (!cure) return stage_after(now, which);
    assert_error_mentions(names[which]);
    assert_error_mentions(cure);
    return now;
}

static void enter(machine *m, stage wanted) {
    if (wanted == RAW) check_call(m, IDLE, BEGIN_FRAME);
    if (wanted >= FRAME) check_call(m, IDLE, NEXT_FRAME);
    if (wanted == PASS) check_call(m, FRAME, BEGIN_PASS);
}

static void leave(machine *m, stage now) {
    if (now == PASS) check_call(m, PASS, END_PASS);
    if (now >= FRAME) check_call(m, FRAME, PRESENT);
    if (now == RAW) check_call(m, RAW, END_FRAME);
    gpu_assert_still_draws(m->context);
}

static machine machine_create(void **state) {
    machine m = {.context = ((gpu_fixture *)*state)->context};
    m.buffer = cadre_gpu_buffer_create(m.context, "words", WGPUBufferUsage_CopyDst, 4);
    m.frame = gpu_next_frame(m.context);
    assert_ok(cadre_frame_present(m.frame));
    return m;
}

static void each_call_in_each_state_works_or_names_the_missing_call(void **state) {
    machine m = machine_create(state);
    for (stage now = IDLE; now < STAGE_COUNT; now++) {
        for (call which = 0; which < CALL_COUNT; which++) {
            enter(&m, now);
            leave(&m, check_call(&m, now, which));
        }
    }
    wgpuBufferRelease(m.buffer);
}

static void random_sequences_follow_the_table(void **state) {
    machine m = machine_create(state);
    uint64_t seed = 7;
    stage now = IDLE;
    for (int i = 0; i < 5000; i++) now = check_call(&m, now, random_below(&seed, CALL_COUNT));
    leave(&m, now);
    wgpuBufferRelease(m.buffer);
}

static void a_presented_or_empty_frame_is_refused_in_each_state(void **state) {
    machine m = machine_create(state);
    const cadre_frame frames[] = {m.frame, {0}};
    for (stage now = IDLE; now < STAGE_COUNT; now++) {
        enter(&m, now);
        for (call which = SUBMIT; which < CALL_COUNT; which++)
            for (size_t i = 0; i < CADRE_COUNT_OF(frames); i++)
                assert_fails(make(&m, which, frames[i]), CADRE_ERROR_OUT_OF_ORDER, NEXT);
        leave(&m, now);
    }
    wgpuBufferRelease(m.buffer);
}

static void try_everything(machine *m) {
    for (call which = 0; which < CALL_COUNT; which++) {
        assert_int_equal(make(m, which, m->frame), CADRE_ERROR_OUT_OF_ORDER);
        if (which < SUBMIT) assert_error_mentions("return from the callback");
    }
    cadre_context_release(m->context);
    assert_error_mentions("cadre_context_release: called from inside a callback");
    m->callbacks++;
}

static void on_done(cadre_status status, void *m) {
    assert_ok(status);
    try_everything(m);
}

static void on_pixels(cadre_status status, const cadre_image *image, void *m) {
    (void)image;
    on_done(status, m);
}

static void calls_from_inside_callbacks_are_refused_in_each_state(void **state) {
    machine m = machine_create(state);
    for (stage now = IDLE; now < STAGE_COUNT; now++) {
        m.callbacks = 0;
        enter(&m, FRAME);
        assert_ok(cadre_frame_on_done(m.frame, on_done, &m));
        assert_ok(cadre_frame_read(m.frame, nullptr, on_pixels, &m));
        assert_ok(cadre_frame_present(m.frame));
        wgpuDevicePoll(m.context->device, true, nullptr);
        enter(&m, now);
        assert_int_equal(m.callbacks, 0);
        assert_ok(cadre_context_poll(m.context));
        assert_int_equal(m.callbacks, 2);
        leave(&m, now);
    }
    wgpuBufferRelease(m.buffer);
}

static void on_log(cadre_log_level level, const char *message, void *m) {
    (void)level, (void)message;
    try_everything(m);
}

static void calls_from_inside_the_log_are_refused(void **state) {
    (void)state;
    machine m = {};
    m.context = cadre_context_create(
        &(cadre_context_desc){.width = 4, .height = 4, .log = on_log, .log_user = &m});
    assert_made(m.context);
    enter(&m, FRAME);
    cadre_context_log(m.context, CADRE_LOG_WARNING, "mind the gap");
    assert_int_equal(m.callbacks, 1);
    leave(&m, FRAME);
    cadre_context_release(m.context);
}

static void a_context_can_be_released_in_each_state(void **state) {
    (void)state;
    for (stage now = IDLE; now < STAGE_COUNT; now++) {
        machine m = {.context =
                         cadre_context_create(&(cadre_context_desc){.width = 4, .height = 4})};
        // The target keeps the context's memory, so that it can still be asked.
        cadre_target *target =
            cadre_target_create(m.context, &(cadre_target_desc){.width = 1, .height = 1});
        assert_made(target);
        enter(&m, now);
        if (now >= FRAME) check_call(&m, now, ON_DONE);
        cadre_error_set(CADRE_ERROR_IO, "an earlier failure");
        cadre_context_release(m.context);
        assert_fails(cadre_last_status(), CADRE_ERROR_IO, "an earlier failure");
        assert_int_equal(m.answer.calls, now >= FRAME);
        assert_int_equal(m.answer.status, now >= FRAME ? CADRE_ERROR_GPU : CADRE_OK);
        for (call which = 0; which < CALL_COUNT; which++)
            assert_int_equal(make(&m, which, m.frame), CADRE_ERROR_OUT_OF_ORDER);
        cadre_context_release(m.context);
        assert_error_mentions("has been released");
        cadre_target_release(target);
    }
}

static void a_null_context_is_refused(void **state) {
    (void)state;
    machine m = {};
    for (call which = 0; which < SUBMIT; which++)
        assert_fails(make(&m, which, m.frame), CADRE_ERROR_INVALID_ARGUMENT, "context is NULL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(each_call_in_each_state_works_or_names_the_missing_call),
        gpu_test(random_sequences_follow_the_table),
        gpu_test(a_presented_or_empty_frame_is_refused_in_each_state),
        gpu_test(calls_from_inside_callbacks_are_refused_in_each_state),
        cmocka_unit_test(calls_from_inside_the_log_are_refused),
        cmocka_unit_test(a_context_can_be_released_in_each_state),
        cmocka_unit_test(a_null_context_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
