// Detail levels of a triangle mesh. No GPU or shared state is touched.
#ifndef CADRE_ASSETS_SIMPLIFY_H
#define CADRE_ASSETS_SIMPLIFY_H

#include "assets/packed_mesh.h"

#include <stdatomic.h>

enum { CADRE_FEWEST_TO_SIMPLIFY = 32, CADRE_MOST_TO_SIMPLIFY = 1 << 24 }; // Triangles.

// The levels that follow the full mesh.
typedef struct cadre_level_set {
    cadre_packed_mesh data;   // Which the levels' ranges lie in. The owner frees it.
    uint32_t reordered_count; // This many indices come first, and name the full mesh's vertices.
    cadre_level levels[CADRE_MAX_LEVELS - 1];
    uint32_t count;
} cadre_level_set;

// Fills a zeroed `set`. It stops early, with the levels made so far, if memory runs out or `cancel`
// becomes true.
void cadre_simplify(const cadre_packed_mesh *mesh, const atomic_bool *cancel, cadre_level_set *set);

#endif
