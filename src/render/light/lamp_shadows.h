// The shadow maps of point and spot lights: a cube of six faces, or one for a cone.
#ifndef CADRE_RENDER_LIGHT_LAMP_SHADOWS_H
#define CADRE_RENDER_LIGHT_LAMP_SHADOWS_H

#include "base/error.h"
#include "render/job.h"

#include <stdint.h>

// Shares the faces out among the lamps that are nearest to the camera.
cadre_status cadre_lamp_shadows_plan(cadre_view_job *job, uint32_t cascade_side);
cadre_status cadre_lamp_shadows_draw(cadre_view_job *job);

#endif
