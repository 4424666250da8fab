// A model's nodes as entities.
#include "gltf/model.h"
#include "scene/rows.h"
#include "scene/scene.h"

// A joint need not be in the scene of the mesh that it moves. Then only its transform is spawned.
enum { ABSENT, TRANSFORM_ONLY, SHOWN };

typedef struct spawning {
    cadre_scene *scene;
    const cadre_model *model;
    const cadre_outline *outline;
    const cadre_spawn_desc *desc;
    uint32_t file_scene, variant;
    cadre_instance *instance;
    cadre_entity root;
    uint8_t *presence;                // For each node.
    CADRE_ARRAY(cadre_entity) joints; // Of the skin at hand.
} spawning;

static const cadre_transform IDENTITY = {.rotation = {.w = 1}, .scale = {1, 1, 1}};

static const cadre_gltf_skin *skin_of(const cadre_outline *outline, const cadre_gltf_node *node) {
    const bool is_used = node->skin != CADRE_NONE && outline->meshes[node->mesh].primitive_count;
    return is_used ? &outline->skins[node->skin] : nullptr;
}

static void select_nodes(const spawning *self) {
    const cadre_outline *outline = self->outline;
    const cadre_gltf_scene *scene = &outline->scenes[self->file_scene];
    for (uint32_t i = 0; i < scene->root_count; i++) {
        memset(self->presence + scene->roots[i], SHOWN,
               outline->nodes[scene->roots[i]].subtree_size);
    }
    for (uint32_t i = 0; i < outline->node_count; i++) {
        const cadre_gltf_skin *skin =
            self->presence[i] == SHOWN ? skin_of(outline, &outline->nodes[i]) : nullptr;
        for (uint32_t j = 0; skin && j < skin->joint_count; j++) {
            for (uint32_t up = skin->joints[j]; up != CADRE_NONE && self->presence[up] == ABSENT;
                 up = outline->nodes[up].parent) {
                self->presence[up] = TRANSFORM_ONLY;
            }
        }
    }
}

static cadre_status add_entity(const spawning *self, cadre_entity parent,
                               const cadre_transform *transform, cadre_entity *entity) {
    const cadre_entity_desc desc = {.position = transform->position,
                                    .rotation = transform->rotation,
                                    .parent = parent,
                                    .layers = self->desc->layers};
    CADRE_TRY(cadre_entity_create(self->scene, &desc, entity));
    return cadre_entity_set_scale(self->scene, *entity, transform->scale); // Even if it is all 0.
}

static cadre_status drive(const spawning *self, uint32_t node, cadre_property property,
                          cadre_entity entity) {
    const uint32_t track = cadre_outline_track(self->outline, node, property);
    if (track == CADRE_NONE) return CADRE_OK;
    return CADRE_ARRAY_PUSH(&self->instance->player.driven, (cadre_driven){track, entity});
}

static cadre_status add_transform(const spawning *self, uint32_t index) {
    const cadre_gltf_node *node = &self->outline->nodes[index];
    cadre_entity *entities = self->instance->nodes;
    const cadre_entity parent = node->parent == CADRE_NONE ? self->root : entities[node->parent];
    CADRE_TRY(add_entity(self, parent, &node->transform, &entities[index]));
    for (cadre_property property = 0; property < CADRE_PROPERTY_WEIGHTS; property++) {
        CADRE_TRY(drive(self, index, property, entities[index]));
    }
    return CADRE_OK;
}

// Weights cost a copy of the vertices on the GPU, so those that stay 0 are not set.
static cadre_status add_weights(const spawning *self, uint32_t index, const cadre_mesh *mesh,
                                cadre_entity entity) {
    const float *weights = self->outline->nodes[index].weights;
    bool matter = cadre_outline_track(self->outline, index, CADRE_PROPERTY_WEIGHTS) != CADRE_NONE;
    for (uint32_t i = 0; i < mesh->morph_target_count; i++) matter |= weights[i] != 0;
    if (!matter || mesh->morph_target_count == 0) return CADRE_OK;
    CADRE_TRY(
        cadre_entity_set_morph_weights(self->scene, entity, weights, mesh->morph_target_count));
    return drive(self, index, CADRE_PROPERTY_WEIGHTS, entity);
}

