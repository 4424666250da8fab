// Each drop is a SORTED entry, so Cadre draws it before the panes that are nearer and after those
// that are farther. Entries that end up side by side become one draw call.
#include "playground.h"

constexpr uint32_t DROP_COUNT = 600;
constexpr float DROP_RADIUS = 0.07f;
constexpr float FLIGHT_SECONDS = 1.9f;
constexpr float GRAVITY = 9.8f;

static const char SHADER[] = {
#embed "drop.wgsl" suffix(, 0)
};

typedef struct drop { // Mirrors Drop in drop.wgsl.
    cadre_vec4 center;
    cadre_vec2 radius;
    cadre_color color;
} drop;

cadre_status fountain_create(fountain *f, cadre_context *context, const cadre_view *view) {
    const WGPUVertexAttribute attributes[] = {
        {WGPUVertexFormat_Float32x4, offsetof(drop, center), 0},
        {WGPUVertexFormat_Float32x2, offsetof(drop, radius), 1},
        {WGPUVertexFormat_Float32x4, offsetof(drop, color), 2}};
    const WGPUVertexBufferLayout layout = {WGPUVertexStepMode_Instance, sizeof(drop), 3,
                                           attributes};
    const cadre_pipeline_desc pipeline = {.wgsl = SHADER,
                                          .label = "drop.wgsl",
                                          .vertex_buffers = &layout,
                                          .vertex_buffer_count = 1,
                                          .topology = WGPUPrimitiveTopology_TriangleStrip,
                                          .format = cadre_view_pass_format(view),
                                          .blend = CADRE_BLEND_PREMULTIPLIED,
                                          .no_depth_write = true};
    const WGPUBufferDescriptor buffer = {.usage = WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst,
                                         .size = DROP_COUNT * sizeof(drop)};
    f->pipeline = cadre_pipeline_acquire(context, &pipeline);
    f->drops = wgpuDeviceCreateBuffer(cadre_context_device(context), &buffer);
    f->list = cadre_draw_list_create("fountain");
    return f->pipeline && f->list ? CADRE_OK : cadre_last_status();
}

void fountain_release(const fountain *f) {
    cadre_draw_list_release(f->list);
    if (f->drops) wgpuBufferRelease(f->drops);
    if (f->pipeline) wgpuRenderPipelineRelease(f->pipeline);
}

static cadre_vec3 position_of(uint32_t index, float time) {
    const float t = fmodf(time + chance(3 * index) * FLIGHT_SECONDS, FLIGHT_SECONDS);
    const float angle = chance(3 * index + 1) * 2 * CADRE_PI;
    const float reach = (0.4f + 1.7f * chance(3 * index + 2)) * t;
    return (cadre_vec3){reach * cosf(angle), 0.2f + GRAVITY / 2 * t * (FLIGHT_SECONDS - t),
                        reach * sinf(angle)};
}

cadre_status fountain_prepare(const fountain *f, cadre_frame frame, const cadre_view *view) {
    const float aspect = (float)view->viewport.width / (float)view->viewport.height;
    const cadre_mat4 clip_from_world = cadre_camera_clip_from_world(&view->camera, aspect);
    const float radius = DROP_RADIUS / tanf(view->camera.fov / 2);
    drop drops[DROP_COUNT];
    cadre_draw_list_clear(f->list);
    for (uint32_t i = 0; i < DROP_COUNT; i++) {
        const cadre_vec3 position = position_of(i, view->time);
        const cadre_vec3 clip = cadre_mat4_point(clip_from_world, position);
        const float depth = cadre_camera_depth(&view->camera, position);
        drops[i] = (drop){.center = {clip.x, clip.y, clip.z, depth},
                          .radius = {radius / aspect, radius},
                          .color = {0.9f, 1.1f, 1.3f, 0.9f}};
        const cadre_draw draw = {.pipeline = f->pipeline,
                                 .vertex_buffers = &(cadre_draw_vertices){.buffer = f->drops},
                                 .vertex_buffer_count = 1,
                                 .range = {.count = 4, .first_instance = i},
                                 .order = CADRE_DRAW_SORTED,
                                 .depth = depth};
        CADRE_TRY(cadre_draw_list_add(f->list, &draw));
    }
    // The upload takes its turn in the frame, so each view sees its own drops in the one buffer.
    return cadre_frame_upload(frame, f->drops, 0, drops, sizeof drops);
}
