// Data URIs, and the files that a model may read.
#include "base/file.h"
#include "gltf/reader.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define ROOT_OPTION "`root` in the load options, or --root on the command line"

static int hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

// Works in place and returns the length. A % without two digits after it stands for itself.
static size_t decode_percents(char *text) {
    size_t length = 0;
    for (const char *c = text; *c; c++) {
        if (*c == '%' && hex_digit(c[1]) >= 0 && hex_digit(c[2]) >= 0) {
            text[length++] = (char)(hex_digit(c[1]) * 16 + hex_digit(c[2]));
            c += 2;
        } else {
            text[length++] = *c;
        }
    }
    text[length] = '\0';
    return length;
}

// Works in place. Takes both alphabets of RFC 4648, white space, and any amount of padding.
static cadre_status decode_base64(uint8_t *bytes, size_t *size) {
    enum { SKIP = 64, BAD };

    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t digits[UINT8_MAX + 1];
    memset(digits, BAD, sizeof digits);
    for (uint8_t i = 0; alphabet[i]; i++) digits[(uint8_t)alphabet[i]] = i;
    digits['-'] = digits['+'];
    digits['_'] = digits['/'];
    digits['='] = digits[' '] = digits['\t'] = digits['\r'] = digits['\n'] = SKIP;

    size_t length = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < *size; i++) {
        const uint8_t digit = digits[bytes[i]];
        if (digit == SKIP) continue;
        if (digit == BAD) {
            return CADRE_FAIL(CADRE_ERROR_MALFORMED, "character %zu of the data is not base64", i);
        }
        bits = bits << 6 | digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes[length++] = (uint8_t)(bits >> bit_count);
    }
    *size = length;
    return CADRE_OK;
}

bool cadre_gltf_is_data_uri(const char *uri) { return strncasecmp(uri, "data:", 5) == 0; }

// The media type is ignored, as it is often wrong.
static cadre_status decode_data_uri(cadre_gltf_reader *reader, const char *uri,
                                    cadre_gltf_span *span) {
    static const char marker[] = ";base64";
    const size_t marker_length = sizeof marker - 1;
    const char *comma = strchr(uri, ',');
    if (!comma) return CADRE_FAIL(CADRE_ERROR_MALFORMED, "the data URI has no comma");
    char *data = cadre_gltf_adopt(reader, cadre_alloc_string(comma + 1));
    if (!data) return CADRE_ERROR_OUT_OF_MEMORY;
    size_t size = strchr(data, '%') ? decode_percents(data) : strlen(data);
    if ((size_t)(comma - uri) > marker_length &&
        strncasecmp(comma - marker_length, marker, marker_length) == 0) {
        CADRE_TRY(decode_base64((uint8_t *)data, &size));
    }
    *span = (cadre_gltf_span){(const uint8_t *)data, size};
    return CADRE_OK;
}

static cadre_status find_folder(cadre_gltf_reader *reader, const char *path, char **real) {
    char *found = cadre_gltf_keep(reader, PATH_MAX, 1);
    if (!found) return CADRE_ERROR_OUT_OF_MEMORY;
    if (!realpath(path, found)) {
        return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "cannot find the folder \"%s\"", path);
    }
    *real = found;
    return CADRE_OK;
}

static cadre_status find_folders(cadre_gltf_reader *reader) {
    const char *model = reader->report.path;
    if (!model && !reader->root_option) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "a model in memory has no folder to read from; set " ROOT_OPTION);
    }
    if (reader->root_option && !reader->root) {
        CADRE_TRY(find_folder(reader, reader->root_option, &reader->root));
    }
    if (!model) reader->folder = reader->root;
    if (model && !reader->folder) {
        char folder[PATH_MAX] = ".";
        const char *slash = strrchr(model, '/');
        if (slash) snprintf(folder, sizeof folder, "%.*s", (int)(slash - model + 1), model);
        CADRE_TRY(find_folder(reader, folder, &reader->folder));
    }
    if (!reader->root) reader->root = reader->folder;
    return CADRE_OK;
}

// Takes "." and ".." out of an absolute path by its text alone, as for any URI.
static void remove_dot_segments(char *path) {
    size_t length = 0;
    for (const char *next = path; *next;) {
        const char *segment = next + 1;
        const size_t size = strcspn(segment, "/");
        next = segment + size;
        if (size == 2 && memcmp(segment, "..", 2) == 0) {
            while (length > 0 && path[--length] != '/') continue;
        } else if (size > 1 || (size == 1 && *segment != '.')) {
            path[length++] = '/';
            memmove(path + length, segment, size);
            length += size;
        }
    }
    path[length] = '\0';
}

