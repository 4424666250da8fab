/// What there is to draw: entities with transforms, parents, meshes, materials and lights.
///
/// The scene lives on the GPU, and a frame costs the CPU what changed, not what exists.
#ifndef CADRE_SCENE_H
#define CADRE_SCENE_H

#include <cadre/material.h>
#include <cadre/mesh.h>

#define CADRE_MAX_ENTITIES ((1 << 24) - 1)
#define CADRE_LAYER_COUNT 8

typedef struct cadre_scene cadre_scene;

/// A handle, passed by value. Zeroed, it names nothing. One that outlives its entity gives
/// CADRE_ERROR_STALE_HANDLE, and never another entity.
typedef struct cadre_entity {
    uint32_t index, generation;
} cadre_entity;

CADRE_API cadre_scene *cadre_scene_create(cadre_context *context);
CADRE_API void cadre_scene_release(cadre_scene *scene);

/// Destroys every entity.
CADRE_API void cadre_scene_clear(cadre_scene *scene);

CADRE_API uint32_t cadre_scene_count(const cadre_scene *scene);

/// The box round every visible mesh, in its present pose. Visits every entity.
CADRE_API cadre_box cadre_scene_bounds(const cadre_scene *scene);

typedef struct cadre_entity_desc {
    cadre_mesh *mesh;         ///< NULL draws nothing, as for a joint or a group.
    cadre_material *material; ///< NULL means white plastic.
    cadre_vec3 position;      ///< Relative to the parent, like rotation and scale.
    cadre_quat rotation;
    cadre_vec3 scale;  ///< All 0 means 1.
    cadre_color color; ///< Multiplies the base colour, kept in 8-bit sRGB; all 0 means white.
    cadre_entity parent;
    uint32_t layers; ///< A bit for each layer that it is on; 0 means the first.
    bool hidden;     ///< Hides its descendants too.
    bool no_shadow;  ///< It still receives them. See cadre_entity_set_casts_shadow().
    uint64_t user_data;
} cadre_entity_desc;

/// Adds an entity, which holds its own references to the mesh and the material. `desc` and `entity`
/// may be NULL.
CADRE_API cadre_status cadre_entity_create(cadre_scene *scene, const cadre_entity_desc *desc,
                                           cadre_entity *entity);

/// Destroys an entity and its descendants.
CADRE_API cadre_status cadre_entity_destroy(cadre_scene *scene, cadre_entity entity);

CADRE_API bool cadre_entity_exists(const cadre_scene *scene, cadre_entity entity);

/// The entity that has this index now, or a zeroed handle. A picture of ids holds indices plus 1.
CADRE_API cadre_entity cadre_scene_entity_at(const cadre_scene *scene, uint32_t index);

/// Describes the entity as it is now. The mesh and the material are borrowed.
CADRE_API cadre_status cadre_entity_get(const cadre_scene *scene, cadre_entity entity,
                                        cadre_entity_desc *desc);

/// Multiplies the transforms from the root down to the entity.
CADRE_API cadre_status cadre_entity_world_matrix(const cadre_scene *scene, cadre_entity entity,
                                                 cadre_mat4 *matrix);

/// The box in the world round the visible meshes of the entity and its descendants, in their
/// present pose. It is empty if there are none.
CADRE_API cadre_status cadre_entity_bounds(const cadre_scene *scene, cadre_entity entity,
                                           cadre_box *bounds);

// Setters take their values literally, and refuse NaN and infinity.

CADRE_API cadre_status cadre_entity_set_position(cadre_scene *scene, cadre_entity entity,
                                                 cadre_vec3 position);
CADRE_API cadre_status cadre_entity_set_rotation(cadre_scene *scene, cadre_entity entity,
                                                 cadre_quat rotation);
CADRE_API cadre_status cadre_entity_set_scale(cadre_scene *scene, cadre_entity entity,
                                              cadre_vec3 scale);
/// Keeps the local transform. A zeroed `parent` makes a root; a cycle is refused.
CADRE_API cadre_status cadre_entity_set_parent(cadre_scene *scene, cadre_entity entity,
                                               cadre_entity parent);
