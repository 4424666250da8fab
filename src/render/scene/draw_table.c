#include "render/scene/draw_table.h"

#include <string.h>

enum { MAX_MEMBERS = 1 << 24 };

// Between the two halves of a regrouping, a place with this bit names the draw to be joined.
#define JOINING (1u << 31)

typedef struct regrouping {
    cadre_draw_table *table;
    cadre_scene *scene;
    const cadre_material_table *materials;
    uint32_t last_draw; // Neighbours tend to be alike.
} regrouping;

static bool same_key(cadre_draw_key a, cadre_draw_key b) {
    return a.mesh == b.mesh && a.kind_serial == b.kind_serial && a.posed_entity == b.posed_entity;
}

static cadre_status touch(cadre_draw_table *table, uint32_t draw) {
    if (table->draws.items[draw].touched) return CADRE_OK;
    table->draws.items[draw].touched = true;
    return CADRE_ARRAY_PUSH(&table->touched_draws, draw);
}

static cadre_status link_to_mesh(cadre_draw_table *table, uint32_t index) {
    cadre_scene_draw *draw = &table->draws.items[index];
    while (table->first_draws.count <= draw->key.mesh) {
        CADRE_TRY(CADRE_ARRAY_PUSH(&table->first_draws, CADRE_NONE));
    }
    draw->next_of_mesh = table->first_draws.items[draw->key.mesh];
    table->first_draws.items[draw->key.mesh] = index;
    return CADRE_OK;
}

static void unlink_from_mesh(cadre_draw_table *table, uint32_t index) {
    uint32_t *link = &table->first_draws.items[table->draws.items[index].key.mesh];
    while (*link != index) link = &table->draws.items[*link].next_of_mesh;
    *link = table->draws.items[index].next_of_mesh;
}

void cadre_draw_table_refresh(cadre_draw_table *table, const cadre_mesh *mesh) {
    if (mesh->id >= table->first_draws.count) return;
    for (uint32_t i = table->first_draws.items[mesh->id]; i != CADRE_NONE;
         i = table->draws.items[i].next_of_mesh) {
        cadre_bitset_add(&table->stale_draws, i);
    }
}

static cadre_status create_draw(const regrouping *self, cadre_draw_key key, uint32_t *index) {
    cadre_draw_table *table = self->table;
    if (table->free_draws.count) {
        *index = table->free_draws.items[--table->free_draws.count];
    } else {
        *index = (uint32_t)table->draws.count;
        CADRE_TRY(CADRE_ARRAY_PUSH(&table->draws, (cadre_scene_draw){}));
        CADRE_TRY(cadre_bitset_reserve(&table->stale_draws, *index + 1));
    }
    cadre_scene_draw *draw = &table->draws.items[*index];
    *draw = (cadre_scene_draw){
        .key = key, .mesh = self->scene->assets->meshes.items[key.mesh], .batch = CADRE_NONE};
    cadre_mesh_retain(draw->mesh);
    CADRE_TRY(key.posed_entity == CADRE_NONE ? link_to_mesh(table, *index)
                                             : cadre_mesh_take_vertices(draw->mesh, &draw->posed));
    return cadre_index_map_add(&table->draw_index, &key, sizeof key, *index);
}

// Its slots stay until it is laid out.
static void release_draw(cadre_scene_draw *draw) {
    if (draw->posed.count) cadre_mesh_give_vertices(draw->mesh, draw->posed);
    cadre_mesh_release(draw->mesh);
    draw->mesh = nullptr;
    draw->posed = (cadre_range){};
}

static cadre_member member_of(const regrouping *self, uint32_t entity, uint32_t index) {
    const cadre_scene_draw *draw = &self->table->draws.items[index];
    const uint64_t flags = self->materials->kinds.items[draw->key.kind].key.flags;
    const uint32_t entity_flags = self->scene->flags[entity];
    const bool casts = !(entity_flags & CADRE_ENTITY_NO_SHADOW) &&
                       !(flags & CADRE_FLAG(TRANSMISSION)) &&
                       draw->mesh->topology == CADRE_TOPOLOGY_TRIANGLES;
    return (cadre_member){entity | (entity_flags & CADRE_ENTITY_LAYERS) << 24,
                          index | (casts ? CADRE_MEMBER_CASTS_SHADOW : 0) |
                              (cadre_flags_are_sorted(flags) ? CADRE_MEMBER_IS_BLENDED : 0)};
}

