#include "import/model_files.h"

#include <ctype.h>
#include <stdio.h>

// Every file holds this rectangle, of area 6.
static const float corners[4][3] = {{0, 0, 1}, {3, 0, 1}, {3, 2, 1}, {0, 2, 1}};

typedef struct file {
    uint8_t bytes[1024];
    size_t size;
} file;

static void put(file *f, const void *value, size_t size, bool is_reversed) {
    for (size_t i = 0; i < size; i++)
        f->bytes[f->size++] = ((const uint8_t *)value)[is_reversed ? size - 1 - i : i];
}

static file text_file(const char *text) {
    file f = {};
    put(&f, text, strlen(text), false);
    return f;
}

static file binary_stl(const char *header) {
    file f = text_file(header);
    f.size = 80;
    put(&f, &(uint32_t){2}, 4, false);
    for (int triangle = 0; triangle < 2; triangle++) {
        f.size += 12; // A normal of 0.
        for (int c = 0; c < 3; c++) put(&f, corners[c ? c + triangle : 0], 12, false);
        f.size += 2;
    }
    return f;
}

static file text_stl(void) {
    return text_file("solid plate\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 1\n"
                     "   vertex 3 0 1\n   vertex 3e0 2 1\n  endloop\n endfacet\n"
                     " facet normal 1 0 0\n  outer loop\n   vertex 0 0 1\n   vertex 3 2 1\n"
                     "   vertex 0 2 1\n  endloop\n endfacet\nendsolid");
}

#define PLY_VERTICES(format, count)                                                                \
    "ply\nformat " format " 1.0\ncomment made by a test\nelement vertex " count "\n"               \
    "property float x\nproperty float y\nproperty float z\n"                                       \
    "property uchar red\nproperty uchar green\nproperty uchar blue\n"
#define PLY_FACES "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
#define PLY_ROWS "0 0 1 255 128 0\n3 0 1 0 0 0\n3 2 1 0 0 0\n0 2 1 0 0 0\n"

static file binary_ply(bool is_big_endian) {
    file f = text_file(is_big_endian ? PLY_VERTICES("binary_big_endian", "4") PLY_FACES
                                     : PLY_VERTICES("binary_little_endian", "4") PLY_FACES);
    for (int i = 0; i < 4; i++) {
        for (int axis = 0; axis < 3; axis++) put(&f, &corners[i][axis], 4, is_big_endian);
        put(&f, "\xff\x80", 3, false);
    }
    put(&f, "\4", 1, false);
    for (int32_t i = 0; i < 4; i++) put(&f, &i, 4, is_big_endian);
    return f;
}

static file text_ply(void) {
    return text_file(PLY_VERTICES("ascii", "4") PLY_FACES PLY_ROWS "4 0 1 2 3");
}

static const imported *check_rectangle(const char *path, file f) {
    write_binary_file(path, f.bytes, f.size);
    const imported *m = import_file(path);
    assert_int_equal(m->info->triangle_count, 2);
    assert_int_equal(m->mesh->vertex_count, 4);
    assert_near(area_facing_z(m->mesh), 6, 0);
    assert_near(m->info->bounds.min.z, 1, 0);
    assert_null(m->mesh->normals);
    assert_int_equal(m->warning_count, 0);
    return m;
}

static void stl_is_read_as_text_or_binary_whatever_its_header_says(void **) {
    check_rectangle("a.stl", text_stl());
    check_rectangle("no extension", text_stl());
    check_rectangle("a.stl", binary_stl("solid, though binary"));
    check_rectangle("no extension", binary_stl("{"));
    file padded = binary_stl("");
    padded.size += 7;
    check_rectangle("a.STL", padded);
}

static void ply_is_read_in_each_encoding_with_its_colours(void **) {
    const file files[] = {text_ply(), binary_ply(false), binary_ply(true)};
    for (size_t i = 0; i < 3; i++) {
        const imported *m = check_rectangle("a.ply", files[i]);
        assert_near(m->mesh->colors[0].r, 1, 1e-6);
        assert_near(m->mesh->colors[0].g, 0.2159, 1e-4); // sRGB 128.
        assert_near(m->document->materials[0].desc.base_color.r, 1, 0);
    }
}

