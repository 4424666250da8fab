#include "assets/texture.h"

#include "assets/image.h"
#include "assets/texture_pool.h"
#include "assets/upload.h"
#include "base/file.h"

static cadre_status write_levels(const cadre_texture *texture, const cadre_mip_chain *chain) {
    for (uint32_t level = 0; level < chain->level_count; level++) {
        CADRE_TRY(cadre_assets_write_texture(texture->assets, &texture->pool->array, texture->layer,
                                             level, 4, chain->levels[level].pixels));
    }
    return CADRE_OK;
}

cadre_texture *cadre_texture_from_chain(cadre_context *context, const cadre_mip_chain *chain,
                                        const char *name) {
    const cadre_image *kept = &chain->levels[0];
    cadre_texture *texture =
        cadre_texture_allocate(context, kept->width, kept->height, chain->space, 0);
    if (!texture || write_levels(texture, chain) != CADRE_OK) {
        cadre_texture_release(texture);
        return nullptr;
    }
    if (kept->width != chain->source_width || kept->height != chain->source_height) {
        cadre_context_log(
            context, CADRE_LOG_WARNING,
            "%s: %ux%u pixels is past the adapter's limit of %u; scaled down to %ux%u", name,
            chain->source_width, chain->source_height, context->adapter.max_texture_size,
            kept->width, kept->height);
    }
    return texture;
}

cadre_texture *cadre_texture_create(cadre_context *context, const cadre_image *image,
                                    cadre_color_space space) {
    CADRE_REQUIRE_OR_NULL(context);
    const uint32_t limit = context->adapter.max_texture_size;
    if (image && CADRE_MAX(image->width, image->height) > limit) {
        cadre_error_set(CADRE_ERROR_LIMIT,
                        "%s: %ux%u pixels is past the adapter's limit of %u a side", __func__,
                        image->width, image->height, limit);
        return nullptr;
    }
    cadre_mip_chain chain;
    if (cadre_image_check(image, __func__) != CADRE_OK ||
        cadre_mip_chain_build(image, space, limit, &chain) != CADRE_OK)
        return nullptr;
    cadre_texture *texture = cadre_texture_from_chain(context, &chain, __func__);
    cadre_mip_chain_free(&chain);
    return texture;
}

cadre_texture *cadre_texture_load(cadre_context *context, const char *path,
                                  cadre_color_space space) {
    CADRE_REQUIRE_OR_NULL(context);
    CADRE_REQUIRE_OR_NULL(path);
    cadre_bytes file;
    if (cadre_file_read(path, CADRE_MAX_IMAGE_BYTES, &file) != CADRE_OK) return nullptr;
    cadre_mip_chain chain = {};
    const cadre_status status = cadre_mip_chain_decode(file.data, file.size, space,
                                                       context->adapter.max_texture_size, &chain);
    free(file.data);
    cadre_texture *texture =
        status == CADRE_OK ? cadre_texture_from_chain(context, &chain, path) : nullptr;
    cadre_mip_chain_free(&chain);
    if (!texture) cadre_error_prefix("%s", path);
    return texture;
}

cadre_status cadre_texture_check_size(const cadre_texture *texture, uint32_t width, uint32_t height,
                                      const char *what, const char *caller) {
    const cadre_gpu_texture_desc *desc = &texture->pool->array.desc;
    if (width == desc->width && height == desc->height) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "%s: the %s is %ux%u and the texture %ux%u; create a new texture", caller,
                      what, width, height, desc->width, desc->height);
}

cadre_status cadre_texture_update(cadre_texture *texture, const cadre_image *image) {
    CADRE_REQUIRE(texture);
    CADRE_TRY(cadre_image_check(image, __func__));
    CADRE_TRY(cadre_texture_check_size(texture, image->width, image->height, "image", __func__));
    const bool is_srgb = texture->pool->array.desc.format == WGPUTextureFormat_RGBA8UnormSrgb;
    cadre_mip_chain chain;
    CADRE_TRY(cadre_mip_chain_build(
        image, is_srgb ? CADRE_COLOR_SPACE_SRGB : CADRE_COLOR_SPACE_LINEAR, UINT32_MAX, &chain));
    const cadre_status status = write_levels(texture, &chain);
    texture->assets->textures_version++;
    cadre_mip_chain_free(&chain);
    return status;
}

void cadre_texture_release(cadre_texture *texture) {
    if (!texture || --texture->references) return;
    cadre_context *context = texture->assets->context;
    cadre_texture_pool_leave(texture);
    free(texture);
    cadre_context_drop(context);
}
