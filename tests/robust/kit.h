// One of every object that Cadre makes, on a small context.
#ifndef TESTS_ROBUST_KIT_H
#define TESTS_ROBUST_KIT_H

#include "render/render_fixture.h"
#include "support/gltf_builder.h"

enum { KIT_SIDE = 16 };

// A text that works for each cadre_shader_kind.
extern const char *const kit_wgsl[3];

// One opaque green pixel.
extern const cadre_image kit_image;

// A square with a texture, a skin, a morph target, a clip, a variant, a camera and a light. The
// bytes last for good.
gltf_bytes kit_glb(void);

typedef struct kit {
    gpu_log log;
    cadre_context *context;
    render_fixture *f; // Its scene is a green wall, which no test changes.
    cadre_scene *scene;
    cadre_view view;  // Shows that scene, lit.
    cadre_mesh *limb; // With two joints and a morph target.
    cadre_material *material;
    cadre_entity entity, child; // A limb, and a cube with a light.
    cadre_entity stale;
    cadre_texture *texture;
    cadre_environment *environment;
    cadre_target *target;
    cadre_shader *shaders[3]; // By kind.
    cadre_simulation *simulation;
    cadre_model *model;
    cadre_entity instance;
    cadre_overlay *overlay;
} kit;

kit *kit_open(void);

// Fails if any WebGPU object outlives the context.
void kit_release(kit *k);

// The same, once the wall has been seen to draw.
void kit_close(kit *k);

// Draws the scene and the overlay in a frame of their own, and returns the first failure.
cadre_status kit_draw(kit *k);

// Releases the context, all of whose objects have gone, and fails if a WebGPU object is left.
void release_and_find_nothing_left(cadre_context *context);

#endif
