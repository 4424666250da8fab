// meshoptimizer chooses the triangles. Its figure for their error is an average over planes, which
// can be well short of the worst distance, so that is measured.
#include "assets/simplify.h"

#include "assets/surface_distance.h"

#include <float.h>
#include <meshoptimizer.h>
#include <string.h>

enum {
    FEWEST_TRIANGLES = 8,
    FEWEST_TO_REORDER = 1024,
    VERTEX_CACHE_SIZE = 16,
    WELD_BITS = 16,
    // What meshoptimizer takes at most for itself, with all attributes in use.
    SCRATCH_PER_VERTEX = 400,
    SCRATCH_PER_INDEX = 32,
};

typedef struct attributes {
    cadre_vec3 normal;
    cadre_vec2 uvs[2];
    cadre_color color;
} attributes;

typedef struct work_vertex {
    cadre_vec3 position; // Snapped to a grid, to close seams that only rounding has opened.
    attributes attributes;
    uint32_t tangent; // Only keeps vertices apart.
} work_vertex;

typedef struct work {
    const cadre_packed_mesh *mesh;
    const atomic_bool *cancel;
    cadre_level_set *set;

    // Lengths are divided by `scale`, so that squares neither overflow nor vanish.
    float scale;
    cadre_vec3 *positions;
    work_vertex *vertices;
    uint8_t *seams;
    uint32_t
        *welded; // The triangles that have an area, with one index for vertices that are alike.
    size_t welded_count;
    float uv_areas[2];

    // What levels are made from and measured against: the full mesh, and later, to save time, a
    // level whose error is small beside theirs.
    uint32_t basis; // Counts the full mesh as 0.
    cadre_surface basis_surface;
} work;

// meshoptimizer throws when memory runs out, which would end the program, so ask for it first.
static cadre_status check_headroom(const cadre_packed_mesh *mesh) {
    void *scratch = cadre_alloc_uninitialized((size_t)mesh->vertex_count * SCRATCH_PER_VERTEX +
                                                  (size_t)mesh->index_count * SCRATCH_PER_INDEX,
                                              1);
    const cadre_status status = scratch ? CADRE_OK : cadre_failure();
    free(scratch);
    return status;
}

static float snap(float value) {
    const float cells = 1 << WELD_BITS;
    return rintf(value * cells) / cells + 0.0f; // Adding 0 turns -0 into it.
}

static work_vertex unpack_vertex(const cadre_packed_mesh *mesh, uint32_t index,
                                 cadre_vec3 position) {
    const cadre_shape_vertex *shape = mesh->streams[CADRE_STREAM_SHAPE];
    const cadre_surface_vertex *surface = mesh->streams[CADRE_STREAM_SURFACE];
    const cadre_extra_vertex *extra = mesh->streams[CADRE_STREAM_EXTRA];
    work_vertex vertex = {.position = {snap(position.x), snap(position.y), snap(position.z)},
                          .attributes.normal = cadre_unpack_direction(shape[index].normal)};
    if (surface) {
        vertex.attributes.uvs[0] = surface[index].uv;
        vertex.tangent = surface[index].tangent;
    }
    if (extra) {
        const uint16_t *c = extra[index].color;
        const float full = UINT16_MAX;
        vertex.attributes.uvs[1] = extra[index].second_uv;
        vertex.attributes.color = (cadre_color){(float)c[0] / full, (float)c[1] / full,
                                                (float)c[2] / full, (float)c[3] / full};
    }
    return vertex;
}

static bool unpack(work *w) {
    const cadre_shape_vertex *shape = w->mesh->streams[CADRE_STREAM_SHAPE];
    cadre_box bounds = cadre_box_empty();
    for (uint32_t i = 0; i < w->mesh->vertex_count; i++)
        cadre_box_include(&bounds, shape[i].position);
    const cadre_vec3 center = cadre_box_center(bounds);
    const cadre_vec3 extent = cadre_box_extent(bounds);
    w->scale = fmaxf(extent.x, fmaxf(extent.y, extent.z));
    if (!isnormal(w->scale) || !isnormal(1 / w->scale)) return false;
    for (uint32_t i = 0; i < w->mesh->vertex_count; i++) {
        w->positions[i] = cadre_vec3_scale(cadre_vec3_sub(shape[i].position, center), 1 / w->scale);
        w->vertices[i] = unpack_vertex(w->mesh, i, w->positions[i]);
    }
    return true;
}

static bool same_uv(cadre_vec2 a, cadre_vec2 b) { return a.x == b.x && a.y == b.y; }