CADRE_API cadre_status cadre_entity_set_mesh(cadre_scene *scene, cadre_entity entity,
                                             cadre_mesh *mesh);
CADRE_API cadre_status cadre_entity_set_material(cadre_scene *scene, cadre_entity entity,
                                                 cadre_material *material);
/// Alpha counts only where the material masks or blends.
CADRE_API cadre_status cadre_entity_set_color(cadre_scene *scene, cadre_entity entity,
                                              cadre_color color);
CADRE_API cadre_status cadre_entity_set_hidden(cadre_scene *scene, cadre_entity entity,
                                               bool hidden);
CADRE_API cadre_status cadre_entity_set_casts_shadow(cadre_scene *scene, cadre_entity entity,
                                                     bool casts);
CADRE_API cadre_status cadre_entity_set_layers(cadre_scene *scene, cadre_entity entity,
                                               uint32_t layers);
CADRE_API cadre_status cadre_entity_set_user_data(cadre_scene *scene, cadre_entity entity,
                                                  uint64_t user_data);

// Bulk calls, for simulations. `stride` is the bytes from one value to the next, so that values can
// stay inside your own structs; 0 means packed. If one handle or value is bad, nothing changes.
// Where a handle repeats, its last value wins.

/// Adds `count` entities that are all as `desc` says, and writes their handles to `entities`
/// unless that is NULL.
CADRE_API cadre_status cadre_entities_create(cadre_scene *scene, const cadre_entity_desc *desc,
                                             size_t count, cadre_entity *entities);
CADRE_API cadre_status cadre_entities_destroy(cadre_scene *scene, const cadre_entity *entities,
                                              size_t count);
CADRE_API cadre_status cadre_entities_set_positions(cadre_scene *scene,
                                                    const cadre_entity *entities, size_t count,
                                                    const cadre_vec3 *positions, size_t stride);
CADRE_API cadre_status cadre_entities_set_rotations(cadre_scene *scene,
                                                    const cadre_entity *entities, size_t count,
                                                    const cadre_quat *rotations, size_t stride);
CADRE_API cadre_status cadre_entities_set_scales(cadre_scene *scene, const cadre_entity *entities,
                                                 size_t count, const cadre_vec3 *scales,
                                                 size_t stride);
CADRE_API cadre_status cadre_entities_set_colors(cadre_scene *scene, const cadre_entity *entities,
                                                 size_t count, const cadre_color *colors,
                                                 size_t stride);

/// Binds the entity's mesh to joints, which then place its vertices in the world. `inverse_binds`
/// may be NULL for identities; both arrays are copied. A `count` of 0 unbinds.
CADRE_API cadre_status cadre_entity_set_skin(cadre_scene *scene, cadre_entity entity,
                                             const cadre_entity *joints,
                                             const cadre_mat4 *inverse_binds, uint32_t count);

/// Sets a weight for each morph target of the entity's mesh.
CADRE_API cadre_status cadre_entity_set_morph_weights(cadre_scene *scene, cadre_entity entity,
                                                      const float *weights, uint32_t count);

typedef enum cadre_light_type {
    CADRE_LIGHT_POINT,
    CADRE_LIGHT_SPOT,        ///< Shines down the entity's -Z.
    CADRE_LIGHT_DIRECTIONAL, ///< The same, from infinitely far.
} cadre_light_type;

/// As in KHR_lights_punctual: a white matte surface that faces the light reflects intensity / pi,
/// divided by the square of its distance unless the light is directional.
typedef struct cadre_light {
    cadre_light_type type;
    cadre_vec3 color;  ///< All 0 means white.
    float intensity;   ///< 0 means 1.
    float range;       ///< Where it has faded to nothing; 0 means as far as it can be seen.
    float inner_angle; ///< From a spot's axis to where it starts to fade.
    float outer_angle; ///< From a spot's axis to its edge; 0 means 45 degrees.
    bool casts_shadow;
} cadre_light;

/// Makes the entity shine, or with NULL stops it.
CADRE_API cadre_status cadre_entity_set_light(cadre_scene *scene, cadre_entity entity,
                                              const cadre_light *light);

#endif
