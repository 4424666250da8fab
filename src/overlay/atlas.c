#include "overlay/atlas.h"

#include "gpu/frame.h"

#include <string.h>

// Rows of a multiple of 256 bytes can be copied to a texture as they are.
constexpr uint32_t FIRST_SIDE = 256;

typedef struct cadre_shelf {
    uint32_t y, height, used_width;
} shelf;

static cadre_status grow(cadre_atlas *atlas) {
    const bool widens = atlas->width <= atlas->height;
    const uint32_t width = CADRE_MAX(FIRST_SIDE, atlas->width << widens);
    const uint32_t height = CADRE_MAX(FIRST_SIDE, atlas->height << !widens);
    if (width > atlas->max_side) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "the overlay's glyphs need more than %ux%u pixels; use fewer large sizes "
                          "between two calls of cadre_overlay_clear()",
                          atlas->width, atlas->height);
    }
    uint8_t *pixels = cadre_alloc(width, height);
    if (!pixels) return cadre_failure();
    for (size_t y = 0; y < atlas->used_height; y++)
        memcpy(pixels + y * width, atlas->pixels + y * atlas->width, atlas->width);
    free(atlas->pixels);
    atlas->pixels = pixels;
    atlas->width = width;
    atlas->height = height;
    return CADRE_OK;
}

// Heights are rounded up by at most a quarter, so that glyphs of about one size share shelves.
static uint32_t shelf_height(uint32_t height) {
    uint32_t step = 4;
    while (step * 8 <= height) step *= 2;
    return (uint32_t)cadre_round_up(height, step);
}

static shelf *find_room(cadre_atlas *atlas, uint32_t width, uint32_t height) {
    for (;;) {
        for (size_t i = atlas->shelves.count; i-- > 0;) {
            shelf *candidate = &atlas->shelves.items[i];
            if (candidate->height == height && candidate->used_width + width <= atlas->width)
                return candidate;
        }
        if (width <= atlas->width && atlas->used_height + height <= atlas->height) break;
        if (grow(atlas) != CADRE_OK) return nullptr;
    }
    const shelf added = {.y = atlas->used_height, .height = height};
    if (CADRE_ARRAY_RESERVE(&atlas->shelves, atlas->shelves.count + 1) != CADRE_OK) return nullptr;
    atlas->shelves.items[atlas->shelves.count++] = added;
    atlas->used_height += height;
    return &atlas->shelves.items[atlas->shelves.count - 1];
}

// Glyphs are read texel by texel, so they need no gap between them.
cadre_status cadre_atlas_add(cadre_atlas *atlas, const cadre_glyph_picture *picture, uint16_t *x,
                             uint16_t *y) {
    shelf *room = find_room(atlas, picture->width, shelf_height(picture->height));
    if (!room) return cadre_failure();
    for (size_t row = 0; row < picture->height; row++) {
        memcpy(atlas->pixels + (room->y + row) * atlas->width + room->used_width,
               picture->rows + row * picture->pitch, picture->width);
    }
    *x = (uint16_t)room->used_width;
    *y = (uint16_t)room->y;
    room->used_width += picture->width;
    atlas->stale_from = atlas->stale_to ? CADRE_MIN(atlas->stale_from, room->y) : room->y;
    atlas->stale_to = CADRE_MAX(atlas->stale_to, room->y + picture->height);
    return CADRE_OK;
}

void cadre_atlas_clear(cadre_atlas *atlas) {
    atlas->shelves.count = 0;
    atlas->used_height = atlas->stale_from = atlas->stale_to = 0;
}

cadre_status cadre_atlas_upload(cadre_atlas *atlas, cadre_context *context) {
    const cadre_gpu_texture_desc desc = {.label = "the glyph atlas",
                                         .format = WGPUTextureFormat_R8Unorm,
                                         .usage = WGPUTextureUsage_TextureBinding |
                                                  WGPUTextureUsage_CopyDst,
                                         .width = CADRE_MAX(atlas->width, 1),
                                         .height = CADRE_MAX(atlas->height, 1)};
    const cadre_gpu_texture_desc *had = &atlas->texture.desc;
    if (had->width != desc.width || had->height != desc.height ||
        atlas->encoders_lost != context->encoders_lost) {
        atlas->stale_from = 0;
        atlas->stale_to = atlas->used_height;
        atlas->encoders_lost = context->encoders_lost;
    }
    CADRE_TRY(cadre_gpu_texture_ensure(context, &atlas->texture, &desc));
    if (!atlas->stale_to) return CADRE_OK;

    const uint32_t rows = atlas->stale_to - atlas->stale_from;
    const size_t size = (size_t)rows * atlas->width;
    cadre_staged staged;
    CADRE_TRY(cadre_gpu_stage(context, size, &staged));
    memcpy(staged.data, atlas->pixels + (size_t)atlas->stale_from * atlas->width, size);
    const WGPUTexelCopyBufferInfo from = {.layout = {staged.offset, atlas->width, rows},
                                          .buffer = staged.buffer};
    const WGPUTexelCopyTextureInfo to = {.texture = atlas->texture.texture,
                                         .origin.y = atlas->stale_from};
    wgpuCommandEncoderCopyBufferToTexture(cadre_gpu_encoder(context), &from, &to,
                                          &(WGPUExtent3D){atlas->width, rows, 1});
    atlas->stale_from = atlas->stale_to = 0;
    return CADRE_OK;
}

void cadre_atlas_free(cadre_atlas *atlas) {
    cadre_gpu_texture_release(&atlas->texture);
    free(atlas->shelves.items);
    free(atlas->pixels);
}
