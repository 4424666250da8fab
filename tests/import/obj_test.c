#include "import/model_files.h"
#include "support/allocations.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SQUARE_VERTICES "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
#define SQUARE SQUARE_VERTICES "usemtl paint\nf 1/1 2/2 3/3 4/4\n"

// Red above blue.
static void write_texture(const char *path) {
    uint8_t texels[8][4];
    for (int i = 0; i < 8; i++) memcpy(texels[i], i < 4 ? "\xff\0\0\xff" : "\0\0\xff\xff", 4);
    assert_ok(cadre_image_save_png(&(cadre_image){1, 8, CADRE_PIXEL_RGBA8, texels}, path));
}

static void write_library(const char *path, const char *texture) {
    char text[256];
    snprintf(text, sizeof text, "newmtl paint\nKd 0 0 0\nmap_Kd %s\n", texture);
    write_text_file(path, text);
}

static void polygons_are_cut_into_triangles_that_share_vertices(void **) {
    write_text_file("ell.obj", "\xef\xbb\xbf# An L\r\no ell\r\nv 2 1 0\r\nv 1 1 0\r\nv 1 2 0\r\n"
                               "v 0 2 0\r\nv 0 0 0\r\nv 2 0 0\r\nvn 0 0 1\r\n"
                               "f -6//1 -5//1 -4//1 -3//1 -2//1 -1//1");
    const imported *m = import_file("ell.obj");
    assert_int_equal(m->info->triangle_count, 4);
    assert_int_equal(m->mesh->vertex_count, 6);
    assert_near(area_facing_z(m->mesh), 3, 0);
    assert_near(m->mesh->normals[0].z, 1, 0);
    assert_string_equal(m->info->nodes.names[0], "ell");
    assert_int_equal(m->warning_count, 0);
}

static void lines_and_bare_vertices_are_kept(void **) {
    write_text_file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 7\nf 1 2 3\nl 1 2 4\n");
    const imported *m = import_file("a.obj");
    assert_int_equal(m->info->triangle_count, 1);
    assert_int_equal(m->mesh->topology, CADRE_TOPOLOGY_LINES);
    assert_int_equal(m->mesh->index_count, 4);
    assert_near(m->info->bounds.max.z, 7, 0);

    write_text_file("b.obj", "v 0 0 0 1 0.5 0\nv 1 0 0 0 0 1\n");
    m = import_file("b.obj");
    assert_int_equal(m->mesh->topology, CADRE_TOPOLOGY_POINTS);
    assert_int_equal(m->mesh->vertex_count, 2);
    assert_near(m->mesh->colors[0].g, 0.214, 0.001);
}

static void materials_come_from_every_library(void **) {
    write_text_file("a.mtl", "newmtl glass\nKd 0.1 0.2 0.3\nd 0.25\nNs 30\nKe 0 0.5 0");
    write_text_file("b.mtl", "newmtl gold\nKd 1 0.8 0.3\nPm 1\nPr 0.125\n"
                             "newmtl unused\nmap_Kd absent.png\n");
    write_text_file("m.obj", "mtllib a.mtl b.mtl\nmtllib a.mtl\n" SQUARE_VERTICES
                             "usemtl glass\nf 1 2 3\nusemtl gold\nf 1 3 4\n");
    const imported *m = import_file("m.obj");
    assert_int_equal(m->info->materials.count, 2);
    assert_int_equal(m->info->files.count, 2);
    assert_string_equal(m->info->materials.names[1], "gold");
    const cadre_material_desc *glass = &m->document->materials[0].desc;
    const cadre_material_desc *gold = &m->document->materials[1].desc;
    assert_near(glass->base_color.b, 0.3, 1e-6);
    assert_near(glass->base_color.a, 0.25, 1e-6);
    assert_near(glass->roughness, 0.5, 1e-6);
    assert_near(glass->emissive.y, 0.5, 1e-6);
    assert_near(glass->metallic, 0, 0);
    assert_int_equal(glass->alpha_mode, CADRE_ALPHA_BLEND);
    assert_near(gold->metallic, 1, 0);
    assert_near(gold->roughness, 0.125, 0);
    assert_int_equal(gold->alpha_mode, CADRE_ALPHA_OPAQUE);
}

