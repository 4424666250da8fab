// The App is the manual flow with the program's handlers between its steps.
#include "app/controls.h"
#include "app/loop.h"
#include "app/picks.h"
#include "base/error.h"
#include "base/values.h"

#include <cadre/app.h>
#include <cadre/model.h>
#include <cadre/wgpu.h>

static const float SHORTEST_FIXED_STEP = 1e-5f;
static const float IDLE_SECONDS = 0.2f;

struct cadre_app {
    cadre_app_desc desc;
    cadre_loop *loop;
    cadre_renderer *renderer;
    cadre_scene *scene;
    cadre_overlay *overlay; // NULL until it is asked for.
    cadre_picks picks;
    cadre_view view;
    cadre_controls controls;
    uint32_t width, height; // As `resize` was last told.
    double unstepped_seconds;
    bool is_framed, wants_redraw, is_over;
};

// CADRE_SKIPPED is no failure, so a handler may pass it on.
static cadre_status unless_skipped(cadre_status status) {
    return status == CADRE_SKIPPED ? CADRE_OK : status;
}

#define CALL_HANDLER(app, name, ...)                                                               \
    ((app)->desc.name ? unless_skipped((app)->desc.name(__VA_ARGS__, (app)->desc.user)) : CADRE_OK)

void cadre_app_fit_scene(cadre_app *app) {
    if (!app) return;
    const cadre_input *input = cadre_app_input(app);
    const cadre_rect viewport = app->view.viewport;
    const uint32_t width = viewport.width ? viewport.width : input->width;
    const uint32_t height = viewport.height ? viewport.height : input->height;
    cadre_controls_fit(&app->controls, &app->view.camera, cadre_scene_bounds(app->scene),
                       width && height ? (float)width / (float)height : 1);
    app->is_framed = app->wants_redraw = true;
}

static void frame_scene_once(cadre_app *app) {
    app->is_framed |= !cadre_camera_same_pose(&app->view.camera, &(cadre_camera){});
    if (!app->is_framed && cadre_scene_count(app->scene) > 0) cadre_app_fit_scene(app);
}

static cadre_status handle_input(cadre_app *app) {
    const cadre_input *input = cadre_app_input(app);
    for (size_t i = 0; i < input->event_count; i++)
        CADRE_TRY(CALL_HANDLER(app, event, app, &input->events[i]));
    if (!input->width || !input->height ||
        (input->width == app->width && input->height == app->height))
        return CADRE_OK;
    app->width = input->width;
    app->height = input->height;
    return CALL_HANDLER(app, resize, app, app->width, app->height);
}

static cadre_status run_fixed_steps(cadre_app *app, float seconds) {
    const double step = app->desc.fixed_step;
    app->unstepped_seconds += seconds;
    // Steps that divide a turn exactly would otherwise lose one to rounding.
    while (app->unstepped_seconds >= step * (1 - 1e-4)) {
        app->unstepped_seconds -= step;
        CADRE_TRY(CALL_HANDLER(app, fixed_update, app, app->desc.fixed_step));
    }
    return CADRE_OK;
}

static cadre_status update(cadre_app *app) {
    const float seconds = cadre_loop_step_seconds(app->loop);
    CADRE_TRY(run_fixed_steps(app, seconds));
    CADRE_TRY(CALL_HANDLER(app, update, app, seconds));
    app->wants_redraw |= cadre_scene_animate(app->scene, seconds);
    frame_scene_once(app);
    app->wants_redraw |= cadre_controls_update(&app->controls, &app->view.camera,
                                               cadre_app_input(app), app->scene, seconds);
    return CADRE_OK;
}

static cadre_status render(cadre_app *app, cadre_frame frame) {
    CADRE_TRY(app->desc.render ? CALL_HANDLER(app, render, app, frame)
                               : cadre_app_render_scene(app, frame));
    return cadre_picks_record(&app->picks, app, frame);
}

static cadre_status draw(cadre_app *app) {
    cadre_frame frame;
    const cadre_status acquired = cadre_context_next_frame(cadre_app_context(app), &frame);
    if (acquired != CADRE_OK) return unless_skipped(acquired);
    cadre_loop_check(app->loop, render(app, frame));
    // The frame is ended after a failure too, so that its callbacks can fire before `teardown`.
    if (cadre_loop_check(app->loop, cadre_frame_present(frame))) return CADRE_OK;
    if (cadre_frame_end_pass(frame) == CADRE_OK) cadre_frame_present(frame);
    return CADRE_OK;
}

static cadre_status sleep_until_needed(cadre_app *app) {
    // Callbacks must not be left waiting through a sleep, and may ask for another turn.
    if (!app->wants_redraw) CADRE_TRY(cadre_context_wait(cadre_app_context(app)));
    app->wants_redraw |= app->picks.was_answered;
    while (!app->wants_redraw &&
           !cadre_loop_sleep(app->loop, app->desc.idle ? IDLE_SECONDS : INFINITY))
        CADRE_TRY(CALL_HANDLER(app, idle, app));
    return CADRE_OK;
}

static cadre_status scale_overlay(const cadre_app *app) {
    if (!app->overlay) return CADRE_OK;
    return cadre_overlay_set_scale(app->overlay, cadre_window_scale(cadre_app_window(app)));
}

