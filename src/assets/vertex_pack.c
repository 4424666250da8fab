#include "assets/vertex_pack.h"

#include "assets/box.h"
#include "base/values.h"

// In doubles, so that no finite length overflows or vanishes.
static uint32_t pack_direction(cadre_vec3 v) {
    const double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    if (!(length > 0 && length < INFINITY)) return CADRE_NO_DIRECTION;
    const double scale = 511 / length;
    return (uint32_t)(v.x * scale + 511.5) | (uint32_t)(v.y * scale + 511.5) << 10 |
           (uint32_t)(v.z * scale + 511.5) << 20;
}

uint32_t cadre_pack_normal(cadre_vec3 normal) {
    const uint32_t packed = pack_direction(normal);
    return packed == CADRE_NO_DIRECTION ? pack_direction((cadre_vec3){0, 1, 0}) : packed;
}

static uint32_t pack_tangent(const cadre_mesh_changes *arrays, uint32_t vertex) {
    const cadre_vec4 tangent = arrays->tangents[vertex];
    uint32_t packed = pack_direction((cadre_vec3){tangent.x, tangent.y, tangent.z});
    if (packed == CADRE_NO_DIRECTION) {
        const cadre_vec3 normal = cadre_unpack_direction(
            cadre_pack_normal(arrays->normals ? arrays->normals[vertex] : (cadre_vec3){}));
        const cadre_vec3 other =
            fabsf(normal.y) < 0.9f ? (cadre_vec3){0, 1, 0} : (cadre_vec3){0, 0, -1};
        packed = pack_direction(cadre_vec3_cross(other, normal));
    }
    return packed | (tangent.w < 0 ? 0 : 3u << 30);
}

static cadre_vec2 uv_at(const cadre_vec2 *uvs, uint32_t vertex) {
    if (!uvs) return (cadre_vec2){};
    return (cadre_vec2){cadre_finite_or_zero(uvs[vertex].x), cadre_finite_or_zero(uvs[vertex].y)};
}

static uint16_t pack_fraction(float value) {
    return (uint16_t)(cadre_clamp(value, 0, 1) * UINT16_MAX + 0.5f);
}

static void pack_shapes(const cadre_mesh *mesh, cadre_mesh_changes arrays, cadre_range range,
                        cadre_shape_vertex *packed) {
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t vertex = cadre_mesh_source_of(mesh, range.first + i);
        packed[i].position = arrays.positions[vertex];
        packed[i].normal =
            arrays.normals ? pack_direction(arrays.normals[vertex]) : CADRE_NO_DIRECTION;
    }
}

static void pack_surfaces(const cadre_mesh *mesh, cadre_mesh_changes arrays, cadre_range range,
                          cadre_surface_vertex *packed) {
    const bool has_tangents = mesh->attributes & CADRE_HAS_TANGENTS;
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t vertex = cadre_mesh_source_of(mesh, range.first + i);
        packed[i].uv = uv_at(arrays.uvs, vertex);
        packed[i].tangent = has_tangents ? pack_tangent(&arrays, vertex) : CADRE_NO_DIRECTION;
    }
}

static void pack_extras(const cadre_mesh *mesh, cadre_mesh_changes arrays, cadre_range range,
                        cadre_extra_vertex *packed) {
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t vertex = cadre_mesh_source_of(mesh, range.first + i);
        const cadre_color c = arrays.colors ? arrays.colors[vertex] : CADRE_WHITE;
        packed[i] = (cadre_extra_vertex){
            uv_at(arrays.second_uvs, vertex),
            {pack_fraction(c.r), pack_fraction(c.g), pack_fraction(c.b), pack_fraction(c.a)}};
    }
}

void cadre_pack_vertices(const cadre_mesh *mesh, const cadre_mesh_changes *arrays,
                         cadre_stream stream, cadre_range range, void *packed) {
    if (stream == CADRE_STREAM_SHAPE) pack_shapes(mesh, *arrays, range, packed);
    if (stream == CADRE_STREAM_SURFACE) pack_surfaces(mesh, *arrays, range, packed);
    if (stream == CADRE_STREAM_EXTRA) pack_extras(mesh, *arrays, range, packed);
}

void cadre_measure_vertices(cadre_mesh *mesh, const cadre_vec3 *positions, uint32_t count) {
    cadre_box box = cadre_box_empty();
    for (uint32_t i = 0; i < count; i++)
        cadre_box_include(&box, positions[cadre_mesh_source_of(mesh, i)]);
    const cadre_vec3 center = cadre_box_center(box);
    float squared = 0;
    for (uint32_t i = 0; i < count; i++) {
        const cadre_vec3 offset = cadre_vec3_sub(positions[cadre_mesh_source_of(mesh, i)], center);
        squared = CADRE_MAX(squared, cadre_vec3_dot(offset, offset));
    }
    mesh->bounds = box;
    mesh->radius = sqrtf(squared) * 1.00001f; // For the rounding of the lines above.
}
