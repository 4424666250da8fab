#include "flock.h"

#include <stdlib.h>

constexpr float CELL_METRES = 2;
constexpr float SQUARE_METRES_EACH = 4;
constexpr float SPEED = 9;
constexpr float AGILITY = 6; // The share of the way to the wind's velocity, each second.
constexpr float MEAN_LIFETIME = 40;

static float random_between(flock *f, float low, float high) {
    f->random = f->random * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (float)(f->random >> 40) * 0x1p-24f;
}

// A few waves that fit the grid a whole number of times, so that it has no seam.
static float stream_at(float column, float row) {
    const float x = column * 2 * CADRE_PI / WIND_CELLS;
    const float z = row * 2 * CADRE_PI / WIND_CELLS;
    return 0.34f * sinf(2 * x + z) + 0.32f * sinf(2 * z - x + 1) + 0.2f * sinf(3 * x + 4) +
           0.14f * sinf(x - 4 * z + 2);
}

static void make_wind(flock *f) {
    for (int row = 0; row < WIND_CELLS; row++) {
        for (int column = 0; column < WIND_CELLS; column++) {
            const float x = (float)column + 0.5f;
            const float z = (float)row + 0.5f;
            const float stream = stream_at(x, z);
            const cadre_vec2 along = {stream_at(x, z + 1) - stream_at(x, z - 1),
                                      stream_at(x - 1, z) - stream_at(x + 1, z)};
            const float scale = SPEED / (hypotf(along.x, along.y) + 0.01f);
            f->wind[row][column] = (wind_cell){.velocity = {along.x * scale, along.y * scale},
                                               .altitude = 2 + 24 * stream * stream,
                                               .stream = stream};
        }
    }
}

static const wind_cell *wind_at(const flock *f, cadre_vec3 position) {
    const size_t column = (size_t)lrintf(position.x / CELL_METRES - 0.5f) % WIND_CELLS;
    const size_t row = (size_t)lrintf(position.z / CELL_METRES - 0.5f) % WIND_CELLS;
    return &f->wind[row][column];
}

// Blue in the eddies that turn one way, and red in those that turn the other.
static cadre_color color_of(float stream) {
    const cadre_vec3 middle = {0.85f, 0.8f, 0.7f};
    const cadre_vec3 near =
        stream < 0 ? (cadre_vec3){0.02f, 0.55f, 0.6f} : (cadre_vec3){0.95f, 0.3f, 0.04f};
    const cadre_vec3 far =
        stream < 0 ? (cadre_vec3){0.02f, 0.08f, 0.7f} : (cadre_vec3){0.7f, 0.01f, 0.08f};
    const float t = 3 * fabsf(stream);
    const cadre_vec3 c =
        t < 1 ? cadre_vec3_lerp(middle, near, t) : cadre_vec3_lerp(near, far, fminf(t - 1, 1));
    return (cadre_color){c.x, c.y, c.z, 1};
}

// The turn about +Y that points -Z along the velocity. Cadre normalises it.
static cadre_quat heading_of(cadre_vec2 velocity) {
    const float speed = sqrtf(velocity.x * velocity.x + velocity.y * velocity.y);
    return (cadre_quat){.y = -velocity.x, .w = speed - velocity.y};
}

// Agents hatch along a few contours, and so fly in ribbons.
static void hatch(flock *f, float share_of_life) {
    cadre_vec3 at = {};
    const wind_cell *wind = nullptr;
    do {
        at.x = random_between(f, -f->radius, f->radius);
        at.z = random_between(f, -f->radius, f->radius);
        wind = wind_at(f, at);
    } while (cadre_vec3_length(at) > f->radius ||
             cosf(wind->stream * 22) < random_between(f, 0, 1));
    const float lifetime = MEAN_LIFETIME * random_between(f, 0.5f, 1.5f);
    f->agents[f->count++] = (agent){.position = {at.x, wind->altitude, at.z},
                                    .heading = heading_of(wind->velocity),
                                    .color = color_of(wind->stream),
                                    .velocity = wind->velocity,
                                    .age = share_of_life * lifetime,
                                    .lifetime = lifetime,
                                    .id = f->next_id++};
}

// The last agent takes the place of the dead one.
static void bury(flock *f, size_t index) {
    f->agents[index] = f->agents[--f->count];
    if (f->watched == index) f->watched = NOBODY;
    if (f->watched == f->count) f->watched = index;
}

static void fly(const flock *f, agent *a, float seconds) {
    const wind_cell *wind = wind_at(f, a->position);
    const float pull = AGILITY * seconds;
    a->velocity.x += (wind->velocity.x - a->velocity.x) * pull;
    a->velocity.y += (wind->velocity.y - a->velocity.y) * pull;
    a->position.x += a->velocity.x * seconds;
    a->position.z += a->velocity.y * seconds;
    a->position.y += (wind->altitude + (float)(a->id % 16) / 8 - a->position.y) * seconds;
    a->heading = heading_of(a->velocity);

    const float greying = seconds / MEAN_LIFETIME / 4;
    a->color.r += (0.5f - a->color.r) * greying;
    a->color.g += (0.5f - a->color.g) * greying;
    a->color.b += (0.5f - a->color.b) * greying;
    a->age += seconds;
}

void flock_step(flock *f, float seconds) {
    for (size_t i = f->count; i-- > 0;) {
        fly(f, &f->agents[i], seconds);
        if (f->agents[i].age > f->agents[i].lifetime) bury(f, i);
    }
    f->births_due += (float)f->usual_count * seconds / MEAN_LIFETIME;
    while (f->births_due >= 1) {
        f->births_due--;
        if (f->count < f->capacity) hatch(f, 0);
    }
    f->steps++;
}

flock *flock_create(size_t count) {
    flock *f = calloc(1, sizeof *f);
    if (!f) return nullptr;
    f->usual_count = count;
    f->capacity = count + count / 8 + 1;
    f->watched = NOBODY;
    f->radius = sqrtf((float)count * SQUARE_METRES_EACH / CADRE_PI) + 20;
    f->agents = calloc(f->capacity, sizeof *f->agents);
    if (!f->agents) {
        free(f);
        return nullptr;
    }
    make_wind(f);
    while (f->count < count) hatch(f, random_between(f, 0, 1));
    return f;
}

void flock_release(flock *f) {
    if (f) free(f->agents);
    free(f);
}
