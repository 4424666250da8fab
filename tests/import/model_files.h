// What the tests of each format share.
#ifndef TESTS_IMPORT_MODEL_FILES_H
#define TESTS_IMPORT_MODEL_FILES_H

#include "gltf/model.h"
#include "support/process.h"

typedef struct imported {
    cadre_model_file *file;
    const cadre_model_info *info;
    const cadre_gltf_document *document;
    const cadre_mesh_desc *mesh; // The first.
    int warning_count;
    char warning[1024]; // The last.
} imported;

// Fails if the file cannot be read. The result lasts until the next call; NULL lets go of it.
const imported *import_file(const char *path);

void assert_import_fails(const char *path, cadre_status status, const char *text);

void write_binary_file(const char *path, const void *bytes, size_t size);

// The sum over the triangles of their areas as seen from +Z, negative where they face away.
double area_facing_z(const cadre_mesh_desc *mesh);

int leave_import_folder(void **state);

#define import_test(test)                                                                          \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_import_folder)

#endif
