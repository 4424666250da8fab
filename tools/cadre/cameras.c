#include "cameras.h"

static const float NEAR_SHARE = 0.002f;        // Of the distance to what the camera looks at.
static const float FRAMING_FOV = CADRE_PI / 6; // A long lens, which hardly distorts a model.
static const cadre_vec3 UP = {0, 1, 0};

// Without squares, which would overflow or vanish for a model that is huge or tiny.
static float length_of(cadre_vec3 v) { return hypotf(hypotf(v.x, v.y), v.z); }

static float half_slope(const cadre_camera *camera) {
    return tanf((camera->fov > 0 ? camera->fov : CADRE_PI / 4) / 2);
}

static cadre_quat rotation_of_view(const options *o, cadre_quat first, uint32_t view) {
    if (o->turntable) {
        const float angle = 2 * CADRE_PI * (float)view / (float)o->turntable;
        return cadre_quat_mul(cadre_quat_axis_angle(UP, angle), first);
    }
    // A Fibonacci spiral from top to bottom, which gives every view the same share of the sphere.
    const double golden_angle = 2.399963229728653;
    const float height = 1 - (2 * (float)view + 1) / (float)o->views;
    const float radius = sqrtf(1 - height * height);
    const cadre_vec3 forward = {-radius * (float)sin(golden_angle * view), -height,
                                -radius * (float)cos(golden_angle * view)};
    return cadre_quat_look(forward, UP);
}

static cadre_camera orbited(const rig *aimed, cadre_quat rotation) {
    cadre_camera camera = aimed->camera;
    camera.rotation = rotation;
    const cadre_vec3 back = {0, 0, aimed->controls.distance};
    camera.position = cadre_vec3_add(aimed->pivot, cadre_quat_rotate(camera.rotation, back));
    return camera;
}

cadre_camera camera_of_view(const options *o, const rig *aimed, uint32_t view) {
    if (!numbers_views(o)) return aimed->camera;
    return orbited(aimed, rotation_of_view(o, cadre_quat_normalize(aimed->camera.rotation), view));
}

bool chooses_side(const options *o) {
    return !o->camera && !o->eye.given && !o->target.given && !numbers_views(o);
}

cadre_camera camera_of_side(const rig *first, uint32_t side) {
    if (side == 0) return first->camera;
    const cadre_quat half_turn = cadre_quat_axis_angle(UP, CADRE_PI);
    const cadre_quat rotation = first->camera.rotation;
    return orbited(first, side == 1 ? cadre_quat_mul(half_turn, rotation)
                                    : cadre_quat_mul(rotation, half_turn));
}

// The smallest box round `box` whose middle is `center`.
static cadre_box centered_on(cadre_box box, cadre_vec3 center) {
    const cadre_vec3 twice = cadre_vec3_scale(center, 2);
    return cadre_box_union(
        box, (cadre_box){cadre_vec3_sub(twice, box.max), cadre_vec3_sub(twice, box.min)});
}

// Backs away until the box fits every view, so that the model keeps its size from one to the next.
static void frame_all_views(const options *o, cadre_box box, float aspect, rig *aimed) {
    if (o->target.given) box = centered_on(box, o->target.point);
    if (aimed->camera.fov == 0) aimed->camera.fov = FRAMING_FOV;
    aimed->camera.ortho_height = o->orthographic ? 1 : 0;
    cadre_controls_fit(&aimed->controls, &aimed->camera, box, aspect);
    for (uint32_t view = 0; numbers_views(o) && view < view_count(o); view++) {
        cadre_camera fitted = camera_of_view(o, aimed, view);
        cadre_camera_fit(&fitted, box, aspect);
        aimed->controls.distance =
            fmaxf(aimed->controls.distance, cadre_camera_depth(&fitted, aimed->pivot));
        aimed->camera.ortho_height = fmaxf(aimed->camera.ortho_height, fitted.ortho_height);
    }
}

