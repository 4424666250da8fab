#include "app/input_queue.h"

#include <string.h>

static const float CLICK_TRAVEL = 4; // A hand that clicks moves this far without meaning to.

static void empty(cadre_event_array *events) {
    for (size_t i = 0; i < events->count; i++) {
        char *text = nullptr; // Read-only to the program, and ours to free.
        memcpy(&text, &events->items[i].text, sizeof text);
        free(text);
    }
    events->count = 0;
}

void cadre_input_queue_free(cadre_input_queue *queue) {
    empty(&queue->waiting);
    empty(&queue->published);
    free(queue->waiting.items);
    free(queue->published.items);
    *queue = (cadre_input_queue){};
}

cadre_status cadre_input_queue_push(cadre_input_queue *queue, cadre_event event) {
    CADRE_TRY(CADRE_ARRAY_RESERVE(&queue->waiting, queue->waiting.count + 1));
    if (event.text) {
        event.text = cadre_alloc_string(event.text);
        if (!event.text) return CADRE_ERROR_OUT_OF_MEMORY;
    }
    queue->waiting.items[queue->waiting.count++] = event;
    return CADRE_OK;
}

static void set_button(cadre_button *button, bool down) {
    button->pressed |= down && !button->down;
    button->released |= !down && button->down;
    button->down = down;
}

static void forget_changes(cadre_button *buttons, size_t count) {
    for (size_t i = 0; i < count; i++) buttons[i] = (cadre_button){.down = buttons[i].down};
}

static void set_connected(cadre_gamepad *gamepad, bool connected) {
    gamepad->connected = connected;
    for (size_t i = 0; i < CADRE_GAMEPAD_BUTTON_COUNT; i++) set_button(&gamepad->buttons[i], false);
    memset(gamepad->axes, 0, sizeof gamepad->axes);
}

static void accumulate(cadre_vec2 *sum, cadre_vec2 delta) {
    sum->x += delta.x;
    sum->y += delta.y;
}

static void set_mouse_button(cadre_input_queue *queue, cadre_mouse_button which, bool down) {
    cadre_button *button = &queue->input.mouse[which];
    button->clicked |= button->down && !down && queue->travel[which] <= CLICK_TRAVEL;
    queue->travel[which] = 0;
    set_button(button, down);
}

static void apply(cadre_input_queue *queue, const cadre_event *event, float scale) {
    cadre_input *input = &queue->input;
    cadre_gamepad *gamepad = &input->gamepads[event->gamepad];
    switch (event->type) {
    case CADRE_EVENT_RESIZE:
        input->width = event->width;
        input->height = event->height;
        break;
    case CADRE_EVENT_KEY: set_button(&input->keys[event->key], event->down); break;
    case CADRE_EVENT_MOUSE_MOVE:
        input->pointer = event->position;
        accumulate(&input->pointer_delta, event->delta);
        for (size_t i = 0; i < CADRE_MOUSE_COUNT; i++)
            queue->travel[i] += hypotf(event->delta.x, event->delta.y) / scale;
        break;
    case CADRE_EVENT_MOUSE_BUTTON:
        input->pointer = event->position;
        set_mouse_button(queue, event->button, event->down);
        break;
    case CADRE_EVENT_WHEEL: accumulate(&input->wheel, event->delta); break;
    case CADRE_EVENT_GAMEPAD: set_connected(gamepad, event->down); break;
    case CADRE_EVENT_GAMEPAD_BUTTON:
        set_button(&gamepad->buttons[event->gamepad_button], event->down);
        break;
    case CADRE_EVENT_GAMEPAD_AXIS: gamepad->axes[event->axis] = event->value; break;
    default: break;
    }
}

cadre_status cadre_input_queue_publish(cadre_input_queue *queue, uint32_t width, uint32_t height,
                                       float scale) {
    cadre_input *input = &queue->input;
    if (width != input->width || height != input->height) {
        const cadre_event resize = {.type = CADRE_EVENT_RESIZE, .width = width, .height = height};
        CADRE_TRY(cadre_input_queue_push(queue, resize));
    }
    empty(&queue->published);
    const cadre_event_array spare = queue->published;
    queue->published = queue->waiting;
    queue->waiting = spare;

    forget_changes(input->keys, CADRE_KEY_COUNT);
    forget_changes(input->mouse, CADRE_MOUSE_COUNT);
    for (size_t i = 0; i < CADRE_MAX_GAMEPADS; i++)
        forget_changes(input->gamepads[i].buttons, CADRE_GAMEPAD_BUTTON_COUNT);
    input->pointer_delta = input->wheel = (cadre_vec2){0, 0};
    input->events = queue->published.items;
    input->event_count = queue->published.count;
    for (size_t i = 0; i < input->event_count; i++) apply(queue, &input->events[i], scale);
    return CADRE_OK;
}
