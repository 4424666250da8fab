// The valley: a lake ringed by hills, in six-sided columns that are each an entity, with trees.
#include "demo.h"

enum { SIDES = 6, REACH = 200 }; // In columns, from the middle to the edge.

static const float SPACING = 1.7f;

typedef struct kit {
    cadre_mesh *column, *cone, *lake;
    cadre_material *stone, *water;
} kit;

// Stands from y = 0 to 1, with no underside. Having no normals, it is shaded flat.
static cadre_mesh *create_prism(cadre_context *context, float top_radius) {
    cadre_vec3 positions[2 * SIDES];
    uint32_t indices[9 * SIDES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SIDES; i++) {
        const float angle = (float)i * 2 * CADRE_PI / SIDES;
        const uint32_t next = (i + 1) % SIDES;
        positions[i] = (cadre_vec3){sinf(angle), 0, cosf(angle)};
        positions[SIDES + i] = (cadre_vec3){sinf(angle) * top_radius, 1, cosf(angle) * top_radius};
        const uint32_t corners[] = {i,         next,  SIDES + i, next,        SIDES + next,
                                    SIDES + i, SIDES, SIDES + i, SIDES + next};
        const uint32_t used = top_radius == 0 ? 3 : i == 0 || next == 0 ? 6 : 9;
        for (uint32_t j = 0; j < used; j++) indices[count++] = corners[j];
    }
    return cadre_mesh_create(context, &(cadre_mesh_desc){.vertex_count = 2 * SIDES,
                                                         .positions = positions,
                                                         .indices = indices,
                                                         .index_count = count});
}

// Value noise, from 0 to 1.
static float noise(float x, float z) {
    const int i = (int)floorf(x);
    const int j = (int)floorf(z);
    const float u = smooth_step(0, 1, x - (float)i);
    const float v = smooth_step(0, 1, z - (float)j);
    return (random_at(i, j) * (1 - u) + random_at(i + 1, j) * u) * (1 - v) +
           (random_at(i, j + 1) * (1 - u) + random_at(i + 1, j + 1) * u) * v;
}

static float ridges(float x, float z) {
    float sum = 0;
    for (int octave = 0; octave < 4; octave++) {
        const float scale = (float)(1 << octave);
        sum += (1 - fabsf(2 * noise(x * scale + 7 * scale, z * scale + 3) - 1)) / scale;
    }
    return sum / 1.875f;
}

// Metres above the lake.
static float height_at(float x, float z) {
    const float from_middle = hypotf(x, z);
    const float from_lake =
        hypotf(x * 1.1f, (z - 10) * 0.85f) + 60 * (noise(x / 38, z / 38) - 0.5f);
    const float ridge = ridges(x / 130, z / 130);
    const float shore = 16 * smooth_step(30, 125, from_lake) * (0.3f + noise(x / 22, z / 22)) - 3;
    const float hills = 85 * smooth_step(70, 290, from_lake) * ridge * ridge *
                        (0.35f + 0.65f * smooth_step(120, -120, z));
    const float island = 11 * smooth_step(20, 3, from_middle + 8 * noise(x / 6, z / 6) - 4);
    return shore + hills + island;
}

static cadre_vec3 color_at(float height) {
    static const struct {
        float height;
        uint32_t color;
    } bands[] = {{-3, 0x0c5a70}, {-0.6f, 0x3cc0b4}, {0.4f, 0xf0dcb0}, {2.5f, 0xd8bc78},
                 {5, 0x86984a},  {14, 0x4c7848},    {22, 0xa8683f},   {36, 0x8c5a52},
                 {46, 0x8a7880}, {54, 0xf4f0f0}};

    cadre_vec3 color = rgb(bands[0].color);
    for (size_t i = 1; i < sizeof bands / sizeof *bands && height > bands[i - 1].height; i++)
        color = cadre_vec3_lerp(color, rgb(bands[i].color),
                                smooth_step(bands[i - 1].height, bands[i].height, height));
    return color;
}

static cadre_status add_tree(cadre_scene *scene, const kit *parts, cadre_vec3 foot, float chance) {
    static const uint32_t leaves[] = {0x1f5040, 0x2c6444, 0x1f5040, 0xe8a428, 0xd85c28, 0xb83428};
    const float grove = noise(foot.x / 17 + 40, foot.z / 17) * 0.7f + chance * 0.29f;
    const float size = 0.8f + 0.5f * chance;
    return cadre_entity_create(scene,
                               &(cadre_entity_desc){
                                   .mesh = parts->cone,
                                   .material = parts->stone,
                                   .position = foot,
                                   .scale = {size, size * 3.8f, size},
                                   .color = cadre_color_hex(leaves[(int)(grove * 6)]),
                               },
                               nullptr);
}

static cadre_status add_column(cadre_scene *scene, const kit *parts, int i, int j) {
    const float x = ((float)i + (j % 2 ? 0.5f : 0)) * SPACING;
    const float z = (float)j * SPACING * 0.866f;
    if (hypotf(x, z) > REACH * SPACING * 0.866f) return CADRE_OK;
    const float ground = height_at(x, z);
    const float height = ground + (random_at(i, j) - 0.5f) * (0.5f + fabsf(ground) * 0.05f);
    const float length = 4 + fabsf(height) * 0.25f;
    const float radius = SPACING * 0.56f;
    CADRE_TRY(
        cadre_entity_create(scene,
                            &(cadre_entity_desc){
                                .mesh = parts->column,
                                .material = parts->stone,
                                .position = {x, height - length, z},
                                .scale = {radius, length, radius},
                                .color = shade(color_at(height), 0.8f + 0.2f * random_at(j, i)),
                            },
                            nullptr));
    const float woods = smooth_step(0.4f, 0.7f, noise(x / 26 + 90, z / 26)) *
                        smooth_step(2, 5, height) * smooth_step(30, 18, height);
    if (random_at(i + 999, j) >= 0.35f * woods || hypotf(x, z) < 25) return CADRE_OK;
    return add_tree(scene, parts, (cadre_vec3){x, height, z}, random_at(i, j + 999));
}

static cadre_status add_all(cadre_scene *scene, const kit *parts) {
    if (!parts->column || !parts->cone || !parts->lake || !parts->stone || !parts->water)
        return cadre_last_status();
    for (int j = -REACH; j <= REACH; j++)
        for (int i = -REACH; i <= REACH; i++) CADRE_TRY(add_column(scene, parts, i, j));
    return cadre_entity_create(
        scene, &(cadre_entity_desc){.mesh = parts->lake, .material = parts->water}, nullptr);
}

cadre_status add_land(cadre_context *context, cadre_scene *scene) {
    const kit parts = {
        .column = create_prism(context, 1),
        .cone = create_prism(context, 0),
        .lake = cadre_mesh_plane(context, 260, 300),
        .stone = cadre_material_create(context,
                                       &(cadre_material_desc){.shading = CADRE_SHADING_LAMBERT}),
        .water = cadre_material_create(
            context,
            &(cadre_material_desc){.base_color = {0.01f, 0.2f, 0.26f, 0.5f}, .roughness = 0.12f}),
    };
    const cadre_status status = add_all(scene, &parts);
    cadre_mesh_release(parts.column);
    cadre_mesh_release(parts.cone);
    cadre_mesh_release(parts.lake);
    cadre_material_release(parts.stone);
    cadre_material_release(parts.water);
    return status;
}
