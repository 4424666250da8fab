#include "assets/texture_pool.h"

// A pool and its larger copy exist side by side, so this also bounds what growth takes.
enum { MAX_POOL_BYTES = 64 << 20 };

static const WGPUTextureUsage shared_usage =
    WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;

static uint32_t most_layers(const cadre_context *context, const cadre_gpu_texture_desc *desc) {
    const uint64_t first_level_bytes = (uint64_t)desc->width * desc->height * 4;
    const uint64_t layers = CADRE_MAX(MAX_POOL_BYTES / first_level_bytes, 1);
    return (uint32_t)CADRE_MIN(layers, context->limits.maxTextureArrayLayers);
}

static cadre_texture_pool *find_room(cadre_assets *assets, const cadre_gpu_texture_desc *desc) {
    const uint32_t limit = most_layers(assets->context, desc);
    for (size_t i = 0; i < assets->pools.count; i++) {
        cadre_texture_pool *pool = assets->pools.items[i];
        const cadre_gpu_texture_desc *has = &pool->array.desc;
        if (has->width == desc->width && has->height == desc->height &&
            has->format == desc->format && has->usage == desc->usage &&
            cadre_space_busy(assets->context, &pool->layers) < limit)
            return pool;
    }
    return nullptr;
}

static cadre_texture_pool *add_pool(cadre_assets *assets) {
    if (CADRE_ARRAY_RESERVE(&assets->pools, assets->pools.count + 1) != CADRE_OK) return nullptr;
    cadre_texture_pool *pool = cadre_alloc(1, sizeof *pool);
    if (!pool) return nullptr;
    pool->serial = ++assets->pools_made;
    assets->pools.items[assets->pools.count++] = pool;
    return pool;
}

static void remove_if_empty(cadre_assets *assets, cadre_texture_pool *pool) {
    if (pool->texture_count) return;
    size_t at = 0;
    while (assets->pools.items[at] != pool) at++;
    assets->pools.items[at] = assets->pools.items[--assets->pools.count];
    cadre_draw_list_release(pool->copy_list);
    for (size_t i = 0; i < CADRE_MAX_MIP_LEVELS; i++)
        CADRE_WGPU_RELEASE(TextureView, pool->level_views[i]);
    cadre_gpu_texture_release(&pool->array);
    cadre_space_free(&pool->layers);
    free(pool);
}

static cadre_status copy_layers(cadre_context *context, const cadre_gpu_texture *from,
                                const cadre_gpu_texture *to) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(context->device, nullptr);
    WGPUExtent3D extent = {from->desc.width, from->desc.height, from->desc.layers};
    for (uint32_t level = 0; level < from->desc.mip_levels; level++) {
        const WGPUTexelCopyTextureInfo source = {from->texture, level, {0}, WGPUTextureAspect_All};
        const WGPUTexelCopyTextureInfo copy = {to->texture, level, {0}, WGPUTextureAspect_All};
        wgpuCommandEncoderCopyTextureToTexture(encoder, &source, &copy, &extent);
        extent.width = cadre_mip_half(extent.width);
        extent.height = cadre_mip_half(extent.height);
    }
    return cadre_gpu_submit(context, encoder);
}

static cadre_status grow(cadre_context *context, cadre_texture_pool *pool,
                         cadre_gpu_texture_desc desc) {
    const uint32_t doubled = CADRE_MAX(2 * pool->array.desc.layers, 1);
    desc.layers = CADRE_MIN(doubled, most_layers(context, &desc));
    cadre_gpu_texture larger = {};
    CADRE_TRY(cadre_gpu_texture_ensure(context, &larger, &desc));
    const cadre_status status =
        pool->array.texture ? copy_layers(context, &pool->array, &larger) : CADRE_OK;
    cadre_gpu_texture_release(status == CADRE_OK ? &pool->array : &larger);
    if (status == CADRE_OK) pool->array = larger;
    return status;
}

static cadre_status join(cadre_texture *texture, const cadre_gpu_texture_desc *desc) {
    cadre_assets *assets = texture->assets;
    cadre_context *context = assets->context;
    cadre_texture_pool *pool = desc->usage == shared_usage ? find_room(assets, desc) : nullptr;
    if (!pool) pool = add_pool(assets);
    if (!pool) return cadre_failure();

    cadre_range layer = {};
    cadre_status status = cadre_space_take(context, &pool->layers, 0, 1, most_layers(context, desc),
                                           "layers", &layer);
    if (status == CADRE_OK && layer.first >= pool->array.desc.layers)
        status = grow(context, pool, *desc);
    if (status != CADRE_OK) {
        cadre_space_give(context, &pool->layers, layer);
        remove_if_empty(assets, pool);
        return status;
    }
    pool->texture_count++;
    texture->pool = pool;
    texture->layer = layer.first;
    return CADRE_OK;
}

cadre_texture *cadre_texture_allocate(cadre_context *context, uint32_t width, uint32_t height,
                                      cadre_color_space space, WGPUTextureUsage extra_usage) {
    const cadre_gpu_texture_desc desc = {
        .label = "texture",
        .format = space == CADRE_COLOR_SPACE_SRGB ? WGPUTextureFormat_RGBA8UnormSrgb
                                                  : WGPUTextureFormat_RGBA8Unorm,
        .usage = shared_usage | extra_usage,
        .width = width,
        .height = height,
        .mip_levels = cadre_mip_level_count(width, height),
        .dimension = WGPUTextureViewDimension_2DArray,
    };
    cadre_assets *assets = cadre_assets_of(context);
    cadre_texture *texture = assets ? cadre_alloc(1, sizeof *texture) : nullptr;
    if (!texture) return nullptr;
    *texture = (cadre_texture){.assets = assets, .references = 1};
    cadre_context_retain(context);
    if (join(texture, &desc) == CADRE_OK) return texture;
    cadre_texture_release(texture);
    return nullptr;
}

void cadre_texture_pool_leave(cadre_texture *texture) {
    cadre_texture_pool *pool = texture->pool;
    if (!pool) return;
    cadre_space_give(texture->assets->context, &pool->layers, (cadre_range){texture->layer, 1});
    pool->texture_count--;
    remove_if_empty(texture->assets, pool);
}
