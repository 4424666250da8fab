// A simulation that keeps its agents in structs of its own, and hands all of them over each frame.
#include "world.h"

enum { LIFETIME_FRAMES = 1000 };

typedef struct agent {
    cadre_vec3 position;
    cadre_quat heading; // About +Y.
    cadre_color color;
} agent;

static float side_of(const world *w) { return sqrtf((float)w->job->count); }

// A tetrahedron that points down -Z. Without normals, its faces are flat.
static cadre_mesh *make_dart(cadre_context *context) {
    static const cadre_vec3 corners[] = {
        {0, 0, -0.4f}, {-0.2f, 0, 0.3f}, {0.2f, 0, 0.3f}, {0, 0.25f, 0.3f}};
    static const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    return made(cadre_mesh_create(context, &(cadre_mesh_desc){.vertex_count = COUNT_OF(corners),
                                                              .positions = corners,
                                                              .indices = faces,
                                                              .index_count = COUNT_OF(faces)}));
}

static void prepare(world *w) {
    world_prepare_field(w, FIELD_STATIC, 1); // For its cube and its material.
    w->view->lighting.no_shadows = false;
    w->own_mesh = make_dart(w->context);
    w->movers = allocate(w->job->count, sizeof *w->movers);
    agent *agents = w->own = allocate(w->job->count, sizeof *agents);
    uint32_t seed = 1;
    for (agent *a = agents; a < agents + w->job->count; a++) {
        a->position.x = side_of(w) * (random_share(&seed) - 0.5f);
        a->position.y = 0.5f + 2 * random_share(&seed);
        a->position.z = side_of(w) * (random_share(&seed) - 0.5f);
        a->heading =
            cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, 2 * CADRE_PI * random_share(&seed));
        a->color = (cadre_color){0, 0.3f, 0, 1};
    }
}

static void give_birth(world *w, uint32_t first, uint32_t count) {
    const cadre_entity_desc desc = {.mesh = w->own_mesh, .material = w->materials[0]};
    check(cadre_entities_create(w->scene, &desc, count, w->movers + first));
}

static void build(world *w) {
    const float side = side_of(w) + 10;
    const cadre_entity_desc ground = {w->meshes[0], w->materials[0], .position = {0, -0.5f, 0},
                                      .scale = {side, 1, side}, .no_shadow = true};
    check(cadre_entity_create(w->scene, &ground, nullptr));
    give_birth(w, 0, w->job->count);
}

// Each flies in a circle, coloured by its heading. That costs next to nothing, so that the time is
// Cadre's and not a simulation's.
static void fly(agent *a) {
    const float speed = 0.05f, turn_sine = 0.01f, turn_cosine = 0.99995f;
    const float sine = a->heading.y, cosine = a->heading.w;
    a->position.x -= speed * 2 * sine * cosine;
    a->position.z -= speed * (cosine * cosine - sine * sine);
    a->heading.y = sine * turn_cosine + cosine * turn_sine;
    a->heading.w = cosine * turn_cosine - sine * turn_sine;
    a->color.r = 0.9f * sine * sine;
    a->color.b = 0.9f * cosine * cosine;
}

static void step(world *w, uint32_t frame) {
    const uint32_t count = w->job->count, deaths = count / LIFETIME_FRAMES;
    const uint32_t oldest = frame % LIFETIME_FRAMES * deaths;
    check(cadre_entities_destroy(w->scene, w->movers + oldest, deaths));
    give_birth(w, oldest, deaths);

    agent *all = w->own;
    for (uint32_t i = 0; i < count; i++) fly(&all[i]);
    check(cadre_entities_set_positions(w->scene, w->movers, count, &all->position, sizeof *all));
    check(cadre_entities_set_rotations(w->scene, w->movers, count, &all->heading, sizeof *all));
    check(cadre_entities_set_colors(w->scene, w->movers, count, &all->color, sizeof *all));

    const float angle = cadre_radians((float)(frame % 360)), radius = side_of(w) / 10;
    const cadre_vec3 eye = {radius * sinf(angle), radius / 2 + 3, radius * cosf(angle)};
    cadre_camera_look_at(&w->view->camera, eye, (cadre_vec3){});
}

const scene_script swarm_script = {prepare, build, step, nullptr};
