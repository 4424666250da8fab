// What the options do to the picture.
#include "base/file.h"
#include "command/command.h"

#include <unistd.h>

static const char MATTE[] = "{'pbrMetallicRoughness': {'metallicFactor': 0}, 'extensions': "
                            "{'KHR_materials_specular': {'specularFactor': 0}}}";

#define render(...) cadre(0, "render", "a.glb", "-o", "a.png", "--size=40x20", __VA_ARGS__)

static uint32_t pixel_at(uint32_t x, uint32_t y) {
    cadre_image picture = load_picture("a.png");
    const uint32_t pixel = picture_pixel(&picture, x, y);
    cadre_image_free(&picture);
    return pixel;
}

// Element `index` of an array of four-byte values whose header holds `description`.
static void read_array(const char *path, const char *description, size_t index, void *value) {
    cadre_bytes file = {};
    assert_ok(cadre_file_read(path, SIZE_MAX / 2, &file));
    assert_non_null(strstr((const char *)file.data + 10, description));
    memcpy(value, file.data + 10 + file.data[8] + 4 * index, 4);
    free(file.data);
}

// At 90 degrees and 2 m the picture is 4 m tall, so the square covers 10 by 10 pixels.
static void depth_normals_and_ids_describe_the_picture(void **) {
    save_red_square("a.glb");
    const process *done =
        render("--fov", "90", "--eye", "-1,0,2", "--target=-1,0,0", "--tonemap", "none",
               "--background", "transparent", "--depth", "d.npy", "--normals=n.npy", "--ids=i.npy");
    assert_true(!*done->out && !*done->err);
    assert_int_equal(count_files("."), 5);
    assert_near(share_of("a.png", is_pure_red), 100.0 / 800, 0);
    assert_int_equal(pixel_at(29, 5), 0xff0000ff);
    assert_int_equal(pixel_at(19, 5) & 0xff, 0);
    for (size_t x = 19; x <= 30; x++) {
        const bool covered = x >= 20 && x < 30;
        float depth = -1;
        float normal_z = -1;
        uint32_t id = 0;
        read_array("d.npy", "(20, 40)", 200 + x, &depth);
        read_array("n.npy", "(20, 40, 4)", (200 + x) * 4 + 2, &normal_z);
        read_array("i.npy", "<u4", 200 + x, &id);
        assert_near(depth, covered ? 2 : 0, 1e-5);
        assert_near(normal_z, covered, 1e-3);
        assert_int_equal(id, covered);
    }
}

static bool is_bright(int red, int green, int blue) {
    return red > 130 && green > 130 && blue > 130;
}

static void a_model_of_any_size_is_framed_and_lit_alike(void **) {
    const float sides[] = {1, 1e-5f, 1e6f};
    double first = 0;
    for (size_t i = 0; i < 3; i++) {
        save_and_release(make_square(sides[i], MATTE), "a.glb");
        render("--size=32x32");
        if (i == 0) first = share_of("a.png", is_bright);
        assert_near(first, 0.5, 0.2);
        assert_near(share_of("a.png", is_bright), first, 0.01);
    }
}

static void an_eye_or_a_target_alone_still_shows_the_model(void **) {
    save_and_release(make_square(0.002f, MATTE), "a.glb");
    render("--eye", "0,0,0.002");
    assert_true(pixel_at(20, 10) >> 24 > 130);
    render("--target", "0.002,0,0");
    assert_true(share_of("a.png", is_bright) > 0.03);
    render("--eye", "0,0,0.002", "--near", "0.003");
    assert_near(share_of("a.png", is_bright), 0, 0);
    render("--eye", "0,0,0.002", "--far", "0.001");
    assert_near(share_of("a.png", is_bright), 0, 0);
}

#define render_plainly(...)                                                                        \
    render("--eye=0,0,1", "--environment=none", "--tonemap=none", __VA_ARGS__)

