#include "import/libraries.h"

#include "import/text.h"

#include <stdio.h>

enum { MAX_LIBRARIES = 64 };

typedef struct gathering {
    const cadre_import_source *source;
    cadre_mtl_libraries *libraries;
    const uint8_t *seen[MAX_LIBRARIES];
    size_t count;
} gathering;

static bool is_slash(char c) { return c == '/' || c == '\\'; }

// Exporters on Windows write the artist's own path, and ship the file beside the model. This finds
// the drive in such a path, which assimp may have put after the folder of the MTL file.
static const char *find_drive(const char *name) {
    const char *colon = strchr(name, ':');
    if (!colon || colon == name || !is_slash(colon[1])) return nullptr;
    return colon - 1 == name || is_slash(colon[-2]) ? colon - 1 : nullptr;
}

void cadre_import_uri(const char *name, char uri[CADRE_IMPORT_MAX_URI]) {
    const char *drive = find_drive(name), *last_segment = name + strlen(name);
    while (drive && !is_slash(last_segment[-1])) last_segment--;
    for (const char *c = name; *c; c++) {
        if (drive && c >= drive && c < last_segment) continue;
        const bool is_plain = *c != '%' && *c >= ' ' && *c <= '~';
        uri += snprintf(uri, sizeof "%00", is_plain ? "%c" : "%%%02X", (uint8_t)*c);
    }
    *uri = '\0';
}

static cadre_status add(gathering *g, cadre_import_span name) {
    char path[CADRE_IMPORT_MAX_NAME], uri[CADRE_IMPORT_MAX_URI];
    if (name.size > 1 && name.bytes[0] == '"' && name.bytes[name.size - 1] == '"')
        name = (cadre_import_span){name.bytes + 1, name.size - 2};
    snprintf(path, sizeof path, "%.*s", (int)CADRE_MIN(name.size, sizeof path),
             (const char *)name.bytes);
    cadre_import_uri(path, uri);
    cadre_import_span file;
    CADRE_TRY(g->source->fetch(uri, &file, g->source->user));
    for (size_t i = 0; i < g->count; i++) {
        if (g->seen[i] == file.bytes) return CADRE_OK;
    }
    if (g->count == MAX_LIBRARIES)
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "a model may have %d libraries", MAX_LIBRARIES);
    g->seen[g->count++] = file.bytes;

    cadre_mtl_libraries *text = g->libraries;
    file = cadre_text_without_mark(file);
    CADRE_TRY(CADRE_ARRAY_RESERVE(text, text->count + file.size + 1));
    memcpy(text->items + text->count, file.bytes, file.size);
    text->count += file.size;
    text->items[text->count++] = '\n';
    return CADRE_OK;
}

// The format has several names on a line, but exporters write one name with spaces in it.
static cadre_status add_line(gathering *g, cadre_import_span line) {
    cadre_status status = add(g, line);
    if (status != CADRE_ERROR_NOT_FOUND || !line.size) return status;
    for (status = CADRE_OK; line.size && status == CADRE_OK;)
        status = add(g, cadre_text_word(&line));
    return status;
}

cadre_status cadre_mtl_gather(const cadre_import_source *source, cadre_mtl_libraries *libraries) {
    gathering g = {source, libraries, {}, 0};
    for (cadre_import_span text = cadre_text_without_mark(source->file); text.size;) {
        cadre_import_span line = cadre_text_line(&text);
        if (!cadre_text_starts(line, "mtllib")) continue;
        cadre_text_word(&line);
        const cadre_status status = add_line(&g, line);
        if (status == CADRE_ERROR_OUT_OF_MEMORY) return status;
        if (status == CADRE_OK) continue;
        cadre_error_prefix("the materials of \"%.*s\" are left out", (int)CADRE_MIN(line.size, 200),
                           (const char *)line.bytes);
        source->warn(cadre_last_error(), source->user);
    }
    return CADRE_OK;
}
