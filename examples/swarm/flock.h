// The simulation: birds that ride the eddies of a steady wind. It uses Cadre's vector types and
// knows nothing of drawing.
#ifndef SWARM_FLOCK_H
#define SWARM_FLOCK_H

#include <cadre/math.h>

#include <stddef.h>

constexpr size_t NOBODY = SIZE_MAX;
constexpr int WIND_CELLS = 128;

typedef struct agent {
    cadre_vec3 position; // From the middle of the field.
    cadre_quat heading;
    cadre_color color;
    cadre_vec2 velocity;
    float age, lifetime; // In seconds.
    uint32_t id;
} agent;

typedef struct wind_cell {
    cadre_vec2 velocity;
    float altitude; // That agents keep here.
    float stream;   // From -1 to 1. The wind follows its contours.
} wind_cell;

typedef struct flock {
    agent *agents;
    size_t count, capacity;
    size_t usual_count; // What births and deaths keep `count` near.
    size_t watched;     // An index that follows its agent as others die, or NOBODY.
    uint64_t steps, random;
    uint32_t next_id;
    float radius, births_due;
    wind_cell wind[WIND_CELLS][WIND_CELLS]; // It repeats across the field.
} flock;

// Returns nullptr if memory runs out.
flock *flock_create(size_t count);
void flock_release(flock *f);

void flock_step(flock *f, float seconds);

#endif
