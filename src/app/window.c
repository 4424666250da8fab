// Opening, changing and closing windows.
#include "app/window.h"

#include "base/values.h"

enum { LARGEST_SIDE = 16384 };

static cadre_status check_size(uint32_t width, uint32_t height) {
    if (width && height && width <= LARGEST_SIDE && height <= LARGEST_SIDE) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                      "a window cannot be %ux%u: each side must be from 1 to %d", width, height,
                      LARGEST_SIDE);
}

static cadre_status check_sdl(bool succeeded, const char *action) {
    if (succeeded) return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "cannot %s: %s", action, SDL_GetError());
}

static int scaled(uint32_t length, float scale) {
    return (int)cadre_clamp(roundf((float)length * scale), 1, LARGEST_SIDE);
}

static cadre_status start_subsystem(cadre_window *window, SDL_InitFlags subsystem) {
    if (!SDL_InitSubSystem(subsystem)) return check_sdl(false, "start SDL");
    window->subsystems |= subsystem;
    return CADRE_OK;
}

static void close_window(cadre_window *window) {
    for (size_t i = 0; i < CADRE_MAX_GAMEPADS; i++)
        if (window->gamepads[i]) SDL_CloseGamepad(window->gamepads[i]);
    if (window->metal_view) SDL_Metal_DestroyView(window->metal_view);
    if (window->handle) SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(window->subsystems);
    cadre_input_queue_free(&window->queue);
    *window = (cadre_window){};
}

static cadre_status open_window(cadre_window *window, const cadre_window_desc *desc) {
    if (start_subsystem(window, SDL_INIT_VIDEO) != CADRE_OK)
        return CADRE_FAIL(CADRE_ERROR_NO_DISPLAY, "no display: %s", SDL_GetError());
    window->unit_scale = cadre_or_default(SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay()), 1);
    const SDL_WindowFlags flags = cadre_window_surface_flag() | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                  (desc->fixed_size ? 0 : SDL_WINDOW_RESIZABLE) |
                                  (desc->fullscreen ? SDL_WINDOW_FULLSCREEN : 0);
    window->handle = SDL_CreateWindow(desc->title, scaled(desc->width, window->unit_scale),
                                      scaled(desc->height, window->unit_scale), flags);
    if (!window->handle)
        return CADRE_FAIL(CADRE_ERROR_NO_ADAPTER, "no graphics driver can draw to this display: %s",
                          SDL_GetError());
    CADRE_TRY(check_sdl(SDL_SetPointerProperty(SDL_GetWindowProperties(window->handle),
                                               CADRE_WINDOW_PROPERTY, window),
                        "open a window"));
    cadre_window_follow_scale(window);
    return cadre_window_attach_surface(window);
}

#if defined(SDL_PLATFORM_WINDOWS) || defined(SDL_PLATFORM_APPLE)
#define HAS_ONE_WINDOW_SYSTEM true
#else
#define HAS_ONE_WINDOW_SYSTEM false
#endif

// Left to itself, SDL would settle for a driver that shows nothing, and would stay on Wayland where
// the Vulkan driver knows X11 alone.
static cadre_status open_on_any_display(cadre_window *window, const cadre_window_desc *desc) {
    if (HAS_ONE_WINDOW_SYSTEM || SDL_WasInit(SDL_INIT_VIDEO) || SDL_GetHint(SDL_HINT_VIDEO_DRIVER))
        return open_window(window, desc);

    static const struct {
        const char *driver, *variable;
    } displays[] = {{"wayland", "WAYLAND_DISPLAY"}, {"x11", "DISPLAY"}};

    cadre_status status = CADRE_SKIPPED;
    for (size_t i = 0; i < CADRE_COUNT_OF(displays) && status != CADRE_OK; i++) {
        const char *name = getenv(displays[i].variable);
        if (!name || !*name) continue;
        close_window(window);
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, displays[i].driver);
        status = open_window(window, desc);
        SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
        if (status != CADRE_OK) cadre_error_prefix("%s=%s", displays[i].variable, name);
    }
    if (status != CADRE_SKIPPED) return status;
    return CADRE_FAIL(CADRE_ERROR_NO_DISPLAY,
                      "no display: neither DISPLAY nor WAYLAND_DISPLAY is set");
}

