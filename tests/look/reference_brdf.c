#include "look/reference_brdf.h"

constexpr double PI = 3.14159265358979323846;

static double or_default(float value, double fallback) {
    return value == 0 ? fallback : (double)value;
}

static double dot(cadre_vec3 a, cadre_vec3 b) { return (double)cadre_vec3_dot(a, b); }

static double channel_of(const void *floats, int channel) {
    return (double)((const float *)floats)[channel];
}

static double largest(const double values[3]) {
    return fmax(values[0], fmax(values[1], values[2]));
}

cadre_vec3 spread_direction(uint32_t index, uint32_t count) {
    const double z = (index + 0.5) / count;
    const double turn = index * PI * (3 - sqrt(5));
    return (cadre_vec3){(float)(sqrt(1 - z * z) * cos(turn)), (float)(sqrt(1 - z * z) * sin(turn)),
                        (float)z};
}

double reference_ggx_distribution(double n_dot_h, double roughness) {
    const double a2 = pow(roughness, 4);
    return a2 / (PI * pow(n_dot_h * n_dot_h * (a2 - 1) + 1, 2));
}

static double lambda(double cosine, double roughness) {
    return (sqrt(1 + pow(roughness, 4) * (1 / (cosine * cosine) - 1)) - 1) / 2;
}

// Without Fresnel, and times the cosine at the light.
static double microfacets(double n_dot_v, double n_dot_l, double n_dot_h, double roughness) {
    const double unmasked = 1 / (1 + lambda(n_dot_v, roughness) + lambda(n_dot_l, roughness));
    return reference_ggx_distribution(n_dot_h, roughness) * unmasked / (4 * n_dot_v);
}

static double schlick(double head_on, double edge, double cosine) {
    return head_on + (edge - head_on) * pow(1 - cosine, 5);
}

typedef struct split {
    double scale, bias;
} split;

// Over half vectors, in rings that crowd round the normal.
static split integrate_microfacets(cadre_vec3 v, double roughness) {
    constexpr int RINGS = 300;
    constexpr int SPOKES = 100;
    split sum = {};
    for (int ring = 0; ring < RINGS; ring++) {
        const double t = (ring + 0.5) / RINGS;
        const double angle = PI / 2 * t * t;
        const double area = sin(angle) * (PI * t / RINGS) * (2 * PI / SPOKES);
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            const double turn = PI * (spoke + 0.5) / SPOKES;
            const double n_dot_v = (double)v.z;
            const double v_dot_h =
                sqrt(1 - n_dot_v * n_dot_v) * sin(angle) * cos(turn) + n_dot_v * cos(angle);
            const double n_dot_l = 2 * v_dot_h * cos(angle) - n_dot_v;
            if (n_dot_l <= 0) continue;
            const double part =
                microfacets(n_dot_v, n_dot_l, cos(angle), roughness) * 4 * v_dot_h * area;
            sum.scale += part * schlick(1, 0, v_dot_h);
            sum.bias += part * schlick(0, 1, v_dot_h);
        }
    }
    return sum;
}

// KHR_materials_sheen with its simpler visibility, times the cosine at the light.
static double sheen(cadre_vec3 v, cadre_vec3 l, double roughness) {
    const double n_dot_h = (double)cadre_vec3_normalize(cadre_vec3_add(v, l)).z;
    const double inverse = 1 / (roughness * roughness);
    const double distribution = (2 + inverse) * pow(1 - n_dot_h * n_dot_h, inverse / 2) / (2 * PI);
    return distribution * (double)(l.z / (4 * (l.z + v.z - l.z * v.z)));
}

// The terms that depend on the view alone.
typedef struct layers {
    double base[3], head_on[3], edge, sheen_color[3];
    double metallic, roughness, sheen_albedo, coat;
    split split;
} layers;

static layers layers_of(const cadre_material_desc *m, cadre_vec3 v) {
    const double ior = or_default(m->ior, 1.5);
    const double plain = m->specular_glossiness ? 1 : pow((ior - 1) / (ior + 1), 2);
    layers s = {.edge = or_default(m->specular, 1),
                .metallic = (double)m->metallic,
                .roughness = or_default(m->roughness, 0.5),
                .coat = (double)m->clearcoat * schlick(0.04, 1, (double)v.z)};
    for (int i = 0; i < 3; i++) {
        s.base[i] = m->base_color.a > 0 ? channel_of(&m->base_color, i) : 1;
        const double tint = m->specular_color.x > 0 ? channel_of(&m->specular_color, i) : 1;
        s.head_on[i] = fmin(plain * tint, 1) * s.edge;
        s.sheen_color[i] = channel_of(&m->sheen_color, i);
    }
    s.split = integrate_microfacets(v, s.roughness);
    constexpr uint32_t COUNT = 20'000;
    for (uint32_t i = 0; i < COUNT && m->sheen_roughness > 0; i++) {
        s.sheen_albedo +=
            sheen(v, spread_direction(i, COUNT), (double)m->sheen_roughness) * 2 * PI / COUNT;
    }
    return s;
}

static cadre_vec3 stack(const layers *s, const double base[3], double of_sheen, double of_coat) {
    float out[3];
    for (int i = 0; i < 3; i++) {
        const double cloth = s->sheen_color[i] * of_sheen +
                             base[i] * (1 - largest(s->sheen_color) * s->sheen_albedo);
        out[i] = (float)(cloth * (1 - s->coat) + of_coat * s->coat);
    }
    return (cadre_vec3){out[0], out[1], out[2]};
}

cadre_vec3 reference_sunlit(const cadre_material_desc *m, cadre_vec3 v, cadre_vec3 l) {
    const layers s = layers_of(m, v);
    const cadre_vec3 h = cadre_vec3_normalize(cadre_vec3_add(v, l));
    const double lobe = microfacets((double)v.z, (double)l.z, (double)h.z, s.roughness);
    const double entering = 1 - schlick(largest(s.head_on), s.edge, dot(v, h));
    double base[3];
    for (int i = 0; i < 3; i++) {
        const double f0 = s.head_on[i] + (s.base[i] - s.head_on[i]) * s.metallic;
        const double bounced = lobe * (1 + f0 * (1 / (s.split.scale + s.split.bias) - 1));
        const double plastic = schlick(s.head_on[i], s.edge, dot(v, h)) * bounced +
                               entering * s.base[i] * (double)l.z / PI;
        base[i] = plastic + (schlick(s.base[i], 1, dot(v, h)) * bounced - plastic) * s.metallic;
    }
    return stack(
        &s, base, m->sheen_roughness > 0 ? sheen(v, l, (double)m->sheen_roughness) : 0,
        microfacets((double)v.z, (double)l.z, (double)h.z, or_default(m->clearcoat_roughness, 1)));
}

// The first bounce and then, as a geometric series, all the others.
static double all_bounces(split s, double head_on, double edge) {
    const double again = (head_on + (edge - head_on) / 21) * (1 - s.scale - s.bias);
    return (head_on * s.scale + edge * s.bias) / (1 - again);
}

cadre_vec3 reference_ambient(const cadre_material_desc *m, cadre_vec3 v) {
    const layers s = layers_of(m, v);
    const double entering = 1 - all_bounces(s.split, largest(s.head_on), s.edge);
    double base[3];
    for (int i = 0; i < 3; i++) {
        const double plastic = all_bounces(s.split, s.head_on[i], s.edge) + entering * s.base[i];
        base[i] = plastic + (all_bounces(s.split, s.base[i], 1) - plastic) * s.metallic;
    }
    return stack(&s, base, s.sheen_albedo, 1);
}
