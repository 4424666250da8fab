// The benchmark's own geometry, so that every renderer can be given the same triangles.
#ifndef BENCH_SHAPES_H
#define BENCH_SHAPES_H

#include "bench.h"

typedef struct shape {
    cadre_vec3 *positions, *normals;
    cadre_vec2 *uvs;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} shape;

// Both are 1 across.
shape shape_cube(void);
shape shape_sphere(uint32_t rings, uint32_t segments);

void shape_stretch(shape *s, cadre_vec3 factors);
cadre_mesh *shape_upload(const shape *s, cadre_context *context);
void shape_free(shape *s);

#endif
