// A primitive's indices, and the attributes of the vertices that they use.
#ifndef CADRE_GLTF_VERTICES_H
#define CADRE_GLTF_VERTICES_H

#include "gltf/draco_shim.h"
#include "gltf/reader.h"

typedef struct cadre_gltf_vertices {
    cadre_gltf_reader *reader;
    cadre_json attributes;
    cadre_json draco_attributes;
    cadre_draco *draco; // NULL unless the primitive is compressed.
    cadre_draco_counts draco_counts;

    // Where a primitive uses only some of its accessors' elements, these are the ones. Else NULL.
    const uint32_t *picked;
    uint32_t count;
    uint32_t reach; // The elements that an attribute must have.
} cadre_gltf_vertices;

// Decodes the data of KHR_draco_mesh_compression. The caller releases `vertices->draco`.
bool cadre_gltf_decode_draco(cadre_gltf_vertices *vertices, const cadre_json *extension);

// All the elements of a member of "attributes" or of a morph target.
bool cadre_gltf_attribute(cadre_gltf_vertices *vertices, const cadre_json *attribute,
                          uint32_t min_width, uint32_t max_width, cadre_gltf_floats *floats);

// Sets the topology, indices and vertex count of `desc`, and picks the vertices. False, with no
// fault, if there is nothing to draw.
bool cadre_gltf_connect(cadre_gltf_vertices *vertices, const cadre_json *primitive,
                        uint32_t position_count, cadre_mesh_desc *desc);

// The picked elements, each cut to `width` or filled up with ones.
const float *cadre_gltf_gather(cadre_gltf_vertices *vertices, const cadre_json *attribute,
                               const cadre_gltf_floats *floats, uint32_t width);

#endif
