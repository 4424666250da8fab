// From a primitive's accessors to a cadre_mesh_desc.
#include "assets/packed_mesh.h"
#include "base/values.h"
#include "gltf/accessors.h"
#include "gltf/vertices.h"

#include <stdio.h>
#include <string.h>

enum { SET_SIZE = 4 }; // Joints in one JOINTS_n.

typedef struct set_name {
    char text[24];
} set_name;

static set_name name_of_set(const char *kind, uint32_t set) {
    set_name name;
    snprintf(name.text, sizeof name.text, "%s_%u", kind, set);
    return name;
}

// An attribute's elements for the vertices in use, or NULL if `object` has no such member.
static const void *read_stream(cadre_gltf_vertices *vertices, const cadre_json *object,
                               const char *name, uint32_t min_width, uint32_t width) {
    const cadre_json attribute = cadre_json_member(object, name);
    cadre_gltf_floats floats = {};
    if (!attribute.value || !cadre_gltf_attribute(vertices, &attribute, min_width, 4, &floats)) {
        return nullptr;
    }
    return cadre_gltf_gather(vertices, &attribute, &floats, width);
}

static cadre_json accessor_of(const cadre_gltf_reader *reader, const cadre_json *object,
                              const char *name) {
    return cadre_json_object_at(&reader->accessors,
                                cadre_json_index(object, name, &reader->accessors));
}

// Integer colours are always fractions, though some exporters do not mark them as normalised.
static const void *read_colors(cadre_gltf_vertices *vertices) {
    const cadre_json accessor = accessor_of(vertices->reader, &vertices->attributes, "COLOR_0");
    const float *colors = read_stream(vertices, &vertices->attributes, "COLOR_0", 3, 4);
    const uint32_t component = cadre_json_whole(&accessor, "componentType", 0);
    if (!colors || cadre_json_flag(&accessor, "normalized") ||
        (component != CADRE_GLTF_UINT8 && component != CADRE_GLTF_UINT16)) {
        return colors;
    }
    const float full = component == CADRE_GLTF_UINT8 ? UINT8_MAX : UINT16_MAX;
    const bool has_alpha = strcmp(cadre_json_string(&accessor, "type", ""), "VEC4") == 0;
    float *fractions = cadre_gltf_keep(vertices->reader, vertices->count, sizeof(cadre_color));
    for (size_t i = 0; fractions && i < (size_t)vertices->count * 4; i++) {
        fractions[i] = i % 4 < 3 || has_alpha ? colors[i] / full : 1;
    }
    return fractions;
}

static uint32_t count_joint_sets(const cadre_json *attributes) {
    uint32_t sets = 0;
    while (cadre_json_member(attributes, name_of_set("JOINTS", sets).text).value &&
           cadre_json_member(attributes, name_of_set("WEIGHTS", sets).text).value) {
        sets++;
    }
    return sets;
}

// A joint without weight becomes joint 0, as exporters leave anything there.
static bool read_joint_set(cadre_gltf_vertices *vertices, uint32_t set,
                           cadre_gltf_geometry *geometry, uint16_t *joints, float *weights) {
    const cadre_json *attributes = &vertices->attributes;
    const float *set_joints =
        read_stream(vertices, attributes, name_of_set("JOINTS", set).text, SET_SIZE, SET_SIZE);
    const float *set_weights =
        read_stream(vertices, attributes, name_of_set("WEIGHTS", set).text, SET_SIZE, SET_SIZE);
    if (!set_joints || !set_weights) return false;
    for (size_t i = 0; i < (size_t)vertices->count * SET_SIZE; i++) {
        if (set_weights[i] <= 0) continue;
        if (set_joints[i] < 0 || set_joints[i] > UINT16_MAX) {
            return CADRE_JSON_MALFORMED(attributes, "JOINTS_%u holds %.0f, which is no joint", set,
                                        (double)set_joints[i]);
        }
        const size_t place =
            i / SET_SIZE * geometry->desc.joints_per_vertex + (size_t)set * SET_SIZE + i % SET_SIZE;
        joints[place] = (uint16_t)set_joints[i];
        weights[place] = set_weights[i];
        geometry->joint_count = CADRE_MAX(geometry->joint_count, joints[place] + 1u);
    }
    return true;
}

