// OBJ (with MTL), STL and PLY files, converted to GLB in memory, so that they then go through the
// same checks as any glTF file. Any thread may call it.
#ifndef CADRE_IMPORT_IMPORT_H
#define CADRE_IMPORT_IMPORT_H

#include "base/file.h"

typedef struct cadre_import_span {
    const uint8_t *bytes;
    size_t size;
} cadre_import_span;

typedef struct cadre_import_source {
    const char *path; // Only its extension is looked at. May be NULL.
    cadre_import_span file;
    // Gives a file that the model names, under the caller's rules. The bytes are borrowed.
    cadre_status (*fetch)(const char *uri, cadre_import_span *found, void *user);
    void (*warn)(const char *message, void *user);
    void *user;
} cadre_import_source;

// Leaves `glb` alone if the file is of none of these formats. The GLB names its images by URI.
cadre_status cadre_import(const cadre_import_source *source, cadre_bytes *glb);

#endif
