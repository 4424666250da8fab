#include "render/shading/mesh_draws.h"

#include "render/baked_textures.h"
#include "render/renderer.h"

typedef struct vertex_input {
    WGPUVertexBufferLayout layouts[1 + CADRE_STREAM_COUNT];
    WGPUVertexAttribute attributes[1 + CADRE_STREAM_COUNT][2];
    cadre_draw_vertices buffers[1 + CADRE_STREAM_COUNT];
    uint32_t count;
} vertex_input;

static bool culls_back(cadre_mesh_purpose purpose, const cadre_batch *batch) {
    // The sun is stopped by a surface whichever way it faces. A lamp often sits inside the glowing
    // mesh that stands for it, whose inside must not stop it.
    if (purpose == CADRE_FOR_SUN_SHADOW || batch->topology != CADRE_TOPOLOGY_TRIANGLES)
        return false;
    const bool glows = batch->flags & CADRE_FLAG(EMISSIVE) || !(batch->flags & CADRE_FLAG(LIT));
    return !(batch->flags & CADRE_FLAG(DOUBLE_SIDED)) ||
           (purpose == CADRE_FOR_LAMP_SHADOW && glows);
}

// The locations are those of Vertex in vertex.wgsl.
static void describe_input(uint64_t flags, WGPUBuffer instances, const cadre_geometry *geometry,
                           vertex_input *input) {
    const struct {
        WGPUBuffer buffer;
        uint32_t stride;
        uint64_t needs[2];
        WGPUVertexAttribute attributes[2];
    } sources[] = {
        {instances, sizeof(uint32_t), {0, UINT64_MAX}, {{WGPUVertexFormat_Uint32, 0, 0}}},
        {geometry->streams[CADRE_STREAM_SHAPE],
         sizeof(cadre_shape_vertex),
         {0, CADRE_FLAG(NORMALS)},
         {{WGPUVertexFormat_Float32x3, 0, 1},
          {WGPUVertexFormat_Unorm10_10_10_2, offsetof(cadre_shape_vertex, normal), 2}}},
        {geometry->streams[CADRE_STREAM_SURFACE],
         sizeof(cadre_surface_vertex),
         {CADRE_FLAG(UVS), CADRE_FLAG(TANGENTS)},
         {{WGPUVertexFormat_Float32x2, 0, 3},
          {WGPUVertexFormat_Unorm10_10_10_2, offsetof(cadre_surface_vertex, tangent), 4}}},
        {geometry->streams[CADRE_STREAM_EXTRA],
         sizeof(cadre_extra_vertex),
         {CADRE_FLAG(SECOND_UVS), CADRE_FLAG(COLORS)},
         {{WGPUVertexFormat_Float32x2, 0, 5},
          {WGPUVertexFormat_Unorm16x4, offsetof(cadre_extra_vertex, color), 6}}},
    };

    input->count = 0;
    for (size_t i = 0; i < CADRE_COUNT_OF(sources); i++) {
        WGPUVertexAttribute *attributes = input->attributes[input->count];
        size_t count = 0;
        for (int k = 0; k < 2; k++) {
            const uint64_t needs = sources[i].needs[k];
            if ((flags & needs) == needs) attributes[count++] = sources[i].attributes[k];
        }
        if (count == 0) continue;
        input->layouts[input->count] =
            (WGPUVertexBufferLayout){i ? WGPUVertexStepMode_Vertex : WGPUVertexStepMode_Instance,
                                     sources[i].stride, count, attributes};
        input->buffers[input->count] =
            (cadre_draw_vertices){input->count, .buffer = sources[i].buffer};
        input->count++;
    }
}

// Adds the bindings that map.wgsl declares for the maps among `flags`.
static size_t bind_maps(const cadre_kind_key *kind, uint64_t flags, cadre_binding *bindings) {
#define NAMES(slot)                                                                                \
    {                                                                                              \
        "texture_" #slot, "sampler_" #slot                                                         \
    }
    static const char *const names[CADRE_MAP_COUNT][2] = {
        NAMES(0),  NAMES(1),  NAMES(2),  NAMES(3),  NAMES(4),  NAMES(5),
        NAMES(6),  NAMES(7),  NAMES(8),  NAMES(9),  NAMES(10), NAMES(11),
        NAMES(12), NAMES(13), NAMES(14), NAMES(15), NAMES(16), NAMES(17)};
    size_t count = 0;
    for (int slot = 0; slot < CADRE_MAP_COUNT; slot++) {
        if (!(flags & CADRE_FLAG(BASE_COLOR_MAP) << slot)) continue;
        bindings[count++] =
            (cadre_binding){names[slot][0], .texture = kind->maps[slot].pool->array.view};
        bindings[count++] = (cadre_binding){names[slot][1], .sampler = kind->maps[slot].sampler};
    }
    return count;
}

