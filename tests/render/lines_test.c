// Lines and points that have no normals.
#include "render/render_fixture.h"

static void unlit_points_show_their_emissive_map(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 2, 1);
    const cadre_vec3 places[] = {grid_point(0, 0), grid_point(1, 0)};
    const cadre_vec2 uvs[] = {{0.25f, 0.5f}, {0.75f, 0.5f}};
    cadre_mesh *points = cadre_mesh_create(
        f->context, &(cadre_mesh_desc){2, places, .uvs = uvs, .topology = CADRE_TOPOLOGY_POINTS});
    uint8_t texels[] = {255, 0, 0, 255, 0, 0, 255, 255};
    cadre_texture *texture =
        cadre_texture_create(f->context, &(cadre_image){.width = 2, .height = 1, .pixels = texels},
                             CADRE_COLOR_SPACE_SRGB);
    const cadre_material_desc glowing = {
        .base_color.a = 1, .emissive = {1, 1, 1}, .maps[CADRE_MAP_EMISSIVE].texture = texture};
    assert_ok(cadre_material_set(f->unlit, &glowing));
    render_add(f, (cadre_entity_desc){.mesh = points});
    cadre_texture_release(texture);
    cadre_mesh_release(points);
    assert_pixel(render(f), 0, 0, PIXEL_RED);
    assert_pixel(&f->picture, 1, 0, PIXEL_BLUE);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {render_test(unlit_points_show_their_emissive_map)};
    return run_render_tests(tests, argc, argv);
}
