// Rectangles, panels, strokes, images and clips.
#include "assets/texture.h"
#include "gpu/target.h"
#include "overlay/overlay.h"

bool cadre_area_contains(cadre_area area, cadre_vec2 point) {
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

// An area with a negative width or height is empty.
static cadre_edges snap_area(const cadre_overlay *overlay, cadre_area area) {
    const float scale = overlay->scale;
    return (cadre_edges){cadre_snap(area.x * scale), cadre_snap(area.y * scale),
                         cadre_snap((area.x + area.width) * scale),
                         cadre_snap((area.y + area.height) * scale)};
}

static cadre_edges intersect(cadre_edges a, cadre_edges b) {
    const float left = CADRE_MAX(a.left, b.left);
    const float top = CADRE_MAX(a.top, b.top);
    return (cadre_edges){left, top, fmaxf(left, fminf(a.right, b.right)),
                         fmaxf(top, fminf(a.bottom, b.bottom))};
}

static float in_pixels(const cadre_overlay *overlay, float points) {
    return cadre_clamp(points * overlay->scale, -CADRE_FARTHEST_PIXEL, CADRE_FARTHEST_PIXEL);
}

// The quads lie within the first.
static cadre_status add_quads(cadre_overlay *overlay, const cadre_quad *quads, size_t count,
                              const cadre_image_source *source) {
    const cadre_edges seen = intersect(quads->edges, cadre_overlay_clip(overlay));
    if (seen.left == seen.right || seen.top == seen.bottom) return CADRE_OK;
    CADRE_TRY(cadre_overlay_check_room(overlay, overlay->quads.count, count, sizeof *quads));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&overlay->quads, overlay->quads.count + count));
    CADRE_TRY(cadre_overlay_batch(overlay, source));
    for (size_t i = 0; i < count; i++) overlay->quads.items[overlay->quads.count++] = quads[i];
    return CADRE_OK;
}

cadre_status cadre_overlay_rect(cadre_overlay *overlay, cadre_area area, cadre_color color) {
    CADRE_REQUIRE(overlay);
    CADRE_REQUIRE_FINITE(area);
    CADRE_REQUIRE_FINITE(color);
    const cadre_quad quad = {
        .kind = CADRE_QUAD_BOX, .edges = snap_area(overlay, area), .ink = cadre_ink_of(color)};
    return add_quads(overlay, &quad, 1, nullptr);
}

cadre_status cadre_overlay_panel(cadre_overlay *overlay, cadre_area area,
                                 const cadre_panel_style *style) {
    CADRE_REQUIRE(overlay);
    CADRE_REQUIRE_FINITE(area);
    const cadre_panel_style panel = style ? *style : (cadre_panel_style){};
    CADRE_REQUIRE_FINITE(panel.color);
    CADRE_REQUIRE_FINITE(panel.border_color);
    CADRE_TRY(cadre_check_length(__func__, "radius", panel.radius));
    CADRE_TRY(cadre_check_length(__func__, "border", panel.border));
    const cadre_color shade = {0, 0, 0, 0.8f};
    const cadre_quad fill = {.kind = CADRE_QUAD_BOX,
                             .edges = snap_area(overlay, area),
                             .ink = cadre_ink_of(cadre_color_or(panel.color, shade)),
                             .radius = in_pixels(overlay, panel.radius)};
    cadre_quad quads[] = {fill, fill};
    quads[1].ink = cadre_ink_of(panel.border_color);
    quads[1].shape.x = fmaxf(cadre_snap(panel.border * overlay->scale), 1);
    return add_quads(overlay, quads, panel.border > 0 ? 2 : 1, nullptr);
}

