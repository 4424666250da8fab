// The built-in meshes.
#include "base/memory.h"

#include <cadre/mesh.h>

enum { DEFAULT_SEGMENTS = 48, MAX_SEGMENTS = 2048 };

typedef struct builder {
    cadre_vec3 *positions, *normals;
    cadre_vec2 *uvs;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} builder;

static cadre_status check_length(const char *caller, const char *name, float value) {
    if (value > 0 && isfinite(value)) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s is %g; it must be finite and above 0",
                      caller, name, (double)value);
}

#define IS_LENGTH(value) (check_length(__func__, #value, value) == CADRE_OK)

static bool settle_segments(const char *caller, uint32_t *segments) {
    if (*segments == 0) *segments = DEFAULT_SEGMENTS;
    if (*segments >= 3 && *segments <= MAX_SEGMENTS) return true;
    cadre_error_set(*segments < 3 ? CADRE_ERROR_INVALID_ARGUMENT : CADRE_ERROR_LIMIT,
                    "%s: segments is %u; it must be from 3 to %d, or 0", caller, *segments,
                    MAX_SEGMENTS);
    return false;
}

// No shape has as many as two triangles for each vertex. One block holds all the arrays.
static bool begin(builder *shape, size_t most_vertices) {
    const size_t each = 2 * sizeof(cadre_vec3) + sizeof(cadre_vec2) + 6 * sizeof(uint32_t);
    *shape = (builder){.positions = cadre_alloc_uninitialized(most_vertices, each)};
    if (!shape->positions) return false;
    shape->normals = shape->positions + most_vertices;
    shape->uvs = (cadre_vec2 *)(shape->normals + most_vertices);
    shape->indices = (uint32_t *)(shape->uvs + most_vertices);
    return true;
}

static cadre_mesh *finish(cadre_context *context, const builder *shape) {
    cadre_mesh *mesh =
        cadre_mesh_create(context, &(cadre_mesh_desc){.vertex_count = shape->vertex_count,
                                                      .positions = shape->positions,
                                                      .normals = shape->normals,
                                                      .uvs = shape->uvs,
                                                      .indices = shape->indices,
                                                      .index_count = shape->index_count});
    free(shape->positions);
    return mesh;
}

static void add_vertex(builder *shape, cadre_vec3 position, cadre_vec3 normal, cadre_vec2 uv) {
    shape->positions[shape->vertex_count] = position;
    shape->normals[shape->vertex_count] = normal;
    shape->uvs[shape->vertex_count++] = uv;
}

static void add_triangle(builder *shape, uint32_t a, uint32_t b, uint32_t c) {
    shape->indices[shape->index_count++] = a;
    shape->indices[shape->index_count++] = b;
    shape->indices[shape->index_count++] = c;
}

// A side of the box with these half sizes. `up` is the top of the texture.
static void add_face(builder *shape, cadre_vec3 half_size, cadre_vec3 normal, cadre_vec3 up) {
    const cadre_vec3 right = cadre_vec3_cross(up, normal);
    const uint32_t first = shape->vertex_count;
    static const cadre_vec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    for (size_t i = 0; i < CADRE_COUNT_OF(corners); i++) {
        const cadre_vec3 across = cadre_vec3_add(cadre_vec3_scale(right, 2 * corners[i].x - 1),
                                                 cadre_vec3_scale(up, 1 - 2 * corners[i].y));
        add_vertex(shape, cadre_vec3_mul(cadre_vec3_add(normal, across), half_size), normal,
                   corners[i]);
    }
    add_triangle(shape, first, first + 1, first + 2);
    add_triangle(shape, first, first + 2, first + 3);
}

// The cosine and sine of a fraction of a turn, exact at the quarters so that seams and poles close.
static cadre_vec2 turn(uint32_t step, uint32_t steps) {
    static const cadre_vec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    if (4 * step % steps == 0) return quarters[4 * step / steps % 4];
    const float angle = 2 * CADRE_PI * (float)step / (float)steps;
    return (cadre_vec2){cosf(angle), sinf(angle)};
}

// A point of an outline that is turned about Y. Its x is the distance from that axis.
typedef struct ring {
    cadre_vec2 position, normal;
    float v;
} ring;

// Starts and ends at -Z, so that the middle of a texture faces +Z.
static cadre_vec3 turned(cadre_vec2 point, cadre_vec2 heading) {
    return (cadre_vec3){-point.x * heading.y, point.y, -point.x * heading.x};
}

static void add_ring(builder *shape, uint32_t segments, ring outline) {
    // On the axis, each vertex is the tip of one triangle and takes the middle of its u.
    const float shift = outline.position.x == 0 ? 0.5f : 0;
    for (uint32_t i = 0; i <= segments; i++) {
        const cadre_vec2 heading = turn(i, segments);
        add_vertex(shape, turned(outline.position, heading), turned(outline.normal, heading),
                   (cadre_vec2){((float)i + shift) / (float)segments, outline.v});
    }
}

