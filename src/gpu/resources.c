#include "gpu/resources.h"

static cadre_status check_budget(const cadre_context *context, const char *label, uint64_t size) {
    const uint64_t used = context->stats.gpu_bytes;
    if (size <= context->gpu_budget_bytes - used) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY,
                      "%s: %llu bytes on top of the %llu in use are over the GPU memory budget of "
                      "%llu; see gpu_budget_bytes",
                      label, (unsigned long long)size, (unsigned long long)used,
                      (unsigned long long)context->gpu_budget_bytes);
}

WGPUBuffer cadre_gpu_buffer_create(cadre_context *context, const char *label, WGPUBufferUsage usage,
                                   uint64_t size) {
    if (size > context->limits.maxBufferSize) {
        cadre_error_set(
            CADRE_ERROR_LIMIT, "%s: a buffer of %llu bytes is over the adapter's limit of %llu",
            label, (unsigned long long)size, (unsigned long long)context->limits.maxBufferSize);
        return nullptr;
    }
    if (check_budget(context, label, size) != CADRE_OK) return nullptr;
    const WGPUBufferDescriptor descriptor = {.label = CADRE_WGPU_STRING(label),
                                             .usage = usage,
                                             .size = size,
                                             .mappedAtCreation =
                                                 (usage & WGPUBufferUsage_MapWrite) != 0};
    cadre_gpu_check_begin(context);
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(context->device, &descriptor);
    if (cadre_gpu_check_end(context, label) != CADRE_OK) CADRE_WGPU_RELEASE(Buffer, buffer);
    if (buffer) context->stats.gpu_bytes += size;
    return buffer;
}

void cadre_gpu_buffer_release(cadre_context *context, WGPUBuffer *buffer) {
    if (*buffer) context->stats.gpu_bytes -= wgpuBufferGetSize(*buffer);
    CADRE_WGPU_RELEASE(Buffer, *buffer);
}

uint64_t cadre_gpu_size_class(const cadre_context *context, uint64_t size) {
    uint64_t step = 256;
    while (step < size / 8) step *= 2;
    const uint64_t limit = context->limits.maxBufferSize / 4 * 4;
    return size > limit ? size : CADRE_MIN(cadre_round_up(size, step), limit);
}

static cadre_gpu_texture_desc with_defaults(cadre_gpu_texture_desc desc) {
    if (!desc.label) desc.label = "texture";
    if (!desc.layers) desc.layers = 1;
    if (!desc.mip_levels) desc.mip_levels = 1;
    if (!desc.samples) desc.samples = 1;
    if (!desc.dimension) desc.dimension = WGPUTextureViewDimension_2D;
    return desc;
}

static bool is_alike(const cadre_gpu_texture_desc *a, const cadre_gpu_texture_desc *b) {
    return a->format == b->format && a->usage == b->usage && a->width == b->width &&
           a->height == b->height && a->layers == b->layers && a->mip_levels == b->mip_levels &&
           a->samples == b->samples && a->dimension == b->dimension &&
           a->srgb_format == b->srgb_format;
}

static cadre_status check_texture(const WGPULimits *limits, const cadre_gpu_texture_desc *desc) {
    if (!desc->format || !desc->width || !desc->height) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: a texture needs a format and an area, and this is %ux%u",
                          desc->label, desc->width, desc->height);
    }
    if (CADRE_MAX(desc->width, desc->height) > limits->maxTextureDimension2D) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "%s: %ux%u pixels is over the adapter's limit of %u a side", desc->label,
                          desc->width, desc->height, limits->maxTextureDimension2D);
    }
    if (desc->layers > limits->maxTextureArrayLayers) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "%s: %u layers is over the adapter's limit of %u",
                          desc->label, desc->layers, limits->maxTextureArrayLayers);
    }
    return CADRE_OK;
}

static uint64_t texel_bytes(WGPUTextureFormat format) {
    switch (format) {
    case WGPUTextureFormat_R8Unorm: return 1;
    case WGPUTextureFormat_RG8Unorm:
    case WGPUTextureFormat_R16Float:
    case WGPUTextureFormat_Depth16Unorm: return 2;
    case WGPUTextureFormat_RG32Float:
    case WGPUTextureFormat_RG32Uint:
    case WGPUTextureFormat_RGBA16Float:
    case WGPUTextureFormat_Depth32FloatStencil8: return 8;
    case WGPUTextureFormat_RGBA32Float:
    case WGPUTextureFormat_RGBA32Uint: return 16;
    default: return 4;
    }
}

