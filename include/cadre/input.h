/// Keyboard, mouse, gamepads and dropped files, as a state to look at and as a list of events.
///
///     if (input->keys[CADRE_KEY_SPACE].pressed) jump();
///     for (size_t i = 0; i < input->event_count; i++) handle(&input->events[i]);
#ifndef CADRE_INPUT_H
#define CADRE_INPUT_H

#include <cadre/math.h>

#include <stddef.h>

#define CADRE_MAX_GAMEPADS 4

/// A place on the keyboard, named as on a US layout, so that WASD is the same shape everywhere.
/// The values are USB usage ids, and keys without a name here are reported by theirs.
// clang-format off
typedef enum cadre_key {
    CADRE_KEY_A = 4, CADRE_KEY_B, CADRE_KEY_C, CADRE_KEY_D, CADRE_KEY_E, CADRE_KEY_F, CADRE_KEY_G,
    CADRE_KEY_H, CADRE_KEY_I, CADRE_KEY_J, CADRE_KEY_K, CADRE_KEY_L, CADRE_KEY_M, CADRE_KEY_N,
    CADRE_KEY_O, CADRE_KEY_P, CADRE_KEY_Q, CADRE_KEY_R, CADRE_KEY_S, CADRE_KEY_T, CADRE_KEY_U,
    CADRE_KEY_V, CADRE_KEY_W, CADRE_KEY_X, CADRE_KEY_Y, CADRE_KEY_Z,
    CADRE_KEY_1, CADRE_KEY_2, CADRE_KEY_3, CADRE_KEY_4, CADRE_KEY_5,
    CADRE_KEY_6, CADRE_KEY_7, CADRE_KEY_8, CADRE_KEY_9, CADRE_KEY_0,
    CADRE_KEY_ENTER, CADRE_KEY_ESCAPE, CADRE_KEY_BACKSPACE, CADRE_KEY_TAB, CADRE_KEY_SPACE,
    CADRE_KEY_MINUS, CADRE_KEY_EQUALS, CADRE_KEY_LEFT_BRACKET, CADRE_KEY_RIGHT_BRACKET,
    CADRE_KEY_BACKSLASH,
    CADRE_KEY_SEMICOLON = 51, CADRE_KEY_APOSTROPHE, CADRE_KEY_GRAVE, CADRE_KEY_COMMA,
    CADRE_KEY_PERIOD, CADRE_KEY_SLASH, CADRE_KEY_CAPS_LOCK,
    CADRE_KEY_F1, CADRE_KEY_F2, CADRE_KEY_F3, CADRE_KEY_F4, CADRE_KEY_F5, CADRE_KEY_F6,
    CADRE_KEY_F7, CADRE_KEY_F8, CADRE_KEY_F9, CADRE_KEY_F10, CADRE_KEY_F11, CADRE_KEY_F12,
    CADRE_KEY_PRINT_SCREEN, CADRE_KEY_SCROLL_LOCK, CADRE_KEY_PAUSE, CADRE_KEY_INSERT,
    CADRE_KEY_HOME, CADRE_KEY_PAGE_UP, CADRE_KEY_DELETE, CADRE_KEY_END, CADRE_KEY_PAGE_DOWN,
    CADRE_KEY_RIGHT, CADRE_KEY_LEFT, CADRE_KEY_DOWN, CADRE_KEY_UP,
    CADRE_KEY_LEFT_CONTROL = 224, CADRE_KEY_LEFT_SHIFT, CADRE_KEY_LEFT_ALT, CADRE_KEY_LEFT_SUPER,
    CADRE_KEY_RIGHT_CONTROL, CADRE_KEY_RIGHT_SHIFT, CADRE_KEY_RIGHT_ALT, CADRE_KEY_RIGHT_SUPER,
    CADRE_KEY_COUNT,
} cadre_key;

// clang-format on

typedef enum cadre_mouse_button {
    CADRE_MOUSE_LEFT,
    CADRE_MOUSE_MIDDLE,
    CADRE_MOUSE_RIGHT,
    CADRE_MOUSE_BACK,
    CADRE_MOUSE_FORWARD,
    CADRE_MOUSE_COUNT,
} cadre_mouse_button;

