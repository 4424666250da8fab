// Fails each allocation in turn, on the CPU and on the GPU, through start-up, a load and a frame. A
// call that fails has changed nothing, so it is made again, and the picture has to come out right.
#include "robust/kit.h"
#include "support/allocations.h"

typedef struct life {
    bool on_gpu;
    // Fails the first allocation of each call, at the next try the second, and so on. Otherwise one
    // allocation of the whole life fails.
    bool is_ladder;
    uint64_t nth, failures;
    gpu_log log;
    cadre_context *context;
    cadre_renderer *renderer;
    cadre_scene *scene;
    cadre_model *model;
    cadre_mesh *mesh;
    cadre_material *materials[2];
    cadre_environment *environment;
    cadre_shader *shaders[3];
    cadre_simulation *simulation;
    cadre_overlay *overlay;
    cadre_image picture;
} life;

static void arm(const life *l) { (l->on_gpu ? fail_gpu_allocation : fail_allocation)(l->nth); }

static bool disarm(const life *l) {
    return l->on_gpu ? stop_failing_gpu_allocations() : stop_failing_allocations();
}

static void before_try(life *l) {
    if (!l->is_ladder) return;
    l->nth++;
    arm(l);
}

static bool needs_another_try(life *l, cadre_status status, const char *call) {
    const bool may_fail = l->is_ladder ? disarm(l) : l->failures == 0;
    if (status == CADRE_OK && l->is_ladder) l->nth = 0;
    if (status == CADRE_OK) return false;
    const cadre_status expected = l->on_gpu ? CADRE_ERROR_GPU : CADRE_ERROR_OUT_OF_MEMORY;
    assert_that(may_fail && status == expected && status == cadre_last_status(),
                "allocation %llu: %s gave %d: %s", (unsigned long long)l->nth, call, status,
                cadre_last_error());
    l->failures++;
    return true;
}