cadre_status cadre_overlay_stroke(cadre_overlay *overlay, cadre_vec2 from, cadre_vec2 to,
                                  float width, cadre_color color) {
    CADRE_REQUIRE(overlay);
    CADRE_REQUIRE_FINITE(from);
    CADRE_REQUIRE_FINITE(to);
    CADRE_REQUIRE_FINITE(color);
    CADRE_TRY(cadre_check_length(__func__, "width", width));
    const cadre_vec4 ends = {in_pixels(overlay, from.x), in_pixels(overlay, from.y),
                             in_pixels(overlay, to.x), in_pixels(overlay, to.y)};
    const float radius = in_pixels(overlay, cadre_or_default(width, 1)) / 2;
    const float reach = radius + 1;
    const cadre_quad quad = {.kind = CADRE_QUAD_STROKE,
                             .edges = {fminf(ends.x, ends.z) - reach, fminf(ends.y, ends.w) - reach,
                                       fmaxf(ends.x, ends.z) + reach,
                                       fmaxf(ends.y, ends.w) + reach},
                             .shape = ends,
                             .ink = cadre_ink_of(color),
                             .radius = radius};
    return add_quads(overlay, &quad, 1, nullptr);
}

static cadre_status check_source(const cadre_overlay *overlay, const cadre_picture *picture) {
    const cadre_texture *texture = picture->texture;
    const cadre_target *target = picture->target;
    const char *fault = nullptr;
    if (!texture == !target) {
        fault = "give either a texture or a target";
    } else if ((target ? target->context : texture->assets->context) != overlay->context) {
        fault = "the picture belongs to another context";
    } else if (target && target->pixel_format != CADRE_PIXEL_RGBA8) {
        fault = "the target must be RGBA8";
    } else if (target && cadre_target_is_window(target)) {
        fault = "a window cannot be shown as an image; draw into an off-screen target";
    }
    return fault ? CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT, "cadre_overlay_picture: %s", fault)
                 : CADRE_OK;
}

// As shares of the picture's size. A negative width or height mirrors it.
static cadre_vec4 source_corners(const cadre_picture *picture) {
    const cadre_area s = picture->source;
    if (s.x == 0 && s.y == 0 && s.width == 0 && s.height == 0) return (cadre_vec4){0, 0, 1, 1};
    const cadre_target *target = picture->target;
    const float width = (float)(target ? target->width : picture->texture->pool->array.desc.width);
    const float height =
        (float)(target ? target->height : picture->texture->pool->array.desc.height);
    return (cadre_vec4){s.x / width, s.y / height, (s.x + s.width) / width,
                        (s.y + s.height) / height};
}

cadre_status cadre_overlay_picture(cadre_overlay *overlay, cadre_area area,
                                   const cadre_picture *picture) {
    CADRE_REQUIRE(overlay);
    CADRE_REQUIRE(picture);
    CADRE_REQUIRE_FINITE(area);
    CADRE_REQUIRE_FINITE(picture->source);
    CADRE_REQUIRE_FINITE(picture->tint);
    CADRE_TRY(cadre_check_length(__func__, "radius", picture->radius));
    CADRE_TRY(check_source(overlay, picture));
    const cadre_image_source source = {.texture = picture->texture,
                                       .target_view =
                                           picture->target ? picture->target->view : nullptr,
                                       .pixelated = picture->pixelated};
    const cadre_quad quad = {.kind = CADRE_QUAD_IMAGE,
                             .edges = snap_area(overlay, area),
                             .shape = source_corners(picture),
                             .ink = cadre_ink_of(picture->tint),
                             .layer = picture->texture ? (uint16_t)picture->texture->layer : 0,
                             .radius = in_pixels(overlay, picture->radius)};
    return add_quads(overlay, &quad, 1, &source);
}

cadre_status cadre_overlay_push_clip(cadre_overlay *overlay, cadre_area area) {
    CADRE_REQUIRE(overlay);
    CADRE_REQUIRE_FINITE(area);
    const cadre_edges clip = intersect(snap_area(overlay, area), cadre_overlay_clip(overlay));
    return CADRE_ARRAY_PUSH(&overlay->clips, clip);
}

cadre_status cadre_overlay_pop_clip(cadre_overlay *overlay) {
    CADRE_REQUIRE(overlay);
    if (!overlay->clips.count) {
        return CADRE_FAIL(CADRE_ERROR_OUT_OF_ORDER,
                          "%s: there is no clip; call cadre_overlay_push_clip() first", __func__);
    }
    overlay->clips.count--;
    return CADRE_OK;
}
