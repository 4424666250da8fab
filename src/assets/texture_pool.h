// Finding a texture its layer.
#ifndef CADRE_ASSETS_TEXTURE_POOL_H
#define CADRE_ASSETS_TEXTURE_POOL_H

#include "assets/texture.h"

// Sets the pool and layer of `texture` to a free place for `chain`, growing or adding a pool.
cadre_status cadre_texture_pool_join(cadre_texture *texture, const cadre_mip_chain *chain);

void cadre_texture_pool_leave(cadre_texture *texture);

#endif
