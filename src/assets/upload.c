#include "assets/upload.h"

enum {
    PIECE_BYTES = 16 << 20,
    FLUSH_BYTES = 32 << 20,
    WRITE_OVERHEAD_BYTES = 1024, // Each write is a staging buffer of its own.
};

// Staging copies live until a submission has run. WebGPU frees them at the next one.
static cadre_status make_room(cadre_assets *assets, size_t size) {
    cadre_context *context = assets->context;
    if (assets->staged_submission == context->stats.submissions &&
        assets->staged_bytes >= FLUSH_BYTES) {
        CADRE_TRY(
            cadre_gpu_submit(context, wgpuDeviceCreateCommandEncoder(context->device, nullptr)));
    }
    if (assets->staged_submission != context->stats.submissions) assets->staged_bytes = 0;
    assets->staged_submission = context->stats.submissions;
    assets->staged_bytes += size + WRITE_OVERHEAD_BYTES;
    return CADRE_OK;
}

cadre_status cadre_assets_write_buffer(cadre_assets *assets, WGPUBuffer buffer, cadre_range range,
                                       size_t stride, const void *data) {
    const size_t size = range.count * stride;
    for (size_t done = 0; done < size; done += PIECE_BYTES) {
        const size_t piece = CADRE_MIN(size - done, PIECE_BYTES);
        CADRE_TRY(make_room(assets, piece));
        cadre_gpu_check_begin(assets->context);
        wgpuQueueWriteBuffer(assets->context->queue, buffer, range.first * stride + done,
                             (const char *)data + done, piece);
        CADRE_TRY(cadre_gpu_check_end(assets->context, "uploading a mesh"));
    }
    return CADRE_OK;
}

cadre_status cadre_assets_write_texture(cadre_assets *assets, const cadre_gpu_texture *texture,
                                        uint32_t layer, uint32_t mip_level, size_t texel_bytes,
                                        const void *texels) {
    // In one piece, because WebGPU first clears a level that is written in part.
    const WGPUExtent3D extent = {CADRE_MAX(texture->desc.width >> mip_level, 1),
                                 CADRE_MAX(texture->desc.height >> mip_level, 1), 1};
    const WGPUTexelCopyBufferLayout layout = {.bytesPerRow = extent.width * (uint32_t)texel_bytes,
                                              .rowsPerImage = extent.height};
    const WGPUTexelCopyTextureInfo destination = {
        texture->texture, mip_level, {0, 0, layer}, WGPUTextureAspect_All};
    const size_t size = (size_t)layout.bytesPerRow * extent.height;
    CADRE_TRY(make_room(assets, size));
    cadre_gpu_check_begin(assets->context);
    wgpuQueueWriteTexture(assets->context->queue, &destination, texels, size, &layout, &extent);
    return cadre_gpu_check_end(assets->context, "uploading a texture");
}

cadre_status cadre_mesh_upload_vertices(const cadre_mesh *mesh, const cadre_packed_mesh *packed,
                                        cadre_range *range) {
    cadre_geometry *geometry = &mesh->assets->geometry;
    CADRE_TRY(cadre_geometry_take_vertices(mesh->assets->context, geometry,
                                           cadre_streams_holding(mesh->attributes),
                                           mesh->vertices.first, packed->vertex_count, range));
    for (cadre_stream stream = 0; stream < CADRE_STREAM_COUNT; stream++) {
        if (!packed->streams[stream]) continue;
        CADRE_TRY(cadre_assets_write_buffer(mesh->assets, geometry->streams[stream], *range,
                                            cadre_stream_stride(stream), packed->streams[stream]));
    }
    return CADRE_OK;
}

cadre_status cadre_mesh_upload_indices(const cadre_mesh *mesh, const cadre_packed_mesh *packed,
                                       cadre_range *range) {
    cadre_geometry *geometry = &mesh->assets->geometry;
    CADRE_TRY(
        cadre_geometry_take_indices(mesh->assets->context, geometry, packed->index_count, range));
    return cadre_assets_write_buffer(mesh->assets, geometry->indices, *range, sizeof(uint32_t),
                                     packed->indices);
}
