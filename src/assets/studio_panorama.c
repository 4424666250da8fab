// The built-in studio as an environment.
#include "assets/environment.h"
#include "assets/studio.h"

enum { WIDTH = 256, HEIGHT = 128 }; // Which makes its filtered cube that of render/bake/tables.h.

static void paint(cadre_vec4 *texels) {
    cadre_vec2 headings[WIDTH];
    for (int x = 0; x < WIDTH; x++) {
        const float angle = 2 * CADRE_PI * (((float)x + 0.5f) / WIDTH - 0.5f);
        headings[x] = (cadre_vec2){cosf(angle), sinf(angle)};
    }
    for (int y = 0; y < HEIGHT; y++) {
        const float from_top = CADRE_PI * ((float)y + 0.5f) / HEIGHT;
        const float height = cosf(from_top);
        const float ring = sinf(from_top);
        cadre_vec3 directions[WIDTH];
        float light[WIDTH];
        for (int x = 0; x < WIDTH; x++)
            directions[x] = (cadre_vec3){ring * headings[x].x, height, ring * headings[x].y};
        cadre_studio_radiance(directions, WIDTH, light);
        for (int x = 0; x < WIDTH; x++) *texels++ = (cadre_vec4){light[x], light[x], light[x], 1};
    }
}

cadre_environment *cadre_environment_studio(cadre_context *context) {
    cadre_vec4 *texels = cadre_alloc_uninitialized((size_t)WIDTH * HEIGHT, sizeof *texels);
    if (!texels) return nullptr;
    paint(texels);
    cadre_environment *studio = cadre_environment_create(
        context, &(cadre_image){WIDTH, HEIGHT, CADRE_PIXEL_RGBA32F, texels});
    free(texels);
    return studio;
}
