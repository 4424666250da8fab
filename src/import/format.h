// Which format a file has, and whether all of it is there: assimp makes up what a cut file lacks.
#ifndef CADRE_IMPORT_FORMAT_H
#define CADRE_IMPORT_FORMAT_H

#include "import/import.h"

typedef enum cadre_import_format {
    CADRE_IMPORT_NONE,
    CADRE_IMPORT_OBJ,
    CADRE_IMPORT_STL,
    CADRE_IMPORT_PLY,
} cadre_import_format;

// Goes by the content, and by the extension of `path` (which may be NULL) where that says nothing.
cadre_import_format cadre_import_format_of(const char *path, cadre_import_span file);

// Also leaves off whatever follows the triangles of a binary file, which assimp would refuse.
cadre_status cadre_stl_check(cadre_import_span *file);

cadre_status cadre_ply_check(cadre_import_span file);

bool cadre_stl_is_text(cadre_import_span file);

#endif
