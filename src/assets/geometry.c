#include "assets/geometry.h"

enum {
    SMALLEST_BYTES = 256 << 10,
    DOUBLING_BYTES = 32 << 20, // Larger buffers grow by half, which wastes less.
};

static const WGPUBufferUsage copyable = WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;

// Draws and shaders add these as signed 32-bit numbers.
static uint32_t units_within(uint64_t bytes, size_t stride) {
    return (uint32_t)CADRE_MIN(bytes / stride, INT32_MAX);
}

cadre_geometry_limits cadre_geometry_limits_of(const cadre_context *context) {
    const uint64_t buffer = context->limits.maxBufferSize;
    const uint64_t binding = CADRE_MIN(buffer, context->limits.maxStorageBufferBindingSize);
    return (cadre_geometry_limits){
        .vertices = units_within(buffer, sizeof(cadre_shape_vertex)), // No stream is wider.
        .indices = units_within(buffer, sizeof(uint32_t)),
        .deformation_words = units_within(binding, sizeof(uint32_t)),
    };
}

typedef struct buffer_kind {
    const char *label;
    WGPUBufferUsage usage;
    size_t stride;
    uint32_t limit;
} buffer_kind;

static cadre_status reach(cadre_context *context, WGPUBuffer *buffer, buffer_kind kind,
                          cadre_range range) {
    const uint64_t needed = ((uint64_t)range.first + range.count) * kind.stride;
    const uint64_t size = *buffer ? wgpuBufferGetSize(*buffer) : 0;
    if (needed <= size) return CADRE_OK;
    const uint64_t roomy =
        CADRE_MAX(size + (size < DOUBLING_BYTES ? size : size / 2), SMALLEST_BYTES);
    // The margin lets small meshes follow a huge one without its being copied.
    const uint64_t wanted = cadre_round_up(CADRE_MAX(roomy, needed + needed / 16), kind.stride);
    WGPUBuffer larger =
        cadre_gpu_buffer_create(context, kind.label, kind.usage | copyable,
                                CADRE_MIN(wanted, (uint64_t)kind.limit * kind.stride));
    if (!larger) return cadre_failure();
    if (*buffer) {
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(context->device, nullptr);
        wgpuCommandEncoderCopyBufferToBuffer(encoder, *buffer, 0, larger, 0, size);
        const cadre_status status = cadre_gpu_submit(context, encoder);
        cadre_gpu_buffer_release(context, status == CADRE_OK ? buffer : &larger);
        CADRE_TRY(status);
    }
    *buffer = larger;
    return CADRE_OK;
}

// Each of `buffers` whose kind has a label is grown.
static cadre_status take(cadre_context *context, cadre_space *space, WGPUBuffer *buffers,
                         const buffer_kind *kinds, size_t buffer_count, uint32_t position,
                         uint32_t count, cadre_range *range) {
    cadre_range taken;
    CADRE_TRY(
        cadre_space_take(context, space, position, count, kinds->limit, kinds->label, &taken));
    cadre_status status = CADRE_OK;
    for (size_t i = 0; i < buffer_count && status == CADRE_OK; i++) {
        if (kinds[i].label) status = reach(context, &buffers[i], kinds[i], taken);
    }
    if (status == CADRE_OK) {
        *range = taken;
    } else {
        cadre_space_give(context, space, taken);
    }
    return status;
}

cadre_status cadre_geometry_take_vertices(cadre_context *context, cadre_geometry *geometry,
                                          uint32_t stream_bits, uint32_t position, uint32_t count,
                                          cadre_range *range) {
    buffer_kind kinds[CADRE_STREAM_COUNT];
    for (cadre_stream stream = 0; stream < CADRE_STREAM_COUNT; stream++) {
        kinds[stream] =
            (buffer_kind){stream_bits >> stream & 1 ? "vertices" : nullptr,
                          WGPUBufferUsage_Vertex | WGPUBufferUsage_Storage,
                          cadre_stream_stride(stream), cadre_geometry_limits_of(context).vertices};
    }
    return take(context, &geometry->vertex_space, geometry->streams, kinds, CADRE_STREAM_COUNT,
                position, count, range);
}

cadre_status cadre_geometry_take_indices(cadre_context *context, cadre_geometry *geometry,
                                         uint32_t count, cadre_range *range) {
    const buffer_kind kind = {"indices", WGPUBufferUsage_Index | WGPUBufferUsage_Storage,
                              sizeof(uint32_t), cadre_geometry_limits_of(context).indices};
    return take(context, &geometry->index_space, &geometry->indices, &kind, 1, 0, count, range);
}

cadre_status cadre_geometry_take_deformation(cadre_context *context, cadre_geometry *geometry,
                                             uint32_t count, cadre_range *range) {
    const buffer_kind kind = {"words of skin and morph data", WGPUBufferUsage_Storage,
                              sizeof(uint32_t),
                              cadre_geometry_limits_of(context).deformation_words};
    return take(context, &geometry->deformation_space, &geometry->deformation, &kind, 1, 0, count,
                range);
}

void cadre_geometry_free(cadre_geometry *geometry) {
    for (int i = 0; i < CADRE_STREAM_COUNT; i++) CADRE_WGPU_RELEASE(Buffer, geometry->streams[i]);
    CADRE_WGPU_RELEASE(Buffer, geometry->indices);
    CADRE_WGPU_RELEASE(Buffer, geometry->deformation);
    cadre_space_free(&geometry->vertex_space);
    cadre_space_free(&geometry->index_space);
    cadre_space_free(&geometry->deformation_space);
}
