// Several cameras round a model, and the arrays and camera files beside their pictures.
#include "command/command.h"

#include <cadre/math.h>

#include <jansson.h>
#include <stdio.h>

// As in unproject.py. The second square has two primitives, which are still one object.
static void save_two_squares(void) {
    gltf *model = make_square(2, "{'doubleSided': true}");
    gltf_change(model, "nodes", 0, "{'translation': [10, 0, 0]}");
    const char *primitive = "{'attributes': {'POSITION': 0}, 'material': 0}";
    gltf_change(model, "nodes", gltf_show(model, "%s, %s", primitive, primitive),
                "{'translation': [10.5, 0.25, -2], 'rotation': [0, 0.70710678, 0, 0.70710678]}");
    save_and_release(model, "a.glb");
}

#define render(...)                                                                                \
    cadre(0, "render", "a.glb", "-o", "a.png", "--size=50x30", "--camera-json=camera.json",        \
          __VA_ARGS__)

static void points_that_numpy_unprojects_land_on_the_surface(void **) {
    static const char script[] = TEST_SOURCE_DIR "/tests/command/unproject.py";
    const char *python = require_python("import numpy");
    save_two_squares();
    for (const char *const *lens = WORDS("--fov=50", "--ortho"); *lens; lens++) {
        render("--views=6", *lens, "--depth=depth.npy", "--normals=normals.npy", "--ids=ids.npy");
        expect_exit(0, WORDS(python, script, "6"));
    }
    assert_int_equal(count_files("."), 1 + 6 * 5);
}

static cadre_vec3 eye_of_view(unsigned view) {
    char path[32];
    snprintf(path, sizeof path, "camera-%04u.json", view);
    json_t *camera = json_load_file(path, 0, nullptr);
    const json_t *pose = json_object_get(camera, "world_from_camera");
    assert_int_equal(json_array_size(pose), 4);
    float eye[3];
    for (size_t row = 0; row < 3; row++)
        eye[row] = (float)json_number_value(json_array_get(json_array_get(pose, row), 3));
    json_decref(camera);
    return (cadre_vec3){eye[0], eye[1], eye[2]};
}

static float distance(cadre_vec3 a, cadre_vec3 b) {
    return cadre_vec3_length(cadre_vec3_sub(a, b));
}

static void a_turntable_carries_the_eye_round_the_target(void **) {
    save_two_squares();
    render("--turntable=4", "--eye=10,1,5", "--target=10,0,0");
    const cadre_vec3 expected[] = {{10, 1, 5}, {15, 1, 0}, {10, 1, -5}, {5, 1, 0}};
    for (unsigned i = 0; i < 4; i++) assert_near(distance(eye_of_view(i), expected[i]), 0, 1e-5);
    assert_true(file_exists("a-0003.png") && count_files(".") == 9);
}

static void views_are_spread_evenly_over_a_sphere(void **) {
    save_red_square("a.glb");
    render("--views=12");
    cadre_vec3 eyes[12];
    for (unsigned i = 0; i < 12; i++) eyes[i] = eye_of_view(i);
    const float radius = cadre_vec3_length(eyes[0]);
    for (size_t i = 0; i < 12; i++) {
        assert_near(cadre_vec3_length(eyes[i]), radius, 1e-4);
        // The best that 12 points can do, an icosahedron, has edges of 1.05 radii.
        for (size_t j = 0; j < i; j++) assert_true(distance(eyes[i], eyes[j]) > 0.85f * radius);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(points_that_numpy_unprojects_land_on_the_surface),
        scratch_test(a_turntable_carries_the_eye_round_the_target),
        scratch_test(views_are_spread_evenly_over_a_sphere),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
