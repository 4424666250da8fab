// The CPU cost of a frame of draws from a list, beside a loop written for those draws alone that
// skips redundant calls. The two take turns, and each figure is a median.
#include "runs.h"

#include <cadre/wgpu.h>

#include <stdlib.h>

enum { GROUPS = 256, MESHES = 16, RUN_LENGTH = 100, MOST_ROUNDS = 41, FEWEST_ROUNDS = 11 };

// Its triangles have no area, so that a slow rasteriser does not hold the run up.
static const char shader[] =
    "@group(0) @binding(0) var<uniform> shift: vec4f;\n"
    "@vertex fn vertex(@location(0) position: vec4f) -> @builtin(position) vec4f {\n"
    "    return position + shift;\n"
    "}\n"
    "@fragment fn fragment() -> @location(0) vec4f { return vec4f(1); }\n";

typedef struct plain_draw {
    WGPURenderPipeline pipeline;
    WGPUBindGroup group;
    WGPUBuffer vertices, indices;
    uint32_t first, count, instance;
} plain_draw;

typedef struct contest {
    cadre_context *context;
    WGPURenderPipeline pipeline;
    WGPUBuffer buffer; // Of zeros, which serves for vertices, indices and uniforms.
    WGPUBindGroup groups[GROUPS];
    plain_draw *draws;
    uint32_t count;
    cadre_draw_list *list;
} contest;

static void make_handles(contest *c) {
    WGPUDevice device = cadre_context_device(c->context);
    const WGPUVertexAttribute position = {WGPUVertexFormat_Float32x4, 0, 0};
    cadre_pipeline_desc desc = {
        .wgsl = shader,
        .vertex_buffers = &(WGPUVertexBufferLayout){WGPUVertexStepMode_Vertex, 16, 1, &position},
        .vertex_buffer_count = 1,
        .format = cadre_context_pass_format(c->context, nullptr)};
    desc.format.depth = WGPUTextureFormat_Undefined;
    c->pipeline = made(cadre_pipeline_acquire(c->context, &desc));
    const WGPUBufferUsage usage =
        WGPUBufferUsage_Vertex | WGPUBufferUsage_Index | WGPUBufferUsage_Uniform;
    c->buffer =
        wgpuDeviceCreateBuffer(device, &(WGPUBufferDescriptor){.usage = usage, .size = 1024});
    const WGPUBindGroupDescriptor group = {
        .layout = wgpuRenderPipelineGetBindGroupLayout(c->pipeline, 0),
        .entryCount = 1,
        .entries = &(WGPUBindGroupEntry){.buffer = c->buffer, .size = 16}};
    for (int i = 0; i < GROUPS; i++) c->groups[i] = wgpuDeviceCreateBindGroup(device, &group);
    wgpuBindGroupLayoutRelease(group.layout);
}

static void make_draws(contest *c, int variant) {
    c->draws = allocate(c->count, sizeof *c->draws);
    uint32_t seed = 1;
    for (uint32_t i = 0; i < c->count; i++) {
        const uint32_t run = variant == LIST_DISTINCT ? i : i / RUN_LENGTH;
        const uint32_t random = (uint32_t)(random_share(&seed) * (float)c->count);
        const bool adjacent = variant == LIST_ADJACENT;
        c->draws[i] = (plain_draw){c->pipeline,
                                   c->groups[run % GROUPS],
                                   c->buffer,
                                   c->buffer,
                                   .first = 3 * ((adjacent ? run : random) % MESHES),
                                   .count = 3,
                                   .instance = adjacent ? i : random};
    }
}

static double refill_list(contest *c) {
    const double start = thread_ms();
    cadre_draw_list_clear(c->list);
    for (const plain_draw *d = c->draws; d < c->draws + c->count; d++) {
        const cadre_draw draw = {
            .pipeline = d->pipeline,
            .groups = &(cadre_draw_group){.group = d->group},
            .group_count = 1,
            .vertex_buffers = &(cadre_draw_vertices){.buffer = d->vertices},
            .vertex_buffer_count = 1,
            .indices.buffer = d->indices,
            .range = {true, d->first, d->count, .first_instance = d->instance}};
        check(cadre_draw_list_add(c->list, &draw));
    }
    return thread_ms() - start;
}

