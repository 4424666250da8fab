// A context with what it takes to draw one model after another.
#ifndef CADRE_COMMAND_STUDIO_H
#define CADRE_COMMAND_STUDIO_H

#include "cameras.h"
#include "shot.h"

typedef struct studio {
    const options *options;
    outcome *result; // Where failures and the context's warnings go now.
    cadre_context *context;
    cadre_renderer *renderer;
    cadre_scene *scene;
    cadre_target *targets[IMAGE_COUNT]; // Colour goes to the screen, so its own is NULL.
    cadre_view view;
    rig aimed;
} studio;

// `options` and `result` must be set, and the rest zeroed. Close it even if this fails.
bool open_studio(studio *s);
void close_studio(studio *s);

// Puts the model in place of the last one, poses it and aims the camera.
bool place_model(studio *s, cadre_model *model);

// Gives the GPU one view to draw, and does not wait for it.
bool draw_view(studio *s, uint32_t view);

// Waits for that view, and fills in all of `taken` but its paths.
bool fetch_view(studio *s, shot *taken);

#endif
