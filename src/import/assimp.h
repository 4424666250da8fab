// The assimp library, opened when the first file needs it, and reading from memory alone.
#ifndef CADRE_IMPORT_ASSIMP_H
#define CADRE_IMPORT_ASSIMP_H

#include "import/import.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

// NOLINTBEGIN(readability-redundant-parentheses): typeof needs them.
typedef struct cadre_assimp {
    typeof(aiImportFileEx) *import;
    typeof(aiApplyPostProcessing) *process;
    typeof(aiGetErrorString) *error;
    typeof(aiGetMaterialFloatArray) *material_numbers;
    typeof(aiGetMaterialString) *material_text;
} cadre_assimp;

// NOLINTEND(readability-redundant-parentheses)

// The library stays loaded.
cadre_status cadre_assimp_open(cadre_assimp *assimp);

// Only for an isolated process. Reads `model` as a file called `name`, whose extension picks the
// parser; any other file that is asked for is `materials`. Every face of the scene has one to three
// indices, all within its mesh.
cadre_status cadre_assimp_read(const cadre_assimp *assimp, const char *name,
                               cadre_import_span model, cadre_import_span materials,
                               const struct aiScene **scene);

#endif
