// How much of the sky nearby surfaces hide from each pixel. See ambient_occlusion.wgsl.
#ifndef CADRE_RENDER_POST_AMBIENT_OCCLUSION_H
#define CADRE_RENDER_POST_AMBIENT_OCCLUSION_H

#include "base/error.h"
#include "render/job.h"

// Fills the canvas's `occlusion` from its depth.
cadre_status cadre_ambient_occlusion_find(cadre_view_job *job);

#endif
