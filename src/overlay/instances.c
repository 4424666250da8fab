#include "overlay/instances.h"

#include "assets/texture.h"
#include "gpu/frame.h"
#include "gpu/pipeline.h"

enum { SMALLEST_MIRROR_BYTES = 16 << 10 };

enum {
    ENCODES_SRGB = 1 << 0,
    HIDDEN_BY_SCENE = 1 << 1,
    MULTISAMPLED = 1 << 2,
    IN_WORLD = 1 << 3,
    FROM_TEXTURES = 1 << 4,
    FROM_TARGET = 1 << 5,
};

static const char *const flag_names[] = {"ENCODES_SRGB", "HIDDEN_BY_SCENE", "MULTISAMPLED",
                                         "IN_WORLD",     "FROM_TEXTURES",   "FROM_TARGET",
                                         nullptr};

static const WGPUVertexAttribute quad_attributes[] = {
    {WGPUVertexFormat_Float32x4, offsetof(cadre_quad, edges), 0},
    {WGPUVertexFormat_Float32x4, offsetof(cadre_quad, shape), 1},
    {WGPUVertexFormat_Unorm16x4, offsetof(cadre_quad, ink), 2},
    {WGPUVertexFormat_Uint16x2, offsetof(cadre_quad, kind), 3},
    {WGPUVertexFormat_Float32, offsetof(cadre_quad, radius), 4},
    {WGPUVertexFormat_Float32x3, offsetof(cadre_quad, position), 5},
};

static const WGPUVertexAttribute segment_attributes[] = {
    {WGPUVertexFormat_Float32x3, offsetof(cadre_segment, from), 0},
    {WGPUVertexFormat_Float32x3, offsetof(cadre_segment, to), 1},
    {WGPUVertexFormat_Float32, offsetof(cadre_segment, width), 2},
    {WGPUVertexFormat_Float32, offsetof(cadre_segment, fade_distance), 3},
    {WGPUVertexFormat_Unorm16x4, offsetof(cadre_segment, ink), 4},
};

typedef struct instance_type {
    const char *shader;
    WGPUVertexBufferLayout layout;
} instance_type;

static const instance_type quad_type = {"overlay/quads.wgsl",
                                        {WGPUVertexStepMode_Instance, sizeof(cadre_quad),
                                         CADRE_COUNT_OF(quad_attributes), quad_attributes}};
static const instance_type segment_type = {"overlay/lines.wgsl",
                                           {WGPUVertexStepMode_Instance, sizeof(cadre_segment),
                                            CADRE_COUNT_OF(segment_attributes),
                                            segment_attributes}};

cadre_status cadre_mirror_update(cadre_mirror *mirror, cadre_context *context, const void *items,
                                 size_t bytes) {
    if (mirror->encoders_lost != context->encoders_lost) mirror->bytes = 0;
    mirror->encoders_lost = context->encoders_lost;
    if (bytes == mirror->bytes) return CADRE_OK;
    if (!mirror->buffer || wgpuBufferGetSize(mirror->buffer) < bytes) {
        WGPUBuffer larger = cadre_gpu_buffer_create(
            context, "the overlay", WGPUBufferUsage_Vertex | WGPUBufferUsage_CopyDst,
            cadre_gpu_size_class(context, CADRE_MAX(bytes, SMALLEST_MIRROR_BYTES)));
        if (!larger) return cadre_failure();
        cadre_gpu_buffer_release(context, &mirror->buffer);
        mirror->buffer = larger;
        mirror->bytes = 0;
    }
    CADRE_TRY(cadre_gpu_upload(context, mirror->buffer, mirror->bytes,
                               (const char *)items + mirror->bytes, bytes - mirror->bytes));
    mirror->bytes = bytes;
    return CADRE_OK;
}

typedef struct instances {
    const instance_type *type;
    uint64_t flags;
    WGPUBuffer buffer;
    size_t first, count;
    const cadre_rect *scissor;
    WGPUTextureView texture; // The image, or the scene's depth.
    WGPUSampler sampler;
} instances;

