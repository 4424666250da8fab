// Reads back what only the GPU knows about a view: what it drew, and how long each stage took.
#ifndef CADRE_RENDER_REPORT_H
#define CADRE_RENDER_REPORT_H

#include "render/job.h"
#include "render/recording.h"

typedef struct cadre_reports {
    bool measuring;
    WGPUBuffer buffer;
    WGPUQuerySet timestamps;
    uint64_t frame; // The one that the renderer's measured figures are of.
} cadre_reports;

// Has the job's passes timed, if that is wanted and possible.
cadre_status cadre_report_begin(cadre_view_job *job);

// Asks for the job's report, if anything needs it.
cadre_status cadre_report_end(cadre_view_job *job);

void cadre_reports_free(cadre_context *context, cadre_reports *reports);

#endif
