// An empty scene on a context that all the tests of a program share.
#ifndef TESTS_SCENE_FIXTURE_H
#define TESTS_SCENE_FIXTURE_H

#include "gpu/gpu_fixture.h"
#include "scene/scene.h"

#include <cadre/cadre.h>

typedef struct scene_fixture {
    cadre_context *context;
    gpu_log *log; // Empty at the start of each test.
    cadre_scene *scene;
    cadre_mesh *cube; // Of side 2.
    cadre_material *material;
} scene_fixture;

// The teardown fails if a mesh or a material has outlived the scene, or the log is not empty.
int scene_fixture_setup(void **state);
int scene_fixture_teardown(void **state);

#define scene_test(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, scene_fixture_setup, scene_fixture_teardown)
#define run_scene_tests(tests)                                                                     \
    cmocka_run_group_tests(tests, gpu_fixture_setup, gpu_fixture_teardown)

#define assert_vec3(actual, ...)                                                                   \
    assert_that(vec3_is_near((actual), (cadre_vec3){__VA_ARGS__}), "%s is (%g, %g, %g), not (%s)", \
                #actual, (double)(actual).x, (double)(actual).y, (double)(actual).z, #__VA_ARGS__)

bool vec3_is_near(cadre_vec3 a, cadre_vec3 b); // To within 0.0001.
bool same_entity(cadre_entity a, cadre_entity b);

cadre_entity add_entity(cadre_scene *scene, cadre_entity_desc desc);
cadre_entity_desc describe(const cadre_scene *scene, cadre_entity entity);
cadre_vec3 world_position(const cadre_scene *scene, cadre_entity entity);

// As the renderer does once it has uploaded them.
void forget_changes(cadre_scene *scene);
uint32_t change_count(const cadre_scene *scene); // Summed over the sets.

// How many meshes and materials are alive.
size_t asset_count(cadre_context *context);

// A line from (0, 0, 0), which follows joint 0, to (1, 0, 0), which follows joint 1. Its one morph
// target lifts the second end by 2.
cadre_mesh *make_limb(cadre_context *context);

#endif
