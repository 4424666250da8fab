#include "assets/welded_mesh.h"

#include <meshoptimizer.h>
#include <string.h>

static float snap(float value) {
    return rintf(value / CADRE_WELD_CELL) * CADRE_WELD_CELL + 0.0f; // Adding 0 turns -0 into it.
}

static cadre_welded_vertex unpack_vertex(const cadre_packed_mesh *mesh, uint32_t index,
                                         cadre_vec3 position) {
    const cadre_shape_vertex *shape = mesh->streams[CADRE_STREAM_SHAPE];
    const cadre_surface_vertex *surface = mesh->streams[CADRE_STREAM_SURFACE];
    const cadre_extra_vertex *extra = mesh->streams[CADRE_STREAM_EXTRA];
    cadre_welded_vertex vertex = {
        .position = {snap(position.x), snap(position.y), snap(position.z)},
        .attributes.normal = cadre_unpack_direction(shape[index].normal)};
    if (surface) {
        vertex.attributes.uvs[0] = surface[index].uv;
        vertex.tangent = surface[index].tangent;
    }
    if (extra) {
        const uint16_t *c = extra[index].color;
        const float full = UINT16_MAX;
        vertex.attributes.uvs[1] = extra[index].second_uv;
        vertex.attributes.color = (cadre_color){(float)c[0] / full, (float)c[1] / full,
                                                (float)c[2] / full, (float)c[3] / full};
    }
    return vertex;
}

static bool unpack(const cadre_packed_mesh *mesh, cadre_welded_mesh *welded) {
    const cadre_shape_vertex *shape = mesh->streams[CADRE_STREAM_SHAPE];
    welded->bounds = cadre_box_empty();
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        cadre_box_include(&welded->bounds, shape[i].position);
    const cadre_vec3 extent = cadre_box_half_size(welded->bounds);
    welded->center = cadre_box_center(welded->bounds);
    welded->scale = fmaxf(extent.x, fmaxf(extent.y, extent.z));
    if (!isnormal(welded->scale) || !isnormal(1 / welded->scale)) return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        welded->positions[i] = cadre_welded_position(welded, shape[i].position);
        welded->vertices[i] = unpack_vertex(mesh, i, welded->positions[i]);
    }
    return true;
}

static bool same_uv(cadre_vec2 a, cadre_vec2 b) { return a.x == b.x && a.y == b.y; }

// Triangles may be merged across hard edges, but not across seams of the texture, whose two sides
// have nothing in common.
static void mark_seams(const cadre_welded_mesh *welded, uint32_t vertex_count) {
    for (uint32_t i = 0; i < vertex_count; i++) {
        const uint32_t place = welded->places[i];
        const cadre_vec2 *own = welded->vertices[i].attributes.uvs;
        const cadre_vec2 *first = welded->vertices[place].attributes.uvs;
        if (!same_uv(own[0], first[0]) || !same_uv(own[1], first[1]))
            welded->seams[i] = welded->seams[place] = meshopt_SimplifyVertex_Protect;
    }
}

static double uv_area(const cadre_welded_vertex *vertices, const uint32_t *corners, int uv_set) {
    const cadre_vec2 a = vertices[corners[0]].attributes.uvs[uv_set];
    const cadre_vec2 b = vertices[corners[1]].attributes.uvs[uv_set];
    const cadre_vec2 c = vertices[corners[2]].attributes.uvs[uv_set];
    return fabs(((double)b.x - a.x) * ((double)c.y - a.y) -
                ((double)b.y - a.y) * ((double)c.x - a.x)) /
           2;
}

static void keep_triangles_with_area(cadre_welded_mesh *welded, size_t index_count) {
    for (size_t i = 0; i < index_count; i += 3) {
        const uint32_t *corners = welded->indices + i;
        const uint32_t a = welded->places[corners[0]];
        const uint32_t b = welded->places[corners[1]];
        const uint32_t c = welded->places[corners[2]];
        if (a == b || b == c || c == a) continue;
        for (int set = 0; set < 2; set++)
            welded->uv_areas[set] += uv_area(welded->vertices, corners, set);
        memmove(welded->indices + welded->index_count, corners, 3 * sizeof *corners);
        welded->index_count += 3;
    }
}

cadre_status cadre_mesh_weld(const cadre_packed_mesh *mesh, cadre_welded_mesh *welded) {
    const uint32_t count = mesh->vertex_count;
    const size_t stride = sizeof *welded->vertices;
    *welded = (cadre_welded_mesh){.seams = cadre_alloc(count, 1)};
    if (!welded->seams) return cadre_failure();
    CADRE_TRY(cadre_resize(&welded->positions, count, sizeof *welded->positions));
    CADRE_TRY(cadre_resize(&welded->vertices, count, stride));
    CADRE_TRY(cadre_resize(&welded->places, count, sizeof *welded->places));
    CADRE_TRY(cadre_resize(&welded->indices, mesh->index_count, sizeof *welded->indices));
    if (!unpack(mesh, welded)) return CADRE_OK;
    meshopt_generateShadowIndexBuffer(welded->indices, mesh->indices, mesh->index_count,
                                      welded->vertices, count, stride, stride);
    meshopt_generatePositionRemap(welded->places, &welded->vertices->position.x, count, stride);
    mark_seams(welded, count);
    keep_triangles_with_area(welded, mesh->index_count);
    return CADRE_OK;
}

void cadre_welded_mesh_free(cadre_welded_mesh *welded) {
    free(welded->positions);
    free(welded->vertices);
    free(welded->places);
    free(welded->seams);
    free(welded->indices);
    *welded = (cadre_welded_mesh){};
}
