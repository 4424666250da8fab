// What makes wgpu-native abort or crash, asked for through Cadre. The tests in gpu/ have the rest:
// refused command buffers, surfaces and mapped buffers.
#include "gpu/context.h"
#include "robust/kit.h"

#include <stdio.h>

static int set_up(void **state) {
    *state = kit_open();
    return 0;
}

static int tear_down(void **state) {
    kit_close(*state);
    return 0;
}

// The compiler recurses over `opening`, in which # counts down and $ is one less.
typedef struct nesting {
    const char *head, *opening, *middle, *closing, *tail;
} nesting;

static char *nest(const nesting *n, size_t depth) {
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_made(stream);
    fputs(n->head, stream);
    for (size_t i = 0; i < depth; i++) {
        for (const char *c = n->opening; *c; c++) {
            if (strchr("#$", *c))
                fprintf(stream, "%zu", depth - i - (*c == '$'));
            else
                fputc(*c, stream);
        }
    }
    fputs(n->middle, stream);
    for (size_t i = 0; i < depth; i++) fputs(n->closing, stream);
    fprintf(stream, "%s\n%s", n->tail, kit_wgsl[CADRE_SHADER_EFFECT]);
    fclose(stream);
    return text;
}

static void no_depth_of_wgsl_overflows_the_stack(void **state) {
    const kit *k = *state;
    const nesting nestings[] = {
        {"fn f(x: f32) -> f32 { return ", "x+", "x", "", "; }"},
        {"fn f(x: f32) -> f32 { return ", "(", "x", ")", "; }"},
        {"fn f(x: f32) -> f32 { return ", "min(x,", "x", ")", "; }"},
        {"fn f(x: f32) -> f32 { return ", "min(x,x)+", "x", "", "; }"},
        {"fn f(x: f32) -> f32 { return ", "x/*;*/+", "x", "", "; }"},
        {"fn f(x: f32) -> f32 { return /*//*/*/", "x+", "x", "", "; }"},
        {"fn f(x: f32) -> f32 { //\r return ", "x+", "x", "", "; }"},
        {"fn f(x: bool) -> bool { return ", "!", "x", "", "; }"},
        {"fn f(x: u32) -> u32 { return ", "~", "x", "", "; }"},
        {"fn f(x: bool) -> bool { return ", "x==", "x", "", "; }"},
        {"fn f(x: u32) -> u32 { return ", "x<<", "x", "", "; }"},
        {"fn f(x: vec2f) -> vec2f { return x", ".yx", "", "", "; }"},
        {"fn f(x: f32) -> f32 { return ", "array<f32,1>(x)[0]+", "x", "", "; }"},
        {"fn f(x: bool) { ", "{", "", "}", "}"},
        {"fn f(x: bool) { ", "if x {} else ", "{}", "", "}"},
        {"alias T = ", "array<", "f32", ",1>", ";"},
        {"", "const c#=c$;", "const c0=1;", "", ""},
        {"", "fn f#(){f$();}", "fn f0(){}", "", ""},
        {"", "struct S#{s:S$}", "alias S0=f32;", "", ""},
        {"", "/*", "", "*/", ""},
    };
    const size_t depths[] = {100, 300, 1900, 15000, 40000};
    for (size_t i = 0; i < COUNT_OF(nestings); i++) {
        for (size_t d = 0; d < COUNT_OF(depths); d++) {
            char *wgsl = nest(&nestings[i], depths[d]);
            const cadre_status status = cadre_shader_set(k->shaders[CADRE_SHADER_EFFECT], wgsl);
            assert_true(status == CADRE_OK || cadre_last_error()[0]);
            assert_null(cadre_pipeline_acquire(k->context, &(cadre_pipeline_desc){.wgsl = wgsl}));
            free(wgsl);
        }
    }
}

static void a_long_table_or_comment_is_no_deep_expression(void **state) {
    const kit *k = *state;
    const nesting fine[] = {{"const table = array(", "vec2<f32>(-0.5, #.0), ", "", "", ");"},
                            {"/* ", "-+ /* ** */ ", "", "", " */"}};
    for (size_t i = 0; i < COUNT_OF(fine); i++) {
        char *wgsl = nest(&fine[i], 3000);
        assert_ok(cadre_shader_set(k->shaders[CADRE_SHADER_EFFECT], wgsl));
        free(wgsl);
    }
}

