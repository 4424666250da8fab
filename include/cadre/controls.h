/// Moving a camera with the mouse, the keyboard and the first gamepad.
#ifndef CADRE_CONTROLS_H
#define CADRE_CONTROLS_H

#include <cadre/camera.h>
#include <cadre/input.h>
#include <cadre/scene.h>

typedef enum cadre_controls_mode {
    CADRE_CONTROLS_ORBIT,  ///< Drag to turn, drag with another button to pan, scroll to zoom.
    CADRE_CONTROLS_FLY,    ///< Drag to look, WASD to move, Q and E down and up, Shift to hurry.
    CADRE_CONTROLS_FOLLOW, ///< Orbits `entity`, and goes where it goes.
    CADRE_CONTROLS_NONE,
} cadre_controls_mode;

/// Zeroed, it orbits the middle of the scene. Plain data: change it at will.
typedef struct cadre_controls {
    cadre_controls_mode mode;
    float distance;      ///< From the camera to what it looks at; 0 works it out from the scene.
    float speed;         ///< Of flying, in metres a second; 0 suits it to the scene.
    cadre_entity entity; ///< To follow.
    float lag;           ///< The seconds that following takes to close most of a gap; 0 means 0.2.

    /// What the controls left behind last, by which they know the program's changes from their own.
    struct {
        cadre_camera camera;
        float distance, near_plane;
    } last;
} cadre_controls;

/// Moves `camera` as `input` asks over `seconds`, and returns whether it moved. A camera that the
/// program has moved since the last call is left alone, and taken over from there by the next.
/// Keeps the near plane suitable unless the program has set one. `scene` may be NULL.
CADRE_API bool cadre_controls_update(cadre_controls *controls, cadre_camera *camera,
                                     const cadre_input *input, const cadre_scene *scene,
                                     float seconds);

/// Shows all of `box` from the front, a little to the right and above, in a picture `aspect` times
/// as wide as tall. `controls`, which may be NULL, then orbit its middle.
CADRE_API void cadre_controls_fit(cadre_controls *controls, cadre_camera *camera, cadre_box box,
                                  float aspect);

#endif
