// The gallery, run as a user would.
#include "support/process.h"

static bool is_gold(int red, int green, int blue) {
    return red > green && green > blue + 30 && red < green + 50;
}

static bool is_blue(int red, int green, int blue) { return blue > red + 40 && blue > green + 20; }

static void each_scene_is_drawn_in_its_colours(void **state) {
    (void)state;
    const char *const names[] = {"materials", "lights", "glass", "shapes"};
    setenv("CADRE_HEADLESS", "1", 1);
    setenv("CADRE_SIZE", "128x72", 1);
    setenv("CADRE_FRAMES", "1", 1);
    setenv("CADRE_SCREENSHOT", "scene.png", 1);
    for (size_t i = 0; i < 4; i++) {
        assert_string_equal(expect_exit(0, WORDS(TEST_BIN_DIR "/example-gallery", names[i]))->err,
                            "");
        cadre_image picture = load_picture("scene.png");
        assert_true(picture_share(&picture, is_blue) > 0.01);
        assert_int_equal(picture_share(&picture, is_gold) > 0.01, i < 3);
        cadre_image_free(&picture);
    }
    expect_exit(2, WORDS(TEST_BIN_DIR "/example-gallery", "absent"));
}

int main(void) {
    const struct CMUnitTest tests[] = {scratch_test(each_scene_is_drawn_in_its_colours)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
