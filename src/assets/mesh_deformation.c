// Packs skins and morph targets as mesh.h lays them out.
#include "assets/packed_mesh.h"

#include <string.h>

static uint32_t joint_of(uint32_t word) { return word & UINT16_MAX; }

static uint32_t weight_of(uint32_t word) { return word >> 16; }

static double usable_weight(float weight) { return CADRE_MAX(cadre_finite_or_zero(weight), 0); }

// Rounding the running sum makes the weights add up exactly. Joints without weight become joint 0,
// so that a shader may read them all. A vertex without any weight follows its first joint.
static void pack_influences(const uint16_t *joints, const float *weights, uint32_t count,
                            uint32_t *words) {
    double total = 0;
    for (uint32_t i = 0; i < count; i++) total += usable_weight(weights[i]);
    double sum = 0;
    uint32_t given = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += usable_weight(weights[i]);
        const uint32_t reached =
            total > 0 ? (uint32_t)(sum / total * UINT16_MAX + 0.5) : UINT16_MAX;
        words[i] = reached > given ? (reached - given) << 16 | joints[i] : 0;
        given = reached;
    }
}

static cadre_box *empty_boxes(uint32_t count) {
    cadre_box *boxes = cadre_alloc_uninitialized(count, sizeof *boxes);
    for (uint32_t i = 0; boxes && i < count; i++) boxes[i] = cadre_box_empty();
    return boxes;
}

static cadre_status pack_skin(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                              const cadre_packed_mesh *packed) {
    const uint32_t each = desc->joints_per_vertex;
    for (uint32_t i = 0; i < packed->vertex_count; i++) {
        const size_t from = (size_t)cadre_mesh_source_of(mesh, i) * each;
        uint32_t *words = packed->deformation + (size_t)i * each;
        pack_influences(desc->joints + from, desc->weights + from, each, words);
        for (uint32_t j = 0; j < each; j++)
            mesh->joint_count = CADRE_MAX(mesh->joint_count, joint_of(words[j]) + 1);
    }
    mesh->joint_bounds = empty_boxes(mesh->joint_count);
    if (!mesh->joint_bounds) return cadre_failure();
    const uint32_t *word = packed->deformation;
    for (uint32_t i = 0; i < packed->vertex_count; i++) {
        for (uint32_t j = 0; j < each; j++, word++) {
            if (weight_of(*word))
                cadre_box_include(&mesh->joint_bounds[joint_of(*word)],
                                  desc->positions[cadre_mesh_source_of(mesh, i)]);
        }
    }
    return CADRE_OK;
}

static cadre_vec3 offset_at(const cadre_vec3 *offsets, uint32_t vertex) {
    if (!offsets) return (cadre_vec3){};
    const cadre_vec3 v = offsets[vertex];
    return (cadre_vec3){cadre_finite_or_zero(v.x), cadre_finite_or_zero(v.y),
                        cadre_finite_or_zero(v.z)};
}

static cadre_status pack_morphs(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                                const cadre_packed_mesh *packed) {
    mesh->morph_bounds = empty_boxes(mesh->morph_target_count);
    if (!mesh->morph_bounds) return cadre_failure();
    uint32_t *words = packed->deformation + (size_t)packed->vertex_count * mesh->joints_per_vertex;
    for (uint32_t t = 0; t < mesh->morph_target_count; t++) {
        const cadre_morph_target *target = &desc->morph_targets[t];
        const cadre_vec3 *arrays[] = {target->positions, target->normals, target->tangents};
        for (uint32_t i = 0; i < packed->vertex_count; i++) {
            for (uint32_t part = 0; part < CADRE_COUNT_OF(arrays) && 3 * part < mesh->morph_floats;
                 part++) {
                const cadre_vec3 offset = offset_at(arrays[part], cadre_mesh_source_of(mesh, i));
                memcpy(words, &offset, sizeof offset);
                words += 3;
                if (part == 0) cadre_box_include(&mesh->morph_bounds[t], offset);
            }
        }
    }
    return CADRE_OK;
}

cadre_status cadre_mesh_pack_deformation(const cadre_mesh_desc *desc, cadre_mesh *mesh,
                                         cadre_packed_mesh *packed) {
    mesh->joints_per_vertex = desc->joints_per_vertex;
    mesh->morph_target_count = desc->morph_target_count;
    mesh->morph_floats = cadre_mesh_morph_floats(desc);
    packed->deformation_words =
        packed->vertex_count *
        (mesh->joints_per_vertex + mesh->morph_target_count * mesh->morph_floats);
    if (packed->deformation_words == 0) return CADRE_OK;
    CADRE_TRY(cadre_resize(&packed->deformation, packed->deformation_words, sizeof(uint32_t)));
    if (mesh->joints_per_vertex) CADRE_TRY(pack_skin(desc, mesh, packed));
    return mesh->morph_target_count ? pack_morphs(desc, mesh, packed) : CADRE_OK;
}
