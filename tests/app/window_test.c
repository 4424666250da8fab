// Windows and their input, on a real X server.
#include "app/display.h"

#include <cadre/cadre.h>

#include <SDL3/SDL.h>
#include <signal.h>

static cadre_window *open_window(cadre_window_desc desc) {
    require_display();
    cadre_window *window = cadre_window_create(&desc);
    assert_made(window);
    return window;
}

// Polls once, and returns the first event of that type.
static const cadre_event *poll_for(cadre_window *window, cadre_event_type type) {
    assert_ok(cadre_window_poll(window, 0));
    const cadre_input *input = cadre_window_input(window);
    for (size_t i = 0; i < input->event_count; i++)
        if (input->events[i].type == type) return &input->events[i];
    return nullptr;
}

static const cadre_event *await_event(cadre_window *window, cadre_event_type type) {
    const cadre_event *event = nullptr;
    wait_until((event = poll_for(window, type)) != nullptr);
    return event;
}

static void without_a_display_the_error_says_so(void **) {
    assert_null(cadre_window_create(nullptr));
    assert_fails(cadre_last_status(), CADRE_ERROR_NO_DISPLAY, "DISPLAY");
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen"); // Has windows, and no surface for them.
    assert_null(cadre_window_create(nullptr));
    assert_fails(cadre_last_status(), CADRE_ERROR_NO_DISPLAY, "offscreen");
    assert_int_equal(SDL_WasInit(0), 0);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
}

static void bad_arguments_are_refused(void **) {
    assert_null(cadre_window_create(&(cadre_window_desc){.width = UINT32_MAX}));
    assert_error_mentions("16384");
    assert_fails(cadre_window_poll(nullptr, 0), CADRE_ERROR_INVALID_ARGUMENT, "window");
    assert_fails(cadre_window_set_title(nullptr, ""), CADRE_ERROR_INVALID_ARGUMENT, "window");
    assert_int_equal(cadre_window_input(nullptr)->event_count, 0);
    assert_null(cadre_window_surface(nullptr));
    assert_false(cadre_loop_next(nullptr));
    cadre_window_release(nullptr);

    cadre_window *window = open_window((cadre_window_desc){});
    assert_fails(cadre_window_poll(window, NAN), CADRE_ERROR_INVALID_ARGUMENT, "wait_seconds");
    assert_fails(cadre_window_set_size(window, 0, 5), CADRE_ERROR_INVALID_ARGUMENT, "0x5");
    cadre_window_release(window);
}

static void a_window_leaves_signals_alone_and_sdl_as_it_was(void **) {
    signal(SIGTERM, SIG_DFL);
    cadre_window *window = open_window((cadre_window_desc){});
    struct sigaction action;
    sigaction(SIGTERM, nullptr, &action);
    assert_true(action.sa_handler == SIG_DFL);
    cadre_window_release(window);
    assert_int_equal(SDL_WasInit(0), 0);
}

static void a_wayland_that_fails_gives_way_to_x11(void **) {
    char socket[4096] = "";
    assert_non_null(realpath(".", socket));
    SDL_strlcat(socket, "/absent", sizeof socket);
    setenv("WAYLAND_DISPLAY", socket, 1);
    cadre_window *window = open_window((cadre_window_desc){});
    assert_string_equal(SDL_GetCurrentVideoDriver(), "x11");
    cadre_window_release(window);
}

static void keys_and_text_arrive_as_state_and_as_events(void **) {
    cadre_window *window = open_window((cadre_window_desc){.title = "Keys"});
    const cadre_button *w = &cadre_window_input(window)->keys[CADRE_KEY_W];
    focus_window("Keys");
    xdotool("keydown", "w");
    const cadre_event *event = await_event(window, CADRE_EVENT_KEY);
    assert_true(event->key == CADRE_KEY_W && event->down);
    assert_true(w->down && w->pressed && !w->released);
    assert_ok(cadre_window_poll(window, 0));
    assert_true(w->down && !w->pressed);
    xdotool("keyup", "w");
    wait_until(poll_for(window, CADRE_EVENT_KEY) && w->released);
    assert_false(w->down);

    assert_ok(cadre_window_set_text_input(window, true));
    xdotool("type", "G");
    assert_string_equal(await_event(window, CADRE_EVENT_TEXT)->text, "G");
    cadre_window_release(window);
}

