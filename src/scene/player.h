// One instance's place in its clips, and the entities that they move.
#ifndef CADRE_SCENE_PLAYER_H
#define CADRE_SCENE_PLAYER_H

#include "scene/clip.h"
#include "scene/scene.h"

// A track of weights has one of these for each primitive, and other tracks at most one.
typedef struct cadre_driven {
    uint32_t track;
    cadre_entity entity; // Passed over once destroyed.
} cadre_driven;

typedef struct cadre_playhead {
    const cadre_clip *clip; // NULL for none.
    double time;            // A float would drift as small steps add up.
    float speed;
    bool once;
} cadre_playhead;

// Zero it, set `rig`, fill `driven`, and then call cadre_player_prepare().
typedef struct cadre_player {
    const cadre_rig *rig;
    CADRE_ARRAY(cadre_driven) driven;

    // A fade starts from the values that the entities had. The clip that set them goes on moving
    // its share of them, unless it was itself fading in or paused.
    cadre_playhead current, outgoing;
    double fade_elapsed;
    float fade_seconds; // 0 unless it is fading.
    bool paused;
    uint32_t playing_place; // In the scene's `playing`, plus 1.

    // All in the one block that `stance` starts.
    float *stance, *faded_stance;
    uint32_t *keys, *outgoing_keys;
    uint8_t *track_roles;
    bool *changed; // For each of `driven`, by the last cadre_player_write().
} cadre_player;

cadre_status cadre_player_prepare(cadre_player *player);
void cadre_player_free(cadre_player *player);

// Begins the change to `next`, which is rest if it has no clip.
void cadre_player_start(cadre_player *player, const cadre_scene *scene, cadre_playhead next,
                        float fade_seconds);
void cadre_player_advance(cadre_player *player, float seconds);

// Puts the present values in the scene's columns. Several players may do so at once.
void cadre_player_write(cadre_player *player, cadre_scene *scene);
// Then records what that changed, one player at a time.
void cadre_player_record(const cadre_player *player, cadre_scene *scene);

bool cadre_player_has_finished(const cadre_player *player);
bool cadre_player_is_moving(const cadre_player *player);

// Hands `instance` to the scene, which releases its owner when its entity is destroyed.
cadre_status cadre_scene_add_instance(cadre_scene *scene, cadre_scene_instance instance);

// The instance whose root is in this row, or NULL.
const cadre_scene_instance *cadre_scene_instance_at(const cadre_scene *scene, uint32_t index);

// Call it after anything that may have started or stopped a player.
void cadre_scene_schedule(cadre_scene *scene, cadre_player *player);

#endif
