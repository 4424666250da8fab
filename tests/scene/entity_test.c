#include "scene/scene_fixture.h"
#include "support/allocations.h"

static const cadre_entity NONE;
static const cadre_quat QUARTER_TURN_Y = {0, 0.70710678f, 0, 0.70710678f};

static void a_zeroed_descriptor_gives_a_white_root_on_the_first_layer(void **state) {
    const scene_fixture *f = *state;
    cadre_entity entity;
    assert_ok(cadre_entity_create(f->scene, nullptr, &entity));
    const cadre_entity_desc desc = describe(f->scene, entity);
    assert_vec3(desc.scale, 1, 1, 1);
    assert_near(desc.rotation.w, 1, 0);
    assert_near(desc.color.r + desc.color.g + desc.color.b + desc.color.a, 4, 1e-6);
    assert_int_equal(desc.layers, 1);
    assert_true(!desc.mesh && !desc.material && !desc.hidden && same_entity(desc.parent, NONE));
    assert_int_equal(change_count(f->scene), CADRE_CHANGE_COUNT);
}

static void a_handle_never_names_the_next_entity_of_its_row(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity old = add_entity(f->scene, (cadre_entity_desc){.user_data = 7});
    assert_ok(cadre_entity_destroy(f->scene, old));
    assert_true(same_entity(cadre_scene_entity_at(f->scene, old.index), NONE));
    assert_false(cadre_entity_exists(f->scene, (cadre_entity){old.index, old.generation + 1}));
    const cadre_entity young = add_entity(f->scene, (cadre_entity_desc){});
    assert_int_equal(young.index, old.index);
    assert_int_equal(describe(f->scene, young).user_data, 0);
    assert_true(same_entity(cadre_scene_entity_at(f->scene, old.index), young));
    assert_fails(cadre_entity_destroy(f->scene, old), CADRE_ERROR_STALE_HANDLE, "destroyed");
    cadre_scene_clear(f->scene);
    add_entity(f->scene, (cadre_entity_desc){});
    assert_false(cadre_entity_exists(f->scene, young));
}

static void a_row_that_has_used_every_generation_is_retired(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity first = add_entity(f->scene, (cadre_entity_desc){});
    f->scene->generations[first.index] = first.generation - 2; // As after 2^31 - 1 more uses.
    assert_ok(cadre_entity_destroy(f->scene, cadre_scene_entity_at(f->scene, first.index)));
    assert_int_not_equal(add_entity(f->scene, (cadre_entity_desc){}).index, first.index);
    assert_false(cadre_entity_exists(f->scene, first));
}

static void assert_every_call_gives(cadre_scene *scene, cadre_entity e, cadre_status status) {
    const cadre_vec3 v = {1, 2, 3};
    const cadre_color c = {1, 1, 1, 1};
    cadre_entity_desc desc;
    cadre_mat4 matrix;
    const cadre_status results[] = {
        cadre_entity_get(scene, e, &desc),
        cadre_entity_world_matrix(scene, e, &matrix),
        cadre_entity_set_position(scene, e, v),
        cadre_entity_set_rotation(scene, e, QUARTER_TURN_Y),
        cadre_entity_set_scale(scene, e, v),
        cadre_entity_set_parent(scene, e, NONE),
        cadre_entity_set_mesh(scene, e, nullptr),
        cadre_entity_set_material(scene, e, nullptr),
        cadre_entity_set_color(scene, e, c),
        cadre_entity_set_hidden(scene, e, true),
        cadre_entity_set_casts_shadow(scene, e, false),
        cadre_entity_set_layers(scene, e, 2),
        cadre_entity_set_user_data(scene, e, 1),
        cadre_entity_set_skin(scene, e, nullptr, nullptr, 0),
        cadre_entity_set_morph_weights(scene, e, nullptr, 0),
        cadre_entity_set_light(scene, e, nullptr),
        cadre_entities_set_positions(scene, &e, 1, &v, 0),
        cadre_entities_set_rotations(scene, &e, 1, &QUARTER_TURN_Y, 0),
        cadre_entities_set_scales(scene, &e, 1, &v, 0),
        cadre_entities_set_colors(scene, &e, 1, &c, 0),
    };
    for (size_t i = 0; i < CADRE_COUNT_OF(results); i++) {
        assert_that(results[i] == status, "call %zu gave %d", i, results[i]);
    }
    if (status != CADRE_OK) assert_int_equal(cadre_entities_destroy(scene, &e, 1), status);
    assert_int_equal(cadre_entity_destroy(scene, e), status);
}