// Leaves out the driver's padding and compression.
static uint64_t texture_bytes(const cadre_gpu_texture_desc *desc) {
    uint64_t texels = 0;
    for (uint32_t level = 0; level < desc->mip_levels; level++)
        texels +=
            (uint64_t)CADRE_MAX(desc->width >> level, 1) * CADRE_MAX(desc->height >> level, 1);
    return texels * desc->layers * desc->samples * texel_bytes(desc->format);
}

static WGPUTextureView create_view(cadre_context *context, const char *label, WGPUTexture texture,
                                   WGPUTextureViewDescriptor descriptor) {
    descriptor.label = CADRE_WGPU_STRING(label);
    descriptor.aspect = WGPUTextureAspect_All;
    cadre_gpu_check_begin(context);
    WGPUTextureView view = wgpuTextureCreateView(texture, &descriptor);
    if (cadre_gpu_check_end(context, label) != CADRE_OK) CADRE_WGPU_RELEASE(TextureView, view);
    return view;
}

static cadre_status create_texture(cadre_context *context, cadre_gpu_texture *texture) {
    const cadre_gpu_texture_desc *desc = &texture->desc;
    const bool is_volume = desc->dimension == WGPUTextureViewDimension_3D;
    const WGPUTextureDescriptor descriptor = {
        .label = CADRE_WGPU_STRING(desc->label),
        .usage = desc->usage,
        .dimension = is_volume ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
        .size = {desc->width, desc->height, desc->layers},
        .format = desc->format,
        .mipLevelCount = desc->mip_levels,
        .sampleCount = desc->samples,
        .viewFormatCount = desc->srgb_format != WGPUTextureFormat_Undefined,
        .viewFormats = &desc->srgb_format};
    cadre_gpu_check_begin(context);
    texture->texture = wgpuDeviceCreateTexture(context->device, &descriptor);
    CADRE_TRY(cadre_gpu_check_end(context, desc->label));
    texture->view =
        create_view(context, desc->label, texture->texture,
                    (WGPUTextureViewDescriptor){.dimension = desc->dimension,
                                                .mipLevelCount = desc->mip_levels,
                                                .arrayLayerCount = is_volume ? 1 : desc->layers});
    return texture->view ? CADRE_OK : cadre_failure();
}

cadre_status cadre_gpu_texture_ensure(cadre_context *context, cadre_gpu_texture *texture,
                                      const cadre_gpu_texture_desc *desc) {
    cadre_gpu_texture made = {.desc = with_defaults(*desc)};
    if (texture->texture && is_alike(&texture->desc, &made.desc)) return CADRE_OK;
    CADRE_TRY(check_texture(&context->limits, &made.desc));
    CADRE_TRY(check_budget(context, made.desc.label, texture_bytes(&made.desc)));
    made.context = context;
    context->stats.gpu_bytes += texture_bytes(&made.desc);
    const cadre_status status = create_texture(context, &made);
    cadre_gpu_texture_release(status == CADRE_OK ? texture : &made);
    if (status == CADRE_OK) *texture = made;
    return status;
}

void cadre_gpu_texture_release(cadre_gpu_texture *texture) {
    if (texture->context) texture->context->stats.gpu_bytes -= texture_bytes(&texture->desc);
    CADRE_WGPU_RELEASE(TextureView, texture->view);
    CADRE_WGPU_RELEASE(Texture, texture->texture);
    *texture = (cadre_gpu_texture){};
}

WGPUTextureView cadre_gpu_texture_slice(cadre_context *context, const cadre_gpu_texture *texture,
                                        uint32_t mip_level, uint32_t layer) {
    const bool all = layer == CADRE_NONE;
    const WGPUTextureViewDescriptor descriptor = {
        .dimension = all ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D,
        .baseMipLevel = mip_level,
        .mipLevelCount = 1,
        .baseArrayLayer = all ? 0 : layer,
        .arrayLayerCount = all ? texture->desc.layers : 1};
    return create_view(context, texture->desc.label, texture->texture, descriptor);
}

WGPUTextureView cadre_gpu_texture_view_as(cadre_context *context, const char *label,
                                          WGPUTexture texture, WGPUTextureFormat format,
                                          WGPUTextureUsage usage) {
    return create_view(context, label, texture,
                       (WGPUTextureViewDescriptor){.format = format,
                                                   .dimension = WGPUTextureViewDimension_2D,
                                                   .mipLevelCount = 1,
                                                   .arrayLayerCount = 1,
                                                   .usage = usage});
}
