// cadre view, in a real window with real input.
#include "app/display.h"
#include "command/command.h"

#include <signal.h>
#include <stdio.h>

static process viewer, manager;
static const char *window;

static int stop_viewer(void **state) {
    if (viewer.id && kill(viewer.id, SIGKILL) == 0) finish_process(&viewer);
    if (manager.id && kill(manager.id, SIGTERM) == 0) finish_process(&manager);
    viewer.id = manager.id = 0;
    return stop_display(state);
}

#define viewer_test(test) cmocka_unit_test_setup_teardown(test, start_display, stop_viewer)

// Seen from the front, the 2 m square is half as wide as the window's height.
static void open_viewer(const char *path, const char *size) {
    require_display();
    setenv("CADRE_SCREENSHOT", "last.png", 1);
    assert_true(
        start_process(&viewer, WORDS(CADRE_COMMAND, "view", path, "--size", size, "--fov=90",
                                     "--eye=0,0,2", "--target=0,0,0", "--background=0,0,0")));
    window = focus_window(path);
}

static void close_viewer(void) {
    xdotool("key", "Escape");
    assert_int_equal(finish_process(&viewer), 0);
    viewer.id = 0;
}

// Takes a screenshot with the S key.
static double share_on_show(bool (*test)(int, int, int)) {
    remove("cadre-1.png");
    xdotool("key", "s");
    wait_until(file_exists("cadre-1.png"));
    return share_of("cadre-1.png", test);
}

static bool has_said(const char *text) {
    read_process(&viewer);
    return strstr(viewer.err, text) != nullptr;
}

static bool is_pure_blue(int red, int green, int blue) { return is_pure_red(blue, green, red); }

static bool is_lit(int red, int green, int blue) { return red + green + blue > 150; }

static bool faces_z(int red, int green, int blue) {
    return abs(red - 128) < 3 && abs(green - 128) < 3 && blue == 255;
}

static void without_a_window_it_plays_the_first_clip(void **) {
    save_moving_square("a.glb");
    setenv("CADRE_HEADLESS", "1", 1);
    setenv("CADRE_FRAMES", "30", 1);
    setenv("CADRE_SCREENSHOT", "a.png", 1);
    cadre(0, "view", "a.glb", "--size=40x20", "--fov=90", "--eye=5,0,2", "--target=5,0,0");
    assert_near(share_of("a.png", is_pure_red), 100.0 / 800, 0.001);
}

static void keys_choose_and_pause_clips(void **) {
    save_moving_square("a.glb");
    open_viewer("a.glb", "64x64");
    focus_window("a.glb - clip 0 right");
    xdotool("key", "Right", "space");
    focus_window("clip 1 up .paused");
    xdotool("key", "f");
    assert_true(share_on_show(is_pure_red) > 0.3);
    xdotool("key", "0");
    focus_window("a.glb$");
    xdotool("key", "Left");
    focus_window("clip 1 up$");
    xdotool("key", "1", "9");
    focus_window("clip 0 right$");
    close_viewer();
    assert_string_equal(viewer.err, "");
}

static void it_orbits_resizes_and_shows_wires_and_normals(void **) {
    save_red_square("a.glb");
    open_viewer("a.glb", "64x64");
    assert_near(share_on_show(is_pure_red), 0.25, 0.001);
    xdotool("key", "n");
    assert_near(share_on_show(faces_z), 0.25, 0.001);
    xdotool("key", "w");
    assert_near(share_on_show(is_lit), 0.05, 0.04); // Five edges of about 32 pixels.
    xdotool("key", "w", "windowsize", "--sync", window, "128", "64");
    wait_until(fabs(share_on_show(is_pure_red) - 0.125) < 0.001);
    // Half a turn shows the back, which is not drawn.
    xdotool("mousemove", "--window", window, "20", "30", "mousedown", "1", "mousemove_relative",
            "50", "0", "mouseup", "1");
    assert_near(share_on_show(is_lit), 0, 0);
    close_viewer();
}

static void save_skin(uint32_t abgr) {
    assert_ok(cadre_image_save_png(&(cadre_image){1, 1, .pixels = &abgr}, "skin.png"));
}

static void save_skinned_square(float side) {
    gltf *model = make_square(side, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}, "
                                    "'extensions': {'KHR_materials_unlit': {}}}");
    gltf_add(model, "textures", "{'source': %d}", gltf_add(model, "images", "{'uri': 'skin.png'}"));
    save_and_release(model, "a.gltf");
}