static cadre_status run_turns(cadre_app *app) {
    const bool on_demand = app->desc.on_demand && cadre_loop_is_interactive(app->loop);
    while (cadre_loop_begin_turn(app->loop)) {
        app->wants_redraw = false;
        app->view.time = (float)cadre_app_time(app);
        CADRE_TRY(scale_overlay(app));
        CADRE_TRY(handle_input(app));
        CADRE_TRY(cadre_context_poll(cadre_app_context(app)));
        app->picks.was_answered = false; // This turn shows what came of those answers.
        CADRE_TRY(update(app));
        CADRE_TRY(draw(app));
        if (app->overlay) cadre_overlay_clear(app->overlay);
        if (on_demand) CADRE_TRY(sleep_until_needed(app));
    }
    return CADRE_OK;
}

static cadre_status run_handlers(cadre_app *app) {
    CADRE_TRY(CALL_HANDLER(app, setup, app));
    frame_scene_once(app);
    return run_turns(app);
}

static cadre_status prepare(cadre_app *app) {
    if (!(app->desc.fixed_step >= SHORTEST_FIXED_STEP && isfinite(app->desc.fixed_step)))
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "fixed_step is %g, and must be %g seconds or more",
                          (double)app->desc.fixed_step, (double)SHORTEST_FIXED_STEP);
    app->renderer = cadre_renderer_create(cadre_app_context(app));
    if (app->renderer) app->scene = cadre_scene_create(cadre_app_context(app));
    return app->scene ? CADRE_OK : cadre_failure();
}

static cadre_loop *create_loop(const cadre_app_desc *desc) {
    return cadre_loop_create(&(cadre_loop_desc){
        .window = {.title = desc->title,
                   .width = desc->width,
                   .height = desc->height,
                   .fullscreen = desc->fullscreen,
                   .gamepads = desc->gamepads},
        .context = {.frames_in_flight = desc->frames_in_flight,
                    .no_vsync = desc->no_vsync,
                    .stencil = desc->stencil,
                    .disabled_features = desc->disabled_features,
                    .gpu_budget_bytes = desc->gpu_budget_bytes,
                    .log = desc->log,
                    .log_user = desc->user},
        .headless = desc->headless,
        .frames = desc->frames,
        .screenshot = desc->screenshot,
        .record = desc->record,
    });
}

cadre_status cadre_app_run(const cadre_app_desc *desc) {
    cadre_app app = {.desc = desc ? *desc : (cadre_app_desc){}};
    app.desc.fixed_step = cadre_or_default(app.desc.fixed_step, 1.0f / 60);
    app.loop = create_loop(&app.desc);
    if (!app.loop) return cadre_failure();
    if (cadre_loop_check(app.loop, prepare(&app))) {
        cadre_loop_check(app.loop, run_handlers(&app));
        app.is_over = true;
        // What `teardown` frees may be what a callback of the last frame is waiting to use.
        cadre_loop_check(app.loop, cadre_context_wait(cadre_app_context(&app)));
        cadre_picks_drop(&app.picks);
        if (app.desc.teardown) app.desc.teardown(&app, app.desc.user);
    }
    cadre_overlay_release(app.overlay);
    cadre_scene_release(app.scene);
    cadre_renderer_release(app.renderer);
    return cadre_loop_finish(app.loop, CADRE_OK);
}

void cadre_app_quit(cadre_app *app) {
    if (app) cadre_loop_quit(app->loop);
}

void cadre_app_redraw(cadre_app *app) {
    if (app) app->wants_redraw = true;
}

cadre_status cadre_app_render_scene(cadre_app *app, cadre_frame frame) {
    CADRE_REQUIRE(app);
    CADRE_TRY(cadre_renderer_draw_scene(app->renderer, frame, &app->view, app->scene));
    if (!app->overlay) return CADRE_OK;
    CADRE_TRY(cadre_overlay_draw_world(app->overlay, frame, app->renderer, &app->view));
    return cadre_overlay_draw_screen(app->overlay, frame, nullptr);
}

cadre_status cadre_app_pick(cadre_app *app, cadre_vec2 pixel, cadre_pick_fn *receive, void *user) {
    CADRE_REQUIRE(app);
    CADRE_REQUIRE(receive);
    if (!CADRE_IS_FINITE(pixel))
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "cadre_app_pick: the pixel is not finite");
    if (app->is_over)
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                          "cadre_app_pick: the run is over, so no frame is left to pick in");
    CADRE_TRY(cadre_picks_add(&app->picks, pixel, receive, user));
    app->wants_redraw = true;
    return CADRE_OK;
}

cadre_overlay *cadre_app_overlay(cadre_app *app) {
    CADRE_REQUIRE_OR_NULL(app);
    if (!app->overlay) {
        app->overlay = cadre_overlay_create(cadre_app_context(app));
        scale_overlay(app);
    }
    return app->overlay;
}

static const cadre_loop *loop_of(const cadre_app *app) { return app ? app->loop : nullptr; }

cadre_context *cadre_app_context(const cadre_app *app) { return cadre_loop_context(loop_of(app)); }

cadre_renderer *cadre_app_renderer(const cadre_app *app) { return app ? app->renderer : nullptr; }

cadre_scene *cadre_app_scene(const cadre_app *app) { return app ? app->scene : nullptr; }

cadre_view *cadre_app_view(cadre_app *app) { return app ? &app->view : nullptr; }

cadre_controls *cadre_app_controls(cadre_app *app) { return app ? &app->controls : nullptr; }

cadre_window *cadre_app_window(const cadre_app *app) { return cadre_loop_window(loop_of(app)); }

const cadre_input *cadre_app_input(const cadre_app *app) { return cadre_loop_input(loop_of(app)); }

double cadre_app_time(const cadre_app *app) { return cadre_loop_time(loop_of(app)); }

float cadre_app_step_fraction(const cadre_app *app) {
    return app ? cadre_clamp((float)(app->unstepped_seconds / app->desc.fixed_step), 0, 1) : 0;
}
