// All that the program adds to have Cadre draw inside its frames.
#ifndef EMBED_GUEST_H
#define EMBED_GUEST_H

#include <cadre/cadre.h>
#include <cadre/wgpu.h>

typedef struct guest {
    cadre_context *context;
    cadre_renderer *renderer;
    cadre_scene *scene;
    cadre_overlay *overlay;
    cadre_entity ring;
} guest;

// Release the guest whether or not this succeeds.
cadre_status guest_create(guest *g, WGPUDevice device, WGPUTextureFormat format);
void guest_release(const guest *g);

// Records into the host's encoder. Call guest_submitted() once the host has submitted that.
cadre_status guest_draw(const guest *g, const cadre_host_frame *lent, float time);
cadre_status guest_submitted(const guest *g);

#endif
