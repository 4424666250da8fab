// JPEG, WebP and Radiance files.
#include "assets/image_files.h"
#include "support/process.h"

#include <turbojpeg.h>
#include <webp/encode.h>

enum { SIDE = 32 };

#define LITERAL_FILE(text) ((cadre_bytes){(uint8_t[]){text}, sizeof(text) - 1})
#define HDR_START "#?RADIANCE\n# A comment\nFORMAT=32-bit_rle_rgbe\n\n"

// The upper half is one colour and the lower another.
static cadre_image two_bands(uint32_t upper, uint32_t lower) {
    const cadre_image image = plain_image(SIDE, SIDE, lower);
    for (size_t i = 0; i < SIDE * SIDE / 2; i++)
        png_save_uint_32((uint8_t *)image.pixels + 4 * i, upper);
    return image;
}

static void assert_bands(cadre_bytes file, uint32_t upper, uint32_t lower, int tolerance) {
    cadre_image image = decode_or_fail(file);
    assert_int_equal(image.width, SIDE);
    assert_int_equal(image.height, SIDE);
    for (int shift = 0; shift < 32; shift += 8) {
        assert_near(picture_pixel(&image, 5, 2) >> shift & 255, upper >> shift & 255, tolerance);
        assert_near(picture_pixel(&image, 30, 29) >> shift & 255, lower >> shift & 255, tolerance);
    }
    cadre_image_free(&image);
}

// Frees `source`. `option` is a TJPARAM to switch on.
static cadre_bytes make_jpeg(cadre_image source, int format, int subsampling, int option) {
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 95);
    tj3Set(encoder, TJPARAM_SUBSAMP, subsampling);
    tj3Set(encoder, TJPARAM_NOREALLOC, 1);
    tj3Set(encoder, option, 1);
    cadre_bytes file = {malloc(1 << 16), 1 << 16};
    assert_int_equal(
        tj3Compress8(encoder, source.pixels, SIDE, 0, SIDE, format, &file.data, &file.size), 0);
    tj3Destroy(encoder);
    cadre_image_free(&source);
    return file;
}

static void jpeg_of_each_kind_decodes(void **state) {
    (void)state;

    static const struct {
        int format, subsampling, option;
        uint32_t given[2], expected[2];
    } kinds[] = {
        {TJPF_RGBA,
         TJSAMP_444,
         TJPARAM_OPTIMIZE,
         {0xc8321400, 0x143cdc00},
         {0xc83214ff, 0x143cdcff}},
        {TJPF_RGBA, TJSAMP_420, TJPARAM_PROGRESSIVE, {0xc8321400, 0}, {0xc83214ff, 0xff}},
        {TJPF_RGBA, TJSAMP_422, TJPARAM_ARITHMETIC, {0xc8321400, 0}, {0xc83214ff, 0xff}},
        {TJPF_RGBA,
         TJSAMP_GRAY,
         TJPARAM_OPTIMIZE,
         {0xff000000, 0x80808000},
         {0x4c4c4cff, 0x808080ff}},
        // Stored inverted: full cyan ink, and half black ink.
        {TJPF_CMYK,
         TJSAMP_444,
         TJPARAM_OPTIMIZE,
         {0x00ffffff, 0xffffff80},
         {0x00ffffff, 0x808080ff}},
    };

    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        const cadre_bytes file = make_jpeg(two_bands(kinds[i].given[0], kinds[i].given[1]),
                                           kinds[i].format, kinds[i].subsampling, kinds[i].option);
        assert_bands(file, kinds[i].expected[0], kinds[i].expected[1], 2);
        assert_cuts_are_refused(file, file.size - 2);
        free(file.data);
    }
}

static uint8_t *find_marker(cadre_bytes jpeg, uint8_t marker) {
    uint8_t *segment = jpeg.data + 2;
    while (segment[1] != marker) segment += 2 + png_get_uint_16(segment + 2);
    return segment;
}

static void a_jpeg_with_a_false_size_is_refused(void **state) {
    (void)state;
    const cadre_bytes file = make_jpeg(two_bands(0, 0), TJPF_RGBA, TJSAMP_444, TJPARAM_OPTIMIZE);
    uint8_t *frame = find_marker(file, 0xc0);
    png_save_uint_32(frame + 5, 9000u << 16 | 8000);
    cadre_image image;
    assert_fails(cadre_image_parse(file.data, file.size, &image), CADRE_ERROR_MALFORMED,
                 "cannot hold 8000x9000");
    free(file.data);
}

// libjpeg reports only its first warning.
static void a_harmless_quirk_does_not_hide_a_cut(void **state) {
    (void)state;
    const cadre_bytes file =
        make_jpeg(noise_image(SIDE, SIDE, 1), TJPF_RGBA, TJSAMP_444, TJPARAM_OPTIMIZE);
    find_marker(file, 0xe0)[9] = 7; // The JFIF revision.
    cadre_image image = decode_or_fail(file);
    cadre_image_free(&image);
    assert_cuts_are_refused(file, file.size - 2);
    free(file.data);
}

