#include "render/render_fixture.h"

#include "assets/store.h"
#include "render/renderer.h"

render_fixture *render_fixture_open(cadre_context *context, gpu_log *log) {
    render_fixture *f = calloc(1, sizeof *f);
    assert_made(f);
    *f = (render_fixture){.context = context,
                          .log = log,
                          .renderer = cadre_renderer_create(context),
                          .plain_renderer = cadre_renderer_create(context),
                          .scene = cadre_scene_create(context),
                          .view = {.camera.position.z = 3,
                                   .lighting = {.no_sun = true, .no_environment = true},
                                   .look = {.background_color.a = 1,
                                            .tone_map = CADRE_TONE_MAP_NONE,
                                            .no_antialiasing = true}},
                          .cube = cadre_mesh_cube(context, 1),
                          .quad = render_quad_at(context, (cadre_vec3){})};
    assert_true(f->renderer && f->plain_renderer && f->scene && f->cube);
    f->unlit = render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_UNLIT});
    f->veil = render_material(f, (cadre_material_desc){.shading = CADRE_SHADING_UNLIT,
                                                       .base_color = {1, 1, 1, 0.5f},
                                                       .double_sided = true});
    return f;
}

void render_fixture_close(render_fixture *f) {
    cadre_image_free(&f->picture);
    cadre_image_free(&f->reference);
    cadre_material_release(f->veil);
    cadre_material_release(f->unlit);
    cadre_mesh_release(f->quad);
    cadre_mesh_release(f->cube);
    cadre_scene_release(f->scene);
    cadre_renderer_release(f->plain_renderer);
    cadre_renderer_release(f->renderer);
    cadre_context_poll(f->context);
    gpu_log *log = f->log;
    const size_t logged = log->count;
    log->count = 0;
    free(f);
    assert_that(logged == 0, "the log has: %s", log->first);
}

int render_fixture_setup(void **state) {
    gpu_fixture *shared = *state;
    // A test that failed may have left a frame open.
    cadre_context *context = shared->context;
    cadre_frame_present((cadre_frame){.context = context, .number = context->frame_number});
    assert_ok(cadre_context_resize(context, 64, 64));
    *state = render_fixture_open(context, &shared->log);
    return 0;
}

int render_fixture_teardown(void **state) {
    render_fixture_close(*state);
    return 0;
}

cadre_entity render_add(render_fixture *f, cadre_entity_desc desc) {
    if (!desc.material) desc.material = f->unlit;
    cadre_entity entity = {};
    assert_ok(cadre_entity_create(f->scene, &desc, &entity));
    return entity;
}

cadre_material *render_material(const render_fixture *f, cadre_material_desc desc) {
    cadre_material *material = cadre_material_create(f->context, &desc);
    assert_made(material);
    return material;
}

cadre_target *render_target(const render_fixture *f, uint32_t width, uint32_t height,
                            cadre_pixel_format format) {
    cadre_target *target = cadre_target_create(
        f->context, &(cadre_target_desc){.width = width, .height = height, .format = format});
    assert_made(target);
    return target;
}

cadre_mesh *render_quad_at(cadre_context *context, cadre_vec3 center) {
    const cadre_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    cadre_vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = cadre_vec3_add(center, (cadre_vec3){uvs[i].x - 0.5f, 0.5f - uvs[i].y, 0});
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    cadre_mesh *quad = cadre_mesh_create(context, &(cadre_mesh_desc){.vertex_count = 4,
                                                                     .positions = corners,
                                                                     .uvs = uvs,
                                                                     .indices = indices,
                                                                     .index_count = 6});
    assert_made(quad);
    return quad;
}

cadre_texture *render_texel(cadre_context *context, uint32_t pixel) {
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(pixel >> (24 - 8 * i));
    cadre_texture *texture = cadre_texture_create(
        context, &(cadre_image){.width = 1, .height = 1, .pixels = bytes}, CADRE_COLOR_SPACE_SRGB);
    assert_made(texture);
    return texture;
}

void render_use_grid(render_fixture *f, uint32_t width, uint32_t height) {
    assert_ok(cadre_context_resize(f->context, width, height));
    f->view.camera = (cadre_camera){.position = {(float)width / 2, -(float)height / 2, 10},
                                    .ortho_height = (float)height};
}

static cadre_frame draw(const render_fixture *f, cadre_renderer *renderer, const cadre_view *view,
                        cadre_scene *scene) {
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(renderer, frame, view, scene));
    return frame;
}

