// New values for the vertices of a mesh. No copy of them is kept on the CPU, so a stream is always
// written whole.
#include "assets/upload.h"

enum {
    PIECE_VERTICES = 1 << 18, // Packed at a time, which the cache holds until they are staged.
    PART_VERTICES = 1 << 14,  // For one thread.
};

typedef struct array_rule {
    const char *name;
    const void *given;
    bool is_in_mesh;
} array_rule;

// The two arrays of one stream.
static cadre_status check_pair(const array_rule pair[2]) {
    for (int i = 0; i < 2; i++) {
        const array_rule *other = &pair[1 - i];
        if (!pair[i].given) continue;
        if (!pair[i].is_in_mesh) {
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "the mesh was created without %s",
                              pair[i].name);
        }
        if (other->is_in_mesh && !other->given) {
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                              "%s and %s are stored together, so give %s too", pair[i].name,
                              other->name, other->name);
        }
    }
    return CADRE_OK;
}

// Gives a bit for each stream that changes.
static cadre_status check_changes(const cadre_mesh *mesh, const cadre_mesh_changes *changes,
                                  uint32_t *stream_bits) {
    if (mesh->deformation.count) {
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED,
                          "a mesh with a skin or morph targets cannot be updated");
    }
    if (changes->vertex_count != mesh->source_count) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "vertex_count is %u, and the mesh has %u; create a new mesh",
                          changes->vertex_count, mesh->source_count);
    }
    const uint32_t has = mesh->attributes;
    const array_rule pairs[CADRE_STREAM_COUNT][2] = {
        [CADRE_STREAM_SHAPE] = {{"positions", changes->positions, true},
                                {"normals", changes->normals, has & CADRE_HAS_NORMALS}},
        [CADRE_STREAM_SURFACE] = {{"uvs", changes->uvs, has & CADRE_HAS_UVS},
                                  {"tangents", changes->tangents, has & CADRE_HAS_TANGENTS}},
        [CADRE_STREAM_EXTRA] = {{"second_uvs", changes->second_uvs, has & CADRE_HAS_SECOND_UVS},
                                {"colors", changes->colors, has & CADRE_HAS_COLORS}},
    };
    for (cadre_stream stream = 0; stream < CADRE_STREAM_COUNT; stream++) {
        CADRE_TRY(check_pair(pairs[stream]));
        if (pairs[stream][0].given || pairs[stream][1].given) *stream_bits |= 1u << stream;
    }
    return cadre_mesh_check_positions(changes->positions, changes->vertex_count);
}

typedef struct piece {
    const cadre_mesh *mesh;
    const cadre_mesh_changes *changes;
    cadre_stream stream;
    uint32_t first;
    char *packed;
} piece;

static void pack_part(size_t begin, size_t end, void *user) {
    const piece *p = user;
    const cadre_range range = {p->first + (uint32_t)begin, (uint32_t)(end - begin)};
    void *packed = p->packed + begin * cadre_stream_stride(p->stream);
    cadre_pack_vertices(p->mesh, p->changes, p->stream, range, packed);
    if (p->stream != CADRE_STREAM_SHAPE || !p->changes->normals) return;
    cadre_shape_vertex *vertices = packed;
    for (uint32_t i = 0; i < range.count; i++) {
        if (vertices[i].normal == CADRE_NO_DIRECTION)
            vertices[i].normal = cadre_pack_normal((cadre_vec3){});
    }
}

static cadre_status write_stream(const cadre_mesh *mesh, const cadre_mesh_changes *changes,
                                 cadre_stream stream) {
    cadre_assets *assets = mesh->assets;
    piece p = {mesh, changes, stream, 0, (char *)assets->packing.items};
    for (; p.first < mesh->vertices.count; p.first += PIECE_VERTICES) {
        const cadre_range range = {mesh->vertices.first + p.first,
                                   CADRE_MIN(mesh->vertices.count - p.first, PIECE_VERTICES)};
        cadre_workers_run(assets->context->workers, range.count, PART_VERTICES, pack_part, &p);
        CADRE_TRY(cadre_assets_write_buffer(assets, assets->geometry.streams[stream], range,
                                            cadre_stream_stride(stream), p.packed));
    }
    return CADRE_OK;
}

static cadre_status update(cadre_mesh *mesh, const cadre_mesh_changes *changes) {
    uint32_t stream_bits = 0;
    CADRE_TRY(check_changes(mesh, changes, &stream_bits));
    if (!stream_bits) return CADRE_OK;
    cadre_assets *assets = mesh->assets;
    const size_t piece_vertices = CADRE_MIN(mesh->vertices.count, PIECE_VERTICES);
    CADRE_TRY(CADRE_ARRAY_RESERVE(&assets->packing, piece_vertices));

    cadre_mesh_drop_levels(mesh); // They have vertices of their own.
    if (changes->positions) cadre_measure_vertices(mesh, changes->positions, mesh->vertices.count);
    cadre_mesh_note_change(mesh);
    for (cadre_stream stream = 0; stream < CADRE_STREAM_COUNT; stream++) {
        if (stream_bits >> stream & 1) CADRE_TRY(write_stream(mesh, changes, stream));
    }
    return CADRE_OK;
}

cadre_status cadre_mesh_update(cadre_mesh *mesh, const cadre_mesh_changes *changes) {
    CADRE_REQUIRE(mesh);
    CADRE_REQUIRE(changes);
    return update(mesh, changes) == CADRE_OK ? CADRE_OK : cadre_error_prefix("%s", __func__);
}
