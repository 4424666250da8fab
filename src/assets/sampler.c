#include "assets/texture.h"

enum { ANISOTROPY = 8 };

static WGPUFilterMode filter_mode(bool nearest) {
    return nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear;
}

static WGPUSamplerDescriptor describe(cadre_sampling sampling) {
    static const WGPUAddressMode modes[] = {[CADRE_WRAP_REPEAT] = WGPUAddressMode_Repeat,
                                            [CADRE_WRAP_CLAMP] = WGPUAddressMode_ClampToEdge,
                                            [CADRE_WRAP_MIRROR] = WGPUAddressMode_MirrorRepeat};
    const bool one_level = sampling.nearest_mipmap || sampling.no_mipmaps;
    const bool all_linear = !one_level && !sampling.nearest_magnify && !sampling.nearest_minify;
    return (WGPUSamplerDescriptor){
        .label = CADRE_WGPU_STRING("material sampler"),
        .addressModeU = modes[sampling.wrap_u],
        .addressModeV = modes[sampling.wrap_v],
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = filter_mode(sampling.nearest_magnify),
        .minFilter = filter_mode(sampling.nearest_minify),
        .mipmapFilter = one_level ? WGPUMipmapFilterMode_Nearest : WGPUMipmapFilterMode_Linear,
        // Clamped to 0, the level of detail would always choose the magnifying filter.
        .lodMaxClamp = sampling.no_mipmaps ? 0.25f : CADRE_MAX_MIP_LEVELS,
        .maxAnisotropy = all_linear ? ANISOTROPY : 1,
    };
}

WGPUSampler cadre_assets_sampler(cadre_assets *assets, cadre_sampling sampling) {
    const int flags = sampling.nearest_magnify | sampling.nearest_minify << 1 |
                      sampling.nearest_mipmap << 2 | sampling.no_mipmaps << 3;
    WGPUSampler *sampler =
        &assets->samplers[(sampling.wrap_u * 3 + sampling.wrap_v) * 16 + (unsigned)flags];
    if (*sampler) return *sampler;
    const WGPUSamplerDescriptor descriptor = describe(sampling);
    cadre_gpu_check_begin(assets->context);
    *sampler = wgpuDeviceCreateSampler(assets->context->device, &descriptor);
    if (cadre_gpu_check_end(assets->context, "sampler") != CADRE_OK)
        CADRE_WGPU_RELEASE(Sampler, *sampler);
    return *sampler;
}
