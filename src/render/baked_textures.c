#include "render/baked_textures.h"

#include "render/bake/tables.h"

static void write_level(const cadre_context *context, const cadre_gpu_texture *texture,
                        uint32_t level, const void *texels) {
    const uint32_t side = texture->desc.width >> level;
    const uint32_t row_size = side * (uint32_t)sizeof(uint64_t);
    wgpuQueueWriteTexture(
        context->queue, &(WGPUTexelCopyTextureInfo){.texture = texture->texture, .mipLevel = level},
        texels, (size_t)texture->desc.layers * side * row_size,
        &(WGPUTexelCopyBufferLayout){0, row_size, side},
        &(WGPUExtent3D){side, side, texture->desc.layers});
}

cadre_status cadre_brdf_table_ensure(cadre_context *context, cadre_gpu_texture *table) {
    if (table->texture) return CADRE_OK;
    const cadre_gpu_texture_desc desc = {.label = "the BRDF table",
                                         .format = WGPUTextureFormat_RGBA16Float,
                                         .usage = WGPUTextureUsage_TextureBinding |
                                                  WGPUTextureUsage_CopyDst,
                                         .width = CADRE_BRDF_SIDE,
                                         .height = CADRE_BRDF_SIDE};
    CADRE_TRY(cadre_gpu_texture_ensure(context, table, &desc));
    write_level(context, table, 0, cadre_brdf_values);
    return CADRE_OK;
}

cadre_status cadre_studio_cube_fill(const cadre_context *context, const cadre_gpu_texture *cube) {
    size_t count = (size_t)6 * CADRE_STUDIO_SIDE * CADRE_STUDIO_SIDE;
    uint64_t *texels = cadre_alloc_uninitialized(count, sizeof *texels);
    if (!texels) return CADRE_ERROR_OUT_OF_MEMORY;
    const uint16_t *grey = cadre_studio_values;
    for (uint32_t level = 0; level < CADRE_STUDIO_LEVELS; level++, count /= 4) {
        for (size_t i = 0; i < count; i++) texels[i] = *grey++ * UINT64_C(0x0001000100010001);
        write_level(context, cube, level, texels);
    }
    free(texels);
    return CADRE_OK;
}
