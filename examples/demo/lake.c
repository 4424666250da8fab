#include "demo.h"

static const char WATER[] = {
#embed "lake.wgsl"
    , 0};

cadre_status add_lake(world *w) {
    CADRE_TRY(cadre_entity_create(w->scene, nullptr, &w->roots[ABOVE]));
    CADRE_TRY(
        cadre_entity_create(w->scene, &(cadre_entity_desc){.scale = {1, -1, 1}}, &w->roots[BELOW]));
    const cadre_material_desc water = {
        .shader = cadre_shader_create(w->context, CADRE_SHADER_SURFACE, "lake.wgsl", WATER),
        .transmission = 1,
        .thickness = 6,
        .roughness = CADRE_ZERO,
        .specular = CADRE_ZERO};
    if (!water.shader) return cadre_last_status();
    const cadre_entity_desc lake = {.mesh = cadre_mesh_plane(w->context, 4000, 4000),
                                    .material = cadre_material_create(w->context, &water),
                                    .no_shadow = true};
    cadre_shader_release(water.shader);
    return add_and_release(w->scene, lake, 1, nullptr);
}