static void look_from_eye(const options *o, cadre_box box, rig *aimed) {
    cadre_camera *camera = &aimed->camera;
    const cadre_vec3 eye = o->eye.point;
    const float to_pivot = length_of(cadre_vec3_sub(aimed->pivot, eye));
    const float to_far_side =
        length_of(cadre_vec3_sub(cadre_box_center(box), eye)) + length_of(cadre_box_half_size(box));
    const float reach = to_pivot > 0 ? to_pivot : to_far_side;
    cadre_camera_look_at(camera, eye, aimed->pivot);
    aimed->controls.distance = to_pivot;
    camera->near_plane = NEAR_SHARE * fminf(reach, to_far_side);
    if (!o->orthographic) return;
    camera->ortho_height = 2 * reach * half_slope(camera); // What perspective shows at the pivot.
    camera->far_plane = 2 * (reach + to_far_side);
}

// The scene's box holds the turned box of each mesh, so it can be nearly twice too large. The
// model's is made from the vertices, but only for the default scene at rest.
static cadre_box box_to_frame(const options *o, const cadre_scene *scene, cadre_entity root) {
    const cadre_box loose = cadre_scene_bounds(scene);
    cadre_playback playback = {};
    cadre_instance_playback(scene, root, &playback);
    if (o->scene || playback.has_clip) return loose;
    const cadre_box rest = cadre_model_get_info(cadre_instance_model(scene, root))->bounds;
    const cadre_box both = {{fmaxf(loose.min.x, rest.min.x), fmaxf(loose.min.y, rest.min.y),
                             fmaxf(loose.min.z, rest.min.z)},
                            {fminf(loose.max.x, rest.max.x), fminf(loose.max.y, rest.max.y),
                             fminf(loose.max.z, rest.max.z)}};
    return cadre_box_is_empty(both) ? loose : both;
}

bool aim_camera(const options *o, const cadre_scene *scene, cadre_entity root, float aspect,
                rig *aimed, outcome *result) {
    const cadre_camera *asked = &o->view.camera;
    cadre_camera *camera = &aimed->camera;
    cadre_box box = box_to_frame(o, scene, root);
    if (cadre_box_is_empty(box)) box = (cadre_box){{-1, -1, -1}, {1, 1, 1}};
    *aimed = (rig){.camera.fov = asked->fov,
                   .pivot = o->target.given ? o->target.point : cadre_box_center(box)};
    if (o->camera) {
        if (!check(result, cadre_instance_camera(scene, root, cadre_by_name(o->camera), camera)))
            return false;
        if (asked->fov > 0) camera->fov = asked->fov;
    } else if (o->eye.given) {
        look_from_eye(o, box, aimed);
    } else {
        frame_all_views(o, box, aspect, aimed);
    }
    if (asked->far_plane > 0) {
        camera->far_plane = asked->far_plane;
        camera->near_plane = fminf(camera->near_plane, camera->far_plane * NEAR_SHARE);
    }
    if (asked->near_plane > 0) camera->near_plane = asked->near_plane;
    return true;
}

static json_t *pose_row(const cadre_mat4 *matrix, size_t row) {
    const float *m = matrix->m + row;
    return json_pack("[ffff]", (double)m[0], (double)m[4], (double)m[8], (double)m[12]);
}

json_t *describe_camera(const cadre_camera *camera, uint32_t width, uint32_t height) {
    const bool is_orthographic = camera->ortho_height > 0;
    const double focal =
        height / (double)(is_orthographic ? camera->ortho_height : 2 * half_slope(camera));
    const cadre_mat4 pose = cadre_mat4_compose(
        camera->position, cadre_quat_normalize(camera->rotation), (cadre_vec3){1, -1, -1});
    return json_pack("{si si ss s[[fff][fff][fff]] s[oooo] ss}", "width", (int)width, "height",
                     (int)height, "projection", is_orthographic ? "orthographic" : "perspective",
                     "intrinsics", focal, 0.0, width / 2.0, 0.0, focal, height / 2.0, 0.0, 0.0, 1.0,
                     "world_from_camera", pose_row(&pose, 0), pose_row(&pose, 1),
                     pose_row(&pose, 2), pose_row(&pose, 3), "convention",
                     "x right, y down, z forward; the first pixel's centre is (0.5, 0.5)");
}
