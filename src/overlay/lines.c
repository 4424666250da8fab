// Lines in the world, and the figures made of them.
#include "overlay/overlay.h"

#include <stdatomic.h>

enum { LINES_A_PART = 1 << 14 }; // What is worth handing to another thread.

// Room past the end of an array of segments, which counts them only once all are known to be good.
typedef struct room {
    cadre_segments *array;
    cadre_segment *segments;
    cadre_segment model; // With the style.
} room;

static cadre_status make_room(cadre_overlay *overlay, const char *caller, size_t count,
                              const cadre_line_style *given, room *r) {
    if (!overlay) return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: overlay is NULL", caller);
    const cadre_line_style style = given ? *given : (cadre_line_style){};
    CADRE_TRY(cadre_check_length(caller, "width", style.width));
    CADRE_TRY(cadre_check_length(caller, "fade_distance", style.fade_distance));
    if (!CADRE_IS_FINITE(style.color))
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: color holds NaN or infinity", caller);
    cadre_segments *array = style.on_top ? &overlay->top_lines : &overlay->lines;
    CADRE_TRY(cadre_overlay_check_room(overlay, array->count, count, sizeof(cadre_segment)));
    CADRE_TRY(CADRE_ARRAY_RESERVE(array, array->count + CADRE_MAX(count, 1)));
    const float width = cadre_or_default(style.width, 1) * overlay->scale;
    *r = (room){.array = array,
                .segments = array->items + array->count,
                .model = {.width = CADRE_MIN(width, CADRE_FARTHEST_PIXEL),
                          .fade_distance = style.fade_distance,
                          .ink = cadre_ink_of(style.color)}};
    return CADRE_OK;
}

static bool has_finite_ends(const cadre_segment *segment) { return cadre_all_finite(segment, 6); }

static void put(const room *r, size_t index, cadre_vec3 from, cadre_vec3 to) {
    r->segments[index] = r->model;
    r->segments[index].from = from;
    r->segments[index].to = to;
}

static cadre_status keep(const room *r, const char *caller, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (has_finite_ends(&r->segments[i])) continue;
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: an end of line %zu is NaN or infinite",
                          caller, i);
    }
    r->array->count += count;
    return CADRE_OK;
}

cadre_status cadre_overlay_line(cadre_overlay *overlay, cadre_vec3 from, cadre_vec3 to,
                                const cadre_line_style *style) {
    room r;
    CADRE_TRY(make_room(overlay, __func__, 1, style, &r));
    put(&r, 0, from, to);
    return keep(&r, __func__, 1);
}

typedef struct gathering {
    cadre_lines lines; // With the strides filled in.
    room room;
    atomic_bool bad_end, bad_color;
} gathering;

// Sums of products by 0 stay 0 unless a value is NaN or infinite, and take a vector instruction.
typedef float lanes __attribute__((vector_size(16)));

static bool is_zero(lanes sum) { return sum[0] + sum[1] + sum[2] + sum[3] == 0; }

// Values are read with memcpy(), as packed structs may leave them unaligned.
static void gather(size_t begin, size_t end, void *user) {
    gathering *g = user;
    const cadre_lines lines = g->lines;
    const cadre_segment model = g->room.model;
    cadre_segment *segments = g->room.segments;
    lanes ends = {};
    lanes colors = {};
    for (size_t i = begin; i < end; i++) {
        cadre_vec3 from;
        cadre_vec3 to;
        memcpy(&from, (const char *)lines.from + i * lines.stride, sizeof from);
        memcpy(&to, (const char *)lines.to + i * lines.stride, sizeof to);
        segments[i] = (cadre_segment){from, to, model.width, model.fade_distance, model.ink};
        ends += (lanes){from.x, from.y, from.z, to.x} * 0 + (lanes){to.y, to.z, 0, 0} * 0;
        if (!lines.colors) continue;
        cadre_color color;
        memcpy(&color, (const char *)lines.colors + i * lines.color_stride, sizeof color);
        colors += (lanes){color.r, color.g, color.b, color.a} * 0;
        segments[i].ink = cadre_ink_of(color);
    }
    if (!is_zero(ends)) g->bad_end = true;
    if (!is_zero(colors)) g->bad_color = true;
}

cadre_status cadre_overlay_lines(cadre_overlay *overlay, const cadre_lines *lines,
                                 const cadre_line_style *style) {
    CADRE_REQUIRE(overlay);
    CADRE_REQUIRE(lines);
    if (lines->count == 0) return CADRE_OK;
    CADRE_REQUIRE(lines->from);
    CADRE_REQUIRE(lines->to);
    gathering g = {.lines = *lines};
    if (!g.lines.stride) g.lines.stride = sizeof(cadre_vec3);
    if (!g.lines.color_stride) g.lines.color_stride = sizeof(cadre_color);
    if (g.lines.stride < sizeof(cadre_vec3) || g.lines.color_stride < sizeof(cadre_color)) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: a stride is in bytes, and cannot be less than its value's size",
                          __func__);
    }
    CADRE_TRY(make_room(overlay, __func__, lines->count, style, &g.room));
    cadre_workers_run(overlay->context->workers, lines->count, LINES_A_PART, gather, &g);
    if (g.bad_color)
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "%s: colors hold NaN or infinity",
                          __func__);
    if (g.bad_end) return keep(&g.room, __func__, lines->count); // Which names the line.
    g.room.array->count += lines->count;
    return CADRE_OK;
}

static cadre_status add_box(cadre_overlay *overlay, const char *caller, cadre_box box,
                            cadre_mat4 world_from_box, const cadre_line_style *style) {
    room r;
    CADRE_TRY(make_room(overlay, caller, 12, style, &r));
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) return CADRE_OK;
    cadre_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        const cadre_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                   i & 4 ? box.max.z : box.min.z};
        corners[i] = cadre_mat4_point(world_from_box, corner);
    }
    size_t count = 0;
    for (int i = 0; i < 8; i++) {
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(i & axis)) put(&r, count++, corners[i], corners[i | axis]);
    }
    return keep(&r, caller, count);
}

cadre_status cadre_overlay_box(cadre_overlay *overlay, cadre_box box,
                               const cadre_line_style *style) {
    return add_box(overlay, __func__, box, cadre_mat4_identity(), style);
}

cadre_status cadre_overlay_oriented_box(cadre_overlay *overlay, cadre_box box,
                                        cadre_mat4 world_from_box, const cadre_line_style *style) {
    return add_box(overlay, __func__, box, world_from_box, style);
}

cadre_status cadre_overlay_grid(cadre_overlay *overlay, cadre_vec3 center, float spacing,
                                uint32_t cells, const cadre_line_style *style) {
    CADRE_TRY(cadre_check_length(__func__, "spacing", spacing));
    const size_t each_way = cells && spacing > 0 ? 2 * (size_t)cells + 1 : 0;
    room r;
    CADRE_TRY(make_room(overlay, __func__, 2 * each_way, style, &r));
    const float reach = spacing * (float)cells;
    const cadre_vec3 c = center;
    for (size_t i = 0; i < each_way; i++) {
        const float offset = spacing * ((float)i - (float)cells);
        put(&r, 2 * i, (cadre_vec3){c.x + offset, c.y, c.z - reach},
            (cadre_vec3){c.x + offset, c.y, c.z + reach});
        put(&r, 2 * i + 1, (cadre_vec3){c.x - reach, c.y, c.z + offset},
            (cadre_vec3){c.x + reach, c.y, c.z + offset});
    }
    return keep(&r, __func__, 2 * each_way);
}