static float uv_area(const work_vertex *vertices, const uint32_t *corners, int uv_set) {
    const cadre_vec2 a = vertices[corners[0]].attributes.uvs[uv_set];
    const cadre_vec2 b = vertices[corners[1]].attributes.uvs[uv_set];
    const cadre_vec2 c = vertices[corners[2]].attributes.uvs[uv_set];
    return fabsf((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

// Triangles may be merged across hard edges, but not across seams of the texture, whose two sides
// have nothing in common. `places` maps each vertex to the first at its position.
static void mark_seams(const work *w, const uint32_t *places) {
    for (uint32_t i = 0; i < w->mesh->vertex_count; i++) {
        const cadre_vec2 *own = w->vertices[i].attributes.uvs;
        const cadre_vec2 *first = w->vertices[places[i]].attributes.uvs;
        if (!same_uv(own[0], first[0]) || !same_uv(own[1], first[1]))
            w->seams[i] = w->seams[places[i]] = meshopt_SimplifyVertex_Protect;
    }
}

static void keep_triangles_with_area(work *w, const uint32_t *places) {
    double uv_areas[2] = {0};
    for (size_t i = 0; i < w->mesh->index_count; i += 3) {
        const uint32_t *corners = w->welded + i;
        const uint32_t a = places[corners[0]];
        const uint32_t b = places[corners[1]];
        const uint32_t c = places[corners[2]];
        if (a == b || b == c || c == a) continue;
        for (int set = 0; set < 2; set++) uv_areas[set] += uv_area(w->vertices, corners, set);
        memmove(w->welded + w->welded_count, corners, 3 * sizeof *corners);
        w->welded_count += 3;
    }
    for (int set = 0; set < 2; set++) w->uv_areas[set] = (float)fmin(uv_areas[set], FLT_MAX);
}

static cadre_status weld(work *w) {
    const cadre_packed_mesh *mesh = w->mesh;
    uint32_t *places = cadre_alloc_uninitialized(mesh->vertex_count, sizeof *places);
    if (!places) return cadre_failure();
    meshopt_generateShadowIndexBuffer(w->welded, mesh->indices, mesh->index_count, w->vertices,
                                      mesh->vertex_count, sizeof(work_vertex), sizeof(work_vertex));
    meshopt_generatePositionRemap(places, &w->vertices->position.x, mesh->vertex_count,
                                  sizeof(work_vertex));
    mark_seams(w, places);
    keep_triangles_with_area(w, places);
    free(places);
    return CADRE_OK;
}

// Where the next level is written. It may need as much room as the full mesh.
static uint32_t *next_indices(const work *w) {
    cadre_level_set *set = w->set;
    const size_t wanted = set->indices.count + w->mesh->index_count;
    if (CADRE_ARRAY_RESERVE(&set->indices, wanted) != CADRE_OK) return NULL;
    return set->indices.items + set->indices.count;
}

static void keep_level(cadre_level_set *set, size_t index_count, float error) {
    set->levels[set->count++] =
        (cadre_level){{(uint32_t)set->indices.count, (uint32_t)index_count}, error};
    set->indices.count += index_count;
}

static uint32_t vertices_shaded(const cadre_packed_mesh *mesh, const uint32_t *indices) {
    return meshopt_analyzeVertexCache(indices, mesh->index_count, mesh->vertex_count,
                                      VERTEX_CACHE_SIZE, 0, 0)
        .vertices_transformed;
}

// The full mesh again, if a better order saves a third of the vertex shader's work.
static cadre_status add_reordered(const work *w) {
    const cadre_packed_mesh *mesh = w->mesh;
    if (mesh->index_count / 3 < FEWEST_TO_REORDER) return CADRE_OK;
    uint32_t *indices = next_indices(w);
    if (!indices) return cadre_failure();
    meshopt_optimizeVertexCache(indices, mesh->indices, mesh->index_count, mesh->vertex_count);
    if (vertices_shaded(mesh, indices) < vertices_shaded(mesh, mesh->indices) / 3 * 2)
        keep_level(w->set, mesh->index_count, 0);
    return CADRE_OK;
}

// meshoptimizer counts a weighted change of 1 over some distance as an error of that distance.
static attributes weights_for(const work *w, size_t triangles) {
    const float normal = 0.5f;
    const float color = w->mesh->streams[CADRE_STREAM_EXTRA] ? 2 : 0;
    attributes weights = {.normal = {normal, normal, normal},
                          .color = {color, color, color, color}};
    for (int set = 0; set < 2; set++) {
        // One over the size of a triangle in the texture makes the error the distance that it
        // slides.
        const float size = sqrtf(w->uv_areas[set] / (float)triangles);
        const float weight = size > 1e-6f ? 0.25f / size : 0;
        weights.uvs[set] = (cadre_vec2){weight, weight};
    }
    return weights;
}

static float basis_error(const work *w) {
    return w->basis ? w->set->levels[w->basis - 1].error / w->scale : 0;
}

static const uint32_t *basis_indices(const work *w, size_t *count) {
    const cadre_range *range = w->basis ? &w->set->levels[w->basis - 1].indices : NULL;
    *count = range ? range->count : w->welded_count;
    return range ? w->set->indices.items + range->first : w->welded;
}

// The next level will stray about twice as far as the last, so the basis adds a tenth at most.
static cadre_status choose_basis(work *w) {
    const cadre_level_set *set = w->set;
    uint32_t basis = w->basis;
    for (uint32_t i = basis; i < set->count; i++) {
        const float error = set->levels[i].error;
        if (error > 0 && error <= 0.2f * set->levels[set->count - 1].error) basis = i + 1;
    }
    if (basis == w->basis && w->basis_surface.triangles) return CADRE_OK;
    w->basis = basis;
    size_t count = 0;
    const uint32_t *indices = basis_indices(w, &count);
    cadre_surface_free(&w->basis_surface);
    return cadre_surface_build(w->positions, indices, count, &w->basis_surface);
}

static cadre_status measure(const work *w, const uint32_t *indices, size_t count, float *error) {
    cadre_surface surface;
    CADRE_TRY(cadre_surface_build(w->positions, indices, count, &surface));
    *error = cadre_surface_distance(&surface, &w->basis_surface, *error, w->cancel);
    cadre_surface_free(&surface);
    return CADRE_OK;
}

// Adds a level of about `target` indices, unless it cannot get below `most` or is too crude.
static cadre_status add_simplified(work *w, size_t target, size_t most) {
    uint32_t *indices = next_indices(w);
    if (!indices) return cadre_failure();
    CADRE_TRY(choose_basis(w));
    size_t count = 0;
    const uint32_t *from = basis_indices(w, &count);
    const attributes weights = weights_for(w, target / 3);
    float error = 0;
    count = meshopt_simplifyWithAttributes(
        indices, from, count, &w->vertices->position.x, w->mesh->vertex_count, sizeof(work_vertex),
        (const float *)&w->vertices->attributes, sizeof(work_vertex), (const float *)&weights,
        sizeof weights / (sizeof(float)), w->seams, target, 1,
        meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive, &error);
    if (count == 0 || count > most) return CADRE_OK;

    // Welding moved vertices by up to a cell's diagonal.
    const float weld_error = 2.0f / (1 << WELD_BITS);
    error = fmaxf(error, weld_error);
    CADRE_TRY(measure(w, indices, count, &error));
    error = (error + (w->basis ? basis_error(w) : weld_error)) * w->scale;
    if (*w->cancel || !(error < w->scale)) return CADRE_OK;
    meshopt_optimizeVertexCache(indices, indices, count, w->mesh->vertex_count);
    cadre_level_set *set = w->set;
    keep_level(set, count, fmaxf(error, set->count ? set->levels[set->count - 1].error : 0));
    return CADRE_OK;
}

// Each level has half the triangles of the one before, or down to a quarter where the levels that
// are left would otherwise not get near the fewest.
static cadre_status add_levels(work *w) {
    cadre_level_set *set = w->set;
    size_t triangles = w->welded_count / 3;
    while (set->count < CADRE_COUNT_OF(set->levels) && triangles / 2 >= FEWEST_TRIANGLES &&
           !*w->cancel) {
        const uint32_t made = set->count;
        const float levels_left = (float)(CADRE_COUNT_OF(set->levels) - made);
        const float even_share = powf(2.0f * FEWEST_TRIANGLES / (float)triangles, 1 / levels_left);
        const size_t target = (size_t)((float)triangles * fminf(fmaxf(even_share, 0.25f), 0.5f));
        CADRE_TRY(add_simplified(w, 3 * target, 3 * (triangles * 3 / 4)));
        if (set->count == made) break;
        triangles = set->levels[made].indices.count / 3;
    }
    return CADRE_OK;
}

static cadre_status run(work *w) {
    const cadre_packed_mesh *mesh = w->mesh;
    CADRE_TRY(cadre_resize(&w->positions, mesh->vertex_count, sizeof *w->positions));
    CADRE_TRY(cadre_resize(&w->vertices, mesh->vertex_count, sizeof *w->vertices));
    CADRE_TRY(cadre_resize(&w->welded, mesh->index_count, sizeof *w->welded));
    w->seams = cadre_alloc(mesh->vertex_count, 1);
    if (!w->seams) return cadre_failure();
    CADRE_TRY(check_headroom(mesh));
    if (!unpack(w)) return CADRE_OK;
    CADRE_TRY(weld(w));
    CADRE_TRY(add_reordered(w));
    return add_levels(w);
}

void cadre_simplify(const cadre_packed_mesh *mesh, const atomic_bool *cancel,
                    cadre_level_set *set) {
    work w = {.mesh = mesh, .cancel = cancel, .set = set};
    run(&w); // Whatever stopped it, the levels made so far are sound.
    cadre_surface_free(&w.basis_surface);
    free(w.positions);
    free(w.vertices);
    free(w.seams);
    free(w.welded);
}
