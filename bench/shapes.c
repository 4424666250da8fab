#include "shapes.h"

#include <stdlib.h>

static shape with_room(size_t vertex_count, size_t quad_count) {
    return (shape){.positions = allocate(vertex_count, sizeof(cadre_vec3)),
                   .normals = allocate(vertex_count, sizeof(cadre_vec3)),
                   .uvs = allocate(vertex_count, sizeof(cadre_vec2)),
                   .indices = allocate(6 * quad_count, sizeof(uint32_t))};
}

static void add_vertex(shape *s, cadre_vec3 position, cadre_vec3 normal) {
    s->positions[s->vertex_count] = position;
    s->normals[s->vertex_count] = normal;
    s->uvs[s->vertex_count++] = (cadre_vec2){position.x + 0.5f, position.y + 0.5f};
}

static void add_quad(shape *s, const uint32_t corners[4]) {
    static const int two_triangles[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) s->indices[s->index_count++] = corners[two_triangles[i]];
}

shape shape_cube(void) {
    static const cadre_vec3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                         {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    shape s = with_room(24, 6);
    for (uint32_t face = 0, first = 0; face < 6; face++, first += 4) {
        const cadre_vec3 normal = normals[face], side = {normal.z, normal.x, normal.y};
        cadre_vec3 spoke = cadre_vec3_add(side, cadre_vec3_cross(normal, side));
        for (int corner = 0; corner < 4; corner++, spoke = cadre_vec3_cross(normal, spoke)) {
            add_vertex(&s, cadre_vec3_scale(cadre_vec3_add(normal, spoke), 0.5f), normal);
        }
        add_quad(&s, (uint32_t[]){first, first + 1, first + 2, first + 3});
    }
    return s;
}

shape shape_sphere(uint32_t rings, uint32_t segments) {
    const uint32_t row = segments + 1;
    shape s = with_room((size_t)(rings + 1) * row, (size_t)rings * segments);
    for (uint32_t i = 0; i < (rings + 1) * row; i++) {
        const uint32_t ring = i / row, segment = i % row;
        const float down = CADRE_PI * (float)ring / (float)rings;
        const float round = 2 * CADRE_PI * (float)segment / (float)segments;
        const cadre_vec3 normal = {sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round)};
        add_vertex(&s, cadre_vec3_scale(normal, 0.5f), normal);
        if (ring < rings && segment < segments) {
            add_quad(&s, (uint32_t[]){i, i + 1, i + row + 1, i + row});
        }
    }
    return s;
}

void shape_stretch(shape *s, cadre_vec3 factors) {
    const cadre_vec3 inverse = {1 / factors.x, 1 / factors.y, 1 / factors.z};
    for (uint32_t i = 0; i < s->vertex_count; i++) {
        s->positions[i] = cadre_vec3_mul(s->positions[i], factors);
        s->normals[i] = cadre_vec3_normalize(cadre_vec3_mul(s->normals[i], inverse));
    }
}

cadre_mesh *shape_upload(const shape *s, cadre_context *context) {
    return made(cadre_mesh_create(context, &(cadre_mesh_desc){.vertex_count = s->vertex_count,
                                                              .positions = s->positions,
                                                              .normals = s->normals,
                                                              .uvs = s->uvs,
                                                              .indices = s->indices,
                                                              .index_count = s->index_count}));
}

void shape_free(shape *s) {
    free(s->positions);
    free(s->normals);
    free(s->uvs);
    free(s->indices);
}
