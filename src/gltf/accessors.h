// Typed numbers out of buffer views. An accessor is decoded once, however many things use it, and
// packed floats and 32-bit indices are used where they lie.
#ifndef CADRE_GLTF_ACCESSORS_H
#define CADRE_GLTF_ACCESSORS_H

#include "gltf/reader.h"

typedef enum cadre_gltf_component {
    CADRE_GLTF_INT8 = 5120,
    CADRE_GLTF_UINT8,
    CADRE_GLTF_INT16,
    CADRE_GLTF_UINT16,
    CADRE_GLTF_INT32, // Not in glTF, though exporters write it for indices.
    CADRE_GLTF_UINT32,
    CADRE_GLTF_FLOAT,
} cadre_gltf_component;

// Elements in memory, all of them known to be in bounds.
typedef struct cadre_gltf_layout {
    const uint8_t *bytes; // NULL for zeros.
    size_t stride;
    uint32_t count, width;
    cadre_gltf_component component;
    bool normalized;
} cadre_gltf_layout;

// Converts elements that lie outside any buffer view, as Draco's do.
bool cadre_gltf_convert(cadre_gltf_reader *reader, const cadre_json *at,
                        const cadre_gltf_layout *layout, cadre_gltf_floats *floats);

// Refuses elements of another width, as a fault of `user`.
bool cadre_gltf_check_width(const cadre_json *user, const cadre_gltf_floats *floats,
                            uint32_t min_width, uint32_t max_width);

// The accessor that `user` holds the index of.
const cadre_gltf_floats *cadre_gltf_floats_of(cadre_gltf_reader *reader, const cadre_json *user,
                                              uint32_t min_width, uint32_t max_width);
const uint32_t *cadre_gltf_indices_of(cadre_gltf_reader *reader, const cadre_json *user,
                                      uint32_t *count);

// Whether the accessor has neither a view nor sparse values.
bool cadre_gltf_is_all_zeros(const cadre_json *accessor);

#endif