static void every_call_refuses_zeroed_stale_and_foreign_handles(void **state) {
    const scene_fixture *f = *state;
    cadre_scene *other = cadre_scene_create(f->context);
    const cadre_entity own = add_entity(f->scene, (cadre_entity_desc){});
    const cadre_entity foreign = add_entity(other, (cadre_entity_desc){});
    const cadre_entity stale = add_entity(f->scene, (cadre_entity_desc){});
    assert_ok(cadre_entity_destroy(f->scene, stale));
    forget_changes(f->scene);
    const cadre_entity bad[] = {
        NONE, foreign, stale, {stale.index, stale.generation + 1}, {UINT32_MAX, own.generation}};
    for (size_t i = 0; i < CADRE_COUNT_OF(bad); i++) {
        assert_every_call_gives(f->scene, bad[i], CADRE_ERROR_STALE_HANDLE);
    }
    assert_every_call_gives(nullptr, own, CADRE_ERROR_INVALID_ARGUMENT);
    assert_fails(cadre_entity_set_parent(f->scene, own, foreign), CADRE_ERROR_STALE_HANDLE,
                 "parent");
    assert_fails(cadre_entity_create(f->scene, &(cadre_entity_desc){.parent = stale}, nullptr),
                 CADRE_ERROR_STALE_HANDLE, "parent");
    assert_int_equal(change_count(f->scene), 0);
    assert_every_call_gives(other, foreign, CADRE_OK);
    cadre_scene_release(other);
}

static void bad_values_are_refused_by_name(void **state) {
    const scene_fixture *f = *state;
    cadre_scene *scene = f->scene;
    const cadre_entity e = add_entity(scene, (cadre_entity_desc){});
    const cadre_status invalid = CADRE_ERROR_INVALID_ARGUMENT;
    forget_changes(scene);
    assert_fails(cadre_entity_set_position(scene, e, (cadre_vec3){.z = NAN}), invalid, "position");
    assert_fails(cadre_entity_set_rotation(scene, e, (cadre_quat){.w = INFINITY}), invalid,
                 "rotation");
    assert_fails(cadre_entity_set_scale(scene, e, (cadre_vec3){.x = -INFINITY}), invalid, "scale");
    assert_fails(cadre_entity_set_color(scene, e, (cadre_color){.a = NAN}), invalid, "color");
    assert_fails(cadre_entity_set_layers(scene, e, 256), invalid, "0x100");
    assert_fails(cadre_entity_create(scene, &(cadre_entity_desc){.scale.y = NAN}, nullptr), invalid,
                 "scale");
    assert_fails(cadre_entities_create(scene, nullptr, SIZE_MAX, nullptr), CADRE_ERROR_LIMIT,
                 "16777215");
    assert_fails(cadre_entities_create(scene, nullptr, CADRE_MAX_ENTITIES, nullptr),
                 CADRE_ERROR_LIMIT, "has 1");
    assert_int_equal(change_count(scene), 0);
    assert_int_equal(cadre_scene_count(scene), 1);
    assert_null(cadre_scene_create(nullptr));
    assert_true(cadre_box_is_empty(cadre_scene_bounds(nullptr)));
}

static void a_scene_keeps_its_context_and_takes_no_assets_of_another(void **state) {
    const scene_fixture *f = *state;
    cadre_context *context = cadre_context_create(&(cadre_context_desc){.width = 8, .height = 8});
    cadre_scene *scene = cadre_scene_create(context);
    cadre_mesh *mesh = cadre_mesh_cube(context, 4);
    const cadre_entity entity = add_entity(scene, (cadre_entity_desc){.mesh = mesh});
    cadre_mesh_release(mesh);
    cadre_context_release(context);
    assert_fails(cadre_entity_set_mesh(scene, entity, f->cube), CADRE_ERROR_INVALID_ARGUMENT,
                 "mesh belongs to another context");
    assert_fails(cadre_entity_create(scene, &(cadre_entity_desc){.material = f->material}, nullptr),
                 CADRE_ERROR_INVALID_ARGUMENT, "material belongs to another context");
    assert_vec3(cadre_scene_bounds(scene).max, 2, 2, 2);
    cadre_scene_release(scene);
}

