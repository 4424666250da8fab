// A C face for the Draco decoder, which has only a C++ one. No exception leaves it.
#ifndef CADRE_GLTF_DRACO_SHIM_H
#define CADRE_GLTF_DRACO_SHIM_H

#include <cadre/status.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cadre_draco cadre_draco;

typedef struct cadre_draco_counts {
    uint32_t points, triangles; // A point cloud has no triangles.
} cadre_draco_counts;

typedef struct cadre_draco_attribute {
    uint32_t component; // glTF's componentType.
    uint32_t width, element_size;
} cadre_draco_attribute;

// Is asked before the decoder allocates `count` things of `size` bytes. False ends the decoding.
typedef struct cadre_draco_budget {
    bool (*spend)(uint64_t count, uint64_t size, void *user);
    void *user;
} cadre_draco_budget;

// Sets no error message.
cadre_status cadre_draco_decode(const uint8_t *bytes, size_t size, cadre_draco_budget budget,
                                cadre_draco **draco, cadre_draco_counts *counts);
void cadre_draco_release(cadre_draco *draco);

void cadre_draco_copy_indices(const cadre_draco *draco, uint32_t *indices);

// False if there is no such attribute, or glTF has no such type.
bool cadre_draco_describe(const cadre_draco *draco, uint32_t id, cadre_draco_attribute *attribute);

// Writes a packed element for each point of an attribute that could be described. False if the
// data has none for some point.
bool cadre_draco_copy_attribute(const cadre_draco *draco, uint32_t id, uint8_t *elements);

#ifdef __cplusplus
}
#endif

#endif
