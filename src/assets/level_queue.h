// Making detail levels on background threads.
//
// A job waits with its mesh, holding the packed data, until levels are asked for. From then on the
// queue owns it, and frees it when cadre_assets_collect_levels() has taken the result.
#ifndef CADRE_ASSETS_LEVEL_QUEUE_H
#define CADRE_ASSETS_LEVEL_QUEUE_H

#include "assets/packed_mesh.h"

typedef struct cadre_level_queue cadre_level_queue;
typedef struct cadre_level_job cadre_level_job;

cadre_level_queue *cadre_level_queue_create(void);

// All jobs have been abandoned by now. A thread that is deep in a large mesh is not waited for: it
// cleans up by itself.
void cadre_level_queue_release(cadre_level_queue *queue);

// If the mesh could gain from levels, gives it a job that takes over the contents of `packed`.
cadre_status cadre_level_job_prepare(cadre_mesh *mesh, cadre_packed_mesh *packed);

// For a mesh that is changing or going away. Accepts NULL.
void cadre_level_job_abandon(cadre_level_job *job);

#endif
