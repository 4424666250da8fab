// Finding a texture its layer.
#ifndef CADRE_ASSETS_TEXTURE_POOL_H
#define CADRE_ASSETS_TEXTURE_POOL_H

#include "assets/texture.h"

// Makes a texture with a free layer, growing or adding a pool. With any `extra_usage` the pool is
// its own. Returns NULL on failure.
cadre_texture *cadre_texture_allocate(cadre_context *context, uint32_t width, uint32_t height,
                                      cadre_color_space space, WGPUTextureUsage extra_usage);

void cadre_texture_pool_leave(cadre_texture *texture);

#endif
