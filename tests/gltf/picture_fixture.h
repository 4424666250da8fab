// Draws generated files, looking straight at the square from (0, 0) to (1, 1).
#ifndef TESTS_GLTF_PICTURE_FIXTURE_H
#define TESTS_GLTF_PICTURE_FIXTURE_H

#include "gltf/samples.h"
#include "render/render_fixture.h"

enum { PICTURE_SIDE = 64 };

#define UNLIT "'extensions': {'KHR_materials_unlit': {}}"

// White, and without any specular light, so that it shows the cosine to a sun of intensity pi.
#define MATTE                                                                                      \
    "'pbrMetallicRoughness': {'metallicFactor': 0},"                                               \
    " 'extensions': {'KHR_materials_specular': {'specularFactor': 0}}"

int picture_setup(void **state);

#define picture_test(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, picture_setup, render_fixture_teardown)

// start_square(), with a material of these members.
gltf *start_painted(const char *material);

// The same, with a node that shows the square in it.
gltf *painted_square(const char *material);

// Puts an instance in the place of all that the scene held, and releases `model`.
cadre_entity show_model(render_fixture *f, gltf *model);

// Renders. `cells` is a square of letters, in rows that spaces divide, for the middles of the cells
// of the picture: R, G, B, Y, M, C, W, or . for black.
void assert_shows(render_fixture *f, const char *cells);

// Renders, and looks at the linear colour in the middle.
void assert_shade(render_fixture *f, float red, float green, float blue);

void shine_from(render_fixture *f, cadre_vec3 direction);

#endif
