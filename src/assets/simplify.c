// meshoptimizer chooses each level's triangles. The level then gets vertices of its own, fitted to
// the surface, and its error is measured: meshoptimizer's figure is an average over planes, which
// can be well short of the worst distance.
#include "assets/simplify.h"

#include "assets/lost_parts.h"
#include "assets/surface_distance.h"
#include "assets/surface_fit.h"
#include "base/values.h"

#include <meshoptimizer.h>

enum {
    LAST_LEVEL_TRIANGLES = 20,
    FEWEST_TO_REORDER = 2048,
    VERTEX_CACHE_SIZE = 16,
    // What welding and meshoptimizer take at most, with all attributes in use.
    SCRATCH_PER_VERTEX = 512,
    SCRATCH_PER_INDEX = 64,
};

// meshoptimizer counts a weighted change of 1 in an attribute, over some distance, as an error of
// that distance. Its figure also holds the error of shape that fitting halves, so half of it is
// taken as the error in looks.
static const float normal_weight = 1.0f, color_weight = 4.0f, uv_weight = 0.2f;
static const float share_in_looks = 0.5f;

typedef struct work {
    const cadre_packed_mesh *mesh;
    const atomic_bool *cancel;
    cadre_level_set *set;
    cadre_welded_mesh welded;
    cadre_stage stages[CADRE_MAX_LEVELS];
    uint32_t stage_count;
    // Scratch, by vertex of the full mesh.
    cadre_vec3 *fitted, *fitted_welded; // In the mesh's units, and in the welded mesh's.
    uint32_t *renumbering;
} work;

// meshoptimizer throws when memory runs out, which would end the program, so ask for it first.
static cadre_status check_headroom(const cadre_packed_mesh *mesh) {
    const size_t size = (size_t)mesh->vertex_count * SCRATCH_PER_VERTEX +
                        (size_t)mesh->index_count * SCRATCH_PER_INDEX;
    void *scratch = cadre_alloc_uninitialized(size, 1);
    const cadre_status status = scratch ? CADRE_OK : cadre_failure();
    free(scratch);
    return status;
}

// Where the next level's indices are to be written, in cache order. Returns NULL on failure.
static uint32_t *order_for_cache(const work *w, const uint32_t *indices, size_t count) {
    cadre_packed_mesh *data = &w->set->data;
    if (cadre_resize(&data->indices, data->index_count + count, sizeof *indices) != CADRE_OK)
        return nullptr;
    uint32_t *ordered = data->indices + data->index_count;
    meshopt_optimizeVertexCache(ordered, indices, count, w->mesh->vertex_count);
    return ordered;
}

static void keep_level(cadre_level_set *set, size_t index_count, float error) {
    set->levels[set->count++] =
        (cadre_level){{set->data.index_count, (uint32_t)index_count}, error};
    set->data.index_count += (uint32_t)index_count;
}

static uint32_t vertices_shaded(const cadre_packed_mesh *mesh, const uint32_t *indices) {
    return meshopt_analyzeVertexCache(indices, mesh->index_count, mesh->vertex_count,
                                      VERTEX_CACHE_SIZE, 0, 0)
        .vertices_transformed;
}

// The full mesh again, if a better order saves a quarter of the vertex shader's work.
static cadre_status add_reordered(const work *w) {
    const cadre_packed_mesh *mesh = w->mesh;
    if (mesh->index_count / 3 < FEWEST_TO_REORDER) return CADRE_OK;
    const uint32_t *indices = order_for_cache(w, mesh->indices, mesh->index_count);
    if (!indices) return cadre_failure();
    if (vertices_shaded(mesh, indices) >= vertices_shaded(mesh, mesh->indices) / 4 * 3)
        return CADRE_OK;
    keep_level(w->set, mesh->index_count, 0);
    w->set->reordered_count = mesh->index_count;
    return CADRE_OK;
}

