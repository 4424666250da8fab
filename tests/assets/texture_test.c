#include "assets/image_files.h"
#include "assets/stored.h"
#include "support/process.h"

static cadre_texture *plain_texture(cadre_context *context, uint32_t side, uint32_t color) {
    cadre_image image = plain_image(side, side, color);
    cadre_texture *texture = cadre_texture_create(context, &image, CADRE_COLOR_SPACE_SRGB);
    assert_made(texture);
    cadre_image_free(&image);
    return texture;
}

// Covers 8x8 pixels of the grid from (8 * column, 0). The entity alone keeps the texture.
static cadre_entity show(render_fixture *f, cadre_texture *texture, uint32_t column) {
    cadre_material *material = material_showing(f, texture);
    const cadre_entity entity =
        render_add(f, (cadre_entity_desc){.mesh = f->quad,
                                          .material = material,
                                          .position = {8 * (float)column + 4, -4, 0},
                                          .scale = {8, 8, 1}});
    cadre_material_release(material);
    cadre_texture_release(texture);
    return entity;
}

static uint32_t color_number(uint32_t n) { return (n * 12) << 24 | (255 - n * 12) << 16 | 0x40ff; }

static void a_growing_pool_keeps_every_texture(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 160, 8);
    const cadre_texture *first = nullptr;
    for (uint32_t count = 1; count <= 20; count++) {
        cadre_texture *texture = plain_texture(f->context, 32, color_number(count));
        if (!first) first = texture;
        assert_ptr_equal(texture->pool, first->pool);
        show(f, texture, count - 1);
        render(f); // From a smaller mip level, so those have to be kept too.
        for (uint32_t i = 0; i < count; i++)
            assert_pixel(&f->picture, 8 * i + 4, 4, color_number(i + 1));
    }
}

static void a_layer_is_not_reused_while_a_frame_draws_from_it(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 16, 8);
    const cadre_entity red = show(f, plain_texture(f->context, 4, PIXEL_RED), 0);
    show(f, plain_texture(f->context, 4, PIXEL_GREEN), 1);
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    assert_ok(cadre_entity_destroy(f->scene, red));
    cadre_texture *blue = plain_texture(f->context, 4, PIXEL_BLUE);
    assert_pixel(render_finish(f, frame), 4, 4, PIXEL_RED);

    cadre_texture *later = plain_texture(f->context, 4, PIXEL_WHITE);
    assert_int_equal(later->layer, 0);
    cadre_texture_release(later);
    show(f, blue, 0);
    assert_pixel(render(f), 4, 4, PIXEL_BLUE);
    assert_pixel(&f->picture, 12, 4, PIXEL_GREEN);
}

static void an_update_changes_one_texture_at_every_level(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 16, 8);
    cadre_texture *texture = plain_texture(f->context, 32, PIXEL_RED);
    show(f, texture, 0);
    show(f, plain_texture(f->context, 32, PIXEL_GREEN), 1);
    assert_pixel(render(f), 4, 4, PIXEL_RED);
    cadre_image image = plain_image(32, 32, PIXEL_BLUE);
    assert_ok(cadre_texture_update(texture, &image));
    image.width = 16;
    assert_fails(cadre_texture_update(texture, &image), CADRE_ERROR_INVALID_ARGUMENT, "16x32");
    assert_pixel(render(f), 4, 4, PIXEL_BLUE);
    assert_pixel(&f->picture, 12, 4, PIXEL_GREEN);
    cadre_image_free(&image);
}

static void a_picture_past_the_adapters_limit_is_refused_or_scaled_down(void **state) {
    render_fixture *f = *state;
    const uint32_t limit = cadre_context_adapter(f->context).max_texture_size;
    cadre_image image = plain_image(limit + 1, 2, PIXEL_GREEN);
    assert_null(cadre_texture_create(f->context, &image, CADRE_COLOR_SPACE_SRGB));
    char figures[64];
    snprintf(figures, sizeof figures, "%ux2 pixels is past the adapter's limit of %u", limit + 1,
             limit);
    assert_fails(cadre_last_status(), CADRE_ERROR_LIMIT, figures);

    void *folder = nullptr;
    enter_scratch_folder(&folder);
    assert_ok(cadre_image_save_png(&image, "wide.png"));
    cadre_texture *texture = cadre_texture_load(f->context, "wide.png", CADRE_COLOR_SPACE_SRGB);
    leave_scratch_folder(&folder);
    assert_made(texture);
    assert_int_equal(texture->pool->array.desc.width, limit / 2);
    render_use_grid(f, 8, 8);
    show(f, texture, 0);
    assert_pixel(render(f), 4, 4, PIXEL_GREEN);
    assert_int_equal(f->log->count, 1);
    assert_true(strstr(f->log->first, "wide.png") && strstr(f->log->first, figures));
    f->log->count = 0;
    cadre_image_free(&image);
}

