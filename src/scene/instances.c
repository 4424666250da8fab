// The model instances of a scene, and moving those that play.
#include "gpu/context.h"
#include "scene/player.h"
#include "scene/rows.h"

#include <cadre/model.h>

// About a tenth of a millisecond of work, which is what it takes to wake a thread.
enum { TRACKS_PER_PART = 4096 };

cadre_status cadre_scene_add_instance(cadre_scene *scene, cadre_scene_instance instance) {
    CADRE_TRY(CADRE_NEED_COLUMN(scene, instance_places));
    CADRE_TRY(CADRE_ARRAY_RESERVE(&scene->playing, scene->instances.count + 1));
    CADRE_TRY(CADRE_ARRAY_PUSH(&scene->instances, instance));
    scene->instance_places[instance.entity] = (uint32_t)scene->instances.count;
    return CADRE_OK;
}

const cadre_scene_instance *cadre_scene_instance_at(const cadre_scene *scene, uint32_t index) {
    const uint32_t place = scene->instance_places ? scene->instance_places[index] : 0;
    return place ? &scene->instances.items[place - 1] : nullptr;
}

static void unschedule(cadre_scene *scene, cadre_player *player) {
    if (!player->playing_place) return;
    cadre_player *last = scene->playing.items[--scene->playing.count];
    scene->playing.items[player->playing_place - 1] = last;
    last->playing_place = player->playing_place;
    player->playing_place = 0;
}

void cadre_scene_schedule(cadre_scene *scene, cadre_player *player) {
    if (!cadre_player_is_moving(player)) {
        unschedule(scene, player);
    } else if (!player->playing_place) {
        scene->playing.items[scene->playing.count++] = player;
        player->playing_place = (uint32_t)scene->playing.count;
    }
}

void cadre_scene_drop_instance(cadre_scene *scene, uint32_t index) {
    const cadre_scene_instance *instance = cadre_scene_instance_at(scene, index);
    if (!instance) return;
    cadre_attachment owner = instance->owner;
    unschedule(scene, instance->player);
    CADRE_REMOVE_PLACE(&scene->instances, scene->instance_places, index);
    cadre_attachment_release(&owner);
}

typedef struct step {
    cadre_scene *scene;
    float seconds;
} step;

// No entity belongs to two instances, so the threads write different rows.
static void play_part(size_t begin, size_t end, void *user) {
    const step *job = user;
    for (size_t i = begin; i < end; i++) {
        cadre_player_advance(job->scene->playing.items[i], job->seconds);
        cadre_player_write(job->scene->playing.items[i], job->scene);
    }
}

bool cadre_scene_animate(cadre_scene *scene, float seconds) {
    if (!scene || scene->playing.count == 0) return false;
    if (!(isfinite(seconds) && seconds > 0)) return true;
    const size_t count = scene->playing.count;
    size_t tracks = 1;
    for (size_t i = 0; i < count; i++) tracks += scene->playing.items[i]->driven.count;
    cadre_workers_run(scene->context->workers, count, count * TRACKS_PER_PART / tracks + 1,
                      play_part, &(step){scene, seconds});
    for (size_t i = count; i-- > 0;) { // Backwards, as those that have ended drop out.
        cadre_player *player = scene->playing.items[i];
        cadre_player_record(player, scene);
        cadre_scene_schedule(scene, player);
    }
    return true;
}
