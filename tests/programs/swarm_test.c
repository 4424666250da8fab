#include "programs/watching.h"

#include <stdio.h>
#include <time.h>

static const char SWARM[] = TEST_BIN_DIR "/example-swarm";

constexpr cadre_rect ALL = {0, 0, 480, 270};
constexpr cadre_rect PANEL = {12, 12, 110, 56};

static bool is_warm(int red, int green, int blue) { return red > blue + 90 && green < 190; }

static bool is_cool(int red, int, int blue) { return blue > red + 70; }

static bool is_white(int red, int green, int blue) { return red + green + blue > 720; }

static bool is_shadow(int red, int green, int blue) { return red + green + blue < 150; }

static bool is_yellow(int red, int green, int blue) {
    return red > 250 && green > 250 && blue < 60;
}

static void it_shows_both_kinds_of_agent_their_shadows_and_a_panel(void **) {
    cadre_image picture = headless_picture("480x270", WORDS(SWARM, "5000"));
    assert_true(find_patch(&picture, ALL, is_warm).count > 1000);
    assert_true(find_patch(&picture, ALL, is_cool).count > 1000);
    assert_true(find_patch(&picture, (cadre_rect){140, 90, 300, 130}, is_shadow).count > 500);
    assert_true(find_patch(&picture, PANEL, is_white).count > 100);
    assert_int_equal(find_patch(&picture, ALL, is_yellow).count, 0);
    cadre_image_free(&picture);
}

static void it_writes_the_same_film_as_pictures_and_to_a_pipe(void **) {
    setenv("CADRE_RECORD", "frame-%02d.png", 1);
    cadre_image last = headless_picture("160x120", WORDS(SWARM, "500"));
    assert_true(pictures_are_equal("frame-01.png", "last.png"));
    assert_false(pictures_are_equal("frame-00.png", "last.png"));

    setenv("CADRE_RECORD", "-", 1);
    expect_exit(0, WORDS("sh", "-c", "\"$0\" 500 | cat > film.rgba", SWARM));
    static uint8_t film[3][120][160][4];
    FILE *file = fopen("film.rgba", "rb");
    assert_that(file, "there is no film");
    assert_int_equal(fread(film, 1, sizeof film, file), 2 * sizeof film[0]);
    fclose(file);
    assert_memory_equal(film[1], last.pixels, sizeof film[1]);
    cadre_image_free(&last);
}

static void it_refuses_a_count_that_is_none(void **) {
    for (const char *const *count = WORDS("0", "-5", "many", "99999999999"); *count; count++)
        assert_non_null(strstr(expect_exit(2, WORDS(SWARM, *count))->err, "usage"));
}

// Whether the program takes under a hundredth of a processor for half a second.
static bool is_resting(const watched *w) {
    clockid_t clock = 0;
    struct timespec before;
    struct timespec after;
    assert_int_equal(clock_getcpuclockid(w->program.id, &clock), 0);
    clock_gettime(clock, &before);
    nanosleep(&(struct timespec){.tv_nsec = 500'000'000}, nullptr);
    clock_gettime(clock, &after);
    return (after.tv_sec - before.tv_sec) * 1'000'000'000 + after.tv_nsec - before.tv_nsec <
           5'000'000;
}

static void wait_for_rest(const watched *w) {
    for (int tries = 0; !is_resting(w); tries++) assert_that(tries < 120, "it never came to rest");
}

// The warm pixel with the most warm neighbours, which is well inside an agent.
static cadre_rect find_agent(const cadre_image *picture) {
    cadre_rect best = {};
    uint32_t most = 0;
    for (int32_t y = 80; y < 220; y++) {
        for (int32_t x = 130; x < 470; x++) {
            const cadre_rect around = {x - 1, y - 1, 3, 3};
            const uint32_t count = find_patch(picture, around, is_warm).count;
            if (count <= most || !find_patch(picture, (cadre_rect){x, y, 1, 1}, is_warm).count)
                continue;
            most = count;
            best = (cadre_rect){x, y, 1, 1};
        }
    }
    assert_true(most >= 7);
    return best;
}

static bool box_is_near(watched *w, float x, float y) {
    const patch box = find_patch(look_at_window(w), ALL, is_yellow);
    return box.count > 10 && hypotf(box.middle.x - x, box.middle.y - y) < 6;
}

static void it_rests_when_paused_and_selects_and_follows_an_agent(void **state) {
    watched *w = *state;
    open_watched(w, "480x270", "Swarm", WORDS(SWARM, "5000"));
    wait_until(find_patch(look_at_window(w), ALL, is_warm).count > 0);
    xdotool("key", "space");
    wait_for_rest(w);

    const cadre_rect agent = find_agent(look_at_window(w));
    const uint64_t paused = fingerprint(&w->picture, ALL);
    point_at(w, (uint32_t)agent.x, (uint32_t)agent.y);
    xdotool("click", "1");
    wait_until(box_is_near(w, (float)agent.x, (float)agent.y));
    point_at(w, 470, 5); // On the ground, which selects nobody.
    xdotool("click", "1");
    wait_until(fingerprint(look_at_window(w), ALL) == paused);

    point_at(w, (uint32_t)agent.x, (uint32_t)agent.y);
    xdotool("click", "1");
    wait_until(box_is_near(w, (float)agent.x, (float)agent.y));
    xdotool("key", "f");
    wait_until(box_is_near(w, 240, 135));
    wait_for_rest(w); // The camera comes to a stop, though it moves in steps of 8 mm.

    const uint64_t panel = fingerprint(look_at_window(w), PANEL);
    xdotool("key", "space");
    wait_until(fingerprint(look_at_window(w), PANEL) != panel);
    quit_watched(w);
    assert_string_equal(w->program.err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_shows_both_kinds_of_agent_their_shadows_and_a_panel),
        scratch_test(it_writes_the_same_film_as_pictures_and_to_a_pipe),
        scratch_test(it_refuses_a_count_that_is_none),
        watching_test(it_rests_when_paused_and_selects_and_follows_an_agent),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
