// cadre render with -o: one model, as soon as it can be had.
#include "commands.h"
#include "memory_cap.h"
#include "task.h"

#include <stdlib.h>

static void *open_in_background(void *user) {
    open_studio(user);
    return nullptr;
}

// The system takes the device and the memory back faster than they can be released, and a bad model
// need not wait for a context that is still opening.
[[noreturn]] static void finish(const outcome *result, const char *path) {
    _Exit(finish_output(print_outcome(result, path)));
}

int run_render(const options *o) {
    if (o->out_dir) return run_batch(o);
    const input model = {.path = o->inputs[0]};
    outcome opening = {};
    studio s = {.options = o, .result = &opening};
    job opener;
    task t;
    start_task(&t, o, &model);
    // A driver that runs out of address space may crash, which must not take a refusal's place.
    if (has_memory_cap() && !await_reading(&t)) finish(&t.result, model.path);
    start_job(&opener, open_in_background, &s);
    if (!await_reading(&t)) finish(&t.result, model.path);
    await_job(&opener);
    if (opening.failed) finish(&opening, model.path);

    draw_task(&s, &t, nullptr, nullptr);
    finish_task(&t);
    if (!t.result.failed) print_outcome(&opening, model.path);
    finish(&t.result, model.path);
}
