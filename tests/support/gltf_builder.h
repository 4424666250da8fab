// Makes glTF files for tests, out of JSON text and binary data.
//
//     gltf *model = gltf_create();
//     const int corners = gltf_floats(model, "VEC3", positions, 3);
//     gltf_show(model, "{'attributes': {'POSITION': %d}}", corners);
//     gltf_save(model, "/some/folder/triangle.glb");
//     gltf_release(model);
//
// JSON is given as a printf() format in which ' stands for ". A mistake fails the test.
#ifndef TESTS_SUPPORT_GLTF_BUILDER_H
#define TESTS_SUPPORT_GLTF_BUILDER_H

#include <stddef.h>
#include <stdint.h>

#define GLTF_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

typedef struct gltf gltf;

enum {
    GLTF_INT8 = 5120,
    GLTF_UINT8 = 5121,
    GLTF_INT16 = 5122,
    GLTF_UINT16 = 5123,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT = 5126,
};

// Without "scenes", a reader shows every root node.
gltf *gltf_create(void);
void gltf_release(gltf *model);

// Appends to a top-level list, such as "nodes", and returns the index.
int gltf_add(gltf *model, const char *list, const char *format, ...) GLTF_PRINTF(3);

// Merges an object into the top level, or into an item of a list.
void gltf_set(gltf *model, const char *format, ...) GLTF_PRINTF(2);
void gltf_change(gltf *model, const char *list, int index, const char *format, ...) GLTF_PRINTF(4);

// Adds a mesh with these primitives, separated by commas, and a node for it. Returns the node.
int gltf_show(gltf *model, const char *format, ...) GLTF_PRINTF(2);

// These append to buffer 0, and return the index of what they add. `count` is in elements.
int gltf_view(gltf *model, const void *bytes, size_t size);
int gltf_accessor(gltf *model, int component, const char *type, const void *values, size_t count);
int gltf_normalized(gltf *model, int component, const char *type, const void *values, size_t count);
int gltf_floats(gltf *model, const char *type, const float *values, size_t count);

// Embeds RGBA8 pixels as a PNG, and returns a texture that takes the nearest one.
int gltf_texture(gltf *model, uint32_t width, uint32_t height, const uint8_t *pixels);

// The bytes of a file. They are followed by a 0, and last until the next such call or the release.
typedef struct gltf_bytes {
    uint8_t *data;
    size_t size;
} gltf_bytes;

gltf_bytes gltf_as_glb(gltf *model);

// With a NULL `buffer_uri`, the buffer is embedded as a data URI.
gltf_bytes gltf_as_json(gltf *model, const char *buffer_uri);

// What belongs at `buffer_uri`. It lasts until more is appended.
gltf_bytes gltf_buffer(const gltf *model);

// Writes a GLB if the name ends in ".glb", else JSON with the buffer embedded.
void gltf_save(gltf *model, const char *path);

#endif
