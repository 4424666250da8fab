// A glTF 2.0 file as checked plain data.
//
// Reading needs no GPU and no context, and any number of threads may do it at once. In a document
// every index is in range or CADRE_NONE, every float is finite, and every name is valid UTF-8, ""
// where the file gives none. Descriptors are ready to hand to the calls that take them.
#ifndef CADRE_GLTF_DOCUMENT_H
#define CADRE_GLTF_DOCUMENT_H

#include "base/memory.h"
#include "gltf/decompose.h"

#include <cadre/camera.h>
#include <cadre/scene.h>

// Nodes are listed depth first, so a parent comes before its children and a subtree is a run.
// A matrix with shear becomes two nodes: a nameless parent, and the node that the file describes.
typedef struct cadre_gltf_node {
    const char *name;
    uint32_t file_index; // In the file's "nodes"; CADRE_NONE for a parent made for shear.
    uint32_t parent;
    uint32_t subtree_size; // This node and its descendants.
    // Literal, unlike in a descriptor: a scale of all zeros collapses. The rotation has unit
    // length.
    cadre_transform transform;
    bool is_mirrored;                   // By its own transform and its ancestors' together.
    uint32_t mesh, skin, camera, light; // `skin` is set only with a mesh.
    const float *weights;               // The mesh's `weight_count`: the node's own, or the mesh's.
    // EXT_mesh_gpu_instancing: if there are any, the mesh is drawn at each of these literal
    // transforms, relative to the node, and not at the node itself.
    const cadre_transform *instances;
    uint32_t instance_count;
} cadre_gltf_node;

typedef struct cadre_gltf_scene {
    const char *name;
    const uint32_t *roots; // Nodes without a parent, each listed once.
    uint32_t root_count;
} cadre_gltf_scene;

// What becomes one cadre_mesh. Primitives that are made of the same accessors share one. It has at
// least one whole triangle, line or point.
typedef struct cadre_gltf_geometry {
    cadre_mesh_desc desc;
    cadre_box bounds;     // Of the vertices at rest.
    uint32_t joint_count; // One more than the highest joint; a skin used with it has as many.
} cadre_gltf_geometry;

typedef struct cadre_gltf_mapping {
    uint32_t variant, material;
} cadre_gltf_mapping;

typedef struct cadre_gltf_primitive {
    uint32_t geometry;
    uint32_t material;                  // Never CADRE_NONE: glTF's default is listed when needed.
    const cadre_gltf_mapping *mappings; // KHR_materials_variants; other variants keep `material`.
    uint32_t mapping_count;
} cadre_gltf_primitive;

typedef struct cadre_gltf_mesh {
    const char *name;
    const cadre_gltf_primitive *primitives; // Those that draw nothing are left out.
    uint32_t primitive_count;
    // A geometry of the mesh has either no morph targets or this many.
    const float *weights;
    uint32_t weight_count;
} cadre_gltf_mesh;

typedef struct cadre_gltf_material {
    const char *name;
    cadre_material_desc desc;         // Whole but for the `texture` of each map.
    uint32_t images[CADRE_MAP_COUNT]; // One image may serve both colour and data slots.
} cadre_gltf_material;

// Only the images that a material uses are listed, each once.
typedef struct cadre_gltf_image {
    const char *label;    // For messages, such as: images[2] "wood.png"
    const uint8_t *bytes; // Still encoded. NULL if they cannot be had.
    size_t size;
    cadre_status status; // Why `bytes` is NULL,
    const char *problem; // and the same as a line that starts with the label; else NULL.
} cadre_gltf_image;

typedef struct cadre_gltf_skin {
    const char *name;
    const uint32_t *joints;          // Nodes, which need not be in the scene of the skinned node.
    const cadre_mat4 *inverse_binds; // NULL for identities.
    uint32_t joint_count;            // At least 1.
} cadre_gltf_skin;

typedef enum cadre_gltf_path {
    CADRE_GLTF_TRANSLATION,
    CADRE_GLTF_ROTATION, // Keys are as stored, so not always of unit length.
    CADRE_GLTF_SCALE,
    CADRE_GLTF_WEIGHTS,
} cadre_gltf_path;

