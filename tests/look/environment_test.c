// Light from a panorama, against sums over all its texels, and the default light.
#include "assets/studio.h"
#include "look/look_fixture.h"
#include "look/reference_brdf.h"
#include "support/process.h"

#include <stdio.h>

typedef cadre_vec3 sky_fn(cadre_vec3 direction);

// The middle of a panorama is +X, a quarter to its right is +Z, and the top is +Y.
static cadre_vec3 direction_of(uint32_t texel, uint32_t width) {
    const uint32_t row = texel / width;
    const float longitude = 2 * CADRE_PI * (((float)(texel % width) + 0.5f) / (float)width - 0.5f);
    const float from_top = 2 * CADRE_PI * ((float)row + 0.5f) / (float)width;
    return (cadre_vec3){sinf(from_top) * cosf(longitude), cosf(from_top),
                        sinf(from_top) * sinf(longitude)};
}

static cadre_vec3 compass(cadre_vec3 d) {
    return cadre_vec3_add(cadre_vec3_scale(d, 0.3f), grey(0.5f));
}

// A dark ground, a blue sky and a small sun that gives more light than both.
static cadre_vec3 outdoors(cadre_vec3 d) {
    if (cadre_vec3_dot(d, (cadre_vec3){0.48f, 0.6f, 0.64f}) > 0.9993f)
        return (cadre_vec3){400, 320, 200};
    return d.y > 0 ? (cadre_vec3){0.1f, 0.2f, 0.4f} : (cadre_vec3){0.06f, 0.05f, 0.02f};
}

static cadre_vec3 studio(cadre_vec3 d) {
    float radiance = 0;
    cadre_studio_radiance(&d, 1, &radiance);
    return grey(radiance);
}

static void surround(render_fixture *f, cadre_environment *environment) {
    assert_made(environment);
    cadre_environment_release(f->view.lighting.environment);
    f->view.lighting = (cadre_lighting){.no_sun = true, .environment = environment};
}

static void surround_with(render_fixture *f, sky_fn *sky, uint32_t width) {
    cadre_color *texels = calloc((size_t)width * width / 2, sizeof *texels);
    assert_made(texels);
    for (uint32_t i = 0; i < width * width / 2; i++) {
        const cadre_vec3 light = sky(direction_of(i, width));
        texels[i] = (cadre_color){light.x, light.y, light.z, 1};
    }
    surround(f, cadre_environment_create(
                    f->context, &(cadre_image){width, width / 2, CADRE_PIXEL_RGBA32F, texels}));
    free(texels);
}

// An exponent of 128 makes each byte so many 256ths.
static void write_hdr(const char *path, sky_fn *sky, uint32_t width) {
    FILE *file = fopen(path, "wb");
    assert_made(file);
    fprintf(file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %u +X %u\n", width / 2, width);
    for (uint32_t i = 0; i < width * width / 2; i++) {
        const cadre_vec3 light = cadre_vec3_scale(sky(direction_of(i, width)), 256);
        const uint8_t bytes[] = {(uint8_t)lroundf(light.x), (uint8_t)lroundf(light.y),
                                 (uint8_t)lroundf(light.z), 128};
        fwrite(bytes, 1, sizeof bytes, file);
    }
    assert_int_equal(fclose(file), 0);
}

static void an_hdr_file_is_seen_the_right_way_round_and_can_be_turned(void **state) {
    render_fixture *f = *state;
    void *folder = nullptr;
    enter_scratch_folder(&folder);
    write_hdr("compass.hdr", compass, 128);
    surround(f, cadre_environment_load(f->context, "compass.hdr"));
    leave_scratch_folder(&folder);
    look_resize(f, 32, 32);
    f->view.look.background = CADRE_BACKGROUND_ENVIRONMENT;
    f->view.camera.fov = 1.5f;
    const cadre_vec3 ways[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < 2 * COUNT_OF(ways); i++) {
        const float turn = (float)(i % 2);
        f->view.lighting.environment_rotation = turn;
        f->view.lighting.environment_intensity = 1 - turn / 2;
        cadre_camera_look_at(&f->view.camera, (cadre_vec3){}, ways[i / 2]);
        const cadre_image *picture = render(f);
        for (uint32_t at = 0; at < 32 * 32; at++) {
            const cadre_vec3 d =
                cadre_quat_rotate(cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, -turn),
                                  look_ray(f, at % 32, at / 32).direction);
            assert_light(light_at(picture, at % 32, at / 32),
                         cadre_vec3_scale(compass(d), 1 - turn / 2), 0.03f, "view %zu", i);
        }
    }
}

