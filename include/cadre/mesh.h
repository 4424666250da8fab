/// Geometry on the GPU.
#ifndef CADRE_MESH_H
#define CADRE_MESH_H

#include <cadre/context.h>
#include <cadre/math.h>

typedef struct cadre_mesh cadre_mesh;

typedef enum cadre_topology {
    CADRE_TOPOLOGY_TRIANGLES, ///< Counter-clockwise seen from the front.
    CADRE_TOPOLOGY_LINES,     ///< One pixel wide.
    CADRE_TOPOLOGY_POINTS,    ///< One pixel across.
} cadre_topology;

/// Offsets from the mesh at rest, one for each vertex. Any of the arrays may be NULL.
typedef struct cadre_morph_target {
    const cadre_vec3 *positions, *normals, *tangents;
} cadre_morph_target;

/// Each array has an element for each vertex, and only `positions` is required. Triangles without
/// normals are shaded flat, and lines and points without them are unlit. Without tangents, normal
/// maps follow the texture coordinates.
typedef struct cadre_mesh_desc {
    uint32_t vertex_count;
    const cadre_vec3 *positions;
    const cadre_vec3 *normals;
    const cadre_vec4 *tangents; ///< `w` is the sign of the bitangent.
    const cadre_vec2 *uvs;      ///< (0, 0) is the top left of a texture.
    const cadre_vec2 *second_uvs;
    const cadre_color *colors; ///< From 0 to 1; they multiply the base colour.

    const uint32_t *indices; ///< NULL takes the vertices in order.
    uint32_t index_count;
    cadre_topology topology;

    uint32_t joints_per_vertex; ///< 0 for a mesh without a skin.
    const uint16_t *joints;     ///< `joints_per_vertex` for each vertex.
    const float *weights;       ///< The same number; they are scaled to sum to 1.

    const cadre_morph_target *morph_targets;
    uint32_t morph_target_count;
} cadre_mesh_desc;

/// Checks and uploads a mesh; `desc` is not kept. The caller owns the mesh, and entities and frames
/// in flight keep it for as long as they need it.
CADRE_API cadre_mesh *cadre_mesh_create(cadre_context *context, const cadre_mesh_desc *desc);
CADRE_API void cadre_mesh_release(cadre_mesh *mesh);

/// New values for every vertex of a mesh. What is NULL stays as it is, but these pairs are stored
/// together, so where the mesh has both arrays of one, give both or neither: `positions` and
/// `normals`, `uvs` and `tangents`, `colors` and `second_uvs`.
typedef struct cadre_mesh_changes {
    uint32_t vertex_count; ///< As at creation.
    const cadre_vec3 *positions;
    const cadre_vec3 *normals;
    const cadre_vec4 *tangents;
    const cadre_vec2 *uvs;
    const cadre_vec2 *second_uvs;
    const cadre_color *colors;
} cadre_mesh_changes;

/// Changes the mesh for everything that uses it, bounds included; the arrays are not kept. It suits
/// every frame: call it before the frame draws the mesh, as it holds for all of the next
/// submission. The mesh is drawn in full detail from then on. Refuses arrays that the mesh was
/// created without, and a mesh with a skin or morph targets.
CADRE_API cadre_status cadre_mesh_update(cadre_mesh *mesh, const cadre_mesh_changes *changes);

/// The box round the vertices at rest.
CADRE_API cadre_box cadre_mesh_bounds(const cadre_mesh *mesh);

// The built-in shapes are centred on the origin, with normals and texture coordinates.

CADRE_API cadre_mesh *cadre_mesh_cube(cadre_context *context, float side);
/// `segments` go round the axis, at least 3; 0 means 48.
CADRE_API cadre_mesh *cadre_mesh_sphere(cadre_context *context, float radius, uint32_t segments);
/// Lies in the XZ plane and faces +Y.
CADRE_API cadre_mesh *cadre_mesh_plane(cadre_context *context, float width, float depth);
/// Stands along Y, with both ends closed.
CADRE_API cadre_mesh *cadre_mesh_cylinder(cadre_context *context, float radius, float height,
                                          uint32_t segments);
/// Lies in the XZ plane; `radius` reaches the middle of the tube.
CADRE_API cadre_mesh *cadre_mesh_torus(cadre_context *context, float radius, float tube_radius,
                                       uint32_t segments);

#endif
