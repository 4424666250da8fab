// A hash table from byte strings to indices.
#ifndef CADRE_BASE_MAP_H
#define CADRE_BASE_MAP_H

#include "base/memory.h"

uint32_t cadre_hash_bytes(const void *bytes, size_t size);

// Zeroed, it is empty. Keys are copied and compared by their bytes, so they must have no padding.
typedef struct cadre_index_map {
    struct cadre_index_map_node **buckets;
    size_t bucket_count, count;
} cadre_index_map;

// The value stored for `key`, or CADRE_NONE.
uint32_t cadre_index_map_find(const cadre_index_map *map, const void *key, size_t size);

// Stores a key that is not in the map yet.
cadre_status cadre_index_map_add(cadre_index_map *map, const void *key, size_t size,
                                 uint32_t value);

void cadre_index_map_remove(cadre_index_map *map, const void *key, size_t size);
void cadre_index_map_free(cadre_index_map *map);

#endif
