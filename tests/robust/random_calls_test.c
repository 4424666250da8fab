// Seeded calls in any order, on objects that may be missing, stale or in use by the open frame.
// Callbacks make such calls too.
// CADRE_TEST_SEEDS=N tries N sequences instead of one.
#include "render/random_scene.h"
#include "robust/kit.h"

#include <float.h>

enum { STEPS = 12000, SLOTS = 3, HANDLES = 24 };

typedef struct world {
    uint64_t seed, first_seed;
    int steps_left;
    kit *kit; // Lends its context. Its wall has to draw after all that is done here.
    cadre_frame frame;
    bool is_spoiled; // The frame has a command that WebGPU will refuse.
    size_t asked, answered, accepted;
    cadre_renderer *renderers[SLOTS];
    cadre_scene *scenes[SLOTS];
    cadre_mesh *meshes[SLOTS];
    cadre_texture *textures[SLOTS];
    cadre_material *materials[SLOTS];
    cadre_environment *environments[SLOTS];
    cadre_target *targets[SLOTS];
    cadre_model *models[SLOTS];
    cadre_overlay *overlays[SLOTS];
    cadre_simulation *simulations[SLOTS];
    cadre_entity entities[SLOTS][HANDLES]; // Mostly of the scene in that slot.
} world;

static uint32_t below(world *w, uint32_t limit) { return random_below(&w->seed, limit); }

static bool one_in(world *w, uint32_t count) { return below(w, count) == 0; }

#define ANY(slots) w->slots[below(w, SLOTS)]

static float any_float(world *w) {
    const float odd[] = {0, NAN, INFINITY, -FLT_MAX, 1e30f, 1e-30f};
    return one_in(w, 60) ? odd[below(w, COUNT_OF(odd))] : random_between(&w->seed, -1.5f, 1.5f);
}

static cadre_vec3 any_vec3(world *w) {
    const float x = any_float(w);
    const float y = any_float(w);
    return (cadre_vec3){x, y, any_float(w)};
}

static cadre_material_desc any_material(world *w) {
    cadre_material_desc d = {.shading = CADRE_SHADING_LAMBERT, .base_color = {1, 1, 1, 1}};
    d.base_color.r = fabsf(any_float(w));
    if (one_in(w, 3)) d.base_color.a = 0.5f;
    if (one_in(w, 2)) d.maps[CADRE_MAP_BASE_COLOR].texture = ANY(textures);
    return d;
}

static cadre_view any_view(world *w) {
    cadre_view view = w->kit->view;
    view.camera.position = cadre_vec3_add(view.camera.position, any_vec3(w));
    if (one_in(w, 2)) view.target = ANY(targets);
    if (one_in(w, 3)) view.viewport = (cadre_rect){(int32_t)below(w, 20) - 5, 2, 9, 9};
    if (one_in(w, 8)) view.output = CADRE_OUTPUT_IDS;
    view.lighting.environment = one_in(w, 8) ? ANY(environments) : nullptr;
    view.lighting.no_environment = !view.lighting.environment;
    view.disabled_optimizations = below(w, 8);
    return view;
}

// The old object goes once the new one is there. Now and then the slot is left empty.
#define REPLACE(slots, release, make)                                                              \
    do {                                                                                           \
        const uint32_t slot = below(w, SLOTS);                                                     \
        auto old = w->slots[slot];                                                                 \
        w->slots[slot] = is_ending || one_in(w, 12) ? nullptr : (make);                            \
        release(old);                                                                              \
    } while (0)

static cadre_target *make_target(world *w) {
    cadre_target_desc desc = {.width = 4 * below(w, 5), .height = KIT_SIDE};
    if (one_in(w, 4)) desc.format = CADRE_PIXEL_R32UI;
    return cadre_target_create(w->kit->context, &desc);
}

static cadre_texture *make_texture(world *w) {
    static uint8_t pixels[8 * 8 * 4];
    if (one_in(w, 2)) return cadre_texture_create_for_target(ANY(targets));
    const cadre_image image = {1u << below(w, 4), 8, .pixels = pixels};
    return cadre_texture_create(w->kit->context, &image, CADRE_COLOR_SPACE_SRGB);
}

