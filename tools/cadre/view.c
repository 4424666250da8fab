// cadre view.
#include "cameras.h"
#include "commands.h"
#include "paths.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct viewer {
    options options;
    char path[PATH_CAPACITY];
    cadre_model_file *first_file; // Read before the window opens, so that a bad one shows none.
    outcome result;               // What has happened since the last report.
    cadre_entity root;
    bool wants_screenshot;
} viewer;

static void log_to_viewer(cadre_log_level level, const char *message, void *user) {
    log_to_outcome(level, message, &((viewer *)user)->result);
}

static int report(viewer *v, const char *path) {
    const int status = print_outcome(&v->result, path);
    v->result = (outcome){};
    return status;
}

static cadre_names clips_of(const cadre_scene *scene, cadre_entity root) {
    return cadre_model_get_info(cadre_instance_model(scene, root))->clips;
}

static cadre_playback playback_of(const cadre_app *app, const viewer *v) {
    cadre_playback playback = {};
    cadre_instance_playback(cadre_app_scene(app), v->root, &playback);
    return playback;
}

static void update_title(cadre_app *app, const viewer *v) {
    const cadre_playback playback = playback_of(app, v);
    const cadre_names clips = clips_of(cadre_app_scene(app), v->root);
    char title[512];
    if (playback.has_clip)
        snprintf(title, sizeof title, "%.200s - clip %u %.200s%s", name_of(v->path), playback.clip,
                 clips.names[playback.clip], playback.paused ? " (paused)" : "");
    else
        snprintf(title, sizeof title, "%.200s", name_of(v->path));
    for (char *c = title; *c; c++)
        if ((unsigned char)*c < ' ') *c = '?';
    if (cadre_app_window(app)) cadre_window_set_title(cadre_app_window(app), title);
}

static bool aim(cadre_app *app, viewer *v) {
    const cadre_input *input = cadre_app_input(app);
    const float aspect = input->height ? (float)input->width / (float)input->height : 1;
    rig aimed;
    if (!aim_camera(&v->options, cadre_app_scene(app), v->root, aspect, &aimed, &v->result))
        return false;
    *cadre_app_controls(app) = aimed.controls;
    cadre_app_view(app)->camera = aimed.camera;
    return true;
}

// Puts `file` in place of the model on show, which stays if this fails.
static bool show(cadre_app *app, viewer *v, const options *o, const cadre_model_file *file) {
    cadre_scene *scene = cadre_app_scene(app);
    cadre_entity root;
    cadre_model *model = cadre_model_create(cadre_app_context(app), file);
    const bool spawned =
        model ? spawn_model(o, model, scene, &root, &v->result) : fail_from_library(&v->result);
    cadre_model_release(model);
    if (!spawned) return false;
    const cadre_play_desc play = {.clip = cadre_by_name(o->clip), .time = o->time};
    if ((o->clip || clips_of(scene, root).count > 0) &&
        !check(&v->result, cadre_instance_play(scene, root, &play))) {
        cadre_entity_destroy(scene, root);
        return false;
    }
    if (cadre_entity_exists(scene, v->root)) cadre_entity_destroy(scene, v->root);
    v->root = root;
    return true;
}

static bool replace_model(cadre_app *app, viewer *v, const options *o, const char *path) {
    cadre_model_file *file = read_model(o, path, true, &v->result);
    const bool shown = file && show(app, v, o, file);
    cadre_model_file_release(file);
    report(v, path);
    return shown;
}

// The options that pick parts of a file, or places in it, were meant for the first one.
static void open_dropped(cadre_app *app, viewer *v, const char *path) {
    const options general = {.view.camera.fov = v->options.view.camera.fov,
                             .replaces_lights = v->options.replaces_lights,
                             .root = v->options.root};
    if (!replace_model(app, v, &general, path)) return;
    v->options = general;
    format_path(v->path, "%s", path);
    aim(app, v);
}