#define RETRY(call)                                                                                \
    do before_try(l);                                                                              \
    while (needs_another_try(l, (call), #call))

#define MAKE(assignment) RETRY((assignment) ? CADRE_OK : cadre_last_status())

static void start(life *l) {
    const cadre_context_desc desc = {
        .width = KIT_SIDE, .height = KIT_SIDE, .log = gpu_log_record, .log_user = &l->log};
    MAKE(l->context = cadre_context_create(&desc));
}

static void load(life *l) {
    cadre_context *context = l->context;
    MAKE(l->renderer = cadre_renderer_create(context));
    MAKE(l->scene = cadre_scene_create(context));
    MAKE(l->model = cadre_model_parse(context, kit_glb().data, kit_glb().size, nullptr));
    cadre_entity root;
    RETRY(cadre_model_spawn(l->model, l->scene, nullptr, &root));
    RETRY(cadre_instance_play(l->scene, root, &(cadre_play_desc){.time = 0.5f}));
    MAKE(l->mesh = cadre_mesh_cube(context, 0.5f));
    const cadre_material_desc descs[] = {{.shader = l->shaders[CADRE_SHADER_SURFACE]},
                                         {.base_color = {1, 0, 0, 0.5f}}};
    for (int i = 0; i < 2; i++) {
        MAKE(l->materials[i] = cadre_material_create(context, &descs[i]));
        const cadre_entity_desc cube = {
            l->mesh, l->materials[i], {-0.5f, (float)i - 0.5f, 0}, .parent = root, .user_data = 1};
        RETRY(cadre_entity_create(l->scene, &cube, nullptr));
    }
    MAKE(l->environment = cadre_environment_create(context, &kit_image));
    MAKE(l->overlay = cadre_overlay_create(context));
    RETRY(cadre_overlay_text(l->overlay, 8, 4, nullptr, "x"));
    RETRY(cadre_overlay_line(l->overlay, (cadre_vec3){-1, 0, 1}, (cadre_vec3){1, 0, 1}, nullptr));
    const cadre_simulation_desc desc = {l->shaders[CADRE_SHADER_SIMULATION], &root, .count = 1};
    if (desc.shader) MAKE(l->simulation = cadre_simulation_create(&desc));
}

static cadre_status record(const life *l, cadre_frame frame) {
    const cadre_view view = {
        .camera.position.z = 3,
        .lighting = {.sun.direction = {1, 1, 1}, .environment = l->environment, .shadow_size = 64},
        .look = {.bloom = 0.05f, .no_antialiasing = true},
        .effects = &(cadre_effect){.shader = l->shaders[CADRE_SHADER_EFFECT]},
        .effect_count = 1};
    CADRE_TRY(cadre_simulation_step(l->simulation, frame, l->scene, nullptr));
    CADRE_TRY(cadre_renderer_draw_scene(l->renderer, frame, &view, l->scene));
    CADRE_TRY(cadre_overlay_draw_world(l->overlay, frame, l->renderer, &view));
    return cadre_overlay_draw_screen(l->overlay, frame, nullptr);
}

static cadre_status draw_frame(const life *l) {
    cadre_frame frame;
    CADRE_TRY(cadre_context_next_frame(l->context, &frame));
    const cadre_status status = record(l, frame);
    CADRE_TRY(cadre_frame_present(frame));
    return status;
}

static void draw(life *l) {
    RETRY(draw_frame(l));
    cadre_image_free(&l->picture);
    RETRY(cadre_context_read(l->context, nullptr, &l->picture));
}

static void compile(life *l) {
    for (cadre_shader_kind kind = 0; kind < COUNT_OF(l->shaders); kind++)
        MAKE(l->shaders[kind] = cadre_shader_create(l->context, kind, nullptr, kit_wgsl[kind]));
}

static void unload(life *l) {
    cadre_simulation_release(l->simulation);
    cadre_overlay_release(l->overlay);
    cadre_environment_release(l->environment);
    for (int i = 0; i < 2; i++) cadre_material_release(l->materials[i]);
    cadre_mesh_release(l->mesh);
    cadre_model_release(l->model);
    cadre_scene_release(l->scene);
    cadre_renderer_release(l->renderer);
}

static void finish(life *l) {
    for (size_t i = 0; i < COUNT_OF(l->shaders); i++) cadre_shader_release(l->shaders[i]);
    cadre_image_free(&l->picture);
    release_and_find_nothing_left(l->context);
    assert_that(l->log.count == 0, "the log has: %s", l->log.first);
}

static void report(const char *what, bool on_gpu, uint64_t failures) {
    print_message("%s: %llu %s allocations failed\n", what, (unsigned long long)failures,
                  on_gpu ? "GPU" : "CPU");
    assert_true(failures > 5);
}

static void fail_each_in_start_up_and_a_load(bool on_gpu) {
    bool struck = true;
    uint64_t nth = 0;
    while (struck) {
        life l = {.on_gpu = on_gpu, .nth = ++nth};
        arm(&l);
        start(&l);
        load(&l);
        struck = disarm(&l);
        assert_int_equal(cadre_scene_count(l.scene), 7);
        unload(&l);
        finish(&l);
    }
    report("start-up and a load", on_gpu, nth - 1);
}

static void assert_picture(const life *l, const cadre_image *expected) {
    const size_t changed = count_changed_pixels(&l->picture, expected);
    assert_that(changed == 0, "allocation %llu: %zu pixels changed", (unsigned long long)l->nth,
                changed);
}

// Compiling every shader for each N would take minutes. So the first frame climbs the ladder, and
// then each N gets a new renderer, scene and model on the context that it has warmed.
static void fail_each_in_a_load_and_a_frame(bool on_gpu) {
    life l = {.on_gpu = on_gpu, .is_ladder = true};
    start(&l);
    compile(&l);
    load(&l);
    draw(&l);
    unload(&l);
    report("the first frame", on_gpu, l.failures);
    cadre_image first = l.picture;
    l.picture = (cadre_image){};
    assert_true(gpu_pixel(&first, 4, 4) != gpu_pixel(&first, 0, 15));

    l.is_ladder = false;
    for (bool struck = true; struck;) {
        l.nth++;
        l.failures = 0;
        arm(&l);
        load(&l);
        draw(&l);
        struck = disarm(&l);
        assert_picture(&l, &first);
        unload(&l);
    }
    report("a load and a frame", on_gpu, l.nth - 1);
    cadre_image_free(&first);
    finish(&l);
}

static void cpu_memory_runs_out_at_start_up(void **) { fail_each_in_start_up_and_a_load(false); }

static void gpu_memory_runs_out_at_start_up(void **) { fail_each_in_start_up_and_a_load(true); }

static void cpu_memory_runs_out_in_a_frame(void **) { fail_each_in_a_load_and_a_frame(false); }

static void gpu_memory_runs_out_in_a_frame(void **) { fail_each_in_a_load_and_a_frame(true); }

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cpu_memory_runs_out_at_start_up),
        cmocka_unit_test(gpu_memory_runs_out_at_start_up),
        cmocka_unit_test(cpu_memory_runs_out_in_a_frame),
        cmocka_unit_test(gpu_memory_runs_out_in_a_frame),
    };
    kit_glb(); // Built before any allocation fails.
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
