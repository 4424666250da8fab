// From SDL's events to Cadre's. SDL has one queue for all windows, so a poll of any window sorts
// its events into the queues of those that they are for.
#include "app/window.h"

#include <assert.h>

static_assert((int)CADRE_KEY_A == SDL_SCANCODE_A && (int)CADRE_KEY_UP == SDL_SCANCODE_UP &&
                  (int)CADRE_KEY_BACKSLASH == SDL_SCANCODE_BACKSLASH &&
                  (int)CADRE_KEY_RIGHT_SUPER == SDL_SCANCODE_RGUI,
              "keys are SDL's scancodes");
static_assert((int)CADRE_GAMEPAD_RIGHT == SDL_GAMEPAD_BUTTON_DPAD_RIGHT &&
                  (int)CADRE_GAMEPAD_AXIS_COUNT == SDL_GAMEPAD_AXIS_COUNT,
              "gamepad buttons and axes are in SDL's order");
static_assert(CADRE_MOUSE_FORWARD == SDL_BUTTON_X2 - SDL_BUTTON_LEFT,
              "mouse buttons are in SDL's order");

// Worn sticks rest this far from the centre.
static const float DEAD_ZONE = 0.15f;

static cadre_window *window_of(SDL_Window *handle) {
    if (!handle) return nullptr;
    return SDL_GetPointerProperty(SDL_GetWindowProperties(handle), CADRE_WINDOW_PROPERTY, nullptr);
}

static cadre_vec2 in_pixels(const cadre_window *window, float x, float y) {
    const float density = SDL_GetWindowPixelDensity(window->handle);
    return (cadre_vec2){x * density, y * density};
}

// False for an event that Cadre does not pass on.
static bool translate(const cadre_window *window, const SDL_Event *from, cadre_event *to) {
    switch (from->type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED: to->type = CADRE_EVENT_CLOSE; return true;
    case SDL_EVENT_WINDOW_EXPOSED: to->type = CADRE_EVENT_EXPOSE; return true;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        to->type = CADRE_EVENT_FOCUS;
        to->down = from->type == SDL_EVENT_WINDOW_FOCUS_GAINED;
        return true;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        to->type = CADRE_EVENT_KEY;
        to->key = (cadre_key)from->key.scancode;
        to->down = from->key.down;
        to->repeat = from->key.repeat;
        return to->key < CADRE_KEY_COUNT;
    case SDL_EVENT_TEXT_INPUT:
        to->type = CADRE_EVENT_TEXT;
        to->text = from->text.text;
        return to->text != nullptr;
    case SDL_EVENT_MOUSE_MOTION:
        to->type = CADRE_EVENT_MOUSE_MOVE;
        to->position = in_pixels(window, from->motion.x, from->motion.y);
        to->delta = in_pixels(window, from->motion.xrel, from->motion.yrel);
        return true;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        to->type = CADRE_EVENT_MOUSE_BUTTON;
        to->button = (cadre_mouse_button)(from->button.button - SDL_BUTTON_LEFT);
        to->down = from->button.down;
        to->position = in_pixels(window, from->button.x, from->button.y);
        return from->button.button >= SDL_BUTTON_LEFT && from->button.button <= SDL_BUTTON_X2;
    case SDL_EVENT_MOUSE_WHEEL:
        to->type = CADRE_EVENT_WHEEL;
        to->delta = (cadre_vec2){from->wheel.x, from->wheel.y};
        return true;
    case SDL_EVENT_DROP_FILE:
        to->type = CADRE_EVENT_DROP;
        to->text = from->drop.data;
        return to->text != nullptr;
    default: return false;
    }
}

// CADRE_MAX_GAMEPADS if no slot holds `gamepad`. NULL finds a free slot.
static uint32_t slot_of(const cadre_window *window, const SDL_Gamepad *gamepad) {
    uint32_t slot = 0;
    while (slot < CADRE_MAX_GAMEPADS && window->gamepads[slot] != gamepad) slot++;
    return slot;
}

static uint32_t slot_of_id(const cadre_window *window, SDL_JoystickID id) {
    const SDL_Gamepad *gamepad = SDL_GetGamepadFromID(id);
    return gamepad ? slot_of(window, gamepad) : CADRE_MAX_GAMEPADS;
}

