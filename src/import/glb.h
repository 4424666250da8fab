// From assimp's scene to a GLB. All of this runs in the isolated process, and so frees little.
#ifndef CADRE_IMPORT_GLB_H
#define CADRE_IMPORT_GLB_H

#include "import/assimp.h"
#include "import/format.h"
#include "import/libraries.h"

#include <jansson.h>

typedef struct cadre_glb_writer {
    const cadre_assimp *assimp;
    const struct aiScene *scene;
    cadre_import_format format;

    json_t *top;
    CADRE_ARRAY(uint8_t) binary;
    // In the file, for each of the scene's without and with vertex colours; -1 until it is used.
    json_int_t *material_places;
    bool lacks_memory;
} cadre_glb_writer;

// The first three fields of `writer` are set, and the rest zeroed.
cadre_status cadre_glb_write(cadre_glb_writer *writer, cadre_bytes *glb);

// These take over `value`, which is NULL where memory ran out. The first appends it to a list at
// the top of the file, and gives its index there.
json_int_t cadre_glb_add(cadre_glb_writer *writer, const char *list, json_t *value);
void cadre_glb_set(cadre_glb_writer *writer, json_t *object, const char *key, json_t *value);

// Appends a primitive for each kind of face that the mesh has.
cadre_status cadre_glb_add_primitives(cadre_glb_writer *writer, const struct aiMesh *mesh,
                                      json_t *primitives);

// The place in the file of the mesh's material. Unused ones, and so their images, stay out.
json_int_t cadre_glb_material(cadre_glb_writer *writer, const struct aiMesh *mesh);

#endif
