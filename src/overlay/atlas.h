// One texture of glyph pictures, packed on shelves. It grows to the right and downward, so what is
// in it keeps its place.
#ifndef CADRE_OVERLAY_ATLAS_H
#define CADRE_OVERLAY_ATLAS_H

#include "gpu/resources.h"
#include "overlay/font.h"

// Zeroed but for `max_side`, it is empty.
typedef struct cadre_atlas {
    uint32_t max_side;
    uint32_t width, height;
    uint8_t *pixels;
    CADRE_ARRAY(struct cadre_shelf) shelves;
    uint32_t used_height;
    uint32_t stale_from, stale_to; // The rows that the texture lacks.
    uint64_t encoders_lost;
    cadre_gpu_texture texture;
} cadre_atlas;

// Copies a picture in, and says where its top left is.
cadre_status cadre_atlas_add(cadre_atlas *atlas, const cadre_glyph_picture *picture, uint16_t *x,
                             uint16_t *y);

// Forgets the pictures and keeps the memory.
void cadre_atlas_clear(cadre_atlas *atlas);

// Brings the texture up to date at this point of the open frame.
cadre_status cadre_atlas_upload(cadre_atlas *atlas, cadre_context *context);

void cadre_atlas_free(cadre_atlas *atlas);

#endif
