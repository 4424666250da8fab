#include "assets/image_files.h"
#include "assets/mip_chain.h"
#include "base/memory.h"
#include "support/process.h"

static double to_light(double code) {
    const double v = code / 255;
    return v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
}

static double to_code(double light) {
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

// The share of texel `small` of `small_side` that texel `large` of `large_side` covers.
static double overlap(uint32_t small, uint32_t small_side, uint32_t large, uint32_t large_side) {
    const double scale = (double)small_side / large_side;
    return fmax(fmin(small + 1, (large + 1) * scale) - fmax(small, large * scale), 0);
}

static void assert_area_average(const cadre_image *large, const cadre_image *small, bool is_srgb) {
    assert_int_equal(small->width, CADRE_MAX(large->width / 2, 1));
    assert_int_equal(small->height, CADRE_MAX(large->height / 2, 1));
    for (uint32_t at = 0; at < 4 * small->width * small->height; at++) {
        const bool is_coded = is_srgb && at % 4 < 3;
        double sum = 0;
        for (uint32_t i = 0; i < large->width * large->height; i++) {
            const double code = ((const uint8_t *)large->pixels)[4 * i + at % 4];
            const double share =
                overlap(at / 4 % small->width, small->width, i % large->width, large->width) *
                overlap(at / 4 / small->width, small->height, i / large->width, large->height);
            if (share > 0) sum += share * (is_coded ? to_light(code) : code);
        }
        assert_near(((const uint8_t *)small->pixels)[at], is_coded ? to_code(sum) : sum, 0.75);
    }
}

static void each_level_is_the_area_average_of_the_last(void **state) {
    (void)state;
    static const uint32_t sizes[][3] = {{1, 1, 1},  {16, 16, 5}, {7, 5, 3},
                                        {38, 6, 6}, {1, 9, 4},   {31, 2, 5}};
    for (size_t i = 0; i < 2 * CADRE_COUNT_OF(sizes); i++) {
        const cadre_color_space space = i % 2 ? CADRE_COLOR_SPACE_LINEAR : CADRE_COLOR_SPACE_SRGB;
        cadre_image image = noise_image(sizes[i / 2][0], sizes[i / 2][1], i);
        cadre_mip_chain chain;
        assert_ok(cadre_mip_chain_build(&image, space, 4096, &chain));
        assert_int_equal(chain.level_count, sizes[i / 2][2]);
        for (uint32_t level = 1; level < chain.level_count; level++)
            assert_area_average(&chain.levels[level - 1], &chain.levels[level], i % 2 == 0);
        cadre_mip_chain_free(&chain);
        cadre_image_free(&image);
    }
}

// Frees `image`.
static uint32_t last_texel(cadre_image image, cadre_color_space space) {
    cadre_mip_chain chain;
    assert_ok(cadre_mip_chain_build(&image, space, 4096, &chain));
    const uint32_t texel = picture_pixel(&chain.levels[chain.level_count - 1], 0, 0);
    cadre_mip_chain_free(&chain);
    cadre_image_free(&image);
    return texel;
}

static void black_and_white_average_to_half_the_light(void **state) {
    (void)state;
    for (int i = 0; i < 2; i++) {
        const cadre_image stripes = plain_image(2, 2, 0);
        memset(stripes.pixels, 255, 8);
        assert_int_equal(last_texel(stripes, i ? CADRE_COLOR_SPACE_LINEAR : CADRE_COLOR_SPACE_SRGB),
                         i ? 0x80808080 : 0xbcbcbc80);
    }
}

static void a_plain_colour_never_drifts(void **state) {
    (void)state;
    for (uint32_t code = 0; code < 256; code++) {
        const uint32_t color = code * 0x01010101u;
        assert_int_equal(last_texel(plain_image(22, 12, color), CADRE_COLOR_SPACE_SRGB), color);
        assert_int_equal(last_texel(plain_image(22, 12, color), CADRE_COLOR_SPACE_LINEAR), color);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_is_the_area_average_of_the_last),
        cmocka_unit_test(black_and_white_average_to_half_the_light),
        cmocka_unit_test(a_plain_colour_never_drifts),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
