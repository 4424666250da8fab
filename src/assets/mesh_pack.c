#include "assets/packed_mesh.h"
#include "base/values.h"

static const cadre_vec3 zero = {};

static uint32_t pack_direction(cadre_vec3 v) {
    return (uint32_t)(511 * v.x + 511.5f) | (uint32_t)(511 * v.y + 511.5f) << 10 |
           (uint32_t)(511 * v.z + 511.5f) << 20;
}

// Zero if `v` has no direction. In doubles, so that no finite length overflows or vanishes.
static cadre_vec3 unit_or_zero(cadre_vec3 v) {
    const double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (!(length > 0 && length < INFINITY)) return zero;
    const double scale = 1 / length;
    return (cadre_vec3){(float)(v.x * scale), (float)(v.y * scale), (float)(v.z * scale)};
}

static cadre_vec2 uv_at(const cadre_vec2 *uvs, uint32_t vertex) {
    if (!uvs) return (cadre_vec2){};
    return (cadre_vec2){cadre_finite_or_zero(uvs[vertex].x), cadre_finite_or_zero(uvs[vertex].y)};
}

static uint32_t attributes_of(const cadre_mesh_desc *desc) {
    return (desc->normals ? CADRE_HAS_NORMALS : 0u) |
           (desc->normals && desc->tangents ? CADRE_HAS_TANGENTS : 0u) |
           (desc->uvs ? CADRE_HAS_UVS : 0u) | (desc->second_uvs ? CADRE_HAS_SECOND_UVS : 0u) |
           (desc->colors ? CADRE_HAS_COLORS : 0u);
}

// Numbers the vertices in the order in which the GPU will fetch them, leaving out unused ones.
// Returns each one's place in `desc`, or NULL on failure.
static uint32_t *pack_indices(const cadre_mesh_desc *desc, cadre_packed_mesh *packed) {
    const uint32_t count = packed->index_count = cadre_mesh_index_count(desc);
    packed->indices = cadre_alloc_uninitialized(count, sizeof *packed->indices);
    if (!packed->indices) return nullptr;
    if (!desc->indices) {
        packed->vertex_count = count;
        for (uint32_t i = 0; i < count; i++) packed->indices[i] = i;
        return cadre_alloc_copy(packed->indices, count, sizeof *packed->indices);
    }
    uint32_t *numbers = cadre_alloc(desc->vertex_count, sizeof *numbers); // Counting from 1.
    uint32_t *order =
        numbers ? cadre_alloc_uninitialized(CADRE_MIN(desc->vertex_count, count), sizeof *order)
                : nullptr;
    for (uint32_t i = 0; order && i < count; i++) {
        const uint32_t vertex = desc->indices[i];
        if (!numbers[vertex]) {
            order[packed->vertex_count++] = vertex;
            numbers[vertex] = packed->vertex_count;
        }
        packed->indices[i] = numbers[vertex] - 1;
    }
    free(numbers);
    return order;
}

// Gives each vertex whose normal has no direction that of the triangles round it, or else +Y.
static cadre_status mend_normals(cadre_topology topology, const cadre_packed_mesh *packed) {
    cadre_shape_vertex *vertices = packed->streams[CADRE_STREAM_SHAPE];
    cadre_vec3 *sums = cadre_alloc(packed->vertex_count, sizeof *sums);
    if (!sums) return cadre_failure();
    for (uint32_t i = 0; topology == CADRE_TOPOLOGY_TRIANGLES && i < packed->index_count; i += 3) {
        const uint32_t *corners = packed->indices + i;
        const cadre_vec3 a = vertices[corners[0]].position;
        const cadre_vec3 face = cadre_vec3_cross(cadre_vec3_sub(vertices[corners[1]].position, a),
                                                 cadre_vec3_sub(vertices[corners[2]].position, a));
        for (int c = 0; c < 3; c++) sums[corners[c]] = cadre_vec3_add(sums[corners[c]], face);
    }
    for (uint32_t i = 0; i < packed->vertex_count; i++) {
        if (vertices[i].normal != pack_direction(zero)) continue;
        const cadre_vec3 normal = unit_or_zero(sums[i]);
        vertices[i].normal =
            pack_direction(cadre_vec3_is_zero(normal) ? (cadre_vec3){0, 1, 0} : normal);
    }
    free(sums);
    return CADRE_OK;
}

