#include "playground.h"

#include <stdio.h>

constexpr int PANE_COUNT = 6;
constexpr cadre_vec3 UP = {0, 1, 0};

// Adds an entity with a new material, and takes over its mesh.
static cadre_status add(cadre_app *app, cadre_entity_desc entity, cadre_material_desc material) {
    if (!entity.mesh) return cadre_last_status();
    entity.material = cadre_material_create(cadre_app_context(app), &material);
    const cadre_status status = entity.material
                                    ? cadre_entity_create(cadre_app_scene(app), &entity, nullptr)
                                    : cadre_last_status();
    cadre_material_release(entity.material);
    cadre_mesh_release(entity.mesh);
    return status;
}

static cadre_material_desc matte(uint32_t rgb) {
    return (cadre_material_desc){.base_color = cadre_color_hex(rgb), .roughness = 0.9f};
}

static cadre_status add_ground(cadre_app *app, cadre_shader *water) {
    cadre_context *context = cadre_app_context(app);
    const cadre_entity_desc lawn = {cadre_mesh_plane(context, 2000, 2000), .position.y = -0.2f,
                                    .no_shadow = true};
    CADRE_TRY(add(app, lawn, matte(0x5f8f4a)));
    const cadre_entity_desc paving = {cadre_mesh_cylinder(context, PLAZA_RADIUS, 0.2f, 96),
                                      .position.y = -0.1f};
    CADRE_TRY(add(app, paving, matte(0xb9b0a2)));
    const cadre_entity_desc bank = {cadre_mesh_torus(context, POND_RADIUS + 0.2f, 0.3f, 64),
                                    .position.y = 0.1f};
    CADRE_TRY(add(app, bank, matte(0xd8d2c8)));
    const cadre_entity_desc pond = {cadre_mesh_cylinder(context, POND_RADIUS, 0.4f, 0),
                                    .no_shadow = true};
    return add(app, pond, (cadre_material_desc){.shader = water, .parameters[0].x = POND_RADIUS});
}

// They stand in the spray, with drops on both sides.
static cadre_status add_glass(cadre_app *app) {
    const uint32_t tints[] = {0xff3080, 0x8040ff, 0x10d070};
    for (int i = 0; i < PANE_COUNT; i++) {
        const cadre_quat turn = cadre_quat_axis_angle(UP, 2 * CADRE_PI * (float)i / PANE_COUNT);
        const cadre_entity_desc pane = {.mesh = cadre_mesh_cube(cadre_app_context(app), 1),
                                        .position =
                                            cadre_quat_rotate(turn, (cadre_vec3){0, 1.7f, 2.2f}),
                                        .rotation = turn,
                                        .scale = {1.3f, 3, 0.06f}};
        cadre_material_desc glass = {.base_color = cadre_color_hex(tints[i % 3]),
                                     .roughness = 0.05f};
        glass.base_color.a = 0.55f;
        CADRE_TRY(add(app, pane, glass));
    }
    return CADRE_OK;
}

static cadre_status add_signboard(cadre_app *app, cadre_texture *map) {
    cadre_context *context = cadre_app_context(app);
    const cadre_entity_desc stand = {cadre_mesh_cube(context, 1),
                                     .position = {0, 3.2f, -PLAZA_RADIUS + 0.8f},
                                     .scale = {6, 6.4f, 0.3f}};
    CADRE_TRY(add(app, stand, matte(0x30343c)));
    const cadre_entity_desc face = {.mesh = cadre_mesh_plane(context, 5.6f, 5.6f),
                                    .position = {0, 3.4f, -PLAZA_RADIUS + 1},
                                    .rotation =
                                        cadre_quat_axis_angle((cadre_vec3){1, 0, 0}, CADRE_PI / 2)};
    return add(app, face,
               (cadre_material_desc){.shading = CADRE_SHADING_UNLIT,
                                     .maps[CADRE_MAP_BASE_COLOR].texture = map});
}

cadre_status plaza_create(plaza *p, cadre_app *app, const char *water_path, cadre_texture *map) {
    p->water = cadre_shader_load(cadre_app_context(app), CADRE_SHADER_SURFACE, water_path);
    if (!p->water) return cadre_last_status();
    CADRE_TRY(add_ground(app, p->water));
    CADRE_TRY(add_glass(app));
    return add_signboard(app, map);
}

// A version that does not compile leaves the last good one in use.
void plaza_update(plaza *p) {
    const cadre_status status = cadre_shader_reload(p->water);
    if (status == CADRE_SKIPPED) return;
    snprintf(p->complaint, sizeof p->complaint, "%s", status == CADRE_OK ? "" : cadre_last_error());
    if (status != CADRE_OK) cadre_log_to_stderr(CADRE_LOG_ERROR, cadre_last_error(), nullptr);
}

void plaza_release(const plaza *p) { cadre_shader_release(p->water); }
