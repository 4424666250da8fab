#include "command/command.h"

const char CADRE_COMMAND[] = TEST_BIN_DIR "/cadre";

static const char RED[] = "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}, "
                          "'extensions': {'KHR_materials_unlit': {}}}";

void assert_one_line(const process *done, const char *text) {
    const char *end = strchr(done->err, '\n');
    assert_that(end && !end[1] && strstr(done->err, text), "\"%s\" is not one line with \"%s\"",
                done->err, text);
    assert_string_equal(done->out, "");
}

gltf *make_square(float side, const char *material) {
    const float h = side / 2;
    const float corners[] = {-h, -h, 0, h, -h, 0, h, h, 0, -h, -h, 0, h, h, 0, -h, h, 0};
    gltf *model = gltf_create();
    const int positions = gltf_floats(model, "VEC3", corners, 6);
    gltf_show(model, "{'attributes': {'POSITION': %d}, 'material': %d}", positions,
              gltf_add(model, "materials", "%s", material));
    return model;
}

void save_and_release(gltf *model, const char *path) {
    gltf_save(model, path);
    gltf_release(model);
}

void save_red_square(const char *path) { save_and_release(make_square(2, RED), path); }

void save_moving_square(const char *path) {
    gltf *model = make_square(2, RED);
    const int times = gltf_floats(model, "SCALAR", (const float[]){0, 1}, 2);
    for (int axis = 0; axis < 2; axis++) {
        float places[6] = {};
        places[3 + axis] = 10;
        gltf_add(model, "animations",
                 "{'name': '%s', 'samplers': [{'input': %d, 'output': %d}], 'channels': "
                 "[{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}",
                 axis ? "up" : "right", times, gltf_floats(model, "VEC3", places, 2));
    }
    save_and_release(model, path);
}

bool is_pure_red(int red, int green, int blue) { return red > 200 && green < 60 && blue < 60; }

double share_of(const char *path, bool (*test)(int, int, int)) {
    cadre_image picture = load_picture(path);
    const double share = picture_share(&picture, test);
    cadre_image_free(&picture);
    return share;
}

const char *require_python(const char *statement) {
    for (const char *const *name = WORDS("python3", "/usr/bin/python3"); *name; name++)
        if (run_process(WORDS("env", *name, "-c", statement))->status == 0) return *name;
    skip();
    return nullptr;
}