static cadre_status dress(const spawning *self, uint32_t index,
                          const cadre_gltf_primitive *primitive, cadre_entity entity) {
    cadre_mesh *mesh = self->model->meshes[primitive->geometry];
    CADRE_TRY(cadre_entity_set_mesh(self->scene, entity, mesh));
    CADRE_TRY(cadre_entity_set_material(
        self->scene, entity, cadre_model_material_of(self->model, primitive, self->variant)));
    if (primitive->mapping_count) {
        CADRE_TRY(CADRE_ARRAY_PUSH(&self->instance->varied, (cadre_varied){entity, primitive}));
    }
    return add_weights(self, index, mesh, entity);
}

// Only its joints place a skinned primitive, so it hangs from the root. Its node still tells which
// side of the triangles is the front.
static cadre_status add_skinned(spawning *self, uint32_t index,
                                const cadre_gltf_primitive *primitive,
                                const cadre_gltf_skin *skin) {
    CADRE_TRY(CADRE_ARRAY_RESERVE(&self->joints, skin->joint_count));
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        self->joints.items[i] = self->instance->nodes[skin->joints[i]];
    }
    cadre_transform transform = IDENTITY;
    if (self->outline->nodes[index].is_mirrored) transform.scale.x = -1;
    cadre_entity entity;
    CADRE_TRY(add_entity(self, self->root, &transform, &entity));
    CADRE_TRY(dress(self, index, primitive, entity));
    return cadre_entity_set_skin(self->scene, entity, self->joints.items, skin->inverse_binds,
                                 skin->joint_count);
}

static cadre_status add_primitive(spawning *self, uint32_t index,
                                  const cadre_gltf_primitive *primitive) {
    const cadre_gltf_node *node = &self->outline->nodes[index];
    const cadre_gltf_skin *skin = skin_of(self->outline, node);
    if (skin && self->model->meshes[primitive->geometry]->joints_per_vertex) {
        return add_skinned(self, index, primitive, skin);
    }
    const cadre_entity own = self->instance->nodes[index];
    if (node->instance_count == 0 && self->outline->meshes[node->mesh].primitive_count == 1) {
        return dress(self, index, primitive, own);
    }
    for (uint32_t i = 0; i < CADRE_MAX(node->instance_count, 1); i++) {
        cadre_entity child;
        CADRE_TRY(
            add_entity(self, own, node->instance_count ? &node->instances[i] : &IDENTITY, &child));
        CADRE_TRY(dress(self, index, primitive, child));
    }
    return CADRE_OK;
}

static cadre_status add_contents(spawning *self, uint32_t index) {
    const cadre_gltf_node *node = &self->outline->nodes[index];
    if (node->mesh == CADRE_NONE) return CADRE_OK;
    const cadre_gltf_mesh *mesh = &self->outline->meshes[node->mesh];
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        CADRE_TRY(add_primitive(self, index, &mesh->primitives[i]));
    }
    return CADRE_OK;
}

static const cadre_light *light_at(const spawning *self, uint32_t index) {
    const uint32_t light = self->outline->nodes[index].light;
    return light != CADRE_NONE && self->presence[index] == SHOWN ? &self->outline->lights[light]
                                                                 : nullptr;
}

static double distance_between(cadre_vec3 a, cadre_vec3 b) {
    return hypot(hypot((double)a.x - (double)b.x, (double)a.y - (double)b.y),
                 (double)a.z - (double)b.z);
}

// What the lights give the middle of `box`. Cones and ranges are left out, so that a light which
// falls on another part counts too. A lamp at the very middle counts as standing a little way off.
static double illuminance_of(const spawning *self, cadre_box box) {
    const double least_distance = distance_between(box.min, box.max) / 8;
    cadre_world_cache cache = {};
    (void)cadre_world_cache_reset(&cache, self->scene); // Without its memory it is only slower.
    double sum = 0;
    for (uint32_t i = 0; i < self->outline->node_count; i++) {
        const cadre_light *light = light_at(self, i);
        if (!light) continue;
        const cadre_mat4 world =
            cadre_world_cache_matrix(&cache, self->scene, self->instance->nodes[i].index);
        const cadre_vec3 place = cadre_mat4_point(world, (cadre_vec3){});
        const double distance =
            light->type == CADRE_LIGHT_DIRECTIONAL
                ? 1
                : fmax(distance_between(place, cadre_box_center(box)), least_distance);
        const float strongest = fmaxf(light->color.x, fmaxf(light->color.y, light->color.z));
        if (distance > 0)
            sum += (double)light->intensity * (double)strongest / (distance * distance);
    }
    cadre_world_cache_free(&cache);
    return sum;
}

