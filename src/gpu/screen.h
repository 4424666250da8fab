// The target that frames are presented from: a window's surface, or a texture standing in for one.
#ifndef CADRE_GPU_SCREEN_H
#define CADRE_GPU_SCREEN_H

#include "gpu/surface.h"
#include "gpu/target.h"

struct cadre_screen {
    cadre_target target;
    cadre_surface surface; // Zeroed off screen.
};

static inline bool cadre_screen_is_window(const cadre_context *context) {
    return context->screen->surface.calls != nullptr;
}

// Sets up the target, once the device is open.
cadre_status cadre_screen_open(cadre_context *context, const cadre_context_desc *desc);
void cadre_screen_close(cadre_context *context);

// Gives the target its texture and view for one frame, or returns CADRE_SKIPPED. `raw` says that
// the user gets the bare texture.
cadre_status cadre_screen_acquire(cadre_context *context, bool raw);
void cadre_screen_present(cadre_context *context);

#endif
