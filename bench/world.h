// Workloads that draw a scene frame after frame.
#ifndef BENCH_WORLD_H
#define BENCH_WORLD_H

#include "field.h"

#include <cadre/model.h>
#include <cadre/overlay.h>

// Whatever is not NULL is let go when the run ends.
typedef struct world {
    const bench_job *job;
    cadre_context *context;
    cadre_renderer *renderer;
    cadre_scene *scene;
    cadre_view *view;

    field field;
    cadre_mesh **meshes;
    cadre_material **materials;
    uint32_t mesh_count, material_count;
    cadre_mesh *own_mesh; // One that is not the field's.
    cadre_model *model;
    cadre_overlay *overlay;

    cadre_entity *entities; // One for each object of the field.
    cadre_entity *movers;
    cadre_vec3 *positions; // Of the movers.
    uint32_t mover_count;
    void *own; // Whatever else the script keeps, in one block.
} world;

struct scene_script {
    void (*prepare)(world *w); // Makes the assets and the program's own data.
    void (*build)(world *w);   // Makes the entities, which counts towards the first frame.
    void (*step)(world *w, uint32_t frame);
    void (*draw)(world *w, cadre_frame frame); // NULL draws the scene.
};

void run_scene(const bench_job *job);
void run_scene_in_app(const bench_job *job);
void run_scene_with_default_look(const bench_job *job);

// Generates a field, with its meshes and materials and room for its entities and movers.
void world_prepare_field(world *w, field_kind kind, uint32_t count);
void world_build_field(world *w);
void world_reserve_movers(world *w, uint32_t count);
void world_step_field(world *w, uint32_t frame);

extern const scene_script field_script, singly_script, objects_script, churn_script,
    scattered_script, meshes_script, shadows_script, lights_script, hierarchy_script, city_script,
    model_script, swarm_script, text_script, lines_script;

enum { HIERARCHY_DEEP, HIERARCHY_WIDE };

enum { CITY_STREET, CITY_ABOVE };

enum { MODEL_STILL, MODEL_ANIMATED };

#endif
