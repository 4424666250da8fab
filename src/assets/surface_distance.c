// The distance to one triangle is a convex function, so over a convex polygon it is greatest at a
// corner. A polygon whose corners are all within the bound of one triangle is therefore settled.
// Any other is cut in two, where possible along an edge of the triangle nearest to it, and every
// true distance that turns up on the way raises the bound.
#include "assets/surface_distance.h"

enum {
    MAX_CORNERS = 12,
    MAX_CUTS = 40,          // On the way to any one piece.
    CUTS_PER_TRIANGLE = 64, // In all; several times what real meshes need.
};

// The bound is kept this far above the distances found, which settles most pieces early.
static const float slack_squared = 1.04f * 1.04f;

typedef struct piece {
    cadre_vec3 corners[MAX_CORNERS];
    int count, cuts;
    uint32_t near; // A triangle of the other surface that is close by.
} piece;

typedef struct plane {
    cadre_vec3 point, normal;
} plane;

typedef struct search {
    const cadre_surface *other;
    float bound_squared;
    uint64_t cuts_left;
} search;

static float height_above(plane cut, cadre_vec3 point) {
    return cadre_vec3_dot(cadre_vec3_sub(point, cut.point), cut.normal);
}

static cadre_vec3 middle_of(const cadre_vec3 *corners, int count) {
    cadre_vec3 sum = {};
    for (int i = 0; i < count; i++) sum = cadre_vec3_add(sum, corners[i]);
    return cadre_vec3_scale(sum, 1 / (float)count);
}

static void sample(search *s, cadre_vec3 point, uint32_t *near) {
    const float found = cadre_surface_nearest(s->other, point, near) * slack_squared;
    s->bound_squared = CADRE_MAX(s->bound_squared, found);
}

static float farthest_corner(const search *s, const piece *p, cadre_vec3 *corner) {
    float farthest = -1;
    for (int i = 0; i < p->count; i++) {
        const float distance =
            cadre_triangle_distance_squared(&s->other->triangles[p->near], p->corners[i]);
        if (distance > farthest) *corner = p->corners[i];
        farthest = CADRE_MAX(farthest, distance);
    }
    return farthest;
}

// Looks for an edge of `triangle` whose upright plane has `inner` inside and `outer` well outside.
static bool find_edge_between(const cadre_triangle *triangle, cadre_vec3 inner, cadre_vec3 outer,
                              plane *cut) {
    const cadre_vec3 *c = triangle->corners;
    const cadre_vec3 up = cadre_vec3_cross(cadre_vec3_sub(c[1], c[0]), cadre_vec3_sub(c[2], c[0]));
    float best_share = 0.02f; // A thinner slice would leave the piece much as it is.
    bool found = false;
    for (int i = 0; i < 3; i++) {
        const plane side = {c[i], cadre_vec3_cross(cadre_vec3_sub(c[(i + 1) % 3], c[i]), up)};
        const float inside = -height_above(side, inner);
        const float outside = height_above(side, outer);
        if (inside < 0 || outside <= best_share * (inside + outside)) continue;
        best_share = outside / (inside + outside);
        *cut = side;
        found = true;
    }
    return found;
}

// Returns false if a half would have too many corners.
static bool cut_in_two(const piece *whole, plane cut, piece halves[2]) {
    for (int h = 0; h < 2; h++) {
        halves[h].count = 0;
        halves[h].cuts = whole->cuts + 1;
        halves[h].near = whole->near;
    }
    cadre_vec3 from = whole->corners[whole->count - 1];
    float from_height = height_above(cut, from);
    for (int i = 0; i < whole->count; i++) {
        const cadre_vec3 to = whole->corners[i];
        const float to_height = height_above(cut, to);
        const bool crosses = (from_height > 0) != (to_height > 0);
        piece *own = &halves[to_height > 0];
        piece *opposite = &halves[to_height <= 0];
        if (own->count + 1 + crosses > MAX_CORNERS || opposite->count + crosses > MAX_CORNERS)
            return false;
        if (crosses) {
            own->corners[own->count++] = opposite->corners[opposite->count++] =
                cadre_vec3_lerp(from, to, from_height / (from_height - to_height));
        }
        own->corners[own->count++] = to;
        from = to;
        from_height = to_height;
    }
    return halves[0].count && halves[1].count;
}

// Returns true if the piece is now within the bound, and else gives its halves.
static bool settle(search *s, piece *p, piece halves[2]) {
    cadre_vec3 corner = p->corners[0];
    float farthest = farthest_corner(s, p, &corner);
    if (farthest <= s->bound_squared) return true;
    const cadre_vec3 middle = middle_of(p->corners, p->count);
    const uint32_t guess = p->near;
    sample(s, middle, &p->near);
    if (p->near != guess) farthest = farthest_corner(s, p, &corner);
    if (farthest <= s->bound_squared) return true;

    plane cut = {middle, cadre_vec3_sub(corner, middle)};
    if (!find_edge_between(&s->other->triangles[p->near], middle, corner, &cut)) {
        sample(s, corner, &(uint32_t){p->near});
        if (farthest <= s->bound_squared) return true;
    }
    if (p->cuts < MAX_CUTS && s->cuts_left && cut_in_two(p, cut, halves)) {
        s->cuts_left--;
        return false;
    }
    s->bound_squared = farthest; // Still a true bound, only a looser one.
    return true;
}

static void cover_triangle(search *s, const cadre_triangle *triangle, uint32_t *near) {
    piece stack[MAX_CUTS + 2];
    const cadre_vec3 *c = triangle->corners;
    stack[0] = (piece){.corners = {c[0], c[1], c[2]}, .count = 3, .near = *near};
    for (int depth = 1; depth > 0;) {
        piece p = stack[--depth];
        if (!settle(s, &p, &stack[depth])) depth += 2;
        *near = p.near;
    }
}

static void cover(search *s, const cadre_surface *surface, const cadre_surface *other,
                  const atomic_bool *cancel) {
    s->other = other;
    s->cuts_left = CUTS_PER_TRIANGLE * ((uint64_t)surface->count + other->count);
    uint32_t near = 0;
    for (uint32_t i = 0; i < surface->count && !*cancel; i++)
        cover_triangle(s, &surface->triangles[i], &near);
}

float cadre_surface_distance(const cadre_surface *coarse, const cadre_surface *fine, float at_least,
                             const atomic_bool *cancel) {
    // The middles of the coarse triangles bring the bound near its final value at little cost.
    search s = {.other = fine, .bound_squared = at_least * at_least};
    uint32_t near = 0;
    for (uint32_t i = 0; i < coarse->count && !*cancel; i++)
        sample(&s, middle_of(coarse->triangles[i].corners, 3), &near);
    cover(&s, fine, coarse, cancel);
    cover(&s, coarse, fine, cancel);
    return sqrtf(s.bound_squared);
}
