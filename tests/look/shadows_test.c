// Where shadows fall, against rays traced through the same boxes and spheres.
#include "look/look_fixture.h"

typedef struct solid {
    cadre_vec3 center, half_size; // A sphere has its radius in all three.
    bool is_round;
} solid;

static const solid yard[] = {
    {{0, 0.5f, 0}, {0.5f, 0.5f, 0.5f}, false},
    {{-1.6f, 0.6f, 0.8f}, {0.6f, 0.6f, 0.6f}, true},
    {{1.5f, 0.5f, 1}, {0.6f, 0.5f, 0.01f}, false},     // A wall too thin to hide any detachment.
    {{0.5f, 1.3f, -1.5f}, {0.9f, 0.13f, 0.5f}, false}, // A shelf in the air.
};

typedef struct stage {
    float scale;       // Metres to each unit of `yard`.
    cadre_vec3 origin; // In metres.
    float floor_side;
    bool floor_casts;
} stage;

typedef struct hit {
    float distance;
    cadre_vec3 normal;
} hit;

static hit hit_solid(const solid *s, ray r) {
    const cadre_vec3 from = cadre_vec3_sub(r.origin, s->center);
    if (s->is_round) {
        const float along = -cadre_vec3_dot(from, r.direction);
        const float miss = cadre_vec3_length(ray_at((ray){from, r.direction}, along));
        if (miss > s->half_size.x) return (hit){.distance = INFINITY};
        const float depth = sqrtf(s->half_size.x * s->half_size.x - miss * miss);
        if (along + depth < 0) return (hit){.distance = INFINITY};
        return (hit){along - depth,
                     cadre_vec3_normalize(ray_at((ray){from, r.direction}, along - depth))};
    }
    static const cadre_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    hit entry = {.distance = -INFINITY};
    float exit = INFINITY;
    for (int i = 0; i < 3; i++) {
        const float speed = cadre_vec3_dot(r.direction, axes[i]) + 1e-12f;
        const float middle = -cadre_vec3_dot(from, axes[i]) / speed;
        const float half = cadre_vec3_dot(s->half_size, axes[i]) / fabsf(speed);
        if (middle - half > entry.distance)
            entry = (hit){middle - half, cadre_vec3_scale(axes[i], -copysignf(1, speed))};
        exit = fminf(exit, middle + half);
    }
    return entry.distance <= exit && exit > 0 ? entry : (hit){.distance = INFINITY};
}

static hit trace(ray r) {
    hit nearest = {r.direction.y < 0 ? -r.origin.y / r.direction.y : INFINITY, {0, 1, 0}};
    for (size_t i = 0; i < COUNT_OF(yard); i++) {
        const hit found = hit_solid(&yard[i], r);
        if (found.distance < nearest.distance) nearest = found;
    }
    return nearest;
}

static cadre_vec3 in_metres(const stage *s, cadre_vec3 point) {
    return cadre_vec3_add(cadre_vec3_scale(point, s->scale), s->origin);
}