static void a_view_drawn_to_a_target_shows_on_a_material_in_the_same_frame(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 8, 8);
    cadre_view inner = f->view;
    inner.target = render_target(f, 8, 8, CADRE_PIXEL_RGBA8);
    inner.hidden_layers = 1;
    f->view.hidden_layers = 2;
    cadre_texture *texture = cadre_texture_create_for_target(inner.target);
    assert_made(texture);
    show(f, texture, 0);
    const cadre_entity dot = render_add(f, (cadre_entity_desc){.mesh = f->quad, .layers = 2});
    assert_ok(cadre_entity_set_color(f->scene, dot, (cadre_color){1, 0.2f, 0, 1}));
    assert_int_equal(count_lit_pixels(render(f)), 0);
    for (uint32_t x = 1; x < 4; x++) {
        assert_ok(cadre_entity_set_position(f->scene, dot, grid_point(x, 6)));
        const cadre_frame frame = gpu_next_frame(f->context);
        assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &inner, f->scene));
        assert_ok(cadre_texture_copy_target(texture, frame, inner.target));
        cadre_texture *same_size = plain_texture(f->context, 8, PIXEL_BLUE);
        assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
        assert_pixel(render_finish(f, frame), x, 6, pixel_of(1, 0.2f, 0));
        assert_int_equal(count_pixels(&f->picture, PIXEL_BLACK), 63);
        cadre_texture_release(same_size);
    }
    cadre_target_release(inner.target);
}

static void the_gpu_makes_the_same_mipmaps_as_the_cpu(void **state) {
    render_fixture *f = *state;
    render_use_grid(f, 22, 7);
    f->view.target = render_target(f, 22, 7, CADRE_PIXEL_RGBA8);
    cadre_image noise = noise_image(8, 8, 3);
    for (uint32_t i = 0; i < 2; i++)
        show(f, cadre_texture_create(f->context, &noise, CADRE_COLOR_SPACE_SRGB), i);
    cadre_texture *texture = cadre_texture_create_for_target(f->view.target);
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_ok(cadre_renderer_draw_scene(f->renderer, frame, &f->view, f->scene));
    assert_ok(cadre_texture_copy_target(texture, frame, f->view.target));
    assert_int_equal(count_lit_pixels(render_finish(f, frame)), 16 * 7);

    cadre_mip_chain chain;
    assert_ok(cadre_mip_chain_build(&f->picture, CADRE_COLOR_SPACE_SRGB, 64, &chain));
    for (uint32_t level = 0; level < chain.level_count; level++) {
        cadre_image stored = read_mip_level(texture, level);
        for (uint32_t i = 0; i < stored.width * stored.height; i++) {
            const uint32_t x = i % stored.width, y = i / stored.width;
            assert_pixel(&stored, x, y, gpu_pixel(&chain.levels[level], x, y));
        }
        cadre_image_free(&stored);
    }
    cadre_mip_chain_free(&chain);
    cadre_image_free(&noise);
    cadre_texture_release(texture);
    cadre_target_release(f->view.target);
}

static void a_copy_that_cannot_be_made_is_refused(void **state) {
    render_fixture *f = *state;
    cadre_target *target = render_target(f, 4, 4, CADRE_PIXEL_RGBA8);
    cadre_target *wider = render_target(f, 5, 4, CADRE_PIXEL_RGBA8);
    cadre_target *depth = render_target(f, 4, 4, CADRE_PIXEL_R32F);
    cadre_texture *texture = cadre_texture_create_for_target(target);
    cadre_texture *ordinary = plain_texture(f->context, 4, PIXEL_RED);
    assert_null(cadre_texture_create_for_target(depth));
    assert_null(cadre_texture_create_for_target(f->context->screen));
    assert_error_mentions("cadre_target_create");
    const cadre_frame frame = gpu_next_frame(f->context);
    assert_fails(cadre_texture_copy_target(texture, frame, wider), CADRE_ERROR_INVALID_ARGUMENT,
                 "5x4");
    assert_fails(cadre_texture_copy_target(texture, frame, depth), CADRE_ERROR_UNSUPPORTED,
                 "RGBA8");
    assert_fails(cadre_texture_copy_target(ordinary, frame, target), CADRE_ERROR_INVALID_ARGUMENT,
                 "cadre_texture_create_for_target");
    assert_ok(cadre_texture_copy_target(texture, frame, target));
    cadre_texture_release(ordinary);
    cadre_target_release(wider);
    cadre_target_release(depth);
    assert_ok(cadre_frame_present(frame));
    assert_int_equal(cadre_texture_copy_target(texture, frame, target), CADRE_ERROR_OUT_OF_ORDER);
    cadre_texture_release(texture);
    cadre_target_release(target);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        render_test(a_growing_pool_keeps_every_texture),
        render_test(a_layer_is_not_reused_while_a_frame_draws_from_it),
        render_test(an_update_changes_one_texture_at_every_level),
        render_test(a_picture_past_the_adapters_limit_is_refused_or_scaled_down),
        render_test(a_view_drawn_to_a_target_shows_on_a_material_in_the_same_frame),
        render_test(the_gpu_makes_the_same_mipmaps_as_the_cpu),
        render_test(a_copy_that_cannot_be_made_is_refused),
    };
    return run_render_tests(tests, argc, argv);
}