static cadre_status pack_shape(const cadre_mesh_desc *desc, const uint32_t *order,
                               const cadre_packed_mesh *packed, cadre_box *bounds) {
    cadre_shape_vertex *vertices = packed->streams[CADRE_STREAM_SHAPE];
    cadre_box box = cadre_box_empty();
    bool lacks_normals = false;
    for (uint32_t i = 0; i < packed->vertex_count; i++) {
        const cadre_vec3 position = desc->positions[order[i]];
        const cadre_vec3 normal = desc->normals ? unit_or_zero(desc->normals[order[i]]) : zero;
        vertices[i] = (cadre_shape_vertex){position, pack_direction(normal)};
        lacks_normals |= vertices[i].normal == pack_direction(zero);
        cadre_box_include(&box, position);
    }
    *bounds = box;
    return desc->normals && lacks_normals ? mend_normals(desc->topology, packed) : CADRE_OK;
}

static float radius_of(const cadre_packed_mesh *packed, cadre_box bounds) {
    const cadre_shape_vertex *vertices = packed->streams[CADRE_STREAM_SHAPE];
    const cadre_vec3 center = cadre_box_center(bounds);
    float squared = 0;
    for (uint32_t i = 0; i < packed->vertex_count; i++) {
        const cadre_vec3 offset = cadre_vec3_sub(vertices[i].position, center);
        squared = CADRE_MAX(squared, cadre_vec3_dot(offset, offset));
    }
    return sqrtf(squared) * 1.00001f;
}

static uint32_t pack_tangent(cadre_vec4 tangent, uint32_t packed_normal) {
    cadre_vec3 direction = unit_or_zero((cadre_vec3){tangent.x, tangent.y, tangent.z});
    if (cadre_vec3_is_zero(direction)) {
        const cadre_vec3 normal = cadre_unpack_direction(packed_normal);
        const cadre_vec3 other =
            fabsf(normal.y) < 0.9f ? (cadre_vec3){0, 1, 0} : (cadre_vec3){0, 0, -1};
        direction = unit_or_zero(cadre_vec3_cross(other, normal));
    }
    return pack_direction(direction) | (tangent.w < 0 ? 0 : 3u << 30);
}

static void pack_surface(const cadre_mesh_desc *desc, const uint32_t *order,
                         const cadre_packed_mesh *packed) {
    const cadre_shape_vertex *shape = packed->streams[CADRE_STREAM_SHAPE];
    cadre_surface_vertex *vertices = packed->streams[CADRE_STREAM_SURFACE];
    const bool has_tangents = attributes_of(desc) & CADRE_HAS_TANGENTS;
    for (uint32_t i = 0; vertices && i < packed->vertex_count; i++) {
        vertices[i].uv = uv_at(desc->uvs, order[i]);
        vertices[i].tangent = has_tangents ? pack_tangent(desc->tangents[order[i]], shape[i].normal)
                                           : pack_direction(zero);
    }
}

static uint16_t pack_fraction(float value) {
    return (uint16_t)(cadre_clamp(value, 0, 1) * UINT16_MAX + 0.5f);
}

static void pack_extra(const cadre_mesh_desc *desc, const uint32_t *order,
                       const cadre_packed_mesh *packed) {
    cadre_extra_vertex *vertices = packed->streams[CADRE_STREAM_EXTRA];
    for (uint32_t i = 0; vertices && i < packed->vertex_count; i++) {
        const cadre_color c = desc->colors ? desc->colors[order[i]] : CADRE_WHITE;
        vertices[i] = (cadre_extra_vertex){
            uv_at(desc->second_uvs, order[i]),
            {pack_fraction(c.r), pack_fraction(c.g), pack_fraction(c.b), pack_fraction(c.a)}};
    }
}

static cadre_status pack_vertices(const cadre_mesh_desc *desc, const uint32_t *order,
                                  cadre_mesh *mesh, cadre_packed_mesh *packed) {
    for (cadre_stream stream = 0; stream < CADRE_STREAM_COUNT; stream++) {
        if (!(cadre_streams_holding(mesh->attributes) >> stream & 1)) continue;
        CADRE_TRY(cadre_resize(&packed->streams[stream], packed->vertex_count,
                               cadre_stream_stride(stream)));
    }
    CADRE_TRY(pack_shape(desc, order, packed, &mesh->bounds));
    mesh->radius = radius_of(packed, mesh->bounds);
    pack_surface(desc, order, packed);
    pack_extra(desc, order, packed);
    return cadre_mesh_pack_deformation(desc, order, mesh, packed);
}

cadre_status cadre_mesh_pack(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                             cadre_packed_mesh *packed) {
    mesh->topology = desc->topology;
    mesh->attributes = attributes_of(desc);
    uint32_t *order = pack_indices(desc, packed);
    const cadre_status status = order ? pack_vertices(desc, order, mesh, packed) : cadre_failure();
    free(order);
    return status;
}

void cadre_packed_mesh_free(cadre_packed_mesh *packed) {
    for (int i = 0; i < CADRE_STREAM_COUNT; i++) free(packed->streams[i]);
    free(packed->indices);
    free(packed->deformation);
    *packed = (cadre_packed_mesh){};
}
