#include "import/import.h"

#include "import/glb.h"
#include "import/isolate.h"
#include "import/text.h"

// Many times what assimp takes for a sound file.
enum {
    BASE_BYTES = 512 << 20,
    BYTES_PER_BYTE = 128,
    BASE_SECONDS = 20,
    BYTES_PER_SECOND = 1 << 20
};

static const struct {
    const char *label, *file_name;
} formats[] = {
    [CADRE_IMPORT_OBJ] = {"OBJ", "model.obj"},
    [CADRE_IMPORT_STL] = {"STL", "model.stl"},
    [CADRE_IMPORT_PLY] = {"PLY", "model.ply"},
};

typedef struct conversion {
    cadre_import_format format;
    cadre_import_span model;
    cadre_mtl_libraries libraries;
    cadre_assimp assimp;
    uint8_t *rewritten; // What `model` points to, if the file could not be read as it is.
} conversion;

static cadre_status convert(const void *user, cadre_bytes *glb) {
    const conversion *c = user;
    const cadre_import_span materials = {c->libraries.items, c->libraries.count};
    cadre_glb_writer writer = {.assimp = &c->assimp, .format = c->format};
    CADRE_TRY(cadre_assimp_read(&c->assimp, formats[c->format].file_name, c->model, materials,
                                &writer.scene));
    return cadre_glb_write(&writer, glb);
}

// Some CAD programs write text STL in capitals, and assimp knows only small letters.
static cadre_status lower_capital_stl(conversion *c) {
    const cadre_import_span text = cadre_text_trim(cadre_text_without_mark(c->model));
    if (!cadre_stl_is_text(c->model) || cadre_text_starts(text, "solid")) return CADRE_OK;
    c->rewritten = cadre_alloc_copy(text.bytes, text.size, 1);
    if (!c->rewritten) return CADRE_ERROR_OUT_OF_MEMORY;
    for (uint8_t *letter = c->rewritten; letter < c->rewritten + text.size; letter++) {
        if (*letter >= 'A' && *letter <= 'Z') *letter += 'a' - 'A';
    }
    c->model = (cadre_import_span){c->rewritten, text.size};
    return CADRE_OK;
}

static cadre_status run(const cadre_import_source *source, conversion *c, cadre_bytes *glb) {
    if (c->format == CADRE_IMPORT_STL) {
        CADRE_TRY(cadre_stl_check(&c->model));
        CADRE_TRY(lower_capital_stl(c));
    }
    if (c->format == CADRE_IMPORT_PLY) CADRE_TRY(cadre_ply_check(c->model));
    if (c->format == CADRE_IMPORT_OBJ) {
        c->model = cadre_text_without_mark(c->model);
        CADRE_TRY(cadre_mtl_gather(source, &c->libraries));
    }
    CADRE_TRY(cadre_assimp_open(&c->assimp));
    const uint64_t size = c->model.size + c->libraries.count;
    return cadre_isolate(&(cadre_isolated_work){convert, c, BASE_BYTES + BYTES_PER_BYTE * size,
                                                BASE_SECONDS + (uint32_t)(size / BYTES_PER_SECOND)},
                         glb);
}

cadre_status cadre_import(const cadre_import_source *source, cadre_bytes *glb) {
    conversion c = {.format = cadre_import_format_of(source->path, source->file),
                    .model = source->file};
    if (c.format == CADRE_IMPORT_NONE) return CADRE_OK;
    const cadre_status status = run(source, &c, glb);
    free(c.libraries.items);
    free(c.rewritten);
    return status == CADRE_OK ? CADRE_OK : cadre_error_prefix("%s file", formats[c.format].label);
}