typedef enum cadre_gamepad_button {
    CADRE_GAMEPAD_SOUTH, ///< A on an Xbox pad, cross on a PlayStation one.
    CADRE_GAMEPAD_EAST,
    CADRE_GAMEPAD_WEST,
    CADRE_GAMEPAD_NORTH,
    CADRE_GAMEPAD_BACK,
    CADRE_GAMEPAD_GUIDE,
    CADRE_GAMEPAD_START,
    CADRE_GAMEPAD_LEFT_STICK,
    CADRE_GAMEPAD_RIGHT_STICK,
    CADRE_GAMEPAD_LEFT_SHOULDER,
    CADRE_GAMEPAD_RIGHT_SHOULDER,
    CADRE_GAMEPAD_UP,
    CADRE_GAMEPAD_DOWN,
    CADRE_GAMEPAD_LEFT,
    CADRE_GAMEPAD_RIGHT,
    CADRE_GAMEPAD_BUTTON_COUNT,
} cadre_gamepad_button;

/// Sticks run from -1 to 1, right and down, and triggers from 0 to 1. At rest they are exactly 0.
typedef enum cadre_gamepad_axis {
    CADRE_GAMEPAD_AXIS_LEFT_X,
    CADRE_GAMEPAD_AXIS_LEFT_Y,
    CADRE_GAMEPAD_AXIS_RIGHT_X,
    CADRE_GAMEPAD_AXIS_RIGHT_Y,
    CADRE_GAMEPAD_AXIS_LEFT_TRIGGER,
    CADRE_GAMEPAD_AXIS_RIGHT_TRIGGER,
    CADRE_GAMEPAD_AXIS_COUNT,
} cadre_gamepad_axis;

/// Each names the fields of cadre_event that it sets.
typedef enum cadre_event_type {
    CADRE_EVENT_CLOSE,          ///< The user asks to close the window.
    CADRE_EVENT_RESIZE,         ///< width, height. At most one a poll, after the other events.
    CADRE_EVENT_EXPOSE,         ///< The window needs drawing again.
    CADRE_EVENT_FOCUS,          ///< down: gained or lost.
    CADRE_EVENT_KEY,            ///< key, down, repeat.
    CADRE_EVENT_TEXT,           ///< text: what was typed, in the user's layout.
    CADRE_EVENT_MOUSE_MOVE,     ///< position, delta.
    CADRE_EVENT_MOUSE_BUTTON,   ///< button, down, position.
    CADRE_EVENT_WHEEL,          ///< delta, in notches to the right and away from the user.
    CADRE_EVENT_GAMEPAD,        ///< gamepad, down: connected or gone.
    CADRE_EVENT_GAMEPAD_BUTTON, ///< gamepad, gamepad_button, down.
    CADRE_EVENT_GAMEPAD_AXIS,   ///< gamepad, axis, value.
    CADRE_EVENT_DROP,           ///< text: the path of a file dropped on the window.
} cadre_event_type;

typedef struct cadre_event {
    cadre_event_type type;
    bool down, repeat;
    cadre_key key;
    cadre_mouse_button button;
    cadre_vec2 position, delta; ///< In pixels of the frame, from the top left.
    uint32_t width, height;     ///< In pixels.
    const char *text;           ///< UTF-8, valid until the next poll.
    uint32_t gamepad;           ///< Below CADRE_MAX_GAMEPADS.
    cadre_gamepad_button gamepad_button;
    cadre_gamepad_axis axis;
    float value;
} cadre_event;

typedef struct cadre_button {
    bool down;              ///< Now.
    bool pressed, released; ///< Since the poll before. A quick tap sets both.
    bool clicked;           ///< A mouse button was released, and had not been dragged.
} cadre_button;

typedef struct cadre_gamepad {
    bool connected;
    cadre_button buttons[CADRE_GAMEPAD_BUTTON_COUNT];
    float axes[CADRE_GAMEPAD_AXIS_COUNT];
} cadre_gamepad;

/// What the last poll found. Plain data, so a test or a replay can fill one in.
typedef struct cadre_input {
    cadre_button keys[CADRE_KEY_COUNT];
    cadre_button mouse[CADRE_MOUSE_COUNT];
    cadre_vec2 pointer;       ///< In pixels of the frame, from the top left.
    cadre_vec2 pointer_delta; ///< Since the poll before, like `wheel`.
    cadre_vec2 wheel;
    cadre_gamepad gamepads[CADRE_MAX_GAMEPADS];
    uint32_t width, height;    ///< Of the frame, in pixels; 0 while the window is not shown.
    const cadre_event *events; ///< In the order that they happened.
    size_t event_count;
} cadre_input;

#endif
