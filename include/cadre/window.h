/// A window to draw into, and its input.
///
///     cadre_window *window = cadre_window_create(NULL);
///     cadre_context_desc desc = {.surface = cadre_window_surface(window)};
///
/// <cadre/loop.h> and <cadre/app.h> do this for you. Windows belong to the main thread. Cadre
/// starts SDL's video only to open one, and leaves the program's signal handlers alone.
#ifndef CADRE_WINDOW_H
#define CADRE_WINDOW_H

#include <cadre/context.h>
#include <cadre/input.h>

typedef struct cadre_window cadre_window;

typedef struct cadre_window_desc {
    const char *title;      ///< NULL means "Cadre".
    uint32_t width, height; ///< Logical, so a dense display has more pixels; 0 means 1280 and 720.
    bool fullscreen;
    bool fixed_size;
    bool gamepads; ///< Look for gamepads, which adds to the start-up time.
} cadre_window_desc;

/// `desc` may be NULL. Fails with CADRE_ERROR_NO_DISPLAY, or CADRE_ERROR_NO_ADAPTER if no graphics
/// driver can draw to the display.
CADRE_API cadre_window *cadre_window_create(const cadre_window_desc *desc);

/// Release the context or the target that draws into the window first.
CADRE_API void cadre_window_release(cadre_window *window);

/// For the `surface` of a context's or a target's descriptor. It lives as long as the window.
CADRE_API const cadre_surface_source *cadre_window_surface(const cadre_window *window);

/// Gathers what has happened since the last poll. If nothing has, it sleeps until something does,
/// for `wait_seconds` at most: 0 returns at once and INFINITY has no limit.
CADRE_API cadre_status cadre_window_poll(cadre_window *window, float wait_seconds);

/// What the last poll found. It lives as long as the window. NULL gives an input with nothing in
/// it.
CADRE_API const cadre_input *cadre_window_input(const cadre_window *window);

/// Pixels to a logical unit: 1 on an ordinary display, 2 on a dense one.
CADRE_API float cadre_window_scale(const cadre_window *window);

CADRE_API cadre_status cadre_window_set_title(cadre_window *window, const char *title);

/// In logical units. The window system may take its time, or refuse.
CADRE_API cadre_status cadre_window_set_size(cadre_window *window, uint32_t width, uint32_t height);

CADRE_API cadre_status cadre_window_set_fullscreen(cadre_window *window, bool fullscreen);
CADRE_API bool cadre_window_is_fullscreen(const cadre_window *window);

CADRE_API cadre_status cadre_window_set_hidden(cadre_window *window, bool hidden);

/// Hides the pointer and holds it in the window, so that its deltas have no end.
CADRE_API cadre_status cadre_window_set_pointer_captured(cadre_window *window, bool captured);

/// Starts or stops CADRE_EVENT_TEXT. While it is on, an input method may take keys for itself.
CADRE_API cadre_status cadre_window_set_text_input(cadre_window *window, bool accepted);

#endif