// Half of white is 188 in sRGB, and a quarter is 137.
static void light_has_the_stated_units(void **) {
    gltf *model = make_square(2, MATTE);
    gltf_set(model, "{'extensions': {'KHR_lights_punctual': {'lights': "
                    "[{'type': 'directional', 'intensity': 0.7854}]}}}");
    gltf_add(model, "nodes", "{'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    save_and_release(model, "a.glb");
    render_plainly("--shadows=off");
    assert_near(pixel_at(20, 10) >> 24, 137, 1);
    render_plainly("--sun", "0,0,7,1.5708"); // In place of the file's light.
    assert_near(pixel_at(20, 10) >> 24, 188, 1);
    render_plainly("--sun", "0,0,1,0", "--ambient", "0.125", "--exposure", "1");
    assert_near(pixel_at(20, 10) >> 24, 137, 1);
}

static void the_background_is_in_srgb(void **) {
    save_red_square("a.glb");
    render("--background", "1,0.2,0");
    assert_int_equal(pixel_at(0, 0), 0xff3300ff);
    render("--background", "0,0,0");
    assert_int_equal(pixel_at(0, 0), 0x000000ff);
}

static void a_clip_is_chosen_by_name_or_index(void **) {
    save_moving_square("a.glb");
    render("--eye=5,0,2", "--target=5,0,0", "--clip", "right", "--time", "0.5");
    assert_true(share_of("a.png", is_pure_red) > 0.5);
    render("--eye=0,5,2", "--target=0,5,0", "--clip", "1", "--time", "0.5");
    assert_true(share_of("a.png", is_pure_red) > 0.5);
    assert_one_line(render("--eye=0,0,2", "--time", "0.5"), "--clip");
    assert_true(share_of("a.png", is_pure_red) > 0.5);
    for (const char *const *option =
             WORDS("--clip", "--scene", "--variant", "--camera", "--environment");
         *option; option++)
        assert_one_line(cadre(1, "render", "a.glb", "-o", "b.png", *option, "absent"), "absent");
    assert_false(file_exists("b.png"));
}

static void a_dash_sends_the_picture_down_a_pipe(void **) {
    save_red_square("a.glb");
    render("--shadows=on");
    expect_exit(
        0, WORDS("sh", "-c", "\"$0\" render a.glb --size=40x20 -o - | cat >b.png", CADRE_COMMAND));
    assert_true(pictures_are_equal("a.png", "b.png"));
    assert_int_equal(count_files("."), 3);
}

// Blender's default lamp, and daylight.
static void lights_in_real_units_do_not_burn_the_picture_out(void **) {
    for (const char *const *light =
             WORDS("'point', 'intensity': 54351", "'directional', 'intensity': 1e5");
         *light; light++) {
        gltf *model = make_square(2, "{'pbrMetallicRoughness': {'metallicFactor': 0, "
                                     "'baseColorFactor': [0.18, 0.18, 0.18, 1]}}");
        gltf_set(model, "{'extensions': {'KHR_lights_punctual': {'lights': [{'type': %s}]}}}",
                 *light);
        gltf_add(model, "nodes",
                 "{'translation': [0, 0, 6], 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
        save_and_release(model, "a.glb");
        render("--shadows=on");
        assert_near(pixel_at(20, 10) >> 24, 135, 20);
        for (const char *const *option =
                 WORDS("--exposure=0", "--environment=none", "--tonemap=none");
             *option; option++) {
            render(*option);
            assert_true(pixel_at(20, 10) >> 24 > 250);
        }
    }
}

static void turned_and_hidden_nodes_do_not_loosen_the_frame(void **) {
    save_and_release(make_square(2, MATTE), "a.glb");
    render("--size=32x32");
    const double upright = share_of("a.png", is_bright);

    // The same square, as a diamond that its node turns by 45 degrees.
    const float r = sqrtf(2);
    const float corners[] = {-r, 0, 0, 0, -r, 0, r, 0, 0, -r, 0, 0, r, 0, 0, 0, r, 0};
    gltf *model = gltf_create();
    const int positions = gltf_floats(model, "VEC3", corners, 6);
    gltf_show(model, "{'attributes': {'POSITION': %d}, 'material': %d}", positions,
              gltf_add(model, "materials", "%s", MATTE));
    gltf_change(model, "nodes", 0, "{'rotation': [0, 0, 0.38268343, 0.92387953]}");
    gltf_add(model, "nodes", "{'mesh': 0, 'scale': [0, 0, 0], 'translation': [0, -1000, 0]}");
    save_and_release(model, "a.glb");
    render("--size=32x32");
    assert_near(share_of("a.png", is_bright), upright, 0.01);
}

static void a_flat_model_is_seen_whichever_way_it_faces(void **) {
    // Toward -Z, -X and -Y.
    for (const char *const *turn = WORDS("0, 1, 0, 0", "0, -1, 0, 1", "1, 0, 0, 1"); *turn;
         turn++) {
        gltf *model = make_square(2, "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}, "
                                     "'extensions': {'KHR_materials_unlit': {}}}");
        gltf_change(model, "nodes", 0, "{'rotation': [%s]}", *turn);
        save_and_release(model, "a.glb");
        render("--size=32x32", "--tonemap=none");
        assert_true(share_of("a.png", is_pure_red) > 0.1);
        render("--tonemap=none", "--eye=1,1,2");
        assert_near(share_of("a.png", is_pure_red), 0, 0);
    }
}

// The sanitizers take terabytes of address space, so only a plain build can run under a cap.
#define CAN_CAP (!__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer))

#if CAN_CAP
static const process *render_capped(int status, const char *kibibytes, const char *path) {
    return expect_exit(
        status, WORDS("sh", "-c", "ulimit -v $1; LP_NUM_THREADS=2 exec \"$0\" render $2 -o a.png",
                      CADRE_COMMAND, kibibytes, path));
}

static void a_cap_on_memory_still_gives_a_picture_or_a_refusal(void **) {
    gltf *model = gltf_create();
    gltf_show(
        model, "{'attributes': {'POSITION': %d}}",
        gltf_add(model, "accessors", "{'componentType': 5126, 'type': 'VEC3', 'count': 21000000}"));
    save_and_release(model, "huge.glb");
    assert_one_line(render_capped(1, "600000", "huge.glb"), "--max-decoded");
    assert_one_line(render_capped(1, "1048576", "huge.glb"), "--max-decoded");
    if (access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0)
        return; // A GPU's driver maps far more.
    save_red_square("a.glb");
    render_capped(0, "1048576", "a.glb");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(depth_normals_and_ids_describe_the_picture),
        scratch_test(a_model_of_any_size_is_framed_and_lit_alike),
        scratch_test(an_eye_or_a_target_alone_still_shows_the_model),
        scratch_test(light_has_the_stated_units),
        scratch_test(the_background_is_in_srgb),
        scratch_test(a_dash_sends_the_picture_down_a_pipe),
        scratch_test(a_clip_is_chosen_by_name_or_index),
        scratch_test(lights_in_real_units_do_not_burn_the_picture_out),
        scratch_test(turned_and_hidden_nodes_do_not_loosen_the_frame),
        scratch_test(a_flat_model_is_seen_whichever_way_it_faces),
#if CAN_CAP
        scratch_test(a_cap_on_memory_still_gives_a_picture_or_a_refusal),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
