// What the App needs of the camera controls.
#ifndef CADRE_APP_CONTROLS_H
#define CADRE_APP_CONTROLS_H

#include <cadre/controls.h>

// Whether two cameras stand in one place and face one way.
bool cadre_camera_same_pose(const cadre_camera *a, const cadre_camera *b);

#endif
