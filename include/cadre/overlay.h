/// Text, rectangles and images over the picture, and lines and labels in the world.
///
///     cadre_overlay *overlay = cadre_app_overlay(app);
///     cadre_overlay_text(overlay, 10, 10, NULL, "%d agents", count);
///     cadre_overlay_box(overlay, bounds, &(cadre_line_style){.color = yellow, .width = 2});
///
/// An overlay collects things, and shows them each time that it is drawn until it is cleared. The
/// App draws and clears its own every turn. It is drawn after tone mapping, so colours come out as
/// given. A colour of all zeros means white, and a NULL style is a zeroed one.
///
/// Places and sizes on the screen are in points from the top left. There are as many pixels in a
/// point as the scale says. A call that is given NaN or infinity fails and adds nothing.
#ifndef CADRE_OVERLAY_H
#define CADRE_OVERLAY_H

#include <cadre/renderer.h>
#include <cadre/texture.h>

#define CADRE_PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

typedef struct cadre_overlay cadre_overlay;
typedef struct cadre_font cadre_font;

/// A rectangle in points.
typedef struct cadre_area {
    float x, y, width, height;
} cadre_area;

CADRE_API bool cadre_area_contains(cadre_area area, cadre_vec2 point);

// Text

/// Reads a TrueType, OpenType or other outline font. The caller owns it, and an overlay that has
/// used it holds a reference of its own. A font belongs to one thread at a time.
CADRE_API cadre_font *cadre_font_load(const char *path);

/// The same from memory, which is copied.
CADRE_API cadre_font *cadre_font_parse(const void *bytes, size_t size);

CADRE_API void cadre_font_release(cadre_font *font);

typedef struct cadre_text_style {
    cadre_font *font; ///< NULL means the built-in one, which also fills the gaps of any other.
    float size;       ///< Of an em, in points; 0 means 14.
    cadre_color color;
    /// The part of the text that is put at its position: 0, 0 is the top left, 1, 1 the bottom
    /// right.
    cadre_vec2 anchor;
    float align;      ///< Of each line within the text: 0 is left, 0.5 centred and 1 right.
    float wrap_width; ///< Above 0, longer lines are broken, at a space where there is one.
    float tab_width;  ///< Between tab stops; 0 means 4 ems.
    /// With an alpha above 0, the text is on a rounded plate, which counts towards its size.
    cadre_color background;
} cadre_text_style;

/// Adds UTF-8 text, formatted as by printf(). '\n' starts a line, bytes that are not UTF-8 show as
/// U+FFFD and a character that no font has as an empty box.
CADRE_API cadre_status cadre_overlay_text(cadre_overlay *overlay, float x, float y,
                                          const cadre_text_style *style, const char *format, ...)
    CADRE_PRINTF_LIKE(5);

/// The width and height that the text would take. On failure they are 0.
CADRE_API cadre_vec2 cadre_overlay_measure_text(cadre_overlay *overlay,
                                                const cadre_text_style *style, const char *format,
                                                ...) CADRE_PRINTF_LIKE(3);

// Shapes and images. Like text, they cover what was added before them.

/// Its edges are moved to the nearest pixel boundaries, as are those of panels, images and clips.
CADRE_API cadre_status cadre_overlay_rect(cadre_overlay *overlay, cadre_area area,
                                          cadre_color color);

typedef struct cadre_panel_style {
    cadre_color color; ///< All 0 means translucent black.
    float radius;      ///< Of the corners. Half the side of a square makes a disc.
    float border;      ///< The width of an outline, inside the edge.
    cadre_color border_color;
} cadre_panel_style;

CADRE_API cadre_status cadre_overlay_panel(cadre_overlay *overlay, cadre_area area,
                                           const cadre_panel_style *style);

/// A line on the screen, with round ends.
CADRE_API cadre_status cadre_overlay_stroke(cadre_overlay *overlay, cadre_vec2 from, cadre_vec2 to,
                                            float width, cadre_color color);

typedef struct cadre_picture {
    cadre_texture *texture; ///< Give one of these two. It may be released before the drawing.
    cadre_target *target;   ///< RGBA8, shown as it is when the overlay is drawn.
    cadre_area source;      ///< The part to show, in its own pixels; all 0 means the whole.
    cadre_color tint;       ///< Multiplies it.
    float radius;           ///< Of the corners.
    bool pixelated;         ///< Take the nearest pixel instead of filtering.
} cadre_picture;

/// Stretches a picture over `area`.
CADRE_API cadre_status cadre_overlay_picture(cadre_overlay *overlay, cadre_area area,
                                             const cadre_picture *picture);

/// Until the matching pop, what is added to the screen shows only inside `area` and the clips
/// pushed before it.
CADRE_API cadre_status cadre_overlay_push_clip(cadre_overlay *overlay, cadre_area area);
CADRE_API cadre_status cadre_overlay_pop_clip(cadre_overlay *overlay);

