// What the files of the window share.
#ifndef CADRE_APP_WINDOW_H
#define CADRE_APP_WINDOW_H

#include "app/input_queue.h"

#include <cadre/wgpu.h>
#include <cadre/window.h>

#include <SDL3/SDL.h>

// The property of an SDL_Window that leads back to its cadre_window.
#define CADRE_WINDOW_PROPERTY "cadre.window"

struct cadre_window {
    SDL_Window *handle;
    SDL_InitFlags subsystems; // Those that this window holds a count on.
    SDL_MetalView metal_view;
    cadre_surface_source surface;
    // SDL's units to a logical one. Wayland and macOS scale by themselves, so there it is 1.
    float unit_scale;
    bool was_hidden; // Since the surface last asked for its size.
    cadre_input_queue queue;
    SDL_Gamepad *gamepads[CADRE_MAX_GAMEPADS];
};

// The flag with which a window that no surface could be made for fails to open, since
// wgpuInstanceCreateSurface() would abort.
SDL_WindowFlags cadre_window_surface_flag(void);

// Fills in `window->surface`, or fails if WebGPU cannot draw to this kind of window.
cadre_status cadre_window_attach_surface(cadre_window *window);

// In pixels, and 0 while it is not on show.
void cadre_window_measure(const cadre_window *window, uint32_t *width, uint32_t *height);

// Keeps the window's logical size after its display's scale has changed.
void cadre_window_follow_scale(cadre_window *window);

// Sleeps until something happens to any window, for `seconds` at most. Returns whether it has.
bool cadre_window_wait(const cadre_window *window, float seconds);

// Gives a gamepad a slot of the window, if one is free and it has none yet.
cadre_status cadre_window_add_gamepad(cadre_window *window, SDL_JoystickID id);

#endif
