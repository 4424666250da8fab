// The shape of the land: a lake with an island, ringed by mountains.
#include "demo.h"

static float ridges(float x, float z) {
    float sum = 0;
    for (int octave = 0; octave < 4; octave++) {
        const float scale = (float)(1 << octave);
        sum += (1 - fabsf(2 * noise(x * scale + 7 * scale, z * scale + 3) - 1)) / scale;
    }
    return sum / 1.875f;
}

static float mound(float x, float z, float radius) {
    return smooth_step(radius, radius * 0.1f, hypotf(x, z));
}

float height_at(float x, float z) {
    const float from_lake =
        hypotf(x * 1.05f + 10, (z - 50) * 0.85f) + 50 * (noise(x / 38, z / 38) - 0.5f);
    const float ridge = ridges(x / 140, z / 140);
    const float rough = noise(x / 6, z / 6);
    const float shore = 16 * smooth_step(62, 140, from_lake) * (0.4f + noise(x / 22, z / 22)) - 3;
    const float north = smooth_step(60, -170, z);
    const float hills =
        125 * smooth_step(105, 270, from_lake) * ridge * ridge * (0.12f + 0.88f * north);
    const float island = (9 + 5 * rough) * mound(x, z, 24);
    const float rocks =
        (4 + 5 * rough) * mound(x + 36, z - 94, 18) + (3 + 3 * rough) * mound(x - 30, z - 78, 13);
    return (shore + hills + 3) * smooth_step(300, 275, hypotf(x, z)) - 3 + island + rocks;
}
