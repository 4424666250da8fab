#include "support/test.h"

#include <cadre/cadre.h>

static const cadre_vec3 ORIGIN = {0, 0, 0};

// A camera 10 m up the Z axis, which the controls have seen, in a picture 400 pixels tall.
typedef struct rig {
    cadre_controls controls;
    cadre_camera camera;
    cadre_input input;
    cadre_scene *scene;
} rig;

static bool step(rig *r, float seconds) {
    return cadre_controls_update(&r->controls, &r->camera, &r->input, r->scene, seconds);
}

static rig make_rig(cadre_controls_mode mode) {
    rig r = {.controls.mode = mode, .input = {.width = 400, .height = 400}};
    cadre_camera_look_at(&r.camera, (cadre_vec3){0, 0, 10}, ORIGIN);
    assert_false(step(&r, 0));
    return r;
}

static void drag(rig *r, cadre_mouse_button button, float x, float y) {
    r->input.mouse[button].down = true;
    r->input.pointer_delta = (cadre_vec2){x, y};
}

static void assert_at(const rig *r, double x, double y, double z) {
    assert_near(r->camera.position.x, x, 1e-3);
    assert_near(r->camera.position.y, y, 1e-3);
    assert_near(r->camera.position.z, z, 1e-3);
}

static void dragging_turns_about_what_the_camera_faces(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    drag(&r, CADRE_MOUSE_LEFT, 100, 0); // A quarter of the height is one radian.
    assert_true(step(&r, 0));
    assert_at(&r, -10 * sin(1), 0, 10 * cos(1));
    assert_near(cadre_camera_depth(&r.camera, ORIGIN), 10, 1e-3);

    drag(&r, CADRE_MOUSE_LEFT, -100, 50);
    assert_true(step(&r, 0));
    assert_at(&r, 0, 10 * sin(0.5), 10 * cos(0.5));
}

static void orbit_stops_short_of_the_pole(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    drag(&r, CADRE_MOUSE_LEFT, 0, 5000);
    for (int i = 0; i < 3; i++) step(&r, 0);
    assert_near(r.camera.position.y, 10, 0.01);
    assert_true(r.camera.position.z > 0);
}

static void movement_before_the_press_is_no_drag(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    const cadre_event events[] = {{.type = CADRE_EVENT_MOUSE_MOVE, .delta = {300, 0}},
                                  {.type = CADRE_EVENT_MOUSE_BUTTON, .down = true},
                                  {.type = CADRE_EVENT_MOUSE_MOVE, .delta = {100, 0}},
                                  {.type = CADRE_EVENT_MOUSE_BUTTON},
                                  {.type = CADRE_EVENT_MOUSE_MOVE, .delta = {50, 0}}};
    r.input.events = events;
    r.input.event_count = 5;
    r.input.mouse[CADRE_MOUSE_LEFT] = (cadre_button){.pressed = true, .released = true};
    r.input.pointer_delta.x = 450;
    step(&r, 0);
    assert_at(&r, -10 * sin(1), 0, 10 * cos(1));
}

static void panning_keeps_the_pivot_under_the_pointer(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    r.camera.fov = CADRE_PI / 2; // 20 m tall at the pivot.
    drag(&r, CADRE_MOUSE_RIGHT, 100, 40);
    step(&r, 0);
    assert_at(&r, -5, 2, 10);
}

static void zooming_brings_the_near_plane_along(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    r.input.wheel.y = 1;
    step(&r, 0);
    assert_at(&r, 0, 0, 8.8);
    for (int i = 0; i < 80; i++) step(&r, 0);
    assert_true(r.camera.position.z > 0 && r.camera.position.z < 0.001f);
    assert_true(r.camera.near_plane > 0 && r.camera.near_plane < r.camera.position.z / 100);
}

static void a_near_plane_of_the_programs_own_stays(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    r.camera.near_plane = 0.5f;
    r.input.wheel.y = 1;
    assert_true(step(&r, 0));
    cadre_controls_fit(&r.controls, &r.camera, (cadre_box){{-1, -1, -1}, {1, 1, 1}}, 1);
    assert_near(r.camera.near_plane, 0.5, 0);
}

