// The environment as light, and as the sky.
#ifndef CADRE_RENDER_LIGHT_ENVIRONMENT_H
#define CADRE_RENDER_LIGHT_ENVIRONMENT_H

#include "base/error.h"
#include "render/job.h"

// Gives the job its environment, filtering that if it has not been.
cadre_status cadre_environment_prepare(cadre_view_job *job);

// Fills the renderer's list of the sky, if the view shows one.
cadre_status cadre_environment_list_sky(cadre_view_job *job);

#endif
