// What the parts of the glTF parser share while one file is read.
//
// A function here that gives NULL or false has recorded why in the report (see json.h).
#ifndef CADRE_GLTF_READER_H
#define CADRE_GLTF_READER_H

#include "base/map.h"
#include "gltf/document.h"
#include "gltf/json.h"

// GLB counts bytes in 32 bits, and jansson counts them in an int.
#define CADRE_GLTF_MAX_FILE_BYTES ((size_t)UINT32_MAX)
#define CADRE_GLTF_MAX_JSON_BYTES ((size_t)1 << 30)

typedef struct cadre_gltf_span {
    const uint8_t *bytes;
    size_t size;
} cadre_gltf_span;

// An accessor's elements as packed floats.
typedef struct cadre_gltf_floats {
    const float *values;
    uint32_t count, width;
    bool repaired; // NaN or infinity was replaced by 0.
} cadre_gltf_floats;

// Each form of an accessor is made when it is first asked for.
typedef struct cadre_gltf_decoded {
    cadre_gltf_floats floats;
    const uint32_t *indices;
    uint32_t index_count;
    const float *times;
} cadre_gltf_decoded;

// The TEXCOORD_n sets that a material wants as a mesh's first and second coordinates.
typedef struct cadre_gltf_uv_sets {
    uint32_t sources[2];
    bool used[2];
} cadre_gltf_uv_sets;

typedef struct cadre_gltf_reader {
    cadre_gltf_document *document;
    cadre_json_report report;
    cadre_json top;
    cadre_json buffers, views, accessors, images, samplers, textures, materials, meshes, nodes;
    cadre_json skins, cameras, lights, variants;
    cadre_json lights_extension, variants_extension;

    uint64_t max_decoded_bytes, spent_bytes;
    cadre_gltf_span binary_chunk;

    const char *root_option;
    char *folder, *root;             // Real paths, found when the first file is named.
    cadre_index_map files_by_path;   // Indexes `files`.
    cadre_index_map images_by_bytes; // Indexes the document's images.
    cadre_index_map geometries_by_recipe;
    CADRE_ARRAY(cadre_gltf_span) files;
    CADRE_ARRAY(const char *) paths; // Of `files`.
    CADRE_ARRAY(cadre_gltf_geometry) geometries;
    CADRE_ARRAY(uint32_t) vertex_places; // All 0 between primitives.

    // By index in the file.
    cadre_gltf_span *buffer_spans, *view_spans;
    cadre_gltf_decoded *decoded;
    uint32_t *image_places; // One more than the index in the document, or 0.
    uint32_t *node_places;  // The index in the document.
    cadre_gltf_uv_sets *uv_sets;
} cadre_gltf_reader;

static inline bool cadre_gltf_ok(const cadre_gltf_reader *reader) {
    return reader->report.status == CADRE_OK;
}

// For a descriptor's field in which 0 would pick a default.
static inline float cadre_gltf_literal(float value) { return value == 0 ? CADRE_ZERO : value; }

// reader.c

// Gives a block to the document, or frees it and returns NULL. `block` may be a failed allocation.
void *cadre_gltf_adopt(cadre_gltf_reader *reader, void *block);

// Zeroed memory that lasts as long as the document.
void *cadre_gltf_keep(cadre_gltf_reader *reader, size_t count, size_t size);
const char *cadre_gltf_keep_string(cadre_gltf_reader *reader, const char *text);

// The member, or "" if it is no string.
const char *cadre_gltf_keep_text(cadre_gltf_reader *reader, const cadre_json *object,
                                 const char *key);

// Counts bytes that `at` makes this stage or the next go through, before any is touched.
bool cadre_gltf_spend(cadre_gltf_reader *reader, const cadre_json *at, uint64_t count,
                      uint64_t size);

// container.c

// Finds the JSON and the binary chunk, and parses the first into `top`.
bool cadre_gltf_open(cadre_gltf_reader *reader, cadre_gltf_span file);

// Refuses the text that Git LFS leaves in place of a file.
cadre_status cadre_gltf_refuse_lfs_pointer(cadre_gltf_span file);

// uri.c

bool cadre_gltf_is_data_uri(const char *uri);

// Gives the bytes of a data URI or a file. Sets the thread's error, and only running out of memory
// goes into the report, so that the caller may carry on.
cadre_status cadre_gltf_fetch(cadre_gltf_reader *reader, const char *uri, cadre_gltf_span *span);

// buffers.c

// The bytes of a buffer view, decompressed if need be.
const cadre_gltf_span *cadre_gltf_view(cadre_gltf_reader *reader, uint32_t index);

// images.c

// The document's image for a texture of the file, or CADRE_NONE.
uint32_t cadre_gltf_texture_image(cadre_gltf_reader *reader, const cadre_json *texture);

// geometry.c

// The geometry of a primitive, or CADRE_NONE if it draws nothing.
uint32_t cadre_gltf_read_geometry(cadre_gltf_reader *reader, const cadre_json *primitive,
                                  const cadre_gltf_uv_sets *uv_sets, uint32_t target_count);

// meshes.c

// The object's "weights", cut or padded to `count`, or `fallback` if it has none.
const float *cadre_gltf_read_weights(cadre_gltf_reader *reader, const cadre_json *object,
                                     uint32_t count, const float *fallback);

// materials.c

// The material for primitives that name none.
uint32_t cadre_gltf_default_material(cadre_gltf_reader *reader);

// The stages, in the order in which they run.
void cadre_gltf_read_materials(cadre_gltf_reader *reader);
void cadre_gltf_read_meshes(cadre_gltf_reader *reader);
void cadre_gltf_read_cameras(cadre_gltf_reader *reader);
void cadre_gltf_read_lights(cadre_gltf_reader *reader);
void cadre_gltf_read_nodes(cadre_gltf_reader *reader);
void cadre_gltf_read_scenes(cadre_gltf_reader *reader);
void cadre_gltf_read_skins(cadre_gltf_reader *reader);
void cadre_gltf_read_animations(cadre_gltf_reader *reader);

#endif
