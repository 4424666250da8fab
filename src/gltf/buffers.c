// Buffers and their views. Each is loaded when it is first used, so a fallback buffer never is.
#include "gltf/reader.h"

#include <meshoptimizer.h>

static bool load_buffer(cadre_gltf_reader *reader, uint32_t index, cadre_gltf_span *span) {
    const cadre_json buffer = cadre_json_object_at(&reader->buffers, index);
    const char *uri = cadre_json_string(&buffer, "uri", "");
    const uint32_t length = cadre_json_whole(&buffer, "byteLength", 0);
    if (!cadre_gltf_ok(reader)) return false;
    if (*uri) {
        const cadre_status status = cadre_gltf_fetch(reader, uri, span);
        if (status != CADRE_OK) {
            cadre_json_fail(&buffer, status, "\"%.*s\": %s", cadre_gltf_is_data_uri(uri) ? 5 : 500,
                            uri, cadre_last_error());
            return false;
        }
    } else if (index == 0 && reader->binary_chunk.bytes) {
        *span = reader->binary_chunk;
    } else {
        return CADRE_JSON_MALFORMED(&buffer, "has no \"uri\", and no GLB chunk holds its bytes");
    }
    // The length may count padding that was never written. Views are checked against what is there.
    if (length <= cadre_round_up(span->size, 4)) return true;
    return CADRE_JSON_MALFORMED(&buffer, "\"%.500s\" is truncated: it has %zu bytes of %u",
                                !*uri                         ? "BIN"
                                : cadre_gltf_is_data_uri(uri) ? "data:"
                                                              : uri,
                                span->size, length);
}

// Reads "buffer", "byteOffset" and "byteLength".
static bool read_range(cadre_gltf_reader *reader, const cadre_json *object,
                       cadre_gltf_span *range) {
    const uint32_t index = cadre_json_required_index(object, "buffer", &reader->buffers);
    const size_t offset = cadre_json_whole(object, "byteOffset", 0);
    const size_t length = cadre_json_whole(object, "byteLength", 0);
    if (!cadre_json_require(object, "byteLength") || !cadre_gltf_ok(reader)) return false;
    cadre_gltf_span *buffer = &reader->buffer_spans[index];
    if (!buffer->bytes && !load_buffer(reader, index, buffer)) return false;
    if (offset > buffer->size || length > buffer->size - offset) {
        return CADRE_JSON_MALFORMED(object, "ends at byte %zu, and buffers[%u] has %zu",
                                    offset + length, index, buffer->size);
    }
    *range = (cadre_gltf_span){buffer->bytes + offset, length};
    return true;
}

typedef enum meshopt_mode { ATTRIBUTES, TRIANGLES, INDICES } meshopt_mode;

typedef enum meshopt_filter { NONE, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR } meshopt_filter;

// meshoptimizer asserts all of this.
static bool is_decodable(meshopt_mode mode, meshopt_filter filter, size_t count, size_t stride) {
    if (mode != ATTRIBUTES) {
        return filter == NONE && (stride == 2 || stride == 4) &&
               (mode == INDICES || count % 3 == 0);
    }
    if (filter == QUATERNION) return stride == 8;
    if (filter == OCTAHEDRAL || filter == COLOR) return stride == 4 || stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static bool decompress(cadre_gltf_reader *reader, const cadre_json *meshopt,
                       cadre_gltf_span *view) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", nullptr};
    static const char *const filters[] = {"NONE",        "OCTAHEDRAL", "QUATERNION",
                                          "EXPONENTIAL", "COLOR",      nullptr};
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const unfilters[])(void *, size_t, size_t) = {
        nullptr, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp,
        meshopt_decodeFilterColor};

    cadre_json_require(meshopt, "mode");
    cadre_json_require(meshopt, "count");
    const meshopt_mode mode = cadre_json_choice(meshopt, "mode", modes, ATTRIBUTES);
    const meshopt_filter filter = cadre_json_choice(meshopt, "filter", filters, NONE);
    const size_t count = cadre_json_whole(meshopt, "count", 0);
    const size_t stride = cadre_json_whole(meshopt, "byteStride", 0);
    if (!is_decodable(mode, filter, count, stride)) {
        return CADRE_JSON_MALFORMED(meshopt,
                                    "%zu items of %zu bytes do not suit mode %s with filter %s",
                                    count, stride, modes[mode], filters[filter]);
    }
    cadre_gltf_span packed = {};
    if (!read_range(reader, meshopt, &packed)) return false;
    if (!cadre_gltf_spend(reader, meshopt, count, stride)) return false;
    uint8_t *bytes = cadre_gltf_keep(reader, count, stride);
    if (!bytes) return false;
    if (decoders[mode](bytes, count, stride, packed.bytes, packed.size) != 0) {
        return CADRE_JSON_MALFORMED(meshopt, "the compressed data is damaged");
    }
    if (filter != NONE) unfilters[filter](bytes, count, stride);
    *view = (cadre_gltf_span){bytes, count * stride};
    return true;
}

const cadre_gltf_span *cadre_gltf_view(cadre_gltf_reader *reader, uint32_t index) {
    if (!cadre_gltf_ok(reader)) return nullptr;
    cadre_gltf_span *span = &reader->view_spans[index];
    if (span->bytes) return span;
    const cadre_json view = cadre_json_object_at(&reader->views, index);
    // The KHR version has the same JSON, and adds a filter and a codec that marks its own data.
    cadre_json meshopt = cadre_json_extension(&view, "EXT_meshopt_compression");
    if (!meshopt.value) meshopt = cadre_json_extension(&view, "KHR_meshopt_compression");
    const bool loaded =
        meshopt.value ? decompress(reader, &meshopt, span) : read_range(reader, &view, span);
    return loaded ? span : nullptr;
}
