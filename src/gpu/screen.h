// The target that frames are presented from: a window's surface, a texture standing in for one, or
// a view of the program's. Further windows are acquired and presented along with it.
#ifndef CADRE_GPU_SCREEN_H
#define CADRE_GPU_SCREEN_H

#include "gpu/target.h"

// Sets up the target, once the device is open.
cadre_status cadre_screen_open(cadre_context *context, const cadre_context_desc *desc);
void cadre_screen_close(cadre_context *context);

// Gives the targets their textures and views for one frame, or returns CADRE_SKIPPED. `raw` says
// that the user gets the bare texture of the screen, and further windows are left as they are.
cadre_status cadre_screen_acquire(cadre_context *context, bool raw);
void cadre_screen_present(cadre_context *context);

#endif
