// The counts and the bounds of a file's default scene at rest.
#include "base/values.h"
#include "gltf/model_outline.h"

// Vertices are placed one by one, which gives the exact box, until this many joints, morph targets
// and matrices have been applied. After that, each geometry's own box stands in for it.
enum { EXACT_WORK = 1 << 22 };

typedef struct survey {
    const cadre_gltf_document *document;
    cadre_model_info *info;
    cadre_mat4 *worlds; // For each node.
    cadre_mat4 *joints; // For each joint of the present skin.
    uint64_t work_left;
    uint32_t joint_count;
} survey;

static cadre_mat4 matrix_of(cadre_transform transform) {
    return cadre_mat4_compose(transform.position, transform.rotation, transform.scale);
}

static cadre_vec3 morphed(const cadre_mesh_desc *mesh, const float *weights, size_t vertex) {
    cadre_vec3 position = mesh->positions[vertex];
    for (uint32_t i = 0; weights && i < mesh->morph_target_count; i++) {
        const cadre_vec3 *offsets = mesh->morph_targets[i].positions;
        if (!offsets || weights[i] == 0) continue;
        position = cadre_vec3_add(position, cadre_vec3_scale(offsets[vertex], weights[i]));
    }
    return position;
}

static cadre_vec3 skinned(const cadre_mesh_desc *mesh, const cadre_mat4 *joints, size_t vertex,
                          cadre_vec3 position) {
    cadre_vec3 sum = {};
    float total = 0;
    for (size_t i = vertex * mesh->joints_per_vertex; i < (vertex + 1) * mesh->joints_per_vertex;
         i++) {
        if (!(mesh->weights[i] > 0)) continue;
        const cadre_vec3 moved = cadre_mat4_point(joints[mesh->joints[i]], position);
        sum = cadre_vec3_add(sum, cadre_vec3_scale(moved, mesh->weights[i]));
        total += mesh->weights[i];
    }
    return total > 0 ? cadre_vec3_scale(sum, 1 / total) : cadre_mat4_point(joints[0], position);
}

// Whether the matrix takes a box to a box, as where it only moves, scales and swaps axes.
static bool keeps_boxes(const cadre_mat4 *matrix) {
    for (int row = 0; row < 3; row++) {
        const float *m = matrix->m + row;
        if ((m[0] != 0) + (m[4] != 0) + (m[8] != 0) > 1) return false;
    }
    return true;
}

// Whether the matrix takes everything to one point, which is how files hide a node.
static bool collapses(const cadre_mat4 *matrix) {
    for (int i = 0; i < 12; i++) {
        if (matrix->m[i] != 0) return false;
    }
    return true;
}

// A skinned vertex lies among the places where its joints would put it, so this box holds it.
static cadre_box round_every_joint(const survey *self, cadre_box rest) {
    cadre_box box = cadre_box_empty();
    for (uint32_t i = 0; i < self->joint_count; i++) {
        box = cadre_box_union(box, cadre_box_transform(rest, self->joints[i]));
    }
    return box;
}

// Places the geometry by `joints` if there are any, else by `matrix`.
static cadre_box placed_bounds(survey *self, const cadre_gltf_geometry *geometry,
                               const float *weights, const cadre_mat4 *joints, cadre_mat4 matrix) {
    if (!joints && collapses(&matrix)) return cadre_box_empty();
    const cadre_mesh_desc *mesh = &geometry->desc;
    const uint64_t steps =
        (joints ? mesh->joints_per_vertex : 1) + (weights ? mesh->morph_target_count : 0);
    const uint64_t work = steps * mesh->vertex_count;
    if (work > self->work_left || (!joints && steps == 1 && keeps_boxes(&matrix))) {
        return joints ? round_every_joint(self, geometry->bounds)
                      : cadre_box_transform(geometry->bounds, matrix);
    }
    self->work_left -= work;
    cadre_box box = cadre_box_empty();
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const cadre_vec3 local = morphed(mesh, weights, i);
        box = cadre_box_add_point(box, joints ? skinned(mesh, joints, i, local)
                                              : cadre_mat4_point(matrix, local));
    }
    return box;
}

static void add_geometry(survey *self, const cadre_gltf_geometry *geometry, const float *weights,
                         const cadre_mat4 *joints, cadre_mat4 matrix) {
    const cadre_mesh_desc *mesh = &geometry->desc;
    const cadre_box box = placed_bounds(self, geometry, weights, joints, matrix);
    if (CADRE_IS_FINITE(box)) self->info->bounds = cadre_box_union(self->info->bounds, box);
    self->info->vertex_count += mesh->vertex_count;
    if (mesh->topology == CADRE_TOPOLOGY_TRIANGLES) {
        self->info->triangle_count += (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
    }
}

static void place_joints(survey *self, const cadre_gltf_skin *skin) {
    self->joint_count = skin->joint_count;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const cadre_mat4 world = self->worlds[skin->joints[i]];
        self->joints[i] =
            skin->inverse_binds ? cadre_mat4_mul(world, skin->inverse_binds[i]) : world;
    }
}

static void add_node(survey *self, uint32_t index) {
    const cadre_gltf_document *document = self->document;
    const cadre_gltf_node *node = &document->nodes[index];
    if (node->mesh == CADRE_NONE) return;
    const cadre_gltf_mesh *mesh = &document->meshes[node->mesh];
    const cadre_mat4 world = self->worlds[index];
    const bool has_skin = node->skin != CADRE_NONE && mesh->primitive_count;
    if (has_skin) place_joints(self, &document->skins[node->skin]);
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const cadre_gltf_geometry *geometry = &document->geometries[mesh->primitives[i].geometry];
        const bool is_skinned = has_skin && geometry->desc.joints_per_vertex;
        if (is_skinned || node->instance_count == 0) {
            add_geometry(self, geometry, node->weights, is_skinned ? self->joints : nullptr, world);
            continue;
        }
        for (uint32_t j = 0; j < node->instance_count; j++) {
            add_geometry(self, geometry, node->weights, nullptr,
                         cadre_mat4_mul(world, matrix_of(node->instances[j])));
        }
    }
}

static void add_scene(survey *self) {
    const cadre_gltf_document *document = self->document;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const uint32_t parent = document->nodes[i].parent;
        const cadre_mat4 local = matrix_of(document->nodes[i].transform);
        self->worlds[i] =
            parent == CADRE_NONE ? local : cadre_mat4_mul(self->worlds[parent], local);
    }
    const cadre_gltf_scene *scene = &document->scenes[document->default_scene];
    for (uint32_t i = 0; i < scene->root_count; i++) {
        const uint32_t root = scene->roots[i];
        for (uint32_t j = 0; j < document->nodes[root].subtree_size; j++) add_node(self, root + j);
    }
}

cadre_status cadre_model_measure(const cadre_gltf_document *document, cadre_model_info *info) {
    size_t most_joints = 0;
    for (uint32_t i = 0; i < document->skin_count; i++) {
        most_joints = CADRE_MAX(most_joints, document->skins[i].joint_count);
    }
    cadre_mat4 *matrices = cadre_alloc(document->node_count + most_joints, sizeof *matrices);
    if (!matrices) return CADRE_ERROR_OUT_OF_MEMORY;
    info->bounds = cadre_box_empty();
    add_scene(&(survey){document, info, matrices, matrices + document->node_count, EXACT_WORK, 0});
    free(matrices);
    return CADRE_OK;
}
