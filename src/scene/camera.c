#include "scene/camera.h"

#include "base/error.h"
#include "base/values.h"

#include <float.h>

static const float FIT_MARGIN = 1.1f; // The picture's size over that of what was fitted into it.

static cadre_status refuse(const char *field, float value, const char *cure) {
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "camera.%s is %g; it must be %s", field,
                      (double)value, cure);
}

cadre_status cadre_camera_resolve(const cadre_camera *camera, cadre_camera *resolved) {
    CADRE_REQUIRE(camera);
    if (!CADRE_IS_FINITE(camera->position) || !CADRE_IS_FINITE(camera->rotation)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "camera.%s holds NaN or infinity",
                          CADRE_IS_FINITE(camera->position) ? "rotation" : "position");
    }
    cadre_camera c = *camera;
    const bool is_ortho = c.ortho_height > 0;
    c.rotation = cadre_quat_normalize(c.rotation);
    c.fov = cadre_or_default(c.fov, CADRE_PI / 4);
    c.near_plane = cadre_or_default(c.near_plane, 0.01f);
    if (is_ortho) c.far_plane = cadre_or_default(c.far_plane, 1000);
    if (!(c.fov > 0 && c.fov < CADRE_PI)) return refuse("fov", c.fov, "in radians, below pi");
    if (!isfinite(c.ortho_height) || c.ortho_height < 0) {
        return refuse("ortho_height", c.ortho_height, "finite, or 0 for a perspective");
    }
    if (!isfinite(c.near_plane) || (!is_ortho && c.near_plane < 0)) {
        return refuse("near_plane", c.near_plane, "finite, and above 0 in a perspective");
    }
    if (!isfinite(c.far_plane) || (c.far_plane != 0 && c.far_plane <= c.near_plane)) {
        return refuse("far_plane", c.far_plane, "finite and beyond the near plane");
    }
    *resolved = c;
    return CADRE_OK;
}

static cadre_quat inverse(cadre_quat unit) {
    return (cadre_quat){-unit.x, -unit.y, -unit.z, unit.w};
}

static cadre_mat4 clip_from_view(const cadre_camera *camera, float aspect) {
    const float near = camera->near_plane;
    const float far = camera->far_plane;
    const bool is_ortho = camera->ortho_height > 0;
    cadre_mat4 matrix = {};
    matrix.m[5] = is_ortho ? 2 / camera->ortho_height : 1 / tanf(camera->fov / 2);
    matrix.m[0] = matrix.m[5] / aspect;
    if (is_ortho) {
        matrix.m[10] = 1 / (far - near);
        matrix.m[14] = far / (far - near);
        matrix.m[15] = 1;
    } else {
        matrix.m[10] = far == 0 ? 0 : near / (far - near);
        matrix.m[14] = far == 0 ? near : far * matrix.m[10];
        matrix.m[11] = -1;
    }
    return matrix;
}

cadre_mat4 cadre_camera_clip_from_relative(const cadre_camera *camera, float aspect) {
    const cadre_mat4 view_from_relative =
        cadre_mat4_compose((cadre_vec3){}, inverse(camera->rotation), (cadre_vec3){1, 1, 1});
    return cadre_mat4_mul(clip_from_view(camera, aspect), view_from_relative);
}

static cadre_status check_aspect(float aspect, const char *caller) {
    if (isfinite(aspect) && aspect > 0) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: aspect is %g; it must be width / height",
                      caller, (double)aspect);
}

cadre_mat4 cadre_camera_clip_from_world(const cadre_camera *camera, float aspect) {
    cadre_camera resolved;
    if (check_aspect(aspect, __func__) != CADRE_OK ||
        cadre_camera_resolve(camera, &resolved) != CADRE_OK) {
        return cadre_mat4_identity();
    }
    const cadre_mat4 relative_from_world = cadre_mat4_compose(
        cadre_vec3_scale(resolved.position, -1), (cadre_quat){.w = 1}, (cadre_vec3){1, 1, 1});
    return cadre_mat4_mul(cadre_camera_clip_from_relative(&resolved, aspect), relative_from_world);
}

