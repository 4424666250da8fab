#include "assets/surface_fit.h"

// More than half, since the middle of a triangle is seldom the point that sags most.
static const float share_of_sag = 0.66f;

// How far the surface lies along a corner's direction, seen from its triangles and from itself.
typedef struct reach {
    float least, most;
} reach;

static void find_sags(const cadre_surface *target, const cadre_vec3 *positions,
                      const uint32_t *indices, size_t index_count, cadre_vec3 *sags) {
    uint32_t near = 0;
    for (size_t i = 0; i < index_count; i += 3) {
        cadre_vec3 sum = {};
        for (size_t c = 0; c < 3; c++) sum = cadre_vec3_add(sum, positions[indices[i + c]]);
        const cadre_vec3 middle = cadre_vec3_scale(sum, 1.0f / 3);
        cadre_surface_nearest(target, middle, &near);
        sags[i / 3] = cadre_offset_to_triangle(&target->triangles[near], middle);
    }
}

cadre_status cadre_surface_fit(const cadre_surface *target, const cadre_welded_mesh *mesh,
                               uint32_t vertex_count, const uint32_t *indices, size_t index_count,
                               cadre_vec3 *moves) {
    cadre_vec3 *sags = cadre_alloc(index_count / 3, sizeof *sags);
    reach *reaches = sags ? cadre_alloc(vertex_count, sizeof *reaches) : nullptr;
    if (!reaches) {
        free(sags);
        return cadre_failure();
    }
    find_sags(target, mesh->positions, indices, index_count, sags);
    for (size_t i = 0; i < index_count; i++) {
        const uint32_t place = mesh->places[indices[i]];
        moves[place] = cadre_vec3_add(moves[place], sags[i / 3]);
    }
    for (uint32_t i = 0; i < vertex_count; i++) moves[i] = cadre_vec3_normalize(moves[i]);
    for (size_t i = 0; i < index_count; i++) {
        const uint32_t place = mesh->places[indices[i]];
        const float along = cadre_vec3_dot(sags[i / 3], moves[place]);
        reaches[place] =
            (reach){fminf(reaches[place].least, along), fmaxf(reaches[place].most, along)};
    }
    for (uint32_t i = 0; i < vertex_count; i++)
        moves[i] = cadre_vec3_scale(moves[i], share_of_sag * (reaches[i].least + reaches[i].most));
    free(reaches);
    free(sags);
    return CADRE_OK;
}
