// Runs a view's effects. See effect.wgsl.
#ifndef CADRE_RENDER_CUSTOM_EFFECTS_H
#define CADRE_RENDER_CUSTOM_EFFECTS_H

#include "render/job.h"
#include "render/recording.h"

// Develops the picture under `flags`, those of develop.wgsl, and gives what the last effect made.
cadre_status cadre_effects_run(cadre_view_job *job, uint64_t flags, WGPUTextureView *result);

#endif