static void read_joints(cadre_gltf_vertices *vertices, cadre_gltf_geometry *geometry) {
    cadre_gltf_reader *reader = vertices->reader;
    const uint32_t sets = count_joint_sets(&vertices->attributes);
    const size_t total = (size_t)vertices->count * sets * SET_SIZE;
    if (sets > CADRE_MAX_JOINTS_PER_VERTEX / SET_SIZE) {
        cadre_json_fail(&vertices->attributes, CADRE_ERROR_LIMIT,
                        "has %u joints for each vertex, and the limit is %d", sets * SET_SIZE,
                        CADRE_MAX_JOINTS_PER_VERTEX);
    }
    if (sets == 0 ||
        !cadre_gltf_spend(reader, &vertices->attributes, total, sizeof(uint16_t) + sizeof(float))) {
        return;
    }
    uint16_t *joints = cadre_gltf_keep(reader, total, sizeof *joints);
    float *weights = cadre_gltf_keep(reader, total, sizeof *weights);
    if (!joints || !weights) return;
    geometry->desc.joints_per_vertex = sets * SET_SIZE;
    geometry->desc.joints = joints;
    geometry->desc.weights = weights;
    geometry->joint_count = 1;
    for (uint32_t set = 0; set < sets; set++) {
        if (!read_joint_set(vertices, set, geometry, joints, weights)) return;
    }
}

static const cadre_vec3 *read_offsets(cadre_gltf_vertices *vertices, const cadre_json *target,
                                      const char *name) {
    const cadre_json accessor = accessor_of(vertices->reader, target, name);
    return cadre_gltf_is_all_zeros(&accessor) ? nullptr : read_stream(vertices, target, name, 3, 3);
}

static void read_targets(cadre_gltf_vertices *vertices, const cadre_json *primitive, uint32_t count,
                         cadre_mesh_desc *desc) {
    const cadre_json list = cadre_json_array(primitive, "targets");
    // On the GPU every target takes room for every vertex, whether it moves any or not.
    if (cadre_json_count(&list) == 0 ||
        !cadre_gltf_spend(vertices->reader, &list, count,
                          sizeof(cadre_morph_target) + vertices->count * sizeof(cadre_vec3))) {
        return;
    }
    cadre_morph_target *targets = cadre_gltf_keep(vertices->reader, count, sizeof *targets);
    bool morphs_surface = false;
    for (uint32_t i = 0; targets && i < count && cadre_json_ok(&list); i++) {
        const cadre_json target = cadre_json_object_at(&list, i);
        targets[i].positions = read_offsets(vertices, &target, "POSITION");
        if (desc->normals) targets[i].normals = read_offsets(vertices, &target, "NORMAL");
        if (desc->tangents) targets[i].tangents = read_offsets(vertices, &target, "TANGENT");
        morphs_surface |= cadre_json_member(&target, "COLOR_0").value ||
                          cadre_json_member(&target, "TEXCOORD_0").value;
    }
    if (morphs_surface) cadre_json_warn(&list, "colours and texture coordinates are not morphed");
    desc->morph_targets = targets;
    desc->morph_target_count = count;
}

static bool read_shape(cadre_gltf_vertices *vertices, const cadre_json *primitive,
                       cadre_gltf_geometry *geometry) {
    const cadre_json attribute = cadre_json_member(&vertices->attributes, "POSITION");
    cadre_gltf_floats positions = {};
    if (!attribute.value || !cadre_gltf_attribute(vertices, &attribute, 3, 4, &positions)) {
        return false;
    }
    if (positions.repaired) return CADRE_JSON_MALFORMED(&attribute, "holds NaN or infinity");
    if (!cadre_gltf_connect(vertices, primitive, positions.count, &geometry->desc)) return false;
    const cadre_vec3 *points =
        (const cadre_vec3 *)cadre_gltf_gather(vertices, &attribute, &positions, 3);
    if (!points) return false;
    cadre_box box = {points[0], points[0]};
    for (const cadre_vec3 *p = points; p < points + vertices->count; p++) {
        box.min = (cadre_vec3){CADRE_MIN(box.min.x, p->x), CADRE_MIN(box.min.y, p->y),
                               CADRE_MIN(box.min.z, p->z)};
        box.max = (cadre_vec3){CADRE_MAX(box.max.x, p->x), CADRE_MAX(box.max.y, p->y),
                               CADRE_MAX(box.max.z, p->z)};
    }
    geometry->desc.positions = points;
    geometry->bounds = box;
    return true;
}

