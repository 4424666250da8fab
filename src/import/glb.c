#include "import/glb.h"

#include <string.h>

json_int_t cadre_glb_add(cadre_glb_writer *writer, const char *list, json_t *value) {
    if (!json_object_get(writer->top, list)) cadre_glb_set(writer, writer->top, list, json_array());
    json_t *items = json_object_get(writer->top, list);
    writer->lacks_memory |= json_array_append_new(items, value) != 0;
    return (json_int_t)json_array_size(items) - 1;
}

void cadre_glb_set(cadre_glb_writer *writer, json_t *object, const char *key, json_t *value) {
    writer->lacks_memory |= json_object_set_new(object, key, value) != 0;
}

static cadre_status add_node(cadre_glb_writer *writer, const struct aiNode *node) {
    json_t *primitives = json_array();
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = writer->scene->mMeshes[node->mMeshes[i]];
        CADRE_TRY(cadre_glb_add_primitives(writer, mesh, primitives));
    }
    if (json_array_size(primitives) == 0) return CADRE_OK;
    const json_int_t mesh =
        cadre_glb_add(writer, "meshes", json_pack("{so}", "primitives", primitives));
    // A name that is not UTF-8 is left out.
    cadre_glb_add(writer, "nodes",
                  json_pack("{sIso*}", "mesh", mesh, "name", json_string(node->mName.data)));
    return CADRE_OK;
}

// These formats have no transforms, so the tree is flattened.
static cadre_status add_nodes(cadre_glb_writer *writer) {
    CADRE_ARRAY(const struct aiNode *) queue = {};
    cadre_status status = CADRE_ARRAY_PUSH(&queue, writer->scene->mRootNode);
    for (size_t next = 0; next < queue.count && status == CADRE_OK; next++) {
        const struct aiNode *node = queue.items[next];
        status = add_node(writer, node);
        for (uint32_t i = 0; i < node->mNumChildren && status == CADRE_OK; i++)
            status = CADRE_ARRAY_PUSH(&queue, node->mChildren[i]);
    }
    free(queue.items);
    return status;
}

static cadre_status pack(const cadre_glb_writer *writer, const char *text, cadre_bytes *glb) {
    const size_t length = strlen(text), text_size = cadre_round_up(length, 4);
    const size_t size = sizeof(uint32_t[7]) + text_size + writer->binary.count;
    if (size > UINT32_MAX)
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "its meshes take more than the limit of 4 GiB");
    uint8_t *data = cadre_alloc_uninitialized(size, 1);
    if (!data) return cadre_failure();

    enum : uint32_t { GLTF = 0x46546c67, JSON = 0x4e4f534a, BIN = 0x004e4942 };

    const uint32_t head[] = {GLTF, 2, (uint32_t)size, (uint32_t)text_size, JSON};
    const uint32_t binary_head[] = {(uint32_t)writer->binary.count, BIN};
    uint8_t *binary = data + sizeof head + text_size;
    memcpy(data, head, sizeof head);
    for (size_t i = 0; i < text_size; i++)
        data[sizeof head + i] = i < length ? (uint8_t)text[i] : ' ';
    memcpy(binary, binary_head, sizeof binary_head);
    memcpy(binary + sizeof binary_head, writer->binary.items, writer->binary.count);
    *glb = (cadre_bytes){data, size};
    return CADRE_OK;
}

cadre_status cadre_glb_write(cadre_glb_writer *writer, cadre_bytes *glb) {
    writer->top = json_pack("{s{ss}}", "asset", "version", "2.0");
    const size_t places = 2 * (size_t)writer->scene->mNumMaterials;
    CADRE_TRY(cadre_resize(&writer->material_places, places, sizeof(json_int_t)));
    for (size_t i = 0; i < places; i++) writer->material_places[i] = -1;
    CADRE_TRY(add_nodes(writer));
    if (writer->binary.count == 0)
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "it holds no faces, lines or points");
    cadre_glb_add(writer, "buffers",
                  json_pack("{sI}", "byteLength", (json_int_t)writer->binary.count));
    char *text = writer->lacks_memory ? nullptr : json_dumps(writer->top, JSON_COMPACT);
    if (!text) return CADRE_FAIL(CADRE_ERROR_OUT_OF_MEMORY, "out of memory");
    const cadre_status status = pack(writer, text, glb);
    free(text);
    return status;
}
