// The ring of mapped buffers that a frame's uploads go through.
//
// A chunk is filled while mapped, unmapped for the submission that copies from it, and mapped again
// once the GPU has run that submission.
#ifndef CADRE_GPU_STAGING_H
#define CADRE_GPU_STAGING_H

#include "gpu/context.h"

struct cadre_staging *cadre_staging_create(void);

// Lets go of the buffers. The memory that their callbacks write to stays until the release, which
// has to come after the device's.
void cadre_staging_close(struct cadre_staging *staging);
void cadre_staging_release(struct cadre_staging *staging);

// The first two go either side of the submission of the frame's encoder. The third replaces both if
// the encoder is dropped.
void cadre_staging_unmap(cadre_context *context);
void cadre_staging_remap(cadre_context *context);
void cadre_staging_rewind(cadre_context *context);

// Takes the place of the remap for an encoder that was unmapped for and then never submitted.
void cadre_staging_abandon(cadre_context *context);

// Gives back the chunks that have gone unused. Called between frames.
void cadre_staging_trim(cadre_context *context);

#endif
