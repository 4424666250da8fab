// Pictures of linear floats, and the rays behind their pixels.
#ifndef TESTS_LOOK_FIXTURE_H
#define TESTS_LOOK_FIXTURE_H

#include "render/render_fixture.h"

#define look_test(test) cmocka_unit_test_setup_teardown(test, look_setup, look_teardown)

// The render fixture, with an RGBA32F target of 8 by 8 pixels.
int look_setup(void **state);
int look_teardown(void **state);

void look_resize(render_fixture *f, uint32_t width, uint32_t height);

// Adds an entity with a material of its own, and returns that, which the scene holds.
cadre_material *look_add(render_fixture *f, cadre_entity_desc entity, cadre_material_desc material);

// A white Lambert square in the plane y = 0.
cadre_entity look_add_floor(render_fixture *f, float side, bool casts);

cadre_entity look_add_light(render_fixture *f, cadre_vec3 position, cadre_vec3 toward,
                            cadre_light light);

// Looks at the origin from the direction `from`, with no perspective, at a picture 0.1 m tall.
void look_from(render_fixture *f, cadre_vec3 from);

// So many degrees from +Z toward +X.
cadre_vec3 tilted(float degrees);

static inline cadre_vec3 grey(float value) { return (cadre_vec3){value, value, value}; }

typedef struct ray {
    cadre_vec3 origin, direction; // The direction is of length 1.
} ray;

ray look_ray(const render_fixture *f, uint32_t x, uint32_t y);

static inline cadre_vec3 ray_at(ray r, float distance) {
    return cadre_vec3_add(r.origin, cadre_vec3_scale(r.direction, distance));
}

cadre_color color_at(const cadre_image *picture, uint32_t x, uint32_t y);
cadre_vec3 light_at(const cadre_image *picture, uint32_t x, uint32_t y);

// Renders, and returns the pixel below and to the right of the picture's middle.
cadre_vec3 look_middle(render_fixture *f);

// Within `share` of `expected`, and the rounding of a half float near 0.
bool light_is_near(cadre_vec3 found, cadre_vec3 expected, float share);

#define assert_light(found, expected, share, format, ...)                                          \
    do {                                                                                           \
        const cadre_vec3 is = (found);                                                             \
        const cadre_vec3 ought = (expected);                                                       \
        assert_that(light_is_near(is, ought, (share)),                                             \
                    format ": %.4f %.4f %.4f, not %.4f %.4f %.4f",                                 \
                    __VA_ARGS__ __VA_OPT__(, )(double) is.x, (double)is.y, (double)is.z,           \
                    (double)ought.x, (double)ought.y, (double)ought.z);                            \
    } while (0)

#endif
