/// Where a picture is seen from.
///
/// Given NULL, NaN or a camera that cannot make a picture, these calls set cadre_last_error() and
/// leave the camera as it was.
#ifndef CADRE_CAMERA_H
#define CADRE_CAMERA_H

#include <cadre/math.h>

/// Looks down its own -Z. Zeroed, it stands at the origin with a 45 degree perspective.
typedef struct cadre_camera {
    cadre_vec3 position;
    cadre_quat rotation;
    float fov;          ///< Vertical, in radians; 0 means 45 degrees.
    float ortho_height; ///< Above 0, the view is orthographic and this many metres tall.
    float near_plane;   ///< 0 means 0.01.
    float far_plane;    ///< 0 means none in perspective, and 1000 when orthographic.
} cadre_camera;

/// Puts the camera at `eye`, upright and facing `target`.
CADRE_API void cadre_camera_look_at(cadre_camera *camera, cadre_vec3 eye, cadre_vec3 target);

/// Keeps the camera's direction and moves it so that `box` fills a picture `aspect` times as wide
/// as tall, with a margin. Sets the near plane to suit, the far one if it would cut the box, and
/// the height and the far plane if orthographic. A point or an empty box is framed as a 1 m cube.
CADRE_API void cadre_camera_fit(cadre_camera *camera, cadre_box box, float aspect);

/// The matrix that Cadre draws with, for shaders of your own. Depth is 1 at the near plane and 0 at
/// the far one. On failure it is the identity.
CADRE_API cadre_mat4 cadre_camera_clip_from_world(const cadre_camera *camera, float aspect);

/// The distance of `point` along the view axis: the depth to give a SORTED draw.
CADRE_API float cadre_camera_depth(const cadre_camera *camera, cadre_vec3 point);

#endif
