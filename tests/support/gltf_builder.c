#include "support/gltf_builder.h"

#include "base/file.h"
#include "base/memory.h"
#include "support/test.h"

#include <jansson.h>
#include <png.h>
#include <stdarg.h>
#include <stdio.h>

typedef CADRE_ARRAY(uint8_t) byte_array;

struct gltf {
    json_t *top;
    byte_array buffer, file;
};

static void append(byte_array *array, const void *bytes, size_t size) {
    assert_ok(CADRE_ARRAY_RESERVE(array, array->count + size + 1));
    if (size) memcpy(array->items + array->count, bytes, size);
    array->count += size;
    array->items[array->count] = 0;
}

static void pad(byte_array *array, char filler) {
    while (array->count % 4) append(array, &filler, 1);
}

__attribute__((format(printf, 1, 0))) static json_t *parse(const char *format, va_list arguments) {
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_made(stream);
    fputc('[', stream);
    vfprintf(stream, format, arguments);
    fputc(']', stream);
    fclose(stream);
    for (char *c = strchr(text, '\''); c; c = strchr(c, '\'')) *c = '"';
    json_error_t error;
    json_t *values = json_loads(text, 0, &error);
    assert_that(values, "%s in %s", error.text, text);
    free(text);
    return values;
}

// Declares an array of the values in the calling function's format.
#define PARSE_FORMAT(values)                                                                       \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    json_t *values = parse(format, arguments); /* NOLINT(bugprone-macro-parentheses): a name */    \
    va_end(arguments)

gltf *gltf_create(void) {
    gltf *model = cadre_alloc(1, sizeof *model);
    assert_made(model);
    model->top = json_pack("{s{ss}}", "asset", "version", "2.0");
    return model;
}

void gltf_release(gltf *model) {
    if (!model) return;
    json_decref(model->top);
    free(model->buffer.items);
    free(model->file.items);
    free(model);
}

int gltf_add(gltf *model, const char *list, const char *format, ...) {
    PARSE_FORMAT(values);
    if (!json_object_get(model->top, list)) json_object_set_new(model->top, list, json_array());
    json_t *array = json_object_get(model->top, list);
    const int index = (int)json_array_size(array);
    assert_int_equal(json_array_extend(array, values), 0);
    json_decref(values);
    return index;
}

static void merge(json_t *object, json_t *values) {
    assert_int_equal(json_object_update_recursive(object, json_array_get(values, 0)), 0);
    json_decref(values);
}

void gltf_set(gltf *model, const char *format, ...) {
    PARSE_FORMAT(values);
    merge(model->top, values);
}

void gltf_change(gltf *model, const char *list, int index, const char *format, ...) {
    PARSE_FORMAT(values);
    merge(json_array_get(json_object_get(model->top, list), (size_t)index), values);
}

int gltf_show(gltf *model, const char *format, ...) {
    PARSE_FORMAT(primitives);
    const int mesh = gltf_add(model, "meshes", "{}");
    json_object_set_new(json_array_get(json_object_get(model->top, "meshes"), (size_t)mesh),
                        "primitives", primitives);
    return gltf_add(model, "nodes", "{'mesh': %d}", mesh);
}

int gltf_view(gltf *model, const void *bytes, size_t size) {
    const size_t offset = model->buffer.count;
    append(&model->buffer, bytes, size);
    pad(&model->buffer, 0);
    if (!json_object_get(model->top, "buffers")) gltf_add(model, "buffers", "{}");
    gltf_change(model, "buffers", 0, "{'byteLength': %zu}", model->buffer.count);
    return gltf_add(model, "bufferViews", "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}",
                    offset, size);
}

int gltf_accessor(gltf *model, int component, const char *type, const void *values, size_t count) {
    const size_t side = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    const size_t width = type[0] == 'M' ? side * side : side;
    const size_t size = component <= GLTF_UINT8 ? 1 : component <= GLTF_UINT16 ? 2 : 4;
    return gltf_add(model, "accessors",
                    "{'bufferView': %d, 'componentType': %d, 'type': '%s', 'count': %zu}",
                    gltf_view(model, values, count * width * size), component, type, count);
}

