// The light: a low sun, and a painted sky that both shows and shines.
#include "demo.h"

enum { WIDTH = 256, HEIGHT = 128 };

static const cadre_vec3 SUN = {-0.88f, 0.36f, -0.12f};
static const uint32_t HAZE = 0xf2cdb4;

static cadre_color sky_toward(cadre_vec3 direction) {
    const float up = direction.y;
    cadre_vec3 color = cadre_vec3_lerp(rgb(HAZE), rgb(0xa9b6d8), smooth_step(0, 0.22f, up));
    color = cadre_vec3_lerp(color, rgb(0x4a78c0), smooth_step(0.1f, 0.7f, up));
    color = cadre_vec3_lerp(color, rgb(0x50585c), smooth_step(-0.05f, -0.5f, up));
    const float sunward = fmaxf(cadre_vec3_dot(direction, cadre_vec3_normalize(SUN)), 0);
    const float glow = (0.5f * powf(sunward, 3) + 2 * powf(sunward, 40)) * smooth_step(0, 0.1f, up);
    return shade(cadre_vec3_add(color, cadre_vec3_scale(rgb(0xffb066), glow)), 1);
}

static cadre_environment *paint_sky(cadre_context *context) {
    static cadre_color pixels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float down = ((float)y + 0.5f) / HEIGHT * CADRE_PI;
            const float round = (((float)x + 0.5f) / WIDTH - 0.5f) * 2 * CADRE_PI;
            pixels[y][x] = sky_toward(
                (cadre_vec3){sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round)});
        }
    }
    return cadre_environment_create(context,
                                    &(cadre_image){WIDTH, HEIGHT, CADRE_PIXEL_RGBA32F, pixels});
}

cadre_status set_evening(cadre_context *context, cadre_view *view) {
    view->lighting = (cadre_lighting){
        .sun = {.direction = SUN, .color = rgb(0xffd6a8), .intensity = 5},
        .environment = paint_sky(context),
    };
    view->look = (cadre_look){.background = CADRE_BACKGROUND_ENVIRONMENT,
                              .bloom = 0.05f,
                              .fog_density = 0.0012f,
                              .fog_color = rgb(HAZE)};
    return view->lighting.environment ? CADRE_OK : cadre_last_status();
}
