#include "robust/kit.h"

#include "gltf/samples.h"
#include "gpu/device.h"
#include "scene/scene_fixture.h"

const char *const kit_wgsl[3] = {
    [CADRE_SHADER_SURFACE] = "fn surface(at: Fragment, s: Surface) -> Surface { return s; }",
    [CADRE_SHADER_EFFECT] = "fn effect(pixel: Pixel) -> vec4f { return pixel.color; }",
    [CADRE_SHADER_SIMULATION] = "fn simulate(i: u32, t: Transform) -> Transform { return t; }"};

static uint8_t green[] = {0, 255, 0, 255};
const cadre_image kit_image = {1, 1, CADRE_PIXEL_RGBA8, green};

static gltf *build_model(void) {
    gltf *model = start_square();
    gltf_accessor(model, GLTF_UINT8, "VEC4", (uint8_t[16]){}, 4);
    gltf_floats(model, "VEC4", (float[16]){[0] = 1, [4] = 1, [8] = 1, [12] = 1}, 4);
    gltf_floats(model, "SCALAR", (float[]){0, 1}, 2);
    gltf_texture(model, 1, 1, green);
    gltf_add(model, "materials",
             "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}, 'metallicFactor': 0}}");
    gltf_show(model,
              "{'indices': 1, 'material': 0, 'targets': [{'POSITION': 3}], 'attributes':"
              " {'POSITION': 0, 'TEXCOORD_0': 2, 'NORMAL': 3, 'JOINTS_0': 4, 'WEIGHTS_0': 5},"
              " 'extensions': {'KHR_materials_variants':"
              "  {'mappings': [{'material': 0, 'variants': [0]}]}}}");
    gltf_change(model, "nodes", 0, "{'skin': 0}");
    gltf_add(model, "nodes",
             "{}, {'camera': 0, 'translation': [0, 0, 3],"
             " 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    gltf_set(model, "{'skins': [{'joints': [1]}],"
                    " 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}],"
                    " 'animations': [{'samplers': [{'input': 6, 'output': 6}],"
                    "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}]}],"
                    " 'extensions': {'KHR_materials_variants': {'variants': [{'name': 'a'}]},"
                    "  'KHR_lights_punctual': {'lights': [{'type': 'spot', 'spot': {}}]}}}");
    return model;
}

gltf_bytes kit_glb(void) {
    static uint8_t bytes[4096];
    static size_t size;
    if (size) return (gltf_bytes){bytes, size};
    gltf *model = build_model();
    const gltf_bytes glb = gltf_as_glb(model);
    assert_true(glb.size <= sizeof bytes);
    size = glb.size;
    memcpy(bytes, glb.data, size);
    gltf_release(model);
    return (gltf_bytes){bytes, size};
}

static void fill_scene(kit *k) {
    k->stale = add_entity(k->scene, (cadre_entity_desc){});
    assert_ok(cadre_entity_destroy(k->scene, k->stale));
    k->entity = add_entity(k->scene, (cadre_entity_desc){k->limb, .material = k->material});
    k->child =
        add_entity(k->scene, (cadre_entity_desc){k->f->cube, k->material, .parent = k->entity});
    assert_ok(cadre_entity_set_light(k->scene, k->child, &(cadre_light){}));
    assert_ok(cadre_model_spawn(k->model, k->scene, nullptr, &k->instance));
    k->simulation = cadre_simulation_create(&(cadre_simulation_desc){
        k->shaders[CADRE_SHADER_SIMULATION], .entities = &k->entity, .count = 1});
    assert_made(k->simulation);
}

kit *kit_open(void) {
    kit *k = calloc(1, sizeof *k);
    assert_made(k);
    cadre_context *context = k->context = cadre_context_create(&(cadre_context_desc){
        .width = KIT_SIDE, .height = KIT_SIDE, .log = gpu_log_record, .log_user = &k->log});
    assert_made(context);
    k->f = render_fixture_open(context, &k->log);
    render_add(k->f, (cadre_entity_desc){k->f->quad, .scale = {9, 9, 1}, .color = COLOR_GREEN});
    k->view = k->f->view;
    k->view.lighting = (cadre_lighting){.no_environment = true, .shadow_size = 64};
    k->scene = cadre_scene_create(context);
    k->limb = make_limb(context);
    k->material = render_material(k->f, (cadre_material_desc){});
    k->texture = render_texel(context, PIXEL_RED);
    k->environment = cadre_environment_create(context, &kit_image);
    k->target = render_target(k->f, KIT_SIDE, KIT_SIDE, CADRE_PIXEL_RGBA8);
    for (cadre_shader_kind kind = 0; kind < COUNT_OF(k->shaders); kind++) {
        k->shaders[kind] = cadre_shader_create(context, kind, nullptr, kit_wgsl[kind]);
        assert_made(k->shaders[kind]);
    }
    k->model = cadre_model_parse(context, kit_glb().data, kit_glb().size, nullptr);
    k->overlay = cadre_overlay_create(context);
    assert_made(k->scene && k->environment && k->overlay ? k->model : nullptr);
    fill_scene(k);
    return k;
}

void kit_close(kit *k) {
    assert_int_equal(count_pixels(render(k->f), PIXEL_GREEN), KIT_SIDE * KIT_SIDE);
    kit_release(k);
}

void kit_release(kit *k) {
    cadre_overlay_release(k->overlay);
    cadre_model_release(k->model);
    cadre_simulation_release(k->simulation);
    for (size_t i = 0; i < COUNT_OF(k->shaders); i++) cadre_shader_release(k->shaders[i]);
    cadre_target_release(k->target);
    cadre_environment_release(k->environment);
    cadre_texture_release(k->texture);
    cadre_material_release(k->material);
    cadre_mesh_release(k->limb);
    cadre_scene_release(k->scene);
    render_fixture_close(k->f);
    release_and_find_nothing_left(k->context);
    free(k);
}

static cadre_status record(kit *k, cadre_frame frame) {
    CADRE_TRY(cadre_renderer_draw_scene(k->f->renderer, frame, &k->view, k->scene));
    CADRE_TRY(cadre_overlay_draw_world(k->overlay, frame, k->f->renderer, &k->view));
    return cadre_overlay_draw_screen(k->overlay, frame, nullptr);
}

cadre_status kit_draw(kit *k) {
    cadre_frame frame;
    CADRE_TRY(cadre_context_next_frame(k->context, &frame));
    const cadre_status status = record(k, frame);
    CADRE_TRY(cadre_frame_present(frame));
    return status;
}

void release_and_find_nothing_left(cadre_context *context) {
    const cadre_context witness = {.instance = context->instance};
    wgpuInstanceAddRef(witness.instance);
    const bool had_refusals = context->encoders_lost > 0;
    (context->phase == CADRE_PHASE_RELEASED ? cadre_context_drop : cadre_context_release)(context);
    WGPUGlobalReport report = {};
    wgpuGenerateReport(witness.instance, &report);
    // wgpu-native keeps each command buffer that it has refused until the instance goes.
    const uint64_t left = cadre_device_count_objects(&witness) -
                          (had_refusals ? report.hub.commandBuffers.numKeptFromUser : 0);
    wgpuInstanceRelease(witness.instance);
    assert_int_equal(left, 0);
}
