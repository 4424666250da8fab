// What instances need of a file: all of it but vertices and images. It is made without a GPU, never
// changes, and is shared by the file and the models made from it, on any threads.
#ifndef CADRE_GLTF_MODEL_OUTLINE_H
#define CADRE_GLTF_MODEL_OUTLINE_H

#include "base/map.h"
#include "gltf/document.h"
#include "scene/clip.h"

#include <cadre/model.h>

#include <stdatomic.h>

// A small file can use one large mesh or skin very many times, so there are limits on one instance.
enum {
    CADRE_MAX_INSTANCE_ENTITIES = 1 << 22,
    CADRE_MAX_INSTANCE_BINDINGS = 1 << 22, // Joints and morph weights, over all of its primitives.
};

typedef struct cadre_outline {
    atomic_size_t references;
    cadre_model_info info;

    // As in the document, but only nodes have their names: the rest are in `info`.
    const cadre_gltf_node *nodes;
    const cadre_gltf_scene *scenes;
    const cadre_gltf_mesh *meshes;
    const cadre_gltf_skin *skins;
    const cadre_camera *cameras;
    const cadre_light *lights;
    uint32_t node_count, default_scene;
    const uint32_t *file_nodes; // The index in `nodes` of each of the file's own.

    cadre_rig rig;
    // CADRE_PROPERTY_COUNT for each node: its tracks plus 1. NULL if the file has no clips.
    const uint32_t *node_tracks;

    CADRE_ARRAY(void *) blocks; // Everything above lies in these.
} cadre_outline;

cadre_outline *cadre_outline_create(const cadre_gltf_document *document);
void cadre_outline_release(cadre_outline *outline);

// The track of a node's property, or CADRE_NONE.
static inline uint32_t cadre_outline_track(const cadre_outline *outline, uint32_t node,
                                           cadre_property property) {
    if (!outline->node_tracks) return CADRE_NONE;
    return outline->node_tracks[(size_t)node * CADRE_PROPERTY_COUNT + property] - 1;
}

// Refuses a scene of the file that is past the limits above, in time linear in its nodes.
cadre_status cadre_outline_check_scene(const cadre_outline *outline, uint32_t scene);

// The index that `choice` picks among `names`, which are of a `kind` such as "clip". A zeroed
// choice gives `fallback`, which may be CADRE_NONE.
cadre_status cadre_choose(cadre_names names, cadre_choice choice, uint32_t fallback,
                          const char *kind, uint32_t *index);

// The rest is for the files that make an outline.

typedef struct cadre_outliner {
    cadre_outline *outline;
    const cadre_gltf_document *document;
    cadre_index_map copies; // From an address and a size to one of the outline's blocks.
} cadre_outliner;

// Zeroed memory that the outline owns, or NULL.
void *cadre_outliner_alloc(cadre_outliner *outliner, size_t count, size_t size);

// Points the pointer at `address`, unless it is NULL, to a copy of its items that the outline owns.
// What the document shares stays shared, so that the outline is never the larger of the two.
cadre_status cadre_outliner_keep(cadre_outliner *outliner, void *address, size_t count,
                                 size_t size);
#define CADRE_KEEP(outliner, pointer, count)                                                       \
    cadre_outliner_keep((outliner), (void *)&(pointer), (count), sizeof *(pointer))

cadre_status cadre_outliner_add_rig(cadre_outliner *outliner);

// Fills in the counts and the bounds of the default scene.
cadre_status cadre_model_measure(const cadre_gltf_document *document, cadre_model_info *info);

#endif
