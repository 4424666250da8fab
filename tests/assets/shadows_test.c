// Shadow maps are kept between frames, and must follow a change to a mesh or a texture.
#include "assets/image_files.h"
#include "assets/stored.h"

// A white floor fills the grid. The sun throws what is at z = 4 four pixels to the left.
static void light_a_floor(render_fixture *f) {
    render_use_grid(f, 32, 8);
    f->view.lighting.no_sun = false;
    f->view.lighting.sun = (cadre_sun){.direction = {1, 0, 1}, .intensity = CADRE_PI * sqrtf(2)};
    cadre_material *matte =
        render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    render_add(f,
               (cadre_entity_desc){f->quad, matte, .position = {16, -4, 0}, .scale = {40, 10, 1}});
    cadre_material_release(matte);
}

static void assert_shadow_at(render_fixture *f, uint32_t shaded_x, uint32_t lit_x) {
    for (int frame = 0; frame < 3; frame++) {
        assert_pixel(render(f), shaded_x, 4, PIXEL_BLACK);
        assert_pixel(&f->picture, lit_x, 4, PIXEL_WHITE);
    }
}

// The far corners keep the bounds as they are, so nothing but the vertices changes.
static void a_shadow_follows_moved_vertices(void **state) {
    render_fixture *f = *state;
    light_a_floor(f);
    cadre_vec3 corners[] = {{8, 9, 4}, {8, -17, 4}, {14, -4, 4}, {0, 9, 4}, {0, 9, 4}, {32, 9, 4}};
    cadre_mesh *mesh =
        cadre_mesh_create(f->context, &(cadre_mesh_desc){.vertex_count = 6, .positions = corners});
    render_add(f, (cadre_entity_desc){.mesh = mesh});
    assert_shadow_at(f, 6, 22);
    for (int i = 0; i < 3; i++) corners[i].x += 16;
    assert_ok(cadre_mesh_update(mesh, &(cadre_mesh_changes){6, .positions = corners}));
    assert_shadow_at(f, 22, 6);
    cadre_mesh_release(mesh);
}

static void a_shadow_follows_a_changed_mask(void **state) {
    render_fixture *f = *state;
    light_a_floor(f);
    cadre_image image = plain_image(2, 2, PIXEL_RED);
    cadre_texture *texture = cadre_texture_create(f->context, &image, CADRE_COLOR_SPACE_SRGB);
    cadre_material *masked =
        render_material(f, (cadre_material_desc){.alpha_mode = CADRE_ALPHA_MASK,
                                                 .maps[CADRE_MAP_BASE_COLOR].texture = texture});
    render_add(f,
               (cadre_entity_desc){f->quad, masked, .position = {12, -4, 4}, .scale = {8, 20, 1}});
    assert_shadow_at(f, 6, 22);
    memset(image.pixels, 0, cadre_image_size_bytes(&image));
    assert_ok(cadre_texture_update(texture, &image));
    assert_pixel(render(f), 6, 4, PIXEL_WHITE);
    cadre_material_release(masked);
    cadre_texture_release(texture);
    cadre_image_free(&image);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(a_shadow_follows_moved_vertices),
        render_test(a_shadow_follows_a_changed_mask),
    };
    return run_render_tests(tests, argc, argv);
}
