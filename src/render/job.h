// The view being drawn, as the parts of the renderer name it. See renderer.h.
#ifndef CADRE_RENDER_JOB_H
#define CADRE_RENDER_JOB_H

typedef struct cadre_view_job cadre_view_job;

#endif