static cadre_entity add_panel(render_fixture *f, cadre_material *material) {
    return render_add(f, (cadre_entity_desc){f->quad, .material = material});
}

static void face(render_fixture *f, cadre_entity panel, cadre_vec3 normal) {
    assert_ok(cadre_entity_set_rotation(
        f->scene, panel, cadre_quat_look(cadre_vec3_scale(normal, -1), (cadre_vec3){0, 1, 0})));
}

static cadre_vec3 any_direction(uint32_t index, uint32_t count) {
    return cadre_vec3_scale(spread_direction(index / 2, count / 2), index % 2 ? 1.0f : -1.0f);
}

static void a_mirror_shows_what_the_background_would(void **state) {
    render_fixture *f = *state;
    surround_with(f, compass, 128);
    f->view.lighting.environment_rotation = CADRE_PI / 2;
    cadre_material *mirror =
        render_material(f, (cadre_material_desc){.metallic = 1, .roughness = CADRE_ZERO});
    const cadre_entity panel = add_panel(f, mirror);
    cadre_material_release(mirror);
    for (uint32_t i = 0; i < 24; i++) {
        const cadre_vec3 d = any_direction(i, 24);
        look_from(f, tilted(20));
        face(f, panel, cadre_vec3_normalize(cadre_vec3_add(d, tilted(20))));
        assert_light(look_middle(f), compass((cadre_vec3){-d.z, d.y, d.x}), 0.02f, "way %u", i);
    }
}

// The sky in a GGX lobe that is seen head on, or with a `roughness` of 0 in Lambert's.
static cadre_vec3 integrate(sky_fn *sky, uint32_t width, cadre_vec3 normal, float roughness) {
    double sum[4] = {};
    for (uint32_t i = 0; i < width * width / 2; i++) {
        const cadre_vec3 d = direction_of(i, width);
        const double cosine = (double)cadre_vec3_dot(d, normal);
        if (cosine <= 0) continue;
        double weight = cosine * (double)hypotf(d.x, d.z);
        if (roughness > 0)
            weight *= reference_ggx_distribution(sqrt((1 + cosine) / 2), (double)roughness);
        const cadre_vec3 light = sky(d);
        const float parts[] = {light.x, light.y, light.z, 1};
        for (int k = 0; k < 4; k++) sum[k] += weight * (double)parts[k];
    }
    return (cadre_vec3){(float)(sum[0] / sum[3]), (float)(sum[1] / sum[3]),
                        (float)(sum[2] / sum[3])};
}

