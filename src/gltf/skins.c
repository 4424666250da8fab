// Skins, and whether they fit the meshes that use them.
#include "gltf/accessors.h"

enum { MAX_JOINTS = UINT16_MAX + 1 };

static void read_inverse_binds(cadre_gltf_reader *reader, const cadre_json *json,
                               cadre_gltf_skin *skin) {
    const cadre_json user = cadre_json_member(json, "inverseBindMatrices");
    const cadre_gltf_floats *floats =
        user.value ? cadre_gltf_floats_of(reader, &user, 16, 16) : nullptr;
    if (!floats) return;
    if (floats->count < skin->joint_count) {
        cadre_json_fail(&user, CADRE_ERROR_MALFORMED, "has %u matrices for %u joints",
                        floats->count, skin->joint_count);
    }
    if (floats->repaired) cadre_json_warn(&user, "NaN and infinity are read as 0");
    skin->inverse_binds = (const cadre_mat4 *)floats->values;
}

static void read_skin(cadre_gltf_reader *reader, const cadre_json *json, cadre_gltf_skin *skin) {
    const cadre_json list = cadre_json_array(json, "joints");
    const uint32_t count = cadre_json_count(&list);
    if (count == 0) cadre_json_fail(json, CADRE_ERROR_MALFORMED, "has no joints");
    if (count > MAX_JOINTS) {
        cadre_json_fail(json, CADRE_ERROR_LIMIT, "has %u joints, and the limit is %d", count,
                        MAX_JOINTS);
    }
    uint32_t *joints = cadre_gltf_keep(reader, count, sizeof *joints);
    for (uint32_t i = 0; joints && i < count; i++) {
        const uint32_t node = cadre_json_index_at(&list, i, &reader->nodes);
        if (node != CADRE_NONE) joints[i] = reader->node_places[node];
    }
    *skin = (cadre_gltf_skin){
        .name = cadre_gltf_keep_text(reader, json, "name"), .joints = joints, .joint_count = count};
    read_inverse_binds(reader, json, skin);
}

static void check_fit(const cadre_gltf_reader *reader, const cadre_gltf_node *node) {
    const cadre_gltf_document *document = reader->document;
    const cadre_gltf_mesh *mesh = &document->meshes[node->mesh];
    const uint32_t joint_count = document->skins[node->skin].joint_count;
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const uint32_t needed = document->geometries[mesh->primitives[i].geometry].joint_count;
        if (needed <= joint_count) continue;
        const cadre_json at = cadre_json_item(&reader->nodes, node->file_index);
        cadre_json_fail(&at, CADRE_ERROR_MALFORMED,
                        "meshes[%u] uses joint %u, and skins[%u] has %u joints", node->mesh,
                        needed - 1, node->skin, joint_count);
    }
}

void cadre_gltf_read_skins(cadre_gltf_reader *reader) {
    cadre_gltf_document *document = reader->document;
    document->skin_count = cadre_json_count(&reader->skins);
    document->skins = cadre_gltf_keep(reader, document->skin_count, sizeof *document->skins);
    for (uint32_t i = 0; i < document->skin_count && cadre_gltf_ok(reader); i++) {
        const cadre_json skin = cadre_json_object_at(&reader->skins, i);
        read_skin(reader, &skin, &document->skins[i]);
    }
    for (uint32_t i = 0; i < document->node_count && cadre_gltf_ok(reader); i++) {
        if (document->nodes[i].skin != CADRE_NONE) check_fit(reader, &document->nodes[i]);
    }
}
