#include "playground.h"

#include <string.h>

constexpr float HEIGHT = 1.7f; // Whatever the model's units.
constexpr float FADE_SECONDS = 0.3f;
constexpr float STROLL_SPEED = 1.4f;
constexpr float PLAYER_SPEED = 3;
constexpr float INNER_RADIUS = POND_RADIUS + 1;
constexpr float OUTER_RADIUS = PLAZA_RADIUS - 2;

static float draw_between(crowd *c, float low, float high) {
    return low + (high - low) * chance(c->draws++);
}

// At least 1 once the player has been spawned, as playing a clip that is not there fails.
static uint32_t clip_count(const crowd *c) { return cadre_model_get_info(c->model)->clips.count; }

// A clip called Walk or Run, or else the last.
static uint32_t find_walk(cadre_names clips) {
    for (uint32_t i = 0; i < clips.count; i++)
        if (strstr(clips.names[i], "Walk") || strstr(clips.names[i], "Run")) return i;
    return clips.count - 1;
}

static cadre_status play(cadre_scene *scene, character *who, cadre_play_desc how) {
    who->clip = how.clip.index;
    return cadre_instance_play(scene, who->root, &how);
}

static cadre_status play_any(crowd *c, cadre_scene *scene, character *who, float fade_seconds) {
    const uint32_t clip = (uint32_t)draw_between(c, 0, 1000) % clip_count(c);
    const float length = cadre_model_get_info(c->model)->clip_seconds[clip];
    who->seconds_left = draw_between(c, 1, 8);
    return play(scene, who,
                (cadre_play_desc){.clip = cadre_by_index(clip),
                                  .time = draw_between(c, 0, length),
                                  .fade_seconds = fade_seconds});
}

// Steps forward, staying between the pond and the lawn.
static cadre_status advance(cadre_scene *scene, character *who, float metres) {
    const cadre_quat rotation = cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, who->heading);
    const cadre_vec3 to =
        cadre_vec3_add(who->position, cadre_quat_rotate(rotation, (cadre_vec3){0, 0, metres}));
    const float radius = hypotf(to.x, to.z);
    const float kept = fminf(fmaxf(radius, INNER_RADIUS), OUTER_RADIUS) / radius;
    who->position = (cadre_vec3){to.x * kept, to.y, to.z * kept};
    CADRE_TRY(cadre_entity_set_rotation(scene, who->root, rotation));
    return cadre_entity_set_position(scene, who->root, who->position);
}

// They stand as a sunflower's seeds do, from the inside out, and face the fountain.
static cadre_status spawn(crowd *c, cadre_scene *scene, uint32_t index) {
    const cadre_model_info *info = cadre_model_get_info(c->model);
    const float scale = HEIGHT / (info->bounds.max.y - info->bounds.min.y);
    const float share = (float)index / (float)c->count;
    const float radius = hypotf(OUTER_RADIUS * sqrtf(share), INNER_RADIUS * sqrtf(1 - share));
    const float angle = 2.39996f * (float)index;
    character *who = &c->characters[index];
    *who = (character){
        .position = {radius * sinf(angle), -info->bounds.min.y * scale, radius * cosf(angle)},
        .heading = angle + CADRE_PI};
    cadre_spawn_desc desc = {.scale = {scale, scale, scale}, .no_lights = true};
    if (info->variants.count) desc.variant = cadre_by_index(index % info->variants.count);
    CADRE_TRY(cadre_model_spawn(c->model, scene, &desc, &who->root));
    CADRE_TRY(advance(scene, who, 0));
    return index == 0 ? play(scene, who, (cadre_play_desc){}) : play_any(c, scene, who, 0);
}

cadre_status crowd_create(crowd *c, cadre_app *app, const char *model_path) {
    c->model = cadre_model_load(cadre_app_context(app), model_path, nullptr);
    if (!c->model) return cadre_last_status();
    const cadre_model_info *info = cadre_model_get_info(c->model);
    c->walk_clip = find_walk(info->clips);
    for (uint32_t i = 0; i < c->count; i++) CADRE_TRY(spawn(c, cadre_app_scene(app), i));
    const cadre_entity_desc head = {.position.y = info->bounds.max.y,
                                    .parent = c->characters[0].root};
    return cadre_entity_create(cadre_app_scene(app), &head, &c->player_head);
}

void crowd_release(const crowd *c) { cadre_model_release(c->model); }

// Turns most of the way within a fade, the short way round.
static void turn_toward(character *who, float heading, float seconds) {
    const float share = 1 - expf(-3 * seconds / FADE_SECONDS);
    who->heading += remainderf(heading - who->heading, 2 * CADRE_PI) * share;
}

static cadre_status move_player(crowd *c, cadre_scene *scene, cadre_vec3 move, bool gesture,
                                float seconds) {
    character *player = &c->characters[0];
    const float pace = fminf(cadre_vec3_length(move), 1);
    uint32_t clip = player->clip;
    if (gesture) clip += clip + 1 == c->walk_clip ? 2 : 1;
    if (clip >= clip_count(c) || clip == c->walk_clip) clip = 0;
    if (pace > 0) clip = c->walk_clip;
    if (clip != player->clip) {
        CADRE_TRY(
            play(scene, player,
                 (cadre_play_desc){.clip = cadre_by_index(clip), .fade_seconds = FADE_SECONDS}));
    }
    if (pace == 0) return CADRE_OK;
    CADRE_TRY(cadre_instance_set_speed(scene, player->root, pace * PLAYER_SPEED / STROLL_SPEED));
    turn_toward(player, atan2f(move.x, move.z), seconds);
    return advance(scene, player, pace * PLAYER_SPEED * seconds);
}

cadre_status crowd_update(crowd *c, cadre_scene *scene, cadre_vec3 move, bool gesture,
                          float seconds) {
    for (uint32_t i = 1; i < c->count; i++) {
        character *who = &c->characters[i];
        who->seconds_left -= seconds;
        if (who->seconds_left < 0) CADRE_TRY(play_any(c, scene, who, FADE_SECONDS));
        // Walkers go round the pond, and the others look at it.
        const bool walks = who->clip == c->walk_clip;
        const float outward = atan2f(who->position.x, who->position.z);
        turn_toward(who, outward + (walks ? CADRE_PI / 2 : CADRE_PI), seconds);
        CADRE_TRY(advance(scene, who, walks ? STROLL_SPEED * seconds : 0));
    }
    return move_player(c, scene, move, gesture, seconds);
}
