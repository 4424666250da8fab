// Reads generated files as far as plain data, which needs no GPU.
#ifndef TESTS_GLTF_PARSE_FIXTURE_H
#define TESTS_GLTF_PARSE_FIXTURE_H

#include "gltf/document.h"
#include "gltf/samples.h"
#include "gpu/gpu_fixture.h"

// These take over `model`, and their result lasts until one of them is called again.

// Fails on a warning too.
const cadre_gltf_document *parse_clean(gltf *model);

// Fails unless the first warning holds `text`.
const cadre_gltf_document *parse_with_warning(gltf *model, const char *text);

// The geometry of the first primitive.
const cadre_mesh_desc *parse_geometry(gltf *model);

void assert_refused(gltf *model, cadre_status status, const char *text);
void assert_malformed(gltf *model, const char *text);

// A file of nothing but this JSON, in which ' stands for ".
gltf *model_of(const char *json);

// One node shows the square with these members in its primitive.
gltf *square_with(const char *members);

// The start of an array is as listed, floats to within a part in 100,000.
#define assert_floats(actual, ...)                                                                 \
    check_floats((actual), (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / 4,       \
                 #actual, __LINE__)

// All the indices of a cadre_mesh_desc are as listed.
#define assert_indices(mesh, ...)                                                                  \
    do {                                                                                           \
        const uint32_t listed[] = {__VA_ARGS__};                                                   \
        assert_int_equal((mesh)->index_count, CADRE_COUNT_OF(listed));                             \
        assert_memory_equal((mesh)->indices, listed, sizeof listed);                               \
    } while (0)

void check_floats(const void *actual, const float *expected, size_t count, const char *name,
                  int line);

#endif
