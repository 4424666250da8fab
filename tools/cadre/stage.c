#include "stage.h"

cadre_model_file *read_model(const options *o, const char *path, bool allow_missing_textures,
                             outcome *result) {
    cadre_model_file *file = cadre_model_file_load(
        path, &(cadre_load_desc){.root = o->root,
                                 .allow_missing_textures = allow_missing_textures,
                                 .max_decoded_bytes = o->max_decoded_bytes,
                                 .log = log_to_outcome,
                                 .log_user = result});
    if (!file) fail_from_library(result);
    return file;
}

bool dress_view(const options *o, cadre_context *context, cadre_view *view, outcome *result) {
    *view = o->view;
    cadre_color *background = &view->look.background_color;
    if (view->look.fog_density > 0 && background->a == 0) *background = cadre_color_hex(0xc4ccd6);
    view->look.fog_color = (cadre_vec3){background->r, background->g, background->b};
    if (!o->environment_path) return true;
    view->lighting.environment = cadre_environment_load(context, o->environment_path);
    return view->lighting.environment || fail_from_library(result);
}

// Lights in real units are hundreds of times too bright for an exposure of 0. Dimming them, where
// lowering the exposure would not, leaves the surroundings to fill the shadows. Whoever sets the
// exposure, or turns off the surroundings or the tone map, wants the file's own values.
static float max_illuminance(const options *o) {
    const bool is_literal = o->sets_exposure || o->view.lighting.no_environment ||
                            o->view.look.tone_map == CADRE_TONE_MAP_NONE;
    return is_literal ? 0 : 3;
}

bool spawn_model(const options *o, cadre_model *model, cadre_scene *scene, cadre_entity *root,
                 outcome *result) {
    const cadre_spawn_desc desc = {.scene = cadre_by_name(o->scene),
                                   .variant = cadre_by_name(o->variant),
                                   .no_lights = o->replaces_lights,
                                   .max_illuminance = max_illuminance(o)};
    return check(result, cadre_model_spawn(model, scene, &desc, root));
}
