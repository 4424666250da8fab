#include "scene/scene_fixture.h"

int scene_fixture_setup(void **state) {
    gpu_fixture *gpu = *state;
    scene_fixture *f = calloc(1, sizeof *f);
    assert_made(f);
    *state = f;
    f->context = gpu->context;
    f->log = &gpu->log;
    f->scene = cadre_scene_create(f->context);
    f->cube = cadre_mesh_cube(f->context, 2);
    f->material = cadre_material_create(f->context, nullptr);
    return f->scene && f->cube && f->material ? 0 : -1;
}

int scene_fixture_teardown(void **state) {
    scene_fixture *f = *state;
    cadre_mesh_release(f->cube);
    cadre_material_release(f->material);
    cadre_scene_release(f->scene);
    const size_t assets = asset_count(f->context);
    const size_t logged = f->log->count;
    f->log->count = 0;
    free(f);
    assert_int_equal(assets, 0);
    assert_int_equal(logged, 0);
    return 0;
}

bool vec3_is_near(cadre_vec3 a, cadre_vec3 b) {
    return cadre_vec3_length(cadre_vec3_sub(a, b)) <= 1e-4f;
}

bool same_entity(cadre_entity a, cadre_entity b) {
    return a.index == b.index && a.generation == b.generation;
}

cadre_entity add_entity(cadre_scene *scene, cadre_entity_desc desc) {
    cadre_entity entity;
    assert_ok(cadre_entity_create(scene, &desc, &entity));
    return entity;
}

cadre_entity_desc describe(const cadre_scene *scene, cadre_entity entity) {
    cadre_entity_desc desc;
    assert_ok(cadre_entity_get(scene, entity, &desc));
    return desc;
}

cadre_vec3 world_position(const cadre_scene *scene, cadre_entity entity) {
    cadre_mat4 matrix;
    assert_ok(cadre_entity_world_matrix(scene, entity, &matrix));
    return (cadre_vec3){matrix.m[12], matrix.m[13], matrix.m[14]};
}

void forget_changes(cadre_scene *scene) {
    for (int i = 0; i < CADRE_CHANGE_COUNT; i++) cadre_bitset_clear(&scene->changes[i]);
}

uint32_t change_count(const cadre_scene *scene) {
    uint32_t count = 0;
    for (int i = 0; i < CADRE_CHANGE_COUNT; i++) count += cadre_bitset_count(&scene->changes[i]);
    return count;
}

size_t asset_count(cadre_context *context) {
    const cadre_assets *assets = cadre_assets_of(context);
    assert_made(assets);
    size_t count = 0;
    for (size_t i = 0; i < assets->meshes.count; i++) count += assets->meshes.items[i] != nullptr;
    for (size_t i = 0; i < assets->materials.count; i++)
        count += assets->materials.items[i] != nullptr;
    return count;
}

cadre_mesh *make_limb(cadre_context *context) {
    const cadre_morph_target lift = {.positions = (cadre_vec3[]){{0, 0, 0}, {0, 2, 0}}};
    cadre_mesh *mesh = cadre_mesh_create(
        context, &(cadre_mesh_desc){.vertex_count = 2,
                                    .positions = (cadre_vec3[]){{0, 0, 0}, {1, 0, 0}},
                                    .topology = CADRE_TOPOLOGY_LINES,
                                    .joints_per_vertex = 1,
                                    .joints = (uint16_t[]){0, 1},
                                    .weights = (float[]){1, 1},
                                    .morph_targets = &lift,
                                    .morph_target_count = 1});
    assert_made(mesh);
    return mesh;
}
