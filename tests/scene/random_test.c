// Random calls on a scene and on a naive copy of it. A mirror that is told only what the change
// sets name, as the GPU is, has to stay the same as both.
#include "scene/scene_fixture.h"

enum { THINGS = 96, STEPS = 20000, NO_PARENT = -1 };

typedef struct thing {
    cadre_entity handle;
    bool alive, hidden, no_shadow, has_mesh, has_material, has_light, is_red;
    int parent;
    float x, turn, size;
    uint32_t layers;
    uint64_t user_data;
} thing;

typedef struct mirrored_row {
    float x, turn, size;
    uint32_t parent, mesh, drawn_material, flags;
    cadre_paint paint;
} mirrored_row;

typedef struct trial {
    const scene_fixture *f;
    uint64_t seed;
    thing things[THINGS];
    mirrored_row mirror[THINGS];
} trial;

static bool one_in(trial *t, uint32_t n) { return random_below(&t->seed, n) == 0; }

static bool descends(const trial *t, int from, int ancestor) {
    while (from != NO_PARENT && from != ancestor) from = t->things[from].parent;
    return from == ancestor;
}

static int pick_parent(trial *t) {
    const int other = (int)random_below(&t->seed, THINGS);
    return t->things[other].alive ? other : NO_PARENT;
}

static cadre_entity handle_of(const trial *t, int i) {
    return i == NO_PARENT ? (cadre_entity){} : t->things[i].handle;
}

static void create(trial *t, int i) {
    thing made = {.alive = true, .parent = pick_parent(t), .size = 1, .layers = 1};
    made.hidden = one_in(t, 8);
    made.has_mesh = one_in(t, 2);
    made.handle =
        add_entity(t->f->scene, (cadre_entity_desc){.mesh = made.has_mesh ? t->f->cube : nullptr,
                                                    .parent = handle_of(t, made.parent),
                                                    .hidden = made.hidden});
    t->things[i] = made;
}

static void destroy(trial *t, int i) {
    const int other = pick_parent(t);
    const int second = other == NO_PARENT ? i : other;
    assert_ok(cadre_entities_destroy(t->f->scene,
                                     (cadre_entity[]){handle_of(t, i), handle_of(t, second)}, 2));
    bool doomed[THINGS];
    for (int j = 0; j < THINGS; j++)
        doomed[j] = t->things[j].alive && (descends(t, j, i) || descends(t, j, second));
    for (int j = 0; j < THINGS; j++) t->things[j].alive &= !doomed[j];
}

static void reparent(trial *t, int i) {
    const int parent = pick_parent(t);
    const bool cycle = descends(t, parent, i);
    assert_int_equal(cadre_entity_set_parent(t->f->scene, handle_of(t, i), handle_of(t, parent)),
                     cycle ? CADRE_ERROR_INVALID_ARGUMENT : CADRE_OK);
    if (!cycle) t->things[i].parent = parent;
}

static bool flip(bool *value) { return *value = !*value; }

static cadre_status change(trial *t, thing *it) {
    cadre_scene *scene = t->f->scene;
    const cadre_entity e = it->handle;
    const float value = random_between(&t->seed, -0.1f, 9);
    switch (random_below(&t->seed, 11)) {
    case 0: return cadre_entity_set_position(scene, e, (cadre_vec3){.x = it->x = value});
    case 1: return cadre_entity_set_rotation(scene, e, (cadre_quat){.y = it->turn = value});
    case 2: return cadre_entities_set_scales(scene, &e, 1, &(cadre_vec3){.z = it->size = value}, 0);
    case 3: return cadre_entity_set_hidden(scene, e, it->hidden = one_in(t, 4));
    case 4: return cadre_entity_set_casts_shadow(scene, e, !flip(&it->no_shadow));
    case 5: return cadre_entity_set_mesh(scene, e, flip(&it->has_mesh) ? t->f->cube : nullptr);
    case 6:
        return cadre_entity_set_material(scene, e,
                                         flip(&it->has_material) ? t->f->material : nullptr);
    case 7:
        return cadre_entity_set_light(scene, e, flip(&it->has_light) ? &(cadre_light){} : nullptr);
    case 8: return cadre_entity_set_color(scene, e, flip(&it->is_red) ? COLOR_RED : CADRE_WHITE);
    case 9: return cadre_entity_set_layers(scene, e, it->layers = random_below(&t->seed, 256));
    default: return cadre_entity_set_user_data(scene, e, it->user_data = t->seed);
    }
}