static bool is_within(const char *path, const char *folder) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

// Whether the part of a path that exists leads into the folder. A dangling link leads nowhere.
static bool starts_within(char *path, const char *folder) {
    for (struct stat facts; *path && lstat(path, &facts) != 0;) *strrchr(path, '/') = '\0';
    char real[PATH_MAX];
    return realpath(*path ? path : "/", real) && is_within(real, folder);
}

// A path that leads outside is refused in the same words whether or not anything is there.
static cadre_status resolve(const cadre_gltf_reader *reader, char *name, char real[PATH_MAX]) {
    for (char *c = strchr(name, '\\'); c; c = strchr(c, '\\')) *c = '/';
    const bool has_drive = name[0] && name[1] == ':' && name[2] == '/';
    if (has_drive || (name[0] == '/' && !reader->root_option)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "an absolute path is read only within the folder set by " ROOT_OPTION);
    }
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", name[0] == '/' ? "" : reader->folder, name);
    remove_dot_segments(path);
    const bool exists = realpath(path, real) != nullptr;
    const bool forbidden = !exists && errno == EACCES;
    if (exists ? !is_within(real, reader->root) : !starts_within(path, reader->root)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "it lies outside %s; to allow a wider folder, set " ROOT_OPTION,
                          reader->root_option ? "the root folder" : "the model's folder");
    }
    if (forbidden) return CADRE_FAIL(CADRE_ERROR_IO, "permission denied");
    return exists ? CADRE_OK : CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "no such file");
}

// Exporters differ on whether they percent-encode, so the name is tried decoded and then as it is.
static cadre_status find_file(cadre_gltf_reader *reader, const char *uri, char real[PATH_MAX]) {
    if (strstr(uri, "://")) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "a URL is never fetched; name a file in the model's folder, or in the "
                          "one set by " ROOT_OPTION);
    }
    const size_t size = strlen(uri) + 1;
    char name[PATH_MAX];
    if (size > sizeof name) return CADRE_FAIL(CADRE_ERROR_LIMIT, "the name is too long for a file");
    CADRE_TRY(find_folders(reader));
    memcpy(name, uri, size);
    const size_t decoded_length = decode_percents(name);
    if (decoded_length == strlen(name)) { // No file's name holds a NUL.
        const cadre_status status = resolve(reader, name, real);
        if (status != CADRE_ERROR_NOT_FOUND) return status;
    }
    memcpy(name, uri, size);
    return resolve(reader, name, real);
}

static cadre_status list_file(cadre_gltf_reader *reader, const char *real) {
    const char *kept = cadre_gltf_adopt(reader, cadre_alloc_string(real));
    return kept ? CADRE_ARRAY_PUSH(&reader->paths, kept) : CADRE_ERROR_OUT_OF_MEMORY;
}

// Each file is read, and adds to the budget, once.
static cadre_status read_file(cadre_gltf_reader *reader, const char *uri, cadre_gltf_span *span) {
    char real[PATH_MAX];
    CADRE_TRY(find_file(reader, uri, real));
    uint32_t index = cadre_index_map_find(&reader->files_by_path, real, strlen(real));
    if (index == CADRE_NONE) {
        cadre_bytes file = {};
        CADRE_TRY(cadre_file_read(real, CADRE_GLTF_MAX_FILE_BYTES, &file));
        if (!cadre_gltf_adopt(reader, file.data)) return CADRE_ERROR_OUT_OF_MEMORY;
        index = (uint32_t)reader->files.count;
        CADRE_TRY(CADRE_ARRAY_PUSH(&reader->files, (cadre_gltf_span){file.data, file.size}));
        CADRE_TRY(cadre_index_map_add(&reader->files_by_path, real, strlen(real), index));
        CADRE_TRY(list_file(reader, real));
        reader->document->input_bytes += file.size;
    }
    CADRE_TRY(cadre_gltf_refuse_lfs_pointer(reader->files.items[index]));
    *span = reader->files.items[index];
    return CADRE_OK;
}

cadre_status cadre_gltf_fetch(cadre_gltf_reader *reader, const char *uri, cadre_gltf_span *span) {
    const cadre_status status = cadre_gltf_is_data_uri(uri) ? decode_data_uri(reader, uri, span)
                                                            : read_file(reader, uri, span);
    if (status == CADRE_ERROR_OUT_OF_MEMORY) cadre_json_check(&reader->top, status);
    return status;
}