// Adds the member to the table's totals, or with a `sign` of -1 takes it off.
static void tally(cadre_draw_table *table, cadre_member member, int sign) {
    const cadre_mesh *mesh = table->draws.items[member.draw & CADRE_MEMBER_DRAW_MASK].mesh;
    table->member_count += (uint32_t)sign;
    if (member.draw & CADRE_MEMBER_IS_BLENDED) table->blended_count += (uint32_t)sign;
    if (member.draw & CADRE_MEMBER_CASTS_SHADOW) table->caster_count += (uint32_t)sign;
    table->triangle_count += (uint64_t)((int64_t)sign * (mesh->levels[0].indices.count / 3));
}

static void put_member(cadre_draw_table *table, uint32_t place, cadre_member member) {
    table->members.items[place] = member;
    cadre_bitset_add(&table->changed_members, place);
}

static cadre_status leave_draw(cadre_draw_table *table, uint32_t entity) {
    const uint32_t place = table->places.items[entity];
    const cadre_member member = table->members.items[place];
    cadre_scene_draw *draw = &table->draws.items[member.draw & CADRE_MEMBER_DRAW_MASK];
    const uint32_t last = draw->room.first + --draw->count;
    tally(table, member, -1);
    put_member(table, place, table->members.items[last]);
    table->places.items[table->members.items[last].entity & CADRE_ENTITY_MASK] = place;
    put_member(table, last, (cadre_member){});
    table->places.items[entity] = CADRE_NONE;
    return touch(table, member.draw & CADRE_MEMBER_DRAW_MASK);
}

// The draw that the entity belongs in, made if need be, or CADRE_NONE.
static cadre_status find_draw(regrouping *self, uint32_t entity, uint32_t *index) {
    const cadre_scene *scene = self->scene;
    const cadre_draw_table *table = self->table;
    *index = CADRE_NONE;
    if (!scene->meshes[entity] || scene->flags[entity] & CADRE_ENTITY_CONCEALED) return CADRE_OK;
    const uint32_t kind = self->materials->entries.items[scene->paints[entity].material].kind;
    const cadre_draw_key key = {
        .mesh = scene->meshes[entity],
        .kind = kind,
        .kind_serial = (uint32_t)self->materials->kinds.items[kind].serial,
        .posed_entity = scene->flags[entity] & CADRE_ENTITY_POSED ? entity : CADRE_NONE};
    if (self->last_draw != CADRE_NONE && same_key(table->draws.items[self->last_draw].key, key)) {
        *index = self->last_draw;
        return CADRE_OK;
    }
    *index = cadre_index_map_find(&table->draw_index, &key, sizeof key);
    if (*index == CADRE_NONE) CADRE_TRY(create_draw(self, key, index));
    self->last_draw = *index;
    return CADRE_OK;
}

static cadre_status redirect(regrouping *self, uint32_t entity) {
    cadre_draw_table *table = self->table;
    uint32_t draw = CADRE_NONE;
    CADRE_TRY(find_draw(self, entity, &draw));
    const uint32_t place = table->places.items[entity];
    if (place != CADRE_NONE) {
        const cadre_member old = table->members.items[place];
        if ((old.draw & CADRE_MEMBER_DRAW_MASK) == draw) {
            const cadre_member member = member_of(self, entity, draw);
            if (member.entity == old.entity && member.draw == old.draw) return CADRE_OK;
            tally(table, old, -1);
            tally(table, member, 1);
            put_member(table, place, member);
            return CADRE_OK;
        }
        CADRE_TRY(leave_draw(table, entity));
    }
    if (draw == CADRE_NONE) return CADRE_OK;
    table->places.items[entity] = draw | JOINING;
    table->draws.items[draw].incoming++;
    return touch(table, draw);
}

static cadre_status cover_rooms(cadre_draw_table *table) {
    const size_t count = cadre_round_up(table->rooms.end, CADRE_BLOCK_SIZE);
    if (count <= table->members.count) return CADRE_OK;
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->members, count));
    CADRE_TRY(cadre_bitset_reserve(&table->changed_members, (uint32_t)count));
    memset(table->members.items + table->members.count, 0,
           (count - table->members.count) * sizeof(cadre_member));
    table->members.count = count;
    return CADRE_OK;
}