static cadre_status prepare(const cadre_view_job *job, uint32_t eye, const cadre_batch *batch,
                            const cadre_shader_variant *shader, const cadre_pipeline_desc *state,
                            cadre_draw_entry *entry) {
    const cadre_renderer *renderer = job->renderer;
    cadre_render_shared *shared = renderer->shared;
    const cadre_canvas *canvas = job->canvas;
    if (shader->flags & CADRE_FLAG(PBR)) {
        CADRE_TRY(cadre_brdf_table_ensure(job->context, &shared->brdf_table));
    }
    const cadre_binding common[] = {cadre_eye_binding(job, "eye", eye, 1),
                                    cadre_view_binding(job),
                                    {"matrices", .buffer = job->gpu->matrices.world.buffer},
                                    {"paints", .buffer = job->gpu->paints.rows.buffer},
                                    {"generations", .buffer = job->gpu->generations.rows.buffer},
                                    {"materials", .buffer = shared->materials.column.rows.buffer},
                                    {"linear_sampler", .sampler = shared->linear_sampler},
                                    {"shadow_sampler", .sampler = shared->shadow_sampler},
                                    {"brdf_table", .texture = shared->brdf_table.view},
                                    {"environment", .texture = job->environment},
                                    {"cascades", .texture = canvas->cascades.whole.view},
                                    {"lights", .buffer = renderer->lights.buffer.buffer},
                                    {"clusters", .buffer = renderer->lights.clusters.buffer},
                                    {"lamp_shadows", .texture = canvas->lamp_shadows.whole.view},
                                    {"ambient_occlusion", .texture = canvas->occlusion[1].view},
                                    {"behind", .texture = canvas->blur_down.whole.view}};
    cadre_binding bindings[CADRE_COUNT_OF(common) + (size_t)2 * CADRE_MAP_COUNT];
    memcpy(bindings, common, sizeof common);
    const size_t map_count = bind_maps(&shared->materials.kinds.items[batch->kind].key,
                                       shader->flags, bindings + CADRE_COUNT_OF(common));
    return cadre_prepare_draw(job->context, shader, state, bindings,
                              CADRE_COUNT_OF(common) + map_count, entry);
}

cadre_status cadre_batch_entry(const cadre_view_job *job, const cadre_mesh_pass *pass,
                               const cadre_batch *batch, bool mirrored, cadre_draw_entry *entry) {
    static const WGPUPrimitiveTopology topologies[] = {
        [CADRE_TOPOLOGY_TRIANGLES] = WGPUPrimitiveTopology_TriangleList,
        [CADRE_TOPOLOGY_LINES] = WGPUPrimitiveTopology_LineList,
        [CADRE_TOPOLOGY_POINTS] = WGPUPrimitiveTopology_PointList};
    const bool culls = culls_back(pass->purpose, batch);
    const bool winding_matters = culls || pass->purpose == CADRE_FOR_PICTURE;
    cadre_pipeline_desc state = {.topology = topologies[batch->topology],
                                 .cull = culls ? WGPUCullMode_Back : WGPUCullMode_None,
                                 .front_face = mirrored && winding_matters ? WGPUFrontFace_CW
                                                                           : WGPUFrontFace_CCW,
                                 .format = job->format};
    cadre_shader_variant shader = cadre_mesh_shader(job, pass->purpose, batch, &state);
    shader.flags |= job->gpu->matrices.flags |
                    CADRE_FLAG_IF(mirrored && shader.flags & CADRE_FLAG(NORMALS), MIRRORED);
    if (shader.flags & CADRE_FLAG(CUSTOM)) {
        shader.user = job->renderer->shared->materials.kinds.items[batch->kind].key.shader->wgsl;
    }
    const bool as_edges = job->picture == CADRE_PICTURE_WIREFRAME;
    if (as_edges && batch->topology == CADRE_TOPOLOGY_TRIANGLES)
        state.topology = topologies[CADRE_TOPOLOGY_LINES];

    const cadre_geometry *geometry = &job->gpu->scene->assets->geometry;
    vertex_input input;
    describe_input(shader.flags & CADRE_ATTRIBUTE_FLAGS, pass->instances, geometry, &input);
    state.vertex_buffers = input.layouts;
    state.vertex_buffer_count = input.count;
    CADRE_TRY(prepare(job, pass->eye, batch, &shader, &state, entry));
    memcpy(entry->vertex_buffers, input.buffers, input.count * sizeof *input.buffers);
    entry->draw.vertex_buffers = entry->vertex_buffers;
    entry->draw.vertex_buffer_count = input.count;
    entry->draw.indices.buffer = as_edges ? job->gpu->edges.buffer : geometry->indices;
    return CADRE_OK;
}

// Whether classify.wgsl can pass members of the batch for this purpose.
static bool takes_part(const cadre_view_job *job, cadre_mesh_purpose purpose,
                       const cadre_batch *batch) {
    if (purpose == CADRE_FOR_SUN_SHADOW || purpose == CADRE_FOR_LAMP_SHADOW) {
        return batch->topology == CADRE_TOPOLOGY_TRIANGLES &&
               !(batch->flags & CADRE_FLAG(TRANSMISSION));
    }
    return job->picture != CADRE_PICTURE_SHADED || !cadre_flags_are_sorted(batch->flags);
}

cadre_status cadre_list_culled(const cadre_view_job *job, cadre_mesh_purpose purpose,
                               const cadre_cull_set *set, uint32_t index, uint32_t eye,
                               cadre_draw_list *list) {
    const cadre_draw_table *table = &job->gpu->table;
    const cadre_mesh_pass pass = {purpose, eye, set->instances.buffer};
    const uint32_t windings = job->uniforms.lane_count / job->uniforms.level_count;
    cadre_draw_list_clear(list);
    for (size_t i = 0; i < table->batches.count; i++) {
        const cadre_batch *batch = &table->batches.rows.items[table->batches.order[i].value];
        if (!takes_part(job, purpose, batch)) continue;
        for (uint32_t mirrored = 0; mirrored < windings; mirrored++) {
            const uint64_t first =
                (uint64_t)(index * windings + mirrored) * job->uniforms.slot_count +
                batch->room.first;
            cadre_draw_entry entry;
            CADRE_TRY(cadre_batch_entry(job, &pass, batch, mirrored, &entry));
            entry.draw.range = (cadre_draw_range){.indexed = true,
                                                  .indirect = set->arguments.buffer,
                                                  .indirect_offset = first * CADRE_ARGUMENTS_SIZE,
                                                  .indirect_count = batch->space.end};
            CADRE_TRY(cadre_draw_list_add(list, &entry.draw));
        }
    }
    return CADRE_OK;
}
