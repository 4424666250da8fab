#ifndef PLAYGROUND_PLAYGROUND_H
#define PLAYGROUND_PLAYGROUND_H

#include <cadre/cadre.h>
#include <cadre/wgpu.h>

constexpr uint32_t MOST_CHARACTERS = 200;
constexpr float POND_RADIUS = 5;
constexpr float PLAZA_RADIUS = 20;

// A number from 0 to 1 that looks random and depends on `seed` alone.
static inline float chance(uint32_t seed) {
    seed = (seed ^ seed >> 16) * 0x7feb352du + 1;
    seed = (seed ^ seed >> 15) * 0x846ca68bu;
    return (float)(seed >> 8) * 0x1p-24f;
}

// plaza.c: the ground, the glass, and water whose shader reloads.

typedef struct plaza {
    cadre_shader *water;
    char complaint[1024]; // About the last version of the shader's file, or empty.
} plaza;

// `map` is shown on a signboard.
cadre_status plaza_create(plaza *p, cadre_app *app, const char *water_path, cadre_texture *map);
void plaza_update(plaza *p);
void plaza_release(const plaza *p);

// crowd.c: one model, many instances.

typedef struct character {
    cadre_entity root;
    cadre_vec3 position;
    float heading; // About +Y; 0 faces +Z.
    uint32_t clip;
    float seconds_left; // In this clip.
} character;

typedef struct crowd {
    cadre_model *model;
    uint32_t walk_clip;
    uint32_t draws;           // From chance() so far.
    cadre_entity player_head; // What the chase camera looks at.
    uint32_t count;
    character characters[MOST_CHARACTERS]; // The first is the player's.
} crowd;

// Set `count` first.
cadre_status crowd_create(crowd *c, cadre_app *app, const char *model_path);

// The player goes by `move`, at full speed if its length is 1, and with `gesture` changes clip.
cadre_status crowd_update(crowd *c, cadre_scene *scene, cadre_vec3 move, bool gesture,
                          float seconds);
void crowd_release(const crowd *c);

// fountain.c: particles with a pipeline of their own, sorted among the scene's glass.

typedef struct fountain {
    WGPURenderPipeline pipeline;
    WGPUBuffer drops;
    cadre_draw_list *list;
} fountain;

cadre_status fountain_create(fountain *f, cadre_context *context, const cadre_view *view);

// Fills the list for the view that is drawn next.
cadre_status fountain_prepare(const fountain *f, cadre_frame frame, const cadre_view *view);
void fountain_release(const fountain *f);

// roster.c: a scrolling list of the characters and their clips.

// Where it is on a screen of this size, in points.
cadre_area roster_area(cadre_vec2 screen);

// `scroll` is in rows, and is kept within the list.
cadre_status roster_add(cadre_overlay *overlay, cadre_area area, float *scroll, const crowd *c,
                        const cadre_scene *scene);

#endif