int gltf_normalized(gltf *model, int component, const char *type, const void *values,
                    size_t count) {
    const int accessor = gltf_accessor(model, component, type, values, count);
    gltf_change(model, "accessors", accessor, "{'normalized': true}");
    return accessor;
}

int gltf_floats(gltf *model, const char *type, const float *values, size_t count) {
    return gltf_accessor(model, GLTF_FLOAT, type, values, count);
}

int gltf_texture(gltf *model, uint32_t width, uint32_t height, const uint8_t *pixels) {
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = 0;
    assert_true(png_image_write_to_memory(&png, nullptr, &size, 0, pixels, 0, nullptr));
    void *bytes = cadre_alloc(size, 1);
    assert_true(png_image_write_to_memory(&png, bytes, &size, 0, pixels, 0, nullptr));
    const int view = gltf_view(model, bytes, size);
    free(bytes);
    const int image =
        gltf_add(model, "images", "{'bufferView': %d, 'mimeType': 'image/png'}", view);
    const int sampler = gltf_add(model, "samplers", "{'magFilter': 9728, 'minFilter': 9728}");
    return gltf_add(model, "textures", "{'source': %d, 'sampler': %d}", image, sampler);
}

static int append_text(const char *text, size_t size, void *array) {
    append(array, text, size);
    return 0;
}

// Writes the JSON after what `file` holds, with `uri` on buffer 0 unless it is NULL.
static void append_json(gltf *model, const char *uri) {
    json_t *buffer = json_array_get(json_object_get(model->top, "buffers"), 0);
    if (uri) json_object_set_new(buffer, "uri", json_string(uri));
    assert_int_equal(json_dump_callback(model->top, append_text, &model->file, JSON_COMPACT), 0);
    if (uri) json_object_del(buffer, "uri");
}

gltf_bytes gltf_as_glb(gltf *model) {
    byte_array *file = &model->file;
    uint32_t header[] = {0x46546c67, 2, 0, 0, 0x4e4f534a}; // "glTF", and a "JSON" chunk.
    file->count = 0;
    append(file, header, sizeof header);
    append_json(model, nullptr);
    pad(file, ' ');
    header[3] = (uint32_t)(file->count - sizeof header);
    if (model->buffer.count) {
        append(file, &(uint32_t){(uint32_t)model->buffer.count}, 4);
        append(file, "BIN", 4);
        append(file, model->buffer.items, model->buffer.count);
    }
    header[2] = (uint32_t)file->count;
    memcpy(file->items, header, sizeof header);
    return (gltf_bytes){file->items, file->count};
}

static char *make_data_uri(const byte_array *buffer) {
    static const char start[] = "data:application/octet-stream;base64,";
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    byte_array uri = {};
    append(&uri, start, sizeof start - 1);
    // A 0 follows the buffer, which the last digit may take bits from.
    for (size_t bit = 0; bit < buffer->count * 8; bit += 6) {
        const uint32_t pair = (uint32_t)buffer->items[bit / 8] << 8 | buffer->items[bit / 8 + 1];
        append(&uri, &digits[pair >> (10 - bit % 8) & 63], 1);
    }
    append(&uri, "==", (3 - buffer->count % 3) % 3);
    return (char *)uri.items;
}

gltf_bytes gltf_as_json(gltf *model, const char *buffer_uri) {
    char *embedded = buffer_uri || !model->buffer.count ? nullptr : make_data_uri(&model->buffer);
    model->file.count = 0;
    append_json(model, buffer_uri ? buffer_uri : embedded);
    free(embedded);
    return (gltf_bytes){model->file.items, model->file.count};
}

gltf_bytes gltf_buffer(const gltf *model) {
    return (gltf_bytes){model->buffer.items, model->buffer.count};
}

void gltf_save(gltf *model, const char *path) {
    const char *dot = strrchr(path, '.');
    const gltf_bytes file =
        dot && strcmp(dot, ".glb") == 0 ? gltf_as_glb(model) : gltf_as_json(model, nullptr);
    assert_ok(cadre_file_write(path, &(cadre_file_part){file.data, file.size}, 1));
}
