// A long run ends with the memory and the WebGPU objects that it had after warming up.
#include "app/display.h"
#include "robust/kit.h"

#include <stdio.h>
#include <unistd.h>

// A sanitizer is slow and holds freed memory back, and finds leaks by itself.
#ifdef __SANITIZE_ADDRESS__
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

// Everything that the run does repeats within this many frames.
enum { PERIOD = 500, CUBES = 100 };

typedef struct soak {
    cadre_window *window;
    render_fixture *f;
    cadre_entity cubes[CUBES], instance;
    cadre_shader *shader;
    cadre_overlay *overlay;
    uint32_t busy_frames;
    size_t pictures_asked, pictures_right;
} soak;

static uint64_t resident_bytes(void) {
    char text[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_that(file && fgets(text, sizeof text, file), "cannot read /proc/self/statm");
    fclose(file);
    char *resident = nullptr;
    strtoull(text, &resident, 10);
    return strtoull(resident, nullptr, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void replace_a_cube(soak *s, uint32_t frame) {
    cadre_context *context = s->f->context;
    cadre_mesh *mesh = cadre_mesh_cube(context, 0.1f);
    cadre_texture *texture = render_texel(context, PIXEL_RED);
    cadre_material *material = render_material(
        s->f, (cadre_material_desc){CADRE_SHADING_UNLIT, .maps[0].texture = texture});
    cadre_entity *cube = &s->cubes[frame / 10 % 10];
    assert_ok(cadre_entity_destroy(s->f->scene, *cube));
    *cube = render_add(s->f, (cadre_entity_desc){mesh, .material = material});
    cadre_material_release(material);
    cadre_texture_release(texture);
    cadre_mesh_release(mesh);
}

static void reload(soak *s, uint32_t frame) {
    cadre_context *context = s->f->context;
    char wgsl[200];
    snprintf(wgsl, sizeof wgsl, "%s // %u", kit_wgsl[CADRE_SHADER_SURFACE], frame);
    assert_int_not_equal(cadre_shader_set(s->shader, "fn broken("), CADRE_OK);
    assert_ok(cadre_shader_set(s->shader, wgsl));

    cadre_entity_destroy(s->f->scene, s->instance);
    cadre_model *model = cadre_model_parse(context, kit_glb().data, kit_glb().size, nullptr);
    const cadre_spawn_desc desc = {.position.x = 0.5f, .no_lights = true};
    assert_ok(cadre_model_spawn(model, s->f->scene, &desc, &s->instance));
    cadre_model_release(model);

    cadre_renderer_release(s->f->renderer);
    s->f->renderer = cadre_renderer_create(context);
    assert_made(s->f->renderer);
    cadre_overlay_release(s->overlay);
    s->overlay = cadre_overlay_create(context);
    assert_made(s->overlay);
}

static void resize(soak *s, uint32_t side) {
    assert_ok(s->window ? cadre_window_set_size(s->window, side, side)
                        : cadre_context_resize(s->f->context, side, side));
}

static void check_picture(cadre_status status, const cadre_image *image, void *user) {
    soak *s = user;
    s->pictures_right += status == CADRE_OK && gpu_pixel(image, 0, 0) == PIXEL_BLUE &&
                         count_pixels(image, PIXEL_GREEN) > 0;
}

static void turn(soak *s, uint32_t number) {
    render_fixture *f = s->f;
    // The pools of wgpu and the driver grow to what the busiest reload has needed, which depends on
    // timing. Warming up has many reloads, so that it meets that one.
    if (number % (number < s->busy_frames ? 25 : PERIOD) == 0) reload(s, number);
    if (number % 250 == 100) resize(s, number % PERIOD == 100 ? 24 : 16);
    if (number % 10 == 0) replace_a_cube(s, number);
    cadre_vec3 places[CUBES];
    for (uint32_t i = 0; i < CUBES; i++) {
        const float angle = (float)(number % PERIOD + i * 5) * 2 * CADRE_PI / PERIOD;
        places[i] = (cadre_vec3){cosf(angle), sinf(angle), 0};
    }
    assert_ok(cadre_entities_set_positions(f->scene, s->cubes, CUBES, places, 0));

    cadre_frame frame;
    cadre_status status;
    do {
        if (s->window) assert_ok(cadre_window_poll(s->window, 0));
        assert_ok(cadre_context_poll(f->context));
    } while ((status = cadre_context_next_frame(f->context, &frame)) == CADRE_SKIPPED);
    assert_ok(status);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    if (number % 100 == 0) {
        assert_ok(cadre_overlay_rect(s->overlay, (cadre_area){0, 0, 2, 2}, COLOR_BLUE));
        assert_ok(cadre_overlay_draw_screen(s->overlay, frame, nullptr));
        assert_ok(cadre_frame_read(frame, nullptr, check_picture, s));
        s->pictures_asked++;
    }
    assert_ok(cadre_frame_present(frame));
}

// How deep the pools are depends on how far the GPU has lagged of late, so the last frames wait.
static cadre_context_stats run_until(soak *s, uint32_t *number, uint32_t end) {
    for (; *number < end; ++*number) {
        turn(s, *number);
        if (*number + 200 >= end) assert_ok(cadre_context_wait(s->f->context));
    }
    return cadre_context_get_stats(s->f->context);
}

static void run(cadre_window *window, uint32_t warm, uint32_t frames) {
    gpu_log log = {};
    cadre_context *context = cadre_context_create(
        &(cadre_context_desc){cadre_window_surface(window), 16, 16, .no_vsync = true,
                              .log = gpu_log_record, .log_user = &log});
    assert_made(context);
    soak s = {.window = window,
              .f = render_fixture_open(context, &log),
              .busy_frames = is_sanitized ? 0 : warm - PERIOD};
    s.shader =
        cadre_shader_create(context, CADRE_SHADER_SURFACE, nullptr, kit_wgsl[CADRE_SHADER_SURFACE]);
    cadre_material *custom = render_material(
        s.f, (cadre_material_desc){CADRE_SHADING_UNLIT, COLOR_GREEN, .shader = s.shader});
    render_add(s.f, (cadre_entity_desc){s.f->quad, custom, .scale = {0.5f, 0.5f, 1}});
    const cadre_entity_desc cube = {s.f->cube, s.f->unlit, .scale = {0.1f, 0.1f, 0.1f}};
    assert_ok(cadre_entities_create(s.f->scene, &cube, CUBES, s.cubes));

    uint32_t number = 0;
    const cadre_context_stats before = run_until(&s, &number, warm);
    const uint64_t resident = resident_bytes();
    const cadre_context_stats after = run_until(&s, &number, frames);
    const int64_t growth = (int64_t)(resident_bytes() - resident);
    print_message("frames %u to %u: %lld bytes more resident\n", warm, frames, (long long)growth);
    assert_int_equal(after.gpu_objects, before.gpu_objects);
    assert_int_equal(after.gpu_bytes, before.gpu_bytes);
    assert_true(is_sanitized || growth < 2 << 20);
    assert_int_equal(s.pictures_right, s.pictures_asked);

    cadre_overlay_release(s.overlay);
    cadre_material_release(custom);
    cadre_shader_release(s.shader);
    render_fixture_close(s.f);
    release_and_find_nothing_left(context);
}

static void run_long(cadre_window *window) {
    if (is_sanitized) run(window, 2 * PERIOD, 3 * PERIOD);
    if (!is_sanitized) run(window, 2000, 20000);
}

static void off_screen(void **) { run_long(nullptr); }

static void in_a_window(void **) {
    require_program("Xvfb");
    cadre_window *window = cadre_window_create(&(cadre_window_desc){.width = 16, .height = 16});
    assert_made(window);
    run_long(window);
    cadre_window_release(window);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(off_screen), display_test(in_a_window)};
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
