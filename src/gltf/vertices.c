#include "gltf/vertices.h"

#include "gltf/accessors.h"

#include <string.h>

typedef enum primitive_mode {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
} primitive_mode;

static bool check_draco(const cadre_json *extension, cadre_status status) {
    if (status == CADRE_OK) return true;
    cadre_json_fail(extension, status, "%s",
                    status == CADRE_ERROR_OUT_OF_MEMORY
                        ? "out of memory for the Draco data"
                        : "the Draco data is damaged, or older than bitstream 2.2");
    return false;
}

static bool spend_on_draco(uint64_t count, uint64_t size, void *user) {
    const cadre_gltf_vertices *vertices = user;
    return cadre_gltf_spend(vertices->reader, vertices->draco_attributes.parent, count, size);
}

bool cadre_gltf_decode_draco(cadre_gltf_vertices *vertices, const cadre_json *extension) {
    cadre_gltf_reader *reader = vertices->reader;
    const cadre_gltf_span *view =
        cadre_gltf_view(reader, cadre_json_required_index(extension, "bufferView", &reader->views));
    const cadre_draco_budget budget = {spend_on_draco, vertices};
    return view && cadre_gltf_spend(reader, extension, view->size, 1) &&
           check_draco(extension, cadre_draco_decode(view->bytes, view->size, budget,
                                                     &vertices->draco, &vertices->draco_counts));
}

static bool read_draco_attribute(cadre_gltf_vertices *vertices, const cadre_json *attribute,
                                 uint32_t id, cadre_gltf_floats *floats) {
    cadre_gltf_reader *reader = vertices->reader;
    const cadre_json accessor = cadre_json_object_at(
        &reader->accessors, cadre_json_as_index(attribute, &reader->accessors));
    const uint32_t count = vertices->draco_counts.points;
    cadre_draco_attribute stored = {};
    if (!cadre_draco_describe(vertices->draco, id, &stored)) {
        return CADRE_JSON_MALFORMED(attribute, "the Draco data has no attribute %u", id);
    }
    uint8_t *bytes = cadre_gltf_keep(reader, count, stored.element_size);
    if (!bytes) return false;
    if (!cadre_draco_copy_attribute(vertices->draco, id, bytes)) {
        return check_draco(attribute, CADRE_ERROR_MALFORMED);
    }
    const cadre_gltf_layout layout = {.bytes = bytes,
                                      .stride = stored.element_size,
                                      .count = count,
                                      .width = stored.width,
                                      .component = stored.component,
                                      .normalized = cadre_json_flag(&accessor, "normalized")};
    return cadre_gltf_convert(reader, attribute, &layout, floats);
}

bool cadre_gltf_attribute(cadre_gltf_vertices *vertices, const cadre_json *attribute,
                          uint32_t min_width, uint32_t max_width, cadre_gltf_floats *floats) {
    const uint32_t draco_id =
        attribute->parent == &vertices->attributes
            ? cadre_json_whole(&vertices->draco_attributes, attribute->key, CADRE_NONE)
            : CADRE_NONE;
    if (draco_id != CADRE_NONE) {
        return read_draco_attribute(vertices, attribute, draco_id, floats) &&
               cadre_gltf_check_width(attribute, floats, min_width, max_width);
    }
    const cadre_gltf_floats *found =
        cadre_gltf_floats_of(vertices->reader, attribute, min_width, max_width);
    if (found) *floats = *found;
    return found != nullptr;
}

static uint32_t *keep_indices(cadre_gltf_reader *reader, const cadre_json *at, uint64_t count) {
    if (count >= UINT32_MAX) {
        cadre_json_fail(at, CADRE_ERROR_LIMIT, "has more than %u indices", UINT32_MAX - 1);
    }
    if (!cadre_gltf_spend(reader, at, count, sizeof(uint32_t))) return nullptr;
    return cadre_gltf_keep(reader, count, sizeof(uint32_t));
}

// Which of `count` vertices is a corner of a line or triangle of a loop, strip or fan.
static uint32_t corner_of(primitive_mode mode, uint32_t element, uint32_t corner, uint32_t count) {
    if (mode == TRIANGLE_FAN) return corner == 2 ? 0 : element + corner + 1;
    // Every other triangle of a strip is turned over, so that all face the same way.
    if (mode == TRIANGLE_STRIP && element % 2 && corner) return element + 3 - corner;
    return element + corner == count ? 0 : element + corner;
}

// Leaves whole points, lines or triangles, as a list.
static bool make_list(cadre_gltf_reader *reader, const cadre_json *primitive, primitive_mode mode,
                      cadre_mesh_desc *desc) {
    const uint32_t corners = mode == POINTS ? 1 : mode < TRIANGLES ? 2 : 3;
    const uint32_t count = desc->index_count;
    desc->topology = corners == 1   ? CADRE_TOPOLOGY_POINTS
                     : corners == 2 ? CADRE_TOPOLOGY_LINES
                                    : CADRE_TOPOLOGY_TRIANGLES;
    if (count < corners) return false;
    if (mode == POINTS || mode == LINES || mode == TRIANGLES) {
        desc->index_count -= count % corners;
        return true;
    }
    const uint32_t elements = mode == LINE_LOOP ? count : count - corners + 1;
    uint32_t *list = keep_indices(reader, primitive, (uint64_t)elements * corners);
    if (!list) return false;
    for (uint32_t element = 0, *out = list; element < elements; element++) {
        for (uint32_t corner = 0; corner < corners; corner++) {
            const uint32_t vertex = corner_of(mode, element, corner, count);
            *out++ = desc->indices ? desc->indices[vertex] : vertex;
        }
    }
    desc->indices = list;
    desc->index_count = elements * corners;
    return true;
}

