#include "assets/studio.h"
#include "render/bake/tables.h"

// Levels up to this side are convolved. The lobes of larger ones are narrower than the edges of
// the softboxes, and would change little.
constexpr uint32_t MAX_BLURRED_SIDE = 32;
constexpr uint32_t SOURCE_SIDE = 16; // Of the cube that is convolved.
constexpr uint32_t SOURCE_COUNT = 6 * SOURCE_SIDE * SOURCE_SIDE;
constexpr uint32_t RUN = 64; // Texels are worked on so many at a time.

// As cube_direction() of prefilter.wgsl, but to the face at a distance of 1.
static cadre_vec3 texel_point(uint32_t index, uint32_t side) {
    const int shift = __builtin_ctz(side);
    const uint32_t face = index >> 2 * shift;
    const float step = 2 / (float)side;
    const float x = ((float)(index & (side - 1)) + 0.5f) * step - 1;
    const float y = ((float)(index >> shift & (side - 1)) + 0.5f) * step - 1;
    const float sign = face & 1 ? -1 : 1;
    if (face < 2) return (cadre_vec3){sign, -y, -sign * x};
    return face < 4 ? (cadre_vec3){x, sign, sign * y} : (cadre_vec3){sign * x, -y, sign};
}

typedef struct patch {
    cadre_vec3 direction;
    float solid_angle, radiance;
} patch;

static void aim_patches(patch *patches) {
    for (uint32_t i = 0; i < SOURCE_COUNT; i++) {
        const cadre_vec3 point = texel_point(i, SOURCE_SIDE);
        const float distance = cadre_vec3_length(point);
        patches[i] = (patch){.direction = cadre_vec3_scale(point, 1 / distance),
                             .solid_angle = 1 / (distance * distance * distance)};
    }
}

// Averages a run of a level's texels into the patches that they lie in.
static void pool(patch *patches, uint32_t first, uint32_t side, const float *radiance) {
    const uint32_t span = side / SOURCE_SIDE;
    for (uint32_t i = first; i < first + RUN; i++) {
        patches[i / side / span * SOURCE_SIDE + i % side / span].radiance +=
            radiance[i - first] / (float)(span * span);
    }
}

// With a lobe that is seen head on. The inner loop is over results, so that it vectorises.
static void convolve(const patch *patches, const cadre_vec3 *normals, float roughness,
                     float *radiance) {
    const float slope = (powf(roughness, 4) - 1) / 2;
    float x[RUN], y[RUN], z[RUN];
    for (uint32_t i = 0; i < RUN; i++) {
        x[i] = normals[i].x;
        y[i] = normals[i].y;
        z[i] = normals[i].z;
    }
    float sums[RUN] = {};
    float weights[RUN] = {};
    for (uint32_t k = 0; k < SOURCE_COUNT; k++) {
        const patch p = patches[k];
        for (uint32_t i = 0; i < RUN; i++) {
            const float cosine = x[i] * p.direction.x + y[i] * p.direction.y + z[i] * p.direction.z;
            const float spread = 1 + slope * (1 + cosine);
            const float weight = p.solid_angle * (cosine + fabsf(cosine)) / (spread * spread);
            sums[i] += weight * p.radiance;
            weights[i] += weight;
        }
    }
    for (uint32_t i = 0; i < RUN; i++) radiance[i] = sums[i] / weights[i];
}

static void paint_level(patch *patches, uint32_t side, float roughness, float *values) {
    for (uint32_t first = 0; first < 6 * side * side; first += RUN) {
        cadre_vec3 directions[RUN];
        for (uint32_t i = 0; i < RUN; i++)
            directions[i] = cadre_vec3_normalize(texel_point(first + i, side));
        if (side > MAX_BLURRED_SIDE) {
            cadre_studio_radiance(directions, RUN, values + first);
        } else {
            convolve(patches, directions, roughness, values + first);
        }
        if (side == 2 * MAX_BLURRED_SIDE) pool(patches, first, side, values + first);
    }
}

void cadre_bake_studio(float values[CADRE_STUDIO_VALUES]) {
    patch patches[SOURCE_COUNT];
    aim_patches(patches);
    for (uint32_t level = 0; level < CADRE_STUDIO_LEVELS; level++) {
        const uint32_t side = (uint32_t)CADRE_STUDIO_SIDE >> level;
        paint_level(patches, side, 1 - sqrtf(1 - (float)level / (CADRE_STUDIO_LEVELS - 1)), values);
        values += (size_t)6 * side * side;
    }
}
