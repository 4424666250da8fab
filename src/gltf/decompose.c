// The singular value decomposition M = U S V' by one-sided Jacobi rotations (Hestenes, 1958): turn
// pairs of columns until all are at right angles. U S is then a rotation and a scale, and V'
// another rotation.
#include "gltf/decompose.h"

#include <float.h>
#include <stddef.h>

// Cosines between columns. Below the first, they come from a matrix written with six digits.
#define SHEAR_COSINE 1e-5
#define CONVERGED_COSINE 1e-12

enum { MAX_SWEEPS = 30 };

typedef struct column {
    double v[3];
} column;

static double dot(column a, column b) {
    return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2];
}

static column combine(column a, double a_factor, column b, double b_factor) {
    for (size_t i = 0; i < 3; i++) a.v[i] = a.v[i] * a_factor + b.v[i] * b_factor;
    return a;
}

static column scaled(column a, double factor) { return combine(a, factor, a, 0); }

static column cross(column a, column b) {
    return (column){{a.v[1] * b.v[2] - a.v[2] * b.v[1], a.v[2] * b.v[0] - a.v[0] * b.v[2],
                     a.v[0] * b.v[1] - a.v[1] * b.v[0]}};
}

static column axis(size_t index) { return (column){{index == 0, index == 1, index == 2}}; }

static void turn_pair(column *columns, size_t p, size_t q, double cosine, double sine) {
    const column first = combine(columns[p], cosine, columns[q], -sine);
    columns[q] = combine(columns[p], sine, columns[q], cosine);
    columns[p] = first;
}

// Turns each pair that is further from a right angle than `tolerance`, and tells if there was any.
static bool sweep(column m[3], column v[3], double tolerance) {
    bool turned = false;
    for (size_t p = 0; p < 3; p++) {
        const size_t q = (p + 1) % 3;
        const double pp = dot(m[p], m[p]), qq = dot(m[q], m[q]), pq = dot(m[p], m[q]);
        if (pq == 0 || fabs(pq) <= tolerance * sqrt(pp * qq)) continue;
        const double zeta = (qq - pp) / (2 * pq);
        const double tangent = copysign(1, zeta) / (fabs(zeta) + hypot(1, zeta));
        const double cosine = 1 / hypot(1, tangent);
        turn_pair(m, p, q, cosine, cosine * tangent);
        turn_pair(v, p, q, cosine, cosine * tangent);
        turned = true;
    }
    return turned;
}

// The unit vector nearest to `wanted` at right angles to `other`, which is a unit vector or zero.
// A collapsed column has no direction of its own, and takes an axis.
static column direction(column wanted, size_t index, column other) {
    for (size_t tried = 0;; wanted = axis((index + tried++) % 3)) {
        const column rest = combine(wanted, 1, other, -dot(wanted, other));
        const double square = dot(rest, rest);
        if (square > DBL_MIN && square > dot(wanted, wanted) / 4) {
            return scaled(rest, 1 / sqrt(square));
        }
    }
}

// Starts from the largest of the four components, which keeps the divisor away from 0.
static cadre_quat to_quat(const column r[3]) {
    const double trace = r[0].v[0] + r[1].v[1] + r[2].v[2];
    double q[4] = {r[1].v[2] - r[2].v[1], r[2].v[0] - r[0].v[2], r[0].v[1] - r[1].v[0], 1 + trace};
    size_t i = r[1].v[1] > r[0].v[0];
    if (r[2].v[2] > r[i].v[i]) i = 2;
    if (r[i].v[i] > trace) {
        const size_t j = (i + 1) % 3, k = (i + 2) % 3;
        q[3] = q[i];
        q[i] = 1 + 2 * r[i].v[i] - trace;
        q[j] = r[i].v[j] + r[j].v[i];
        q[k] = r[i].v[k] + r[k].v[i];
    }
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return (cadre_quat){(float)(q[0] / length), (float)(q[1] / length), (float)(q[2] / length),
                        (float)(q[3] / length)};
}

static float scale_along(column a, column unit) {
    return (float)fmax(-FLT_MAX, fmin(dot(a, unit), FLT_MAX));
}

// For columns at right angles. The longest are trusted first, and a mirror goes into the X scale.
static void split(const column m[3], cadre_transform *transform) {
    size_t first = dot(m[1], m[1]) > dot(m[0], m[0]);
    if (dot(m[2], m[2]) > dot(m[first], m[first])) first = 2;
    const size_t next = (first + 1) % 3, previous = (first + 2) % 3;
    const size_t second = dot(m[previous], m[previous]) > dot(m[next], m[next]) ? previous : next;
    const size_t last = 3 - first - second;
    column u[3];
    u[first] = direction(m[first], first, (column){{0}});
    u[second] = direction(m[second], second, u[first]);
    u[last] = cross(u[(last + 1) % 3], u[(last + 2) % 3]);
    if (last != 0 && dot(m[last], u[last]) < 0) {
        u[last] = scaled(u[last], -1);
        u[0] = scaled(u[0], -1);
    }
    transform->rotation = to_quat(u);
    transform->scale =
        (cadre_vec3){scale_along(m[0], u[0]), scale_along(m[1], u[1]), scale_along(m[2], u[2])};
}

bool cadre_gltf_decompose(const cadre_mat4 *matrix, cadre_transform *outer,
                          cadre_transform *inner) {
    const float *f = matrix->m;
    column m[3] = {{{f[0], f[1], f[2]}}, {{f[4], f[5], f[6]}}, {{f[8], f[9], f[10]}}};
    column v[3] = {axis(0), axis(1), axis(2)};
    const bool sheared = sweep(m, v, SHEAR_COSINE);
    for (int i = 0; sheared && i < MAX_SWEEPS; i++) {
        if (!sweep(m, v, CONVERGED_COSINE)) break;
    }
    outer->position = (cadre_vec3){f[12], f[13], f[14]};
    split(m, outer);
    const cadre_quat turn = to_quat(v);
    *inner = (cadre_transform){.rotation = {-turn.x, -turn.y, -turn.z, turn.w}, .scale = {1, 1, 1}};
    return sheared;
}