static void the_mouse_reaches_only_the_window_under_it(void **) {
    cadre_window *other = open_window((cadre_window_desc){.title = "Other"});
    cadre_window *window = open_window((cadre_window_desc){.title = "Mouse"});
    const cadre_input *input = cadre_window_input(window);
    xdotool("mousemove", "--window", focus_window("Mouse"), "30", "40", "mousedown", "3");
    assert_null(poll_for(other, CADRE_EVENT_MOUSE_BUTTON)); // And takes none away.
    const cadre_event *event = await_event(window, CADRE_EVENT_MOUSE_BUTTON);
    assert_true(event->button == CADRE_MOUSE_RIGHT && input->mouse[CADRE_MOUSE_RIGHT].pressed);
    assert_true(event->position.x == 30 && event->position.y == 40);

    xdotool("mousemove_relative", "15", "5");
    await_event(window, CADRE_EVENT_MOUSE_MOVE);
    assert_true(input->pointer.x == 45 && input->pointer.y == 45);
    assert_true(input->pointer_delta.x == 15 && input->pointer_delta.y == 5);
    xdotool("mouseup", "3", "click", "4");
    await_event(window, CADRE_EVENT_WHEEL);
    assert_near(input->wheel.y, 1, 0);
    cadre_window_release(window);
    cadre_window_release(other);
}

static void a_click_is_told_from_a_drag(void **) {
    cadre_window *window = open_window((cadre_window_desc){.title = "Click"});
    const cadre_button *left = &cadre_window_input(window)->mouse[CADRE_MOUSE_LEFT];
    xdotool("mousemove", "--window", focus_window("Click"), "30", "40");
    for (const char *const *slip = WORDS("2", "20", "0"); *slip; slip++) {
        xdotool("mousedown", "1", "mousemove_relative", *slip, "0", "mouseup", "1");
        wait_until(poll_for(window, CADRE_EVENT_MOUSE_BUTTON) && left->released);
        assert_int_equal(left->clicked, strcmp(*slip, "20") != 0);
    }
    assert_ok(cadre_window_poll(window, 0));
    assert_false(left->clicked);
    cadre_window_release(window);
}

static void a_dropped_path_is_the_windows_own_copy(void **) {
    cadre_window *window = open_window((cadre_window_desc){});
    SDL_Window **handles = SDL_GetWindows(nullptr);
    char path[] = "/models/fox.glb";
    SDL_Event drop = {
        .drop = {.type = SDL_EVENT_DROP_FILE, .windowID = SDL_GetWindowID(*handles), .data = path}};
    SDL_free((void *)handles);
    assert_true(SDL_PushEvent(&drop));
    const cadre_event *event = await_event(window, CADRE_EVENT_DROP);
    path[0] = '\0';
    assert_string_equal(event->text, "/models/fox.glb");
    cadre_window_release(window);
}

static void a_gamepad_comes_moves_and_goes(void **) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    cadre_window *window = open_window((cadre_window_desc){.gamepads = true});
    assert_ok(cadre_window_poll(window, 0));
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = CADRE_GAMEPAD_BUTTON_COUNT;
    const SDL_JoystickID id = SDL_AttachVirtualJoystick(&desc);
    const uint32_t slot = await_event(window, CADRE_EVENT_GAMEPAD)->gamepad;
    const cadre_gamepad *pad = &cadre_window_input(window)->gamepads[slot];
    assert_true(pad->connected);

    SDL_Joystick *stick = SDL_GetJoystickFromID(id);
    SDL_SetJoystickVirtualAxis(stick, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    SDL_SetJoystickVirtualAxis(stick, SDL_GAMEPAD_AXIS_LEFTY, 3000); // Within the dead zone.
    SDL_SetJoystickVirtualButton(stick, SDL_GAMEPAD_BUTTON_NORTH, true);
    assert_int_equal(await_event(window, CADRE_EVENT_GAMEPAD_BUTTON)->gamepad_button,
                     CADRE_GAMEPAD_NORTH);
    assert_true(pad->axes[CADRE_GAMEPAD_AXIS_LEFT_X] == -1 &&
                pad->axes[CADRE_GAMEPAD_AXIS_LEFT_Y] == 0);

    SDL_DetachVirtualJoystick(id);
    assert_false(await_event(window, CADRE_EVENT_GAMEPAD)->down);
    assert_false(pad->connected || pad->buttons[CADRE_GAMEPAD_NORTH].down);
    cadre_window_release(window);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(without_a_display_the_error_says_so),
        display_test(bad_arguments_are_refused),
        display_test(a_window_leaves_signals_alone_and_sdl_as_it_was),
        display_test(a_wayland_that_fails_gives_way_to_x11),
        display_test(keys_and_text_arrive_as_state_and_as_events),
        display_test(the_mouse_reaches_only_the_window_under_it),
        display_test(a_click_is_told_from_a_drag),
        display_test(a_dropped_path_is_the_windows_own_copy),
        display_test(a_gamepad_comes_moves_and_goes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
