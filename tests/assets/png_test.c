#include "assets/image_files.h"
#include "support/allocations.h"
#include "support/process.h"

#include <zlib.h>

enum { WIDTH = 13, HEIGHT = 11, PIXELS = WIDTH * HEIGHT };

static uint32_t to_byte(uint16_t sample, int depth) {
    return (uint32_t)lround(255.0 * sample / ((1 << depth) - 1));
}

static size_t channels_of(int color_type) {
    if (color_type == PNG_COLOR_TYPE_PALETTE) return 1;
    return (color_type & PNG_COLOR_MASK_COLOR ? 3u : 1u) +
           (color_type & PNG_COLOR_MASK_ALPHA ? 1u : 0u);
}

// As the PNG specification reads a pixel.
static uint32_t expected_pixel(const png_recipe *recipe, size_t index) {
    const size_t channels = channels_of(recipe->color_type);
    const uint16_t *s = recipe->samples + index * channels;
    if (recipe->palette) {
        const png_color c = recipe->palette[*s];
        return (uint32_t)c.red << 24 | (uint32_t)c.green << 16 | (uint32_t)c.blue << 8 |
               (*s < recipe->alpha_count ? recipe->alphas[*s] : 255u);
    }
    const size_t step = channels >= 3;
    const png_color_16 *key = recipe->key;
    uint32_t alpha = channels % 2 ? 255 : to_byte(s[channels - 1], recipe->depth);
    if (key && s[0] == key->red && s[step] == key->green && s[2 * step] == key->blue) alpha = 0;
    return to_byte(s[0], recipe->depth) << 24 | to_byte(s[step], recipe->depth) << 16 |
           to_byte(s[2 * step], recipe->depth) << 8 | alpha;
}

static void check_kind(png_recipe recipe, bool with_transparency) {
    uint64_t seed = 5;
    uint16_t samples[4 * PIXELS];
    for (size_t i = 0; i < (size_t)4 * PIXELS; i++)
        samples[i] = (uint16_t)random_below(&seed, 1u << recipe.depth);
    recipe.samples = samples;
    cadre_image table = noise_image(256, 1, 9);
    const size_t step = channels_of(recipe.color_type) >= 3;
    const png_color_16 key = {0, samples[0], samples[step], samples[2 * step], samples[0]};
    if (recipe.color_type == PNG_COLOR_TYPE_PALETTE) {
        recipe.palette = table.pixels;
        recipe.palette_count = 1 << recipe.depth;
        recipe.alphas = with_transparency ? (const uint8_t *)table.pixels + 768 : nullptr;
        recipe.alpha_count = with_transparency ? recipe.palette_count / 2 : 0;
    } else if (with_transparency) {
        recipe.key = &key;
    }
    const cadre_bytes file = make_png(&recipe);
    cadre_image image = decode_or_fail(file);
    assert_int_equal(image.width, recipe.width);
    assert_int_equal(image.height, recipe.height);
    for (uint32_t i = 0; i < recipe.width * recipe.height; i++) {
        const uint32_t found = picture_pixel(&image, i % recipe.width, i / recipe.width);
        assert_that(found == expected_pixel(&recipe, i),
                    "type %d, %d bits, filters %x: pixel %u is %08x, not %08x", recipe.color_type,
                    recipe.depth, (unsigned)recipe.filters, i, found, expected_pixel(&recipe, i));
    }
    cadre_image_free(&image);
    cadre_image_free(&table);
    free(file.data);
}

static void every_colour_type_and_depth_decodes(void **state) {
    (void)state;
    static const int kinds[][3] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                                   {PNG_COLOR_TYPE_PALETTE, 1, 8},
                                   {PNG_COLOR_TYPE_RGB, 8, 16},
                                   {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                                   {PNG_COLOR_TYPE_RGBA, 8, 16}};
    for (size_t kind = 0; kind < sizeof kinds / sizeof kinds[0]; kind++) {
        for (int depth = kinds[kind][1]; depth <= kinds[kind][2]; depth *= 2) {
            for (int interlaced = 0; interlaced < 2; interlaced++) {
                const png_recipe recipe = {WIDTH, HEIGHT, kinds[kind][0], depth,
                                           .interlaced = interlaced};
                check_kind(recipe, false);
                if (!(recipe.color_type & PNG_COLOR_MASK_ALPHA)) check_kind(recipe, true);
            }
        }
    }
}

