// Takes a scene workload through its phases, in the App's loop or in one of our own.
#include "world.h"

#include <cadre/app.h>
#include <cadre/draw_list.h>

#include <stdlib.h>
#include <string.h>

// Warming up lasts until detail levels, which are made in the background, have had time to arrive.
enum { FEWEST_FRAMES = 3, WARM_FRAMES = 30, WARM_MS = 500, LONGEST_WARM_MS = 3000 };

// Reading counts and times back costs a little, so it has frames of its own.
enum { MEASURED_FRAMES = 16, LONGEST_MEASURING_MS = 300 };

typedef enum phase { FIRST, WARMING, TIMED, MEASURED, PICTURE, DONE } phase;

typedef struct run {
    world world;
    phase phase;
    uint32_t frame;        // Counts through all phases.
    uint32_t phase_frames; // Drawn so far in this phase.
    double phase_start, phase_thread_start;
    double turn_start;         // When the last update began.
    double wait_start, waited; // For the GPU, between that update and its render.
    double *turns;             // The length of each timed frame.
    double cpu_ms;
    cadre_context_stats before;
    double gpu_ms[CADRE_STAGE_COUNT];
} run;

static void set_look(cadre_view *view, const options *o) {
    view->camera = (cadre_camera){
        .fov = cadre_radians(FIELD_FOV_DEGREES), .near_plane = FIELD_NEAR, .far_plane = FIELD_FAR};
    view->camera.rotation = (cadre_quat){0, 1, 0, 0}; // An App would frame one left at rest.
    view->disabled_optimizations = o->disabled_optimizations;
    if (o->default_look) return;
    view->lighting = (cadre_lighting){
        .sun = {.direction = FIELD_SUN, .intensity = CADRE_PI * (1 - FIELD_AMBIENT)},
        .ambient = {FIELD_AMBIENT, FIELD_AMBIENT, FIELD_AMBIENT},
        .no_environment = true,
        .no_shadows = true};
    view->look = (cadre_look){
        .background_color = {0, 0, 0, 1}, .tone_map = CADRE_TONE_MAP_NONE, .no_antialiasing = true};
}

static void enter(run *r, phase next) {
    check(cadre_context_wait(r->world.context));
    r->phase = next;
    r->phase_frames = 0;
    r->before = cadre_context_get_stats(r->world.context);
    r->phase_thread_start = thread_ms();
    r->phase_start = now_ms();
}

static void begin_run(run *r) {
    world *w = &r->world;
    const bench_job *job = w->job;
    report_text(job, "adapter", cadre_context_adapter(w->context).name);
    r->turns = allocate(job->options->frames, sizeof *r->turns);
    set_look(w->view, job->options);
    job->workload->script->prepare(w);
    const double resident = resident_bytes();
    enter(r, FIRST);
    if (job->workload->script->build) job->workload->script->build(w);
    report_number(job, "create_ms", now_ms() - r->phase_start);
    const uint32_t entities = cadre_scene_count(w->scene);
    report_count(job, "entities", entities);
    if (entities)
        report_number(job, "cpu_bytes_per_entity", (resident_bytes() - resident) / entities);
}

// Waits for the GPU, and returns how long the phase has lasted.
static double finish_phase(const run *r) {
    check(cadre_context_wait(r->world.context));
    return now_ms() - r->phase_start;
}

static size_t count_overlay_draws(const cadre_overlay *overlay) {
    if (!overlay) return 0;
    return cadre_draw_list_count(cadre_overlay_world_list(overlay)) +
           cadre_draw_list_count(cadre_overlay_screen_list(overlay));
}