static void a_child_is_scaled_then_turned_then_moved_by_its_parent(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity parent = add_entity( // The rotation is a quarter turn of length 5 * sqrt(2).
        f->scene,
        (cadre_entity_desc){.position = {10, 0, 0}, .rotation = {0, 5, 0, 5}, .scale = {2, 3, 4}});
    const cadre_entity child = add_entity(
        f->scene, (cadre_entity_desc){.mesh = f->cube, .position = {1, 1, 1}, .parent = parent});
    assert_vec3(world_position(f->scene, child), 14, 3, -2);
    assert_vec3(cadre_scene_bounds(f->scene).min, 10, 0, -4);
    assert_vec3(cadre_scene_bounds(f->scene).max, 18, 6, 0);
    assert_fails(cadre_entity_set_parent(f->scene, parent, child), CADRE_ERROR_INVALID_ARGUMENT,
                 "cycle");
    assert_ok(cadre_entity_set_hidden(f->scene, parent, true));
    assert_true(cadre_box_is_empty(cadre_scene_bounds(f->scene)));
}

static cadre_box bounds_of(const cadre_scene *scene, cadre_entity entity) {
    cadre_box bounds;
    assert_ok(cadre_entity_bounds(scene, entity, &bounds));
    return bounds;
}

static void an_entity_s_bounds_hold_its_visible_descendants_and_nothing_else(void **state) {
    const scene_fixture *f = *state;
    cadre_scene *scene = f->scene;
    const cadre_entity root = add_entity(scene, (cadre_entity_desc){f->cube, .position.x = 100});
    assert_vec3(bounds_of(scene, root).min, 99, -1, -1);
    const cadre_entity group =
        add_entity(scene, (cadre_entity_desc){.scale = {2, 2, 2}, .parent = root});
    assert_true(cadre_box_is_empty(bounds_of(scene, group)));
    add_entity(scene, (cadre_entity_desc){f->cube, .position.y = -50, .parent = root});
    const cadre_entity arm =
        add_entity(scene, (cadre_entity_desc){f->cube, .position.x = 5, .parent = group});
    const cadre_entity hand =
        add_entity(scene, (cadre_entity_desc){f->cube, .position.z = 3, .parent = arm});
    add_entity(scene, (cadre_entity_desc){f->cube, .position.y = 4, .parent = group});
    assert_vec3(bounds_of(scene, group).min, 98, -2, -2);
    assert_vec3(bounds_of(scene, group).max, 112, 10, 8);
    assert_vec3(bounds_of(scene, hand).min, 108, -2, 4);
    assert_ok(cadre_entity_set_hidden(scene, arm, true));
    assert_vec3(bounds_of(scene, group).max, 102, 10, 2);
    assert_vec3(bounds_of(scene, root).min, 98, -51, -2);
    assert_ok(cadre_entity_set_scale(scene, group, (cadre_vec3){}));
    assert_ok(cadre_entity_set_position(scene, group, (cadre_vec3){900, 0, 0}));
    assert_vec3(cadre_scene_bounds(scene).max, 101, 1, 1);
}

static void a_chain_of_100000_needs_no_stack(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity_desc link = {.mesh = f->cube, .position = {1, 0, 0}};
    const cadre_entity root = add_entity(f->scene, link);
    cadre_entity tip = root;
    for (int i = 1; i < 100000; i++) {
        const cadre_entity next = add_entity(f->scene, link);
        assert_ok(cadre_entity_set_parent(f->scene, next, tip));
        tip = next;
    }
    assert_int_equal(f->scene->max_depth, 99999);
    assert_vec3(world_position(f->scene, tip), 100000, 0, 0);
    assert_vec3(cadre_scene_bounds(f->scene).max, 100001, 1, 1);
    assert_vec3(bounds_of(f->scene, root).max, 100001, 1, 1);
    assert_fails(cadre_entity_set_parent(f->scene, root, tip), CADRE_ERROR_INVALID_ARGUMENT,
                 "cycle");
    assert_ok(cadre_entity_set_hidden(f->scene, root, true));
    assert_true(f->scene->flags[tip.index] & CADRE_ENTITY_CONCEALED);
    assert_ok(cadre_entity_destroy(f->scene, root));
    assert_int_equal(cadre_scene_count(f->scene), 0);
}

