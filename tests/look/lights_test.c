// Directional, point and spot lights, against the formulas of KHR_lights_punctual.
#include "look/look_fixture.h"

typedef struct lamp {
    cadre_vec3 position, toward;
    cadre_light light;
} lamp;

static float saturate(float value) { return fminf(fmaxf(value, 0), 1); }

// What a white matte floor reflects of it.
static cadre_vec3 lit_floor(const lamp *from, cadre_vec3 point) {
    const cadre_light *light = &from->light;
    const cadre_vec3 axis = cadre_vec3_normalize(from->toward);
    const cadre_vec3 color = cadre_vec3_scale(light->color, light->intensity / CADRE_PI);
    if (light->type == CADRE_LIGHT_DIRECTIONAL) return cadre_vec3_scale(color, saturate(-axis.y));
    const cadre_vec3 path = cadre_vec3_sub(point, from->position);
    const float distance = cadre_vec3_length(path);
    if (light->range > 0 && distance > light->range) return (cadre_vec3){};
    float strength = saturate(-path.y / distance) / (distance * distance);
    if (light->range > 0) strength *= 1 - powf(distance / light->range, 4);
    if (light->type == CADRE_LIGHT_SPOT) {
        const float outer = cosf(light->outer_angle);
        strength *= powf(saturate((cadre_vec3_dot(path, axis) / distance - outer) /
                                  (cosf(light->inner_angle) - outer)),
                         2);
    }
    return cadre_vec3_scale(color, strength);
}

static void add_lamps(render_fixture *f, const lamp *lamps, size_t count) {
    look_resize(f, 64, 48);
    look_add_floor(f, 400, true);
    for (size_t i = 0; i < count; i++)
        look_add_light(f, lamps[i].position, lamps[i].toward, lamps[i].light);
}

static void assert_floor_is_the_sum(render_fixture *f, const lamp *lamps, size_t count) {
    const cadre_image *picture = render(f);
    size_t lit = 0;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            const ray sight = look_ray(f, x, y);
            const float distance = -sight.origin.y / sight.direction.y;
            if (distance < 0.1f || distance > 100) continue;
            cadre_vec3 sum = {};
            for (size_t i = 0; i < count; i++)
                sum = cadre_vec3_add(sum, lit_floor(&lamps[i], ray_at(sight, distance)));
            assert_light(light_at(picture, x, y),
                         ((cadre_vec3){saturate(sum.x), saturate(sum.y), saturate(sum.z)}), 0.02f,
                         "pixel (%u, %u)", x, y);
            lit += cadre_vec3_length(sum) > 0.01f;
        }
    }
    assert_true(lit > 100);
}

static void each_kind_of_light_follows_its_formula(void **state) {
    render_fixture *f = *state;
    const lamp lamps[] = {
        {{0, 1, 0}, {0, -1, 0}, {CADRE_LIGHT_POINT, {1, 0.5f, 0.2f}, .intensity = 3}},
        {{0, 1, 0}, {0, -1, 0}, {CADRE_LIGHT_POINT, {1, 1, 1}, 3, .range = 2}},
        {{-1, 2, 0},
         {1, -2, 0},
         {CADRE_LIGHT_SPOT, {0.2f, 1, 1}, 12, 4, 0.2f, .outer_angle = 0.6f}},
        {{5, 5, 5}, {1, -2, 3}, {CADRE_LIGHT_DIRECTIONAL, {1, 0.2f, 1}, .intensity = 2}},
    };
    cadre_camera_look_at(&f->view.camera, (cadre_vec3){1, 5, 3}, (cadre_vec3){});
    for (size_t i = 0; i < COUNT_OF(lamps); i++) {
        cadre_scene_clear(f->scene);
        add_lamps(f, &lamps[i], 1);
        assert_floor_is_the_sum(f, &lamps[i], 1);
    }
    cadre_scene_clear(f->scene);
    add_lamps(f, lamps, COUNT_OF(lamps));
    assert_floor_is_the_sum(f, lamps, COUNT_OF(lamps));
}