static void webp_decodes_with_its_alpha(void **state) {
    (void)state;
    cadre_image source = two_bands(0xc83214ff, 0x143cdc80);
    for (int lossy = 0; lossy < 2; lossy++) {
        cadre_bytes file;
        file.size = lossy ? WebPEncodeRGBA(source.pixels, SIDE, SIDE, 4 * SIDE, 95, &file.data)
                          : WebPEncodeLosslessRGBA(source.pixels, SIDE, SIDE, 4 * SIDE, &file.data);
        assert_bands(file, 0xc83214ff, 0x143cdc80, 4 * lossy);
        assert_cuts_are_refused(file, file.size);
        WebPFree(file.data);
    }
    cadre_image_free(&source);
}

static void assert_reds(cadre_bytes file, uint32_t width, uint32_t height, const float *reds) {
    cadre_image image = decode_or_fail(file);
    assert_int_equal(image.format, CADRE_PIXEL_RGBA32F);
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
    const float *pixel = image.pixels;
    for (uint32_t i = 0; i < width * height; i++, pixel += 4) {
        assert_near(pixel[0], reds[i], 0);
        assert_near(pixel[3], 1, 0);
    }
    cadre_image_free(&image);
    assert_cuts_are_refused(file, file.size);
}

// 1, 2, 0.5 and 1024 in red: a mantissa counts 256ths of 2^(exponent - 128).
#define FOUR_PIXELS                                                                                \
    "\x80\x40\x20\x81"                                                                             \
    "\x80\0\0\x82"                                                                                 \
    "\x40\0\0\x81"                                                                                 \
    "\x80\0\0\x8b"

static void flat_hdr_decodes_in_any_orientation(void **state) {
    (void)state;
    const cadre_bytes file = LITERAL_FILE(HDR_START "-Y 2 +X 2\n" FOUR_PIXELS);
    assert_reds(file, 2, 2, (float[]){1, 2, 0.5f, 1024});
    cadre_image image = decode_or_fail(file);
    assert_memory_equal(image.pixels, ((float[]){1, 0.5f, 0.25f}), 3 * sizeof(float));
    cadre_image_free(&image);
    assert_reds(LITERAL_FILE(HDR_START "+Y 2 +X 2\n" FOUR_PIXELS), 2, 2,
                (float[]){0.5f, 1024, 1, 2});
    assert_reds(LITERAL_FILE(HDR_START "-Y 1 -X 4\n" FOUR_PIXELS), 4, 1,
                (float[]){1024, 0.5f, 2, 1});
    assert_reds(LITERAL_FILE(HDR_START "+X 2 -Y 2\n" FOUR_PIXELS), 2, 2,
                (float[]){1, 0.5f, 2, 1024});
}

static void both_run_codings_of_hdr_decode(void **state) {
    (void)state;
    assert_reds(LITERAL_FILE(HDR_START "-Y 1 +X 8\n\2\2\0\x08"
                                       "\x02\x80\x40\x86\x20"
                                       "\x88\0"
                                       "\x88\0"
                                       "\x88\x81"),
                8, 1, (float[]){1, 0.5f, 0.25f, 0.25f, 0.25f, 0.25f, 0.25f, 0.25f});
    assert_reds(LITERAL_FILE(HDR_START "-Y 1 +X 4\n\x80\0\0\x82\1\1\1\2\x80\0\0\0"), 4, 1,
                (float[]){2, 2, 2, 0});
}

static void assert_refused(cadre_bytes file, cadre_status status, const char *text) {
    cadre_image image;
    assert_fails(cadre_image_parse(file.data, file.size, &image), status, text);
}

static void bad_files_are_refused_by_cause(void **state) {
    (void)state;
    assert_refused(LITERAL_FILE(HDR_START "-Y 1 +X 8\n\2\2\0\x08\x89\1\0\0"), CADRE_ERROR_MALFORMED,
                   "run does not fit");
    assert_refused(LITERAL_FILE(HDR_START "-Y 1 +X 4\n\x80\0\0\x82\1\1\1\4"), CADRE_ERROR_MALFORMED,
                   "run does not fit");
    assert_refused(LITERAL_FILE(HDR_START "-Y 8000 +X 8000\n" FOUR_PIXELS), CADRE_ERROR_MALFORMED,
                   "cannot hold");
    assert_refused(LITERAL_FILE(HDR_START "-Y 1 +X 99999999999\n" FOUR_PIXELS), CADRE_ERROR_LIMIT,
                   "65535");
    assert_refused(LITERAL_FILE("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n"), CADRE_ERROR_UNSUPPORTED,
                   "FORMAT");
    assert_refused(LITERAL_FILE("\xabKTX 20\xbb\r\n"), CADRE_ERROR_UNSUPPORTED, "KTX2");
    assert_refused(LITERAL_FILE("GIF89a"), CADRE_ERROR_UNSUPPORTED, "not a PNG");
    cadre_image image;
    assert_fails(cadre_image_load("no-such.png", &image), CADRE_ERROR_NOT_FOUND, "no-such.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jpeg_of_each_kind_decodes),
        cmocka_unit_test(a_jpeg_with_a_false_size_is_refused),
        cmocka_unit_test(a_harmless_quirk_does_not_hide_a_cut),
        cmocka_unit_test(webp_decodes_with_its_alpha),
        cmocka_unit_test(flat_hdr_decodes_in_any_orientation),
        cmocka_unit_test(both_run_codings_of_hdr_decode),
        cmocka_unit_test(bad_files_are_refused_by_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
