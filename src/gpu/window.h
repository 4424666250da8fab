// Targets that are windows, the screen among them if it is one.
#ifndef CADRE_GPU_WINDOW_H
#define CADRE_GPU_WINDOW_H

#include "gpu/target.h"

// Takes the formats from the target's surface, which is open.
cadre_status cadre_window_target_choose_format(cadre_target *target);

// Makes `target` a further window, to be presented after the screen.
cadre_status cadre_window_target_open(cadre_target *target, const cadre_surface_source *source);

// Lets go of the window for good. Accepts one that is half open or closed.
void cadre_window_target_close(cadre_target *target);

// Gives the target its size, texture and view for one frame. On anything but CADRE_OK, such as
// CADRE_SKIPPED, it has none of them.
cadre_status cadre_window_target_acquire(cadre_target *target);

// Does nothing if it has no texture.
void cadre_window_target_present(cadre_target *target);

#endif
