#include "app/loop.h"

#include "app/film.h"
#include "app/run_variables.h"
#include "app/window.h"
#include "assets/store.h"
#include "gpu/frame.h"

#include <stdio.h>
#include <time.h>

static const double FIXED_STEP = 1.0 / 60;
static const double LONGEST_STEP = 0.25; // After a stall, things slow down instead of leaping.

enum { SCREENSHOT_ATTEMPTS = 3 }; // A surface that is being replaced skips two frames.

struct cadre_loop {
    cadre_window *window;
    cadre_context *context;
    cadre_log_fn *log;
    void *log_user;
    cadre_status status; // The first failure, and its message.
    char message[CADRE_ERROR_CAPACITY];
    cadre_input headless_input;

    uint64_t frame_limit, frame_count; // Turns that a window skipped do not count.
    uint64_t skipped_frames;           // The context's total when this turn began.
    bool is_ending, has_slept;

    cadre_film *film;
    char *screenshot;
    bool has_screenshot;
    uint32_t screenshot_attempts;

    double clock, step, time;
};

static double now(void) {
    struct timespec time = {};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

bool cadre_loop_check(cadre_loop *loop, cadre_status status) {
    if (status == CADRE_OK || status == CADRE_SKIPPED) return true;
    if (loop->status != CADRE_OK) return false;
    loop->status = status;
    if (cadre_last_status() != status)
        cadre_error_set(status, "the program stopped with status %d", (int)status);
    snprintf(loop->message, sizeof loop->message, "%s", cadre_last_error());
    loop->log(CADRE_LOG_ERROR, loop->message, loop->log_user);
    return false;
}

static void measure_screen(cadre_loop *loop) {
    const cadre_target *screen = cadre_gpu_screen(loop->context);
    loop->headless_input.width = screen->width;
    loop->headless_input.height = screen->height;
}

static cadre_status open_loop(cadre_loop *loop, cadre_loop_desc *desc) {
    CADRE_TRY(cadre_apply_run_variables(desc));
    loop->frame_limit = desc->frames;
    if (desc->screenshot) {
        loop->screenshot = cadre_alloc_string(desc->screenshot);
        if (!loop->screenshot) return CADRE_ERROR_OUT_OF_MEMORY;
    }
    if (desc->record) {
        loop->film = cadre_film_open(desc->record);
        if (!loop->film) return cadre_failure();
        desc->window.fixed_size |= cadre_film_is_raw(loop->film);
    }
    if (!desc->headless) {
        loop->window = cadre_window_create(&desc->window);
        if (!loop->window && cadre_last_status() == CADRE_ERROR_NO_DISPLAY)
            return CADRE_FAIL(CADRE_ERROR_NO_DISPLAY, "%s; CADRE_HEADLESS=1 runs without a window",
                              cadre_last_error());
        if (!loop->window) return cadre_failure();
    }
    desc->context.surface = cadre_window_surface(loop->window);
    desc->context.width = desc->window.width;
    desc->context.height = desc->window.height;
    loop->context = cadre_context_create(&desc->context);
    if (!loop->context) return cadre_failure();
    measure_screen(loop);
    return CADRE_OK;
}

cadre_loop *cadre_loop_create(const cadre_loop_desc *desc) {
    cadre_loop_desc full = desc ? *desc : (cadre_loop_desc){};
    if (!full.context.log) full.context.log = cadre_log_to_stderr;
    cadre_loop *loop = cadre_alloc(1, sizeof *loop);
    if (!loop) {
        full.context.log(CADRE_LOG_ERROR, cadre_last_error(), full.context.log_user);
        return nullptr;
    }
    loop->log = full.context.log;
    loop->log_user = full.context.log_user;
    if (cadre_loop_check(loop, open_loop(loop, &full))) return loop;
    cadre_loop_finish(loop, CADRE_OK);
    return nullptr;
}

static void save_screenshot(cadre_status status, const cadre_image *image, void *user) {
    cadre_loop *loop = user;
    if (status != CADRE_OK || loop->status != CADRE_OK) return;
    loop->has_screenshot = cadre_loop_check(loop, cadre_image_save_png(image, loop->screenshot));
}

static void record_frame(cadre_status status, const cadre_image *image, void *user) {
    cadre_loop *loop = user;
    if (loop->status == CADRE_OK && cadre_loop_check(loop, status))
        cadre_loop_check(loop, cadre_film_add(loop->film, image));
}

static void record_and_save(cadre_status status, const cadre_image *image, void *user) {
    record_frame(status, image, user);
    save_screenshot(status, image, user);
}

// A window's picture is gone once presented, so it has to be asked for beforehand.
static void ask_for_screenshot(cadre_loop *loop) {
    if (!loop->screenshot || !loop->window || loop->screenshot_attempts > 0) return;
    loop->screenshot_attempts = 1;
    cadre_gpu_read_presented(loop->context, loop->film ? record_and_save : save_screenshot, loop);
}

static bool awaits_screenshot(cadre_loop *loop) {
    if (loop->screenshot_attempts == 0 ||
        !cadre_loop_check(loop, cadre_context_wait(loop->context)))
        return false;
    return !loop->has_screenshot && loop->screenshot_attempts++ <= SCREENSHOT_ATTEMPTS;
}

void cadre_loop_quit(cadre_loop *loop) {
    if (!loop) return;
    loop->is_ending = true;
    ask_for_screenshot(loop);
}

bool cadre_loop_is_interactive(const cadre_loop *loop) {
    return loop->window && loop->frame_limit == 0 && !loop->film;
}

static bool gather_input(cadre_loop *loop, float wait_seconds) {
    if (!loop->window) {
        measure_screen(loop);
        if (wait_seconds > 0) nanosleep(&(struct timespec){.tv_nsec = 1000000}, nullptr);
        return true;
    }
    if (!cadre_loop_check(loop, cadre_window_poll(loop->window, wait_seconds))) return false;
    const cadre_input *input = cadre_window_input(loop->window);
    for (size_t i = 0; i < input->event_count; i++)
        if (input->events[i].type == CADRE_EVENT_CLOSE) cadre_loop_quit(loop);
    return true;
}

static void advance_clock(cadre_loop *loop, bool was_skipped) {
    const double previous = loop->clock;
    loop->clock = now();
    if (!cadre_loop_is_interactive(loop))
        loop->step = was_skipped && loop->window ? 0 : FIXED_STEP;
    else if (loop->has_slept || previous == 0)
        loop->step = FIXED_STEP;
    else
        loop->step = fmin(loop->clock - previous, LONGEST_STEP);
    loop->time += loop->step;
    loop->has_slept = false;
}

bool cadre_loop_sleep(cadre_loop *loop, float seconds) {
    // A frame that was skipped though the window has an area is still owed.
    const cadre_input *input = cadre_loop_input(loop);
    const bool is_owed = loop->context->stats.skipped_frames != loop->skipped_frames &&
                         input->width > 0 && input->height > 0;
    if (is_owed || loop->is_ending || loop->status != CADRE_OK) return true;
    loop->has_slept = true;
    return cadre_window_wait(loop->window, seconds);
}

// Left to themselves, detail levels arrive in a different frame on each run.
static cadre_status settle_levels(const cadre_loop *loop) {
    cadre_assets *assets = loop->context->slots[CADRE_SLOT_ASSETS].state;
    if (!assets || cadre_loop_is_interactive(loop)) return CADRE_OK;
    return cadre_assets_wait_for_levels(assets);
}

bool cadre_loop_begin_turn(cadre_loop *loop) {
    const uint64_t skipped_frames = loop->context->stats.skipped_frames;
    const bool was_skipped = skipped_frames != loop->skipped_frames;
    loop->skipped_frames = skipped_frames;
    if (was_skipped && loop->window && loop->frame_count > 0) loop->frame_count--;
    if (loop->frame_limit && loop->frame_count >= loop->frame_limit) return false;
    if ((loop->is_ending && !awaits_screenshot(loop)) || loop->status != CADRE_OK) return false;
    if (loop->film && loop->screenshot_attempts == 0)
        cadre_gpu_read_presented(loop->context, record_frame, loop);
    if (++loop->frame_count == loop->frame_limit) ask_for_screenshot(loop);
    if (!gather_input(loop, was_skipped ? (float)FIXED_STEP : 0)) return false;
    advance_clock(loop, was_skipped);
    return cadre_loop_check(loop, settle_levels(loop));
}

bool cadre_loop_next(cadre_loop *loop) {
    return loop && cadre_loop_begin_turn(loop) &&
           cadre_loop_check(loop, cadre_context_poll(loop->context));
}

static cadre_status finish_screenshot(cadre_loop *loop) {
    if (loop->window) {
        CADRE_TRY(cadre_context_wait(loop->context));
    } else if (loop->context->stats.frames > 0) {
        cadre_image image = {};
        CADRE_TRY(cadre_context_read(loop->context, nullptr, &image));
        save_screenshot(CADRE_OK, &image, loop);
        cadre_image_free(&image);
    }
    if (loop->has_screenshot || loop->status != CADRE_OK) return loop->status;
    return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                      "%s: there is no screenshot to save, as the last frame was never presented",
                      loop->screenshot);
}

cadre_status cadre_loop_finish(cadre_loop *loop, cadre_status status) {
    if (!loop) return cadre_failure();
    cadre_loop_check(loop, status);
    if (loop->screenshot && loop->status == CADRE_OK)
        cadre_loop_check(loop, finish_screenshot(loop));
    cadre_context_release(loop->context);
    cadre_loop_check(loop, cadre_film_close(loop->film)); // Releasing ran the last callbacks.
    cadre_window_release(loop->window);
    const cadre_status result = loop->status;
    if (result != CADRE_OK) cadre_error_set(result, "%s", loop->message);
    free(loop->screenshot);
    free(loop);
    return result;
}

cadre_context *cadre_loop_context(const cadre_loop *loop) { return loop ? loop->context : nullptr; }

cadre_window *cadre_loop_window(const cadre_loop *loop) { return loop ? loop->window : nullptr; }

const cadre_input *cadre_loop_input(const cadre_loop *loop) {
    return loop && !loop->window ? &loop->headless_input
                                 : cadre_window_input(cadre_loop_window(loop));
}

float cadre_loop_step_seconds(const cadre_loop *loop) { return loop ? (float)loop->step : 0; }

double cadre_loop_time(const cadre_loop *loop) { return loop ? loop->time : 0; }
