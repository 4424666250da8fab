// The switches that shaders are specialised on. Each is a WGSL `const` of the same name.
#ifndef CADRE_RENDER_FLAGS_H
#define CADRE_RENDER_FLAGS_H

#include "gpu/shader.h"

// clang-format off
#define CADRE_FOR_EACH_FLAG(X)                                                                     \
    /* A material's maps, in the order of cadre_map_slot. */                                       \
    X(BASE_COLOR_MAP) X(METALLIC_ROUGHNESS_MAP) X(NORMAL_MAP) X(OCCLUSION_MAP) X(EMISSIVE_MAP)     \
    X(SPECULAR_MAP) X(SPECULAR_COLOR_MAP) X(CLEARCOAT_MAP) X(CLEARCOAT_ROUGHNESS_MAP)              \
    X(CLEARCOAT_NORMAL_MAP) X(SHEEN_COLOR_MAP) X(SHEEN_ROUGHNESS_MAP) X(TRANSMISSION_MAP)          \
    X(THICKNESS_MAP) X(CUSTOM_MAP_0) X(CUSTOM_MAP_1) X(CUSTOM_MAP_2) X(CUSTOM_MAP_3)               \
    /* The rest of a material. A placed map has a transform or the second UV set. */               \
    X(PLACED_MAPS) X(LIT) X(PBR) X(GLOSSINESS) X(EMISSIVE) X(CLEARCOAT) X(SHEEN) X(TRANSMISSION)   \
    X(MASKED) X(BLENDED) X(DOUBLE_SIDED) X(CUSTOM) X(DISPLACED)                                    \
    /* The vertex attributes that are read, in the order of cadre_attribute. */                    \
    X(NORMALS) X(TANGENTS) X(UVS) X(SECOND_UVS) X(COLORS)                                          \
    /* A draw: whether it reads its material, draws backs ahead of fronts, and is mirrored. */     \
    X(PAINTED) X(SIDES_IN_TURN) X(MIRRORED)                                                        \
    /* A view. */                                                                                  \
    X(MULTISAMPLED) X(ENVIRONMENT) X(SUN_SHADOW) X(LAMPS) X(CLUSTERS) X(LAMP_SHADOWS)              \
    X(AMBIENT_OCCLUSION) X(FOG) X(NEUTRAL) X(ACES) X(AGX) X(BLOOM) X(STORAGE_TARGET)               \
    /* A picture of edges, one for cadre_renderer_pick(), and one that effects have been over. */  \
    X(WIREFRAME) X(PICKING) X(DEVELOPED)                                                           \
    /* A scene: see windows.wgsl and matrices.wgsl. */                                             \
    X(WINDOWS) X(DEEP)                                                                             \
    /* Culling: see classify.wgsl. */                                                              \
    X(OCCLUSION) X(LATE) X(BLENDED_AS_SOLID)
// clang-format on

#define CADRE_FLAG_BIT(name) CADRE_BIT_##name,

enum { CADRE_FOR_EACH_FLAG(CADRE_FLAG_BIT) CADRE_FLAG_COUNT };

static_assert(CADRE_FLAG_COUNT <= 64, "the flags must fit a uint64_t");

#define CADRE_FLAG(name) (UINT64_C(1) << CADRE_BIT_##name)
#define CADRE_FLAG_IF(condition, name) ((condition) ? CADRE_FLAG(name) : 0)
#define CADRE_MAP_FLAGS (CADRE_FLAG(PLACED_MAPS) - 1)
#define CADRE_ATTRIBUTE_FLAGS (CADRE_FLAG(PAINTED) - CADRE_FLAG(NORMALS))

cadre_shader_variant cadre_render_shader(const char *file, uint64_t flags);

#endif
