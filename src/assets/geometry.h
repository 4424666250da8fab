// The large buffers that all meshes share, and the layout of what is in them.
#ifndef CADRE_ASSETS_GEOMETRY_H
#define CADRE_ASSETS_GEOMETRY_H

#include "base/ranges.h"
#include "gpu/resources.h"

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
} cadre_geometry;

#endif
