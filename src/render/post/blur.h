// Ever blurrier copies of the picture, for rough glass and for bloom. See blur.wgsl.
#ifndef CADRE_RENDER_POST_BLUR_H
#define CADRE_RENDER_POST_BLUR_H

#include "base/error.h"
#include "render/job.h"

// Makes the canvas's `blur_down`.
cadre_status cadre_blur_ensure(cadre_view_job *job);

// Fills it from the picture as it is.
cadre_status cadre_blur_down(cadre_view_job *job);

// Does that, then mixes its levels into the first of `blur_up`.
cadre_status cadre_blur_glow(cadre_view_job *job);

#endif
