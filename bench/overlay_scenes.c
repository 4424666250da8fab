// The workloads that refill an overlay each frame, over an empty scene.
#include "world.h"

enum { ROW_LENGTH = 100, ROWS_IN_A_COLUMN = 64, PRINTABLE = '~' - ' ' };

static void prepare_text(world *w) {
    w->overlay = made(cadre_overlay_create(w->context));
    char *characters = w->own = allocate(PRINTABLE + ROW_LENGTH, 1);
    for (int i = 0; i < PRINTABLE + ROW_LENGTH; i++) characters[i] = (char)('!' + i % PRINTABLE);
}

// Every row's text differs from what it was in the last frame.
static void step_text(world *w, uint32_t frame) {
    cadre_overlay_clear(w->overlay);
    for (uint32_t row = 0, left = w->job->count; left; row++) {
        const uint32_t length = left < ROW_LENGTH ? left : ROW_LENGTH;
        const uint32_t column = row / ROWS_IN_A_COLUMN % 2;
        const char *text = (const char *)w->own + (row + frame) % PRINTABLE;
        check(cadre_overlay_text(w->overlay, 960 * (float)column,
                                 16 * (float)(row % ROWS_IN_A_COLUMN), nullptr, "%.*s", (int)length,
                                 text));
        left -= length;
    }
}

static void draw_with_overlay(world *w, cadre_frame frame) {
    check(cadre_renderer_draw_scene(w->renderer, frame, w->view, w->scene));
    check(cadre_overlay_draw_world(w->overlay, frame, w->renderer, w->view));
    check(cadre_overlay_draw_screen(w->overlay, frame, nullptr));
}

const scene_script text_script = {prepare_text, nullptr, step_text, draw_with_overlay};

// A line of length 1 in place of each object of a field.
static void prepare_lines(world *w) {
    w->overlay = made(cadre_overlay_create(w->context));
    w->field = field_generate(FIELD_STATIC, w->job->count);
    cadre_vec3 *ends = w->own = allocate(w->field.count, 2 * sizeof *ends);
    for (const field_object *o = w->field.objects; o < w->field.objects + w->field.count; o++) {
        *ends++ = o->position;
        *ends++ =
            cadre_vec3_add(o->position, cadre_quat_rotate(o->rotation, (cadre_vec3){1, 0, 0}));
    }
}

static void step_lines(world *w, uint32_t frame) {
    const cadre_vec3 *ends = w->own;
    const cadre_lines lines = {w->field.count, ends, ends + 1, .stride = 2 * sizeof *ends};
    world_step_field(w, frame);
    cadre_overlay_clear(w->overlay);
    check(cadre_overlay_lines(w->overlay, &lines, nullptr));
}

const scene_script lines_script = {prepare_lines, nullptr, step_lines, draw_with_overlay};
