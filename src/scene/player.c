#include "scene/player.h"

#include "scene/rows.h"

// Why a track is written. One with neither role is left to the user.
enum { ROLE_CURRENT = 1, ROLE_OUTGOING = 2 };

cadre_status cadre_player_prepare(cadre_player *player) {
    const size_t floats = player->rig->stance_size;
    const size_t tracks = player->rig->track_count;
    const size_t bytes = 2 * floats * sizeof(float) + tracks * (2 * sizeof(uint32_t) + 1) +
                         player->driven.count * sizeof(bool);
    player->stance = cadre_alloc(bytes, 1);
    if (!player->stance) return CADRE_ERROR_OUT_OF_MEMORY;
    player->faded_stance = player->stance + floats;
    player->keys = (uint32_t *)(player->faded_stance + floats);
    player->outgoing_keys = player->keys + tracks;
    player->track_roles = (uint8_t *)(player->outgoing_keys + tracks);
    player->changed = (bool *)(player->track_roles + tracks);
    return CADRE_OK;
}

void cadre_player_free(cadre_player *player) {
    free(player->driven.items);
    free(player->stance);
}

// Where the scene keeps the value, or NULL if the user has destroyed the entity or changed its
// mesh.
static void *storage_of(const cadre_scene *scene, cadre_entity entity, const cadre_track *track) {
    if (!cadre_scene_has(scene, entity)) return nullptr;
    switch (track->property) {
    case CADRE_PROPERTY_POSITION: return &scene->positions[entity.index];
    case CADRE_PROPERTY_ROTATION: return &scene->rotations[entity.index];
    case CADRE_PROPERTY_SCALE: return &scene->scales[entity.index];
    default: break;
    }
    const cadre_pose *pose = cadre_scene_pose(scene, entity.index);
    const bool fits =
        pose && cadre_scene_mesh(scene, entity.index)->morph_target_count == track->width;
    return fits ? pose->weights : nullptr;
}

static void capture(cadre_player *player, const cadre_scene *scene) {
    for (size_t i = 0; i < player->driven.count; i++) {
        const cadre_driven *driven = &player->driven.items[i];
        const cadre_track *track = &player->rig->tracks[driven->track];
        const void *value = storage_of(scene, driven->entity, track);
        if (value)
            memcpy(player->faded_stance + track->offset, value, track->width * sizeof(float));
    }
}

static void move_playhead(cadre_playhead *head, float seconds) {
    if (!head->clip) return;
    const double duration = head->clip->duration;
    const double time = head->time + (double)seconds * head->speed;
    if (head->once || duration <= 0) {
        head->time = fmax(fmin(time, duration), 0);
    } else {
        const double rest = fmod(time, duration);
        head->time = rest < 0 ? rest + duration : rest;
    }
}

void cadre_player_start(cadre_player *player, const cadre_scene *scene, cadre_playhead next,
                        float fade_seconds) {
    const bool goes_on = player->fade_seconds == 0 && !player->paused;
    player->outgoing = goes_on ? player->current : (cadre_playhead){};
    player->current = next;
    move_playhead(&player->current, 0);
    player->fade_seconds = fade_seconds;
    player->fade_elapsed = 0;
    player->paused = false;
    if (fade_seconds > 0) capture(player, scene);
    for (uint32_t i = 0; i < player->rig->track_count; i++) {
        if (player->track_roles[i]) player->track_roles[i] = ROLE_OUTGOING;
    }
    for (uint32_t i = 0; next.clip && i < next.clip->channel_count; i++) {
        player->track_roles[next.clip->channels[i].track] = ROLE_CURRENT;
    }
}

void cadre_player_advance(cadre_player *player, float seconds) {
    move_playhead(&player->current, seconds);
    if (player->fade_seconds == 0) return;
    move_playhead(&player->outgoing, seconds);
    player->fade_elapsed += seconds;
    if (player->fade_elapsed >= player->fade_seconds) player->fade_seconds = 0;
}

