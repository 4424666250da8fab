// From the bytes of a .glb or a .gltf to a JSON tree.
#include "gltf/reader.h"

#include <errno.h>
#include <locale.h>
#include <string.h>

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static bool has_at(cadre_gltf_span span, size_t offset, const void *bytes, size_t size) {
    return offset <= span.size && size <= span.size - offset &&
           memcmp(span.bytes + offset, bytes, size) == 0;
}

static uint32_t word_at(cadre_gltf_span span, size_t offset) {
    uint32_t word = 0;
    memcpy(&word, span.bytes + offset, sizeof word);
    return word;
}

cadre_status cadre_gltf_refuse_lfs_pointer(cadre_gltf_span file) {
    static const char start[] = "version https://git-lfs";
    if (!has_at(file, 0, start, sizeof start - 1)) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_MALFORMED,
                      "this is a Git LFS pointer, not the file itself; run \"git lfs pull\"");
}

static cadre_status read_chunk(cadre_gltf_span file, size_t offset, cadre_gltf_span *chunk) {
    const size_t size = word_at(file, offset), left = file.size - offset - CHUNK_HEADER_SIZE;
    if (size > left) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED,
                          "the file is truncated: a GLB chunk claims %zu bytes, and %zu are left",
                          size, left);
    }
    *chunk = (cadre_gltf_span){file.bytes + offset + CHUNK_HEADER_SIZE, size};
    return CADRE_OK;
}

static cadre_status split_glb(cadre_gltf_span file, cadre_gltf_span *text,
                              cadre_gltf_span *binary) {
    if (file.size < GLB_HEADER_SIZE + CHUNK_HEADER_SIZE) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "the file is truncated within its GLB header");
    }
    const uint32_t version = word_at(file, 4), length = word_at(file, 8);
    if (version != 2) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "this is binary glTF %u.0, and Cadre reads glTF 2.0; convert it",
                          version);
    }
    if (length > file.size) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED,
                          "the file is truncated: it has %zu bytes, and its GLB header says %u",
                          file.size, length);
    }
    if (!has_at(file, GLB_HEADER_SIZE + 4, "JSON", 4)) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "the first GLB chunk is not JSON");
    }
    CADRE_TRY(read_chunk(file, GLB_HEADER_SIZE, text));

    // Some exporters do not pad the JSON, and some leave the padding out of its length.
    size_t next = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE + text->size;
    if (!has_at(file, next + 4, "BIN", 4)) next = cadre_round_up(next, 4);
    return has_at(file, next + 4, "BIN", 4) ? read_chunk(file, next, binary) : CADRE_OK;
}

typedef struct json_feed {
    cadre_gltf_span rest;
    bool out_of_memory;
} json_feed;

// jansson 2.15 carries on when it cannot grow its buffer for a string, and then reads past the end
// of that buffer on meeting the closing quote. So it is given the text in pieces that stop short of
// each quote, and no more once an allocation has failed.
static size_t feed_json(void *piece, size_t capacity, void *user) {
    json_feed *feed = user;
    feed->out_of_memory |= errno == ENOMEM;
    size_t size = CADRE_MIN(capacity, feed->rest.size);
    if (feed->out_of_memory || size == 0) return 0;
    const uint8_t *quote = memchr(feed->rest.bytes + 1, '"', size - 1);
    if (quote) size = (size_t)(quote - feed->rest.bytes);
    memcpy(piece, feed->rest.bytes, size);
    feed->rest = (cadre_gltf_span){feed->rest.bytes + size, feed->rest.size - size};
    return size;
}

static json_t *load_json(json_feed *feed, json_error_t *error) {
    // Padding may follow the text, and "extras" may hold integers too large for jansson's own.
    const size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    // jansson reads numbers with strtod(), which follows the thread's locale.
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const locale_t previous = uselocale(plain);
    errno = 0;
    json_t *json = json_load_callback(feed_json, feed, flags, error);
    feed->out_of_memory |= errno == ENOMEM;
    uselocale(previous);
    if (plain) freelocale(plain);
    return json;
}

static cadre_status parse_text(cadre_gltf_reader *reader, cadre_gltf_span text) {
    json_feed feed = {.rest = text};
    json_error_t error = {};
    reader->top.value = load_json(&feed, &error);
    if (feed.out_of_memory) {
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY, "out of memory for the JSON");
    }
    if (reader->top.value) return CADRE_OK;
    const enum json_error_code code = json_error_code(&error);
    const char *fault = code == json_error_premature_end_of_input ? "truncated"
                        : code == json_error_invalid_utf8         ? "not UTF-8, as glTF requires,"
                                                                  : "malformed";
    return CADRE_FAIL(CADRE_ERROR_MALFORMED, "the JSON is %s at line %d, column %d: %s", fault,
                      error.line, error.column, error.text);
}

static bool starts_an_object(cadre_gltf_span text) {
    for (size_t i = 0; i < text.size; i++) {
        if (!text.bytes[i] || !strchr(" \t\r\n", text.bytes[i])) return text.bytes[i] == '{';
    }
    return false;
}

static cadre_status open_file(cadre_gltf_reader *reader, cadre_gltf_span file) {
    if (file.size == 0) return CADRE_FAIL(CADRE_ERROR_MALFORMED, "the file is empty");
    CADRE_TRY(cadre_gltf_refuse_lfs_pointer(file));
    cadre_gltf_span text = file;
    if (has_at(file, 0, "glTF", 4)) CADRE_TRY(split_glb(file, &text, &reader->binary_chunk));
    if (has_at(text, 0, "\xef\xbb\xbf", 3)) text = (cadre_gltf_span){text.bytes + 3, text.size - 3};
    if (!starts_an_object(text)) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED,
                          "this is not glTF: it holds no JSON object in UTF-8, bare or in a GLB");
    }
    if (text.size > CADRE_GLTF_MAX_JSON_BYTES) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "the JSON has %zu bytes, and the limit is %zu; export it as a .glb",
                          text.size, CADRE_GLTF_MAX_JSON_BYTES);
    }
    return parse_text(reader, text);
}

bool cadre_gltf_open(cadre_gltf_reader *reader, cadre_gltf_span file) {
    reader->document->input_bytes = file.size;
    return cadre_json_check(&reader->top, open_file(reader, file));
}
