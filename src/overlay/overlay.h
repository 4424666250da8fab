// What an overlay has collected. Lengths are in pixels.
#ifndef CADRE_OVERLAY_OVERLAY_H
#define CADRE_OVERLAY_OVERLAY_H

#include "base/values.h"
#include "overlay/layout.h"

#include <assert.h>

// Linear with straight alpha, from 0 to 65535, which is finer than 8-bit sRGB even near black.
typedef struct cadre_ink {
    uint16_t rgba[4];
} cadre_ink;

static inline cadre_ink cadre_ink_of(cadre_color color) {
    const cadre_color c = cadre_color_or(color, CADRE_WHITE);
    const float values[4] = {c.r, c.g, c.b, c.a};
    cadre_ink ink;
    for (int i = 0; i < 4; i++)
        ink.rgba[i] = (uint16_t)(int32_t)(cadre_clamp(values[i], 0, 1) * 65535 + 0.5f);
    return ink;
}

typedef enum cadre_quad_kind { // Mirrored in quads.wgsl, which says what `shape` is for each.
    CADRE_QUAD_GLYPH,
    CADRE_QUAD_BOX,
    CADRE_QUAD_STROKE,
    CADRE_QUAD_IMAGE,
} cadre_quad_kind;

typedef struct cadre_edges {
    float left, top, right, bottom;
} cadre_edges;

typedef struct cadre_quad { // Mirrors Quad in quads.wgsl.
    cadre_edges edges;
    cadre_vec4 shape;
    cadre_ink ink;
    uint16_t kind, layer;
    float radius;
    cadre_vec3 position; // For a label, the point in the world that `edges` are counted from.
} cadre_quad;

static_assert(sizeof(cadre_quad) == 60, "must have no padding");

typedef struct cadre_segment { // Mirrors Segment in lines.wgsl.
    cadre_vec3 from, to;
    float width, fade_distance;
    cadre_ink ink;
} cadre_segment;

static_assert(sizeof(cadre_segment) == 40, "must have no padding");

// The GPU's copy of an array.
typedef struct cadre_mirror {
    WGPUBuffer buffer;
    size_t bytes; // That it has. Arrays only grow until they are cleared.
    uint64_t encoders_lost;
} cadre_mirror;

typedef CADRE_ARRAY(cadre_quad) cadre_quads;
typedef CADRE_ARRAY(cadre_segment) cadre_segments;

// What images are read from. It holds a reference to one of the two, unless it is zeroed.
typedef struct cadre_image_source {
    cadre_texture *texture;
    WGPUTextureView target_view;
    bool pixelated;
} cadre_image_source;

// Quads on the screen that can be drawn together. It ends where the next one starts.
typedef struct cadre_batch {
    uint32_t first;
    cadre_edges clip;
    uint32_t source; // An index, or CADRE_NONE while it has no image.
} cadre_batch;

enum { CADRE_FRAME_HISTORY = 100 };

struct cadre_overlay {
    cadre_context *context;
    float scale;

    cadre_quads quads, labels;
    cadre_segments lines, top_lines;
    cadre_mirror quad_mirror, label_mirror, line_mirror, top_line_mirror;
    CADRE_ARRAY(cadre_batch) batches;
    CADRE_ARRAY(cadre_image_source) sources;
    CADRE_ARRAY(cadre_edges) clips; // Each is already cut to the one before.

    cadre_glyph_cache glyphs;
    cadre_layout layout;
    CADRE_ARRAY(char) formatted;

    WGPUBuffer world_uniforms, screen_uniforms;
    cadre_draw_list *world_list, *screen_list;

    struct {
        float milliseconds[CADRE_FRAME_HISTORY]; // A ring.
        size_t count;
        double last_time; // 0 before the first reading.
    } history;
};

// Places are kept this near to the origin, where floats still tell quarters of a pixel apart.
#define CADRE_FARTHEST_PIXEL 0x1p21f

static inline float cadre_snap(float pixels) {
    return floorf(cadre_clamp(pixels, -CADRE_FARTHEST_PIXEL, CADRE_FARTHEST_PIXEL) + 0.5f);
}

// The clip in force.
cadre_edges cadre_overlay_clip(const cadre_overlay *overlay);

// Makes sure that quads appended to the screen's are drawn under the clip in force, and with
// `source` unless that is NULL.
cadre_status cadre_overlay_batch(cadre_overlay *overlay, const cadre_image_source *source);

// Refuses an array that no buffer could hold, so that the call that asks too much is what fails.
cadre_status cadre_overlay_check_room(const cadre_overlay *overlay, size_t has, size_t more,
                                      size_t item_size);

// Returns from the calling function, naming it and the argument, unless that is finite.
#define CADRE_REQUIRE_FINITE(value)                                                                \
    do {                                                                                           \
        if (!CADRE_IS_FINITE(value))                                                               \
            return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: %s holds NaN or infinity",        \
                              __func__, #value);                                                   \
    } while (0)

// Refuses a length that is negative, NaN or infinite.
cadre_status cadre_check_length(const char *caller, const char *name, float value);

#endif
