// The scene as packed columns, with a record of what changed. Nothing here calls the GPU.
#ifndef CADRE_SCENE_SCENE_H
#define CADRE_SCENE_SCENE_H

#include "assets/material.h"
#include "assets/mesh.h"
#include "base/attachment.h"
#include "base/bitset.h"
#include "scene/color.h"

#include <cadre/scene.h>

typedef struct cadre_paint { // Mirrors Paint in render/shading/vertex.wgsl.
    uint32_t material;       // An id of the asset store.
    uint32_t color;          // See cadre_pack_color().
} cadre_paint;

typedef enum cadre_entity_flag {
    CADRE_ENTITY_LAYERS = 0xff, // The low byte.
    CADRE_ENTITY_HIDDEN = 1 << 8,
    CADRE_ENTITY_CONCEALED = 1 << 9, // It or an ancestor is hidden.
    CADRE_ENTITY_NO_SHADOW = 1 << 10,
    CADRE_ENTITY_POSED = 1 << 11, // It has a cadre_pose.
    CADRE_ENTITY_JOINT = 1 << 12, // A skin has named it. Gaining this is not recorded as a change.
} cadre_entity_flag;

// Each names a set of the entity indices that changed since the renderer last emptied it. Creating
// an entity adds it to all of them.
typedef enum cadre_change {
    CADRE_CHANGE_POSITION,
    CADRE_CHANGE_ROTATION,
    CADRE_CHANGE_SCALE,
    CADRE_CHANGE_PARENT,
    CADRE_CHANGE_PAINT,
    CADRE_CHANGE_DRAWING, // Its mesh, its material, a flag, or that it was destroyed.
    CADRE_CHANGE_COUNT,
} cadre_change;

typedef struct cadre_scene_light {
    uint32_t entity;
    cadre_light light; // With the defaults filled in, except that `range` may be 0.
} cadre_scene_light;

// The skin and the morph weights of an entity. They always fit its mesh: changing the mesh drops
// the pose.
typedef struct cadre_pose {
    uint32_t entity;
    uint32_t joint_count;      // 0, or at least the mesh's `joint_count`.
    cadre_entity *joints;      // A joint that was destroyed leaves its vertices at rest.
    cadre_mat4 *inverse_binds; // Never NULL if there are joints.
    float *weights;            // NULL, or one for each morph target of the mesh.
} cadre_pose;

// Its place in the hierarchy. Indices are stored plus 1, so that a zeroed row is a childless root.
typedef struct cadre_links {
    uint32_t first_child, next_sibling, previous_sibling;
    uint32_t depth; // How many ancestors it has.
} cadre_links;

typedef struct cadre_scene_instance {
    uint32_t entity; // The root.
    struct cadre_player *player;
    cadre_attachment owner; // Holds the player, and is released with the root.
} cadre_scene_instance;

struct cadre_scene {
    cadre_context *context;
    cadre_assets *assets;
    cadre_attachment gpu_scene; // The renderer's copy. Released first, while the assets live.

    // The columns have `slot_count` rows in use, free ones among them. A free row has no mesh and
    // no parent, and leaving a parent counts as CADRE_CHANGE_PARENT. `slot_count` never falls.
    uint32_t slot_count, capacity;
    cadre_vec3 *positions;
    cadre_quat *rotations; // Finite, but as given: not normalised, and maybe all 0.
    cadre_vec3 *scales;
    uint32_t *parents; // CADRE_NONE for a root.
    cadre_paint *paints;
    uint32_t *meshes; // Ids of the asset store.
    uint16_t *flags;  // cadre_entity_flag bits.
    cadre_bitset changes[CADRE_CHANGE_COUNT];

    // Bounds that only widen until the scene is cleared.
    uint32_t max_depth;                    // The most ancestors that an entity has had.
    uint32_t children_begin, children_end; // Entities with a parent lie in between; end 0 if none.
    bool has_mirrors;                      // Some scale has had a negative component.

    CADRE_ARRAY(cadre_scene_light) lights; // In no order.

    CADRE_ARRAY(cadre_pose) poses; // In no order.
    // Moves on when poses come, go or change their skin, when one gains weights for the first time,
    // and when an entity that may be a joint is destroyed.
    uint64_t poses_version;
    uint64_t weights_version; // Moves on when any morph weight is set.

    CADRE_ARRAY(cadre_scene_instance) instances; // In no order.
    CADRE_ARRAY(struct cadre_player *) playing;  // Those that time moves, with room for all.

    uint32_t entity_count, retired_rows;
    // Odd while the row is in use. Each scene starts from a value of its own, which is what tells
    // its handles from another's.
    uint32_t *generations;
    uint32_t first_generation;
    cadre_bitset free_rows; // The lowest is used first, which keeps new entities in runs.

    // Columns that few scenes need are NULL until one does, and 0 in rows that do not.
    cadre_links *links;
    uint64_t *user_data;
    uint32_t *light_places, *pose_places, *instance_places; // In their arrays, plus 1.

    cadre_color_table color_table;
};

static inline bool cadre_scene_has(const cadre_scene *scene, cadre_entity entity) {
    return entity.index < scene->slot_count && (entity.generation & 1) &&
           scene->generations[entity.index] == entity.generation;
}

// The handle of the entity in a row that is in use.
static inline cadre_entity cadre_scene_handle(const cadre_scene *scene, uint32_t index) {
    return (cadre_entity){index, scene->generations[index]};
}

// The entity's pose, or NULL.
static inline cadre_pose *cadre_scene_pose(const cadre_scene *scene, uint32_t index) {
    if (!(scene->flags[index] & CADRE_ENTITY_POSED)) return nullptr;
    return &scene->poses.items[scene->pose_places[index] - 1];
}

// The entity's own transform.
cadre_mat4 cadre_scene_local_matrix(const cadre_scene *scene, uint32_t index);

// Walks up to the root, so for many entities use the cache below.
cadre_mat4 cadre_scene_world_matrix(const cadre_scene *scene, uint32_t index);

// Remembers world matrices, so that asking for many costs each ancestor once however deep the
// hierarchy. Zeroed, it is ready. It allocates nothing once warm, and nothing for roots.
typedef struct cadre_world_cache {
    cadre_mat4 *matrices;
    uint32_t *stamps;
    uint32_t stamp, capacity;
    CADRE_ARRAY(uint32_t) path;
} cadre_world_cache;

// Forgets everything, in constant time. Call it before use and whenever the scene may have changed.
cadre_status cadre_world_cache_reset(cadre_world_cache *cache, const cadre_scene *scene);
cadre_mat4 cadre_world_cache_matrix(cadre_world_cache *cache, const cadre_scene *scene,
                                    uint32_t index);
// A box in world space that holds the entity's mesh in its pose.
cadre_box cadre_world_cache_bounds(cadre_world_cache *cache, const cadre_scene *scene,
                                   uint32_t index);
void cadre_world_cache_free(cadre_world_cache *cache);

#endif
