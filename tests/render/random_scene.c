#include "render/random_scene.h"

// The first entities are never destroyed, so that skins can rely on them.
enum { JOINTS = 12, POSED_MESH = RANDOM_MESHES - 1, STRAND_POINTS = 12 };

cadre_vec3 random_vec3(uint64_t *seed, float reach) {
    cadre_vec3 v;
    v.x = random_between(seed, -reach, reach);
    v.y = random_between(seed, -reach, reach);
    v.z = random_between(seed, -reach, reach);
    return v;
}

cadre_quat random_rotation(uint64_t *seed) {
    const cadre_vec3 axis = cadre_vec3_normalize(random_vec3(seed, 1));
    return cadre_quat_axis_angle(axis, random_between(seed, 0, 2 * CADRE_PI));
}

static cadre_mesh *make_strand(random_scene *r, cadre_topology topology) {
    cadre_vec3 points[STRAND_POINTS];
    for (int i = 0; i < STRAND_POINTS; i++) points[i] = random_vec3(&r->seed, 1);
    return cadre_mesh_create(r->f->context,
                             &(cadre_mesh_desc){STRAND_POINTS, points, .topology = topology});
}

static cadre_mesh *make_posed_mesh(cadre_context *context) {
    const cadre_vec3 corners[] = {{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const cadre_vec3 offsets[] = {{0, -2, 0}, {0, 0, 3}, {1, 1, 1}};
    return cadre_mesh_create(
        context, &(cadre_mesh_desc){3, corners, .joints_per_vertex = 2,
                                    .joints = (const uint16_t[]){0, 1, 0, 1, 0, 1},
                                    .weights = (const float[]){1, 0, 0.9f, 0.1f, 0.8f, 0.2f},
                                    .morph_targets = &(cadre_morph_target){.positions = offsets},
                                    .morph_target_count = 1});
}

static void make_assets(random_scene *r) {
    cadre_context *context = r->f->context;
    r->meshes[0] = cadre_mesh_cube(context, 1.5f);
    r->meshes[1] = cadre_mesh_sphere(context, 1, 8);
    r->meshes[2] = render_quad_at(context, (cadre_vec3){2, 0, 1});
    r->meshes[3] = make_strand(r, CADRE_TOPOLOGY_LINES);
    r->meshes[4] = make_strand(r, CADRE_TOPOLOGY_POINTS);
    r->meshes[POSED_MESH] = make_posed_mesh(context);
    for (int i = 0; i < RANDOM_MESHES; i++) assert_made(r->meshes[i]);

    uint8_t holes[] = {255, 255, 255, 255, 9, 9, 9, 0, 9, 9, 9, 0, 255, 128, 255, 255};
    cadre_texture *texture = cadre_texture_create(
        context, &(cadre_image){.width = 2, .height = 2, .pixels = holes}, CADRE_COLOR_SPACE_SRGB);
    const cadre_material_desc descs[RANDOM_MATERIALS] = {
        {.shading = CADRE_SHADING_LAMBERT},
        {CADRE_SHADING_LAMBERT, .base_color = {0.6f, 0.9f, 0.4f, 1}},
        {CADRE_SHADING_UNLIT, .double_sided = true},
        {CADRE_SHADING_UNLIT, .alpha_mode = CADRE_ALPHA_MASK,
         .maps[CADRE_MAP_BASE_COLOR] = {texture, .sampling.no_mipmaps = true}},
        {CADRE_SHADING_UNLIT, .base_color = {1, 1, 1, 0.6f}}};
    for (int i = 0; i < RANDOM_MATERIALS; i++) r->materials[i] = render_material(r->f, descs[i]);
    cadre_texture_release(texture);
}

static cadre_vec3 random_scale(uint64_t *seed) {
    float scale[3];
    for (int i = 0; i < 3; i++) {
        scale[i] = random_between(seed, 0.5f, 1.5f);
        if (random_below(seed, 5) == 0) scale[i] = -scale[i];
    }
    if (random_below(seed, 25) == 0) scale[0] *= 6; // Something to hide behind.
    return (cadre_vec3){scale[0], scale[1], scale[2]};
}

static cadre_color random_color(uint64_t *seed) { return cadre_color_hex(random_bits(seed) >> 8); }

static cadre_entity random_parent(random_scene *r, uint32_t place) {
    if (place == 0 || random_below(&r->seed, 2)) return (cadre_entity){};
    const cadre_entity parent = r->entities[random_below(&r->seed, place)].handle;
    return cadre_entity_exists(r->f->scene, parent) ? parent : (cadre_entity){};
}

static void pose(cadre_scene *scene, const random_entity *entities, uint32_t place) {
    const random_entity *e = &entities[place];
    if (!e->is_posed) return;
    const cadre_entity joints[] = {entities[e->joints[0]].handle, entities[e->joints[1]].handle};
    assert_ok(cadre_entity_set_skin(scene, e->handle, joints, nullptr, 2));
    assert_ok(cadre_entity_set_morph_weights(scene, e->handle, &e->morph_weight, 1));
}

static void spawn(random_scene *r, uint32_t place) {
    uint64_t *seed = &r->seed;
    const uint32_t mesh = random_below(seed, place < JOINTS ? POSED_MESH : RANDOM_MESHES);
    cadre_entity_desc desc = {.mesh = r->meshes[mesh], .parent = random_parent(r, place)};
    desc.material = r->materials[random_below(seed, RANDOM_MATERIALS)];
    desc.position = random_vec3(seed, desc.parent.generation ? 3 : 10);
    desc.rotation = random_rotation(seed);
    desc.scale = random_scale(seed);
    desc.color = random_color(seed);
    random_entity *e = &r->entities[place];
    *e = (random_entity){render_add(r->f, desc), .is_posed = mesh == POSED_MESH};
    for (int i = 0; i < 2; i++) e->joints[i] = random_below(seed, JOINTS);
    // Two poses that are the same would fight for every pixel.
    e->morph_weight = random_between(seed, -1, 2);
    pose(r->f->scene, r->entities, place);
}

void random_scene_open(random_scene *r, render_fixture *f, uint64_t seed) {
    *r = (random_scene){.f = f, .seed = seed};
    make_assets(r);
    for (uint32_t place = 0; place < RANDOM_ENTITIES; place++) spawn(r, place);
}

void random_scene_close(random_scene *r) {
    cadre_scene_clear(r->f->scene);
    for (int i = 0; i < RANDOM_MESHES; i++) cadre_mesh_release(r->meshes[i]);
    for (int i = 0; i < RANDOM_MATERIALS; i++) cadre_material_release(r->materials[i]);
}

static cadre_status change(random_scene *r, uint32_t place) {
    cadre_scene *scene = r->f->scene;
    uint64_t *seed = &r->seed;
    random_entity *e = &r->entities[place];
    const cadre_entity handle = e->handle;
    switch (random_below(seed, 12)) {
    case 0: return place < JOINTS ? CADRE_OK : cadre_entity_destroy(scene, handle);
    case 1: return cadre_entity_set_parent(scene, handle, random_parent(r, place));
    case 2: return cadre_entity_set_rotation(scene, handle, random_rotation(seed));
    case 3: return cadre_entity_set_scale(scene, handle, random_scale(seed));
    case 4: return cadre_entity_set_color(scene, handle, random_color(seed));
    case 5: return cadre_entity_set_hidden(scene, handle, random_below(seed, 4) == 0);
    case 6: return cadre_entity_set_casts_shadow(scene, handle, random_below(seed, 2));
    case 7: return cadre_entity_set_layers(scene, handle, 1 + random_below(seed, 7));
    case 8:
        return cadre_entity_set_material(scene, handle,
                                         r->materials[random_below(seed, RANDOM_MATERIALS)]);
    case 9:
        if (!e->is_posed)
            return cadre_entity_set_mesh(scene, handle, r->meshes[random_below(seed, POSED_MESH)]);
        e->morph_weight = random_between(seed, -1, 2);
        return cadre_entity_set_morph_weights(scene, handle, &e->morph_weight, 1);
    default: return cadre_entity_set_position(scene, handle, random_vec3(seed, 8));
    }
}

// A material that starts or stops blending moves all of its users to other draws.
static void change_material(random_scene *r) {
    cadre_material_desc desc;
    assert_ok(cadre_material_get(r->materials[4], &desc));
    desc.base_color.a = desc.base_color.a < 1 ? 1 : 0.6f;
    assert_ok(cadre_material_set(r->materials[4], &desc));
}

void random_scene_edit(random_scene *r) {
    const uint32_t counts[] = {0, 1, 5, 150};
    for (uint32_t left = counts[random_below(&r->seed, 4)]; left > 0; left--) {
        const uint32_t place = random_below(&r->seed, RANDOM_ENTITIES);
        if (cadre_entity_exists(r->f->scene, r->entities[place].handle)) {
            assert_ok(change(r, place));
        } else {
            spawn(r, place);
        }
    }
    if (random_below(&r->seed, 10) == 0) change_material(r);
}

void random_scene_move_camera(random_scene *r) {
    uint64_t *seed = &r->seed;
    cadre_view *view = &r->f->view;
    cadre_camera *camera = &view->camera;
    if (camera->fov > 0 && random_below(seed, 4)) {
        camera->position = cadre_vec3_add(camera->position, random_vec3(seed, 0.3f));
        camera->rotation = cadre_quat_slerp(camera->rotation, random_rotation(seed), 0.03f);
        return;
    }
    *camera = (cadre_camera){.fov = random_between(seed, 0.3f, 2)};
    if (random_below(seed, 4) == 0) camera->ortho_height = random_between(seed, 5, 30);
    if (random_below(seed, 3) == 0) camera->near_plane = random_between(seed, 0.1f, 3);
    if (random_below(seed, 3) == 0) camera->far_plane = random_between(seed, 12, 30);
    const cadre_vec3 eye = random_vec3(seed, 14);
    cadre_camera_look_at(camera, eye, random_vec3(seed, 4));
    view->hidden_layers = random_below(seed, 4) * 2;
}

cadre_scene *random_scene_copy(const random_scene *r) {
    cadre_scene *copy = cadre_scene_create(r->f->context);
    assert_made(copy);
    random_entity entities[RANDOM_ENTITIES];
    memcpy(entities, r->entities, sizeof entities);
    for (uint32_t place = 0; place < RANDOM_ENTITIES; place++) {
        cadre_entity_desc desc;
        if (cadre_entity_get(r->f->scene, r->entities[place].handle, &desc) != CADRE_OK) continue;
        for (uint32_t earlier = 0; earlier < place; earlier++) {
            if (memcmp(&desc.parent, &r->entities[earlier].handle, sizeof desc.parent) != 0)
                continue;
            desc.parent = entities[earlier].handle;
            break;
        }
        assert_ok(cadre_entity_create(copy, &desc, &entities[place].handle));
        pose(copy, entities, place);
    }
    return copy;
}