static void the_command_draws_a_texture_the_right_way_up(void **) {
    assert_int_equal(mkdir("my art", 0700), 0);
    write_texture("my art/caf\xe9 100%41.png");
    write_library("my art/the paint.mtl", "caf\xe9 100%41.png");
    write_text_file("m.OBJ", "mtllib my art\\the paint.mtl\n" SQUARE);
    const char *const command = TEST_BIN_DIR "/cadre";
    expect_exit(0, WORDS(command, "render", "m.OBJ", "-o", "out.png", "--size", "32x32", "--eye",
                         "0,0,1", "--target", "0,0,0", "--fov", "90", "--ambient", "1",
                         "--environment", "none", "--sun", "0,0,1,0", "--tonemap", "none"));
    cadre_image picture = load_picture("out.png");
    const uint32_t top = picture_pixel(&picture, 16, 8), bottom = picture_pixel(&picture, 16, 24);
    cadre_image_free(&picture);
    assert_true(top >> 24 > 240 && (top >> 8 & 255) < 70);
    assert_true(bottom >> 24 < 70 && (bottom >> 8 & 255) > 240);
}

static void a_missing_library_is_a_warning_and_a_missing_texture_an_error(void **) {
    write_text_file("m.obj", "mtllib m.mtl\n" SQUARE);
    const imported *m = import_file("m.obj");
    assert_int_equal(m->info->triangle_count, 2);
    assert_int_equal(m->warning_count, 1);
    assert_non_null(strstr(m->warning, "\"m.mtl\" are left out: no such file"));

    write_library("m.mtl", "C:\\Users\\artist\\wood.png");
    assert_import_fails("m.obj", CADRE_ERROR_NOT_FOUND, "wood.png");
    write_texture("wood.png");
    assert_int_equal(import_file("m.obj")->info->image_count, 1);
}

static void nothing_outside_the_folder_is_read(void **) {
    assert_int_equal(mkdir("in", 0700), 0);
    write_texture("out.png");
    write_text_file("out.mtl", "newmtl paint\nKd 1 0 0\n");
    assert_int_equal(symlink("../out.mtl", "in/link.mtl"), 0);
    assert_int_equal(symlink("../out.png", "in/link.png"), 0);
    static const char *const models[] = {"mtllib ../out.mtl\n" SQUARE, "mtllib link.mtl\n" SQUARE};
    static const char *const textures[] = {"../out.png", "link.png"};
    for (size_t i = 0; i < 2; i++) {
        write_text_file("in/m.obj", models[i]);
        const imported *m = import_file("in/m.obj");
        assert_non_null(strstr(m->warning, "outside the model's folder"));
        assert_near(m->document->materials[0].desc.base_color.g, 0.6, 1e-6);

        write_text_file("in/m.obj", "mtllib m.mtl\n" SQUARE);
        write_library("in/m.mtl", textures[i]);
        assert_import_fails("in/m.obj", CADRE_ERROR_INVALID_ARGUMENT, "outside the model's folder");
    }
    cadre_model_file *wider = cadre_model_file_load("in/m.obj", &(cadre_load_desc){.root = "."});
    assert_made(wider);
    cadre_model_file_release(wider);
}

static void a_bad_file_is_refused_by_cause(void **) {
    write_text_file("m.obj", SQUARE_VERTICES "f 1 2 9\n");
    assert_import_fails("m.obj", CADRE_ERROR_MALFORMED, "index out of range");
    write_text_file("m.obj", "# Nothing but a comment, at some length.\n");
    assert_import_fails("m.obj", CADRE_ERROR_MALFORMED, "OBJ file");
    write_text_file("m.obj", "version https://git-lfs.github.com/spec/v1\n");
    assert_import_fails("m.obj", CADRE_ERROR_MALFORMED, "git lfs pull");
}

static void memory_may_run_out_in_either_process(void **) {
    write_text_file("m.mtl", "newmtl paint\n");
    write_text_file("m.obj", "mtllib m.mtl\n" SQUARE);
    cadre_model_file *file = nullptr;
    for (uint64_t nth = 1; !file; nth++) {
        fail_allocation(nth);
        file = cadre_model_file_load("m.obj", nullptr);
        stop_failing_allocations();
        assert_that(file || cadre_last_status() == CADRE_ERROR_OUT_OF_MEMORY, "%s",
                    cadre_last_error());
    }
    assert_string_equal(cadre_model_file_get_info(file)->materials.names[0], "paint");
    cadre_model_file_release(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        import_test(polygons_are_cut_into_triangles_that_share_vertices),
        import_test(lines_and_bare_vertices_are_kept),
        import_test(materials_come_from_every_library),
        import_test(the_command_draws_a_texture_the_right_way_up),
        import_test(a_missing_library_is_a_warning_and_a_missing_texture_an_error),
        import_test(nothing_outside_the_folder_is_read),
        import_test(a_bad_file_is_refused_by_cause),
        import_test(memory_may_run_out_in_either_process),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