static void report_timed(const run *r) {
    const bench_job *job = r->world.job;
    const uint32_t frames = r->phase_frames;
    const double busy_ms = thread_ms() - r->phase_thread_start;
    const double frame_ms = finish_phase(r) / frames;
    const cadre_context_stats after = cadre_context_get_stats(r->world.context);
    const cadre_renderer_stats stats = cadre_renderer_get_stats(r->world.renderer);
    report_count(job, "frames", frames);
    report_number(job, "frame_ms", frame_ms);
    report_number(job, "frame_p99_ms", percentile(r->turns, frames, 0.99));
    report_number(job, "cpu_ms", r->cpu_ms / frames);
    report_number(job, "thread_ms", busy_ms / frames);
    if (job->workload->script == &objects_script)
        report_number(job, "object_us", frame_ms * 1e3 / job->count);
    report_count(job, "draw_calls", stats.draw_calls + count_overlay_draws(r->world.overlay));
    report_count(job, "submissions", (after.submissions - r->before.submissions) / frames);
    report_count(job, "uploaded_bytes", (after.uploaded_bytes - r->before.uploaded_bytes) / frames);
    report_count(job, "scene_uploaded_bytes", stats.scene_bytes_uploaded);
    report_number(job, "resident_mib", resident_bytes() / MEBIBYTE);
    const uint32_t entities = cadre_scene_count(r->world.scene);
    if (entities)
        report_number(job, "gpu_bytes_per_entity", (double)stats.gpu_scene_bytes / entities);
}

// Returns whether enough frames have been measured.
static bool add_measurement(run *r) {
    const bench_job *job = r->world.job;
    const bool enough = finish_phase(r) > LONGEST_MEASURING_MS ||
                        r->phase_frames == MEASURED_FRAMES || job->options->quick;
    const cadre_renderer_stats stats = cadre_renderer_get_stats(r->world.renderer);
    for (int i = 0; i < CADRE_STAGE_COUNT; i++) r->gpu_ms[i] += stats.gpu_ms[i];
    if (!enough) return false;
    report_count(job, "objects_drawn", stats.objects_drawn);
    report_count(job, "triangles", stats.triangles_drawn);
    double total_ms = 0;
    for (int i = 0; i < CADRE_STAGE_COUNT; i++) {
        total_ms += r->gpu_ms[i];
        char name[64];
        snprintf(name, sizeof name, "gpu_%s_ms", cadre_stage_name((cadre_stage)i));
        report_number(job, name, r->gpu_ms[i] / r->phase_frames);
    }
    report_number(job, "gpu_ms", total_ms / r->phase_frames);
    return true;
}

static void take_picture(const world *w) {
    const char *path = w->job->options->screenshot;
    cadre_image image;
    check(cadre_context_read(w->context, nullptr, &image));
    if (!w->job->options->default_look) {
        const uint8_t *p = image.pixels;
        size_t lit = 0;
        for (size_t i = 0; i < cadre_image_size_bytes(&image); i += 4)
            lit += p[i] || p[i + 1] || p[i + 2];
        report_number(w->job, "coverage", (double)lit / image.width / image.height);
    }
    if (path) {
        const char *suffix = strrchr(path, '.');
        const bool numpy = suffix && strcmp(suffix, ".npy") == 0;
        check((numpy ? cadre_image_save_npy : cadre_image_save_png)(&image, path));
    }
    cadre_image_free(&image);
}

// Accounts for the frame that has just been presented, and moves on if it was its phase's last.
static void end_turn(run *r) {
    const options *o = r->world.job->options;
    const double now = now_ms(), elapsed = now - r->phase_start;
    const uint32_t frames = ++r->phase_frames;
    switch (r->phase) {
    case FIRST:
        report_number(r->world.job, "first_frame_ms", finish_phase(r));
        enter(r, o->quick ? TIMED : WARMING);
        break;
    case WARMING:
        if (frames >= WARM_FRAMES ? elapsed > WARM_MS : elapsed > LONGEST_WARM_MS) enter(r, TIMED);
        break;
    case TIMED:
        r->turns[frames - 1] = now - r->turn_start;
        r->cpu_ms += now - r->turn_start - r->waited;
        if (frames < o->frames && (frames < FEWEST_FRAMES || elapsed < o->seconds * 1e3)) break;
        report_timed(r);
        cadre_renderer_set_measuring(r->world.renderer, true);
        enter(r, MEASURED);
        break;
    case MEASURED:
        if (add_measurement(r)) enter(r, PICTURE);
        break;
    default: take_picture(&r->world); r->phase = DONE;
    }
}

