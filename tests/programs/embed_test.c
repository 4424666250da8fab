#include "programs/watching.h"

static const char EMBED[] = TEST_BIN_DIR "/example-embed";

static bool is_red(int red, int green, int blue) { return red > 150 && green < 80 && blue < 80; }

static bool is_white(int red, int green, int blue) { return red + green + blue > 720; }

// The host clears to 0, 0.05 and 0.1, which are 0, 63 and 89 in sRGB.
static bool is_backdrop(int red, int green, int blue) {
    return red == 0 && abs(green - 63) <= 1 && abs(blue - 89) <= 1;
}

// The host's quarter is untouched below the text, and the ball is in the middle of the rest.
static bool shows_both(const cadre_image *picture) {
    const uint32_t quarter = picture->width / 4;
    const uint32_t half = picture->height / 2;
    const cadre_rect all = {0, 0, picture->width, picture->height};
    const cadre_rect lower = {0, (int32_t)half, picture->width, half};
    const patch ball = find_patch(picture, all, is_red);
    return find_patch(picture, lower, is_backdrop).count == quarter * half &&
           find_patch(picture, (cadre_rect){0, 0, quarter, half}, is_white).count > 50 &&
           ball.count > 300 && fabsf(ball.middle.x - 2.5f * (float)quarter) < 8;
}

static void cadre_draws_beside_what_the_host_drew(void **) {
    cadre_image picture = headless_picture("360x200", WORDS(EMBED));
    assert_true(picture.width == 360 && shows_both(&picture));
    cadre_image_free(&picture);
    setenv("CADRE_SIZE", "360", 1);
    assert_non_null(strstr(expect_exit(1, WORDS(EMBED))->err, "CADRE_SIZE"));
}

static void it_does_so_in_the_hosts_window_at_any_size(void **state) {
    watched *w = *state;
    open_watched(w, "360x200", "Embed", WORDS(EMBED));
    wait_until(shows_both(look_at_window(w)));
    xdotool("windowsize", "--sync", w->window, "440", "220");
    wait_until(shows_both(look_at_window(w)));
    assert_int_equal(w->picture.width, 440);
    quit_watched(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(cadre_draws_beside_what_the_host_drew),
        watching_test(it_does_so_in_the_hosts_window_at_any_size),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
