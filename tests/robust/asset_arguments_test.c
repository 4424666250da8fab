// Bad arguments to the calls on images, textures, meshes, materials and shaders.
#include "robust/misuse.h"
#include "scene/scene_fixture.h"

static void images_and_textures(void **state) {
    const kit *k = *state;
    cadre_context *context = k->context;
    const cadre_color_space srgb = CADRE_COLOR_SPACE_SRGB;
    void *pixel = kit_image.pixels;
    const cadre_image images[] = {{1, 1, .pixels = nullptr},
                                  {0, 1, .pixels = pixel},
                                  {1, 0, .pixels = pixel},
                                  {1, 1, no_enumerator, pixel},
                                  {UINT32_MAX, UINT32_MAX, .pixels = pixel},
                                  {1u << 31, 1u << 31, CADRE_PIXEL_RGBA32F, pixel}};
    for (size_t i = 0; i <= COUNT_OF(images); i++) {
        const cadre_image *image = i < COUNT_OF(images) ? &images[i] : nullptr;
        refused(cadre_texture_create(context, image, srgb));
        refused(cadre_texture_update(k->texture, image));
        refused(cadre_environment_create(context, image));
        refused(cadre_image_save_png(image, "/dev/null"));
        refused(cadre_image_save_npy(image, "/dev/null"));
    }
    assert_int_equal(cadre_image_size_bytes(&images[5]), SIZE_MAX);
    assert_int_equal(cadre_image_size_bytes(nullptr), 0);

    cadre_image image = {};
    for (int i = 0; i < 2; i++) {
        const char *path = i ? "" : nullptr;
        refused(cadre_image_load(path, &image));
        refused(cadre_image_save_png(&kit_image, path));
        refused(cadre_image_save_npy(&kit_image, path));
        refused(cadre_texture_load(context, path, srgb));
        refused(cadre_environment_load(context, path));
    }
    refused(cadre_image_load("a.png", nullptr));
    refused(cadre_image_parse(nullptr, 9, &image));
    refused(cadre_image_parse(pixel, 0, &image));
    refused(cadre_image_parse(pixel, 4, nullptr));
    refused(cadre_texture_create(nullptr, &kit_image, srgb));
    refused(cadre_texture_create(context, &kit_image, no_enumerator));
    refused(cadre_texture_load(nullptr, "a.png", srgb));
    refused(cadre_texture_update(nullptr, &kit_image));
    refused(cadre_environment_create(nullptr, &kit_image));
    refused(cadre_environment_load(nullptr, "a.hdr"));
    cadre_image_free(nullptr);
    cadre_texture_release(nullptr);
    cadre_environment_release(nullptr);
}

static void textures_that_show_targets(void **state) {
    const kit *k = *state;
    cadre_target *ids = render_target(k->f, KIT_SIDE, KIT_SIDE, CADRE_PIXEL_R32UI);
    refused(cadre_texture_create_for_target(nullptr));
    refused(cadre_texture_create_for_target(ids));
    cadre_texture *texture = cadre_texture_create_for_target(k->target);
    const cadre_frame frame = gpu_next_frame(k->context);
    refused(cadre_texture_copy_target(nullptr, frame, k->target));
    refused(cadre_texture_copy_target(k->texture, frame, k->target));
    refused(cadre_texture_copy_target(texture, frame, ids));
    refused(cadre_texture_copy_target(texture, frame, foreign_kit()->target));
    refused(cadre_texture_copy_target(foreign_kit()->texture, frame, k->target));
    assert_ok(cadre_frame_present(frame));
    refused(cadre_texture_copy_target(texture, frame, k->target));
    cadre_texture_release(texture);
    cadre_target_release(ids);
}

static cadre_status light_with(kit *k, const cadre_image *image) {
    cadre_environment *environment = cadre_environment_create(k->context, image);
    if (!environment) return cadre_last_status();
    cadre_environment_release(k->environment);
    k->view.lighting.environment = k->environment = environment;
    return CADRE_OK;
}

static void floats_of_environments(void **state) {
    kit *k = *state;
    float pixel[] = {1, 1, 1, 1};
    k->view.lighting.no_environment = false;
    survives_any_float(pixel[0], light_with(k, &(cadre_image){1, 1, CADRE_PIXEL_RGBA32F, pixel}));
    k->view.lighting.no_environment = true;
}