static void every_filter_decodes(void **state) {
    (void)state;
    for (int filter = PNG_FILTER_NONE; filter <= PNG_FILTER_PAETH; filter *= 2) {
        for (uint32_t width = 1; width <= WIDTH; width += 4) {
            check_kind((png_recipe){width, HEIGHT, PNG_COLOR_TYPE_RGB, 8, .filters = filter},
                       false);
            check_kind((png_recipe){width, HEIGHT, PNG_COLOR_TYPE_RGBA, 8, .filters = filter},
                       false);
        }
    }
}

static cadre_bytes small_png(void) {
    uint16_t samples[3 * PIXELS];
    uint64_t seed = 1;
    for (size_t i = 0; i < (size_t)3 * PIXELS; i++) samples[i] = (uint16_t)random_below(&seed, 256);
    return make_png(&(png_recipe){WIDTH, HEIGHT, PNG_COLOR_TYPE_RGB, 8, .samples = samples});
}

static void a_cut_or_damaged_file_is_refused(void **state) {
    (void)state;
    const cadre_bytes file = small_png();
    assert_cuts_are_refused(file, file.size - 12); // The closing chunk holds nothing.
    cadre_image image;
    assert_fails(cadre_image_parse(file.data, file.size / 2, &image), CADRE_ERROR_MALFORMED,
                 "PNG image: is cut short");
    file.data[file.size / 2] ^= 1;
    assert_fails(cadre_image_parse(file.data, file.size, &image), CADRE_ERROR_MALFORMED, "PNG");
    free(file.data);
}

static void a_false_size_is_refused_before_any_allocation(void **state) {
    (void)state;
    const cadre_bytes file = small_png();
    cadre_image image;
    const uint64_t before = allocation_count();
    claim_png_size(file, 16000, 16000);
    assert_fails(cadre_image_parse(file.data, file.size, &image), CADRE_ERROR_MALFORMED,
                 "cannot hold 16000x16000");
    claim_png_size(file, 65536, 1);
    assert_fails(cadre_image_parse(file.data, file.size, &image), CADRE_ERROR_LIMIT, "65535");
    claim_png_size(file, 60000, 60000);
    assert_fails(cadre_image_parse(file.data, file.size, &image), CADRE_ERROR_LIMIT, "1073741824");
    claim_png_size(file, 0, 4);
    assert_fails(cadre_image_parse(file.data, file.size, &image), CADRE_ERROR_MALFORMED, "PNG");
    assert_int_equal(allocation_count(), before);

    claim_png_size(file, WIDTH, HEIGHT + 1);
    assert_fails(cadre_image_parse(file.data, file.size, &image), CADRE_ERROR_MALFORMED, "PNG");
    free(file.data);
}

static void rows_beyond_the_stated_height_are_passed_over(void **state) {
    (void)state;
    const cadre_bytes file = small_png();
    cadre_image whole = decode_or_fail(file);
    claim_png_size(file, WIDTH, HEIGHT - 2);
    cadre_image top = decode_or_fail(file);
    assert_memory_equal(top.pixels, whole.pixels, cadre_image_size_bytes(&top));
    cadre_image_free(&whole);
    cadre_image_free(&top);
    free(file.data);
}

// With checksums made right again, so that the damage reaches the inflater.
static void damaged_data_is_refused_or_harmless(void **) {
    enum { SIDE = 40, LENGTH_AT = 33 };

    uint16_t samples[3 * SIDE * SIDE];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        samples[i] = (uint16_t)random_below(&seed, 3);
    const cadre_bytes file =
        make_png(&(png_recipe){SIDE, SIDE, PNG_COLOR_TYPE_RGB, 8, .samples = samples});
    cadre_image image;
    size_t at = LENGTH_AT;
    while (memcmp(file.data + at + 4, "IDAT", 4) != 0) at += 12 + png_get_uint_32(file.data + at);
    uint8_t *type = file.data + at + 4;
    const uint32_t length = png_get_uint_32(file.data + at);
    for (uint32_t bit = 0; bit < 8 * length; bit += 3) {
        type[4 + bit / 8] ^= (uint8_t)(1 << bit % 8);
        png_save_uint_32(type + 4 + length, (uint32_t)crc32(0, type, 4 + length));
        if (cadre_image_parse(file.data, file.size, &image) == CADRE_OK) {
            cadre_image_free(&image);
        } else {
            assert_int_equal(cadre_last_status(), CADRE_ERROR_MALFORMED);
        }
        type[4 + bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    free(file.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_type_and_depth_decodes),
        cmocka_unit_test(every_filter_decodes),
        cmocka_unit_test(a_cut_or_damaged_file_is_refused),
        cmocka_unit_test(damaged_data_is_refused_or_harmless),
        cmocka_unit_test(a_false_size_is_refused_before_any_allocation),
        cmocka_unit_test(rows_beyond_the_stated_height_are_passed_over),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
