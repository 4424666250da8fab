#include "gltf/model_outline.h"

#include <string.h>

void *cadre_outliner_alloc(cadre_outliner *outliner, size_t count, size_t size) {
    cadre_outline *outline = outliner->outline;
    if (CADRE_ARRAY_RESERVE(&outline->blocks, outline->blocks.count + 1) != CADRE_OK)
        return nullptr;
    void *block = cadre_alloc(count, size);
    outline->blocks.items[outline->blocks.count++] = block;
    return block;
}

// A copy of its own, for the caller to change.
static void *duplicate(cadre_outliner *outliner, const void *items, size_t count, size_t size) {
    void *copy = cadre_outliner_alloc(outliner, count, size);
    if (copy && count && size) memcpy(copy, items, count * size);
    return copy;
}

cadre_status cadre_outliner_keep(cadre_outliner *outliner, void *address, size_t count,
                                 size_t size) {
    struct {
        const void *items;
        size_t bytes;
    } key = {nullptr, count * size};

    memcpy((void *)&key.items, address, sizeof key.items);
    if (!key.items) return CADRE_OK;
    uint32_t block = cadre_index_map_find(&outliner->copies, &key, sizeof key);
    if (block == CADRE_NONE) {
        block = (uint32_t)outliner->outline->blocks.count;
        if (!duplicate(outliner, key.items, count, size)) return CADRE_ERROR_OUT_OF_MEMORY;
        CADRE_TRY(cadre_index_map_add(&outliner->copies, &key, sizeof key, block));
    }
    memcpy(address, (void *)&outliner->outline->blocks.items[block], sizeof key.items);
    return CADRE_OK;
}

// Lists the names of `count` structs that each start with one.
static cadre_status list_names(cadre_outliner *outliner, const void *items, uint32_t count,
                               size_t size, cadre_names *list) {
    const char **names = (const char **)cadre_outliner_alloc(outliner, count, sizeof *names);
    if (!names) return CADRE_ERROR_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        memcpy((void *)&names[i], (const char *)items + i * size, sizeof *names);
        CADRE_TRY(CADRE_KEEP(outliner, names[i], strlen(names[i]) + 1));
    }
    *list = (cadre_names){names, count};
    return CADRE_OK;
}

#define LIST_NAMES(items, count, list)                                                             \
    list_names(outliner, (const void *)document->items, document->count, sizeof *document->items,  \
               &info->list)

static cadre_status add_names(cadre_outliner *outliner) {
    const cadre_gltf_document *document = outliner->document;
    cadre_model_info *info = &outliner->outline->info;
    CADRE_TRY(CADRE_KEEP(outliner, info->generator, strlen(info->generator) + 1));
    CADRE_TRY(CADRE_KEEP(outliner, info->copyright, strlen(info->copyright) + 1));
    CADRE_TRY(LIST_NAMES(scenes, scene_count, scenes));
    CADRE_TRY(LIST_NAMES(materials, material_count, materials));
    CADRE_TRY(LIST_NAMES(animations, animation_count, clips));
    CADRE_TRY(LIST_NAMES(cameras, camera_count, cameras));
    CADRE_TRY(LIST_NAMES(variants, variant_count, variants));
    CADRE_TRY(LIST_NAMES(files, file_count, files));
    return LIST_NAMES(extensions, extension_count, extensions);
}

