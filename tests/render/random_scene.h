// A seeded scene with one of everything, which keeps changing.
#ifndef TESTS_RENDER_RANDOM_SCENE_H
#define TESTS_RENDER_RANDOM_SCENE_H

#include "render/render_fixture.h"

enum { RANDOM_ENTITIES = 300, RANDOM_MESHES = 6, RANDOM_MATERIALS = 5 };

typedef struct random_entity {
    cadre_entity handle;
    // For the mesh that has a skin and a morph target.
    bool is_posed;
    uint32_t joints[2]; // Places in `entities`.
    float morph_weight;
} random_entity;

typedef struct random_scene {
    render_fixture *f;
    uint64_t seed;
    cadre_mesh *meshes[RANDOM_MESHES];
    cadre_material *materials[RANDOM_MATERIALS];
    random_entity entities[RANDOM_ENTITIES]; // A parent comes before its children.
} random_scene;

cadre_vec3 random_vec3(uint64_t *seed, float reach);
cadre_quat random_rotation(uint64_t *seed);

// Fills the fixture's scene.
void random_scene_open(random_scene *r, render_fixture *f, uint64_t seed);
void random_scene_close(random_scene *r);

void random_scene_edit(random_scene *r);

// Mostly a small step, and now and then a cut.
void random_scene_move_camera(random_scene *r);

// Builds the scene as it is now from nothing, with no history. The caller releases it.
cadre_scene *random_scene_copy(const random_scene *r);

#endif
