#include "gltf/accessors.h"

#include "base/values.h"

#include <assert.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "glTF's data is used in place");

static size_t component_size(cadre_gltf_component component) {
    return component <= CADRE_GLTF_UINT8 ? 1 : component <= CADRE_GLTF_UINT16 ? 2 : 4;
}

static bool read_component(const cadre_json *object, cadre_gltf_layout *layout) {
    const uint32_t component = cadre_json_whole(object, "componentType", 0);
    if (!cadre_json_require(object, "componentType")) return false;
    if (component < CADRE_GLTF_INT8 || component > CADRE_GLTF_FLOAT) {
        return CADRE_JSON_MALFORMED(object, "%u is no componentType", component);
    }
    layout->component = component;
    return true;
}

// Finds the layout's elements by the "bufferView" and "byteOffset" of `object`.
static bool locate(cadre_gltf_reader *reader, const cadre_json *object, cadre_gltf_layout *layout) {
    const uint32_t index = cadre_json_required_index(object, "bufferView", &reader->views);
    const cadre_json view = cadre_json_object_at(&reader->views, index);
    const uint64_t offset = cadre_json_whole(object, "byteOffset", 0);
    const size_t element_size = layout->width * component_size(layout->component);
    const size_t stride = cadre_json_whole(&view, "byteStride", 0);
    const cadre_gltf_span *span = cadre_gltf_view(reader, index);
    if (!span) return false;
    layout->stride = stride ? stride : element_size;
    if (layout->stride < element_size) {
        return CADRE_JSON_MALFORMED(object,
                                    "has elements of %zu bytes, and bufferViews[%u] has a "
                                    "byteStride of %zu",
                                    element_size, index, stride);
    }
    const uint64_t size =
        layout->count ? (uint64_t)(layout->count - 1) * layout->stride + element_size : 0;
    if (offset > span->size || size > span->size - offset) {
        return CADRE_JSON_MALFORMED(object,
                                    "%u elements from byte %u run past the end of "
                                    "bufferViews[%u], which has %zu bytes",
                                    layout->count, (uint32_t)offset, index, span->size);
    }
    layout->bytes = span->bytes + offset;
    return true;
}

static bool read_layout(cadre_gltf_reader *reader, const cadre_json *accessor,
                        cadre_gltf_layout *layout) {
    // Nothing in a model is made of MAT2 or MAT3, whose columns are padded.
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", nullptr};
    static const uint32_t widths[] = {1, 2, 3, 4, 16};
    cadre_json_require(accessor, "type");
    cadre_json_require(accessor, "count");
    *layout = (cadre_gltf_layout){.count = cadre_json_whole(accessor, "count", 0),
                                  .width = widths[cadre_json_choice(accessor, "type", types, 0)],
                                  .normalized = cadre_json_flag(accessor, "normalized")};
    if (!read_component(accessor, layout) || !cadre_gltf_ok(reader)) return false;
    return !cadre_json_member(accessor, "bufferView").value || locate(reader, accessor, layout);
}

static uint32_t index_at(const cadre_gltf_layout *layout, size_t i) {
    const uint8_t *bytes = layout->bytes + i * layout->stride;
    if (layout->component <= CADRE_GLTF_UINT8) return bytes[0];
    if (layout->component <= CADRE_GLTF_UINT16) return bytes[0] | (uint32_t)bytes[1] << 8;
    uint32_t index = 0;
    memcpy(&index, bytes, sizeof index);
    return index;
}

// Each writes the 32-bit values of `count` elements from `first` on.
typedef void unpack_fn(const cadre_gltf_layout *layout, size_t first, size_t count, void *out);

static void unpack_indices(const cadre_gltf_layout *layout, size_t first, size_t count, void *out) {
    for (size_t i = 0; i < count; i++) ((uint32_t *)out)[i] = index_at(layout, first + i);
}

