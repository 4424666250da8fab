// An RGBA8 image with its mipmaps, ready to upload. Building one touches no GPU and no shared
// state, so any thread may do it.
#ifndef CADRE_ASSETS_MIP_CHAIN_H
#define CADRE_ASSETS_MIP_CHAIN_H

#include "base/error.h"

#include <cadre/texture.h>

enum { CADRE_MAX_MIP_LEVELS = 16 };

// Zeroed, it is empty.
typedef struct cadre_mip_chain {
    cadre_color_space space;
    cadre_image levels[CADRE_MAX_MIP_LEVELS]; // From the largest that was kept down to 1 by 1.
    uint32_t level_count;
    uint32_t source_width, source_height; // Larger than levels[0] if levels were dropped.
    void *blocks[2];                      // What the chain owns.
} cadre_mip_chain;

// Builds the levels of an RGBA8 `image` whose sides are at most `max_size`. The chain borrows the
// pixels of `image` as its first level, so they must outlive it.
cadre_status cadre_mip_chain_build(const cadre_image *image, cadre_color_space space,
                                   uint32_t max_size, cadre_mip_chain *chain);

// The same from the bytes of a PNG, JPEG or WebP file. The chain borrows nothing.
cadre_status cadre_mip_chain_decode(const void *bytes, size_t size, cadre_color_space space,
                                    uint32_t max_size, cadre_mip_chain *chain);

void cadre_mip_chain_free(cadre_mip_chain *chain);

// How many levels lead from this size down to 1 by 1.
uint32_t cadre_mip_level_count(uint32_t width, uint32_t height);

static inline uint32_t cadre_mip_half(uint32_t side) { return side > 1 ? side / 2 : 1; }

// The texels that lie under one of the next level, along one axis, and their shares of it.
typedef struct cadre_mip_taps {
    uint32_t first, count;
    float weights[3];
} cadre_mip_taps;

static inline cadre_mip_taps cadre_mip_taps_under(uint32_t texel, uint32_t source_side) {
    if (source_side == 1) return (cadre_mip_taps){0, 1, {1}};
    if (source_side % 2 == 0) return (cadre_mip_taps){2 * texel, 2, {0.5f, 0.5f}};
    // 2n + 1 texels become n, each of which covers one whole and parts of its two neighbours.
    const uint32_t n = source_side / 2;
    const float share = 1 / (float)source_side;
    return (cadre_mip_taps){
        2 * texel, 3, {(float)(n - texel) * share, (float)n * share, (float)(texel + 1) * share}};
}

#endif
