#include "render/random_scene.h"
#include "scene/scene_fixture.h"

#include <float.h>

static const cadre_vec3 X = {1, 0, 0};
static const cadre_vec3 Y = {0, 1, 0};
static const cadre_vec3 Z = {0, 0, 1};

static void rotations_are_right_handed_and_compose_from_the_right(void **state) {
    (void)state;
    const cadre_quat about_y = cadre_quat_axis_angle((cadre_vec3){0, 7, 0}, CADRE_PI / 2);
    const cadre_quat about_z = cadre_quat_axis_angle(Z, cadre_radians(90));
    assert_vec3(cadre_quat_rotate(about_y, X), 0, 0, -1);
    assert_vec3(cadre_quat_rotate(cadre_quat_mul(about_y, about_z), X), 0, 1, 0);
    assert_vec3(cadre_quat_rotate(cadre_quat_mul(about_z, about_y), X), 0, 0, -1);
    assert_vec3(cadre_quat_rotate(cadre_quat_axis_angle((cadre_vec3){}, 1), X), 1, 0, 0);
}

static void a_rotation_of_any_length_is_normalised(void **state) {
    (void)state;
    const float lengths[] = {1e-15f, 1, 1e15f};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const cadre_quat q = cadre_quat_normalize((cadre_quat){0, lengths[i], 0, lengths[i]});
        assert_vec3(cadre_quat_rotate(q, X), 0, 0, -1);
    }
    assert_true(cadre_quat_normalize((cadre_quat){}).w == 1);
    assert_true(cadre_quat_normalize((cadre_quat){.x = FLT_MAX}).w == 1);
}

static void looking_points_minus_z_and_stays_upright(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const cadre_vec3 forward = cadre_vec3_normalize(random_vec3(&seed, 1));
        const cadre_quat q = cadre_quat_look(cadre_vec3_scale(forward, 9), Y);
        assert_vec3(cadre_quat_rotate(q, Z), -forward.x, -forward.y, -forward.z);
        assert_near(cadre_quat_rotate(q, X).y, 0, 1e-4);
        assert_true(cadre_quat_rotate(q, Y).y >= 0);
    }
    const cadre_quat down = cadre_quat_look((cadre_vec3){0, -1, 0}, Y);
    assert_vec3(cadre_quat_rotate(down, Z), 0, 1, 0);
    assert_vec3(cadre_quat_rotate(down, X), 1, 0, 0);
}

static void slerp_turns_steadily_the_short_way(void **state) {
    (void)state;
    const float degrees[] = {0.5f, 170, 350};
    const float short_ways[] = {0.5f, 170, -10};
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        const cadre_quat end = cadre_quat_axis_angle(Z, cadre_radians(degrees[i]));
        const cadre_quat part = cadre_quat_slerp((cadre_quat){.w = 1}, end, 0.25f);
        const float angle = cadre_radians(short_ways[i] / 4);
        assert_vec3(cadre_quat_rotate(part, X), cosf(angle), sinf(angle), 0);
    }
}

static void matrices_scale_then_turn_then_move(void **state) {
    (void)state;
    const cadre_mat4 m = cadre_mat4_compose(
        (cadre_vec3){10, 20, 30}, cadre_quat_axis_angle(Z, CADRE_PI / 2), (cadre_vec3){2, 3, 4});
    assert_true(m.m[12] == 10 && m.m[15] == 1);
    assert_vec3(cadre_mat4_point(m, (cadre_vec3){1, 1, 1}), 7, 22, 34);
    assert_vec3(cadre_mat4_direction(m, (cadre_vec3){1, 1, 1}), -3, 2, 4);
    cadre_mat4 step = cadre_mat4_identity();
    step.m[12] = 1;
    assert_vec3(cadre_mat4_point(cadre_mat4_mul(m, step), (cadre_vec3){}), 10, 22, 30);
    assert_vec3(cadre_mat4_point(cadre_mat4_mul(step, m), (cadre_vec3){}), 11, 20, 30);
}

static void a_transformed_box_is_the_box_of_its_corners(void **state) {
    (void)state;
    uint64_t seed = 2;
    const cadre_box box = {{-1, 0, 2}, {3, 1, 2}};
    assert_vec3(cadre_box_center(box), 1, 0.5f, 2);
    assert_vec3(cadre_box_half_size(box), 2, 0.5f, 0);
    for (int i = 0; i < 100; i++) {
        const cadre_quat turn = cadre_quat_normalize(random_rotation(&seed));
        const cadre_mat4 m = cadre_mat4_compose(random_vec3(&seed, 9), turn, random_vec3(&seed, 3));
        cadre_box corners = cadre_box_empty();
        for (int k = 0; k < 4; k++) {
            const cadre_vec3 corner = {k % 2 ? 3 : -1, k < 2 ? 0 : 1, 2};
            corners = cadre_box_add_point(corners, cadre_mat4_point(m, corner));
        }
        assert_true(vec3_is_near(cadre_box_transform(box, m).min, corners.min));
        assert_true(vec3_is_near(cadre_box_transform(box, m).max, corners.max));
        assert_true(cadre_box_is_empty(cadre_box_transform(cadre_box_empty(), m)));
    }
    assert_vec3(cadre_box_union(cadre_box_empty(), box).max, 3, 1, 2);
}

static void srgb_has_its_known_values_and_comes_back(void **state) {
    (void)state;
    const cadre_color color = cadre_color_hex(0xff800a);
    assert_near(color.r, 1, 1e-6);
    assert_near(color.g, 0.2158605, 1e-6);
    assert_near(color.b, 0.0030353, 1e-6);
    assert_vec3(cadre_color_rgb(color), color.r, color.g, color.b);
    for (int code = 0; code < 256; code++)
        assert_near(255 * cadre_linear_to_srgb(cadre_srgb_to_linear((float)code / 255)), code,
                    1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_are_right_handed_and_compose_from_the_right),
        cmocka_unit_test(a_rotation_of_any_length_is_normalised),
        cmocka_unit_test(looking_points_minus_z_and_stays_upright),
        cmocka_unit_test(slerp_turns_steadily_the_short_way),
        cmocka_unit_test(matrices_scale_then_turn_then_move),
        cmocka_unit_test(a_transformed_box_is_the_box_of_its_corners),
        cmocka_unit_test(srgb_has_its_known_values_and_comes_back),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
