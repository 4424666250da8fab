// Render passes on targets.
#ifndef CADRE_GPU_PASS_H
#define CADRE_GPU_PASS_H

#include "gpu/context.h"

// Clears the screen or a window to black, unless the frame has drawn into it.
void cadre_pass_cover(cadre_target *target);

// Records a pass that keeps the screen as it is. A window's texture has to be used by some
// submission before it is presented, and WebGPU zeroes it on its first use.
void cadre_pass_touch_screen(cadre_context *context);

#endif