static void a_thousand_clustered_lights_add_up_to_their_sum(void **state) {
    render_fixture *f = *state;
    static lamp lamps[1100]; // More than one word of a cluster's summary can tell of.
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(lamps); i++) {
        const float range = i % 50 ? random_between(&seed, 0.7f, 3) : 25;
        lamps[i] = (lamp){
            {random_between(&seed, -15, 15), random_between(&seed, 0.3f, 1),
             random_between(&seed, -15, 15)},
            {random_between(&seed, -1, 1), -1, random_between(&seed, -1, 1)},
            {i < 3 ? CADRE_LIGHT_DIRECTIONAL : (i % 3 ? CADRE_LIGHT_POINT : CADRE_LIGHT_SPOT),
             {random_between(&seed, 0, 1), random_between(&seed, 0, 1), 0.5f},
             0.1f,
             range,
             0.3f,
             .outer_angle = 1}};
    }
    add_lamps(f, lamps, COUNT_OF(lamps));

    const struct {
        cadre_vec3 eye;
        float fov, ortho_height;
    } views[] = {
        {.eye = {0, 45, 20}}, {{3, 0.8f, 4}, .fov = 1.8f}, {{9, 20, 20}, .ortho_height = 20}};

    for (size_t i = 0; i < COUNT_OF(views); i++) {
        f->view.camera = (cadre_camera){.fov = views[i].fov, .ortho_height = views[i].ortho_height};
        cadre_camera_look_at(&f->view.camera, views[i].eye, (cadre_vec3){});
        assert_floor_is_the_sum(f, lamps, COUNT_OF(lamps));
    }
}

static void a_light_follows_its_parent_and_goes_out_when_hidden(void **state) {
    render_fixture *f = *state;
    lamp spot = {
        {0, 0, 2}, {0, 0, -1}, {CADRE_LIGHT_SPOT, {1, 1, 1}, 9, 5, 0.3f, .outer_angle = 0.8f}};
    add_lamps(f, nullptr, 0);
    const cadre_entity arm =
        render_add(f, (cadre_entity_desc){
                          .position.x = 1,
                          .rotation = cadre_quat_axis_angle((cadre_vec3){1, 0, 0}, -CADRE_PI / 2)});
    assert_ok(cadre_entity_set_parent(
        f->scene, look_add_light(f, spot.position, spot.toward, spot.light), arm));
    cadre_camera_look_at(&f->view.camera, (cadre_vec3){1, 5, 3}, (cadre_vec3){});
    spot.position = (cadre_vec3){1, 2, 0};
    spot.toward = (cadre_vec3){0, -1, 0};
    assert_floor_is_the_sum(f, &spot, 1);
    assert_ok(cadre_entity_set_hidden(f->scene, arm, true));
    assert_light(look_middle(f), grey(0), 0, "hidden");
}

static void the_default_sun_gives_way_to_the_lights_of_a_scene(void **state) {
    render_fixture *f = *state;
    add_lamps(f, nullptr, 0);
    f->view.lighting.no_sun = false;
    cadre_camera_look_at(&f->view.camera, (cadre_vec3){1, 5, 3}, (cadre_vec3){});
    assert_true(look_middle(f).x > 0.3f);
    look_add_light(f, (cadre_vec3){}, (cadre_vec3){0, -1, 0},
                   (cadre_light){CADRE_LIGHT_DIRECTIONAL, .intensity = 0.1f * CADRE_PI});
    assert_light(look_middle(f), grey(0.1f), 0.002f, "the scene's alone");
    f->view.lighting.sun = (cadre_sun){{0, 1, 0}, .intensity = 0.2f * CADRE_PI};
    assert_light(look_middle(f), grey(0.3f), 0.002f, "with a sun that is aimed");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        look_test(each_kind_of_light_follows_its_formula),
        look_test(a_thousand_clustered_lights_add_up_to_their_sum),
        look_test(a_light_follows_its_parent_and_goes_out_when_hidden),
        look_test(the_default_sun_gives_way_to_the_lights_of_a_scene),
    };
    return run_render_tests(tests, argc, argv);
}
