// The names of a view's files, and what can be known about them before anything is drawn.
#ifndef CADRE_COMMAND_OUTPUTS_H
#define CADRE_COMMAND_OUTPUTS_H

#include "inputs.h"
#include "paths.h"

// One that is not wanted is empty.
typedef struct output_paths {
    char of[OUTPUT_COUNT][PATH_CAPACITY];
} output_paths;

// They depend on the options and on the model's path, and never on what the model holds.
bool name_outputs(const options *o, const input *model, uint32_t view, output_paths *paths,
                  outcome *result);

// Finds out whether the files of every view can be written, and whether any two are one file. A
// batch makes their folder first.
bool check_outputs(const options *o, const input *model, outcome *result);

// Fails if one of them is the model, a file that it reads or the environment, under whatever name.
bool check_inputs_are_spared(const options *o, const input *model, cadre_names files,
                             outcome *result);

// Notes on a file, in an extended attribute, which options drew it.
void mark_output(const char *path, uint64_t fingerprint);

// Whether an earlier batch has drawn every view of the model as it is now, with these options.
bool outputs_are_current(const options *o, const input *model);

// Removes the files of the first `views` views.
void remove_outputs(const options *o, const input *model, uint32_t views);

#endif
