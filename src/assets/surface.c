#include "assets/surface.h"

#include "assets/box.h"
#include "base/values.h"

#include <float.h>

enum { LEAF_TRIANGLES = 4, MAX_DEPTH = 32 };

static float length_squared(cadre_vec3 v) { return cadre_vec3_dot(v, v); }

// `point` is relative to the start of the edge.
static cadre_vec3 offset_to_edge(cadre_vec3 edge, cadre_vec3 point) {
    const float along = cadre_clamp(cadre_vec3_dot(point, edge) / length_squared(edge), 0, 1);
    return cadre_vec3_sub(cadre_vec3_scale(edge, along), point);
}

cadre_vec3 cadre_offset_to_triangle(const cadre_triangle *triangle, cadre_vec3 point) {
    const cadre_vec3 *corners = triangle->corners;
    const cadre_vec3 edges[] = {cadre_vec3_sub(corners[1], corners[0]),
                                cadre_vec3_sub(corners[2], corners[1]),
                                cadre_vec3_sub(corners[0], corners[2])};
    const cadre_vec3 normal = cadre_vec3_cross(edges[0], edges[1]);
    // A triangle this thin has no plane to speak of, and is as good as its edges.
    const bool is_sliver = length_squared(normal) <=
                           FLT_MIN + 1e-10f * length_squared(edges[0]) * length_squared(edges[1]);
    cadre_vec3 nearest = {INFINITY, 0, 0};
    for (int i = 0; i < 3; i++) {
        const cadre_vec3 relative = cadre_vec3_sub(point, corners[i]);
        if (is_sliver || cadre_vec3_dot(cadre_vec3_cross(edges[i], relative), normal) <= 0) {
            const cadre_vec3 offset = offset_to_edge(edges[i], relative);
            if (length_squared(offset) < length_squared(nearest)) nearest = offset;
        }
    }
    if (nearest.x < INFINITY) return nearest;
    const float depth = cadre_vec3_dot(cadre_vec3_sub(corners[0], point), normal);
    return cadre_vec3_scale(normal, depth / length_squared(normal));
}

float cadre_triangle_distance_squared(const cadre_triangle *triangle, cadre_vec3 point) {
    return length_squared(cadre_offset_to_triangle(triangle, point));
}

// The first triangle under the `nth` of `nodes` nodes that are equally deep.
static uint32_t share_start(const cadre_surface *surface, uint32_t nth, uint32_t nodes) {
    return (uint32_t)((uint64_t)surface->count * nth / nodes);
}

static cadre_box box_round(const cadre_triangle *triangles, uint32_t begin, uint32_t end) {
    cadre_box box = {triangles[begin].corners[0], triangles[begin].corners[0]};
    for (uint32_t i = begin; i < end; i++) {
        for (int c = 0; c < 3; c++) cadre_box_include(&box, triangles[i].corners[c]);
    }
    return box;
}

static float position_along(const cadre_triangle *triangle, cadre_vec3 axis) {
    const cadre_vec3 *c = triangle->corners;
    return cadre_vec3_dot(cadre_vec3_add(cadre_vec3_add(c[0], c[1]), c[2]), axis);
}

// Hoare's selection. The tree is right in any order, so input that defeats it is given up on.
static void split_at(cadre_triangle *triangles, int64_t low, int64_t middle, int64_t high,
                     cadre_vec3 axis) {
    for (int round = 0; low < high && round < 2 * MAX_DEPTH; round++) {
        const float pivot = position_along(&triangles[(low + high) / 2], axis);
        int64_t left = low;
        int64_t right = high;
        while (left <= right) {
            while (position_along(&triangles[left], axis) < pivot) left++;
            while (position_along(&triangles[right], axis) > pivot) right--;
            if (left > right) break;
            const cadre_triangle held = triangles[left];
            triangles[left++] = triangles[right];
            triangles[right--] = held;
        }
        if (right < middle) low = left;
        if (middle < left) high = right;
    }
}

static cadre_vec3 longest_axis(cadre_box box) {
    const cadre_vec3 size = cadre_vec3_sub(box.max, box.min);
    if (size.x >= size.y && size.x >= size.z) return (cadre_vec3){1, 0, 0};
    return size.y >= size.z ? (cadre_vec3){0, 1, 0} : (cadre_vec3){0, 0, 1};
}

static void build_tree(const cadre_surface *surface) {
    for (uint32_t nodes = 1; nodes <= surface->first_leaf; nodes *= 2) {
        for (uint32_t nth = 0; nth < nodes; nth++) {
            const uint32_t begin = share_start(surface, nth, nodes);
            const uint32_t end = share_start(surface, nth + 1, nodes);
            const cadre_box box = surface->boxes[nodes + nth] =
                box_round(surface->triangles, begin, end);
            if (nodes == surface->first_leaf) continue;
            split_at(surface->triangles, begin, share_start(surface, 2 * nth + 1, 2 * nodes),
                     end - 1, longest_axis(box));
        }
    }
}

cadre_status cadre_surface_build(const cadre_vec3 *positions, const uint32_t *indices,
                                 size_t index_count, cadre_surface *surface) {
    *surface = (cadre_surface){.count = (uint32_t)(index_count / 3), .first_leaf = 1};
    while (surface->first_leaf * LEAF_TRIANGLES < surface->count) surface->first_leaf *= 2;
    surface->triangles = cadre_alloc(surface->count, sizeof *surface->triangles);
    surface->boxes =
        cadre_alloc_uninitialized((size_t)2 * surface->first_leaf, sizeof *surface->boxes);
    if (!surface->triangles || !surface->boxes) {
        cadre_surface_free(surface);
        return cadre_failure();
    }
    for (size_t i = 0; i < index_count; i++)
        surface->triangles[i / 3].corners[i % 3] = positions[indices[i]];
    build_tree(surface);
    return CADRE_OK;
}

void cadre_surface_free(cadre_surface *surface) {
    free(surface->triangles);
    free(surface->boxes);
    *surface = (cadre_surface){};
}

typedef struct visit {
    uint32_t node;
    float distance_squared;
} visit;

static visit visit_of(const cadre_surface *surface, uint32_t node, cadre_vec3 p) {
    const cadre_vec3 inside = cadre_box_nearest(&surface->boxes[node], p);
    return (visit){node, length_squared(cadre_vec3_sub(p, inside))};
}

float cadre_surface_nearest(const cadre_surface *surface, cadre_vec3 point, uint32_t *nearest) {
    float best = cadre_triangle_distance_squared(&surface->triangles[*nearest], point);
    visit stack[MAX_DEPTH] = {{1, 0}};
    for (int depth = 1; depth > 0;) {
        const visit at = stack[--depth];
        if (at.distance_squared >= best) continue;
        if (at.node < surface->first_leaf) {
            const visit left = visit_of(surface, 2 * at.node, point);
            const visit right = visit_of(surface, 2 * at.node + 1, point);
            const bool left_first = left.distance_squared < right.distance_squared;
            stack[depth++] = left_first ? right : left;
            stack[depth++] = left_first ? left : right;
            continue;
        }
        const uint32_t leaf = at.node - surface->first_leaf;
        const uint32_t end = share_start(surface, leaf + 1, surface->first_leaf);
        for (uint32_t i = share_start(surface, leaf, surface->first_leaf); i < end; i++) {
            const float distance = cadre_triangle_distance_squared(&surface->triangles[i], point);
            if (distance < best) *nearest = i;
            best = CADRE_MIN(best, distance);
        }
    }
    return best;
}