static const cadre_image *finish(cadre_frame frame, cadre_target *target, cadre_image *image) {
    assert_ok(cadre_frame_present(frame));
    cadre_image_free(image);
    assert_ok(cadre_context_read(frame.context, target, image));
    return image;
}

void render_frame(render_fixture *f) {
    assert_ok(cadre_frame_present(draw(f, f->renderer, &f->view, f->scene)));
}

const cadre_image *render_finish(render_fixture *f, cadre_frame frame) {
    return finish(frame, f->view.target, &f->picture);
}

const cadre_image *render(render_fixture *f) {
    return render_finish(f, draw(f, f->renderer, &f->view, f->scene));
}

const cadre_image *render_output(render_fixture *f, cadre_output output) {
    static const cadre_pixel_format formats[] = {[CADRE_OUTPUT_DEPTH] = CADRE_PIXEL_R32F,
                                                 [CADRE_OUTPUT_NORMALS] = CADRE_PIXEL_RGBA32F,
                                                 [CADRE_OUTPUT_IDS] = CADRE_PIXEL_R32UI};
    const cadre_frame frame = gpu_next_frame(f->context);
    cadre_view view = f->view;
    view.output = output;
    view.target = render_target(f, frame.width, frame.height, formats[output]);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &view, f->scene));
    finish(frame, view.target, &f->picture);
    cadre_target_release(view.target);
    return &f->picture;
}

const cadre_image *render_reference(render_fixture *f, cadre_scene *scene, uint32_t disabled) {
    cadre_view view = f->view;
    view.disabled_optimizations |= disabled;
    return finish(draw(f, f->plain_renderer, &view, scene), view.target, &f->reference);
}

void render_keep(render_fixture *f) {
    cadre_image_free(&f->reference);
    f->reference = f->picture;
    f->picture = (cadre_image){};
}

static bool is_within(uint32_t a, uint32_t b, int tolerance) {
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > tolerance) return false;
    return true;
}

bool pixels_are_alike(uint32_t a, uint32_t b) { return is_within(a, b, 2); }

size_t count_pixels(const cadre_image *image, uint32_t pixel) {
    size_t count = 0;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            count += pixels_are_alike(gpu_pixel(image, x, y), pixel);
    return count;
}

size_t count_lit_pixels(const cadre_image *image) {
    return (size_t)image->width * image->height - count_pixels(image, PIXEL_BLACK);
}

size_t count_changed_pixels(const cadre_image *a, const cadre_image *b) {
    assert_true(a->width == b->width && a->height == b->height && a->format == b->format);
    const size_t size = cadre_image_size_bytes(a);
    const size_t step = size / a->width / a->height;
    size_t count = 0;
    for (size_t at = 0; at < size; at += step)
        count += memcmp((const char *)a->pixels + at, (const char *)b->pixels + at, step) != 0;
    return count;
}

static bool is_found_near(const cadre_image *image, uint32_t x, uint32_t y, uint32_t pixel,
                          int tolerance) {
    for (uint32_t row = y ? y - 1 : 0; row <= y + 1 && row < image->height; row++)
        for (uint32_t column = x ? x - 1 : 0; column <= x + 1 && column < image->width; column++)
            if (is_within(gpu_pixel(image, column, row), pixel, tolerance)) return true;
    return false;
}

size_t count_strays(const cadre_image *a, const cadre_image *b, int tolerance) {
    size_t count = 0;
    for (uint32_t y = 0; y < a->height; y++)
        for (uint32_t x = 0; x < a->width; x++)
            count += !is_found_near(b, x, y, gpu_pixel(a, x, y), tolerance);
    return count;
}

uint32_t pixel_of(float red, float green, float blue) {
    const double linear[] = {red, green, blue};
    uint32_t pixel = 0;
    for (int i = 0; i < 3; i++) {
        const double v = linear[i];
        const double encoded = v <= 0.0031308 ? 12.92 * v : 1.055 * pow(v, 1 / 2.4) - 0.055;
        pixel = pixel << 8 | (uint32_t)lround(255 * encoded);
    }
    return pixel << 8 | 255;
}

void render_force_occlusion(render_fixture *f) { f->renderer->always_occlusion = true; }

void render_wait_for_levels(render_fixture *f) {
    render_frame(f);
    cadre_assets *assets = cadre_assets_of(f->context);
    assert_made(assets);
    assert_ok(cadre_assets_wait_for_levels(assets));
}
