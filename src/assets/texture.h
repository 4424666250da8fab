// Textures of one size and format are layers of one array, so that their materials share draws.
#ifndef CADRE_ASSETS_TEXTURE_H
#define CADRE_ASSETS_TEXTURE_H

#include "assets/mip_chain.h"
#include "assets/store.h"

typedef struct cadre_texture_pool {
    uint64_t serial;         // Never 0, and never used again for another pool of the context.
    cadre_gpu_texture array; // Viewed as a 2D array. Replaced by a larger copy as the pool fills.
    cadre_space layers;
    uint32_t texture_count; // The pool goes with its last texture.

    // Only in a pool whose one texture is drawn into.
    WGPUTextureView level_views[CADRE_MAX_MIP_LEVELS];
    cadre_draw_list *copy_list;
} cadre_texture_pool;

struct cadre_texture {
    cadre_assets *assets;
    size_t references;
    cadre_texture_pool *pool; // The same for life, and so is the layer.
    uint32_t layer;
};

static inline void cadre_texture_retain(cadre_texture *texture) {
    if (texture) texture->references++;
}

// Uploads a chain that was built for the adapter's `max_texture_size`; it is not kept. If it had to
// drop levels, a warning that starts with `name` is logged. Returns NULL on failure.
cadre_texture *cadre_texture_from_chain(cadre_context *context, const cadre_mip_chain *chain,
                                        const char *name);

// Refuses a picture, called `what`, that is not of the texture's size.
cadre_status cadre_texture_check_size(const cadre_texture *texture, uint32_t width, uint32_t height,
                                      const char *what, const char *caller);

// The sampler for `sampling`, which the store owns. Anisotropic where every filter is linear.
// Returns NULL on failure.
WGPUSampler cadre_assets_sampler(cadre_assets *assets, cadre_sampling sampling);

#endif
