// Takes the picture from the canvas to the view's place in its target. See output.wgsl.
#ifndef CADRE_RENDER_POST_OUTPUT_H
#define CADRE_RENDER_POST_OUTPUT_H

#include "base/error.h"
#include "render/job.h"

#include <cadre/math.h>

// The part of the job's viewport that lies in its target.
cadre_rect cadre_output_area(const cadre_view_job *job);

cadre_status cadre_output_write(cadre_view_job *job);

#endif