static cadre_vertex_attributes weights_for(const work *w, size_t triangles) {
    const float color = w->mesh->streams[CADRE_STREAM_EXTRA] ? color_weight : 0;
    cadre_vertex_attributes weights = {.normal = {normal_weight, normal_weight, normal_weight},
                                       .color = {color, color, color, color}};
    for (int set = 0; set < 2; set++) {
        // Dividing by a triangle's size in the texture makes the error follow how far that slides.
        const double size = sqrt(w->welded.uv_areas[set] / (double)triangles);
        const float weight = size > 1e-6 ? (float)(uv_weight / size) : 0;
        weights.uvs[set] = (cadre_vec2){weight, weight};
    }
    return weights;
}

// What the next level is made from and measured against. To save time, that is the coarsest stage
// whose own error, which has to be added, is small beside the level's.
static const cadre_stage *choose_basis(const work *w) {
    const cadre_stage *last = &w->stages[w->stage_count - 1];
    const cadre_stage *basis = last;
    while (basis > w->stages && basis->error > 0.15f * last->error) basis--;
    return basis;
}

static cadre_status choose_triangles(const work *w, const cadre_stage *basis, size_t triangles,
                                     cadre_stage *level) {
    const cadre_welded_vertex *vertices = w->welded.vertices;
    const cadre_vertex_attributes weights = weights_for(w, triangles);
    CADRE_TRY(cadre_resize(&level->indices, basis->index_count, sizeof *level->indices));
    level->index_count = meshopt_simplifyWithAttributes(
        level->indices, basis->indices, basis->index_count, (const float *)vertices,
        w->mesh->vertex_count, sizeof *vertices, (const float *)&vertices->attributes,
        sizeof *vertices, (const float *)&weights, sizeof weights / (sizeof(float)),
        w->welded.seams, 3 * triangles, 1 / share_in_looks,
        meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive, &level->error);
    level->error = fmaxf(level->error * share_in_looks, CADRE_WELD_CELL);
    return cadre_resize(&level->indices, level->index_count, sizeof *level->indices);
}

// Vertices at one place move together, and stay within the bounds that culling goes by.
static cadre_status fit(const work *w, const cadre_stage *basis, cadre_stage *level) {
    const cadre_welded_mesh *welded = &w->welded;
    const cadre_shape_vertex *shape = w->mesh->streams[CADRE_STREAM_SHAPE];
    cadre_vec3 *moves = cadre_alloc(w->mesh->vertex_count, sizeof *moves);
    if (!moves) return cadre_failure();
    const cadre_status status = cadre_surface_fit(&basis->surface, welded, w->mesh->vertex_count,
                                                  level->indices, level->index_count, moves);
    for (size_t i = 0; i < level->index_count && status == CADRE_OK; i++) {
        const uint32_t vertex = level->indices[i];
        const uint32_t place = welded->places[vertex];
        const cadre_vec3 moved =
            cadre_vec3_add(shape[place].position, cadre_vec3_scale(moves[place], welded->scale));
        w->fitted[vertex] = cadre_box_nearest(&welded->bounds, moved);
        w->fitted_welded[vertex] = cadre_welded_position(welded, w->fitted[vertex]);
    }
    free(moves);
    CADRE_TRY(status);
    cadre_surface_free(&level->surface);
    return cadre_surface_build(w->fitted_welded, level->indices, level->index_count,
                               &level->surface);
}

// Appends the level and the vertices that it uses, in the order in which they are fetched.
static cadre_status store(const work *w, const cadre_stage *level) {
    cadre_packed_mesh *data = &w->set->data;
    uint32_t *indices = order_for_cache(w, level->indices, level->index_count);
    if (!indices) return cadre_failure();
    const size_t first = data->vertex_count;
    const size_t used = meshopt_optimizeVertexFetchRemap(w->renumbering, indices,
                                                         level->index_count, w->mesh->vertex_count);
    for (cadre_stream stream = 0; stream < CADRE_STREAM_COUNT; stream++) {
        if (!w->mesh->streams[stream]) continue;
        const size_t stride = cadre_stream_stride(stream);
        CADRE_TRY(cadre_resize(&data->streams[stream], first + used, stride));
        meshopt_remapVertexBuffer((char *)data->streams[stream] + first * stride,
                                  w->mesh->streams[stream], w->mesh->vertex_count, stride,
                                  w->renumbering);
    }
    cadre_shape_vertex *shape = data->streams[CADRE_STREAM_SHAPE];
    for (size_t i = 0; i < level->index_count; i++) {
        const uint32_t vertex = indices[i];
        indices[i] = (uint32_t)first + w->renumbering[vertex];
        shape[indices[i]].position = w->fitted[vertex];
    }
    data->vertex_count += (uint32_t)used;
    keep_level(w->set, level->index_count, level->error * w->welded.scale);
    return CADRE_OK;
}

