// One model on its way from a file to pictures. Each step can run while other models take theirs:
// reading on one thread, decoding and uploading while the GPU draws, and writing on another thread.
// After a failure the later steps do nothing, and the task leaves no file behind.
#ifndef CADRE_COMMAND_TASK_H
#define CADRE_COMMAND_TASK_H

#include "job.h"
#include "studio.h"

typedef struct task {
    const options *options;
    const input *model;
    outcome result;

    job reader;
    cadre_model_file *file;
    cadre_model *uploaded;

    job writer;
    shot taken;
    outcome writing; // The writer's own, until it has been awaited.
    uint32_t views_written;
} task;

// Starts reading in the background.
void start_task(task *t, const options *o, const input *model);

// Waits for the reading, and returns whether it succeeded.
bool await_reading(task *t);

// Draws every view, and leaves the last being written. `before` is finished before this task
// writes, and `after` is uploaded while the GPU draws the last view; either may be NULL.
void draw_task(studio *s, task *t, task *before, task *after);

// Waits for what is still running, and frees all but the result. Calling it again does nothing.
void finish_task(task *t);

#endif
