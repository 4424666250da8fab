// What moves: golden rings about a glowing core, and a spiral of lanterns.
#include "demo.h"

static const cadre_vec3 CENTER = {0, 34, 0};

static cadre_status add_rings(world *w, enum side side) {
    const cadre_material_desc gold = {
        .base_color = cadre_color_hex(0xffc864), .metallic = 1, .roughness = 0.3f};
    const cadre_material_desc fire = {.base_color = {0, 0, 0, 1}, .emissive = {110, 42, 6}};
    cadre_entity parent = {};
    CADRE_TRY(
        add_and_release(w->scene,
                        (cadre_entity_desc){.mesh = cadre_mesh_sphere(w->context, 3, 0),
                                            .material = cadre_material_create(w->context, &fire),
                                            .position = CENTER,
                                            .parent = w->roots[side]},
                        1, &parent));
    const cadre_light glow = {.color = rgb(0xff9840), .intensity = 2500, .range = 60};
    CADRE_TRY(cadre_entity_set_light(w->scene, parent, &glow));
    for (int i = 0; i < RING_COUNT; i++) {
        const cadre_entity_desc ring = {
            .mesh = cadre_mesh_torus(w->context, 15 - 3.2f * (float)i, 0.65f, 96),
            .material = cadre_material_create(w->context, &gold),
            .parent = parent};
        CADRE_TRY(add_and_release(w->scene, ring, 1, &w->rings[side][i]));
        parent = w->rings[side][i];
    }
    return CADRE_OK;
}

static cadre_status add_lanterns(world *w, enum side side) {
    static const cadre_vec3 flames[] = {
        {6, 2.6f, 0.3f}, {2.4f, 1, 0.08f}, {1.5f, 0.7f, 0.06f}, {1.4f, 0.36f, 0.03f}};
    constexpr size_t kinds = sizeof flames / sizeof *flames;
    constexpr size_t each = LANTERN_COUNT / kinds;
    static_assert(each * kinds == LANTERN_COUNT);
    for (size_t i = 0; i < kinds; i++) {
        const cadre_material_desc paper = {.shading = CADRE_SHADING_LAMBERT,
                                           .base_color = {0.3f, 0.15f, 0.05f, 1},
                                           .emissive = flames[i]};
        const cadre_entity_desc lantern = {.mesh = cadre_mesh_cylinder(w->context, 0.12f, 0.3f, 6),
                                           .material = cadre_material_create(w->context, &paper),
                                           .parent = w->roots[side],
                                           .no_shadow = true};
        CADRE_TRY(add_and_release(w->scene, lantern, each, &w->lanterns[side][i * each]));
    }
    return CADRE_OK;
}

cadre_status add_monument(world *w) {
    for (enum side side = ABOVE; side < SIDE_COUNT; side++) {
        CADRE_TRY(add_rings(w, side));
        CADRE_TRY(add_lanterns(w, side));
    }
    return CADRE_OK;
}

// Most keep to one of two spiral arms, in a disc that leans, and the rest stray over the lake.
static cadre_vec3 place_lantern(int i, float time) {
    const float along = random_at(i, 1);
    const float bob = 0.4f * sinf(time * 0.7f + 60 * along);
    if (i % 12 == 0) {
        const float radius = 25 + 85 * sqrtf(along);
        const float angle = 2 * CADRE_PI * random_at(i, 2) + time * 0.01f;
        const cadre_vec3 place = {radius * sinf(angle), 0, radius * cosf(angle)};
        return (cadre_vec3){place.x, 3 + 55 * powf(random_at(i, 3), 2) + bob, place.z};
    }
    const float spread = 0.8f + 5 * along * along;
    const float radius = 18 + 36 * along + spread * (random_at(i, 2) - random_at(i, 3));
    const float angle = (float)(i % 2) * CADRE_PI - along * 6 + time * 0.1f +
                        0.2f * (random_at(i, 4) - random_at(i, 5));
    const float lift = spread * (random_at(i, 6) - random_at(i, 7)) + bob;
    const cadre_quat lean = cadre_quat_axis_angle((cadre_vec3){-1, 0, 0.6f}, 0.36f);
    const cadre_vec3 in_disc = {radius * cosf(angle), lift, -radius * sinf(angle)};
    return cadre_vec3_add(CENTER, cadre_quat_rotate(lean, in_disc));
}

cadre_status move_monument(world *w, float time) {
    for (int i = 0; i < LANTERN_COUNT; i++) w->lantern_positions[i] = place_lantern(i, time);
    for (enum side side = ABOVE; side < SIDE_COUNT; side++) {
        for (int i = 0; i < RING_COUNT; i++) {
            const cadre_vec3 axis = i % 2 ? (cadre_vec3){0, 0, 1} : (cadre_vec3){1, 0, 0.4f};
            const float angle = 1.2f + time * 0.12f * (float)(i + 1);
            CADRE_TRY(cadre_entity_set_rotation(w->scene, w->rings[side][i],
                                                cadre_quat_axis_angle(axis, angle)));
        }
        CADRE_TRY(cadre_entities_set_positions(w->scene, w->lanterns[side], LANTERN_COUNT,
                                               w->lantern_positions, 0));
    }
    return CADRE_OK;
}
