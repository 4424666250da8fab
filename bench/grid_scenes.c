// The workloads that stand on the ground in rows: a city, and a crowd of models.
#include "glb.h"
#include "world.h"

#include <unistd.h>

#define LOT_METRES 24.0f

// Place `index` of `count`, on a square of unit cells round the origin. Rows pass either side of
// it.
static cadre_vec3 grid_place(uint32_t index, uint32_t count) {
    const uint32_t half = (uint32_t)ceil(sqrt(count) / 2), row = index / (2 * half);
    return (cadre_vec3){(float)(index % (2 * half)) - (float)half + 0.5f, 0,
                        (float)row - (float)half + 0.5f};
}

// Looks from `eye` along a heading, in degrees from -Z, and `drop` metres down for each metre on.
static void aim(world *w, cadre_vec3 eye, float heading_degrees, float drop) {
    const float heading = cadre_radians(heading_degrees);
    const cadre_vec3 ahead = {-sinf(heading), -drop, -cosf(heading)};
    cadre_camera_look_at(&w->view->camera, eye, cadre_vec3_add(eye, ahead));
}

static void prepare_city(world *w) {
    world_prepare_field(w, FIELD_STATIC, 1); // For its cube and its material.
    w->view->camera.far_plane = 0;
}

static void build_city(world *w) {
    const uint32_t count = w->job->count;
    const float side = LOT_METRES * (sqrtf((float)count) + 2);
    cadre_entity_desc desc = {w->meshes[0], w->materials[0], .position = {0, -0.5f, 0},
                              .scale = {side, 1, side}, .color = {0.1f, 0.1f, 0.1f, 1}};
    check(cadre_entity_create(w->scene, &desc, nullptr));
    uint32_t seed = 1;
    for (uint32_t i = 0; i < count; i++) {
        const float shade = 0.3f + 0.6f * random_share(&seed);
        desc.color = (cadre_color){shade, shade * 0.95f, shade * 0.85f, 1};
        desc.scale.x = 12 + 6 * random_share(&seed);
        desc.scale.z = 12 + 6 * random_share(&seed);
        desc.scale.y = 8 + 90 * powf(random_share(&seed), 6); // Mostly low, with a few towers.
        desc.position = cadre_vec3_scale(grid_place(i, count), LOT_METRES);
        desc.position.y = desc.scale.y / 2;
        check(cadre_entity_create(w->scene, &desc, nullptr));
    }
}

// The camera goes up and down a street, or over it.
static void step_city(world *w, uint32_t frame) {
    const float along = 100 * sinf((float)frame / 400);
    if (w->job->workload->variant == CITY_STREET) {
        aim(w, (cadre_vec3){0, 1.7f, -along}, 30 * sinf((float)frame / 30), 0);
    } else {
        aim(w, (cadre_vec3){0, 600, -along}, (float)(frame % 360), 0.5f);
    }
}

const scene_script city_script = {prepare_city, build_city, step_city, nullptr};

static void prepare_model(world *w) {
    if (w->job->options->model) {
        w->model = made(cadre_model_load(w->context, w->job->options->model, nullptr));
        return;
    }
    const glb_path path = glb_write_model(w->job->workload->variant == MODEL_ANIMATED);
    w->model = cadre_model_load(w->context, path.text, nullptr);
    unlink(path.text);
    made(w->model);
}

// Each instance is scaled to fit a unit cell.
static void build_models(world *w) {
    const cadre_box bounds = cadre_model_get_info(w->model)->bounds;
    const float size = cadre_vec3_length(cadre_vec3_sub(bounds.max, bounds.min));
    const float scale = isnormal(size) ? 1.2f / size : 1;
    uint32_t seed = 1;
    for (uint32_t i = 0; i < w->job->count; i++) {
        const cadre_spawn_desc desc = {
            .position = grid_place(i, w->job->count),
            .rotation = cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, 7 * random_share(&seed)),
            .scale = {scale, scale, scale}};
        cadre_entity root;
        check(cadre_model_spawn(w->model, w->scene, &desc, &root));
        if (w->job->workload->variant == MODEL_STILL) continue;
        const float time = random_share(&seed), speed = 0.7f + 0.6f * random_share(&seed);
        check(
            cadre_instance_play(w->scene, root, &(cadre_play_desc){.time = time, .speed = speed}));
    }
}

static void step_models(world *w, uint32_t frame) {
    aim(w, (cadre_vec3){0, 4, 0}, (float)(frame % 360), 0.45f);
}

const scene_script model_script = {prepare_model, build_models, step_models, nullptr};
