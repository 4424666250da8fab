/// The easy way in: a window with a scene, an orbit camera and a loop that calls you.
///
///     static cadre_status setup(cadre_app *app, void *user) {
///         return cadre_scene_load(cadre_app_scene(app), "helmet.glb", NULL);
///     }
///
///     int main(void) { return cadre_app_run(&(cadre_app_desc){.setup = setup}); }
///
/// One turn of the loop is: `event` for each event, `resize` if the size has changed, a poll of the
/// context, `fixed_update`, `update`, the scene's animations, the camera controls, acquiring a
/// frame, `render`, presenting. The environment variables of <cadre/loop.h> apply.
#ifndef CADRE_APP_H
#define CADRE_APP_H

#include <cadre/controls.h>
#include <cadre/overlay.h>
#include <cadre/renderer.h>
#include <cadre/window.h>

typedef struct cadre_app cadre_app;

/// Every field is optional. A handler that returns an error ends the run with it; CADRE_SKIPPED is
/// none.
typedef struct cadre_app_desc {
    /// Unless it moves the camera, the scene is framed as soon as it holds anything.
    cadre_status (*setup)(cadre_app *app, void *user);
    cadre_status (*event)(cadre_app *app, const cadre_event *event, void *user);
    /// In pixels. Also called once before the first update, and never with a size of 0.
    cadre_status (*resize)(cadre_app *app, uint32_t width, uint32_t height, void *user);
    /// Called once for every `fixed_step` that has passed, whatever the frame rate.
    cadre_status (*fixed_update)(cadre_app *app, float seconds, void *user);
    cadre_status (*update)(cadre_app *app, float seconds, void *user);
    /// NULL means cadre_app_render_scene(). The App presents the frame afterwards.
    cadre_status (*render)(cadre_app *app, cadre_frame frame, void *user);
    /// Called five times a second while an `on_demand` App sleeps, to look at what is not input,
    /// such as files. Nothing is drawn unless it calls cadre_app_redraw().
    cadre_status (*idle)(cadre_app *app, void *user);
    /// Called last, if the run got as far as `setup`, even if that failed.
    void (*teardown)(cadre_app *app, void *user);
    void *user; ///< For the handlers and for `log`.

    const char *title;      ///< NULL means "Cadre".
    uint32_t width, height; ///< Logical; 0 means 1280 and 720.
    bool fullscreen;
    bool gamepads; ///< Look for gamepads, which adds to the start-up time.

    float fixed_step; ///< In seconds; 0 means 1/60.
    /// Sleep until there is input or cadre_app_redraw() is called. A run that is headless, is
    /// recorded or has a number of frames draws every turn regardless.
    bool on_demand;

    bool headless;          ///< Draw off screen, at a fixed step of 1/60 s.
    uint64_t frames;        ///< End after this many; 0 means when asked to.
    const char *screenshot; ///< A PNG file to save the last frame to.
    const char *record;     ///< Numbered PNGs or a pipe for every frame, as in cadre_loop_desc.

    // As in cadre_context_desc.
    bool no_vsync;
    uint32_t frames_in_flight;
    bool stencil;
    uint32_t disabled_features;
    uint64_t gpu_budget_bytes;
    cadre_log_fn *log; ///< NULL writes to stderr.
} cadre_app_desc;

/// Runs until the window is closed, cadre_app_quit() is called or something fails. A failure is
/// logged as well as returned, so the result suits main(). `desc` may be NULL.
CADRE_API cadre_status cadre_app_run(const cadre_app_desc *desc);

/// Makes this turn the last.
CADRE_API void cadre_app_quit(cadre_app *app);

/// Asks an `on_demand` App for one more turn. Call it from `update` for as long as things move.
CADRE_API void cadre_app_redraw(cadre_app *app);

/// The default `render`: records the App's view of its scene, and then its overlay, into the
/// frame's encoder.
CADRE_API cadre_status cadre_app_render_scene(cadre_app *app, cadre_frame frame);

/// Asks what lies under a pixel of the next frame, such as the input's `pointer`, as
/// cadre_renderer_pick() does with the App's view and scene. Nothing waits: `receive` is called
/// once, before a later `update`, or with CADRE_SKIPPED before `teardown` if no frame follows.
CADRE_API cadre_status cadre_app_pick(cadre_app *app, cadre_vec2 pixel, cadre_pick_fn *receive,
                                      void *user);

/// Points the camera at the whole scene, as after `setup`.
CADRE_API void cadre_app_fit_scene(cadre_app *app);

// These are the App's own, and live until `teardown` has returned.

CADRE_API cadre_context *cadre_app_context(const cadre_app *app);
CADRE_API cadre_renderer *cadre_app_renderer(const cadre_app *app);
CADRE_API cadre_scene *cadre_app_scene(const cadre_app *app);
/// Cleared after every turn, and kept at the window's scale. The first call makes it, and gives
/// NULL if memory runs out. A `render` that does without cadre_app_render_scene() draws it itself.
CADRE_API cadre_overlay *cadre_app_overlay(cadre_app *app);
/// The camera, the lighting and the look, to change at will. Each turn starts by setting its
/// `time`.
CADRE_API cadre_view *cadre_app_view(cadre_app *app);
CADRE_API cadre_controls *cadre_app_controls(cadre_app *app);
/// NULL in a headless run.
CADRE_API cadre_window *cadre_app_window(const cadre_app *app);
/// Never NULL. It also holds the size of the frame.
CADRE_API const cadre_input *cadre_app_input(const cadre_app *app);

/// The sum of the `seconds` given to `update`, this turn's included.
CADRE_API double cadre_app_time(const cadre_app *app);

/// The share of a `fixed_step` that has passed since the last `fixed_update`, from 0 to 1: the
/// weight with which to blend its last two states.
CADRE_API float cadre_app_step_fraction(const cadre_app *app);

#endif
