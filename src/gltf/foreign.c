// Files of other formats, which the import layer turns into GLB under this reader's rules.
#include "gltf/reader.h"
#include "import/import.h"

static cadre_status fetch(const char *uri, cadre_import_span *found, void *reader) {
    cadre_gltf_span span = {};
    CADRE_TRY(cadre_gltf_fetch(reader, uri, &span));
    *found = (cadre_import_span){span.bytes, span.size};
    return CADRE_OK;
}

static void warn(const char *message, void *user) {
    const cadre_gltf_reader *reader = user;
    cadre_json_warn(&reader->top, "%s", message);
}

bool cadre_gltf_convert_foreign(cadre_gltf_reader *reader, cadre_gltf_span *file) {
    const cadre_import_source source = {
        reader->report.path, {file->bytes, file->size}, fetch, warn, reader};
    cadre_bytes glb = {};
    if (!cadre_json_check(&reader->top, cadre_import(&source, &glb))) return false;
    if (glb.data) *file = (cadre_gltf_span){glb.data, glb.size};
    return !glb.data || cadre_gltf_adopt(reader, glb.data);
}
