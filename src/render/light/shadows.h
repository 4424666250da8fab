// Shadow maps: cascades for the sun, and a cone or a cube of faces for lamps.
#ifndef CADRE_RENDER_LIGHT_SHADOWS_H
#define CADRE_RENDER_LIGHT_SHADOWS_H

#include "base/error.h"
#include "render/job.h"

// After cadre_lights_plan(): makes the maps and aims their eyes.
cadre_status cadre_shadows_plan(cadre_view_job *job);

cadre_status cadre_shadows_draw(cadre_view_job *job);

#endif