static void read_surface(cadre_gltf_vertices *vertices, const cadre_gltf_uv_sets *uv_sets,
                         cadre_mesh_desc *desc) {
    const cadre_json *attributes = &vertices->attributes;
    desc->normals = read_stream(vertices, attributes, "NORMAL", 3, 3);
    if (desc->normals) desc->tangents = read_stream(vertices, attributes, "TANGENT", 3, 4);
    const cadre_vec2 **uvs[] = {&desc->uvs, &desc->second_uvs};
    for (size_t i = 0; i < CADRE_COUNT_OF(uvs); i++) {
        const set_name name = name_of_set("TEXCOORD", uv_sets->sources[i]);
        *uvs[i] = read_stream(vertices, attributes, name.text, 2, 2);
    }
    desc->colors = read_colors(vertices);
}

static bool build(cadre_gltf_reader *reader, const cadre_json *primitive,
                  const cadre_gltf_uv_sets *uv_sets, uint32_t target_count,
                  cadre_gltf_geometry *geometry) {
    const cadre_json draco = cadre_json_extension(primitive, "KHR_draco_mesh_compression");
    cadre_gltf_vertices vertices = {.reader = reader,
                                    .attributes = cadre_json_object(primitive, "attributes"),
                                    .draco_attributes = cadre_json_object(&draco, "attributes")};
    const bool draws = (!draco.value || cadre_gltf_decode_draco(&vertices, &draco)) &&
                       read_shape(&vertices, primitive, geometry);
    if (draws) {
        read_surface(&vertices, uv_sets, &geometry->desc);
        read_joints(&vertices, geometry);
        read_targets(&vertices, primitive, target_count, &geometry->desc);
    }
    cadre_draco_release(vertices.draco);
    return draws && cadre_gltf_ok(reader);
}

// The bytes of everything that decides a geometry, so that equal ones are built once.
typedef CADRE_ARRAY(char) recipe;

static void add_bytes(const cadre_json *at, recipe *key, const void *bytes, size_t size) {
    if (!cadre_json_check(at, CADRE_ARRAY_RESERVE(key, key->count + size))) return;
    memcpy(key->items + key->count, bytes, size);
    key->count += size;
}

static void add_members(recipe *key, const cadre_json *object) {
    const size_t count = json_object_size(object->value);
    add_bytes(object, key, &count, sizeof count);
    const char *name = nullptr;
    const json_t *value = nullptr;
    json_object_foreach(object->value, name, value) {
        const double number = json_is_real(value) ? json_real_value(value) : -1;
        add_bytes(object, key, name, strlen(name) + 1);
        add_bytes(object, key, &number, sizeof number);
    }
}

static recipe make_recipe(const cadre_json *primitive, const cadre_gltf_uv_sets *uv_sets,
                          uint32_t target_count) {
    const cadre_json draco = cadre_json_extension(primitive, "KHR_draco_mesh_compression");
    const cadre_json targets = cadre_json_array(primitive, "targets");
    const cadre_json attributes[] = {cadre_json_object(primitive, "attributes"),
                                     cadre_json_object(&draco, "attributes")};
    const uint32_t numbers[] = {cadre_json_whole(primitive, "mode", CADRE_NONE),
                                cadre_json_whole(primitive, "indices", CADRE_NONE),
                                cadre_json_whole(&draco, "bufferView", CADRE_NONE),
                                uv_sets->sources[0],
                                uv_sets->sources[1],
                                target_count};
    recipe key = {};
    add_bytes(primitive, &key, numbers, sizeof numbers);
    for (size_t i = 0; i < CADRE_COUNT_OF(attributes); i++) add_members(&key, &attributes[i]);
    for (uint32_t i = 0; i < cadre_json_count(&targets); i++) {
        const cadre_json target = cadre_json_object_at(&targets, i);
        add_members(&key, &target);
    }
    return key;
}

uint32_t cadre_gltf_read_geometry(cadre_gltf_reader *reader, const cadre_json *primitive,
                                  const cadre_gltf_uv_sets *uv_sets, uint32_t target_count) {
    cadre_index_map *known = &reader->geometries_by_recipe;
    const recipe key = make_recipe(primitive, uv_sets, target_count);
    uint32_t index = cadre_index_map_find(known, key.items, key.count);
    cadre_gltf_geometry geometry = {};
    if (index == CADRE_NONE && cadre_gltf_ok(reader) &&
        build(reader, primitive, uv_sets, target_count, &geometry)) {
        index = (uint32_t)reader->geometries.count;
        cadre_json_check(primitive, CADRE_ARRAY_PUSH(&reader->geometries, geometry));
        cadre_json_check(primitive, cadre_index_map_add(known, key.items, key.count, index));
    }
    free(key.items);
    return index;
}
