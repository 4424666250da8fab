#include "render/report.h"

#include "render/renderer.h"

// What the CPU knows rides along, so that a report needs no other record of its view.
typedef struct report {
    uint64_t frame;
    cadre_cull_counts sorted, early, late;
    cadre_occlusion_trial trial;
    uint32_t is_measured, timed_passes;
    uint8_t pass_stages[CADRE_MAX_TIMED_PASSES];
    alignas(256) uint64_t timestamps[CADRE_MAX_TIMED_PASSES][2]; // Where a resolve may write.
} report;

static void receive(const void *data, size_t size, void *user) {
    cadre_renderer *renderer = user;
    if (!data) return;
    report r = {};
    memcpy(&r, data, size);
    const uint64_t objects = (uint64_t)r.early.objects + r.late.objects;
    const uint64_t triangles = r.early.triangles + r.late.triangles;
    cadre_occlusion_judge(renderer, r.trial, r.late.hidden, objects, triangles);
    if (!r.is_measured) return;

    cadre_renderer_stats *stats = &renderer->stats;
    if (renderer->reports.frame != r.frame) {
        renderer->reports.frame = r.frame;
        stats->objects_drawn = stats->triangles_drawn = 0;
        memset(stats->gpu_ms, 0, sizeof stats->gpu_ms);
    }
    stats->objects_drawn += objects + r.sorted.objects;
    stats->triangles_drawn += triangles + r.sorted.triangles;
    const double tick_ms = (double)wgpuQueueGetTimestampPeriod(renderer->context->queue) * 1e-6;
    for (uint32_t i = 0; i < r.timed_passes; i++) {
        const uint64_t *ticks = r.timestamps[i];
        if (ticks[1] > ticks[0])
            stats->gpu_ms[r.pass_stages[i]] += (double)(ticks[1] - ticks[0]) * tick_ms;
    }
}

cadre_status cadre_report_begin(cadre_view_job *job) {
    cadre_reports *reports = &job->renderer->reports;
    if (!reports->measuring || !(job->context->adapter.features & CADRE_FEATURE_TIMESTAMPS)) {
        return CADRE_OK;
    }
    if (!reports->timestamps) {
        cadre_gpu_check_begin(job->context);
        reports->timestamps = wgpuDeviceCreateQuerySet(
            job->context->device, &(WGPUQuerySetDescriptor){.type = WGPUQueryType_Timestamp,
                                                            .count = 2 * CADRE_MAX_TIMED_PASSES});
        if (cadre_gpu_check_end(job->context, "the timers") != CADRE_OK) {
            CADRE_WGPU_RELEASE(QuerySet, reports->timestamps);
            return cadre_failure();
        }
    }
    job->recording.timestamps = reports->timestamps;
    return CADRE_OK;
}

cadre_status cadre_report_end(cadre_view_job *job) {
    cadre_renderer *renderer = job->renderer;
    cadre_reports *reports = &renderer->reports;
    cadre_recording *recording = &job->recording;
    const cadre_occlusion_trial trial = cadre_occlusion_trial_of(job);
    if (!reports->measuring && trial.index == CADRE_NONE) return CADRE_OK;
    if (!reports->buffer) {
        reports->buffer = cadre_gpu_buffer_create(
            job->context, "the report",
            WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc | WGPUBufferUsage_QueryResolve,
            sizeof(report));
        if (!reports->buffer) return cadre_failure();
    }
    report head = {.frame = job->frame,
                   .sorted = {renderer->sorted.object_count, 0, renderer->sorted.triangle_count},
                   .trial = trial,
                   .is_measured = reports->measuring,
                   .timed_passes = recording->timed_passes};
    memcpy(head.pass_stages, recording->pass_stages, sizeof head.pass_stages);
    const size_t head_size = offsetof(report, timestamps);
    CADRE_TRY(cadre_recording_upload(recording, reports->buffer, 0, &head, head_size));

    WGPUCommandEncoder encoder = cadre_recording_encoder(recording);
    if (job->culled) {
        wgpuCommandEncoderCopyBufferToBuffer(encoder, renderer->early.totals.buffer, 0,
                                             reports->buffer, offsetof(report, early),
                                             sizeof head.early);
    }
    if (job->occlusion_index != CADRE_NONE) {
        wgpuCommandEncoderCopyBufferToBuffer(encoder, renderer->late.totals.buffer, 0,
                                             reports->buffer, offsetof(report, late),
                                             sizeof head.late);
    }
    if (head.timed_passes) {
        wgpuCommandEncoderResolveQuerySet(encoder, reports->timestamps, 0, 2 * head.timed_passes,
                                          reports->buffer, head_size);
    }
    recording->timestamps = nullptr;
    return cadre_gpu_read_buffer(job->context, reports->buffer, 0,
                                 head_size + head.timed_passes * sizeof *head.timestamps, receive,
                                 renderer);
}

void cadre_reports_free(cadre_context *context, cadre_reports *reports) {
    cadre_gpu_buffer_release(context, &reports->buffer);
    CADRE_WGPU_RELEASE(QuerySet, reports->timestamps);
}