static void step_clip(cadre_app *app, viewer *v, bool forward) {
    const uint32_t count = clips_of(cadre_app_scene(app), v->root).count;
    if (count == 0) return;
    const uint32_t clip = (playback_of(app, v).clip + (forward ? 1 : count - 1)) % count;
    const cadre_play_desc play = {.clip = cadre_by_index(clip), .fade_seconds = 0.2f};
    check(&v->result, cadre_instance_play(cadre_app_scene(app), v->root, &play));
}

static void handle_key(cadre_app *app, viewer *v, cadre_key key) {
    cadre_window *window = cadre_app_window(app);
    switch (key) {
    case CADRE_KEY_LEFT:
    case CADRE_KEY_RIGHT: step_clip(app, v, key == CADRE_KEY_RIGHT); break;
    case CADRE_KEY_SPACE:
        cadre_instance_set_paused(cadre_app_scene(app), v->root, !playback_of(app, v).paused);
        break;
    case CADRE_KEY_F: cadre_app_frame_scene(app); break;
    case CADRE_KEY_R: replace_model(app, v, &v->options, v->path); break;
    case CADRE_KEY_S: v->wants_screenshot = true; break;
    case CADRE_KEY_F11:
        cadre_window_set_fullscreen(window, !cadre_window_is_fullscreen(window));
        break;
    case CADRE_KEY_ESCAPE: cadre_app_quit(app); break;
    default: break;
    }
}

static cadre_status handle_event(cadre_app *app, const cadre_event *event, void *user) {
    viewer *v = user;
    if (event->type == CADRE_EVENT_DROP)
        open_dropped(app, v, event->text);
    else if (event->type == CADRE_EVENT_KEY && event->down && !event->repeat)
        handle_key(app, v, event->key);
    else
        return CADRE_OK;
    update_title(app, v);
    report(v, v->path);
    return CADRE_OK;
}

static void save_screenshot(cadre_status status, const cadre_image *image, void *user) {
    viewer *v = user;
    char path[32];
    unsigned number = 1;
    do snprintf(path, sizeof path, "cadre-%u.png", number++);
    while (access(path, F_OK) == 0);
    if (check(&v->result, status) && check(&v->result, cadre_image_save_png(image, path)))
        print_line(stdout, "saved %s", path);
    fflush(stdout);
    report(v, v->path);
}

static cadre_status render(cadre_app *app, cadre_frame frame, void *user) {
    viewer *v = user;
    const cadre_status status = cadre_app_render_scene(app, frame);
    if (status != CADRE_OK || !v->wants_screenshot) return status;
    v->wants_screenshot = false;
    return cadre_frame_read(frame, nullptr, save_screenshot, v);
}

static cadre_status setup(cadre_app *app, void *user) {
    viewer *v = user;
    const bool ready =
        dress_view(&v->options, cadre_app_context(app), cadre_app_view(app), &v->result) &&
        show(app, v, &v->options, v->first_file) && aim(app, v);
    cadre_model_file_release(v->first_file);
    v->first_file = nullptr;
    if (!ready) return v->result.status;
    update_title(app, v);
    if (cadre_app_window(app)) report(v, v->path);
    return CADRE_OK;
}

static void teardown(cadre_app *app, void *user) {
    (void)user;
    cadre_environment_release(cadre_app_view(app)->lighting.environment);
}

int run_view(const options *o) {
    viewer v = {.options = *o};
    format_path(v.path, "%s", o->inputs[0]);
    v.first_file = read_model(o, o->inputs[0], true, &v.result);
    if (v.first_file)
        check(&v.result, cadre_app_run(&(cadre_app_desc){.setup = setup,
                                                         .event = handle_event,
                                                         .render = render,
                                                         .teardown = teardown,
                                                         .user = &v,
                                                         .width = o->width,
                                                         .height = o->height,
                                                         .on_demand = true,
                                                         .log = log_to_viewer}));
    cadre_model_file_release(v.first_file);
    return report(&v, v.path);
}