static void lights_get_defaults_and_go_with_their_entities(void **state) {
    const scene_fixture *f = *state;
    cadre_entity lamps[3];
    assert_ok(cadre_entities_create(f->scene, nullptr, 3, lamps));
    for (int i = 0; i < 3; i++)
        assert_ok(cadre_entity_set_light(f->scene, lamps[i], &(cadre_light){}));
    assert_ok(cadre_entity_destroy(f->scene, lamps[0]));
    assert_ok(cadre_entity_set_light(f->scene, lamps[2], &(cadre_light){.range = 9}));
    assert_ok(cadre_entity_set_light(f->scene, lamps[1], nullptr));
    const cadre_light bad[] = {{.intensity = -1},
                               {.range = NAN},
                               {.color.y = INFINITY},
                               {.outer_angle = 45},
                               {.inner_angle = 1}};
    for (size_t i = 0; i < CADRE_COUNT_OF(bad); i++) {
        assert_fails(cadre_entity_set_light(f->scene, lamps[2], &bad[i]),
                     CADRE_ERROR_INVALID_ARGUMENT, "must be");
    }
    assert_int_equal(f->scene->lights.count, 1);
    const cadre_scene_light left = f->scene->lights.items[0];
    assert_int_equal(left.entity, lamps[2].index);
    assert_near(left.light.range, 9, 0);
    assert_near(left.light.intensity, 1, 0);
    assert_near(left.light.outer_angle, 0.785398, 1e-6);
    assert_vec3(left.light.color, 1, 1, 1);
}

static cadre_entity add_limb(const scene_fixture *f) {
    cadre_mesh *limb = make_limb(f->context);
    const cadre_entity entity =
        add_entity(f->scene, (cadre_entity_desc){.mesh = limb, .position = {0, 0, 7}});
    cadre_mesh_release(limb);
    return entity;
}

static void bounds_follow_morph_weights_of_either_sign(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity limb = add_limb(f);
    assert_ok(cadre_entity_set_morph_weights(f->scene, limb, (float[]){0.5f}, 1));
    assert_vec3(cadre_scene_bounds(f->scene).max, 1, 1, 7);
    const uint64_t poses = f->scene->poses_version;
    const uint64_t weights = f->scene->weights_version;
    assert_ok(cadre_entity_set_morph_weights(f->scene, limb, (float[]){-2}, 1));
    assert_true(f->scene->poses_version == poses && f->scene->weights_version != weights);
    assert_vec3(cadre_scene_bounds(f->scene).min, 0, -4, 7);
    assert_vec3(cadre_scene_bounds(f->scene).max, 1, 0, 7);
    assert_fails(cadre_entity_set_morph_weights(f->scene, limb, (float[]){1, 1}, 2),
                 CADRE_ERROR_INVALID_ARGUMENT, "has 1 morph");
    assert_fails(cadre_entity_set_morph_weights(f->scene, limb, (float[]){NAN}, 1),
                 CADRE_ERROR_INVALID_ARGUMENT, "NaN");
    assert_ok(cadre_entity_set_mesh(f->scene, limb, f->cube));
    assert_int_equal(f->scene->poses.count, 0);
    assert_false(f->scene->flags[limb.index] & CADRE_ENTITY_POSED);
}