static void it_follows_the_files_and_keeps_the_last_good_model(void **) {
    save_skin(0xff0000ff);
    save_skinned_square(2);
    open_viewer("a.gltf", "64x64");
    assert_near(share_on_show(is_pure_red), 0.25, 0.001);
    save_skin(0xffff0000);
    wait_until(share_on_show(is_pure_blue) > 0.2);

    write_text_file("a.gltf", "{");
    wait_until(has_said("a.gltf: ")); // With no input to wake it.
    assert_near(share_on_show(is_pure_blue), 0.25, 0.001);
    const size_t said = strlen(viewer.err);
    save_skinned_square(1);
    wait_until(fabs(share_on_show(is_pure_blue) - 0.0625) < 0.001); // The camera has stayed.
    close_viewer();
    assert_int_equal(strlen(viewer.err), said);
}

static void reading_again_keeps_the_clip_and_the_pause(void **) {
    save_moving_square("a.glb");
    open_viewer("a.glb", "64x64");
    xdotool("key", "2", "space");
    focus_window("clip 1 up .paused");
    xdotool("key", "r", "Left");
    focus_window("clip 0 right$");
    xdotool("key", "space", "r", "space");
    share_on_show(is_lit); // Every key has been handled by now.
    focus_window("clip 0 right$");
    close_viewer();
}

static void a_dropped_file_is_opened_and_framed_unless_it_is_bad(void **) {
    static const char script[] = TEST_SOURCE_DIR "/tests/command/drop.py";
    const char *python = require_python("import Xlib");
    save_red_square("a.glb");
    write_text_file("bad.glb", "not a model");
    save_and_release(make_square(900, "{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 1, 1]}, "
                                      "'extensions': {'KHR_materials_unlit': {}}}"),
                     "big one.glb");
    open_viewer("a.glb", "64x64");
    expect_exit(0, WORDS(python, script, window, "bad.glb"));
    wait_until(has_said("bad.glb: "));
    assert_near(share_on_show(is_pure_red), 0.25, 0.001);
    expect_exit(0, WORDS(python, script, window, "big one.glb"));
    focus_window("^big one.glb$");
    assert_near(share_on_show(is_pure_blue), 0.4, 0.3);
    assert_near(share_of("cadre-1.png", is_pure_red), 0, 0);
    close_viewer();
}

static bool is_white(int red, int green, int blue) {
    return red > 200 && green > 200 && blue > 200;
}

static void help_is_in_the_window_and_not_in_screenshots(void **) {
    save_red_square("a.glb");
    open_viewer("a.glb", "400x400");
    xdotool("key", "h");
    assert_near(share_on_show(is_pure_red), 0.25, 0.001);
    close_viewer();
    assert_near(share_of("last.png", is_pure_red), 0, 0.001);
    assert_true(share_of("last.png", is_white) > 0.003);
}

static uint32_t width_on_show(void) {
    share_on_show(is_lit);
    cadre_image picture = load_picture("cadre-1.png");
    const uint32_t width = picture.width;
    cadre_image_free(&picture);
    return width;
}

static void a_window_manager_gives_it_the_screen_and_closes_it(void **) {
    require_display();
    require_program("openbox");
    // It moves to its home, and keeps a log there.
    const char *start = "HOME=$PWD exec openbox --sm-disable --startup 'touch up'";
    assert_true(start_process(&manager, WORDS("sh", "-c", start)));
    wait_until(file_exists("up"));
    save_red_square("a.glb");
    open_viewer("a.glb", "200x100");
    xdotool("key", "F11");
    wait_until(width_on_show() == 1920);
    xdotool("key", "F11");
    wait_until(width_on_show() == 200);
    xdotool("key", "alt+F4");
    assert_int_equal(finish_process(&viewer), 0);
    viewer.id = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(without_a_window_it_plays_the_first_clip),
        viewer_test(keys_choose_and_pause_clips),
        viewer_test(it_orbits_resizes_and_shows_wires_and_normals),
        viewer_test(it_follows_the_files_and_keeps_the_last_good_model),
        viewer_test(reading_again_keeps_the_clip_and_the_pause),
        viewer_test(a_dropped_file_is_opened_and_framed_unless_it_is_bad),
        viewer_test(help_is_in_the_window_and_not_in_screenshots),
        viewer_test(a_window_manager_gives_it_the_screen_and_closes_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