// A first byte of 10 must not be taken for a part of the header's last line.
static void binary_ply_may_start_with_any_byte(void **) {
    for (uint8_t byte = 9; byte <= 13; byte++) {
        file f = binary_ply(false);
        f.bytes[f.size - 17 - 60] = byte; // Of the first x, which stays all but 0.
        write_binary_file("a.ply", f.bytes, f.size);
        assert_near(area_facing_z(import_file("a.ply")->mesh), 6, 1e-6);
    }
}

static void ply_without_faces_is_a_point_cloud(void **) {
    static const char *const texts[] = {
        PLY_VERTICES("ascii", "4") "end_header\n" PLY_ROWS,
        PLY_VERTICES(
            "ascii",
            "4") "element face 0\nproperty list uchar int vertex_indices\nend_header\n" PLY_ROWS};
    for (size_t i = 0; i < 2; i++) {
        write_text_file("a.ply", texts[i]);
        const imported *m = import_file("a.ply");
        assert_int_equal(m->mesh->topology, CADRE_TOPOLOGY_POINTS);
        assert_int_equal(m->mesh->vertex_count, 4);
        assert_memory_equal(m->mesh->positions, corners, sizeof corners);
    }
}

static void every_cut_is_refused(void **) {
    const file files[] = {text_stl(), binary_stl("solid"), text_ply(), binary_ply(true)};
    for (size_t i = 0; i < 4; i++) {
        const char *path = i < 2 ? "a.stl" : "a.ply";
        for (size_t size = 1; size < files[i].size; size++) {
            write_binary_file(path, files[i].bytes, size);
            assert_import_fails(path, CADRE_ERROR_MALFORMED, size > 250 ? "cut short" : " file: ");
        }
    }
}

static void false_counts_and_indices_are_refused(void **) {
    write_text_file("a.ply", PLY_VERTICES("ascii", "2000000000") "end_header\n" PLY_ROWS);
    assert_import_fails("a.ply", CADRE_ERROR_MALFORMED, "at vertex 5 of 2000000000");
    write_text_file("a.ply", PLY_VERTICES("ascii", "4") PLY_FACES PLY_ROWS "4 0 1 2 77\n");
    assert_import_fails("a.ply", CADRE_ERROR_MALFORMED, "uses vertex 77, and there are 4");
    file f = binary_stl("");
    f.bytes[83] = 0x70;
    write_binary_file("a.stl", f.bytes, f.size);
    assert_import_fails("a.stl", CADRE_ERROR_MALFORMED, "it has 184 bytes");
}

static void a_damaged_file_in_memory_gives_a_model_or_an_error(void **) {
    const file files[] = {text_stl(), binary_stl(""), text_ply(), binary_ply(false)};
    uint64_t seed = 1;
    int read_count = 0;
    for (int round = 0; round < 200; round++) {
        file f = files[round % 4];
        f.bytes[random_below(&seed, (uint32_t)f.size)] = (uint8_t)random_below(&seed, 128);
        cadre_model_file *model = cadre_model_file_parse(f.bytes, f.size, nullptr);
        assert_true(model || *cadre_last_error());
        read_count += model != nullptr;
        cadre_model_file_release(model);
    }
    assert_true(read_count > 50 && read_count < 200);
}

static void a_cloud_does_without_the_points_that_were_not_measured(void **) {
    const file f = text_file(PLY_VERTICES("ascii", "5") "end_header\nnan nan nan 0 0 0\n" PLY_ROWS);
    write_binary_file("scan.ply", f.bytes, f.size);
    const imported *m = import_file("scan.ply");
    assert_int_equal(m->mesh->vertex_count, 4);
    assert_near(m->mesh->colors[0].r, 1, 1e-6);
    assert_near(m->info->bounds.max.x, 3, 0);
}

static void text_stl_may_be_in_capitals(void **) {
    file f = text_stl();
    for (size_t i = 0; i < f.size; i++) f.bytes[i] = (uint8_t)toupper(f.bytes[i]);
    check_rectangle("PLATE.STL", f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(stl_is_read_as_text_or_binary_whatever_its_header_says),
        import_test(ply_is_read_in_each_encoding_with_its_colours),
        import_test(binary_ply_may_start_with_any_byte),
        import_test(ply_without_faces_is_a_point_cloud),
        import_test(every_cut_is_refused),
        import_test(false_counts_and_indices_are_refused),
        import_test(a_damaged_file_in_memory_gives_a_model_or_an_error),
        import_test(a_cloud_does_without_the_points_that_were_not_measured),
        import_test(text_stl_may_be_in_capitals),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