static void update_mirror(trial *t) {
    cadre_scene *scene = t->f->scene;
    const cadre_bitset *sets = scene->changes;
    assert_true(scene->slot_count <= THINGS);
    for (uint32_t i = 0; i < scene->slot_count; i++) {
        mirrored_row *row = &t->mirror[i];
        if (cadre_bitset_has(&sets[CADRE_CHANGE_POSITION], i)) row->x = scene->positions[i].x;
        if (cadre_bitset_has(&sets[CADRE_CHANGE_ROTATION], i)) row->turn = scene->rotations[i].y;
        if (cadre_bitset_has(&sets[CADRE_CHANGE_SCALE], i)) row->size = scene->scales[i].z;
        if (cadre_bitset_has(&sets[CADRE_CHANGE_PARENT], i)) row->parent = scene->parents[i];
        if (cadre_bitset_has(&sets[CADRE_CHANGE_PAINT], i)) row->paint = scene->paints[i];
        if (!cadre_bitset_has(&sets[CADRE_CHANGE_DRAWING], i)) continue;
        row->mesh = scene->meshes[i];
        row->drawn_material = scene->paints[i].material;
        row->flags = scene->flags[i];
    }
    forget_changes(scene);
}

static void check_thing(const trial *t, const thing *it) {
    const cadre_scene *scene = t->f->scene;
    const uint32_t index = it->handle.index;
    uint32_t depth = 0;
    bool concealed = it->hidden;
    for (int up = it->parent; up != NO_PARENT; up = t->things[up].parent, depth++)
        concealed |= t->things[up].hidden;
    const mirrored_row *row = &t->mirror[index];
    assert_true(row->x == it->x && row->turn == it->turn && row->size == it->size);
    assert_int_equal(row->parent, depth ? handle_of(t, it->parent).index : CADRE_NONE);
    assert_int_equal(row->mesh, it->has_mesh ? t->f->cube->id : 0);
    assert_int_equal(row->paint.material, it->has_material ? t->f->material->id : 0);
    assert_int_equal(row->drawn_material, row->paint.material);
    assert_int_equal(row->paint.color, it->is_red ? 0xff0000ff : 0xffffffff);
    assert_int_equal(row->flags, it->layers | (it->hidden ? CADRE_ENTITY_HIDDEN : 0) |
                                     (concealed ? CADRE_ENTITY_CONCEALED : 0) |
                                     (it->no_shadow ? CADRE_ENTITY_NO_SHADOW : 0));
    assert_true(describe(scene, it->handle).user_data == it->user_data);
    assert_true(depth <= scene->max_depth && (it->size >= 0 || scene->has_mirrors));
    assert_true(!depth || (index >= scene->children_begin && index < scene->children_end));
    size_t lights = 0;
    for (size_t i = 0; i < scene->lights.count; i++)
        lights += scene->lights.items[i].entity == index;
    assert_int_equal(lights, it->has_light);
}

static void check(trial *t) {
    const cadre_scene *scene = t->f->scene;
    update_mirror(t);
    size_t alive = 0;
    size_t meshes = 0;
    size_t lights = 0;
    for (const thing *it = t->things; it < t->things + THINGS; it++) {
        assert_int_equal(cadre_entity_exists(scene, it->handle), it->alive);
        if (!it->alive) continue;
        check_thing(t, it);
        alive++;
        meshes += it->has_mesh;
        lights += it->has_light;
    }
    assert_int_equal(cadre_scene_count(scene), alive);
    assert_int_equal(t->f->cube->references, 1 + meshes);
    assert_int_equal(scene->lights.count, lights);
    for (uint32_t i = 0; i < scene->slot_count; i++) {
        if (cadre_entity_exists(scene, cadre_scene_entity_at(scene, i))) continue;
        assert_true(t->mirror[i].mesh == 0 && t->mirror[i].parent == CADRE_NONE);
    }
}

static void take_step(trial *t) {
    const int i = (int)random_below(&t->seed, THINGS);
    if (one_in(t, 3000)) {
        cadre_scene_clear(t->f->scene);
        for (int j = 0; j < THINGS; j++) t->things[j].alive = false;
    } else if (!t->things[i].alive) {
        create(t, i);
    } else if (one_in(t, 40)) {
        destroy(t, i);
    } else if (one_in(t, 4)) {
        reparent(t, i);
    } else {
        assert_ok(change(t, &t->things[i]));
    }
}

static void random_calls_agree_with_a_naive_scene(void **state) {
    trial t = {.f = *state, .seed = 2027};
    for (int step = 0; step < STEPS; step++) {
        take_step(&t);
        if (one_in(&t, 5)) check(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(random_calls_agree_with_a_naive_scene),
    };
    return run_scene_tests(tests);
}
