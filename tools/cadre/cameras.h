// Where the model is seen from.
#ifndef CADRE_COMMAND_CAMERAS_H
#define CADRE_COMMAND_CAMERAS_H

#include "options.h"

// A camera, and the point that it turns about.
typedef struct rig {
    cadre_camera camera;
    cadre_vec3 pivot;
    cadre_controls controls; // Ready to orbit the pivot.
} rig;

// Places the camera as the options say, and works out from the scene what they leave open.
bool aim_camera(const options *o, const cadre_scene *scene, cadre_entity root, float aspect,
                rig *aimed, outcome *result);

// Whether the options leave the side from which the model is seen to the command.
bool chooses_side(const options *o);

// The camera on one of the sides that show all of the model's box as well as `first` does:
// its own, from behind, and from behind and below.
enum { SIDE_COUNT = 3 };

cadre_camera camera_of_side(const rig *first, uint32_t side);

// The camera of one of the view_count() views. All are equally far from the pivot.
cadre_camera camera_of_view(const options *o, const rig *aimed, uint32_t view);

// The intrinsics and the pose, with OpenCV's axes. NULL if memory runs out.
json_t *describe_camera(const cadre_camera *camera, uint32_t width, uint32_t height);

#endif
