#include "render/shared.h"

static void release_shared(void *state) {
    cadre_render_shared *shared = state;
    cadre_material_table_free(&shared->materials);
    cadre_gpu_texture_release(&shared->brdf_table);
    CADRE_WGPU_RELEASE(Sampler, shared->linear_sampler);
    CADRE_WGPU_RELEASE(Sampler, shared->panorama_sampler);
    CADRE_WGPU_RELEASE(Sampler, shared->shadow_sampler);
    free(shared);
}

static WGPUSampler create_sampler(const cadre_context *context, WGPUAddressMode across,
                                  WGPUCompareFunction compare) {
    const WGPUSamplerDescriptor descriptor = {.addressModeU = across,
                                              .addressModeV = WGPUAddressMode_ClampToEdge,
                                              .addressModeW = WGPUAddressMode_ClampToEdge,
                                              .magFilter = WGPUFilterMode_Linear,
                                              .minFilter = WGPUFilterMode_Linear,
                                              .mipmapFilter = compare ? WGPUMipmapFilterMode_Nearest
                                                                      : WGPUMipmapFilterMode_Linear,
                                              .lodMaxClamp = 32,
                                              .compare = compare,
                                              .maxAnisotropy = 1};
    return wgpuDeviceCreateSampler(context->device, &descriptor);
}

cadre_render_shared *cadre_render_shared_of(cadre_context *context) {
    cadre_attachment *slot = &context->slots[CADRE_SLOT_RENDER];
    if (slot->state) return slot->state;
    cadre_render_shared *shared = cadre_alloc(1, sizeof *shared);
    if (!shared) return nullptr;
    *slot = (cadre_attachment){shared, release_shared};
    cadre_gpu_check_begin(context);
    shared->linear_sampler =
        create_sampler(context, WGPUAddressMode_ClampToEdge, WGPUCompareFunction_Undefined);
    shared->panorama_sampler =
        create_sampler(context, WGPUAddressMode_Repeat, WGPUCompareFunction_Undefined);
    shared->shadow_sampler =
        create_sampler(context, WGPUAddressMode_ClampToEdge, WGPUCompareFunction_GreaterEqual);
    if (cadre_gpu_check_end(context, "the renderer's samplers") != CADRE_OK) {
        cadre_attachment_release(slot);
    }
    return slot->state;
}
