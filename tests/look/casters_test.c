// What casts a shadow, and how shadows behave from one frame to the next.
#include "look/look_fixture.h"
#include "render/renderer.h"

// A pixel is a metre. The sun slants so that a shadow falls as far along -X as its caster is high.
static void light_a_wall(render_fixture *f, bool wall_casts) {
    look_resize(f, 32, 32);
    f->view.camera = (cadre_camera){.position = {16, -16, 20}, .ortho_height = 32};
    f->view.lighting = (cadre_lighting){.sun = {tilted(45), .intensity = CADRE_PI * sqrtf(0.5f)},
                                        .no_environment = true};
    look_add(f, (cadre_entity_desc){f->quad, .scale = grey(500), .no_shadow = !wall_casts},
             (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
}

// A square of side 8 whose shadow is from 4 to 12 in x, and from 12 to 20 in y.
static cadre_entity add_caster(render_fixture *f, cadre_mesh *mesh, cadre_material *material) {
    return render_add(
        f, (cadre_entity_desc){mesh, material, .position = {24, -16, 16}, .scale = grey(8)});
}

#define assert_lit(f, x, y) assert_light(light_at(&(f)->picture, x, y), grey(0.5f), 0.01f, "lit")
#define assert_dark(f, x, y) assert_light(light_at(&(f)->picture, x, y), grey(0), 0, "shadowed")

static uint32_t shadow_passes(render_fixture *f) {
    render(f);
    return cadre_renderer_get_stats(f->renderer).shadow_passes;
}

static void a_masked_caster_has_the_holes_that_it_has_now(void **state) {
    render_fixture *f = *state;
    light_a_wall(f, false);
    uint32_t texels[] = {0xffffffff, 0};
    const cadre_image image = {2, 1, .pixels = texels};
    cadre_material_desc desc = {.alpha_mode = CADRE_ALPHA_MASK};
    cadre_map *map = &desc.maps[CADRE_MAP_BASE_COLOR];
    *map = (cadre_map){cadre_texture_create(f->context, &image, CADRE_COLOR_SPACE_SRGB),
                       .sampling.nearest_magnify = true};
    cadre_material *material = render_material(f, desc);
    const cadre_entity caster = add_caster(f, f->quad, material);
    render(f);
    assert_dark(f, 7, 16);
    assert_lit(f, 8, 16);

    texels[0] = 0;
    texels[1] = 0xffffffff;
    assert_ok(cadre_texture_update(map->texture, &image));
    render(f);
    assert_lit(f, 7, 16);
    assert_dark(f, 8, 16);

    assert_ok(cadre_entity_set_color(f->scene, caster, (cadre_color){1, 1, 1, 0.4f}));
    render(f);
    assert_lit(f, 8, 16);
    desc.alpha_cutoff = 0.3f;
    assert_ok(cadre_material_set(material, &desc));
    render(f);
    assert_dark(f, 8, 16);
    cadre_texture_release(map->texture);
    cadre_material_release(material);
}

static void a_posed_caster_casts_its_pose(void **state) {
    render_fixture *f = *state;
    const cadre_vec3 corners[] = {
        {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}};
    const cadre_vec3 lower[] = {{0, -1, 0}, {0, -1, 0}, {}, {}};
    cadre_mesh *mesh = cadre_mesh_create(
        f->context, &(cadre_mesh_desc){.vertex_count = 4,
                                       .positions = corners,
                                       .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                                       .index_count = 6,
                                       .joints_per_vertex = 1,
                                       .joints = (uint16_t[]){0, 0, 1, 1},
                                       .weights = (float[]){1, 1, 1, 1},
                                       .morph_targets = &(cadre_morph_target){.positions = lower},
                                       .morph_target_count = 1});
    for (int with_cascades = 0; with_cascades < 2; with_cascades++) {
        cadre_scene_clear(f->scene);
        light_a_wall(f, with_cascades);
        const cadre_entity caster = add_caster(f, mesh, nullptr);
        const cadre_entity joints[] = {add_caster(f, nullptr, nullptr),
                                       add_caster(f, nullptr, nullptr)};
        assert_ok(cadre_entity_set_skin(f->scene, caster, joints, nullptr, 2));
        render(f);
        assert_lit(f, 8, 11);
        assert_dark(f, 8, 12);
        assert_dark(f, 8, 19);
        assert_lit(f, 8, 20);
        assert_ok(cadre_entity_set_position(f->scene, joints[1], (cadre_vec3){24, -7, 16}));
        render(f);
        assert_lit(f, 8, 2);
        assert_dark(f, 8, 3);
        assert_ok(cadre_entity_set_morph_weights(f->scene, caster, &(float){0.75f}, 1));
        render(f);
        assert_dark(f, 8, 25);
        assert_lit(f, 8, 26);
    }
    cadre_mesh_release(mesh);
}

static void a_caster_far_behind_the_camera_casts_unless_its_layer_is_hidden(void **state) {
    render_fixture *f = *state;
    for (int with_cascades = 0; with_cascades < 2; with_cascades++) {
        cadre_scene_clear(f->scene);
        light_a_wall(f, with_cascades);
        render_add(f, (cadre_entity_desc){f->cube, .position = {908, -16, 900}, .scale = grey(8),
                                          .layers = 2});
        f->view.hidden_layers = 0;
        render(f);
        assert_dark(f, 8, 16);
        assert_lit(f, 8, 21);
        f->view.hidden_layers = 2;
        render(f);
        assert_lit(f, 8, 16);
    }
}

static void sun_shadows_end_at_the_shadow_distance(void **state) {
    render_fixture *f = *state;
    light_a_wall(f, true);
    add_caster(f, f->quad, nullptr);
    f->view.lighting.shadow_distance = 23;
    render(f);
    assert_dark(f, 8, 16);
    f->view.lighting.shadow_distance = 19;
    render(f);
    assert_lit(f, 8, 16);
}

// A point in the soft edge is the first to show any shift of the map's texels.
static void a_soft_edge_keeps_still_while_the_camera_moves(void **state) {
    render_fixture *f = *state;
    light_a_wall(f, true);
    add_caster(f, f->quad, nullptr);
    look_resize(f, 65, 65);
    f->view.lighting.shadow_size = 256;
    f->view.camera = (cadre_camera){.fov = 0.5f};
    const cadre_vec3 edge = {8, -12, 0};
    float first = 0;
    for (int i = 0; i < 20; i++) {
        const float turn = 0.3f * (float)i;
        const cadre_vec3 offset = {cosf(turn), sinf(turn), 3 + 0.01f * (float)i};
        cadre_camera_look_at(&f->view.camera, cadre_vec3_add(edge, offset), edge);
        const float light = look_middle(f).x;
        if (i == 0) first = light;
        assert_near(first, 0.25, 0.15);
        assert_near(light, first, 0.002);
    }
}

static void still_maps_are_drawn_once(void **state) {
    render_fixture *f = *state;
    light_a_wall(f, false);
    const cadre_entity caster = add_caster(f, f->quad, nullptr);
    const cadre_entity lamp = look_add_light(f, (cadre_vec3){30.1f, -16.3f, 19.7f}, tilted(0),
                                             (cadre_light){.range = 50, .casts_shadow = true});
    assert_int_equal(shadow_passes(f), 1 + 6);
    f->view.camera.position.x += 0.37f;
    assert_ok(cadre_entity_set_color(f->scene, caster, COLOR_RED));
    assert_int_equal(shadow_passes(f), 0);
    f->view.lighting.sun.direction = tilted(44);
    assert_int_equal(shadow_passes(f), 1);
    assert_ok(
        cadre_entity_set_light(f->scene, lamp, &(cadre_light){.range = 60, .casts_shadow = true}));
    assert_int_equal(shadow_passes(f), 6);

    light_a_wall(f, true);
    assert_int_equal(shadow_passes(f), 4 + 6);
    assert_int_equal(shadow_passes(f), 0);
}

static void receive_count(const void *bytes, size_t size, void *count) {
    if (bytes) memcpy(count, bytes, size);
}

// Renders, and sums them over the cascades.
static uint32_t casters_drawn(render_fixture *f) {
    uint32_t count = UINT32_MAX;
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    assert_ok(cadre_gpu_read_buffer(f->context, f->renderer->casters.totals.buffer, 0, sizeof count,
                                    receive_count, &count));
    render_finish(f, frame);
    assert_ok(cadre_context_wait(f->context));
    assert_int_not_equal(count, UINT32_MAX);
    return count;
}

static void a_walk_through_a_still_scene_seldom_draws_its_casters(void **state) {
    render_fixture *f = *state;
    look_resize(f, 32, 32);
    f->view.lighting.no_sun = false;
    for (int x = -15; x < 15; x++) {
        for (int z = -15; z < 15; z++) {
            render_add(f,
                       (cadre_entity_desc){f->cube, .position = {4 * (float)x, 0, 4 * (float)z}});
        }
    }
    f->view.camera.position = (cadre_vec3){2, 1, 0};
    const uint32_t first = casters_drawn(f);
    assert_true(first >= 400); // At least those ahead of the camera.
    uint32_t later = 0;
    for (int step = 0; step < 30; step++) {
        f->view.camera.position.z -= 0.05f;
        later += casters_drawn(f);
    }
    assert_between(later, 1, first);
}

static void the_nearest_lamps_get_the_shadow_maps(void **state) {
    render_fixture *f = *state;
    light_a_wall(f, false);
    f->view.lighting.no_sun = true;
    f->view.lighting.shadow_size = 256;
    add_caster(f, f->quad, nullptr);
    // The farther ones are behind the wall.
    for (int i = 0; i < 10; i++) {
        look_add_light(f, (cadre_vec3){16, -16, -9}, tilted(0),
                       (cadre_light){.range = 90, .casts_shadow = true});
    }
    look_add_light(f, (cadre_vec3){28, -16, 20}, tilted(0),
                   (cadre_light){.intensity = 900, .casts_shadow = true});
    assert_int_equal(shadow_passes(f), 8 * 6);
    assert_dark(f, 8, 16);
    assert_true(light_at(&f->picture, 30, 16).x > 0.5f);
}

static cadre_vec3 somewhere(uint64_t *seed, float reach, float height) {
    return (cadre_vec3){random_between(seed, -reach, reach), height * random_between(seed, 0.2f, 1),
                        random_between(seed, -reach, reach)};
}

static void kept_maps_give_the_picture_that_new_ones_do(void **state) {
    render_fixture *f = *state;
    uint64_t seed = 7;
    look_resize(f, 48, 48);
    f->view.lighting =
        (cadre_lighting){.sun.direction = {1, 2, 1}, .no_environment = true, .shadow_size = 128};
    const cadre_entity floor = look_add_floor(f, 80, true);
    cadre_entity things[40];
    for (size_t i = 0; i < COUNT_OF(things); i++)
        things[i] = render_add(f, (cadre_entity_desc){f->cube, .position = somewhere(&seed, 8, 3)});
    for (int i = 0; i < 3; i++) {
        things[i] = look_add_light(f, somewhere(&seed, 9, 6), somewhere(&seed, 1, -3),
                                   (cadre_light){(cadre_light_type)i, .intensity = i == 2 ? 1 : 9,
                                                 .range = 8, .casts_shadow = true});
    }
    cadre_vec3 eye = {5, 5, 5};
    for (int frame = 0; frame < 80; frame++) {
        const cadre_entity thing = things[random_below(&seed, 8)];
        switch (random_below(&seed, 14)) {
        case 0:
            assert_ok(cadre_entity_set_position(f->scene, thing, somewhere(&seed, 8, 3)));
            break;
        case 1: assert_ok(cadre_entity_set_hidden(f->scene, thing, frame % 2)); break;
        case 2: assert_ok(cadre_entity_set_casts_shadow(f->scene, floor, frame % 2)); break;
        case 3: f->view.lighting.sun.direction = somewhere(&seed, 1, 3); break;
        case 4: f->view.lighting.shadow_distance = (float)(frame % 3 * 15); break;
        case 5: eye = somewhere(&seed, 25, 25); break;
        case 6: look_resize(f, 48, frame % 2 ? 48 : 40); break;
        case 7: break;
        default: eye = cadre_vec3_add(eye, somewhere(&seed, 0.7f, 0.1f));
        }
        cadre_camera_look_at(&f->view.camera, eye, (cadre_vec3){});
        render(f);
        cadre_renderer_release(f->plain_renderer);
        f->plain_renderer = cadre_renderer_create(f->context);
        render_reference(f, f->scene, 0);
        assert_that(count_changed_pixels(&f->picture, &f->reference) == 0, "frame %d", frame);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        look_test(a_masked_caster_has_the_holes_that_it_has_now),
        look_test(a_posed_caster_casts_its_pose),
        look_test(a_caster_far_behind_the_camera_casts_unless_its_layer_is_hidden),
        look_test(sun_shadows_end_at_the_shadow_distance),
        look_test(a_soft_edge_keeps_still_while_the_camera_moves),
        look_test(still_maps_are_drawn_once),
        look_test(a_walk_through_a_still_scene_seldom_draws_its_casters),
        look_test(the_nearest_lamps_get_the_shadow_maps),
        look_test(kept_maps_give_the_picture_that_new_ones_do),
    };
    return run_render_tests(tests, argc, argv);
}