// Sets `*added` unless the level saves too little, or strays by half the mesh's size.
static cadre_status add_simplified(work *w, size_t triangles, bool *added) {
    const cadre_stage *basis = choose_basis(w);
    const cadre_stage *previous = &w->stages[w->stage_count - 1];
    cadre_stage *level = &w->stages[w->stage_count++];
    *added = false;
    CADRE_TRY(choose_triangles(w, basis, triangles, level));
    const size_t chosen = level->index_count, most = previous->index_count / 5 * 4;
    if (chosen == 0 || chosen > most) return CADRE_OK;
    CADRE_TRY(fit(w, basis, level));
    CADRE_TRY(cadre_restore_lost_parts(&w->welded, w->mesh->vertex_count, basis, level));
    if (level->index_count > most) return CADRE_OK;
    if (level->index_count > chosen) CADRE_TRY(fit(w, basis, level));
    const float distance =
        cadre_surface_distance(&level->surface, &basis->surface, level->error, w->cancel);
    level->error = fmaxf(basis->error + distance, previous->error);
    *added = level->error < 1 && !*w->cancel;
    return *added ? store(w, level) : CADRE_OK;
}

// The levels are spread evenly down to the last, with a quarter to two thirds of the triangles of
// the one before. The closer they are, the nearer the renderer gets to the error that it may make.
static cadre_status add_levels(work *w) {
    for (bool added = true; added && w->set->count < CADRE_COUNT_OF(w->set->levels);) {
        const size_t triangles = w->stages[w->stage_count - 1].index_count / 3;
        if (triangles <= LAST_LEVEL_TRIANGLES || *w->cancel) break;
        const size_t levels_left = CADRE_COUNT_OF(w->set->levels) - w->set->count;
        const float share = powf(LAST_LEVEL_TRIANGLES / (float)triangles, 1 / (float)levels_left);
        CADRE_TRY(add_simplified(w, (size_t)((float)triangles * cadre_clamp(share, 0.25f, 0.66f)),
                                 &added));
    }
    return CADRE_OK;
}

static cadre_status run(work *w) {
    const uint32_t vertex_count = w->mesh->vertex_count;
    CADRE_TRY(check_headroom(w->mesh));
    CADRE_TRY(cadre_mesh_weld(w->mesh, &w->welded));
    if (w->welded.index_count == 0) return CADRE_OK;
    CADRE_TRY(add_reordered(w));
    CADRE_TRY(cadre_resize(&w->fitted, vertex_count, sizeof *w->fitted));
    CADRE_TRY(cadre_resize(&w->fitted_welded, vertex_count, sizeof *w->fitted_welded));
    CADRE_TRY(cadre_resize(&w->renumbering, vertex_count, sizeof *w->renumbering));

    // Its error is for the triangles that welding closed up.
    cadre_stage *full = &w->stages[w->stage_count++];
    *full = (cadre_stage){w->welded.indices, w->welded.index_count, .error = 2 * CADRE_WELD_CELL};
    w->welded.indices = nullptr;
    CADRE_TRY(
        cadre_surface_build(w->welded.positions, full->indices, full->index_count, &full->surface));
    return add_levels(w);
}

void cadre_simplify(const cadre_packed_mesh *mesh, const atomic_bool *cancel,
                    cadre_level_set *set) {
    work w = {.mesh = mesh, .cancel = cancel, .set = set};
    run(&w); // Whatever stopped it, the levels made so far are sound.
    for (uint32_t i = 0; i < w.stage_count; i++) {
        free(w.stages[i].indices);
        cadre_surface_free(&w.stages[i].surface);
    }
    cadre_welded_mesh_free(&w.welded);
    free(w.fitted);
    free(w.fitted_welded);
    free(w.renumbering);
}
