#include "programs/watching.h"

static const char PLAYGROUND[] = TEST_BIN_DIR "/example-playground";

// On a screen of 400 by 240.
constexpr cadre_rect CHASE = {0, 0, 168, 200};
constexpr cadre_rect OVERVIEW = {232, 98, 168, 142};
constexpr cadre_rect MINIMAP = {170, 168, 60, 60};
constexpr cadre_rect ROSTER_INSIDE = {228, 22, 150, 64};
constexpr cadre_rect ROSTER_THUMB = {376, 22, 4, 64};
constexpr cadre_rect MESSAGE = {12, 12, 200, 24};

static bool is_water(int red, int green, int blue) { return red < 90 && green > 90 && blue > 130; }

static bool is_robot(int red, int green, int blue) {
    return red > 150 && red > blue + 90 && green < 200;
}

static bool is_white(int red, int green, int blue) {
    return red > 190 && green > 190 && blue > 190;
}

static bool is_marker(int red, int green, int blue) {
    return red == 0 && green == 0 && blue == 255;
}

static bool is_plate(int red, int green, int blue) { return red > 140 && green == 0 && blue == 0; }

static bool is_magenta(int red, int green, int blue) {
    return red > 200 && green < 120 && blue > 200;
}

static bool is_lime(int red, int green, int blue) { return red < 120 && green > 200 && blue < 120; }

static void it_shows_two_views_a_minimap_and_a_clipped_list(void **) {
    cadre_image picture = headless_picture("400x240", WORDS(PLAYGROUND));
    assert_true(find_patch(&picture, CHASE, is_water).count > 500);
    assert_true(find_patch(&picture, CHASE, is_robot).count > 500);
    assert_true(find_patch(&picture, OVERVIEW, is_water).count > 100);
    assert_true(find_patch(&picture, OVERVIEW, is_robot).count > 200);

    // The map is 42 m across. The pond is in its middle, and the player 6 m to the south.
    const patch pond = find_patch(&picture, MINIMAP, is_water);
    assert_true(pond.count > 30 && fabsf(pond.middle.x - 200) < 1.5f);
    assert_near(find_patch(&picture, MINIMAP, is_marker).middle.y, 198 + 6 * 60 / 42.0, 0.6);

    // The fourth row is cut off ten pixels down, in the middle of its letters.
    assert_true(find_patch(&picture, ROSTER_INSIDE, is_white).count > 100);
    assert_true(find_patch(&picture, (cadre_rect){228, 84, 150, 2}, is_white).count > 0);
    assert_int_equal(find_patch(&picture, (cadre_rect){228, 86, 150, 9}, is_white).count, 0);
    cadre_image_free(&picture);
}

static void it_names_a_file_that_it_cannot_use(void **) {
    setenv("CADRE_HEADLESS", "1", 1);
    assert_non_null(strstr(expect_exit(1, WORDS(PLAYGROUND, "absent.glb"))->err, "absent.glb"));
    const char *still = TEST_SOURCE_DIR "/tests/packaging/green_square.gltf";
    assert_non_null(strstr(expect_exit(1, WORDS(PLAYGROUND, still))->err, "clip"));
    expect_exit(2, WORDS(PLAYGROUND, "--count", "201"));
}

#define GLOWING(color)                                                                             \
    "fn surface(at: Fragment, material: Surface) -> Surface {\n"                                   \
    "    var s = material; s.emissive = " color ";\n"                                              \
    "    s.color = vec4f(0, 0, 0, 1); s.metallic = 1; return s;\n}\n"

// As editors do, so that the program never sees half a file.
static void save_water(const char *text) {
    write_text_file("next.wgsl", text);
    expect_exit(0, WORDS("mv", "next.wgsl", "water.wgsl"));
}

static void it_reloads_its_water_and_obeys_the_keys_and_the_wheel(void **state) {
    watched *w = *state;
    save_water(GLOWING("vec3f(1, 0, 1)"));
    open_watched(w, "400x240", "Playground",
                 WORDS(PLAYGROUND, "--count", "8", "--water", "water.wgsl"));
    wait_until(find_patch(look_at_window(w), OVERVIEW, is_magenta).count > 100);

    save_water(GLOWING("vec3f(0, onne, 0)"));
    wait_until(find_patch(look_at_window(w), MESSAGE, is_plate).count > 1000);
    assert_true(find_patch(&w->picture, OVERVIEW, is_magenta).count > 100);

    save_water(GLOWING("vec3f(0, 1, 0)"));
    wait_until(find_patch(look_at_window(w), OVERVIEW, is_lime).count > 100);
    wait_until(find_patch(look_at_window(w), MESSAGE, is_plate).count == 0);

    point_at(w, 300, 50);
    xdotool("click", "--repeat", "3", "5");
    wait_until(find_patch(look_at_window(w), ROSTER_THUMB, is_white).middle.y > 75);

    xdotool("keydown", "d");
    wait_until(find_patch(look_at_window(w), MINIMAP, is_marker).middle.x > 202);
    xdotool("keyup", "d");
    quit_watched(w);
    assert_non_null(strstr(w->program.err, "water.wgsl:2"));
    assert_non_null(strstr(w->program.err, "onne"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_shows_two_views_a_minimap_and_a_clipped_list),
        scratch_test(it_names_a_file_that_it_cannot_use),
        watching_test(it_reloads_its_water_and_obeys_the_keys_and_the_wheel),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
