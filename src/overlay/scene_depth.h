// The depth that a view's scene was drawn with, which is what hides lines.
#ifndef CADRE_OVERLAY_SCENE_DEPTH_H
#define CADRE_OVERLAY_SCENE_DEPTH_H

#include "gpu/resources.h"

#include <cadre/renderer.h>

// `view` has its target, its viewport and its camera's defaults filled in. `*depth` is borrowed, is
// the size of the viewport, and is NULL if `renderer` is or has drawn nothing in this frame.
cadre_status cadre_scene_depth(const cadre_renderer *renderer, cadre_frame frame,
                               const cadre_view *view, const cadre_gpu_texture **depth);

#endif
