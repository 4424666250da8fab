// Two real windows that show one scene from one context.
#include "app/display.h"

#include <cadre/cadre.h>

typedef struct second_window {
    cadre_window *window;
    cadre_target *target;
    cadre_image picture; // Its last, in which only the size and `middle` are kept.
    uint32_t middle;
    int step, moments;
} second_window;

static void add_unlit_cube(cadre_app *app, float z, uint32_t color) {
    cadre_context *context = cadre_app_context(app);
    const cadre_entity_desc cube = {
        .mesh = cadre_mesh_cube(context, 1),
        .material =
            cadre_material_create(context, &(cadre_material_desc){.shading = CADRE_SHADING_UNLIT}),
        .position.z = z,
        .color = cadre_color_hex(color)};
    assert_ok(cadre_entity_create(cadre_app_scene(app), &cube, nullptr));
    cadre_mesh_release(cube.mesh);
    cadre_material_release(cube.material);
}

// The App's window faces the red cube, and the second the blue one behind it.
static cadre_status setup(cadre_app *app, void *user) {
    second_window *second = user;
    add_unlit_cube(app, 1, 0xff0000);
    add_unlit_cube(app, -1, 0x0000ff);
    *cadre_app_view(app) =
        (cadre_view){.camera.position.z = 4, .look.tone_map = CADRE_TONE_MAP_NONE};
    second->window =
        cadre_window_create(&(cadre_window_desc){.title = "Second", .width = 40, .height = 30});
    assert_made(second->window);
    second->target =
        cadre_target_create(cadre_app_context(app),
                            &(cadre_target_desc){.surface = cadre_window_surface(second->window)});
    assert_made(second->target);
    return CADRE_OK;
}

static void close_second(cadre_app *, void *user) {
    second_window *second = user;
    cadre_target_release(second->target);
    cadre_window_release(second->window);
    second->target = nullptr;
    second->window = nullptr;
}

static cadre_status update(cadre_app *app, float, void *user) {
    second_window *second = user;
    keep_waiting(&second->moments, "the second window");
    assert_false(cadre_app_input(app)->keys[CADRE_KEY_X].pressed);
    if (!second->window) { // The first has drawn a frame by itself.
        cadre_app_quit(app);
        return CADRE_OK;
    }
    assert_ok(cadre_window_poll(second->window, 0));
    if (second->picture.width) assert_int_equal(second->middle, 0x0000ffff);
    if (second->step == 0 && second->picture.width == 40) {
        xdotool("windowsize", "--sync", focus_window("Second"), "90", "50");
        second->step++;
    } else if (second->step == 1 && second->picture.width == 90) {
        assert_int_equal(second->picture.height, 50);
        xdotool("key", "x");
        second->step++;
    } else if (cadre_window_input(second->window)->keys[CADRE_KEY_X].pressed) {
        close_second(app, second);
    }
    return CADRE_OK;
}

static void keep_picture(cadre_status status, const cadre_image *image, void *user) {
    second_window *second = user;
    if (status != CADRE_OK) return;
    second->picture = (cadre_image){.width = image->width, .height = image->height};
    second->middle = picture_pixel(image, image->width / 2, image->height / 2);
}

static cadre_status render(cadre_app *app, cadre_frame frame, void *user) {
    second_window *second = user;
    CADRE_TRY(cadre_app_render_scene(app, frame));
    if (!second->target) return CADRE_OK;
    cadre_view behind = {.target = second->target, .look.tone_map = CADRE_TONE_MAP_NONE};
    cadre_camera_look_at(&behind.camera, (cadre_vec3){0, 0, -4}, (cadre_vec3){});
    CADRE_TRY(
        cadre_renderer_draw_scene(cadre_app_renderer(app), frame, &behind, cadre_app_scene(app)));
    return cadre_frame_read(frame, second->target, keep_picture, second);
}

static void a_second_window_has_its_own_view_size_input_and_end(void **) {
    require_display();
    second_window second = {};
    assert_ok(cadre_app_run(&(cadre_app_desc){.setup = setup,
                                              .update = update,
                                              .render = render,
                                              .teardown = close_second,
                                              .user = &second,
                                              .width = 64,
                                              .height = 48,
                                              .screenshot = "first.png"}));
    assert_int_equal(second.step, 2);
    cadre_image first = load_picture("first.png");
    assert_true(first.width == 64 && picture_pixel(&first, 32, 24) == 0xff0000ff);
    cadre_image_free(&first);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        display_test(a_second_window_has_its_own_view_size_input_and_end),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
