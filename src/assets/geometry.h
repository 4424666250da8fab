// The large buffers that all meshes share, and the layout of what is in them.
#ifndef CADRE_ASSETS_GEOMETRY_H
#define CADRE_ASSETS_GEOMETRY_H

#include "assets/space.h"
#include "gpu/resources.h"

#include <cadre/math.h>

// A vertex has the same index in each stream, and a pipeline fetches only the streams that it uses.
typedef enum cadre_stream {
    CADRE_STREAM_SHAPE,
    CADRE_STREAM_SURFACE,
    CADRE_STREAM_EXTRA,
    CADRE_STREAM_COUNT,
} cadre_stream;

// Directions are 10 bits an axis from the lowest bits up, each stored as round(511 * v) + 511, so
// that 0 and 1 are exact. A tangent's top two bits are 3 where w is positive, else 0.
typedef struct cadre_shape_vertex {
    cadre_vec3 position;
    uint32_t normal;
} cadre_shape_vertex;

typedef struct cadre_surface_vertex {
    cadre_vec2 uv;
    uint32_t tangent;
} cadre_surface_vertex;

typedef struct cadre_extra_vertex {
    cadre_vec2 second_uv;
    uint16_t color[4]; // Linear, normalised.
} cadre_extra_vertex;

// Buffers are replaced by larger copies as they fill, so read the handles afresh for each draw.
// Each is NULL until some mesh has needed it. Streams have Vertex, Storage, CopySrc and CopyDst
// usage.
typedef struct cadre_geometry {
    WGPUBuffer streams[CADRE_STREAM_COUNT];
    WGPUBuffer indices;     // uint32_t, relative to the mesh's first vertex.
    WGPUBuffer deformation; // Storage, 32-bit words: see cadre_mesh.
    cadre_space vertex_space, index_space, deformation_space;
} cadre_geometry;

static inline size_t cadre_stream_stride(cadre_stream stream) {
    if (stream == CADRE_STREAM_SHAPE) return sizeof(cadre_shape_vertex);
    return stream == CADRE_STREAM_SURFACE ? sizeof(cadre_surface_vertex)
                                          : sizeof(cadre_extra_vertex);
}

// The most that the adapter's buffers hold, for all meshes together.
typedef struct cadre_geometry_limits {
    uint32_t vertices, indices, deformation_words;
} cadre_geometry_limits;

cadre_geometry_limits cadre_geometry_limits_of(const cadre_context *context);

// These take a range, which goes back with cadre_space_give(), and grow the buffers to reach it.
// `stream_bits` has a bit for each stream that has to, and vertices lie beyond `position`.
cadre_status cadre_geometry_take_vertices(cadre_context *context, cadre_geometry *geometry,
                                          uint32_t stream_bits, uint32_t position, uint32_t count,
                                          cadre_range *range);
cadre_status cadre_geometry_take_indices(cadre_context *context, cadre_geometry *geometry,
                                         uint32_t count, cadre_range *range);
cadre_status cadre_geometry_take_deformation(cadre_context *context, cadre_geometry *geometry,
                                             uint32_t count, cadre_range *range);

void cadre_geometry_free(cadre_geometry *geometry);

#endif