static cadre_status add_lights(const spawning *self) {
    if (self->desc->no_lights || self->outline->info.light_count == 0) return CADRE_OK;
    const double most = (double)self->desc->max_illuminance;
    cadre_box box = cadre_box_empty();
    if (most > 0) CADRE_TRY(cadre_entity_bounds(self->scene, self->root, &box));
    const double share = cadre_box_is_empty(box) ? 1 : most / fmax(illuminance_of(self, box), most);
    for (uint32_t i = 0; i < self->outline->node_count; i++) {
        const cadre_light *light = light_at(self, i);
        if (!light) continue;
        cadre_light dimmed = *light;
        dimmed.intensity = fmaxf((float)((double)light->intensity * share), CADRE_ZERO);
        CADRE_TRY(cadre_entity_set_light(self->scene, self->instance->nodes[i], &dimmed));
    }
    return CADRE_OK;
}

// All transforms come first, as a skin may name any of them.
static cadre_status add_nodes(spawning *self) {
    const uint32_t count = self->outline->node_count;
    self->presence = cadre_alloc(count, 1);
    if (!self->presence) return CADRE_ERROR_OUT_OF_MEMORY;
    select_nodes(self);
    for (uint32_t i = 0; i < count; i++) {
        if (self->presence[i] != ABSENT) CADRE_TRY(add_transform(self, i));
    }
    for (uint32_t i = 0; i < count; i++) {
        if (self->presence[i] == SHOWN) CADRE_TRY(add_contents(self, i));
    }
    CADRE_TRY(add_lights(self));
    return cadre_player_prepare(&self->instance->player);
}

static void release_instance(void *state) {
    cadre_instance *instance = state;
    cadre_player_free(&instance->player);
    free(instance->varied.items);
    cadre_model_release(instance->model);
    free(instance);
}

// From here on, destroying the root undoes everything.
static cadre_status attach_instance(spawning *self, cadre_model *model) {
    cadre_instance *instance =
        cadre_alloc(1, sizeof *instance + self->outline->node_count * sizeof(cadre_entity));
    if (!instance) return CADRE_ERROR_OUT_OF_MEMORY;
    instance->model = model;
    instance->player.rig = &self->outline->rig;
    const cadre_scene_instance entry = {
        self->root.index, &instance->player, {instance, release_instance}};
    if (cadre_scene_add_instance(self->scene, entry) != CADRE_OK) {
        free(instance);
        return CADRE_ERROR_OUT_OF_MEMORY;
    }
    model->references++;
    self->instance = instance;
    return CADRE_OK;
}

static cadre_status add_root(spawning *self) {
    const cadre_spawn_desc *desc = self->desc;
    const cadre_outline *outline = self->outline;
    if (!(isfinite(desc->max_illuminance) && desc->max_illuminance >= 0)) {
        return CADRE_FAIL(
            CADRE_ERROR_INVALID_ARGUMENT,
            "cadre_model_spawn: max_illuminance is %g; it must be finite and at least 0",
            (double)desc->max_illuminance);
    }
    CADRE_TRY(cadre_choose(outline->info.scenes, desc->scene, outline->default_scene, "scene",
                           &self->file_scene));
    CADRE_TRY(
        cadre_choose(outline->info.variants, desc->variant, CADRE_NONE, "variant", &self->variant));
    CADRE_TRY(cadre_outline_check_scene(outline, self->file_scene));
    const cadre_entity_desc root = {.position = desc->position,
                                    .rotation = desc->rotation,
                                    .scale = desc->scale,
                                    .parent = desc->parent,
                                    .layers = desc->layers};
    return cadre_scene_add(self->scene, &root, 1, &self->root, "cadre_model_spawn");
}

cadre_status cadre_model_spawn(cadre_model *model, cadre_scene *scene, const cadre_spawn_desc *desc,
                               cadre_entity *root) {
    static const cadre_spawn_desc defaults;
    CADRE_REQUIRE(model);
    CADRE_REQUIRE(scene);
    if (model->context != scene->context) {
        return CADRE_FAIL(CADRE_ERROR_INVALID_ARGUMENT,
                          "%s: the model belongs to another context; create it on the scene's",
                          __func__);
    }
    spawning self = {
        .scene = scene, .model = model, .outline = model->outline, .desc = desc ? desc : &defaults};
    CADRE_TRY(add_root(&self));
    cadre_status status = attach_instance(&self, model);
    if (status == CADRE_OK) status = add_nodes(&self);
    free(self.presence);
    free(self.joints.items);
    if (status != CADRE_OK) {
        cadre_scene_destroy_tree(scene, self.root.index);
    } else if (root) {
        *root = self.root;
    }
    return status;
}