static void replace_an_object(world *w, bool is_ending) {
    cadre_context *context = w->kit->context;
    const cadre_material_desc material = any_material(w);
    const cadre_simulation_desc simulation = {w->kit->shaders[CADRE_SHADER_SIMULATION],
                                              ANY(entities), .count = HANDLES};
    // Scenes are replaced seldom, so that they have time to fill.
    switch (below(w, 10)) {
    case 0: REPLACE(renderers, cadre_renderer_release, cadre_renderer_create(context)); break;
    case 1:
        if (one_in(w, 5)) REPLACE(scenes, cadre_scene_release, cadre_scene_create(context));
        break;
    case 2:
        REPLACE(meshes, cadre_mesh_release, cadre_mesh_sphere(context, 0.5f, 2 + below(w, 24)));
        break;
    case 3: REPLACE(textures, cadre_texture_release, make_texture(w)); break;
    case 4:
        REPLACE(materials, cadre_material_release, cadre_material_create(context, &material));
        break;
    case 5:
        if (one_in(w, 8))
            REPLACE(environments, cadre_environment_release,
                    cadre_environment_create(context, &kit_image));
        break;
    case 6: REPLACE(targets, cadre_target_release, make_target(w)); break;
    case 7:
        REPLACE(models, cadre_model_release,
                cadre_model_parse(context, kit_glb().data, kit_glb().size, nullptr));
        break;
    case 8: REPLACE(overlays, cadre_overlay_release, cadre_overlay_create(context)); break;
    default: REPLACE(simulations, cadre_simulation_release, cadre_simulation_create(&simulation));
    }
}

static cadre_status change_a_scene(world *w) {
    const uint32_t slot = below(w, SLOTS);
    cadre_scene *scene = w->scenes[slot];
    cadre_entity *e = &w->entities[slot][below(w, HANDLES - 1)];
    const cadre_entity other = w->entities[one_in(w, 20) ? 0 : slot][below(w, HANDLES)];
    const cadre_vec3 v = any_vec3(w);
    cadre_entity_desc desc = {.mesh = ANY(meshes), .position = v};
    desc.material = ANY(materials);
    if (one_in(w, 3)) desc.parent = other;
    switch (below(w, 20)) {
    case 0:
    case 1:
    case 2: return cadre_entity_create(scene, &desc, e);
    case 3: return cadre_entities_create(scene, &desc, 2, e);
    case 4: return cadre_model_spawn(ANY(models), scene, &(cadre_spawn_desc){.position = v}, e);
    case 5: return cadre_entities_destroy(scene, e, 2);
    case 6: return cadre_entity_destroy(scene, cadre_scene_entity_at(scene, below(w, 64)));
    case 7: return cadre_entities_set_positions(scene, e, 2, (cadre_vec3[]){v, v}, 0);
    case 8: return cadre_entity_set_scale(scene, *e, v);
    case 9: return cadre_entity_set_parent(scene, *e, desc.parent);
    case 10: return cadre_entity_set_mesh(scene, *e, one_in(w, 2) ? desc.mesh : w->kit->limb);
    case 11: return cadre_entity_set_material(scene, *e, desc.material);
    case 12: return cadre_entity_set_hidden(scene, *e, one_in(w, 2));
    case 13:
        return cadre_entity_set_light(
            scene, *e, one_in(w, 4) ? &(cadre_light){.casts_shadow = v.x > 1} : nullptr);
    case 14: return cadre_entity_set_skin(scene, *e, (cadre_entity[]){other, *e}, nullptr, 2);
    case 15: return cadre_entity_set_morph_weights(scene, *e, &v.x, 1);
    case 16:
        return cadre_instance_play(scene, *e,
                                   &(cadre_play_desc){.speed = v.x, .fade_seconds = v.y});
    case 17: return cadre_instance_set_variant(scene, *e, cadre_by_index(0));
    case 18: return cadre_instance_node(scene, other, cadre_by_index(below(w, 3)), e);
    default:
        if (one_in(w, 25)) cadre_scene_clear(scene);
        cadre_scene_animate(scene, v.x);
        return cadre_entity_bounds(scene, *e, &(cadre_box){});
    }
}

static cadre_status change_the_rest(world *w) {
    const cadre_material_desc material = any_material(w);
    const cadre_vec3 v = any_vec3(w);
    cadre_overlay *overlay = ANY(overlays);
    const cadre_area area = {v.x, v.y, 8, 8};
    switch (below(w, 8)) {
    case 0: return cadre_material_set(ANY(materials), &material);
    case 1: return cadre_overlay_label(overlay, v, nullptr, "%u", below(w, 99));
    case 2: return cadre_overlay_line(overlay, v, (cadre_vec3){}, nullptr);
    case 3: return cadre_overlay_picture(overlay, area, &(cadre_picture){.texture = ANY(textures)});
    case 4: return cadre_overlay_picture(overlay, area, &(cadre_picture){.target = ANY(targets)});
    case 5:
        return one_in(w, 2) ? cadre_overlay_push_clip(overlay, area)
                            : cadre_overlay_pop_clip(overlay);
    case 6: cadre_renderer_set_measuring(ANY(renderers), v.x > 0); return CADRE_OK;
    default: cadre_overlay_clear(overlay); return CADRE_OK;
    }
}

static void step(world *w);

