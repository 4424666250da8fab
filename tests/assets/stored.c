#include "assets/stored.h"

#include "gpu/frame.h"

static void keep_bytes(const void *data, size_t size, void *kept) {
    if (data) *(void **)kept = cadre_alloc_copy(data, size, 1);
}

// Ends the frame.
static void *read_buffer(cadre_frame frame, WGPUBuffer buffer, uint64_t offset, size_t size) {
    void *bytes = nullptr;
    assert_ok(cadre_gpu_read_buffer(frame.context, buffer, offset, size, keep_bytes, &bytes));
    assert_ok(cadre_frame_present(frame));
    assert_ok(cadre_context_wait(frame.context));
    assert_made(bytes);
    return bytes;
}

stored_level read_level(const cadre_mesh *mesh, uint32_t level) {
    cadre_context *context = mesh->assets->context;
    const cadre_geometry *geometry = &mesh->assets->geometry;
    const cadre_range range = mesh->levels[level].indices;
    uint32_t *indices = read_buffer(gpu_next_frame(context), geometry->indices,
                                    range.first * sizeof *indices, range.count * sizeof *indices);
    size_t last = 0;
    for (uint32_t i = 0; i < range.count; i++) last = CADRE_MAX(last, indices[i]);
    cadre_shape_vertex *vertices =
        read_buffer(gpu_next_frame(context), geometry->streams[CADRE_STREAM_SHAPE],
                    mesh->vertices.first * sizeof *vertices, (last + 1) * sizeof *vertices);
    const stored_level found = {cadre_alloc(range.count, sizeof *vertices), range.count};
    assert_made(found.corners);
    for (uint32_t i = 0; i < range.count; i++) found.corners[i] = vertices[indices[i]];
    free(indices);
    free(vertices);
    return found;
}

cadre_image read_mip_level(const cadre_texture *texture, uint32_t level) {
    cadre_context *context = texture->assets->context;
    const cadre_gpu_texture *array = &texture->pool->array;
    const WGPUExtent3D extent = {CADRE_MAX(array->desc.width >> level, 1),
                                 CADRE_MAX(array->desc.height >> level, 1), 1};
    const size_t row = (size_t)extent.width * 4;
    const size_t pitch = cadre_round_up(row, 256);
    WGPUBuffer buffer = cadre_gpu_buffer_create(
        context, "test", WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst, pitch * extent.height);
    const cadre_frame frame = gpu_next_frame(context);
    wgpuCommandEncoderCopyTextureToBuffer(
        cadre_frame_encoder(frame),
        &(WGPUTexelCopyTextureInfo){
            array->texture, level, {0, 0, texture->layer}, WGPUTextureAspect_All},
        &(WGPUTexelCopyBufferInfo){{0, (uint32_t)pitch, extent.height}, buffer}, &extent);
    uint8_t *pixels = read_buffer(frame, buffer, 0, pitch * extent.height);
    wgpuBufferRelease(buffer);
    for (size_t y = 0; y < extent.height; y++) memmove(pixels + y * row, pixels + y * pitch, row);
    return (cadre_image){extent.width, extent.height, CADRE_PIXEL_RGBA8, pixels};
}

cadre_material *material_showing(const render_fixture *f, cadre_texture *texture) {
    return render_material(
        f, (cadre_material_desc){.shading = CADRE_SHADING_UNLIT,
                                 .maps[CADRE_MAP_BASE_COLOR] = {.texture = texture}});
}
