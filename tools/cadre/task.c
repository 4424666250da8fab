#include "task.h"

#include "stage.h"

#include <string.h>

static void *read_in_background(void *user) {
    task *t = user;
    t->file = read_model(t->options, t->model->path, false, &t->result);
    if (t->file && check_outputs(t->options, t->model, &t->result))
        check_inputs_are_spared(t->options, t->model, cadre_model_file_get_info(t->file)->files,
                                &t->result);
    return nullptr;
}

void start_task(task *t, const options *o, const input *model) {
    *t = (task){.options = o, .model = model};
    if (model->error)
        fail(&t->result, "%s", strerror(model->error));
    else
        start_job(&t->reader, read_in_background, t);
}

bool await_reading(task *t) {
    await_job(&t->reader);
    return !t->result.failed;
}

static void upload(studio *s, task *t) {
    if (!await_reading(t) || t->uploaded) return;
    outcome *listener = s->result;
    s->result = &t->result;
    t->uploaded = cadre_model_create(s->context, t->file);
    if (!t->uploaded) fail_from_library(&t->result);
    s->result = listener;
    cadre_model_file_release(t->file);
    t->file = nullptr;
}

static void *write_in_background(void *user) {
    task *t = user;
    t->views_written += write_shot(&t->taken, &t->writing);
    return nullptr;
}

static bool await_writing(task *t) {
    await_job(&t->writer);
    free_shot(&t->taken);
    return !t->writing.failed || fail(&t->result, "%s", t->writing.error);
}

void draw_task(studio *s, task *t, task *before, task *after) {
    const uint32_t count = view_count(t->options);
    upload(s, t);
    s->result = &t->result;
    if (t->result.failed || !place_model(s, t->uploaded)) return;
    for (uint32_t view = 0; view < count && draw_view(s, view); view++) {
        if (after && view + 1 == count) upload(s, after);
        if (before) finish_task(before);
        if (!await_writing(t) || !fetch_view(s, &t->taken) ||
            !name_outputs(t->options, t->model, view, &t->taken.paths, &t->result))
            return;
        start_job(&t->writer, write_in_background, t);
    }
}

void finish_task(task *t) {
    await_reading(t);
    await_writing(t);
    if (t->result.failed) remove_outputs(t->options, t->model, t->views_written);
    t->views_written = 0;
    cadre_model_file_release(t->file);
    cadre_model_release(t->uploaded);
    t->file = nullptr;
    t->uploaded = nullptr;
}