static void update(run *r) {
    if (r->frame) end_turn(r);
    r->turn_start = now_ms();
    r->world.job->workload->script->step(&r->world, r->phase == PICTURE ? 0 : r->frame);
    r->frame++;
    r->wait_start = now_ms();
}

static void render(run *r, cadre_frame frame) {
    world *w = &r->world;
    r->waited = now_ms() - r->wait_start;
    if (w->job->workload->script->draw) {
        w->job->workload->script->draw(w, frame);
    } else {
        check(cadre_renderer_draw_scene(w->renderer, frame, w->view, w->scene));
    }
}

static void end_run(run *r) {
    world *w = &r->world;
    for (uint32_t i = 0; i < w->mesh_count; i++) cadre_mesh_release(w->meshes[i]);
    for (uint32_t i = 0; i < w->material_count; i++) cadre_material_release(w->materials[i]);
    cadre_mesh_release(w->own_mesh);
    cadre_model_release(w->model);
    cadre_overlay_release(w->overlay);
    field_free(&w->field);
    free(w->meshes);
    free(w->materials);
    free(w->entities);
    free(w->movers);
    free(w->positions);
    free(w->own);
    free(r->turns);
}

static void run_manually(run *r) {
    world *w = &r->world;
    cadre_view view = {};
    w->context = create_context(w->job);
    w->renderer = made(cadre_renderer_create(w->context));
    w->scene = made(cadre_scene_create(w->context));
    w->view = &view;
    begin_run(r);
    for (update(r); r->phase != DONE; update(r)) {
        cadre_scene_animate(w->scene, 1.0f / 60);
        r->wait_start = now_ms();
        cadre_frame frame;
        check(cadre_context_next_frame(w->context, &frame));
        render(r, frame);
        check(cadre_frame_present(frame));
        check(cadre_context_poll(w->context));
    }
    cadre_scene_release(w->scene);
    cadre_renderer_release(w->renderer);
    cadre_context_release(w->context);
    w->view = nullptr;
}

static cadre_status on_setup(cadre_app *app, void *user) {
    run *r = user;
    r->world.context = cadre_app_context(app);
    r->world.renderer = cadre_app_renderer(app);
    r->world.scene = cadre_app_scene(app);
    r->world.view = cadre_app_view(app);
    cadre_app_controls(app)->mode = CADRE_CONTROLS_NONE;
    begin_run(r);
    return CADRE_OK;
}

static cadre_status on_update(cadre_app *app, float seconds, void *user) {
    (void)seconds;
    run *r = user;
    update(r);
    if (r->phase == DONE) cadre_app_quit(app);
    return CADRE_OK;
}

static cadre_status on_render(cadre_app *app, cadre_frame frame, void *user) {
    (void)app;
    render(user, frame);
    return CADRE_OK;
}

void run_scene(const bench_job *job) {
    run r = {.world.job = job};
    report_text(job, "flow", job->options->app_flow ? "app" : "manual");
    report_text(job, "look", job->options->default_look ? "default" : "plain");
    if (job->options->app_flow) {
        const cadre_app_desc desc = {.setup = on_setup,
                                     .update = on_update,
                                     .render = on_render,
                                     .user = &r,
                                     .width = job->options->width,
                                     .height = job->options->height,
                                     .headless = true};
        if (cadre_app_run(&desc) != CADRE_OK) _Exit(1); // The App has said why.
        if (r.phase != DONE) quit(1, "the App ended early; is CADRE_FRAMES set?");
    } else {
        run_manually(&r);
    }
    end_run(&r);
}

void run_scene_in_app(const bench_job *job) {
    options changed = *job->options;
    changed.app_flow = true;
    run_scene(&(bench_job){job->workload, job->count, &changed, job->result});
}

void run_scene_with_default_look(const bench_job *job) {
    options changed = *job->options;
    changed.default_look = true;
    run_scene(&(bench_job){job->workload, job->count, &changed, job->result});
}
