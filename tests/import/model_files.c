#include "import/model_files.h"

#include "base/file.h"

#include <stdio.h>

static void keep_warning(cadre_log_level, const char *message, void *user) {
    imported *result = user;
    result->warning_count++;
    snprintf(result->warning, sizeof result->warning, "%s", message);
}

const imported *import_file(const char *path) {
    static imported last;
    cadre_model_file_release(last.file);
    last = (imported){};
    if (!path) return nullptr;
    last.file =
        cadre_model_file_load(path, &(cadre_load_desc){.log = keep_warning, .log_user = &last});
    assert_made(last.file);
    last.info = cadre_model_file_get_info(last.file);
    last.document = last.file->document;
    last.mesh = &last.document->geometries[0].desc;
    return &last;
}

void assert_import_fails(const char *path, cadre_status status, const char *text) {
    assert_null(cadre_model_file_load(path, nullptr));
    assert_error_mentions(text);
    assert_error_mentions(path);
    assert_int_equal(cadre_last_status(), status);
}

void write_binary_file(const char *path, const void *bytes, size_t size) {
    assert_ok(cadre_file_write(path, &(cadre_file_part){bytes, size}, 1));
}

double area_facing_z(const cadre_mesh_desc *mesh) {
    double sum = 0;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const cadre_vec3 a = mesh->positions[mesh->indices[i]];
        const cadre_vec3 b = mesh->positions[mesh->indices[i - i % 3 + (i + 1) % 3]];
        sum += ((double)a.x * b.y - (double)a.y * b.x) / 2;
    }
    return sum;
}

int leave_import_folder(void **state) {
    import_file(nullptr);
    return leave_scratch_folder(state);
}
