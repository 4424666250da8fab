// The MTL files that an OBJ file names. They are fetched here, so that assimp opens no file.
#ifndef CADRE_IMPORT_LIBRARIES_H
#define CADRE_IMPORT_LIBRARIES_H

#include "base/memory.h"
#include "import/import.h"

enum { CADRE_IMPORT_MAX_NAME = 1024, CADRE_IMPORT_MAX_URI = 3 * CADRE_IMPORT_MAX_NAME };

// All of the files, one after another.
typedef CADRE_ARRAY(uint8_t) cadre_mtl_libraries;

// A library that cannot be had gives a warning, since the shape is of use without it.
cadre_status cadre_mtl_gather(const cadre_import_source *source, cadre_mtl_libraries *libraries);

// The URI of a file whose name is shorter than CADRE_IMPORT_MAX_NAME.
void cadre_import_uri(const char *name, char uri[CADRE_IMPORT_MAX_URI]);

#endif
