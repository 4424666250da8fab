#include "import/glb.h"

#include <cadre/math.h>

#include <meshoptimizer.h>
#include <string.h>

enum { FLOAT = 5126, UNSIGNED_INT = 5125, POINTS = 0, LINES = 1, TRIANGLES = 4 }; // glTF's codes.

static const uint32_t LEFT_OUT = UINT32_MAX;

typedef struct attribute {
    const char *name, *type;
    struct meshopt_Stream stream;
} attribute;

typedef struct vertices {
    attribute attributes[4];
    size_t attribute_count, count;
    uint32_t *places; // Of each of assimp's vertices among those that are kept, or LEFT_OUT.
} vertices;

// Puts assimp's arrays into glTF's conventions, in place.
static void list_attributes(const cadre_glb_writer *writer, const struct aiMesh *mesh,
                            vertices *v) {
    static_assert(sizeof(ai_real) == sizeof(float));
    struct aiVector3D *uvs = mesh->mTextureCoords[0];
    struct aiColor4D *colors = mesh->mColors[0];
    for (uint32_t i = 0; uvs && i < mesh->mNumVertices; i++) uvs[i].y = 1 - uvs[i].y;
    for (struct aiColor4D *c = colors; colors && c < colors + mesh->mNumVertices; c++) {
        *c = (struct aiColor4D){cadre_srgb_to_linear(c->r), cadre_srgb_to_linear(c->g),
                                cadre_srgb_to_linear(c->b), 1};
    }
    // An STL file's normals are those of its faces, or else wrong, and would keep vertices apart.
    const struct aiVector3D *normals =
        writer->format == CADRE_IMPORT_STL ? nullptr : mesh->mNormals;
    const attribute all[] = {
        {"POSITION", "VEC3", {mesh->mVertices, sizeof(float[3]), sizeof *mesh->mVertices}},
        {"NORMAL", "VEC3", {normals, sizeof(float[3]), sizeof *normals}},
        {"TEXCOORD_0", "VEC2", {uvs, sizeof(float[2]), sizeof *uvs}},
        {"COLOR_0", "VEC3", {colors, sizeof(float[3]), sizeof *colors}},
    };
    for (size_t i = 0; i < CADRE_COUNT_OF(all); i++) {
        if (all[i].stream.data) v->attributes[v->attribute_count++] = all[i];
    }
}

// A depth camera's cloud has a point for each pixel, with NaN for those that saw nothing.
static void keep_measured_points(const struct aiMesh *cloud, vertices *v) {
    v->count = 0;
    for (uint32_t i = 0; i < cloud->mNumVertices; i++) {
        const struct aiVector3D p = cloud->mVertices[i];
        v->places[i] =
            isfinite(p.x) && isfinite(p.y) && isfinite(p.z) ? (uint32_t)v->count++ : LEFT_OUT;
    }
}

// assimp gives each corner of an OBJ or STL face a vertex of its own.
static void merge_equal_vertices(const cadre_glb_writer *writer, vertices *v) {
    if (writer->format == CADRE_IMPORT_PLY) {
        for (size_t i = 0; i < v->count; i++) v->places[i] = (uint32_t)i;
        return;
    }
    struct meshopt_Stream streams[CADRE_COUNT_OF(v->attributes)];
    for (size_t i = 0; i < v->attribute_count; i++) streams[i] = v->attributes[i].stream;
    v->count = meshopt_generateVertexRemapMulti(v->places, nullptr, v->count, v->count, streams,
                                                v->attribute_count);
}

// Makes room for an accessor's elements, and puts its index at `key` of `user`. NULL on failure.
static uint8_t *add_accessor(cadre_glb_writer *writer, json_t *user, const char *key, int component,
                             const char *type, size_t count, size_t element_size) {
    const size_t offset = writer->binary.count, size = count * element_size;
    if (CADRE_ARRAY_RESERVE(&writer->binary, offset + size) != CADRE_OK) return nullptr;
    writer->binary.count += size;
    const json_int_t view =
        cadre_glb_add(writer, "bufferViews",
                      json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)offset,
                                "byteLength", (json_int_t)size));
    const json_int_t accessor =
        cadre_glb_add(writer, "accessors",
                      json_pack("{sI si ss sI}", "bufferView", view, "componentType", component,
                                "type", type, "count", (json_int_t)count));
    cadre_glb_set(writer, user, key, json_integer(accessor));
    return writer->binary.items + offset;
}

static cadre_status add_attributes(cadre_glb_writer *writer, const struct aiMesh *mesh,
                                   const vertices *v, json_t *attributes) {
    for (const attribute *a = v->attributes; a < v->attributes + v->attribute_count; a++) {
        const size_t size = a->stream.size;
        uint8_t *data = add_accessor(writer, attributes, a->name, FLOAT, a->type, v->count, size);
        if (!data) return cadre_failure();
        for (size_t i = 0; i < mesh->mNumVertices; i++) {
            if (v->places[i] == LEFT_OUT) continue;
            memcpy(data + v->places[i] * size, (const char *)a->stream.data + i * a->stream.stride,
                   size);
        }
    }
    return CADRE_OK;
}

static cadre_status add_indices(cadre_glb_writer *writer, const struct aiMesh *mesh,
                                const vertices *v, uint32_t corners, size_t faces,
                                json_t *primitive) {
    uint8_t *data = add_accessor(writer, primitive, "indices", UNSIGNED_INT, "SCALAR",
                                 faces * corners, sizeof(uint32_t));
    if (!data) return cadre_failure();
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        for (uint32_t i = 0; face->mNumIndices == corners && i < corners; i++) {
            memcpy(data, &v->places[face->mIndices[i]], sizeof(uint32_t));
            data += sizeof(uint32_t);
        }
    }
    return CADRE_OK;
}

static cadre_status add_primitives(cadre_glb_writer *writer, const struct aiMesh *mesh,
                                   const vertices *v, json_t *primitives) {
    static const int modes[] = {POINTS, POINTS, LINES, TRIANGLES}; // By the corners of a face.
    size_t faces[CADRE_COUNT_OF(modes)] = {};
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices <= 3) faces[mesh->mFaces[i].mNumIndices]++;
    }
    faces[0] = mesh->mNumFaces == 0; // A cloud of all the vertices.
    json_t *attributes = json_object();
    CADRE_TRY(add_attributes(writer, mesh, v, attributes));
    for (uint32_t corners = 0; corners < CADRE_COUNT_OF(modes); corners++) {
        if (!faces[corners]) continue;
        json_t *primitive = json_pack("{sO si sI}", "attributes", attributes, "mode",
                                      modes[corners], "material", cadre_glb_material(writer, mesh));
        if (corners) CADRE_TRY(add_indices(writer, mesh, v, corners, faces[corners], primitive));
        writer->lacks_memory |= json_array_append_new(primitives, primitive) != 0;
    }
    return CADRE_OK;
}

cadre_status cadre_glb_add_primitives(cadre_glb_writer *writer, const struct aiMesh *mesh,
                                      json_t *primitives) {
    if (mesh->mNumVertices == 0) return CADRE_OK;
    vertices v = {.count = mesh->mNumVertices};
    CADRE_TRY(cadre_resize(&v.places, v.count, sizeof *v.places));
    list_attributes(writer, mesh, &v);
    if (writer->format == CADRE_IMPORT_PLY && mesh->mNumFaces == 0)
        keep_measured_points(mesh, &v);
    else
        merge_equal_vertices(writer, &v);
    const cadre_status status = v.count ? add_primitives(writer, mesh, &v, primitives) : CADRE_OK;
    free(v.places);
    return status;
}
