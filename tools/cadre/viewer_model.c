// The model that the viewer shows: opening it, replacing it and playing its clips.
#include "cameras.h"
#include "stage.h"
#include "viewer.h"

#include <string.h>

static constexpr float FADE_SECONDS = 0.2f;

const cadre_model_info *info_of(const viewer *v) {
    return cadre_model_get_info(cadre_instance_model(cadre_app_scene(v->app), v->root));
}

cadre_playback playback_of(const viewer *v) {
    cadre_playback playback = {};
    cadre_instance_playback(cadre_app_scene(v->app), v->root, &playback);
    return playback;
}

void choose_clip(viewer *v, uint32_t clip) {
    cadre_scene *scene = cadre_app_scene(v->app);
    const cadre_play_desc play = {.clip = cadre_by_index(clip), .fade_seconds = FADE_SECONDS};
    check(&v->result, clip < info_of(v)->clips.count
                          ? cadre_instance_play(scene, v->root, &play)
                          : cadre_instance_stop(scene, v->root, FADE_SECONDS));
}

static bool aim(viewer *v) {
    const cadre_input *input = cadre_app_input(v->app);
    const float aspect = input->height ? (float)input->width / (float)input->height : 1;
    rig aimed;
    if (!aim_camera(&v->options, cadre_app_scene(v->app), v->root, aspect, &aimed, &v->result))
        return false;
    *cadre_app_controls(v->app) = aimed.controls;
    cadre_app_view(v->app)->camera = aimed.camera;
    return true;
}

static cadre_model_file *read_watched(viewer *v, const options *o, const char *path, watch *files) {
    *files = start_watch(path);
    cadre_model_file *file = read_model(o, path, true, &v->result);
    if (file) extend_watch(files, cadre_model_file_get_info(file)->files);
    return file;
}

// Adds an instance beside the one on show. Zeroed on failure.
static cadre_entity spawn(viewer *v, const options *o, const cadre_model_file *file) {
    cadre_entity root = {};
    if (!file) return root;
    cadre_model *model = cadre_model_create(cadre_app_context(v->app), file);
    if (model)
        spawn_model(o, model, cadre_app_scene(v->app), &root, &v->result);
    else
        fail_from_library(&v->result);
    cadre_model_release(model);
    return root;
}

// Reads `path`, and returns a new instance of it, which is watched from now on.
static cadre_entity load(viewer *v, const options *o, const char *path) {
    watch files;
    cadre_model_file *file = read_watched(v, o, path, &files);
    const cadre_entity root = spawn(v, o, file);
    cadre_model_file_release(file);
    if (cadre_entity_exists(cadre_app_scene(v->app), root)) v->files = files;
    return root;
}

static bool put_on_show(viewer *v, cadre_entity root) {
    cadre_scene *scene = cadre_app_scene(v->app);
    if (!cadre_entity_exists(scene, root)) return false;
    if (cadre_entity_exists(scene, v->root)) cadre_entity_destroy(scene, v->root);
    v->root = root;
    return true;
}

static bool start_showing(viewer *v) {
    const options *o = &v->options;
    const cadre_play_desc play = {.clip = cadre_by_name(o->clip), .time = o->time};
    if ((o->clip || info_of(v)->clips.count > 0) &&
        !check(&v->result, cadre_instance_play(cadre_app_scene(v->app), v->root, &play)))
        return false;
    return aim(v);
}

bool read_first(viewer *v) {
    v->first_file = read_watched(v, &v->options, v->options.inputs[0], &v->files);
    return v->first_file != nullptr;
}

bool show_first(viewer *v) {
    const cadre_entity root = spawn(v, &v->options, v->first_file);
    cadre_model_file_release(v->first_file);
    v->first_file = nullptr;
    return put_on_show(v, root) && start_showing(v);
}

// The clip of the new file that stands for one of the old: by its name, else by its place.
static uint32_t same_clip(cadre_names before, uint32_t clip, cadre_names after) {
    const char *name = before.names[clip];
    if (clip < after.count && strcmp(after.names[clip], name) == 0) return clip;
    for (uint32_t i = 0; i < after.count; i++)
        if (strcmp(after.names[i], name) == 0) return i;
    return clip < after.count ? clip : 0;
}

static void carry_playback_over(viewer *v, cadre_entity root) {
    cadre_scene *scene = cadre_app_scene(v->app);
    const cadre_playback playback = playback_of(v);
    const cadre_names before = info_of(v)->clips;
    const cadre_names after = cadre_model_get_info(cadre_instance_model(scene, root))->clips;
    if (after.count == 0 || (before.count > 0 && !playback.has_clip)) return;
    const uint32_t clip = playback.has_clip ? same_clip(before, playback.clip, after) : 0;
    const cadre_play_desc play = {.clip = cadre_by_index(clip), .time = playback.time};
    if (check(&v->result, cadre_instance_play(scene, root, &play)))
        cadre_instance_set_paused(scene, root, playback.paused);
}

void reload(viewer *v) {
    const cadre_entity root = load(v, &v->options, v->path);
    if (!cadre_entity_exists(cadre_app_scene(v->app), root)) return;
    carry_playback_over(v, root);
    put_on_show(v, root);
    notify(v, "Read %s again", name_of(v->path));
}

// The options that pick parts of a file, or places in it, were meant for the first one.
void open_dropped(viewer *v, const char *path) {
    const options general = {.view.camera.fov = v->options.view.camera.fov,
                             .view.lighting.no_environment =
                                 v->options.view.lighting.no_environment,
                             .view.look.tone_map = v->options.view.look.tone_map,
                             .sets_exposure = v->options.sets_exposure,
                             .orthographic = v->options.orthographic,
                             .replaces_lights = v->options.replaces_lights,
                             .root = v->options.root,
                             .max_decoded_bytes = v->options.max_decoded_bytes};
    if (put_on_show(v, load(v, &general, path))) {
        v->options = general;
        format_path(v->path, "%s", path);
        v->notice = (notice){};
        start_showing(v);
    }
    report(v, path);
}
