#include "render/shading/mesh_shaders.h"

#include "render/renderer.h"

#define MAPPING_FLAGS (CADRE_FLAG(PLACED_MAPS) | CADRE_FLAG(UVS) | CADRE_FLAG(SECOND_UVS))
#define LIGHT_FLAGS                                                                                \
    (CADRE_FLAG(ENVIRONMENT) | CADRE_FLAG(SUN_SHADOW) | CADRE_FLAG(LAMPS) | CADRE_FLAG(CLUSTERS) | \
     CADRE_FLAG(LAMP_SHADOWS) | CADRE_FLAG(AMBIENT_OCCLUSION))

bool cadre_batch_has_sides_in_turn(const cadre_batch *batch) {
    const uint64_t wanted = CADRE_FLAG(BLENDED) | CADRE_FLAG(DOUBLE_SIDED);
    return (batch->flags & wanted) == wanted && batch->topology == CADRE_TOPOLOGY_TRIANGLES;
}

// The batch's flags that alpha and the places of vertices depend on.
static uint64_t alpha_flags(const cadre_batch *batch) {
    if (batch->flags & CADRE_FLAG(CUSTOM)) {
        const uint64_t inputs = CADRE_MAP_FLAGS | CADRE_FLAG(PLACED_MAPS) | CADRE_ATTRIBUTE_FLAGS |
                                CADRE_FLAG(DOUBLE_SIDED);
        return (batch->flags & (inputs | CADRE_FLAG(MASKED) | CADRE_FLAG(DISPLACED))) |
               CADRE_FLAG(CUSTOM) | CADRE_FLAG(PAINTED);
    }
    uint64_t flags = CADRE_FLAG(MASKED) | CADRE_FLAG(COLORS);
    if (batch->flags & CADRE_FLAG(BASE_COLOR_MAP))
        flags |= CADRE_FLAG(BASE_COLOR_MAP) | MAPPING_FLAGS;
    return (batch->flags & flags) | CADRE_FLAG(PAINTED);
}

static cadre_shader_variant color_shader(const cadre_view_job *job, const cadre_batch *batch) {
    uint64_t flags = batch->flags;
    if (batch->topology != CADRE_TOPOLOGY_TRIANGLES && !(flags & CADRE_FLAG(NORMALS))) {
        // As glTF asks, these show their base and emissive colours with no lighting.
        uint64_t kept = CADRE_FLAG(BLENDED) | CADRE_FLAG(EMISSIVE);
        if (flags & CADRE_FLAG(EMISSIVE_MAP)) kept |= CADRE_FLAG(EMISSIVE_MAP) | MAPPING_FLAGS;
        flags = alpha_flags(batch) | (flags & kept);
    }
    uint64_t from_view = CADRE_FLAG(FOG) | (flags & CADRE_FLAG(LIT) ? LIGHT_FLAGS : 0);
    if (job->flags & CADRE_FLAG(FOG)) from_view |= CADRE_FLAG(ENVIRONMENT);
    if (flags & CADRE_FLAG(MASKED)) from_view |= CADRE_FLAG(MULTISAMPLED);
    if (cadre_flags_are_sorted(batch->flags)) from_view &= ~CADRE_FLAG(AMBIENT_OCCLUSION);
    if (!(flags & (CADRE_FLAG(LIT) | CADRE_FLAG(CUSTOM)))) flags &= ~CADRE_FLAG(NORMALS);
    return cadre_render_shader(
        "render/shading/color.wgsl",
        flags | (job->flags & from_view) | CADRE_FLAG(PAINTED) |
            CADRE_FLAG_IF(cadre_batch_has_sides_in_turn(batch), SIDES_IN_TURN));
}

static cadre_shader_variant depth_shader(const cadre_view_job *job, cadre_mesh_purpose purpose,
                                         const cadre_batch *batch, cadre_pipeline_desc *state) {
    const bool has_holes = batch->flags & (CADRE_FLAG(MASKED) | CADRE_FLAG(BLENDED));
    uint64_t flags = has_holes || batch->flags & CADRE_FLAG(DISPLACED) ? alpha_flags(batch) : 0;
    if (has_holes && purpose == CADRE_FOR_DEPTH) flags |= job->flags & CADRE_FLAG(MULTISAMPLED);
    state->fragment_entry = has_holes ? nullptr : "";
    state->format.color = WGPUTextureFormat_Undefined;
    if (purpose != CADRE_FOR_DEPTH) state->format.sample_count = 1;
    return cadre_render_shader("render/shading/depth.wgsl", flags);
}

static cadre_shader_variant data_shader(const cadre_view_job *job, const cadre_batch *batch,
                                        cadre_pipeline_desc *state) {
    static const char *const entries[] = {[CADRE_PICTURE_SHOWN_NORMALS] = "shown_normals",
                                          [CADRE_PICTURE_WIREFRAME] = "wire",
                                          [CADRE_PICTURE_DEPTH] = "depth",
                                          [CADRE_PICTURE_NORMALS] = "normals",
                                          [CADRE_PICTURE_IDS] = "ids",
                                          [CADRE_PICTURE_PICK] = "pick"};
    state->fragment_entry = entries[job->picture];
    const uint64_t shaping =
        batch->flags & (CADRE_FLAG(MASKED) | CADRE_FLAG(DISPLACED)) ? alpha_flags(batch) : 0;
    const uint64_t facing = batch->flags & (CADRE_FLAG(NORMALS) | CADRE_FLAG(DOUBLE_SIDED));
    return cadre_render_shader("render/shading/data.wgsl",
                               shaping | facing | CADRE_FLAG(PAINTED) |
                                   CADRE_FLAG_IF(job->picture == CADRE_PICTURE_PICK, PICKING));
}

cadre_shader_variant cadre_mesh_shader(const cadre_view_job *job, cadre_mesh_purpose purpose,
                                       const cadre_batch *batch, cadre_pipeline_desc *state) {
    if (purpose != CADRE_FOR_PICTURE) return depth_shader(job, purpose, batch, state);
    if (job->picture != CADRE_PICTURE_SHADED) return data_shader(job, batch, state);
    if (batch->flags & CADRE_FLAG(BLENDED)) {
        state->blend = CADRE_BLEND_PREMULTIPLIED;
        state->no_depth_write = true;
    }
    return color_shader(job, batch);
}
