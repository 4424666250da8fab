#ifndef SWARM_SWARM_H
#define SWARM_SWARM_H

#include "flock.h"

#include <cadre/cadre.h>

// The field is far from the origin, as a place on a map is. A float has steps of 8 mm out there, so
// the agents are children of one entity at this point, and keep small coordinates.
constexpr cadre_vec3 SITE = {100'000, 0, -100'000};

typedef struct swarm {
    flock *flock;
    cadre_entity_desc bird; // What every agent's entity starts as.
    cadre_entity *entities; // Entity i shows agent i.
    size_t entity_count;
    float frame_seconds; // Smoothed.
    bool paused, following, shows_stats;
} swarm;

// Adds the ground, the light, the camera and the agents.
cadre_status stage_create(swarm *s, cadre_app *app);
void stage_release(const swarm *s);

// Hands the flock's state to the scene.
cadre_status stage_update(swarm *s, cadre_scene *scene);

// Fills the App's overlay for this turn: the grid, the selection and the panels.
cadre_status annotate(const swarm *s, cadre_app *app);

#endif