static void build(render_fixture *f, const stage *s) {
    cadre_scene_clear(f->scene);
    look_resize(f, 128, 96);
    const cadre_entity floor = look_add_floor(f, s->floor_side * s->scale, s->floor_casts);
    assert_ok(cadre_entity_set_position(f->scene, floor, s->origin));
    cadre_mesh *ball = cadre_mesh_sphere(f->context, 0.5f, 0);
    for (size_t i = 0; i < COUNT_OF(yard); i++) {
        look_add(f,
                 (cadre_entity_desc){yard[i].is_round ? ball : f->cube,
                                     .position = in_metres(s, yard[i].center),
                                     .scale = cadre_vec3_scale(yard[i].half_size, 2 * s->scale)},
                 (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    }
    cadre_mesh_release(ball);
    f->view.disabled_optimizations = CADRE_OPTIMIZATION_DETAIL_LEVELS;
    f->view.camera = (cadre_camera){.near_plane = 0.01f * s->scale};
    cadre_camera_look_at(&f->view.camera, in_metres(s, (cadre_vec3){2, 4.5f, 5.5f}), s->origin);
}

typedef struct source {
    cadre_vec3 place; // Of a lamp, or the direction toward a sun.
    bool is_lamp;
    cadre_vec3 channel; // The one in which it shines.
} source;

// How many of the points within `margin` of a surface's point see the light: 0, 1 or some share.
static float share_lit(cadre_vec3 point, cadre_vec3 normal, float margin, const source *light) {
    int lit = 0;
    for (int i = 0; i < 27; i++) {
        const cadre_vec3 step = {(float)(i % 3 - 1), (float)(i / 3 % 3 - 1),
                                 (float)(i / 9 % 3 - 1)};
        const float rise = cadre_vec3_dot(step, normal);
        const cadre_vec3 offset =
            cadre_vec3_add(step, cadre_vec3_scale(normal, fabsf(rise) - rise + 0.01f));
        const cadre_vec3 from = ray_at((ray){point, offset}, margin);
        const cadre_vec3 path = light->is_lamp ? cadre_vec3_sub(light->place, from) : light->place;
        lit += trace((ray){from, cadre_vec3_normalize(path)}).distance >=
               (light->is_lamp ? cadre_vec3_length(path) : INFINITY);
    }
    return (float)lit / 27;
}

static bool is_silhouette(ray sight, hit seen) {
    for (int i = 0; i < 4; i++) {
        const cadre_vec3 nudge = {i & 1 ? 0.01f : -0.01f, i & 2 ? 0.015f : -0.015f, 0};
        const hit other = trace((ray){cadre_vec3_add(sight.origin, nudge), sight.direction});
        if (fabsf(other.distance - seen.distance) > 0.1f ||
            cadre_vec3_dot(other.normal, seen.normal) < 0.9f)
            return true;
    }
    return false;
}

// Away from the edges of shadows by `margin`, each pixel must be as it is without them, or black.
static void assert_shadows(render_fixture *f, const stage *s, source light, float margin,
                           const char *name) {
    f->view.lighting.no_shadows = true;
    render_reference(f, f->scene, 0);
    f->view.lighting.no_shadows = false;
    render(f);
    size_t counts[2] = {};
    for (uint32_t at = 0; at < 128 * 96; at++) {
        ray sight = look_ray(f, at % 128, at / 128);
        sight.origin = cadre_vec3_scale(cadre_vec3_sub(sight.origin, s->origin), 1 / s->scale);
        const hit seen = trace(sight);
        const float open =
            cadre_vec3_dot(light_at(&f->reference, at % 128, at / 128), light.channel);
        if (open < 0.03f || seen.distance > 30 || is_silhouette(sight, seen)) continue;
        const float lit = share_lit(ray_at(sight, seen.distance), seen.normal, margin, &light);
        if (lit > 0 && lit < 1) continue;
        const float found =
            cadre_vec3_dot(light_at(&f->picture, at % 128, at / 128), light.channel);
        assert_that(fabsf(found - lit * open) < 0.02f * open + 0.003f,
                    "%s at scale %g: pixel (%u, %u) is %.3f, not %.3f", name, (double)s->scale,
                    at % 128, at / 128, (double)found, (double)(lit * open));
        counts[lit > 0]++;
    }
    assert_that(counts[0] > 20 && counts[1] > 1000, "%s: only %zu dark and %zu lit pixels", name,
                counts[0], counts[1]);
}

static source shine(render_fixture *f, float elevation_degrees) {
    const cadre_vec3 slant = tilted(90 - elevation_degrees);
    const cadre_vec3 direction = {-0.6f * slant.x, slant.z, -0.8f * slant.x};
    f->view.lighting.no_sun = false;
    f->view.lighting.sun = (cadre_sun){direction, .intensity = 3};
    return (source){direction, .channel.x = 1};
}

static void sun_shadows_are_right_from_a_centimetre_to_a_kilometre(void **state) {
    render_fixture *f = *state;
    const float scales[] = {0.002f, 1, 200};
    for (size_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        // A floor that casts makes the scene large enough for cascades.
        const stage s = {scales[i / 2], .floor_side = 60, .floor_casts = i % 2};
        build(f, &s);
        assert_shadows(f, &s, shine(f, 50), 0.07f, "a high sun");
        assert_int_equal(cadre_renderer_get_stats(f->renderer).shadow_passes, i % 2 ? 4 : 1);
        assert_shadows(f, &s, shine(f, 4), 0.07f, "a grazing sun");
    }
}

static void a_coarse_map_has_no_acne(void **state) {
    render_fixture *f = *state;
    const stage s = {1, .floor_side = 12, .floor_casts = true};
    build(f, &s);
    f->view.lighting.shadow_size = 500;
    for (int degrees = 3; degrees < 80; degrees *= 2)
        assert_shadows(f, &s, shine(f, (float)degrees), 0.25f, "a coarse map");
}

static void sun_shadows_are_right_far_from_the_origin_and_on_a_vast_floor(void **state) {
    render_fixture *f = *state;
    const stage far = {1, {20'000, 300, -9000}, 60, true};
    build(f, &far);
    assert_shadows(f, &far, shine(f, 40), 0.07f, "far away");
    const stage vast = {1, .floor_side = 1000, .floor_casts = true};
    build(f, &vast);
    assert_shadows(f, &vast, shine(f, 40), 0.15f, "a vast floor");
}

static void an_orthographic_view_has_sharp_shadows_on_a_vast_floor(void **state) {
    render_fixture *f = *state;
    const stage s = {1, .floor_side = 1000, .floor_casts = true};
    build(f, &s);
    f->view.camera.ortho_height = 6;
    assert_shadows(f, &s, shine(f, 40), 0.05f, "from the side");
    cadre_camera_look_at(&f->view.camera, (cadre_vec3){0, 20, 0}, (cadre_vec3){});
    assert_shadows(f, &s, shine(f, 40), 0.05f, "from above");
}

static void lamp_shadows_are_right_at_every_scale(void **state) {
    render_fixture *f = *state;
    const float scales[] = {0.002f, 1, 200};
    for (size_t i = 0; i < 3 * COUNT_OF(scales); i++) {
        const stage s = {scales[i / 3], .floor_side = 60, .floor_casts = true};
        build(f, &s);
        const cadre_light kinds[] = {{.type = CADRE_LIGHT_POINT},
                                     {CADRE_LIGHT_SPOT, .inner_angle = 0.7f, .outer_angle = 0.9f},
                                     {CADRE_LIGHT_SPOT, .inner_angle = 1.3f, .outer_angle = 1.5f}};
        cadre_light light = kinds[i % 3];
        light.intensity = 12 * s.scale * s.scale;
        light.casts_shadow = true;
        const source lamp = {{-0.3f, i % 3 == 1 ? 2.8f : 1.7f, -0.9f}, true, .channel.x = 1};
        look_add_light(f, in_metres(&s, lamp.place), (cadre_vec3){0.2f, -1, 0.5f}, light);
        assert_shadows(f, &s, lamp, 0.05f, "a lamp");
    }
}

static void several_suns_and_lamps_each_have_their_own_shadow(void **state) {
    render_fixture *f = *state;
    for (int i = 0; i < 3; i++) {
        const stage s = {1, .floor_side = 60, .floor_casts = i > 0};
        const source sources[] = {{{-3, 3, -2}, i == 2, {1, 0, 0}},
                                  {{3, 3, -1}, i == 2, {0, 1, 0}},
                                  {{-3, 3, 2}, false, {0, 0, 1}}};
        build(f, &s);
        for (size_t k = 0; k < COUNT_OF(sources); k++) {
            const bool is_lamp = sources[k].is_lamp;
            look_add_light(f, sources[k].place, cadre_vec3_scale(sources[k].place, -1),
                           (cadre_light){is_lamp ? CADRE_LIGHT_POINT : CADRE_LIGHT_DIRECTIONAL,
                                         sources[k].channel, is_lamp ? 25 : 3,
                                         .casts_shadow = true});
        }
        for (int k = 0; k < 4 * i; k++) // Enough for the lamps to be clustered.
            look_add_light(f, (cadre_vec3){0, -9, 0}, tilted(0), (cadre_light){.range = 1});
        for (size_t k = 0; k < COUNT_OF(sources); k++)
            assert_shadows(f, &s, sources[k], 0.07f, "one of several");
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        look_test(sun_shadows_are_right_from_a_centimetre_to_a_kilometre),
        look_test(a_coarse_map_has_no_acne),
        look_test(sun_shadows_are_right_far_from_the_origin_and_on_a_vast_floor),
        look_test(an_orthographic_view_has_sharp_shadows_on_a_vast_floor),
        look_test(lamp_shadows_are_right_at_every_scale),
        look_test(several_suns_and_lamps_each_have_their_own_shadow),
    };
    return run_render_tests(tests, argc, argv);
}
