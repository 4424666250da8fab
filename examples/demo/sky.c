// The light: a low sun, and a painted sky that both shows and shines.
#include "demo.h"

enum { WIDTH = 1536, HEIGHT = WIDTH / 2 };

// How much cloud there is at a place of a layer high above.
static float cloud_at(float x, float z) {
    float sum = 0;
    for (int octave = 0; octave < 4; octave++) {
        const float scale = (float)(1 << octave);
        sum += noise(x * scale + 11 * scale, z * scale + 5) / scale;
    }
    return sum / 1.875f;
}

static cadre_vec3 sky_toward(cadre_vec3 direction) {
    const float up = direction.y;
    const float sunward = smooth_step(-0.7f, 0.9f, cadre_vec3_dot(direction, SUN));
    const cadre_vec3 horizon = cadre_vec3_lerp(rgb(0xe0a498), rgb(0xffb868), sunward);
    cadre_vec3 color =
        cadre_vec3_lerp(horizon, rgb(0x587cac), smooth_step(0, 0.26f + 0.2f * sunward, up));
    color = cadre_vec3_lerp(color, rgb(0x10306c), smooth_step(0.12f, 0.46f + 0.25f * sunward, up));

    const float x = direction.x / (up + 0.14f) * 0.8f;
    const float z = direction.z / (up + 0.14f) * 1.9f;
    const float cloud = cloud_at(x, z);
    // A cloud is bright on the side where it thins out toward the sun.
    const float lit = smooth_step(-0.05f, 0.09f, cloud - cloud_at(x - 0.08f, z - 0.16f));
    const cadre_vec3 fire = cadre_vec3_lerp(rgb(0xf8a490), rgb(0xffc078), sunward);
    const float cover = smooth_step(0.46f, 0.72f, cloud) * smooth_step(0.02f, 0.15f, up);
    return cadre_vec3_lerp(color, cadre_vec3_lerp(rgb(0x645c8c), fire, lit), 0.85f * cover);
}

// The lower half mirrors the upper, for the lake.
static cadre_environment *paint_sky(cadre_context *context) {
    static cadre_color pixels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT / 2; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const float down = ((float)y + 0.5f) / HEIGHT * CADRE_PI;
            const float round = (((float)x + 0.5f) / WIDTH - 0.5f) * 2 * CADRE_PI;
            pixels[y][x] = pixels[HEIGHT - 1 - y][x] = opaque(sky_toward(
                (cadre_vec3){sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round)}));
        }
    }
    return cadre_environment_create(context,
                                    &(cadre_image){WIDTH, HEIGHT, CADRE_PIXEL_RGBA32F, pixels});
}

cadre_status set_evening(cadre_context *context, cadre_view *view) {
    view->lighting = (cadre_lighting){
        .sun = {.direction = SUN, .color = rgb(0xffc890), .intensity = 6},
        .environment = paint_sky(context),
        .shadow_distance = 450,
    };
    view->look = (cadre_look){.background = CADRE_BACKGROUND_ENVIRONMENT,
                              .exposure = 0.1f,
                              .bloom = 0.07f,
                              .fog_density = 0.0008f,
                              .fog_color = rgb(0x5878a8)};
    return view->lighting.environment ? CADRE_OK : cadre_last_status();
}
