// Collects events as they arrive, and turns them into a cadre_input at each poll.
#ifndef CADRE_APP_INPUT_QUEUE_H
#define CADRE_APP_INPUT_QUEUE_H

#include "base/memory.h"

#include <cadre/input.h>

typedef CADRE_ARRAY(cadre_event) cadre_event_array;

// Zeroed, it is empty.
typedef struct cadre_input_queue {
    cadre_input input;
    cadre_event_array waiting, published; // Each owns the text of its events.
    float travel[CADRE_MOUSE_COUNT]; // The pointer's, in logical units, since each was pressed.
} cadre_input_queue;

void cadre_input_queue_free(cadre_input_queue *queue);

// Copies the event and its text. Keys, buttons, axes and gamepads must be in range.
cadre_status cadre_input_queue_push(cadre_input_queue *queue, cadre_event event);

// Makes the waiting events the input's, with a RESIZE after them if the size is a new one.
// `scale` is the pixels in a logical unit.
cadre_status cadre_input_queue_publish(cadre_input_queue *queue, uint32_t width, uint32_t height,
                                       float scale);

#endif
