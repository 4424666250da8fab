// cadre view: the App's handlers.
#include "clock.h"
#include "commands.h"
#include "stage.h"
#include "viewer.h"

#include <unistd.h>

static void log_to_viewer(cadre_log_level level, const char *message, void *user) {
    log_to_outcome(level, message, &((viewer *)user)->result);
}

static void step_clip(viewer *v, bool forward) {
    const uint32_t count = info_of(v)->clips.count;
    const cadre_playback playback = playback_of(v);
    if (count == 0) return;
    if (playback.has_clip)
        choose_clip(v, (playback.clip + (forward ? 1 : count - 1)) % count);
    else
        choose_clip(v, forward ? 0 : count - 1);
}

static void toggle_display(const viewer *v, cadre_display display) {
    cadre_look *look = &cadre_app_view(v->app)->look;
    look->display = look->display == display ? CADRE_DISPLAY_SHADED : display;
}

static void handle_key(viewer *v, cadre_key key) {
    cadre_app *app = v->app;
    cadre_window *window = cadre_app_window(app);
    switch (key) {
    case CADRE_KEY_LEFT:
    case CADRE_KEY_RIGHT: step_clip(v, key == CADRE_KEY_RIGHT); break;
    case CADRE_KEY_0: choose_clip(v, UINT32_MAX); break;
    case CADRE_KEY_SPACE:
        cadre_instance_set_paused(cadre_app_scene(app), v->root, !playback_of(v).paused);
        break;
    case CADRE_KEY_F: cadre_app_fit_scene(app); break;
    case CADRE_KEY_W: toggle_display(v, CADRE_DISPLAY_WIREFRAME); break;
    case CADRE_KEY_N: toggle_display(v, CADRE_DISPLAY_NORMALS); break;
    case CADRE_KEY_R: reload(v); break;
    case CADRE_KEY_S: v->wants_screenshot = true; break;
    case CADRE_KEY_F1:
    case CADRE_KEY_H:
        v->shows_help = !v->shows_help;
        v->notice = (notice){}; // It may be the hint.
        break;
    case CADRE_KEY_I:
        v->shows_statistics = !v->shows_statistics;
        cadre_renderer_set_measuring(cadre_app_renderer(app), v->shows_statistics);
        break;
    case CADRE_KEY_F11:
        cadre_window_set_fullscreen(window, !cadre_window_is_fullscreen(window));
        break;
    case CADRE_KEY_ESCAPE: cadre_app_quit(app); break;
    default:
        if (key >= CADRE_KEY_1 && key <= CADRE_KEY_9 && key - CADRE_KEY_1 < info_of(v)->clips.count)
            choose_clip(v, key - CADRE_KEY_1);
    }
}

static cadre_status handle_event(cadre_app *, const cadre_event *event, void *user) {
    viewer *v = user;
    if (event->type == CADRE_EVENT_DROP) {
        open_dropped(v, event->text);
        update_title(v);
    } else if (event->type == CADRE_EVENT_KEY && event->down && !event->repeat) {
        if (v->notice.is_error) v->notice = (notice){};
        handle_key(v, event->key);
        update_title(v);
    } else if (event->type == CADRE_EVENT_MOUSE_MOVE && !v->has_hinted && !*v->notice.text) {
        v->has_hinted = true;
        notify(v, "Press H for help");
    }
    return CADRE_OK;
}

// What happens with no input: files change, and notices expire.
static cadre_status idle(cadre_app *app, void *user) {
    viewer *v = user;
    if (has_changed(&v->files, v->path, info_of(v)->files)) {
        reload(v);
        update_title(v);
    }
    if (*v->notice.text && now() > v->notice.until) {
        v->notice = (notice){};
        cadre_app_redraw(app);
    }
    report(v, v->path);
    return CADRE_OK;
}

// A headless run holds back what it has to say, so that a failure is a single line.
static cadre_status update(cadre_app *app, float, void *user) {
    viewer *v = user;
    if (!cadre_app_window(app)) return CADRE_OK;
    if (v->shows_statistics) cadre_app_redraw(app); // They are of frames that follow each other.
    idle(app, v);
    return add_panels(v);
}

static void save_screenshot(cadre_status status, const cadre_image *image, void *user) {
    viewer *v = user;
    char path[32];
    unsigned number = 1;
    do snprintf(path, sizeof path, "cadre-%u.png", number++);
    while (access(path, F_OK) == 0);
    if (check(&v->result, status) && check(&v->result, cadre_image_save_png(image, path))) {
        print_line(stdout, "saved %s", path);
        fflush(stdout);
        notify(v, "Saved %s", path);
    }
    report(v, path);
}

// A screenshot is of the model alone, so it is taken before the panels are drawn.
static cadre_status render(cadre_app *app, cadre_frame frame, void *user) {
    viewer *v = user;
    if (!v->wants_screenshot) return cadre_app_render_scene(app, frame);
    v->wants_screenshot = false;
    CADRE_TRY(cadre_renderer_draw_scene(cadre_app_renderer(app), frame, cadre_app_view(app),
                                        cadre_app_scene(app)));
    CADRE_TRY(cadre_frame_read(frame, nullptr, save_screenshot, v));
    return cadre_overlay_draw_screen(cadre_app_overlay(app), frame, nullptr);
}

static cadre_status setup(cadre_app *app, void *user) {
    viewer *v = user;
    v->app = app;
    if (!dress_view(&v->options, cadre_app_context(app), cadre_app_view(app), &v->result) ||
        !show_first(v))
        return v->result.status;
    update_title(v);
    return CADRE_OK;
}

static void teardown(cadre_app *app, void *user) {
    cadre_environment_release(cadre_app_view(app)->lighting.environment);
    ((viewer *)user)->app = nullptr;
}

int run_view(const options *o) {
    viewer v = {.options = *o};
    format_path(v.path, "%s", o->inputs[0]);
    if (read_first(&v))
        check(&v.result, cadre_app_run(&(cadre_app_desc){.setup = setup,
                                                         .event = handle_event,
                                                         .update = update,
                                                         .render = render,
                                                         .idle = idle,
                                                         .teardown = teardown,
                                                         .user = &v,
                                                         .width = o->width,
                                                         .height = o->height,
                                                         .on_demand = true,
                                                         .log = log_to_viewer}));
    cadre_model_file_release(v.first_file);
    return report(&v, v.path);
}
