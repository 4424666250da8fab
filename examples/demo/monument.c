#include "demo.h"

static const cadre_vec3 CENTER = {0, 28, 0};
static const cadre_vec3 UP = {0, 1, 0};

// Adds `count` entities and lets go of the mesh and the material, which they keep alive.
static cadre_status add(cadre_scene *scene, cadre_entity_desc desc, size_t count,
                        cadre_entity *entities) {
    const cadre_status status = desc.mesh && desc.material
                                    ? cadre_entities_create(scene, &desc, count, entities)
                                    : cadre_last_status();
    cadre_mesh_release(desc.mesh);
    cadre_material_release(desc.material);
    return status;
}

cadre_status add_monument(cadre_context *context, cadre_scene *scene, monument *made) {
    const cadre_material_desc gold = {
        .base_color = cadre_color_hex(0xffc864), .metallic = 1, .roughness = 0.28f};
    const cadre_material_desc fire = {.base_color = {0, 0, 0, 1}, .emissive = {24, 9, 2}};
    const cadre_material_desc ember = {.base_color = {0, 0, 0, 1}, .emissive = {6, 2, 0.3f}};
    const cadre_material_desc feather = {.shading = CADRE_SHADING_LAMBERT};

    cadre_entity core;
    CADRE_TRY(add(scene,
                  (cadre_entity_desc){.mesh = cadre_mesh_sphere(context, 4.5f, 0),
                                      .material = cadre_material_create(context, &fire),
                                      .position = CENTER},
                  1, &core));
    CADRE_TRY(cadre_entity_set_light(
        scene, core, &(cadre_light){.color = rgb(0xff9840), .intensity = 1500, .range = 70}));
    for (int i = 0; i < RING_COUNT; i++) {
        const float radius = 17 - 3.6f * (float)i;
        CADRE_TRY(add(scene,
                      (cadre_entity_desc){.mesh = cadre_mesh_torus(context, radius, 0.75f, 96),
                                          .material = cadre_material_create(context, &gold),
                                          .parent = i ? made->rings[i - 1] : core},
                      1, &made->rings[i]));
    }

    const size_t embers = FLOCK_SIZE / 12;
    for (size_t glows = 0; glows < 2; glows++) {
        CADRE_TRY(add(scene,
                      (cadre_entity_desc){
                          .mesh = cadre_mesh_cube(context, 0.3f),
                          .material = cadre_material_create(context, glows ? &ember : &feather),
                          .scale = {1, glows ? 1 : 0.3f, glows ? 1 : 2},
                          .parent = core},
                      glows ? embers : FLOCK_SIZE - embers, made->birds + (glows ? 0 : embers)));
    }
    return CADRE_OK;
}

// Each bird keeps to its own circle in one of two spiral arms, in a disc that leans.
static void fly(monument *moved, int i, float time) {
    const float along = random_at(i, 1);
    const float spread = 0.7f + 3 * along;
    const float radius = 21 + 30 * along + spread * (random_at(i, 2) - random_at(i, 3));
    const float angle = (float)(i % 2) * CADRE_PI - along * 5.5f + time * 0.15f +
                        0.35f * (random_at(i, 4) - random_at(i, 5));
    const float lift = spread * (random_at(i, 6) - 0.5f) * sinf(time + 60 * along);
    const cadre_quat lean = cadre_quat_axis_angle((cadre_vec3){0.7f, 0, 1}, 0.33f);
    const cadre_quat turn = cadre_quat_mul(lean, cadre_quat_axis_angle(UP, angle));
    moved->poses[i].position = cadre_quat_rotate(turn, (cadre_vec3){radius, lift, 0});
    moved->poses[i].rotation = turn;
}

cadre_status move_monument(cadre_scene *scene, monument *moved, float time) {
    for (int i = 0; i < RING_COUNT; i++) {
        const cadre_vec3 axis = i % 2 ? (cadre_vec3){0, 0, 1} : (cadre_vec3){1, 0, 0.4f};
        const float angle = 1.2f + time * 0.12f * (float)(i + 1);
        CADRE_TRY(
            cadre_entity_set_rotation(scene, moved->rings[i], cadre_quat_axis_angle(axis, angle)));
    }
    for (int i = 0; i < FLOCK_SIZE; i++) fly(moved, i, time);
    // Cadre reads the values where they lie, inside this program's own structs.
    CADRE_TRY(cadre_entities_set_positions(scene, moved->birds, FLOCK_SIZE,
                                           &moved->poses[0].position, sizeof moved->poses[0]));
    return cadre_entities_set_rotations(scene, moved->birds, FLOCK_SIZE, &moved->poses[0].rotation,
                                        sizeof moved->poses[0]);
}
