#include "base/map.h"

#include <string.h>

typedef struct cadre_index_map_node {
    struct cadre_index_map_node *next;
    size_t size;
    uint32_t hash, value;
    unsigned char key[];
} node;

uint32_t cadre_hash_bytes(const void *bytes, size_t size) {
    const unsigned char *key = bytes;
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        if (size - at >= 8) {
            memcpy(&word, key + at, 8);
        } else {
            memcpy(&word, key + at, size - at);
        }
        hash = (hash ^ word) * golden_ratio;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * golden_ratio >> 32);
}

// The link that points to the key's node, or NULL.
static node **link_to(const cadre_index_map *map, const void *key, size_t size) {
    if (map->count == 0) return nullptr;
    const uint32_t hash = cadre_hash_bytes(key, size);
    for (node **link = &map->buckets[hash & (map->bucket_count - 1)]; *link;
         link = &(*link)->next) {
        const node *n = *link;
        if (n->hash == hash && n->size == size && memcmp(n->key, key, size) == 0) return link;
    }
    return nullptr;
}

static void insert(node **buckets, size_t bucket_count, node *n) {
    node **head = &buckets[n->hash & (bucket_count - 1)];
    n->next = *head;
    *head = n;
}

static cadre_status grow(cadre_index_map *map) {
    const size_t bucket_count = CADRE_MAX(map->bucket_count * 2, 16);
    node **buckets = cadre_alloc(bucket_count, sizeof(node *));
    if (!buckets) return CADRE_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (node *n = map->buckets[i], *next = nullptr; n; n = next) {
            next = n->next;
            insert(buckets, bucket_count, n);
        }
    }
    free(map->buckets);
    map->buckets = buckets;
    map->bucket_count = bucket_count;
    return CADRE_OK;
}

uint32_t cadre_index_map_find(const cadre_index_map *map, const void *key, size_t size) {
    node *const *link = link_to(map, key, size);
    return link ? (*link)->value : CADRE_NONE;
}

cadre_status cadre_index_map_add(cadre_index_map *map, const void *key, size_t size,
                                 uint32_t value) {
    if (map->count == map->bucket_count) CADRE_TRY(grow(map));
    node *n = cadre_alloc_uninitialized(1, sizeof *n + size);
    if (!n) return CADRE_ERROR_OUT_OF_MEMORY;
    *n = (node){.size = size, .hash = cadre_hash_bytes(key, size), .value = value};
    memcpy(n->key, key, size);
    insert(map->buckets, map->bucket_count, n);
    map->count++;
    return CADRE_OK;
}

void cadre_index_map_remove(cadre_index_map *map, const void *key, size_t size) {
    node **link = link_to(map, key, size);
    if (!link) return;
    node *n = *link;
    *link = n->next;
    free(n);
    map->count--;
}

void cadre_index_map_free(cadre_index_map *map) {
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (node *n = map->buckets[i], *next = nullptr; n; n = next) {
            next = n->next;
            free(n);
        }
    }
    free(map->buckets);
    *map = (cadre_index_map){};
}
