// cadre render with --out-dir: many models on one device, several of them under way at a time.
#include "commands.h"
#include "progress.h"
#include "task.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { UNDER_WAY = 4 }; // One being read, one uploaded, one drawn and one written.

static json_t *list_files(const options *o, const input *model) {
    json_t *files = json_array();
    output_paths paths;
    outcome ignored = {};
    for (uint32_t view = 0; view < view_count(o) && name_outputs(o, model, view, &paths, &ignored);
         view++)
        for (size_t i = 0; i < OUTPUT_COUNT; i++)
            if (*paths.of[i]) json_array_append_new(files, json_from_text(paths.of[i]));
    return files;
}

// `result` is NULL for a model that was skipped.
static void print_record(const options *o, const input *model, const outcome *result) {
    if (!o->json) return;
    const bool failed = result && result->failed;
    json_t *record = json_pack("{so ss}", "model", json_from_text(model->path), "status",
                               failed ? "failed" : (result ? "rendered" : "skipped"));
    if (failed)
        json_object_set_new(record, "error",
                            json_from_text(after_path(result->error, model->path)));
    else
        json_object_set_new(record, "files", list_files(o, model));
    if (!failed && result && result->warnings_size)
        json_object_set_new(record, "warnings", list_warnings(result, model->path));
    print_json(record, 0);
    fflush(stdout);
}

// Moves this shard's models that are still to be drawn to the front, and returns their number.
static size_t select_work(const options *o, input_list *list, progress *p) {
    size_t count = 0;
    for (size_t i = o->shard; i < list->count; i += o->shard_count ? o->shard_count : 1) {
        const input model = list->items[i];
        p->total++;
        if (!o->overwrite && outputs_are_current(o, &model)) {
            p->skipped++;
            print_record(o, &model, nullptr);
        } else {
            list->items[i] = list->items[count];
            list->items[count++] = model;
        }
    }
    return count;
}

static void report_task(task *t, progress *p) {
    finish_task(t);
    if (t->result.failed || t->result.warnings_size || t->options->json) hide_progress(p);
    print_outcome(&t->result, t->model->path);
    print_record(t->options, t->model, &t->result);
    ++*(t->result.failed ? &p->failed : &p->rendered);
}

static void draw_all(studio *s, const input *models, size_t count, task *tasks, progress *p) {
    task *before = nullptr;
    if (count > 1) start_task(&tasks[1], s->options, &models[1]);
    start_progress(p);
    for (size_t i = 0; i < count; i++) {
        task *current = &tasks[i % UNDER_WAY];
        show_progress(p);
        if (i + 2 < count) start_task(&tasks[(i + 2) % UNDER_WAY], s->options, &models[i + 2]);
        draw_task(s, current, before, i + 1 < count ? &tasks[(i + 1) % UNDER_WAY] : nullptr);
        if (before) report_task(before, p);
        before = current;
        if (current->result.status == CADRE_ERROR_DEVICE_LOST || ferror(stdout)) break;
    }
    report_task(before, p);
    hide_progress(p);
}

// False if nothing could be drawn at all.
static bool run_tasks(const options *o, const input *models, size_t count, progress *p) {
    outcome opening = {};
    studio s = {.options = o, .result = &opening};
    task *tasks = calloc(UNDER_WAY, sizeof *tasks);
    if (tasks) start_task(&tasks[0], o, &models[0]);
    const bool opened = tasks && open_studio(&s);
    if (!tasks) fail(&opening, "out of memory");
    print_outcome(&opening, o->inputs[0]);
    if (opened) draw_all(&s, models, count, tasks, p);
    s.result = &opening;
    for (size_t i = 0; tasks && i < UNDER_WAY; i++) finish_task(&tasks[i]);
    close_studio(&s);
    free(tasks);
    return opened;
}

static int run_list(const options *o, input_list *list) {
    char probe[PATH_CAPACITY];
    if (!format_path(probe, "%s/.", o->out_dir) || !make_folders_for(probe) ||
        access(probe, W_OK | X_OK) != 0) {
        outcome result = {};
        cannot_write(o->out_dir, errno, &result);
        return print_outcome(&result, o->out_dir);
    }
    progress p = {};
    const size_t count = select_work(o, list, &p);
    if (count > 0 && !run_tasks(o, list->items, count, &p)) return EXIT_FAILURE;
    return print_totals(&p) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run_batch(const options *o) {
    input_list list = {};
    outcome result = {};
    int status = EXIT_FAILURE;
    if (!list_inputs(o, &list))
        fail(&result, "out of memory");
    else if (list.count == 0)
        fail(&result, "there is no model in this folder");
    else
        status = run_list(o, &list);
    print_outcome(&result, o->inputs[0]);
    free_inputs(&list);
    return status;
}