static cadre_status add_nodes(cadre_outliner *outliner) {
    const cadre_gltf_document *document = outliner->document;
    cadre_outline *outline = outliner->outline;
    const uint32_t count = document->node_count;
    cadre_gltf_node *nodes = duplicate(outliner, document->nodes, count, sizeof *nodes);
    uint32_t *file_nodes = cadre_outliner_alloc(outliner, count, sizeof *file_nodes);
    const char **names = (const char **)cadre_outliner_alloc(outliner, count, sizeof *names);
    if (!nodes || !file_nodes || !names) return CADRE_ERROR_OUT_OF_MEMORY;
    outline->nodes = nodes;
    outline->node_count = count;
    outline->file_nodes = file_nodes;
    outline->info.nodes.names = names;
    for (uint32_t i = 0; i < count; i++) {
        cadre_gltf_node *node = &nodes[i];
        const bool has_mesh = node->mesh != CADRE_NONE;
        CADRE_TRY(CADRE_KEEP(outliner, node->name, strlen(node->name) + 1));
        CADRE_TRY(CADRE_KEEP(outliner, node->weights,
                             has_mesh ? document->meshes[node->mesh].weight_count : 0));
        CADRE_TRY(CADRE_KEEP(outliner, node->instances, node->instance_count));
        if (node->file_index == CADRE_NONE) continue;
        file_nodes[node->file_index] = i;
        names[node->file_index] = node->name;
        outline->info.nodes.count++;
    }
    return CADRE_OK;
}

static cadre_status add_meshes(cadre_outliner *outliner) {
    const uint32_t count = outliner->document->mesh_count;
    cadre_gltf_mesh *meshes =
        duplicate(outliner, outliner->document->meshes, count, sizeof *meshes);
    if (!meshes) return CADRE_ERROR_OUT_OF_MEMORY;
    outliner->outline->meshes = meshes;
    for (uint32_t i = 0; i < count; i++) {
        cadre_gltf_primitive *primitives = duplicate(outliner, meshes[i].primitives,
                                                     meshes[i].primitive_count, sizeof *primitives);
        if (!primitives) return CADRE_ERROR_OUT_OF_MEMORY;
        meshes[i] = (cadre_gltf_mesh){.primitives = primitives,
                                      .primitive_count = meshes[i].primitive_count,
                                      .weight_count = meshes[i].weight_count};
        for (uint32_t j = 0; j < meshes[i].primitive_count; j++) {
            CADRE_TRY(CADRE_KEEP(outliner, primitives[j].mappings, primitives[j].mapping_count));
        }
    }
    return CADRE_OK;
}

static cadre_status add_skins(cadre_outliner *outliner) {
    const uint32_t count = outliner->document->skin_count;
    cadre_gltf_skin *skins = duplicate(outliner, outliner->document->skins, count, sizeof *skins);
    if (!skins) return CADRE_ERROR_OUT_OF_MEMORY;
    outliner->outline->skins = skins;
    for (uint32_t i = 0; i < count; i++) {
        skins[i].name = nullptr;
        CADRE_TRY(CADRE_KEEP(outliner, skins[i].joints, skins[i].joint_count));
        CADRE_TRY(CADRE_KEEP(outliner, skins[i].inverse_binds, skins[i].joint_count));
    }
    return CADRE_OK;
}

static cadre_status add_scenes(cadre_outliner *outliner) {
    const uint32_t count = outliner->document->scene_count;
    cadre_gltf_scene *scenes =
        duplicate(outliner, outliner->document->scenes, count, sizeof *scenes);
    if (!scenes) return CADRE_ERROR_OUT_OF_MEMORY;
    outliner->outline->scenes = scenes;
    for (uint32_t i = 0; i < count; i++) {
        scenes[i].name = nullptr;
        CADRE_TRY(CADRE_KEEP(outliner, scenes[i].roots, scenes[i].root_count));
    }
    return CADRE_OK;
}

static cadre_status add_cameras_and_lights(cadre_outliner *outliner) {
    const cadre_gltf_document *document = outliner->document;
    cadre_camera *cameras = cadre_outliner_alloc(outliner, document->camera_count, sizeof *cameras);
    cadre_light *lights = cadre_outliner_alloc(outliner, document->light_count, sizeof *lights);
    float *aspects = cadre_outliner_alloc(outliner, document->camera_count, sizeof *aspects);
    if (!cameras || !lights || !aspects) return CADRE_ERROR_OUT_OF_MEMORY;
    outliner->outline->cameras = cameras;
    outliner->outline->lights = lights;
    outliner->outline->info.camera_aspects = aspects;
    for (uint32_t i = 0; i < document->camera_count; i++) {
        cameras[i] = document->cameras[i].camera;
        aspects[i] = document->cameras[i].aspect;
    }
    for (uint32_t i = 0; i < document->light_count; i++) {
        lights[i] = document->lights[i].light;
        lights[i].casts_shadow = true; // glTF does not say, and the renderer keeps to a budget.
    }
    return CADRE_OK;
}

