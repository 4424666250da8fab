// Reads an accessor twice: with Cadre, and one number at a time by the words of the specification.
#include "fuzz/targets.h"
#include "gltf/document_check.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 3, MAX_BUFFER = 512 };

static const struct component {
    int code;
    uint32_t size;
    double largest;
    bool is_signed;
} COMPONENTS[] = {{5121, 1, 255, false}, {5123, 2, 65535, false}, {5125, 4, 4294967295, false},
                  {5120, 1, 127, true},  {5122, 2, 32767, true},  {5126, 4, 0, false}};

typedef struct input {
    fuzzed_accessor fields;
    const struct component *component, *sparse_component;
    const uint8_t *buffer;
    size_t size;
} input;

static float number_at(const uint8_t *bytes, const struct component *type, bool normalized) {
    uint32_t bits = 0;
    memcpy(&bits, bytes, type->size);
    if (type->largest == 0) {
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const double value =
        type->is_signed && bits > type->largest ? bits - 2 * (type->largest + 1) : bits;
    return (float)(normalized ? fmax(value / type->largest, -1) : value);
}

static void read_element(const input *in, size_t offset, float *element) {
    for (size_t c = 0; c < WIDTH; c++) {
        element[c] = number_at(in->buffer + offset + c * in->component->size, in->component,
                               in->fields.normalized & 1);
    }
}

// False if the file must be refused.
static bool read_plainly(const input *in, float (*elements)[WIDTH]) {
    const fuzzed_accessor *f = &in->fields;
    const size_t size = (size_t)WIDTH * in->component->size, stride = f->stride ? f->stride : size;
    if (f->has_view && ((size_t)f->view_offset + f->view_length > in->size || stride < size ||
                        f->offset > f->view_length)) {
        return false;
    }
    for (size_t i = 0; f->has_view && i < f->count; i++) {
        if (f->offset + i * stride + size > f->view_length) return false;
        read_element(in, f->view_offset + f->offset + i * stride, elements[i]);
    }
    if (f->sparse_count > f->count) return false;
    for (size_t i = 0; i < f->sparse_count; i++) {
        const size_t index_at = f->sparse_indices_offset + i * in->sparse_component->size;
        const size_t value_at = f->sparse_values_offset + i * size;
        if (index_at + in->sparse_component->size > in->size || value_at + size > in->size)
            return false;
        const float index = number_at(in->buffer + index_at, in->sparse_component, false);
        if (index >= (float)f->count) return false;
        read_element(in, value_at, elements[(size_t)index]);
    }
    for (size_t i = 0; i < (size_t)f->count * WIDTH; i++) {
        if (!isfinite(elements[i / WIDTH][i % WIDTH])) return false;
    }
    return true;
}

// A GLB of exactly its size, which ends with the buffer.
static uint8_t *make_file(const input *in, size_t *size) {
    const fuzzed_accessor *f = &in->fields;
    char json[1024];
    const size_t length = (size_t)snprintf(
        json, sizeof json,
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{}],\"bufferViews\":[{\"buffer\":0,"
        "\"byteOffset\":%d,\"byteLength\":%d,\"byteStride\":%d},{\"buffer\":0,\"byteLength\":%zu}],"
        "\"accessors\":[{%s\"type\":\"VEC3\",\"componentType\":%d,\"normalized\":%s,\"count\":%d,"
        "\"byteOffset\":%d,\"sparse\":{\"count\":%d,\"indices\":{\"bufferView\":1,"
        "\"componentType\":%d,\"byteOffset\":%d},\"values\":{\"bufferView\":1,\"byteOffset\":%d}}}]"
        ","
        "\"meshes\":[{\"primitives\":[{\"mode\":0,\"attributes\":{\"POSITION\":0}}]}]}",
        f->view_offset, f->view_length, f->stride, in->size, f->has_view ? "\"bufferView\":0," : "",
        in->component->code, f->normalized & 1 ? "true" : "false", f->count, f->offset,
        f->sparse_count, in->sparse_component->code, f->sparse_indices_offset,
        f->sparse_values_offset);
    uint32_t header[] = {0x46546c67, 2, 0, (uint32_t)length, 0x4e4f534a};
    const uint32_t chunk[] = {(uint32_t)in->size, 0x004e4942};
    *size = sizeof header + length + sizeof chunk + in->size;
    header[2] = (uint32_t)*size;
    uint8_t *file = malloc(*size);
    INSIST(file);
    memcpy(file, header, sizeof header);
    memcpy(file + sizeof header, json, length);
    memcpy(file + sizeof header + length, chunk, sizeof chunk);
    memcpy(file + *size - in->size, in->buffer, in->size);
    return file;
}

bool fuzz_accessor(const uint8_t *bytes, size_t size) {
    input in;
    if (size < sizeof in.fields) return false;
    memcpy(&in.fields, bytes, sizeof in.fields);
    in.component = &COMPONENTS[in.fields.component % CADRE_COUNT_OF(COMPONENTS)];
    in.sparse_component = &COMPONENTS[in.fields.sparse_component % 3];
    in.buffer = bytes + sizeof in.fields;
    in.size = CADRE_MIN(size - sizeof in.fields, MAX_BUFFER);

    float expected[UINT8_MAX][WIDTH] = {{0}};
    const bool is_valid = read_plainly(&in, expected);
    uint8_t *file = make_file(&in, &size);
    cadre_gltf_document *document = cadre_gltf_parse(file, size, nullptr);
    INSIST((document != nullptr) == is_valid);
    if (document && in.fields.count) {
        check_document(document);
        const cadre_mesh_desc *mesh = &document->geometries[0].desc;
        INSIST(mesh->vertex_count == in.fields.count);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const float read[] = {mesh->positions[i].x, mesh->positions[i].y, mesh->positions[i].z};
            for (size_t c = 0; c < WIDTH; c++) {
                INSIST(fabsf(read[c] - expected[i][c]) <= 1e-6f * fabsf(expected[i][c]));
            }
        }
    }
    cadre_gltf_release(document);
    free(file);
    return is_valid;
}
