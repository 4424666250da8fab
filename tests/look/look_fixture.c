#include "look/look_fixture.h"

int look_setup(void **state) {
    render_fixture_setup(state);
    look_resize(*state, 8, 8);
    return 0;
}

int look_teardown(void **state) {
    render_fixture *f = *state;
    cadre_target_release(f->view.target);
    cadre_environment_release(f->view.lighting.environment);
    return render_fixture_teardown(state);
}

void look_resize(render_fixture *f, uint32_t width, uint32_t height) {
    cadre_target_release(f->view.target);
    f->view.target = render_target(f, width, height, CADRE_PIXEL_RGBA32F);
    f->view.viewport = (cadre_rect){0, 0, width, height};
}

cadre_material *look_add(render_fixture *f, cadre_entity_desc entity,
                         cadre_material_desc material) {
    entity.material = render_material(f, material);
    render_add(f, entity);
    cadre_material_release(entity.material);
    return entity.material;
}

cadre_entity look_add_floor(render_fixture *f, float side, bool casts) {
    cadre_mesh *plane = cadre_mesh_plane(f->context, side, side);
    cadre_material *matte =
        render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_LAMBERT});
    const cadre_entity floor =
        render_add(f, (cadre_entity_desc){plane, matte, .no_shadow = !casts});
    cadre_material_release(matte);
    cadre_mesh_release(plane);
    return floor;
}

cadre_entity look_add_light(render_fixture *f, cadre_vec3 position, cadre_vec3 toward,
                            cadre_light light) {
    const cadre_entity lamp = render_add(
        f, (cadre_entity_desc){.position = position,
                               .rotation = cadre_quat_look(toward, (cadre_vec3){0, 1, 0})});
    assert_ok(cadre_entity_set_light(f->scene, lamp, &light));
    return lamp;
}

void look_from(render_fixture *f, cadre_vec3 from) {
    f->view.camera = (cadre_camera){.ortho_height = 0.1f};
    cadre_camera_look_at(&f->view.camera, cadre_vec3_scale(from, 5), (cadre_vec3){});
}

cadre_vec3 tilted(float degrees) {
    return (cadre_vec3){sinf(cadre_radians(degrees)), 0, cosf(cadre_radians(degrees))};
}

ray look_ray(const render_fixture *f, uint32_t x, uint32_t y) {
    const cadre_camera *camera = &f->view.camera;
    const cadre_quat turn = cadre_quat_normalize(camera->rotation);
    const float width = (float)f->view.viewport.width;
    const float height = (float)f->view.viewport.height;
    const cadre_vec3 aside = {((float)x + 0.5f - width / 2) / height,
                              (height / 2 - (float)y - 0.5f) / height, 0};
    if (camera->ortho_height > 0) {
        const cadre_vec3 offset = cadre_vec3_scale(aside, camera->ortho_height);
        return (ray){cadre_vec3_add(camera->position, cadre_quat_rotate(turn, offset)),
                     cadre_quat_rotate(turn, (cadre_vec3){0, 0, -1})};
    }
    const float span = 2 * tanf((camera->fov > 0 ? camera->fov : CADRE_PI / 4) / 2);
    const cadre_vec3 ahead = {aside.x * span, aside.y * span, -1};
    return (ray){camera->position, cadre_vec3_normalize(cadre_quat_rotate(turn, ahead))};
}

cadre_color color_at(const cadre_image *picture, uint32_t x, uint32_t y) {
    assert_true(picture->format == CADRE_PIXEL_RGBA32F && x < picture->width &&
                y < picture->height);
    return ((const cadre_color *)picture->pixels)[(size_t)y * picture->width + x];
}

cadre_vec3 light_at(const cadre_image *picture, uint32_t x, uint32_t y) {
    const cadre_color color = color_at(picture, x, y);
    return (cadre_vec3){color.r, color.g, color.b};
}

cadre_vec3 look_middle(render_fixture *f) {
    const cadre_image *picture = render(f);
    return light_at(picture, picture->width / 2, picture->height / 2);
}

static bool is_near(float found, float expected, float share) {
    return fabsf(found - expected) <= share * expected + 3e-4f;
}

bool light_is_near(cadre_vec3 found, cadre_vec3 expected, float share) {
    return is_near(found.x, expected.x, share) && is_near(found.y, expected.y, share) &&
           is_near(found.z, expected.z, share);
}
