#include "assets/lost_parts.h"

// The vertices form a forest, with a tree for each part.
typedef struct node {
    uint32_t parent;
    bool is_dealt_with; // Only for a root.
} node;

static node *part_of(node *nodes, uint32_t place) {
    while (nodes[place].parent != place)
        place = nodes[place].parent = nodes[nodes[place].parent].parent;
    return &nodes[place];
}

static cadre_status restore(const cadre_welded_mesh *mesh, const cadre_stage *basis,
                            cadre_stage *level, node *nodes) {
    const uint32_t *places = mesh->places;
    for (size_t i = 0; i < basis->index_count; i++) {
        const uint32_t root = part_of(nodes, places[basis->indices[i - i % 3]])->parent;
        part_of(nodes, places[basis->indices[i]])->parent = root;
    }
    for (size_t i = 0; i < level->index_count; i += 3)
        part_of(nodes, places[level->indices[i]])->is_dealt_with = true;

    const float far = 2 * level->error;
    size_t capacity = level->index_count;
    uint32_t near = 0;
    for (size_t i = 0; i < basis->index_count; i += 3) {
        const uint32_t *corners = basis->indices + i;
        node *part = part_of(nodes, places[*corners]);
        if (part->is_dealt_with) continue;
        part->is_dealt_with = true;
        if (cadre_surface_nearest(&level->surface, mesh->positions[*corners], &near) <= far * far)
            continue;
        if (level->index_count + 3 > capacity) {
            CADRE_TRY(cadre_array_grow((void *)&level->indices, &capacity, level->index_count + 3,
                                       sizeof *corners));
        }
        for (int c = 0; c < 3; c++) level->indices[level->index_count++] = corners[c];
    }
    return CADRE_OK;
}

cadre_status cadre_restore_lost_parts(const cadre_welded_mesh *mesh, uint32_t vertex_count,
                                      const cadre_stage *basis, cadre_stage *level) {
    node *nodes = cadre_alloc(vertex_count, sizeof *nodes);
    if (!nodes) return cadre_failure();
    for (uint32_t i = 0; i < vertex_count; i++) nodes[i].parent = i;
    const cadre_status status = restore(mesh, basis, level, nodes);
    free(nodes);
    return status;
}
