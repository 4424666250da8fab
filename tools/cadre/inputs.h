// The models of a batch.
#ifndef CADRE_COMMAND_INPUTS_H
#define CADRE_COMMAND_INPUTS_H

#include "options.h"

typedef struct input {
    char *path;
    size_t inner; // Where the part of `path` starts that the output folder mirrors.
    uint64_t id;  // A hash of where the file really is.
    int error;    // The errno of a folder that could not be listed, which stands in for its files.
} input;

typedef struct input_list {
    input *items;
    size_t count, capacity;
} input_list;

// Lists the named files and the models under the named folders, each once and sorted
// by path, so that every shard sees the same list. False if memory runs out.
bool list_inputs(const options *o, input_list *list);
void free_inputs(input_list *list);

#endif
