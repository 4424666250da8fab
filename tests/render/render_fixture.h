// A renderer, a scene and a plain view, on a context that all the tests of a program share.
#ifndef TESTS_RENDER_FIXTURE_H
#define TESTS_RENDER_FIXTURE_H

#include "base/memory.h"
#include "gpu/gpu_fixture.h"

#include <cadre/cadre.h>

#define COUNT_OF CADRE_COUNT_OF

#define PIXEL_WHITE 0xffffffffu
#define ALL_CULLING (CADRE_OPTIMIZATION_FRUSTUM_CULLING | CADRE_OPTIMIZATION_OCCLUSION_CULLING)
#define ALL_OPTIMIZATIONS (ALL_CULLING | CADRE_OPTIMIZATION_DETAIL_LEVELS)

typedef struct render_fixture {
    cadre_context *context; // 64x64 at the start of each test.
    gpu_log *log;
    cadre_renderer *renderer;
    cadre_renderer *plain_renderer; // For references, so that they leave `renderer` undisturbed.
    cadre_scene *scene;
    // Black, with no tone map, antialiasing, sun or environment. The camera is at (0, 0, 3).
    cadre_view view;
    cadre_mesh *cube, *quad;        // Of side 1. The quad faces +Z.
    cadre_material *unlit, *veil;   // White; the veil is double-sided and half opaque.
    cadre_image picture, reference; // The last of each.
} render_fixture;

// Opens and closes a fixture on a context of the caller's. Closing fails if the log is not empty.
render_fixture *render_fixture_open(cadre_context *context, gpu_log *log);
void render_fixture_close(render_fixture *f);

int render_fixture_setup(void **state);
int render_fixture_teardown(void **state);

#define render_test(test)                                                                          \
    cmocka_unit_test_setup_teardown(test, render_fixture_setup, render_fixture_teardown)

// Runs the tests whose names match the program's argument, or all of them.
#define run_render_tests(tests, argc, argv)                                                        \
    (cmocka_set_test_filter((argc) > 1 ? (argv)[1] : "*"),                                         \
     cmocka_run_group_tests(tests, gpu_fixture_setup, gpu_fixture_teardown))

// Adds an entity. Without a material it is unlit.
cadre_entity render_add(render_fixture *f, cadre_entity_desc desc);

cadre_material *render_material(const render_fixture *f, cadre_material_desc desc);
cadre_target *render_target(const render_fixture *f, uint32_t width, uint32_t height,
                            cadre_pixel_format format);

// A square of side 1 that faces +Z, with texture coordinates.
cadre_mesh *render_quad_at(cadre_context *context, cadre_vec3 center);

// One texel, given as 0xRRGGBBAA.
cadre_texture *render_texel(cadre_context *context, uint32_t pixel);

// Resizes the screen, and looks down -Z so that a metre is a pixel.
void render_use_grid(render_fixture *f, uint32_t width, uint32_t height);

static inline cadre_vec3 grid_point(uint32_t x, uint32_t y) {
    return (cadre_vec3){(float)x + 0.5f, -(float)y - 0.5f, 0};
}

// Draws the view in a frame of its own, and reads nothing back.
void render_frame(render_fixture *f);

// Presents the frame and reads the view's target into `picture`.
const cadre_image *render_finish(render_fixture *f, cadre_frame frame);

const cadre_image *render(render_fixture *f);

// The view's `output`, at the screen's size, into `picture`.
const cadre_image *render_output(render_fixture *f, cadre_output output);

// Draws `scene` with these cadre_optimization bits disabled as well, into `reference`.
const cadre_image *render_reference(render_fixture *f, cadre_scene *scene, uint32_t disabled);

// Makes `picture` the reference.
void render_keep(render_fixture *f);

// Pixels count as alike within 2 in each channel, which allows for any GPU's rounding.
bool pixels_are_alike(uint32_t a, uint32_t b);
size_t count_pixels(const cadre_image *image, uint32_t pixel);
size_t count_lit_pixels(const cadre_image *image);

// The pixels whose bytes differ at all.
size_t count_changed_pixels(const cadre_image *a, const cadre_image *b);

// The pixels of `a` that are like none of `b` at the same place or next to it.
size_t count_strays(const cadre_image *a, const cadre_image *b, int tolerance);

// Opaque, from linear colour.
uint32_t pixel_of(float red, float green, float blue);

#define assert_pixel(image, x, y, expected)                                                        \
    do {                                                                                           \
        const uint32_t found = gpu_pixel((image), (x), (y));                                       \
        assert_that(pixels_are_alike(found, (expected)), "pixel (%u, %u) is %08x, not %08x",       \
                    (unsigned)(x), (unsigned)(y), found, (unsigned)(expected));                    \
    } while (0)

#define assert_between(value, low, high) assert_int_in_range((int64_t)(value), (low), (high))

#define assert_like_reference(f)                                                                   \
    assert_int_equal(count_changed_pixels(&(f)->picture, &(f)->reference), 0)

// Renders, and fails unless drawing everything gives the same bytes.
#define assert_culling_is_unseen(f)                                                                \
    do {                                                                                           \
        render(f);                                                                                 \
        render_reference((f), (f)->scene, ALL_CULLING);                                            \
        assert_like_reference(f);                                                                  \
    } while (0)

// Has occlusion culling run even where it would not pay.
void render_force_occlusion(render_fixture *f);

// Draws a frame, which asks for detail levels, and waits until they are there.
void render_wait_for_levels(render_fixture *f);

#endif
