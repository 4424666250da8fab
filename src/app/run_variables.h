// The environment variables that <cadre/loop.h> lists.
#ifndef CADRE_APP_RUN_VARIABLES_H
#define CADRE_APP_RUN_VARIABLES_H

#include <cadre/loop.h>

// Overrides `desc` with those that are set and not empty.
cadre_status cadre_apply_run_variables(cadre_loop_desc *desc);

#endif