static void loop_plainly(const contest *c, WGPURenderPassEncoder pass) {
    const plain_draw *last = &(plain_draw){};
    for (const plain_draw *d = c->draws; d < c->draws + c->count; last = d++) {
        if (d->pipeline != last->pipeline) wgpuRenderPassEncoderSetPipeline(pass, d->pipeline);
        if (d->group != last->group)
            wgpuRenderPassEncoderSetBindGroup(pass, 0, d->group, 0, nullptr);
        if (d->vertices != last->vertices) {
            wgpuRenderPassEncoderSetVertexBuffer(pass, 0, d->vertices, 0, WGPU_WHOLE_SIZE);
        }
        if (d->indices != last->indices) {
            wgpuRenderPassEncoderSetIndexBuffer(pass, d->indices, WGPUIndexFormat_Uint32, 0,
                                                WGPU_WHOLE_SIZE);
        }
        wgpuRenderPassEncoderDrawIndexed(pass, d->count, 1, d->first, 0, d->instance);
    }
}

// Takes the thread's time up to the frame's submission, and wall time up to its end on the GPU.
static void time_frame(const contest *c, bool plain, double *cpu_ms, double *frame_ms) {
    const double start = now_ms(), thread_start = thread_ms();
    cadre_frame frame;
    WGPURenderPassEncoder pass = nullptr;
    check(cadre_context_next_frame(c->context, &frame));
    check(cadre_frame_begin_pass(frame, &(cadre_pass_desc){.clear = true}, &pass));
    if (plain) {
        loop_plainly(c, pass);
    } else {
        check(cadre_frame_record(frame, &(const cadre_draw_list *){c->list}, 1));
    }
    check(cadre_frame_end_pass(frame));
    check(cadre_frame_present(frame));
    *cpu_ms = thread_ms() - thread_start;
    check(cadre_context_wait(c->context));
    *frame_ms = now_ms() - start;
}

static void compete(contest *c, const bench_job *job) {
    double fill[MOST_ROUNDS], cpu[2][MOST_ROUNDS], wall[2][MOST_ROUNDS];
    for (int plain = 0; plain < 2; plain++) { // To warm up.
        refill_list(c);
        time_frame(c, plain, cpu[0], wall[0]);
    }
    const double end = now_ms() + 2e3 * job->options->seconds;
    uint32_t rounds = 0;
    for (; rounds < MOST_ROUNDS && (rounds < FEWEST_ROUNDS || now_ms() < end); rounds++) {
        fill[rounds] = refill_list(c);
        for (uint32_t turn = 0; turn < 2; turn++) {
            const uint32_t plain = (rounds + turn) % 2;
            time_frame(c, plain, &cpu[plain][rounds], &wall[plain][rounds]);
        }
    }
    const double list_ms = percentile(cpu[0], rounds, 0.5),
                 plain_ms = percentile(cpu[1], rounds, 0.5);
    report_count(job, "frames", rounds);
    report_number(job, "frame_ms", percentile(wall[0], rounds, 0.5));
    report_number(job, "cpu_ms", list_ms);
    report_number(job, "plain_frame_ms", percentile(wall[1], rounds, 0.5));
    report_number(job, "plain_cpu_ms", plain_ms);
    report_number(job, "speedup", plain_ms / list_ms);
    report_number(job, "fill_ms", percentile(fill, rounds, 0.5));
}

void run_list(const bench_job *job) {
    contest c = {.context = create_context(job), .count = job->count};
    report_text(job, "adapter", cadre_context_adapter(c.context).name);
    c.list = made(cadre_draw_list_create(job->workload->name));
    make_handles(&c);
    make_draws(&c, job->workload->variant);
    compete(&c, job);
    free(c.draws);
    cadre_draw_list_release(c.list);
    for (int i = 0; i < GROUPS; i++) wgpuBindGroupRelease(c.groups[i]);
    wgpuBufferRelease(c.buffer);
    wgpuRenderPipelineRelease(c.pipeline);
    cadre_context_release(c.context);
}