static void on_done(cadre_status, void *user) {
    world *w = user;
    w->answered++;
    if (w->steps_left && one_in(w, 2)) replace_an_object(w, false);
    for (int i = 0; i < 3 && w->steps_left; i++) step(w);
}

static void on_pixels(cadre_status status, const cadre_image *, void *w) { on_done(status, w); }

static void on_pick(cadre_status status, const cadre_pick *, void *w) { on_done(status, w); }

static cadre_status count_request(world *w, cadre_status status) {
    w->asked += status == CADRE_OK;
    return status;
}

static cadre_status record(world *w) {
    const cadre_frame frame = w->frame;
    const cadre_view view = any_view(w);
    cadre_renderer *renderer = ANY(renderers);
    cadre_scene *scene = ANY(scenes);
    cadre_object object = {.mesh = ANY(meshes)};
    object.material = ANY(materials);
    switch (below(w, 12)) {
    case 0:
    case 1:
    case 2: return cadre_renderer_draw_scene(renderer, frame, &view, scene);
    case 3:
    case 4: return cadre_renderer_draw(renderer, frame, &view, &object);
    case 5:
        return count_request(w,
                             cadre_renderer_pick(renderer, frame, &view, scene, 8, 8, on_pick, w));
    case 6: return count_request(w, cadre_frame_read(frame, view.target, on_pixels, w));
    case 7: return count_request(w, cadre_frame_on_done(frame, on_done, w));
    case 8: return cadre_simulation_step(ANY(simulations), frame, scene, nullptr);
    case 9: return cadre_overlay_draw_world(ANY(overlays), frame, renderer, &view);
    case 10: return cadre_overlay_draw_screen(ANY(overlays), frame, view.target);
    default: return cadre_texture_copy_target(ANY(textures), frame, view.target);
    }
}

static cadre_status drive(world *w) {
    cadre_context *context = w->kit->context;
    switch (below(w, 16)) {
    case 0: return cadre_frame_present(w->frame);
    case 1: return cadre_frame_submit(w->frame);
    case 2: return cadre_context_poll(context);
    case 3: return cadre_context_resize(context, 8 * below(w, 4), KIT_SIDE);
    case 4:
        return cadre_frame_begin_pass(
            w->frame, &(cadre_pass_desc){.target = ANY(targets), .depth = true}, nullptr);
    case 5: {
        WGPUCommandEncoder encoder = one_in(w, 5) ? cadre_frame_encoder(w->frame) : nullptr;
        if (encoder) gpu_spoil(encoder);
        w->is_spoiled |= encoder != nullptr;
        return CADRE_OK;
    }
    case 6:
    case 7:
    case 8:
    case 9:
    case 10: return cadre_frame_end_pass(w->frame);
    default: {
        const cadre_status status = cadre_context_next_frame(context, &w->frame);
        if (status == CADRE_OK) w->is_spoiled = false;
        return status;
    }
    }
}

static void step(world *w) {
    w->steps_left--;
    const uint32_t kind = below(w, 20);
    if (kind < 2) replace_an_object(w, false);
    const cadre_status status = kind < 10   ? change_a_scene(w)
                                : kind < 12 ? change_the_rest(w)
                                : kind < 14 ? record(w)
                                            : drive(w);
    w->accepted += status == CADRE_OK;
    const bool is_refusal = status <= CADRE_ERROR_NOT_FOUND || status == CADRE_ERROR_LIMIT ||
                            status == CADRE_ERROR_UNSUPPORTED;
    assert_that(is_refusal || (status == CADRE_ERROR_GPU && w->is_spoiled),
                "seed %llu, step %d: %s", (unsigned long long)w->first_seed, STEPS - w->steps_left,
                cadre_last_error());
}

static void run_sequence(kit *k, uint64_t seed) {
    world *w = &(world){seed, seed, STEPS, .kit = k};
    while (w->steps_left) step(w);
    // Slots are picked at random, and this many picks miss none.
    for (int i = 0; i < 10000; i++) replace_an_object(w, true);
    cadre_frame_end_pass(w->frame);
    cadre_frame_present(w->frame);
    assert_ok(cadre_context_resize(k->context, KIT_SIDE, KIT_SIDE));
    assert_ok(cadre_context_wait(k->context));
    assert_int_equal(w->answered, w->asked);
    assert_true(w->asked > 40 && w->accepted > STEPS / 4);
    assert_int_equal(count_pixels(render(k->f), PIXEL_GREEN), KIT_SIDE * KIT_SIDE);
}

static void no_sequence_aborts_leaks_or_has_a_command_refused(void **) {
    kit *k = kit_open();
    for (uint64_t seed = 1; seed <= seed_count(1); seed++) run_sequence(k, seed);
    kit_close(k);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sequence_aborts_leaks_or_has_a_command_refused)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