// Leaves the mesh, if there is one, to the kit's child.
static cadre_status wear(const kit *k, cadre_mesh *mesh) {
    if (!mesh) return cadre_last_status();
    assert_ok(cadre_entity_set_mesh(k->scene, k->child, mesh));
    cadre_mesh_release(mesh);
    return CADRE_OK;
}

static void meshes(void **state) {
    const kit *k = *state;
    cadre_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    cadre_vec3 directions[3] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    cadre_vec3 offsets[3] = {};
    cadre_vec4 tangents[3] = {};
    cadre_vec2 uvs[3] = {};
    cadre_color colors[3] = {};
    float weights[3] = {1, 1, 1};
    uint32_t indices[] = {0, 1, 2};
    cadre_mesh_desc d = {3,   positions, directions, tangents,        uvs,
                         uvs, colors,    indices,    .index_count = 3};
#define MAKE wear(k, cadre_mesh_create(k->context, &d))
    refused(cadre_mesh_create(nullptr, &d));
    refused(cadre_mesh_create(k->context, nullptr));
    refused_with(d.positions, MAKE, nullptr);
    refused_with(d.vertex_count, MAKE, 0);
    refused_with(d.vertex_count, MAKE, UINT32_MAX);
    refused_with(d.index_count, MAKE, 2);
    refused_with(d.index_count, MAKE, UINT32_MAX);
    refused_with(indices[2], MAKE, 3);
    refused_with(d.topology, MAKE, no_enumerator);
    refused_with(d.joints_per_vertex, MAKE, 1);
    refused_with(d.morph_target_count, MAKE, 1);
    refuses_non_finite(positions, MAKE);
    survives_any_float(directions[0], MAKE);
    survives_any_float(tangents[0], MAKE);
    survives_any_float(uvs[0], MAKE);
    survives_any_float(colors[0], MAKE);

    cadre_mesh *mesh = describe(k->scene, k->child).mesh;
    cadre_mesh_changes changes = {3, positions, directions, tangents, uvs, uvs, colors};
    refused(cadre_mesh_update(nullptr, &changes));
    refused(cadre_mesh_update(mesh, nullptr));
    refused(cadre_mesh_update(k->limb, &(cadre_mesh_changes){2, .positions = positions}));
    refused_with(changes.vertex_count, cadre_mesh_update(mesh, &changes), 0);
    refused_with(changes.vertex_count, cadre_mesh_update(mesh, &changes), UINT32_MAX);
    refuses_non_finite(positions, cadre_mesh_update(mesh, &changes));
    survives_any_float(directions[0], cadre_mesh_update(mesh, &changes));
    survives_any_float(colors[0], cadre_mesh_update(mesh, &changes));

    d.joints_per_vertex = d.morph_target_count = 1;
    d.joints = (const uint16_t[]){0, 1, UINT16_MAX};
    d.weights = weights;
    d.morph_targets = &(cadre_morph_target){.positions = offsets};
    refused_with(d.joints_per_vertex, MAKE, UINT32_MAX);
    refused_with(d.morph_target_count, MAKE, UINT32_MAX);
    survives_any_float(weights[0], MAKE);
    survives_any_float(offsets[0], MAKE);
    assert_true(cadre_box_is_empty(cadre_mesh_bounds(nullptr)));
    cadre_mesh_release(nullptr);
}

static void shapes(void **state) {
    const kit *k = *state;
    cadre_context *context = k->context;
    refused(cadre_mesh_cube(nullptr, 1));
    refused(cadre_mesh_sphere(nullptr, 1, 3));
    refused(cadre_mesh_plane(nullptr, 1, 1));
    refused(cadre_mesh_cylinder(nullptr, 1, 1, 3));
    refused(cadre_mesh_torus(nullptr, 2, 1, 3));
    const uint32_t segments[] = {2, 1 << 16, UINT32_MAX};
    for (size_t i = 0; i < COUNT_OF(segments); i++) {
        refused(cadre_mesh_sphere(context, 1, segments[i]));
        refused(cadre_mesh_torus(context, 2, 1, segments[i]));
    }
    refused(cadre_mesh_cylinder(context, 1, 1, UINT32_MAX));
    cadre_vec2 size = {2, 1};
    refuses_non_finite(size.x, wear(k, cadre_mesh_cube(context, size.x)));
    refuses_non_finite(size.x, wear(k, cadre_mesh_sphere(context, size.x, 3)));
    refuses_non_finite(size, wear(k, cadre_mesh_plane(context, size.x, size.y)));
    refuses_non_finite(size, wear(k, cadre_mesh_cylinder(context, size.x, size.y, 3)));
    refuses_non_finite(size, wear(k, cadre_mesh_torus(context, size.x, size.y, 3)));
}

