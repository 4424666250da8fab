// The node hierarchy, checked and laid out depth first.
#include "gltf/accessors.h"
#include "gltf/decompose.h"

#include <string.h>

// About what an entity takes, on the CPU and the GPU together.
enum { BYTES_PER_OBJECT = 256 };

static const cadre_transform identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

// The file's forest, by its own indices. Roots are siblings too.
typedef struct links {
    uint32_t parent, first_child, next_sibling;
} links;

typedef struct node_reader {
    cadre_gltf_reader *reader;
    links *forest;
    CADRE_ARRAY(cadre_gltf_node) nodes;
    uint64_t object_count; // Nodes, and what is drawn beneath them.
} node_reader;

static void link_children(const node_reader *n, uint32_t parent) {
    const cadre_json node = cadre_json_object_at(&n->reader->nodes, parent);
    const cadre_json children = cadre_json_array(&node, "children");
    uint32_t *link = &n->forest[parent].first_child;
    for (uint32_t i = 0; i < cadre_json_count(&children); i++) {
        const uint32_t child = cadre_json_index_at(&children, i, &n->reader->nodes);
        if (child == CADRE_NONE) return;
        if (n->forest[child].parent == parent) continue; // Listed twice.
        if (n->forest[child].parent != CADRE_NONE) {
            cadre_json_fail(
                &children, CADRE_ERROR_MALFORMED,
                "nodes[%u] is already a child of nodes[%u], and cannot have two parents", child,
                n->forest[child].parent);
            return;
        }
        n->forest[child].parent = parent;
        *link = child;
        link = &n->forest[child].next_sibling;
    }
}

// Returns the first root.
static uint32_t link_forest(const node_reader *n, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) n->forest[i] = (links){CADRE_NONE, CADRE_NONE, CADRE_NONE};
    for (uint32_t i = 0; i < count; i++) link_children(n, i);
    uint32_t first_root = CADRE_NONE;
    for (uint32_t i = count; i-- > 0;) {
        if (n->forest[i].parent != CADRE_NONE) continue;
        n->forest[i].next_sibling = first_root;
        first_root = i;
    }
    return first_root;
}

static uint32_t next_depth_first(const links *forest, uint32_t node) {
    if (forest[node].first_child != CADRE_NONE) return forest[node].first_child;
    while (node != CADRE_NONE && forest[node].next_sibling == CADRE_NONE)
        node = forest[node].parent;
    return node == CADRE_NONE ? CADRE_NONE : forest[node].next_sibling;
}

// Copies one of the instancing attributes into the field at `offset` of each transform.
static void scatter(const cadre_gltf_floats *floats, cadre_transform *instances, size_t offset) {
    for (size_t i = 0; floats && i < floats->count; i++) {
        memcpy((char *)&instances[i] + offset, floats->values + i * floats->width,
               floats->width * sizeof(float));
    }
}

static void read_instances(cadre_gltf_reader *reader, const cadre_json *json,
                           cadre_gltf_node *node) {
    static const struct {
        const char *name;
        uint32_t width;
        size_t offset;
    } fields[] = {{"TRANSLATION", 3, offsetof(cadre_transform, position)},
                  {"ROTATION", 4, offsetof(cadre_transform, rotation)},
                  {"SCALE", 3, offsetof(cadre_transform, scale)}};

    const cadre_json extension = cadre_json_extension(json, "EXT_mesh_gpu_instancing");
    const cadre_json attributes = cadre_json_object(&extension, "attributes");
    const cadre_gltf_floats *floats[CADRE_COUNT_OF(fields)] = {};
    uint32_t count = CADRE_NONE;
    for (size_t i = 0; i < CADRE_COUNT_OF(fields); i++) {
        const cadre_json attribute = cadre_json_member(&attributes, fields[i].name);
        if (!attribute.value) continue;
        floats[i] = cadre_gltf_floats_of(reader, &attribute, fields[i].width, fields[i].width);
        if (!floats[i]) return;
        if (floats[i]->repaired) cadre_json_warn(&attribute, "NaN and infinity are read as 0");
        if (count != CADRE_NONE && count != floats[i]->count) {
            cadre_json_fail(&attribute, CADRE_ERROR_MALFORMED,
                            "has %u elements, and others have %u", floats[i]->count, count);
            return;
        }
        count = floats[i]->count;
    }
    if (count == 0) node->mesh = node->skin = CADRE_NONE;
    if (count == 0 || count == CADRE_NONE) return;
    if (!cadre_gltf_spend(reader, &extension, count, BYTES_PER_OBJECT)) return;
    cadre_transform *instances = cadre_gltf_keep(reader, count, sizeof *instances);
    if (!instances) return;
    for (uint32_t i = 0; i < count; i++) instances[i] = identity;
    for (size_t i = 0; i < CADRE_COUNT_OF(fields); i++) {
        scatter(floats[i], instances, fields[i].offset);
    }
    for (uint32_t i = 0; i < count; i++) {
        instances[i].rotation = cadre_quat_normalize(instances[i].rotation);
    }
    node->instances = instances;
    node->instance_count = count;
}

