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

bool spawn_model(const options *o, cadre_model *model, cadre_scene *scene, cadre_entity *root,
                 outcome *result) {
    const cadre_spawn_desc desc = {.scene = cadre_by_name(o->scene),
                                   .variant = cadre_by_name(o->variant),
                                   .no_lights = o->replaces_lights};
    return check(result, cadre_model_spawn(model, scene, &desc, root));
}
