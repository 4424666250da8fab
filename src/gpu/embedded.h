// Frames in the device, the encoder and the view of the program that hosts Cadre.
#ifndef CADRE_GPU_EMBEDDED_H
#define CADRE_GPU_EMBEDDED_H

#include "gpu/context.h"

// Lets the program's encoder be finished. Fails if it has been already.
cadre_status cadre_embedded_unlock(cadre_context *context);

// Leaves the encoder of an open frame fit for the program to submit, though Cadre will not hear.
void cadre_embedded_abandon(cadre_context *context);

#endif
