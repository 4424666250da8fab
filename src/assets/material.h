// A material is its checked description; the renderer decides what that means on the GPU.
#ifndef CADRE_ASSETS_MATERIAL_H
#define CADRE_ASSETS_MATERIAL_H

#include "assets/store.h"

struct cadre_material {
    cadre_assets *assets;
    size_t references;
    uint32_t id;
    cadre_material_desc desc; // As given, defaults not filled in. Holds what it names.
    bool has_kind;            // The renderer's: whether it has seen this material yet.
};

static inline void cadre_material_retain(cadre_material *material) {
    if (material) material->references++;
}

#endif