static void zero_sizes_and_formats_never_reach_webgpu(void **state) {
    const kit *k = *state;
    WGPUVertexAttribute attribute = {};
    WGPUVertexBufferLayout layout = {WGPUVertexStepMode_Vertex, 4, 1, &attribute};
    const cadre_pipeline_desc desc = {
        "@vertex fn vertex() -> @builtin(position) vec4f { return vec4f(); }\n"
        "@fragment fn fragment() -> @location(0) vec4f { return vec4f(); }",
        .vertex_buffers = &layout, .vertex_buffer_count = 1,
        .format.color = cadre_context_pass_format(k->context, nullptr).color};
    assert_null(cadre_pipeline_acquire(k->context, &desc));
    assert_error_mentions("format");
    attribute.format = WGPUVertexFormat_Float32;
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the fault.
    layout.stepMode = 0;
    assert_null(cadre_pipeline_acquire(k->context, &desc));
    assert_error_mentions("stepMode");
    layout.stepMode = WGPUVertexStepMode_Vertex;

    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        cadre_context_device(k->context),
        &(WGPUBufferDescriptor){.size = 16,
                                .usage = WGPUBufferUsage_Vertex | WGPUBufferUsage_Index |
                                         WGPUBufferUsage_CopyDst});
    cadre_draw_list *list = cadre_draw_list_create(nullptr);
    cadre_draw_vertices vertices = {.buffer = buffer};
    cadre_draw draw = {cadre_pipeline_acquire(k->context, &desc), .vertex_buffers = &vertices,
                       .vertex_buffer_count = 1, .indices.buffer = buffer,
                       .range = {.indexed = true, .count = 3}};
    assert_ok(cadre_draw_list_add(list, &draw));
    vertices.offset = draw.indices.offset = 16; // The rest of the buffer is nothing.
    assert_int_equal(cadre_draw_list_add(list, &draw), CADRE_ERROR_INVALID_ARGUMENT);

    cadre_scene *empty = cadre_scene_create(k->context);
    const cadre_frame frame = gpu_next_frame(k->context);
    assert_ok(cadre_frame_upload(frame, buffer, 16, nullptr, 0));
    assert_ok(cadre_renderer_draw_scene(k->f->renderer, frame, &k->view, empty));
    assert_ok(cadre_frame_begin_pass(frame, nullptr, nullptr));
    assert_ok(cadre_frame_record(frame, &(const cadre_draw_list *){list}, 1));
    assert_ok(cadre_frame_end_pass(frame));
    assert_ok(cadre_frame_present(frame));
    cadre_scene_release(empty);
    cadre_draw_list_release(list);
    wgpuRenderPipelineRelease(draw.pipeline);
    wgpuBufferRelease(buffer);
}

static cadre_status made(void *object) { return object ? CADRE_OK : cadre_last_status(); }

// The calls that reach the device, each of which is in turn the first after its loss.
static cadre_status call_on(kit *k, int number, cadre_frame frame) {
    static gpu_answer answer; // Given when the context is released.
    cadre_context *context = k->context;
    cadre_renderer *renderer = k->f->renderer;
    switch (number) {
    case 0: return cadre_renderer_draw_scene(renderer, frame, &k->view, k->scene);
    case 1: return cadre_renderer_draw(renderer, frame, &k->view, &(cadre_object){.mesh = k->limb});
    case 2: return cadre_simulation_step(k->simulation, frame, k->scene, nullptr);
    case 3: return cadre_overlay_draw_screen(k->overlay, frame, nullptr);
    case 4: return cadre_frame_read(frame, nullptr, gpu_answer_pixels, &answer);
    case 5: return cadre_texture_update(k->texture, &kit_image);
    case 6: return cadre_shader_set(k->shaders[0], kit_wgsl[0]);
    default: break;
    }
    cadre_mesh *mesh = number == 7 ? cadre_mesh_sphere(context, 1, 200) : nullptr;
    cadre_model *model =
        number == 8 ? cadre_model_parse(context, kit_glb().data, kit_glb().size, nullptr) : nullptr;
    const cadre_status status = made(mesh ? (void *)mesh : model);
    cadre_mesh_release(mesh);
    cadre_model_release(model);
    return status;
}

static void a_device_lost_in_mid_frame_is_an_error_whatever_comes_next(void **) {
    for (int first = 0; first < 9; first++) {
        kit *k = kit_open();
        assert_ok(cadre_overlay_text(k->overlay, 0, 0, nullptr, "x"));
        const cadre_frame frame = gpu_next_frame(k->context);
        assert_ok(cadre_renderer_draw_scene(k->f->renderer, frame, &k->f->view, k->f->scene));
        wgpuDeviceDestroy(cadre_context_device(k->context));
        for (int i = 0; i < 9; i++) {
            const cadre_status status = call_on(k, (first + i) % 9, frame);
            assert_that(status == CADRE_OK || status == CADRE_ERROR_DEVICE_LOST, "call %d: %s",
                        (first + i) % 9, cadre_last_error());
        }
        assert_fails(cadre_frame_present(frame), CADRE_ERROR_DEVICE_LOST, "device is lost");
        kit_release(k);
    }
}

static void objects_outlive_their_context(void **) {
    kit *k = kit_open();
    assert_ok(kit_draw(k));
    const cadre_frame frame = gpu_next_frame(k->context);
    assert_ok(
        cadre_renderer_draw(k->f->renderer, frame, &k->view, &(cadre_object){.mesh = k->limb}));
    cadre_context_retain(k->context); // For the kit to look at last.
    cadre_context_release(k->context);
    for (int i = 0; i < 5; i++) assert_int_equal(call_on(k, i, frame), CADRE_ERROR_OUT_OF_ORDER);
    assert_ok(cadre_texture_update(k->texture, &kit_image));
    assert_ok(cadre_shader_set(k->shaders[0], kit_wgsl[0]));
    assert_ok(
        cadre_material_set(k->material, &(cadre_material_desc){.maps[0].texture = k->texture}));
    assert_ok(cadre_model_spawn(k->model, k->scene, nullptr, nullptr));
    assert_ok(cadre_overlay_text(k->overlay, 0, 0, nullptr, "x"));
    kit_release(k);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(no_depth_of_wgsl_overflows_the_stack, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_long_table_or_comment_is_no_deep_expression, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(zero_sizes_and_formats_never_reach_webgpu, set_up,
                                        tear_down),
        cmocka_unit_test(objects_outlive_their_context),
        cmocka_unit_test(a_device_lost_in_mid_frame_is_an_error_whatever_comes_next),
    };
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
