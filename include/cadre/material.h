/// How surfaces look: glTF's metal-roughness model with its extensions, Lambert, or unlit.
///
/// A material pays only for the features that it uses, and all materials of one kind share a
/// pipeline.
#ifndef CADRE_MATERIAL_H
#define CADRE_MATERIAL_H

#include <cadre/math.h>
#include <cadre/shader.h>
#include <cadre/texture.h>

typedef struct cadre_material cadre_material;

typedef enum cadre_shading {
    CADRE_SHADING_PBR,
    CADRE_SHADING_LAMBERT, ///< Diffuse light only, which is the cheapest lit surface.
    CADRE_SHADING_UNLIT,   ///< The base colour as it is.
} cadre_shading;

typedef enum cadre_alpha_mode {
    CADRE_ALPHA_AUTO, ///< BLEND if the base colour's alpha is below 1, else OPAQUE.
    CADRE_ALPHA_OPAQUE,
    CADRE_ALPHA_MASK,  ///< Cut away where alpha is below `alpha_cutoff`.
    CADRE_ALPHA_BLEND, ///< Drawn from far to near. Casts a shadow where alpha is above 0.5.
} cadre_alpha_mode;

typedef enum cadre_wrap { CADRE_WRAP_REPEAT, CADRE_WRAP_CLAMP, CADRE_WRAP_MIRROR } cadre_wrap;

typedef struct cadre_sampling {
    cadre_wrap wrap_u, wrap_v;
    bool nearest_magnify, nearest_minify, nearest_mipmap; ///< False filters linearly.
    bool no_mipmaps;
} cadre_sampling;

/// A texture and how it is laid on the surface: scaled, then rotated, then offset.
typedef struct cadre_map {
    cadre_texture *texture; ///< NULL for none.
    cadre_sampling sampling;
    uint32_t uv_set; ///< 0 or 1.
    cadre_vec2 offset;
    float rotation;
    cadre_vec2 scale; ///< Both 0 means 1.
} cadre_map;

/// Each map multiplies the factor of the same name, using the channels that glTF gives it.
typedef enum cadre_map_slot {
    CADRE_MAP_BASE_COLOR,
    CADRE_MAP_METALLIC_ROUGHNESS, ///< Blue and green.
    CADRE_MAP_NORMAL,
    CADRE_MAP_OCCLUSION, ///< Red.
    CADRE_MAP_EMISSIVE,
    CADRE_MAP_SPECULAR, ///< Alpha.
    CADRE_MAP_SPECULAR_COLOR,
    CADRE_MAP_CLEARCOAT,           ///< Red.
    CADRE_MAP_CLEARCOAT_ROUGHNESS, ///< Green.
    CADRE_MAP_CLEARCOAT_NORMAL,
    CADRE_MAP_SHEEN_COLOR,
    CADRE_MAP_SHEEN_ROUGHNESS, ///< Alpha.
    CADRE_MAP_TRANSMISSION,    ///< Red.
    CADRE_MAP_THICKNESS,       ///< Green.
    CADRE_MAP_CUSTOM_0, ///< The four are for the material's own shader, which lays them itself.
    CADRE_MAP_CUSTOM_1,
    CADRE_MAP_CUSTOM_2,
    CADRE_MAP_CUSTOM_3,
    CADRE_MAP_COUNT,
} cadre_map_slot;

/// Zeroed, this is opaque white plastic. Where a default is given, CADRE_ZERO asks for a real 0.
typedef struct cadre_material_desc {
    cadre_shading shading;
    cadre_color base_color; ///< All 0 means white.
    float metallic;
    float roughness;     ///< 0 means 0.5.
    cadre_vec3 emissive; ///< Radiance, which may exceed 1.
    cadre_alpha_mode alpha_mode;
    float alpha_cutoff; ///< 0 means 0.5.
    bool double_sided;
    float normal_scale;       ///< 0 means 1.
    float occlusion_strength; ///< 0 means 1.

    float ior;                 ///< The index of refraction; 0 means 1.5.
    float specular;            ///< The strength of a non-metal's reflection; 0 means 1.
    cadre_vec3 specular_color; ///< All 0 means white.
    /// The older workflow: `specular_color` is the reflectance head on, and the alpha of its map
    /// scales the glossiness, 1 - `roughness`.
    bool specular_glossiness;

    float clearcoat, clearcoat_roughness;
    float clearcoat_normal_scale; ///< 0 means 1.
    cadre_vec3 sheen_color;
    float sheen_roughness;

    float transmission;           ///< The share of light that passes through, as with glass.
    float thickness;              ///< In the mesh's units; 0 is a thin wall that bends no light.
    cadre_vec3 attenuation_color; ///< What white turns into over `attenuation_distance`.
    float attenuation_distance;   ///< 0 means that nothing is absorbed.

    cadre_map maps[CADRE_MAP_COUNT];

    /// NULL, or a CADRE_SHADER_SURFACE that is given the values above and has the last word.
    cadre_shader *shader;
    cadre_vec4 parameters[CADRE_PARAMETER_COUNT];
    /// How far its `displace` may move a vertex, in the mesh's units; 0 means 1. Culling counts on
    /// this, so longer moves are cut short.
    float max_displacement;
} cadre_material_desc;

/// `desc` is copied and may be NULL. The caller owns the material, and entities hold references of
/// their own.
CADRE_API cadre_material *cadre_material_create(cadre_context *context,
                                                const cadre_material_desc *desc);
CADRE_API void cadre_material_release(cadre_material *material);

/// Gives the description as it was last set. The textures and the shader are borrowed.
CADRE_API cadre_status cadre_material_get(const cadre_material *material,
                                          cadre_material_desc *desc);

/// Changes the material for everything that uses it.
CADRE_API cadre_status cadre_material_set(cadre_material *material,
                                          const cadre_material_desc *desc);

#endif
