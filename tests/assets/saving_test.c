#include "assets/image_files.h"
#include "support/allocations.h"
#include "support/process.h"

#include <sys/resource.h>

// Reads with libpng alone, which checks every checksum.
static void assert_png_holds(const char *path, const cadre_image *expected) {
    png_image file = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&file, path));
    assert_int_equal(file.width, expected->width);
    assert_int_equal(file.height, expected->height);
    assert_int_equal(file.format, PNG_FORMAT_RGBA);
    cadre_image found = plain_image(file.width, file.height, 0);
    assert_true(png_image_finish_read(&file, nullptr, found.pixels, 0, nullptr));
    assert_int_equal(file.warning_or_error, 0);
    assert_memory_equal(found.pixels, expected->pixels, cadre_image_size_bytes(expected));
    cadre_image_free(&found);
}

static void a_png_holds_the_same_bytes(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{1, 1}, {1, 37}, {63, 1}, {65, 3}, {1001, 300}, {65535, 3}};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        cadre_image image = noise_image(sizes[i][0], sizes[i][1], i);
        memset(image.pixels, 200, cadre_image_size_bytes(&image) / 3);
        assert_ok(cadre_image_save_png(&image, "out.png"));
        assert_png_holds("out.png", &image);
        cadre_image_free(&image);
    }
    assert_int_equal(count_files("."), 1);
}

static void a_full_disk_keeps_the_old_file(void **state) {
    (void)state;
    cadre_status (*const savers[])(const cadre_image *, const char *) = {cadre_image_save_png,
                                                                         cadre_image_save_npy};
    cadre_image old = plain_image(2, 2, 0x102030ff);
    cadre_image large = noise_image(100, 100, 1);
    assert_ok(cadre_image_save_png(&old, "out"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    for (size_t i = 0; i < 2; i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max});
        const cadre_status over_old = savers[i](&large, "out");
        const cadre_status as_new = savers[i](&large, "new");
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(over_old, CADRE_ERROR_IO);
        assert_fails(as_new, CADRE_ERROR_IO, "new: cannot write");
        assert_png_holds("out", &old);
        assert_int_equal(count_files("."), 1);
        assert_fails(savers[i](&old, "no/folder"), CADRE_ERROR_IO, "no/folder");
    }
    cadre_image_free(&old);
    cadre_image_free(&large);
}

static void a_failed_save_writes_nothing(void **state) {
    (void)state;
    cadre_image image = noise_image(20, 20, 1);
    assert_fails(cadre_image_save_png(&(cadre_image){2, 2, CADRE_PIXEL_R32F, image.pixels}, "a"),
                 CADRE_ERROR_INVALID_ARGUMENT, "npy");
    assert_fails(cadre_image_save_npy(&(cadre_image){0, 2, CADRE_PIXEL_R32F, image.pixels}, "a"),
                 CADRE_ERROR_INVALID_ARGUMENT, "0x2");
    for (uint64_t nth = 1;; nth++) {
        assert_int_equal(count_files("."), 0);
        fail_allocation(nth);
        const cadre_status status = cadre_image_save_png(&image, "a");
        stop_failing_allocations();
        if (status == CADRE_OK) break;
        assert_int_equal(status, CADRE_ERROR_OUT_OF_MEMORY);
    }
    assert_png_holds("a", &image);
    cadre_image_free(&image);
}

static void save_arrays(void) {
    float floats[24];
    uint8_t bytes[24];
    uint32_t words[6];
    for (uint8_t i = 0; i < 24; i++) {
        floats[i] = (float)i / 2;
        bytes[i] = i;
        words[i / 4] = 4000000000u + i / 4;
    }
    assert_ok(cadre_image_save_npy(&(cadre_image){3, 2, CADRE_PIXEL_RGBA8, bytes}, "color.npy"));
    assert_ok(cadre_image_save_npy(&(cadre_image){3, 2, CADRE_PIXEL_RGBA32F, floats}, "hdr.npy"));
    assert_ok(cadre_image_save_npy(&(cadre_image){3, 2, CADRE_PIXEL_R32F, floats}, "depth.npy"));
    assert_ok(cadre_image_save_npy(&(cadre_image){3, 2, CADRE_PIXEL_R32UI, words}, "ids.npy"));
}

static void an_array_has_the_header_that_numpy_documents(void **state) {
    (void)state;
    save_arrays();
    cadre_bytes file;
    assert_ok(cadre_file_read("depth.npy", 1000, &file));
    static const char start[] =
        "\x93NUMPY\1\0\x76\0{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), } ";
    assert_memory_equal(file.data, start, sizeof start - 1);
    assert_int_equal(file.data[127], '\n');
    assert_int_equal(file.size, 128 + 6 * 4);
    assert_memory_equal(file.data + 128, ((float[]){0, 0.5f, 1, 1.5f, 2, 2.5f}), 24);
    free(file.data);
}

static void numpy_loads_the_arrays(void **state) {
    (void)state;
    process probe;
    if (!start_process(&probe, WORDS("python3", "-c", "import numpy")) || finish_process(&probe))
        skip();
    save_arrays();
    write_text_file("show.py", "import numpy\n"
                               "for name in 'color', 'hdr', 'depth', 'ids':\n"
                               "    a = numpy.load(name + '.npy')\n"
                               "    print(a.dtype, a.shape, a[1, 0].tolist())\n");
    assert_string_equal(expect_exit(0, WORDS("python3", "show.py"))->out,
                        "uint8 (2, 3, 4) [12, 13, 14, 15]\n"
                        "float32 (2, 3, 4) [6.0, 6.5, 7.0, 7.5]\n"
                        "float32 (2, 3) 1.5\n"
                        "uint32 (2, 3) 4000000003\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_png_holds_the_same_bytes),
        scratch_test(a_full_disk_keeps_the_old_file),
        scratch_test(a_failed_save_writes_nothing),
        scratch_test(an_array_has_the_header_that_numpy_documents),
        scratch_test(numpy_loads_the_arrays),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
