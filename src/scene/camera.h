// The camera's defaults and its projection.
#ifndef CADRE_SCENE_CAMERA_H
#define CADRE_SCENE_CAMERA_H

#include <cadre/camera.h>

// Fills in the defaults and normalises the rotation; `far_plane` stays 0 for none. Fails, naming
// the field, if the camera cannot make a picture.
cadre_status cadre_camera_resolve(const cadre_camera *camera, cadre_camera *resolved);

// For a resolved camera: from world axes with the origin at the eye, to clip space.
cadre_mat4 cadre_camera_clip_from_relative(const cadre_camera *camera, float aspect);

#endif
