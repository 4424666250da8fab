// The workloads that are a field, or a field with something added.
#include "world.h"

#include <stdlib.h>

static cadre_material *make_material(const world *w, uint32_t index) {
    cadre_material_desc desc = {.shading = w->job->options->default_look ? CADRE_SHADING_PBR
                                                                         : CADRE_SHADING_LAMBERT,
                                .base_color = {1, 1, 1, w->field.alpha}};
    cadre_map *map = &desc.maps[CADRE_MAP_BASE_COLOR];
    if (w->field.texels) {
        const cadre_image image = {FIELD_TEXTURE_SIDE, FIELD_TEXTURE_SIDE, CADRE_PIXEL_RGBA8,
                                   w->field.texels + (size_t)index * FIELD_TEXTURE_BYTES};
        map->texture = made(cadre_texture_create(w->context, &image, CADRE_COLOR_SPACE_SRGB));
    }
    cadre_material *material = made(cadre_material_create(w->context, &desc));
    cadre_texture_release(map->texture);
    return material;
}

void world_reserve_movers(world *w, uint32_t count) {
    w->mover_count = count;
    w->movers = allocate(count, sizeof *w->movers);
    w->positions = allocate(count, sizeof *w->positions);
}

void world_prepare_field(world *w, field_kind kind, uint32_t count) {
    w->field = field_generate(kind, count);
    w->mesh_count = w->material_count = w->field.variety;
    w->meshes = allocate(w->mesh_count, sizeof(cadre_mesh *));
    w->materials = allocate(w->material_count, sizeof(cadre_material *));
    for (uint32_t i = 0; i < w->field.variety; i++) {
        shape s = field_shape(&w->field, i);
        w->meshes[i] = shape_upload(&s, w->context);
        shape_free(&s);
        w->materials[i] = make_material(w, i);
    }
    w->entities = allocate(count, sizeof *w->entities);
    const uint32_t stride = w->field.move_stride;
    if (stride) world_reserve_movers(w, (count + stride - 1) / stride);
}

static void create_object(world *w, uint32_t index) {
    const field_object *o = &w->field.objects[index];
    const cadre_entity_desc desc = {.mesh = w->meshes[o->mesh],
                                    .material = w->materials[o->material],
                                    .position = o->position,
                                    .rotation = o->rotation};
    check(cadre_entity_create(w->scene, &desc, &w->entities[index]));
}

void world_build_field(world *w) {
    const size_t stride = w->field.move_stride;
    for (uint32_t i = 0; i < w->field.count; i++) create_object(w, i);
    for (uint32_t i = 0; stride && i < w->mover_count; i++) {
        w->movers[i] = w->entities[i * stride];
        w->positions[i] = w->field.objects[i * stride].position;
    }
}

static void turn_camera(world *w, uint32_t frame) {
    w->view->camera.rotation =
        cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, cadre_radians((float)(frame % 360)));
}

static float rise_in(uint32_t frame) { return frame % 2 ? -FIELD_STEP : FIELD_STEP; }

void world_step_field(world *w, uint32_t frame) {
    turn_camera(w, frame);
    if (w->mover_count == 0) return;
    const float rise = rise_in(frame);
    for (uint32_t i = 0; i < w->mover_count; i++) w->positions[i].y += rise;
    check(cadre_entities_set_positions(w->scene, w->movers, w->mover_count, w->positions, 0));
}

static void prepare(world *w) {
    world_prepare_field(w, (field_kind)w->job->workload->variant, w->job->count);
}

const scene_script field_script = {prepare, world_build_field, world_step_field, nullptr};

static void step_singly(world *w, uint32_t frame) {
    turn_camera(w, frame);
    for (uint32_t i = 0; i < w->mover_count; i++) {
        w->positions[i].y += rise_in(frame);
        check(cadre_entity_set_position(w->scene, w->movers[i], w->positions[i]));
    }
}

const scene_script singly_script = {prepare, world_build_field, step_singly, nullptr};

static void draw_objects(world *w, cadre_frame frame) {
    for (const field_object *o = w->field.objects; o < w->field.objects + w->field.count; o++) {
        const cadre_object object = {w->meshes[o->mesh], w->materials[o->material], o->position,
                                     .rotation = o->rotation};
        check(cadre_renderer_draw(w->renderer, frame, w->view, &object));
    }
}

const scene_script objects_script = {prepare, nullptr, turn_camera, draw_objects};

static void prepare_hundredth(world *w) {
    prepare(w);
    world_reserve_movers(w, (w->job->count + 99) / 100);
}

// Which object is mover `i` of a frame. Multiplying by a prime larger than any count scatters them
// and repeats none.
static uint32_t scatter(const world *w, uint32_t frame, uint32_t i) {
    const uint64_t turn = ((uint64_t)frame * w->mover_count + i) % w->field.count;
    return (uint32_t)(turn * 2654435761u % w->field.count);
}

