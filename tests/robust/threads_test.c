// Each rule on threads, in a form that ThreadSanitizer can check. cmocka's assertions belong to the
// main thread, so the others only keep a status.
#include "robust/kit.h"

#include <pthread.h>
#include <stdio.h>

// Enough for the bulk setters to share their work among the context's own threads.
enum { CROWD = 140000, FRAMES = 12 };

typedef struct painter {
    cadre_color color;
    uint32_t pixel;
    const cadre_model_file *file; // Shared by all.
    cadre_context *context;
    cadre_renderer *renderer;
    cadre_scene *scene;
    cadre_entity ball, crowd[CROWD];
    cadre_vec3 places[CROWD];
    int right_pictures;
    char error[256];
} painter;

static cadre_status set_up(painter *p) {
    p->context = cadre_context_create(&(cadre_context_desc){.width = 16, .height = 16});
    p->renderer = cadre_renderer_create(p->context);
    p->scene = cadre_scene_create(p->context);
    cadre_model *model = cadre_model_create(p->context, p->file);
    // The ball is fine enough to be given detail levels, on yet another thread.
    const cadre_entity_desc ball = {
        cadre_mesh_sphere(p->context, 1, 64),
        cadre_material_create(p->context, &(cadre_material_desc){.shading = CADRE_SHADING_UNLIT}),
        .color = p->color};
    cadre_status status =
        cadre_model_spawn(model, p->scene, &(cadre_spawn_desc){.position.z = 9}, nullptr);
    if (status == CADRE_OK) status = cadre_entity_create(p->scene, &ball, &p->ball);
    cadre_material_release(ball.material);
    cadre_mesh_release(ball.mesh);
    cadre_model_release(model);
    CADRE_TRY(status);
    return cadre_entities_create(p->scene, nullptr, CROWD, p->crowd);
}

static void check_picture(cadre_status status, const cadre_image *image, void *user) {
    painter *p = user;
    p->right_pictures += status == CADRE_OK && pixels_are_alike(gpu_pixel(image, 8, 8), p->pixel);
}

static cadre_status paint(painter *p) {
    if (!p->context) CADRE_TRY(set_up(p));
    const cadre_view view = {.camera.position.z = 5,
                             .lighting = {.no_environment = true, .no_shadows = true},
                             .look = {.tone_map = CADRE_TONE_MAP_NONE, .no_antialiasing = true}};
    for (int i = 0; i < FRAMES; i++) {
        cadre_frame frame;
        CADRE_TRY(cadre_entities_set_positions(p->scene, p->crowd, CROWD, p->places, 0));
        CADRE_TRY(cadre_context_next_frame(p->context, &frame));
        CADRE_TRY(cadre_renderer_draw_scene(p->renderer, frame, &view, p->scene));
        CADRE_TRY(cadre_frame_read(frame, nullptr, check_picture, p));
        CADRE_TRY(cadre_frame_present(frame));
    }
    return cadre_context_wait(p->context);
}

static void *run_painter(void *user) {
    painter *p = user;
    if (paint(p) != CADRE_OK) snprintf(p->error, sizeof p->error, "%s", cadre_last_error());
    return nullptr;
}

static void run_on_two_threads(void *(*work)(void *), void *first, void *second) {
    pthread_t threads[2];
    assert_int_equal(pthread_create(&threads[0], nullptr, work, first), 0);
    assert_int_equal(pthread_create(&threads[1], nullptr, work, second), 0);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], nullptr);
}

static void two_contexts_draw_at_once_and_move_between_threads(void **) {
    static painter painters[2];
    cadre_model_file *file = cadre_model_file_parse(kit_glb().data, kit_glb().size, nullptr);
    for (int i = 0; i < 2; i++) {
        painters[i].color = i ? COLOR_RED : COLOR_BLUE;
        painters[i].pixel = i ? PIXEL_RED : PIXEL_BLUE;
        painters[i].file = file;
    }
    for (int round = 0; round < 2; round++)
        run_on_two_threads(run_painter, &painters[0], &painters[1]);
    cadre_model_file_release(file);
    for (painter *p = painters; p < painters + 2; p++) {
        assert_string_equal(p->error, "");
        assert_int_equal(p->right_pictures, 2 * FRAMES);
        cadre_scene_release(p->scene);
        cadre_renderer_release(p->renderer);
        release_and_find_nothing_left(p->context);
    }
}

typedef struct reader {
    const char *path; // Of no file.
    gltf_bytes glb;
    int right_answers;
} reader;

static void *read_files(void *user) {
    reader *r = user;
    for (int i = 0; i < 100; i++) {
        const bool is_missing = !cadre_model_file_load(r->path, nullptr);
        cadre_model_file *file = cadre_model_file_parse(r->glb.data, r->glb.size, nullptr);
        r->right_answers += is_missing && file && strstr(cadre_last_error(), r->path);
        cadre_model_file_release(file);
    }
    return nullptr;
}

static void files_are_read_on_any_thread_and_each_has_its_own_error(void **) {
    reader first = {"no-first.glb", .glb = kit_glb()};
    reader second = {"no-second.glb", .glb = kit_glb()};
    assert_null(cadre_scene_create(nullptr));
    run_on_two_threads(read_files, &first, &second);
    assert_true(first.right_answers == 100 && second.right_answers == 100);
    assert_error_mentions("cadre_scene_create");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_are_read_on_any_thread_and_each_has_its_own_error),
        cmocka_unit_test(two_contexts_draw_at_once_and_move_between_threads),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