static bool reserve_places(cadre_gltf_reader *reader, size_t count) {
    const size_t old_count = reader->vertex_places.count;
    if (count <= old_count) return true;
    if (!cadre_json_check(&reader->top, CADRE_ARRAY_RESERVE(&reader->vertex_places, count))) {
        return false;
    }
    memset(reader->vertex_places.items + old_count, 0, (count - old_count) * sizeof(uint32_t));
    reader->vertex_places.count = count;
    return true;
}

// Renumbers the indices so that they count only the vertices in use.
static bool renumber(cadre_gltf_vertices *vertices, const cadre_json *at, cadre_mesh_desc *desc) {
    uint32_t *places = vertices->reader->vertex_places.items;
    uint32_t *picked = keep_indices(vertices->reader, at, vertices->count);
    uint32_t *indices = keep_indices(vertices->reader, at, desc->index_count);
    if (!picked || !indices) return false;
    for (uint32_t i = 0; i < desc->index_count; i++) {
        indices[i] = places[desc->indices[i]] - 1;
        picked[indices[i]] = desc->indices[i];
    }
    for (uint32_t i = 0; i < vertices->count; i++) places[picked[i]] = 0;
    vertices->picked = picked;
    desc->indices = indices;
    return true;
}

// Takes time by the number of indices, not of vertices, since thousands of primitives may each use
// a little of one accessor.
static bool pick_vertices(cadre_gltf_vertices *vertices, const cadre_json *at,
                          uint32_t position_count, cadre_mesh_desc *desc) {
    cadre_gltf_reader *reader = vertices->reader;
    if (!cadre_gltf_spend(reader, at, desc->index_count, sizeof(uint32_t)) ||
        !reserve_places(reader, position_count)) {
        return false;
    }
    uint32_t *places = reader->vertex_places.items;
    uint32_t used = 0, highest = 0;
    for (uint32_t i = 0; i < desc->index_count; i++) {
        const uint32_t index = desc->indices[i];
        if (index >= position_count) {
            return CADRE_JSON_MALFORMED(at, "holds the index %u, and there are %u vertices", index,
                                        position_count);
        }
        if (!places[index]) places[index] = ++used;
        highest = CADRE_MAX(highest, index);
    }
    vertices->count = used;
    vertices->reach = highest + 1;
    if (used < vertices->reach) return renumber(vertices, at, desc);
    memset(places, 0, used * sizeof *places);
    return true;
}

bool cadre_gltf_connect(cadre_gltf_vertices *vertices, const cadre_json *primitive,
                        uint32_t position_count, cadre_mesh_desc *desc) {
    cadre_gltf_reader *reader = vertices->reader;
    const cadre_json indices = cadre_json_member(primitive, "indices");
    uint32_t mode = cadre_json_whole(primitive, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) return CADRE_JSON_MALFORMED(primitive, "%u is no mode", mode);

    desc->index_count = position_count;
    if (vertices->draco_counts.triangles && mode >= TRIANGLES) {
        const uint64_t count = (uint64_t)vertices->draco_counts.triangles * 3;
        uint32_t *list = keep_indices(reader, primitive, count);
        if (list) cadre_draco_copy_indices(vertices->draco, list);
        desc->indices = list;
        desc->index_count = (uint32_t)count;
        mode = TRIANGLES; // Draco gives a list, even for a strip.
    } else if (indices.value && !vertices->draco) {
        desc->indices = cadre_gltf_indices_of(reader, &indices, &desc->index_count);
    }
    if (!cadre_gltf_ok(reader) || !make_list(reader, primitive, mode, desc)) return false;
    if (!desc->indices) {
        vertices->count = vertices->reach = desc->index_count;
        desc->index_count = 0;
    } else if (!pick_vertices(vertices, &indices, position_count, desc)) {
        return false;
    }
    desc->vertex_count = vertices->count;
    return true;
}

const float *cadre_gltf_gather(cadre_gltf_vertices *vertices, const cadre_json *attribute,
                               const cadre_gltf_floats *floats, uint32_t width) {
    if (floats->count < vertices->reach) {
        cadre_json_fail(attribute, CADRE_ERROR_MALFORMED,
                        "has %u elements, and the primitive uses %u", floats->count,
                        vertices->reach);
    }
    if (!cadre_gltf_spend(vertices->reader, attribute, vertices->count, width * sizeof(float))) {
        return nullptr;
    }
    if (floats->repaired) cadre_json_warn(attribute, "NaN and infinity are read as 0");
    if (!vertices->picked && floats->width == width) return floats->values;
    float *gathered = cadre_gltf_keep(vertices->reader, vertices->count, width * sizeof(float));
    for (size_t i = 0; gathered && i < vertices->count; i++) {
        const float *element =
            floats->values + (vertices->picked ? vertices->picked[i] : i) * floats->width;
        for (size_t c = 0; c < width; c++) {
            gathered[i * width + c] = c < floats->width ? element[c] : 1;
        }
    }
    return gathered;
}