// A few bytes of JSON can ask for a mesh of many primitives at many nodes, so what spawning them
// will take is counted here.
static void read_mesh_use(node_reader *n, const cadre_json *json, cadre_gltf_node *node) {
    cadre_gltf_reader *reader = n->reader;
    const cadre_gltf_mesh *mesh = &reader->document->meshes[node->mesh];
    node->skin = cadre_json_index(json, "skin", &reader->skins);
    node->weights = cadre_gltf_read_weights(reader, json, mesh->weight_count, mesh->weights);
    read_instances(reader, json, node);

    const cadre_json skin = cadre_json_object_at(&reader->skins, node->skin);
    const cadre_json joints = cadre_json_array(&skin, "joints");
    const uint64_t objects = (uint64_t)mesh->primitive_count * CADRE_MAX(node->instance_count, 1);
    cadre_gltf_spend(reader, json, objects,
                     BYTES_PER_OBJECT + mesh->weight_count * sizeof(float) +
                         cadre_json_count(&joints) * sizeof(cadre_mat4));
    n->object_count += objects;
}

static cadre_gltf_node bare_node(uint32_t parent) {
    return (cadre_gltf_node){.name = "",
                             .file_index = CADRE_NONE,
                             .parent = parent,
                             .subtree_size = 1,
                             .transform = identity,
                             .mesh = CADRE_NONE,
                             .skin = CADRE_NONE,
                             .camera = CADRE_NONE,
                             .light = CADRE_NONE};
}

static void read_transform(node_reader *n, const cadre_json *json, cadre_gltf_node *node) {
    cadre_transform *transform = &node->transform;
    if (!cadre_json_member(json, "matrix").value) {
        cadre_json_numbers(json, "translation", &transform->position, 3);
        cadre_json_numbers(json, "rotation", &transform->rotation, 4);
        cadre_json_numbers(json, "scale", &transform->scale, 3);
        transform->rotation = cadre_quat_normalize(transform->rotation);
        return;
    }
    cadre_mat4 matrix = cadre_mat4_identity();
    cadre_json_numbers(json, "matrix", matrix.m, 16);
    cadre_gltf_node outer = bare_node(node->parent);
    if (cadre_gltf_decompose(&matrix, &outer.transform, transform)) {
        node->parent = (uint32_t)n->nodes.count;
        cadre_json_check(json, CADRE_ARRAY_PUSH(&n->nodes, outer));
    } else {
        *transform = outer.transform;
    }
}

static void add_node(node_reader *n, uint32_t index) {
    cadre_gltf_reader *reader = n->reader;
    const cadre_json json = cadre_json_object_at(&reader->nodes, index);
    const cadre_json light = cadre_json_extension(&json, "KHR_lights_punctual");
    const uint32_t parent = n->forest[index].parent;
    cadre_gltf_node node =
        bare_node(parent == CADRE_NONE ? CADRE_NONE : reader->node_places[parent]);
    node.name = cadre_gltf_keep_text(reader, &json, "name");
    node.file_index = index;
    node.mesh = cadre_json_index(&json, "mesh", &reader->meshes);
    node.camera = cadre_json_index(&json, "camera", &reader->cameras);
    node.light = cadre_json_index(&light, "light", &reader->lights);
    read_transform(n, &json, &node);
    if (node.mesh != CADRE_NONE) read_mesh_use(n, &json, &node);
    if (CADRE_MAX(n->object_count, n->nodes.count + 1) > CADRE_MAX_ENTITIES) {
        cadre_json_fail(&json, CADRE_ERROR_LIMIT,
                        "brings the nodes or drawn primitives past the limit of %d",
                        CADRE_MAX_ENTITIES);
    }
    reader->node_places[index] = (uint32_t)n->nodes.count;
    cadre_json_check(&json, CADRE_ARRAY_PUSH(&n->nodes, node));
}

// Every node has at most one parent by now, so one that no root leads to hangs from a cycle.
static void refuse_cycles(const node_reader *n, uint32_t count) {
    for (uint32_t i = 0; i < count && cadre_gltf_ok(n->reader); i++) {
        if (n->reader->node_places[i] != CADRE_NONE) continue;
        uint32_t member = i;
        for (uint32_t step = 0; step < count; step++) member = n->forest[member].parent;
        const cadre_json node = cadre_json_item(&n->reader->nodes, member);
        cadre_json_fail(&node, CADRE_ERROR_MALFORMED, "is its own ancestor, which makes a cycle");
    }
}

static void mark_mirrors(cadre_gltf_node *nodes, size_t count) {
    for (cadre_gltf_node *node = nodes; count--; node++) {
        const cadre_vec3 scale = node->transform.scale;
        node->is_mirrored = (scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0) ^
                            (node->parent != CADRE_NONE && nodes[node->parent].is_mirrored);
    }
}

void cadre_gltf_read_nodes(cadre_gltf_reader *reader) {
    const uint32_t count = cadre_json_count(&reader->nodes);
    node_reader n = {.reader = reader, .forest = cadre_gltf_keep(reader, count, sizeof(links))};
    reader->node_places = cadre_gltf_keep(reader, count, sizeof *reader->node_places);
    if (!n.forest || !reader->node_places) return;
    for (uint32_t i = 0; i < count; i++) reader->node_places[i] = CADRE_NONE;
    for (uint32_t node = link_forest(&n, count); node != CADRE_NONE && cadre_gltf_ok(reader);
         node = next_depth_first(n.forest, node)) {
        add_node(&n, node);
    }
    refuse_cycles(&n, count);
    if (cadre_gltf_ok(reader)) mark_mirrors(n.nodes.items, n.nodes.count);
    for (size_t i = n.nodes.count; i-- > 0 && cadre_gltf_ok(reader);) {
        const cadre_gltf_node *node = &n.nodes.items[i];
        if (node->parent != CADRE_NONE)
            n.nodes.items[node->parent].subtree_size += node->subtree_size;
    }
    reader->document->node_count = (uint32_t)n.nodes.count;
    if (n.nodes.items) reader->document->nodes = cadre_gltf_adopt(reader, n.nodes.items);
}