// Fills the band between the last two rings. Seen from outside, the later one is below.
static void join_rings(builder *shape, uint32_t segments, bool upper_is_point,
                       bool lower_is_point) {
    const uint32_t first = shape->vertex_count - 2 * (segments + 1);
    for (uint32_t upper = first; upper < first + segments; upper++) {
        const uint32_t lower = upper + segments + 1;
        if (!lower_is_point) add_triangle(shape, upper, lower, lower + 1);
        if (!upper_is_point) add_triangle(shape, upper, lower + !lower_is_point, upper + 1);
    }
}

// A disc that faces up (`side` 1) or down (-1), with the texture laid flat on it.
static void add_cap(builder *shape, uint32_t segments, float radius, float height, float side) {
    const uint32_t center = shape->vertex_count;
    const cadre_vec3 normal = {0, side, 0};
    add_vertex(shape, (cadre_vec3){0, side * height / 2, 0}, normal, (cadre_vec2){0.5f, 0.5f});
    for (uint32_t i = 0; i < segments; i++) {
        const cadre_vec3 out =
            turned((cadre_vec2){1, 0}, turn(side > 0 ? i : segments - i, segments));
        add_vertex(shape, (cadre_vec3){out.x * radius, side * height / 2, out.z * radius}, normal,
                   (cadre_vec2){0.5f + out.x / 2, 0.5f + side * out.z / 2});
        add_triangle(shape, center, center + 1 + i, center + 1 + (i + 1) % segments);
    }
}

cadre_mesh *cadre_mesh_cube(cadre_context *context, float side) {
    CADRE_REQUIRE_OR_NULL(context);
    static const cadre_vec3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                         {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    builder shape;
    if (!IS_LENGTH(side) || !begin(&shape, 4 * CADRE_COUNT_OF(normals))) return nullptr;
    for (size_t i = 0; i < CADRE_COUNT_OF(normals); i++) {
        const cadre_vec3 up = {0, 1 - fabsf(normals[i].y), -normals[i].y};
        add_face(&shape, (cadre_vec3){side / 2, side / 2, side / 2}, normals[i], up);
    }
    return finish(context, &shape);
}

cadre_mesh *cadre_mesh_plane(cadre_context *context, float width, float depth) {
    CADRE_REQUIRE_OR_NULL(context);
    builder shape;
    if (!IS_LENGTH(width) || !IS_LENGTH(depth) || !begin(&shape, 4)) return nullptr;
    add_face(&shape, (cadre_vec3){width / 2, 0, depth / 2}, (cadre_vec3){0, 1, 0},
             (cadre_vec3){0, 0, -1});
    return finish(context, &shape);
}

cadre_mesh *cadre_mesh_sphere(cadre_context *context, float radius, uint32_t segments) {
    CADRE_REQUIRE_OR_NULL(context);
    if (!IS_LENGTH(radius) || !settle_segments(__func__, &segments)) return nullptr;
    const uint32_t bands = (segments + 1) / 2;
    builder shape;
    if (!begin(&shape, (size_t)(segments + 1) * (bands + 1))) return nullptr;
    for (uint32_t i = 0; i <= bands; i++) {
        const cadre_vec2 from_top = turn(i, 2 * bands);
        const cadre_vec2 normal = {from_top.y, from_top.x};
        add_ring(&shape, segments,
                 (ring){{radius * normal.x, radius * normal.y}, normal, (float)i / (float)bands});
        if (i > 0) join_rings(&shape, segments, i == 1, i == bands);
    }
    return finish(context, &shape);
}

cadre_mesh *cadre_mesh_cylinder(cadre_context *context, float radius, float height,
                                uint32_t segments) {
    CADRE_REQUIRE_OR_NULL(context);
    builder shape;
    if (!IS_LENGTH(radius) || !IS_LENGTH(height) || !settle_segments(__func__, &segments) ||
        !begin(&shape, (size_t)4 * (segments + 1)))
        return nullptr;
    add_ring(&shape, segments, (ring){{radius, height / 2}, {1, 0}, 0});
    add_ring(&shape, segments, (ring){{radius, -height / 2}, {1, 0}, 1});
    join_rings(&shape, segments, false, false);
    add_cap(&shape, segments, radius, height, 1);
    add_cap(&shape, segments, radius, height, -1);
    return finish(context, &shape);
}

cadre_mesh *cadre_mesh_torus(cadre_context *context, float radius, float tube_radius,
                             uint32_t segments) {
    CADRE_REQUIRE_OR_NULL(context);
    if (!IS_LENGTH(radius) || !IS_LENGTH(tube_radius) || !settle_segments(__func__, &segments))
        return nullptr;
    const uint32_t bands = CADRE_MAX(segments / 2, 3);
    builder shape;
    if (!begin(&shape, (size_t)(segments + 1) * (bands + 1))) return nullptr;
    for (uint32_t i = 0; i <= bands; i++) {
        const cadre_vec2 from_inside = turn(i, bands); // Over the top first.
        const cadre_vec2 normal = {-from_inside.x, from_inside.y};
        const cadre_vec2 position = {radius + tube_radius * normal.x, tube_radius * normal.y};
        add_ring(&shape, segments, (ring){position, normal, (float)i / (float)bands});
        if (i > 0) join_rings(&shape, segments, false, false);
    }
    return finish(context, &shape);
}
