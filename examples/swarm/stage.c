// The scene, and how it keeps up with the simulation.
#include "swarm.h"

// A paper dart of four triangles, with its nose toward -Z.
static cadre_mesh *make_dart(cadre_context *context) {
    const cadre_vec3 corners[] = {
        {0, 0, -0.8f}, {-0.42f, 0, 0.6f}, {0.42f, 0, 0.6f}, {0, 0.25f, 0.35f}};
    const uint32_t triangles[] = {0, 1, 3, 0, 3, 2, 1, 2, 3, 0, 2, 1};
    return cadre_mesh_create(context, &(cadre_mesh_desc){.vertex_count = 4,
                                                         .positions = corners,
                                                         .indices = triangles,
                                                         .index_count = 12});
}

static cadre_status add_ground(const swarm *s, cadre_app *app) {
    cadre_mesh *plane = cadre_mesh_plane(cadre_app_context(app), 20'000, 20'000);
    if (!plane) return cadre_last_status();
    const cadre_entity_desc ground = {.mesh = plane,
                                      .material = s->bird.material,
                                      .color = cadre_color_hex(0x59626e),
                                      .parent = s->bird.parent,
                                      .no_shadow = true};
    const cadre_status status = cadre_entity_create(cadre_app_scene(app), &ground, nullptr);
    cadre_mesh_release(plane);
    return status;
}

static void set_view(cadre_app *app) {
    cadre_view *view = cadre_app_view(app);
    const cadre_vec3 eye = {-20, 48, 105};
    cadre_camera_look_at(&view->camera, cadre_vec3_add(SITE, eye), SITE);
    cadre_app_controls(app)->distance = cadre_vec3_length(eye);
    view->lighting = (cadre_lighting){.sun = {.direction = {-0.6f, 0.8f, 0.3f}, .intensity = 3},
                                      .environment_intensity = 0.5f,
                                      .shadow_distance = 300};
    view->look = (cadre_look){.background_color = cadre_color_hex(0x2c3645), .fog_density = 0.002f};
}

cadre_status stage_create(swarm *s, cadre_app *app) {
    cadre_context *context = cadre_app_context(app);
    cadre_scene *scene = cadre_app_scene(app);
    s->bird.mesh = make_dart(context);
    s->bird.material =
        cadre_material_create(context, &(cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    if (!s->bird.mesh || !s->bird.material) return cadre_last_status();
    CADRE_TRY(cadre_entity_create(scene, &(cadre_entity_desc){.position = SITE}, &s->bird.parent));
    CADRE_TRY(add_ground(s, app));
    set_view(app);
    return stage_update(s, scene);
}

void stage_release(const swarm *s) {
    cadre_mesh_release(s->bird.mesh);
    cadre_material_release(s->bird.material);
}

// Every step sets all that tells one entity from another. So whichever agents came or went,
// entities come and go at the end, and stay in the order that the bulk calls are fastest in.
static cadre_status match_count(swarm *s, cadre_scene *scene) {
    const size_t has = s->entity_count;
    const size_t needs = s->flock->count;
    CADRE_TRY(needs > has ? cadre_entities_create(scene, &s->bird, needs - has, s->entities + has)
                          : cadre_entities_destroy(scene, s->entities + needs, has - needs));
    s->entity_count = needs;
    return CADRE_OK;
}

cadre_status stage_update(swarm *s, cadre_scene *scene) {
    CADRE_TRY(match_count(s, scene));
    const agent *first = s->flock->agents;
    const size_t count = s->flock->count;
    const size_t stride = sizeof(agent);
    CADRE_TRY(cadre_entities_set_positions(scene, s->entities, count, &first->position, stride));
    CADRE_TRY(cadre_entities_set_rotations(scene, s->entities, count, &first->heading, stride));
    return cadre_entities_set_colors(scene, s->entities, count, &first->color, stride);
}
