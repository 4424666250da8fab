// Each returns the exit status.
#ifndef CADRE_COMMAND_COMMANDS_H
#define CADRE_COMMAND_COMMANDS_H

#include "options.h"

int run_view(const options *o);
int run_info(const options *o);
int run_render(const options *o);
int run_batch(const options *o);

#endif
