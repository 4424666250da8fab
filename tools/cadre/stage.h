// From a model and the options to a scene and a view: what `view` and `render` share.
#ifndef CADRE_COMMAND_STAGE_H
#define CADRE_COMMAND_STAGE_H

#include "options.h"

// NULL on failure. Any thread may call it.
cadre_model_file *read_model(const options *o, const char *path, bool allow_missing_textures,
                             outcome *result);

// Sets the lighting and the look. The caller releases `view->lighting.environment`.
bool dress_view(const options *o, cadre_context *context, cadre_view *view, outcome *result);

// Adds the model to the scene, at rest.
bool spawn_model(const options *o, cadre_model *model, cadre_scene *scene, cadre_entity *root,
                 outcome *result);

#endif