static cadre_status list_instances(const cadre_overlay_pass *pass, const instances *run) {
    if (run->count == 0) return CADRE_OK;
    cadre_context *context = pass->overlay->context;
    const WGPUTextureFormat format = pass->target->format;
    const bool is_plain =
        format == WGPUTextureFormat_RGBA8Unorm || format == WGPUTextureFormat_BGRA8Unorm;
    const cadre_shader_variant shader = {.file = run->type->shader,
                                         .flag_names = flag_names,
                                         .flags = run->flags | (is_plain ? ENCODES_SRGB : 0)};
    const cadre_pipeline_desc state = {.vertex_buffers = &run->type->layout,
                                       .vertex_buffer_count = 1,
                                       .topology = WGPUPrimitiveTopology_TriangleStrip,
                                       .format.color = format,
                                       .blend = CADRE_BLEND_PREMULTIPLIED};
    cadre_program program;
    CADRE_TRY(cadre_gpu_render_program(context, &shader, &state, &program));
    const cadre_binding bindings[] = {
        {"canvas", .buffer = pass->uniforms},
        {"atlas", .texture = pass->overlay->glyphs.atlas.texture.view},
        {"scene_depth", .texture = run->texture},
        {"image", .texture = run->texture},
        {"image_sampler", .sampler = run->sampler}};
    cadre_draw_group groups[CADRE_MAX_BIND_GROUPS];
    CADRE_TRY(
        cadre_gpu_groups(context, program.module, bindings, CADRE_COUNT_OF(bindings), groups));
    const cadre_draw draw = {.pipeline = program.render,
                             .groups = groups,
                             .group_count = program.module->group_count,
                             .vertex_buffers = &(cadre_draw_vertices){.buffer = run->buffer},
                             .vertex_buffer_count = 1,
                             .range = {.count = 4,
                                       .first_instance = (uint32_t)run->first,
                                       .instance_count = (uint32_t)run->count},
                             .scissor = run->scissor,
                             .order = CADRE_DRAW_AFTER};
    return cadre_draw_list_add(pass->list, &draw);
}

cadre_status cadre_list_lines(const cadre_overlay_pass *pass, WGPUBuffer segments, size_t count,
                              const cadre_rect *scissor, const cadre_gpu_texture *scene_depth) {
    instances run = {&segment_type, .buffer = segments, .count = count, .scissor = scissor};
    if (scene_depth) {
        run.flags = HIDDEN_BY_SCENE | (scene_depth->desc.samples > 1 ? MULTISAMPLED : 0);
        run.texture = scene_depth->view;
    }
    return list_instances(pass, &run);
}

cadre_status cadre_list_labels(const cadre_overlay_pass *pass, const cadre_rect *scissor) {
    const cadre_overlay *overlay = pass->overlay;
    return list_instances(pass, &(instances){&quad_type, IN_WORLD, overlay->label_mirror.buffer,
                                             .count = overlay->labels.count, .scissor = scissor});
}

cadre_status cadre_list_quads(const cadre_overlay_pass *pass, size_t first, size_t count,
                              const cadre_rect *scissor, const cadre_image_source *source) {
    instances run = {&quad_type, .buffer = pass->overlay->quad_mirror.buffer, .first = first,
                     .count = count, .scissor = scissor};
    if (!source) return list_instances(pass, &run);
    if (source->target_view && source->target_view == pass->target->view) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "cadre_overlay_draw_screen: the overlay has an image of the target that "
                          "it is to be drawn into");
    }
    cadre_assets *assets = cadre_assets_of(pass->overlay->context);
    if (!assets) return cadre_failure();
    run.sampler =
        cadre_assets_sampler(assets, (cadre_sampling){.wrap_u = CADRE_WRAP_CLAMP,
                                                      .wrap_v = CADRE_WRAP_CLAMP,
                                                      .nearest_magnify = source->pixelated,
                                                      .nearest_minify = source->pixelated,
                                                      .no_mipmaps = source->pixelated});
    if (!run.sampler) return cadre_failure();
    run.flags = source->texture ? FROM_TEXTURES : FROM_TARGET;
    run.texture = source->texture ? source->texture->pool->array.view : source->target_view;
    return list_instances(pass, &run);
}