// A loop for each type, so that none has a branch inside. The lowest signed value also means -1.
#define UNPACK(type, largest)                                                                      \
    do {                                                                                           \
        const float divisor = layout->normalized ? (float)(largest) : 1;                           \
        const float lowest = layout->normalized ? -1 : -INFINITY;                                  \
        for (size_t i = 0; i < count; i++, element += layout->stride) {                            \
            for (size_t c = 0; c < layout->width; c++) {                                           \
                type value;                                                                        \
                memcpy(&value, element + c * sizeof value, sizeof value);                          \
                *floats++ = CADRE_MAX((float)value / divisor, lowest);                             \
            }                                                                                      \
        }                                                                                          \
    } while (0)

static void unpack_floats(const cadre_gltf_layout *layout, size_t first, size_t count, void *out) {
    const uint8_t *element = layout->bytes + first * layout->stride;
    float *floats = out;
    switch (layout->component) {
    case CADRE_GLTF_INT8: UNPACK(int8_t, INT8_MAX); break;
    case CADRE_GLTF_UINT8: UNPACK(uint8_t, UINT8_MAX); break;
    case CADRE_GLTF_INT16: UNPACK(int16_t, INT16_MAX); break;
    case CADRE_GLTF_UINT16: UNPACK(uint16_t, UINT16_MAX); break;
    case CADRE_GLTF_INT32: UNPACK(int32_t, INT32_MAX); break;
    case CADRE_GLTF_UINT32: UNPACK(uint32_t, UINT32_MAX); break;
    case CADRE_GLTF_FLOAT:
        for (size_t i = 0; i < count; i++, element += layout->stride) {
            memcpy(floats + i * layout->width, element, layout->width * sizeof(float));
        }
    }
}

static bool apply_sparse(cadre_gltf_reader *reader, const cadre_json *sparse,
                         const cadre_gltf_layout *base, unpack_fn *unpack, uint8_t *out) {
    const cadre_json indices = cadre_json_object(sparse, "indices");
    const cadre_json values = cadre_json_object(sparse, "values");
    cadre_gltf_layout places = {.count = cadre_json_whole(sparse, "count", 0), .width = 1};
    cadre_gltf_layout changes = *base;
    changes.count = places.count;
    if (places.count == 0) return cadre_gltf_ok(reader);
    if (places.count > base->count) {
        return CADRE_JSON_MALFORMED(sparse, "changes %u elements of %u", places.count, base->count);
    }
    if (!read_component(&indices, &places) || !locate(reader, &indices, &places) ||
        !locate(reader, &values, &changes)) {
        return false;
    }
    for (size_t i = 0; i < places.count; i++) {
        const size_t place = index_at(&places, i);
        if (place >= base->count) {
            return CADRE_JSON_MALFORMED(&indices, "index %zu is %zu, and there are %u elements", i,
                                        place, base->count);
        }
        unpack(&changes, i, 1, out + place * base->width * sizeof(float));
    }
    return true;
}

static bool is_packed_words(const cadre_gltf_layout *layout, const cadre_json *sparse) {
    return layout->bytes && !sparse->value && component_size(layout->component) == 4 &&
           layout->stride == layout->width * sizeof(float) && (uintptr_t)layout->bytes % 4 == 0;
}

static void *unpack_all(cadre_gltf_reader *reader, const cadre_gltf_layout *layout,
                        const cadre_json *sparse, unpack_fn *unpack) {
    void *out = cadre_gltf_keep(reader, layout->count, layout->width * sizeof(float));
    if (!out) return nullptr;
    if (layout->bytes) unpack(layout, 0, layout->count, out);
    return !sparse->value || apply_sparse(reader, sparse, layout, unpack, out) ? out : nullptr;
}

