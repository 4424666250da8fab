// Every example, run as a user would and judged by its picture.
#include "app/display.h"

#include <cadre/camera.h>

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180 };

static cadre_image run_example(const char *name, bool headless) {
    char program[4096];
    snprintf(program, sizeof program, TEST_BIN_DIR "/example-%s", name);
    setenv("CADRE_HEADLESS", headless ? "1" : "0", 1);
    setenv("CADRE_SIZE", "320x180", 1);
    setenv("CADRE_FRAMES", strcmp(name, "demo") == 0 ? "1" : "2", 1);
    setenv("CADRE_SCREENSHOT", headless ? "headless.png" : "window.png", 1);
    assert_string_equal(expect_exit(0, WORDS(program))->err, "");
    const cadre_image picture = load_picture(getenv("CADRE_SCREENSHOT"));
    assert_true(picture.width == WIDTH && picture.height == HEIGHT);
    return picture;
}

static bool is_red(int red, int green, int blue) { return red > green + 60 && red > blue + 60; }

static bool is_green(int red, int green, int blue) { return green > red + 40 && green > blue + 20; }

static bool is_blue(int red, int green, int blue) { return blue > red + 60 && blue > green + 20; }

static bool is_at(const cadre_image *picture, uint32_t x, uint32_t y, bool (*test)(int, int, int)) {
    const uint32_t pixel = picture_pixel(picture, x, y);
    return test((int)(pixel >> 24), (int)(pixel >> 16 & 0xff), (int)(pixel >> 8 & 0xff));
}

static void simple_shows_a_ring_or_names_the_missing_model(void **) {
    cadre_image picture = run_example("simple", true);
    assert_near(picture_share(&picture, is_red), 0.17, 0.1);
    cadre_image_free(&picture);
    assert_non_null(strstr(expect_exit(1, WORDS(TEST_BIN_DIR "/example-simple", "absent.glb"))->err,
                           "absent.glb"));
}

static void cube_shows_a_red_cube_in_the_middle(void **) {
    cadre_image picture = run_example("cube", true);
    assert_true(is_at(&picture, 160, 65, is_red));
    assert_near(picture_share(&picture, is_red), 0.06, 0.03);
    cadre_image_free(&picture);
}

// 2 m at a distance of 6 m is 72 pixels.
static void manual_keeps_each_of_its_three_cubes(void **) {
    cadre_image picture = run_example("manual", true);
    assert_true(is_at(&picture, 88, 90, is_red));
    assert_true(is_at(&picture, 160, 90, is_green));
    assert_true(is_at(&picture, 232, 90, is_blue));
    cadre_image_free(&picture);
}

static void raw_shows_a_triangle_of_three_colours(void **) {
    cadre_image picture = run_example("raw", true);
    assert_true(is_at(&picture, 160, 33, is_red));
    assert_true(is_at(&picture, 73, 150, is_green));
    assert_true(is_at(&picture, 247, 150, is_blue));
    assert_int_equal(picture_pixel(&picture, 0, 0), 0x272727ff); // 0.02 in sRGB.
    cadre_image_free(&picture);
}

static uint32_t pixel_of(const cadre_image *picture, cadre_camera camera, cadre_vec3 center) {
    const cadre_vec3 clip =
        cadre_mat4_point(cadre_camera_clip_from_world(&camera, (float)WIDTH / HEIGHT), center);
    const float w = cadre_camera_depth(&camera, center);
    return picture_pixel(picture, (uint32_t)((1 + clip.x / w) * WIDTH / 2),
                         (uint32_t)((1 - clip.y / w) * HEIGHT / 2));
}

// The pixel at the middle of the disc that stands at `z`.
static uint32_t disc_pixel(const cadre_image *picture, float z) {
    cadre_camera camera = {};
    cadre_camera_look_at(&camera, (cadre_vec3){4.5f, 2, 6}, (cadre_vec3){0, -0.5f, 0.4f});
    return pixel_of(picture, camera, (cadre_vec3){0, 0, z});
}

static void composite_clips_its_panel_and_interleaves_with_glass(void **) {
    cadre_image picture = run_example("composite", true);
    size_t green_inside = 0;
    for (uint32_t y = 0; y < 90; y++) {
        for (uint32_t x = 0; x < 75; x++) {
            const bool green = is_at(&picture, x, y, is_green);
            assert_true(!green || (x >= 14 && x < 63 && y >= 14 && y < 77));
            green_inside += green;
        }
    }
    assert_true(green_inside > 1000);
    // The first disc is in front of all the glass. The second is tinted by one pane, and hides two.
    const uint32_t first = disc_pixel(&picture, 2.1f);
    const uint32_t second = disc_pixel(&picture, 0.7f);
    assert_true(first >> 24 > 220 && (first >> 8 & 0xff) < 90);
    assert_true(second >> 24 > 170 && (second >> 8 & 0xff) > 130);
    cadre_image_free(&picture);
}

static bool is_forest(int red, int green, int blue) { return green > red + 10 && green > blue; }

static void demo_shows_a_forest_and_a_glow_that_the_lake_mirrors(void **) {
    cadre_image picture = run_example("demo", true);
    cadre_camera camera = {.fov = cadre_radians(49)};
    cadre_camera_look_at(&camera, (cadre_vec3){0, 10, 142}, (cadre_vec3){-12, 14.5f, 0});
    assert_true((pixel_of(&picture, camera, (cadre_vec3){-1, 34, 0}) >> 16 & 0xff) > 220);
    assert_true((pixel_of(&picture, camera, (cadre_vec3){-1, -34, 0}) >> 16 & 0xff) > 220);
    assert_true(picture_share(&picture, is_forest) > 0.02);
    assert_true(picture_share(&picture, is_blue) > 0.1);
    cadre_image_free(&picture);
}

static void each_flow_draws_in_a_window_what_it_draws_headless(void **) {
    require_display();
    for (const char *const *name = WORDS("cube", "manual", "raw"); *name; name++) {
        cadre_image headless = run_example(*name, true);
        cadre_image window = run_example(*name, false);
        const uint8_t *a = headless.pixels;
        const uint8_t *b = window.pixels;
        // Off screen a shader may encode sRGB, and in a window the hardware, which rounds its own
        // way.
        for (size_t i = 0; i < cadre_image_size_bytes(&window); i++) assert_near(a[i], b[i], 1);
        cadre_image_free(&headless);
        cadre_image_free(&window);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(simple_shows_a_ring_or_names_the_missing_model),
        scratch_test(cube_shows_a_red_cube_in_the_middle),
        scratch_test(manual_keeps_each_of_its_three_cubes),
        scratch_test(raw_shows_a_triangle_of_three_colours),
        scratch_test(composite_clips_its_panel_and_interleaves_with_glass),
        scratch_test(demo_shows_a_forest_and_a_glow_that_the_lake_mirrors),
        display_test(each_flow_draws_in_a_window_what_it_draws_headless),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
