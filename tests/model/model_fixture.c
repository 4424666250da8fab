#include "model/model_fixture.h"

gltf *start_model(void) {
    gltf *file = gltf_create();
    gltf_floats(file, "VEC3", (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
    gltf_floats(file, "VEC3", (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
    gltf_accessor(file, GLTF_UINT8, "VEC4", (uint8_t[]){0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 3);
    gltf_floats(file, "VEC4", (float[]){1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 3);
    const char *morphing = "{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}";
    gltf_add(file, "meshes", "{'primitives': [{'attributes': {'POSITION': 0}}]}");
    gltf_add(file, "meshes", "{'primitives': [%s, %s]}", morphing, morphing);
    gltf_add(file, "meshes",
             "{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}]}");
    return file;
}

void add_clip(gltf *file, test_clip clip) {
    const char *interpolation = clip.interpolation ? clip.interpolation : "LINEAR";
    const char *type = clip.path[0] == 'r' ? "VEC4" : clip.path[0] == 'w' ? "SCALAR" : "VEC3";
    const int times = gltf_floats(file, "SCALAR", clip.times, clip.key_count);
    const int values =
        gltf_floats(file, type, clip.values, clip.key_count * (interpolation[0] == 'C' ? 3 : 1));
    gltf_add(file, "animations",
             "{'name': '%s', 'samplers': [{'input': %d, 'output': %d, 'interpolation': '%s'}],"
             " 'channels': [{'sampler': 0, 'target': {'node': %d, 'path': '%s'}}]}",
             clip.name, times, values, interpolation, clip.node, clip.path);
}

cadre_model *load_model(const scene_fixture *f, gltf *file) {
    const gltf_bytes bytes = gltf_as_glb(file);
    cadre_model *model = cadre_model_parse(f->context, bytes.data, bytes.size, nullptr);
    assert_made(model);
    gltf_release(file);
    return model;
}

cadre_entity spawn(const scene_fixture *f, cadre_model *model, cadre_spawn_desc desc) {
    cadre_entity root;
    assert_ok(cadre_model_spawn(model, f->scene, &desc, &root));
    return root;
}

cadre_entity spawn_once(const scene_fixture *f, gltf *file) {
    cadre_model *model = load_model(f, file);
    const cadre_entity root = spawn(f, model, (cadre_spawn_desc){});
    cadre_model_release(model);
    return root;
}

cadre_entity node_named(const scene_fixture *f, cadre_entity root, const char *name) {
    cadre_entity entity;
    assert_ok(cadre_instance_node(f->scene, root, cadre_by_name(name), &entity));
    return entity;
}