static bool decode_floats(cadre_gltf_reader *reader, const cadre_json *at,
                          const cadre_gltf_layout *layout, const cadre_json *sparse,
                          cadre_gltf_floats *floats) {
    const size_t total = (size_t)layout->count * layout->width;
    if (!cadre_gltf_spend(reader, at, total, sizeof(float))) return false;
    *floats = (cadre_gltf_floats){.count = layout->count, .width = layout->width};
    if (layout->component == CADRE_GLTF_FLOAT && is_packed_words(layout, sparse) &&
        cadre_all_finite(layout->bytes, total)) {
        floats->values = (const float *)layout->bytes;
        return true;
    }
    float *values = unpack_all(reader, layout, sparse, unpack_floats);
    if (!values) return false;
    floats->values = values;
    floats->repaired = !cadre_all_finite(values, total);
    for (size_t i = 0; floats->repaired && i < total; i++) {
        if (!isfinite(values[i])) values[i] = 0;
    }
    return true;
}

bool cadre_gltf_convert(cadre_gltf_reader *reader, const cadre_json *at,
                        const cadre_gltf_layout *layout, cadre_gltf_floats *floats) {
    return decode_floats(reader, at, layout, &(cadre_json){}, floats);
}

bool cadre_gltf_check_width(const cadre_json *user, const cadre_gltf_floats *floats,
                            uint32_t min_width, uint32_t max_width) {
    return (floats->width >= min_width && floats->width <= max_width) ||
           CADRE_JSON_MALFORMED(user, "has elements of %u components, and needs %u", floats->width,
                                floats->width < min_width ? min_width : max_width);
}

// The accessor that `user` names. After a fault it is an empty place.
static cadre_json find(const cadre_gltf_reader *reader, const cadre_json *user) {
    if (!user->value) cadre_json_fail(user, CADRE_ERROR_MALFORMED, "is missing");
    return cadre_json_object_at(&reader->accessors, cadre_json_as_index(user, &reader->accessors));
}

const cadre_gltf_floats *cadre_gltf_floats_of(cadre_gltf_reader *reader, const cadre_json *user,
                                              uint32_t min_width, uint32_t max_width) {
    const cadre_json accessor = find(reader, user);
    const cadre_json sparse = cadre_json_object(&accessor, "sparse");
    if (!cadre_gltf_ok(reader)) return nullptr;
    cadre_gltf_floats *floats = &reader->decoded[accessor.index].floats;
    cadre_gltf_layout layout = {};
    if (!floats->values && !(read_layout(reader, &accessor, &layout) &&
                             decode_floats(reader, &accessor, &layout, &sparse, floats))) {
        return nullptr;
    }
    return cadre_gltf_check_width(user, floats, min_width, max_width) ? floats : nullptr;
}

static const uint32_t *decode_indices(cadre_gltf_reader *reader, const cadre_json *accessor,
                                      uint32_t *count) {
    const cadre_json sparse = cadre_json_object(accessor, "sparse");
    cadre_gltf_layout layout = {};
    if (!read_layout(reader, accessor, &layout)) return nullptr;
    if (layout.width != 1 || layout.component == CADRE_GLTF_FLOAT) {
        cadre_json_fail(accessor, CADRE_ERROR_MALFORMED, "indices must be SCALAR integers");
    }
    if (!cadre_gltf_spend(reader, accessor, layout.count, sizeof(uint32_t))) return nullptr;
    *count = layout.count;
    if (is_packed_words(&layout, &sparse)) return (const uint32_t *)layout.bytes;
    return unpack_all(reader, &layout, &sparse, unpack_indices);
}

const uint32_t *cadre_gltf_indices_of(cadre_gltf_reader *reader, const cadre_json *user,
                                      uint32_t *count) {
    const cadre_json accessor = find(reader, user);
    if (!cadre_gltf_ok(reader)) return nullptr;
    cadre_gltf_decoded *decoded = &reader->decoded[accessor.index];
    if (!decoded->indices) {
        decoded->indices = decode_indices(reader, &accessor, &decoded->index_count);
    }
    *count = decoded->index_count;
    return decoded->indices;
}

bool cadre_gltf_is_all_zeros(const cadre_json *accessor) {
    return !cadre_json_member(accessor, "bufferView").value &&
           !cadre_json_member(accessor, "sparse").value;
}
