// Numbered frames and raw frames.
#include "app/display.h"
#include "base/file.h"
#include "gpu/gpu_fixture.h"

#include <cadre/cadre.h>

#include <stdio.h>

enum { WIDTH = 65, HEIGHT = 3, FRAME_BYTES = WIDTH * HEIGHT * 4 };

// Frame n is as red as 10 n.
static cadre_status paint_number(cadre_app *app, cadre_frame frame, void *user) {
    (void)user;
    const float number = roundf((float)cadre_app_time(app) * 60) - 1;
    gpu_clear(frame, nullptr, (cadre_color){cadre_srgb_to_linear(number * 10 / 255), 0, 0, 1});
    return CADRE_OK;
}

static void ignore_log(cadre_log_level level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

static cadre_status record(const char *destination, cadre_app_desc desc) {
    desc.render = paint_number;
    desc.record = destination;
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.frames = 12;
    desc.log = ignore_log;
    return cadre_app_run(&desc);
}

static const cadre_app_desc HEADLESS = {.headless = true};

static void assert_numbered_frames(void) {
    for (uint32_t i = 0; i < 12; i++) {
        char path[32];
        snprintf(path, sizeof path, "%%s-%03u.png", i);
        cadre_image picture = load_picture(path);
        assert_near(picture_pixel(&picture, WIDTH - 1, HEIGHT - 1) >> 24, 10 * i, 1);
        cadre_image_free(&picture);
    }
}

static void every_frame_gets_a_file_with_its_number(void **) {
    assert_ok(record("%s-%03d.png", HEADLESS));
    assert_numbered_frames();
    assert_int_equal(count_files("."), 12);
}

static void a_window_is_recorded_at_a_fixed_step_beside_its_screenshot(void **) {
    require_display();
    assert_ok(record("%s-%03d.png", (cadre_app_desc){.screenshot = "last.png", .on_demand = true}));
    assert_numbered_frames();
    assert_true(pictures_are_equal("last.png", "%s-011.png"));
    assert_int_equal(count_files("."), 13);
}

static void raw_frames_follow_each_other_with_nothing_between(void **) {
    assert_ok(record("all.rgba", HEADLESS));
    cadre_bytes file = {};
    assert_ok(cadre_file_read("all.rgba", 1 << 20, &file));
    assert_int_equal(file.size, 12 * FRAME_BYTES);
    for (size_t at = 0; at < file.size; at += 4) {
        const size_t number = at / FRAME_BYTES;
        assert_near(file.data[at], 10 * number, 1);
        assert_memory_equal(file.data + at + 1, "\0\0\xff", 3);
    }
    free(file.data);
}

static cadre_status shrink(cadre_app *app, float seconds, void *user) {
    (void)seconds, (void)user;
    return cadre_app_time(app) > 0.1 ? cadre_context_resize(cadre_app_context(app), 8, 8)
                                     : CADRE_OK;
}

static void a_destination_that_cannot_work_is_an_error(void **) {
    write_text_file("film.mp4", "earlier");
    for (const char *const *name = WORDS("film.mp4", "frame.png", "%n.png", "%0d.png", "a%"); *name;
         name++)
        assert_fails(record(*name, HEADLESS), CADRE_ERROR_INVALID_ARGUMENT, *name);
    assert_fails(record("absent/%d.png", HEADLESS), CADRE_ERROR_IO, "absent/0.png");
    assert_fails(record("absent/all.rgba", HEADLESS), CADRE_ERROR_IO, "absent/all.rgba");
    assert_string_equal(expect_exit(0, WORDS("cat", "film.mp4"))->out, "earlier");
    assert_int_equal(count_files("."), 1);
    assert_fails(record("all.rgba", (cadre_app_desc){.headless = true, .update = shrink}),
                 CADRE_ERROR_UNSUPPORTED, "8x8 after others of 65x3");
}

static void a_reader_that_leaves_ends_the_run_without_a_signal(void **) {
    static const char program[] = TEST_BIN_DIR "/example-raw";
    static const char script[] =
        "{ CADRE_HEADLESS=1 CADRE_FRAMES=100000 CADRE_SIZE=64x64 CADRE_RECORD=- \"$0\"; "
        "echo \"status $?\" >&2; } | head -c 20000 | wc -c";
    const process *done = expect_exit(0, WORDS("sh", "-c", script, program));
    assert_int_equal(strtol(done->out, nullptr, 10), 20000);
    assert_non_null(strstr(done->err, "standard output: cannot write"));
    assert_non_null(strstr(done->err, "\nstatus 1\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_frame_gets_a_file_with_its_number),
        display_test(a_window_is_recorded_at_a_fixed_step_beside_its_screenshot),
        scratch_test(raw_frames_follow_each_other_with_nothing_between),
        scratch_test(a_destination_that_cannot_work_is_an_error),
        scratch_test(a_reader_that_leaves_ends_the_run_without_a_signal),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