cadre_status cadre_window_add_gamepad(cadre_window *window, SDL_JoystickID id) {
    const uint32_t slot = slot_of(window, nullptr);
    if (slot == CADRE_MAX_GAMEPADS || slot_of_id(window, id) != CADRE_MAX_GAMEPADS) return CADRE_OK;
    window->gamepads[slot] = SDL_OpenGamepad(id);
    if (!window->gamepads[slot]) return CADRE_OK; // Unplugged again already.
    return cadre_input_queue_push(
        &window->queue, (cadre_event){.type = CADRE_EVENT_GAMEPAD, .gamepad = slot, .down = true});
}

static float axis_value(Sint16 raw) {
    const float size = fminf(fabsf((float)raw) / SDL_JOYSTICK_AXIS_MAX, 1);
    return size > DEAD_ZONE ? copysignf((size - DEAD_ZONE) / (1 - DEAD_ZONE), (float)raw) : 0;
}

static cadre_status deliver_gamepad(cadre_window *window, const SDL_Event *from) {
    if (!(window->subsystems & SDL_INIT_GAMEPAD)) return CADRE_OK;
    const SDL_JoystickID id = from->gdevice.which; // Every gamepad event starts this way.
    if (from->type == SDL_EVENT_GAMEPAD_ADDED) return cadre_window_add_gamepad(window, id);
    cadre_event to = {.gamepad = slot_of_id(window, id)};
    if (to.gamepad == CADRE_MAX_GAMEPADS) return CADRE_OK;
    if (from->type == SDL_EVENT_GAMEPAD_REMOVED) {
        SDL_CloseGamepad(window->gamepads[to.gamepad]);
        window->gamepads[to.gamepad] = nullptr;
        to.type = CADRE_EVENT_GAMEPAD;
    } else if (from->type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
        if (from->gaxis.axis >= CADRE_GAMEPAD_AXIS_COUNT) return CADRE_OK;
        to.type = CADRE_EVENT_GAMEPAD_AXIS;
        to.axis = (cadre_gamepad_axis)from->gaxis.axis;
        to.value = axis_value(from->gaxis.value);
    } else {
        if (from->gbutton.button >= CADRE_GAMEPAD_BUTTON_COUNT) return CADRE_OK;
        to.type = CADRE_EVENT_GAMEPAD_BUTTON;
        to.gamepad_button = (cadre_gamepad_button)from->gbutton.button;
        to.down = from->gbutton.down;
    }
    return cadre_input_queue_push(&window->queue, to);
}

static bool is_gamepad_event(const SDL_Event *event) {
    return event->type >= SDL_EVENT_GAMEPAD_AXIS_MOTION && event->type <= SDL_EVENT_GAMEPAD_REMOVED;
}

static cadre_status deliver(cadre_window *window, const SDL_Event *from) {
    if (!window) return CADRE_OK;
    if (is_gamepad_event(from)) return deliver_gamepad(window, from);
    if (from->type == SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED) cadre_window_follow_scale(window);
    cadre_event to = {};
    return translate(window, from, &to) ? cadre_input_queue_push(&window->queue, to) : CADRE_OK;
}

static cadre_status route(const SDL_Event *event) {
    if (event->type != SDL_EVENT_QUIT && !is_gamepad_event(event))
        return deliver(window_of(SDL_GetWindowFromEvent(event)), event);
    int count = 0;
    SDL_Window **handles = SDL_GetWindows(&count);
    cadre_status status = CADRE_OK;
    for (int i = 0; i < count && status == CADRE_OK; i++)
        status = deliver(window_of(handles[i]), event);
    SDL_free((void *)handles);
    return status;
}

// SDL's timeout: milliseconds, or -1 for none.
static Sint32 timeout_of(float seconds) {
    return seconds < 1e6f ? (Sint32)ceilf(seconds * 1000) : -1;
}

bool cadre_window_wait(const cadre_window *window, float seconds) {
    return window->queue.waiting.count > 0 || SDL_WaitEventTimeout(nullptr, timeout_of(seconds));
}

cadre_status cadre_window_poll(cadre_window *window, float wait_seconds) {
    CADRE_REQUIRE(window);
    if (!(wait_seconds >= 0))
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "cadre_window_poll: wait_seconds is %g, and must be 0 or more",
                          (double)wait_seconds);
    if (wait_seconds > 0) cadre_window_wait(window, wait_seconds);
    SDL_Event event;
    while (SDL_PollEvent(&event)) CADRE_TRY(route(&event));
    uint32_t width = 0;
    uint32_t height = 0;
    cadre_window_measure(window, &width, &height);
    return cadre_input_queue_publish(&window->queue, width, height, cadre_window_scale(window));
}
