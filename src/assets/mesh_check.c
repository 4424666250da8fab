#include "assets/packed_mesh.h"
#include "base/values.h"

#include <inttypes.h>

#define INVALID(...) CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

static const struct {
    const char *name;
    uint32_t corners;
} primitives[] = {
    [CADRE_TOPOLOGY_TRIANGLES] = {"triangle", 3},
    [CADRE_TOPOLOGY_LINES] = {"line", 2},
    [CADRE_TOPOLOGY_POINTS] = {"point", 1},
};

uint32_t cadre_mesh_index_count(const cadre_mesh_desc *desc) {
    const uint32_t count = desc->indices ? desc->index_count : desc->vertex_count;
    return count - count % primitives[desc->topology].corners;
}

uint32_t cadre_mesh_morph_floats(const cadre_mesh_desc *desc) {
    uint32_t floats = desc->morph_target_count ? 3 : 0;
    for (uint32_t i = 0; desc->normals && i < desc->morph_target_count; i++) {
        if (desc->tangents && desc->morph_targets[i].tangents) return 9;
        if (desc->morph_targets[i].normals) floats = 6;
    }
    return floats;
}

static cadre_status check_fields(const cadre_mesh_desc *desc) {
    if ((unsigned)desc->topology > CADRE_TOPOLOGY_POINTS)
        return INVALID("topology is %d, which is no cadre_topology", (int)desc->topology);
    if (!desc->positions) return INVALID("positions is NULL");
    if (!desc->indices && desc->index_count && desc->index_count != desc->vertex_count)
        return INVALID("index_count is %u, but indices is NULL", desc->index_count);
    if (desc->vertex_count == 0 || cadre_mesh_index_count(desc) == 0) {
        return INVALID("vertex_count %u and index_count %u do not make one whole %s",
                       desc->vertex_count, desc->index_count, primitives[desc->topology].name);
    }
    if (desc->joints_per_vertex && (!desc->joints || !desc->weights))
        return INVALID("joints_per_vertex is %u, but joints or weights is NULL",
                       desc->joints_per_vertex);
    if (desc->morph_target_count && !desc->morph_targets)
        return INVALID("morph_target_count is %u, but morph_targets is NULL",
                       desc->morph_target_count);
    return CADRE_OK;
}

static cadre_status check_count(uint64_t count, uint32_t limit, size_t stride, const char *what) {
    if (count <= limit) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_LIMIT,
                      "%" PRIu64 " %s are past the adapter's limit of %u (%" PRIu64 " bytes)",
                      count, what, limit, (uint64_t)limit * stride);
}

static cadre_status check_deformation_size(const cadre_mesh_desc *desc, uint32_t morph_floats,
                                           uint32_t limit) {
    const uint64_t each =
        desc->joints_per_vertex + (uint64_t)desc->morph_target_count * morph_floats;
    return check_count(CADRE_MIN(each, UINT32_MAX) * desc->vertex_count, limit, sizeof(uint32_t),
                       "words of skin and morph data");
}

static cadre_status check_sizes(const cadre_mesh_desc *desc, cadre_geometry_limits limits) {
    CADRE_TRY(
        check_count(desc->vertex_count, limits.vertices, sizeof(cadre_shape_vertex), "vertices"));
    CADRE_TRY(
        check_count(cadre_mesh_index_count(desc), limits.indices, sizeof(uint32_t), "indices"));
    if (desc->joints_per_vertex > CADRE_MAX_JOINTS_PER_VERTEX) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "joints_per_vertex is %u, past the limit of %d",
                          desc->joints_per_vertex, CADRE_MAX_JOINTS_PER_VERTEX);
    }
    // First at the least that a target takes, since finding out more means reading them all.
    CADRE_TRY(check_deformation_size(desc, 3, limits.deformation_words));
    return check_deformation_size(desc, cadre_mesh_morph_floats(desc), limits.deformation_words);
}

cadre_status cadre_mesh_check_positions(const cadre_vec3 *positions, uint32_t count) {
    if (!positions || cadre_all_finite(positions, (size_t)count * 3)) return CADRE_OK;
    uint32_t at = 0;
    while (CADRE_IS_FINITE(positions[at])) at++;
    return INVALID("positions[%u] is not finite", at);
}

static cadre_status check_indices(const cadre_mesh_desc *desc) {
    const uint32_t count = desc->indices ? cadre_mesh_index_count(desc) : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (desc->indices[i] < desc->vertex_count) continue;
        return INVALID("indices[%u] is %u, but there are only %u vertices", i, desc->indices[i],
                       desc->vertex_count);
    }
    return CADRE_OK;
}

cadre_status cadre_mesh_check(const cadre_mesh_desc *desc, cadre_geometry_limits limits) {
    CADRE_TRY(check_fields(desc));
    CADRE_TRY(check_sizes(desc, limits));
    CADRE_TRY(cadre_mesh_check_positions(desc->positions, desc->vertex_count));
    for (uint32_t i = 0; i < desc->morph_target_count; i++) {
        if (cadre_mesh_check_positions(desc->morph_targets[i].positions, desc->vertex_count) !=
            CADRE_OK)
            return cadre_error_prefix("morph_targets[%u]", i);
    }
    return check_indices(desc);
}
