#include "assets/packed_mesh.h"

static uint32_t attributes_of(const cadre_mesh_desc *desc) {
    return (desc->normals ? CADRE_HAS_NORMALS : 0u) |
           (desc->normals && desc->tangents ? CADRE_HAS_TANGENTS : 0u) |
           (desc->uvs ? CADRE_HAS_UVS : 0u) | (desc->second_uvs ? CADRE_HAS_SECOND_UVS : 0u) |
           (desc->colors ? CADRE_HAS_COLORS : 0u);
}

// Numbers the vertices in the order in which the GPU will fetch them, leaving out unused ones.
static cadre_status renumber(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                             cadre_packed_mesh *packed) {
    CADRE_TRY(cadre_resize(&mesh->sources, CADRE_MIN(desc->vertex_count, packed->index_count),
                           sizeof *mesh->sources));
    uint32_t *numbers = cadre_alloc(desc->vertex_count, sizeof *numbers); // Counting from 1.
    if (!numbers) return cadre_failure();
    bool is_in_order = true;
    for (uint32_t i = 0; i < packed->index_count; i++) {
        const uint32_t vertex = desc->indices[i];
        if (!numbers[vertex]) {
            is_in_order &= vertex == packed->vertex_count;
            mesh->sources[packed->vertex_count++] = vertex;
            numbers[vertex] = packed->vertex_count;
        }
        packed->indices[i] = numbers[vertex] - 1;
    }
    free(numbers);
    if (is_in_order) {
        free(mesh->sources);
        mesh->sources = nullptr;
    }
    return CADRE_OK;
}

static cadre_status pack_indices(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                                 cadre_packed_mesh *packed) {
    packed->index_count = cadre_mesh_index_count(desc);
    CADRE_TRY(cadre_resize(&packed->indices, packed->index_count, sizeof *packed->indices));
    if (desc->indices) return renumber(desc, mesh, packed);
    packed->vertex_count = packed->index_count;
    for (uint32_t i = 0; i < packed->vertex_count; i++) packed->indices[i] = i;
    return CADRE_OK;
}

// Gives each vertex whose normal has no direction that of the triangles round it, or else +Y.
static cadre_status mend_normals(cadre_topology topology, const cadre_packed_mesh *packed) {
    cadre_shape_vertex *vertices = packed->streams[CADRE_STREAM_SHAPE];
    uint32_t first = 0;
    while (first < packed->vertex_count && vertices[first].normal != CADRE_NO_DIRECTION) first++;
    if (first == packed->vertex_count) return CADRE_OK;

    cadre_vec3 *sums = cadre_alloc(packed->vertex_count, sizeof *sums);
    if (!sums) return cadre_failure();
    for (uint32_t i = 0; topology == CADRE_TOPOLOGY_TRIANGLES && i < packed->index_count; i += 3) {
        const uint32_t *corners = packed->indices + i;
        const cadre_vec3 a = vertices[corners[0]].position;
        const cadre_vec3 face = cadre_vec3_cross(cadre_vec3_sub(vertices[corners[1]].position, a),
                                                 cadre_vec3_sub(vertices[corners[2]].position, a));
        for (int c = 0; c < 3; c++) sums[corners[c]] = cadre_vec3_add(sums[corners[c]], face);
    }
    for (uint32_t i = first; i < packed->vertex_count; i++) {
        if (vertices[i].normal == CADRE_NO_DIRECTION)
            vertices[i].normal = cadre_pack_normal(sums[i]);
    }
    free(sums);
    return CADRE_OK;
}

cadre_status cadre_mesh_pack(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                             cadre_packed_mesh *packed) {
    mesh->topology = desc->topology;
    mesh->attributes = attributes_of(desc);
    mesh->source_count = desc->vertex_count;
    CADRE_TRY(pack_indices(desc, mesh, packed));
    const cadre_mesh_changes arrays = {.positions = desc->positions,
                                       .normals = desc->normals,
                                       .tangents = desc->tangents,
                                       .uvs = desc->uvs,
                                       .second_uvs = desc->second_uvs,
                                       .colors = desc->colors};
    for (cadre_stream stream = 0; stream < CADRE_STREAM_COUNT; stream++) {
        if (!(cadre_streams_holding(mesh->attributes) >> stream & 1)) continue;
        CADRE_TRY(cadre_resize(&packed->streams[stream], packed->vertex_count,
                               cadre_stream_stride(stream)));
        cadre_pack_vertices(mesh, &arrays, stream, (cadre_range){0, packed->vertex_count},
                            packed->streams[stream]);
    }
    cadre_measure_vertices(mesh, desc->positions, packed->vertex_count);
    if (desc->normals) CADRE_TRY(mend_normals(desc->topology, packed));
    return cadre_mesh_pack_deformation(desc, mesh, packed);
}

void cadre_packed_mesh_free(cadre_packed_mesh *packed) {
    for (int i = 0; i < CADRE_STREAM_COUNT; i++) free(packed->streams[i]);
    free(packed->indices);
    free(packed->deformation);
    *packed = (cadre_packed_mesh){};
}
