#include "render/light/shadow_maps.h"

#include "render/renderer.h"
#include "render/shading/mesh_draws.h"

static cadre_caster_state caster_state(const cadre_view_job *job) {
    const cadre_gpu_scene *gpu = job->gpu;
    const bool has_holes = gpu->table.batches.flags & (CADRE_FLAG(MASKED) | CADRE_FLAG(BLENDED));
    return (cadre_caster_state){.scene = gpu->serial,
                                .version = gpu->version,
                                .paint_version = has_holes ? gpu->paint_version : 0,
                                .layers = job->uniforms.eyes[0].layers,
                                .disabled_optimizations = job->view.disabled_optimizations};
}

cadre_status cadre_shadow_maps_prepare(cadre_view_job *job, const cadre_shadow_maps *maps,
                                       uint32_t side) {
    const cadre_gpu_texture *whole = &maps->texture->whole;
    const bool fits =
        whole->texture && whole->desc.width == side && whole->desc.layers >= maps->count;
    if (!fits) {
        maps->memory->texture = nullptr;
        CADRE_TRY(cadre_sliced_texture_ensure(
            job->context, maps->texture,
            &(cadre_gpu_texture_desc){.label = "the shadow maps",
                                      .format = WGPUTextureFormat_Depth32Float,
                                      .usage = WGPUTextureUsage_RenderAttachment |
                                               WGPUTextureUsage_TextureBinding,
                                      .width = side,
                                      .height = side,
                                      .layers = maps->count,
                                      .dimension = WGPUTextureViewDimension_2DArray}));
    }
    const cadre_caster_state casters = caster_state(job);
    if (maps->memory->texture != whole->texture ||
        memcmp(&casters, &maps->memory->casters, sizeof casters) != 0) {
        *maps->memory = (cadre_shadow_memory){.texture = whole->texture, .casters = casters};
    }
    return CADRE_OK;
}

uint64_t cadre_shadow_maps_stale(const cadre_view_job *job, const cadre_shadow_maps *maps) {
    uint64_t stale = 0;
    for (uint32_t layer = 0; layer < maps->count; layer++) {
        const bool is_kept = cadre_eyes_are_equal(&job->uniforms.eyes[maps->first_eye + layer],
                                                  &maps->memory->eyes[layer]);
        stale |= (uint64_t)!is_kept << layer;
    }
    return stale;
}

// A pass cannot be told by the GPU whether to clear, but a draw can.
static cadre_status list_wipe(cadre_view_job *job, uint32_t eye, cadre_draw_list *list) {
    const cadre_shader_variant shader = cadre_render_shader("render/light/wipe.wgsl", 0);
    const cadre_binding binding = cadre_eye_binding(job, "eye", eye, 1);
    const cadre_pipeline_desc state = {.fragment_entry = "",
                                       .format.depth = WGPUTextureFormat_Depth32Float,
                                       .depth_compare = WGPUCompareFunction_Always};
    cadre_draw_entry entry;
    CADRE_TRY(cadre_prepare_draw(job->context, &shader, &state, &binding, 1, &entry));
    entry.draw.range.count = 3;
    return cadre_draw_list_insert(list, 0, &entry.draw);
}

// `place` is that of the layer's eye in the set of culled casters.
static cadre_status draw_layer(cadre_view_job *job, const cadre_shadow_maps *maps, uint32_t layer,
                               uint32_t place, bool gpu_decides) {
    cadre_renderer *renderer = job->renderer;
    const uint32_t eye = maps->first_eye + layer;
    const cadre_draw_list *list = renderer->passing_list;
    CADRE_TRY(cadre_list_culled(
        job, eye < CADRE_FIRST_LAMP_EYE ? CADRE_FOR_SUN_SHADOW : CADRE_FOR_LAMP_SHADOW,
        &renderer->casters, place, eye, renderer->passing_list));
    if (gpu_decides) CADRE_TRY(list_wipe(job, eye, renderer->passing_list));
    renderer->stats.shadow_passes++;
    return cadre_recording_pass(&job->recording,
                                &(cadre_render_pass){.depth = maps->texture->slices[layer],
                                                     .clear_depth = !gpu_decides,
                                                     .width = maps->texture->whole.desc.width,
                                                     .height = maps->texture->whole.desc.height,
                                                     .lists = &list,
                                                     .list_count = 1});
}

cadre_status cadre_shadow_maps_draw(cadre_view_job *job, const cadre_shadow_maps *maps,
                                    uint64_t layers, bool gpu_decides) {
    cadre_cull_set *casters = &job->renderer->casters;
    WGPUTexture texture = maps->memory->texture;
    maps->memory->texture = nullptr; // Should this fail part way.
    uint32_t culled_first = 0;
    uint32_t culled_count = 0;
    for (uint32_t layer = 0; layer < maps->count; layer++) {
        if (!(layers >> layer & 1)) continue;
        if (layer >= culled_first + culled_count) {
            culled_first = layer;
            culled_count = CADRE_MIN(cadre_cull_eye_limit(job), maps->count - layer);
            CADRE_TRY(cadre_cull_reset(job, casters, culled_count));
            CADRE_TRY(cadre_cull_run(job, casters, maps->first_eye + layer, culled_count, 0));
        }
        CADRE_TRY(draw_layer(job, maps, layer, layer - culled_first, gpu_decides));
        maps->memory->eyes[layer] = job->uniforms.eyes[maps->first_eye + layer];
    }
    maps->memory->texture = texture;
    return CADRE_OK;
}

bool cadre_eyes_are_equal(const cadre_eye *a, const cadre_eye *b) {
    // By their bytes, which at worst tells 0 from -0 and draws a map again.
    return memcmp((const char *)a, (const char *)b, offsetof(cadre_eye, padding)) == 0;
}