static void bounds_follow_joints_and_not_the_skinned_entity(void **state) {
    const scene_fixture *f = *state;
    const cadre_entity limb = add_limb(f);
    const cadre_entity joints[] = {
        add_entity(f->scene, (cadre_entity_desc){.position = {20, 0, 0}}),
        add_entity(f->scene,
                   (cadre_entity_desc){.position = {21, 0, 0}, .rotation = QUARTER_TURN_Y})};
    cadre_mat4 binds[] = {cadre_mat4_identity(), cadre_mat4_identity()};
    binds[1].m[12] = 2; // The far end is 3 along the second joint's X, which points down -Z.
    assert_fails(cadre_entity_set_skin(f->scene, limb, joints, binds, 1),
                 CADRE_ERROR_INVALID_ARGUMENT, "from 2");
    assert_fails(cadre_entity_set_skin(f->scene, joints[0], joints, binds, 2),
                 CADRE_ERROR_INVALID_ARGUMENT, "needs a mesh");
    assert_ok(cadre_entity_set_skin(f->scene, limb, joints, binds, 2));
    assert_vec3(cadre_scene_bounds(f->scene).min, 20, 0, -3);
    assert_vec3(cadre_scene_bounds(f->scene).max, 21, 0, 0);

    const uint64_t version = f->scene->poses_version;
    assert_ok(cadre_entity_destroy(f->scene, add_entity(f->scene, (cadre_entity_desc){})));
    assert_true(f->scene->poses_version == version);
    assert_ok(cadre_entity_destroy(f->scene, joints[1]));
    assert_true(f->scene->poses_version != version);
    assert_vec3(cadre_scene_bounds(f->scene).min, 1, 0, 0); // That end is back at (1, 0, 7).
    assert_ok(cadre_entity_set_skin(f->scene, limb, nullptr, nullptr, 0));
    assert_int_equal(f->scene->poses.count, 0);
}

// Makes one of the calls that allocate.
static cadre_status build(cadre_scene *scene, cadre_mesh *limb, cadre_entity *e, int step) {
    switch (step) {
    case 0: return cadre_entity_create(scene, &(cadre_entity_desc){.mesh = limb}, &e[0]);
    case 1:
        return cadre_entity_create(scene, &(cadre_entity_desc){.parent = e[0], .user_data = 1},
                                   &e[1]);
    case 2: return cadre_entity_set_light(scene, e[1], &(cadre_light){});
    case 3: return cadre_entity_set_skin(scene, e[0], e, nullptr, 2);
    case 4: return cadre_entity_set_morph_weights(scene, e[0], (float[]){1}, 1);
    default: return cadre_entities_create(scene, &(cadre_entity_desc){.mesh = limb}, 5000, nullptr);
    }
}

static uint64_t fingerprint(const cadre_scene *scene) {
    return scene->entity_count + scene->lights.count + scene->poses.count + scene->poses_version +
           scene->weights_version + change_count(scene);
}

static void a_call_that_runs_out_of_memory_changes_nothing(void **state) {
    const scene_fixture *f = *state;
    cadre_mesh *limb = make_limb(f->context);
    for (int failing = 0; failing < 6; failing++) {
        bool failed = true;
        for (uint64_t nth = 1; failed; nth++) {
            cadre_scene *scene = cadre_scene_create(f->context);
            cadre_entity e[2];
            for (int step = 0; step < failing; step++) assert_ok(build(scene, limb, e, step));
            const uint64_t before = fingerprint(scene);
            fail_allocation(nth);
            const cadre_status status = build(scene, limb, e, failing);
            failed = stop_failing_allocations();
            assert_int_equal(status, failed ? CADRE_ERROR_OUT_OF_MEMORY : CADRE_OK);
            assert_true((fingerprint(scene) == before) == failed);
            for (int step = failing + !failed; step < 6; step++)
                assert_ok(build(scene, limb, e, step));
            fail_allocation(nth);
            const cadre_box bounds = cadre_scene_bounds(scene);
            stop_failing_allocations();
            assert_vec3(bounds.max, 1, 2, 0);
            cadre_scene_release(scene);
        }
    }
    cadre_mesh_release(limb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(a_zeroed_descriptor_gives_a_white_root_on_the_first_layer),
        scene_test(a_handle_never_names_the_next_entity_of_its_row),
        scene_test(a_row_that_has_used_every_generation_is_retired),
        scene_test(every_call_refuses_zeroed_stale_and_foreign_handles),
        scene_test(bad_values_are_refused_by_name),
        scene_test(a_scene_keeps_its_context_and_takes_no_assets_of_another),
        scene_test(a_child_is_scaled_then_turned_then_moved_by_its_parent),
        scene_test(an_entity_s_bounds_hold_its_visible_descendants_and_nothing_else),
        scene_test(a_chain_of_100000_needs_no_stack),
        scene_test(lights_get_defaults_and_go_with_their_entities),
        scene_test(bounds_follow_morph_weights_of_either_sign),
        scene_test(bounds_follow_joints_and_not_the_skinned_entity),
        scene_test(a_call_that_runs_out_of_memory_changes_nothing),
    };
    return run_scene_tests(tests);
}
