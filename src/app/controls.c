// All three controllers move the camera about a pivot that lies `distance` ahead of it. They keep
// no angles of their own, which is what lets them start from any camera.
#include "app/controls.h"

#include "base/values.h"

static const cadre_vec3 RIGHT = {1, 0, 0};
static const cadre_vec3 UP = {0, 1, 0};
static const cadre_vec3 FORWARD = {0, 0, -1};

// Reversed float depth loses nothing to a close near plane, so this only has to be out of the way.
static const float NEAR_SHARE = 0.002f;
static const float DEFAULT_NEAR = 0.01f;
static const float STEEPEST = 1.56f;       // Just short of straight up or down.
static const float DRAG_RADIANS = 4.0f;    // For a drag over the window's height.
static const float STICK_RADIANS = 2.5f;   // A second.
static const float ZOOM_PER_NOTCH = 0.88f; // Of the distance.

// What the user asks for, whatever the device.
typedef struct gesture {
    cadre_vec2 turn; // Radians, to the right and down.
    cadre_vec2 pan;  // Heights of the picture, to the right and down.
    cadre_vec3 move; // Along the camera's axes, in seconds at full speed.
    float zoom;      // Notches inward.
} gesture;

static bool same_vec3(cadre_vec3 a, cadre_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

bool cadre_camera_same_pose(const cadre_camera *a, const cadre_camera *b) {
    const cadre_quat p = a->rotation;
    const cadre_quat q = b->rotation;
    return same_vec3(a->position, b->position) && p.x == q.x && p.y == q.y && p.z == q.z &&
           p.w == q.w;
}

static cadre_vec3 axis_of(const cadre_camera *camera, cadre_vec3 axis) {
    return cadre_quat_rotate(cadre_quat_normalize(camera->rotation), axis);
}

static void move_by(cadre_camera *camera, cadre_vec3 local) {
    camera->position = cadre_vec3_add(camera->position, axis_of(camera, local));
}

static float key_axis(const cadre_input *input, cadre_key negative, cadre_key positive) {
    return (float)input->keys[positive].down - (float)input->keys[negative].down;
}

// A drag that began and ended between two polls still counts.
static bool is_dragged(cadre_button button) { return button.down || button.released; }

static bool is_shifted(const cadre_input *input) {
    return input->keys[CADRE_KEY_LEFT_SHIFT].down || input->keys[CADRE_KEY_RIGHT_SHIFT].down;
}

// The movement made while a button was down. On a slow frame, that before the press can be large.
static cadre_vec2 drag_of(const cadre_input *input, cadre_mouse_button button) {
    const cadre_button state = input->mouse[button];
    if (!is_dragged(state) || input->height == 0) return (cadre_vec2){0, 0};
    cadre_vec2 drag = input->pointer_delta;
    bool down = state.down;
    for (size_t i = input->events ? input->event_count : 0; i-- > 0;) {
        const cadre_event *event = &input->events[i];
        if (event->type == CADRE_EVENT_MOUSE_BUTTON && event->button == button) down = !event->down;
        if (event->type == CADRE_EVENT_MOUSE_MOVE && !down)
            drag = (cadre_vec2){drag.x - event->delta.x, drag.y - event->delta.y};
    }
    return (cadre_vec2){drag.x / (float)input->height, drag.y / (float)input->height};
}

static void add_scaled(cadre_vec2 *sum, cadre_vec2 v, float factor) {
    sum->x += v.x * factor;
    sum->y += v.y * factor;
}

static gesture read_gesture(cadre_controls_mode mode, const cadre_input *input, float seconds) {
    const float *axes = input->gamepads[0].axes;
    const cadre_vec2 left_stick = {axes[CADRE_GAMEPAD_AXIS_LEFT_X],
                                   axes[CADRE_GAMEPAD_AXIS_LEFT_Y]};
    const cadre_vec2 right_stick = {axes[CADRE_GAMEPAD_AXIS_RIGHT_X],
                                    axes[CADRE_GAMEPAD_AXIS_RIGHT_Y]};
    const float triggers =
        axes[CADRE_GAMEPAD_AXIS_RIGHT_TRIGGER] - axes[CADRE_GAMEPAD_AXIS_LEFT_TRIGGER];
    const cadre_vec2 left_drag = drag_of(input, CADRE_MOUSE_LEFT);
    gesture g = {.zoom = input->wheel.y};
    add_scaled(&g.turn, right_stick, STICK_RADIANS * seconds);
    if (mode == CADRE_CONTROLS_FLY) {
        add_scaled(&g.turn, left_drag, DRAG_RADIANS / 2);
        add_scaled(&g.turn, drag_of(input, CADRE_MOUSE_RIGHT), DRAG_RADIANS / 2);
        const cadre_vec3 move = {key_axis(input, CADRE_KEY_A, CADRE_KEY_D) + left_stick.x,
                                 key_axis(input, CADRE_KEY_Q, CADRE_KEY_E) + triggers,
                                 key_axis(input, CADRE_KEY_W, CADRE_KEY_S) + left_stick.y};
        g.move = cadre_vec3_scale(move, (is_shifted(input) ? 4.0f : 1.0f) * seconds /
                                            fmaxf(cadre_vec3_length(move), 1));
    } else if (mode == CADRE_CONTROLS_FOLLOW) { // The left stick and the keys are the program's.
        add_scaled(&g.turn, left_drag, DRAG_RADIANS);
    } else {
        if (is_shifted(input)) add_scaled(&g.pan, left_drag, 1);
        if (!is_shifted(input)) add_scaled(&g.turn, left_drag, DRAG_RADIANS);
        add_scaled(&g.pan, drag_of(input, CADRE_MOUSE_MIDDLE), 1);
        add_scaled(&g.pan, drag_of(input, CADRE_MOUSE_RIGHT), 1);
        add_scaled(&g.pan, left_stick, -seconds);
        g.zoom += triggers * 10 * seconds;
    }
    return g;
}

static bool is_idle(const gesture *g) {
    return g->turn.x == 0 && g->turn.y == 0 && g->pan.x == 0 && g->pan.y == 0 &&
           cadre_vec3_is_zero(g->move) && g->zoom == 0;
}

// The depth of the scene's middle, or a share of its size if that lies behind the camera.
static float distance_to_scene(const cadre_camera *camera, const cadre_scene *scene) {
    cadre_box box = scene ? cadre_scene_bounds(scene) : cadre_box_empty();
    if (cadre_box_is_empty(box)) box = (cadre_box){{-1, -1, -1}, {1, 1, 1}};
    const float radius = cadre_or_default(cadre_vec3_length(cadre_box_half_size(box)), 1);
    const float depth = cadre_camera_depth(camera, cadre_box_center(box));
    return depth > radius * 1e-4f ? depth : radius / 2;
}

static void turn(cadre_camera *camera, cadre_vec2 radians) {
    if (radians.x == 0 && radians.y == 0) return;
    const float pitch = atan2f(axis_of(camera, FORWARD).y, axis_of(camera, UP).y);
    const float wanted =
        cadre_clamp(pitch - radians.y, fminf(pitch, -STEEPEST), fmaxf(pitch, STEEPEST));
    const cadre_quat turned = cadre_quat_mul(cadre_quat_axis_angle(UP, -radians.x),
                                             cadre_quat_normalize(camera->rotation));
    camera->rotation =
        cadre_quat_normalize(cadre_quat_mul(turned, cadre_quat_axis_angle(RIGHT, wanted - pitch)));
}

static float zoom_factor(float notches) {
    return powf(ZOOM_PER_NOTCH, cadre_clamp(notches, -50, 50));
}

static void orbit(cadre_controls *controls, cadre_camera *camera, const gesture *g) {
    const float fov = cadre_or_default(camera->fov, CADRE_PI / 4);
    const bool is_orthographic = camera->ortho_height > 0;
    const float height =
        is_orthographic ? camera->ortho_height : 2 * controls->distance * tanf(fov / 2);
    // One sum of offsets, added once, so that a camera far from the origin does not drift.
    cadre_vec3 offset =
        axis_of(camera, (cadre_vec3){-g->pan.x * height, g->pan.y * height, -controls->distance});
    turn(camera, g->turn);
    float *zoomed = is_orthographic ? &camera->ortho_height : &controls->distance;
    // Any closer, and a float could not tell the camera from its pivot.
    const float closest = fmaxf(cadre_vec3_length(camera->position) * 1e-6f, 1e-12f);
    *zoomed = cadre_clamp(*zoomed * zoom_factor(g->zoom), fminf(closest, *zoomed), 1e15f);
    offset = cadre_vec3_add(offset, axis_of(camera, (cadre_vec3){0, 0, controls->distance}));
    camera->position = cadre_vec3_add(camera->position, offset);
}

static void fly(cadre_controls *controls, cadre_camera *camera, const gesture *g) {
    turn(camera, g->turn);
    float *pace = controls->speed > 0 ? &controls->speed : &controls->distance;
    *pace = cadre_clamp(*pace / zoom_factor(g->zoom), 1e-12f, 1e15f);
    const float speed = controls->speed > 0 ? controls->speed : controls->distance / 2;
    move_by(camera, (cadre_vec3){g->move.x * speed, 0, g->move.z * speed});
    camera->position.y += g->move.y * speed;
}

static void follow(cadre_controls *controls, cadre_camera *camera, const cadre_scene *scene,
                   float seconds) {
    cadre_mat4 world;
    if (!cadre_entity_exists(scene, controls->entity) ||
        cadre_entity_world_matrix(scene, controls->entity, &world) != CADRE_OK)
        return;
    const cadre_vec3 target = {world.m[12], world.m[13], world.m[14]};
    const cadre_vec3 to_target = cadre_vec3_sub(target, camera->position);
    if (controls->distance == 0)
        controls->distance = cadre_or_default(cadre_vec3_length(to_target), 5);
    const cadre_vec3 gap =
        cadre_vec3_sub(to_target, axis_of(camera, (cadre_vec3){0, 0, -controls->distance}));
    if (cadre_vec3_length(gap) < controls->distance * 1e-5f) return;
    const float lag = controls->lag > 0 ? controls->lag : 0.2f;
    camera->position =
        cadre_vec3_add(camera->position, cadre_vec3_scale(gap, 1 - expf(-seconds / lag)));
}

static bool owns_near_plane(const cadre_controls *controls, const cadre_camera *camera) {
    return camera->near_plane == 0 || camera->near_plane == controls->last.near_plane;
}

static void set_near_plane(cadre_controls *controls, cadre_camera *camera, float near_plane) {
    if (owns_near_plane(controls, camera))
        camera->near_plane = controls->last.near_plane = near_plane;
}

static void remember(cadre_controls *controls, const cadre_camera *camera) {
    controls->last.camera = *camera;
    controls->last.distance = controls->distance;
}

// What was worked out for the old place says nothing about the new one.
static void yield_to_program(cadre_controls *controls, cadre_camera *camera) {
    if (controls->distance == controls->last.distance) controls->distance = 0;
    if (camera->near_plane > DEFAULT_NEAR) set_near_plane(controls, camera, DEFAULT_NEAR);
    remember(controls, camera);
}

bool cadre_controls_update(cadre_controls *controls, cadre_camera *camera, const cadre_input *input,
                           const cadre_scene *scene, float seconds) {
    if (!controls || !camera || !input || !(seconds >= 0) || !CADRE_IS_FINITE(*camera))
        return false;
    if (!cadre_camera_same_pose(camera, &controls->last.camera)) {
        yield_to_program(controls, camera);
        return false;
    }
    const gesture g = read_gesture(controls->mode, input, seconds);
    if (controls->mode == CADRE_CONTROLS_NONE || !CADRE_IS_FINITE(g)) return false;
    if (!(controls->distance > 0 && isfinite(controls->distance))) controls->distance = 0;

    cadre_camera moved = *camera;
    if (controls->mode == CADRE_CONTROLS_FOLLOW) follow(controls, &moved, scene, seconds);
    if (!is_idle(&g)) {
        if (controls->distance == 0) controls->distance = distance_to_scene(camera, scene);
        (controls->mode == CADRE_CONTROLS_FLY ? fly : orbit)(controls, &moved, &g);
    }
    const bool has_moved = CADRE_IS_FINITE(moved) && (!cadre_camera_same_pose(camera, &moved) ||
                                                      camera->ortho_height != moved.ortho_height);
    if (has_moved) {
        *camera = moved;
        set_near_plane(controls, camera, controls->distance * NEAR_SHARE);
    }
    remember(controls, camera);
    return has_moved;
}

void cadre_controls_fit(cadre_controls *controls, cadre_camera *camera, cadre_box box,
                        float aspect) {
    if (!camera || cadre_box_is_empty(box) || !CADRE_IS_FINITE(box)) return;
    if (!(aspect > 0 && isfinite(aspect))) return;
    cadre_controls spare = {};
    if (!controls) controls = &spare;
    const float near_plane = camera->near_plane;
    camera->rotation = cadre_quat_look((cadre_vec3){-0.55f, -0.4f, -0.85f}, UP);
    cadre_camera_fit(camera, box, aspect);
    camera->near_plane = near_plane;
    controls->distance = cadre_camera_depth(camera, cadre_box_center(box));
    set_near_plane(controls, camera, controls->distance * NEAR_SHARE);
    remember(controls, camera);
}
