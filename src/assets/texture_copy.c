// Textures that show what was drawn into a target. Each has a pool to itself: a pool that grew in
// the middle of a frame would leave behind what the frame's encoder had yet to draw into it.
#include "assets/texture_pool.h"
#include "gpu/frame.h"
#include "gpu/pipeline.h"

static cadre_status check_target(const cadre_target *target, const char *caller) {
    if (target->is_presented || !(target->color.desc.usage & WGPUTextureUsage_TextureBinding)) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "%s: the target must come from cadre_target_create()", caller);
    }
    if (target->pixel_format == CADRE_PIXEL_RGBA8) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "%s: the target's format must be RGBA8", caller);
}

static cadre_status make_level_views(cadre_context *context, cadre_texture_pool *pool) {
    for (uint32_t level = 0; level < pool->array.desc.mip_levels; level++) {
        pool->level_views[level] = cadre_gpu_texture_slice(context, &pool->array, level, 0);
        if (!pool->level_views[level]) return cadre_failure();
    }
    pool->copy_list = cadre_draw_list_create("a copy into a texture");
    return pool->copy_list ? CADRE_OK : cadre_failure();
}

cadre_texture *cadre_texture_create_for_target(const cadre_target *target) {
    CADRE_REQUIRE_OR_NULL(target);
    if (check_target(target, __func__) != CADRE_OK) return nullptr;
    cadre_texture *texture =
        cadre_texture_allocate(target->context, target->width, target->height,
                               CADRE_COLOR_SPACE_SRGB, WGPUTextureUsage_RenderAttachment);
    if (!texture || make_level_views(target->context, texture->pool) == CADRE_OK) return texture;
    cadre_texture_release(texture);
    return nullptr;
}

static cadre_status list_draw(cadre_context *context, const cadre_texture_pool *pool,
                              const char *entry, WGPUTextureView source) {
    static const char *const no_flags[] = {nullptr};
    cadre_program program;
    CADRE_TRY(cadre_gpu_render_program(
        context,
        &(cadre_shader_variant){.file = "assets/texture_copy.wgsl", .flag_names = no_flags},
        &(cadre_pipeline_desc){.fragment_entry = entry, .format.color = pool->array.desc.format},
        &program));
    cadre_draw_group groups[CADRE_MAX_BIND_GROUPS];
    CADRE_TRY(cadre_gpu_groups(context, program.module,
                               &(cadre_binding){"source", .texture = source}, 1, groups));
    cadre_draw_list_clear(pool->copy_list);
    return cadre_draw_list_add(pool->copy_list, &(cadre_draw){.pipeline = program.render,
                                                              .groups = groups,
                                                              .group_count = 1,
                                                              .range.count = 3});
}

static cadre_status draw_level(cadre_context *context, const cadre_texture_pool *pool,
                               uint32_t level) {
    const WGPURenderPassColorAttachment color = {.view = pool->level_views[level],
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = WGPULoadOp_Clear,
                                                 .storeOp = WGPUStoreOp_Store};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        cadre_gpu_encoder(context),
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &color});
    const cadre_draw_list *list = pool->copy_list;
    const cadre_status status =
        cadre_gpu_record(context, pass, CADRE_MAX(pool->array.desc.width >> level, 1),
                         CADRE_MAX(pool->array.desc.height >> level, 1), &list, 1, nullptr);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    return status;
}

cadre_status cadre_texture_copy_target(cadre_texture *texture, cadre_frame frame,
                                       cadre_target *target) {
    CADRE_REQUIRE(texture);
    CADRE_REQUIRE(target);
    cadre_context *context = texture->assets->context;
    const cadre_texture_pool *pool = texture->pool;
    CADRE_TRY(cadre_frame_check(frame, context, __func__));
    CADRE_TRY(cadre_target_resolve(context, &target, __func__));
    CADRE_TRY(check_target(target, __func__));
    if (!pool->copy_list) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: the texture must come from cadre_texture_create_for_target()",
                          __func__);
    }
    CADRE_TRY(cadre_texture_check_size(texture, target->width, target->height, "target", __func__));
    CADRE_TRY(cadre_gpu_run_deferred(context));
    for (uint32_t level = 0; level < pool->array.desc.mip_levels; level++) {
        CADRE_TRY(level ? list_draw(context, pool, "halve", pool->level_views[level - 1])
                        : list_draw(context, pool, "copy", target->view));
        CADRE_TRY(draw_level(context, pool, level));
    }
    texture->assets->textures_version++;
    return CADRE_OK;
}