static cadre_status fill(cadre_outliner *outliner) {
    const cadre_gltf_document *document = outliner->document;
    cadre_outline *outline = outliner->outline;
    outline->default_scene = document->default_scene;
    outline->info = (cadre_model_info){.generator = document->generator,
                                       .copyright = document->copyright,
                                       .mesh_count = document->mesh_count,
                                       .image_count = document->image_count,
                                       .skin_count = document->skin_count,
                                       .light_count = document->light_count};
    CADRE_TRY(add_cameras_and_lights(outliner));
    CADRE_TRY(add_names(outliner));
    CADRE_TRY(add_nodes(outliner));
    CADRE_TRY(add_meshes(outliner));
    CADRE_TRY(add_skins(outliner));
    CADRE_TRY(add_scenes(outliner));
    CADRE_TRY(cadre_outline_check_scene(outline, outline->default_scene));
    CADRE_TRY(cadre_outliner_add_rig(outliner));
    return cadre_model_measure(document, &outline->info);
}

cadre_outline *cadre_outline_create(const cadre_gltf_document *document) {
    cadre_outline *outline = cadre_alloc(1, sizeof *outline);
    if (!outline) return nullptr;
    atomic_init(&outline->references, 1);
    cadre_outliner outliner = {.outline = outline, .document = document};
    const cadre_status status = fill(&outliner);
    cadre_index_map_free(&outliner.copies);
    if (status == CADRE_OK) return outline;
    cadre_outline_release(outline);
    return nullptr;
}

void cadre_outline_release(cadre_outline *outline) {
    if (!outline || atomic_fetch_sub(&outline->references, 1) > 1) return;
    for (size_t i = 0; i < outline->blocks.count; i++) free(outline->blocks.items[i]);
    free((void *)outline->blocks.items);
    free(outline);
}

typedef struct census {
    uint64_t entities, bindings;
} census;

// Counts generously: a primitive as an entity even where it shares its node's.
static cadre_status count_node(const cadre_outline *outline, const cadre_gltf_node *node,
                               census *total) {
    total->entities++;
    if (node->mesh != CADRE_NONE) {
        const cadre_gltf_mesh *mesh = &outline->meshes[node->mesh];
        const uint64_t parts = (uint64_t)mesh->primitive_count * CADRE_MAX(node->instance_count, 1);
        const uint64_t joints =
            node->skin == CADRE_NONE ? 0 : outline->skins[node->skin].joint_count;
        total->entities += parts;
        total->bindings += parts * (joints + mesh->weight_count);
    }
    if (total->entities > CADRE_MAX_INSTANCE_ENTITIES) {
        return CADRE_FAIL(CADRE_ERROR_LIMIT,
                          "the scene places over %d nodes and primitives, which is the limit",
                          CADRE_MAX_INSTANCE_ENTITIES);
    }
    if (total->bindings <= CADRE_MAX_INSTANCE_BINDINGS) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_LIMIT,
                      "the scene's primitives have over %d joints and morph weights in all, which "
                      "is the limit",
                      CADRE_MAX_INSTANCE_BINDINGS);
}

cadre_status cadre_outline_check_scene(const cadre_outline *outline, uint32_t scene) {
    census total = {};
    for (uint32_t i = 0; i < outline->scenes[scene].root_count; i++) {
        const cadre_gltf_node *root = &outline->nodes[outline->scenes[scene].roots[i]];
        for (uint32_t j = 0; j < root->subtree_size; j++) {
            CADRE_TRY(count_node(outline, root + j, &total));
        }
    }
    return CADRE_OK;
}