static void sample(const cadre_rig *rig, const cadre_playhead *head, uint32_t *keys,
                   float *stance) {
    if (head->clip) cadre_clip_sample(rig, head->clip, (float)head->time, keys, stance);
}

static void blend(cadre_player *player) {
    const cadre_rig *rig = player->rig;
    sample(rig, &player->outgoing, player->outgoing_keys, player->faded_stance);
    const float share = (float)(player->fade_elapsed / player->fade_seconds);
    for (uint32_t i = 0; i < rig->track_count; i++) {
        if (!player->track_roles[i]) continue;
        const cadre_track *track = &rig->tracks[i];
        const float *to = player->track_roles[i] == ROLE_CURRENT ? player->stance : rig->rest;
        cadre_track_mix(track, player->faded_stance + track->offset, to + track->offset, share,
                        player->stance + track->offset);
    }
}

// Huge keys can overflow between them, and the scene holds only finite values.
static inline bool store_floats(void *storage, const float *value, size_t count) {
    if (!memcmp(storage, value, count * sizeof *value) || !cadre_all_finite(value, count)) {
        return false;
    }
    memcpy(storage, value, count * sizeof *value);
    return true;
}

// A constant count turns the comparison and the copy into a few instructions.
static bool store(void *storage, const float *value, uint32_t width) {
    if (width == 3) return store_floats(storage, value, 3);
    return width == 4 ? store_floats(storage, value, 4) : store_floats(storage, value, width);
}

void cadre_player_write(cadre_player *player, cadre_scene *scene) {
    const cadre_rig *rig = player->rig;
    const bool fading = player->fade_seconds > 0;
    sample(rig, &player->current, player->keys, player->stance);
    if (fading) blend(player);
    for (size_t i = 0; i < player->driven.count; i++) {
        const cadre_driven *driven = &player->driven.items[i];
        const cadre_track *track = &rig->tracks[driven->track];
        const uint8_t role = player->track_roles[driven->track];
        const float *source = role == ROLE_CURRENT || fading ? player->stance : rig->rest;
        void *storage = role ? storage_of(scene, driven->entity, track) : nullptr;
        player->changed[i] = storage && store(storage, source + track->offset, track->width);
    }
    if (fading) return;
    // What the last clip moved is now at rest, and is the user's again.
    for (uint32_t i = 0; i < rig->track_count; i++) player->track_roles[i] &= ROLE_CURRENT;
}

void cadre_player_record(const cadre_player *player, cadre_scene *scene) {
    for (size_t i = 0; i < player->driven.count; i++) {
        if (!player->changed[i]) continue;
        const uint32_t index = player->driven.items[i].entity.index;
        switch (player->rig->tracks[player->driven.items[i].track].property) {
        case CADRE_PROPERTY_POSITION: cadre_scene_mark(scene, CADRE_CHANGE_POSITION, index); break;
        case CADRE_PROPERTY_ROTATION: cadre_scene_mark(scene, CADRE_CHANGE_ROTATION, index); break;
        case CADRE_PROPERTY_SCALE:
            cadre_scene_mark(scene, CADRE_CHANGE_SCALE, index);
            scene->has_mirrors |= cadre_scale_mirrors(scene->scales[index]);
            break;
        default: scene->weights_version++; break;
        }
    }
}

bool cadre_player_has_finished(const cadre_player *player) {
    const cadre_playhead *head = &player->current;
    if (!head->clip || !head->once) return false;
    return head->speed < 0 ? head->time <= 0 : head->time >= head->clip->duration;
}

bool cadre_player_is_moving(const cadre_player *player) {
    const cadre_playhead *head = &player->current;
    const bool runs = head->clip && head->clip->duration > 0 && head->speed != 0 &&
                      !cadre_player_has_finished(player);
    return !player->paused && (runs || player->fade_seconds > 0);
}