// The error over many directions, as a share of their light.
static float error_of(render_fixture *f, cadre_entity panel, sky_fn *sky, uint32_t width,
                      float roughness) {
    // A dark metal, which has next to no later bounces.
    const cadre_material_desc dim = {
        .base_color = {0.02f, 0.02f, 0.02f, 1}, .metallic = 1, .roughness = roughness};
    cadre_material *material = render_material(
        f, roughness > 0 ? dim : (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    assert_ok(cadre_entity_set_material(f->scene, panel, material));
    cadre_material_release(material);
    const float albedo = roughness > 0 ? reference_ambient(&dim, tilted(0)).x : 1;
    float error = 0;
    float total = 0;
    for (uint32_t i = 0; i < 40; i++) {
        // Half of them are near the sun, where most of the light is.
        const cadre_vec3 pull = cadre_vec3_scale((cadre_vec3){0.48f, 0.6f, 0.64f}, i < 20 ? 0 : 3);
        const cadre_vec3 normal =
            cadre_vec3_normalize(cadre_vec3_add(any_direction(i % 20, 20), pull));
        face(f, panel, normal);
        look_from(f, normal);
        const cadre_vec3 expected =
            cadre_vec3_scale(integrate(sky, width, normal, roughness), albedo);
        error += cadre_vec3_length(cadre_vec3_sub(look_middle(f), expected));
        total += cadre_vec3_length(expected);
    }
    return error / total;
}

static void rough_and_matte_surfaces_reflect_the_integral_of_a_sunny_sky(void **state) {
    render_fixture *f = *state;
    const cadre_entity panel = add_panel(f, nullptr);
    surround_with(f, outdoors, 256);
    assert_true(error_of(f, panel, outdoors, 256, 0) < 0.02f);
    assert_true(error_of(f, panel, outdoors, 256, 0.5f) < 0.12f);
    // A larger panorama has one more level. The error is mostly from blending two of them.
    surround_with(f, outdoors, 640);
    assert_true(error_of(f, panel, outdoors, 640, 0.3f) < 0.12f);
    assert_true(error_of(f, panel, outdoors, 640, 0.6f) < 0.05f);
    assert_true(error_of(f, panel, outdoors, 640, 1) < 0.02f);
}

static void surfaces_reflect_the_integral_of_the_studio(void **state) {
    render_fixture *f = *state;
    const cadre_entity panel = add_panel(f, nullptr);
    f->view.lighting.no_environment = false;
    for (int quarters = 0; quarters <= 4; quarters++) {
        const float error = error_of(f, panel, studio, 192, (float)quarters / 4);
        assert_near(error, 0, quarters % 4 ? 0.05 : 0.01);
    }
}

static void the_background_can_be_blurred_and_is_behind_everything(void **state) {
    render_fixture *f = *state;
    surround_with(f, compass, 64);
    look_resize(f, 33, 33);
    f->view.look.background = CADRE_BACKGROUND_ENVIRONMENT;
    f->view.look.background_blur = 1;
    // A cosine lobe keeps two thirds of what varies as the direction does.
    assert_light(look_middle(f), ((cadre_vec3){0.5f, 0.5f, 0.3f}), 0.02f, "blurred");
    render_add(f, (cadre_entity_desc){f->quad, .position.z = -1e6f, .scale = grey(1e5f)});
    assert_light(look_middle(f), grey(1), 0.002f, "a far thing");
}

static void the_default_light_shows_shape_and_shadow_and_clips_no_white(void **state) {
    render_fixture *f = *state;
    f->view.lighting = (cadre_lighting){};
    f->view.look.exposure = -1; // To see past 1.
    cadre_material *white = render_material(f, (cadre_material_desc){.roughness = 1});
    const cadre_entity panel = add_panel(f, white);
    cadre_material_release(white);
    float darkest = 1;
    float brightest = 0;
    for (uint32_t i = 0; i < 60; i++) {
        face(f, panel, any_direction(i, 60));
        look_from(f, any_direction(i, 60));
        const cadre_vec3 light = cadre_vec3_scale(look_middle(f), 2);
        assert_light(light, grey(light.x), 0.002f, "colourless");
        darkest = fminf(darkest, light.x);
        brightest = fmaxf(brightest, light.x);
    }
    assert_near(darkest, 0.25, 0.1);
    assert_near(brightest, 1, 0.1);

    face(f, panel, (cadre_vec3){0, 1, 0});
    look_from(f, (cadre_vec3){0, 0.6f, 0.8f});
    const float floor = 2 * look_middle(f).x;
    assert_near(floor, 0.8, 0.1);
    f->view.lighting.no_sun = true;
    assert_near(2 * look_middle(f).x / floor, 0.4, 0.1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        look_test(an_hdr_file_is_seen_the_right_way_round_and_can_be_turned),
        look_test(a_mirror_shows_what_the_background_would),
        look_test(rough_and_matte_surfaces_reflect_the_integral_of_a_sunny_sky),
        look_test(surfaces_reflect_the_integral_of_the_studio),
        look_test(the_background_can_be_blurred_and_is_behind_everything),
        look_test(the_default_light_shows_shape_and_shadow_and_clips_no_white),
    };
    return run_render_tests(tests, argc, argv);
}
