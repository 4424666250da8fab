#include "scene/camera.h"
#include "scene/scene_fixture.h"

static cadre_vec3 project(const cadre_camera *camera, float aspect, cadre_vec3 p) {
    const cadre_mat4 m = cadre_camera_clip_from_world(camera, aspect);
    const float w = m.m[3] * p.x + m.m[7] * p.y + m.m[11] * p.z + m.m[15];
    assert_true(w > 0);
    return cadre_vec3_scale(cadre_mat4_point(m, p), 1 / w);
}

static void depth_is_reversed_and_has_no_end_without_a_far_plane(void **state) {
    (void)state;
    cadre_camera camera = {.fov = CADRE_PI / 2, .near_plane = 2};
    assert_vec3(project(&camera, 2, (cadre_vec3){4, -2, -2}), 1, -1, 1);
    assert_vec3(project(&camera, 2, (cadre_vec3){4, 4, -8}), 0.25f, 0.5f, 0.25f);
    assert_near(project(&camera, 2, (cadre_vec3){0, 0, -2e9f}).z, 1e-9, 1e-12);
    camera.far_plane = 10; // Depth is near * (far - d) / (d * (far - near)).
    assert_vec3(project(&camera, 2, (cadre_vec3){0, 0, -2}), 0, 0, 1);
    assert_vec3(project(&camera, 2, (cadre_vec3){0, 0, -5}), 0, 0, 0.25f);
    assert_vec3(project(&camera, 2, (cadre_vec3){0, 0, -10}), 0, 0, 0);
}

static void an_orthographic_view_is_linear(void **state) {
    (void)state;
    const cadre_camera camera = {
        .position = {1, 0, 0}, .ortho_height = 4, .near_plane = 2, .far_plane = 10};
    assert_vec3(project(&camera, 2, (cadre_vec3){5, -2, -2}), 1, -1, 1);
    assert_vec3(project(&camera, 2, (cadre_vec3){3, 1, -8}), 0.5f, 0.5f, 0.25f);
}

static void look_at_faces_the_target_upright(void **state) {
    (void)state;
    cadre_camera camera = {.fov = CADRE_PI / 2, .near_plane = 1};
    cadre_camera_look_at(&camera, (cadre_vec3){5, 1, 0}, (cadre_vec3){0, 1, 0});
    assert_vec3(project(&camera, 1, (cadre_vec3){1, 3, -1}), 0.25f, 0.5f, 0.25f);
    assert_near(cadre_camera_depth(&camera, (cadre_vec3){1, 3, -1}), 4, 1e-5);
    cadre_camera_look_at(&camera, (cadre_vec3){0, 2, 0}, (cadre_vec3){0, 0, 0});
    assert_vec3(project(&camera, 1, (cadre_vec3){1, 0, 0}), 0.5f, 0, 0.5f);
}

// Returns how far out the furthest corner lies, where 1 is the edge of the picture.
static float assert_framed(const cadre_camera *camera, cadre_box box, float aspect) {
    float reach = 0;
    for (int i = 0; i < 8; i++) {
        const cadre_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                   i & 4 ? box.max.z : box.min.z};
        const cadre_vec3 p = project(camera, aspect, corner);
        assert_true(p.z > 0 && p.z < 1);
        reach = fmaxf(reach, fmaxf(fabsf(p.x), fabsf(p.y)));
    }
    assert_that(reach < 0.95f, "a corner is at %g", (double)reach);
    return reach;
}

static cadre_vec3 random_vector(uint64_t *seed, float low, float high) {
    cadre_vec3 v;
    v.x = random_between(seed, low, high);
    v.y = random_between(seed, low, high);
    v.z = random_between(seed, low, high);
    return v;
}

static void fit_fills_the_picture_from_a_millimetre_to_100_kilometres(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        const float scale = powf(10, (float)(i % 9 - 3));
        const float aspect = random_between(&seed, 0.4f, 2.5f);
        cadre_box box = {.min = random_vector(&seed, -3 * scale, 3 * scale)};
        box.max = cadre_vec3_add(box.min, random_vector(&seed, scale / 4, scale));
        if (i % 5 == 0) box.max.y = box.min.y;
        cadre_camera camera = {.fov = random_between(&seed, 0.2f, 1.2f),
                               .ortho_height = (float)(i % 2),
                               .far_plane = i % 4 == 0 ? 1 : 0};
        cadre_camera_look_at(&camera, (cadre_vec3){}, random_vector(&seed, -1, 1));
        cadre_camera_fit(&camera, box, aspect);
        assert_true(assert_framed(&camera, box, aspect) > 0.85f);
        const cadre_vec3 middle = project(&camera, aspect, cadre_box_center(box));
        assert_near(hypotf(middle.x, middle.y), 0, 1e-3);
    }
}

static void fit_copes_with_boxes_that_have_no_size(void **state) {
    (void)state;
    const cadre_box boxes[] = {
        {{1, 2, 3}, {1, 2, 3}}, {{0, 0, -5}, {0, 0, 5}}, {{1e5f, 0, 1e5f}, {1e5f, 0.001f, 1e5f}}};
    for (size_t i = 0; i < 2 * CADRE_COUNT_OF(boxes); i++) {
        cadre_camera camera = {.ortho_height = (float)(i % 2)};
        cadre_camera_fit(&camera, boxes[i / 2], 1);
        assert_framed(&camera, boxes[i / 2], 1);
    }
    cadre_camera camera = {};
    cadre_camera_fit(&camera, cadre_box_empty(), 1);
    assert_framed(&camera, (cadre_box){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}}, 1);
}

static void bad_input_leaves_the_camera_as_it_was(void **state) {
    (void)state;
    cadre_camera camera = {.position = {1, 2, 3}};
    cadre_camera_fit(&camera, (cadre_box){{0, 0, 0}, {INFINITY, 1, 1}}, 1);
    assert_error_mentions("too large");
    cadre_camera_fit(&camera, (cadre_box){}, NAN);
    assert_error_mentions("aspect");
    cadre_camera_look_at(&camera, (cadre_vec3){.x = NAN}, (cadre_vec3){});
    assert_error_mentions("NaN");
    cadre_camera_fit(nullptr, (cadre_box){}, 1);
    assert_error_mentions("NULL");
    assert_vec3(camera.position, 1, 2, 3);
}

static void a_camera_that_cannot_see_is_refused_by_field(void **state) {
    (void)state;

    const struct {
        cadre_camera camera;
        const char *field;
    } cases[] = {
        {{.fov = 60}, "fov"},
        {{.fov = NAN}, "fov"},
        {{.near_plane = -1}, "near_plane"},
        {{.near_plane = 2, .far_plane = 2}, "far_plane"},
        {{.ortho_height = -1}, "ortho_height"},
        {{.position.y = INFINITY}, "position"},
        {{.rotation.x = NAN}, "rotation"},
    };

    for (size_t i = 0; i < CADRE_COUNT_OF(cases); i++) {
        assert_fails(cadre_camera_resolve(&cases[i].camera, &(cadre_camera){}),
                     CADRE_ERROR_INVALID_ARGUMENT, cases[i].field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_is_reversed_and_has_no_end_without_a_far_plane),
        cmocka_unit_test(an_orthographic_view_is_linear),
        cmocka_unit_test(look_at_faces_the_target_upright),
        cmocka_unit_test(fit_fills_the_picture_from_a_millimetre_to_100_kilometres),
        cmocka_unit_test(fit_copes_with_boxes_that_have_no_size),
        cmocka_unit_test(bad_input_leaves_the_camera_as_it_was),
        cmocka_unit_test(a_camera_that_cannot_see_is_refused_by_field),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
