#include "gpu/pipeline.h"

enum { MAX_ATTRIBUTES = 32 };

static cadre_status check_range(const char *field, uint32_t value, uint32_t low, uint32_t high) {
    if (value >= low && value <= high) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "cadre_pipeline_acquire: %s is %u, not %u to %u", field, value, low, high);
}

static cadre_status check_vertex_buffer(const WGPUVertexBufferLayout *layout) {
    CADRE_TRY(check_range("a vertex buffer's stepMode", layout->stepMode, WGPUVertexStepMode_Vertex,
                          WGPUVertexStepMode_Instance));
    CADRE_TRY(check_range("a vertex buffer's attributeCount",
                          (uint32_t)CADRE_MIN(layout->attributeCount, UINT32_MAX), 1,
                          MAX_ATTRIBUTES));
    CADRE_REQUIRE(layout->attributes);
    for (size_t i = 0; i < layout->attributeCount; i++) {
        CADRE_TRY(check_range("an attribute's format", layout->attributes[i].format,
                              WGPUVertexFormat_Uint8, WGPUVertexFormat_Unorm10_10_10_2));
    }
    return CADRE_OK;
}

cadre_status cadre_pipeline_desc_check(const cadre_pipeline_desc *desc) {
    const struct {
        const char *name;
        uint32_t value, high;
    } fields[] = {
        {"topology", desc->topology, WGPUPrimitiveTopology_TriangleStrip},
        {"cull", desc->cull, WGPUCullMode_Back},
        {"front_face", desc->front_face, WGPUFrontFace_CW},
        {"format.color", desc->format.color, WGPUTextureFormat_RGBA32Sint},
        {"format.depth", desc->format.depth, WGPUTextureFormat_Depth32FloatStencil8},
        {"blend", desc->blend, CADRE_BLEND_ADDITIVE},
        {"depth_compare", desc->depth_compare, WGPUCompareFunction_Always},
        {"stencil.compare", desc->stencil.compare, WGPUCompareFunction_Always},
        {"stencil.failOp", desc->stencil.failOp, WGPUStencilOperation_DecrementWrap},
        {"stencil.depthFailOp", desc->stencil.depthFailOp, WGPUStencilOperation_DecrementWrap},
        {"stencil.passOp", desc->stencil.passOp, WGPUStencilOperation_DecrementWrap},
        {"vertex_buffer_count", (uint32_t)CADRE_MIN(desc->vertex_buffer_count, UINT32_MAX),
         CADRE_MAX_VERTEX_BUFFERS},
    };

    for (size_t i = 0; i < CADRE_COUNT_OF(fields); i++) {
        CADRE_TRY(check_range(fields[i].name, fields[i].value, 0, fields[i].high));
    }
    // wgpu-native aborts on depth writes to a format that has no depth.
    if (desc->format.depth) {
        CADRE_TRY(check_range("format.depth", desc->format.depth,
                              desc->no_depth_write ? WGPUTextureFormat_Stencil8
                                                   : WGPUTextureFormat_Depth16Unorm,
                              WGPUTextureFormat_Depth32FloatStencil8));
    }
    if (desc->vertex_buffer_count) CADRE_REQUIRE(desc->vertex_buffers);
    for (size_t i = 0; i < desc->vertex_buffer_count; i++) {
        CADRE_TRY(check_vertex_buffer(&desc->vertex_buffers[i]));
    }
    return CADRE_OK;
}
