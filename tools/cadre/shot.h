// One view as it came from the GPU, and writing it so that all its files appear or none does.
#ifndef CADRE_COMMAND_SHOT_H
#define CADRE_COMMAND_SHOT_H

#include "outputs.h"

typedef struct shot {
    output_paths paths;
    cadre_image images[IMAGE_COUNT];
    json_t *camera;
    uint64_t fingerprint; // Of the options.
} shot;

// Any thread may call it, one at a time. A signal that would end the process waits for it.
bool write_shot(const shot *taken, outcome *result);

void free_shot(shot *taken);

#endif
