#include "import/format.h"

#include "base/memory.h"
#include "import/text.h"

#include <inttypes.h>

enum { STL_HEADER_BYTES = 84, STL_TRIANGLE_BYTES = 50 };

// The size that the file would have as a binary STL.
static uint64_t binary_stl_size(cadre_import_span file) {
    uint32_t triangles = 0;
    if (file.size >= STL_HEADER_BYTES)
        memcpy(&triangles, file.bytes + STL_HEADER_BYTES - sizeof triangles, sizeof triangles);
    return STL_HEADER_BYTES + (uint64_t)triangles * STL_TRIANGLE_BYTES;
}

// The first word that is not in a comment.
static cadre_import_span first_word(cadre_import_span text) {
    cadre_import_span line = {text.bytes, 0};
    text = cadre_text_without_mark(text);
    while (text.size && (!line.size || line.bytes[0] == '#')) line = cadre_text_line(&text);
    return cadre_text_word(&line);
}

cadre_import_format cadre_import_format_of(const char *path, cadre_import_span file) {
    static const struct {
        const char *text;
        cadre_import_format format;
    } signs[] = {
        {"ply", CADRE_IMPORT_PLY},  {"solid", CADRE_IMPORT_STL}, {"mtllib", CADRE_IMPORT_OBJ},
        {"v", CADRE_IMPORT_OBJ},    {"o", CADRE_IMPORT_OBJ},     {"g", CADRE_IMPORT_OBJ},
        {".ply", CADRE_IMPORT_PLY}, {".stl", CADRE_IMPORT_STL},  {".obj", CADRE_IMPORT_OBJ}};

    // The glTF reader has the better words for an empty file, and for a Git LFS pointer.
    if (file.size == 0 || cadre_text_starts(file, "glTF\2") ||
        cadre_text_starts(file, "version https:"))
        return CADRE_IMPORT_NONE;
    if (binary_stl_size(file) == file.size) return CADRE_IMPORT_STL;
    const cadre_import_span word = first_word(file);
    if (cadre_text_starts(word, "{")) return CADRE_IMPORT_NONE;
    const char *extension = path ? strrchr(path, '.') : nullptr;
    for (size_t i = 0; i < CADRE_COUNT_OF(signs); i++) {
        if (cadre_text_is(word, signs[i].text) ||
            (extension && strcasecmp(extension, signs[i].text) == 0))
            return signs[i].format;
    }
    return CADRE_IMPORT_NONE;
}

static bool starts_in_either_case(cadre_import_span text, const char *start) {
    return cadre_text_is((cadre_import_span){text.bytes, CADRE_MIN(text.size, strlen(start))},
                         start);
}

static cadre_status check_stl_text(cadre_import_span text) {
    text = cadre_text_trim(text);
    size_t start = text.size;
    while (start && text.bytes[start - 1] != '\n' && text.bytes[start - 1] != '\r') start--;
    cadre_import_span line = cadre_text_trim(cadre_text_after(text, start));
    const cadre_import_span word = cadre_text_word(&line);
    if (starts_in_either_case(word, "endsolid") || starts_in_either_case(line, "solid"))
        return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_MALFORMED, "it is cut short: the last line is not \"endsolid\"");
}

// Binary files may start with "solid" too, but their count of triangles has a byte of 0.
bool cadre_stl_is_text(cadre_import_span file) {
    return binary_stl_size(file) != file.size && cadre_text_is(first_word(file), "solid") &&
           !memchr(file.bytes, 0, CADRE_MIN(file.size, STL_HEADER_BYTES));
}

cadre_status cadre_stl_check(cadre_import_span *file) {
    if (cadre_stl_is_text(*file)) return check_stl_text(*file);
    const uint64_t size = binary_stl_size(*file);
    if (size > file->size) {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED,
                          "it is cut short: it has %zu bytes, and its header calls for %" PRIu64,
                          file->size, size);
    }
    file->size = size;
    return CADRE_OK;
}
