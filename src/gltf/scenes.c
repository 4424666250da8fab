// Scenes: the lists of root nodes.
#include "gltf/reader.h"

typedef struct membership {
    uint32_t root;  // The node's topmost ancestor, or itself.
    uint32_t scene; // One more than the last scene that listed it.
} membership;

// The node that the file lists, or the parent that was made for its shear.
static uint32_t listed_node(const cadre_gltf_reader *reader, const cadre_json *list, uint32_t i) {
    const uint32_t index = cadre_json_index_at(list, i, &reader->nodes);
    if (index == CADRE_NONE) return CADRE_NONE;
    const cadre_gltf_node *nodes = reader->document->nodes;
    const uint32_t node = reader->node_places[index], parent = nodes[node].parent;
    return parent != CADRE_NONE && nodes[parent].file_index == CADRE_NONE ? parent : node;
}

// Some exporters list descendants beside their roots, which adds nothing.
static void read_scene(cadre_gltf_reader *reader, const cadre_json *json, membership *members,
                       cadre_gltf_scene *scene) {
    const cadre_json list = cadre_json_array(json, "nodes");
    const uint32_t count = cadre_json_count(&list), mark = json->index + 1;
    uint32_t *roots = cadre_gltf_keep(reader, count, sizeof *roots);
    *scene = (cadre_gltf_scene){.name = cadre_gltf_keep_text(reader, json, "name"), .roots = roots};
    for (uint32_t i = 0; roots && i < count; i++) {
        const uint32_t node = listed_node(reader, &list, i);
        if (node == CADRE_NONE || members[node].root != node || members[node].scene == mark)
            continue;
        members[node].scene = mark;
        roots[scene->root_count++] = node;
    }
    for (uint32_t i = 0; i < count && cadre_gltf_ok(reader); i++) {
        if (members[members[listed_node(reader, &list, i)].root].scene == mark) continue;
        const cadre_json item = cadre_json_item(&list, i);
        cadre_json_fail(&item, CADRE_ERROR_MALFORMED,
                        "has a parent outside the scene, and a scene lists root nodes");
    }
}

static void list_all_roots(cadre_gltf_reader *reader, cadre_gltf_scene *scene) {
    const cadre_gltf_document *document = reader->document;
    uint32_t *roots = cadre_gltf_keep(reader, document->node_count, sizeof *roots);
    *scene = (cadre_gltf_scene){.name = "", .roots = roots};
    for (uint32_t i = 0; roots && i < document->node_count; i += document->nodes[i].subtree_size) {
        roots[scene->root_count++] = i;
    }
}

void cadre_gltf_read_scenes(cadre_gltf_reader *reader) {
    cadre_gltf_document *document = reader->document;
    const cadre_json list = cadre_json_array(&reader->top, "scenes");
    const uint32_t count = cadre_json_count(&list);
    document->scene_count = CADRE_MAX(count, 1);
    document->scenes = cadre_gltf_keep(reader, document->scene_count, sizeof *document->scenes);
    membership *members = cadre_gltf_keep(reader, document->node_count, sizeof *members);
    if (!document->scenes || !members) return;
    if (count == 0) {
        list_all_roots(reader, document->scenes);
        return;
    }
    for (uint32_t i = 0; i < document->node_count; i++) {
        const uint32_t parent = document->nodes[i].parent;
        members[i].root = parent == CADRE_NONE ? i : members[parent].root;
    }
    for (uint32_t i = 0; i < count && cadre_gltf_ok(reader); i++) {
        const cadre_json scene = cadre_json_object_at(&list, i);
        read_scene(reader, &scene, members, &document->scenes[i]);
    }
    const uint32_t chosen = cadre_json_index(&reader->top, "scene", &list);
    document->default_scene = chosen == CADRE_NONE ? 0 : chosen;
}
