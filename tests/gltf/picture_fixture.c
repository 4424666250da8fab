#include "gltf/picture_fixture.h"

int picture_setup(void **state) {
    render_fixture_setup(state);
    render_fixture *f = *state;
    f->view.camera = (cadre_camera){.position = {0.5f, 0.5f, 9}, .ortho_height = 1};
    return 0;
}

gltf *start_painted(const char *material) {
    gltf *model = start_square();
    gltf_add(model, "materials", "{%s}", material);
    return model;
}

gltf *painted_square(const char *material) {
    gltf *model = start_painted(material);
    gltf_show(model, "{" SQUARE ", 'material': 0}");
    return model;
}

cadre_entity show_model(render_fixture *f, gltf *model) {
    const gltf_bytes bytes = gltf_as_glb(model);
    cadre_model *loaded = cadre_model_parse(f->context, bytes.data, bytes.size, nullptr);
    gltf_release(model);
    assert_made(loaded);
    cadre_scene_clear(f->scene);
    cadre_entity root;
    assert_ok(cadre_model_spawn(loaded, f->scene, nullptr, &root));
    cadre_model_release(loaded);
    return root;
}

static char letter_of(uint32_t pixel) {
    for (int i = 0; i < 8; i++) {
        if (pixels_are_alike(pixel,
                             pixel_of((float)(i & 1), (float)(i >> 1 & 1), (float)(i >> 2)))) {
            return ".RGYBMCW"[i];
        }
    }
    return '?';
}

void assert_shows(render_fixture *f, const char *cells) {
    const cadre_image *picture = render(f);
    const uint32_t side = (uint32_t)strcspn(cells, " "), cell = PICTURE_SIDE / side;
    char shown[128] = "", *next = shown;
    for (uint32_t y = 0; y < side; y++) {
        if (y) *next++ = ' ';
        for (uint32_t x = 0; x < side; x++) {
            *next++ = letter_of(gpu_pixel(picture, x * cell + cell / 2, y * cell + cell / 2));
        }
    }
    assert_string_equal(shown, cells);
}

void assert_shade(render_fixture *f, float red, float green, float blue) {
    assert_pixel(render(f), PICTURE_SIDE / 2, PICTURE_SIDE / 2, pixel_of(red, green, blue));
}

void shine_from(render_fixture *f, cadre_vec3 direction) {
    f->view.lighting = (cadre_lighting){.sun = {.direction = direction, .intensity = CADRE_PI},
                                        .no_environment = true,
                                        .no_shadows = true};
}
