// The command line, `info`, and everything that is refused before a picture is drawn.
#include "command/command.h"

#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

static void help_and_version_go_to_stdout(void **) {
    assert_non_null(strstr(cadre(0, "--help")->out, "cadre render MODEL -o OUT.png"));
    assert_non_null(strstr(cadre(0, "render", "--help")->out, "--shard I/N"));
    assert_non_null(strstr(cadre(0, "view", "-h")->out, "Space"));
    assert_null(strstr(cadre(0, "info", "--help")->out, "--sun"));
    assert_non_null(strstr(cadre(0, "--version")->out, cadre_version()));
}

static void a_bad_value_is_wrong_usage(void **) {
    static const char *const cases[][2] = {
        {"--size", "0x10"},       {"--size", "10"},        {"--size", "10x10x"},
        {"--size", "-1x10"},      {"--size", "16385x1"},   {"--size", "4294967297x1"},
        {"--fov", "0"},           {"--fov", "180"},        {"--fov", "40deg"},
        {"--fov", "nan"},         {"--fov", " 40"},        {"--fov", "0x20"},
        {"--eye", "1,2"},         {"--eye", "1,2,3,4"},    {"--eye", "1,,3"},
        {"--eye", "1e99,0,0"},    {"--near", "0"},         {"--far", "-1"},
        {"--sun", "0,0,0,1"},     {"--sun", "0,1,0,-1"},   {"--sun", "0,1,0"},
        {"--ambient", "-0.1"},    {"--tonemap", "filmic"}, {"--shadows", "yes"},
        {"--time", "inf"},        {"--clip", ""},          {"--background", "255,255,255"},
        {"--shard", "2/2"},       {"--shard", "0/0"},      {"--bloom", "2"},
        {"--depth", "--ids"},     {"--unknown", "1"},      {"--views", "0"},
        {"--turntable", "10001"}, {"--views", "2.5"},      {"--display", "solid"},
        {"--max-decoded", "0"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_one_line(cadre(2, "render", "a.glb", "-o", "a.png", cases[i][0], cases[i][1]),
                        cases[i][0]);
    assert_int_equal(count_files("."), 0);
}

static void a_bad_combination_is_wrong_usage(void **) {
    assert_one_line(expect_exit(2, WORDS(CADRE_COMMAND)), "--help");
    assert_one_line(cadre(2, "draw"), "draw");
    assert_one_line(cadre(2, "info"), "no model");
    assert_one_line(cadre(2, "info", "a.glb", "--json=1"), "no value");
    assert_one_line(cadre(2, "view", "a.glb", "-o", "a.png"), "-o");
    assert_one_line(cadre(2, "render", "a.glb"), "-o");
    assert_one_line(cadre(2, "render", "a.glb", "-o"), "needs");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "a.JPG"), "PNG");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "-", "--views=2"), "standard output");
    assert_one_line(cadre(2, "render", "a.glb", "b.glb", "-o", "a.png"), "--out-dir");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "a.png", "--out-dir", "d"), "either");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "a.png", "--shard=0/2"), "--out-dir");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "a", "--depth", "a"), "two outputs");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "a", "--views=2", "--turntable=2"), "either");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "a", "--views=2", "--camera=0"), "--camera");
    assert_one_line(cadre(2, "render", "a.glb", "--out-dir", "d", "--ids=../i.npy"), "cannot hold");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "a", "--near=2", "--far=1"), "--far");
    assert_one_line(cadre(2, "render", "a.glb", "-o", "a", "--eye=1,1,1", "--target=1,1,1"),
                    "differ");
}

static void a_bad_model_is_one_line_that_names_it(void **) {
    save_red_square("cut.glb");
    assert_int_equal(truncate("cut.glb", 100), 0);
    write_text_file("text.gltf", "{\"asset\":\n\n");
    write_text_file("empty.glb", "");
    write_text_file("kept.png", "earlier");
    assert_int_equal(mkdir("folder.glb", 0777), 0);
    for (const char *const *path =
             WORDS("absent.glb", "cut.glb", "text.gltf", "empty.glb", "folder.glb");
         *path; path++) {
        assert_one_line(cadre(1, "render", *path, "-o", "kept.png", "--depth", "d.npy"), *path);
        assert_one_line(cadre(1, "info", *path, "--json"), *path);
        assert_one_line(cadre(1, "view", *path), *path);
    }
    assert_one_line(cadre(1, "info", "--", "-two\nlines\x1b[2J"), "-two lines?[2J");
    assert_string_equal(expect_exit(0, WORDS("cat", "kept.png"))->out, "earlier");
    assert_int_equal(count_files("."), 4);
}

static void no_output_is_left_when_another_cannot_be_written(void **) {
    save_red_square("a.glb");
    assert_one_line(cadre(1, "render", "a.glb", "-o", "no/a.png", "--depth", "d.npy"), "no/a.png");
    assert_one_line(cadre(1, "render", "a.glb", "-o", "a.png", "--depth", "no/d.npy"), "no/d.npy");
    assert_one_line(cadre(1, "render", "a.glb", "-o", "a.png", "--depth", "."), "directory");
    assert_one_line(cadre(1, "render", "a.glb", "-o", "a.png", "--depth", "./a.png"), "same file");
    if (file_exists("/dev/full")) { // It opens, and then takes nothing.
        assert_one_line(
            cadre(1, "render", "a.glb", "--size=8x8", "-o", "/dev/full", "--depth", "d.npy"),
            "/dev/full");
        assert_one_line(
            cadre(1, "render", "a.glb", "--size=8x8", "-o", "a.png", "--depth", "/dev/full"),
            "/dev/full");
    }
    assert_int_equal(count_files("."), 1);
}

