// The textures that a view is drawn with. Views follow each other in the encoder, so all those of
// one size share a canvas.
#ifndef CADRE_RENDER_CANVAS_H
#define CADRE_RENDER_CANVAS_H

#include "render/gpu_array.h"
#include "render/uniforms.h"

// A texture with a view of each of its mip levels or layers.
typedef struct cadre_sliced_texture {
    cadre_gpu_texture whole;
    WGPUTextureView slices[CADRE_MAX_LAMP_FACES];
} cadre_sliced_texture;

// Slices it by level if it has several, and by layer otherwise.
cadre_status cadre_sliced_texture_ensure(cadre_context *context, cadre_sliced_texture *texture,
                                         const cadre_gpu_texture_desc *desc);
void cadre_sliced_texture_release(cadre_sliced_texture *texture);

// All but `color` and `depth` are made when first needed.
typedef struct cadre_canvas {
    cadre_gpu_texture color, depth;
    cadre_gpu_texture occlusion[2]; // Ambient: as found, and smoothed.
    cadre_gpu_texture effects[2];
    cadre_sliced_texture blur_down, blur_up;
    cadre_sliced_texture cascades, lamp_shadows;
    cadre_gpu_array pyramid;
    uint64_t used_frame;
} cadre_canvas;

typedef CADRE_ARRAY(cadre_canvas) cadre_canvases;

// Gives a canvas of this size and format, good until the next call. One that no view of this frame
// has used is remade rather than a new one added, so that a resize replaces the old textures.
cadre_status cadre_canvas_get(cadre_context *context, cadre_canvases *canvases, uint64_t frame,
                              cadre_rect size, cadre_pass_format format, cadre_canvas **canvas);

void cadre_canvases_free(cadre_canvases *canvases);

#endif