// SDL announces the gamepads that are there only to the first window that asks for them.
static cadre_status find_gamepads(cadre_window *window) {
    CADRE_TRY(start_subsystem(window, SDL_INIT_GAMEPAD));
    int count = 0;
    SDL_JoystickID *ids = SDL_GetGamepads(&count);
    cadre_status status = CADRE_OK;
    for (int i = 0; i < count && status == CADRE_OK; i++)
        status = cadre_window_add_gamepad(window, ids[i]);
    SDL_free(ids);
    return status;
}

cadre_window *cadre_window_create(const cadre_window_desc *desc) {
    cadre_window_desc full = desc ? *desc : (cadre_window_desc){};
    if (!full.title) full.title = "Cadre";
    if (!full.width) full.width = 1280;
    if (!full.height) full.height = 720;
    if (check_size(full.width, full.height) != CADRE_OK) return nullptr;
    cadre_window *window = cadre_alloc(1, sizeof *window);
    if (!window) return nullptr;

    // At this priority, what the program or the user has asked of SDL comes first.
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0", SDL_HINT_DEFAULT);
    if (open_on_any_display(window, &full) != CADRE_OK ||
        (full.gamepads && find_gamepads(window) != CADRE_OK)) {
        cadre_window_release(window);
        return nullptr;
    }
    cadre_window_measure(window, &window->queue.input.width, &window->queue.input.height);
    return window;
}

void cadre_window_release(cadre_window *window) {
    if (!window) return;
    close_window(window);
    free(window);
}

void cadre_window_follow_scale(cadre_window *window) {
    const float scale =
        SDL_GetWindowDisplayScale(window->handle) / SDL_GetWindowPixelDensity(window->handle);
    const float change = scale / window->unit_scale;
    int width = 0;
    int height = 0;
    if (!(change > 0) || fabsf(change - 1) < 0.01f ||
        !SDL_GetWindowSize(window->handle, &width, &height))
        return;
    window->unit_scale = scale;
    SDL_SetWindowSize(window->handle, scaled((uint32_t)width, change),
                      scaled((uint32_t)height, change));
}

const cadre_surface_source *cadre_window_surface(const cadre_window *window) {
    return window ? &window->surface : nullptr;
}

const cadre_input *cadre_window_input(const cadre_window *window) {
    static const cadre_input nothing;
    return window ? &window->queue.input : &nothing;
}

float cadre_window_scale(const cadre_window *window) {
    return window ? cadre_or_default(SDL_GetWindowDisplayScale(window->handle), 1) : 1;
}

cadre_status cadre_window_set_title(cadre_window *window, const char *title) {
    CADRE_REQUIRE(window);
    CADRE_REQUIRE(title);
    return check_sdl(SDL_SetWindowTitle(window->handle, title), "set the window's title");
}

cadre_status cadre_window_set_size(cadre_window *window, uint32_t width, uint32_t height) {
    CADRE_REQUIRE(window);
    CADRE_TRY(check_size(width, height));
    return check_sdl(SDL_SetWindowSize(window->handle, scaled(width, window->unit_scale),
                                       scaled(height, window->unit_scale)),
                     "resize the window");
}

cadre_status cadre_window_set_fullscreen(cadre_window *window, bool fullscreen) {
    CADRE_REQUIRE(window);
    return check_sdl(SDL_SetWindowFullscreen(window->handle, fullscreen), "switch fullscreen");
}

bool cadre_window_is_fullscreen(const cadre_window *window) {
    return window && (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN);
}

cadre_status cadre_window_set_hidden(cadre_window *window, bool hidden) {
    CADRE_REQUIRE(window);
    window->was_hidden |= hidden;
    return check_sdl(hidden ? SDL_HideWindow(window->handle) : SDL_ShowWindow(window->handle),
                     "hide or show the window");
}

cadre_status cadre_window_set_pointer_captured(cadre_window *window, bool captured) {
    CADRE_REQUIRE(window);
    return check_sdl(SDL_SetWindowRelativeMouseMode(window->handle, captured),
                     "capture the pointer");
}

cadre_status cadre_window_set_text_input(cadre_window *window, bool accepted) {
    CADRE_REQUIRE(window);
    return check_sdl(accepted ? SDL_StartTextInput(window->handle)
                              : SDL_StopTextInput(window->handle),
                     "switch text input");
}