static void save_textured_square(const char *path) {
    gltf *model = make_square(2, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}");
    gltf_add(model, "textures", "{'source': %d}", gltf_add(model, "images", "{'uri': 'skin.png'}"));
    save_and_release(model, path);
}

static void an_output_never_replaces_an_input(void **) {
    save_textured_square("a.gltf");
    assert_ok(cadre_image_save_png(&(cadre_image){1, 1, .pixels = (uint8_t[4]){}}, "skin.png"));
    assert_int_equal(symlink("a.gltf", "link.png"), 0);
    write_text_file("sky.hdr", "");
    for (const char *const *path = WORDS("a.gltf", "./a.gltf", "link.png", "skin.png", "sky.hdr");
         *path; path++)
        assert_one_line(cadre(1, "render", "a.gltf", "--environment=sky.hdr", "-o", *path),
                        "overwrite");
    assert_one_line(cadre(1, "render", "a.gltf", "-o", "a.png", "--depth", "a.gltf"), "overwrite");
}

static void a_missing_texture_fails_a_render_and_warns_in_the_viewer(void **) {
    save_textured_square("a.gltf");
    assert_one_line(cadre(1, "render", "a.gltf", "-o", "a.png"), "skin.png");
    assert_false(file_exists("a.png"));
    assert_one_line(cadre(1, "view", "a.gltf"), "no display");
    setenv("CADRE_HEADLESS", "1", 1);
    const char *said = cadre(0, "view", "a.gltf", "--size", "16x16")->err;
    assert_true(strstr(said, "warning") && strstr(said, "skin.png"));
}

static void a_file_outside_the_models_folder_needs_a_wider_root(void **) {
    assert_int_equal(mkdir("models", 0777), 0);
    save_textured_square("models/a.gltf");
    assert_ok(cadre_image_save_png(&(cadre_image){1, 1, .pixels = (uint8_t[4]){}}, "skin.png"));
    assert_int_equal(symlink("../skin.png", "models/skin.png"), 0);
    assert_one_line(cadre(1, "render", "models/a.gltf", "-o", "a.png"), "--root");
    cadre(0, "render", "models/a.gltf", "-o", "a.png", "--size=8x8", "--root", ".");
}

static void a_limit_on_decoding_refuses_a_large_image(void **) {
    static const uint8_t pixels[1024 * 512 * 4];
    gltf *model = make_square(2, "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}");
    gltf_texture(model, 1024, 512, pixels);
    save_and_release(model, "a.glb");
    assert_one_line(cadre(1, "render", "a.glb", "-o", "a.png", "--max-decoded=1"), "decode");
    cadre(0, "render", "a.glb", "-o", "a.png", "--size=8x8", "--max-decoded=4");
}

static void a_view_that_fails_takes_the_earlier_ones_with_it(void **) {
    if (!file_exists("/dev/full")) skip();
    save_red_square("a.glb");
    assert_int_equal(symlink("/dev/full", "a-0002.png"), 0);
    assert_one_line(cadre(1, "render", "a.glb", "-o", "a.png", "--size=8x8", "--views=4"),
                    "a-0002.png");
    assert_int_equal(count_files("."), 2);
}

static const process *without_a_driver(int status, const char *script) {
    return expect_exit(
        status, WORDS("env", "VK_DRIVER_FILES=absent.json", "sh", "-c", script, CADRE_COMMAND));
}

static void only_info_works_without_a_graphics_driver(void **) {
    save_red_square("a.glb");
    assert_one_line(without_a_driver(1, "exec \"$0\" render a.glb -o a.png"), "adapter");
    assert_false(file_exists("a.png"));
    assert_non_null(strstr(without_a_driver(0, "exec \"$0\" info a.glb")->out, "triangles   2\n"));
}

static void info_keeps_names_as_text(void **) {
    save_and_release(make_square(4, "{'name': 'a\\u001b[2J\\u009b\\u007f\\n\\u0022\\u00e9'}"),
                     "\xff.glb");
    const char *text = cadre(0, "info", "\xff.glb")->out;
    assert_true(strstr(text, "\xef\xbf\xbd.glb\n") && strstr(text, "a?[2J?? \"\xc3\xa9\n"));

    text = cadre(0, "info", "--json", "\xff.glb")->out;
    for (const char *c = text; *c; c++) assert_true(*c == '\n' || (*c >= ' ' && *c <= '~'));
    json_t *info = json_loads(text, 0, nullptr);
    const char *file = nullptr;
    const char *name = nullptr;
    int triangles = 0;
    double right = 0;
    assert_int_equal(json_unpack(info, "{ss si s[s] s{s[F]}}", "file", &file, "triangles",
                                 &triangles, "materials", &name, "bounds", "max", &right),
                     0);
    assert_string_equal(file, "\xef\xbf\xbd.glb");
    assert_string_equal(name, "a\x1b[2J\xc2\x9b\x7f\n\"\xc3\xa9");
    assert_true(triangles == 2 && right == 2);
    json_decref(info);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(help_and_version_go_to_stdout),
        scratch_test(a_bad_value_is_wrong_usage),
        scratch_test(a_bad_combination_is_wrong_usage),
        scratch_test(a_bad_model_is_one_line_that_names_it),
        scratch_test(no_output_is_left_when_another_cannot_be_written),
        scratch_test(an_output_never_replaces_an_input),
        scratch_test(a_missing_texture_fails_a_render_and_warns_in_the_viewer),
        scratch_test(a_file_outside_the_models_folder_needs_a_wider_root),
        scratch_test(a_limit_on_decoding_refuses_a_large_image),
        scratch_test(a_view_that_fails_takes_the_earlier_ones_with_it),
        scratch_test(only_info_works_without_a_graphics_driver),
        scratch_test(info_keeps_names_as_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
