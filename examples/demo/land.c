// The land, in six-sided columns that are each an entity, and its trees.
#include "demo.h"

enum { SIDES = 6, REACH = 162 }; // In columns, from the middle to the edge.

static constexpr float SPACING = 2.15f;

typedef struct kit {
    cadre_mesh *column, *cone;
    cadre_material *materials[SIDE_COUNT];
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

static cadre_vec3 color_at(float height) {
    static const struct {
        float height;
        uint32_t color;
    } bands[] = {{0, 0x78808c},  {2, 0xb4aca0},  {5, 0x8c9c4c},  {14, 0x507848},
                 {26, 0x787854}, {42, 0x747480}, {54, 0x808490}, {62, 0xf0f0f4}};

    cadre_vec3 color = rgb(bands[0].color);
    for (size_t i = 1; i < sizeof bands / sizeof *bands && height > bands[i - 1].height; i++)
        color = cadre_vec3_lerp(color, rgb(bands[i].color),
                                smooth_step(bands[i - 1].height, bands[i].height, height));
    return color;
}

// The world's own shadow would cover its reflection, so that is unlit, with the light painted on.
static cadre_vec3 light_at(cadre_vec3 point) {
    float sunlit = 1;
    for (int i = 0; i < 5; i++) {
        const cadre_vec3 on_ray = cadre_vec3_add(point, cadre_vec3_scale(SUN, (float)(6 << i)));
        sunlit *= smooth_step(-2, 2, on_ray.y - height_at(on_ray.x, on_ray.z));
    }
    return cadre_vec3_lerp(rgb(0x585078), rgb(0xffbc98),
                           sunlit * (0.25f + 0.75f * smooth_step(0, 55, point.y)));
}

static cadre_status add_with_reflection(const world *w, const kit *parts, cadre_entity_desc desc,
                                        cadre_vec3 color) {
    desc.material = parts->materials[ABOVE];
    desc.color = opaque(color);
    CADRE_TRY(cadre_entity_create(w->scene, &desc, nullptr));
    const cadre_vec3 top = {desc.position.x, desc.position.y + desc.scale.y, desc.position.z};
    desc.material = parts->materials[BELOW];
    desc.color = opaque(cadre_vec3_mul(color, light_at(top)));
    desc.parent = w->roots[BELOW];
    desc.no_shadow = true;
    return cadre_entity_create(w->scene, &desc, nullptr);
}

static cadre_status add_tree(const world *w, const kit *parts, cadre_vec3 foot, float chance) {
    static const uint32_t leaves[] = {0x1f5040, 0x2c6444, 0x28543c, 0x486c34, 0xc89428, 0xb85424};
    const float grove = noise(foot.x / 17 + 40, foot.z / 17) * 0.75f + chance * 0.24f;
    const float size = 0.9f + 0.7f * chance;
    const cadre_entity_desc tree = {
        .mesh = parts->cone, .position = foot, .scale = {size, size * 4, size}};
    return add_with_reflection(w, parts, tree, rgb(leaves[(int)(grove * 6)]));
}

static cadre_status add_column(const world *w, const kit *parts, int i, int j) {
    const float x = ((float)i + (j % 2 ? 0.5f : 0)) * SPACING;
    const float z = (float)j * SPACING * 0.866f;
    const float ground = height_at(x, z);
    const float height = ground + (random_at(i, j) - 0.5f) * (1 + fabsf(ground) * 0.04f);
    if (height < 0.1f) return CADRE_OK;
    const float length = fminf(4 + height * 0.2f, height);
    const float radius = SPACING * 0.56f;
    const cadre_entity_desc column = {.mesh = parts->column,
                                      .position = {x, height - length, z},
                                      .scale = {radius, length, radius}};
    const float shade = 0.7f + 0.3f * random_at(j, i);
    CADRE_TRY(add_with_reflection(w, parts, column, cadre_vec3_scale(color_at(height), shade)));
    const float woods = smooth_step(0.3f, 0.6f, noise(x / 26 + 90, z / 26)) *
                        smooth_step(2, 5, height) * smooth_step(36, 20, height);
    if (random_at(i + 999, j) >= 0.4f * woods || hypotf(x, z - 50) < 75) return CADRE_OK;
    return add_tree(w, parts, (cadre_vec3){x, height, z}, random_at(i, j + 999));
}

static cadre_status add_all(const world *w, const kit *parts) {
    if (!parts->column || !parts->cone || !parts->materials[ABOVE] || !parts->materials[BELOW])
        return cadre_last_status();
    // From the camera outward, so that what is hidden fails the depth test before it is shaded.
    for (int j = REACH; j >= -REACH; j--)
        for (int i = -REACH; i <= REACH; i++) CADRE_TRY(add_column(w, parts, i, j));
    return CADRE_OK;
}

cadre_status add_land(const world *w) {
    const cadre_material_desc matte = {.shading = CADRE_SHADING_LAMBERT};
    const cadre_material_desc painted = {.shading = CADRE_SHADING_UNLIT,
                                         .base_color = {1.7f, 1.7f, 1.7f, 1}};
    const kit parts = {
        .column = create_prism(w->context, 1),
        .cone = create_prism(w->context, 0),
        .materials = {cadre_material_create(w->context, &matte),
                      cadre_material_create(w->context, &painted)},
    };
    const cadre_status status = add_all(w, &parts);
    cadre_mesh_release(parts.column);
    cadre_mesh_release(parts.cone);
    cadre_material_release(parts.materials[ABOVE]);
    cadre_material_release(parts.materials[BELOW]);
    return status;
}