// Giving the old room back first lets one at the end, or beside a gap, grow where it is.
static cadre_status resize_room(cadre_draw_table *table, cadre_scene_draw *draw, uint32_t size) {
    const uint32_t from = draw->room.first;
    cadre_ranges_give(&table->rooms, draw->room);
    CADRE_TRY(cadre_ranges_take(&table->rooms, size, MAX_MEMBERS, "instances", &draw->room));
    CADRE_TRY(cover_rooms(table));
    const uint32_t to = draw->room.first;
    cadre_move_rows(table->members.items, sizeof(cadre_member), &table->changed_members,
                    (cadre_range){from, draw->count}, to);
    for (uint32_t i = 0; to != from && i < draw->count; i++) {
        table->places.items[table->members.items[to + i].entity & CADRE_ENTITY_MASK] = to + i;
    }
    return CADRE_OK;
}

static cadre_status fit_room(cadre_draw_table *table, uint32_t index) {
    cadre_scene_draw *draw = &table->draws.items[index];
    const uint32_t needed = draw->count + draw->incoming;
    draw->touched = false;
    draw->incoming = 0;
    if (needed == 0) {
        cadre_ranges_give(&table->rooms, draw->room);
        cadre_index_map_remove(&table->draw_index, &draw->key, sizeof draw->key);
        if (draw->key.posed_entity == CADRE_NONE) unlink_from_mesh(table, index);
        release_draw(draw);
        cadre_bitset_add(&table->stale_draws, index);
        return CADRE_ARRAY_PUSH(&table->free_draws, index);
    }
    if (cadre_room_suits(draw->room, needed)) return CADRE_OK;
    const uint32_t slack = cadre_room_slack(draw->room, needed);
    const uint32_t left = MAX_MEMBERS - CADRE_MIN(table->rooms.end + needed, MAX_MEMBERS);
    cadre_bitset_add(&table->stale_draws, index);
    return resize_room(table, draw, needed + CADRE_MIN(slack, left));
}

static void join_draw(const regrouping *self, uint32_t entity) {
    cadre_draw_table *table = self->table;
    uint32_t *place = &table->places.items[entity];
    if (*place == CADRE_NONE || !(*place & JOINING)) return;
    const cadre_member member = member_of(self, entity, *place & ~JOINING);
    cadre_scene_draw *draw = &table->draws.items[*place & ~JOINING];
    *place = draw->room.first + draw->count++;
    tally(table, member, 1);
    put_member(table, *place, member);
}

cadre_status cadre_draw_table_regroup(cadre_draw_table *table, cadre_scene *scene,
                                      const cadre_material_table *materials) {
    cadre_bitset *changed = &scene->changes[CADRE_CHANGE_DRAWING];
    CADRE_TRY(CADRE_ARRAY_RESERVE(&table->places, scene->slot_count));
    while (table->places.count < scene->slot_count) {
        table->places.items[table->places.count++] = CADRE_NONE;
    }
    // Every draw learns how many will join it before any does, so each moves at most once.
    regrouping self = {table, scene, materials, CADRE_NONE};
    for (uint32_t entity = cadre_bitset_next(changed, 0); entity != CADRE_NONE;
         entity = cadre_bitset_next(changed, entity + 1)) {
        CADRE_TRY(redirect(&self, entity));
    }
    for (size_t i = 0; i < table->touched_draws.count; i++) {
        CADRE_TRY(fit_room(table, table->touched_draws.items[i]));
    }
    table->touched_draws.count = 0;
    for (uint32_t entity = cadre_bitset_next(changed, 0); entity != CADRE_NONE;
         entity = cadre_bitset_next(changed, entity + 1)) {
        join_draw(&self, entity);
    }
    cadre_bitset_clear(changed);
    return CADRE_OK;
}

void cadre_draw_table_free(cadre_draw_table *table) {
    for (size_t i = 0; i < table->draws.count; i++) release_draw(&table->draws.items[i]);
    cadre_ranges_free(&table->rooms);
    cadre_bitset_free(&table->changed_members);
    cadre_bitset_free(&table->stale_draws);
    cadre_batches_free(&table->batches);
    cadre_index_map_free(&table->draw_index);
    free(table->places.items);
    free(table->members.items);
    free(table->draws.items);
    free(table->free_draws.items);
    free(table->touched_draws.items);
    free(table->bounds.items);
    free(table->first_draws.items);
    free(table->levels.items);
}
