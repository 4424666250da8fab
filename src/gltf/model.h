// The two stages of a model, and its instances.
#ifndef CADRE_GLTF_MODEL_H
#define CADRE_GLTF_MODEL_H

#include "gltf/model_outline.h"
#include "scene/player.h"

struct cadre_model_file {
    char *label;     // The path, to start messages with.
    void *own_bytes; // What `document` points into, if the caller's bytes had to be copied.
    cadre_gltf_document *document;
    cadre_outline *outline;
    bool allow_missing_textures;
    size_t *image_sizes; // The bytes of each image once decoded; 0 if it is to be left out.
};

// As cadre_model_file_parse(), but `bytes` must outlive the result.
cadre_model_file *cadre_model_file_borrow(const void *bytes, size_t size,
                                          const cadre_load_desc *desc);

// Deals with an image that has just failed, with this thread's error saying why. If the file may do
// without it, that becomes a warning and the result is CADRE_OK.
cadre_status cadre_model_file_excuse(const cadre_model_file *file, cadre_log_fn *log, void *user);

// A cadre_log_fn that passes messages on to the log of the context in `context`.
void cadre_model_log_to_context(cadre_log_level level, const char *message, void *context);

struct cadre_model {
    size_t references; // The user's, and one for each instance.
    cadre_context *context;
    cadre_outline *outline;
    cadre_mesh **meshes; // For each geometry.
    uint32_t mesh_count;
    cadre_material **materials;
};

// Makes the file's materials, with their textures. Those made stay in `materials` on failure.
cadre_status cadre_model_make_materials(cadre_context *context, const cadre_model_file *file,
                                        cadre_material **materials);

// An entity whose material depends on the variant.
typedef struct cadre_varied {
    cadre_entity entity;
    const cadre_gltf_primitive *primitive;
} cadre_varied;

typedef struct cadre_instance {
    cadre_model *model;
    cadre_player player;
    CADRE_ARRAY(cadre_varied) varied;
    cadre_entity nodes[]; // For each node of the outline; zeroed for one that was not spawned.
} cadre_instance;

// `variant` may be CADRE_NONE.
cadre_material *cadre_model_material_of(const cadre_model *model,
                                        const cadre_gltf_primitive *primitive, uint32_t variant);

#endif