static void step_churn(world *w, uint32_t frame) {
    turn_camera(w, frame);
    for (uint32_t i = 0; i < w->mover_count; i++) w->movers[i] = w->entities[scatter(w, frame, i)];
    check(cadre_entities_destroy(w->scene, w->movers, w->mover_count));
    for (uint32_t i = 0; i < w->mover_count; i++) create_object(w, scatter(w, frame, i));
}

const scene_script churn_script = {prepare_hundredth, world_build_field, step_churn, nullptr};

static void step_scattered(world *w, uint32_t frame) {
    for (uint32_t i = 0; i < w->mover_count; i++) {
        const uint32_t index = scatter(w, frame, i);
        w->movers[i] = w->entities[index];
        w->positions[i] = w->field.objects[index].position;
        w->positions[i].x += FIELD_STEP * (float)(frame % 7);
    }
    world_step_field(w, frame);
}

const scene_script scattered_script = {prepare_hundredth, world_build_field, step_scattered,
                                       nullptr};

static void prepare_meshes(world *w) {
    prepare(w);
    cadre_mesh_release(w->meshes[0]);
    free(w->meshes);
    w->mesh_count = w->field.count;
    w->meshes = allocate(w->mesh_count, sizeof(cadre_mesh *));
    uint32_t seed = 1;
    for (uint32_t i = 0; i < w->mesh_count; i++) {
        shape s = field_sphere(i);
        shape_stretch(&s, (cadre_vec3){1, 0.5f + random_share(&seed), 1});
        w->meshes[i] = shape_upload(&s, w->context);
        shape_free(&s);
        w->field.objects[i].mesh = i;
    }
}

const scene_script meshes_script = {prepare_meshes, world_build_field, turn_camera, nullptr};

static void prepare_shadows(world *w) {
    prepare(w);
    w->view->lighting.no_shadows = false;
}

const scene_script shadows_script = {prepare_shadows, world_build_field, turn_camera, nullptr};

// At this density a light's range reaches about as far as the next light.
enum { CUBES_PER_LIGHT = 100, LIGHT_RANGE = 16 };

static void prepare_lights(world *w) {
    const uint64_t cubes = (uint64_t)w->job->count * CUBES_PER_LIGHT;
    if (cubes > CADRE_MAX_ENTITIES) quit(2, "%u lights need too many cubes", w->job->count);
    world_prepare_field(w, FIELD_STATIC, (uint32_t)cubes);
    w->view->lighting.no_sun = true;
}

static void build_lights(world *w) {
    world_build_field(w);
    for (uint32_t i = 0; i < w->job->count; i++) {
        const cadre_vec3 place = w->field.objects[i].position;
        const float hue = (float)i;
        const cadre_light light = {
            .color = {1 + cosf(hue), 1 + cosf(hue + 2.1f), 1 + cosf(hue + 4.2f)},
            .intensity = 40,
            .range = LIGHT_RANGE};
        cadre_entity entity;
        check(cadre_entity_create(
            w->scene, &(cadre_entity_desc){.position = {place.z, place.x, place.y}}, &entity));
        check(cadre_entity_set_light(w->scene, entity, &light));
    }
}

const scene_script lights_script = {prepare_lights, build_lights, turn_camera, nullptr};

enum { NODES_PER_TREE = 1000 };

static void prepare_hierarchy(world *w) {
    world_prepare_field(w, FIELD_STATIC, w->job->count);
    world_reserve_movers(w, (w->job->count + NODES_PER_TREE - 1) / NODES_PER_TREE);
}

// A deep tree is a chain that coils up from its root, and a wide one a cloud round it.
static void build_hierarchy(world *w) {
    const bool deep = w->job->workload->variant == HIERARCHY_DEEP;
    const cadre_quat coil = cadre_quat_axis_angle((cadre_vec3){0, 1, 0}, 0.1f);
    for (uint32_t i = 0; i < w->field.count; i++) {
        const field_object *o = &w->field.objects[i];
        const uint32_t tree = i / NODES_PER_TREE;
        if (i % NODES_PER_TREE == 0) {
            create_object(w, i);
            w->movers[tree] = w->entities[i];
            w->positions[tree] = o->position;
            continue;
        }
        const cadre_entity_desc desc = {.mesh = w->meshes[0],
                                        .material = w->materials[0],
                                        .parent = deep ? w->entities[i - 1] : w->movers[tree],
                                        .position = deep ? (cadre_vec3){1.5f, 0.05f, 0}
                                                         : cadre_vec3_scale(o->position, 0.2f),
                                        .rotation = deep ? coil : o->rotation};
        check(cadre_entity_create(w->scene, &desc, &w->entities[i]));
    }
}

const scene_script hierarchy_script = {prepare_hierarchy, build_hierarchy, world_step_field,
                                       nullptr};
