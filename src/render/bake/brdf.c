#include "render/bake/tables.h"

#include <cadre/math.h>

enum { SIDE = CADRE_BRDF_SIDE, SAMPLES = 128, SHEEN_STEPS = 64 };

// Points spread evenly over half of the unit disc, which the other half mirrors.
typedef struct disc {
    float x[SAMPLES], y[SAMPLES], radius_squared[SAMPLES];
} disc;

static void spread_points(disc *points) {
    const float golden_ratio = 0.618034f;
    for (int i = 0; i < SAMPLES; i++) {
        const float share = ((float)i + 0.5f) / SAMPLES;
        const float angle = CADRE_PI * fmodf(0.5f + (float)i * golden_ratio, 1);
        points->radius_squared[i] = share;
        points->x[i] = sqrtf(share) * cosf(angle);
        points->y[i] = sqrtf(share) * sinf(angle);
    }
}

// Samples the normals that are visible from the view, by spherical caps (Dupuy and Benyoub 2023),
// so that all that is left to average is how much of each reflection is masked.
static cadre_vec2 integrate_ggx(const disc *points, float n_dot_v, float roughness) {
    const float alpha = fmaxf(roughness * roughness, 1e-4f);
    const float a2 = alpha * alpha;
    const cadre_vec3 v = {sqrtf(1 - n_dot_v * n_dot_v), 0, n_dot_v};
    const cadre_vec3 stretched = cadre_vec3_normalize((cadre_vec3){v.x * alpha, 0, v.z});
    const float view_root = sqrtf(n_dot_v * n_dot_v * (1 - a2) + a2);
    cadre_vec2 sum = {};
    for (int i = 0; i < SAMPLES; i++) {
        const float z = 1 - points->radius_squared[i] * (1 + stretched.z);
        const float ring = sqrtf((1 - z * z) / points->radius_squared[i]);
        const cadre_vec3 h =
            cadre_vec3_normalize((cadre_vec3){(ring * points->x[i] + stretched.x) * alpha,
                                              ring * points->y[i] * alpha, z + stretched.z});
        const float v_dot_h = cadre_vec3_dot(v, h);
        const float n_dot_l = 2 * v_dot_h * h.z - v.z;
        if (n_dot_l <= 0) continue;
        const float light_root = sqrtf(n_dot_l * n_dot_l * (1 - a2) + a2);
        const float unmasked =
            n_dot_l * (n_dot_v + view_root) / (n_dot_l * view_root + n_dot_v * light_root);
        const float k = 1 - v_dot_h;
        const float grazing = k * k * k * k * k;
        sum.x += unmasked * (1 - grazing);
        sum.y += unmasked * grazing;
    }
    return (cadre_vec2){sum.x / SAMPLES, sum.y / SAMPLES};
}

// The sine of the half vector's angle and the weight of each sample depend on the view alone, so
// one pass over the samples sorts the weights by sine, and each roughness only sums over those.
static void weigh_sheen_angles(const disc *points, float n_dot_v, float weights[SHEEN_STEPS + 1]) {
    const float v_x = sqrtf(1 - n_dot_v * n_dot_v);
    for (int i = 0; i < SAMPLES; i++) {
        const float n_dot_l = 1 - points->radius_squared[i];
        const float ring = sqrtf(1 + n_dot_l);
        const cadre_vec3 h = cadre_vec3_normalize(
            (cadre_vec3){ring * points->x[i] + v_x, ring * points->y[i], n_dot_l + n_dot_v});
        const float visibility = 1 / (4 * (n_dot_l + n_dot_v - n_dot_l * n_dot_v));
        weights[lroundf(h.z * SHEEN_STEPS)] += visibility * n_dot_l * 2 * CADRE_PI / SAMPLES;
    }
}

static float integrate_sheen(const float weights[SHEEN_STEPS + 1], float roughness) {
    const float power = 1 / fmaxf(roughness * roughness, 0.0049f);
    float sum = 0;
    for (int step = 0; step < SHEEN_STEPS; step++) {
        const float n_dot_h = (float)step / SHEEN_STEPS;
        sum += weights[step] * powf(1 - n_dot_h * n_dot_h, power / 2);
    }
    return fminf(sum * (2 + power) / (2 * CADRE_PI), 1);
}

void cadre_bake_brdf(float values[CADRE_BRDF_VALUES]) {
    disc points;
    spread_points(&points);
    for (size_t column = 0; column < SIDE; column++) {
        const float root = (float)column / (SIDE - 1);
        const float n_dot_v = fmaxf(root * root, 1e-4f);
        float sheen_weights[SHEEN_STEPS + 1] = {};
        weigh_sheen_angles(&points, n_dot_v, sheen_weights);
        for (size_t row = 0; row < SIDE; row++) {
            const float roughness = (float)row / (SIDE - 1);
            const cadre_vec2 split = integrate_ggx(&points, n_dot_v, roughness);
            float *texel = values + 4 * (row * SIDE + column);
            texel[0] = split.x;
            texel[1] = split.y;
            texel[2] = integrate_sheen(sheen_weights, roughness);
            texel[3] = 0;
        }
    }
}
