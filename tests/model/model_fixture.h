// Small models, made and spawned in a scene_fixture.
#ifndef TESTS_MODEL_FIXTURE_H
#define TESTS_MODEL_FIXTURE_H

#include "scene/scene_fixture.h"
#include "support/gltf_builder.h"

// Mesh 0 is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), with those positions in accessor 0. Mesh
// 1 is two of them, with a morph target that moves every vertex by 1 along Z. Mesh 2 is the
// triangle with its first corner on joint 0 and the others on joint 1. No node uses them yet.
gltf *start_model(void);

// Adds a clip of one channel, with a key at each of `times`.
typedef struct test_clip {
    const char *name, *path;
    const char *interpolation; // NULL means LINEAR.
    int node;
    const float *times, *values;
    size_t key_count;
} test_clip;

void add_clip(gltf *file, test_clip clip);

// These release `file`. The instance is all that keeps the second one's model.
cadre_model *load_model(const scene_fixture *f, gltf *file);
cadre_entity spawn_once(const scene_fixture *f, gltf *file);

cadre_entity spawn(const scene_fixture *f, cadre_model *model, cadre_spawn_desc desc);
cadre_entity node_named(const scene_fixture *f, cadre_entity root, const char *name);

#endif
