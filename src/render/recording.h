// Puts a view's copies, dispatches and passes into the frame's encoder. Dispatches that follow each
// other share a compute pass, since opening one costs more than most of them do.
#ifndef CADRE_RENDER_RECORDING_H
#define CADRE_RENDER_RECORDING_H

#include "gpu/binding.h"
#include "gpu/frame.h"
#include "render/flags.h"

#include <cadre/renderer.h>

enum { CADRE_MAX_TIMED_PASSES = 128 };

typedef struct cadre_recording {
    cadre_context *context;
    cadre_renderer_stats *stats;
    WGPUComputePassEncoder compute; // The one that is open, if any.
    cadre_stage stage;
    WGPUQuerySet timestamps; // NULL unless passes are timed; two for each.
    uint8_t pass_stages[CADRE_MAX_TIMED_PASSES];
    uint32_t timed_passes;
} cadre_recording;

// Says which stage the passes from here on belong to.
void cadre_recording_stage(cadre_recording *recording, cadre_stage stage);

// Ends the open compute pass, if there is one.
void cadre_recording_flush(cadre_recording *recording);

// The encoder, with no pass open.
WGPUCommandEncoder cadre_recording_encoder(cadre_recording *recording);

cadre_status cadre_recording_upload(cadre_recording *recording, WGPUBuffer buffer, uint64_t offset,
                                    const void *data, size_t size);

typedef struct cadre_dispatch {
    const char *file, *entry;
    uint64_t flags;
    const cadre_binding *bindings;
    size_t binding_count;
    uint32_t x, y, z; // Workgroups; y and z of 0 mean 1. With z 0, see group_index() for a large x.
    cadre_user_wgsl *user;
} cadre_dispatch;

// Fills in the two fields for an array of bindings.
#define CADRE_BINDINGS(array) .bindings = (array), .binding_count = CADRE_COUNT_OF(array)

cadre_status cadre_recording_dispatch(cadre_recording *recording, const cadre_dispatch *dispatch);

typedef struct cadre_render_pass {
    WGPUTextureView color, depth; // Either may be NULL.
    bool clear_color, clear_depth;
    WGPUColor clear_value;
    uint32_t width, height;
    const cadre_draw_list *const *lists;
    size_t list_count;
} cadre_render_pass;

cadre_status cadre_recording_pass(cadre_recording *recording, const cadre_render_pass *pass);

// Fills `entry` with the pipeline and the bind groups for a draw, and nothing else.
cadre_status cadre_prepare_draw(cadre_context *context, const cadre_shader_variant *shader,
                                const cadre_pipeline_desc *state, const cadre_binding *bindings,
                                size_t binding_count, cadre_draw_entry *entry);

#endif