static void materials(void **state) {
    const kit *k = *state;
    const kit *other = foreign_kit();
    // Every feature is on from the start, so that all the values share a few pipelines.
    cadre_material_desc d = {.alpha_mode = CADRE_ALPHA_MASK,
                             .clearcoat = 1,
                             .sheen_color.x = 1,
                             .maps[CADRE_MAP_BASE_COLOR].texture = k->texture};
    cadre_map *map = &d.maps[CADRE_MAP_BASE_COLOR];
    refused(cadre_material_create(nullptr, &d));
    refused(cadre_material_create(k->context, &(cadre_material_desc){.metallic = NAN}));
    refused(cadre_material_get(nullptr, &d));
    refused(cadre_material_get(k->material, nullptr));
    refused(cadre_material_set(nullptr, &d));
    cadre_material_release(nullptr);
#define SET cadre_material_set(k->material, &d)
    refused_with(d.shading, SET, no_enumerator);
    refused_with(d.alpha_mode, SET, no_enumerator);
    refused_with(d.shader, SET, other->shaders[CADRE_SHADER_SURFACE]);
    refused_with(d.shader, SET, k->shaders[CADRE_SHADER_EFFECT]);
    refused_with(d.maps[CADRE_MAP_COUNT - 1].texture, SET, other->texture);
    refused_with(map->uv_set, SET, 2);
    refused_with(map->sampling.wrap_u, SET, no_enumerator);
    refused_with(map->sampling.wrap_v, SET, no_enumerator);
    refuses_non_finite(map->offset, SET);
    refuses_non_finite(map->rotation, SET);
    refuses_non_finite(map->scale, SET);
    refuses_non_finite(d.base_color, SET);
    refuses_non_finite(d.metallic, SET);
    refuses_non_finite(d.roughness, SET);
    refuses_non_finite(d.emissive, SET);
    refuses_non_finite(d.alpha_cutoff, SET);
    refuses_non_finite(d.normal_scale, SET);
    refuses_non_finite(d.occlusion_strength, SET);
    refuses_non_finite(d.ior, SET);
    refuses_non_finite(d.specular, SET);
    refuses_non_finite(d.specular_color, SET);
    refuses_non_finite(d.clearcoat, SET);
    refuses_non_finite(d.clearcoat_roughness, SET);
    refuses_non_finite(d.clearcoat_normal_scale, SET);
    refuses_non_finite(d.sheen_color, SET);
    refuses_non_finite(d.sheen_roughness, SET);
    refuses_non_finite(d.transmission, SET);
    refuses_non_finite(d.thickness, SET);
    refuses_non_finite(d.attenuation_color, SET);
    refuses_non_finite(d.attenuation_distance, SET);
    refuses_non_finite(d.parameters, SET);
    refuses_non_finite(d.max_displacement, SET);
}

static void shaders(void **state) {
    const kit *k = *state;
    const cadre_shader_kind kind = CADRE_SHADER_EFFECT;
    refused(cadre_shader_create(nullptr, kind, nullptr, kit_wgsl[kind]));
    refused(cadre_shader_create(k->context, no_enumerator, nullptr, kit_wgsl[kind]));
    refused(cadre_shader_create(k->context, kind, "%n", kit_wgsl[CADRE_SHADER_SURFACE]));
    refused(cadre_shader_create(k->context, kind, nullptr, nullptr));
    refused(cadre_shader_load(nullptr, kind, "a.wgsl"));
    refused(cadre_shader_load(k->context, kind, nullptr));
    refused(cadre_shader_set(nullptr, kit_wgsl[kind]));
    refused(cadre_shader_set(k->shaders[kind], nullptr));
    refused(cadre_shader_set(k->shaders[kind], ""));
    refused(cadre_shader_reload(nullptr));
    cadre_shader_release(nullptr);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        misuse_test(shaders),
        misuse_test(textures_that_show_targets),
        misuse_test(floats_of_environments),
        misuse_test(shapes),
        misuse_test(materials),
        misuse_test(meshes),
        misuse_test(images_and_textures),
    };
    return run_misuse_tests(tests, argc, argv);
}