static cadre_vec3 forward_of(const cadre_camera *camera) {
    return cadre_quat_rotate(cadre_quat_normalize(camera->rotation), (cadre_vec3){0, 0, -1});
}

float cadre_camera_depth(const cadre_camera *camera, cadre_vec3 point) {
    if (camera) return cadre_vec3_dot(cadre_vec3_sub(point, camera->position), forward_of(camera));
    cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: camera is NULL", __func__);
    return 0;
}

void cadre_camera_look_at(cadre_camera *camera, cadre_vec3 eye, cadre_vec3 target) {
    const cadre_vec3 forward = cadre_vec3_sub(target, eye);
    if (!camera || !CADRE_IS_FINITE(forward)) {
        cadre_error_set(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s", __func__,
                        camera ? "eye or target holds NaN or infinity" : "camera is NULL");
        return;
    }
    camera->position = eye;
    // Dividing by the longest axis first keeps the length from overflowing or vanishing.
    const float longest = fmaxf(fabsf(forward.x), fmaxf(fabsf(forward.y), fabsf(forward.z)));
    if (longest < FLT_MIN) return;
    camera->rotation =
        cadre_quat_look(cadre_vec3_scale(forward, 1 / longest), (cadre_vec3){0, 1, 0});
}

static float safe_length(cadre_vec3 v) { return hypotf(hypotf(v.x, v.y), v.z); }

// Half the size to frame: a metre across for a point, and never finer than floats can place the
// eye.
static cadre_vec3 framed_extent(cadre_box box) {
    const cadre_vec3 extent = cadre_box_half_size(box);
    float least = 4 * FLT_EPSILON * safe_length(cadre_box_center(box));
    if (safe_length(extent) < 1e-20f) least = fmaxf(least, 0.5f);
    return (cadre_vec3){fmaxf(extent.x, least), fmaxf(extent.y, least), fmaxf(extent.z, least)};
}

static void fit_resolved(cadre_camera *camera, cadre_box box, float aspect) {
    const cadre_vec3 extent = framed_extent(box);
    const float radius = safe_length(extent);
    const float slope = tanf(camera->fov / 2);
    float half_height = radius / 100; // A line seen end on has no size of its own.
    float distance = 0;
    for (int i = 0; i < 8; i++) {
        const cadre_vec3 signs = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        const cadre_vec3 corner =
            cadre_quat_rotate(inverse(camera->rotation), cadre_vec3_mul(extent, signs));
        const float reach = fmaxf(fabsf(corner.y), fabsf(corner.x) / aspect) * FIT_MARGIN;
        half_height = fmaxf(half_height, reach);
        distance = fmaxf(distance, corner.z + fmaxf(reach / slope, radius / 10));
    }
    if (camera->ortho_height > 0) {
        camera->ortho_height = 2 * half_height;
        distance = 2 * radius;
    }
    // Reversed depth stays precise with a near plane this close, which leaves room to zoom in.
    camera->near_plane = radius / 200;
    if (camera->ortho_height > 0) camera->far_plane = 16 * radius;
    if (camera->far_plane > 0) camera->far_plane = fmaxf(camera->far_plane, distance + 2 * radius);
    camera->position =
        cadre_vec3_sub(cadre_box_center(box), cadre_vec3_scale(forward_of(camera), distance));
}

static cadre_status fit(cadre_camera *camera, cadre_box box, float aspect, const char *caller) {
    if (!camera) return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: camera is NULL", caller);
    CADRE_TRY(check_aspect(aspect, caller));
    cadre_camera fitted = {
        .rotation = camera->rotation, .fov = camera->fov, .ortho_height = camera->ortho_height};
    CADRE_TRY(cadre_camera_resolve(&fitted, &fitted));
    fitted.far_plane = camera->far_plane;
    fit_resolved(&fitted, cadre_box_is_empty(box) ? (cadre_box){} : box, aspect);
    if (!CADRE_IS_FINITE(fitted)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: the box is too large to frame",
                          caller);
    }
    *camera = fitted;
    return CADRE_OK;
}

void cadre_camera_fit(cadre_camera *camera, cadre_box box, float aspect) {
    (void)fit(camera, box, aspect, __func__);
}