static void an_orthographic_zoom_changes_the_height(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    r.camera.ortho_height = 100;
    r.input.wheel.y = 1;
    assert_true(step(&r, 0));
    assert_near(r.camera.ortho_height, 88, 1e-3);
    assert_at(&r, 0, 0, 10);
}

static void a_driven_camera_is_left_alone_and_then_taken_over(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    r.input.wheel.y = 1;
    step(&r, 0);
    for (int x = 2; x <= 4; x++) {
        cadre_camera_look_at(&r.camera, (cadre_vec3){(float)x, 0, 0}, ORIGIN);
        assert_false(step(&r, 0));
        assert_at(&r, x, 0, 0);
    }
    assert_true(step(&r, 0));
    assert_at(&r, 4 * 0.88, 0, 0);
}

static void flying_follows_the_keys_and_the_stick(void **) {
    rig r = make_rig(CADRE_CONTROLS_FLY);
    r.controls.speed = 2;
    r.input.keys[CADRE_KEY_W].down = true;
    step(&r, 0.5f);
    assert_at(&r, 0, 0, 9);
    r.input.keys[CADRE_KEY_W].down = false;
    r.input.gamepads[0].axes[CADRE_GAMEPAD_AXIS_LEFT_X] = 0.5f;
    step(&r, 1);
    assert_at(&r, 1, 0, 9);
}

static void following_closes_on_the_entity(void **) {
    cadre_context *context = cadre_context_create(&(cadre_context_desc){.width = 8, .height = 8});
    rig r = make_rig(CADRE_CONTROLS_FOLLOW);
    r.scene = cadre_scene_create(context);
    assert_ok(cadre_entity_create(r.scene, nullptr, &r.controls.entity));
    assert_false(step(&r, 1));
    assert_ok(cadre_entity_set_position(r.scene, r.controls.entity, (cadre_vec3){4, 0, 0}));
    assert_true(step(&r, 0.2f));
    assert_at(&r, 4 * (1 - exp(-1)), 0, 10);
    step(&r, 10);
    assert_at(&r, 4, 0, 10);
    assert_ok(cadre_entity_destroy(r.scene, r.controls.entity));
    assert_false(step(&r, 1));
    cadre_scene_release(r.scene);
    cadre_context_release(context);
}

static void bad_input_moves_nothing(void **) {
    rig r = make_rig(CADRE_CONTROLS_ORBIT);
    drag(&r, CADRE_MOUSE_LEFT, NAN, 1);
    assert_false(step(&r, 0));
    drag(&r, CADRE_MOUSE_LEFT, 1, 1);
    assert_false(step(&r, NAN));
    assert_false(step(&r, INFINITY));
    assert_false(cadre_controls_update(nullptr, nullptr, nullptr, nullptr, 1));
    cadre_controls_fit(nullptr, nullptr, cadre_box_empty(), 1);
    cadre_controls_fit(&r.controls, &r.camera, cadre_box_empty(), 1);
    cadre_controls_fit(&r.controls, &r.camera, (cadre_box){{0, 0, 0}, {1, 1, 1}}, NAN);
    assert_at(&r, 0, 0, 10);
    assert_near(cadre_camera_depth(&r.camera, ORIGIN), 10, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dragging_turns_about_what_the_camera_faces),
        cmocka_unit_test(orbit_stops_short_of_the_pole),
        cmocka_unit_test(movement_before_the_press_is_no_drag),
        cmocka_unit_test(panning_keeps_the_pivot_under_the_pointer),
        cmocka_unit_test(zooming_brings_the_near_plane_along),
        cmocka_unit_test(a_near_plane_of_the_programs_own_stays),
        cmocka_unit_test(an_orthographic_zoom_changes_the_height),
        cmocka_unit_test(a_driven_camera_is_left_alone_and_then_taken_over),
        cmocka_unit_test(flying_follows_the_keys_and_the_stick),
        cmocka_unit_test(following_closes_on_the_entity),
        cmocka_unit_test(bad_input_moves_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