typedef enum cadre_gltf_interpolation {
    CADRE_GLTF_LINEAR,
    CADRE_GLTF_STEP,
    CADRE_GLTF_CUBIC_SPLINE, // Each key has three values: in-tangent, value, out-tangent.
} cadre_gltf_interpolation;

// Channels that use the same accessor have the same `times` or `values` pointer.
typedef struct cadre_gltf_channel {
    uint32_t node;
    cadre_gltf_path path;
    cadre_gltf_interpolation interpolation;
    uint32_t key_count; // At least 1.
    uint32_t width;     // Floats in one value: 3, 4, or the `weight_count` of the node's mesh.
    const float *times; // Seconds. They never fall, but neighbours may be equal.
    const float *values;
} cadre_gltf_channel;

typedef struct cadre_gltf_animation {
    const char *name;
    const cadre_gltf_channel *channels;
    uint32_t channel_count;
    float duration; // The time of the last key.
} cadre_gltf_animation;

typedef struct cadre_gltf_camera {
    const char *name;
    cadre_camera camera; // The lens; a node gives it a position and a rotation.
    float aspect;        // Width over height; 0 leaves it to the viewport.
} cadre_gltf_camera;

typedef struct cadre_gltf_light {
    const char *name;
    cadre_light light;
} cadre_gltf_light;

// Scenes, meshes, materials, skins, animations, cameras, lights and variants keep their places in
// the file.
typedef struct cadre_gltf_document {
    const char *generator, *copyright;
    cadre_gltf_node *nodes;
    cadre_gltf_scene *scenes;
    cadre_gltf_mesh *meshes;
    cadre_gltf_geometry *geometries;
    cadre_gltf_material *materials;
    cadre_gltf_image *images;
    cadre_gltf_skin *skins;
    cadre_gltf_animation *animations;
    cadre_gltf_camera *cameras;
    cadre_gltf_light *lights;
    const char **variants;
    const char **extensions; // Those that the file says it uses.
    const char **files;      // The real paths of the other files that were read.
    uint32_t file_count;
    uint32_t node_count, scene_count, mesh_count, geometry_count, material_count, image_count;
    uint32_t skin_count, animation_count, camera_count, light_count, variant_count, extension_count;
    // Always a scene: a file without any gets one of all its root nodes.
    uint32_t default_scene;
    uint64_t input_bytes; // Of the model and those other files.

    CADRE_ARRAY(void *) blocks; // Everything above lies in these.
} cadre_gltf_document;

struct cadre_gltf_reader;
struct cadre_gltf_span;

typedef struct cadre_gltf_options {
    // The folder that buffers and images must lie within; NULL means the model's own. For a model
    // in memory it is also where they are looked for, and without it they are refused.
    const char *root;
    uint64_t max_decoded_bytes; // 0 means a limit that grows with the size of the files.
    cadre_log_fn *log;          // Receives warnings, on the calling thread; may be NULL.
    void *log_user;
    // If not NULL, sees the file first, and may put in its place a GLB that the document has
    // adopted.
    bool (*convert)(struct cadre_gltf_reader *reader, struct cadre_gltf_span *file);
} cadre_gltf_options;

// A `convert` for OBJ, STL and PLY.
bool cadre_gltf_convert_foreign(struct cadre_gltf_reader *reader, struct cadre_gltf_span *file);

// Reads a .glb or a .gltf, whichever the content is. `options` may be NULL. Errors and warnings
// start with `path`, where there is one.
cadre_gltf_document *cadre_gltf_read(const char *path, const cadre_gltf_options *options);

// The same from memory. The document points into `bytes`, which must outlive it.
cadre_gltf_document *cadre_gltf_parse(const void *bytes, size_t size,
                                      const cadre_gltf_options *options);

void cadre_gltf_release(cadre_gltf_document *document);

// Fails, with a message that needs a subject before it, if `bytes` is past `limit`.
cadre_status cadre_gltf_check_decoded_size(const cadre_gltf_document *document, uint64_t bytes,
                                           uint64_t limit);

#endif