#define CADRE_OVERLAY_STATS_WIDTH 220.0f

/// Adds a panel, with its top left at `x`, `y`, of the time between calls, the renderer's counts
/// and its GPU time for each stage. It turns cadre_renderer_set_measuring() on.
CADRE_API cadre_status cadre_overlay_stats(cadre_overlay *overlay, float x, float y,
                                           cadre_renderer *renderer);

// In the world

typedef struct cadre_line_style {
    cadre_color color;
    float width;         ///< In points, at any distance; 0 means 1.
    bool on_top;         ///< False lets the scene's opaque surfaces hide the line.
    float fade_distance; ///< Above 0, it fades out towards this many metres from the camera.
} cadre_line_style;

CADRE_API cadre_status cadre_overlay_line(cadre_overlay *overlay, cadre_vec3 from, cadre_vec3 to,
                                          const cadre_line_style *style);

/// Lines in arrays of your own. A stride is the bytes from one value to the next; 0 means packed.
/// For a path through n points, give `from = points`, `to = points + 1` and `count = n - 1`.
typedef struct cadre_lines {
    size_t count;
    const cadre_vec3 *from, *to;
    size_t stride;             ///< Of both.
    const cadre_color *colors; ///< One for each line; NULL means the style's.
    size_t color_stride;
} cadre_lines;

/// Copies the lines. If one value is bad, none is added.
CADRE_API cadre_status cadre_overlay_lines(cadre_overlay *overlay, const cadre_lines *lines,
                                           const cadre_line_style *style);

/// The twelve edges of `box`. An empty box has none.
CADRE_API cadre_status cadre_overlay_box(cadre_overlay *overlay, cadre_box box,
                                         const cadre_line_style *style);

/// The same after an affine transform, such as cadre_entity_world_matrix() gives.
CADRE_API cadre_status cadre_overlay_oriented_box(cadre_overlay *overlay, cadre_box box,
                                                  cadre_mat4 world_from_box,
                                                  const cadre_line_style *style);

/// A level grid that reaches `cells` cells, of `spacing` metres, each way from `center`.
CADRE_API cadre_status cadre_overlay_grid(cadre_overlay *overlay, cadre_vec3 center, float spacing,
                                          uint32_t cells, const cadre_line_style *style);

/// Text that is put where `position` is seen, over the scene and the lines, at the same size at any
/// distance. It is left out behind the camera.
CADRE_API cadre_status cadre_overlay_label(cadre_overlay *overlay, cadre_vec3 position,
                                           const cadre_text_style *style, const char *format, ...)
    CADRE_PRINTF_LIKE(4);

// Overlays of your own, for the manual flow or for things that stay:
//
//     cadre_overlay_clear(overlay);
//     cadre_overlay_text(overlay, 10, 10, NULL, "Hello");
//     cadre_renderer_draw_scene(renderer, frame, &view, scene);
//     cadre_overlay_draw_world(overlay, frame, renderer, &view); // After each view.
//     cadre_overlay_draw_screen(overlay, frame, NULL);           // Once, last.

/// It takes next to no time or memory until something is added.
CADRE_API cadre_overlay *cadre_overlay_create(cadre_context *context);
CADRE_API void cadre_overlay_release(cadre_overlay *overlay);

/// Removes everything, clips included, and keeps the memory.
CADRE_API void cadre_overlay_clear(cadre_overlay *overlay);

/// Sets the pixels in a point, for what is added from now on: cadre_window_scale() for a window. It
/// starts as 1.
CADRE_API cadre_status cadre_overlay_set_scale(cadre_overlay *overlay, float scale);
CADRE_API float cadre_overlay_scale(const cadre_overlay *overlay);

/// Converts pixels, such as the pointer's position or the size of the frame.
CADRE_API cadre_vec2 cadre_overlay_to_points(const cadre_overlay *overlay, cadre_vec2 pixels);

/// Draws the lines and labels as `view` sees them, into its target and viewport. `view` has to be
/// the last that `renderer` drew, as its depth is what hides lines. With a NULL `renderer`, or one
/// that has drawn nothing in this frame, nothing hides them.
CADRE_API cadre_status cadre_overlay_draw_world(cadre_overlay *overlay, cadre_frame frame,
                                                const cadre_renderer *renderer,
                                                const cadre_view *view);

/// Draws the text, shapes and images over `target`, which is RGBA8. NULL means the screen.
CADRE_API cadre_status cadre_overlay_draw_screen(cadre_overlay *overlay, cadre_frame frame,
                                                 cadre_target *target);

/// The draws that the last of each of those calls made, to inspect or to record again in a pass on
/// the same target without depth. They show the same until the overlay is next drawn.
CADRE_API const cadre_draw_list *cadre_overlay_world_list(const cadre_overlay *overlay);
CADRE_API const cadre_draw_list *cadre_overlay_screen_list(const cadre_overlay *overlay);

#endif
