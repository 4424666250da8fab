#include "assets/texture.h"
#include "model/model_fixture.h"
#include "support/allocations.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static const uint8_t PIXELS[4 * 4 * 4] = {255, 128, 0, 255};

// Has something of every kind.
static gltf *busy_model(void) {
    gltf *file = start_model();
    gltf_texture(file, 4, 4, PIXELS);
    gltf_set(file,
             "{'extensionsUsed': ['KHR_lights_punctual', 'KHR_materials_variants'], 'extensions': "
             "{'KHR_lights_punctual': {'lights': [{'type': 'point'}]}, "
             "'KHR_materials_variants': {'variants': [{'name': 'worn'}]}}}");
    gltf_add(file, "materials",
             "{'name': 'paint', 'emissiveFactor': [1, 1, 1], "
             "'emissiveTexture': {'index': 0}, 'occlusionTexture': {'index': 0}, "
             "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}");
    gltf_show(file,
              "{'attributes': {'POSITION': 0, 'TEXCOORD_0': %d}, 'material': 0, 'extensions': "
              "{'KHR_materials_variants': {'mappings': [{'material': 0, 'variants': [0]}]}}}",
              gltf_floats(file, "VEC2", (float[6]){}, 3));
    gltf_add(file, "nodes", "{'name': 'face', 'mesh': 1, 'weights': [2]}");
    gltf_add(file, "nodes",
             "{'mesh': 2, 'skin': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    gltf_add(file, "skins", "{'joints': [0, 1]}");
    gltf_set(file, "{'asset': {'copyright': 'Ann'},"
                   " 'cameras': [{'type': 'perspective', 'perspective': {'aspectRatio': 2}}]}");
    add_clip(file,
             (test_clip){"smile", "weights", nullptr, 1, (float[]){0, 1.5f}, (float[]){0, 1}, 2});
    return file;
}

static void *parse_and_release(void *file) {
    const gltf_bytes bytes = gltf_as_glb(file);
    cadre_model_file *parsed = cadre_model_file_parse(bytes.data, bytes.size, nullptr);
    gltf_release(file);
    return parsed;
}

static void assert_busy_info(const cadre_model_info *info) {
    assert_made(info);
    assert_int_equal(info->triangle_count, 4);
    assert_int_equal(info->vertex_count, 12);
    assert_vec3(info->bounds.max, 1, 1, 2);
    assert_true(info->mesh_count == 4 && info->image_count == 1 && info->skin_count == 1);
    assert_true(info->light_count == 1 && info->nodes.count == 3 && info->clips.count == 1);
    assert_string_equal(info->nodes.names[1], "face");
    assert_string_equal(info->clips.names[0], "smile");
    assert_string_equal(info->materials.names[0], "paint");
    assert_string_equal(info->variants.names[0], "worn");
    assert_string_equal(info->extensions.names[1], "KHR_materials_variants");
    assert_near(info->clip_seconds[0], 1.5, 0);
    assert_near(info->camera_aspects[0], 2, 0);
    assert_string_equal(info->copyright, "Ann");
    assert_string_equal(info->generator, "");
}

static void the_first_stage_runs_on_another_thread_and_keeps_no_bytes(void **state) {
    const scene_fixture *f = *state;
    pthread_t thread;
    void *file = nullptr;
    assert_int_equal(pthread_create(&thread, nullptr, parse_and_release, busy_model()), 0);
    assert_int_equal(pthread_join(thread, &file), 0);
    assert_busy_info(cadre_model_file_get_info(file));
    cadre_model *model = cadre_model_create(f->context, file);
    cadre_model_file_release(file);
    assert_busy_info(cadre_model_get_info(model));
    cadre_model_release(model);
}

static cadre_material_desc material_of(const cadre_model *model, uint32_t index) {
    cadre_material_desc desc;
    assert_ok(cadre_material_get(cadre_model_material(model, cadre_by_index(index)), &desc));
    return desc;
}

static WGPUTexture array_of(const cadre_texture *texture) {
    assert_made(texture);
    return texture->pool->array.texture;
}

static void an_image_used_as_colour_and_as_data_becomes_two_textures(void **state) {
    cadre_model *model = load_model(*state, busy_model());
    const cadre_material_desc desc = material_of(model, 0);
    const cadre_texture *color = desc.maps[CADRE_MAP_BASE_COLOR].texture;
    assert_ptr_equal(desc.maps[CADRE_MAP_EMISSIVE].texture, color);
    assert_int_equal(wgpuTextureGetFormat(array_of(color)), WGPUTextureFormat_RGBA8UnormSrgb);
    assert_int_equal(wgpuTextureGetFormat(array_of(desc.maps[CADRE_MAP_OCCLUSION].texture)),
                     WGPUTextureFormat_RGBA8Unorm);
    cadre_model_release(model);
}

static void images_reach_their_materials_across_batches_and_shrink_to_fit(void **state) {
    enum { COUNT = 70 };

    const scene_fixture *f = *state;
    const uint32_t limit = cadre_context_adapter(f->context).max_texture_size;
    uint8_t *pixels = calloc(limit + 2, 4);
    gltf *file = start_model();
    for (uint32_t i = 1; i <= COUNT; i++) {
        gltf_add(file, "materials", "{'normalTexture': {'index': %d}}",
                 gltf_texture(file, i == COUNT ? limit + 2 : i, 1, pixels));
    }
    free(pixels);
    cadre_model *model = load_model(f, file);
    for (uint32_t i = 1; i <= COUNT; i++) {
        const cadre_texture *texture = material_of(model, i - 1).maps[CADRE_MAP_NORMAL].texture;
        assert_int_equal(wgpuTextureGetWidth(array_of(texture)), i == COUNT ? limit / 2 + 1 : i);
    }
    cadre_model_release(model);
    assert_non_null(strstr(f->log->last, "images[69]"));
    f->log->count--;
}

static void assert_image_fails_unless_allowed(const scene_fixture *f, gltf_bytes bytes,
                                              const char *name) {
    assert_null(cadre_model_parse(f->context, bytes.data, bytes.size, nullptr));
    assert_error_mentions(name);
    cadre_model *model = cadre_model_parse(f->context, bytes.data, bytes.size,
                                           &(cadre_load_desc){.allow_missing_textures = true});
    assert_made(model);
    assert_null(material_of(model, 0).maps[CADRE_MAP_BASE_COLOR].texture);
    assert_vec3(material_of(model, 0).emissive, 0, 0, 0);
    cadre_model_release(model);
    assert_true(f->log->count > 0);
    assert_non_null(strstr(f->log->last, name));
    f->log->count = 0;
}

static void a_missing_texture_is_a_failure_unless_allowed(void **state) {
    gltf *file = busy_model();
    gltf_set(file, "{'images': [{'uri': 'wood.png'}]}");
    assert_image_fails_unless_allowed(*state, gltf_as_glb(file), "wood.png");
    gltf_release(file);
}

static void a_texture_that_breaks_after_its_header_is_treated_as_missing(void **state) {
    gltf *file = busy_model();
    const gltf_bytes bytes = gltf_as_glb(file);
    uint8_t *chunk = bytes.data;
    while (memcmp(chunk, "IDAT", 4) != 0) chunk++;
    memset(chunk + 4, 0xff, 8);
    assert_image_fails_unless_allowed(*state, bytes, "images[0]");
    gltf_release(file);
}

static void a_small_file_that_multiplies_its_parts_is_refused(void **state) {
    (void)state;
    static char primitives[3000 * 32];
    size_t length = 0;
    for (int i = 0; i < 3000; i++) {
        length += (size_t)snprintf(primitives + length, sizeof primitives - length,
                                   "%s{'attributes':{'POSITION':0}}", i ? "," : "");
    }
    gltf *file = start_model();
    gltf_show(file, "%s", primitives);
    for (int i = 0; i < 2000; i++) gltf_add(file, "nodes", "{'mesh': 3}");
    assert_null(parse_and_release(file));
    assert_int_equal(cadre_last_status(), CADRE_ERROR_LIMIT);
}

static void scene_load_spawns_a_file_or_names_it(void **state) {
    const scene_fixture *f = *state;
    char path[] = "/tmp/cadre-model-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    assert_fails(cadre_scene_load(f->scene, path, nullptr), CADRE_ERROR_MALFORMED, path);
    gltf *file = busy_model();
    gltf_save(file, path);
    gltf_release(file);
    cadre_entity root;
    assert_ok(cadre_scene_load(f->scene, path, &root));
    assert_int_equal(unlink(path), 0);
    assert_fails(cadre_scene_load(f->scene, path, nullptr), CADRE_ERROR_NOT_FOUND, path);
    assert_fails(cadre_scene_load(f->scene, nullptr, nullptr), CADRE_ERROR_INVALID_ARGUMENT,
                 "path");
    assert_fails(cadre_model_spawn(nullptr, f->scene, nullptr, nullptr),
                 CADRE_ERROR_INVALID_ARGUMENT, "model");
    assert_null(cadre_model_create(f->context, nullptr));
    assert_null(cadre_model_file_parse(nullptr, 9, nullptr));
    assert_busy_info(cadre_model_get_info(cadre_instance_model(f->scene, root)));
    assert_int_equal(cadre_scene_count(f->scene), 7);
}

static void a_load_that_runs_out_of_memory_leaves_nothing(void **state) {
    const scene_fixture *f = *state;
    gltf *file = busy_model();
    const gltf_bytes bytes = gltf_as_glb(file);
    const size_t assets = asset_count(f->context);
    const cadre_load_desc lenient = {.allow_missing_textures = true};
    bool failed = true;
    for (uint64_t nth = 1; failed; nth++) {
        cadre_scene *scene = cadre_scene_create(f->context);
        fail_allocation(nth);
        cadre_model_file *parsed = cadre_model_file_parse(bytes.data, bytes.size, &lenient);
        cadre_model *model = parsed ? cadre_model_create(f->context, parsed) : nullptr;
        const cadre_status status =
            model ? cadre_model_spawn(model, scene, nullptr, nullptr) : cadre_last_status();
        failed = stop_failing_allocations();
        cadre_model_file_release(parsed);
        cadre_model_release(model);
        assert_that(status == (failed ? CADRE_ERROR_OUT_OF_MEMORY : CADRE_OK),
                    "allocation %d gave %d: %s", (int)nth, status, cadre_last_error());
        assert_int_equal(cadre_scene_count(scene), failed ? 0 : 7);
        assert_true(!failed || asset_count(f->context) == assets);
        assert_true(!failed ||
                    scene->poses.count + scene->lights.count + scene->instances.count == 0);
        cadre_scene_release(scene);
    }
    gltf_release(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scene_test(the_first_stage_runs_on_another_thread_and_keeps_no_bytes),
        scene_test(an_image_used_as_colour_and_as_data_becomes_two_textures),
        scene_test(images_reach_their_materials_across_batches_and_shrink_to_fit),
        scene_test(a_missing_texture_is_a_failure_unless_allowed),
        scene_test(a_texture_that_breaks_after_its_header_is_treated_as_missing),
        scene_test(a_small_file_that_multiplies_its_parts_is_refused),
        scene_test(scene_load_spawns_a_file_or_names_it),
        scene_test(a_load_that_runs_out_of_memory_leaves_nothing),
    };
    return run_scene_tests(tests);
}
